"""This module names each game.

It settles whether `10A` is a Boardman number, names a board that has no name, and reads the title that is printed over
a board or a statement, such as `Round 1, Board 2: The Long Night (3-way EGR 1909)`.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from dipxl.model.game_cells import BOARD, EVENT, FINISHED, GAME, ROUND, STATUS, Record
from dipxl.model.names import board_name, boardman, game_name, name_key
from dipxl.reading.cells.dates import DateColumn
from dipxl.reading.cells.result_words import SIZE_OF
from dipxl.reading.cells.values import Unreadable, label, text
from dipxl.reading.columns import contents
from dipxl.reading.games.records import status_or_blank

_SHORT = r"#? ?[0-9]{2}(?![0-9])"
_ONE_DIGIT = r"[1-9] ?-?[A-Za-z]"
#: The most years from a game's number to its end.
_LONGEST_GAME, _LONGEST_OLD_GAME = 10, 25


def _board_name(record: Record) -> str:
    event, round_, board = text(record.cells[EVENT]), label(record.cells[ROUND]), label(record.cells[BOARD])
    return board_name(event, round_, board) if board else ""


class GameNames:
    """GameNames gives the games of one sheet the names by which they are shown.

    A name such as `10A` may be a Boardman number or a board. Boards are numbered in series, so if one name of this
    century cannot be a Boardman number, none of them is.
    """

    def __init__(self, records: Sequence[Record], dates: DateColumn) -> None:
        self._not_boardman: set[tuple[int, str]] = set()
        self._records = records
        recent, is_series = set(), False
        for record in records:
            typed = record.cells[GAME]
            if not isinstance(typed, str) or typed[:1].isalpha():
                continue
            name = text(typed)
            is_series = is_series or (len(name) < 5 and bool(re.fullmatch(_ONE_DIGIT, name)))
            number = boardman(name) if re.match(_SHORT, name) else None
            if not number or status_or_blank(record.cells[STATUS]) == "reversal":
                continue
            years = 0
            with suppress(Unreadable):
                when = dates.read(record.cells[FINISHED])
                years = when.day.year - number[0] if when else 0
            if number[0] >= 2000:
                recent.add(number)
                is_series = is_series or not 0 <= years <= _LONGEST_GAME
            elif years > _LONGEST_OLD_GAME:
                self._not_boardman.add(number)
        if is_series:
            self._not_boardman |= recent

    def shown(self, typed: str) -> str:
        """Return a typed name as it is shown, with a Boardman number in full."""
        return (
            typed
            if self._not_boardman and re.match(_SHORT, typed) and boardman(typed) in self._not_boardman
            else game_name(typed)
        )

    @cached_property
    def _uses(self) -> Counter[str]:
        """Count the games that have each name, leaving out void games and reversals."""
        standing = (each for each in self._records if status_or_blank(each.cells[STATUS]) not in ("void", "reversal"))
        return Counter(name_key(text(each.cells[GAME]) or _board_name(each)) for each in standing)

    def of_board(self, record: Record) -> str:
        """Return a name for a record that has none, from its Event, Round and Board.

        It is blank if there is no Board, or if that would name several games, as in a weekly club.
        """
        name = _board_name(record)
        return name if name and self._uses[name_key(name)] <= 1 else ""


# The title that is printed over a game.

RESULT_WORDS = r"(?i)\b(?:draw|drawn|drew|dias|won|wins?|solo|conce(?:ded|ssion)|victory|[2-7]-? ?way)\b"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
_NUMBER_OF = SIZE_OF | {word: number for number, word in enumerate(_ORDINALS, 1)}
_NUMBER = rf"\.? ?(?:no\.? ?|[#:] ?)?([0-9]{{1,3}}|(?<= )(?:(?-i:[A-Z])|{'|'.join(SIZE_OF)}))\b"
_ORDINAL = rf"\b({'|'.join(_ORDINALS)}|[0-9](?=st|nd|rd|th))[a-z]*"
#: A round and a board may be written as `Round 1`, `Rd. One`, `First round`, `Table A` or `R1B2`.
_ROUND = rf"(?ai)\b(?:round|rnd|rd){_NUMBER}|{_ORDINAL} round\b|\bR([0-9]{{1,2}})(?=\W{{0,3}}B[0-9])"
_BOARD = rf"(?ai)\b(?:board|bd|table){_NUMBER}|(?:(?<=R[0-9])|(?<=R[0-9]{{2}}))\W{{0,3}}B([0-9]{{1,2}})\b"
#: These add nothing to a heading such as `Round 2 results`.
_IDLE_WORDS = r"(?i)^\W*(?:results?|boards|games|report|standings)\b|\b(?:results?|report)(?: (?:for|of|from))?\W*$"
#: A round or a board that follows one of these is part of a sentence.
_IN_A_SENTENCE = r"(?:\b[a-z]+|^(?:In|On|At|After|Before|See|For|By|And|But|The)) $"
_BETWEEN_PARTS = r"[()\[\]]| [-–—|] |[:;] "
_EDGES = " ,:;./|*=#-–—"
_GAME_YEAR = r"(?i)\b(?:ended )?(?:in )?(?:spring |fall |autumn |winter |[sfw])?(19[0-4][0-9])\b"
_LONGEST_TITLE = 200


class Title(NamedTuple):
    """A Title is what the lines over a game say of it. Each part is blank if they do not say."""

    name: str = ""
    event: str = ""
    round: str = ""
    board: str = ""
    result: str = ""
    finished: str = ""
    last_year: str = ""

    @property
    def is_heading(self) -> bool:
        """True if it gives a round or a board."""
        return bool(self.round or self.board)

    def over(self, other: "Title") -> "Title":
        """Return this title, with the other's parts where it has none."""
        return Title(*(mine or theirs for mine, theirs in zip(self, other, strict=True)))

    def by_header(self) -> dict[str, str]:
        """Return the parts that it has, under the headers of Games."""
        headers = ("Game", "Event", "Round", "Board", "Result", "Finished", "Last year")
        return {header: part for header, part in zip(headers, self, strict=True) if part}


