"""The files that a script reads and sources."""

import posixpath

from pdwizard.importing.bash.statements import Leave, Statements
from pdwizard.importing.bash.syntax import parse
from pdwizard.importing.bash.trace import Place, Status


def absolute(shell: Statements, path: str) -> str:
    is_whole = path.startswith("/") or "\ud800" <= path[:1] <= "\udfff"
    return posixpath.normpath(path if is_whole else posixpath.join(shell.get("PWD"), path))


class Files(Statements):
    """All of a shell that its builtins work on."""

    sourced: tuple[str, ...] = ()
    """The host's own files, which the launch must source there."""

    def find(self, path: str) -> tuple[str, str] | None:
        whole = absolute(self, path)
        return (path, self.trace.written[whole]) if whole in self.trace.written else self.trace.read(whole)

    def read(self, files: list[str]) -> str:
        texts = [self.stdin[0] if one == "-" else (self.find(one) or (one, None))[1] for one in files or ["-"]]
        if None in texts or any(hole.kind == "output" for hole in self.trace.unknowns.within("".join(map(str, texts)))):
            raise ValueError(files)
        return "".join(map(str, texts))

    def include(self, path: str, found: tuple[str, str], arguments: list[str]) -> Status:
        """Runs what `find` found in this shell."""
        before = self.script, self.script_path, self.place, self.arguments
        self.script, self.script_path, self.arguments = found[0], path, arguments or self.arguments
        try:
            return self.run(parse(found[1], Place(found[0], 1)))
        except Leave as leave:
            if leave.kind != "return":
                raise
            return leave.status
        finally:
            self.script, self.script_path, self.place = before[:3]
            self.arguments = before[3] if arguments else self.arguments
