"""A deployment as it is recorded: its processes, its versions, and the change that is under way."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from pydantic import Field

from pdwizard.base.deployment import Deployment, Host
from pdwizard.base.facts import Device
from pdwizard.base.fields import KeySource, Name, Schema
from pdwizard.base.history import Intent, Version
from pdwizard.base.preset import ROUTER, Preset

QUESTION = "What is the capital of France?"
ON_TOPIC = "paris|france|french|capital|巴黎|法国|首都"
"""A launch asks the question. A sane answer, or the reasoning before it, has one of these words."""

TEXT_KEYS = ("content", "reasoning_content", "reasoning")
"""Where a message holds text. A thinking model may spend all its tokens on reasoning, which has two names."""
_TERMINAL_ESCAPE = "\x1b(\\[[0-?]*[ -/]*[@-~]|][^\x07\x1b\n]*(\x07|\x1b\\\\)?|[ -/]*[0-~])?"
_WIDE_BLANKS = (*range(0x80, 0xA1), 0x1680, *range(0x2000, 0x200B), 0x2028, 0x2029, 0x202F, 0x205F, 0x3000)
BLANK = "|".join([_TERMINAL_ESCAPE, "[\x01- \x7f]", *map(chr, _WIDE_BLANKS)])
"""One piece of text that shows nothing. Python and the exported bash both use it, so it keeps to common syntax."""

CONTAINER = "container: "
"""Starts each line of a member's `launch` that says how its container was made."""

LAUNCH_SECONDS = 3600
ANSWER_SECONDS = 600  # The first request may compile kernels.
REFUSAL_SECONDS = 30  # A router that has only just started may not know its workers yet.
KEYLESS_SECONDS = 30
TOKEN_SECONDS = 10  # For each of two tries.
SOLO_SECONDS = 5  # To tell which of a prefill and a decode keeps the other waiting.
DRAIN_SECONDS = 300  # For the requests that an instance has, once it gets no new ones.
SILENCE_SECONDS = 60  # A host that is loading weights may miss a few calls.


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
    ordinal: int | None = None
    """Its slot's. The first release kept none."""
    cards: list[int] = []
    """By the host's numbers."""
    seen_cards: list[int] = []
    """The same cards, where its container knows them by other numbers."""
    ports: list[int] = []
    python: str = "python3"
    launch: list[str] = []
    """What it was started with, a line each. Another launch compares these."""
    folder: Name | None = None
    """Inside the run's folder, if a later change started it. A folder's scripts start each process only once."""
    proved: bool = False
    """True once it has carried a request."""
    started_as: Name | None = None
    """The id that its files have, while a successor runs under that id."""

    @property
    def stem(self) -> str:
        """Its script, log and other files are STEM.sh, STEM.log and so on, in the run's folder."""
        return self.beside(self.started_as or self.id)

    def renamed(self, instance_id: str) -> "Member":
        """The same process, as a part of an instance with that id."""
        first_id = self.started_as or self.id
        new_id = instance_id + self.id.removeprefix(self.instance_id)
        head = instance_id + self.head.removeprefix(self.instance_id)
        started_as = None if new_id == first_id else first_id
        return self.model_copy(update={"id": new_id, "head": head, "started_as": started_as})

    @property
    def first_instance_id(self) -> str:
        """The one that it was started under."""
        return (self.started_as or self.id).partition("-rank")[0]

    def beside(self, name: str) -> str:
        """The path, from the run's folder, of a file that lies with its script."""
        if self.folder:
            return f"{self.folder}/{name}"
        return name

    @property
    def files(self) -> list[str]:
        """The names of the preset's files that lie with its script."""
        lines = [line for line in self.launch if line.startswith("file ")]
        return [line.removeprefix("file ").rpartition(" ")[0] for line in lines]

    @property
    def instance_id(self) -> str:
        """`decode-1` for each rank of that instance."""
        return self.id.partition("-rank")[0]

    def flag(self, name: str) -> str:
        """A flag's value as it was started, or nothing."""
        return self._after(f"--{name} ")

    def has(self, name: str) -> bool:
        """Whether it was started with this flag."""
        return any(line.partition(" ")[0] == f"--{name}" for line in self.launch)

    def variable(self, name: str) -> str:
        return self._after(f"{name}=")

    @property
    def runs(self) -> str:
        """The words before its flags."""
        return self._after("runs: ")

    @property
    def container_lines(self) -> list[str]:
        """The script that made its container, if that is ours."""
        return [line.removeprefix(CONTAINER) for line in self.launch if line.startswith(CONTAINER)]

    @property
    def creation(self) -> str:
        """The last of those lines, which names the container and its image."""
        return "".join(self.container_lines[-1:])

    def _after(self, opening: str) -> str:
        return next((line.removeprefix(opening) for line in self.launch if line.startswith(opening)), "")

    @property
    def is_router(self) -> bool:
        return self.role == ROUTER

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


