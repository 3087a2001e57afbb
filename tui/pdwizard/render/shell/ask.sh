# shellcheck shell=bash disable=SC2154
# Many requests in one session: sshd allows ten sessions at a time, and a node may have sixteen servers.

asked=()

# Sends a request, and does not wait for it.
pd_ask() { # as pd_http
  local answer began=$SECONDS
  exec {answer}< <(
    export LC_ALL=C # To load a locale is a good part of each tool's start.
    reply=$(pd_http "$@" | base64 -w0; echo " ${PIPESTATUS[0]}")
    echo "$reply $((SECONDS - began))"
  )
  asked+=("$answer")
}

# As pd_ask, for a router's admin routes. KEY_NAME is the variable in which its keeper has their key.
pd_admin() { # KEY_NAME METHOD, then as pd_http
  # shellcheck disable=SC2034
  local key_name=$1 verb=$2
  pd_ask "${@:3}"
}

# Whether this host can open a connection to that port.
pd_reaches() { # ADDRESS PORT
  # shellcheck disable=SC2016
  ! timeout 3 bash -c 'exec 3<>"/dev/tcp/$0/$1"' "$1" "$2" 2>/dev/null || pd_say reached "$1" "$2"
}

# Reports each reply, with its exit status and its seconds, in the order of the requests.
pd_hear() {
  local answer
  for answer in "${asked[@]}"; do pd_say answer "$(<"/dev/fd/$answer")"; done
}

# Reports a digest of the last line in which the server logged some work.
pd_last_work() { # ID PATTERN
  local line
  line=$(pd_log_end "$1" 262144 | grep -aE "$2" | tail -n 1 | tr -d '\0')
  [[ -z $line ]] || pd_say work "$1" "$(printf %s "$line" | cksum | cut -d' ' -f1)"
}
