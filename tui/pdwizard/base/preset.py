"""What the YAML under `presets/` may say."""

from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from pdwizard.base.fields import (
    Command,
    ContainerOptions,
    Count,
    Env,
    FlagName,
    Flags,
    Format,
    HostPath,
    Image,
    Name,
    Nic,
    Port,
    PresetId,
    Regex,
    Schema,
    Spelling,
    Text,
)
from pdwizard.base.i18n import _

SERVER, PREFILL, DECODE, ROUTER = "server", "prefill", "decode", "router"
Runnable = Annotated[Text, Field(pattern="^[^-]")]


class Cards(Schema):
    """How a kind of accelerator shows itself on a host."""

    tool: Literal["npu-smi", "mthreads-gmi"]
    chips: Regex
    other_chips: Regex = ".*"
    """Names that are known to be of another family. A name that is in neither list only warns."""
    per_host: Count
    idle_mib: int
    visible_variable: Text
    pci_id: Text | None = None
    no_fp8: Regex = ""
    fp8_refused_by: list[Text] = ["sglang"]
    fp8_expanded_by: list[Text] = []
    """The engines whose source says what they do with FP8 weights on those chips."""
    quantisations: dict[Text, list[Text]] = {}
    """By engine: the values of config.json's `quant_method` that it is known to load on these chips, FP8 apart."""
    without_iommu: dict[Text, int] = {}
    in_containers: Text = ""


class Kernel(Schema):
    module: Name
    rdma_module: Name
    decode_parameters: dict[Name, Text]
    engine: Text = "sglang"
    drivers: Regex = ".*"
    nics: Regex = ".*"
    """The engine, driver versions and RDMA devices that the vendor states this for."""


class DeepEp(Schema):
    """Limits that one engine and one model have shown on this chip."""

    engine: Text
    seen_with: Text
    prefill_tokens: int
    mode: Text
    missing_backends: list[Text]


class Least(Schema):
    """Below these a check warns."""

    shm_mib: int = 1024
    ray_shm_mib: int = 12288
    """Ray's object store takes 10 GB or more, and was seen to want more than a container of 10 GiB had."""
    shm_mib_per_dp: int = 512
    """What MindIE's manual adds for each data-parallel rank."""
    recipe_shm_mib: int = 16384
    """A page's `--shm-size` counts up to this. Larger ones are generous ceilings."""
    disk_mib: int = 2048
    open_files: int = 4096


class DriverRule(Schema):
    """From this version of the toolkit, an older driver than this has been seen to break."""

    toolkit: Text
    driver: Text
    spread_experts: bool = False
    """Only where an instance spreads its experts over several hosts."""
    seen: Text


class Operators(Schema):
    chip: Name
    """What CANN calls this family, in the folders of an operator package."""
    by_engine: dict[Text, dict[Text, list[Name]]] = {}
    """For an engine and a model type: operators that it calls, and that only some packages have."""


class ContainerRecipe(Schema):
    """What the vendor gives a container. `${card}` and `${cards}` are the host's numbers for its cards."""

    options: ContainerOptions = []
    across_hosts: ContainerOptions = []
    devices: list[HostPath] = []
    mounts: list[HostPath] = []
    runtime: Name | None = None
    """Where Docker lists it, it brings the devices and these tools."""
    tools: list[HostPath] = []


class ContainerChanges(Schema):
    """What one recipe's page gives its container, beyond the hardware's. An option replaces one of the same name."""

    options: ContainerOptions = []
    mounts: list[HostPath] = []


class Hardware(Schema):
    format: Format
    id: Name
    title: Text
    summary: Text
    order: int = 100
    cards: Cards | None = None
    python: Command = "python3"
    nic: Nic = "lo"
    nic_variables: list[Text] = []
    toolkit: Literal["CANN", "MUSA"] | None = None
    driver: Text | None = None
    driver_rules: list[DriverRule] = []
    operators: Operators | None = None
    torch_plugin: Text | None = None
    torch_adapter: Text | None = None
    """The package through which the engines' CUDA code runs on these chips."""
    triton_package: Text | None = None
    libraries: list[Name] = []
    collective_ports: tuple[Port, Count] | None = None
    super_pods: bool = False
    """Hosts can be joined by a bus of their own, and then do without the chips' network."""
    kernel: Kernel | None = None
    deepep: DeepEp | None = None
    engine_mib: int = 0
    """What the engine's own processes take from the memory that the model lives in."""
    least: Least = Least()
    load_mib_per_second: Annotated[int, Field(gt=0)] = 500
    """How fast weights are taken to load. vllm-ascend's recipes allow for a little less."""
    build: Text | None = None
    """What vllm-ascend calls this family of chips."""
    container: ContainerRecipe = ContainerRecipe()
    source: list[HostPath] = []
    env: Env = {}
    engine_env: dict[Text, Env] = {}
    """By engine: what its image sets in login files, which a launch does not read."""

    @property
    def imports(self) -> list[str]:
        """The modules and libraries that must load."""
        backend = ["triton.backends.ascend"] if self.triton_package else []
        return [*filter(None, [self.torch_plugin]), *backend, *self.libraries]


