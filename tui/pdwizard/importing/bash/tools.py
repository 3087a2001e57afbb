"""The few uses of the usual text tools that launch scripts have. Any other use raises ValueError."""

import posixpath
import re
import shlex
from collections.abc import Callable
from getopt import getopt, gnu_getopt

import regex

from pdwizard.importing.bash import patterns
from pdwizard.importing.bash.trace import HOLE, LONGEST_VALUE, MOST_WORDS

Read = Callable[[list[str]], str]
"""The text of these files, or with none the standard input."""
_FORMAT = re.compile(r"%([-+ 0]*\d{0,3}(?:\.\d{1,2})?)([%sdiqbf])|[^%]+|%")
_AWK = re.compile(
    r"\s*(?:NR *== *(\d+)|(!?)/([^/]*)/|(NF))?\s*(?:\{\s*print\s*((?:\$\d+|\$?NF|\"[^\"\\]*\"|[ ,])*);?\s*\})?\s*"
)


def _lines(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _options(words: list[str], letters: str) -> tuple[dict[str, str], list[str]]:
    options, rest = gnu_getopt(words, letters)
    return {name[1]: value for name, value in options}, rest


def echo(words: list[str], _read: Read) -> str:
    options = ""
    while words and re.fullmatch("-[neE]+", words[0]):
        options, words = options + words[0], words[1:]
    text = " ".join(words)
    return (patterns.unescaped(text) if "e" in options else text) + "\n" * ("n" not in options)


def printf(words: list[str], _read: Read) -> str:
    template, *values = words[words[:1] == ["--"] :]

    def piece(found: re.Match[str]) -> str:
        if found[0] == "%":
            raise ValueError(template)
        if found[2] in (None, "%"):
            return found[2] or patterns.unescaped(found[0])
        value = values.pop(0) if values else ""
        if found[2] in "dif" and not HOLE.search(value):
            return f"%{found[1]}{found[2]}" % (float(value or 0) if found[2] == "f" else int(value or 0))
        if found[2] == "q":
            return re.sub(r"""[][\s!"#$&'()*;<>?\\^`{|}~,]""", r"\\\g<0>", value).replace("\\\n", "$'\\n'") or "''"
        return f"%{found[1]}s" % (patterns.unescaped(value) if found[2] == "b" else value)

    text, left = "", -1
    while left != len(values) and (values or left < 0) and len(text) <= LONGEST_VALUE:
        left = len(values)
        text += _FORMAT.sub(piece, template)
    return text


def seq(words: list[str], _read: Read) -> str:
    options, rest = getopt(words, "s:w") if not re.match(r"-\d", words[0]) else ([], words)
    if hole := HOLE.search("".join(rest)):
        return hole[0]
    *start, last = map(int, rest)
    first, step = (*start, 1, 1)[:2]
    numbers = range(first, last + (1 if step > 0 else -1), step)
    if len(numbers) > MOST_WORDS or len(dict(options).get("-s", "")) > 16:
        raise OverflowError
    width = max(len(str(first)), len(str(last))) * ("-w" in dict(options))
    return dict(options).get("-s", "\n").join(str(number).zfill(width) for number in numbers) + "\n" * bool(numbers)


def grep(words: list[str], read: Read) -> str:
    options, rest = _options(words, "vEPFoiqswxce:m:")
    pattern = options["e"] if "e" in options else rest.pop(0)
    pattern = (
        re.escape(pattern) if "F" in options else pattern if {"E", "P"} & {*options} else patterns.from_basic(pattern)
    )
    pattern = f"^(?:{pattern})$" if "x" in options else rf"\b(?:{pattern})\b" if "w" in options else pattern
    wanted, found = regex.compile(pattern, regex.IGNORECASE * ("i" in options)), []
    for line in read(rest).splitlines():
        hits = [hit[0] for hit in wanted.finditer(line, timeout=patterns.SECONDS)]
        found += hits if "o" in options else [line] * (bool(hits) != ("v" in options))
    return _lines([str(len(found))] if "c" in options else found[: int(options["m"]) if "m" in options else None])


def awk(words: list[str], read: Read) -> str:
    options, (program, *files) = _options(words, "F:")
    if not (parts := _AWK.fullmatch(program)):
        raise ValueError(program)
    only, negated, pattern, filled, printed = parts.groups("")
    mark, found = options.get("F", " "), []
    for number, line in enumerate(read(files).splitlines(), 1):
        split = regex.split(re.escape(mark) if len(mark) == 1 else mark, line, timeout=patterns.SECONDS)
        fields = line.split() if mark == " " else split
        named = {"$0": line, "$NF": "".join(fields[-1:]), "NF": str(len(fields)), ",": " "}
        named |= {f"${n}": one for n, one in enumerate(fields, 1)}
        fits = bool(regex.search(pattern, line, timeout=patterns.SECONDS)) != bool(negated)
        if fits and int(only or number) == number and (fields or not filled):
            items = re.findall(r'\$\w+|NF|"[^"]*"|,', printed) or ["$0"]
            found.append("".join(item[1:-1] if item[0] == '"' else named.get(item, "") for item in items))
    return _lines(found)


def sed(words: list[str], read: Read) -> str:
    options, rest = _options(words, "nEr")
    program, lines = rest[0], read(rest[1:]).splitlines()
    convert = str if {"E", "r"} & {*options} else patterns.from_basic
    if "n" in options and (span := re.fullmatch(r"(\d+)(?:,(\d+))?p", program)):
        return _lines(lines[int(span[1]) - 1 : int(span[2] or span[1])])
    if dropped := re.fullmatch("/([^/]*)/d", program):
        return _lines([line for line in lines if not regex.search(convert(dropped[1]), line, timeout=patterns.SECONDS)])
    _s, old, new, how = re.split(r"(?<!\\)" + re.escape(program[1]), program)
    if _s != "s" or how not in ("", "g") or "n" in options or "&" in new or len(new) > 256:
        raise ValueError(program)
    new = new.replace("\\/", "/")
    return _lines([regex.sub(convert(old), new, line, int(not how), timeout=patterns.SECONDS) for line in lines])


def _end(words: list[str], read: Read) -> tuple[str, list[str]]:
    options, files = _options([re.sub(r"^-(\d)", r"-n\1", word) for word in words], "n:")
    return options.get("n", "10"), read(files).splitlines()


def head(words: list[str], read: Read) -> str:
    count, lines = _end(words, read)
    return _lines(lines[: int(count)])


def tail(words: list[str], read: Read) -> str:
    count, lines = _end(words, read)
    return _lines(lines[int(count) - 1 :] if count[0] == "+" else lines[max(len(lines) - int(count), 0) :])


def cut(words: list[str], read: Read) -> str:
    options, files = _options(words, "d:f:")
    mark, spans = options.get("d", "\t"), [part.partition("-") for part in options["f"].split(",")]
    slices = [slice(int(first or 1) - 1, int(last or 9999) if dash else int(first)) for first, dash, last in spans]
    lines = read(files).splitlines()
    return _lines(
        [mark.join(f for one in slices for f in line.split(mark)[one]) if mark in line else line for line in lines]
    )


def tr(words: list[str], read: Read) -> str:
    lower = "abcdefghijklmnopqrstuvwxyz"
    classes = {
        "[:space:]": " \t\r\n",
        "[:lower:]": lower,
        "a-z": lower,
        "[:upper:]": lower.upper(),
        "A-Z": lower.upper(),
    }
    options, sets = _options(words, "d")
    old, *new = (classes.get(one) or patterns.unescaped(one) for one in sets)
    if re.search(r"\w-\w|\[:", old):
        raise ValueError(old)
    table = {ord(char): None if "d" in options else new[0][min(n, len(new[0]) - 1)] for n, char in enumerate(old)}
    return read([]).translate(table)


def wc(words: list[str], read: Read) -> str:
    (option,), files = _options(words, "lw")
    count = read(files).count("\n") if option == "l" else len(read(files).split())
    return " ".join([str(count), *files]) + "\n"


def paste(words: list[str], read: Read) -> str:
    options, files = _options(words, "sd:")
    return options["s"] + options.get("d", "\t")[:1].join(read(files).splitlines()) + "\n"


def sort(words: list[str], read: Read) -> str:
    options, files = _options(words, "un")
    lines = read(files).splitlines()
    return _lines(sorted(dict.fromkeys(lines) if "u" in options else lines, key=int if "n" in options else str))


def xargs(words: list[str], read: Read) -> str:
    if words not in ([], ["echo"]):
        raise ValueError(words)
    return " ".join(read([]).split()) + "\n"


def getopt_(words: list[str], _read: Read) -> str:
    """`getopt`, with `--` before the script's own arguments."""
    at = words.index("--")
    own = dict(getopt(words[:at], "ao:l:n:", ["options=", "longoptions=", "name="])[0])
    names = filter(None, own.get("-l", own.get("--longoptions", "")).split(","))
    letters = own.get("-o", own.get("--options", ""))
    found, rest = gnu_getopt(words[at + 1 :], letters, longs := [re.sub(":$", "=", name) for name in names])
    takes = {f"--{name[:-1]}" for name in longs if name[-1] == "="} | {f"-{one}" for one in re.findall("(.):", letters)}
    pairs = (f"{name} {shlex.quote(value)}" if name in takes else name for name, value in found)
    return " ".join([*pairs, "--", *map(shlex.quote, rest)]) + "\n"


def _path(change: Callable[..., str]) -> Callable[[list[str], Read], str]:
    def tool(words: list[str], _read: Read) -> str:
        path, *more = words[words[:1] == ["--"] :]
        return (path if HOLE.fullmatch(path) else change(path.rstrip("/") or "/", *more)) + "\n"

    return tool


TOOLS: dict[str, Callable[[list[str], Read], str]] = {
    **{
        tool.__name__: tool for tool in (echo, printf, seq, grep, awk, sed, head, tail, cut, tr, wc, paste, sort, xargs)
    },
    "getopt": getopt_,
    "egrep": lambda words, read: grep(["-E", *words], read),
    "cat": lambda words, read: read(words),
    "dirname": _path(lambda path, *_more: posixpath.dirname(path) or "."),
    "basename": _path(lambda path, suffix="", *_more: posixpath.basename(path).removesuffix(suffix)),
}
