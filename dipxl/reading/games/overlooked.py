"""This module warns of what a sheet says that reading took no account of.

That is dates that were not used, struck-out text, rows swallowed by a stray quotation mark, headers that are near
dipxl's, cells that say that a game does not count, and columns of the keeper's own that contradict what was read.
"""

import math
import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time
from functools import lru_cache
from itertools import islice, pairwise

from dipxl.model.columns import OUTCOME, YES_NO, Field
from dipxl.model.games import Game
from dipxl.model.grid import LAST_COLUMN, Cell, filled, letters, time_in_serial
from dipxl.model.ledger import Ledger
from dipxl.model.powers import POWER_OF, POWERS
from dipxl.model.problems import BULLETINS, PRIVACY, Problem, Spot
from dipxl.model.words import quoted
from dipxl.model.workings import Workings
from dipxl.reading.cells.dates import DateColumn, without_time
from dipxl.reading.cells.results import kind_of, outcome_or_none
from dipxl.reading.cells.slips import has_phrase, is_near_miss, words_of
from dipxl.reading.cells.values import Unreadable, label, text, word_key
from dipxl.reading.columns import contents
from dipxl.reading.columns.headers import stated_columns
from dipxl.reading.sheets.hints import Hints, can_state_columns, hint_name

_ROWS_SAMPLED = 200
_MOST_COLUMNS = 200
_LONGEST_REMARK = 1000
#: Swallowed rows are looked for in this many of the keeper's columns, on a sheet with at least so many separators.
_COLUMNS_SEARCHED, _FEWEST_SEPARATORS = 50, 3


def _explained_columns(workings: Workings, hints: Hints, sheet: str = "Games") -> set[int]:
    """Return the columns of an input sheet whose meaning Settings states."""
    headers = filled(workings.grid.rows[workings.header_row])
    stated = stated_columns(headers, hints.stated_for(sheet), LAST_COLUMN)
    return {column for columns in stated.values() for column in columns}


