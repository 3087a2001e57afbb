if [[ $(stat -Lc %a -- "$key_file") != [46]00 ]]; then
  echo "pdwizard: error: the API key's file must exist with mode 600: $key_file" >&2
  return 1
fi
PDWIZARD_API_KEY=$(tr -d '[:space:]' <"$key_file")
[[ -n $PDWIZARD_API_KEY ]] || { echo "pdwizard: error: $key_file holds no API key" >&2 && return 1; }
