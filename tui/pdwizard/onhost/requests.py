"""One request to one of our servers, for `verify`. The client reads the reply."""

from __future__ import annotations

import http.client
import json
import os
import socket
import time
from typing import Any

_MOST_BYTES = 8 << 20


def headers() -> dict[str, str]:
    fields = {"Content-Type": "application/json", "Connection": "close"}
    key = os.environ.get("PDWIZARD_API_KEY")
    if key:
        fields["Authorization"] = f"Bearer {key}"
    return fields


def ask(address: str, port: int, path: str, body: dict[str, Any] | None, seconds: float) -> dict[str, Any]:
    """With a body, it is a POST. What came before a break is returned too."""
    deadline = time.monotonic() + seconds
    link = http.client.HTTPConnection(address, port, timeout=seconds)
    data = bytearray()
    result: dict[str, Any] = {"status": None, "error": "", "timed_out": False}
    try:
        if body is None:
            link.request("GET", path, headers=headers())
        else:
            link.request("POST", path, json.dumps(body), headers())
        channel = link.sock
        with link.getresponse() as reply:
            result["status"] = reply.status
            while len(data) < _MOST_BYTES and not reply.isclosed():
                channel.settimeout(max(deadline - time.monotonic(), 0.001))
                piece = reply.read1(1 << 16)
                if not piece:
                    break
                data += piece
    except socket.timeout:
        result["timed_out"] = True
    except (OSError, http.client.HTTPException) as error:
        result["error"] = getattr(error, "strerror", None) or str(error) or type(error).__name__
    finally:
        link.close()
    result["body"] = data.decode(errors="replace")
    return result
