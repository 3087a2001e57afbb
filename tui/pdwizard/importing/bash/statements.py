"""Lists, pipelines, conditions and loops."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager

from pdwizard.importing.bash import patterns
from pdwizard.importing.bash.syntax import Node, parse
from pdwizard.importing.bash.trace import HOLE, MOST_WORDS, Place, Status, Trace, Undecided, too_much
from pdwizard.importing.bash.variables import Items
from pdwizard.importing.bash.words import Words

_BLOCKS = ("program", "compound_statement", "do_group", "else_clause")
_MOST_WAITS = 32
"""Once a server is started, a loop that only sleeps or asks the host for so many turns is waiting for it."""


class Leave(Exception):
    """`exit`, `return`, `break` or `continue` on its way out."""

    def __init__(self, kind: str, status: Status = 0, levels: int = 1) -> None:
        self.kind, self.status, self.levels = kind, status, levels


def _statements(nodes: Sequence[Node]) -> list[Node]:
    return [node for node in nodes if node.children or node.kind == "command"]


class Statements(Words):
    source = ""
    """The text of the latest simple command."""

    def __init__(self, trace: Trace, place: Place, folder: str, arguments: list[str]) -> None:
        super().__init__(trace, place, folder, arguments)
        self.functions: dict[str, Node] = {}
        self.stdin: list[str | None] = [None]
        """One cell, shared with subshells, since reading takes from it."""
        self.out: list[str] = []
        self.status: Status = 0
        self.status_inside: Status = 0

    def simple(self, node: Node) -> Status:
        raise NotImplementedError

    def redirected(self, node: Node) -> AbstractContextManager[None]:
        raise NotImplementedError

    def items(self, name: str) -> Items | None:
        if name == "?":
            return {"0": str(self.status if isinstance(self.status, int) else int(not self.trace.holds(self.status)))}
        return super().items(name)

    def evaluate(self, script: str) -> Status:
        return self.run(parse(script, self.place))

    def capture(self, script: str) -> str:
        child = self.fork()
        child.out, noted = [], len(self.trace.notes)
        self.status_inside = child.to_end(lambda: child.evaluate(script))
        self.trace.notes[noted:] = [note for note in self.trace.notes[noted:] if note.kind != "left out"]
        return "".join(child.out)

    def to_end(self, work: Callable[[], Status]) -> Status:
        """For a shell of its own, which `exit` ends."""
        try:
            return work()
        except Leave as leave:
            return leave.status

    def computed(self, expression: str) -> Status:
        value = self.number(expression)
        if HOLE.search(self.trace.unknowns.as_bash(value)):
            return Undecided(self.place, f"(({expression}))")
        return int(self.tested(value) in ("", "0"))

    def run(self, node: Node) -> Status:
        self.place = self.trace.place = node.place
        self.trace.unknowns.spend(node.place)
        with self.redirected(node):
            if node.kind == "command":
                self.status = self.simple(node)
            elif node.kind in _BLOCKS:
                self.status = self._all(node.children)
            else:
                self.status = getattr(self, f"_{node.kind}")(node)
        return self.status

    def _apart(self, nodes: Sequence[Node]) -> Status:
        child = self.fork()
        return child.to_end(lambda: child._all(nodes))

    def _all(self, nodes: Sequence[Node]) -> Status:
        status: Status = 0
        for node, after in zip(nodes, [*nodes[1:], None], strict=False):
            if _statements([node]) and after and after.kind == "&":
                self._apart([node])
                status = self.status = 0
            elif _statements([node]):
                status = self.run(node)
        return status

    def _subshell(self, node: Node) -> Status:
        return self._apart(node.children)

    def _list(self, node: Node) -> Status:
        first, second = _statements(node.children)
        holds = self.trace.holds(self.run(first))
        return self.run(second) if holds == bool(node.of("&&")) else int(not holds)

    def _pipeline(self, node: Node) -> Status:
        stdin, status = self.stdin, self.status
        for part in _statements(node.children):
            child = self.fork()
            child.stdin, child.out = stdin, []
            status = child._apart([part])
            stdin = ["".join(child.out)]
        self.out.append(stdin[0] or "")
        return status

    def _negated_command(self, node: Node) -> Status:
        return int(self.trace.holds(self._all(node.children)))

    def _function_definition(self, node: Node) -> Status:
        self.functions = self.functions | {node.of("word")[0].text: node.children[-1]}
        return 0

    def _if_statement(self, node: Node) -> Status:
        for clause in (node, *node.of("elif_clause")):
            parts = [child for child in clause.children if not child.kind.endswith("_clause")]
            then = parts.index(clause.of("then")[0])
            if self.trace.holds(self._all(parts[:then])):
                return self._all(parts[then:])
        return self._all(node.of("else_clause"))

    def _case_statement(self, node: Node) -> Status:
        value = self.tested(self.text(node.of("word")[0].text))

        def fits(word: Node) -> bool:
            if HOLE.search(value) and word.text != "*":
                return self.trace.holds(Undecided(word.place, f"{value} = {word.text}", likely=False))
            return patterns.matches(self.pattern(word.text), value)

        chosen = next((item for item in node.of("case_item") if any(map(fits, item.of("word")))), None)
        return self._all(chosen.children) if chosen else 0

    def _for_statement(self, node: Node) -> Status:
        name, *words = node.of("word")

        def counted() -> Iterator[None]:
            start, condition, step = (*name.text.strip("()").split(";"), "", "")[:3]
            self.number(start)
            while (status := self.computed(condition.strip() or "1")) != 1 and self.trace.holds(status):
                yield
                if isinstance(status, Undecided):
                    return
                self.number(step)

        def listed() -> Iterator[None]:
            for item in [one for word in words for one in self.fields(word.text)] if node.of("in") else self.arguments:
                self.put(name.text, item)
                yield

        return self._loop(counted() if name.text.startswith("((") else listed(), node.children[-1])

    def _while_statement(self, node: Node) -> Status:
        def turns() -> Iterator[None]:
            """A loop that waits for the host, or restarts the server for ever, is read once."""
            while True:
                guesses = self.trace.guesses
                if self.trace.holds(self._all(node.children[:-1])) == bool(node.of("until")):
                    return
                is_endless = node.children[1].text in ("true", ":", "[ 1 ]")
                once = self.trace.guesses > guesses
                yield
                if once or (is_endless and self.trace.guesses > guesses):
                    return

        return self._loop(turns(), node.children[-1], polls="read " not in node.children[1].text)

    def _loop(self, turns: Iterator[None], body: Node, *, polls: bool = False) -> Status:
        def idled() -> int:
            return self.trace.sleeps + self.trace.guesses * polls

        waits = 0
        for turn, _nothing in enumerate(turns):
            if turn > MOST_WORDS:
                raise too_much(body.place)
            before, starts = idled(), self.trace.starts
            try:
                self.run(body)
            except Leave as leave:
                if leave.kind in ("exit", "return") or leave.levels > 1:
                    leave.levels -= 1
                    raise
                if leave.kind == "break":
                    break
            waits = waits + 1 if idled() > before and self.trace.starts == starts > 0 else 0
            if waits == _MOST_WAITS:
                break
        return 0
