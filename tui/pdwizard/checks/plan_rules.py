"""Faults in the plan itself."""

import ipaddress
import re
from collections.abc import Iterator
from dataclasses import replace

from pdwizard.base.findings import Result
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan, Process
from pdwizard.base.preset import DECODE, PREFILL
from pdwizard.checks.weights import split_results
from pdwizard.engines import engine_named
from pdwizard.sizing.model import Model


def engine_rules(plan: Plan) -> Iterator[Result]:
    """The flags meet the constraints that the engine's source asserts at start-up."""
    engine = engine_named(plan.preset.engine)
    roles = {process.role: process for process in plan.processes}
    for process in plan.workers:
        yield from engine.constraints(process, roles)


def whole(plan: Plan) -> Iterator[Result]:
    """An imported deployment has all its roles and ranks. A part cannot give the answer that `up` waits for."""
    if plan.missing:
        fix = _("Import all its scripts together. To start this part alone: up --skip-checks --keep.")
        yield Result("fail", _("a part of a deployment cannot answer"), ", ".join(plan.missing), fix)


def checkout(plan: Plan) -> Iterator[Result]:
    """A preset that runs the vendor's playbook has been given your checkout and the image."""
    yield from engine_named(plan.preset.engine).missing_inputs(plan)


def published_shape(plan: Plan) -> Iterator[Result]:
    """The published model's heads and experts divide by TP and EP. It only warns if you name other weights."""
    for process in plan.workers:
        theirs = process.flag(process.model) == plan.preset.model_path
        for result in split_results(Model(plan.preset.shape), process, engine_named(plan.preset.engine)):
            evidence = _("{model}, as published").format(model=_(plan.preset.model))
            yield replace(result, status=result.status if theirs else "warn", evidence=evidence)


def agreement(plan: Plan) -> Iterator[Result]:
    """Prefill and decode have the same page size, KV cache type and transfer backend."""
    roles = {process.role: process for process in plan.workers}
    if PREFILL not in roles or DECODE not in roles:
        return
    for flag, default in engine_named(plan.preset.engine).MUST_AGREE.items():
        given = (roles[role].flag(flag) for role in (PREFILL, DECODE))
        prefill, decode = (default if value in ("", "auto") else value for value in given)
        if prefill != decode:
            yield Result(
                "fail" if prefill and decode else "warn",  # An unset one is chosen by the engine, and may match.
                _("prefill and decode disagree on {flag}").format(flag=flag),
                f"prefill: {prefill or '-'}, decode: {decode or '-'}",
                _("Give both the same value. The engine would only fail at the first request."),
            )


def transfer_backend(plan: Plan) -> Iterator[Result]:
    """SGLang P/D on Ascend uses the `ascend` transfer backend, or Mooncake with its Ascend transport switched on."""
    for process in plan.workers:
        yield from engine_named(plan.preset.engine).transfer_faults(process, plan.hardware)


def deepep_limits(plan: Plan) -> Iterator[Result]:
    """On 910B with SGLang: DeepEP's limits, and no `ascend_fuseep`. Seen with GLM-5; other models only warn."""
    limits = plan.hardware.deepep
    for process in plan.workers:
        if limits is None or plan.preset.engine != limits.engine:
            return
        same_model = plan.preset.model == limits.seen_with
        backend = process.flag("moe-a2a-backend")
        seen = _("Seen with {model} on {hardware}.").format(model=limits.seen_with, hardware=_(plan.hardware.title))
        faults = []
        if backend in limits.missing_backends:
            faults.append(
                (
                    _("{backend} needs an operator that this chip lacks").format(backend=backend),
                    "moe-a2a-backend=deepep",
                )
            )
        elif backend == "deepep":
            if (mode := process.flag("deepep-mode") or "auto") != limits.mode:
                faults.append(
                    (_("deepep-mode {mode} crashes on this chip").format(mode=mode), f"deepep-mode={limits.mode}")
                )
            for flag in ("max-prefill-tokens", "chunked-prefill-size"):
                value = process.flag(flag)
                over = int(value) > limits.prefill_tokens if value.isdecimal() else flag == "max-prefill-tokens"
                if over and process.role != DECODE:
                    message = _("with DeepEP, {flag} must be at most {most}").format(
                        flag=flag, most=limits.prefill_tokens
                    )
                    faults.append((message, f"{flag}={limits.prefill_tokens}"))
        elif same_model:
            evidence = seen + " " + _("That one run also had too many prefill tokens.")
            yield Result(
                "warn", _("without DeepEP the answers may be garbage"), evidence, "--set moe-a2a-backend=deepep"
            )
        for message, change in faults:
            yield Result("fail" if same_model else "warn", message, seen, f"--set {process.role}.{change}")


def variables(plan: Plan) -> Iterator[Result]:
    """`ASCEND_RT_VISIBLE_DEVICES` ascends, `HCCL_IF_IP` is numeric, and `ASCEND_MF_STORE_URL` is one valid URL."""
    for process in plan.workers:
        yield from _variables(process)
    urls = {process.variables.get("ASCEND_MF_STORE_URL", "") for process in plan.workers}
    if any(urls) or any("memfabric_hybrid" in process.needs.imports for process in plan.workers):
        url = re.fullmatch(r"tcp://([\w.-]+|\[[\w:]+\]):\d+", min(urls))
        if len(urls) > 1 or not url:
            fix = _("Set it on all workers to tcp://{address}:PORT, with a free port.").format(
                address=plan.workers[0].host.fabric
            )
            evidence = ", ".join(sorted(url or "-" for url in urls))
            # Where the plan sets none, the hosts' own environment may.
            yield Result("fail" if any(urls) else "warn", _("ASCEND_MF_STORE_URL is not one valid URL"), evidence, fix)


def _variables(process: Process) -> Iterator[Result]:
    visible = process.variables.get("ASCEND_RT_VISIBLE_DEVICES", "")
    numbers = [int(word) for word in re.findall("[0-9]+", visible)]
    if numbers != sorted(set(numbers)):
        fix = f"--env {process.role}.ASCEND_RT_VISIBLE_DEVICES=" + ",".join(map(str, sorted(set(numbers))))
        yield Result("fail", _("ASCEND_RT_VISIBLE_DEVICES must be in ascending order"), visible, fix)
    if address := process.variables.get("HCCL_IF_IP"):
        try:
            ipaddress.ip_address(address.partition("%")[0])
        except ValueError:
            yield Result(
                "fail",
                _("HCCL_IF_IP must be a numeric address"),
                address,
                _("Write the host as HOST=FABRIC_ADDRESS, or unset it."),
            )
