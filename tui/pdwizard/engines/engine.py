"""What an engine tells pdwizard."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError, at_key
from pdwizard.base.facts import ProcessFacts, Weights
from pdwizard.base.fields import Value, flag_name
from pdwizard.base.findings import Result
from pdwizard.base.i18n import _
from pdwizard.base.needs import Needs, SharedMemory
from pdwizard.base.plan import Plan, Playbook, Process, Slot
from pdwizard.base.preset import SERVER, Hardware, Least, Preset, Recipe, Role
from pdwizard.base.run import Member
from pdwizard.base.settings import Given
from pdwizard.base.status import Phase
from pdwizard.base.traffic import Figures
from pdwizard.engines import reference
from pdwizard.engines.abilities import Abilities
from pdwizard.engines.commands import EntryPoint, ServerCommand
from pdwizard.engines.control import FixedRouter, RouterControl, Work
from pdwizard.engines.flags import FlagReader
from pdwizard.engines.log_figures import LogFigures
from pdwizard.engines.metrics import MetricsPage, Started
from pdwizard.engines.passages import Passage
from pdwizard.engines.starter import Starter
from pdwizard.files.inventory import Listed
from pdwizard.parsers.replies import Reply


@dataclass(frozen=True)
class Draft:
    """A worker before its placeholders are filled."""

    slot: Slot
    flags: dict[str, Given]
    env: dict[str, Given]

    def derive(self, name: str, value: Value) -> None:
        """Sets a flag, unless a preset or the operator has."""
        self.flags.setdefault(name, Given(value, "derived"))

    def number(self, name: str, default: int) -> int:
        """Reads a flag as a whole number."""
        given = self.flags.get(name)
        text = default if given is None or given.value is None else given.value
        return FlagReader(self.slot.role, {}).number(name, default, value=str(text))

    def shift(self, name: str, default: int, by: int) -> None:
        """Raises a port, for processes that share a host and so count up from the given one."""
        self.flags[name] = Given(str(self.number(name, default) + by), "derived")


class Position(NamedTuple):
    """What a worker's own flags say of its place."""

    role: str = SERVER
    nodes: int = 1
    rank: int = 0
    meeting: str = ""
    """The address of its instance's first node."""


class Handoff(NamedTuple):
    """How a router has one prefill and one decode carry a request."""

    fields: Mapping[str, object]
    """Added to the request."""
    relayed: str = ""
    """The key of prefill's reply that decode is then sent in their place. Without one, both are sent them at once."""


