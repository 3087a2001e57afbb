"""One bash on a host. What its login files print, and the time that they take, are kept apart from a script's own."""

import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from pdwizard.base.deployment import Host
from pdwizard.base.errors import ContainerGone, HostError
from pdwizard.base.i18n import _
from pdwizard.parsers.replies import chatter
from pdwizard.render import container, session
from pdwizard.transport import Channel, Transport

_BEAT_SECONDS = 3
_SLOW_LOGIN_SECONDS = 3
_IDLE_SECONDS = 45  # Longer than the pause between two health checks.
_KEPT_BYTES = 1 << 16


class Shell:
    """It runs one script and ends. After a slow login it stays, and `close` hands it to `keep` for the next script."""

    def __init__(self, transport: Transport, channel: Channel, keep: Callable[["Shell"], None] | None) -> None:
        self._transport, self._channel, self._keep = transport, channel, keep
        self._mark = secrets.token_hex(12)
        self._has_logged_in = self._stays = False
        self._unread = b""
        self._status: int | None = None
        self._last_beat = time.monotonic()
        self._sending = threading.Lock()

    def start(self, host: Host, script: str) -> None:
        """Returns once the script runs. None is sent before the login is over, so none runs after we have given up."""
        try:
            if not self._has_logged_in:
                self._log_in(host.outside)
            self._status = None
            if self._stays:
                self.send(f"{self._mark} begin\n")
            whole = container.inside(host, session.opening(self._mark) + script)
            self.send(session.in_one_piece(whole))
            self._skip_opening(host)
        except BaseException:
            self.discard()
            raise

    def send(self, text: str) -> None:
        self.send_bytes(text.encode())

    def send_bytes(self, data: bytes) -> None:
        with self._sending:
            self._channel.send(data)

    def receive(self, timeout: float) -> bytes | None:
        """What the script has printed; empty once it has ended, and None if nothing has come yet.

        A line goes out every few seconds, by which a script knows that we are still here.
        """
        if time.monotonic() - self._last_beat >= _BEAT_SECONDS and not self._sending.locked():
            self.send("\n")
            self._last_beat = time.monotonic()
        if output := self._take_output():
            return output
        if self._status is not None:
            return b""
        data = self._channel.receive(min(timeout, 1))
        if not data:
            return data
        self._unread += data
        return self._take_output() or None

    def wait(self, host: Host, deadline: float, silence: float) -> bytes | None:
        """As `receive`, until the deadline. The link must answer meanwhile, or it is given up after `silence`."""
        quiet_seconds, asked = 0, time.monotonic()
        while time.monotonic() < deadline:
            if (data := self.receive(1)) is not None:
                return data
            # Counted, not read off the clock: a pause on this machine is not the host's silence.
            quiet_seconds += 1
            if self._channel.heard_since(asked):
                quiet_seconds = 0
            if quiet_seconds >= silence:
                raise self.silent(host, silence)
            asked = time.monotonic()
            self._channel.ping()
        return None

    def status(self) -> int:
        if self._status is None:
            return self._channel.status()
        return self._status

    def silent(self, host: Host, seconds: float) -> HostError:
        self._transport.reset()
        message = _("no reply within {seconds:g} s").format(seconds=seconds)
        return HostError(message, where=host.label, fix=_("Check the host and the network, then try again."))

    def is_ready(self) -> bool:
        """Whether a kept shell is still there, and will be when the next script arrives."""
        if time.monotonic() - self._last_beat > _IDLE_SECONDS - 10:
            return False
        with suppress(HostError):
            return self._channel.receive(0) != b""
        return False

    def close(self) -> None:
        """A script that still runs sees its input end."""
        if self._keep and self._stays and self._end_script():
            self._keep(self)
        else:
            self.discard()

    def discard(self) -> None:
        self._channel.close()

    def _log_in(self, host: Host) -> None:
        began = time.monotonic()
        self.send(session.opening(self._mark))
        self._skip_opening(host)
        self._has_logged_in = True
        if self._keep and time.monotonic() - began > _SLOW_LOGIN_SECONDS:
            self._stays = True
            self.send(session.serving(self._mark, _IDLE_SECONDS))

    def _skip_opening(self, host: Host) -> None:
        limits = self._transport.limits
        deadline = time.monotonic() + limits.login
        line, noise = f"\x1e{self._mark}\n".encode(), b""
        while line not in noise:
            data = self.wait(host, deadline, limits.reply)
            if data is None:
                raise _too_slow(host, limits.login, noise)
            if not data:
                raise _never_started(host, self.status(), noise)
            noise = noise[-_KEPT_BYTES:] + data
        self._unread = noise.partition(line)[2] + self._unread

    def _take_output(self) -> bytes:
        """All that is unread, short of the line with which serve.sh ends a script, or what may be the start of it."""
        ending = f"\x1e{self._mark} ended ".encode()
        output, found, rest = self._unread.partition(ending)
        if found and b"\n" in rest:
            self._status = int(rest.partition(b"\n")[0])
            self._unread = b""
            return output
        if not found and self._stays:
            before, separator, after = output.rpartition(b"\x1e")
            if separator and ending.startswith(separator + after):
                output = before
        self._unread = self._unread[len(output) :]
        return output

    def _end_script(self) -> bool:
        self.send(f"{self._mark} end\n")
        self._last_beat = time.monotonic()
        deadline = time.monotonic() + _SLOW_LOGIN_SECONDS  # A new login would take longer.
        with suppress(HostError):
            while time.monotonic() < deadline and self.receive(0.1) != b"":
                pass
        return self._status is not None


def refusal(host: Host, status: int, output: bytes) -> HostError:
    if host.container and status == container.GONE:
        message = _("the container {name} is not running").format(name=host.container)
        return ContainerGone(message, where=host.label, fix=_("Start it, or name another."))
    if b"No space left on device" in output or b"Disk quota exceeded" in output:
        message = _("the disk that holds ~/.local/state/pdwizard is full")
        return HostError(
            message, where=host.label, fix=_("Free some space there. `pdwizard prune` removes old runs and logs.")
        )
    return HostError(chatter(output) or _("exit code {code}").format(code=status), where=host.label)


def _never_started(host: Host, status: int, noise: bytes) -> HostError:
    error = refusal(host, status, noise)
    if host.container or error.fix:
        return error
    message = _("the login ended before bash started: {reason}").format(reason=error.message)
    fix = _("Check that `ssh HOST bash -c true` works, and that no login file there, such as ~/.bashrc, exits.")
    return HostError(message, where=host.label, fix=fix)


def _too_slow(host: Host, seconds: float, noise: bytes) -> HostError:
    """The message names the way out too, because a process's status shows no fix."""
    if host.container:
        message = _("bash did not start in the container {name} within {seconds:g} s; ConnectTimeout can allow longer")
        fix = _("Check the host's load, and that `docker exec` or `podman exec` works there.")
    else:
        message = _("its login files did not finish within {seconds:g} s; ConnectTimeout can allow longer")
        fix = _("Look in ~/.bashrc there for a command that is slow or waits, or set ConnectTimeout in the SSH config.")
    message = message.format(name=host.container, seconds=seconds)
    if last_words := chatter(noise):
        message += "\n" + last_words
    return HostError(message, where=host.label, fix=fix)
