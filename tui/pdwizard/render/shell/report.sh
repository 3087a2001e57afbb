# shellcheck shell=bash
# One line of ASCII. The text's length lets the reader tell that no other output broke into it.
report_fact() { # SCOPE NAME STATUS TEXT
  local LC_ALL=C
  # With a newline in it, %q always chooses the form $'...'.
  printf '\n@pd fact %s %s %s %s %q\n' "$1" "$2" "$3" "${#4}" "$4"$'\n'
}
