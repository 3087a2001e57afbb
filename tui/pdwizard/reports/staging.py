"""What `stage` will do, how far it is, and what it did."""

from collections.abc import Sequence
from textwrap import indent

from pdwizard.actions.stage.progress import Reading
from pdwizard.actions.stage.shipments import Delivery, Download, Shipment, Spot
from pdwizard.base.findings import Cargo
from pdwizard.base.i18n import _, ngettext
from pdwizard.base.wording import bar, gib, some
from pdwizard.parsers.terminal import printable


def cargo_name(cargo: Cargo) -> str:
    return {"weights": _("Weights"), "draft": _("Draft model"), "image": _("Image")}[cargo]


def shipments(listed: Sequence[Shipment]) -> str:
    """The same before and after the copying. Hosts that fare alike are named together."""
    return "\n\n".join(map(_shipment, listed))


def _shipment(shipment: Shipment) -> str:
    lines = []
    if shipment.source:
        lines.append(_("From {source}: {size}").format(source=shipment.source, size=_size(shipment)))
    if shipment.has_work:
        lines += [*shipment.notes, *_route(shipment)]
    hosts: dict[str, list[str]] = {}
    for delivery in shipment.deliveries:
        if shipment.error is None or delivery.error:
            hosts.setdefault(standing(shipment, delivery), []).append(_name(shipment, delivery.spot))
    for text, names in hosts.items():
        sign, _space, rest = text.partition(" ")
        lines.append(f"{sign} {some(names, 8)}: " + rest.replace("\n", "\n  "))
    if shipment.error:
        lines.append("✗ " + str(shipment.error).replace("\n", "\n  "))
    return printable(f"{cargo_name(shipment.cargo)}  {shipment.name}\n" + indent("\n".join(lines), "  "))


def _size(shipment: Shipment) -> str:
    if len(shipment.files) < 2:
        return gib(shipment.size)
    return _("{size} in {n} files").format(size=gib(shipment.size), n=len(shipment.files))


def _name(shipment: Shipment, spot: Spot) -> str:
    if shipment.cargo == "image" or spot.path == shipment.name.rstrip("/"):
        return spot.place.title
    return f"{spot.place.title} ({spot.path})"


def _route(shipment: Shipment) -> list[str]:
    origin = shipment.origin
    is_outside = isinstance(origin, Download) or (isinstance(origin, Spot) and origin.is_here)
    holders = shipment.having("present")
    if not is_outside:
        return []
    if holders and shipment.cargo != "image":
        return [_("{host} has it all, so it is taken from there.").format(host=holders[0].spot.place.label)]
    first = shipment.having("lacking")[0].spot.place.label
    if isinstance(origin, Download):
        return [_("It is downloaded once, on {host}.").format(host=first)]
    return [_("It is sent once from this machine, to {host}.").format(host=first)]


def standing(shipment: Shipment, delivery: Delivery) -> str:
    """A sign, and then words."""
    match delivery.state:
        case "present":
            return "✓ " + (_("has the same layers") if shipment.cargo == "image" else _("has it, checked by sha256"))
        case "lacking":
            return "○ " + "\n".join([_lack(shipment, delivery), *_changes(shipment, delivery)])
        case "occupied":
            return "▲ " + _occupant(shipment, delivery)
        case "copied":
            return "✓ " + "\n".join([_("copied, and checked by sha256"), *_changed(delivery)])
        case "shared":
            return "✓ " + _("shares its disk with {host}, so it has that copy").format(host=delivery.writer)
    error = delivery.error
    assert error
    message = error.message if error.where in ("", delivery.spot.place.label) else f"{error.where}: {error.message}"
    return f"✗ {message}" + ("\n" + _("Fix: {fix}").format(fix=error.fix) if error.fix else "")


def _lack(shipment: Shipment, delivery: Delivery) -> str:
    if shipment.cargo == "image":
        return _("lacks it")
    count = len(delivery.missing)
    text = ngettext("lacks {n} file, {size} to copy", "lacks {n} files, {size} to copy", count)
    return text.format(n=count, size=gib(delivery.size))


def _changes(shipment: Shipment, delivery: Delivery) -> list[str]:
    lines = []
    if delivery.damaged:
        lines.append(_("Damaged, and to be replaced: {names}").format(names=some(delivery.damaged)))
    if delivery.foreign and shipment.cargo == "image":
        lines.append(_("Its own image of this name loses the name, and stays under its id."))
    elif delivery.foreign:
        lines.append(_("To be moved aside: {names}").format(names=some(delivery.foreign)))
    return lines


def _changed(delivery: Delivery) -> list[str]:
    lines = []
    if delivery.damaged:
        lines.append(_("Damaged, and now replaced: {names}").format(names=some(delivery.damaged)))
    if delivery.refetched:
        lines.append(_("Fetched again, after a wrong sha256: {names}").format(names=some(delivery.refetched)))
    if delivery.aside:
        lines.append(_("What was in the way is in {folder}").format(folder=delivery.aside))
    return lines


def _occupant(shipment: Shipment, delivery: Delivery) -> str:
    if shipment.cargo == "image":
        return _("has an image of this name with other layers, so it is left alone")
    return _("holds something else, so it is left alone: {names}").format(names=some(delivery.foreign))


def how_it_travels() -> str:
    return _(
        "The hosts pass it on to each other over their fabric addresses, encrypted, and listen only while this runs. "
        "Hosts that share a disk get one copy."
    )


def replacing() -> str:
    return _("What is in the way is moved aside, and nothing is deleted.")


def resuming() -> str:
    return _("What has arrived is kept. The next `stage` copies only the rest.")


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if minutes < 60:
        return f"{minutes}:{rest:02}"
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def progress_row(reading: Reading, width: int = 12) -> list[str]:
    """Host, activity, bar, share, rate and time left."""
    activities = {
        "reading": _("reading"),
        "downloading": _("downloading"),
        "receiving": _("receiving"),
        "saving": _("saving"),
        "loading": _("loading"),
    }
    row = [reading.spot.place.label, activities[reading.activity], "", "", "", ""]
    if reading.total:
        row[2] = bar({"█": reading.done}, reading.total, width)
        row[3] = f"{100 * reading.done // reading.total}%"
    if reading.rate is not None:
        row[4] = f"{reading.rate / 2**20:.1f} MiB/s"
    if reading.seconds_left is not None:
        row[5] = _("{time} left").format(time=duration(reading.seconds_left))
    return row
