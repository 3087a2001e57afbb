"""Names as keyboards, input methods and word processors spell them. Never used on a value that is free text."""

import unicodedata
from collections.abc import Collection

INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
SPACES = " \u00a0\u2002\u2003\u2009\u202f\u3000"
_PUNCTUATION = str.maketrans("、。【】“”„‘’‐–—−", ',.[]"""\'\'----', INVISIBLE)


def plain(text: str) -> str:
    """Full-width letters and punctuation, curly quotes and long dashes, as ASCII."""
    return str(text) if text.isascii() else unicodedata.normalize("NFKC", text).translate(_PUNCTUATION)


def loose(name: str) -> str:
    """The same for every spelling of one key or id."""
    return plain(name).strip().lower().replace("-", "_").replace(" ", "_").lstrip("_")


def as_known(name: str, known: Collection[str]) -> str:
    """The known name that this one spells, or else itself."""
    wanted = loose(name)
    return name if name in known else next((one for one in known if loose(one) == wanted), name)


def short(text: str) -> str:
    """Enough to recognise in a message."""
    return text if len(text) <= 100 else text[:100] + "..."
