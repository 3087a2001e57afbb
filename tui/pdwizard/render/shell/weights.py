"""Runs in the engine's Python: reads a model folder's config and tensor headers. It loads no weights."""

import json
import os
import re
import struct
import sys
from importlib import util
from pathlib import Path
from typing import Any

folder, engine = Path(sys.argv[1]), sys.argv[2]
sizes: "dict[str, int]" = {}
faults: "dict[str, str]" = {}
tensor_bytes: "dict[str, int]" = {}


def read_json(path: Path) -> "dict[str, Any]":
    value = json.loads(path.read_bytes())
    if not isinstance(value, dict):
        raise ValueError("not a JSON object")
    return value


def is_pointer(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(23) == b"version https://git-lfs"


def read_shard(name: str) -> None:
    path = folder / name
    sizes[name] = size = path.stat().st_size
    if is_pointer(path):
        faults[name] = "pointer"
    elif size < 8:
        faults[name] = "short"
    elif name.endswith(".safetensors"):
        with path.open("rb") as file:
            (length,) = struct.unpack("<Q", file.read(8))
            if length > min(size - 8, 100 << 20):
                faults[name] = "short" if length <= 100 << 20 else "unreadable"
                return
            tensors = {key: value for key, value in json.loads(file.read(length)).items() if key != "__metadata__"}
        if 8 + length + max((tensor["data_offsets"][1] for tensor in tensors.values()), default=0) > size:
            faults[name] = "short"
        for key, tensor in tensors.items():
            kind = ("experts:" if ".experts." in key else "") + tensor["dtype"]
            tensor_bytes[kind] = tensor_bytes.get(kind, 0) + tensor["data_offsets"][1] - tensor["data_offsets"][0]


def absent_parts(names: "set[str]") -> "set[str]":
    """A download that was cut short may lack its index, but `-00001-of-00003` still tells."""
    for name in names:
        if (part := re.fullmatch(r"(.*-)(\d+)(-of-(\d{1,6})\..*)", name)) and len(names) < int(part[4]):
            return {part[1] + str(n + 1).zfill(len(part[2])) + part[3] for n in range(int(part[4]))}
    return set()


def shard_names() -> "list[str]":
    """Those that the index lists; without one, all of the kind that an engine would load."""
    for suffix in (".safetensors", ".bin", ".pt", ".pth"):
        names: set[str] = set()
        for index in folder.glob("*" + suffix + ".index.json"):
            try:
                names.update(map(str, read_json(index)["weight_map"].values()))
            except (OSError, ValueError, KeyError, AttributeError):
                faults[index.name] = "pointer" if index.is_file() and is_pointer(index) else "unreadable"
        if not names:
            names = {path.name for path in folder.glob("*" + suffix) if not path.name.startswith(".")}
            names |= absent_parts(names)
        if names:
            return sorted(names)
    return []


def modelslim_kinds() -> "list[str] | None":
    """Huawei's modelslim describes each tensor in a file of its own, and says nothing in config.json."""
    for path in sorted(folder.glob("quant_model_description*.json")):
        try:
            return sorted({kind for kind in read_json(path).values() if isinstance(kind, str)})[:32]
        except (OSError, ValueError):
            return []
    return None


def knows_type(config: "dict[str, Any]") -> "bool | None":
    """Looked up in the sources, since importing transformers takes many seconds."""

    def sources(package: str, pattern: str) -> "list[Path]":
        spec = util.find_spec(package)
        return [
            path for place in (spec and spec.submodule_search_locations) or () for path in Path(place).glob(pattern)
        ]

    tables = sources("transformers", "models/auto/*auto*.py")
    if not engine or not tables or "model_type" not in config:
        return None
    name = json.dumps(config["model_type"]).encode()
    own = sources(engine, "*/configs/*.py")
    return "auto_map" in config or any(name in path.read_bytes() for path in tables + own)


config, config_error = None, ""
try:
    config = read_json(folder / "config.json")
except (OSError, ValueError) as error:
    config_error = str(error)
for name in shard_names():
    try:
        read_shard(name)
    except FileNotFoundError:
        faults[name] = "missing"
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        faults[name] = "unreadable"
for path in [*folder.glob("*.json"), *folder.glob("tokenizer*")]:
    if path.is_file() and os.access(path, os.R_OK) and is_pointer(path):
        faults[path.name] = "pointer"

if config:  # Lists of every unquantised layer can run to megabytes.
    for section in (config, config.get("text_config")):
        if isinstance(section, dict) and isinstance(quantisation := section.get("quantization_config"), dict):
            section["quantization_config"] = {
                key: value for key, value in quantisation.items() if len(str(value)) < 2000
            }
report = {
    "config": config,
    "config_error": config_error,
    "sizes": sizes,
    "faults": faults,
    "tensor_bytes": tensor_bytes,
    "modelslim": modelslim_kinds(),
}
print("\n" + json.dumps({**report, "type_known": config and knows_type(config)}))
