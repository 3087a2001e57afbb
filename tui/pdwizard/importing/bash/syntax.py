"""A script as a tree of statements, by tree-sitter-bash."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cache, lru_cache

import tree_sitter
import tree_sitter_bash

from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.importing.bash.lexer import Redirect, Skeleton, Unclosed
from pdwizard.importing.bash.trace import Place

_WORDS = ("word", "command_name", "variable_name", "extglob_pattern")


@dataclass(frozen=True)
class Node:
    """`kind` is the grammar's name for a statement, a token such as `&&`, or `word`."""

    kind: str
    text: str
    place: Place
    children: tuple["Node", ...] = ()
    redirects: tuple[Redirect, ...] = ()

    def of(self, kind: str) -> list["Node"]:
        return [child for child in self.children if child.kind == kind]


@cache
def _language() -> tree_sitter.Language:
    return tree_sitter.Language(tree_sitter_bash.language())


def not_shell(place: Place) -> InputError:
    fix = _("Check the quotes and brackets from this line on, and remove any text that is not shell.")
    return InputError(_("this cannot be read as bash"), where=str(place), fix=fix)


@lru_cache(maxsize=4096)
def parse(text: str, start: Place) -> Node:
    text += "\n"
    breaks = [at for at, char in enumerate(text) if char == "\n"]

    def place(at: int) -> Place:
        return Place(start.file, start.line + min(bisect_left(breaks, at), len(breaks) - 1))

    def convert(node: tree_sitter.Node) -> Node:
        at, end = node.start_byte, node.end_byte
        if node.is_error or node.is_missing:
            raise not_shell(place(at))
        if node.type in _WORDS:
            return Node("word", text[at:end], place(at))
        starts = [child.start_byte for child in node.children] if node.type == "command" else []
        if node.type in ("subshell", "compound_statement") or node.type.endswith("_statement"):
            starts = skeleton.trailing.get(end, [])
        redirects = {one: skeleton.redirects[one] for one in starts if one in skeleton.redirects}
        children = tuple(convert(child) for child in node.children if child.start_byte not in redirects)
        return Node(node.type, text[at:end], place(at), children, tuple(redirects.values()))

    try:
        skeleton = Skeleton(text)
    except Unclosed as unclosed:
        raise not_shell(place(unclosed.at)) from None
    return convert(tree_sitter.Parser(_language()).parse("".join(skeleton.shape).encode()).root_node)
