"""The systemd unit that keeps `pdwizard watch` running."""

import re
from collections.abc import Mapping, Sequence

from pdwizard.base.wording import plain_name


def watch_unit(name: str, command: Sequence[str], user: str, folder: str, environment: Mapping[str, str]) -> str:
    variables = " ".join(_quoted(f"{key}={value}") for key, value in environment.items())
    words = " ".join(_quoted(word).replace("$", "$$") for word in command)
    return f"""[Unit]
Description={plain_name(name)}: watch
Wants=network-online.target
After=network-online.target
StartLimitIntervalSec=0

[Service]
User={user}
WorkingDirectory=-{folder.replace("%", "%%") if folder.isprintable() else "/"}
Environment={variables}
ExecStart={words}
Restart=always
RestartSec=10
# A server that it started on this machine must outlive it.
KillMode=process

[Install]
WantedBy=multi-user.target
"""


def _quoted(text: str) -> str:
    escaped = re.sub(r'["\\]', r"\\\g<0>", text).replace("%", "%%")
    return '"' + re.sub(r"[\x00-\x1f\x7f]", lambda found: f"\\x{ord(found[0]):02x}", escaped) + '"'
