# shellcheck shell=bash disable=SC2154
# For `scan`, which has no plan to say where things are: looks in the usual places.

list_pythons() { # FIRST_CHOICE...
  local python
  for python in "$@" "$HOME"/.virtualenvs/*/bin/python3 "$(command -v python3)" "$HOME"/{.,}venv/bin/python3 \
    "$root"/usr/local/python3*/bin/python3 {"$root"/opt,"$HOME"}/*/bin/python3 {"$root"/opt,"$HOME"}/*conda*/envs/*/bin/python3; do
    command -v -- "$python"
  done
}

# Sets pythons: the first 12, each once.
find_pythons() { # FIRST_CHOICE...
  local python
  local -A seen=()
  pythons=()
  while read -r python; do
    [[ -n ${seen[$python]:-} ]] || pythons+=("$python")
    seen[$python]=yes
  done < <(list_pythons "$@")
  pythons=("${pythons[@]:0:12}")
}

# Each of the pythons is a scope.
ask_pythons() { # MODULE...
  local python count=0
  for python in "${pythons[@]}"; do
    count=$((count + 1))
    meanwhile fact "python$count" python limited 20 "$python" -B -c "$packages_py" "$@"
    report_fact "python$count" named 0 "${python/#"$HOME"\//\~/}"
  done
}

find_models() {
  local folder config configs=()
  local places=("$root"/{data/models,models,mnt/shared/models,data,mnt} "$HOME"/{models,.cache/modelscope/hub/models})
  mapfile -t -n 400 configs < <(
    quickly 5 find -L "${places[@]}" -maxdepth 3 \( -name config.json -o -name '*.gguf' ! -name 'mmproj*' \) 2>/dev/null
  )
  for config in "${configs[@]}"; do
    folder=${config%/config.json}
    if [[ $config == *.gguf ]] || compgen -G "$folder/*.safetensors" >/dev/null || compgen -G "$folder/*.bin" >/dev/null; then
      [[ $folder != "$HOME"/* ]] || folder="~${folder#"$HOME"}"
      echo "$folder"
    fi
  done
}

find_programs() { # NAME...
  local name
  for name; do ! command -v "$name" >/dev/null || echo "$name"; done
}

meanwhile fact host models find_models
