"""The constraints that vLLM and vllm-ascend assert as they start, or only at the first request."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from pdwizard.base.deployment import is_wildcard
from pdwizard.base.facts import ProcessFacts
from pdwizard.base.findings import Result
from pdwizard.base.i18n import _
from pdwizard.base.plan import Process
from pdwizard.base.preset import DECODE, PREFILL, ROUTER, Hardware
from pdwizard.engines.flags import Rule, broken
from pdwizard.engines.vllm import connector, routing
from pdwizard.engines.vllm.connector import FLAG, Connector
from pdwizard.engines.vllm.needs import SERVE
from pdwizard.engines.vllm.wiring import DP, TP

_MLA_HEADS = (32, 64, 128)


def constraints(process: Process, processes: Sequence[Process]) -> Iterator[Result]:
    slot, dp = process.slot, process.needs.sizing.replicas
    local = process.flag(f"{DP}-local")
    balanced_outside = slot.processes or process.has("data-parallel-rank") or process.has("data-parallel-hybrid-lb")
    rules: list[Rule] = [
        (
            slot.processes and dp != slot.processes * slot.nodes,
            (DP,),
            _("data-parallel-size must equal its processes, {count}").format(count=(slot.processes or 0) * slot.nodes),
            _("Remove the flag, and change --processes or --nodes instead."),
        ),
        (
            local.isdecimal() and not balanced_outside and not process.has("nnodes") and int(local) * slot.nodes != dp,
            (DP, f"{DP}-local"),
            _("the nodes' local ranks do not add up to data-parallel-size"),
            _("Remove data-parallel-size-local: it follows from the number of nodes."),
        ),
        (
            process.has("nnodes") and slot.nodes % dp,
            (DP, "nnodes"),
            _("data-parallel-size and the number of nodes must divide one another"),
            _("Change one of them."),
        ),
        (
            process.has("headless") and str(process.needs.program.name) != SERVE,
            ("headless",),
            _("only `vllm serve` runs on several nodes"),
            f"--program {process.role}={SERVE}",
        ),
    ]
    yield from broken(process, rules)
    roles = {one.role: one for one in processes}
    if process.role in connector.KV_ROLES and roles.keys() == {PREFILL, DECODE, ROUTER}:
        yield from broken(process, _transfer_rules(process, roles))


def _transfer_rules(process: Process, roles: dict[str, Process]) -> Iterator[Rule]:
    used, theirs = (Connector.read(one.role, one.flag(FLAG)) for one in (process, roles[PREFILL]))
    wanted, router = connector.KV_ROLES[process.role], roles[ROUTER]
    program = str(router.needs.program.name)
    yield not used.name, (), _("it has no KV connector"), _("Name one as kv_connector in kv-transfer-config.")
    yield used.name != theirs.name, (FLAG,), _("prefill has another KV connector"), _("Give both the same one.")
    yield (
        used.name and used.config.get("kv_role") not in (wanted, "kv_both"),
        (FLAG,),
        _("kv_role must be {wanted}").format(wanted=wanted),
        _("Leave it out: it follows from the role."),
    )
    if not used.is_ascend:
        return
    for role in connector.KV_ROLES:
        sizing, written = roles[role].needs.sizing, used.sizes(role)
        real = {"dp_size": sizing.replicas, "tp_size": sizing.tp}
        yield (
            not isinstance(written, dict) or not real.items() <= written.items(),
            (FLAG,),
            _("the connector's sizes for {role} are not DP {dp_size} and TP {tp_size}").format(role=role, **real),
            _("Leave them out of kv_connector_extra_config: they follow from the plan."),
        )
    yield (
        used.name == "MooncakeConnectorV1"
        and process.role == DECODE
        and process.needs.sizing.tp > roles[PREFILL].needs.sizing.tp,
        (TP,),
        _("MooncakeConnectorV1 needs a prefill TP no smaller than decode's"),
        _("Lower decode's, or raise prefill's."),
    )
    layerwise = used.name == connector.LAYERWISE
    yield (
        process.role == PREFILL and layerwise != (program.endswith(".py") and routing.is_layerwise(program)),
        (),
        _("the layerwise connector and the layerwise proxy go only with each other"),
        _("Leave the router's program to pdwizard, or name the matching script."),
    )
    yield (
        process.role == PREFILL and layerwise and is_wildcard(router.needs.http.address),
        (),
        _("the layerwise proxy refuses to listen on all interfaces"),
        "--set 'router.host=${host.address}'",
    )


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
    return list(_unknown_connectors(processes)) + [
        _("You set {flag}, but each {role} process needs its own.").format(flag=flag.name, role=process.role)
        for process in processes
        for flag in process.flags
        if flag.name in ("node-rank", "data-parallel-rank", "data-parallel-start-rank")
        and flag.given.origin == "operator"
        and process.slot.nodes * (process.slot.processes or 1) > 1
    ]
