"""The Publish screen: publishing an issue, and the bulletin as it stands."""

from typing import TypedDict

from dipxl import publishing
from dipxl.jobs import pipeline
from dipxl.model.edits import SetSetting
from dipxl.model.problems import PRIVACY, DataError, Refusal, stopping
from dipxl.model.words import quoted
from dipxl.page.desk import Desk
from dipxl.page.replies import NamedBytes
from dipxl.publishing.edition import edition_of
from dipxl.publishing.omissions import omissions
from dipxl.rating import issues
from dipxl.rating.standings import Standings


class PublishView(TypedDict):
    """What the Publish screen shows."""

    #: The names of the issues so far, newest first.
    issues: list[str]
    #: The bulletin as it stands, as plain text.
    text: str
    #: The forms in which the bulletin can be had.
    forms: list[str]
    #: The names of the further lists.
    lists: list[str]
    #: True if there is an issue for a revision to revise.
    has_revision: bool
    #: What the keeper should know before he sends anything: doubts about private names, and what is left out.
    cautions: list[str]


def _issue_names(desk: Desk) -> list[str]:
    """The issues' names, oldest first. The Ledger lacks one that the latest Update froze, as it was read before."""
    names = [issue.name for issue in desk.ledger.issues]
    return [*names, desk.ledger.settings.latest_issue] if "Published" in desk.outcome.tables else names


def _standings(desk: Desk, list_name: str) -> Standings:
    """The standings of the further list of that name, or of the main list if there is none."""
    is_further = any(each.name == list_name for each in desk.ledger.lists)
    return pipeline.rate(desk.ledger, list_name) if is_further else desk.standings


def show(desk: Desk, list_name: str = "", is_revision: bool = False) -> PublishView:
    """Returns the screen for one list, with its bulletin as text.

    A revision has only what has changed since an issue. Where there can be none, the whole list is shown.
    """
    standings = _standings(desk, list_name)
    has_revision = not stopping(standings.ledger.problems, "Changes") and issues.comparison(standings) is not None
    is_revision = is_revision and has_revision
    return {
        "issues": _issue_names(desk)[::-1],
        "text": publishing.render(edition_of(standings, is_revision), "text").decode(),
        "forms": [form for form in publishing.ENDINGS if form != "site" or not is_revision],
        "lists": [each.name for each in desk.ledger.lists],
        "has_revision": has_revision,
        "cautions": [
            *(str(each).partition(": ")[2] for each in desk.outcome.problems if each.kind == PRIVACY),
            *(f"An error on Checks leaves out {what}." for what in omissions(desk.standings)),
        ],
    }


def bulletin_file(desk: Desk, form: str, list_name: str = "", is_revision: bool = False) -> NamedBytes:
    """The bulletin in one form. The site holds every list in full; any other form is of the list that is named."""
    desk.progress("Writing the bulletin")
    if form == "site":
        list_name, is_revision = "", False
    workbook, which = (publishing.public_name(each, desk.standings) for each in (desk.name, list_name))
    name = publishing.file_name(workbook, form, f"{which} revision".strip() if is_revision else which)
    return {"name": name, "data": publishing.render(edition_of(_standings(desk, list_name), is_revision), form)}


def publish(desk: Desk, name: str, list_name: str = "") -> str:
    """Publish an issue of that name. A new `list_name` is set first, so that the bulletins bear it."""
    name, ledger = name.strip(), desk.standings.ledger
    if errors := stopping(desk.outcome.problems, "Published"):
        raise DataError(errors)
    if not name:
        raise Refusal("Give the issue a name, such as Spring 1972.")
    named = Standings(ledger._replace(settings=ledger.settings._replace(latest_issue=name)))
    if not issues.is_due(named) or name.casefold() in map(str.casefold, _issue_names(desk)):
        raise Refusal(f"{quoted(name)} is already published. Give this issue a name of its own.")
    step = f"Published {name}"
    edits = [SetSetting("Latest issue", name)]
    if list_name.strip() not in ("", ledger.settings.list_name):
        edits.append(SetSetting("List name", list_name.strip()))
    desk.edit(edits, step)
    if "Published" not in desk.outcome.tables:
        return f"{name} is held back: see Checks"
    return step
