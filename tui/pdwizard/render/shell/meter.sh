# shellcheck shell=bash disable=SC2154
# Fetches the traffic figures, round after round, and sends only the lines that are wanted.

asked=()
most_bytes=524288

# The host's own clock times each answer, so that a slow link does not bend a rate.
pd_tell() { # TAG LINES [FROM SIZE CLOCK]
  local now
  read -r now _ </proc/uptime
  pd_say figures "$1" "$now" "${@:2}"
}

# Asks for a page, and does not wait for it. Its framing, each line's offset and a last line show whether it came whole.
pd_page() { # TAG PATTERN, then as pd_http
  local answer framing=$'^(HTTP/|[Cc]ontent-[Ll]ength:|[Tt]ransfer-[Ee]ncoding:|0?\r$|@end )'
  exec {answer}< <(
    lines=$({ pd_http "${@:3}"; printf '\n@end %s\n' $?; } | LC_ALL=C grep -abE "$framing|$2" | base64 -w0)
    pd_tell "$1" "$lines"
  )
  asked+=("$answer")
}

pd_hear_pages() {
  local answer
  for answer in "${asked[@]}"; do
    printf '%s\n' "$(<"/dev/fd/$answer")"
    exec {answer}<&-
  done
  asked=()
}

# Where too much has been logged since OFFSET, it starts later.
pd_log_since() { # TAG PATTERN ID OFFSET
  local log=$run_dir/$3.log from=$4 size clock lines=
  pd_locate "$3" && pd_is "$pid" "$pid_start" && size=$(stat -Lc %s -- "$log") || return
  ((from >= 0 && from <= size && size - from <= most_bytes)) || from=$((size > most_bytes ? size - most_bytes : 0))
  if ((size > from)); then
    lines=$(dd bs=64K iflag=skip_bytes,count_bytes skip="$from" count=$((size - from)) <"$log" |
      LC_ALL=C grep -aE "$2" | base64 -w0)
  fi
  printf -v clock '%(%Y-%m-%dT%H:%M:%S)T' -1
  pd_tell "$1" "$lines" "$from" "$size" "$clock"
} 2>/dev/null

# A request is one line of calls to the three above.
pd_meter() { # MARK
  local request
  export LC_ALL=C # To load a locale is a good part of each tool's start.
  while IFS= read -rt 20 -u 3 request; do
    [[ $request == pd_* ]] || continue
    eval "$request"
    printf '\n%s done\n' "$1"
  done
}
