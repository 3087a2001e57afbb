# shellcheck disable=SC2154
# A start's log: ID.log.1, ID.log.2 and so on, and last the live ID.log. Each piece has at most 64 MiB.
# Only `prune` removes a piece. A piece is read-only, which tells it from a file that others moved there.

# Sets pieces to the paths of a log's pieces by their numbers, and live to the number that the live log will get.
pd_pieces() { # LOG
  local file number
  pieces=() live=1
  for file in "$1".[1-9]*; do
    number=${file#"$1".}
    [[ $number != *[!0-9]* && ${#number} -lt 10 ]] || continue
    pieces[number]=$file
    ((number < live)) || live=$((number + 1))
  done
  pieces[live]=$1
}

pd_log_end() { # ID BYTES
  local pieces live
  pd_pieces "$run_dir/$1.log"
  tail -qc "$2" -- "${pieces[live - 1]:-/dev/null}" "${pieces[live]}" 2>/dev/null | tail -c "$2"
}

pd_rotate() { # LOG
  local pieces live
  pd_pieces "$1"
  mv -- "$1" "$1.$live" || return
  chmod a-w -- "$1.$live"
  : >>"$1"
}

# Passes standard input on to the log. It holds the pipe open, so the server does not notice if a writer is killed.
pd_keep_log() { # LOG KEY
  local most=${PDWIZARD_LOG_BYTES:-}
  [[ $most =~ ^[1-9][0-9]{3,14}$ ]] || most=$((64 << 20))
  export LC_ALL=C
  unset LD_PRELOAD # The loader's complaints would be read as the server's text.
  trap '' INT TERM XFSZ
  until (pd_write_log "$1" "$2" "$most"); do sleep 0.1; done
}

# Ends when no process is left that could write. What the disk refuses is dropped, and the log later says so.
pd_write_log() { # LOG KEY MOST_BYTES
  local log=$1 key=$2 most=$3 size text held='' count said is_lacking=''
  local block=65536 nearly_full=$((most - (most < 1 << 20 ? most / 4 : 1 << 16)))
  ((${#key} >= 8)) || key= # A shorter one would mask ordinary words.
  pd_measure_log
  while :; do
    count=$(((nearly_full - size - 1) / block))
    if [[ -z $key && -z $is_lacking ]] && ((count > 0)); then
      # Nothing has to be looked at. The file is opened anew now and then, since it may have been deleted.
      ((count < 64)) || count=64
      said=$(exec dd of="$log" oflag=append conv=notrunc bs="$block" count="$count" status=noxfer 2>&1) || is_lacking=yes
      [[ -n $is_lacking || $'\n'$said != *$'\n0+0 records in'* ]] || return 0
      pd_measure_log
    elif pd_read_text; then
      [[ -z $key ]] || pd_mask_text
      pd_write_text || is_lacking=yes
      ((${#text} > 4096)) || sleep 0.02 # Each read costs a process, so short lines are left to gather.
    else
      text=$held
      pd_write_text
      return 0
    fi
  done
}

pd_measure_log() {
  size=$(stat -Lc %s -- "$log") || size=0
}

# Sets text to what has come, be it half a line. Fails at the end. Bash's own `read -t` can lose a byte as it times out.
pd_read_text() {
  local counts=$'0+0 records in\n0+0 records out'
  until text=$(exec dd bs="$block" count=1 status=noxfer 2>&1); do sleep 0.1; done
  [[ $text != *"$counts" ]] || return
  text=${text:0:${#text}-${#counts}}
}

# An end that may be the start of the key is held back until more comes.
pd_mask_text() {
  local length
  text=$held$text held=
  [[ $text != *"$key"* ]] || text=${text//"$key"/***}
  [[ ${text: -1} != $'\n' ]] || return 0
  for ((length = ${#key} - 1; length > 0; length--)); do
    if [[ ${text: -length} == "${key:0:length}" ]]; then
      held=${key:0:length} text=${text:0:${#text}-length}
      return
    fi
  done
}

# A piece ends at the first line end after it is nearly full. Only a line that would overfill it is cut.
pd_write_text() {
  local length line
  if [[ -n $is_lacking ]]; then
    printf '\npdwizard: lines may be missing here, since the log could not be written\n' >>"$log" || return
    is_lacking=
    pd_measure_log
  fi
  ((size + ${#text} < nearly_full)) || pd_measure_log
  while ((size + ${#text} >= nearly_full)); do
    length=$((size < nearly_full ? nearly_full - size - 1 : 0))
    line=${text:length:size < most ? most - size - length : 0}
    if [[ $line =~ ^[^$'\n']*$'\n' ]]; then
      length=$((length + ${#BASH_REMATCH[0]}))
    elif ((size + ${#text} >= most)); then
      length=$((length + ${#line}))
    else
      break
    fi
    printf %s "${text:0:length}" >>"$log" && pd_rotate "$log" || return
    text=${text:length} size=0
  done
  printf %s "$text" >>"$log" && size=$((size + ${#text}))
}

# Overwrites the key where an earlier release let it reach a log. The length stays, so this needs no room on the disk.
pd_scrub() { # KEY ID...
  local id file pattern
  export LC_ALL=C
  pattern=$(printf %s "$1" | sed 's,[][\.*^$/],\\&,g')
  for id in "${@:2}"; do
    for file in "$run_dir/$id".log{,.1}; do
      grep -qsaFf <(printf '%s\n' "$1") -- "$file" || continue
      # shellcheck disable=SC2094
      sed -f <(printf 's/%s/%s/g\n' "$pattern" "${1//?/*}") <"$file" 1<>"$file"
    done
  done
}
