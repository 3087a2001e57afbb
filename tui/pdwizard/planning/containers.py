"""Which container each process runs in, and how to create those that are ours."""

import re
from collections.abc import Iterable, Sequence

from pdwizard.base.deployment import Deployment, Host
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.needs import Needs
from pdwizard.base.plan import Container, Process, by_host
from pdwizard.base.preset import ContainerRecipe, Recipe
from pdwizard.base.settings import OnHost, Word
from pdwizard.base.wording import plain_name
from pdwizard.engines import engine_named
from pdwizard.engines.engine import Engine

_REPEATABLE = ("--env", "--device", "--ulimit", "--cap-add", "--security-opt", "--volume")
_ADDS_CARDS = re.compile(r"VISIBLE_DEVICES|/dev(/davinci\d|/mtgpu|/?:|/?$)|^--(runtime|gpus|env-file)\b")
"""An option of the operator's that may give the container more cards than ours do."""
_LOCKS_MEMORY = "--cap-add=IPC_LOCK"


def place_of(deployment: Deployment, host: Host, needs: Needs) -> Host:
    name = needs.adopted.container if needs.adopted else host.container or deployment.container
    if name is None and deployment.image:
        name = plain_name(deployment.name or deployment.preset_id)
    return host.model_copy(update={"container": name, "runtime": name and (host.runtime or deployment.runtime)})


def containers(recipe: Recipe, deployment: Deployment, processes: Sequence[Process]) -> dict[Host, Container]:
    if not deployment.image:
        if deployment.mounts or deployment.container_options:
            message = _("only a container that pdwizard creates takes mounts and options")
            raise InputError(message, where="image", fix=_("Name its image with --image."))
        return {}
    processes_on = by_host(processes)
    # An imported `docker run` has all its own devices and mounts.
    if recipe.preset.as_written and deployment.container_options:
        asked = _paths(map(Word.path, deployment.mounts))
        return dict.fromkeys(processes_on, Container(tuple(deployment.container_options), (), asked, asked=asked))
    vendors = _for_preset(recipe, across_hosts=len(processes_on) > 1)
    engine = engine_named(recipe.preset.engine)
    return {host: _container(engine, vendors, deployment, here) for host, here in processes_on.items()}


def _for_preset(recipe: Recipe, *, across_hosts: bool) -> ContainerRecipe:
    """The hardware's, with what the preset's own page has."""
    usual, own = recipe.hardware.container, recipe.preset.container
    options = [*usual.options, *usual.across_hosts] if across_hosts else usual.options
    replaced = {_name(option) for option in own.options}.difference(_REPEATABLE)
    options = [option for option in options if _name(option) not in replaced]
    mounts = [path for path in usual.mounts if not any(path.startswith(f"{above}/") for above in own.mounts)]
    return usual.model_copy(update={"options": [*options, *own.options], "mounts": [*mounts, *own.mounts]})


def _container(
    engine: Engine, vendors: ContainerRecipe, deployment: Deployment, processes: Sequence[Process]
) -> Container:
    options = list(vendors.options)
    if _last("--ipc", [*options, *deployment.container_options]) == "host":  # Podman refuses a size beside it.
        options = [option for option in options if _name(option) != "--shm-size"]
    privileged = is_privileged([*options, *deployment.container_options])
    needs_nics = not privileged and any(process.needs.rdma is not None for process in processes)
    if needs_nics:
        options.append(_LOCKS_MEMORY)
    used = sorted({card for process in processes for card in process.cards})
    sees_others = privileged or any(map(_ADDS_CARDS.search, deployment.container_options))
    keeps_numbers = sees_others or any(map(engine.keeps_card_numbers, processes))
    cards = list(range(max(used, default=-1) + 1)) if keeps_numbers else used
    options = [option.replace("${cards}", ",".join(map(str, cards))) for option in options]
    weights = [word for process in processes for flag in process.needs.weights for word in flag.words or ()]
    mounts = [*map(Word.path, (*vendors.mounts, *deployment.mounts))]
    mounts += [part for word in weights for part in _with_other_parts(word)]
    return Container(
        options=(*options, *deployment.container_options),
        devices=tuple(dict.fromkeys(path.replace("${card}", str(card)) for path in vendors.devices for card in cards)),
        mounts=_paths(mounts),
        runtime=vendors.runtime,
        tools=tuple(vendors.tools),
        asked=_paths(map(Word.path, deployment.mounts)),
        renumbered=() if cards == list(range(len(cards))) else tuple(cards),
        nics=("/dev/infiniband",) if needs_nics else (),
    )


def is_privileged(options: Sequence[str]) -> bool:
    return _last("--privileged", options) in ("", "1", "t", "true")


def _name(option: str) -> str:
    return option.partition("=")[0]


def _last(name: str, options: Sequence[str]) -> str | None:
    """The value that a runtime takes for an option: the last one given."""
    values = [option.partition("=")[2].lower() for option in options if _name(option) == name]
    return values[-1] if values else None


def _paths(words: Iterable[Word]) -> tuple[Word, ...]:
    return tuple(dict.fromkeys(map(_tidy, filter(_is_path, words))))


def _with_other_parts(word: Word) -> list[Word]:
    """A split GGUF is named by one part, and the engine looks for the others beside it."""
    split = re.fullmatch(r"(?s)(.*-)[0-9]{5}(-of-(00[0-9]{3})\.gguf)", str(word))
    numbers = range(1, int(split[3]) + 1) if split else ()
    return [word, *(Word.path(f"{split[1]}{number:05}{split[2]}") for number in numbers if split)]


def _tidy(word: Word) -> Word:
    """`X/` is `X`, and a runtime refuses two mounts at one place."""
    if any(isinstance(part, OnHost) for part in word.parts[1:]):
        return word
    start, _slash, rest = str(word).partition("/")
    return Word.path(f"{start}/" + "/".join(name for name in rest.split("/") if name not in ("", ".")))


def _is_path(word: Word) -> bool:
    return bool(word.parts) and (word.parts[0] == OnHost.HOME or str(word).startswith("/"))
