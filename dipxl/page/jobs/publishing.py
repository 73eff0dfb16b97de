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
    #: What the keeper should know before he sends anything: doubts about private names, and what is left out.
    cautions: list[str]


def _issue_names(desk: Desk) -> list[str]:
    """The issues' names, oldest first. The Ledger lacks one that the latest Update froze, as it was read before."""
    names = [issue.name for issue in desk.ledger.issues]
    return [*names, desk.ledger.settings.latest_issue] if "Published" in desk.outcome.tables else names


def _rendered(desk: Desk, form: str, list_name: str) -> bytes:
    """The bulletin in one form. The site holds every list; any other form is of the list named, or of the main one."""
    is_further = form != "site" and any(each.name == list_name for each in desk.ledger.lists)
    return publishing.render(edition_of(pipeline.rate(desk.ledger, list_name) if is_further else desk.standings), form)


def show(desk: Desk, list_name: str = "") -> PublishView:
    return {
        "issues": _issue_names(desk)[::-1],
        "text": _rendered(desk, "text", list_name).decode(),
        "forms": list(publishing.ENDINGS),
        "lists": [each.name for each in desk.ledger.lists],
        "cautions": [
            *(str(each).partition(": ")[2] for each in desk.outcome.problems if each.kind == PRIVACY),
            *(f"An error on Checks leaves out {what}." for what in omissions(desk.standings)),
        ],
    }


def bulletin_file(desk: Desk, form: str, list_name: str = "") -> NamedBytes:
    desk.progress("Writing the bulletin")
    workbook, which = (publishing.public_name(each, desk.standings) for each in (desk.name, list_name))
    name = publishing.file_name(workbook, form, "" if form == "site" else which)
    return {"name": name, "data": _rendered(desk, form, list_name)}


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
