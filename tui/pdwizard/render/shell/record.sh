# shellcheck shell=bash
# A deployment's record on a host, by which other machines find it, and the claim of whoever is changing it now.

pd_name() { # NAME
  folder=${XDG_STATE_HOME:-$HOME/.local/state}/pdwizard/runs/$1
}

pd_show_record() {
  [[ ! -e $folder/record ]] || printf '\n@pd record %s\n' "$(tail -n +2 "$folder/record" | base64 -w0)"
}

pd_revision() {
  { read -r revision <"$folder/record"; } 2>/dev/null || revision=0
}

# It never replaces a later one.
pd_publish() { # REVISION TEXT
  pd_revision
  (($1 >= revision)) || return 0
  (umask 077 && mkdir -p "$folder" && printf '%s\n%s' "$1" "$2" >"$folder/record.$HOSTNAME.$$") &&
    mv "$folder/record.$HOSTNAME.$$" "$folder/record"
}

# A claim lapses 20 s after its owner last renewed it.
pd_claim() { # OWNER REVISION_SEEN
  local owner since now
  (umask 077 && mkdir -p "$folder") && exec 9>>"$folder/lock" || return
  flock -w 10 9 2>/dev/null
  printf -v now '%(%s)T' -1
  pd_revision
  if { read -r owner since <"$folder/claim"; } 2>/dev/null && [[ $owner != "$1" ]] && ((now - since < 20)); then
    printf '\n@pd refused busy\n'
  elif ((revision > $2)); then
    printf '\n@pd refused stale\n'
  else
    echo "$1 $now" >"$folder/claim"
  fi
}

pd_release() { # OWNER
  ! grep -qs "^$1 " "$folder/claim" || rm -f "$folder/claim"
}
