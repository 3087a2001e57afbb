"""The settings of `bench` and `verify`: an option on the command line, and a row of a form in both wizards."""

from typing import NamedTuple

from pdwizard.base.i18n import N_, _

ON = "✓"
"""The value of a switch that is on."""


class Setting(NamedTuple):
    name: str
    metavar: str
    """Empty for a switch."""
    label: str
    help: str


_SEED = Setting("seed", "N", N_("Seed"), N_("another seed draws other requests (default: 0)"))
_WORKLOAD = (
    Setting(
        "input-words",
        "LENGTH",
        N_("Prompt, words"),
        N_("each prompt's length: N, a range A-B, or MEAN:DEVIATION (default: 256)"),
    ),
    Setting("input-tokens", "LENGTH", N_("Prompt, tokens"), N_("the same, in the server's own tokens")),
    Setting("output-tokens", "LENGTH", N_("Answer, tokens"), N_("each answer's length, likewise (default: 128)")),
    Setting("shared-prefix", "PERCENT", N_("Shared prefix"), N_("the share of a prompt that all have (default: 0)")),
    Setting("prompts", "FILE", N_("File of prompts"), N_("a JSONL file, with a prompt or messages on each line")),
    Setting("allow-cache", "", N_("Allow the cache"), N_("send the file's prompts as they are, so that caches help")),
)
_LIMITS = (
    Setting("ttft-ms", "MS", N_("Limit: first token, ms"), N_("the longest wait for a good request's first token")),
    Setting("tpot-ms", "MS", N_("Limit: per token, ms"), N_("the longest time for each later token, on average")),
    Setting("e2e-ms", "MS", N_("Limit: in all, ms"), N_("the longest time for the whole answer")),
)
_LOAD_ONLY = (
    Setting("requests", "N", N_("Requests"), N_("how many (default: 32, or with a rate as many as the time allows)")),
    Setting("concurrency", "N", N_("At a time"), N_("how many at a time (default: 8, or with a rate 4096)")),
    Setting("rate", "R", N_("Arrivals a second"), N_("so many a second, at random moments, whatever the server does")),
)
_SWEEP_ONLY = (Setting("for-hosts", "N", N_("Hosts to split"), N_("how many hosts to split (default: those in use)")),)
_SECONDS = Setting("seconds", "N", N_("Seconds at most"), N_("it ends after this (default: 120, or for a sweep 600)"))

LOAD = (*_LOAD_ONLY, *_WORKLOAD, *_LIMITS, _SECONDS, _SEED)
SWEEP = (*_LIMITS, *_SWEEP_ONLY, *_WORKLOAD, _SECONDS, _SEED)
BENCH = (*LOAD, *_SWEEP_ONLY)
VERIFY = (
    Setting("questions", "FILE", N_("File of questions"), N_("a JSONL file, with a prompt and an answer on each line")),
    Setting("only", "A,B", N_("Only these tests"), N_("such as chat,image (default: all)")),
    Setting("concurrency", "N", N_("At a time"), N_("the questions at a time under load (default: 16)")),
    Setting("context", "TOKENS", N_("Long context, tokens"), N_("the longest text to hide a fact in (default: 16000)")),
    Setting("seconds", "N", N_("Seconds at most"), N_("it ends after this (default: 300)")),
    _SEED,
)

FIRST_LIMITS = {"ttft-ms": "2000", "tpot-ms": "50"}
"""What a wizard's form for a sweep starts with."""


def label_of(settings: tuple[Setting, ...], name: str) -> str:
    return next(_(setting.label) for setting in settings if setting.name == name)
