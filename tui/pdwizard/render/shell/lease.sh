# shellcheck shell=bash
# Each is frozen first, so that it can neither start another child nor end the caller.
end_tree() { # PID
  local child
  kill -STOP "$1" 2>/dev/null || return
  # A loop in bash would take seconds on a host with thousands of processes.
  while IFS=/ read -r _ _ child _; do
    [[ $child == "$BASHPID" ]] || end_tree "$child"
  done < <(grep -ls "^PPid:[[:space:]]*$1\$" /proc/[0-9]*/status)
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
