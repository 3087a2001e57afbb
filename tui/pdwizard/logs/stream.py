"""Log files of any size: plain, gzip or UTF-16, on disk or on standard input."""

import codecs
import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO, Any, cast

from pdwizard.base.errors import InputError, reason_of
from pdwizard.base.i18n import _

STDIN = "-"
_PIECE = 1 << 20
_OTHER_ARCHIVES = (b"PK\x03\x04", b"\xfd7zXZ", b"BZh9", b"\x28\xb5\x2f\xfd")


def read_log(path: str) -> Iterator[bytes]:
    try:
        with ExitStack() as stack:
            raw = sys.stdin.buffer if path == STDIN else stack.enter_context(open(path, "rb"))
            stream: IO[bytes] | gzip.GzipFile = raw
            if cast(Any, raw).peek(2).startswith(b"\x1f\x8b"):
                stream = stack.enter_context(gzip.GzipFile(fileobj=raw))
            piece = _read(stream)
            if piece.startswith(_OTHER_ARCHIVES):
                raise InputError(_("this is an archive, not a log"), where=path, fix=_("Unpack it first."))
            wide = piece.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            decoder = codecs.getincrementaldecoder("utf-16")("replace")
            while piece:
                yield decoder.decode(piece).encode() if wide else piece.removeprefix(codecs.BOM_UTF8)
                piece = _read(stream)
    except (OSError, zlib.error) as error:
        reason = reason_of(error)
        raise InputError(reason, where=path, fix=_("Name a log file that you can read.")) from None


def _read(stream: IO[bytes] | gzip.GzipFile) -> bytes:
    piece = io.BytesIO()
    try:
        while piece.tell() < _PIECE and piece.write(cast(Any, stream).read1(_PIECE)):
            pass
    except EOFError:
        pass  # A gzip file that was cut short is read as far as it goes.
    return piece.getvalue()
