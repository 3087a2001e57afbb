"""Log files of any size: plain, gzip or UTF-16, on disk or on standard input."""

import codecs
import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import chain
from typing import IO, Any, cast

from pdwizard.base.encoding import OF_LINES, OF_LOGS, encoding_of
from pdwizard.base.errors import InputError, reason_of
from pdwizard.base.i18n import _

STDIN = "-"
_PIECE = 1 << 20
_GZIP = b"\x1f\x8b"
_OTHER_ARCHIVES = (b"PK\x03\x04", b"\xfd7zXZ", b"BZh9", b"\x28\xb5\x2f\xfd")
START_BYTES = 1 << 16
"""How much of a log is looked at to tell its form."""


def read_log(path: str) -> Iterator[bytes]:
    """Yields the log in pieces, unpacked. Each line is then in UTF-8 or GBK, as a host would print it."""
    try:
        with ExitStack() as stack:
            raw = sys.stdin.buffer if path == STDIN else stack.enter_context(open(path, "rb"))
            stream: IO[bytes] | gzip.GzipFile = raw
            if cast(Any, raw).peek(2).startswith(_GZIP):
                stream = stack.enter_context(gzip.GzipFile(fileobj=raw))
            first = _read(stream)
            if first.startswith(_OTHER_ARCHIVES):
                raise InputError(_("this is an archive, not a log"), where=path, fix=_("Unpack it first."))
            pieces = chain([first], iter(lambda: _read(stream), b""))
            if encoding := _wide_encoding(first):
                yield from (text.encode() for text in codecs.iterdecode(pieces, encoding, "replace"))
            elif first:
                yield from (piece.removeprefix(codecs.BOM_UTF8) for piece in pieces)
    except (OSError, zlib.error) as error:
        raise InputError(reason_of(error), where=path, fix=_("Name a log file that you can read.")) from None


def is_packed(start: bytes) -> bool:
    """Whether a log that starts so has lines only once `read_log` has unpacked it."""
    return start.startswith(_GZIP) or _wide_encoding(start) is not None


def _wide_encoding(start: bytes) -> str | None:
    encoding = encoding_of(start[:START_BYTES], OF_LOGS)
    if encoding in OF_LINES:
        return None
    return encoding


def _read(stream: IO[bytes] | gzip.GzipFile) -> bytes:
    piece = io.BytesIO()
    with suppress(EOFError):  # A gzip file that was cut short is read as far as it goes.
        while piece.tell() < _PIECE:
            data = cast(Any, stream).read1(_PIECE)
            if not data:
                break
            piece.write(data)
    return piece.getvalue()
