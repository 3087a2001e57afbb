# shellcheck shell=bash disable=SC2154
# Answers one request for each line that the client sends, and ends when they stop coming. Nothing runs in between.

# Sends part of a log, from a little before OFFSET so that the client can tell that it is still the same text.
pd_tail() { # TAG ID INODE OFFSET COUNT
  local file=$run_dir/$2.log from=$4 inode size old old_inode old_size
  read -r inode size <<<"${files[$file]:-0 0}"
  if (($3 && inode != $3)); then
    # It was rotated. The old file is read to its end, and for as long as the new one stays empty.
    from=0
    pd_record "$2"
    for old in "$file"?* "/proc/${pid:-0}/fd/1"; do
      read -r old_inode old_size < <(stat -Lc '%i %s' -- "$old" 2>/dev/null) || continue
      if ((old_inode == $3 && (old_size > $4 || size == 0))); then
        file=$old inode=$3 size=$old_size from=$4
        break
      fi
    done
  fi
  ((inode && (size != from || inode != $3))) || return 0
  ((from < 0)) && from=$((size + from)) || from=$((from > size ? 0 : from - 64))
  ((from > 0)) || from=0
  printf '\n%s data %s %s %s %s\n' "$mark" "$1" "$inode" "$from" "$size"
  # On a dead link the write would block for minutes.
  timeout 20 dd if="$file" bs=64K iflag=skip_bytes,count_bytes skip="$from" count="$5" 2>/dev/null
  (($? != 124)) || exit
}

# pd_state looks for ID.pid twice. A process that started in between would read as lost.
pd_state_of() { # ID
  if [[ -e $run_dir/$1.pid || -e $run_dir/$1.stop ]]; then
    pd_state "$1"
  else
    pd_say state "$1" absent - - -
  fi
}

# A request is the word `ask`, then the five arguments of pd_tail for each log that is wanted.
pd_watch() { # MARK ID...
  local mark=$1 id asked at inode size name logs=()
  local -A files
  shift
  for id; do logs+=("$run_dir/$id.log"); done
  while read -rt 20 -u 3 -a asked; do
    ((${#asked[@]})) || continue # The way into a container adds an empty line.
    for id; do pd_state_of "$id"; done # First, so that the log of a process reported dead is complete.
    [[ -z $keyed || -n ${key:-} ]] || pd_tell_key "$@"
    files=()
    while read -r inode size name; do files[$name]="$inode $size"; done < <(stat -Lc '%i %s %n' -- "${logs[@]}" 2>/dev/null)
    for ((at = 1; at < ${#asked[@]}; at += 5)); do pd_tail "${asked[@]:at:5}"; done
    printf '\n%s done\n' "$mark"
  done
}
