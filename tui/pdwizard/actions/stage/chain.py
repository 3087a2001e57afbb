"""Moves a shipment's files. The hosts form a chain, and each reads from the one before while that is still writing."""

import os
import secrets
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pdwizard.actions.hosts.fleet import each
from pdwizard.actions.stage.crew import BadSource, Crew, CutOff, Stranded, for_each
from pdwizard.actions.stage.hubs import first_to_reach
from pdwizard.actions.stage.progress import Activity
from pdwizard.actions.stage.shipments import Delivery, Download, Shipment, Spot
from pdwizard.base.errors import HostError
from pdwizard.base.i18n import _
from pdwizard.onhost import claims, peers, receiving, shelves
from pdwizard.onhost.folders import OURS
from pdwizard.transport.throwaway import throwaway_secret

Peer = dict[str, Any]
_NEAREST = 6
"""How many dead hosts in a row one can pass over, before it turns to those that have everything."""


class Chain:
    def __init__(self, crew: Crew, shipment: Shipment, port: int, settled: Callable[[Delivery], object]) -> None:
        """`settled` hears of each host that has its files, or has failed."""
        self._crew, self._shipment, self._port, self._settled = crew, shipment, port, settled
        self._secret = throwaway_secret()
        self._aside = f"{OURS}replaced-{time.strftime('%Y%m%d-%H%M%S')}"
        self._listening: list[Spot] = []

    def carry(self) -> None:
        """Hosts that another's fault has left behind get a new chain, until two chains have come to nothing."""
        waiting = self._shipment.having("lacking")
        fruitless = 0
        while waiting:
            self._attempt(waiting)
            stranded = [delivery for delivery in waiting if isinstance(delivery.error, Stranded)]
            is_hopeless = not self._holders() and any(isinstance(one.error, BadSource) for one in waiting)
            fruitless += len(stranded) == len(waiting)
            if is_hopeless or fruitless == 2:
                break
            stranded.sort(key=lambda delivery: isinstance(delivery.error, CutOff))
            for delivery in stranded:
                delivery.state, delivery.error = "lacking", None
            waiting = stranded
        list(each(self._listening, lambda spot: self._crew.call(spot, peers.withdraw)))

    def _holders(self) -> list[Spot]:
        spots = [delivery.spot for delivery in self._shipment.deliveries if delivery.is_whole]
        origin = self._shipment.origin
        if isinstance(origin, Spot) and not origin.is_here and origin not in spots:
            return [origin, *spots][:_NEAREST]
        return spots[:_NEAREST]

    def _attempt(self, waiting: list[Delivery]) -> None:
        try:
            holders = self._serving_holders()
            if not holders:
                waiting = self._head_first(waiting)
        except HostError as error:
            for delivery in waiting:
                delivery.fail(error)
            return
        writers = self._claim(waiting)
        chain = [delivery for delivery in waiting if writers.get(delivery) is delivery]
        for_each(chain, lambda delivery: self._prepare(delivery, writers))
        chain = [delivery for delivery in chain if delivery.state == "lacking"]
        offers = dict(each(chain, lambda delivery: self._offer(delivery.spot)))

        def feeders(delivery: Delivery) -> list[Peer]:
            before = [offers[one] for one in reversed(chain[: chain.index(delivery)])]
            return [peer for peer in before if not isinstance(peer, HostError)][:_NEAREST] + holders

        for_each(chain, lambda delivery: self._fill(delivery, feeders(delivery)))
        for delivery, writer in writers.items():
            if writer is not delivery:
                self._share(delivery, writer)

    def _serving_holders(self) -> list[Peer]:
        """Without any, the first host of the chain goes to the hub or to this machine."""

        def serve(spot: Spot) -> Peer:
            self._set_up(spot, [])
            return self._offer(spot)

        spots = self._holders()
        outcomes = dict(each(spots, serve))
        serving = [peer for peer in map(outcomes.__getitem__, spots) if not isinstance(peer, HostError)]
        origin = self._shipment.origin
        if not serving and isinstance(origin, Spot) and isinstance(error := outcomes.get(origin), HostError):
            raise BadSource(
                _("the source fails: {error}").format(error=f"{error.where}: {error.message}"), fix=error.fix
            )
        return serving

    def _head_first(self, waiting: list[Delivery]) -> list[Delivery]:
        origin = self._shipment.origin
        if not isinstance(origin, Download):
            return waiting
        head, _contents = first_to_reach(self._crew, origin.hub, origin.variables, waiting)
        return sorted(waiting, key=lambda delivery: delivery is not head)

    def _claim(self, waiting: list[Delivery]) -> dict[Delivery, Delivery]:
        """Each one's writer: itself, or another that sees the same folder. The first has first choice."""
        token, writers = secrets.token_hex(8), {}
        by_key = {delivery.spot.key: delivery for delivery in waiting}

        def claim(delivery: Delivery) -> None:
            spot = delivery.spot
            winner = self._crew.call(spot, claims.claim, spot.folder, spot.work, token, spot.key)
            if winner not in by_key:
                raise Stranded(_("a host that shares its disk was cut off"), where=spot.place.label)
            writers[delivery] = by_key[winner]

        for_each(waiting[:1], claim)
        for_each(waiting[1:], claim)
        return writers

    def _prepare(self, delivery: Delivery, writers: dict[Delivery, Delivery]) -> None:
        spot = delivery.spot
        self._set_up(spot, delivery.missing)
        if delivery.foreign and not delivery.aside:
            self._crew.call(spot, receiving.move_aside, spot.key, delivery.foreign, self._aside)
            for sharer in (one for one, writer in writers.items() if writer is delivery):
                sharer.aside = f"{sharer.spot.folder}/{self._aside}"

    def _set_up(self, spot: Spot, missing: list[int]) -> None:
        files = [file._asdict() for file in spot.named(self._shipment.files)]
        self._crew.call(spot, shelves.set_up, spot.key, spot.folder, spot.work, files, missing)

    def _offer(self, spot: Spot) -> Peer:
        port = self._crew.call(spot, peers.offer, spot.place.fabric, self._port, self._secret)
        self._listening.append(spot)
        return {"key": spot.key, "address": spot.place.fabric, "port": port}

    def _fill(self, delivery: Delivery, feeders: list[Peer]) -> None:
        spot = delivery.spot
        total = sum(self._shipment.files[number].size for number in delivery.missing)
        is_download = not feeders and isinstance(self._shipment.origin, Download)
        activity: Activity = "downloading" if is_download else "receiving"
        try:
            with self._crew.progress.of(spot, activity, total, self._crew.meter(spot, spot.key)):
                delivery.refetched = self._receive(spot, feeders)
            delivery.state = "copied"
        except HostError as error:
            delivery.fail(error)
        self._settled(delivery)

    def _receive(self, spot: Spot, feeders: list[Peer]) -> list[str]:
        origin = self._shipment.origin
        if feeders:
            return self._crew.call(spot, receiving.from_peers, spot.key, feeders, self._secret)
        if isinstance(origin, Spot):
            self._crew.agent(spot).read_block = self._read_here
            return self._crew.call(spot, receiving.from_client, spot.key)
        assert origin
        if not spot.packages:
            raise Stranded(_("the host that was to download it cannot pass it on"), where=spot.place.label)
        hub = origin.hub
        return self._crew.call(spot, receiving.from_hub, spot.key, hub.name, hub.model, origin.revision, origin.names)

    def _read_here(self, number: int, offset: int, size: int) -> bytes:
        assert isinstance(self._shipment.origin, Spot)
        with Path(self._shipment.origin.folder, self._shipment.files[number].name).open("rb") as file:
            return os.pread(file.fileno(), size, offset)

    def _share(self, delivery: Delivery, writer: Delivery) -> None:
        label = writer.spot.place.label
        if writer.is_whole:
            delivery.state, delivery.writer = "shared", label
            self._settled(delivery)
        else:
            message = _("it shares its disk with {host}, which failed").format(host=label)
            delivery.fail(Stranded(message, where=delivery.spot.place.label))
