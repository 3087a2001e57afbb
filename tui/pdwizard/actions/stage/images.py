"""An image goes as an archive, so that it can resume. Its id changes with the store, so its layers are compared."""

import json
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pdwizard.actions.hosts.connect import PROBE_SECONDS
from pdwizard.actions.hosts.fleet import each
from pdwizard.actions.stage.chain import Chain
from pdwizard.actions.stage.comparing import find_missing
from pdwizard.actions.stage.crew import BadSource, Crew, for_each
from pdwizard.actions.stage.reading import Reader
from pdwizard.actions.stage.room import Room
from pdwizard.actions.stage.shipments import Delivery, Shipment, Spot
from pdwizard.actions.stage.sources import Stored
from pdwizard.actions.stage.wanted import hosts_of, place_of, pythons_of, spot_of
from pdwizard.actions.stage.weights import NoSource, largest_camp
from pdwizard.base.errors import HostError, InputError
from pdwizard.base.facts import Output
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.wording import digest, some
from pdwizard.checks.subject import excerpt
from pdwizard.onhost import archives
from pdwizard.parsers.terminal import printable
from pdwizard.render.agent import runtime_script

_CACHE = "~/.cache/pdwizard/images"
_ARCHIVE = "image.tar"
_SLOW_SECONDS = 4 * 3600
_STORES = {"docker": "{{.DockerRootDir}}", "podman": "{{.Store.GraphRoot}}"}


class Image(NamedTuple):
    layers: tuple[str, ...]
    processor: str


@dataclass(frozen=True)
class _Held:
    runtime: str
    processor: str
    image: Image | None
    size: int


