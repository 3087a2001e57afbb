#!/usr/bin/env bash
# Stops the processes that run.sh started, and no others. Their logs stay on the hosts.
# shellcheck disable=SC2154
# shellcheck source=/dev/null
source "$(dirname "${BASH_SOURCE[0]}")/scripts/settle.sh" || exit
cd "$(dirname "${BASH_SOURCE[0]}")" || exit
# shellcheck source=/dev/null
source ./plan.sh

if [[ ! -e .run ]]; then
  echo "Nothing was started from this folder."
  exit 0
fi

status=0
for host in "${hosts[@]}"; do
  read -ra ids <<<"${processes_on[$host]}"
  if output=$(on "$host" pd_stop "${GRACE:-15}" "${ids[@]}" 2>&1); then
    while read -r mark kind id pid; do
      [[ "$mark $kind" != "@pd stopped" ]] || echo "Stopped $id (pid $pid) on $host."
    done <<<"$output"
  elif (($? != 97)); then # That one means that its container is gone.
    printf 'Could not stop %s on %s; run stop.sh again.\n%s\n' "${ids[*]}" "$host" "$output" >&2
    status=1
    continue
  fi
  if [[ -n $own_containers ]]; then
    printf 'pd_remove %q\n' "${container_on[$host]}" | outside "$host" >/dev/null || status=1
  fi
done
[[ -z $playbook ]] || play stop_server || status=1
((status)) || rm .run
exit "$status"
