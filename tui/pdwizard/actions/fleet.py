"""Connections to a set of hosts, used from many threads at once."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, as_completed
from typing import TypeVar

from pdwizard.base.deployment import Host
from pdwizard.base.errors import ContainerGone, HostError, InputError
from pdwizard.base.i18n import _
from pdwizard.parsers.replies import chatter
from pdwizard.render import container
from pdwizard.transport import Transport

T = TypeVar("T")
R = TypeVar("R")


def in_background(work: Callable[..., R], *arguments: object) -> Future[R]:
    """A daemon thread, because an executor would make Ctrl-C wait for the slowest host."""
    future: Future[R] = Future()

    def run() -> None:
        try:
            future.set_result(work(*arguments))
        except BaseException as error:  # noqa: BLE001 - raised again in whoever reads the result
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def each(items: Sequence[T], work: Callable[[T], R]) -> Iterator[tuple[T, R | HostError]]:
    """Work on all at once, and yield each result as it comes. One host's failure is only that host's."""
    futures = {in_background(work, item): item for item in items}
    for future in as_completed(futures):
        error = future.exception()
        yield futures[future], error if isinstance(error, HostError) else future.result()


class Fleet:
    def __init__(self, connect: Callable[[Host], Transport]) -> None:
        self._connect = connect
        self._transports: dict[object, Transport] = {}

    def run(self, host: Host, script: str, timeout: float) -> bytes:
        """Inside the host's container, if it has one."""
        key = (host.name, host.user, host.port)
        try:
            transport = self._transports.get(key) or self._transports.setdefault(key, self._connect(host))
        except InputError as error:  # The SSH config has changed since the plan was made.
            raise HostError(f"{error.where}: {error.message}", where=host.label, fix=error.fix) from None
        done = transport.run(container.inside(host, script), timeout)
        if host.container and done.status == container.GONE:
            message = _("the container {name} is not running").format(name=host.container)
            raise ContainerGone(message, where=host.label, fix=_("Start it, or name another."))
        if done.status:
            reason = chatter(done.output) or _("exit code {code}").format(code=done.status)
            raise HostError(reason, where=host.label)
        return done.output

    def close(self) -> None:
        for transport in list(self._transports.values()):
            transport.close()

    def __enter__(self) -> "Fleet":
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()
