"""This module says when Live cannot follow a workbook at all, in the words that Live then shows."""

from collections.abc import Iterator, Sequence

from dipxl.model import live_record, update_record
from dipxl.model.columns import GAME_FIELDS
from dipxl.model.grid import Cell, filled
from dipxl.model.ledger import Ledger
from dipxl.model.names import name_key
from dipxl.model.powers import POWERS
from dipxl.model.problems import Problem, stopping
from dipxl.model.settings import MAIN_LIST
from dipxl.model.words import quoted
from dipxl.rating.standings import Standings
from dipxl.reading.cells.values import text, word_key
from dipxl.reading.columns.headers import GUESSED, MINE, header_key, spellings_of, stated_columns
from dipxl.reading.games.game_rows import may_join_the_result
from dipxl.reading.games.row_per_game import RowPerGame
from dipxl.reading.sheets.hints import known_maps, read_hints
from dipxl.reading.sheets.lists import lists_header
from dipxl.reading.sheets.settings import LIST_OPTION_OF

#: The formulas round to nine decimals before they round an edge, so a longer handicap could round the other way.
_FINEST_HANDICAP = 1_000_000
#: Sums of quarters are exact in binary, so that a tie between two ratings is a tie in every program.
_FINEST_RATING = 4


def cannot_follow(what: str) -> str:
    """Return Live's line for something that no Update will mend."""
    return f"Live cannot follow {what}. Update, and see Ratings."


def main_row(ledger: Ledger) -> dict[str, Cell]:
    """Return the filled cells of the row Main on Lists, by header."""
    sheet = ledger.workings.get("Lists")
    if not sheet or not (header := lists_header(sheet.grid)):
        return {}
    top, names = header
    rows = (at for at in range(top + 1, len(sheet.grid.rows)) if name_key(text(sheet.cell(at, names))) == "main")
    return {text(sheet.cell(top, column)): cell for at in rows for column, cell in filled(sheet.grid.rows[at]).items()}


def _settings(standings: Standings) -> Iterator[str]:
    ledger, settings = standings.ledger, standings.settings
    if settings.system != "ODD":
        yield f"the System {settings.system}, only ODD"
    if settings.inactive_after and not settings.list_inactive_players:
        yield "the setting Inactive after"
    if ledger.excluded or {*map(word_key, main_row(ledger))} - {*LIST_OPTION_OF, "list", "notes"}:
        yield f"a filter in the row {MAIN_LIST} of Lists"
    if (settings.from_ or settings.to) and any(game.status == "reversal" for game in ledger.games):
        yield "the settings From and To where a game is reversed"
    if _FINEST_HANDICAP % settings.handicap.denominator or settings.stake > live_record.LARGEST_STAKE:
        yield "such a Stake or Handicap"
    for rating in (settings.entry_rating, *(each.opening_rating or 0 for each in ledger.players.values())):
        if abs(rating) > live_record.LARGEST_RATING or (settings.rounding == "whole" and rating * _FINEST_RATING % 1):
            yield f"an Entry rating or Opening rating of {rating:g}, with Rounding {settings.rounding}"


def _columns(ledger: Ledger) -> Iterator[str]:
    """Yield each column of Games whose meaning depends on what is typed in it, or that is read beyond the usual."""
    sheet = ledger.workings["Games"]
    if not sheet.columns.keys() >= {*POWERS, "Result"}:
        yield "a Games sheet that lacks Result or one of the seven powers"
    if max(sheet.columns.values()) >= update_record.MOST_COLUMNS - 2:
        yield "so many columns on Games"
    headers = filled(sheet.grid.rows[sheet.header_row])
    hints = read_hints({name: each.grid for name, each in ledger.workings.items()}, [])
    meanings, spellings = hints.stated_for("Games"), spellings_of(GAME_FIELDS)
    stated = stated_columns(headers, meanings, max(map(len, sheet.grid.rows)))
    meaning_of = {at: meanings[key] for key, columns in stated.items() for at in columns}
    for at in sheet.columns.values():
        if at not in meaning_of and sheet.reasons.get(at, GUESSED) != GUESSED:
            yield f"the column {quoted(text(headers.get(at)))} of Games, which is known only by what it holds"
    own = {at: header for at, header in sheet.keepers_columns.items() if meaning_of.get(at) != MINE}
    powers = {word_key(power) for each in known_maps(hints) for power in each.powers} if own else set()
    for at, header in own.items():
        key = word_key(header)
        if key == "powers" or key.removesuffix("player").removeprefix("player") in powers:
            yield "games on other maps"
        field = spellings.get(header_key(header, spellings), ("",))[0]
        is_beaten = field != "Result" and key != word_key(headers.get(sheet.columns.get(field, -1))) == word_key(field)
        if at in sheet.also_read or may_join_the_result(header) or (field not in ("", "Notes") and not is_beaten):
            yield f"the column {quoted(header)} of Games"


def _games(standings: Standings) -> Iterator[str]:
    ledger = standings.ledger
    if not isinstance(ledger.layout, RowPerGame):
        yield "a Games sheet with one row per player"
        return
    if len(ledger.workings["Games"].grid.rows) > update_record.MOST_ROWS:
        yield f"more than {update_record.MOST_ROWS:,} rows of Games"
    yield from _columns(ledger)
    for game in ledger.games:
        if game.finished_otherwise:
            yield f"the date in row {game.row + 1} of Games, whose day and month could be either way round"


def obstacle(standings: Standings, problems: Sequence[Problem]) -> str:
    """Return the line that Live shows until the next Update, whatever is typed; or a blank if it can follow."""
    if stopping(problems):
        return "The last Update found errors. Mend those on Checks, then Update again."
    if standings.selection.set_aside:
        return "Some games are set aside for their errors. Mend those on Checks, then Update again."
    what = next(_settings(standings), "") or next(_games(standings), "")
    return cannot_follow(what) if what else ""
