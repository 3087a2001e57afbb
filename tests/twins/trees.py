"""Turns the description of an image or a machine into a folder of files at their true paths. Each is built once."""

import atexit
import compileall
import functools
import json
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path

from pdwizard.demo import simulated
from pdwizard.engines import reference
from support import standins
from support.system import need
from twins import borrowed, data, weights
from twins.elf import empty_library

PROGRAMS = data.FOLDER / "programs"
STAND_INS = "/opt/twin/lib"
"""Modules that the simulated programs share."""
DRIVER = "/opt/twin/driver"
"""Stands for the kernel's side of the driver, so every container on a machine sees the same one."""


class Tree:
    def __init__(self, root):
        self.root = root

    def place(self, path):
        file = self.root / str(path).lstrip("/")
        file.parent.mkdir(parents=True, exist_ok=True)
        return file

    def write(self, path, text):
        file = self.place(path)
        file.write_text(text.removesuffix("\n") + "\n")
        return file

    def compile(self, folder):
        """No probe writes bytecode, so each would compile these modules anew."""
        assert compileall.compile_dir(self.place(folder), ddir=folder, quiet=1)

    def link(self, links):
        for path, target in links.items():
            self.place(path).symlink_to(target)

    def add_files(self, described, python):
        """`python` is the interpreter of the programs among them."""
        for folder in described.get("folders", []):
            self.place(folder).mkdir(exist_ok=True)
        for path, text in described["files"].items():
            self.write(path, text)
        for path in described.get("libraries", []):
            self.place(path).write_bytes(empty_library(Path(path).name))
        for path, name in described.get("programs", {}).items():
            self.write(path, _program(name, python)).chmod(0o755)
        self.link(described.get("links", {}))


@functools.cache
def _store():
    folder = tempfile.mkdtemp(prefix="pdwizard-twins-")
    atexit.register(shutil.rmtree, folder)
    return Path(folder)


def _new_folder():
    folder = Path(tempfile.mkdtemp(dir=_store()))
    folder.chmod(0o755)
    return folder


def _program(name, python):
    source = PROGRAMS / name
    if not source.exists():
        source = standins.FOLDER / name
    if source.suffix == ".py":
        return f"#!{python}\n{source.read_text()}"
    return source.read_text()


@functools.cache
def image(name):
    tree = _system(data.image(name), unseen=["sshd"])
    tree.write("/.dockerenv", "")
    return tree.root


@functools.cache
def archive(name):
    """The image, for a container runtime to import."""
    file = _new_folder() / "image.tar"
    subprocess.run(["tar", "-C", image(name), "-cf", file, "."], check=True)
    return file


@functools.cache
def bare_system(machine_name):
    for program in ("podman", "runc"):
        need(program)
    return _system(data.bare_system(data.machine(machine_name)), unseen=["sshd", "podman", "conmon", "runc"]).root


@functools.cache
def machine(name):
    """The driver's files, and all of /sys that a twin has."""
    described, tree = data.machine(name), Tree(_new_folder())
    # The vendors' tools are binaries, which work in an image that has no Python.
    tree.add_files(described, f"{borrowed.inside(borrowed.PYTHON)} -IS")
    rdma = described.get("rdma", {"devices": []})
    for device in rdma["devices"]:
        for file, text in rdma["port"].items():
            tree.write(f"/sys/class/infiniband/{device}/ports/1/{file}", text)
    kib = int(described["memory_gib"]) << 20
    tree.write(
        f"{DRIVER}/meminfo", f"MemTotal: {kib} kB\nMemFree: {kib * 9 // 10} kB\nMemAvailable: {kib * 9 // 10} kB"
    )
    facts = described | {"docker_options": data.read("docker.yaml")}
    tree.write(f"{DRIVER}/twin_machine.py", f"MACHINE = {facts!r}")
    shutil.copy(PROGRAMS / "driver.py", tree.place(f"{DRIVER}/driver.py"))
    tree.compile(DRIVER)
    return tree.root


@functools.cache
def model(name):
    folder = _new_folder()
    weights.write_weights(folder, name)
    return folder


def _system(described, unseen):
    tree = Tree(_new_folder())
    if "nginx" in described["tools"]:
        need("nginx")
    tree.add_files(described, described["values"]["prefix"] + "/bin/python3")
    tree.link(borrowed.links(described["tools"]) | borrowed.libraries(unseen))
    for folder in (*borrowed.MOUNTS, DRIVER):
        tree.place(folder).mkdir()
    tree.place("/tmp").chmod(0o1777)
    _add_python(tree, described)
    _add_packages(tree, described)
    _add_model_types(tree, described)
    _add_stand_ins(tree, described)
    tree.compile(STAND_INS)
    subprocess.run([borrowed.find_tool("ldconfig"), "-X", "-r", tree.root], check=True, capture_output=True)
    return tree


def _add_python(tree, described):
    """The test machine's Python, as a virtual environment that has the image's path and gives its version."""
    values, real = described["values"], borrowed.inside(borrowed.PYTHON)
    prefix = values["prefix"]
    tree.link({f"{prefix}/bin/{name}": real for name in ("python", "python3", f"python{values['minor']}")})
    tree.write(f"{prefix}/pyvenv.cfg", f"home = {real.parent}\ninclude-system-site-packages = false")
    lines = [
        values["site"],
        STAND_INS,
        DRIVER,
        *described.get("python_path", []),
        f"import sys; sys.version = '{values['python']} ' + sys.version.partition(' ')[2]",
    ]
    tree.write(f"{prefix}/lib/python{sysconfig.get_python_version()}/site-packages/twin.pth", "\n".join(lines))


def _add_packages(tree, described):
    site = described["values"]["site"]
    for name, version in described.get("packages", {}).items():
        lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
        lines += [f"Requires-Dist: {wanted}" for wanted in described.get("requires", {}).get(name, [])]
        tree.write(f"{site}/{name.replace('-', '_')}-{version}.dist-info/METADATA", "\n".join(lines))
    for module in described.get("modules", []):
        folder = Path(site)
        for name in module.split("."):
            folder /= name
            tree.place(folder / "__init__.py").touch()


def _add_model_types(tree, described):
    values = described["values"]
    for release in described.get("model_types", []):
        package = release.split()[0]
        folder = values.get(package, f"{values['site']}/{package}")
        tree.place(f"{folder}/__init__.py").touch()
        for file, named in data.read("model_types.yaml")[release].items():
            keywords = "".join(f'    {name}="Config",\n' for name in named.get("keywords", []))
            text = f"QUOTED = {json.dumps(named.get('quoted', []))}\nKEYWORDS = dict(\n{keywords})"
            tree.write(f"{folder}/{file}", text)


def _add_stand_ins(tree, described):
    practice = Path(simulated.__file__).parent
    shutil.copy(practice / "serving.py", tree.place(f"{STAND_INS}/serving.py"))
    shutil.copy(PROGRAMS / "accelerator.py", tree.place(f"{STAND_INS}/accelerator.py"))
    if flags := described.get("flags"):
        shutil.copy(practice / "srt/server_args.py", tree.place(f"{STAND_INS}/flag_table/server_args.py"))
        tree.write(f"{STAND_INS}/flags.json", json.dumps([vars(flag) for flag in _flag_table(flags)]))


def _flag_table(flags):
    table = list(reference.accepted_by(flags["engine"], flags["version"]).flags)
    for name, version in flags.get("backported", {}).items():
        table += [flag for flag in reference.accepted_by(flags["engine"], version).flags if flag.name == name]
    return table
