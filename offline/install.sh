#!/bin/sh
# Installs or upgrades pdwizard from the bundle that this file lies in. It needs neither a network nor root.
set -eu
umask 022

# pdwizard's catalog cannot be read before it is installed, so each text is here in both languages.
say() {
  case ${LANGUAGE:-${LC_ALL:-${LC_MESSAGES:-${LANG:-}}}} in
    zh*) printf '%s\n' "$2" ;;
    *) printf '%s\n' "$1" ;;
  esac
}

# What is wrong and its fix, in English; then both in Chinese.
fail() {
  say "Error: $1" "错误：$3" >&2
  say "Fix: $2" "解决办法：$4" >&2
  exit 1
}

usage() {
  say "usage: sh install.sh [--python PATH] [--prefix DIR]" "用法：sh install.sh [--python PATH] [--prefix DIR]"
  say "  --python PATH  default: the first on PATH that this bundle fits" "  --python PATH  默认：PATH 中第一个适用的 Python"
  say "  --prefix DIR   default: ~/.local, or /usr/local for root" "  --prefix DIR   默认：~/.local，root 用户为 /usr/local"
}

read_options() {
  python='' prefix=''
  while [ $# -gt 0 ]; do
    case $1:${2:+given} in
      --python=?*) python=${1#*=} ;;
      --prefix=?*) prefix=${1#*=} ;;
      --python:given) python=$2 && shift ;;
      --prefix:given) prefix=$2 && shift ;;
      -h:* | --help:*) usage && exit ;;
      *)
        usage >&2
        say "Error: $1 is unknown, or lacks its value" "错误：无法识别 $1，或缺少它的值" >&2
        exit 2
        ;;
    esac
    shift
  done
  # shellcheck disable=SC2088 # The shell leaves the ~ of --prefix=~/x as it is.
  case $prefix in
    '') if [ "$(id -u)" = 0 ]; then prefix=/usr/local; else prefix=$HOME/.local; fi ;;
    /*) ;;
    '~' | '~/'*) prefix=$HOME${prefix#?} ;;
    *) prefix=$PWD/$prefix ;;
  esac
}

check_bundle() {
  [ -f "$bundle/SHA256SUMS" ] ||
    fail "$bundle is not a whole bundle" "Unpack the .tar.gz from \`make offline\`, and run the install.sh in it." \
      "$bundle 不是完整的离线包" "请解压 \`make offline\` 生成的 .tar.gz，再运行其中的 install.sh。"
  (cd "$bundle" && sha256sum --quiet -c SHA256SUMS >&2) ||
    fail "the files above are damaged or missing" "Copy the bundle to this host again." \
      "上述文件已损坏或缺失" "请重新把离线包复制到本机。"
}

check_host() {
  host=$(uname -sm)
  [ "$host" = "Linux $arch" ] ||
    fail "this bundle is for Linux $arch, and this host is $host" "Build one with: make offline ARCH=${host#* }" \
      "此离线包适用于 Linux ${arch}，而本机是 $host" "请重新构建：make offline ARCH=${host#* }"
  libc=$(getconf GNU_LIBC_VERSION 2>/dev/null) || libc='no glibc'
  [ "${libc#glibc 2.}" -ge "${glibc#2.}" ] 2>/dev/null ||
    fail "this bundle needs glibc $glibc or later, and this host has $libc" \
      "Build it with a lower GLIBC, or install it in the engine's container." \
      "此离线包需要 glibc $glibc 或更高版本，而本机为 $libc" "请用更低的 GLIBC 重新构建，或安装在推理引擎的容器中。"
}

# Such as 3.10. A build that takes other wheels gets a name that no bundle has.
version_of() {
  "$1" -E -c 'import platform, sys
kind = platform.python_implementation().replace("CPython", "") + "32-bit " * (sys.maxsize < 2**32)
print(kind + "%d.%d" % sys.version_info[:2] + "t" * ("t" in getattr(sys, "abiflags", "")))' 2>/dev/null
}

choose_python() {
  if [ -n "$python" ]; then set -- "$python"; else
    set -- python3 python
    for version in $pythons; do set -- "$@" "python$version"; done
  fi
  seen=''
  for python; do
    version=$(version_of "$python") || continue
    [ -f "$bundle/pins/$version.txt" ] && return
    seen="$seen${seen:+, }$python ($version)"
  done
  fail "this bundle is for Python $pythons; found: ${seen:-none that runs}" \
    "Name one with --python PATH (the engine's own will do), or build the bundle with other PYTHONS (3.10 or later)." \
    "此离线包适用于 Python ${pythons}；找到的是：${seen:-无}" \
    "请用 --python PATH 指定（可用推理引擎自带的 Python），或用其他 PYTHONS（3.10 及以上）重新构建。"
}

check_prefix() {
  { mkdir -p "$copies" "$prefix/bin" && [ -w "$copies" ] && [ -w "$prefix/bin" ]; } ||
    fail "cannot write to $prefix" "Choose a folder of your own with --prefix DIR." \
      "无法写入 $prefix" "请用 --prefix DIR 指定一个有写权限的目录。"
  earlier=$(readlink "$command") || earlier=''
  case $earlier in
    */lib/pdwizard/venv.*/bin/pdwizard) earlier=${earlier%/bin/pdwizard} ;;
    *) [ ! -e "$command" ] ||
      fail "$command was installed some other way" "Remove it (pip uninstall pdwizard), or choose another --prefix." \
        "$command 是以其他方式安装的" "请先删除它（pip uninstall pdwizard），或改用其他 --prefix。" ;;
  esac
}

