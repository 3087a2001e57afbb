#!/usr/bin/env bash
# Starts the workers, then the router. Exits 0 only once the model has answered.
# shellcheck disable=SC2154
# shellcheck source=/dev/null
source "$(dirname "${BASH_SOURCE[0]}")/scripts/settle.sh" || exit
cd "$(dirname "${BASH_SOURCE[0]}")" || exit
# shellcheck source=/dev/null
source ./plan.sh
deadline=$((SECONDS + ${TIMEOUT:=$launch_seconds}))
started=()
declare -A silent_since=()

fail() {
  trap '' INT TERM
  echo "Failed: $1" >&2
  [[ -z ${asking:-} ]] || kill "$asking" 2>/dev/null
  [[ -n ${KEEP:-} ]] || GRACE=2 bash ./stop.sh >&2
  rm -f .reply
  exit "${2:-1}"
}

copy_to() { # HOST
  local file
  for file in ${files_on[$1]}; do
    printf 'pd_put %q %q || exit\n' "$file" "$(<"scripts/$file")"$'\n'
  done | send "$1" >/dev/null
}

start() { # ID...
  local id
  for id; do
    echo "Starting $id on ${host_of[$id]}." >&2
    started+=("$id")
    printf '%s pd_start %q\n' "$with_key" "$id" | send "${host_of[$id]}" >&2 ||
      fail "could not start $id on ${host_of[$id]}."
  done
}

# Fails the launch if a process has died, or has logged that it will.
watch() {
  local id host output status
  for id in "${started[@]}"; do
    host=${host_of[$id]}
    output=$(printf '%s pd_vouch %q %q\n' "$with_key" "$id" "$fatal_lines" | send "$host" 2>&1)
    status=$?
    # 255 is ssh's own failure, which says nothing of the process.
    if ((status == 255 && SECONDS - ${silent_since[$host]:=$SECONDS} < silence_seconds)); then continue; fi
    ((status == 0)) || fail "$id on $host:"$'\n'"$output"
    silent_since[$host]=
  done
  ((SECONDS < deadline)) || fail "no answer within $TIMEOUT s."
}

await() { # ID...
  local id
  for id; do
    [[ -n ${port_of[$id]:-} ]] || continue
    until watch; on "${host_of[$id]}" pd_healthy "$id" "${address_of[$id]}" "${port_of[$id]}" "${health_of[$id]}" >/dev/null; do
      sleep 1
    done
    echo "$id is up." >&2
  done
}

# Sets reply_status, reply_body and answer. Fails if there is no answer.
chat() { # SECONDS [keyless]
  local request=("$entry" "${address_of[$entry]}" "${port_of[$entry]}" "$1" "$chat_path" "$chat_request")
  printf 'keyless=%q pd_fetch %s\n' "${2:-}" "${request[*]@Q}" | send "${host_of[$entry]}" >.reply &
  asking=$!
  while kill -0 "$asking" 2>/dev/null; do watch; sleep 0.5; done
  asking=
  read_reply < <(sed -n 's/^@pd http //p' .reply | base64 -d)
  rm .reply
  [[ -n $answer ]]
}

ask() {
  local give_up='' said=''
  until chat "$answer_seconds"; do
    [[ -z $reply_status ]] || said=$'\n'"HTTP $reply_status: $(shown "${reply_body:0:400}")"
    ((SECONDS <= ${give_up:=$((SECONDS + refusal_seconds))})) || fail "the endpoint gave no completion.$said"
    sleep 1
  done
  first_answer=$(shown "$answer")
  if [[ -n $keyed ]] && chat "$keyless_seconds" keyless; then fail "it answers a request that has no API key."; fi
}

# Creates our containers, or has the playbook make its own afresh if they do not fit.
prepare() {
  local host said unfit=
  for host in "${!prepare_on[@]}"; do
    said=$(outside "$host" <<<"${prepare_on[$host]}" 2>&1) || fail "could not prepare the container on $host:"$'\n'"$said"
    [[ $said != *"@pd unfit "* ]] || unfit=yes
  done
  [[ -z $unfit ]] || play run_docker || fail "the playbook could not create its containers."
  [[ -z $playbook ]] || play stop_server || fail "the playbook could not clear its containers."
}

introduce() {
  local id host said all=
  for id in "${introduced[@]}"; do
    said=$(on "${host_of[$id]}" pd_introduce "$id" 2>&1) || fail "$id on ${host_of[$id]}:"$'\n'"$said"
    all+=$(sed -n 's/^@pd introduction //p' <<<"$said")$'\n'
  done
  [[ -z $all ]] || for host in "${hosts[@]}"; do
    on "$host" pd_put introductions "$all" || fail "could not copy the nodes' addresses to $host."
  done
}

with_key=
if [[ -n $key_variable ]]; then
  [[ -n ${!key_variable:-} || ! -t 0 ]] || { read -rsp "API key: " "${key_variable?}" && echo >&2; }
  printf -v with_key 'export PDWIZARD_API_KEY=%q;' "${!key_variable:?set it to the API key}"
fi

if [[ -e .run ]]; then
  echo "This folder has a launch that was not stopped. Run stop.sh first." >&2
  exit 1
fi
(set -o noclobber && echo "$(date +%Y%m%d-%H%M%S)-$$" >.run) || exit

trap 'fail interrupted. 130' INT TERM
prepare
for host in "${hosts[@]}"; do
  if ! copy_to "$host"; then
    ((${#prepare_on[@]} == 0)) || fail "could not copy the scripts to $host."
    rm .run
    echo "Failed: could not copy the scripts to $host. Nothing was started." >&2
    exit 1
  fi
done
echo "Logs are on each host, in ~/.local/state/pdwizard/runs/$name/$(<.run)." >&2
introduce
start "${workers[@]}"
if [[ -n $playbook ]]; then
  start "${routers[@]}"
  play run_server,run_proxy || fail "the playbook could not start the servers."
  for host in "${hosts[@]}"; do on "$host" pd_put played ''; done
fi
await "${workers[@]}"
[[ -n $playbook ]] || start "${routers[@]}"
await "${routers[@]}"
ask
watch
printf 'Ready at %s\nAnswer: %s\n%s\n' "$endpoint" "$first_answer" "$curl_line"
grep -qiE "$on_topic" <<<"$first_answer" ||
  echo "WARNING: the answer is not about the capital of France. If it is garbage, do not send traffic yet." >&2
