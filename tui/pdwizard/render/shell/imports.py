"""Runs in the engine's Python: loads the last module or library named, after the others, as the engine would."""

import importlib
import os
import sys

*earlier, wanted = sys.argv[1:]
for name in earlier:
    try:
        importlib.import_module(name)
    except Exception:  # noqa: BLE001 - each has a probe of its own, which reports this
        continue
if wanted.endswith(".so"):
    import ctypes

    ctypes.CDLL(wanted)
else:
    importlib.import_module(wanted)
os._exit(0)  # Mooncake 0.3.7 loads well, and aborts as the interpreter winds down.
