"""One `stage`: a survey that only reads, and then, once the operator has seen it, the copying."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial

from pdwizard.actions.hosts.connect import AskTrust
from pdwizard.actions.stage.chain import Chain
from pdwizard.actions.stage.crew import Crew, for_each
from pdwizard.actions.stage.images import ImageStaging
from pdwizard.actions.stage.reading import Reader
from pdwizard.actions.stage.room import Room
from pdwizard.actions.stage.shipments import Delivery, Shipment
from pdwizard.actions.stage.sources import Source, Stored
from pdwizard.actions.stage.wanted import hosts_of, weights_wanted
from pdwizard.actions.stage.weights import SOURCE_OPTIONS, NoSource, survey_weights
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import HostError, InputError
from pdwizard.base.findings import CARGOES, Cargo
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan

Sources = Mapping[Cargo, Source]


def cargoes_of(plan: Plan) -> list[Cargo]:
    """Those that the plan has."""
    cargoes = [cargo for cargo in CARGOES[:2] if weights_wanted(plan, cargo, has_source=True)]
    return [*cargoes, "image"] if plan.image else cargoes


class Staging:
    def __init__(self, workspace: Workspace, plan: Plan, sources: Sources, only: Collection[Cargo] = ()) -> None:
        """Without `only`, all that the plan has."""
        self.shipments: list[Shipment] = []
        self._plan = plan
        self._cargoes = [cargo for cargo in cargoes_of(plan) if not only or cargo in only]
        for cargo in (*sources, *only):
            if cargo not in self._cargoes:
                raise _unwanted(cargo, SOURCE_OPTIONS[cargo] if cargo in sources else "--only")
        self._sources = {cargo: _resolved(workspace, plan, source) for cargo, source in sources.items()}
        self._open = ExitStack()
        self._crew = Crew(self._open.enter_context(workspace.fleet(plan)))
        self._open.callback(self._crew.close)
        self._image: ImageStaging | None = None
        self.progress = self._crew.progress

    def log_in(self, ask: AskTrust) -> None:
        givers = [source.host for source in self._sources.values() if isinstance(source, Stored) and source.host]
        self._crew.log_in(list(dict.fromkeys([*hosts_of(self._plan), *givers])), ask)

    def survey(self) -> None:
        room = Room(self._crew)
        for cargo in self._cargoes:
            if cargo == "image":
                self._survey_image(room)
            else:
                for shipment in weights_wanted(self._plan, cargo, has_source=cargo in self._sources):
                    self._survey_weights(shipment, room)

    def _survey_weights(self, shipment: Shipment, room: Room) -> None:
        with self._surveying(shipment):
            if shipment.error is None:
                survey_weights(Reader(self._crew), self._plan, shipment, self._sources.get(shipment.cargo))
                for_each(shipment.takers, lambda delivery: room.reserve(delivery.spot, delivery.size))

    def _survey_image(self, room: Room) -> None:
        source = self._sources.get("image")
        assert self._plan.image and isinstance(source, Stored | None)
        self._image = ImageStaging(self._crew, self._plan, self._plan.image)
        with self._surveying(self._image.shipment):
            self._image.survey(source, room)

    @contextmanager
    def _surveying(self, shipment: Shipment) -> Iterator[None]:
        """A draft with no source does not hold up the weights."""
        try:
            yield
        except (HostError, NoSource) as error:
            shipment.error = error
        self.shipments.append(shipment)

    @property
    def occupied(self) -> list[Delivery]:
        return [one for shipment in self.shipments if shipment.error is None for one in shipment.having("occupied")]

    @property
    def has_work(self) -> bool:
        return any(shipment.has_work for shipment in self.shipments)

    @property
    def is_whole(self) -> bool:
        return all(shipment.is_whole for shipment in self.shipments)

    def replace_occupied(self) -> None:
        for delivery in self.occupied:
            delivery.state = "lacking"

    def carry(self, settled: Callable[[Shipment, Delivery], object], port: int = 0) -> None:
        for shipment in self.shipments:
            if not shipment.has_work:
                continue
            tell = partial(settled, shipment)
            if self._image and shipment is self._image.shipment:
                self._image.carry(port, tell)
            else:
                Chain(self._crew, shipment, port, tell).carry()

    def close(self) -> None:
        """From any thread. Work that is under way raises `Cancelled`, and what has arrived is kept for the next run."""
        self._open.close()


def _resolved(workspace: Workspace, plan: Plan, source: Source) -> Source:
    """A host of the plan may be named by any of its names. Another is reached in the same way as they are."""
    if not (isinstance(source, Stored) and source.host):
        return source
    named = source.host
    for host in hosts_of(plan):
        if named.name in (host.name, host.address) and named.port in (None, host.port):
            return replace(source, host=host)
    (host,) = workspace.with_addresses(plan.answers.model_copy(update={"hosts": [named]}))
    return replace(source, host=host)


def _unwanted(cargo: Cargo, option: str) -> InputError:
    messages = {
        "weights": (_("there are no weights to stage here"), _("Leave it out.")),
        "draft": (_("there is no draft model to stage here"), _("Leave it out.")),
        "image": (_("there is no image to stage here"), _("Name it with --image.")),
    }
    message, fix = messages[cargo]
    return InputError(message, where=option, fix=fix)
