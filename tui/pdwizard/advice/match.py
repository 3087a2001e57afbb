"""Whether a launch has its hosts, cards, weights and engine among the scanned hosts."""

import re
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath
from typing import Any

from pdwizard.advice.offer import Match
from pdwizard.advice.site import answers_for, plain
from pdwizard.base.deployment import Host
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.preset import Preset, Recipe
from pdwizard.base.survey import Scan, Survey
from pdwizard.base.wording import hosts_count, some
from pdwizard.engines import engine_named
from pdwizard.engines.engine import Engine
from pdwizard.planning.sizes import hosts_as_published
from pdwizard.sizing.identity import Identity, of_preset, precision_in

Sketcher = Callable[[Recipe], Plan]


def has_engine(engine: Engine, survey: Survey) -> bool:
    """Whether the scan found the engine on this host. One that names nothing to look for brings itself."""
    if not (engine.PROGRAMS or engine.MODULES):
        return True
    if any(program in survey.programs for program in engine.PROGRAMS):
        return True
    return any(python.modules.intersection(engine.MODULES) for python in survey.pythons)


def is_named(name: str, path: str) -> bool:
    """GLM-5 is in GLM-5-w4a8, but not in GLM-5.2."""
    words = r"[\W_]?".join(re.findall(r"[^\W_]+", name.lower()))
    return bool(re.search(rf"(?<![a-z0-9]){words}(?![a-z0-9]|\.\d)", PurePosixPath(path).name.lower()))


def folders_for(preset: Preset, folders: Sequence[str]) -> list[str]:
    """By name alone: the preset's own folder, then others of its model and quantisation."""
    wanted = of_preset(preset)
    gguf = preset.model_path.endswith(".gguf")

    def is_alike(path: str) -> bool:
        name = PurePosixPath(path).name
        found = Identity("", 0, precision_in(name))
        same = found.precision == wanted.precision or not (found.is_quantised or wanted.is_quantised)
        return (
            is_named(preset.model, path)
            and same
            and not re.search("eagle|draft|distill", name.lower().replace(preset.model.lower(), ""))
        )

    kind = [path for path in folders if path.endswith(".gguf") == gguf]
    own = [path for path in kind if plain(PurePosixPath(path).name) == plain(PurePosixPath(preset.model_path).name)]
    return own + [path for path in kind if is_alike(path) or (gguf and "GGUF" in preset.model)]


def match(recipe: Recipe, scan: Scan, sketch: Sketcher, model_path: str | None = None) -> Match:
    """Picks the best hosts for a launch, and says what they lack.

    `model_path` is a folder that is known to be on all these hosts. A plan is built only if there are enough.
    """
    preset = recipe.preset
    hardware = recipe.hardware
    needed = hosts_as_published(preset)
    usable = scan.surveys
    if hardware.cards:
        usable = {host: survey for host, survey in usable.items() if survey.hardware == hardware.id}
    if not usable:
        return Match(_("other cards"), _("No scanned host has {hardware} cards.").format(hardware=_(hardware.title)))
    cards = 0
    if len(usable) >= needed:
        cards = max((card + 1 for process in sketch(recipe).processes for card in process.cards), default=0)
    paths = {
        host: [model_path] if model_path else folders_for(preset, survey.model_folders)
        for host, survey in usable.items()
    }

    def lacks(host: Host) -> tuple[bool, bool, bool]:
        survey = usable[host]
        return len(survey.devices) < cards, not paths[host], not has_engine(engine_named(preset.engine), survey)

    best = sorted(usable, key=lacks)[:needed]
    hosts = [host for host in usable if host in best]
    answers = _answers(recipe, scan, hosts, {host: paths[host][0] for host in hosts if paths[host]})
    few, bare, idle = (some([host.label for host in hosts if lacks(host)[n]]) for n in range(3))
    if len(hosts) < needed:
        detail = _("It needs {needed}, and the scan found {n} for it.").format(needed=hosts_count(needed), n=len(hosts))
        return Match(_("needs {needs}").format(needs=hosts_count(needed)), detail, answers=answers)
    if few:
        detail = _("It needs {n} cards in a host; there are fewer in {hosts}.").format(n=cards, hosts=few)
        return Match(_("few cards"), detail, answers=answers)
    if bare:
        detail = _("The scan found no folder named for this model on {hosts}.").format(hosts=bare)
        return Match(_("no weights"), detail, answers=answers)
    if preset.draft_path and "draft_path" not in answers:
        detail = _("The scan found no {name}, its draft model.").format(name=PurePosixPath(preset.draft_path).name)
        return Match(_("no draft"), detail, answers=answers)
    if idle:
        detail = _("The scan found no {engine} on {hosts}. Name a container, an image or an interpreter that has it.")
        word = _("no {engine}").format(engine=preset.engine)
        return Match(word, detail.format(engine=preset.engine, hosts=idle), close=True, answers=answers)
    detail = _("Its cards, weights and engine are on {hosts}.").format(hosts=some([host.label for host in hosts]))
    return Match(detail=detail, answers=answers)


def _answers(recipe: Recipe, scan: Scan, hosts: list[Host], paths: dict[Host, str]) -> dict[str, Any]:
    """A value on which the hosts differ stays with each host."""
    answers: dict[str, Any] = dict(answers_for(recipe, [scan.surveys[host] for host in hosts]))
    answers.pop("model_path", None)
    own: dict[Host, dict[str, str]] = {host: {} for host in hosts}
    for host in hosts:
        alone = answers_for(recipe, [scan.surveys[host]])
        found = {"model_path": paths.get(host), "python": alone.get("python")}
        found["nic"] = scan.surveys[host].nic if len(hosts) > 1 else None
        for key, value in found.items():
            if value and key not in answers:
                own[host][key] = value
    for key in ("model_path", "python", "nic"):
        if values := [settings[key] for settings in own.values() if key in settings]:
            answers[key] = values[0]
    # A NIC that nothing uses would only earn a warning.
    if len(hosts) == 1 and "${nic}" not in recipe.preset.model_dump_json():
        answers.pop("nic", None)
    placed = [
        host.model_copy(update={key: value for key, value in own[host].items() if value != answers[key]})
        for host in hosts
    ]
    return {**answers, **scan.way_in, "hosts": placed}
