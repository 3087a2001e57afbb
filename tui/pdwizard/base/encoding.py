"""Tells which of the encodings that people use some bytes are in."""

OF_LINES = ("utf-8", "gb18030")
"""These keep ASCII as it is, so a log can be cut into lines first."""
OF_LOGS = (*OF_LINES, "utf-16", "utf-32")
OF_FILES = (*OF_LOGS, "utf-8-sig", "utf-16-le", "utf-16-be")
_WITHOUT_CONTROLS = bytes.maketrans(b"\a\b\x1a\x1b", b"    ")


def encoding_of(data: bytes, among: tuple[str, ...]) -> str:
    """The codec's name, in lower case. Bytes that are no text at all are called UTF-8."""
    import chardet  # Here, since it takes 0.1 s and most commands have no use for it.

    text = data.translate(_WITHOUT_CONTROLS)  # It would take colour codes, or the Ctrl-Z of DOS, for a binary file.
    guess = chardet.detect(text, max_bytes=len(data) + 1, include_encodings=among, no_match_encoding="gb18030")
    return (guess["encoding"] or "utf-8").lower()
