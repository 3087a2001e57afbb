"""Models of random bytes, to be copied."""

import hashlib
import json
import random
import struct


def model_files(shards=3, size=200_000, seed=1):
    """By name. They pass the `weights` check."""
    numbers = random.Random(seed)
    shape = {"model_type": "llama", "num_hidden_layers": 4, "num_attention_heads": 64, "num_key_value_heads": 8}
    files = {"config.json": json.dumps(shape).encode(), "tokenizer/词表 1.txt": b"a b c\n" * 20, "empty": b""}
    for shard in range(1, shards + 1):
        header = json.dumps({f"w{shard}": {"dtype": "U8", "shape": [size], "data_offsets": [0, size]}}).encode()
        data = struct.pack("<Q", len(header)) + header + numbers.randbytes(size)
        files[f"model-{shard:05}-of-{shards:05}.safetensors"] = data
    return files


def put(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def digests(files):
    return {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}


def held(folder):
    """The digest of every file under it, hidden ones too."""
    return digests({str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()})


def flip(path, offset=None):
    data = bytearray(path.read_bytes())
    data[len(data) // 2 if offset is None else offset] ^= 1
    path.write_bytes(data)


def states(ran, item=0):
    return [host["state"] for host in ran.json["items"][item]["hosts"]]