def unused_dates(workings: Workings, games: Sequence[Game], hints: Hints) -> Iterator[Problem]:
    """Warn of a keeper's column of dates, if no game has a Finished date.

    Games with no dates are rated in another order, so the column was probably meant to be read.
    """
    if any(game.finished for game in games) or not workings.keepers_columns:
        return
    rows = list(workings.records)[:: len(workings.records) // _ROWS_SAMPLED + 1]
    for column in sorted(workings.keepers_columns.keys() - _explained_columns(workings, hints)):
        header = workings.keepers_columns[column]
        cells = [cell for row in rows for cell in workings.values(row, column)[:1] if text(cell)]
        is_date = (
            contents.is_date
            if any(word in word_key(header) for word in ("year", "date", "season"))
            else contents.is_plainly_a_date
        )
        if contents.fraction(is_date, cells) >= contents.HALF:
            setting = f"Column: {header.removeprefix('Column ')}"
            message = (
                f"No game has a Finished date, but {quoted(header)} holds dates. If they are when the games ended, "
                f"type {setting} on Settings, with the value Finished; if not, give it the value mine."
            )
            yield Problem("warning", Spot(workings.grid.name, workings.header_row, column), "dates not read", message)


def struck_out(workings: Workings, dead_records: Container[int] = ()) -> Iterator[Problem]:
    """Yield a warning for each record that counts, though some of its text is struck out."""
    if not workings.grid.struck:
        return
    read = {*workings.columns.values(), *workings.also_read} - {workings.columns.get("Notes")}
    first_of = {row: first for first, rows in workings.records.items() for row in rows if first not in dead_records}
    seen = set()
    for row, column in workings.grid.struck:
        if row in first_of and column in read and first_of[row] not in seen:
            seen.add(first_of[row])
            advice = "Delete what should not count"
            if "Opening rating" not in workings.columns and {"Result", "Austria"} & workings.columns.keys():
                advice += ", or to take the game out, set its Status to void"
            typed = quoted(text(workings.cell(row, column)))
            message = f"{typed} has struck-out text, which is read like any other. {advice}."
            yield Problem("warning", Spot(workings.grid.name, row, column), "struck-out text", message)


def swallowed_rows(workings: Workings) -> Iterator[Problem]:
    """Warn of cells that hold whole rows.

    In a CSV file, two stray quotation marks make one cell of all between them.
    """
    separators = max(filled(workings.grid.rows[workings.header_row]), default=0)
    free = (workings.columns.get(name) for name in ("Game", "Event", "Medium", "GM", "Variant", "Press", "Notes"))
    columns = [column for column in (*free, *list(workings.keepers_columns)[:_COLUMNS_SEARCHED]) if column is not None]
    for number, row in enumerate(workings.grid.rows) if columns and separators >= _FEWEST_SEPARATORS else ():
        for column in columns if row else ():
            cell = row[column] if column < len(row) else None
            if (
                type(cell) is str
                and "\n" in cell
                and any(cell.count(mark) == separators * cell.count("\n") for mark in ",;\t")
            ):
                message = 'This cell seems to have swallowed the rows after it. In the CSV file, take out the stray ".'
                yield Problem("warning", Spot(workings.grid.name, number, column), "swallowed rows", message)


# A header that is near one of dipxl's, in spelling or in meaning.

#: These add nothing to a header: `No. of rounds` is Rounds.
_SMALL_WORDS = frozenset({"the", "of", "no", "nr", "num", "number", "name", "is", "used", "list"})


def _telling_words(header: str) -> set[str]:
    return {word.removesuffix("s") for word in words_of(header) if word not in _SMALL_WORDS}


@lru_cache(maxsize=1 << 12)
def _is_spelled_like(header: str, field: Field) -> bool:
    """Return True if a header is one of a field's, but for a slip, the order of its words, or some small words."""
    key, words = word_key(header), _telling_words(header)
    return any(
        key == word_key(each) or is_near_miss(key, word_key(each)) or (words and words == _telling_words(each))
        for each in (field.name, *field.others)
    )


def _field_meant(workings: Workings, column: int) -> Field | None:
    """Return the field that a keeper's column may be meant as, if the sheet has nothing under that field."""
    header = workings.keepers_columns[column]
    words = words_of(header)

    def nearness(field: Field) -> float:
        phrases = (phrase.split() for phrase in field.akin.split(", ") if has_phrase(words, phrase))
        return math.inf if _is_spelled_like(header, field) else max(map(len, phrases), default=0)

    near = {field: how for field in workings.fields if field.name != "Notes" and (how := nearness(field))}
    if not near:
        return None
    field = max(near, key=near.__getitem__)
    ours = workings.columns.get(field.name)
    if ours is None and field.name == "Result":
        return None  # Either marks or centres give the results, or an error says which column might.
    is_a_slip_for_private = field.name == "Private" and near[field] == math.inf
    if (
        ours is not None
        and not is_a_slip_for_private
        and any(any(map(text, workings.values(row, ours))) for row in workings.records)
    ):
        return None
    under = (workings.cell(row, column) for row in range(workings.header_row + 1, len(workings.grid.rows)))
    cells = list(islice(filter(text, under), _ROWS_SAMPLED))
    # Under a slip for Private, anything but a no would hide a name.
    is_any_word = near[field] == math.inf and field.choices == YES_NO
    return field if cells and (is_any_word or contents.could_hold(field, cells)) else None


def _columns_meant(workings: Workings, settled: Container[int]) -> dict[int, Field]:
    """Return the field that each of the keeper's columns may be meant as, leaving out those that are `settled`."""
    headed = (at for at in workings.keepers_columns if text(workings.cell(workings.header_row, at)))
    meant = {
        at: field for at in islice(headed, _MOST_COLUMNS) if at not in settled and (field := _field_meant(workings, at))
    }
    # A sheet that is not read is the keeper's own, unless all its headers are like dipxl's.
    others = (header for at, header in workings.keepers_columns.items() if at not in meant)
    return meant if workings.is_read or set(map(word_key, others)) <= {"notes"} else {}


def near_headers(ledger: Ledger, hints: Hints) -> Iterator[Problem]:
    """Warn of each column, on any input sheet, that is not read though its header is near one of dipxl's.

    Nothing is said of a column that has a warning already, that Lists filters by, or whose meaning Settings states.
    """
    flagged = {(each.spot.sheet, each.spot.column) for each in ledger.problems if each.spot and each.level != "note"}
    lists = ledger.workings.get("Lists")
    for name, workings in ledger.workings.items():
        if not (workings.columns and workings.keepers_columns and can_state_columns(name)):
            continue
        settled = {*workings.also_read, *_explained_columns(workings, hints, name)}
        settled.update(column for sheet, column in flagged if sheet == workings.grid.name)
        if lists and name == "Games":
            settled.update(at for at, header in workings.keepers_columns.items() if lists.column(header) is not None)
        for column, field in _columns_meant(workings, settled).items():
            header = workings.keepers_columns[column]
            spot = Spot(workings.grid.name, workings.header_row, column)
            mend = f"move its cells under {field.name}" if field.name in workings.columns else f"head it {field.name}"
            message = (
                f"{quoted(header)} is left as your own column, and is not read. If it is meant as {field.name}, "
                f"{mend}; if not, type {hint_name(name, header)} on Settings, with the value mine."
            )
            if field.name == "Private" and _is_spelled_like(header, field):
                message += " Until then, no issue or bulletin is made."
                yield Problem("error", spot, PRIVACY, message, ("Published", BULLETINS))
            else:
                yield Problem("warning", spot, PRIVACY if field.name == "Private" else "columns like dipxl's", message)


# A cell that says that a game does not count. Only the game's Status can take it out.

_IN_THE_RATINGS = r"(?:for|in|from|towards?)?(?:the)?(?:ratings?|rankings?|list|odd)"
_ASKING = rf"(?:is|does|it|tobe|game)*(?:{{}})(?:game|yn|yesno|{_IN_THE_RATINGS})?"
#: The headers, as keys, that ask whether a game counts, and those that ask whether it does not.
_COUNTS = _ASKING.format("rated?|rate?able|ranked|counts?|counted|valid|official|included?|eligible|(?:for|in)ratings?")
_COUNTS_NOT = _ASKING.format(
    "void|voided|(?:un|non|not|dont|donot)(?:rated?|ranked|count|counted|official)|excluded?|ignored?|omit|omitted|"
    "cancell?ed|annulled|abandoned|deleted|irregular|invalid"
)
#: Every remark that `_says_not_to_count` accepts has one of these in it, so most columns need no closer look.
_CUE = (
    r"void|exclu|ignor|cancel|annul|abandon|irregular|unofficial|"
    r"(?:un|non.?|(?:not|n.?t|never) .{0,9})(?:rat|rank|count)"
)
_BETWEEN_CLAUSES = r"[,;:.!()\[\]*–—]| - |\b(?:so|but|and|therefore|hence)\b"
_SUBJECT = r"(?:(?:this|the|it|one|game|board|result|was|is|has|been|to|be|declared|ruled|now|later|null|an?|please) )*"
_NOT = r"(?:(?:does|do|did|will|should|must|shall|is|was) ?)?(?:not|n['’]?t|never)"
_NOT_COUNTING = (
    r"void|voided|(?:un|non[- ]?)(?:rated|ranked)|annulled|cancell?ed|abandoned|irregular|unofficial|excluded?|ignored?"
    rf"|(?:{_NOT}|won['’]t)(?: to)?(?: be)? (?:rated?|ranked|count|counted|counting)"
)
_REASON = r"(?:because|as|due|owing|after|since|for|from|in|on|towards?|per|by (?:the )?gm)\b.*"
_REMARK = rf"{_SUBJECT}(?:{_NOT_COUNTING})(?: (?:game|board|result|this|it|one))*(?: {_REASON})?"
_ASIDE = re.compile(r"(?:[(\[]| [-–—] ).*")
#: This says as much wherever it stands in a remark.
_NEVER_RATED = rf"{_NOT}(?: to be| be| for(?: the)?)? rat(?:e|ed|ings?)\b(?! yet)"


def _says_not_to_count(cell: Cell, is_of_a_player: bool) -> bool:
    """Return True if a clause of a remark says that its game is void, unrated or the like.

    `Replay of the void game` does not, and nor does `abandoned` in one player's row.
    """
    typed = text(cell)[:_LONGEST_REMARK].lower()
    clauses = (clause.strip(" -") for clause in re.split(_BETWEEN_CLAUSES, typed))
    return bool(re.search(_NEVER_RATED, typed)) or any(
        re.fullmatch(_REMARK, clause) and not (is_of_a_player and clause.startswith("abandoned")) for clause in clauses
    )


def _cells_against_counting(workings: Workings, column: int) -> set[Cell]:
    """Return the values in a column of Games that say that their game does not count."""
    key = word_key(workings.cell(workings.header_row, column))
    cells = {row[column] for row in workings.grid.rows if column < len(row)}
    remarks = (cell for cell in cells if isinstance(cell, str) and re.search(_CUE, cell.lower()))
    found: set[Cell] = {cell for cell in remarks if _says_not_to_count(cell, OUTCOME in workings.fields)}
    if re.fullmatch(_COUNTS, key) or re.fullmatch(_COUNTS_NOT, key):
        against = not re.fullmatch(_COUNTS, key)
        # Under Count or Rate, a 0 among other figures is no answer.
        are_figures = any(contents.is_number(cell) and contents.answer_in(cell) is None for cell in cells)
        for cell in cells:
            first_word = re.split("[ ,;:(]", text(cell))[0]
            if contents.answer_in(first_word) is against and not (are_figures and contents.is_number(first_word)):
                found.add(cell)
    return found


def _remarks_against_counting(
    workings: Workings, games: Sequence[Game], hints: Hints
) -> Iterator[tuple[Game, Spot, str]]:
    """Yield each game that is said not to count, with the cell that says so and its words.

    That may be one of the game's own cells, an aside in its name, or a line by itself under the game.
    """
    own = workings.keepers_columns.keys() - {*workings.also_read, *_explained_columns(workings, hints)}
    remarks = (workings.columns[name] for name in ("Notes", "Event", "Variant") if name in workings.columns)
    columns = (*sorted(own)[:_MOST_COLUMNS], *remarks)
    against = {column: cells for column in columns if (cells := _cells_against_counting(workings, column))}
    sheet, taken = workings.grid.name, {row for rows in workings.records.values() for row in rows}
    for game in games:
        rows = workings.records[game.row]
        for column, cells in against.items():
            for row in (row for row in rows if workings.cell(row, column) in cells):
                header = quoted(text(workings.cell(workings.header_row, column)) or f"Column {letters(column)}")
                yield game, Spot(sheet, row, column), f"{header} is {quoted(text(workings.cell(row, column)))}"
        if (aside := _ASIDE.search(game.name)) and _says_not_to_count(aside[0], is_of_a_player=False):
            yield game, game.spot(), f"This game's name has {quoted(aside[0].strip())}"
        if (under := rows[-1] + 1) not in taken and under < len(workings.grid.rows):
            line = filled(workings.grid.rows[under])
            if len(line) == 1 and _says_not_to_count(said := line[min(line)], is_of_a_player=False):
                yield game, Spot(sheet, under, min(line)), f"This row says {quoted(text(said))}"


def games_said_not_to_count(ledger: Ledger, hints: Hints) -> Iterator[Problem]:
    """Warn, once each, of games that are rated though a note or a column of the keeper's says that they should not be.

    Typing the Status rated in so many words settles it.
    """
    workings = ledger.workings["Games"]
    status = workings.columns.get("Status")
    where = "in a new column headed Status" if status is None else "under Status"
    games = [game for game in ledger.games if game.status == "rated" and game.row not in ledger.excluded]
    warned = set()
    for game, spot, words in _remarks_against_counting(workings, games, hints) if games else ():
        is_settled = status is not None and "rated" in map(word_key, workings.values(game.row, status))
        if not is_settled and game.row not in warned:
            warned.add(game.row)
            message = (
                f"{words}, but only a Status can take {game.name} out of the ratings. "
                f"Type void or unrated {where}; or, if it counts, type rated."
            )
            yield Problem("warning", spot, "games said not to count", message)


# A column of the keeper's own that tells against what was read. Such a column changes no figure.

#: The headers, as keys, under which each kind of fact is looked for.
_ENDING = r"result|outcome|type|kind|end|finish|how|win|won|victory|draw|solo|fate"
_PART_OF_A_NAME = r".*(?:name|nom|naam|namn|first|last|initial).*|column[a-z]{1,3}"
_ID = r"(?:player|member|membership|account|person|licen[cs]e|[pu])(?:id|no|nr|number)?"
_END_DATE = r"end|finish|complet|conclu|closed|over|^fin$"
_START_OR_END = ("date", "played")
#: If fewer names than this have two values in a column, they are namesakes however few the other players are.
_FEW_NAMESAKES = 3
_LOSSES = ("loss", "survived", "eliminated", "left")

#: A warning's row, kind and message.
_Doubt = tuple[int, str, str]


def _clock(cell: Cell) -> time | None:
    if isinstance(cell, datetime):
        return cell.time()
    if isinstance(cell, float):
        return time_in_serial(cell) if 0 < cell < 1 else None
    with suppress(ValueError):
        rest, clock = without_time(text(cell).lower()[:40])
        return None if rest else clock
    return None


class _KeepersColumn:
    """A _KeepersColumn compares one of the keeper's own columns with the games that are rated."""

    def __init__(self, workings: Workings, column: int, games: Sequence[Game]) -> None:
        self._workings, self._column, self._games = workings, column, games
        self._header = workings.keepers_columns[column]
        self._key = word_key(self._header)
        self._setting = f"Column: {self._header.removeprefix('Column ')} on Settings"
        named = {POWER_OF[word] for word in re.findall(r"\w+", self._header.lower()) if word in POWER_OF}
        has_seats = not workings.columns.keys().isdisjoint(POWERS)
        #: The power that the header names, as in `France ID`, where the powers have columns.
        self._power = named.pop() if len(named) == 1 and has_seats else None

    def _filled(self) -> Iterator[tuple[Game, int, Cell]]:
        for game in self._games:
            for row in self._workings.records.get(game.row, ()):
                if (cell := self._workings.cell(row, self._column)) is not None:
                    yield game, row, cell

    def doubts(self) -> Iterator[_Doubt]:
        """Yield each place where the column, going by its header, contradicts what was read."""
        if re.search(_ENDING, self._key):
            has_outcomes = OUTCOME in self._workings.fields
            yield from self._losers_who_share() if has_outcomes else self._draws_read_as_wins()
        if self._power is not None and re.search("replac|standby|sub", self._key):
            yield from self._replacements(self._power)
        yield from self._namesakes()
        if "Finished" in self._workings.columns:
            yield from self._times() if self._key in ("time", "endtime", "starttime", "timeofday") else self._dates()

    def _says_draw(self, cell: Cell) -> bool:
        typed = label(cell).lower()
        if self._key in ("draw", "drawn", "isdraw"):
            return typed in ("yes", "y", "true", "x") or typed in tuple("1234567")
        if self._key in ("solo", "issolo"):
            return typed in ("no", "n", "false", "0")
        if self._key in ("drawsize", "sizeofdraw", "numberindraw", "noindraw"):
            return typed in tuple("234567")
        # DIAS may be the rule that the game was played under.
        return "dias" not in typed and kind_of(typed) == "draw"

    def _draws_read_as_wins(self) -> Iterator[_Doubt]:
        for game, row, cell in self._filled():
            if len(game.sharers) == 1 and self._says_draw(cell):
                message = (
                    f"{game.name} is rated as a win, but {quoted(self._header)} is {quoted(text(cell))}. "
                    f"If it was a draw, name all those in it in the Result; if not, type {self._setting}"
                )
                yield row, "results in several cells", message

    def _losers_who_share(self) -> Iterator[_Doubt]:
        """Find players who are rated as sharing, though this column says that they lost.

        A site may give how the game ended under one header, and how each player fared under another.
        """
        result = self._workings.columns.get("Result")
        for game, row, cell in self._filled() if result is not None else ():
            is_for_all = len(game.sharers) == sum(map(bool, game.rated))
            if is_for_all and outcome_or_none(cell) in _LOSSES:
                outcomes = set(map(outcome_or_none, self._workings.values(game.row, self._column)))
                if outcomes & {"win", "draw", "share"}:
                    message = (
                        f"Everyone is rated as sharing in {game.name}, but {quoted(self._header)} is "
                        f"{quoted(text(cell))} here. If it is each player's result, type {self._setting}, with the "
                        "value Result; if not, type it"
                    )
                    yield row, "results in several cells", message

    def _replacements(self, power: int) -> Iterator[_Doubt]:
        for game, row, cell in self._filled():
            is_stranger = contents.is_name(cell) and not contents.is_outcome(cell) and text(cell) not in game.players
            if game.map.has_usual_powers and power in game.sharers and is_stranger:
                message = (
                    f"{game.rated[power]} is rated for {POWERS[power]}, and {quoted(text(cell))} is not read. For a "
                    f"replacement, type First Player > Second Player under {POWERS[power]}; or type {self._setting}"
                )
                yield row, "replacements not read", message

    def _namesakes(self) -> Iterator[_Doubt]:
        """Find a name that is rated as one player, though this column gives it two ids or two surnames.

        The column must be the same each time for most other players.
        """
        columns, is_id = self._workings.columns, bool(re.fullmatch(_ID, self._key))
        if self._power is not None:
            player, is_id = columns.get(POWERS[self._power], -1), self._key.endswith("id")
        else:
            player = columns.get("Player", -1) if columns.keys().isdisjoint(("Player ID", "First name")) else -1
        is_name = abs(player - self._column) == 1 and bool(re.fullmatch(_PART_OF_A_NAME, self._key))
        # Under plain ID there may be a number for each row.
        is_vague = self._key == "id"
        is_id = is_id or is_vague
        if player < 0 or not (is_id or is_name):
            return
        seen: dict[str, list[tuple[int, str]]] = defaultdict(list)
        owners: dict[str, set[str]] = defaultdict(set)
        for _, row, cell in self._filled():
            name = text(self._workings.cell(row, player))
            if name and word_key(cell) and (is_id or (" " not in name and contents.is_name(cell))):
                seen[name].append((row, text(cell)))
                owners[word_key(cell)].add(name)
        regulars = {name: {word_key(part) for _, part in rows} for name, rows in seen.items() if len(rows) > 1}
        split = [name for name, parts in regulars.items() if len(parts) > 1]
        is_mostly_shared = sum(len(names) > 1 for names in owners.values()) > len(owners) / 2
        is_steady = len(split) < len(regulars) / 2 or (len(split) < _FEW_NAMESAKES and not is_vague)
        for name in split if is_steady and not is_mostly_shared else ():
            first = seen[name][0][1]
            row, part = next(each for each in seen[name] if word_key(each[1]) != word_key(first))
            mend = "give each his whole name"
            if is_id and self._power is None:
                mend = "head this column Player ID"
            message = (
                f"{name} is rated as one player, but has both {quoted(first)} and {quoted(part)} under "
                f"{quoted(self._header)}. If they are two, {mend}; if not, type {self._setting}"
            )
            yield row, "namesakes read as one", message

    def _times(self) -> Iterator[_Doubt]:
        """Find games of one day that this column's times would put in another order."""
        latest: dict[date, tuple[time, Game]] = {}
        for game, row, cell in self._filled():
            if game.finished and not game.finished_at and (clock := _clock(cell)):
                then, other = latest.get(game.finished, (clock, game))
                if clock < then and not set(game.rated).isdisjoint(other.rated):
                    message = (
                        f"{game.name} is rated after {other.name}, but its {quoted(self._header)} is earlier. To order "
                        f"a day's games, put the time in the date's cell or move the rows; or type {self._setting}"
                    )
                    yield row, "times not read", message
                latest[game.finished] = clock, game

    def _dates(self) -> Iterator[_Doubt]:
        """Find dates for games that have none, or their end dates where those that were read may be their starts."""
        workings, is_end = self._workings, bool(re.search(_END_DATE, self._key))
        if not is_end and self._key not in _START_OR_END:
            return
        cells = [(game, row, cell) for game, row, cell in self._filled() if row == game.row]
        column, days = DateColumn((cell for _, _, cell in cells), workings.grid.date1904), []
        for game, row, cell in cells:
            with suppress(Unreadable):
                if not contents.is_bare_number(cell) and (when := column.read(cell)):
                    days.append((game.finished, when.day, row))
        read = text(workings.cell(workings.header_row, workings.columns["Finished"]))
        dated = sorted((its, day, row) for its, day, row in days if its)
        rows = [row for its, _, row in days if not its] if any(game.finished for game in self._games) else []
        if is_end and word_key(read) in _START_OR_END:
            rows += [row for (_, before, _), (_, day, row) in pairwise(dated) if day < before]
        for row in rows:
            message = (
                f"Games are dated by {quoted(read)}, but {quoted(self._header)} would put this one elsewhere. If it "
                f"is when they ended, type {self._setting}, with the value Finished; if not, type it"
            )
            yield row, "dates not read", message


def contradicting_columns(workings: Workings, games: Sequence[Game], hints: Hints) -> Iterator[Problem]:
    """Warn of each of the keeper's columns that contradicts what was read, at the first row where it does."""
    settled = {*workings.also_read, *_explained_columns(workings, hints)}
    rated = [game for game in games if game.status == "rated"]
    for column in sorted(workings.keepers_columns.keys() - settled)[:_MOST_COLUMNS]:
        if doubt := next(_KeepersColumn(workings, column, rated).doubts(), None):
            row, kind, message = doubt
            yield Problem("warning", Spot(workings.grid.name, row, column), kind, f"{message}, with the value mine.")
