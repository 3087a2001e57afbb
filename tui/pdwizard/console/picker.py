"""`--plain`: the Hardware and Model steps."""

from pdwizard.actions.choose import picker, questions
from pdwizard.actions.choose.scan import scan_for_picker
from pdwizard.actions.choose.suggest import advice_for
from pdwizard.actions.workspace import Workspace
from pdwizard.advice.offer import Advice, Offer
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import PdwizardError
from pdwizard.base.i18n import _
from pdwizard.base.preset import PREFILL
from pdwizard.base.wording import family, hosts_count, provenance, some
from pdwizard.console.ask import choose, type_in, until_valid
from pdwizard.console.day_two import manage
from pdwizard.console.imports import import_pasted
from pdwizard.console.steps import ask_trust
from pdwizard.planning.sizes import hosts_as_published
from pdwizard.reports import offers
from pdwizard.reports.layout import table
from pdwizard.reports.surveys import brief

_OWN, _SCAN = -2, -1
_DEPLOYED = "="


def pick(workspace: Workspace) -> Deployment | None:
    """None if the operator has looked after a deployment that is there, and quit."""
    profiles = workspace.catalog.hardware.values()
    kinds = {one.id: f"{_(one.title)}: {_(one.summary)}" for one in profiles} | {"+": _("+ Import a script")}
    if names := workspace.runs.names():
        kinds[_DEPLOYED] = _("Already deployed: {names}…").format(names=some(names, 2))
    while (hardware := choose(_("Hardware"), kinds)) == "+":
        if imported := import_pasted(workspace):
            return imported
    if hardware == _DEPLOYED:
        return manage(workspace)
    site, advice = workspace.usual_site(hardware), None
    while True:
        groups = picker.groups(workspace, picker.recipes_for(workspace, hardware), advice)
        listed = [offer for group in groups for offer in group.offers]
        # The family is a column, not a heading, so that it stays with its rows in a search.
        choices = {_OWN: _("Your own model…"), _SCAN: _("Scan hosts, and put first what fits…")}
        choices |= enumerate(table(list(map(_row, listed))).splitlines())
        index = choose(_("Model"), choices, default=0 if listed else None, searchable=True)
        try:
            if index >= 0:
                offer = listed[index]
                workspace.sketch(offer.recipe)
                print("\n".join([*offers.reasons(offer), provenance(offer.recipe.preset)]))
                return picker.first_answers(workspace, offer)
            site = _ask_site(site, own_model=index == _OWN)
            advice = _read(workspace, site, own_model=index == _OWN)
        except PdwizardError as error:
            print(error)


def _row(offer: Offer) -> list[str]:
    preset = offer.recipe.preset
    layout = hosts_count(hosts_as_published(preset)) + " P/D" * (PREFILL in preset.roles)
    group = family(preset) if offer.kind == "preset" else _("Yours")
    return [group, offers.label(offer), preset.engine, layout, offers.verdict(offer)]


def _ask_site(site: Deployment, *, own_model: bool) -> Deployment:
    for question in questions.scan_questions(site, own_model=own_model):

        def attempt(question: questions.Question = question, site: Deployment = site) -> Deployment:
            answer = type_in(question.label, str(question.value), instruction=f"({question.help})\n ")
            return questions.scan_site(site, {question: answer})

        site = until_valid(attempt)
    return site


def _read(workspace: Workspace, site: Deployment, *, own_model: bool) -> Advice | None:
    if not (own_model and site.model_path):
        print(brief(scan_for_picker(workspace, site, ask_trust)))
        if not own_model:
            return None
        folders = {path: path for path in workspace.scanned.folders(site)}
        other = {"": _("Another path…")}
        path = choose(_("Which weights?"), folders | other, searchable=True) if folders else ""
        question = next(one for one in questions.scan_questions(site, own_model=True) if one.key == "model_path")
        site = questions.scan_site(site, {question: path or type_in(question.label)})
    if not site.model_path:
        return None
    print(offers.advice(advice := advice_for(workspace, site, ask_trust)))
    return advice
