"""Gives a simulated worker a capacity, for a load test to find. The speeds are made up."""

import threading
import time

_PREFILL_TOKENS = 4000  # A second.
_STEP_SECONDS = 0.018
_SECONDS_PER_STREAM = 0.0015


class Capacity:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._free_at = 0.0
        self._ends: list[float] = []

    def prefill(self, tokens: int) -> None:
        """Waits for its turn, and then for its own time."""
        with self._lock:
            now = time.monotonic()
            self._free_at = done = max(self._free_at, now) + tokens / _PREFILL_TOKENS
        time.sleep(done - now)

    def decode(self, tokens: int) -> float:
        """The seconds for each of an answer's tokens, by the streams that are open as it starts."""
        with self._lock:
            now = time.monotonic()
            self._ends = [end for end in self._ends if end > now]
            seconds = _STEP_SECONDS + _SECONDS_PER_STREAM * len(self._ends)
            self._ends.append(now + tokens * seconds)
        return seconds
