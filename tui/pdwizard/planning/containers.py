"""Which container each process runs in, and how to create those that are ours."""

import re
from collections.abc import Sequence

from pdwizard.base.deployment import Deployment, Host
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.needs import Needs
from pdwizard.base.plan import Container, Process
from pdwizard.base.preset import ContainerRecipe, Recipe
from pdwizard.base.settings import OnHost, Word
from pdwizard.base.wording import plain_name


def place_of(deployment: Deployment, host: Host, needs: Needs) -> Host:
    name = needs.adopted.container if needs.adopted else host.container or deployment.container
    if name is None and deployment.image:
        name = plain_name(deployment.name or deployment.preset_id)
    return host.model_copy(update={"container": name, "runtime": name and (host.runtime or deployment.runtime)})


def containers(preset_recipe: Recipe, deployment: Deployment, processes: Sequence[Process]) -> dict[Host, Container]:
    if not deployment.image:
        if deployment.mounts or deployment.container_options:
            message = _("only a container that pdwizard creates takes mounts and options")
            raise InputError(message, where="image", fix=_("Name its image with --image."))
        return {}
    # An imported `docker run` has all its own devices and mounts.
    is_whole = preset_recipe.preset.as_written and deployment.container_options
    recipe = ContainerRecipe() if is_whole else preset_recipe.hardware.container
    hosts = list(dict.fromkeys(process.host for process in processes))
    found = {}
    for host in hosts:
        here = [process for process in processes if process.host == host]
        # From card 0 up, because a container numbers its cards from 0 and the plan's numbers must hold inside.
        cards = [str(card) for card in range(max((card for one in here for card in one.cards), default=-1) + 1)]
        options = [*recipe.options, *(recipe.across_hosts if len(hosts) > 1 else ())]
        weights = (word for one in here for flag in one.needs.weights for word in flag.words or ())
        mounts = [*map(Word.path, (*recipe.mounts, *deployment.mounts))]
        mounts += [part for word in weights for part in _with_other_parts(word) if not is_whole]
        found[host] = Container(
            options=(
                *(option.replace("${cards}", ",".join(cards)) for option in options),
                *deployment.container_options,
            ),
            devices=tuple(dict.fromkeys(path.replace("${card}", card) for path in recipe.devices for card in cards)),
            mounts=tuple(dict.fromkeys(map(_tidy, filter(_is_path, mounts)))),
            runtime=recipe.runtime,
            tools=tuple(recipe.tools),
            asked=tuple(dict.fromkeys(_tidy(Word.path(path)) for path in deployment.mounts)),
        )
    return found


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
