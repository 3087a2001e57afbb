"""Reads the operator's own weights on the hosts, and says how they could be served."""

import re
from dataclasses import replace

from pdwizard.actions.choose.scan import scan_hosts_and_weights
from pdwizard.actions.hosts.connect import AskTrust
from pdwizard.actions.workspace import Workspace
from pdwizard.advice import offers
from pdwizard.advice.offer import Advice
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import HostError, InputError, PdwizardError
from pdwizard.base.facts import Output, ProcessFacts, Weights
from pdwizard.base.i18n import _
from pdwizard.base.survey import Scan, Survey
from pdwizard.base.wording import some
from pdwizard.render.probe import MODEL


def advice_for(workspace: Workspace, site: Deployment, ask: AskTrust) -> Advice:
    """The first host that has the weights sets the hardware. Any host that is left out gets a note."""
    path, catalog = re.sub(r"(?<=[^/~])/+$", "", site.model_path or ""), workspace.catalog
    read = scan_hosts_and_weights(workspace, site.model_copy(update={"model_path": path}), ask)
    held: dict[str, Weights | int] = {}
    errors: list[PdwizardError] = []
    for survey, facts in read:
        try:
            found = _held(survey, facts, path)
        except PdwizardError as error:
            errors.append(error)
            continue
        first = next((one for one, _facts in read if one.host in held), survey)
        if survey.hardware == first.hardware and _is_same(found, held.get(first.host, found)):
            held[survey.host] = found
        else:
            errors.append(
                InputError(_("its cards or weights are not those of {host}").format(host=first.host), where=survey.host)
            )
    if not held:
        raise errors[0]
    scan = Scan.of(site, [survey for survey, _facts in read if survey.host in held])
    found, recipes = next(iter(held.values())), list(catalog.recipes.values())
    if isinstance(found, int):
        advice = offers.for_gguf(recipes, catalog.hardware, scan, path, found, workspace.sketch)
    else:
        hardware = catalog.hardware[str(next(iter(scan.surveys.values())).hardware)]
        advice = offers.for_folder(recipes, hardware, scan, path, found, workspace.sketch)
    skipped = [
        _("Left out {host}: {reason}").format(host=one.where, reason=one.message.partition("\n")[0]) for one in errors
    ]
    return replace(advice, notes=(*advice.notes, *skipped))


def _is_same(one: Weights | int, other: Weights | int) -> bool:
    return one.sizes == other.sizes if isinstance(one, Weights) and isinstance(other, Weights) else one == other


def _held(survey: Survey, facts: ProcessFacts, path: str) -> Weights | int:
    """A folder's weights, or a GGUF file's size."""
    if survey.error:
        raise HostError(survey.error, where=survey.host)
    if path.endswith(".gguf"):
        return _gguf_size(facts.ggufs.get(MODEL), path, survey.host)
    if not survey.hardware:
        fix = _("Add a hardware profile of your own; `pdwizard scan` shows the cards.")
        raise HostError(_("no profile is for these cards"), where=survey.host, fix=fix)
    listing, found = facts.folders.get(MODEL), facts.weights.get(MODEL)
    fix, again = (
        _("Name the folder that holds config.json and the weights, or a .gguf file."),
        _("Copy the model again."),
    )
    if listing is None or listing.status:
        message = _("cannot read the folder {path}").format(path=path)
    elif "config.json" not in (names := listing.text.splitlines()):
        message = _("{path} has no config.json. It holds: {names}").format(path=path, names=some(names, 6) or "-")
    elif found is None:
        fix = _("Name a Python 3 interpreter there, or a container that has one.")
        raise HostError(_("could not read the files in {path}").format(path=path), where=survey.host, fix=fix)
    elif found.faults:
        message, fix = _("files in {path} are missing, cut short or Git LFS pointers: {names}"), again
        message = message.format(path=path, names=some(list(found.faults)))
    elif not found.config:
        message = _("the config.json in {path} is not valid: {reason}").format(
            path=path, reason=found.config_error or "{}"
        )
        fix = again
    elif not found.sizes:
        message = _("{path} has no weight files").format(path=path)
    else:
        return found
    raise InputError(message, where=survey.host, fix=fix)


def _gguf_size(listing: Output | None, path: str, host: str) -> int:
    parts = re.findall(r"^(\d+) x(\w*) ", listing.text if listing and not listing.status else "", re.MULTILINE)
    split = re.search(r"-of-(\d{5})\.gguf$", path)
    if not parts:
        message = _("cannot read the file {path}")
    elif any(start != b"GGUF".hex() for _size, start in parts):
        message = _("{path} is not a GGUF file")
    elif split and len(parts) != int(split[1]):
        message = _("parts of {path} are missing")
    else:
        return sum(int(size) for size, _start in parts)
    raise InputError(message.format(path=path), where=host, fix=_("Check the path, or copy the file again."))
