"""Field types shared by deployment files and presets."""

import json
import re
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from pdwizard.base.i18n import _
from pdwizard.base.secrets import is_secret, masked

FORMAT = 1
Value = bool | str | list[str] | None
"""A flag's value: True is a bare flag, False switches it off, None removes it, a list is several words."""

_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?")


class Unquoted(str):
    """A YAML scalar written without quotes. It stays text unless its field wants something else."""


class Schema(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, protected_namespaces=())


def _typed(value: Any) -> Any:
    """Give unquoted scalars their JSON types."""
    if isinstance(value, dict):
        return {key: _typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_typed(item) for item in value]
    if isinstance(value, Unquoted) and (value.lower() in ("true", "false") or _NUMBER.fullmatch(value)):
        return json.loads(value.lower())
    return value


def _text(value: str) -> str:
    if re.search("[\0\ud800-\udfff]", value):
        raise ValueError(_("holds a NUL byte or bytes that are not UTF-8"))
    return str(value)


def _flag_value(value: Any) -> Value:
    typed = _typed(value)
    if typed is None or isinstance(typed, bool):
        return typed
    if isinstance(value, dict) or (isinstance(value, list) and value and isinstance(value[0], list | dict)):
        return json.dumps(typed, ensure_ascii=False)
    if isinstance(value, list):
        if not value or not all(isinstance(word, str) for word in value):
            raise ValueError(_("a list must hold one or more plain words; null removes a flag"))
        return [_text(word) for word in value]
    return _text(str(value))


def _json_value(value: Any) -> Any:
    try:
        return json.loads(_text(json.dumps(_typed(value), ensure_ascii=False)))
    except TypeError:
        raise ValueError(_("write text, a number, true or false, a list or a mapping")) from None


def _matching(pattern: str, wanted: str) -> AfterValidator:
    def check(value: str) -> str:
        if not re.fullmatch(pattern, _text(value)):
            raise ValueError(_("{value!r} is not {wanted}").format(value=value, wanted=wanted))
        return value

    return AfterValidator(check)


def _regex(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(_("this is not a regular expression: {reason}").format(reason=error)) from None
    return pattern


def _format(version: int) -> int:
    if version != FORMAT:
        message = _("this release reads format {ours}, not {theirs}; a later format needs a later pdwizard")
        raise ValueError(message.format(ours=FORMAT, theirs=version))
    return version


def flag_name(name: str) -> str:
    """What follows a dot is a key inside the flag's value, and keeps its underscores."""
    flag, dot, key = name.lstrip("-").partition(".")
    return flag.replace("_", "-") + dot + key


V = TypeVar("V")


def no_secrets(settings: dict[str, V]) -> dict[str, V]:
    # Flags and variables are written to scripts and shown in the preview.
    for name, value in settings.items():
        if value and is_secret(name, " ".join(map(str, value)) if isinstance(value, list) else str(value)):
            message = _(
                "{name} holds a secret, and pdwizard writes no secret to a script. For an API key use --api-key. "
                "Another secret variable can be exported by a private file on each host, named with --source"
            )
            raise ValueError(message.format(name=name))
    return settings


def _no_secret_options(words: list[str]) -> list[str]:
    no_secrets({word.partition("=")[0]: word for word in words if masked(word) != word})
    return words


def _key_source(text: str) -> str:
    if not re.fullmatch(r"(?a)prompt|env(:[A-Za-z_]\w*)?|file:~?/[^\0\n]*", text):  # It may be a key: never repeat it.
        raise ValueError(_("say where the key is, not the key itself: env, env:NAME, prompt or file:/PATH"))
    return text


KeySource = Annotated[str, AfterValidator(_key_source)]
Format = Annotated[int, AfterValidator(_format)]
Text = Annotated[str, AfterValidator(_text)]
Regex = Annotated[Text, AfterValidator(_regex)]
Count = Annotated[int, Field(ge=1, le=1024)]
Port = Annotated[int, Field(ge=1, le=65535)]
Name = Annotated[str, _matching(r"[^\W_][\w.-]{0,63}", _("a name: use up to 64 letters, digits, '.', '_' or '-'"))]
Nic = Annotated[str, _matching(r"[\w.:@-]{1,32}", _("a network interface, such as bond0"))]
HostPath = Annotated[str, _matching(r"(?s)~?/.*", _("a path on the host: start it with / or ~/"))]
Command = Annotated[str, _matching(r"(?s)~?/.*|\w[\w.+-]*", _("a command name, or a path that starts with / or ~/"))]
Address = Annotated[str, _matching(r"(?a)[\w:][\w.:%-]*", _("a host name or an IP address"))]
User = Annotated[str, _matching(r"\w[\w.@\\-]*", _("a user name"))]
ContainerName = Annotated[
    str, _matching(r"(?a)[^\W_][\w.-]{0,127}", _("a container's name: use letters, digits, '.', '_' or '-'"))
]
Image = Annotated[str, _matching(r"(?a)\w[\w./:@-]*", _("an image, such as name:tag"))]
ContainerOption = Annotated[str, _matching(r"--[a-z][a-z-]*(=.*)?", _("one option, written as --name or --name=value"))]
ContainerOptions = Annotated[list[ContainerOption], AfterValidator(_no_secret_options)]
Runtime = Literal["docker", "podman"]
VariableName = Annotated[
    str,
    _matching(r"(?a)[A-Za-z_]\w*", _("a variable name: use letters, digits and '_'")),
    _matching("(?!(run_dir|rdma_devices)$).*", _("free: the launch script uses that name")),
]
FlagName = Annotated[
    str, AfterValidator(flag_name), _matching(r"(?a)\w([\w.-]|\[0\])*", _("a flag name, such as tp-size"))
]
Flags = Annotated[dict[FlagName, Annotated[Value, BeforeValidator(_flag_value)]], AfterValidator(no_secrets)]
Env = Annotated[dict[VariableName, Text | None], AfterValidator(no_secrets)]
Variables = Annotated[dict[VariableName, Annotated[Any, BeforeValidator(_json_value)]], AfterValidator(no_secrets)]
