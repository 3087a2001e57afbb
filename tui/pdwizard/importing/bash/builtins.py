"""The commands that change the shell itself."""

import re
from collections.abc import Callable
from getopt import getopt

from pdwizard.base.i18n import _
from pdwizard.importing.bash import tools
from pdwizard.importing.bash.conditions import Condition
from pdwizard.importing.bash.files import Files, absolute
from pdwizard.importing.bash.statements import Leave
from pdwizard.importing.bash.syntax import parse
from pdwizard.importing.bash.trace import HOLE, Status


def _leave(kind: str) -> Callable[[Files, list[str]], Status]:
    def leave(shell: Files, words: list[str]) -> Status:
        number = int(words[0]) if words and re.fullmatch(r"[0-9]{1,3}", words[0]) else None
        if kind in ("exit", "return"):
            raise Leave(kind, shell.status if number is None else number)
        raise Leave(kind, levels=number or 1)

    return leave


def _cd(shell: Files, words: list[str]) -> Status:
    paths = [word for word in words if word not in ("-P", "-L", "--")] or [shell.get("HOME")]
    before = shell.get("PWD")
    shell.values["PWD"] = {"0": shell.get("OLDPWD", before) if paths[0] == "-" else absolute(shell, paths[0])}
    shell.values["OLDPWD"] = {"0": before}
    return 0


def _set(shell: Files, words: list[str]) -> Status:
    while words and words[0] != "--" and words[0].startswith(("-", "+")):
        taken = 2 if words[0].endswith("o") else 1
        if "a" in words[0] or "allexport" in words[:taken]:
            shell.exports_all = words[0][0] == "-"
        words = words[taken:]
    if words:
        shell.arguments = words[words[0] == "--" :]
    return 0


def _shift(shell: Files, words: list[str]) -> Status:
    count = int(words[0]) if words else 1
    if count > len(shell.arguments):
        return 1
    shell.arguments = shell.arguments[count:]
    return 0


def _unset(shell: Files, words: list[str]) -> Status:
    for word in words if "-f" not in words else ():
        if item := re.fullmatch(r"(\w+)\[(.*)\]", word):
            gone = shell.index(item[1], item[2])
            shell.values[item[1]] = {key: one for key, one in shell.values.get(item[1], {}).items() if key != gone}
        elif word.isascii() and word.isidentifier():
            shell.unset(word)
    return 0


def _read(shell: Files, words: list[str]) -> Status:
    options, names = getopt(words, "rsea:p:t:n:d:")
    array, given = dict(options).get("-a"), shell.stdin[0]
    if given is None:  # It would ask the person who runs it.
        for name in names or [array or "REPLY"]:
            shell.put(name, shell.hole("blank", f"read {name}", name))
        return 0
    line, end, shell.stdin[0] = given.partition(dict(options).get("-d", "\n") or "\0")
    marks = shell.get("IFS", " \t\n")
    line = line.strip("".join(filter(str.isspace, marks)))
    gap = f"[{re.escape(marks)}]{'+' if marks.isspace() else ''}" if marks else "\0"
    fields = re.split(gap, line, maxsplit=0 if array else len(names) - 1) if line and (array or names[1:]) else [line]
    if array:
        shell.put(array, {str(number): field for number, field in enumerate(fields if line else [])})
    for number, name in enumerate([] if array else names or ["REPLY"]):
        shell.put(name, "".join(fields[number : number + 1]))
    return int(not end)


def _mapfile(shell: Files, words: list[str]) -> Status:
    options, names = getopt(words, "t")
    lines = (shell.stdin[0] or "").splitlines(keepends=not options)
    shell.put(names[0] if names else "MAPFILE", {str(number): line for number, line in enumerate(lines)})
    return 0


def _getopts(shell: Files, words: list[str]) -> Status:
    letters, name, *given = words
    at = int(shell.get("OPTIND", "1"))
    word, *rest = (given or shell.arguments)[at - 1 :] or [""]
    if not re.match("-[^-]", word):
        return 1
    takes = f"{word[1]}:" in letters
    shell.put(name, word[1] if word[1] in letters else "?")
    shell.put("OPTARG", (word[2:] or "".join(rest[:1])) * takes)
    shell.put("OPTIND", str(at + 1 + (takes and not word[2:])))
    return 0


def _printf(shell: Files, words: list[str]) -> Status:
    if words[:1] == ["-v"]:
        shell.put(words[1], tools.printf(words[2:], shell.read))
    else:
        shell.out.append(tools.printf(words, shell.read))
    return 0


def _sleep(shell: Files, _words: list[str]) -> Status:
    shell.trace.sleeps += 1
    return 0


def _alias(shell: Files, words: list[str]) -> Status:
    """As at a terminal, where a page's commands are typed."""
    for name, value in (word.split("=", 1) for word in words):
        if value.split()[0] != name:
            shell.functions = shell.functions | {name: parse(f'{value} "$@"', shell.place)}
    return 0


def _test(shell: Files, words: list[str]) -> Status:
    return Condition(shell, words, shell.source, double=False).status()


def _print(text: Callable[[Files, list[str]], str]) -> Callable[[Files, list[str]], Status]:
    def command(shell: Files, words: list[str]) -> Status:
        shell.out.append(text(shell, words) + "\n")
        return 0

    return command


def _hostname(shell: Files, words: list[str]) -> str:
    if words not in (["-I"], ["-i"]):
        raise ValueError(words)
    shell.trace.asked_address = True
    return shell.address or shell.hole("address", f"hostname {words[0]}", "--address")


def _source(shell: Files, words: list[str]) -> Status:
    path, *arguments = words
    if found := shell.find(path):
        return shell.include(path, found, arguments)
    if path.startswith(("/", "\udc00")) or HOLE.search(path) or path.endswith("bin/activate"):
        shell.sourced = (*shell.sourced, absolute(shell, path) if path[0] not in "/\udc00" else path)
    else:
        shell.note("warning", _("{file} was not given, so what it sets is missing").format(file=path))
    return 0


BUILTINS: dict[str, Callable[[Files, list[str]], Status]] = {
    **{kind: _leave(kind) for kind in ("exit", "return", "break", "continue")},
    **dict.fromkeys((":", "true", "wait", "shopt", "disown", "clear"), lambda _shell, _words: 0),
    **dict.fromkeys(("cd", "pushd"), _cd),
    **dict.fromkeys(("mapfile", "readarray"), _mapfile),
    **dict.fromkeys(("source", "."), _source),
    **dict.fromkeys(("realpath", "readlink"), _print(lambda shell, words: absolute(shell, words[-1]))),
    "popd": lambda shell, _words: _cd(shell, ["-"]),
    "false": lambda _shell, _words: 1,
    "sleep": _sleep,
    "alias": _alias,
    "set": _set,
    "shift": _shift,
    "unset": _unset,
    "read": _read,
    "getopts": _getopts,
    "printf": _printf,
    "test": _test,
    "[": lambda shell, words: _test(shell, words[:-1]),
    "let": lambda shell, words: shell.computed(",".join(words)),
    "eval": lambda shell, words: shell.evaluate(" ".join(words)),
    "expr": _print(lambda shell, words: shell.number(" ".join(words))),
    "pwd": _print(lambda shell, _words: shell.get("PWD")),
    "hostname": _print(_hostname),
}
