"""A sentence that is kept, and can be shown later in either language."""

from pdwizard.base.fields import Schema
from pdwizard.base.i18n import _


class Phrase(Schema):
    text: str
    """In English, marked with `N_`."""
    values: dict[str, str] = {}

    def __str__(self) -> str:
        return _(self.text).format(**self.values)


def phrase(text: str, /, **values: object) -> Phrase:
    return Phrase(text=text, values={name: str(value) for name, value in values.items()})
