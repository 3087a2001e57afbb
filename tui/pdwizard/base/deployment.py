"""The operator's answers. Every front end fills in one `Deployment`."""

import re
from typing import Annotated, Any

from pydantic import Discriminator, Tag, model_validator

from pdwizard.base.fields import (
    FORMAT,
    Address,
    Command,
    ContainerName,
    ContainerOptions,
    Count,
    Env,
    Flags,
    Format,
    HostPath,
    Image,
    KeySource,
    Name,
    Nic,
    Port,
    Runtime,
    Schema,
    Text,
    User,
    Variables,
)
from pdwizard.base.i18n import _
from pdwizard.base.preset import Preset

LOCAL = "local"
"""The host name that means this machine, without SSH."""

_SHORT_HOST = re.compile(
    r"(?:(?P<user>[^=]+)@)?(?:\[(?P<ipv6>[^]]*:[^]]*)\]|(?P<bare>[^=:]*:[^=:]*:[^=]*)|(?P<name>[^=:]+))"
    r"(?::(?P<port>[^=]+))?(?:=(?P<address>.+))?"
)


def bracketed(address: str) -> str:
    """An address as it is written before `:port`."""
    return f"[{address}]" if ":" in address else address


def is_loopback(address: str) -> bool:
    return address in ("localhost", "::1") or address.startswith("127.")


def is_wildcard(address: str) -> bool:
    return address in ("0.0.0.0", "::")


class Host(Schema):
    """`name`, `user` and `port` are for SSH; `address` is how the other hosts reach this one."""

    name: Address
    user: User | None = None
    port: Port | None = None
    address: Address | None = None
    nic: Nic | None = None
    python: Command | None = None
    model_path: HostPath | None = None
    container: ContainerName | None = None
    runtime: Runtime | None = None
    vars: Variables = {}
    """From an Ansible inventory. They replace what pdwizard would generate for this host."""

    def __hash__(self) -> int:
        return hash((self.name, self.port, self.container))

    @model_validator(mode="before")
    @classmethod
    def _short_form(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        if not (match := _SHORT_HOST.fullmatch(value.strip())):
            raise ValueError(_("{value!r} is not a host: write [USER@]HOST[:PORT][=ADDRESS]").format(value=value))
        return {"name": match["ipv6"] or match["bare"] or match["name"]} | {
            key: match[key] for key in ("user", "port", "address")
        }

    @property
    def is_local(self) -> bool:
        return self.name == LOCAL

    @property
    def outside(self) -> "Host":
        return self.model_copy(update={"container": None})

    @property
    def label(self) -> str:
        return f"{bracketed(self.name)}:{self.port}" if self.port else self.name

    @property
    def title(self) -> str:
        return f"{self.label}/{self.container}" if self.container else self.label

    @property
    def fabric(self) -> str:
        return self.address or ("127.0.0.1" if self.is_local else self.name)

    def __str__(self) -> str:
        return (f"{self.user}@" if self.user else "") + self.label + (f"={self.address}" if self.address else "")


class RoleChanges(Schema):
    instances: Count | None = None
    nodes: Count | None = None
    processes: Count | None = None
    program: Command | None = None
    host: Host | None = None
    flags: Flags = {}
    env: Env = {}


# Tags in brackets are left out of an error's place.
_IdOrPreset = Annotated[
    Annotated[Text, Tag("[id]")] | Annotated[Preset, Tag("[whole]")],
    Discriminator(lambda value: "[whole]" if isinstance(value, dict | Preset) else "[id]"),
]


class Deployment(Schema):
    format: Format = FORMAT
    preset: _IdOrPreset
    """A preset's id, or a whole preset that only this deployment has."""
    name: Name | None = None
    hosts: list[Host] = []
    ssh_port: Port | None = None
    ssh_config: Text | None = None
    model_path: HostPath | None = None
    draft_path: HostPath | None = None
    python: Command | None = None
    nic: Nic | None = None
    source: list[HostPath] | None = None
    container: ContainerName | None = None
    image: Image | None = None
    runtime: Runtime | None = None
    mounts: list[HostPath] = []
    container_options: ContainerOptions = []
    playbook: Text | None = None
    api_key: KeySource | None = None
    options: dict[str, bool] = {}
    flags: Flags = {}
    env: Env = {}
    roles: dict[str, RoleChanges] = {}

    @property
    def preset_id(self) -> str:
        return self.preset if isinstance(self.preset, str) else self.preset.id