class Engine(ABC):
    """Subclass this, and list the subclass in `engines/__init__.py`.

    Only `NAME`, `MODEL_FLAG` and `needs` are required. The rest is grouped by the step that asks for it, and an engine
    overrides only what applies to it. `llama.py` is the smallest example.
    """

    NAME: str
    """What a preset's `engine` says."""
    MODEL_FLAG: str
    """The flag that takes the weights' path."""
    BUILT_ON = ""
    """The engine whose messages it prints, if that is another."""

    @abstractmethod
    def needs(self, slot: Slot, program: str | None, flags: FlagReader, env: FlagReader) -> Needs:
        """Reads a process's flags and variables, and says what to run, with its ports, cards and weights.

        `program` is the preset's or the operator's choice of module or executable, if they made one.
        """

    # Scanning: how the engine is found on a host. With neither modules nor programs, every host counts as having it.

    MODULES: tuple[str, ...] = ()
    """An interpreter that has one of these has the engine."""
    PROGRAMS: tuple[str, ...] = ()
    """Its executables, if it is not Python. A scan looks for them on the PATH, and an import knows them as servers."""
    PACKAGES: tuple[str, ...] = ()
    """The Python distributions whose versions a scan shows."""

    # Offering: a launch for weights that have no preset.

    STARTS_ON: tuple[str | None, ...] = ()
    """The toolkits on which `starter_flags` serves a folder of weights. None is the CPU."""
    STARTER_ENV: Mapping[str | None, Mapping[str, str]] = {}
    """The variables of that launch, by toolkit."""
    STARTER_NODES: Sequence[int] = ()
    """The numbers of nodes to try, in order, when one node is too small."""
    STARTER_SPLITS_EXPERTS = False
    """True if `starter_flags` honours `Split.by_expert`."""
    MODELSLIM = ""
    """The `quantization` that loads weights from Huawei's modelslim. Other kinds are named in config.json."""
    GGUF_FLAGS: Mapping[str, Value] = {}
    """The flags that serve a GGUF file on the CPU. Empty if it is not offered for one."""

    def starter_flags(self, starter: Starter) -> dict[str, Value]:
        """Puts a conservative launch into the engine's own flags, but for the model's path. None leaves a flag out."""
        return {}

    # Importing: how its servers look in a script. `PROGRAMS` counts here too.

    ENTRY_POINTS: tuple[EntryPoint, ...] = ()
    """The Python modules that start a worker or a router."""
    ROUTER_SCRIPT = ""
    """A pattern for the names of Python files that are its routers."""
    IMAGE_COMMANDS: Mapping[str, tuple[str, ...]] = {}
    """What the project's own images run, by a pattern for the image's name."""

    def is_program(self, name: str, arguments: Sequence[str]) -> bool:
        """Whether an executable with this file name is its server."""
        return name in self.PROGRAMS

    def read_launcher(self, python: str, file: str, arguments: Sequence[str]) -> ServerCommand | None:
        """Reads an export's command back, if `file` is one that `needs` puts into the run folder."""
        return None

    def rewritten(self, word: str) -> tuple[str, str] | None:
        """Rewrites an argument that does not read as `--flag=value`. The second text tells the operator so."""
        return None

    def position(self, flags: FlagReader) -> Position:
        """Reads a worker's role and rank from its flags."""
        return Position()

    # Answering: what the operator gives.

    READS_INVENTORY = False
    """True if an Ansible inventory gives more than the hosts. Then `from_inventory` reads it."""

    def from_inventory(self, deployment: Deployment, listed: Sequence[Listed]) -> Deployment:
        """Gives the deployment the hosts, the layout and the ports that an inventory has."""
        return deployment

    def questions(self) -> Mapping[str, tuple[str, str]]:
        """Its own questions for the Hosts step: a label and a line of help, by the deployment's key.

        They have no default. One replaces the common question with its key, and the others are asked first.
        """
        return {}

    def refuse_answers(self, preset: Preset, deployment: Deployment) -> None:
        """Raises for an answer that this engine has no use for."""
        if deployment.playbook:
            message = _("{preset} uses no playbook").format(preset=preset.id)
            raise InputError(message, where="playbook", fix=_("Remove it."))

    def adapt(self, recipe: Recipe, deployment: Deployment) -> tuple[Recipe, Deployment]:
        """Changes the inputs for the last time, before anything is placed."""
        return recipe, deployment

    # Planning: where the processes go.

    SPANS_NODES = True
    """True if one instance can run over several hosts."""
    NODES_FLAG = ""
    """The flag that counts an instance's nodes."""
    OWN_ENVIRONMENT = False
    """True if the vendor's tooling sets the cards, variables and sourced files."""
    OWN_CONTAINERS = False
    """True if the vendor's tooling creates the containers, so that their names and options are not ours to choose."""
    OWN_FLAGS = False
    """True if the vendor's tooling holds the engine's flags, so that the sizing in `needs` is only a guess."""

    def shares_nodes(self, role: Role) -> bool:
        """Whether an instance of this role can be several processes on each node."""
        return False

    def keeps_card_numbers(self, process: Process) -> bool:
        """Whether the process picks its cards by the host's numbers, so that a container must not renumber them."""
        return False

    def from_first_card(self, count: int) -> Mapping[str, str | None]:
        """The flags that make a worker take the first `count` cards that it sees, for an engine that can skip some."""
        return {}

    # Planning: how flags are spelt.

    ALIASES: Mapping[str, str] = {}
    """Other names of flags, to their main ones, beyond the short spellings in the flag reference."""
    NEGATES = False
    """True if `--no-x` switches `--x` off."""
    FLAGS_ARE_KEYS = False
    """True if its flags are the dotted keys of a file, not options."""

    def canonical(self, name: str, value: Value) -> tuple[str, Value]:
        """Puts a worker's flag under its main name, so that an alias overrides it."""
        first, dot, key = name.partition(".")
        first = self.ALIASES.get(first) or reference.short_names(self.NAME).get(first, first)
        name = first + dot + key
        if name.startswith("no-") and self._negates(name[3:]):
            return name[3:], False if value is True else None
        return name, value

    def main_name(self, option: str, *, is_router: bool) -> str:
        """The main name of a flag that is typed on a command line. One that switches something off keeps its `no-`."""
        if is_router:
            return flag_name(option)
        name, value = self.canonical(flag_name(option), True)
        return name if value else f"no-{name}"

    def folded(self, flags: dict[str, Given]) -> dict[str, Given]:
        """Joins a worker's flags that are parts of one, once the layers are merged."""
        return flags

    def spelt(self, name: str, given: Given) -> tuple[str, Given]:
        """Spells a flag as it is written on the command line."""
        if given.value is False and self._negates(name):
            return f"no-{name}", Given(True, given.origin)
        return name, given

    def _negates(self, name: str) -> bool:
        return self.NEGATES and {name, f"no-{name}"} <= reference.names(self.NAME).keys()

    def flag_elsewhere(self, words: Sequence[str]) -> str:
        """Tells where else to look, when `pdwizard flags` finds nothing for these words."""
        return ""

    # Planning: how the processes are wired.

    KEY_VARIABLE = ""
    """The variable that makes a server demand an API key."""

    def complete(self, draft: Draft, roles: Mapping[str, Draft]) -> None:
        """Adds what follows from the worker's place. `roles` has the first worker of each role, as it was given."""
        return

    def route(self, program: str | None, workers: Sequence[Process]) -> tuple[str, list[tuple[str, Value]]]:
        """Gives the router's program, and the flags that point it at its workers."""
        message = _("pdwizard has no router for {engine}, so it runs one instance").format(engine=self.NAME)
        raise InputError(
            message, where=at_key("roles", workers[0].role), fix=_("Deploy each copy under a name of its own.")
        )

    @property
    def takes_key(self) -> bool:
        """Whether to ask the operator for an API key."""
        return bool(self.KEY_VARIABLE) or type(self).add_key is not Engine.add_key

    def add_key(self, draft: Draft, program: str | None) -> None:
        """Makes a worker or the router demand `${api_key}`."""
        if not self.KEY_VARIABLE:
            message = _("pdwizard cannot give {engine} an API key").format(engine=self.NAME)
            raise InputError(message, where="api_key", fix=_("Put a gateway in front of it."))
        draft.env[self.KEY_VARIABLE] = Given("${api_key}", "derived")

    def playbook(self, recipe: Recipe, deployment: Deployment, processes: Sequence[Process]) -> Playbook | None:
        """Fills in the vendor's playbook, if that is what starts the processes."""
        return None

    def absent_ranks(self, peers: Sequence[Process]) -> set[int]:
        """The ranks that a role's processes wait for, beyond their nodes'."""
        return set()

    def warnings(self, processes: Sequence[Process]) -> list[str]:
        """What the preview should tell the operator about these processes."""
        return []

    # Checking. The check that reports a method's results is named in its docstring.

    ENFORCES: tuple[str, ...] = ()
    """The common rules that its source is known to refuse a launch for. Breaking any other only warns.

    `heads`, `experts` and `blocks` must divide; `context` must be within the model's; `index` names the only shards
    that it loads; `triton` must load if it is installed; `budget` bounds the weights.
    """
    NEEDS_TRITON = False
    """True if it does not start on cards without Triton."""
    MUST_AGREE: Mapping[str, str] = {}
    """Flags that prefill and decode must share, with their defaults."""
    REPLACED: Mapping[str, Mapping[str, str]] = {}
    """For a flag that later versions reject, the values to set instead. `${flag}` stands for that flag's value."""
    PASSAGES: Mapping[str, Passage] = {}
    """Rules that only some builds assert, by name. `Weights.passages` has those that the installed one does."""
    HAS_MODEL_LIBRARY = False
    """True if it has a folder for each model type, as MindIE lays them out. `Weights.libraries` then lists them."""
    LOAD_LIMIT_VARIABLE = ""
    """The variable that changes `load_seconds`."""

    def constraints(self, process: Process, roles: Mapping[str, Process]) -> Iterator[Result]:
        """Finds the faults that a worker's flags have, wherever it runs. For `engine-rules`.

        `roles` has one process of each role.
        """
        return iter(())

    def missing_inputs(self, plan: Plan) -> Iterator[Result]:
        """Finds what a plan can be previewed without, but not launched without. For `checkout`."""
        return iter(())

    def transfer_faults(self, process: Process, hardware: Hardware) -> Iterator[Result]:
        """Finds a way of carrying the KV cache that does not suit the chips. For `transfer-backend`."""
        return iter(())

    def on_host(self, process: Process, facts: ProcessFacts, hardware: Hardware) -> Iterator[Result]:
        """Checks what only this engine asks of a host. For `engine-setup`."""
        return iter(())

    def pairing_faults(self, prefill: Process, decode: Process, weights: Weights) -> Iterator[Result]:
        """Finds TP sizes between which this model's cache cannot move. For `hybrid-tp`."""
        return iter(())

    def operator_packages(self, process: Process) -> tuple[str, ...]:
        """The Python packages whose own Ascend operators this process uses. For `operators`."""
        return ()

    def load_seconds(self, process: Process) -> int | None:
        """How long it waits for its weights before it gives up, if it does. For `start-timeout`."""
        return None

    def shared_memory(self, process: Process, least: Least) -> SharedMemory | None:
        """What its flags ask of /dev/shm, beyond the usual. For `space`."""
        return None

    def on_container(self, name: str, state: str, *, is_reusable: bool) -> Iterator[Result]:
        """With `OWN_CONTAINERS`, says what will become of a container that is there already. For `runtime`."""
        return iter(())

    # Proving: whether each instance generates.

    PROGRESS: Mapping[str, str] = {}
    """For a path on its HTTP port, the pattern of the figures there that change only while it generates."""
    WORK_LINE = ""
    """A log line that shows work for clients, as a pattern for `grep -E`. Its own health checks must not match."""
    SOLO_PATH = ""
    """A path at which a prefill or a decode gives 200 once it has generated with no partner."""

    def handoff(self, prefill: Member) -> Handoff | None:
        """None if only its router can pair this prefill with a decode."""
        return None

    def abilities(self, worker: Member) -> Abilities:
        """For `verify`. With nothing known, every test is tried."""
        return Abilities()

    # Changing: how instances come and go while it serves.

    WORK_PATHS: tuple[str, ...] = ("",)
    """The pages that `work_in` reads. Where one does not tell, the next is asked."""

    def router_control(self, router: Member) -> RouterControl | FixedRouter:
        """How to change this router's workers while it runs, or what to call it if that cannot be done."""
        return FixedRouter(router.runs.rpartition(" ")[2])

    def work_in(self, reply: Reply, worker: Member) -> Work | None:
        """None if the page does not tell."""
        return None

    def weights_of(self, worker: Member) -> str:
        """The path that it was started with."""
        return worker.flag(self.MODEL_FLAG)

    def holds_store(self, worker: Member) -> bool:
        """Whether the other instances meet through this one, so that it must stay, and start again last."""
        return False

    def forget_seconds(self, decodes: Sequence[Member]) -> float:
        """How long a prefill must stay down for these decodes to take its successor for a new one."""
        return 0

    def pairing_terms(self, worker: Member) -> Mapping[str, str]:
        """What a prefill and a decode must have in common, beyond `MUST_AGREE`, by the option that sets it."""
        return {}

    # Measuring: how hard it works.

    METRICS_FLAGS: Mapping[str, Value] = {}
    """What the deployment's `metrics` switch sets for each worker. None removes a flag."""
    METRICS_ENV: Mapping[str, str] = {}
    LOG_FIGURES = LogFigures()

    def metrics_page(self, process: Started) -> MetricsPage | None:
        """Of a worker or the router. None if it has none, or they are off."""
        return None

    def load_path(self, worker: Started) -> str:
        """The page that `load_in` reads, if this worker is to be asked for one."""
        return ""

    def load_in(self, document: Any) -> Figures:
        """From that page's JSON, by rank. It may raise whatever a document of another shape makes it."""
        return {}

    def picks_at_random(self, router: Member) -> bool:
        """Whether its instances get their requests by chance, so that none can take up another's burst."""
        return router.flag("policy") == "random"

    def works_in_turn(self, prefill: Member) -> bool:
        """Whether decode gets a request only once this prefill has answered it. Otherwise both have it at once."""
        handoff = self.handoff(prefill)
        return bool(handoff and handoff.relayed)

    # Watching: what its log says.

    FATAL = ""
    """Log lines that doom a launch while its process lives on, as a pattern for both `re` and `grep -E`."""
    PHASES: tuple[tuple[str, str], ...] = ()
    """The pattern that opens each start-up phase, and its name, marked with `N_`."""

    def phase(self, line: str, current: Phase | None) -> Phase | None:
        """The start-up phase after this log line."""
        for pattern, name in self.PHASES:
            if re.search(pattern, line):
                return Phase(name)
        if current and (bar := re.search(r"(?:shards|Capturing [^:]*): +(\d{1,3})%", line)):
            return Phase(current.name, int(bar[1]))
        return current
