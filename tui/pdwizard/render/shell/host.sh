# shellcheck shell=bash
# Starts, inspects and stops the processes of one run on this host.
# For a process ID, the run folder holds ID.sh, ID.log, ID.pid, then ID.exit or ID.stop.
# A process that a later change started has a folder in front of its ID, with that change's scripts in it.
# Results are lines that begin with "@pd", because login files may print too.

pd_open() { # NAME/RUN
  declare -gA log_names=()
  run_dir=${XDG_STATE_HOME:-$HOME/.local/state}/pdwizard/runs/$1
}

pd_say() {
  printf '\n@pd %s\n' "$*"
}

pd_put() { # FILE TEXT
  local file=$run_dir/$1
  # Renamed into place: hosts that share a home folder write the same file at once.
  (umask 077 && mkdir -p "${file%/*}") && printf '%s' "$2" >"$file.$HOSTNAME.$$" && mv "$file.$HOSTNAME.$$" "$file"
}

# Sets p_session and p_start. A zombie counts as gone.
pd_stat() { # PID
  local line fields
  { read -r line <"/proc/$1/stat"; } 2>/dev/null || return
  read -ra fields <<<"${line##*) }"
  p_session=${fields[3]} p_start=${fields[19]}
  [[ ${fields[0]} != [ZX] ]]
}

# A pid is ours only with the start time that was recorded for it.
pd_is() { # PID START
  pd_stat "$1" && [[ $p_start == "$2" ]]
}

pd_boot() {
  [[ -n ${boot_id:-} ]] || { read -r boot_id </proc/sys/kernel/random/boot_id; } 2>/dev/null || boot_id=none
}

# Loads ID.pid. Fails if there is none, or the host has booted since.
pd_record() { # ID
  local boot
  pid=
  { read -r boot keeper keeper_start pid pid_start <"$run_dir/$1.pid"; } 2>/dev/null &&
    pd_boot && [[ $boot == "$boot_id" ]]
}

# Loads ID.adopted: a process that a playbook started for ID. Fails unless it is alive.
pd_adopted() { # ID
  local start
  adopted=
  { read -r adopted start <"$run_dir/$1.adopted"; } 2>/dev/null && pd_is "$adopted" "$start"
}

