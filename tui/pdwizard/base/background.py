"""Work on another thread."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

R = TypeVar("R")


def in_background(work: Callable[..., R], *arguments: object) -> Future[R]:
    """A daemon thread, because an executor would make Ctrl-C wait for the slowest host."""
    future: Future[R] = Future()

    def run() -> None:
        try:
            future.set_result(work(*arguments))
        except BaseException as error:  # noqa: BLE001 - raised again in whoever reads the result
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
