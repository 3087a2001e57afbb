"""The model's files, and whether this chip and this split can load them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pdwizard.base.facts import Output, ProcessFacts, Weights
from pdwizard.base.findings import Result
from pdwizard.base.i18n import _, ngettext
from pdwizard.base.plan import Process
from pdwizard.base.settings import Setting
from pdwizard.base.wording import gib, some
from pdwizard.checks.subject import Subject, excerpt, unreadable
from pdwizard.engines.engine import Engine
from pdwizard.sizing.estimate import split_faults
from pdwizard.sizing.model import Model

_INDEX = "model.safetensors.index.json"


def weights(subject: Subject) -> Iterator[Result]:
    """The model and its draft have a valid config.json, and each shard in the index is whole and no LFS pointer.

    For llama.cpp: each file is there with all its parts, and starts as GGUF does.
    """
    for process, facts in subject.workers:
        for flag in process.needs.weights:
            stale = _stale_index(subject, process, flag.text, facts.weights.get(flag.name))
            yield from stale or _of_flag(process, facts, flag)


def _of_flag(process: Process, facts: ProcessFacts, flag: Setting) -> Iterator[Result]:
    is_model = flag.name == process.model
    if process.needs.gguf:
        results = [_gguf(flag.text, facts.ggufs.get(flag.name), "--model-path" if is_model else f"--set {flag.name}")]
    else:
        option = "--model-path" if is_model else "--draft-path"
        results = list(_folder(flag.text, facts.folders.get(flag.name), facts.weights.get(flag.name), option))
    for result in results:
        yield replace(result, lacks="weights" if is_model else "draft") if result.status == "fail" else result


def faults_at(path: str, facts: ProcessFacts, name: str) -> list[str]:
    """Why a folder or GGUF file that was read without a plan would not pass."""
    if name in facts.ggufs:
        results = [_gguf(path, facts.ggufs[name], "")]
    else:
        results = list(_folder(path, facts.folders.get(name), facts.weights.get(name), ""))
    return [result.message for result in results if result.status != "pass"]


def _stale_index(subject: Subject, process: Process, path: str, found: Weights | None) -> list[Result]:
    """SGLang's and vLLM's own loaders keep only the shards that this one index lists. Any other is never read."""
    if not (found and _INDEX in found.stale_indexes and "index" in subject.engine.ENFORCES) or found.faults:
        return []
    return [
        Result(
            "warn" if process.has("load-format") else "fail",
            _("{index} in {path} lists none of the weight files there").format(index=_INDEX, path=path),
            _("The engine loads only the files that it lists."),
            _("If it is left over from other weights, add .old to its name."),
        )
    ]


def _gguf(path: str, listing: Output | None, option: str) -> Result:
    fix = _("Copy a GGUF file here with `pdwizard stage`, or name one with {option}.").format(option=option)
    if listing is None:
        return unreadable(path)
    if listing.status:
        return Result("fail", _("cannot read the file {path}").format(path=path), excerpt(listing), fix)
    parts = re.findall(r"^(\d+) x(\w*) (.*)", listing.text, re.MULTILINE)
    if wrong := [name for _size, start, name in parts if bytes.fromhex(start) != b"GGUF"]:
        pointer = any(bytes.fromhex(start) == b"vers" for _size, start, _name in parts)
        evidence = some(wrong) + ("\n" + _("It looks like a Git LFS pointer.") if pointer else "")
        return Result("fail", _("{path} is not a GGUF file").format(path=path), evidence, fix)
    if (split := re.search(r"-of-(\d{5})\.gguf$", path)) and len(parts) != int(split[1]):
        return Result("fail", _("parts of {path} are missing").format(path=path), some([one[2] for one in parts]), fix)
    return Result("pass", _("GGUF, {size}, at {path}").format(size=gib(sum(int(one[0]) for one in parts)), path=path))


def _folder(path: str, listing: Output | None, found: Weights | None, option: str) -> Iterator[Result]:
    fix = _("Copy the model here with `pdwizard stage`, or name its folder with {option}.").format(option=option)
    if listing is None or listing.timed_out:
        yield unreadable(path, listing)
        return
    names = listing.text.splitlines()
    holds = _("It holds: {names}").format(names=some(names, 8) or "-")
    if listing.status and re.fullmatch(r"\w[\w.-]*/[\w.-]+", path):
        message = _("{path} is no folder, so the engine will look for it on a model hub").format(path=path)
        yield Result("unknown", message, excerpt(listing), fix)
    elif listing.status:
        yield Result("fail", _("cannot read the folder {path}").format(path=path), excerpt(listing), fix)
    elif "config.json" not in names:
        yield Result("fail", _("{path} has no config.json").format(path=path), holds, fix)
    elif found is None:
        yield unreadable(_("the files in {path}").format(path=path))
    elif found.faults:
        yield from _faults(path, found)
    elif found.config is None:
        yield Result("fail", _("the config.json in {path} is not valid").format(path=path), found.config_error, fix)
    elif not found.sizes:
        yield Result("fail", _("{path} has no weight files").format(path=path), holds, fix)
    else:
        message = ngettext(
            "{n} weight file, {size}, in {path}", "{n} weight files, {size}, in {path}", len(found.sizes)
        )
        yield Result("pass", message.format(n=len(found.sizes), size=gib(sum(found.sizes.values())), path=path))


def _faults(path: str, found: Weights) -> Iterator[Result]:
    again = _("Copy those files again, with `pdwizard stage`.")
    kinds = {
        "missing": (_("shards are missing from {path}"), again),
        "short": (_("shards in {path} are cut short"), again),
        "pointer": (
            _("{path} holds Git LFS pointers in place of files"),
            _("Run `git lfs pull` there, or copy the real files."),
        ),
        "unreadable": (
            _("files in {path} cannot be read or are damaged"),
            _("Check their permissions, or copy them again."),
        ),
    }
    for kind, (message, fix) in kinds.items():
        if names := [name for name, fault in found.faults.items() if fault == kind]:
            yield Result("fail", message.format(path=path), some(names), fix)


def expands_fp8(subject: Subject, facts: ProcessFacts) -> bool:
    kind = subject.plan.hardware.cards
    if not (kind and facts.devices and subject.plan.preset.engine in kind.fp8_expanded_by):
        return False
    return bool(re.fullmatch(kind.no_fp8, facts.devices[0].name))


def split_results(model: Model, process: Process, engine: Engine) -> Iterator[Result]:
    for fault in split_faults(model, process.needs.sizing):
        message = _("{role}: {name} ({size}) does not divide by {by} ({ways})")
        is_refused = fault.rule in engine.ENFORCES and process.cards  # On a CPU, SGLang pads the heads.
        yield Result(
            "fail" if is_refused else "warn",
            message.format(role=process.role, **fault._asdict()),
            "config.json",
            _("Choose a parallel size that divides it."),
        )


def shape(subject: Subject) -> Iterator[Result]:
    """The heads, experts and FP8 blocks in the real config.json divide by TP and EP.

    It fails only where the engine's source asserts that.
    """
    for process, facts in subject.workers:
        found = facts.weights.get(process.model)
        model = Model.of((found and found.config) or {})
        if not (process.cards and model.heads):
            continue
        if expands_fp8(subject, facts):
            model = Model({**model.config, "quantization_config": None})
        faults = list(split_results(model, process, subject.engine))
        yield from faults or [Result("pass", _("heads and experts divide evenly"))]


def context(subject: Subject) -> Iterator[Result]:
    """The context length is within the model's own. A model with RoPE scaling is left to the engine."""
    for process, facts in subject.workers:
        found, asked = facts.weights.get(process.model), process.needs.sizing.context
        forced = (
            any(map(process.has, ("json-model-override-args", "hf-overrides", "rope-scaling")))
            or {"SGLANG_ALLOW_OVERWRITE_LONGER_CONTEXT_LEN", "VLLM_ALLOW_LONG_MAX_MODEL_LEN"} & process.variables.keys()
        )
        if (
            found
            and asked
            and not forced
            and (longest := Model.of(found.config or {}).longest_context)
            and asked > longest
        ):
            message = _("{role}: a context of {asked} is longer than the model's").format(
                role=process.role, asked=asked
            )
            fix = _("Lower it to {most} or less.").format(most=longest)
            yield Result(subject.verdict_on("context"), message, f"config.json: {longest}", fix)
