"""The encodings in which people save files and logs: UTF-8, GBK, UTF-16 and UTF-32."""

import codecs

NARROW = ("utf-8", "gb18030")
"""Those that keep ASCII as it is. UTF-8 is tried first, since far more bytes are valid GB18030 by accident."""


def encodings_of(data: bytes) -> tuple[str, ...]:
    """Lists the encodings that a file with this start may be in, the likeliest first."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return ("utf-32",)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    if data.startswith(codecs.BOM_UTF8):
        return ("utf-8-sig",)
    # With no BOM, UTF-16 shows in the zero byte on one side of each ASCII character. The hole in a log that was
    # truncated while open has zeros on both sides.
    even_zeros = data[::2].count(0)
    odd_zeros = data[1::2].count(0)
    few = max(len(data) // 16, 1)
    if odd_zeros > max(few, 2 * even_zeros):
        return ("utf-16-le",)
    if even_zeros > max(few, 2 * odd_zeros):
        return ("utf-16-be",)
    return NARROW
