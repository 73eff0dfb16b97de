"""The Import games screen: adding the games of other files, or of pasted text."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from dipxl.changes.importing import Imported
from dipxl.jobs.importing import import_files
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
    preview: previewing.Preview


def _imported(
    desk: Desk,
    files: Sequence[NamedBytes],
    text: str,
    ends_games: bool,
    wanted: Sequence[str],
    choices: Mapping[str, ColumnChoices] | None,
) -> Imported:
    desk.progress("Reading the games")
    sources = [source_of(file["name"], file["data"]) for file in files]
    if text.strip():
        sources.append(pasted_source(text))
    sources = [as_chosen(each, choices[each.name]) if choices and each.name in choices else each for each in sources]
    return import_files(desk.name, desk.data, sources, ends_games, wanted)[0]


def preview(
    desk: Desk,
    files: Sequence[NamedBytes],
    text: str,
    ends_games: bool = False,
    wanted: Sequence[str] = (),
    choices: Mapping[str, ColumnChoices] | None = None,
) -> ImportPreview:
    """`choices` has what the keeper has said of a file's columns, by its name."""
    first = _imported(desk, files, text, False, (), choices)
    imported = _imported(desk, files, text, ends_games, wanted, choices) if ends_games or wanted else first
    return {
        "lines": imported.lines,
        "asked": list(dict.fromkeys(first.asked)),
        "endable": first.endable,
        "changes": imported.data != desk.data,
        "preview": previewing.preview(desk, previewing.rated(desk, imported.data)),
    }


def accept(
    desk: Desk,
    files: Sequence[NamedBytes],
    text: str,
    ends_games: bool = False,
    wanted: Sequence[str] = (),
    choices: Mapping[str, ColumnChoices] | None = None,
) -> str:
    imported = _imported(desk, files, text, ends_games, wanted, choices)
    games = len(imported.added) + len(imported.ended)
    brought = {"game": games, "place": imported.places, "other row": imported.rows - imported.places}
    step = f"Imported {listing(count(number, noun) for noun, number in brought.items() if number) or '0 games'}"
    desk.keep(imported.data, step)
    return step
