"""The scripts that put a change's files on a host, and see that its processes could start there."""

from collections.abc import Iterator, Sequence

from pdwizard.base.deployment import Host
from pdwizard.base.plan import Plan, Process
from pdwizard.base.run import Member, Run
from pdwizard.base.settings import Word
from pdwizard.render import container
from pdwizard.render.control import in_run
from pdwizard.render.process import host_files
from pdwizard.render.quoting import call, host_library, shipped


def from_plan(run: Run, plan: Plan, members: Sequence[Member], *, replaces: bool) -> str:
    """The members are on one host. With `replaces`, what is sure to stop them from starting fails it or is reported."""
    place = members[0].host
    files = host_files(plan, place)
    calls = [call("pd_put", members[0].beside(name), text) for name, text in files.items()]
    ids = {member.id for member in members}
    processes = [process for process in plan.inside(place) if process.id in ids and not process.needs.adopted]
    needs = [need for process in processes for need in _weights(process)]
    if replaces:
        needs += [need for process in processes for need in _files(process)]
        needs.append("pd_room")
    if replaces and "key.sh" in files:
        needs.append(call("pd_need_key", members[0].beside("key.sh")))
    return _script(run, [*calls, *dict.fromkeys(needs)])


def from_earlier(run: Run, earlier: Run, members: Sequence[Member]) -> str:
    """For members whose scripts this release would write differently."""
    calls = [call("pd_put", members[0].beside("host.sh"), host_library())]
    for member in members:
        calls.append(call("pd_copy_start", earlier.member(member.id).stem, member.stem, *member.files))
    return _script(run, [*calls, "pd_room"])


def for_container(run: Run, place: Host, image: str) -> str:
    """Runs outside a container that is yet to be made."""
    has_image = f'"$runtime" image inspect {call(image)} >/dev/null'
    return container.outside(place, run.folder, _script(run, [has_image, "pd_room"]))


def _script(run: Run, calls: Sequence[str]) -> str:
    return in_run(run, [shipped("stage.sh"), " &&\n".join(calls)])


def _weights(process: Process) -> Iterator[str]:
    for setting in process.needs.weights:
        if setting.words and _is_absolute(setting.words[0]):  # Anything else may be a hub's name for them.
            yield call("pd_need_weights", setting.words[0])


def _files(process: Process) -> Iterator[str]:
    for path in (process.workdir, *process.source):
        if path and _is_absolute(path):
            yield call("pd_need_file", path)
    program = process.command[0]
    sets_path = process.source or "PATH" in process.variables
    if _is_absolute(program) or not (sets_path or "/" in str(program)):
        yield call("pd_need_program", program)


def _is_absolute(path: Word) -> bool:
    return str(path).startswith(("/", "~/"))
