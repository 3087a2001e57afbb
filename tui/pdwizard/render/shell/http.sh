# HTTP from the host's own side.

pd_has_open() { # PID SOCKET...
  local opened socket
  opened=$(exec readlink "/proc/$1"/fd/* 2>/dev/null)
  for socket in "${@:2}"; do
    if [[ $'\n'$opened$'\n' == *$'\n'"$socket"$'\n'* ]]; then return 0; fi
  done
  return 1
}

# Another program's answer on the same port must not pass for ours.
pd_holds_port() { # ID PORT
  local address state inode member suffix sockets=()
  [[ -r /proc/net/tcp ]] || return 0
  printf -v suffix ':%04X' "$2"
  while read -r _ address _ state _ _ _ _ _ inode _; do
    [[ $state != 0A || $address != *"$suffix" ]] || sockets+=("socket:[$inode]")
  done < <(grep -hs "$suffix " /proc/net/tcp /proc/net/tcp6)
  ((${#sockets[@]})) || return
  # Nearly always it is the server itself, which spares a walk over every process.
  if pd_locate "$1" && pd_is "$pid" "$pid_start"; then
    pd_has_open "$pid" "${sockets[@]}" && return
  fi
  pd_members "$1"
  for member in "${!members[@]}"; do
    pd_has_open "$member" "${sockets[@]}" && return
  done
  return 1
}

# Prints the raw reply. Bash's own sockets need no curl and heed no proxy variable. With keyless set, it sends no key.
# `verb` is the method, where that is not GET or POST.
pd_http() { # ID ADDRESS PORT SECONDS PATH [ASCII_JSON]
  local method=GET body=${6:-} host=$2 bearer=
  [[ -z $body ]] || method=POST
  [[ $host != *:* ]] || host=[$host]
  pd_holds_port "$1" "$3" || return
  pd_key "$1"
  [[ -z $key || -n $keyless ]] || bearer="Authorization: Bearer $key"$'\r\n'
  # The server closes first, which would keep its port in TIME_WAIT for a minute, and MindIE would refuse to restart.
  # A line sent after its close draws a reset from its kernel, and that frees the port.
  # shellcheck disable=SC2016
  printf '%s %s HTTP/1.0\r\nHost: %s\r\n%sContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s' \
    "${verb:-$method}" "$5" "$host:$3" "$bearer" "${#body}" "$body" |
    timeout "$4" bash -c 'exec 3<>"/dev/tcp/$0/$1" && cat >&3 && cat <&3 && echo >&3' "$2" "$3" 2>/dev/null
}

pd_fetch() { # as pd_http
  pd_say http "$(pd_http "$@" | base64 | tr -d '\n')"
}

# With no path, it is enough that it holds its port.
pd_healthy() { # ID ADDRESS PORT PATH
  if [[ -z $4 ]]; then
    pd_holds_port "$1" "$3"
  else
    [[ $(pd_http "$1" "$2" "$3" 25 "$4" | tr -d '\0') == HTTP/1.[01]\ 200* ]]
  fi && pd_say healthy "$1"
}
