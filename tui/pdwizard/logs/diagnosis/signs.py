"""Tells from a log's own lines which engine wrote it, on what chip and in what role."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from pdwizard.base.owners import Owner

Signs = Callable[[str], tuple[str, ...]]
"""Gives the words that a line has a sign of."""
_KEPT_LINES = 4096


def _signs(patterns: Mapping[str, str]) -> Signs:
    compiled = {word: re.compile(pattern) for word, pattern in patterns.items()}

    @lru_cache(maxsize=_KEPT_LINES)  # A log that is watched is read again with each new line.
    def words_in(line: str) -> tuple[str, ...]:
        return tuple(word for word, sign in compiled.items() if sign.search(line))

    return words_in


# What only the running engine prints. SGLang also imports parts of vLLM, so a mere mention counts for less.
_ENGINE_AT_WORK = _signs(
    {
        "sglang": r"server_args=serverargs|sglang[./](srt|launch_)|sglang serve|sglang_router|smg::|#running-req"
        r"|scheduler hit an exception|sigquit from a child|ready to roll|load weight (begin|end)|bootstrap_room"
        r"|init torch distributed|--mem-fraction-static|\d (dp\d+ )?tp\d+( ep\d+)?\]",
        "vllm": r"non-default args|\((enginecore|apiserver|vllmworker|worker)\w*[ -](\w+ )?\w*=?\d|vllm serve"
        r"|vllm[./](v1|entrypoints|engine|executor)|(multiproc_executor|core|async_llm|model_runner_v1)\.py:\d+\]"
        r"|engine ?core (init|failed)|vllm api server|avg generation throughput|vllm_router",
        "mindie": r"mindie[-_]?(llm|service|server)|atb[-_](llm|models)|\[mie\d|llm_daemon|daemon start success"
        r"|daemon is killing|\] \[(llm|llmmodels|endpoint|tokenizer|server)\] \[",
        "llama.cpp": r"(?<![a-z])ggml[-_]|llama_(model_load|init|context)|llama-(server|cli|box)|llama\.cpp|gguf_init"
        r"|^(cann|musa) error: |current device: \d+, in function",
    }
)
_ENGINE_NAMED = _signs({"sglang": r"sglang|sgl[-_]kernel", "vllm": "vllm", "mindie": r"mindie(?![-_ ]?(turbo|sd))"})
_VENDOR = _signs(
    {
        "ascend": r"ascend(?!ing)|(?<![a-z])(npus?|cann|dcmi|plog|atb|aicore|aicpu|hccn)(?![a-z])|hccl|davinci|mindie"
        r"|(?<![a-z])acl(nn|rt|op|graph| api)|(?<![a-z0-9])e[ehijlz]\d{4}(?![a-z0-9])|\[mie\d|\] \[llm(models)?\] \["
        r"|\] [a-z_]{2,12}\(\d+,[^()]{0,40}\):\d{4}-",
        "mtt": r"(?<![a-z])(musa|mtt |mudnn|mublas)|mthreads|moore ?threads|mccl|mtgpu|torchada|mtshmem",
    }
)
_CHIP = _signs(
    {
        "910b": r"(?<![\da-f])910b(?![\da-f]{2})|ascend910b|devicetype\.a2|atlas 800\w? a2",
        "910c": r"910_93|(?<![\da-f])910c(?![\da-f])|devicetype\.a3|atlas 800\w? a3",
        "310p": r"310p|300i duo",
    }
)
_ROLE = _signs(
    {
        "prefill": r"disaggregation[-_]mode\W+prefill|kv_role\W+kv_producer|#bootstrap-req|prefill \w+ failed for req",
        "decode": r"disaggregation[-_]mode\W+decode|kv_role\W+kv_consumer|#prealloc-req|decode \w+ failed for req",
        "router": r"sglang_router|smg::|vllm_router|load_balance_proxy",
    }
)
_VERSION = {
    "sglang": re.compile(r"sglang(?:[:=]+ ?|-| version:? )v?(\d+\.\d+\.\d+(?:\.?(?:post|rc|dev)\d+)*)"),
    "vllm": re.compile(r"(?:vllm api server version |llm engine \(v|vllm version\W+|█ +version )(\d+\.\d+[\w.+]*)"),
    "mindie": re.compile(r"mindie(?:/| version\W+)(\d+\.\d+[\w.]*)"),
    "llama.cpp": re.compile(r"build(?:: | = |_info: b)(\d+)"),
}
_LONGEST_LINE = 2000
_UUID = re.compile(r"(?:-[\da-f]{4}){3}-")  # Its middle, which may spell a chip.
_DEVICE = re.compile(r"\bdevice(?:_config)?='?(npu|musa)\b")
_SETTINGS = re.compile(r"server_args=|non-default args")
_SETTING = re.compile(r"(?<![\w.])'?([a-z]\w*)(?:=|': )'?([^,'()\s]*)")
_UNSET = ("None", "False", "[]", "{}", "null")


def owner_of(lines: Sequence[str], settings_line: str) -> Owner:
    """`settings_line` is the one in which the engine lists its settings, if it has printed one."""
    # That line names every vendor's options, so only its device counts.
    telling = [_UUID.sub("", line[:_LONGEST_LINE].lower()) for line in lines if not _SETTINGS.search(line)]
    declared = settings_line.lower()
    engine = _winner(_ENGINE_AT_WORK, [declared]) or _winner(_ENGINE_AT_WORK, telling)
    engine = engine or _winner(_ENGINE_NAMED, telling)
    vendor = _winner(_VENDOR, _DEVICE.findall(declared)) or _winner(_VENDOR, telling)
    role = _winner(_ROLE, [declared]) or _winner(_ROLE, telling)
    owner = Owner(engine, vendor, role=role, version=_version(engine, telling), settings=_settings(settings_line))
    if vendor == "ascend":
        return replace(owner, chip=_winner(_CHIP, telling))
    return owner


def _winner(signs: Signs, lines: Sequence[str]) -> str:
    """The word with more than twice the lines of any other. A line that names several, as warnings do, is no sign."""
    votes: Counter[str] = Counter()
    for line in lines:
        words = signs(line)
        if len(words) == 1:
            votes.update(words)
    (first, most), (_second, next_most), *_rest = [*votes.most_common(2), ("", 0), ("", 0)]
    if most > 2 * next_most:
        return first
    return ""


def _version(engine: str, lines: Sequence[str]) -> str:
    if engine not in _VERSION:
        return ""
    found = _VERSION[engine].search("\n".join(lines))
    return found[1] if found else ""


def _settings(line: str) -> dict[str, str]:
    pairs = _SETTING.findall(line)
    return {name.replace("_", "-"): value for name, value in pairs if value not in _UNSET and name != "server_args"}
