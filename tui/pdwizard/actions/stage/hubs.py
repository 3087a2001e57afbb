"""Asks a hub for a model's files, from a host that has its client and reaches it."""

import os
import re
from dataclasses import replace
from typing import Any

from pdwizard.actions.hosts.agent import NoPython
from pdwizard.actions.hosts.fleet import each
from pdwizard.actions.stage.crew import BadSource, Crew
from pdwizard.actions.stage.shipments import Delivery, Download, File, Shipment, Spot, with_its_parts
from pdwizard.actions.stage.sources import HUBS, Hub
from pdwizard.base.errors import HostError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.wording import some
from pdwizard.onhost import hubs
from pdwizard.onhost.folders import MOST_FILES, is_inside

_LARGEST_UNLISTED = 64 << 20
_CLIENTS = {"hf": ("huggingface_hub",), "modelscope": ("modelscope", "modelscope_hub")}
_FOR_HUBS = re.compile(r"(?!HF_HUB_OFFLINE)(HF_|MODELSCOPE_).*|(?i:(https?|all|no)_proxy)|SSL_CERT_FILE|.*_CA_BUNDLE")
_MIRRORS = ("HF_ENDPOINT", "HF_HUB_DISABLE_XET", "MODELSCOPE_ENDPOINT", "MODELSCOPE_DOMAIN")
"""The operator's own apply on a host that has none. A token never travels."""
_NEVER_LOADED = re.compile(r"(onnx|openvino|coreml|original|metal|runs)/.*|.*\.(onnx|h5|msgpack|ot|tflite|gguf)")
_BESIDE_SAFETENSORS = re.compile(r"pytorch_model.*\.bin(\.index\.json)?|training_args\.bin")


def variables_of(plan: Plan) -> dict[str, str]:
    return {name: value for name, value in plan.workers[0].variables.items() if _FOR_HUBS.fullmatch(name)}


def list_hub(crew: Crew, shipment: Shipment, hub: Hub, variables: dict[str, str], askers: list[Delivery]) -> None:
    """Gives the shipment its origin and its files."""
    head, contents = first_to_reach(crew, hub, variables, askers)
    entries = _chosen(hub, contents["files"], head.spot)
    small = [entry for entry in entries if not entry["sha256"]]
    if unlisted := [entry["name"] for entry in small if entry["size"] > _LARGEST_UNLISTED]:
        message = _("it lists no sha256 for {names}").format(names=some(unlisted))
        raise BadSource(message, where=str(hub), fix=_("Use another mirror, or download it and name that folder."))
    hashes = crew.call(head.spot, hubs.small_hashes, hub.name, hub.model, contents["revision"], small)
    shipment.files = [File(entry["name"], entry["size"], entry["sha256"] or hashes[entry["name"]]) for entry in entries]
    shipment.origin = Download(hub, contents["revision"], [entry["name"] for entry in entries], variables)
    shipment.source = str(replace(hub, revision=contents["revision"]))
    shipment.deliveries.sort(key=lambda delivery: delivery is not head)
    if left_out := len(contents["files"]) - len(entries):
        shipment.notes.append(_("Files there that the engine does not load are left out: {n}.").format(n=left_out))


def first_to_reach(
    crew: Crew, hub: Hub, variables: dict[str, str], askers: list[Delivery]
) -> tuple[Delivery, dict[str, Any]]:
    """The others are asked only if the first cannot. From now on, its agent is the one that has the client."""
    mirrors = {name: os.environ[name] for name in _MIRRORS if name in os.environ}

    def ask(delivery: Delivery) -> dict[str, Any]:
        spot = replace(delivery.spot, packages=_CLIENTS[hub.name])
        crew.call(spot, hubs.configure, variables, mirrors)
        return crew.call(spot, hubs.contents, hub.name, hub.model, hub.revision)

    errors = []
    for group in (askers[:1], askers[1:]):
        for delivery, outcome in each(group, ask):
            if not isinstance(outcome, HostError):
                delivery.spot = replace(delivery.spot, packages=_CLIENTS[hub.name])
                return delivery, outcome
            if not isinstance(outcome, NoPython):
                errors.append(outcome)
    if errors:
        raise errors[0]
    message = _("no host's Python has the client of {hub}").format(hub=HUBS[hub.name])
    fix = _("Run `pip install {package}` on one host. Or download the model here, and name that folder.")
    raise BadSource(message, where=str(hub), fix=fix.format(package=_CLIENTS[hub.name][0]))


def _chosen(hub: Hub, entries: list[dict[str, Any]], target: Spot) -> list[dict[str, Any]]:
    by_name = {entry["name"]: entry for entry in entries if is_inside(entry["name"])}
    names = _gguf_names(hub, list(by_name), target) if target.only else _folder_names(list(by_name))
    if not 0 < len(names) <= MOST_FILES:
        message = _("it lists {n} files for the engine").format(n=len(names))
        raise BadSource(message, where=str(hub), fix=_("Check the model's id."))
    return [by_name[name] for name in names]


def _folder_names(names: list[str]) -> list[str]:
    names = [name for name in names if not _NEVER_LOADED.fullmatch(name)]
    if any(name.endswith(".safetensors") for name in names):
        return [name for name in names if not _BESIDE_SAFETENSORS.fullmatch(name)]
    return names


def _gguf_names(hub: Hub, names: list[str], target: Spot) -> list[str]:
    wanted = with_its_parts(hub.file) if hub.file else target.only
    if set(wanted) <= set(names):
        return list(wanted)
    offered = some([name for name in names if name.endswith(".gguf")], 8) or "-"
    fix = _("Write one of its files after the id and a /: {names}").format(names=offered)
    raise BadSource(_("it has no {name}").format(name=wanted[0]), where=str(hub), fix=fix)
