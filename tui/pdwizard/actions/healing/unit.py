"""Saves a systemd unit that keeps a watch running on this machine."""

import os
import sys
from pathlib import Path

from pdwizard.actions.healing.sentry import Orders
from pdwizard.base.errors import InputError
from pdwizard.base.history import this_account
from pdwizard.base.i18n import _, language
from pdwizard.base.run import Run
from pdwizard.base.wording import plain_name
from pdwizard.files.io import expand, write_text
from pdwizard.render.watch_unit import watch_unit

_FOLDERS = ("HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME")


def unit_name(run: Run) -> str:
    return f"{plain_name(run.name)}-watch.service"


def save_unit(run: Run, orders: Orders, place: str) -> Path:
    """At `place`, or inside it if that is a folder. No file is overwritten."""
    path = expand(place)
    if path.is_dir():
        path /= unit_name(run)
    if path.suffix != ".service":
        message = _("a unit's name ends with .service")
        raise InputError(message, where=place, fix=_("Write it like {example}.").format(example=unit_name(run)))
    if os.path.lexists(path):
        raise InputError(_("this file is there already"), where=str(path), fix=_("Remove it, or name another."))
    if orders.notify and "://" in orders.notify:
        message = _("a webhook's address is a secret, and every user can read a unit")
        raise InputError(message, where="--notify", fix=_("Put the command into a private script, and name that."))
    environment = {name: os.environ[name] for name in _FOLDERS if name in os.environ}
    write_text(path, watch_unit(run.name, _command(run, orders), this_account(), os.getcwd(), environment))
    return path


def _command(run: Run, orders: Orders) -> list[str]:
    words = [sys.executable, "-m", "pdwizard", "watch", run.name, "--lang", language()]
    if orders.heal:
        words += ["--heal", "--tries", str(orders.tries), "--timeout", str(orders.timeout)]
    if orders.skip_checks:
        words.append("--skip-checks")
    if orders.notify:
        words.append(f"--notify={orders.notify}")
    return words
