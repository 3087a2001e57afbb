# shellcheck shell=bash disable=SC2154
# Lists and removes what lies in a deployment's folder on this host. It writes nothing, so it works on a full disk.

# Paths are from that folder: RUN, RUN/FILE and RUN/CHANGE/FILE. Each list is in base64, with a NUL after each item.
pd_list() {
  cd "$folder" 2>/dev/null || return 0
  # Hosts that share a home show the same inode and time here.
  pd_say folder "$(stat -c '%i %y' . | base64 -w0)"
  pd_say sizes "$(du -a -0 -B1 -d3 . 2>/dev/null | base64 -w0)"
  pd_say alive "$(pd_list_alive | base64 -w0)"
  pd_say open "$(pd_list_open | base64 -w0)"
}

# The pid files of the starts whose keeper or server runs, whether or not a record names them.
pd_list_alive() {
  local file
  # shellcheck disable=SC2034
  local run_dir=$folder
  for file in */*.pid */*/*.pid; do
    pd_record "${file%.pid}" || continue
    if pd_is "$keeper" "$keeper_start" || pd_is "$pid" "$pid_start"; then printf '%s\0' "$file"; fi
  done
}

# What any process writes to or works in, such as a child that has detached itself.
pd_list_open() {
  local here line
  here=$(pwd -P)/
  cd / || return
  # shellcheck disable=SC2010
  ls -l --quoting-style=literal /proc/[0-9]*/{cwd,fd/} 2>/dev/null | grep -aF -- " -> $here" | grep -av ^lr- |
    while IFS= read -r line; do printf '%s\0' "${line#*" -> $here"}"; done
}

pd_delete() { # PATH...
  cd "$folder" 2>/dev/null || return 0
  rm -rf --one-file-system -- "$@" 2>&1
  return 0
}

# Removes one lineage's copy of the record, and the folder if nothing else is in it.
pd_forget() { # LINEAGE
  local link=$folder/record other
  rm -f -- "$link.$1" || return
  if [[ -L $link && ! -e $link ]] || { [[ ! -L $link ]] && grep -qsx "id: $1" "$link"; }; then
    rm -f -- "$link"
    for other in "$link".*; do
      [[ ! -f $other ]] || ln -sfn "${other##*/}" "$link"
    done
  fi
  rmdir "$folder" 2>/dev/null
  return 0
}
