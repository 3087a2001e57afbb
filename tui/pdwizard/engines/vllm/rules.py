"""The constraints of vLLM and vllm-ascend.

A rule fails if the source asserts it, as it starts or at the first request, from 0.23 to 0.32. The rest warn.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches

from pdwizard.base.deployment import is_wildcard
from pdwizard.base.facts import ProcessFacts
from pdwizard.base.findings import Result, Verdict
from pdwizard.base.i18n import _
from pdwizard.base.plan import Process
from pdwizard.base.preset import DECODE, PREFILL, ROUTER, Hardware
from pdwizard.engines.flags import fault
from pdwizard.engines.vllm import connector, routing
from pdwizard.engines.vllm.connector import FLAG, Connector
from pdwizard.engines.vllm.needs import SERVE
from pdwizard.engines.vllm.wiring import DP, TP

_MLA_HEADS = (32, 64, 128)


def constraints(process: Process, roles: Mapping[str, Process]) -> Iterator[Result]:
    yield from _processes(process)
    yield from _nodes(process)
    if process.role in connector.KV_ROLES and roles.keys() == {PREFILL, DECODE, ROUTER}:
        used = Connector.read(process.role, process.flag(FLAG))
        yield from _connector(process, used, roles[PREFILL])
        if used.is_ascend:
            yield from _ascend_sizes(process, used, roles)
        if used.is_ascend and process.role == PREFILL:
            yield from _ascend_proxy(process, used, roles[ROUTER])


def _processes(process: Process) -> Iterator[Result]:
    slot, dp = process.slot, process.needs.sizing.replicas
    if not slot.processes:
        return
    count = slot.processes * slot.nodes
    independent = dp == slot.nodes == 1  # The only way that vLLM offers for a model without experts.
    if dp == count or independent:
        return
    # vLLM refuses a rank beyond the size, but waits for ranks that are missing.
    status: Verdict = "fail" if dp < count else "warn"
    message = _("data-parallel-size must equal its processes, {count}").format(count=count)
    yield fault(status, process, message, _("Remove the flag, and change --processes or --nodes instead."), DP)


def _nodes(process: Process) -> Iterator[Result]:
    nodes, dp = process.slot.nodes, process.needs.sizing.replicas
    local = process.flag(f"{DP}-local")
    balanced_outside = (
        process.slot.processes or process.has("data-parallel-rank") or process.has("data-parallel-hybrid-lb")
    )
    if process.has("nnodes"):
        if nodes % dp and dp % nodes:
            message = _("data-parallel-size and the number of nodes must divide one another")
            yield fault("warn", process, message, _("Change one of them."), DP, "nnodes")
    elif local.isdecimal() and not balanced_outside and int(local) * nodes != dp:
        message = _("the nodes' local ranks do not add up to data-parallel-size")
        fix = _("Remove data-parallel-size-local: it follows from the number of nodes.")
        yield fault("warn", process, message, fix, DP, f"{DP}-local")

    if process.has("headless") and str(process.needs.program.name) != SERVE:
        message = _("only `vllm serve` runs on several nodes")
        yield fault("warn", process, message, f"--program {process.role}={SERVE}", "headless")


def _connector(process: Process, used: Connector, prefill: Process) -> Iterator[Result]:
    if not used.name:
        fix = _("Name one as kv_connector in kv-transfer-config.")
        yield fault("warn", process, _("it has no KV connector"), fix)
        return
    # A MultiConnector on one side may hold the other side's.
    if used.name != Connector.read(PREFILL, prefill.flag(FLAG)).name:
        yield fault("warn", process, _("prefill has another KV connector"), _("Give both the same one."), FLAG)

    wanted = connector.KV_ROLES[process.role]
    if used.config.get("kv_role") not in (wanted, "kv_both"):
        status: Verdict = "fail" if used.name == connector.MOONCAKE else "warn"
        message = _("kv_role must be {wanted}").format(wanted=wanted)
        yield fault(status, process, message, _("Leave it out: it follows from the role."), FLAG)


def _ascend_sizes(process: Process, used: Connector, roles: Mapping[str, Process]) -> Iterator[Result]:
    for role in connector.KV_ROLES:
        sizing, written = roles[role].needs.sizing, used.sizes(role)
        real = {"dp_size": sizing.replicas, "tp_size": sizing.tp}
        if isinstance(written, dict) and real.items() <= written.items():
            continue
        status: Verdict = "fail" if role == process.role else "warn"  # Each side can compare only its own.
        message = _("the connector's sizes for {role} are not DP {dp_size} and TP {tp_size}").format(role=role, **real)
        fix = _("Leave them out of kv_connector_extra_config: they follow from the plan.")
        yield fault(status, process, message, fix, FLAG)

    wider_than_prefill = process.role == DECODE and process.needs.sizing.tp > roles[PREFILL].needs.sizing.tp
    if wider_than_prefill and used.name != connector.LAYERWISE:
        message = _("{connector} needs a prefill TP no smaller than decode's").format(connector=used.name)
        yield fault("fail", process, message, _("Lower decode's, or raise prefill's."), TP)


def _ascend_proxy(process: Process, used: Connector, router: Process) -> Iterator[Result]:
    program = str(router.needs.program.name)
    layerwise_proxy = program.endswith(".py") and routing.is_layerwise(program)
    if layerwise_proxy != (used.name == connector.LAYERWISE):  # Only the script's name tells which proxy it is.
        message = _("the layerwise connector and the layerwise proxy go only with each other")
        yield fault("warn", process, message, _("Leave the router's program to pdwizard, or name the matching script."))
    if layerwise_proxy and is_wildcard(router.needs.http.address):
        message = _("the layerwise proxy refuses to listen on all interfaces")
        yield fault("fail", process, message, "--set 'router.host=${host.address}'")


def on_host(process: Process, facts: ProcessFacts, hardware: Hardware) -> Iterator[Result]:
    plugin = {"CANN": "vllm-ascend", "MUSA": "vllm-musa"}.get(hardware.toolkit or "")
    if not (plugin and facts.python and "vllm" in facts.python.modules):
        return
    built = re.search(r"__device_type__ = '(\w+)'", facts.survey.text if facts.survey else "")
    version = facts.python.packages.get(plugin)
    if version is None:
        message = _("{package} is not installed").format(package=plugin)
        yield Result("fail", message, facts.python.executable, _("Use the vendor's vLLM image."))
    elif built and hardware.build and built[1] != hardware.build:
        message = _("{package} was built for {built}, and this chip is {chip}")
        yield Result(
            "fail",
            message.format(package=plugin, built=built[1], chip=hardware.build),
            f"vllm_ascend/_build_info.py: {built[0]}",
            _("Use the image for this family of chips, or build the package on it."),
        )
    else:
        yield Result("pass", f"{plugin} {version}")
    if hardware.build:
        yield from _ascend_limits(process, facts)


def _ascend_limits(process: Process, facts: ProcessFacts) -> Iterator[Result]:
    found, tp = facts.weights.get("model"), process.needs.sizing.tp
    config = (found and found.config) or {}
    heads = config.get("num_attention_heads")
    # Models with sparse attention have an operator of their own.
    plain_mla = config.get("kv_lora_rank") and "index_topk" not in config and isinstance(heads, int)
    if plain_mla and heads and not process.has("enforce-eager") and heads // tp not in _MLA_HEADS:
        yield Result(
            "warn",
            _("{role}: in graph mode MLA may need 32, 64 or 128 heads on each card").format(role=process.role),
            _("{heads} heads over TP {tp}").format(heads=heads, tp=tp),
            _("Lower tensor-parallel-size, or set enforce-eager."),
        )
    used, reserved = Connector.read(process.role, process.flag(FLAG)), 20000 + 1000 * len(facts.devices)
    if used.is_ascend and 20000 <= int(used.port) < reserved:
        message = _("kv_port is among the ports that the transport picks at random")
        fix = _("Set kv_port to {port} or more.").format(port=reserved)
        yield Result("warn", message, f"kv_port {used.port}; 20000-{reserved - 1}", fix)


def _unknown_connectors(processes: Sequence[Process]) -> Iterator[str]:
    for used in (Connector.read(one.role, one.flag(FLAG)) for one in processes if one.role != ROUTER):
        if used.name and used.name not in connector.KNOWN and "kv_connector_module_path" not in used.config:
            close = get_close_matches(used.name, connector.KNOWN, n=1, cutoff=0.8)
            guess = " " + _("Did you mean {name}?").format(name=close[0]) if close else ""
            text = _("pdwizard does not know the KV connector {name}.{guess} It is passed on, with no ports added.")
            yield text.format(name=used.name, guess=guess)


def warnings(processes: Sequence[Process]) -> list[str]:
    return [*_unknown_connectors(processes), *routing.warnings(processes)] + [
        _("You set {flag}, but each {role} process needs its own.").format(flag=flag.name, role=process.role)
        for process in processes
        for flag in process.flags
        if flag.name in ("node-rank", "data-parallel-rank", "data-parallel-start-rank")
        and flag.given.origin == "operator"
        and process.slot.nodes * (process.slot.processes or 1) > 1
    ]
