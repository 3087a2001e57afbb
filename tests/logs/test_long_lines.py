"""Lines of any length are read right, however their bytes arrive."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pdwizard.logs.diagnosis.cutting import LONGEST_LINE
from pdwizard.logs.diagnosis.ranking import diagnoses
from pdwizard.logs.diagnosis.rules import Rules
from pdwizard.logs.diagnosis.scanner import LogScanner
from pdwizard.store.catalog import load_failures
from support.cli import pdwizard

RULES = Rules(load_failures())
OOM = "RuntimeError: NPU out of memory"
FILLERS = ["-", "--api-key", "api_key=['", "pid=", "Aa", "no available ", "模", "7%\r", "\x1b[1m"]


def diagnosed(tmp_path, text):
    (tmp_path / "a.log").write_bytes(text.encode())
    return pdwizard("diagnose", tmp_path / "a.log", "--json").json["diagnoses"]


def scanned(log, size):
    scanner = LogScanner(RULES)
    for at in range(0, len(log), size):
        scanner.feed(log[at : at + size])
    scanner.finish()
    return diagnoses({"log": scanner})


@pytest.mark.parametrize("filler", FILLERS)
def test_a_fault_inside_a_long_line_is_found_and_shown(filler, tmp_path):
    flood = filler * (100_000 // len(filler))
    (found,) = diagnosed(tmp_path, f"first\n({flood} ] {OOM} {flood}")
    assert found["id"] == "oom"
    assert found["where"][0].endswith("a.log:2")
    assert OOM in found["evidence"]
    assert len(found["evidence"]) <= 602


def test_the_evidence_is_the_part_that_names_the_cause(tmp_path):
    (found,) = diagnosed(tmp_path, f"Received sigquit from a child process {'.' * 5000} {OOM}\n")
    assert found["id"] == "oom"
    assert OOM in found["evidence"]


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("--api-key hunter2hunter2", "--api-key ***"),
        ("-----admin-api-key hunter2hunter2", "-----admin-api-key ***"),
        ("--a--b_c-api-key hunter2hunter2", "--a--b_c-api-key ***"),
        ("api_keys=['a' b] api_keys=['hunter2', 'hunter3']", "api_keys=['a' b] api_keys=['***']"),
    ],
)
def test_a_secret_after_a_flood_of_dashes_is_masked(said, shown, tmp_path):
    (found,) = diagnosed(tmp_path, f"{'-' * 100_000} {OOM} {said}\n")
    assert found["evidence"].endswith(shown)


@settings(max_examples=4)
@example(filler="x", offset=-24, size=4096)
@example(filler="模", offset=5, size=65537)
@given(
    filler=st.sampled_from(["x", "模", "ab "]), offset=st.integers(-40, 5), size=st.integers(1_000, 2 * LONGEST_LINE)
)
def test_a_fault_where_a_line_is_cut_is_found_whatever_the_pieces(filler, offset, size):
    count = (LONGEST_LINE + offset) // len(filler.encode())
    log = f"first\n{filler * count} {OOM} 显存不足 {filler * 100}\nOSError: address already in use\n".encode()
    found = scanned(log, size)
    assert [(diagnosis.id, diagnosis.where) for diagnosis in found] == [
        ("oom", ("log:2",)),
        ("address-in-use", ("log:3",)),
    ]
    assert f"{filler} {OOM}" in found[0].evidence
    assert found == scanned(log, len(log))
