"""What counts as a secret: refused in flags and variables, and masked in what hosts print."""

import re

SHORTEST_KEY = 8

_NAME = r"api[_-]?keys?|secret|passw(?:or)?d|(?:hf|hub|api|auth|access)[_-]token|(?:access|secret)[_-]key"
_ANY_NAME = rf"(?:{_NAME}|(?-i:[A-Z](?<!PER)_(?:TOKEN|KEY)))"
_NO_SECRET = r"(?:none|null|true|false|\d{1,5})\b|[][{*]"
_ASSIGNED = re.compile(
    rf"""({_ANY_NAME}\\?['"]?\s*[=:]\s*)(?:(\\?['"])(?!\2).+?(\2|$)|(?!{_NO_SECRET})[^\s'",;)]+)""", re.IGNORECASE
)
_IN_PLACE = re.compile(r"(://[^/\s:@]*:)[^/\s@]+(?=@)|(\bBearer )[\w.~+/=-]{4,}|(--[\w-]*api-key )[^\s-]\S*")
_IN_LIST = re.compile(rf"""({_ANY_NAME}['"]?\s*[=:]\s*(?:\[|Some\()\s*['"])[^])]+?(['"]\s*[])])""", re.IGNORECASE)
_SIGNS = (b"key", b"secret", b"passw", b"bearer", b"_token=", b"_token:", b"_token'", b'_token"', b"-token", b"@")
_known: set[str] = set()


def remember(secret: str) -> None:
    """From now on this process masks it wherever it appears."""
    global _known
    _known = _known | {secret} if len(secret) >= SHORTEST_KEY else _known


def masked_lines(data: bytes) -> bytes:
    """For a flood: only the lines with a sign of a secret are looked at."""
    lower = data.lower()
    signs = [sign for sign in (*_SIGNS, *(secret.lower().encode() for secret in _known)) if sign in lower]
    if not signs:
        return data
    return b"\n".join(
        masked(line.decode(errors="surrogateescape")).encode(errors="surrogateescape")
        if any(sign in plain for sign in signs)
        else line
        for line, plain in zip(data.split(b"\n"), lower.split(b"\n"), strict=True)
    )


def masked(text: str) -> str:
    for secret in _known:
        text = text.replace(secret, "***")
    text = _IN_LIST.sub(r"\1***\2", text)
    text = _ASSIGNED.sub(lambda found: f"{found[1]}{found[2] or ''}***{found[3] or ''}", text)
    return _IN_PLACE.sub(lambda found: f"{found[1] or found[2] or found[3]}***", text)


def is_secret(name: str, value: str) -> bool:
    is_file = name.upper().endswith("KEY") and value.startswith(("/", "~/"))
    is_switch = value.lower() in ("0", "1", "true", "false")
    return masked(value) != value or (
        not (is_file or is_switch) and bool(re.search(rf"{_ANY_NAME}$", name, re.IGNORECASE))
    )
