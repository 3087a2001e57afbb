"""What sglang-router and vllm-router, its fork, have in common."""

from collections.abc import Sequence

from pdwizard.base.fields import Value
from pdwizard.base.needs import Listener
from pdwizard.base.plan import Process
from pdwizard.engines.flags import FlagReader


def balancing(heads: Sequence[Process]) -> list[tuple[str, Value]]:
    """The flags for plain servers behind a router, which runs on the first one's host."""
    taken = {listener.port for head in heads if head.host == heads[0].host for listener in head.listeners}
    port = next(port for port in range(30000, 31000) if port not in taken)
    return [("worker-urls", [head.url for head in heads]), ("host", heads[0].needs.http.address), ("port", str(port))]


def metrics(flags: FlagReader, address: str) -> Listener:
    return Listener(flags.text("prometheus-host", address), flags.number("prometheus-port", 29000), "prometheus-port")
