# shellcheck shell=bash disable=SC2154
# For `scan`, which has no plan to say where things are: looks in the usual places.

find_pythons() {
  local python
  shopt -s nullglob
  for python in "$@" "$HOME"/.virtualenvs/*/bin/python3 "$(command -v python3)" "$HOME"/{.,}venv/bin/python3 \
    "$root"/usr/local/python3*/bin/python3 {"$root"/opt,"$HOME"}/*/bin/python3 {"$root"/opt,"$HOME"}/*conda*/envs/*/bin/python3; do
    command -v -- "$python"
  done | awk '!seen[$0]++' | head -n 12
}

find_models() {
  limited 5 find -L "$root"/{data/models,models,mnt/shared/models,data,mnt} "$HOME"/{models,.cache/modelscope/hub/models} \
    -maxdepth 3 \( -name config.json -o -name '*.gguf' ! -name 'mmproj*' \) 2>/dev/null | head -n 400 | while read -r config; do
    folder=${config%/config.json}
    if [[ $config == *.gguf ]] || compgen -G "$folder/*.safetensors" >/dev/null || compgen -G "$folder/*.bin" >/dev/null; then
      [[ $folder != "$HOME"/* ]] || folder="~${folder#"$HOME"}"
      echo "$folder"
    fi
  done
}

find_programs() {
  local name
  for name in llama-server llama-box; do ! command -v "$name" >/dev/null || echo "$name"; done
}

fact host programs find_programs
meanwhile fact host models find_models
