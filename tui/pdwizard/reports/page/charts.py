"""The report's charts, as SVG from pygal. They hold only numbers and our own words."""

from xml.etree.ElementTree import Element

import pygal
from pygal.style import Style

from pdwizard.base.i18n import _
from pdwizard.reports.curves import Curve

_FONT = "system-ui, sans-serif"


def svg_of(curve: Curve) -> str:
    right, top = curve.corner
    style = Style(
        background="transparent",
        plot_background="transparent",
        colors=("#1a7f37", "#cf222e", "#9a6700"),
        opacity="1",
        guide_stroke_color="#d8dee4",
        major_guide_stroke_color="#d8dee4",
        font_family=_FONT,
        **{f"{part}_font_size": 14 for part in ("label", "major_label", "legend", "title")},
    )
    chart = pygal.XY(
        js=[],  # By default it would fetch a script for tooltips.
        disable_xml_declaration=True,
        style=style,
        width=480,
        height=360,
        title=curve.title,
        x_title=_("Requests a second"),
        xrange=(0, right),
        range=(0, top),
        max_scale=8,
        dots_size=5,
        legend_at_bottom=True,
        legend_at_bottom_columns=3,
        truncate_legend=-1,
    )
    chart.add(_("within limits"), curve.within, stroke=False)
    chart.add(_("beyond them"), [(rate, min(ms, top)) for rate, ms in curve.beyond], stroke=False)
    if curve.limit:
        line = [(0, curve.limit), (right, curve.limit)]
        chart.add(_("limit"), line, show_dots=False, stroke_style={"width": 2, "dasharray": "6, 4"})
    chart.add_xml_filter(_without_scripts)
    return str(chart.render(is_unicode=True))


def _without_scripts(root: Element) -> Element:
    """It writes its settings into one, even when no other would read them."""
    for parent in root.iter("defs"):
        for script in parent.findall("script"):
            parent.remove(script)
    return root
