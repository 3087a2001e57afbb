"""Lists and hashes folders. No file is read twice, even by hosts that share its disk."""

import threading
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import Future
from typing import NamedTuple

from pdwizard.actions.hosts.connect import PROBE_SECONDS
from pdwizard.actions.stage.crew import Crew
from pdwizard.actions.stage.shipments import File, Spot
from pdwizard.base.background import in_background
from pdwizard.base.facts import ProcessFacts
from pdwizard.checks.weights import faults_at
from pdwizard.onhost import folders
from pdwizard.parsers.probe import parse_facts
from pdwizard.render.probe import MODEL, SURVEY, model_script


class Listing(NamedTuple):
    sizes: dict[str, int]
    stamps: dict[str, str]
    """Equal on two hosts where they see the very same file."""
    broken: list[str]
    """Links that lead nowhere."""
    parts: dict[str, int]


class Reader:
    def __init__(self, crew: Crew) -> None:
        self.crew = crew
        self._listings: dict[Spot, Listing] = {}
        self._hashes: dict[Spot, dict[str, str]] = defaultdict(dict)
        self._hashing: dict[object, Future[dict[str, str]]] = {}
        self._lock = threading.Lock()

    def listing(self, spot: Spot) -> Listing:
        if spot not in self._listings:
            found = self.crew.call(spot, folders.listing, spot.folder, list(spot.only) or None, spot.work)
            self._listings[spot] = Listing(**found)
        return self._listings[spot]

    def files(self, spot: Spot) -> list[File]:
        sizes = self.listing(spot).sizes
        hashes = self.hashes(spot, sizes)
        return [File(name, size, hashes[name]) for name, size in sizes.items()]

    def hashes(self, spot: Spot, names: Iterable[str]) -> dict[str, str]:
        """Of these files at least."""
        known = self._hashes[spot]
        unread = sorted(name for name in names if name not in known)
        if not unread:
            return known
        stamps = self.listing(spot).stamps
        identity = tuple((name, stamps.get(name, spot)) for name in unread)
        with self._lock:
            if identity not in self._hashing:
                self._hashing[identity] = in_background(self._hash, spot, unread)
        known.update(self._hashing[identity].result())
        return known

    def _hash(self, spot: Spot, names: list[str]) -> dict[str, str]:
        key, sizes = f"{spot.key}read", self.listing(spot).sizes
        with self.crew.progress.of(spot, "reading", sum(sizes[name] for name in names), self.crew.meter(spot, key)):
            return self.crew.call(spot, folders.hashes, key, spot.folder, names)

    def faults(self, spot: Spot) -> list[str]:
        """What the `weights` check would say against it."""
        output = self.crew.fleet(spot).run(spot.place, model_script(spot.path, spot.pythons), PROBE_SECONDS)
        return faults_at(spot.path, parse_facts(output).processes.get(SURVEY, ProcessFacts()), MODEL)
