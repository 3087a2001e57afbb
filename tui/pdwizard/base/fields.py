"""Field types shared by deployment files and presets."""

import ipaddress
import json
import re
from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from pdwizard.base.i18n import N_, _
from pdwizard.base.limits import LONGEST_VALUE
from pdwizard.base.secrets import is_secret, masked
from pdwizard.base.spelling import loose, plain, short
from pdwizard.base.validation import BadEntry

FORMAT = 1
Value = bool | str | list[str] | None
"""A flag's value: True is a bare flag, False switches it off, None removes it, a list is several words."""

_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?")


class Unquoted(str):
    """A YAML scalar written without quotes. It stays text unless its field wants something else."""


class Schema(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, protected_namespaces=())

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, data: Any) -> Any:
        """Keys and roles in any spelling, and sections whose lines are all commented out."""
        if not isinstance(data, dict):
            return data
        fields = cls.model_fields
        data = respelt(data, lambda key: key if key in fields or loose(key) not in fields else loose(key))
        if isinstance(data.get("roles"), dict):
            roles = respelt(data["roles"], lambda role: plain(role).lower(), "roles")
            data["roles"] = {role: {} if body is None else body for role, body in roles.items()}
        return {
            key: {} if value is None and key in fields and fields[key].default == {} else value
            for key, value in data.items()
        }


def respelt(mapping: Any, spell: Callable[[str], str], *inside: str) -> Any:
    """Each key in its main spelling. Two spellings of one key must agree, since one of them is dropped."""
    if not isinstance(mapping, dict):
        return mapping
    first: dict[Any, Any] = {}
    for key, value in mapping.items():
        earlier = first.setdefault(spell(key) if isinstance(key, str) else key, key)
        if earlier is not key and mapping[earlier] != value:
            raise BadEntry(twice(earlier, key), *inside, key)
    return {main: mapping[key] for main, key in first.items()}


def _listed(value: Any) -> Any:
    texts = [value] if isinstance(value, str) else value or []
    if not (isinstance(texts, list) and all(isinstance(text, str) for text in texts)):
        return value
    return [name for text in texts for name in re.split(r"[,\s]+", plain(text)) if name]


def twice(one: str, other: str) -> str:
    message = _("{one!r} and {other!r} are one name with two values; keep one of them")
    return message.format(one=short(one), other=short(other))


def _plain(value: Any) -> Any:
    return plain(value).strip() if isinstance(value, str) else value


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
    if len(value) > LONGEST_VALUE:
        raise ValueError(_("this is longer than {n} characters").format(n=LONGEST_VALUE))
    if re.search("[\0\ud800-\udfff]", value):
        raise ValueError(_("holds a NUL byte or bytes that are not UTF-8"))
    return str(value)


def _not_full_width(value: Any) -> Any:
    """A value stays as typed, but a word that is all full-width is likelier a slip of the input method."""
    if isinstance(value, Unquoted) and re.fullmatch("[!-~！-～]+", value) and re.search("[Ａ-Ｚａ-ｚ]", value):
        message = _("this is in full-width letters: write {word}, or put it in quotes to keep it")
        raise ValueError(message.format(word=short(plain(value))))
    return value


def _flag_value(value: Any) -> Value:
    typed = _typed(_not_full_width(value))
    if typed is None or isinstance(typed, bool):
        return typed
    if isinstance(value, dict) or (isinstance(value, list) and value and isinstance(value[0], list | dict)):
        return _text(json.dumps(typed, ensure_ascii=False))
    if isinstance(value, list):
        if not value or not all(isinstance(word, str) for word in value):
            raise ValueError(_("a list must hold one or more plain words; null removes a flag"))
        return [_text(word) for word in value]
    if re.match(r"\[?\s*\{\s*[“”‘’]", str(value)):
        raise ValueError(_('this JSON has curly quotes; write straight ones (")'))
    return _text(str(value))


def _json_value(value: Any) -> Any:
    try:
        return json.loads(_text(json.dumps(_typed(value), ensure_ascii=False)))
    except TypeError:
        raise ValueError(_("write text, a number, true or false, a list or a mapping")) from None


def _matching(pattern: str, wanted: str) -> AfterValidator:
    def check(value: str) -> str:
        if not re.fullmatch(pattern, _text(value)):
            raise ValueError(_("{value!r} is not {wanted}").format(value=short(value), wanted=_(wanted)))
        return value

    return AfterValidator(check)


