# shellcheck shell=bash disable=SC2154
# What tells why a server hangs or has died, beyond its log. It only reads.

# The ends of the newest of CANN's own logs that were written since the server started.
pd_plog() { # ID [FOLDER]
  local folder=${2:-${ASCEND_PROCESS_LOG_PATH:-$HOME/ascend/log}} file
  find "${folder/#\~/$HOME}" -name 'plog-*.log' -newer "$run_dir/$1.pid" -printf '%T@ %p\n' 2>/dev/null |
    sort -rn | head -n 16 | while read -r _ file; do
    pd_say plog "$({ echo "==> $file <==" && tail -c 65536 -- "$file"; } | base64 -w0)"
  done
}

# Where each Python process of these servers stands. With --nonblocking, it reads even a stopped one.
pd_stacks() { # PYTHON ID...
  local spy member deadline=$((SECONDS + 30))
  spy=$(command -v py-spy || command -v "${1%/*}/py-spy") || return 0
  pd_members "${@:2}"
  for member in "${!members[@]}"; do
    ((SECONDS < deadline)) || break
    [[ $(readlink "/proc/$member/exe") == *python* ]] || continue
    pd_say py-spy "$(timeout 10 "$spy" dump --nonblocking --pid "$member" 2>&1 | head -c 65536 | base64 -w0)"
  done
}
