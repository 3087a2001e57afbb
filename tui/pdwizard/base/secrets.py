"""What counts as a secret: refused in flags and variables, and masked in what hosts print."""

import re

SHORTEST_KEY = 8

_NAME = r"api[_-]?keys?|secret|passw(?:or)?d|(?:hf|hub|api|auth|access)[_-]token|(?:access|secret)[_-]key"
_ANY_NAME = rf"(?:{_NAME}|(?-i:[A-Z](?<!PER)_(?:TOKEN|KEY)))"
_NO_SECRET = r"(?:none|null|true|false|\d{1,5})\b|[][{*]"
_ASSIGNED = re.compile(
    rf"""({_ANY_NAME}\\?['"]?\s*[=:]\s*)(?:(\\?['"])(?!\2).+?(\2|$)|(?!{_NO_SECRET})[^\s'",;)]+)""", re.IGNORECASE
)
# No text is searched again from each of many starts, which would take the square of a line's length.
# So a flag's name ends at the next `--`, and a list that is not one of quoted words is passed over whole.
_IN_PLACE = re.compile(r"(://[^/\s:@]*:)[^/\s@]+(?=@)|(\bBearer )[\w.~+/=-]{4,}|(--(?:-?\w)*-?api-keys? )[^\s-]\S*")
_IN_LIST = re.compile(
    rf"""({_ANY_NAME}['"]?\s*[=:]\s*(?:\[|Some\()\s*['"])(?:[^])]+?(['"]\s*[])])|[^])]*)""", re.IGNORECASE
)
_WORDS = ("key", "secret", "passw", "_token", "-token", "bearer", "://")
"""Each of the patterns needs one of these."""
_SIGNS = (b"key", b"secret", b"passw", b"bearer", b"_token=", b"_token:", b"_token'", b'_token"', b"-token", b"@")
_known: set[str] = set()


def remember(secret: str) -> None:
    """Makes this process mask it wherever it appears."""
    global _known
    if len(secret) >= SHORTEST_KEY:
        _known = _known | {secret}  # A new set, since another thread may be going through the old one.


def known_count() -> int:
    """When this grows, text that was masked earlier may show a secret."""
    return len(_known)


def masked_lines(data: bytes) -> bytes:
    """Masks a flood of lines. Only those with a sign of a secret are looked at."""
    lower = data.lower()
    known = [secret.lower().encode() for secret in _known]
    signs = [sign for sign in (*_SIGNS, *known) if sign in lower]
    if not signs:
        return data
    lines = []
    for line, lower_line in zip(data.split(b"\n"), lower.split(b"\n"), strict=True):
        if any(sign in lower_line for sign in signs):
            line = masked(line.decode(errors="surrogateescape")).encode(errors="surrogateescape")
        lines.append(line)
    return b"\n".join(lines)


def masked(text: str) -> str:
    """Puts `***` in the place of each secret."""
    for secret in _known:
        text = text.replace(secret, "***")
    folded = text.casefold()
    if not any(word in folded for word in _WORDS):  # Most text has none, and the patterns are slow.
        return text
    text = _IN_LIST.sub(_masked_list, text)
    text = _ASSIGNED.sub(lambda found: f"{found[1]}{found[2] or ''}***{found[3] or ''}", text)
    return _IN_PLACE.sub(lambda found: f"{found[1] or found[2] or found[3]}***", text)


def _masked_list(found: re.Match[str]) -> str:
    opening, closing = found.groups()
    if closing is None:
        return found[0]
    return f"{opening}***{closing}"


def is_secret(name: str, value: str) -> bool:
    """Tells whether a flag or variable holds a secret, by its value or by its name."""
    if masked(value) != value:
        return True
    is_file = name.upper().endswith("KEY") and value.startswith(("/", "~/"))
    is_switch = value.lower() in ("0", "1", "true", "false")
    if is_file or is_switch:
        return False
    return bool(re.search(rf"{_ANY_NAME}$", name, re.IGNORECASE))
