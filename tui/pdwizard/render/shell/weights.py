"""Runs in the engine's Python: reads a model folder's config and tensor headers. It loads no weights."""

import json
import os
import re
import struct
import sys
from collections.abc import Iterator
from importlib import util
from itertools import chain
from pathlib import Path

TYPE_CHECKING = False  # Importing typing would add a tenth to the cost.
if TYPE_CHECKING:
    from typing import Any

folder, engine = Path(sys.argv[1]), sys.argv[2]
asked = json.loads(sys.argv[3]) if sys.argv[3:] else {}
sizes: "dict[str, int]" = {}
faults: "dict[str, str]" = {}
tensor_bytes: "dict[str, int]" = {}
stale_indexes: "list[str]" = []

# Where transformers, an engine or its plugin names the model types that it can read.
TYPE_TABLES = "models/auto/*auto*.py"
ENGINE_TABLES = "*/configs/**/*.py", "transformers_utils/*.py", "srt/utils/hf_transformers*.py", "srt/utils/hf_*/*.py"
PLUGIN_TABLES = "__init__.py", "patch*/**/*config*.py", "transformers_utils/**/*.py", "models/**/*config*.py"


def read_json(path: Path) -> "dict[str, Any]":
    value = json.loads(path.read_bytes())
    if not isinstance(value, dict):
        raise ValueError("not a JSON object")
    return value


def is_pointer(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(23) == b"version https://git-lfs"


def part_of(tensor: str) -> str:
    """The parts of a model that engines split over the cards in ways of their own, or do not always put there."""
    if tensor.startswith(speculating):
        return "mtp_experts:" if ".experts." in tensor else "mtp:"
    if ".engram.embed" in tensor:  # vLLM keeps these lookup tables in the host's memory.
        return "host:"
    if ".experts." in tensor:
        return "experts:"
    if ".shared_expert" in tensor:
        return "shared:"
    if ".mlp." in tensor:
        return "dense:"
    if "lm_head." in tensor:
        return "head:"
    return ""


def mtp_prefixes(config: "dict[str, Any]") -> "tuple[str, ...]":
    """Its multi-token prediction layers are named apart, or numbered after the last real one."""
    layers = config.get("num_hidden_layers")
    numbers = range(layers, layers + 8) if isinstance(layers, int) and config.get("num_nextn_predict_layers") else ()
    return ("mtp.", "model.mtp", *(f"model.layers.{number}." for number in numbers))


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
            kind = part_of(key) + tensor["dtype"]
            tensor_bytes[kind] = tensor_bytes.get(kind, 0) + tensor["data_offsets"][1] - tensor["data_offsets"][0]


def absent_parts(names: "set[str]") -> "set[str]":
    """A download that was cut short may lack its index, but `-00001-of-00003` still tells."""
    for name in names:
        part = re.fullmatch(r"(.*-)(\d+)(-of-(\d{1,6})\..*)", name)
        if part and len(names) < int(part[4]):
            return {part[1] + str(n + 1).zfill(len(part[2])) + part[3] for n in range(int(part[4]))}
    return set()


def indexed(suffix: str) -> "set[str]":
    """An index that lists none of the files that are here is left over from other weights, as after quantising."""
    listed: dict[str, set[str]] = {}
    for index in sorted(folder.glob("*" + suffix + ".index.json")):
        try:
            listed[index.name] = set(map(str, read_json(index)["weight_map"].values()))
        except (OSError, ValueError, KeyError, AttributeError):
            faults[index.name] = "pointer" if index.is_file() and is_pointer(index) else "unreadable"
    present = {path.name for path in folder.glob("*" + suffix)}
    in_use = {index for index, names in listed.items() if names & present}
    if in_use:
        stale_indexes.extend(index for index in listed if index not in in_use)
    return {name for index in in_use or listed for name in listed[index]}


def shard_names() -> "list[str]":
    """Those that the index lists; without one, all of the kind that an engine would load."""
    for suffix in (".safetensors", ".bin", ".pt", ".pth"):
        names = indexed(suffix)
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


def sources(package: str, *patterns: str) -> "Iterator[Path]":
    spec = util.find_spec(package)
    for place in (spec and spec.submodule_search_locations) or ():
        for pattern in patterns:
            yield from Path(place).glob(pattern)


def knows_type(config: "dict[str, Any]") -> "bool | None":
    """Looked up in the sources, since importing transformers takes many seconds."""
    tables = list(sources("transformers", TYPE_TABLES))
    if not engine or not tables or "model_type" not in config:
        return None
    if "auto_map" in config:
        return True
    name = re.escape(str(config["model_type"]))
    mention = re.compile(rf"""["']{name}["']|\b{name}=""".encode())  # vLLM's table has them as keywords.
    plugins = (path for plugin in ("ascend", "musa") for path in sources(f"{engine}_{plugin}", *PLUGIN_TABLES))
    return any(mention.search(path.read_bytes()) for path in chain(tables, sources(engine, *ENGINE_TABLES), plugins))


def passages() -> "dict[str, str]":
    """Those that the installed engine's source has. Each is asked for by its package, files and pattern."""
    found = {}
    for name, (package, files, pattern) in asked.get("passages", {}).items():
        for path in sources(package, files):
            passage = re.search(pattern, text_of(path))
            if passage:
                found[name] = passage[0][:4000]
                break
    return found


def text_of(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""


def types_in(library: Path) -> "list[str]":
    """MindIE has a folder for each type. The code beside them gives some types another's, a few only by path."""
    text = "".join(map(text_of, library.glob("*.py")))
    for clause in re.finditer(r"""== ["'][\w-]+["'] and ["'](.+?)["'] in model_name_or_path""", text):
        if clause[1] not in os.path.realpath(folder):
            text = text.replace(clause[0], "")
    names = {path.name for path in library.iterdir() if path.is_dir()}
    return sorted(names.union(re.findall(r"""["']([\w.-]+)["']""", text)))


def libraries() -> "dict[str, list[str]] | None":
    if not asked.get("library"):
        return None
    usual_home = Path(os.environ.get("PDWIZARD_SYSROOT") or "/", "usr/local/Ascend/atb-models")
    atb_home = Path(os.environ.get("ATB_SPEED_HOME_PATH") or usual_home)
    places = {
        "atb": [*sources("atb_llm", "models"), atb_home / "atb_llm/models"],
        "torch": list(sources("mindie_llm", "runtime/models")),
    }
    found: dict[str, list[str]] = {}
    for backend, folders in places.items():
        for library in folders:
            if os.access(library / "__init__.py", os.R_OK) and os.access(library, os.R_OK):
                found.setdefault(backend, []).extend(types_in(library))
    return found


config, config_error = None, ""
try:
    config = read_json(folder / "config.json")
except (OSError, ValueError) as error:
    config_error = str(error)
speculating = mtp_prefixes(config or {})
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
        if isinstance(section, dict) and isinstance(section.get("quantization_config"), dict):
            quantisation = section["quantization_config"]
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
    "stale_indexes": stale_indexes,
    "passages": passages(),
    "libraries": libraries(),
}
print("\n" + json.dumps({**report, "type_known": knows_type(config or {})}), flush=True)
os._exit(0)  # Saves the cost of winding the interpreter down.
