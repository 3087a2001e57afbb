# shellcheck shell=bash disable=SC2154
# The claim of whoever is changing a deployment. It is a process that sleeps for 20 s, and is started anew while the
# change lasts. So it needs no room on the disk, lapses by itself, and belongs to one host even on a shared home.

# Prints "PID OWNER USER" for each claim on this name. USER is in base64.
pd_claims() {
  local process words
  for process in $(grep -ls '^[0-9]* (bash) ' /proc/[0-9]*/stat | cut -d/ -f3); do
    [[ -O /proc/$process ]] || continue
    mapfile -td '' words <"/proc/$process/cmdline" || continue
    [[ ${words[3]:-} != "pdwizard-claim $HOSTNAME $folder" ]] || echo "$process ${words[4]} ${words[5]}"
  done 2>/dev/null
}

pd_show_claims() {
  pd_claims | while read -r _ owner user; do printf '\n@pd claim %s %s\n' "$owner" "$user"; done
}

# Prints what `kill` takes to end each of the owner's claims, with its sleep.
pd_own_claims() { # OWNER
  pd_claims | while read -r process owner _; do [[ $owner != "$1" ]] || echo "-$process"; done
}

pd_release() { # OWNER
  # shellcheck disable=SC2046
  kill -- $(pd_own_claims "$1") 2>/dev/null
  return 0
}

# It shows its own claim before it looks for others. Of two that come at once, at least one sees the other.
pd_claim() { # OWNER USER
  local earlier rival
  earlier=$(pd_own_claims "$1")
  read -r _ < <(setsid bash -c 'echo; exec >/dev/null; sleep 20; :' "pdwizard-claim $HOSTNAME $folder" "$1" "$2" \
    </dev/null 2>/dev/null 3<&-) || return
  if [[ -n $earlier ]]; then
    # shellcheck disable=SC2086
    kill -- $earlier 2>/dev/null
    return 0
  fi
  rival=$(pd_claims | grep -v "^[0-9]* $1 " | head -n 1)
  [[ -n $rival ]] || return 0
  pd_release "$1"
  printf '\n@pd refused %s\n' "${rival##* }"
}
