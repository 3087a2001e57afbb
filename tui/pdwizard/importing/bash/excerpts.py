"""A script's own text, as a message may quote it: without the passwords that its commands are given."""

import re

from pdwizard.base.secrets import masked
from pdwizard.importing.bash.trace import HOME

TOKEN = re.compile(r"(?<![\w/.-])(?:hf_|sk-|gh[pousr]_|github_pat_|glpat-)[\w-]{0,40}?[A-Za-z0-9]{20}[\w-]*")
"""The shapes that say by themselves what they are."""
_NAME = r"(?:token|secret|pass(?:wd|word)?|api[-_]?key|(?:access|secret)[-_]key|auth)"
_WORD = r"""(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s;|&)'"\\])+"""
_OPTIONS = r"[^|;&\n]{0,300}?"
# Each is what comes before a secret word.
_BEFORE = (
    r"\bsshpass\s+(?:-[ve]\s+)?-p\s*",
    rf"\blogin\b{_OPTIONS}\s-p[= ]?\s*",
    rf"\b(?:curl|wget)\b{_OPTIONS}\s(?:-[uU]\s*|--(?:proxy-)?user[= ]\s*)",
    rf"\bmysql\w*\b{_OPTIONS}\s-p",
    rf"\bredis-cli\b{_OPTIONS}\s-a\s+",
    rf"\bobsutil\b{_OPTIONS}\s-k[= ]",
    r"(?:\bwandb login(?: --relogin)?|authtoken)\s+(?!-)",
    rf"(?<![\w-])--(?:[\w-]{{1,40}}[-_])?(?<!per[-_]){_NAME}(?:=|\s+(?!-))",
    r"(?<![\w-])(?:\w{1,40}_)?(?<!per_)(?:token|(?:ssh)?pass|sk)=",
    rf"\b(?:echo|printf)\s+(?:-n\s+|\S*%s\S*\s+)?(?={_WORD}\s*"
    rf"(?:\|{_OPTIONS}(?:login\b|passwd\b|sudo\s+-S)|>>?\s*\S{{0,200}}(?:{_NAME}|credentials)\b))",
    rf"(?:\blogin\b|passwd\b|\bsudo\s+-S\b){_OPTIONS}<<<\s*",
)
_GIVEN = re.compile(rf"(?i)({'|'.join(_BEFORE)})(?:{_WORD}|\S+)")
_INSIDE = re.compile(r"(?i)(authorization:\s*(?:(?:bearer|basic|token)\s+)?)[^\s'\"]+|(https?://)[\w-]{16,}(?=@)")
_MOST_SEEN = 4000


def without_passwords(text: str) -> str:
    text = _INSIDE.sub(lambda found: f"{found[1] or found[2]}***", TOKEN.sub("***", text))
    return masked(_GIVEN.sub(r"\1***", text))


def excerpt(text: str, most: int = _MOST_SEEN) -> str:
    """On one line. It is cut only after it is masked, since half a secret no longer looks like one."""
    text = re.sub(r"(\\\n|\s)+", " ", text[: 2 * _MOST_SEEN]).strip()
    text = without_passwords(re.sub("[\ud800-\udfff]", "…", text.replace(HOME, "~")))
    return text if len(text) <= most else text[: most - 1] + "…"
