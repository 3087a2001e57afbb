"""Flags and variables, as a layer wrote them and as a process gets them."""

from dataclasses import dataclass
from enum import Enum
from typing import Literal

from pdwizard.base.fields import Value

Kind = Literal["flags", "env"]
Origin = Literal["hardware", "preset", "role", "derived", "site", "operator"]


class OnHost(Enum):
    """A piece of a value that only the host knows."""

    HOME = "~"
    RUN_DIR = "${run_dir}"
    RDMA_DEVICES = "${rdma_devices}"
    API_KEY = "${api_key}"
    ADMIN_KEY = "${admin_key}"


@dataclass(frozen=True)
class Word:
    """One argument. Its text and its host-side pieces stay apart, so text can never become shell."""

    parts: tuple[str | OnHost, ...]

    @classmethod
    def path(cls, text: str) -> "Word":
        return cls((OnHost.HOME, text[1:]) if text.startswith("~/") else (text,))

    def __str__(self) -> str:
        return "".join(part if isinstance(part, str) else part.value for part in self.parts)


@dataclass(frozen=True)
class Given:
    """A value as a layer wrote it, placeholders and all."""

    value: Value
    origin: Origin


@dataclass(frozen=True)
class Setting:
    """A flag or variable. `words` is empty for a bare flag, and None for one that is removed."""

    name: str
    words: tuple[Word, ...] | None
    given: Given

    @property
    def text(self) -> str:
        return " ".join(map(str, self.words or ()))
