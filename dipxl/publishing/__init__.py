"""What players are sent: a list's bulletin or an event's, as text, a web page or a workbook, and the players' site.

    Standings ──privacy, edition──▶ Edition ──list_document──▶ Document ──a writer──▶ output.finished

An event's bulletin is a Document too, from `event`. The site is made from the Edition.
"""

import re
from pathlib import PurePath

from dipxl.publishing.edition import Edition, edition_of
from dipxl.publishing.list_document import list_document
from dipxl.publishing.output import finished, write
from dipxl.publishing.privacy import Renaming
from dipxl.publishing.site import as_site
from dipxl.rating import issues
from dipxl.rating.standings import Standings

#: Each format, and what its file's name ends in.
ENDINGS = {"text": ".txt", "html": ".html", "xlsx": ".xlsx", "site": ".html"}
_NOT_ON_WINDOWS = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f-\x9f]+')
#: The most bytes that a file name takes from a workbook's or an issue's name. It has room for 255,
#: and a backup's adds the date.
_LONGEST_PART = 90


def render(edition: Edition, form: str) -> bytes:
    """Returns the file of a list's bulletin, or of the site. `form` is a key of `ENDINGS`."""
    if form == "site":
        return finished(as_site(edition), edition.private_names)
    return write(list_document(edition, form), form, edition.private_names)


def _fit_for_a_file_name(name: str) -> str:
    cut = _NOT_ON_WINDOWS.sub("-", name).encode(errors="ignore")[:_LONGEST_PART]
    return cut.decode(errors="ignore").strip(" .-")


def public_name(name: str, standings: Standings) -> str:
    """Returns a file's name, or a part of one, with initials for any private name in it."""
    return Renaming(standings.ledger).text(name) if standings.ledger.people else name


def file_name(workbook: str, form: str, issue: str = "") -> str:
    """Returns a name such as `league bulletin Spring 1972.txt`, or `league site Spring 1972.html`."""
    kind = "site" if form == "site" else "bulletin"
    return (
        f"{_fit_for_a_file_name(PurePath(workbook).stem)} {kind} {_NOT_ON_WINDOWS.sub('-', issue)}".strip()
        + ENDINGS[form]
    )


def _issue_in_file_names(standings: Standings) -> str:
    """Returns the issue's name, with its number added if the name would not tell its files from another issue's."""
    issue = issues.today(standings)
    name = _fit_for_a_file_name(issue.name)
    if not name or any(
        _fit_for_a_file_name(each.name).casefold() == name.casefold() for each in standings.ledger.issues
    ):
        return f"{name} ({issue.number})".strip()
    return name


def issue_files(standings: Standings, workbook: str) -> dict[str, bytes]:
    """Returns the bulletin of the issue that is being frozen, in every format, by file name."""
    edition = edition_of(standings)
    workbook, issue = public_name(workbook, standings), _issue_in_file_names(edition.standings)
    return {file_name(workbook, form, issue): render(edition, form) for form in ENDINGS}
