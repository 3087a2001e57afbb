"""A box for a pasted script, which shows its secrets as dots."""

from rich.text import Text
from textual.widgets import TextArea

from pdwizard.importing.bash.excerpts import without_passwords
from pdwizard.parsers.terminal import stripped


def _alike(one: str, other: str) -> int:
    """The length of their common start."""
    return next(
        (n for n, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), len(min(one, other, key=len))
    )


class ScriptBox(TextArea):
    def __init__(self, text: str, placeholder: str) -> None:
        # A terminal without bracketed paste sends a script's tabs as keys, which must not move the focus.
        super().__init__(text, placeholder=placeholder, show_line_numbers=True, tab_behavior="indent", compact=True)

    @property
    def script(self) -> str:
        """A terminal pastes line ends as CR, which is no fault of the script."""
        return "\n".join(self.document.lines)

    def get_line(self, line_index: int) -> Text:
        """Each character keeps its place, since the cursor counts them."""
        line = super().get_line(line_index)
        plain = "".join(letter if letter == "\t" or stripped(letter) else "�" for letter in line.plain)
        if (hidden := without_passwords(plain)) != plain:
            start = _alike(plain, hidden)
            end = len(plain) - _alike(plain[start:][::-1], hidden[start:][::-1])
            plain = plain[:start] + "•" * (end - start) + plain[end:]
        line.plain = plain
        return line
