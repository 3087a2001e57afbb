"""The simulated driver: which cards this process may open.

It does without json, whose import would be half the cost of each tool that asks it.
"""

import os

from twin_machine import MACHINE

FOLDER = os.path.dirname(__file__)
CLAIMS = f"{FOLDER}/claims"
"""For each unprivileged container, NAME.cards and NAME.pid. The names sort by age."""


class CardInUse(Exception):
    pass


def read(path):
    with open(path) as file:
        return file.read()


def cards():
    """The host's ids of those whose device nodes are here."""
    mapped = [card for card in range(len(MACHINE["cards"])) if os.path.exists(f"{MACHINE['card_node']}{card}")]
    if _held_by_others() & set(mapped):
        raise CardInUse
    return mapped


def _held_by_others():
    ours, held = os.environ.get("TWIN_CLAIM"), set()
    if not ours:
        return held
    for file in os.listdir(CLAIMS):
        name, _, kind = file.partition(".")
        if kind == "pid" and name < ours and os.path.exists("/opt/twin/proc/" + read(f"{CLAIMS}/{file}").strip()):
            held.update(map(int, read(f"{CLAIMS}/{name}.cards").split()))
    return held
