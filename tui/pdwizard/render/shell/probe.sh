# shellcheck shell=bash
# Reads facts and changes nothing. Each fact stands alone, so a broken one hides no other.
# Most of its cost is in starting processes, so it starts few.
root=${PDWIZARD_SYSROOT:-}
driver_tools=/usr/local/bin:/usr/local/sbin
slow_facts=()
# Each fact keeps its own error output. Any other, such as the loader's, could land inside a report.
exec 2>/dev/null
# A report that cannot be sent means that the client has left. To just end would orphan the slow facts.
trap '(end_tree $$)' PIPE

fact() { # SCOPE NAME COMMAND...
  local text status=0
  text=$(
    exec 2>&1 </dev/null
    "${@:3}"
  ) || status=$?
  report_fact "$1" "$2" "$status" "$text"
}

# Slow work runs side by side. Each has its own pipe, so that reports do not mix.
meanwhile() { # COMMAND...
  local pipe
  exec {pipe}< <("$@")
  slow_facts+=("/dev/fd/$pipe")
}

collect() {
  cat "${slow_facts[@]}" || kill -PIPE $$
}

is_installed() { # TOOL
  PATH=$PATH:$driver_tools type -P "$1" >/dev/null
}

# A slow fact from a tool that many hosts lack.
tool_fact() { # TOOL SCOPE NAME COMMAND...
  if is_installed "$1"; then
    meanwhile fact "${@:2}"
  else
    report_fact "$2" "$3" 127 "$1: command not found"
  fi
}

# Takes the place of the shell that calls it, which saves a process. To go on afterwards, call it in parentheses.
limited() { # SECONDS COMMAND...
  exec timeout -k 1 "$@"
}

# For a tool whose messages no one reads. To load a locale is a good part of its start.
quickly() { # SECONDS COMMAND...
  LC_ALL=C limited "$@"
}

list_folder() {
  limited 20 ls -1A -- "$1/"
}

# Prints SIZE FIRST_BYTES_IN_HEX NAME for a file, and for the other parts of a split one.
show_gguf() { # FILE
  local file files=("$1")
  [[ -f $1 && -r $1 ]] || { cat -- "$1" >/dev/null; return 1; }
  [[ ! $1 =~ ^(.*-)[0-9]{5}(-of-[0-9]{5}\.gguf)$ ]] || files=("${BASH_REMATCH[1]}"?????"${BASH_REMATCH[2]}")
  for file in "${files[@]}"; do
    echo "$(stat -Lc %s -- "$file") x$(od -An -N4 -tx1 <"$file" | tr -d ' ') ${file##*/}"
  done
}

# Prints PATH:LINE for each line of the files that exist.
show_files() {
  (quickly 10 grep -sH . -- "$@")
  return 0
}

show_rdma_port() { # FOLDER
  local gid used=() files=("$1"/{state,rate,link_layer})
  if [[ -d $1/gids ]]; then
    mapfile -t used < <(LC_ALL=C grep -sLE '^(0000|fe80)(:0000){7}$' "$1"/gids/*)
  fi
  for gid in "${used[@]}"; do
    [[ -e $gid ]] || continue
    echo "$gid:used"
    files+=("$1"/gid_attrs/{types,ndevs}/"${gid##*/}")
  done
  show_files "${files[@]}"
}

list_rdma() {
  local port
  for port in "$root"/sys/class/infiniband/*/ports/*; do
    [[ ! -d $port ]] || show_rdma_port "$port"
  done
}

list_addresses() { # PYTHON
  (quickly 10 ip -o addr show 2>/dev/null) ||
    limited 20 "$(command -v -- "$1" || echo python3)" -I -S -c "${addresses_py:?}"
}

list_listeners() {
  [[ -r /proc/net/tcp ]] || return
  LC_ALL=C grep -hs ' 0A ' /proc/net/tcp /proc/net/tcp6
  return 0
}

# Prints those that match no file, or a file that this user cannot write.
show_unwritable() { # PATTERN...
  local pattern
  for pattern; do [[ -w $(compgen -G "$root$pattern" | head -n 1) ]] || echo "$pattern"; done
}

knock() { # ADDRESS PORT
  # shellcheck disable=SC2016
  LC_ALL=C limited 3 bash -c 'exec 3<>"/dev/tcp/$0/$1"' "$1" "$2"
}

# An SSH command's PATH and libraries often lack the driver's folders, which a login shell would have.
device_tool() { # COMMAND...
  local driver=$root/usr/local/Ascend/driver/lib64
  PATH=$PATH:$driver_tools \
    LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$driver/common:$driver/driver limited 30 "$@"
}

list_device_nodes() {
  compgen -G "$root/dev/davinci[0-9]*" || compgen -G "$root/dev/mtgpu.[0-9]*"
}

ask_hccn() { # DEVICE
  local tool question
  tool=$(command -v hccn_tool || echo "$root/usr/local/Ascend/driver/tools/hccn_tool")
  for question in link ip net_health tls; do (limited 15 "$tool" -i "$1" "-$question" -g); done
}

# A container may lack card 0.
ask_super_pod() {
  local card
  for card in {0..7}; do
    (device_tool npu-smi info -t spod-info -i "$card" -c 0) && return
    (($? < 124)) || break
  done
  return 1
}

# The toolkit that the sourced files chose comes first.
show_versions() {
  local home file text files=() ascend=$root/usr/local/Ascend musa=$root/usr/local/musa/version.json
  for home in ${ASCEND_TOOLKIT_HOME:+"$ASCEND_TOOLKIT_HOME"} "$ascend/cann" "$ascend/ascend-toolkit/latest"; do
    files+=("$home"/{.,*-linux}/ascend_toolkit_install.info "$home/version.cfg")
  done
  for file in "${files[@]}" "$ascend/driver/version.info" "$musa"; do
    [[ -f $file && -r $file ]] || continue
    IFS= read -rd '' text <"$file"
    printf %s "$text"
  done
  if [[ ! -r $musa ]] && is_installed musa_version_query; then
    (limited 5 musa_version_query 2>/dev/null)
  fi
  return 0
}

show_variables() { # NAME...
  local name
  for name in "$@" no_proxy NO_PROXY; do [[ -z ${!name:-} ]] || echo "$name=${!name}"; done
  for name in {http,https,all}_proxy {HTTP,HTTPS,ALL}_PROXY; do [[ -z ${!name:-} ]] || echo "$name=set"; done
}

cd / || exit
interfaces=$(</proc/net/dev) && report_fact host interfaces 0 "$interfaces"
fact host listeners list_listeners
if [[ -e $root/.dockerenv || -e $root/run/.containerenv ]]; then
  fact host container grep CapBnd "$root/proc/self/status"
fi
fact host files show_files /sys/class/net/*/{operstate,speed} "$root"/proc/{sys/kernel/hostname,meminfo,self/limits,self/status} \
  "$root"/sys/module/{mtgpu,mt_peermem}/initstate "$root"/sys/module/mtgpu/parameters/* "$root/etc/hccn.conf"
meanwhile fact host shm free_space /dev/shm
meanwhile fact host disk free_space "${runs_folder:?}"
fact host closed show_closed "$runs_folder"
meanwhile fact host rdma list_rdma
tool_fact ibdev2netdev host netdevs limited 10 ibdev2netdev
tool_fact ibv_devinfo host verbs limited 10 ibv_devinfo -v
