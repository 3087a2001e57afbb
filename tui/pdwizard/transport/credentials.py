"""Passwords and passphrases. They are asked for once, and kept in memory only."""

import copy
import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from pdwizard.base.i18n import _

AskSecret = Callable[[str], str | None]
"""Shows a prompt and returns what was typed; None if there is nobody to ask, or they declined. Called on any thread."""
TRIES = 3
_GUESSES = 2  # Other hosts' passwords tried on one host. pam_faillock locks an account at the third failure.


def nobody(_prompt: str) -> None:
    return None


@dataclass(frozen=True)
class Account:
    user: str
    host: str
    """The address and the way to it."""


@dataclass(repr=False)
class _Learnt:
    accepted: dict[Account, str] = field(default_factory=dict)
    rejected: dict[Account, set[str]] = field(default_factory=dict)
    tries: dict[Account, int] = field(default_factory=dict)
    keys: dict[str, bytes] = field(default_factory=dict)
    declined: set[tuple[str, str]] = field(default_factory=set)


class Credentials:
    def __init__(self, ask: AskSecret = nobody) -> None:
        self.ask = ask
        self.password_hosts: set[str] = set()
        """The labels of the hosts that logged in by password."""
        self.turn = threading.Lock()
        """Held from a password prompt until its host has answered, so that a typing mistake reaches only that host."""
        self._learnt = _Learnt()
        self._lock, self._prompt = threading.Lock(), threading.RLock()

    def __getstate__(self) -> tuple[_Learnt, set[str]]:
        with self._lock:
            return copy.deepcopy(self._learnt), set(self.password_hosts)

    def __setstate__(self, state: tuple[_Learnt, set[str]]) -> None:
        Credentials.__init__(self)
        self._learnt, self.password_hosts = state

    def ask_again(self) -> None:
        """Forgets declined prompts and used-up tries, for an operator who asks to retry."""
        with self._lock:
            self._learnt.declined.clear()
            self._learnt.tries.clear()

    def known_password(self, account: Account) -> str | None:
        """Its own, or else the latest that another host accepted for that user. Never one that it has rejected."""
        with self._lock:
            accepted, rejected = self._learnt.accepted, self._learnt.rejected.get(account, set())
            if account in accepted or len(rejected) >= _GUESSES:
                return accepted.get(account)
            others = (password for other, password in reversed(accepted.items()) if other.user == account.user)
            return next((password for password in others if password not in rejected), None)

    def ask_password(self, account: Account, label: str) -> str | None:
        if (tries := self._learnt.tries.get(account, 0)) >= TRIES:
            return None
        text = _("Wrong password. Password for {user}@{host}:") if tries else _("Password for {user}@{host}:")
        return self._answer(("password", account.user), text.format(user=account.user, host=label))

    def accept(self, account: Account, password: str, label: str) -> None:
        with self._lock:
            self._learnt.accepted[account] = password
            self._learnt.tries.pop(account, None)
            self._learnt.rejected.pop(account, None)
            self.password_hosts.add(label)

    def reject(self, account: Account, password: str, *, typed: bool) -> None:
        with self._lock:
            self._learnt.accepted.pop(account, None)
            self._learnt.rejected.setdefault(account, set()).add(password)
            self._learnt.tries[account] = self._learnt.tries.get(account, 0) + typed

    def has_rejected(self, account: Account) -> bool:
        return account in self._learnt.rejected

    def challenge(self, label: str, prompt: str) -> str | None:
        """A question from the server that is not for the password. Its answer is good once, so it is not kept."""
        return self._answer(("challenge", prompt), f"({label}) {prompt}")

    def unlocked(self, file: str) -> bytes | None:
        return self._learnt.keys.get(file)

    def unlock(self, file: str, decrypt: Callable[[str], bytes | None]) -> bool:
        with self._prompt:
            text = _("Passphrase for {file}:")
            for _try in range(TRIES):
                if self.unlocked(file) or not (passphrase := self._answer(("key", file), text.format(file=file))):
                    return bool(self.unlocked(file))
                if key := decrypt(passphrase):
                    with self._lock:
                        self._learnt.keys[file] = key
                    return True
                text = _("Wrong passphrase. Passphrase for {file}:")
            with self._lock:
                self._learnt.declined.add(("key", file))
            return False

    def _answer(self, subject: tuple[str, str], prompt: str) -> str | None:
        with self._prompt:
            if self.ask is nobody or subject in self._learnt.declined:
                return None
            if not (answer := self.ask(prompt)):
                with self._lock:
                    self._learnt.declined.add(subject)
            return answer or None
