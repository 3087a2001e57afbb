"""Tells from their names which groups of an inventory hold prefill hosts, and which decode hosts."""

import re
from collections.abc import Sequence

from pdwizard.files.inventory import Listed

# A lone letter counts only with a word for hosts after it: `p100` and `d_rack` are no roles.
_HOSTS = "([_-]?(node|host|server|worker)s?)?"
_PREFILL = re.compile(f"prefill|预填充|^p{_HOSTS}$")
_DECODE = re.compile(f"decod|解码|^d{_HOSTS}$")


def role_groups(hosts: Sequence[Listed]) -> tuple[set[str], set[str]]:
    """Finds the prefill groups and the decode groups. One that is named for both roles is neither."""
    groups = {group for host in hosts for group in host.groups}
    prefill = {group for group in groups if _PREFILL.search(group)}
    decode = {group for group in groups if _DECODE.search(group)}
    return prefill - decode, decode - prefill
