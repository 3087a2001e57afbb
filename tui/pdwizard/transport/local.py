"""This machine, without SSH."""

import os
import selectors
import subprocess
from collections.abc import Mapping
from contextlib import suppress

from pdwizard.base.errors import HostError
from pdwizard.base.i18n import _
from pdwizard.transport.patience import Limits


class LocalChannel:
    def __init__(self, env: Mapping[str, str] | None) -> None:
        # Its own session, so that Ctrl-C cannot cut a start short between the fork and the record.
        self._shell = subprocess.Popen(
            ["bash", "-s"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=env,
            start_new_session=True,
        )
        assert self._shell.stdin and self._shell.stdout
        self._input, self._output = self._shell.stdin, self._shell.stdout
        self._selector = selectors.PollSelector()
        self._selector.register(self._output, selectors.EVENT_READ)

    def send(self, data: bytes) -> None:
        with suppress(OSError, ValueError):  # Bash has ended, which `receive` will tell.
            self._input.write(data)
            self._input.flush()

    def receive(self, timeout: float) -> bytes | None:
        with suppress(OSError, ValueError):
            return os.read(self._output.fileno(), 1 << 20) if self._selector.select(timeout) else None
        return b""

    def ping(self) -> None:
        """There is no link."""

    def heard_since(self, moment: float) -> bool:
        return True

    def status(self) -> int:
        return self._shell.wait()

    def close(self) -> None:
        """As over SSH, what still runs sees its input end."""
        for pipe in (self._input, self._output):
            with suppress(OSError):
                pipe.close()
        with suppress(subprocess.TimeoutExpired):
            self._shell.wait(0.2)


class LocalTransport:
    def __init__(self, label: str, env: Mapping[str, str] | None = None) -> None:
        self._label, self._env = label, env
        self.limits = Limits()

    def connect(self) -> None:
        """There is no link."""

    def open(self, timeout: float) -> LocalChannel:
        try:
            return LocalChannel(self._env)
        except OSError as error:
            raise HostError(_("cannot run bash: {reason}").format(reason=error), where=self._label) from None

    def reset(self) -> None:
        """There is no link."""

    def close(self) -> None:
        """There is no link."""
