"""Free space, counted over all that goes to one disk."""

import threading
from collections import Counter

from pdwizard.actions.stage.crew import Crew
from pdwizard.actions.stage.shipments import Spot
from pdwizard.base.errors import HostError
from pdwizard.base.i18n import _
from pdwizard.base.wording import gib
from pdwizard.onhost import folders


class Room:
    def __init__(self, crew: Crew) -> None:
        self._crew = crew
        self._promised: Counter[tuple[str, int]] = Counter()
        self._lock = threading.Lock()

    def reserve(self, spot: Spot, size: int, store: str = "") -> None:
        """In the spot's folder, or else in a runtime's `store`, which we do not write ourselves."""
        label, folder = spot.place.label, store or spot.folder
        room = self._crew.call(spot, folders.room, folder)
        if room["closed"] and not store:
            fix = _("Let this user write there, or choose another path.")
            raise HostError(_("cannot write to {path}").format(path=room["closed"]), where=label, fix=fix)
        with self._lock:
            needed = self._promised[label, room["disk"]] + size
            if room["free"] is not None and needed > room["free"]:
                message = _("not enough space for {path}: {needed} is needed, and {free} is free")
                message = message.format(path=folder, needed=gib(needed), free=gib(room["free"]))
                raise HostError(message, where=label, fix=_("Free some space there."))
            self._promised[label, room["disk"]] = needed
