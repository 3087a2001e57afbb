"""A deployment's history: which version a launch is, which to go back to, and what a file would undo. Pure."""

from collections.abc import Iterator
from itertools import pairwise

from pdwizard.actions.deploy.comparison import difference
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError
from pdwizard.base.history import Command, Version, now, this_user
from pdwizard.base.i18n import _
from pdwizard.base.preset import Preset
from pdwizard.base.run import Run
from pdwizard.base.wording import digest, ranges

_NOT_OF_THE_LAUNCH = {"format", "ssh_config", "ignore"}


def with_version(wanted: Run, known: Run | None, preset: Preset) -> Run:
    """Gives a new record the known one's history, and its place in that."""
    if wanted.deployment is None:
        return wanted
    versions = list(known.versions) if known else []
    presets = dict(known.presets) if known else {}
    preset_key = None
    if isinstance(wanted.deployment.preset, str):  # The catalog's may be edited, corrected or removed later.
        preset_key = digest(preset.model_dump_json())
        presets[preset_key] = preset
    version = Version(
        number=max((version.number for version in versions), default=0) + 1,
        time=now(),
        user=this_user(),
        deployment=wanted.deployment,
        preset=preset_key,
        launch=launch_of(wanted),
        diff=difference(known, wanted) if known else "",
    )
    same = _same_as(version, known)
    if same:
        version = version.model_copy(update=same.model_dump(include={"number", "time", "user", "served", "diff"}))
        versions[versions.index(same)] = version
    else:
        versions.append(version)
    return wanted.model_copy(update={"version": version.number, "versions": versions, "presets": presets})


def with_served(run: Run, number: int) -> Run:
    """Notes that all instances of that version have answered."""
    versions = []
    for version in run.versions:
        served = version.served or version.number == number
        versions.append(version.model_copy(update={"served": served}))
    return run.model_copy(update={"versions": versions})


def to_go_back_to(run: Run) -> Version | None:
    """After a change that did not come to serve, the last version that did. Otherwise the last other one."""
    latest = run.version_numbered(run.intent.version if run.intent else run.version)
    for version in reversed(run.versions):
        is_the_same = latest is not None and latest.served and _are_alike(version, latest)
        if version.served and not is_the_same:
            return version
    return None


def undoing_command(run: Run) -> Command | None:
    """The command that undoes its interrupted launch. None if that was only starting again what had served."""
    version = run.version_numbered(run.intent.version) if run.intent else None
    if version is None or version.served:
        return None
    if to_go_back_to(run):
        return "rollback"
    return "down"


def numbered(run: Run, number: int) -> Version:
    version = run.version_numbered(number)
    if version is None:
        numbers = ranges(version.number for version in run.versions)
        message = _("{name} has no version {number}").format(name=run.name, number=number)
        fix = _("It has {numbers}; see `pdwizard history {name}`.").format(numbers=numbers or "-", name=run.name)
        raise InputError(message, where="--to", fix=fix)
    return version


def have_same_answers(first: Deployment, second: Deployment) -> bool:
    return first.model_dump(exclude=_NOT_OF_THE_LAUNCH) == second.model_dump(exclude=_NOT_OF_THE_LAUNCH)


def undone(known: Run, answers: Deployment) -> Iterator[tuple[Version, list[str]]]:
    """Each version that changed some answers to what they are now, and those keys that `answers` puts back."""
    if known.deployment is None:
        return
    present = _flat(known.deployment)
    wanted = _flat(answers)
    unsettled = {key for key in present.keys() | wanted.keys() if present.get(key) != wanted.get(key)}
    reached = [version for version in known.versions if version.served or version.number == known.version]
    for earlier, version in reversed(list(pairwise(reached))):
        before = _flat(earlier.deployment)
        after = _flat(version.deployment)
        keys = sorted(key for key in unsettled if before.get(key) == wanted.get(key) != after.get(key))
        unsettled.difference_update(keys)
        if keys:
            yield version, keys


def _same_as(version: Version, known: Run | None) -> Version | None:
    """Starting what runs, or trying a change again, adds no version."""
    if known is None or not known.versions:
        return None
    aim = known.version_numbered(known.intent.version) if known.intent else None
    if known.mixed and aim and aim.launch == version.launch:
        return aim
    if not version.diff:
        return known.version_numbered(known.version)
    last = known.versions[-1]
    if last.launch == version.launch and not last.served:
        return last
    return None


def _are_alike(first: Version, second: Version) -> bool:
    if first.launch and second.launch:
        return first.launch == second.launch
    return have_same_answers(first.deployment, second.deployment)  # Format 1 kept no digest.


def launch_of(run: Run) -> str:
    """A digest of what its processes are started with."""
    return digest("\n".join(line for member in run.members for line in (member.id, *member.launch)))


def _flat(answers: Deployment) -> dict[str, object]:
    """By dotted key. The value is wrapped, since None removes a flag and is not the same as no answer."""
    flat: dict[str, object] = {}

    def add(key: str, value: object) -> None:
        if not isinstance(value, dict):
            flat[key] = [value]
            return
        for name, inner in value.items():
            add(f"{key}.{name}", inner)

    for key, value in answers.model_dump(exclude={*_NOT_OF_THE_LAUNCH, "preset"}, exclude_defaults=True).items():
        add(key, value)
    return flat
