"""The acceptance tests, a load test and the report, from the dashboard."""

from pdwizard.ui.app import WizardApp
from support.practice import NAME, answers, deploy
from support.stories import drive, steady_wizard


def test_tests_fill_in_a_load_is_charted_and_compared_and_the_report_has_both(home, tmp_path, no_waiting):
    report = tmp_path / "report.html"
    with steady_wizard(home) as wizard:
        cluster = wizard.session.workspace
        deploy(cluster, answers(cluster))
        drive(
            WizardApp(cluster, watch=cluster.runs.load(NAME)),
            *(f"see:● ready  {NAME}  serving", "a", "pick:Acceptance tests", "see:Nothing is sent yet"),
            *("down", "e", "type:chat,jsn", "enter", "enter", "see:Only these tests: 'chat,jsn' does not fit"),
            *("e", "ctrl+u", "type:chat,tool-call", "enter", "enter", "see:1 skipped, 1 passed"),
            *("see:What is my locker code?", "down", "see:--tool-call-parser", "escape"),
            *("a", "pick:Load test…", "see:Nothing is sent yet", "e", "type:2", "enter"),
            *("down down down down down", "e", "type:3", "enter", "down down down down", "e", "type:9000", "enter"),
            *("enter", "see:2 of 2 requests answered", "see:9000 ┄┄┄", "see:●"),
            *("r", "enter", "see:c compares", "c", "pick:8 at a time", "see:Comparison", "see:Result 2", "escape"),
            *("o", "ctrl+u", f"paste:{report}", "enter", "see:Saved as"),
            *("f2", "see:2 个请求中有 2 个得到回答"),
        )
    for expected in ("No model ran.", "It recalled an earlier turn", "2 of 2 requests answered", "<svg"):
        assert expected in report.read_text()
