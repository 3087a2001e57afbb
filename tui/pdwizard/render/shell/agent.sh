# shellcheck shell=bash disable=SC2154
pick_python() { # CANDIDATE...
  local suits='import sys; from importlib.util import find_spec
sys.exit(sys.version_info < (3, 7) or bool(sys.argv[1:]) and not any(map(find_spec, sys.argv[1:])))'
  for python; do
    "$python" -B -c "$suits" "${packages[@]}" </dev/null >/dev/null 2>&1 && return
  done
  exit 96
}
