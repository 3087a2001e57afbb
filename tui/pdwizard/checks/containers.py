"""The container runtime, the container or its image, and Ansible's way to the host."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pdwizard.base.facts import Output
from pdwizard.base.findings import Result
from pdwizard.base.i18n import _
from pdwizard.base.wording import some
from pdwizard.checks.subject import Subject, excerpt, unreadable

_ABSENT = Output(1, "")


def runtime(subject: Subject) -> Iterator[Result]:
    """Docker or podman answers. A named container runs; or the image is there, and our container's name is free."""
    found = subject.facts.container
    plan = subject.plan
    if "containers" not in found:
        if plan.on(subject.host)[0].place.container:
            yield unreadable(_("the container runtime"))
        return
    tool = found.get("runtime", _ABSENT).text
    listing = found["containers"]
    if listing.status:
        fix = _("Install it, start it, or let this user use it. --runtime picks docker or podman.")
        yield Result("fail", _("{runtime} does not answer").format(runtime=tool), excerpt(listing), fix)
        return
    faults = list(_image(subject, found) if plan.image else _existing(subject, found))
    yield from faults
    if subject.facts.entered:
        way = _("probed in a throwaway container of {image}") if "throwaway" in found else _("probed inside {name}")
        yield Result("pass", f"{tool}: " + way.format(image=plan.image, name=plan.on(subject.host)[0].place.container))
    elif not any(fault.status == "fail" for fault in faults):
        message = _("bash does not run in the container")
        yield Result(
            "fail", message, excerpt(found.get("refusal")), _("Mend what {runtime} says.").format(runtime=tool)
        )


class _State(NamedTuple):
    name: str
    state: str
    owner: str
    """The run that created it, as NAME/ID."""
    network: str
    devices: list[str]


def _states(found: Mapping[str, Output]) -> Iterator[_State]:
    for key, output in found.items():
        if key.startswith("state:"):
            words = output.text.rpartition("\n")[2].split()
            state, owner, network = [*words, "", "", ""][:3]
            yield _State(key.removeprefix("state:"), state, owner, network, words[3:])


def blocks_itself(subject: Subject) -> bool:
    """Whether this deployment's running container has a card that the probe's throwaway one was given too."""
    found = subject.facts.container
    planned = subject.plan.containers.get(subject.host)
    if planned is None or "throwaway" not in found:
        return False
    cards = {path for path in planned.devices if path[-1].isdigit()}
    for container in _states(found):
        is_ours = container.owner.rpartition("/")[0] == subject.plan.name
        if is_ours and container.state == "running" and cards.intersection(container.devices):
            return True
    return False


def _existing(subject: Subject, found: Mapping[str, Output]) -> Iterator[Result]:
    for name, state, _owner, network, _devices in _states(found):
        if state != "running":
            message = (
                _("there is no container {name}") if state == "absent" else _("the container {name} is not running")
            )
            evidence = _("Running: {names}").format(names=some(found["containers"].text.split(), 8) or "-")
            yield Result("fail", message.format(name=name), evidence, _("Start it, name another, or give --image."))
        elif network != "host":
            message = _("{name} is not on the host's network, so others may not reach its ports").format(name=name)
            yield Result("warn", message, network, _("Use a container that has --network host, or give --image."))


def _image(subject: Subject, found: Mapping[str, Output]) -> Iterator[Result]:
    plan = subject.plan
    if found.get("image", _ABSENT).status:
        evidence = _("This host has: {images}").format(images=some(found.get("images", _ABSENT).text.split(), 8) or "-")
        fix = _("Copy it here with `pdwizard stage`, from a host that has it or from a saved image.")
        yield Result("fail", _("the image {image} is not there").format(image=plan.image), evidence, fix, lacks="image")
        return
    for number, path in enumerate(plan.containers[subject.host].asked):
        if (listing := found.get(f"mount:{number}")) and listing.status:
            fix = _("Create it on this host, or correct --mount.")
            yield Result("fail", _("cannot mount {path}").format(path=path), excerpt(listing), fix)
    if subject.engine.OWN_CONTAINERS:
        yield from _vendors_containers(subject, found)
    else:
        yield from _vendors_runtime(subject, found)
        yield from _taken_names(subject, found)


def _vendors_containers(subject: Subject, found: Mapping[str, Output]) -> Iterator[Result]:
    for container in _states(found):
        if container.state != "absent":
            is_reusable = "unfit" not in found.get(f"fits:{container.name}", _ABSENT).text
            yield from subject.engine.on_container(container.name, container.state, is_reusable=is_reusable)


def _vendors_runtime(subject: Subject, found: Mapping[str, Output]) -> Iterator[Result]:
    wanted = subject.plan.containers[subject.host].runtime
    if wanted and f"--runtime={wanted}" not in found.get("options", _ABSENT).text:
        message = _("the {name} runtime is not listed, so the devices are passed in by hand").format(name=wanted)
        cards = subject.plan.hardware.cards
        fix = _(cards.in_containers) if cards else ""
        yield Result("warn", message, "docker info", fix)


def _taken_names(subject: Subject, found: Mapping[str, Output]) -> Iterator[Result]:
    for name, state, owner, _network, _devices in _states(found):
        is_ours = owner.rpartition("/")[0] == subject.plan.name
        if state == "absent" or (is_ours and state != "running"):
            continue
        if "/" in owner:
            evidence = _("It belongs to the run {run}.").format(run=owner)
        else:
            evidence = _("pdwizard did not create it.")
        message = _("a container named {name} is there already").format(name=name)
        fix = _("Choose another name with --container. To run inside this one, leave out --image.")
        figures = (("ours", 1),) if is_ours else ()
        yield Result("fail", message, evidence, fix, figures=figures)


def ansible(subject: Subject) -> Iterator[Result]:
    """For a playbook: Ansible is installed here, logs in with no question asked, and finds Python on the host."""
    if (output := subject.facts.ansible) is None:
        return
    if output.timed_out:
        yield unreadable("ansible", output)
    elif output.status == 127:
        message, _break, fix = output.text.partition("\n")
        yield Result("fail", message, "", fix)
    elif output.status:
        fix = _("`ssh` must reach it with a key and no question (ssh-copy-id), and it needs python3.")
        yield Result("fail", _("Ansible cannot work on this host"), excerpt(output), fix)
    else:
        yield Result("pass", _("Ansible logs in"))
