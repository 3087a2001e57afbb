"""What `prune` would free, or has freed."""

from collections import Counter
from textwrap import indent

from pdwizard.actions.deploy.prune.rules import Kind
from pdwizard.actions.deploy.prune.survey import Heap, Pruning
from pdwizard.base.i18n import _
from pdwizard.base.wording import gib, some, when
from pdwizard.reports.layout import table
from pdwizard.reports.wording import headline


def preview(pruning: Pruning) -> str:
    run = pruning.run
    heading = _("{name}: {size} can be freed.")
    if pruning.is_empty:
        heading = _("{name}: there is nothing to remove.")
    lines = [heading.format(name=run.name, size=size(pruning.size)), _heaps(pruning)]
    if pruning.crashes:
        lines.append(_("▲ The logs of these crashes go: {crashes}").format(crashes=_crashes(pruning)))
    if pruning.forgets and run.failure:
        lines.append(_("▲ The logs of its failed launch go: {reason}").format(reason=headline(run.failure)))
    if pruning.forgets:
        text = _("▲ It is stopped, so its history and all its logs go. `up` and `rollback` will not know its name.")
        lines.append(text)
    elif run.stopped and any(item.path.parts[0] == run.id for heap in pruning.heaps for item in heap.items):
        lines.append(_("It is stopped, so its last logs go. Its record and history stay."))
    if len(pruning.crashes) < len(run.crashes) and not pruning.with_crashes:
        lines.append(_("The logs of its newest crashes stay. `pdwizard prune --crashes` removes those too."))
    return "\n".join(filter(None, [*lines, *pruning.notes, *_troubles(pruning)]))


def result(pruning: Pruning) -> str:
    lines = [_("{name}: freed {size}.").format(name=pruning.run.name, size=size(pruning.size))]
    if pruning.forgets:
        lines.append(_("Its record has been removed."))
    return "\n".join([*lines, *_troubles(pruning)])


def size(count: int) -> str:
    if count >= 1 << 20:
        return gib(count)
    return f"{count / 1024:.0f} KiB"


def _heaps(pruning: Pruning) -> str:
    return indent(table([(_place(heap), size(heap.size), _contents(heap)) for heap in pruning.heaps]), "  ")


def _place(heap: Heap) -> str:
    return some([host.title for host in heap.hosts], 2) or _("this machine")


def _contents(heap: Heap) -> str:
    names: dict[Kind, str] = {
        "runs": _("ended runs"),
        "starts": _("replaced processes"),
        "pieces": _("old pieces of logs"),
        "copies": _("copies of logs"),
        "playbooks": _("playbooks"),
    }
    sizes: Counter[Kind] = Counter()
    for item in heap.items:
        sizes[item.kind] += item.size
    if len(sizes) == 1:
        return names[heap.items[0].kind]
    return _(", ").join(f"{names[kind]} {size(count)}" for kind, count in sizes.most_common())


def _crashes(pruning: Pruning) -> str:
    return some([f"{crash.member.label} ({when(crash.time)})" for crash in reversed(pruning.crashes)])


def _troubles(pruning: Pruning) -> list[str]:
    silent = _("{host} does not answer, so its files stay: {reason}")
    lines = [silent.format(host=label, reason=error.message) for label, error in pruning.silent.items()]
    return lines + [_("Not removed: {reason}").format(reason=fault) for fault in pruning.faults]
