"""Finds the source of a model's files, and what each host lacks of them. Nothing here writes to a model's folder."""

from collections import defaultdict

from pdwizard.actions.hosts.fleet import each
from pdwizard.actions.stage.comparing import compare, is_weights
from pdwizard.actions.stage.crew import BadSource, for_each
from pdwizard.actions.stage.hubs import list_hub, variables_of
from pdwizard.actions.stage.reading import Reader
from pdwizard.actions.stage.shipments import Delivery, File, Shipment, Spot
from pdwizard.actions.stage.sources import Hub, Source, Stored, read_source
from pdwizard.actions.stage.wanted import spot_of
from pdwizard.base.errors import InputError, PdwizardError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.wording import some

SOURCE_OPTIONS = {"weights": "--from", "draft": "--draft-from", "image": "--from"}


class NoSource(PdwizardError):
    """The operator named none, and the hosts settle on none."""


def survey_weights(reader: Reader, plan: Plan, shipment: Shipment, source: Source | None) -> None:
    for_each(shipment.deliveries, lambda delivery: reader.listing(delivery.spot))
    if not shipment.having("lacking"):
        return
    origin = source or _most_held(reader, shipment) or _published(plan, shipment)
    if isinstance(origin, Hub):
        askers = sorted(shipment.having("lacking"), key=lambda delivery: -_bytes_held(reader, delivery.spot))
        list_hub(reader.crew, shipment, origin, variables_of(plan), askers)
    elif isinstance(origin, Stored):
        _list_folder(reader, shipment, _stored(reader, plan, shipment, origin))
    else:
        _list_folder(reader, shipment, origin)
    shipment.size = sum(file.size for file in shipment.files)
    _refuse_other_split(shipment)
    compare(reader, shipment)


def _bytes_held(reader: Reader, spot: Spot) -> int:
    listing = reader.listing(spot)
    return sum(listing.sizes.values()) + sum(listing.parts.values())


def _stored(reader: Reader, plan: Plan, shipment: Shipment, source: Stored) -> Spot:
    """The operator's word is taken for it, so a fault that the checks would find is only a note."""
    option, files = SOURCE_OPTIONS[shipment.cargo], shipment.deliveries[0].spot.only
    if files and not source.path.endswith(".gguf"):
        source = Stored(source.host, f"{source.path}/{files[0]}")
    spot = spot_of(plan, source, is_file=bool(files))
    listing = reader.listing(spot)
    if listing.broken:
        message = _("links in {path} lead nowhere: {names}").format(path=spot, names=some(listing.broken))
        raise InputError(message, where=option, fix=_("Mend or remove them."))
    if len(listing.sizes) < max(len(spot.only), 1):
        message = _("{path} is missing or empty").format(path=spot)
        raise InputError(message, where=option, fix=_("Name the folder that holds config.json, or the GGUF file."))
    shipment.notes += [_("At the source: {fault}").format(fault=fault) for fault in reader.faults(spot)]
    return spot


def _list_folder(reader: Reader, shipment: Shipment, origin: Spot) -> None:
    """The hosts hash what they have meanwhile."""
    sizes = reader.listing(origin).sizes

    def hash_alike(spot: Spot) -> None:
        reader.hashes(spot, [name for name, size in reader.listing(spot).sizes.items() if sizes.get(name) == size])

    list(each([origin, *(delivery.spot for delivery in shipment.having("lacking"))], hash_alike))
    shipment.files = reader.files(origin)
    shipment.origin, shipment.source = origin, str(origin)


def _most_held(reader: Reader, shipment: Shipment) -> Spot | None:
    """A host whose copy passes the checks, and is the same as most others that do."""
    copies: dict[Delivery, list[File]] = {}

    def read(delivery: Delivery) -> None:
        listing = reader.listing(delivery.spot)
        if listing.sizes and not listing.broken and not reader.faults(delivery.spot):
            copies[delivery] = reader.files(delivery.spot)

    for_each(shipment.deliveries, read)
    camps: dict[object, list[Delivery]] = defaultdict(list)
    for delivery in filter(copies.__contains__, shipment.deliveries):
        core = (file.sha256 for file in copies[delivery] if is_weights(file.name) or file.name == "config.json")
        camps[frozenset(core)].append(delivery)
    if not camps:
        return None
    holders = largest_camp(list(camps.values()), shipment)
    held = {holder: set(copies[holder]) for holder in holders}  # The fullest wins: the others may lack a tokenizer.
    return max(holders, key=lambda holder: sum(files <= held[holder] for files in held.values())).spot


def largest_camp(camps: list[list[Delivery]], shipment: Shipment) -> list[Delivery]:
    """Each camp is the hosts that hold the same. With a tie, only the operator knows which is right."""
    first, *others = sorted(camps, key=len, reverse=True)
    if not others or len(others[0]) < len(first):
        return first
    sides = " | ".join(some([delivery.spot.place.label for delivery in camp]) for camp in (first, *others))
    message = _("the hosts hold different copies, and none has a majority: {hosts}").format(hosts=sides)
    path = "/PATH/image.tar" if shipment.cargo == "image" else first[0].spot.path
    fix = _("Name the right one with {option}, such as {source}")
    source = f"{first[0].spot.place.label}:{path}"
    raise NoSource(message, fix=fix.format(option=SOURCE_OPTIONS[shipment.cargo], source=source))


def _published(plan: Plan, shipment: Shipment) -> Source:
    published = getattr(plan.preset.published, shipment.cargo)
    option = SOURCE_OPTIONS[shipment.cargo]
    if published is None:
        fix = _("Say where it is with {option}: HOST:/PATH, a path on this machine, modelscope:ID or hf:ID.")
        raise NoSource(_("no host has a whole copy"), fix=fix.format(option=option))
    shipment.notes.append(_("No host has a whole copy. This is the one that the preset names."))
    return read_source(published, "published")


def _refuse_other_split(shipment: Shipment) -> None:
    for delivery in shipment.deliveries:
        if delivery.spot.only and len(delivery.spot.only) != len(shipment.files):
            message = _("{path} is not split into the same number of parts as its source")
            fix = _("End its name as the source's ends: {name}").format(name=shipment.files[0].name)
            raise BadSource(message.format(path=delivery.spot.path), where=delivery.spot.place.label, fix=fix)
