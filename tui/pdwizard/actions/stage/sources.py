"""What `--from` may name."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from pdwizard.base.deployment import Host
from pdwizard.base.errors import InputError
from pdwizard.base.findings import Cargo
from pdwizard.base.i18n import _
from pdwizard.base.secrets import masked
from pdwizard.base.spelling import plain, short
from pdwizard.files.hosts import parse_hosts
from pdwizard.files.io import expand

HUBS = {"hf": "Hugging Face", "modelscope": "ModelScope"}
_ARCHIVES = (".tar", ".tar.gz", ".tgz", ".tar.xz", ".tar.bz2")
_ON_A_HOST = re.compile(r"([^/~]+?)[:：]((?:/(?!/)|~/).*)")
_ON_A_HUB = re.compile(r"(?i)(hf|modelscope) *: *(.*)")
_MODEL_ID = re.compile(r"(?a)(\w[\w.-]*/\w[\w.-]*)(?:/(\w[\w./-]*\.gguf))?(?:@(\w[\w./-]*))?")


@dataclass(frozen=True)
class Stored:
    """A folder, a GGUF file or a saved image. With no host, it is on this machine."""

    host: Host | None
    path: str

    @property
    def is_image(self) -> bool:
        return self.path.endswith(_ARCHIVES)

    def __str__(self) -> str:
        return f"{self.host.label}:{self.path}" if self.host else self.path


@dataclass(frozen=True)
class Hub:
    name: str
    model: str
    file: str | None = None
    revision: str | None = None

    def __str__(self) -> str:
        file = f"/{self.file}" if self.file else ""
        revision = f"@{self.revision}" if self.revision else ""
        return f"{self.name}:{self.model}{file}{revision}"


Source = Stored | Hub


def by_cargo(texts: Iterable[str], where: str) -> dict[Cargo, Source]:
    """A saved image is the image's, and any other source the weights'."""
    sources: dict[Cargo, Source] = {}
    for text in texts:
        source = read_source(text, where)
        cargo: Cargo = "image" if _is_image(source) else "weights"
        if cargo in sources:
            fix = _("Give one for the weights and one for the image. A draft's goes after --draft-from.")
            raise InputError(_("two sources are given for the same thing"), where=where, fix=fix)
        sources[cargo] = source
    return sources


def read_for(cargo: Cargo, typed: str, where: str) -> Source:
    source = read_source(typed, where)
    if cargo == "image" and not _is_image(source):
        raise InputError(_("this is not a saved image"), where=where, fix=_("Make it with `docker save`."))
    if cargo != "image" and _is_image(source):
        raise InputError(_("this is a saved image, and not a model"), where=where, fix=source_help())
    return source


def _is_image(source: Source) -> bool:
    return isinstance(source, Stored) and source.is_image


def read_source(typed: str, where: str) -> Source:
    text = typed.strip()
    if not (text and text.isprintable()):
        raise _unknown(typed, where)
    if on_host := _ON_A_HOST.fullmatch(text):
        hosts = parse_hosts(on_host[1], where)
        if len(hosts) != 1:
            raise _unknown(typed, where)
        return Stored(hosts[0], on_host[2].rstrip("/") or "/")
    if on_hub := _ON_A_HUB.fullmatch(plain(text)):
        return _hub(on_hub[1].lower(), on_hub[2].rstrip("/"), where)
    path = expand(text)
    if not path.exists():
        message = _("this machine has no {path}").format(path=path)
        raise _unknown(typed, where) if ":" in plain(text) else InputError(message, where=where, fix=source_help())
    return Stored(None, str(path))


def _hub(name: str, text: str, where: str) -> Hub:
    parts = _MODEL_ID.fullmatch(text)
    if parts is None:
        message = _("{value!r} is not a model's id").format(value=short(text))
        raise InputError(
            message, where=where, fix=_("Write it like {example}.").format(example=f"{name}:Qwen/Qwen3-8B")
        )
    return Hub(name, *parts.groups())


def source_help() -> str:
    return _("Write HOST:/PATH, a path on this machine, modelscope:OWNER/NAME or hf:OWNER/NAME.")


def _unknown(typed: str, where: str) -> InputError:
    return InputError(_("{value!r} is not a source").format(value=short(masked(typed))), where=where, fix=source_help())
