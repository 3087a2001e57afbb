"""Reads what `host.sh` and `probe.sh` report."""

import base64
import binascii
import http.client
import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, cast

from pdwizard.base.run import BLANK, TEXT_KEYS, ProcessReport
from pdwizard.base.secrets import remember
from pdwizard.parsers.terminal import decode, lines_of, printable

_ERROR_LINE = re.compile(r"\w*(Error|Exception)\b|\b(ERROR|FATAL|error:)")
_BLANKS = re.compile(f"({BLANK})*")


def reports(output: bytes, kind: str) -> Iterator[list[str]]:
    marker = f"@pd {kind} ".encode()
    return (
        line[len(marker) :].decode(errors="replace").split(" ")
        for line in output.splitlines()
        if line.startswith(marker)
    )


def unpack(word: str) -> bytes:
    try:
        return base64.b64decode(word)
    except binascii.Error:
        return b""


def chatter(output: bytes) -> str:
    """The end of all that is not a report: usually a command's complaint."""
    return "\n".join([line for line in lines_of(output) if line.strip() and not line.startswith("@pd ")][-6:])


def readings(output: bytes) -> dict[str, ProcessReport]:
    def number(word: str) -> int | None:
        return int(word) if word.isdecimal() else None

    return {
        member: ProcessReport(
            cast(Any, life), number(pid), number(code), None if life == "absent" else decode(unpack(log))
        )
        for member, life, pid, code, log in reports(output, "state")
    }


def api_key(output: bytes) -> str | None:
    """A key that a host reports is masked from then on."""
    for (word,) in reports(output, "key"):
        remember(key := decode(unpack(word)))
        return key
    return None


def last_errors(lines: list[str]) -> list[str]:
    """The end of a log, with the errors just before it, which shutdown messages tend to push out of sight."""
    lines = [line if len(line) <= 400 else line[:400] + "…" for line in lines if line.strip()]
    earlier = [line for line in lines[-200:-10] if _ERROR_LINE.search(line)][-3:]
    return [*earlier, *(["…"] if earlier else []), *lines[-10:]]


def texts(message: object) -> list[str]:
    """Those of a chat message, or of one streamed piece of it, the answer before the reasoning."""
    if not isinstance(message, dict):
        return []
    values = (message.get(key) for key in TEXT_KEYS)
    # JSON can spell half a character, which could be neither shown nor saved.
    return [value.encode(errors="replace").decode() for value in values if value and isinstance(value, str)]


def _is_blank(text: str) -> bool:
    return not _BLANKS.sub("", text.replace("\0", "\x01"), count=1)


@dataclass(frozen=True)
class Reply:
    """An HTTP reply. `status` is None if nothing answered."""

    status: int | None = None
    body: str = ""

    @property
    def completion(self) -> str:
        """Empty unless it is an answer. `render/shell/reply.sh` reads a reply in the same way for the export."""
        if self.status != 200:
            return ""
        try:
            message = json.loads(self.body)["choices"][0]["message"]
        except (ValueError, LookupError, TypeError, RecursionError):
            return ""
        for text in texts(message):
            if not _is_blank(text):
                return printable(text).strip()
        return ""


class _Recorded(io.BytesIO):
    def makefile(self, mode: str) -> "_Recorded":
        return self


def http_reply(output: bytes) -> Reply:
    raw = b"".join(unpack(words[0]) for words in reports(output, "http"))
    response = http.client.HTTPResponse(cast(Any, _Recorded(raw)))
    try:
        response.begin()
        return Reply(response.status, decode(response.read()))
    except (http.client.HTTPException, ValueError):
        return Reply()