class ImageStaging:
    def __init__(self, crew: Crew, plan: Plan, name: str) -> None:
        self._crew, self._plan = crew, plan
        spots = [Spot(place_of(plan, host), pythons_of(plan, host), _CACHE, (_ARCHIVE,)) for host in hosts_of(plan)]
        self.shipment = Shipment("image", name, [Delivery(spot) for spot in spots])
        self._held: dict[Delivery, _Held] = {}
        self._image = Image((), "")
        self._saved_as = name
        self._saver: Delivery | None = None

    def survey(self, source: Stored | None, room: Room) -> None:
        shipment = self.shipment
        for_each(shipment.deliveries, self._look)
        if not self._held:
            return
        if source:
            self._open_archive(source)
        else:
            self._choose_saver()
        folder = f"{_CACHE}/{digest(str(self._image))}"
        for delivery in shipment.deliveries:
            delivery.spot = replace(delivery.spot, folder=folder)
        for_each(shipment.deliveries, lambda delivery: self._judge(delivery, room))
        if self._saver and shipment.takers:
            shipment.origin = self._saver.spot
            room.reserve(self._saver.spot, shipment.size)
            shipment.notes.append(
                _("It passes through {folder} on each host, and is removed there.").format(folder=_CACHE)
            )

    def _look(self, delivery: Delivery) -> None:
        spot = delivery.spot
        runtime = self._crew.fleet(spot).run(spot.place, runtime_script(spot.place), PROBE_SECONDS).split()[-1].decode()
        if (listing := self._crew.agent(spot).run(PROBE_SECONDS, runtime, "ps", "--quiet")).status:
            raise _failed(spot, _("{runtime} does not answer").format(runtime=runtime), listing)
        self._held[delivery] = _Held(runtime, self._crew.call(spot, archives.processor), *self._inspect(spot, runtime))

    def _inspect(self, spot: Spot, runtime: str) -> tuple[Image | None, int]:
        layout = "[{{json .RootFS.Layers}}, {{json .Architecture}}, {{json .Size}}]"
        words = (runtime, "image", "inspect", "--format", layout, self.shipment.name)
        for line in self._crew.agent(spot).run(PROBE_SECONDS, *words).text.splitlines():
            with suppress(ValueError, TypeError):
                layers, processor, size = json.loads(line)
                return Image(tuple(layers), processor), size
        return None, 0

    def _open_archive(self, source: Stored) -> None:
        shipment, spot = self.shipment, spot_of(self._plan, source, is_file=True)
        sizes = Reader(self._crew).listing(spot).sizes
        if not sizes:
            raise InputError(_("{path} is missing or empty").format(path=spot), where="--from")
        with self._crew.progress.of(spot, "reading"):
            entries = self._crew.call(spot, archives.images_in, spot.path)
        self._saved_as, entry = _named(entries, shipment.name, spot)
        self._image = Image(tuple(entry["layers"]), entry["processor"])
        shipment.origin, shipment.source, shipment.size = spot, str(spot), sum(sizes.values())
        if not _is_same_name(self._saved_as, shipment.name):
            shipment.notes.append(_("It was saved as {name}, and will have both names.").format(name=self._saved_as))

    def _choose_saver(self) -> None:
        camps: dict[Image, list[Delivery]] = defaultdict(list)
        for delivery in filter(self._held.__contains__, self.shipment.deliveries):
            if image := self._held[delivery].image:
                camps[image].append(delivery)
        if not camps:
            fix = _("Pull it on one host, or name a saved image (a .tar file) with --from.")
            raise NoSource(_("no host has it"), fix=fix)
        self._saver = largest_camp(list(camps.values()), self.shipment)[0]
        held = self._held[self._saver]
        assert held.image
        self._image = held.image
        self.shipment.source, self.shipment.size = self._saver.spot.place.label, held.size

    def _judge(self, delivery: Delivery, room: Room) -> None:
        held, spot = self._held[delivery], delivery.spot
        if held.image == self._image:
            delivery.state = "present"
            return
        if held.processor != self._image.processor:
            message = _("the image is for {theirs}, and this host is {ours}")
            message = message.format(theirs=self._image.processor, ours=held.processor)
            raise HostError(message, where=spot.place.label, fix=_("Use the image that was built for its processor."))
        delivery.size = self.shipment.size
        room.reserve(spot, delivery.size)
        store = self._crew.agent(spot).run(PROBE_SECONDS, held.runtime, "info", "--format", _STORES[held.runtime])
        if folder := next((line for line in store.text.splitlines() if line.startswith("/")), ""):
            room.reserve(spot, delivery.size, folder)
        if held.image:
            delivery.state, delivery.foreign = "occupied", [self.shipment.name]

    def carry(self, port: int, settled: Callable[[Delivery], object]) -> None:
        lacking = self.shipment.having("lacking")
        try:
            archive = self._archive(lacking)
            Chain(self._crew, archive, port, lambda _delivery: None).carry()
        except HostError as error:
            self.shipment.error = error
            return

        def load(delivery: Delivery) -> None:
            copy = copies[delivery]
            if copy.error:
                raise copy.error
            self._load(delivery)
            delivery.state, delivery.refetched = "copied", copy.refetched
            settled(delivery)

        copies = dict(zip(lacking, archive.deliveries, strict=True))
        for_each(lacking, load)
        done = [copy.spot for copy in archive.deliveries if copy.is_whole]
        if self._saver:
            done.append(self._saver.spot)
        list(each(done, lambda spot: self._crew.call(spot, archives.discard, spot.folder)))

    def _archive(self, lacking: list[Delivery]) -> Shipment:
        """The saved file, as a shipment of its own."""
        origin, reader = self.shipment.origin, Reader(self._crew)
        assert isinstance(origin, Spot)
        if self._saver:
            runtime = self._held[self._saver].runtime
            with self._crew.progress.of(origin, "saving"):
                saved = Output(
                    **self._crew.call(origin, archives.save, runtime, self._saved_as, origin.path, _SLOW_SECONDS)
                )
            if saved.status:
                raise _failed(origin, _("{runtime} could not save it").format(runtime=runtime), saved)
        archive = Shipment(
            "image", _ARCHIVE, [Delivery(one.spot) for one in lacking], origin, files=reader.files(origin)
        )
        for_each(archive.deliveries, lambda delivery: find_missing(reader, archive.files, delivery))
        return archive

    def _load(self, delivery: Delivery) -> None:
        spot, runtime = delivery.spot, self._held[delivery].runtime
        with self._crew.progress.of(spot, "loading"):
            output = Output(**self._crew.call(spot, archives.load, runtime, spot.path, _SLOW_SECONDS))
        if not output.status and self._inspect(spot, runtime)[0] != self._image:
            output = self._crew.agent(spot).run(PROBE_SECONDS, runtime, "tag", self._saved_as, self.shipment.name)
        if output.status:
            raise _failed(spot, _("{runtime} could not load it").format(runtime=runtime), output)
        if self._inspect(spot, runtime)[0] != self._image:
            raise _failed(spot, _("after loading, its layers differ from the source's"), output)


def _named(entries: list[dict[str, Any]], wanted: str, archive: Spot) -> tuple[str, dict[str, Any]]:
    """The image of that name, or else the archive's only one."""
    named = [(name, entry) for entry in entries for name in entry["names"]]
    for name, entry in named:
        if _is_same_name(name, wanted):
            return name, entry
    if named and len(entries) == 1:
        return named[0]
    message = _("it holds no image named {name}, but: {names}")
    message = message.format(name=wanted, names=some([printable(name) for name, _entry in named]) or "-")
    raise BadSource(message, where=str(archive), fix=_("Save the image by its name, and not by its id."))


def _is_same_name(saved: str, wanted: str) -> bool:
    """A runtime may put its registry in front, and `latest` behind."""
    return f"/{saved}".endswith((f"/{wanted}", f"/{wanted}:latest"))


def _failed(spot: Spot, what: str, output: Output) -> HostError:
    return HostError(f"{what}: {printable(excerpt(output, 3))}", where=spot.place.label)
