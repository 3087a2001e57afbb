# shellcheck shell=bash
# Each is frozen first, so that it can neither start another child nor end the caller.
end_tree() { # PID
  local path line fields
  kill -STOP "$1" 2>/dev/null || return
  for path in /proc/[0-9]*; do
    { read -r line <"$path/stat"; } 2>/dev/null || continue
    read -ra fields <<<"${line##*) }"
    [[ ${fields[1]} != "$1" || $path == "/proc/$BASHPID" ]] || end_tree "${path#/proc/}"
  done
  kill -KILL "$1" 2>/dev/null
}

# The client sends a line every few seconds. When they stop, it has died or is cut off.
(
  trap '' HUP
  while read -rt 15 -u 3 _; do :; done
  end_tree $$
) >/dev/null 2>&1 &
lease=$!
disown "$lease"
trap 'kill "$lease" 2>/dev/null' EXIT
