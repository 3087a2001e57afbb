# shellcheck shell=bash disable=SC2154
# Runs on a host, outside any container. `run` names the run, and labels the containers that it creates.

pd_runtime() { # [docker|podman]
  runtime=${1:-docker}
  if [[ -z ${1:-} ]] && command -v podman >/dev/null && ! timeout 5 docker version >/dev/null 2>&1; then
    runtime=podman
  fi
}

# Sets state (running, stopped or absent) and owner. Fails if the runtime cannot be asked.
pd_container() { # NAME
  local names running
  state=absent owner=
  names=$("$runtime" ps --all --format '{{.Names}}') || return
  [[ $'\n'$names$'\n' == *$'\n'"$1"$'\n'* ]] || return 0
  read -r running owner < <(
    "$runtime" container inspect --format '{{.State.Running}} {{index .Config.Labels "pdwizard.run"}}' "$1"
  ) || return
  [[ $owner == */* ]] || owner=
  [[ $running == true ]] && state=running || state=stopped
}

# The script, then the client's further lines for as long as they come.
pd_feed() { # SCRIPT
  local line
  exec 2>/dev/null 4>&-
  printf '%s\n' "$1"
  while IFS= read -rt 20 -u 3 line; do printf '%s\n' "$line" || return; done
}

pd_enter() { # NAME SCRIPT
  local status
  "$runtime" exec --interactive "$1" bash -s < <(pd_feed "$2") 3<&- && return
  status=$?
  if pd_container "$1" >/dev/null 2>&1 && [[ $state != running ]]; then
    echo "the container $1 is $state"
    return 97
  fi
  return "$status"
}

# A mount that the operator named must not be left out in silence, even when the checks are skipped.
need_mount() { # PATH
  [[ -e $1 ]] || { echo "cannot mount $1: this host has no such path" && return 1; }
}

# These three build `options`. Docker would create a missing folder on the host, so what is absent is left out.
add_devices() { # PATH...
  local path
  for path; do [[ ! -e $path ]] || options+=("--device=$path"); done
}

add_mount() { # PATH [PATH_INSIDE]
  [[ -e $1 ]] || return 0
  if [[ $1 == *:* ]]; then
    options+=("--mount=type=bind,source=$1,target=${2:-$1}${read_only:+,readonly}")
  else
    options+=("--volume=$1:${2:-$1}${read_only:+:ro}")
  fi
}

add_runtime() { # NAME
  "$runtime" info --format '{{json .Runtimes}}' 2>/dev/null | grep -qF "\"$1\"" && options+=("--runtime=$1")
}

# It never downloads an image. Docker has --pull=never only from 20.10, and openEuler packages 18.09.
pd_run() { # IMAGE OPTION... -- ARGUMENT...
  local image=$1 more=()
  while shift && [[ $1 != -- ]]; do more+=("$1"); done
  shift
  "$runtime" image inspect "$image" >/dev/null || return
  "$runtime" run --network=host --user=0 --env=HOME=/root --entrypoint=bash "${options[@]}" "${more[@]}" \
    "$image" "$@" 3<&-
}

# The run folder is the host's own, so that the logs outlast the container.
pd_create() { # NAME IMAGE
  local home=${XDG_STATE_HOME:-$HOME/.local/state}
  pd_container "$1" || return
  if [[ $state == stopped && ${owner%/*} == "${run%/*}" ]]; then
    "$runtime" rm "$1" >/dev/null || return
  elif [[ $state != absent ]]; then
    echo "a container named $1 is there already, and this launch did not create it"
    return 1
  fi
  (umask 077 && mkdir -p "$home/pdwizard/runs/$run") || return
  add_mount "$home/pdwizard/runs/$run"
  pd_run "$2" --detach --name="$1" --label="pdwizard.run=$run" --env="XDG_STATE_HOME=$home" -- \
    -c 'trap exit TERM; while :; do sleep 3600 & wait; done' >/dev/null
}

pd_remove() { # NAME
  pd_container "$1" || return
  [[ $owner != "$run" ]] || { "$runtime" rm --force "$1" >/dev/null && printf '\n@pd removed %s\n' "$1"; }
}

# Says so unless the container is running, and was created with all of these.
pd_fits() { # NAME image=IMAGE|mount=PATH|env=NAME=VALUE...
  local name=$1 found fact
  shift
  pd_container "$name" || return
  [[ $state != running ]] || found=$("$runtime" container inspect --format \
    'id={{.Image}}{{println}}{{range .Mounts}}mount={{.Destination}}{{println}}{{end}}{{range .Config.Env}}env={{.}}{{println}}{{end}}' \
    "$name" | sed 's/^id=sha256:/id=/; /^mount=/s,/$,,')
  for fact; do
    [[ $fact != image=* ]] || fact=id=$("$runtime" image inspect --format '{{.Id}}' "${fact#*=}" | sed 's/^sha256://')
    if ! grep -qxF -- "$fact" <<<"${found:-}"; then
      printf '\n@pd unfit %s\n' "$name"
      return
    fi
  done
}
