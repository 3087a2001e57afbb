"""The model's files, and whether this chip and this split can load them."""

import re
from collections.abc import Iterator

from pdwizard.base.facts import Output, Weights
from pdwizard.base.findings import Result
from pdwizard.base.i18n import _, ngettext
from pdwizard.base.plan import Process
from pdwizard.base.settings import Setting
from pdwizard.base.wording import gib, some
from pdwizard.checks.subject import Subject, excerpt, unreadable
from pdwizard.sizing.estimate import split_faults
from pdwizard.sizing.model import Model


def weights(subject: Subject) -> Iterator[Result]:
    """The model and its draft have a valid config.json, and each shard in the index is whole and no LFS pointer.

    For llama.cpp: each file is there with all its parts, and starts as GGUF does.
    """
    for process, facts in subject.workers:
        for flag in process.needs.weights:
            option = "--model-path" if flag.name == process.model else "--draft-path"
            if process.needs.gguf:
                yield _gguf(
                    flag, facts.ggufs.get(flag.name), option if flag.name == process.model else f"--set {flag.name}"
                )
            else:
                yield from _folder(flag.text, facts.folders.get(flag.name), facts.weights.get(flag.name), option)


def _gguf(flag: Setting, listing: Output | None, option: str) -> Result:
    path, fix = flag.text, _("Copy a GGUF file to this host, and name it with {option}.").format(option=option)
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
    fix = _("Copy the model to this host, or name its folder with {option}.").format(option=option)
    if listing is None or listing.timed_out:
        yield unreadable(path, listing)
        return
    names = listing.text.splitlines()
    holds = _("It holds: {names}").format(names=some(names, 8) or "-")
    if listing.status:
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
    again = _("Copy or download those files again.")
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


def quantisation(subject: Subject) -> Iterator[Result]:
    """FP8 weights go only to a chip that runs FP8."""
    kind = subject.plan.hardware.cards
    for process, facts in subject.workers:
        if not (kind and facts.devices and (found := facts.weights.get(process.model)) and found.config):
            continue
        method = str(Model.of(found.config).quantisation.get("quant_method", ""))
        signs = {
            f"quantization_config.quant_method: {method}": "fp8" in method.lower(),
            _("The files hold FP8 tensors."): any("F8_" in dtype for dtype in found.tensor_bytes),
            f"--quantization {process.flag('quantization')}": "fp8" in process.flag("quantization"),
        }
        name = facts.devices[0].name
        if not (evidence := "\n".join(sign for sign, seen in signs.items() if seen)):
            yield Result("pass", _("the weights are not FP8"))
        elif re.fullmatch(kind.no_fp8, name):
            yield Result(
                "fail", _("{chip} does not run FP8").format(chip=name), evidence, _("Use BF16 or W8A8 weights.")
            )
        else:
            yield Result("pass", _("FP8 weights on {chip}").format(chip=name))


def split_results(model: Model, process: Process) -> Iterator[Result]:
    for name, size, by, ways in split_faults(model, process.needs.sizing):
        yield Result(
            "fail",
            _("{role}: {name} ({size}) does not divide by {by} ({ways})").format(
                role=process.role, name=name, size=size, by=by, ways=ways
            ),
            "config.json",
            _("Choose a parallel size that divides it."),
        )


def shape(subject: Subject) -> Iterator[Result]:
    """The heads, experts and FP8 blocks in the real config.json divide by TP and EP."""
    for process, facts in subject.workers:
        # On a CPU the engine pads the heads.
        if (
            process.cards
            and (found := facts.weights.get(process.model))
            and (model := Model.of(found.config or {})).heads
        ):
            yield from list(split_results(model, process)) or [Result("pass", _("heads and experts divide evenly"))]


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
            yield Result(
                "fail", message, f"config.json: {longest}", _("Lower it to {most} or less.").format(most=longest)
            )