# pip runs from its own wheel, because Debian and Ubuntu leave ensurepip out. The host's pip settings do not apply.
fill() {
  pins=$bundle/pins/$version.txt
  pip=$bundle/wheels/pip-$(sed -n 's/^pip==\([^ ]*\).*/\1/p' "$pins")-py3-none-any.whl
  chmod 755 "$1" && "$python" -I -m venv --without-pip "$1" &&
    PIP_CONFIG_FILE=/dev/null "$1/bin/python" -I "$pip/pip" --isolated --disable-pip-version-check --no-cache-dir \
      install --quiet --no-index --find-links "$bundle/wheels" --requirement "$pins" &&
    "$1/bin/python" -I "$1/bin/pdwizard" presets >/dev/null
}

# The command changes over only once the new copy works. The copy before it stays, as it may still be running.
install_copy() {
  say "Installing with $python ($version)." "正在使用 ${python}（${version}）安装。"
  new=$(mktemp -d "$copies/venv.XXXXXX")
  trap 'rm -rf "$new"' EXIT
  trap 'exit 130' HUP INT TERM
  fill "$new" ||
    fail "the installation failed, as it says above; any earlier one is unchanged" \
      "Check the free space in $prefix, or name a Python with its whole standard library: --python PATH." \
      "安装失败，原因见上；已有的安装未改动" "请检查 $prefix 的剩余空间，或用 --python PATH 指定标准库完整的 Python。"
  trap - EXIT
  ln -sfn "$new/bin/pdwizard" "$command"
  for copy in "$copies"/venv.??????; do
    [ "$copy" = "$new" ] || [ "${copy##*/}" = "${earlier##*/}" ] || rm -rf "$copy"
  done
}

report() {
  installed=$("$command" --version)
  say "Installed $installed as $command. Try: pdwizard demo" "已将 $installed 安装为 ${command}。试一试：pdwizard demo"
  [ "$(command -v pdwizard)" = "$command" ] ||
    say "First run this, and add it to ~/.bashrc: export PATH=\"$prefix/bin:\$PATH\"" \
      "请先运行下面的命令，并把它加入 ~/.bashrc：export PATH=\"$prefix/bin:\$PATH\""
}

read_options "$@"
bundle=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
prefix=${prefix%/} copies=$prefix/lib/pdwizard command=$prefix/bin/pdwizard
check_bundle
read -r arch glibc pythons <"$bundle/target"
check_host
choose_python
check_prefix
install_copy
report