def by_instance(members: Iterable[Member]) -> dict[str, list[Member]]:
    members_of: dict[str, list[Member]] = {}
    for member in members:
        members_of.setdefault(member.instance_id, []).append(member)
    return members_of


class Failure(Schema):
    process: str | None = None
    host: str = ""
    reason: str
    """As the operator was told it, in that language. It may quote a host, and is only ever shown."""
    lines: list[str] = []


class Crash(Schema):
    """A process that died or was found faulty, and has been replaced or stopped since. Its log is still on its host."""

    run: Name
    member: Member
    time: str
    """When it was found."""
    reason: str
    """As the operator was told it."""
    exit_code: int | None = None


class Leftover(Schema):
    """What may still run on a host that was given up."""

    run: Name
    members: list[Member]
    own_containers: bool = False

    @property
    def host(self) -> Host:
        return self.members[0].host


class Run(Schema):
    """Enough to find and stop every process without the preset or the deployment file."""

    format: Literal[2] = 2
    name: Name
    id: Name
    """Names its folder on the hosts. A launch that replaces every process has a new one."""
    lineage: Name
    """The id of its first run. It tells this deployment from another that has the same name."""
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
    version: int = 0
    """The number of the version that `members` are started as."""
    versions: list[Version] = []
    presets: dict[str, Preset] = {}
    """As they were for those versions, by digest."""
    intent: Intent | None = None
    mixed: bool = False
    """A rolling change has not finished, so its members may be of two versions."""
    wired: bool = False
    """Its router was started with its workers and no others, so pdwizard may keep that list up to date."""
    launched: str | None = None
    """When all of its processes were last started."""
    load_seconds: dict[str, int] = {}
    """By role: how long its last start took."""
    crashes: list[Crash] = []
    leftovers: list[Leftover] = []
    former_hosts: list[str] = []
    """The labels of the hosts that it has moved away from."""
    saw_weights: bool = False
    """Its last launch found the weights' paths on every host."""
    answer: str | None = None
    failure: Failure | None = None
    stopped: bool = False
    strays: bool = False
    """A stop ended some of its processes but did not finish, so the playbook's stop_server is still due."""
    revision: int = 0
    """Counts the saves of its lineage, so that the later of two copies can be told."""
    later_text: Annotated[str | None, Field(exclude=True, repr=False)] = None
    """The whole record, if a later release wrote it. It can then be shown and stopped, but is never rewritten."""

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
    def instance_counts(self) -> Counter[str]:
        """Of its workers, by role."""
        return Counter(ranks[0].role for ranks in by_instance(self.workers).values())

    @property
    def routers(self) -> list[Member]:
        """The router, if it has one."""
        return [member for member in self.members if member.role == ROUTER]

    @property
    def labels(self) -> set[str]:
        """Of its hosts."""
        return {member.host.label for member in self.members}

    def on(self, host: Host) -> list[Member]:
        return [member for member in self.members if member.host == host]

    def member(self, member_id: str) -> Member:
        return next(member for member in self.members if member.id == member_id)

    @property
    def heads(self) -> list[Member]:
        """The members that take requests."""
        return [member for member in self.members if member.is_head]

    @property
    def head_by_role(self) -> dict[str, Member]:
        """The first of each, which stands for the others."""
        firsts: dict[str, Member] = {}
        for head in self.heads:
            firsts.setdefault(head.role, head)
        return firsts

    def is_laid_out_as(self, other: "Run") -> bool:
        """Whether both have the same processes in the same places, so that one watcher can follow both."""
        places = [(member.id, member.host) for member in self.members]
        return self.id == other.id and places == [(member.id, member.host) for member in other.members]

    def version_numbered(self, number: int) -> Version | None:
        return next((version for version in self.versions if version.number == number), None)

    def of_crash(self, crash: Crash) -> "Run":
        """A run with that process alone, by which its host can be asked for its log."""
        return self.model_copy(update={"id": crash.run, "members": [crash.member], "entry": crash.member.id})

    def of_leftover(self, leftover: Leftover) -> "Run":
        """A run with those processes alone, by which they can be found and stopped."""
        changes = {"id": leftover.run, "members": leftover.members, "own_containers": leftover.own_containers}
        return self.model_copy(update=changes | {"entry": leftover.members[0].id, "leftovers": []})
