# shellcheck shell=bash disable=SC2154
# Sees that a process could start, while the one that it replaces still serves.

# A start writes a pid and a log. On a full disk, this fails and says so.
pd_room() {
  local file=$run_dir/.room.$HOSTNAME.$$ status
  (umask 077 && mkdir -p "$run_dir") && head -c 131072 /dev/zero >"$file"
  status=$?
  rm -f "$file"
  return "$status"
}

pd_lacks() { # KIND NAME
  pd_say lacks "$1" "$(printf %s "$2" | base64 -w0)"
}

pd_need_program() { # PROGRAM
  command -v -- "$1" >/dev/null || pd_lacks file "$1"
}

pd_need_file() { # PATH
  [[ -r $1 ]] || pd_lacks file "$1"
}

pd_need_weights() { # PATH
  [[ -e $1 ]] || pd_lacks weights "$1"
}

pd_need_key() { # SCRIPT
  # shellcheck source=/dev/null
  (source "$run_dir/$1")
}

# Gives a new start the very scripts that an earlier one had.
pd_copy_start() { # ID NEW_ID FILE...
  local from=$run_dir/$1 to=$run_dir/$2 file
  if [[ ! -e $from.sh ]]; then
    pd_lacks script "$from.sh"
    return
  fi
  (
    umask 077 && cd "${from%/*}" || exit
    for file in "${from##*/}".{sh,introduce.sh} key.sh introductions *.py "${@:3}"; do
      [[ ! -e $file ]] || cp --parents -- "$file" "${to%/*}" || exit
    done
  )
}
