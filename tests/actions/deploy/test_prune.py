"""`prune` frees what is over, and nothing that a process, a restart or the record needs."""

import subprocess
from contextlib import closing

from pdwizard.actions.workspace import Workspace
from pdwizard.base.run import Crash
from pdwizard.logs.copies import Copies
from pdwizard.store.record_text import record_text
from support.cli import pdwizard
from support.crashing import NAME, crash, practice_site  # noqa: F401 - a fixture

MIB = 1 << 20


def files(site):
    return {str(path.relative_to(site.folder)) for path in site.folder.rglob("*")}


def prune(*words, code=0):
    ran = pdwizard("prune", NAME, *words, "--json")
    assert ran.code == code, ran.err
    return ran.json["deployments"][0]


def plant_run(site, number, *, ended=True):
    """The folder of an earlier run, with 1 MiB of log."""
    folder = site.folder / f"20200101-00000{number}-abcd"
    folder.mkdir()
    (folder / "server.log").write_bytes(b"a" * MIB)
    (folder / "server.pid").write_text("another-boot 1 1 2 2\n")
    if ended:
        (folder / "server.stop").touch()
    return folder


def test_only_what_is_over_goes_and_only_after_a_yes(site):
    _pid, first_log = site.start()
    _pid, log = site.start("--set", "max-running-requests=7")
    ended, unended, worked_in = plant_run(site, 1), plant_run(site, 2, ended=False), plant_run(site, 3)
    pieces = [log.with_name(f"server.log.{number}") for number in (2, 9, 10)]
    for piece in pieces:
        piece.write_bytes(b"a" * MIB)
    (site.folder / "notes.txt").write_text("the operator's own")
    before = files(site)

    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, cwd=worked_in):
        shown = pdwizard("prune", "--dry-run").out
        assert all(part in shown for part in ("old pieces of logs 2 MiB", "ended runs 1 MiB", "replaced processes"))
        assert ("this machine" in shown, unended.name in shown) == (True, True)
        assert pdwizard("prune").code == 2
        with Workspace().runs.locked(NAME):
            assert "changing it now" in prune("--yes", code=1)["errors"][0]
        assert files(site) == before
        assert prune("--dry-run")["bytes"] == prune("--yes")["bytes"] > 3 * MIB

    assert [path for path in (ended, first_log, *pieces[:2]) if path.exists()] == []
    assert [path for path in (unended, worked_in, log, pieces[2], site.folder / "notes.txt") if not path.exists()] == []
    assert [path.name for path in site.copies.iterdir()] == ["lock"]
    assert pdwizard("restart", NAME, "--yes").code == 0

    run = Workspace().runs.load(NAME)
    with closing(Copies(Workspace().state, run)):
        assert "a dashboard" in prune("--dry-run")["notes"][-1]
    site.is_silent = True
    unheard = prune("--yes", code=1)
    assert (unheard["silent"], unheard["places"]) == (["127.0.8.1"], [])


def test_crashes_the_history_and_a_namesake_stay_unless_asked(site):
    pid, log = site.start()
    crash(pid, log, "RuntimeError: the newest")
    assert prune("--dry-run")["places"][0]["hosts"] == []  # No record names this crash yet.
    site.stop()
    runs = Workspace().runs
    run = runs.load(NAME)
    folders = [plant_run(site, number) for number in (1, 2, 3, 4)]
    earlier = [
        Crash(run=folder.name, member=run.members[0], time=f"2020-01-0{day}T00:00:00", reason="it hung")
        for day, folder in enumerate(folders[:3], 1)
    ]
    runs.save(run.model_copy(update={"crashes": earlier + run.crashes, "revision": run.revision + 1}))
    namesake = run.model_copy(update={"lineage": "theirs", "id": folders[3].name, "crashes": []})
    theirs = site.folder / "record.theirs"
    theirs.write_text("1 0\n" + record_text(namesake).replace("127.0.8.1", "127.0.8.2"))

    assert [gone["time"] for gone in prune("--yes", "--keep-history")["crashes"]] == [earlier[0].time]
    assert [folder.exists() for folder in (*folders, log)] == [False, True, True, True, True]
    assert runs.load(NAME).crashes == earlier[1:] + run.crashes

    prune("--yes", "--crashes", "--keep-history")
    assert [folder.exists() for folder in (*folders, log)] == [False, False, False, True, False]
    assert runs.load(NAME).crashes == []
    assert pdwizard("history", NAME, "--json").json[0]["served"]

    assert prune("--yes")["record"]
    assert {path.name for path in site.folder.iterdir()} == {"record", theirs.name, folders[3].name}
    assert (site.folder / "record").resolve() == theirs
    assert pdwizard("status", "--json").json == []
