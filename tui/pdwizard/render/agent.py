"""The scripts that start `onhost/` in a host's own Python."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from pdwizard.base.deployment import Host
from pdwizard.base.plan import Plan, Process
from pdwizard.base.run import Run
from pdwizard.base.settings import Word
from pdwizard.render import container
from pdwizard.render.control import in_run
from pdwizard.render.process import environment
from pdwizard.render.quoting import call, quote, shipped

NO_PYTHON = 96
"""The exit code where no interpreter will do."""
HOST_MODULES = (
    *("session", "commands", "sockets"),
    *("folders", "claims", "shelves", "peers", "hubs", "receiving", "archives"),
    *("links", "rank", "ranks"),
)
"""Each imports only those before it."""
CLIENT_MODULES = ("session", "requests", "streams", "prompts", "load")


@cache
def source_of(module: str) -> str:
    return files("pdwizard.onhost").joinpath(f"{module}.py").read_text(encoding="utf-8")


def modules(names: Sequence[str]) -> list[tuple[str, str]]:
    return [(f"pdwizard.onhost.{name}", source_of(name)) for name in names]


def picking_python(pythons: Sequence[Word], packages: Sequence[str] = ()) -> str:
    """Sets `python`."""
    return "\n".join([shipped("agent.sh"), f"packages=({call(*packages)})", call("pick_python", *pythons)])


def _start(pythons: Sequence[Word], packages: Sequence[str]) -> str:
    loader = quote(source_of("loader"))
    return picking_python(pythons, packages) + f'\nexec "$python" -B -X utf8 -c {loader}'


def _entered(place: Host, script: str) -> str:
    """Its input is the client's own, and not passed on line by line, since it may carry files."""
    if not place.container:
        return f"exec <&3\n{script}"
    enter = call("exec", "--interactive", place.container, "bash", "-c", shipped("settle.sh") + script)
    return container.outside(place, "", f'"$runtime" {enter} <&3')


def agent_script(place: Host, pythons: Sequence[Word], packages: Sequence[str] = ()) -> str:
    """With the first of these interpreters that is there, and has one of the packages if any is named."""
    return _entered(place, "cd / || exit\n" + _start(pythons, packages))


def client_script(run: Run) -> str:
    """Beside the endpoint, with its API key."""
    entry = run.member(run.entry)
    key = in_run(run, [call("pd_key", entry.stem), 'export PDWIZARD_API_KEY="$key"'])
    return _entered(
        entry.host, "\n".join([key, "cd / || exit", _start([Word.path(entry.python), Word.path("python3")], ())])
    )


def launch_agent_script(plan: Plan, process: Process, *, in_ours: bool) -> str:
    """In the container, interpreter and variables of a process. A container that is yet to be made is a throwaway."""
    lines = ["cd / || exit", "run_dir=/nonexistent", shipped("rdma.sh"), "missing() { :; }"]
    # A sourced file must not read what is meant for the agent.
    lines += ["{", environment(process), ":", "} </dev/null", "set +euvx +o pipefail", _start([process.python], ())]
    script = "\n".join(lines)
    if not plan.image or in_ours:
        return _entered(process.place, script)
    throwaway = call("pd_run", plan.image, "--rm", "--interactive", "--", "-c", shipped("settle.sh") + script)
    return container.outside(
        process.place, "", "read_only=yes", *container.options(plan, process.host), throwaway + " <&3"
    )


def runtime_script(place: Host) -> str:
    return container.outside(place, "", 'printf "\\n%s\\n" "$runtime"')
