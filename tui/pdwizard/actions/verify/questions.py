"""Questions from a seed. They are easy, so that a wrong answer points to the deployment and not to the model."""

import random
from collections.abc import Callable

from pdwizard.actions.verify.asking import user
from pdwizard.files.prompts import Prompt

_THINGS = ("lamp", "chair", "kettle", "mirror", "basket", "ladder", "carpet", "clock", "shelf", "bucket")
_PLACES = ("library", "harbor", "museum", "station", "theater", "bakery", "stadium", "hospital")


def generated(dice: random.Random) -> Prompt:
    """Each starts with a number of its own, so that prefill has work to do and a cache to hand over."""
    text, answer = dice.choice(_KINDS)(dice)
    return Prompt(user(f"Question {dice.randint(1, 999)}{dice.choice('abcdefgh')}. {text}"), (str(answer),))


def _code(dice: random.Random) -> tuple[str, int]:
    place, code = dice.choice(_PLACES), dice.randint(10_000, 99_999)
    return f"The door code of the {place} is {code}. What is the door code of the {place}? Answer briefly.", code


def _price(dice: random.Random) -> tuple[str, int]:
    prices = dict(zip(dice.sample(_THINGS, 4), dice.sample(range(1000, 9999), 4), strict=True))
    facts = " ".join(f"The {thing} costs {price} yuan." for thing, price in prices.items())
    thing = dice.choice(list(prices))
    return f"{facts} How much does the {thing} cost? Answer briefly.", prices[thing]


def _sum(dice: random.Random) -> tuple[str, int]:
    first, second = dice.randint(11, 49), dice.randint(11, 49)
    return f"What is {first} + {second}? Answer briefly, in digits.", first + second


def _number_in_chinese(dice: random.Random) -> tuple[str, int]:
    number = dice.randint(10_000, 99_999)
    return f"仓库的编号是 {number}。仓库的编号是多少？请用阿拉伯数字简短回答。", number


_KINDS: tuple[Callable[[random.Random], tuple[str, int]], ...] = (_code, _price, _sum, _number_in_chinese)
