"""Text whose wrapped lines stay under their column, and apart from the next command or item."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from pdwizard.base.wrapping import wrapped


@dataclass
class Hanging:
    text: str
    styles: Mapping[str, str] = field(default_factory=dict)
    """By a pattern that is looked for in each line."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in self.text.split("\n"):
            lead = found[0] if (found := re.match(r".{0,24}\S {2,}(?=\S)|[▲✗] | +", line)) else ""
            under = " " * (cell_len(lead) + 2 * lead.isspace())
            text = Text(wrapped(line[len(lead) :], options.max_width, lead, under))
            for pattern, style in self.styles.items():
                text.highlight_regex(pattern, style)
            yield text
