"""What is kept of a log's earlier readings never outlasts a new line, secret or language."""

from pdwizard.base import i18n, secrets
from pdwizard.logs.diagnosis.ranking import diagnoses
from pdwizard.logs.diagnosis.rules import Rules
from pdwizard.logs.diagnosis.scanner import LogScanner
from pdwizard.store.catalog import load_failures


def scanner_of(text):
    scanner = LogScanner(Rules(load_failures()))
    scanner.feed(text.encode())
    return scanner


def test_a_new_line_is_diagnosed():
    scanner = scanner_of("Load weight begin.\n")
    assert diagnoses({"decode": scanner}) == ()
    scanner.feed(b"RuntimeError: MUSA out of memory. Tried to allocate 2.00 GiB\n")
    assert "out of memory" in diagnoses({"decode": scanner})[0].evidence


def test_another_language_is_spoken():
    scanner = scanner_of("RuntimeError: MUSA out of memory. Tried to allocate 2.00 GiB\n")
    english = diagnoses({"decode": scanner})
    with i18n.speaking("zh"):
        assert diagnoses({"decode": scanner}) != english
    assert diagnoses({"decode": scanner}) == english


def test_a_secret_that_is_learnt_later_is_masked(monkeypatch):
    monkeypatch.setattr(secrets, "_known", set())
    scanner = scanner_of("failed to greet heron-0123456789\n")
    assert "heron-0123456789" in diagnoses({"decode": scanner})[0].evidence
    secrets.remember("heron-0123456789")
    assert scanner.windows.first_lines == ["failed to greet ***"]
    assert diagnoses({"decode": scanner})[0].evidence == "failed to greet ***"
