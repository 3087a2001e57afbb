"""Breaks lines by terminal cells. Rich could, but `--help` cannot wait for it to be imported."""

import re
from unicodedata import east_asian_width

# A line may break after any Chinese character, but punctuation stays with the word that it belongs to.
_WORD = r" ?[（“《]*(?:[^ \u2e80-\uffef“]+|\S)[，。；：、！？）”》]*"


def cells(text: str) -> int:
    return len(text) if text.isascii() else sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def wrap(text: str, width: int) -> list[str]:
    lines = [""]
    for word in re.findall(_WORD, " ".join(text.split())):
        if lines[-1] and cells(lines[-1] + word) > width:
            lines.append(word.lstrip())
        else:
            lines[-1] += word
    return lines
