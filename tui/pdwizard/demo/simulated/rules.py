"""Stands in for a model's wits: a few rules that answer the kinds of question that `verify` asks."""

import base64
import json
import re
import struct
import zlib

from .serving import Document

_COLOURS: dict[tuple[int, ...], str] = {
    (1, 0, 0): "red",
    (0, 1, 0): "green",
    (0, 0, 1): "blue",
    (1, 1, 0): "yellow",
    (1, 1, 1): "white",
}


def solve(text: str) -> str | None:
    """`text` is the whole conversation."""
    if found := re.search(r'"parcel": (\d+)', text):
        return f"The parcel number is {found[1]}."
    if found := re.search(r"code (?:of the \w+ )?is (\d+)", text):
        return f"The code is {found[1]}."
    if found := re.search(r"Count from (\d+) to (\d{1,2})", text):
        return ", ".join(map(str, range(int(found[1]), int(found[2]) + 1))) + "."
    if found := re.search(r"What is (\d{1,9}) \+ (\d{1,9})", text):
        return f"It is {int(found[1]) + int(found[2])}."
    if found := re.search(r"The (\w+) costs (\d+) yuan.*How much does the \1 cost", text):
        return f"It costs {found[2]} yuan."
    if found := re.search(r"编号是 (\d+)", text):
        return f"编号是 {found[1]}。"
    if "中国的首都" in text:
        return "中国的首都是 北京。"
    return None


def filled(schema: Document, text: str) -> str:
    """Each property takes the text's next number."""
    numbers = map(int, re.findall(r"\d{1,9}", text))
    return json.dumps({name: next(numbers, 0) for name in schema.get("properties", {})})


def halves(url: str) -> str | None:
    """The colours at both ends of a plain RGB PNG's first row."""
    try:
        data = base64.b64decode(url.partition(",")[2])
        (width,) = struct.unpack(">I", data[16:20])
        row = zlib.decompressobj().decompress(data[data.index(b"IDAT") + 4 :], 1 + 3 * min(width, 10_000))
    except (ValueError, struct.error, zlib.error):
        return None
    left, right = (_COLOURS.get(tuple(value // 128 for value in pixel), "black") for pixel in (row[1:4], row[-3:]))
    return f"The left is {left}, and the right is {right}."
