"""MindIE. It takes no flags: `start.py` lays ours over a copy of the installed config.json, and becomes the daemon."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files

from pdwizard.base.facts import ProcessFacts
from pdwizard.base.fields import Value
from pdwizard.base.findings import Result
from pdwizard.base.i18n import N_, _
from pdwizard.base.needs import Listener, Needs, Program, SharedMemory, Sizing
from pdwizard.base.plan import Process, Slot
from pdwizard.base.preset import Hardware, Least
from pdwizard.base.run import Member
from pdwizard.base.settings import Given, OnHost, Word
from pdwizard.engines.abilities import Abilities, Feature
from pdwizard.engines.commands import ServerCommand
from pdwizard.engines.engine import Draft, Engine
from pdwizard.engines.flags import FlagReader
from pdwizard.engines.mindie import figures, keys, library, rules
from pdwizard.engines.starter import Starter

_LAUNCHER = "start_mindie.py"
_RANK_TABLE = "${run_dir}/rank_table.json"


class _WholePort(Listener):
    """Before it listens, MindIE binds the port on all IPv4 addresses, and exits if it cannot."""

    def clashes(self, address: str, port: int) -> bool:
        is_ipv4 = "." in address
        return port == self.port and (is_ipv4 or super().clashes(address, port))


class MindIe(Engine):
    NAME = "mindie"
    MODEL_FLAG = keys.WEIGHTS
    FLAGS_ARE_KEYS = True
    MODULES = ("mindie_llm",)
    PACKAGES = ("mindie-llm",)
    STARTS_ON = ("CANN",)  # On one node: more need certificates or more settings.
    PHASES = (
        ("pdwizard: waiting for port ", N_("waiting for its port")),
        ("pdwizard: starting ", N_("loading weights")),
        ("Daemon start success", N_("warming up")),
    )
    HAS_MODEL_LIBRARY = True
    METRICS_ENV = {figures.SWITCH: "1"}

    metrics_page = staticmethod(figures.metrics_page)
    constraints = staticmethod(rules.constraints)
    warnings = staticmethod(rules.warnings)

    def on_host(self, process: Process, facts: ProcessFacts, hardware: Hardware) -> Iterator[Result]:
        yield from rules.on_host(process, facts, hardware)
        yield from library.faults(process, facts.weights.get(keys.WEIGHTS))

    def shared_memory(self, process: Process, least: Least) -> SharedMemory | None:
        dp = process.flag(keys.MODEL + "dp")
        if not dp.isdecimal() or int(dp) < 2:
            return None
        return SharedMemory(least.shm_mib + least.shm_mib_per_dp * int(dp), _("MindIE with DP {dp}").format(dp=dp))

    def abilities(self, worker: Member) -> Abilities:
        """Where a length is not set, that of the config.json which MindIE ships with is taken."""
        lengths = [worker.flag(keys.DEPLOY + name) for name in ("maxSeqLen", "maxInputTokenLen")]
        flags: dict[Feature, str] = {
            "reasoning": "models.TYPE.enable_reasoning",
            "tools": "models.TYPE.tool_call_options",
            "context": "maxSeqLen, maxInputTokenLen",
        }
        return Abilities(flags, context=min(int(text) if text.isdecimal() else 2048 for text in lengths))

    def starter_flags(self, starter: Starter) -> dict[str, Value]:
        return {
            "ipAddress": "127.0.0.1",
            "port": "1025",
            "httpsEnabled": False,
            "modelName": starter.model_name,
            "worldSize": str(starter.split.cards),
            "trustRemoteCode": starter.has_own_code,
        }

    def read_launcher(self, python: str, file: str, arguments: Sequence[str]) -> ServerCommand | None:
        if file != _LAUNCHER:
            return None
        options = {}
        while len(arguments) > 1 and arguments[0] in ("--daemon", "--node-rank"):
            options[arguments[0]] = arguments[1]
            arguments = arguments[2:]
        rank = 0
        if re.fullmatch("[0-9]{1,3}", options.get("--node-rank", "")):
            rank = int(options["--node-rank"])
        return ServerCommand(self.NAME, False, options.get("--daemon", ""), tuple(arguments), python, rank=rank)

    def canonical(self, name: str, value: Value) -> tuple[str, Value]:
        if isinstance(value, list):
            value = json.dumps([int(word) if re.fullmatch("[0-9]{1,9}", word) else word for word in value])
        return keys.full_name(name), json.dumps(value) if isinstance(value, bool) else value

    def complete(self, draft: Draft, roles: Mapping[str, Draft]) -> None:
        listed = draft.flags.get(keys.DEVICES)
        if listed and listed.origin == "operator" and draft.flags.get(keys.WORLD, listed).origin != "operator":
            draft.flags[keys.WORLD] = Given(str(len(re.findall("[0-9]+", str(listed.value)))), "derived")
        draft.derive(keys.DEVICES, json.dumps([list(range(min(draft.number(keys.WORLD, 1), 1024)))]))
        variables: dict[str, str | None] = {"MIES_CONTAINER_IP": None, "RANK_TABLE_FILE": None}
        if draft.slot.nodes > 1:
            draft.derive(keys.MULTI_NODE, "true")
            variables = {
                "MIES_CONTAINER_IP": "${host.address}",
                "RANK_TABLE_FILE": _RANK_TABLE,
                "HCCL_DETERMINISTIC": "true",
            }
        for name, value in variables.items():
            draft.env.setdefault(name, Given(value, "derived"))

    def keeps_card_numbers(self, process: Process) -> bool:
        """The rank table that the nodes put together has the hosts' own numbers."""
        return bool(process.needs.program.introduction)

    def from_first_card(self, count: int) -> Mapping[str, str | None]:
        return {keys.DEVICES: json.dumps([list(range(count))])}

    def needs(self, slot: Slot, program: str | None, flags: FlagReader, env: FlagReader) -> Needs:
        world = flags.number(keys.WORLD, 0, value=flags.required(keys.WORLD).text)
        http = _WholePort(
            env.text("MIES_CONTAINER_IP") or flags.required(keys.ADDRESS).text,
            flags.number(keys.PORT, 0, value=flags.required(keys.PORT).text),
            keys.PORT,
        )
        inner = flags.text(keys.SERVER + "managementIpAddress", "127.0.0.2")
        defaults = {keys.SERVER + "managementPort": 1026, keys.METRICS_PORT: 1027}
        # MindIE lets these share a port with each other, and with the service.
        others = {flags.number(name, port): name for name, port in defaults.items()}
        ports: list[Listener] = [_WholePort(inner, port, name) for port, name in others.items() if port != http.port]
        if slot.nodes > 1 and slot.serves:
            name = keys.BACKEND + "multiNodesInferPort"
            ports.append(Listener(http.address, flags.number(name, 1120), name, "ranks"))
        source = files(__name__).joinpath("start.py").read_text(encoding="utf-8")
        guard = files("pdwizard").joinpath("render/shell/source.sh").read_text(encoding="utf-8")
        arguments = [Word(("--daemon",)), Word.path(program)] if program else []
        arguments += [Word((word,)) for word in ("--node-rank", str(slot.rank)) if slot.nodes > 1]
        total = world * slot.nodes
        return Needs(
            Program(
                "script",
                Word((OnHost.RUN_DIR, "/" + _LAUNCHER)),
                tuple(arguments),
                files={_LAUNCHER: source, "source.sh": "# shellcheck shell=bash\n" + guard},
                introduction="--introduce" * (slot.nodes > 1 and env.text("RANK_TABLE_FILE") == _RANK_TABLE),
                survey=source,
            ),
            http,
            tuple(ports),
            cards=tuple(sorted(map(int, re.findall("[0-9]{1,4}", flags.text(keys.DEVICES))))),
            weights=(flags.required(keys.WEIGHTS),),
            model_name=flags.required(keys.NAME).text,
            health="/v1/models",
            sizing=Sizing(
                tp=total,
                attention_tp=flags.number(keys.MODEL + "tp", max(total // flags.number(keys.MODEL + "dp", 1), 1)),
                ep=flags.number(keys.MODEL + "moe_ep", 1),
                fraction_flag="NPU_MEMORY_FRACTION",
                memory_fraction=env.fraction("NPU_MEMORY_FRACTION", 0.8),
                context=flags.largest(keys.DEPLOY + "maxSeqLen"),
            ),
        )
