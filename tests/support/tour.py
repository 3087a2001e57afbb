"""One walk through the demo with its traffic, for the screens whose figures are never the same twice."""

from support.stories import AGREE, HARDWARE, MODEL

_SERVING = "see:● ready  "
_TO_910C = (*HARDWARE, "down down enter", "see:Type to search", "enter", "see:needs 2 hosts", "enter")
_ACTIONS = ("a", "see:Save a support bundle", "end")
_START = ("enter", "enter", "see:Go ahead?", *AGREE)
TOUR = {
    "stage": (*_TO_910C, "see:is blocked", "f", "see:Enter copies"),
    "fabric": (
        "enter",
        "see:Every host has",
        "enter",
        "see:Enter goes on",
        "t",
        "see:Enter starts",
        "enter",
        "see:Gbit/s",
    ),
    "hosts": ("escape", "escape", "escape", "escape", "up up", *MODEL, "enter", "see:✓ scanned", "rest"),
    "launch": (
        *("enter", "see:Enter goes on", "enter", "see:--model-path", "enter", "see:Deploy?", "enter"),
        "see:Loading safetensors",
    ),
    "dashboard": (_SERVING, *["rest"] * 20),
    "dashboard-list": ("l", "rest"),
    "chat": ("escape", "t", "enter", "see:First token", "type:Why?", "enter", *["rest"] * 4),
    "dashboard-crash": ("escape", "j", "j", "exclamation_mark", "enter", "see:OutOfMemory", *["rest"] * 4),
    "rolling": ("r", "see:Go ahead?", *AGREE, "see:loading weights", "rest"),
    "charts": (_SERVING, *["rest"] * 10, "C", "rest"),
    "verify": ("escape", *_ACTIONS, "up " * 6, *_START, "see:o saves"),
    "capacity": (
        *("escape", *_ACTIONS, "up " * 4, "enter", "down " * 6, "e", "type:24", "enter"),
        *("down " * 4, "e", "type:120", *_START, *["rest"] * 70, "see:o saves"),
    ),
    "home": ("escape", "escape", *["rest"] * 6),
    "fleet": ("m", *["rest"] * 3),
    "dashboard-light": ("escape", "enter", "f3", _SERVING, *["rest"] * 8),
}
"""Each screen's steps go on from the one before it."""
