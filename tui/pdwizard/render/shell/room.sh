# shellcheck shell=bash disable=SC2034
# Whether a launch can write what it must. For both sides of a container.
runs_folder=${XDG_STATE_HOME:-$HOME/.local/state}/pdwizard/runs

# Sets folder: this one, or the nearest one above it that exists.
find_nearest() { # FOLDER
  folder=$1
  until [[ -d $folder ]]; do
    case $folder in
    /*/* | [!/]*/*) folder=${folder%/*} ;;
    /*) folder=/ ;;
    *) folder=. ;;
    esac
  done
}

# Takes the place of the shell that calls it, which saves a process.
free_space() { # FOLDER
  find_nearest "$1"
  LC_ALL=C exec timeout -k 1 10 df -Pk -- "$folder"
}

# Prints what keeps this user from creating the folder, or from writing in it.
show_closed() { # FOLDER
  find_nearest "$1"
  [[ -w $folder && -x $folder ]] || ls -ld -- "$folder"
}
