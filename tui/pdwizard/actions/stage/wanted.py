"""Where a plan expects its weights and its image. Spare hosts count, so that they are ready to take over."""

import sys
from dataclasses import replace

from pdwizard.actions.stage.shipments import Delivery, Shipment, Spot
from pdwizard.actions.stage.sources import Stored
from pdwizard.base.deployment import LOCAL, Host
from pdwizard.base.errors import InputError
from pdwizard.base.findings import Cargo
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.settings import Word

_PATH_OPTIONS = {"weights": "--model-path", "draft": "--draft-path"}


def hosts_of(plan: Plan) -> list[Host]:
    hosts = {host.label: host for host in (*plan.hosts, *plan.spare_hosts)}
    return list(hosts.values())


def place_of(plan: Plan, host: Host) -> Host:
    """A container that is yet to be made will mount the host's own folder. One that is there may not."""
    container = None if plan.image else host.container or plan.answers.container
    return host.model_copy(update={"container": container, "runtime": host.runtime or plan.answers.runtime})


def pythons_of(plan: Plan, host: Host) -> tuple[Word, ...]:
    """The engine's comes first, since it is likely to have the hubs' clients."""
    process = next(iter(plan.on(host) or plan.processes))
    engines = Word.path(host.python) if host.python else process.python
    return engines, Word(("python3",))


def weights_wanted(plan: Plan, cargo: Cargo, *, has_source: bool) -> list[Shipment]:
    """Roles that name different folders may mean different weights, unless the operator gives one source."""
    paths: dict[str, list[tuple[Host, str]]] = {}
    for process in plan.workers:
        for flag in process.needs.weights:
            if (flag.name == process.model) == (cargo == "weights"):
                written = "" if has_source else str(flag.given.value)
                paths.setdefault(written, []).append((process.host, flag.text))
    for first in list(paths.values())[:1]:
        first += [(spare, _spares_path(plan, cargo, spare) or first[0][1]) for spare in plan.spare_hosts]
    return [_shipment(plan, cargo, group) for group in paths.values()]


def _spares_path(plan: Plan, cargo: Cargo, spare: Host) -> str | None:
    if cargo == "weights":
        return spare.model_path or plan.answers.model_path
    return plan.answers.draft_path


def _shipment(plan: Plan, cargo: Cargo, paths: list[tuple[Host, str]]) -> Shipment:
    spots = dict.fromkeys(_spot(plan, host, path, is_file=plan.workers[0].needs.gguf) for host, path in paths)
    shipment = Shipment(cargo, paths[0][1], [Delivery(spot) for spot in spots])
    for _host, path in paths:
        if not path.startswith(("/", "~/")):
            message = _("{path} is not a full path, so there is no place to copy to").format(path=path)
            fix = _("Name the place on the hosts with {option}.").format(option=_PATH_OPTIONS[cargo])
            shipment.error = InputError(message, fix=fix)
    return shipment


def _spot(plan: Plan, host: Host, path: str, *, is_file: bool) -> Spot:
    place, pythons = place_of(plan, host), pythons_of(plan, host)
    if is_file:
        return Spot.of_file(place, pythons, path)
    return Spot(place, pythons, path.rstrip("/") or "/")


def spot_of(plan: Plan, source: Stored, *, is_file: bool) -> Spot:
    """On one of the plan's hosts, a folder is as the engine sees it, and a saved image as the runtime does."""
    spot = _spot(plan, source.host or Host(name=LOCAL), source.path, is_file=is_file)
    if source.host is None:
        return replace(spot, place=Host(name=LOCAL), pythons=(Word((sys.executable,)),), is_here=True)
    if source.is_image or source.host not in hosts_of(plan):
        return replace(spot, place=spot.place.outside)
    return spot