# Prints /proc/PID/stat: and that file's line, for each process that started at START or later.
# A loop in bash would take seconds on a host with thousands of processes, so grep compares the numbers.
pd_since() { # START
  local LC_ALL=C at later="$1|[0-9]{$((${#1} + 1)),}" paths
  for ((at = 0; at < ${#1}; at++)); do
    [[ ${1:at:1} == 9 ]] || later+="|${1:0:at}[$((${1:at:1} + 1))-9][0-9]{$((${#1} - at - 1))}"
  done
  paths=(/proc/[0-9]*)
  LC_ALL=C grep -asHE "\) ([^ )]+ ){19}($later) [^)]*\$" "${paths[@]/%//stat}"
}

# Prints the pids, from START on, that are in one of the sessions or write to one of the logs.
pd_suspects() { # START SESSION|SESSION... LOG...
  local LC_ALL=C young paths inodes
  young=$(pd_since "$1")
  # Pipes, since a long here-string needs a temporary file and the disk may be full.
  printf '%s\n' "$young" | LC_ALL=C grep -aE "\) ([^ )]+ ){3}($2) [^)]*\$" | cut -d/ -f3
  inodes=$(stat -Lc ' %d:%i ' -- "${@:3}")
  [[ -n $young && -n $inodes ]] || return 0
  # shellcheck disable=SC2207
  paths=($(printf '%s\n' "$young" | cut -d/ -f1-3))
  stat -Lc '%n %d:%i ' "${paths[@]/%//fd/1}" "${paths[@]/%//fd/2}" | grep -F "$inodes" | cut -d/ -f3
} 2>/dev/null

# Sets members, from pid to start time: each recorded session, and children that left it but still write to its log.
pd_members() { # ID...
  local id suspect oldest='' recorded='' logs=()
  local -A since=() session=() theirs=()
  members=()
  for id; do
    pd_record "$id" || continue
    since[$id]=$keeper_start
    logs+=("$run_dir/$id.log")
    recorded+=" $keeper $pid"
    [[ -n $oldest ]] && ((oldest < keeper_start)) || oldest=$keeper_start
    if pd_is "$keeper" "$keeper_start" || pd_is "$pid" "$pid_start"; then session[$id]=$keeper; fi
    if pd_adopted "$id"; then theirs[$id]=$adopted recorded+=" $adopted"; fi
  done
  [[ -n $oldest ]] || return 0
  # The one walk only narrows the field. Each suspect is then looked at afresh.
  for suspect in $recorded $(pd_suspects "$oldest" "none${recorded// /|}" "${logs[@]}"); do
    if [[ $suspect == "$$" || -n ${members[suspect]:-} ]] || ! pd_stat "$suspect"; then continue; fi
    for id in "${!since[@]}"; do
      ((p_start >= ${since[$id]})) || continue
      if [[ $p_session == "${session[$id]:-}" || $suspect == "${theirs[$id]:-}" || $p_session == "${theirs[$id]:-}" ||
        /proc/$suspect/fd/1 -ef $run_dir/$id.log || /proc/$suspect/fd/2 -ef $run_dir/$id.log ]]; then
        members[suspect]=$p_start
        break
      fi
    done
  done
}

# Waits until the process has ended, or SECONDS has reached the deadline.
pd_await() { # DEADLINE PID START
  while ((SECONDS < $1)) && pd_is "$2" "$3"; do sleep 0.1; done
}

# Asks the members to end, and kills those that outlast the grace time. Fails if some outlive that too.
pd_reap() { # GRACE_SECONDS ID...
  local grace=$1 deadline id member
  shift
  pd_members "$@"
  ((${#members[@]})) || return 0
  kill -TERM "${!members[@]}" 2>/dev/null
  # A keeper stays until it is killed: while it lives, its session is known to be ours.
  for id; do
    if pd_record "$id"; then unset 'members[keeper]'; fi
  done
  deadline=$((SECONDS + grace))
  for member in "${!members[@]}"; do pd_await "$deadline" "$member" "${members[member]}"; done
  deadline=
  while pd_members "$@"; ((${#members[@]})); do
    kill -KILL "${!members[@]}" 2>/dev/null
    ((SECONDS < ${deadline:=$((SECONDS + 20))})) || return
    for member in "${!members[@]}"; do pd_await "$deadline" "$member" "${members[member]}"; done
  done
}

# Whether the shell that asked for the stop is still at work.
pd_being_stopped() { # ID
  local stopper start
  { read -r stopper start <"$run_dir/$1.stop"; } 2>/dev/null && pd_is "$stopper" "$start"
}

# The keeper leads the session. It records the server, waits for it, and clears up after it.
pd_keep() { # ID
  local base=$run_dir/$1 started
  trap : TERM
  pd_boot
  pd_stat $$ && started=$p_start
  { (
    pd_stat "$BASHPID"
    echo "$boot_id $$ $started $BASHPID $p_start" >"$base.pid.new" && mv "$base.pid.new" "$base.pid" || exit
    # Recorded first: a stop that races with this start either sees the pid or is seen here.
    [[ -e $base.stop ]] || exec bash "$base.sh"
  ) 2>&1; } 2>/dev/null # Bash would print this code into the log when the server is killed.
  echo $? >"$base.exit.new" && mv "$base.exit.new" "$base.exit"
  # A stop clears up for all its servers in one go. It is left to us only if that stop is cut short.
  while pd_being_stopped "$1"; do sleep 2; done 2>/dev/null
  # Children of a dead server would hold its cards.
  pd_record "$1" && [[ $keeper == "$$" ]] && pd_reap 2 "$1"
}

pd_start() { # ID
  local tries base=$run_dir/$1
  [[ ! -e $run_dir/$1.pid ]] || return 0
  # shellcheck disable=SC2016
  setsid nohup bash -c 'run_dir=$1; source "$run_dir/host.sh"; pd_keep "$2"' pdwizard "${base%/*}" "${base##*/}" \
    </dev/null 3<&- >>"$run_dir/$1.log" 2>&1 &
  for ((tries = 0; tries < 500; tries++)); do
    [[ -e $run_dir/$1.pid ]] && return
    [[ -e $run_dir/$1.exit || -e $run_dir/$1.exit.new ]] && break
    sleep 0.02
  done
  cat "$run_dir/$1.log"
  pd_put "$1.room" . # On a full disk, this says so.
  return 1
}

# Clears the record of a process that has ended, so that it can start again. Its last log is kept beside the new one.
pd_reset() { # ID
  rm -f "$run_dir/$1".{pid,exit,stop,adopted}
  [[ ! -e $run_dir/$1.log ]] || mv "$run_dir/$1.log" "$run_dir/$1.log.1"
}

# Sets key. It is in no file of ours: a keeper has it in its environment, or key.sh reads the operator's own file.
pd_key() { # ID...
  local id entry base
  key=
  for id; do
    base=$run_dir/$id
    # shellcheck source=/dev/null
    [[ -n $key || ! -e ${base%/*}/key.sh ]] || key=$(source "${base%/*}/key.sh" && echo "$PDWIZARD_API_KEY")
    if [[ -z $key ]] && pd_record "$id" && pd_is "$keeper" "$keeper_start"; then
      while IFS= read -rd '' entry; do
        [[ $entry != PDWIZARD_API_KEY=* ]] || key=${entry#*=}
      done <"/proc/$keeper/environ"
    fi
  done 2>/dev/null
}

pd_tell_key() { # ID...
  pd_key "$@"
  [[ -z $key ]] || pd_say key "$(printf %s "$key" | base64 -w0)"
}

pd_state() { # ID
  local base=$run_dir/$1 life=lost code=-
  if pd_record "$1" && pd_is "$pid" "$pid_start"; then
    life=running
  elif [[ -e $base.stop ]]; then
    life=stopped
  elif [[ ! -e $base.pid ]]; then
    life=absent
  else
    [[ -e $base.exit ]] || sleep 0.3 # The keeper may be about to write it.
    [[ ! -e $base.exit ]] || life=exited code=$(<"$base.exit")
  fi
  # Of an adopted process we know the pid, but not the exit code.
  pd_adopted "$1" || [[ -z $adopted ]] || code=-
  pd_say state "$1" "$life" "${adopted:-${pid:--}}" "$code" "${log_names[$1]:=$(printf %s "$base.log" | base64 -w0)}"
}

# Fails, with the end of the log, if the process is gone or has logged a fatal line.
pd_vouch() { # ID PATTERN
  if pd_record "$1" && pd_is "$pid" "$pid_start" && ! { [[ -n $2 ]] && grep -aqE "$2" "$run_dir/$1.log"; }; then
    return
  fi
  pd_key "$1"
  local end
  end=$(tail -n 20 "$run_dir/$1.log")
  [[ -z ${key:=${PDWIZARD_API_KEY:-}} ]] || end=${end//"$key"/***}
  printf '%s\n' "$end" |
    sed -E 's/((api.?key|secret|password|_token).?[=:] ?|bearer )[^ ,]+/\1***/Ig; s/\x1b\[[0-9;]*[A-Za-z]//g' | tr -d '\033'
  return 1
}

# Reports the line that the other nodes need from this one.
pd_introduce() { # ID
  local said
  if ! said=$(bash "$run_dir/$1.introduce.sh" 2>&1); then
    echo "$said"
    return 1
  fi
  pd_say introduction "$(tail -n 1 <<<"$said" | base64 | tr -d '\n')"
}

# Puts back the modes that a launch narrowed, except those that somebody has changed since.
pd_unnarrow() { # ID
  local old new file base=$run_dir/$1
  [[ -e ${base%/*}/modes ]] || return 0
  while read -rd '' old new file; do
    [[ $(stat -c %a "$file" 2>/dev/null) != "$new" ]] || chmod "$old" "$file"
  done <"${base%/*}/modes"
}

# Puts back tuned values, except those that somebody has changed since.
pd_untune() { # ID
  local file old new
  [[ -e $run_dir/$1.tuned ]] || return 0
  while IFS=$'\t' read -r file old new; do
    [[ $(cat "$file" 2>/dev/null) != "$new" ]] || echo "$old" >"$file"
  done <"$run_dir/$1.tuned"
  rm "$run_dir/$1.tuned"
}

pd_stop() { # GRACE_SECONDS ID...
  local deadline=$((SECONDS + $1)) id stopper left
  shift
  [[ -d $run_dir ]] || return 0
  pd_stat $$ && stopper="$$ $p_start"
  for id; do
    [[ -e $run_dir/$id.exit ]] || echo "$stopper" 2>/dev/null >"$run_dir/$id.stop"
    if pd_record "$id" && pd_is "$pid" "$pid_start"; then
      printf '\npdwizard: stopping on request\n' >>"$run_dir/$id.log"
      pd_adopted "$id"
      kill -TERM "$pid" 2>/dev/null && pd_say stopped "$id" "${adopted:-$pid}"
    fi
  done
  for id; do
    if pd_record "$id"; then pd_await "$deadline" "$pid" "$pid_start"; fi
  done
  left=$((deadline - SECONDS))
  if ! pd_reap $((left < 2 ? left : 2)) "$@"; then
    echo "these processes outlived SIGKILL: ${!members[*]}"
    return 1
  fi
  for id; do
    pd_untune "$id"
    pd_unnarrow "$id"
  done
}

# Also stops the starts that the record no longer names. ELSEWHERE lists those that it names for other hosts.
pd_stop_run() { # GRACE_SECONDS ELSEWHERE ID...
  local file id ids=("${@:3}")
  for file in "$run_dir"/*.pid "$run_dir"/*/*.pid; do
    id=${file#"$run_dir"/} id=${id%.pid}
    if [[ " $2 ${ids[*]} " != *" $id "* ]] && pd_record "$id"; then ids+=("$id"); fi
  done
  pd_stop "$1" "${ids[@]}"
}