class Seat(Schema):
    """One process of a role that is placed by hand, with the values that only it has."""

    host: Count = 1
    """Its place in the list of hosts, from 1."""
    instance: Annotated[int, Field(ge=0, le=1023)] = 0
    rank: Annotated[int, Field(ge=0, le=1023)] = 0
    flags: Flags = {}
    env: Env = {}


class Role(Schema):
    instances: Count = 1
    nodes: Count = 1
    processes: Count | None = None
    program: Runnable | None = None
    python: Runnable | None = None
    command: list[Text] = []
    """The words that start the program, in place of `python -m MODULE`. `${python}` is the interpreter."""
    workdir: HostPath | None = None
    """Where its processes start, in place of the run folder."""
    source_files: list[HostPath] | None = None
    """Sourced before the launch, in place of the preset's."""
    wired: bool = False
    """For the router of a preset that is `as_written`: pdwizard still points it at the workers."""
    flags: Flags = {}
    env: Env = {}
    spellings: dict[FlagName, Spelling] = {}
    """How a flag is written on the command line, where that is not `--NAME`."""
    each: list[Seat] = []
    """Its processes, in place of the counts."""


class Option(Schema):
    """A step that the operator can switch on or off."""

    summary: Text
    default: bool
    role: Text | None = None
    warning: Text | None = None
    sitecustomize: Name | None = None
    tuning: dict[HostPath, Text] = {}


class Doubt(Schema):
    """A warning. It lapses once the operator sets one of the flags or variables that it is `about`."""

    text: Text
    about: list[Text] = []


HubModel = Annotated[Text, Field(pattern=r"^(hf|modelscope):[\w.-]+/[\w./@-]+$")]


class Published(Schema):
    """What its source says to download. It has no part in a launch."""

    weights: HubModel | None = None
    draft: HubModel | None = None
    image: Image | None = None
    """Its name and tag, without the registry."""


class Preset(Schema):
    format: Format
    id: PresetId
    order: int = 100
    """Presets are listed by this, then by id."""
    model: Text
    family: Text | None = None
    """The picker's heading. Unless given, the letters that start the model's name."""
    summary: Text = ""
    hardware: Text
    engine: Text
    engine_version: Text
    source: Text
    tested: Text | None = None
    requires: list[Text] = []
    """What its source asks of the hosts, beyond the cards and the engine."""
    notes: list[Text] = []
    """Where it departs from its source, and why."""
    model_path: Annotated[Text, Field(min_length=1)]
    draft_path: HostPath | None = None
    published: Published = Published()
    python: Command | None = None
    nic: Nic | None = None
    image: Image | None = None
    container: ContainerChanges = ContainerChanges()
    playbook: Text | None = None
    packages: dict[Text, Text] = {}
    one_host: bool = False
    as_written: bool = False
    """Nothing is added to its flags and variables: no ranks, no ports, none of the hardware's."""
    source_files: list[HostPath] | None = None
    """Sourced before each worker's launch, in place of the hardware's."""
    transformers: Text | None = None
    shape: dict[Text, int] = {}
    graph_mib: int | None = None
    flags: Flags = {}
    env: Env = {}
    folders: list[Text] = []
    roles: dict[Name, Role]
    options: dict[Name, Option] = {}
    warnings: list[Doubt] = []

    @field_validator("roles")
    @classmethod
    def _has_workers(cls, roles: dict[str, Role], info: ValidationInfo) -> dict[str, Role]:
        workers = roles.keys() - {ROUTER}
        is_part = info.data.get("as_written") and roles and workers <= {PREFILL, DECODE}
        if workers not in ({SERVER}, {PREFILL, DECODE}) and not is_part:
            raise ValueError(_("give either a server, or a prefill and a decode; a router is optional"))
        if len({bool(roles[name].each) for name in workers}) > 1 or roles.get(ROUTER, Role()).each:
            raise ValueError(_("give `each` for all the workers' roles or for none, and not for the router"))
        for role in roles.values():
            seats = {(seat.instance, seat.rank) for seat in role.each if seat.rank < role.nodes}
            if len(seats) < len(role.each):
                raise ValueError(_("in `each`, give every process an instance and rank of its own, below `nodes`"))
        return roles


class Recipe(Schema):
    """A preset with all that it refers to, so that planning reads no file."""

    preset: Preset
    hardware: Hardware
    hooks: dict[str, str] = {}
    playbook: str | None = None
    """The text of the operator's own copy."""

    @property
    def python(self) -> str:
        return self.preset.python or self.hardware.python

    @property
    def nic(self) -> str:
        return self.preset.nic or self.hardware.nic
