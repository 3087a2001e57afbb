"""A sourced file sets variables. It does not get to delete other people's files."""

import subprocess

import pytest

from support.cli import pdwizard

SITE = ("glm-5-w4a8-910b", "--model-path", "~/model", "--source", "~/set_env.sh", "--set", "host=127.0.8.1")
WAYS = [
    "rm -rf ~/shm/*",
    "cd ~/shm && rm -f -- theirs; cd",
    "/bin/rm -rf ~/shm",
    "\\rm ~/shm/theirs",
    "command rm ~/shm/theirs",
    "env rm ~/shm/theirs",
    "unlink ~/shm/theirs",
    "find ~/shm -name 'the*' -type f -delete",
    "/usr/bin/find ~/shm -type f -exec /bin/rm {} +",
    "find ~/shm -type f | xargs rm -f",
    "find ~/shm -type f | xargs -I{} sh -c 'rm {}'",
    "bash -c 'rm ~/shm/theirs'",
    "source ~/inner.sh",
    'own=$(mktemp -d -p ~); rm "$own/../shm/theirs"',
]


def launched(here, tmp_path, text):
    """What the exported script prints, with a server that only shows its environment."""
    here.write("set_env.sh", text + "\n")
    python = here.write("show", "#!/bin/bash\nenv\nrm ~/the_servers_own\n")
    python.chmod(0o755)
    assert pdwizard("export", *SITE, "--python", python, "-o", tmp_path / "out").code == 0
    return subprocess.run(["bash", tmp_path / "out/scripts/server.sh"], capture_output=True, text=True)


def test_no_common_way_of_deleting_gets_through(here, tmp_path):
    theirs = here.write("shm/theirs", "")
    here.write("inner.sh", "rm -rf ~/shm/*\n")
    ran = launched(here, tmp_path, "\n".join(WAYS))
    assert theirs.exists(), ran.stderr
    assert len([line for line in ran.stderr.splitlines() if line.startswith("pdwizard: ")]) == len(WAYS), ran.stderr


def test_all_else_works_as_it_would_and_the_server_is_not_guarded(here, tmp_path):
    servers_own = here.write("the_servers_own", "")
    here.write("tree/deep/file", "")
    text = """
        file=$(mktemp -p ~/tree) folder=$(mktemp -d ~/tree/workXXXX)
        touch "$folder/inside"
        rm -rf "$file" "$folder" ~/absent
        declare -x FOUND="$(cd; find tree -type d | xargs echo)" ARGUMENTS=$#
        command -v rm >/dev/null && export HAS_RM=yes
    """
    ran = launched(here, tmp_path, text)
    assert {"FOUND=tree tree/deep", "ARGUMENTS=0", "HAS_RM=yes"} <= set(ran.stdout.splitlines())
    assert (ran.stderr, [path.name for path in (here.home / "tree").iterdir()]) == ("", ["deep"])
    assert not servers_own.exists()
    assert "BASH_FUNC" not in ran.stdout and "PDWIZARD_OWN" not in ran.stdout


@pytest.mark.parametrize("command", [("check",), ("up", "--yes", "--skip-checks")])
def test_the_checks_and_the_launch_are_both_guarded(command, here, unknown_flags):
    theirs = here.write("shm/theirs", "")
    here.write("set_env.sh", "rm -rf ~/shm/*\ntouch ~/sourced\n")
    assert pdwizard(*command, *SITE).code == 0
    assert (theirs.exists(), (here.home / "sourced").exists()) == (True, True)
