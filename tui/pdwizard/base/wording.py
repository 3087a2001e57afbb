"""How names, counts and sizes are written, the same in every layer."""

import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import groupby

from pdwizard.base.i18n import N_, _, ngettext
from pdwizard.base.preset import Preset
from pdwizard.base.run import Member

DERIVED = N_("Derived by pdwizard from the model's files, not a vendor recipe")


def ranges(numbers: Iterable[int]) -> str:
    """0, 1, 2, 5 as `0-2,5`."""
    runs = [[n for _i, n in run] for _k, run in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])]
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def digest(text: str) -> str:
    """Eight characters that change when the text does. No defence against forgery."""
    return f"{zlib.crc32(text.encode()):08x}"


def plain_name(name: str) -> str:
    """For a container or a unit, whose names are ASCII."""
    plain = re.sub(r"(?a)[^\w.-]", "", name)
    return f"pdwizard-{name}" if plain == name else f"pdwizard-{plain}{digest(name)}"


def hosts_count(count: int) -> str:
    return ngettext("{n} host", "{n} hosts", count).format(n=count)


def host_needs(by_role: Mapping[str, int]) -> str:
    shares = ", ".join(f"{count} {role}" for role, count in by_role.items())
    return hosts_count(sum(by_role.values())) + (f" ({shares})" if len(by_role) > 1 else "")


def title(preset: Preset) -> str:
    return f"{_(preset.model)} {_(', ').join(map(_, preset.summary.split(', ')))}".strip()


def family(preset: Preset) -> str:
    start = re.match(r"[^\W\d_]+", preset.model)
    return preset.family or (start[0] if start else preset.model)


def is_derived(preset: Preset) -> bool:
    """Also once it has been saved as a preset, whose source ends with this one's."""
    return preset.source.endswith(DERIVED)


def provenance(preset: Preset) -> str:
    text = _("Source: {source}\nWritten for: {engine} {version}\n{tested}").format(
        source=_(preset.source),
        engine=preset.engine,
        version=_(preset.engine_version),
        tested=_(preset.tested or N_("The pdwizard project has not run this preset on the hardware.")),
    )
    if things := _("; ").join(map(_, preset.requires)):
        text += "\n" + _("Needs: {things}").format(things=things)
    if names := ", ".join(preset.published.model_dump(exclude_none=True).values()):
        text += "\n" + _("Published as: {names}").format(names=names)
    return text


def some(names: Sequence[str], most: int = 4) -> str:
    rest = " " + _("and {n} more").format(n=len(names) - most) if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def member_ids(members: Iterable[Member]) -> str:
    return some([member.id for member in members], 8)


def when(time: str) -> str:
    """A recorded time, to the minute and in this machine's zone."""
    try:
        return datetime.fromisoformat(time).astimezone().strftime("%Y-%m-%d %H:%M")
    except ValueError:
        return "?"


def gib(size: int) -> str:
    return f"{size / 2**30:.1f} GiB" if size >= 2**30 else f"{size / 2**20:.0f} MiB"


def speed(bits_per_second: float) -> str:
    if bits_per_second >= 1e9:
        return f"{bits_per_second / 1e9:.1f} Gbit/s"
    return f"{bits_per_second / 1e6:.0f} Mbit/s"


def bar(parts: Mapping[str, int], whole: int, width: int) -> str:
    """Each mark takes its share of the width. What passes the end shows as `>`."""
    drawn = "".join(
        mark * min(max(round(size * width / max(whole, 1)), size > 0), width) for mark, size in parts.items()
    )
    return f"[{drawn[:width].ljust(width, '·')}{'>' if sum(parts.values()) > whole else ']'}"
