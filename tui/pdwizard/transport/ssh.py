"""A host over SSH. It never prompts: what needs an answer is raised for a front end to ask."""

import contextlib
import logging
import os
import socket
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator

import paramiko

from pdwizard.base.errors import HostError, UnknownHostKey
from pdwizard.base.i18n import _
from pdwizard.transport.credentials import Credentials
from pdwizard.transport.host_keys import known_keys, trust, verify
from pdwizard.transport.ssh_config import Target

CONNECT_SECONDS = 7
_BROKEN = (OSError, EOFError, paramiko.SSHException)

# Paramiko logs a traceback for each failed handshake; we report those as errors of our own.
logging.getLogger("paramiko").addHandler(logging.NullHandler())
logging.getLogger("paramiko").propagate = False


class SshChannel:
    def __init__(self, channel: paramiko.Channel, label: str) -> None:
        self._channel, self._label = channel, label

    def send(self, data: bytes) -> None:
        with contextlib.suppress(*_BROKEN):  # `receive` will tell.
            self._channel.settimeout(CONNECT_SECONDS)
            self._channel.sendall(data)

    def receive(self, timeout: float) -> bytes | None:
        self._channel.settimeout(timeout)
        try:
            return self._channel.recv(1 << 20)
        except TimeoutError:
            return None

    def status(self) -> int:
        if (status := self._channel.recv_exit_status()) < 0 and not self._channel.get_transport().is_active():
            raise _lost(self._label)
        return status

    def close(self) -> None:
        with contextlib.suppress(*_BROKEN):
            self._channel.close()


def _lost(label: str) -> HostError:
    return HostError(
        _("the connection was lost"), where=label, fix=_("Check the host and the network, then try again.")
    )


class SshTransport:
    def __init__(self, target: Target, credentials: Credentials) -> None:
        self._target, self._credentials = target, credentials
        self._lock = threading.Lock()
        self._link: paramiko.Transport | None = None
        self._resources = contextlib.ExitStack()

    def open(self, timeout: float) -> SshChannel:
        link = self._connected()
        # Paramiko waits without limit for the reply to an exec request; closing the link ends that wait.
        watchdog = threading.Timer(timeout, link.close)
        watchdog.daemon = True
        watchdog.start()
        try:
            channel = link.open_session(timeout=timeout)
            channel.set_combine_stderr(True)
            channel.exec_command("bash -s")
        except _BROKEN:
            raise _lost(self._target.label) from None
        finally:
            watchdog.cancel()
        return SshChannel(channel, self._target.label)

    def reset(self) -> None:
        self.close()

    def close(self) -> None:
        self._resources.close()

    def _connected(self) -> paramiko.Transport:
        with self._lock:
            if self._link is None or not self._link.is_active():
                self.close()
                try:
                    self._link = self._connect()
                except HostError:
                    self._link = None
                    self.close()
                    raise
            return self._link

    def _connect(self) -> paramiko.Transport:
        target, known = self._target, list(known_keys(self._target))
        deadline = time.monotonic() + CONNECT_SECONDS
        complaints = self._resources.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        try:
            link = self._resources.enter_context(paramiko.Transport(self._socket(complaints.fileno())))
            # Ask for a kind of key that we know, or a host with several would seem to have changed.
            security, kinds = link.get_security_options(), {key.kind for key in known}
            security.key_types = sorted(
                security.key_types, key=lambda kind: ("ssh-rsa" if kind.startswith("rsa-") else kind) not in kinds
            )
            link.start_client(timeout=max(deadline - time.monotonic(), 0.1))
            if not link.initial_kex_done:
                raise TimeoutError
            try:
                verify(target, link.get_remote_server_key(), known)
            except UnknownHostKey as key:
                if not target.accept_new:
                    raise
                trust(key)
            link.auth_timeout = CONNECT_SECONDS
            self._log_in(link)
        except _BROKEN as error:
            complaints.seek(0)
            reason = (
                complaints.read().decode(errors="replace").strip() or getattr(error, "strerror", None) or str(error)
            )
            if isinstance(error, TimeoutError):
                reason = _("no reply within {seconds:g} s").format(seconds=CONNECT_SECONDS)
            raise HostError(
                _("cannot connect to {host} port {port}: {reason}").format(
                    host=target.hostname, port=target.port, reason=reason
                ),
                where=target.label,
                fix=_("Check the address and the SSH port (--ssh-port), and that `ssh` reaches it from here."),
            ) from None
        return link

    def _socket(self, complaints: int) -> socket.socket:
        target = self._target
        if target.proxy:
            ours, theirs = socket.socketpair()
            with theirs:
                ends = theirs.fileno()
                proxy = subprocess.Popen(
                    target.proxy, stdin=ends, stdout=ends, stderr=complaints, start_new_session=True
                )
            self._resources.callback(proxy.wait)
            self._resources.callback(proxy.kill)
            return self._resources.enter_context(ours)
        connection = self._resources.enter_context(_dial(target.hostname, target.port))
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return connection

    def _log_in(self, link: paramiko.Transport) -> None:
        target = self._target
        with contextlib.closing(paramiko.Agent()) as agent:
            for key in _keys(target, agent):
                with contextlib.suppress(paramiko.AuthenticationException):
                    link.auth_publickey(target.user, key)
                if link.is_authenticated():
                    return
                if not link.is_active():
                    break
        raise HostError(
            _("it accepted none of your keys for the user {user}").format(user=target.user),
            where=target.label,
            fix=_("Install your key with ssh-copy-id, and load a key that has a passphrase with ssh-add."),
        )


def _dial(hostname: str, port: int) -> socket.socket:
    """Connect within the limit, which a socket's own timeout does not apply to the name look-up."""
    outcome: list[socket.socket | OSError] = []

    def attempt() -> None:
        try:
            outcome.append(socket.create_connection((hostname, port), CONNECT_SECONDS))
        except (OSError, UnicodeError) as error:
            outcome.append(error if isinstance(error, OSError) else OSError(str(error)))

    thread = threading.Thread(target=attempt, daemon=True)
    thread.start()
    thread.join(CONNECT_SECONDS)
    result = outcome[0] if outcome else TimeoutError()
    if isinstance(result, OSError):
        raise result
    return result


def _keys(target: Target, agent: paramiko.Agent) -> Iterator[paramiko.PKey]:
    wanted = set()
    for file in filter(os.path.exists, target.key_files):
        with contextlib.suppress(OSError, IndexError), open(file.removesuffix(".pub") + ".pub") as public:
            wanted.add(public.read().split()[1])
        try:
            yield paramiko.PKey.from_path(file)
        except (OSError, TypeError, ValueError, paramiko.SSHException, paramiko.pkey.UnknownKeyType):
            continue  # Locked with a passphrase, perhaps; the agent may hold it.
    yield from (key for key in agent.get_keys() if target.use_agent_keys or key.get_base64() in wanted)
