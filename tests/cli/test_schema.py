"""The published JSON Schemas, and the file and line in every error."""

import json

import pytest
import yaml
from jsonschema import Draft7Validator

from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import InputError
from support.cli import hosts, pdwizard
from support.paths import FORMATS, ROOT

PRESET = (FORMATS / "preset-1.yaml").read_text()
INSIDE = "name: chat\npreset:\n" + "".join(f"  {line}\n" for line in PRESET.splitlines())
PD = "preset: minimax-m3-mtt-1p1d\n"


def published(kind):
    return json.loads((ROOT / f"docs/schema/{kind}.json").read_text())


def faults(kind, text):
    return [error.message for error in Draft7Validator(published(kind)).iter_errors(yaml.safe_load(text))]


@pytest.mark.parametrize("kind", ["deployment", "preset"])
def test_the_published_schema_is_valid(kind):
    Draft7Validator.check_schema(published(kind))
    assert published(kind)["properties"]["model_path"]["description"]


def test_every_shipped_and_stored_file_fits():
    for path in (*ROOT.glob("presets/models/*.yaml"), *FORMATS.glob("preset-*")):
        assert not faults("preset", path.read_text()), path
    for path in FORMATS.glob("deployment-*"):
        assert not faults("deployment", path.read_text()), path
    assert not faults("deployment", INSIDE)
    assert not faults("deployment", PD + "hosts: ['a[1-2]', 7]\nenv:\nflags: {a: {b: 1}, c: [1], d: 0.5, e: true}")


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("deployment", PD + "modle_path: /m"),
        ("deployment", PD + "hosts: [{name: a, nick: b}]"),
        ("deployment", PD + "roles: {decoder: {}}"),
        ("deployment", PD + "roles: {decode: {node: 2}}"),
        ("deployment", "name: chat"),
        ("deployment", INSIDE.replace("flags", "flag")),
        ("preset", PRESET.replace("flags", "flag")),
        ("preset", PRESET.replace("engine: sglang", "")),
        ("preset", PRESET + "variants: {a: {modle: x}}"),
    ],
)
def test_a_misspelt_or_missing_key_does_not(kind, text):
    assert faults(kind, text)


def install(home, text):
    (folder := home / ".config/pdwizard/presets/models").mkdir(parents=True)
    (folder / "mine.yaml").write_text(text)


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("hardware: mtt", "hardware: mt", 4),
        ("engine: sglang", "engine: sglag", 5),
        ("tp-size: 2", "tp: two", 10),
        ("port: 30000", "tp: 4", 12),
        ("${nic}", "${nick}", 14),
        ("GLOO_SOCKET_IFNAME: ${nic}", "HF_TOKEN: abcdef", 14),
        ("server: {}", "server:\n    processes: 2", 17),
        ("server: {}", "server: {}\noptions:\n  a: {summary: a, default: true, sitecustomize: gone.py}", 18),
    ],
)
def test_a_presets_error_gives_its_line_wherever_it_is_written(old, new, line, home, tmp_path):
    (tmp_path / "d.yaml").write_text(INSIDE.replace(old, new.replace("\n", "\n  ")))
    assert f"d.yaml:{line + 2}: " in pdwizard("plan", tmp_path / "d.yaml").err
    workspace = Workspace()
    with pytest.raises(InputError, match=f"d.yaml:{line + 2}: "):
        workspace.sketch(workspace.recipe(workspace.open(tmp_path / "d.yaml")))
    install(home, PRESET.replace(old, new))
    assert f"mine.yaml:{line}: " in pdwizard("plan", "my-model-mtt").err
    assert f"mine.yaml:{line}: " in pdwizard("presets").err


def test_a_variants_error_gives_its_own_line_or_the_shared_one(home):
    install(home, PRESET.replace("30000", "x") + "variants:\n  a:\n    flags: {port: 1, tp: y}\n  b: {}\n")
    assert "mine.yaml:19: " in pdwizard("plan", "a").err
    assert "mine.yaml:12: " in pdwizard("plan", "b").err


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "d.yaml:1: hosts: "),
        ("hosts:\n- a[1-3]\n- b\n- a2\n- c", "d.yaml:5: hosts: a2 is named twice"),
        ("hosts:\n- a[1-3]\n- b:x", "d.yaml:4: hosts.1.port"),
        ("hosts:\n- a\n- b[3-1]", "d.yaml:4: hosts.1: the range"),
        ("hosts: [a, b]\nFlags:\n  a: 1\n  TP_SIZE: x", "d.yaml:5: flags.tp-size"),
        ("hosts: [a, b]\nflags:\n  a: 1\n  tp: x", "d.yaml:5: flags.tp"),
        ("hosts: [a, b]\nenv:\n  MUSA_VISIBLE_DEVICES: 0", "d.yaml:4: env.MUSA"),
        ("hosts: [a, b]\noptions:\n  nonesuch: true", "d.yaml:4: options.nonesuch"),
        ("hosts: [a, b]\nroles:\n  server:", "d.yaml:4: roles.server"),
        ("hosts: [a, b]\nmounts: [/a]", "d.yaml:3: mounts"),
        ("hosts: [a, b]\nssh_config: gone", "d.yaml:3: ssh_config"),
    ],
)
def test_a_deployments_error_gives_its_line_in_the_wizard_too(text, said, tmp_path):
    (tmp_path / "d.yaml").write_text(PD + text)
    assert said in pdwizard("plan", tmp_path / "d.yaml").err
    with pytest.raises(InputError, match=said):
        (workspace := Workspace()).plan(workspace.open(tmp_path / "d.yaml"))


def test_a_file_is_not_blamed_for_an_option(tmp_path):
    (tmp_path / "d.yaml").write_text(PD + "hosts: [a, b]\nflags: {tp-size: 8}")
    for words in (("--set", "tp-size=x"), hosts(1)):
        ran = pdwizard("plan", tmp_path / "d.yaml", *words)
        assert (ran.code, "d.yaml" in ran.err) == (2, False)
