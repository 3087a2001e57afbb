"""Reads the files that are to be imported, and hands each kind to its importer."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment, Host
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.files import inventory
from pdwizard.files.hosts import parse_hostfile
from pdwizard.files.io import expand, read_text
from pdwizard.importing import mindie
from pdwizard.importing.outcome import MODEL_PATH, Imported, ImportInput, ImportNotes, ImportQuestion, Source
from pdwizard.importing.passes import EXPORTED
from pdwizard.importing.scripts import from_scripts
from pdwizard.planning.sizes import hosts_needed, made_up_hosts
from pdwizard.store.hostfiles import with_hostfile

PASTED, PRESET = "pasted", "--preset"
# These set up a host, so they are sourced there and not read here.
_THE_HOSTS_OWN = re.compile(r"\.(bash.*|profile|zshrc)|set_?env.*|activate")
_SHELL = re.compile(r"(?m)\A#!|^[^#\n]*(vllm serve|-m +(sglang|vllm)|sglang serve|llama-server +-|^export \w)")


def _source(path: Path) -> Source:
    return Source(str(path), read_text(path), str(expand(path).parent))


def _in_order(paths: Iterable[Path]) -> list[Source]:
    """Rank 10 comes after rank 9."""
    files = sorted(filter(Path.is_file, paths), key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(9), path.name))
    return list(map(_source, files))


def read_sources(paths: Sequence[Path]) -> list[Source]:
    """A folder stands for its scripts and hostfile; an export, for the scripts of its processes."""
    sources: list[Source] = []
    for path in paths:
        folder = path.parent if path.name in ("run.sh", "stop.sh", "plan.sh") else path
        if os.path.isfile(folder / "plan.sh") and os.path.isfile(folder / "scripts/host.sh"):
            scripts = (one for one in folder.glob("scripts/*.sh") if not one.name.endswith(".introduce.sh"))
            sources += [one for one in _in_order(scripts) if EXPORTED.search(one.text)]
        elif os.path.isdir(path):
            sources += _in_order([*path.glob("*.sh"), *path.glob("hostfile*")])
        else:
            sources.append(_source(path))
    if not sources:
        raise InputError(_("it holds no .sh file"), where=str(paths[0]), fix=_("Name the scripts themselves."))
    return list({expand(source.name): source for source in sources}.values())


def pasted(text: str) -> Source:
    return Source(PASTED, re.sub("[\0\ud800-\udfff]", "\ufffd", text), os.getcwd())


def _is_shell(source: Source) -> bool:
    """A script may hold an inventory's words, in a here-document or in a command."""
    return source.name.endswith((".sh", ".bash", ".env")) or bool(_SHELL.search(source.text))


def _is_inventory(source: Source) -> bool:
    return not _is_shell(source) and inventory.form_of(source.text, source.name) != "plain"


def _hosts_in(source: Source) -> list[Host]:
    """A file that is not named as a hostfile must read as one, with a digit in every host."""
    if _is_shell(source) or mindie.is_config(source.text):
        return []
    if _is_inventory(source) and source.name != PASTED:
        return with_hostfile(Deployment(preset=""), Path(source.name), None).hosts
    name, has_settings = Path(source.name).name.lower(), re.search(r"(?m)^[A-Z_][A-Z0-9_]*=", source.text)
    if name.startswith("hostfile") or ("host" in name and not has_settings):
        return parse_hostfile(source.text, source.name)
    try:
        hosts = parse_hostfile(source.text, source.name)
    except InputError:
        return []
    return hosts if not has_settings and all(re.search(r"\d", host.name) for host in hosts) else []


def import_sources(
    workspace: Workspace, sources: Sequence[Source], name: str, answers: Mapping[str, str], hosts: Sequence[Host] = ()
) -> tuple[Imported, Plan]:
    """The plan is on made-up hosts if the files name none."""

    def beside(path: str) -> Source | None:
        folder, file = os.path.split(path)
        is_ours = any(one.folder == folder and one.name != PASTED for one in sources) and not _THE_HOSTS_OWN.fullmatch(
            file
        )
        if not (is_ours and not re.search("[\0\ud800-\udfff]", file) and os.path.isfile(path)):
            return None
        try:
            return _source(Path(os.path.relpath(path)))
        except InputError:
            return None

    catalog, first = workspace.catalog, sources[0]
    if re.search(r"(?m)^preset:(\s|$)", first.text) and first.name.lower().endswith((".yaml", ".yml")):
        fix = _("Give it to `pdwizard plan`, `pdwizard up` or `pdwizard --open`.")
        raise InputError(_("this is a deployment file already"), where=first.name, fix=fix)
    name = re.sub(r"[^\w.-]+", "-", name).strip("_.-")[:64] or "imported"
    given = ImportInput(sources, name, catalog.hardware, catalog.recipes, answers, hosts, beside=beside)
    if len(sources) == 1 and _is_inventory(first):
        imported = _from_inventory(workspace, first, given)
    else:
        for source in sources if len(sources) > 1 else ():
            if listed := _hosts_in(source):
                others = [one for one in given.sources if one is not source]
                given = replace(
                    given, sources=others or [source], hosts=hosts or listed, hostfile=Path(source.name).name
                )
        config = next((source for source in given.sources if mindie.is_config(source.text)), None)
        imported = mindie.from_config(config, given) if config else from_scripts(given)
        for source in given.sources if config else ():
            if source is not config:
                imported.findings.add("left out", source.name, _("the whole file: a MindIE config is imported alone"))
    deployment = imported.deployment
    count = hosts_needed(catalog.recipe(deployment.preset, first.name).preset, deployment)
    made_up = made_up_hosts(count if count > 1 else 0)
    try:
        return imported, workspace.plan(deployment.model_copy(update={"hosts": deployment.hosts or made_up}))
    except InputError as error:
        error.where = f"{first.name}: {error.where}"
        raise


def _from_inventory(workspace: Workspace, source: Source, given: ImportInput) -> Imported:
    """It holds the layout but not the model, so the preset is asked for."""
    if source.name == PASTED:
        raise InputError(_("an inventory is imported from its file"), where=PASTED, fix=_("Give the file's path."))
    findings, path = ImportNotes(), Path(source.name)
    presets = [recipe.preset for recipe in workspace.catalog.recipes.values() if recipe.preset.playbook]
    nodes = with_hostfile(Deployment(preset=""), path, presets[0]).roles["prefill"].nodes
    presets.sort(key=lambda preset: preset.roles["prefill"].nodes != nodes)
    question = ImportQuestion(PRESET, _("Which model is it for?"), source.name, tuple(preset.id for preset in presets))
    preset = workspace.catalog.recipe(given.answers.get(PRESET) or findings.assume(question), PRESET).preset
    start = Deployment(preset=preset.id, name=given.name)
    deployment = with_hostfile(start, path, preset).model_copy(update={"model_path": given.answers.get(MODEL_PATH)})
    return Imported(deployment, findings)
