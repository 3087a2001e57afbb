"""Scripts that run outside a host's container: to enter, create, compare or remove it."""

from pdwizard.base.deployment import Host
from pdwizard.base.plan import Container, Plan
from pdwizard.base.settings import OnHost
from pdwizard.render.quoting import call, framed, quote, shipped

GONE = 97
"""The exit code of `pd_enter` for a container that is not running."""


def outside(place: Host, run: str, *lines: str) -> str:
    return "\n".join([shipped("container.sh"), f"run={quote(run)}", call("pd_runtime", place.runtime or ""), *lines])


def enter(place: Host, script: str) -> str:
    return call("pd_enter", place.container, framed(script))


def inside(place: Host, script: str) -> str:
    if not place.container:
        return script
    return outside(place, "", enter(place, script))


def options(plan: Plan, host: Host) -> list[str]:
    """The lines that fill `options`, for a container on this host."""
    container = plan.containers[host]
    lines = ["# shellcheck disable=SC2054", f"options=({call(*container.options)})"]
    lines += _card_access(container)
    if container.nics:
        lines.append(call("add_devices", *container.nics))
    for path in container.mounts:
        if path.parts[0] == OnHost.HOME:  # What is under the host's home goes under the container's.
            lines.append(call("add_mount", path, "/root" + str(path)[1:]))
        else:
            lines.append(call("add_mount", path))
    return lines


def _card_access(container: Container) -> list[str]:
    """The vendor's runtime where the host has it, and otherwise the devices and tools one by one."""
    by_hand = []
    if container.devices:
        by_hand.append(call("add_devices", *container.devices))
    by_hand += [call("add_mount", tool) for tool in container.tools]
    if not container.runtime:
        return by_hand
    fallback = "; ".join(by_hand) or ":"
    return [f"{call('add_runtime', container.runtime)} || {{ {fallback}; }}"]


def creation(plan: Plan, place: Host, image: str) -> str:
    """Creates a container of ours."""
    host = plan.inside(place)[0].host
    required = [call("need_mount", path) + " || exit" for path in plan.containers[host].asked]
    return "\n".join([*required, *options(plan, host), call("pd_create", place.container, image)])


def remove(place: Host, run: str) -> str:
    return outside(place, run, call("pd_remove", place.container))
