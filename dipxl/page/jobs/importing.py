"""The Import games screen: adding the games of other files, or of pasted text."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from dipxl.changes.importing import Imported
from dipxl.jobs.importing import import_files
from dipxl.model.ledger import Ledger
from dipxl.model.words import count, listing
from dipxl.page import preview as previewing
from dipxl.page.desk import Desk
from dipxl.page.jobs.opening import pasted_source
from dipxl.page.old_files import ColumnChoices, as_chosen
from dipxl.page.replies import NamedBytes
from dipxl.reading.importers.opening import source_of


class ImportPreview(TypedDict):
    """What an import would do."""

    #: What was found in the files, in sentences.
    lines: Sequence[str]
    #: The names of the games that are added only if the keeper says so, and of those being played that could be ended.
    asked: Sequence[str]
    endable: Sequence[str]
    #: False if the workbook would stay as it is.
    changes: bool
    #: The words on the button that accepts it.
    button: str
    preview: previewing.Preview


def _imported(
    desk: Desk,
    files: Sequence[NamedBytes],
    text: str,
    ends_games: bool,
    wanted: Sequence[str],
    choices: Mapping[str, ColumnChoices] | None,
) -> tuple[Imported, Ledger | None]:
    desk.progress("Reading the games")
    sources = [source_of(file["name"], file["data"]) for file in files]
    if text.strip():
        sources.append(pasted_source(text))
    sources = [as_chosen(each, choices[each.name]) if choices and each.name in choices else each for each in sources]
    return import_files(desk.name, desk.data, sources, ends_games, wanted)


def _brought(imported: Imported) -> dict[str, int]:
    """Returns how many things of each kind an import brings, by their noun. A kind with none is left out."""
    games = len(imported.added) + len(imported.ended)
    other_rows = "other row" if games or imported.places else "row"
    counts = {"game": games, "place": imported.places, other_rows: imported.rows - imported.places}
    return {noun: number for noun, number in counts.items() if number}


def _button(imported: Imported) -> str:
    if nouns := _brought(imported._replace(ended=[])):
        return f"Add these {listing(f'{noun}s' for noun in nouns)}"
    return "End these games" if imported.ended else "Import"


def preview(
    desk: Desk,
    files: Sequence[NamedBytes],
    text: str,
    ends_games: bool = False,
    wanted: Sequence[str] = (),
    choices: Mapping[str, ColumnChoices] | None = None,
) -> ImportPreview:
    """Says what an import would do. `choices` has what the keeper has said of each file's columns, by its name."""
    imported, as_read = _imported(desk, files, text, ends_games, wanted, choices)
    first = _imported(desk, files, text, False, (), choices)[0] if ends_games or wanted else imported
    return {
        "lines": imported.lines,
        "asked": list(dict.fromkeys(first.asked)),
        "endable": first.endable,
        "changes": imported.data != desk.data,
        "button": _button(imported),
        "preview": previewing.preview(desk, previewing.rated(desk, imported.data, as_read)),
    }


def accept(
    desk: Desk,
    files: Sequence[NamedBytes],
    text: str,
    ends_games: bool = False,
    wanted: Sequence[str] = (),
    choices: Mapping[str, ColumnChoices] | None = None,
) -> str:
    imported, as_read = _imported(desk, files, text, ends_games, wanted, choices)
    step = f"Imported {listing(count(number, noun) for noun, number in _brought(imported).items()) or '0 games'}"
    desk.take(*desk.tried(imported.data, as_read), step)
    return step
