"""The keys along the bottom."""

from textual.widgets import Footer


class KeyFooter(Footer):
    def __init__(self) -> None:
        super().__init__(compact=True)

    async def recompose(self) -> None:
        await super().recompose()
        # Textual keeps each replaced key until `compact` changes, which over weeks would be a leak.
        self.mutate_reactive(Footer.compact)
