"""A page's list of hosts, such as `P_IP=('your ip1' 'your ip2')`, with the operator's addresses in it."""

import ipaddress
import re
from collections.abc import Sequence

from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.importing.bash.excerpts import excerpt
from pdwizard.importing.bash.trace import Place
from pdwizard.importing.outcome import ImportInput, ImportNotes, ImportQuestion, Unanswered

# An array, a later line of one, or a variable that is named for an address and has no port.
_LISTS_HOSTS = re.compile(r"""\s*(\w+=\(|['"]|\w*(?i:ip|addr|host)\w*=[^:]*$)""")


def is_address(text: str) -> bool:
    try:
        ipaddress.ip_address(text)
    except ValueError:
        return False
    return True


def with_addresses(text: str, file: str, compared: Sequence[str], given: ImportInput, findings: ImportNotes) -> str:
    """`compared` is all that the script compares its host's address with. What is no address there is a blank."""
    blanks = [one for one in compared if re.fullmatch(r"(?i)[^\n]{0,60}(ip|x|addr|host|node)[^\n]{0,20}", one)]
    if not blanks or any(map(is_address, compared)):
        return text
    any_blank = re.compile(rf"(?<![\w$.{{])(?:{'|'.join(map(re.escape, sorted(blanks, reverse=True)))})(?![\w.=])")
    lines, spare, filled = text.split("\n"), [host.fabric for host in given.hosts], {}
    for at, line in enumerate(lines):
        found = [blank for blank in any_blank.findall(line) if blank not in filled]
        if not (found and _LISTS_HOSTS.match(line[:500])):
            continue
        place = Place(file, at + 1)
        addresses = given.answers.get(place.key, "").replace(",", " ").split()
        if not addresses:
            addresses, spare = spare[: len(found)], spare[len(found) :]
        what = excerpt(", ".join(found), 120)
        if len(addresses) != len(found):
            message = _("it needs {n} addresses, with commas between them, for: {what}").format(n=len(found), what=what)
            raise Unanswered(ImportQuestion(place.key, message, str(place)))
        for blank, address in zip(found, addresses, strict=True):
            if not is_address(address):
                message = _("{value!r} is not an IP address").format(value=excerpt(address, 60))
                raise InputError(message, where=str(place), fix=_("Give what `hostname -I` prints on that host."))
            lines[at] = any_blank.sub(address, lines[at], 1)
            if re.search("[ <]", blank):  # One such as `xxx` may mean something else on another line.
                filled[blank] = address
        findings.add("assumed", place, _("{what} is read as {hosts}").format(what=what, hosts=", ".join(addresses)))
    return any_blank.sub(lambda one: filled.get(one[0], one[0]), "\n".join(lines))
