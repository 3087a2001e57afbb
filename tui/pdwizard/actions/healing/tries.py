"""How often an instance has been replaced, and when it may be again. Pure."""

from dataclasses import dataclass

TRIES = 3
FIRST_PAUSE_SECONDS = 30  # Doubled after each further try.
LONGEST_PAUSE_SECONDS = 1800
FORGET_SECONDS = 1800  # An instance that has worked for this long starts afresh.


@dataclass
class Tries:
    most: int
    count: int = 0
    not_before: float = 0
    has_given_up: bool = False
    has_just_failed: bool = False
    _well_since: float | None = None

    def is_due(self, clock: float) -> bool:
        return not self.has_given_up and clock >= self.not_before

    @property
    def is_spent(self) -> bool:
        return self.count >= self.most

    @property
    def pause(self) -> int:
        """After the latest try."""
        return min(FIRST_PAUSE_SECONDS << min(self.count - 1, 16), LONGEST_PAUSE_SECONDS)

    def note_try(self, clock: float, *, has_failed: bool = False) -> None:
        self.count += 1
        self.has_just_failed = has_failed
        self.not_before = clock + self.pause

    def note_trouble(self) -> None:
        self._well_since = None

    def note_health(self, clock: float) -> None:
        """One that was given up and works again has been mended by hand."""
        if self._well_since is None:
            self._well_since = clock
        if self.has_given_up or clock - self._well_since >= FORGET_SECONDS:
            self.count = 0
            self.has_given_up = False
