"""Sequences of commands and faults from two clients, held to what really runs. `world.py` has the promises."""
