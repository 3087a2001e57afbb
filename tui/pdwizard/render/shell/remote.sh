for variable in TIMEOUT GRACE; do
  if [[ ! ${!variable:-0} =~ ^(0|[1-9][0-9]*)$ ]]; then
    echo "$variable must be a whole number of seconds, such as 600." >&2
    exit 2
  fi
done

# Our limits are only defaults: an option on ssh's command line would override the operator's config.
ssh() {
  local settings defaults=()
  settings=$(command ssh -G "$@" 2>/dev/null </dev/null)
  if ! grep -q '^connecttimeout [0-9]' <<<"$settings"; then
    if grep -qE '^proxy(jump|command) ' <<<"$settings"; then
      defaults+=(-o ConnectTimeout=120) # The jump host's whole login counts towards it.
    else
      defaults+=(-o ConnectTimeout=8)
    fi
  fi
  # Their product also limits the wait for an sshd that is in reverse DNS or PAM.
  grep -q '^serveraliveinterval [1-9]' <<<"$settings" || defaults+=(-o ServerAliveInterval=5 -o ServerAliveCountMax=24)
  command ssh "${defaults[@]}" "$@"
}

mark=pdwizard-$$-$RANDOM$RANDOM

# Braces make the host read a script whole before it runs any of it.
framed() {
  printf '%s\n{\n' "$(<scripts/settle.sh)"
  printf 'echo %s; echo %s >&2\n' "$mark" "$mark"
  cat
  echo '} 3</dev/null </dev/null; exit'
}

# Drops what login files print before the mark. With no mark, that is the reason why the script did not start.
past_login() {
  local LC_ALL=C line held=
  while IFS= read -r line; do
    [[ $line != *"$mark" ]] || exec cat
    held+=$line$'\n'
  done
  printf %s "$held$line"
}

quietly() ( # COMMAND...
  set -o pipefail
  { "$@" 2>&1 >&4 4>&- | past_login >&2 4>&-; } 4>&1 | past_login
)

# Runs the shell code on standard input on a host, outside its container, with scripts/container.sh loaded.
outside() { # HOST
  {
    printf '%s\nrun=%q\npd_runtime %q\n' "$(<scripts/container.sh)" "$name/$(<.run)" "${runtime_on[$1]}" && cat
  } | framed | quietly shell_on "$1"
}

# Runs the shell code on standard input on a host, inside its container if it has one, with scripts/host.sh loaded.
send() { # HOST
  local script
  script=$({ printf '%s\npd_open %q\n' "$(<scripts/host.sh)" "$name/$(<.run)" && cat; } | framed)
  if [[ -n ${container_on[$1]} ]]; then
    printf 'pd_enter %q %q\n' "${container_on[$1]}" "$script" | quietly outside "$1"
  else
    quietly shell_on "$1" <<<"$script"
  fi
}

play() { # TAGS
  ANSIBLE_HOST_KEY_CHECKING=True ANSIBLE_TIMEOUT=${ANSIBLE_TIMEOUT:-120} ANSIBLE_SSH_EXTRA_ARGS=${SSH_OPTS:-} \
    ansible-playbook -i inventory.yml -e @connection.yml playbook.yml --tags "$1" >&2
}

on() { # HOST FUNCTION ARGUMENT...
  { printf '%q ' "${@:2}" && echo; } | send "$1"
}
