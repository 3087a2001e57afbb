"""Runs in the engine's Python: lists its packages and finds the modules named as arguments. It imports none of them."""

import hashlib
import json
import os
import sys
from importlib import metadata, util
from pathlib import Path

packages: "dict[str, str]" = {}
for distribution in metadata.distributions():
    try:
        fields = distribution.metadata  # Each use of it parses the file again.
        packages.setdefault(fields["Name"].lower().replace("_", "-"), fields["Version"] or "")
    except (AttributeError, KeyError, OSError, TypeError, ValueError):
        continue  # A half-removed package.
python = {"executable": sys.executable, "version": sys.version.split()[0], "machine": os.uname().machine}
modules = [name for name in sys.argv[1:] if util.find_spec(name)]

# Vendors patch an engine's parser and keep its version, so the parser's sources count too.
build = hashlib.sha256()
for name in modules:
    build.update(repr(sorted(item for item in packages.items() if item[0].startswith(name.split("_")[0]))).encode())
    for place in getattr(util.find_spec(name), "submodule_search_locations", None) or ():
        for pattern in ("*args.py", "*/*args.py", "*/arg_utils.py", "*/*/*args.py", "*/arg_groups/**/*.py"):
            for file in sorted(Path(place).glob(pattern)):
                build.update(file.read_bytes())
print("\n" + json.dumps({**python, "modules": modules, "packages": packages, "build": build.hexdigest()[:16]}))
