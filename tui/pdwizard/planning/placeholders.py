"""Fills the few named placeholders in a value. Any other text, `$` included, stays text."""

import re
from collections.abc import Mapping

from pdwizard.base.deployment import Deployment, Host, bracketed
from pdwizard.base.errors import InputError, in_preset, suggest
from pdwizard.base.i18n import _
from pdwizard.base.plan import Slot
from pdwizard.base.preset import Recipe, Role
from pdwizard.base.settings import Given, OnHost, Origin, Setting, Word

_PLACEHOLDER = re.compile(r"\$(\$?)\{([\w.]+)\}")
_KEYS = {"api_key": Word((OnHost.API_KEY,)), "admin_key": Word((OnHost.ADMIN_KEY,))}


class Placeholders:
    def __init__(self, recipe: Recipe, deployment: Deployment, slot: Slot, first: Host) -> None:
        self._where = recipe.preset.id
        own = recipe.preset.roles.get(slot.role, Role()).python
        self.python = Word.path(slot.host.python or deployment.python or own or recipe.python)
        site = {
            "model_path": slot.host.model_path or deployment.model_path,
            "draft_path": deployment.draft_path,
            "nic": slot.host.nic or deployment.nic,
        }
        derived = {
            "host.address": slot.host.fabric,
            "head.address": bracketed(slot.head.fabric),
            "first.address": bracketed(first.fabric),
            "nodes": str(slot.nodes),
            "rank": str(slot.rank),
            "process": slot.id,
        }
        self._words: Mapping[str, Word] = {
            "model_path": Word.path(site["model_path"] or recipe.preset.model_path),
            "draft_path": Word.path(site["draft_path"] or recipe.preset.draft_path or ""),
            "nic": Word((site["nic"] or recipe.nic,)),
            "python": self.python,
            "home": Word((OnHost.HOME,)),
            "run_dir": Word((OnHost.RUN_DIR,)),
            "rdma_devices": Word((OnHost.RDMA_DEVICES,)),
            **(_KEYS if deployment.api_key else {}),
            **{name: Word((text,)) for name, text in derived.items()},
        }
        self._origins: dict[str, Origin] = dict.fromkeys([*derived, "run_dir", "rdma_devices"], "derived")
        self._origins.update({name: "site" for name, value in site.items() if value})

    def fill(self, name: str, given: Given) -> Setting:
        if given.value is None or isinstance(given.value, bool):
            return Setting(name, () if given.value else None, given)
        texts = [given.value] if isinstance(given.value, str) else given.value
        used = [match[2] for text in texts for match in _PLACEHOLDER.finditer(text) if not match[1]]
        if is_strict := given.origin in ("hardware", "preset", "role"):
            for unknown in sorted(set(used) - self._words.keys()):
                message = _("unknown placeholder ${{{name}}}").format(name=unknown)
                raise InputError(message, where=in_preset(self._where, name), fix=suggest(unknown, self._words))
            given = Given(given.value, next((self._origins[key] for key in used if key in self._origins), given.origin))
        return Setting(name, tuple(self._word(text, is_strict) for text in texts), given)

    def _word(self, text: str, is_strict: bool) -> Word:
        parts: list[str | OnHost] = []
        start = 0
        if text.startswith("~/"):
            parts, start = [OnHost.HOME], 1
        for match in _PLACEHOLDER.finditer(text):
            if match[2] in self._words or is_strict:
                parts.append(text[start : match.start()])
                parts += [match[0][1:]] if match[1] else self._words[match[2]].parts
                start = match.end()
        return Word(tuple(part for part in [*parts, text[start:]] if part != ""))
