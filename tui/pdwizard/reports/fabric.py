"""What `check --fabric` will start, and its picture of hosts by hosts."""

from rich.cells import cell_len
from rich.text import Text

from pdwizard.actions.fabric import collective, mtt
from pdwizard.actions.fabric.job import FabricTest
from pdwizard.actions.fabric.links import STREAM_SECONDS
from pdwizard.base.fabric import Cell, Fabric
from pdwizard.base.i18n import _, ngettext, paragraph
from pdwizard.base.wording import some
from pdwizard.checks.fabric.faults import FAULTS
from pdwizard.reports.wording import badge

_STYLES = {"pass": "green", "warn": "yellow", "fail": "bold red", "unknown": "dim"}


def intentions(test: FabricTest) -> str:
    plan, lines = test.plan, []
    if count := len(test.pairs):
        text = ngettext(
            "A listener on each host's fabric address. For {n} pair of hosts: full packets, and {seconds} s of TCP.",
            "A listener on each host's fabric address. For {n} pairs of hosts: full packets, and {seconds} s of TCP.",
            count,
        )
        lines.append(text.format(n=count, seconds=STREAM_SECONDS))
    if plan.hardware.toolkit == "CANN" and test.card_pairs:
        lines.append(_("hccn_tool pings from each card to its counterparts."))
    if plan.hardware.toolkit == "MUSA":
        lines.append("mthreads-gmi mtlink -s")
    if plan.hardware.toolkit == "MUSA" and test.card_pairs:
        lines.append(_("ib_write_bw between the RDMA devices, for {seconds} s each.").format(seconds=mtt.WRITE_SECONDS))
    if collective.reducing(plan):
        lines.append(_reduction(test))
    if not lines:
        return _("This plan has one process on one card or none, so there is no fabric to test.")
    return "\n".join([_("The fabric test starts these, and leaves nothing behind:"), *(f"  {line}" for line in lines)])


def _reduction(test: FabricTest) -> str:
    plan = test.plan
    where = _("in a throwaway container") if plan.image else _("in the launch's environment")
    text = _("An all_reduce ({backend}) on each instance's ranks, {where}, ended after {seconds} s.")
    return text.format(backend=collective.backend_of(plan), where=where, seconds=collective.deadline_of(plan))


def workloads(test: FabricTest) -> str:
    hosts = some([f"{host.label} ({workload})" for host, workload in test.workloads.items()], 8)
    return _("In use: {hosts}. Loading their links or taking their cards can slow or break what runs there.").format(
        hosts=hosts
    )


def picture(fabric: Fabric, width: int) -> Text:
    """A row for each sender. Where the figures do not fit, only the signs are drawn."""
    if len(fabric.hosts) < 2:
        return Text()
    grid = _grid(fabric, is_compact=False)
    if max(line.cell_len for line in grid) > width:
        grid = _grid(fabric, is_compact=True)
        legend = _("From row to column.")
    else:
        legend = _("From row to column, in Gbit/s of one TCP stream.")
    return Text("\n", no_wrap=True).join(
        [*grid, Text(paragraph([legend, _("A dot was not used, or not tried.")]), "dim")]
    )


def _grid(fabric: Fabric, *, is_compact: bool) -> list[Text]:
    hosts, digits = fabric.hosts, len(str(len(fabric.hosts)))
    numbers = [str(number % 10 if is_compact else number) for number in range(1, len(hosts) + 1)]
    rows = [[Text(), *(Text(number, "bold") for number in numbers)]]
    for number, source in enumerate(hosts, 1):
        name = Text.assemble((f"{number:>{digits}} ", "bold"), source)
        rows.append([name, *(_cell(fabric.cells.get((source, target)), is_compact=is_compact) for target in hosts)])
    name_width = max(row[0].cell_len for row in rows) + 2
    cell_width = max(cell.cell_len for row in rows for cell in row[1:]) + (1 if is_compact else 2)
    lines = []
    for name, *cells in rows:
        line = Text.assemble(_padded(name, name_width), *(_padded(cell, cell_width) for cell in cells))
        line.rstrip()
        lines.append(line)
    return lines


def _padded(text: Text, width: int) -> Text:
    return Text.assemble(text, " " * (width - cell_len(text.plain)))


def _cell(cell: Cell | None, *, is_compact: bool) -> Text:
    if cell is None:
        return Text("·", "dim")
    sign = badge(cell.status)[0]
    word = FAULTS[cell.fault].word if cell.fault else ""
    figure = f"{cell.bits_per_second / 1e9:.3g}" if cell.bits_per_second else ""
    return Text(sign if is_compact else f"{sign} {_(word) if word else figure}".rstrip(), _STYLES[cell.status])
