# shellcheck shell=bash
# Undoes what login files can do to a script's own workings. Their other variables and functions stay, for the servers.
\unalias -a
trap - DEBUG ERR EXIT RETURN
set +aefkmuvxCEPT -B +o pipefail +o posix
shopt -u dotglob expand_aliases extdebug failglob inherit_errexit lastpipe localvar_inherit nocaseglob nocasematch \
  nullglob xpg_echo 2>/dev/null
export -n BASHOPTS SHELLOPTS
unset -v CDPATH FUNCNEST GLOBIGNORE GREP_OPTIONS POSIXLY_CORRECT TMOUT
IFS=$' \t\n'
umask u+rwx
# A function of one of these names would stand in for the command.
unset -f cd command echo exec exit export kill mapfile printf pwd read source test trap ulimit umask wait \
  base64 basename bash cat chmod cksum cp cut date dd df dirname du env find grep gzip head id ln ls mkdir mktemp mv \
  nohup readlink realpath rm rmdir sed setsid sleep sort stat tail timeout tr uname wc xargs
# Every further bash would read this file again, and print into our results.
if [[ -n ${BASH_ENV:-} ]]; then
  unset BASH_ENV
  # shellcheck disable=SC2046
  export -f $(compgen -A function) >/dev/null 2>&1 || true
fi