def _address(text: str) -> str:
    text = text[1:-1] if re.fullmatch(r"\[.*:.*\]", text) else text
    if ":" in text:
        try:
            ipaddress.IPv6Address(text)
        except ValueError:
            message = _("{value!r} is not a host name or an IPv6 address; a port is written HOST:22 or [IPV6]:22")
            raise ValueError(message.format(value=short(text))) from None
    return text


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
    flag, dot, key = plain(name).strip().lstrip("-").partition(".")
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
            raise BadEntry(message.format(name=name), name)
    return settings


def _no_secret_options(words: list[str]) -> list[str]:
    no_secrets({word.partition("=")[0]: word for word in words if masked(word) != word})
    return words


def _key_source(text: str) -> str:
    if not re.fullmatch(r"(?a)prompt|env(:[A-Za-z_]\w*)?|file:~?/[^\0\n]*", text):  # It may be a key: never repeat it.
        raise ValueError(_("say where the key is, not the key itself: env, env:NAME, prompt or file:/PATH"))
    return text


_ASCII = BeforeValidator(_plain)
KeySource = Annotated[str, AfterValidator(_key_source)]
Format = Annotated[int, AfterValidator(_format)]
Text = Annotated[str, AfterValidator(_text)]
Regex = Annotated[Text, AfterValidator(_regex)]
Count = Annotated[int, Field(ge=1, le=1024), _ASCII]
Port = Annotated[int, Field(ge=1, le=65535), _ASCII]
Name = Annotated[str, _matching(r"[^\W_][\w.-]{0,63}", N_("a name: use up to 64 letters, digits, '.', '_' or '-'"))]
Names = Annotated[list[Text], BeforeValidator(_listed)]
"""A list, or one text with commas."""
PresetId = Annotated[Name, _ASCII]
Nic = Annotated[str, _matching(r"[\w.:@-]{1,32}", N_("a network interface, such as bond0")), _ASCII]
HostPath = Annotated[str, _matching(r"(?s)~?/.*", N_("a path on the host: start it with / or ~/"))]
Command = Annotated[str, _matching(r"(?s)~?/.*|\w[\w.+-]*", N_("a command name, or a path that starts with / or ~/"))]
# Neither an address nor a user can start with a dash, so neither can be read as an option of ssh.
Address = Annotated[
    str, AfterValidator(_address), _matching(r"(?a)[\w:][\w.:%-]*", N_("a host name or an IP address")), _ASCII
]
User = Annotated[str, _matching(r"\w[\w.@\\-]*", N_("a user name")), _ASCII]
ContainerName = Annotated[
    str, _matching(r"(?a)[^\W_][\w.-]{0,127}", N_("a container's name: use letters, digits, '.', '_' or '-'")), _ASCII
]
Image = Annotated[str, _matching(r"(?a)\w[\w./:@-]*", N_("an image, such as name:tag")), _ASCII]
ContainerOption = Annotated[
    str, _matching(r"--[a-z][a-z-]*(=.*)?", N_("one option, written as --name or --name=value"))
]
ContainerOptions = Annotated[list[ContainerOption], AfterValidator(_no_secret_options)]
Runtime = Annotated[
    Literal["docker", "podman"], BeforeValidator(lambda value: loose(value) if isinstance(value, str) else value)
]
VariableName = Annotated[
    str,
    _matching(r"(?a)[A-Za-z_]\w*", N_("a variable name: use letters, digits and '_'")),
    _matching("(?!(run_dir|rdma_devices)$).*", N_("free: the launch script uses that name")),
]
FlagName = Annotated[
    str, AfterValidator(flag_name), _matching(r"(?a)\w([\w.-]|\[0\])*", N_("a flag name, such as tp-size"))
]
Spelling = Annotated[str, _matching(r"(?a)--?[A-Za-z][\w.-]*", N_("a flag with its dashes, such as -tp"))]
Flags = Annotated[
    dict[FlagName, Annotated[Value, BeforeValidator(_flag_value)]],
    BeforeValidator(lambda flags: respelt(flags, flag_name)),
    AfterValidator(no_secrets),
]
Env = Annotated[
    dict[VariableName, Annotated[Text | None, BeforeValidator(_not_full_width)]],
    BeforeValidator(lambda env: respelt(env, plain)),
    AfterValidator(no_secrets),
]
Variables = Annotated[dict[VariableName, Annotated[Any, BeforeValidator(_json_value)]], AfterValidator(no_secrets)]
