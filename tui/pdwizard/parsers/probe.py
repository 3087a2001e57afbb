"""Turns a probe's output into `Facts`."""

import json
import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from pdwizard.base.facts import Facts, Output, ProcessFacts, Python, Weights
from pdwizard.parsers import linux, npu_smi, usage, vendor_tools
from pdwizard.parsers.replies import reports, unpack
from pdwizard.parsers.terminal import decode, printable, stripped

T = TypeVar("T")
Scope = list[tuple[str, Output]]


def parse_facts(output: bytes) -> Facts:
    scopes: dict[str, Scope] = defaultdict(list)
    for scope, name, status, text in reports(output, "fact"):
        # These are data for the checks; masking could break their JSON.
        clean = stripped if name.startswith(("weights:", "options", "survey")) else printable
        scopes[scope].append((name, Output(int(status), clean(decode(unpack(text))))))
    host, container = scopes.pop("host", []), dict(scopes.pop("container", []))
    read = {name: fact.text for name, fact in host if fact.status == 0}
    files = read.get("files", "")
    return Facts(
        processes={scope: _process(facts) for scope, facts in scopes.items()},
        system=linux.system(read),
        nics=linux.nics(read["interfaces"], read.get("addresses", ""), files) if "interfaces" in read else None,
        listening=linux.listeners(read["listeners"]) if "listeners" in read else None,
        fabric_addresses=tuple(dict.fromkeys(re.findall(r"^([0-9a-f.:]+)\s", read.get("fabric", ""), re.MULTILINE))),
        reach=_named(host, "reach:"),
        rdma=linux.rdma(read.get("rdma", ""), read.get("netdevs", ""), read.get("verbs", "")),
        npu_links={int(chip): vendor_tools.npu_link(fact.text) for chip, fact in _named(host, "hccn:").items()},
        hccn_conf={int(chip): address for chip, address in re.findall(r"hccn\.conf:address_(\d+)=(\S+)", files)},
        super_pod=npu_smi.labelled(read.get("pod", "")).get("Super Pod ID"),
        model_folders=tuple(sorted(set(read.get("models", "").splitlines()))),
        container=container,
        programs=tuple(read.get("programs", "").split()),
    )


def _named(scope: Scope, prefix: str) -> dict[str, Output]:
    return {name.removeprefix(prefix): fact for name, fact in scope if name.startswith(prefix)}


def _process(scope: Scope) -> ProcessFacts:
    named = dict(scope)
    text = defaultdict(str, {name: fact.text for name, fact in scope})
    # A scan tries each vendor's tool; the one that is installed counts.
    tools = sorted((fact for name, fact in scope if name == "devices"), key=lambda fact: (fact.not_found, fact.status))
    table = tools[0].text if tools else ""
    weights = {name: _reported(fact.text, Weights) for name, fact in _named(scope, "weights:").items()}

    def python(executable: str, modules: list[str], **rest: Any) -> Python:
        return Python(text["named"] or executable, modules=frozenset(modules), **rest)

    return ProcessFacts(
        python_output=named.get("python"),
        python=_reported(text["python"], python),
        devices_output=tools[0] if tools else None,
        devices=vendor_tools.devices(table),
        pci_id=vendor_tools.pci_id(text["board"]),
        software=vendor_tools.versions("\n".join([text["versions"], table, text["board"]])),
        variables=dict(re.findall(r"^(\w+)=(.*)", text["variables"], re.MULTILINE)),
        missing_sources=tuple(fact.text for name, fact in scope if name == "missing"),
        imports=_named(scope, "import:"),
        folders=_named(scope, "folder:"),
        weights={name: found for name, found in weights.items() if found},
        program=named.get("program"),
        ggufs=_named(scope, "gguf:"),
        accepted=usage.accepted(text["options"]) or named.get("options"),
        survey=named.get("survey"),
    )


def _reported(text: str, build: Callable[..., T]) -> T | None:
    """The JSON line of one of our programs, among whatever else the interpreter printed."""
    for line in reversed(text.split("\n")):
        try:
            return build(**json.loads(line))
        except (ValueError, TypeError):
            continue
    return None
