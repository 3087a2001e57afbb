for variable in TIMEOUT GRACE; do
  if [[ ! ${!variable:-0} =~ ^(0|[1-9][0-9]*)$ ]]; then
    echo "$variable must be a whole number of seconds, such as 600." >&2
    exit 2
  fi
done

# Braces make the host read a script whole before it runs any of it.
framed() {
  echo '{' && cat && echo '} 3</dev/null </dev/null; exit'
}

# Runs the shell code on standard input on a host, outside its container, with scripts/container.sh loaded.
outside() { # HOST
  {
    printf '%s\nrun=%q\npd_runtime %q\n' "$(<scripts/container.sh)" "$name/$(<.run)" "${runtime_on[$1]}" && cat
  } | framed | shell_on "$1"
}

# Runs the shell code on standard input on a host, inside its container if it has one, with scripts/host.sh loaded.
send() { # HOST
  local script
  script=$({ printf '%s\npd_open %q\n' "$(<scripts/host.sh)" "$name/$(<.run)" && cat; } | framed)
  if [[ -n ${container_on[$1]} ]]; then
    printf 'pd_enter %q %q\n' "${container_on[$1]}" "$script" | outside "$1"
  else
    shell_on "$1" <<<"$script"
  fi
}

play() { # TAGS
  ANSIBLE_HOST_KEY_CHECKING=True ANSIBLE_SSH_EXTRA_ARGS=${SSH_OPTS:-} \
    ansible-playbook -i inventory.yml -e @connection.yml playbook.yml --tags "$1" >&2
}

on() { # HOST FUNCTION ARGUMENT...
  { printf '%q ' "${@:2}" && echo; } | send "$1"
}
