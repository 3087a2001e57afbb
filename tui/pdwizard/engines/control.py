"""How a running router is told of its workers. These classes write requests and read replies; they send nothing."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import quote

from pdwizard.base.deployment import bracketed, is_wildcard
from pdwizard.base.preset import DECODE, PREFILL
from pdwizard.base.run import Member


class Call(NamedTuple):
    method: str
    path: str
    body: str = ""


@dataclass(frozen=True)
class FixedRouter:
    """One whose workers are set when it starts."""

    title: str
    switch: str = ""
    """The `--set` that puts a router with a worker API in its place, if there is one."""
    switch_module: str = ""
    """What the host must have for that."""


class RouterControl(ABC):
    TITLE: str
    LIST_FLAGS: tuple[str, ...]
    """The flags that name its workers."""
    WORKER_HOST: str
    """Where its engine's workers listen, unless `--host` says."""
    READMITS = True
    """False if an address that it was told to drop cannot be given back while it has traffic."""

    def __init__(self, router: Member) -> None:
        self.router = router

    @property
    def reads_its_flags(self) -> bool:
        """Whether it adds the workers that its flags name by itself."""
        return True

    @property
    def waits_for_workers(self) -> bool:
        """Whether it opens its port only once each of those is up."""
        return False

    @property
    def has_admin_key(self) -> bool:
        return False

    def url_of(self, worker: Member) -> str:
        """As the router knows it."""
        address = worker.flag("host") or self.WORKER_HOST
        if is_wildcard(address):
            address = worker.host.fabric
        return f"http://{bracketed(address)}:{worker.port}"

    def names_workers(self, line: str) -> bool:
        """For a line of the router's `launch`."""
        return line.partition(" ")[0].removeprefix("--") in self.LIST_FLAGS

    def started_with(self) -> dict[str, str]:
        """The role of each URL in its flags."""
        roles: dict[str, str] = {}
        for line in filter(self.names_workers, self.router.launch):
            flag, *words = line.removeprefix("--").split()
            roles |= {word: flag for word in words if word.startswith("http")}
        return roles

    @abstractmethod
    def listing(self) -> Call:
        """The request for its list. It changes nothing."""

    @abstractmethod
    def listed(self, document: Mapping[str, Any]) -> dict[str, str] | None:
        """From the reply to that: its own name for each worker, by URL. None if this is no such reply."""

    @abstractmethod
    def adding(self, worker: Member, key: str | None) -> Call:
        """`key` is the one that the worker demands."""

    @abstractmethod
    def removing(self, name: str, role: str) -> Call:
        """`name` is from `listed`."""


class WorkersApi(RouterControl):
    """The `/workers` routes of sglang-router and of vllm-router, its fork."""

    LIST_FLAGS = (PREFILL, DECODE, "worker-urls")

    def listing(self) -> Call:
        return Call("GET", "/workers")

    def listed(self, document: Mapping[str, Any]) -> dict[str, str] | None:
        workers = document.get("workers")
        if not isinstance(workers, list):
            return None
        entries = [entry for entry in workers if isinstance(entry, dict) and isinstance(entry.get("url"), str)]
        return {entry["url"]: self.name_in(entry) for entry in entries}

    def name_in(self, entry: Mapping[str, Any]) -> str:
        return str(entry["url"])

    def adding(self, worker: Member, key: str | None) -> Call:
        kind = worker.role if worker.role in (PREFILL, DECODE) else "regular"
        fields = {"url": self.url_of(worker), "worker_type": kind, **self.details_of(worker, key)}
        return Call("POST", "/workers", json.dumps(fields))

    def details_of(self, worker: Member, key: str | None) -> dict[str, object]:
        return {}

    def removing(self, name: str, role: str) -> Call:
        return Call("DELETE", "/workers/" + quote(name, safe=""))


class Work(NamedTuple):
    """What a worker says that it has."""

    open: int
    """Requests that run or wait, and caches that wait to be fetched."""
    finished: int | None = None
    """Since it started, if it counts them."""
