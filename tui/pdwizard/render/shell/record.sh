# shellcheck shell=bash
# The copies of a deployment's record on a host, by which other machines find it.
# Each lineage has a file, record.LINEAGE, since hosts that share a home may hold two deployments of one name.
# Its first line is the revision and a digest. Format 1 was kept in `record`.

runs=${XDG_STATE_HOME:-$HOME/.local/state}/pdwizard/runs

pd_name() { # NAME
  folder=$runs/$1
}

pd_show_copies() {
  local file
  for file in "$folder"/record "$folder"/record.*; do
    [[ -f $file && ! -L $file ]] || continue
    printf '\n@pd record %s\n' "$(tail -n +2 "$file" | gzip | base64 -w0)"
  done
}

pd_show_every_name() {
  for folder in "$runs"/*; do pd_show_copies; done
}

# It never replaces another's save, unless that is damaged.
pd_publish() { # LINEAGE RUN REVISION DIGEST PACKED_TEXT [damaged]
  local file=$folder/record.$1 draft=$folder/.draft.$HOSTNAME.$$ revision digest
  { read -r revision digest <"$file"; } 2>/dev/null
  [[ $revision =~ ^[1-9][0-9]{0,15}$ && -z ${6:-} ]] || revision=0
  if ((revision > $3)) || [[ $revision == "$3" && $revision != 0 && $digest != "$4" ]]; then
    printf '\n@pd superseded\n'
    return
  fi
  umask 077
  if ! { mkdir -p "$folder" && { echo "$3 $4" && printf %s "$5" | base64 -d | gzip -d; } >"$draft" && mv "$draft" "$file"; }; then
    rm -f "$draft"
    printf '\n@pd unsaved\n'
    return
  fi
  # A release that reads only format 1 must meet this record, and refuse it, rather than act on an old one.
  if [[ ! -e $folder/record ]] || { [[ ! -L $folder/record ]] && grep -qx "id: $2" "$folder/record"; }; then
    ln -sfn "record.$1" "$folder/record" 2>/dev/null
  fi
  return 0
}
