"""Latency against throughput, with its limit, drawn by plotext."""

import plotext
from rich.text import Text

from pdwizard.base.i18n import _
from pdwizard.reports.curves import Curve
from pdwizard.reports.results import figure
from pdwizard.ui.widgets.text_block import TextBlock

_LEAST_WIDTH = 16


class CurveChart(TextBlock):
    def __init__(self) -> None:
        super().__init__(grows=False)
        self._curve: Curve | None = None

    def plot(self, curve: Curve) -> None:
        self._curve = curve
        self.border_title = Text(curve.title)
        self.border_subtitle = Text(_("Requests a second"))
        self.on_resize()

    def on_resize(self) -> None:
        if self._curve and self.size.width > _LEAST_WIDTH and self.size.height > 2:
            self.show(list(Text.from_ansi(self._drawn(self._curve)).split()))

    def _drawn(self, curve: Curve) -> str:
        right, top = curve.corner
        plotext.clear_figure()
        plotext.theme("clear")
        plotext.limit_size(False, False)
        plotext.plot_size(self.size.width, self.size.height)
        plotext.frame(False)
        plotext.xlim(0, right)
        plotext.ylim(0, top)
        heights = [0, curve.limit or top]
        plotext.yticks(heights, [f"{figure(height)} " for height in heights])
        rates = [0, right / 2, right]
        plotext.xticks(rates, list(map(figure, rates)))
        plotext.plot([0, right], [curve.limit or 0] * 2, marker="┄" if curve.limit else " ", color="orange")
        for points, marker, colour in ((curve.within, "●", "green"), (curve.beyond, "✗", "red")):
            for rate, ms in points:
                plotext.scatter([rate], [min(ms, top)], marker=marker, color=colour)
        return str(plotext.build())
