# shellcheck shell=bash disable=SC2154
# Answers one request for each line that the client sends, and ends when they stop coming. Nothing runs in between.

# The functions up to pd_tail work on its variables: they choose the file, its number and the byte to go on from.

pd_choose() { # NUMBER
  number=$1 file=${pieces[$1]}
}

# For a first request. A negative offset counts from the end, and may lead back into earlier pieces.
pd_place() {
  local numbers=("${!pieces[@]}")
  if ((from >= 0)); then
    pd_choose "${numbers[0]}"
  else
    pd_choose "${numbers[-1]}"
    while from=$((from + ${sizes[$file]:-0})) && ((from < 0)) && [[ -n ${pieces[number - 1]:-} ]]; do
      pd_choose $((number - 1))
    done
  fi
  ((from > 0 || number == 1)) || [[ -n ${pieces[number - 1]:-} ]] || seam=dropped
}

# Finds the client's file, under whatever name it has now. A later piece may have been given the same inode.
# A server of an earlier release holds its log open, so that one can be read with no name at all.
pd_find_again() { # INODE
  local candidate newer=("${pieces[@]:number+1}")
  for candidate in "$log" "$log"?* "/proc/${pid:-0}/fd/1"; do
    [[ ${inodes[$candidate]:-} == "$1" && " ${newer[*]} " != *" $candidate "* ]] || continue
    file=$candidate
    [[ $file != "$log" ]] || number=$live
    return 0
  done
  return 1
}

# Stays with the client's file until it is read to its end, and for as long as the next one is empty.
pd_go_on() { # INODE
  local next
  file=
  if pd_find_again "$1" && [[ $file == "$log" || ${sizes[$file]} -gt $from ]]; then
    from=$((from > ${sizes[$file]} ? 0 : from - 64))
    return
  fi
  for next in "${!pieces[@]}"; do ((next <= number)) || break; done
  [[ -z $file || ${sizes[${pieces[next]}]:-0} != 0 ]] || return
  if ((next > number + 1)) || [[ -z $file && $next -gt $number ]]; then
    seam=dropped
  elif [[ -z $file || $file != "${pieces[number]:-}" || ${modes[$file]} == *w* ]]; then
    seam=replaced
  fi
  pd_choose "$next"
  from=0
}

# Sends part of a log, from a little before OFFSET so that the client can tell that it is still the same text.
# With no INODE, the client has not seen that piece yet; with no NUMBER either, none. Fails if the log was rotated meanwhile.
pd_tail() { # TAG ID NUMBER INODE OFFSET COUNT
  local log=$run_dir/$2.log number=$3 from=$5 seam=whole later=0 file inode size mode pieces live listed next
  local -A inodes=() sizes=() modes=()
  pd_pieces "$log"
  listed=$live
  pd_record "$2"
  while read -r inode size mode file; do
    [[ $mode != -* ]] || inodes[$file]=$inode sizes[$file]=$size modes[$file]=$mode
  done < <(stat -Lc '%i %s %A %n' -- "$log"* "/proc/${pid:-0}/fd/1" 2>/dev/null)
  if (($4)); then
    pd_go_on "$4" || return 0
  elif ((number)); then
    file=${pieces[number]:-none}
    from=$((from + ${sizes[$file]:-0}))
  else
    pd_place
  fi
  for next in "${pieces[@]:number+1}"; do later=$((later + ${sizes[$next]:-0})); done
  {
    pd_pieces "$log"
    ((live == listed)) || return
    [[ -n ${inodes[$file]:-} ]] || return 0
    ((from > 0)) || from=0
    printf '\n%s data %s\n' "$mark" "$1 $number ${inodes[$file]} $from ${sizes[$file]} $later $seam"
    # On a dead link the write would block for minutes.
    timeout 20 dd bs=64K iflag=skip_bytes,count_bytes skip="$from" count="$6"
    (($? != 124)) || exit
  } 2>/dev/null <"$file" || [[ -z ${inodes[$file]:-} ]]
}

# A request is the word `ask`, then the six arguments of pd_tail for each log that is wanted.
pd_watch() { # MARK ID...
  local mark=$1 id asked at inode size name logs=()
  local -A ends
  export LC_ALL=C # To load a locale is a good part of each tool's start.
  shift
  for id; do logs+=("$run_dir/$id.log"); done
  while read -rt 20 -u 3 -a asked; do
    ((${#asked[@]})) || continue # The way into a container adds an empty line.
    pd_state "$@"                # First, so that the log of a process reported dead is complete.
    [[ -z $keyed || -n ${key:-} ]] || pd_tell_key "$@"
    ends=()
    while read -r inode size name; do ends[$name]="$inode $size"; done < <(stat -Lc '%i %s %n' -- "${logs[@]}" 2>/dev/null)
    for ((at = 1; at < ${#asked[@]}; at += 6)); do
      [[ ${ends[$run_dir/${asked[at + 1]}.log]:-} != "${asked[*]:at+3:2}" ]] || continue
      for _ in 1 2 3 4 5; do pd_tail "${asked[@]:at:6}" && break; done
    done
    printf '\n%s done\n' "$mark"
  done
}