def _number_in(found: re.Match[str] | None) -> str:
    typed = next(filter(None, found.groups())) if found else ""
    return str(_NUMBER_OF.get(typed.lower(), typed.lstrip("0") or typed))


def _without_place(typed: str) -> tuple[Title, str]:
    """Return the round and board of a heading, with any event named before them, and the text that follows them."""
    round_, board = re.search(_ROUND, typed), re.search(_BOARD, typed)
    places = sorted((each for each in (round_, board) if each), key=lambda each: each.start())
    if not places:
        return Title(), typed
    before, between = typed[: places[0].start()], typed[places[0].end() : places[-1].start()].strip(_EDGES)
    before, after = (re.sub(_IDLE_WORDS, "", part) for part in (before, typed[places[-1].end() :]))
    is_sentence = re.search(_IN_A_SENTENCE, before) or (
        re.match(r",? [a-z]", after) and not contents.is_result(after.strip(_EDGES))
    )
    if is_sentence:
        return Title(), typed
    rest = " - ".join(filter(None, (between, after.strip(_EDGES))))
    # In `Heron (Round 1)`, the name comes first.
    if before.rstrip().endswith(("(", "[")):
        return Title(round=_number_in(round_), board=_number_in(board)), f"{before}{rest}"
    return Title(event=before.strip(_EDGES), round=_number_in(round_), board=_number_in(board)), rest


def _is_a_result(part: str) -> bool:
    """Return True for a part of a title that can only be a result, as a power's name alone need not be."""
    return bool(re.search(RESULT_WORDS, part) or "/" in part) and contents.is_result(part)


def _parts(typed: str) -> list[str]:
    """Cut a title at its brackets, dashes and colons, and at a comma that a result or a date follows."""
    parts: list[str] = []
    for part in filter(None, (each.strip(_EDGES) for each in re.split(_BETWEEN_PARTS, typed))):
        starts = (0, *(comma.end() for comma in re.finditer(", ", part)))
        cut = next((at for at in starts if _is_a_result(part[at:]) or contents.is_plainly_a_date(part[at:])), 0)
        parts += filter(None, (part[:cut].strip(_EDGES), part[cut:]))
    return parts


def read_title(typed: str) -> Title:
    """Read one line of a title. Whatever is not a place in an event, a result, a date or a game year is the name."""
    if len(typed) > _LONGEST_TITLE:
        return Title(typed)
    title, name = _without_place(typed)
    for turn, part in enumerate(_parts(name)):
        is_aside = turn > 0 or name.startswith(("(", "["))
        if (turn or title.is_heading) and (year := re.fullmatch(_GAME_YEAR, part)):
            title = title._replace(last_year=year[1])
        elif contents.is_plainly_a_date(part):
            title = title._replace(finished=part)
        elif (
            _is_a_result(part)
            or (is_aside and re.search(RESULT_WORDS, part))
            or (title.result and contents.is_result(part))
        ):
            if not turn and not title.is_heading:
                return Title(result=typed)
            year = re.search(_GAME_YEAR, part)
            title = title._replace(
                result=f"{title.result} {part}".strip(), last_year=year[1] if year else title.last_year
            )
        else:
            continue
        name = "".join(name.rpartition(part)[::2])
    if name != typed:
        name = " ".join(re.sub(r"[(\[][\W]*[)\]]", " ", name).split()).strip(_EDGES)
    return title._replace(name=name)


class Headings:
    """Headings follows the titles down a page. An event, a round and that round's date hold until the next round."""

    def __init__(self) -> None:
        self._lasting = Title()

    def of_next_game(self, lines: Iterable[Title]) -> Title:
        """Return what is said of a game by the lines between it and the one before, and by those that still hold."""
        title = self._lasting
        for line in lines:
            if line.round and line.round != self._lasting.round:
                event, finished = line.event or self._lasting.event, "" if line.board else line.finished
                title = self._lasting = Title(event=event, round=line.round, finished=finished)
            if line.board:  # A name that came before it was the round's.
                title = title._replace(name="")
            title = line.over(title)
        return title
