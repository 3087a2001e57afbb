# shellcheck shell=bash disable=SC2154
# The part of a probe that runs outside the container.

pd_report() { # NAME COMMAND...
  local text status=0
  text=$("${@:2}" 2>&1 </dev/null) || status=$?
  report_fact container "$1" "$status" "$text" 2>/dev/null
  return "$status"
}

pd_describe() { # NAME
  pd_container "$1" || return
  local more='{{.HostConfig.NetworkMode}}{{range .HostConfig.Devices}} {{.PathInContainer}}{{end}}'
  echo "$state" "${owner:--}" "$("$runtime" container inspect --format "$more" "$1" 2>/dev/null)"
}

pd_report runtime echo "$runtime"
pd_report containers timeout 20 "$runtime" ps --format '{{.Names}}' || exit 0
