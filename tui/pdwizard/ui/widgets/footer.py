"""The keys along the bottom."""

from textual.app import ComposeResult
from textual.widgets import Footer

from pdwizard.base.i18n import _


class KeyFooter(Footer):
    def __init__(self) -> None:
        super().__init__(compact=True)
        self._shown: object = None

    def compose(self) -> ComposeResult:
        """Bindings are made at import, so their labels are translated here."""
        for key in super().compose():
            if hasattr(key, "description"):
                key.description = _(key.description)
            yield key

    async def recompose(self) -> None:
        """Textual asks at each change of focus or state, and each time lays the whole screen out again."""
        if not self.is_attached:
            return
        shown = [(one.binding, one.enabled) for one in self.screen.active_bindings.values() if one.binding.show]
        if shown == self._shown:
            return
        self._shown = shown
        await super().recompose()
        # Textual keeps each replaced key until `compact` changes, which over weeks would be a leak.
        self.mutate_reactive(Footer.compact)
