"""A launch as it is recorded, and its state as the hosts report it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from pdwizard.base.deployment import Deployment, Host
from pdwizard.base.facts import Device
from pdwizard.base.failures import Diagnosis
from pdwizard.base.fields import FORMAT, Format, KeySource, Name, Schema
from pdwizard.base.i18n import _
from pdwizard.base.preset import ROUTER

QUESTION = "What is the capital of France?"
ON_TOPIC = "paris|france|french|capital|巴黎|法国|首都"
"""A launch asks the question. A sane answer, or the reasoning before it, has one of these words."""

TEXT_KEYS = ("content", "reasoning_content", "reasoning")
"""Where a message holds text. A thinking model may spend all its tokens on reasoning, which has two names."""
_TERMINAL_ESCAPE = "\x1b(\\[[0-?]*[ -/]*[@-~]|][^\x07\x1b\n]*(\x07|\x1b\\\\)?|[ -/]*[0-~])?"
_WIDE_BLANKS = (*range(0x80, 0xA1), 0x1680, *range(0x2000, 0x200B), 0x2028, 0x2029, 0x202F, 0x205F, 0x3000)
BLANK = "|".join([_TERMINAL_ESCAPE, "[\x01- \x7f]", *map(chr, _WIDE_BLANKS)])
"""One piece of text that shows nothing. Python and the exported bash both use it, so it keeps to common syntax."""

LAUNCH_SECONDS = 3600
ANSWER_SECONDS = 600  # The first request may compile kernels.
REFUSAL_SECONDS = 30  # A router that has only just started may not know its workers yet.
KEYLESS_SECONDS = 30
SILENCE_SECONDS = 60  # A host that is loading weights may miss a few calls.

State = Literal["waiting", "starting", "ready", "degraded", "failed", "stopped", "unknown"]


class Member(Schema):
    """One process of a run. `address` and `port` reach it from its own host."""

    id: Name
    role: str
    host: Host
    head: str
    address: str
    port: int
    health: str = "/health"
    instance: int = 0
    cards: list[int] = []
    """By the host's numbers."""
    seen_cards: list[int] = []
    """The same cards, where its container knows them by other numbers."""
    ports: list[int] = []
    python: str = "python3"
    launch: list[str] = []
    """What it was started with, a line each. Another launch compares these."""

    @property
    def is_head(self) -> bool:
        """Whether its health speaks for its instance."""
        return self.head == self.id

    @property
    def label(self) -> str:
        return f"{self.id} @ {self.host.label}"

    def devices(self, listed: Sequence[Device]) -> dict[int, Device]:
        """Its own, by the host's numbers, among those that the device tool lists where it runs."""
        positions = zip(self.cards, self.seen_cards or self.cards, strict=False)
        return {card: listed[position] for card, position in positions if position < len(listed)}


def by_host(members: Iterable[Member]) -> dict[Host, list[Member]]:
    members_on: dict[Host, list[Member]] = {}
    for member in members:
        members_on.setdefault(member.host, []).append(member)
    return members_on


class Failure(Schema):
    process: str | None = None
    host: str = ""
    reason: str
    """As the operator was told it, in that language. It may quote a host, and is only ever shown."""
    lines: list[str] = []


class Run(Schema):
    """Enough to find and stop every process without the preset or the deployment file."""

    format: Format = FORMAT
    name: Name
    id: Name
    model: str
    hardware: str
    engine: str
    ssh_port: int | None = None
    ssh_config: str | None = None
    members: list[Member]
    entry: str
    endpoint: str
    model_name: str
    own_containers: bool = False
    playbook: str | None = None
    """The folder on this machine that holds the inventory and the patched playbook."""
    preparing: bool = False
    """Its containers may not be there yet."""
    api_key: KeySource | None = None
    card_tool: str | None = None
    idle_mib: int = 0
    deployment: Deployment | None = None
    previous: Deployment | None = None
    """The version before this one, for `rollback`."""
    revision: int = 0
    """Counts the saves of this name's record, so that the later of two copies can be told."""
    answer: str | None = None
    failure: Failure | None = None
    stopped: bool = False
    strays: bool = False
    """A stop ended some of its processes but did not finish, so the playbook's stop_server is still due."""

    @property
    def folder(self) -> str:
        return f"{self.name}/{self.id}"

    @property
    def hosts(self) -> list[Host]:
        return list(dict.fromkeys(member.host for member in self.members))

    @property
    def workers(self) -> list[Member]:
        return [member for member in self.members if member.role != ROUTER]

    @property
    def routers(self) -> list[Member]:
        """The router, if it has one."""
        return [member for member in self.members if member.role == ROUTER]

    def on(self, host: Host) -> list[Member]:
        return [member for member in self.members if member.host == host]

    def member(self, member_id: str) -> Member:
        return next(member for member in self.members if member.id == member_id)


@dataclass(frozen=True)
class ProcessReport:
    """What a host says of one process."""

    life: Literal["absent", "running", "exited", "stopped", "lost", "unknown"]
    pid: int | None = None
    exit_code: int | None = None
    log: str | None = None
    error: str = ""

    @property
    def is_running(self) -> bool:
        return self.life == "running"


@dataclass(frozen=True)
class Phase:
    name: str
    percent: int | None = None

    def __str__(self) -> str:
        return _(self.name) if self.percent is None else f"{_(self.name)} {self.percent}%"


@dataclass(frozen=True)
class ProcessStatus:
    member: Member
    state: State
    report: ProcessReport
    detail: str = ""
    phase: Phase | None = None


@dataclass(frozen=True)
class Status:
    run: Run
    state: State
    processes: tuple[ProcessStatus, ...]
    diagnoses: tuple[Diagnosis, ...] = ()

    @property
    def has_running(self) -> bool:
        return any(process.report.is_running for process in self.processes)
