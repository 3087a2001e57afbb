"""What counts as a right answer, and when an instance is blamed."""

import random

import pytest

from pdwizard.actions.verify.marking import Tally, culprits
from pdwizard.parsers.answers import mentions


@pytest.mark.parametrize(
    ("text", "expected", "is_right"),
    [
        ("It is **48,213**.", "48213", True),
        ("答案是４８２１３。", "48213", True),
        ("The city of NEW\nYORK", "new york", True),
        ("首都是北京市", "北京", True),
        ("12.0", "12", True),
        ("11,12,13", "12", True),
        ("3kg", "3 kg", True),
        ("是 2024 年", "2024年", True),
        ("0.50", "0.5", True),
        ("18", "18.0", True),
        ("10-5", "5", True),
        ("-5", "5", False),
        ("13 kg", "3 kg", False),
        ("It is a hard one: C", "A", False),
        ("112", "12", False),
        ("12.5", "12", False),
        ("0.12", "12", False),
        ("Not at all", "no", False),
    ],
)
def test_meaning_counts_and_not_bytes(text, expected, is_right):
    assert mentions(text, expected) == is_right


def blamed(dice, rates, asked):
    slips = [sum(dice.random() < rate for _question in range(asked)) for rate in rates]
    return sorted(
        tally.instance for tally in culprits([Tally(str(n), "decode", k, asked) for n, k in enumerate(slips)])
    )


@pytest.mark.parametrize(
    ("rates", "asked", "faulty"),
    [
        ((0, 0.1), 240, ["1"]),
        ((0, 0, 1 / 30, 0), 600, ["2"]),
        ((0.1, 0, 0.1), 360, ["0", "2"]),
        ((0.02, 0.12), 600, ["1"]),
        ((0.05, 0.05), 600, []),
        ((0.02,) * 8, 240, []),
    ],
)
def test_a_fault_is_pinned_and_noise_that_all_share_is_not(rates, asked, faulty):
    dice = random.Random(0)
    assert sum(blamed(dice, rates, asked) == faulty for _trial in range(100)) >= 95
