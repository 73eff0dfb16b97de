"""The formulas by which Games finds a slip as it is typed. Each is the test of a conditional format.

A false alarm is worse than a miss, so a test holds only for what an Update would refuse, and passes over whatever it
cannot judge. A test is written for the header row, so that a row inserted straight under the header gets it too.
"""

from collections.abc import Iterable
from string import ascii_lowercase

from dipxl.model import update_record
from dipxl.model.games import MOST_GAMES
from dipxl.model.grid import address, letters, literal
from dipxl.model.powers import INITIALS, POWERS
from dipxl.model.workings import Workings
from dipxl.reading.cells.notation import NOBODY
from dipxl.reading.cells.result_words import plain_words
from dipxl.reading.games.records import spellings_of_status

#: The defined name of the words that a Result may hold, with a bar on either side of each.
RESULT_WORDS = "dipxl_result_words"
_LONGEST_LITERAL = 250
#: These part the words of a Result, as a space does. A Result with any other punctuation, or a digit, is not judged.
_JOINERS = "/,&+"
#: A Result is cut into words by padding each with so many spaces, so one that is longer is not judged.
_PADDING = 99
#: So many of a Result's first words are judged, and also its last. More would pass Excel's limit on a formula.
_FIRST_WORDS = 2
#: This column, counted from 1, is taken to be empty, and stands in for any that the sheet lacks.
_EMPTY_COLUMN = 999
#: The statuses under which a game's Result is read.
_WITH_A_RESULT = ("rated", "unscored", "what-if")
#: Part of every spelling of the statuses under which a row takes no name for itself.
_NOT_STANDING = ("void", "what", "revers")
#: So many rows under the header are searched, which leaves room for rows that are no games.
_ROWS = 2 * MOST_GAMES
_SPACE = '" "'


def result_words() -> str:
    """What `RESULT_WORDS` stands for."""
    words = f"|{'|'.join(sorted(plain_words()))}|"
    return "&".join(f'"{words[at : at + _LONGEST_LITERAL]}"' for at in range(0, len(words), _LONGEST_LITERAL))


def _all(*tests: str) -> str:
    """1 if every test holds, and otherwise 0. Unlike AND it stops at the first that fails, so the slow ones go last."""
    return f"IF({tests[0]},{_all(*tests[1:])},0)" if tests else "1"


def _replaced(text: str, characters: Iterable[str], by: str = "") -> str:
    for character in characters:
        text = f'SUBSTITUTE({text},"{character}","{by}")'
    return text


def _lacks(text: str, part: str) -> str:
    return f"ISERROR(FIND({part},{text}))"


def _is_none_of(text: str, choices: Iterable[str]) -> str:
    return _lacks(f'"|{"|".join(choices)}|"', f'"|"&{text}&"|"')


def _equal_to(text: str) -> str:
    """The criterion with which COUNTIFS finds a text, even one that has a wildcard in it."""
    return f'"="&{literal(text)}'


def _is_a_name(cell: str) -> str:
    """A test that a seat names somebody. A dash, a question mark, a ditto mark or a figure has no capitals."""
    return _all(f"NOT(EXACT(UPPER({cell}),LOWER({cell})))", _is_none_of(f"LOWER(TRIM({cell}))", sorted(NOBODY)))


def _is_boardman(name: str) -> str:
    """A test that a name is a Boardman number in full, such as 1968CF."""
    digits = (f'ISNUMBER(FIND(MID({name},{at},1),"0123456789"))' for at in (3, 4))
    ending = (f'ISNUMBER(FIND(LOWER(MID({name},{at},1)),"{ascii_lowercase}"))' for at in (5, 6))
    century = f'OR(LEFT({name},2)="19",LEFT({name},2)="20")'
    return f"AND(LEN({name})>4,LEN({name})<7,{century},{','.join((*digits, *ending))})"


class GameTests:
    """GameTests writes the tests for one Games sheet, whatever the order of its columns."""

    def __init__(self, workings: Workings, players_tab: str) -> None:
        self._workings, self._players_tab = workings, players_tab.replace("'", "''").replace('"', '""')
        #: The row that the tests are written for, counted from 0. It is the header's second row, if that has two.
        self.top = workings.header_row + (workings.header_row + 1 in workings.more_header_rows)
        self._header = f"${workings.header_row + 1}:${workings.header_row + 1}"
        self._row = f"{self.top + 1}:{self.top + 1}"
        #: The columns of those of the usual powers that the sheet has, from the left.
        self.seats = sorted(workings.columns[power] for power in POWERS if power in workings.columns)

    def _cell(self, column: int) -> str:
        return f"${address(self.top, column)}"

    def _is_under_the_header(self, column: int) -> str:
        """A test that a cell, in a column that may be any of several, is neither the header nor a repeat of it."""
        return f'{address(self.top, column)}&""<>{letters(column)}${self.top + 1}&""'

    def _place(self, header: str) -> str:
        """The number of an optional column. It is looked for each time, as he may yet add it or delete it."""
        column = self._workings.columns.get(header)
        if column is None or self._workings.cell(self._workings.header_row, column) == header:
            return f'IFERROR(MATCH("{header}",{self._header},0),{_EMPTY_COLUMN})'
        return f"MAX(COLUMN({self._cell(column)}))"

    def _own(self, header: str) -> str:
        """The text that the row has in an optional column."""
        return f'INDEX({self._row},1,{self._place(header)})&""'

    def _head(self, column: int) -> str:
        return f"${letters(column)}${self.top + 1}"

    def _body(self, first: int, last: int) -> str:
        """The rows under the header, in a run of columns. Naming whole columns would slow LibreOffice at each edit."""
        width = f"COLUMNS({self._head(first)}:{self._head(last)})" if last > first else "1"
        return f"OFFSET({self._head(first)},1,0,{_ROWS},{width})"

    def _whole(self, header: str) -> str:
        """The rows under the header, in an optional column."""
        game = self._head(self._workings.columns["Game"])
        return f"OFFSET({game},1,{self._place(header)}-MAX(COLUMN({game})),{_ROWS},1)"

    def _status_is(self, *statuses: str) -> str:
        """A test that the row has one of these statuses, of which a blank is `rated`."""
        key = _replaced(f"LOWER({self._own('Status')})", " -")
        return f"NOT({_is_none_of(key, spellings_of_status(*statuses))})"

    def has_status(self, status: str) -> str:
        """The test for every cell of a row with this Status."""
        return _all(self._status_is(status))

    def _is_stranger(self, word: str) -> str:
        """A test that a word is not initials, one of dipxl's words, part of a name, or another map's power."""
        result = self._workings.columns["Result"]
        cell, seats = self._cell(result), "&".join(map(self._cell, self.seats))
        # dipxl ignores spaces, so beside one a word may be only part of the one that is meant.
        bar = f'IF({_lacks(_replaced(f"TRIM({cell})", [", "], ","), _SPACE)},"|","")'
        runs = ([at for at in self.seats if at < result], [at for at in self.seats if at > result])
        lists = [self._body(run[0], run[-1]) for run in runs if run]
        players = f'IFERROR(COUNTIF(INDIRECT("\'{self._players_tab}\'!A:Z"),"*"&{word}&"*"),0)'
        return _all(
            f'{_replaced(word, INITIALS)}<>""',
            _lacks(RESULT_WORDS, f"{bar}&LOWER({word})&{bar}"),
            _lacks(f"LOWER({_replaced(seats, ' ')})", f"LOWER({word})"),
            f"COUNTIF({self._header},{word})+{players}=0",
            *(f'COUNTIF({each},"*"&{word}&"*")=0' for each in lists),
        )

    def _has_stray_initial(self, cell: str) -> str:
        """A test that a Result such as E/F/Y has a letter that is no power's, and nobody's whole name."""
        stray = f"LEFT({_replaced(f'UPPER({cell})', f'{INITIALS}/')},1)"
        players = f"IFERROR(COUNTIF(INDIRECT(\"'{self._players_tab}'!A:Z\"),{stray}),0)"
        seats = f'COUNTIF({self._row},{stray})+COUNTIF({self._row},{stray}&" (*")+COUNTIF({self._row},"* "&{stray})'
        return _all(f'{stray}<>""', f'{seats}+COUNTIF({self._header},{stray}&"*")+{players}=0')

    def bad_result(self) -> str:
        """The test for a Result with a word that nothing explains, unless the last Update accepted that Result."""
        column = self._workings.columns["Result"]
        cell = self._cell(column)
        others = [self._workings.columns[each] for each in ("Game", "Finished") if each in self._workings.columns]
        padded = f'SUBSTITUTE(TRIM({_replaced(cell, _JOINERS, " ")})," ",REPT(" ",{_PADDING}))'
        words = [f"TRIM(MID({padded},{at * _PADDING + 1},{_PADDING}))" for at in range(_FIRST_WORDS)]
        words.append(f"TRIM(RIGHT({padded},{_PADDING}))")
        is_initials = f"AND(LEN({cell})=2*LEN({_replaced(cell, '/')})-1,{_lacks(cell, _SPACE)})"
        strangers = "+".join(map(self._is_stranger, words))
        return _all(
            f"ISTEXT({cell})",
            f"LEN({cell})<{_PADDING}",
            f'{_replaced(f"LOWER({cell})", f"{ascii_lowercase} {_JOINERS}")}=""',
            self._is_under_the_header(column),
            f"COUNTA({','.join(map(self._cell, (*others, *self.seats)))})>0",
            f'IF(LOWER(TRIM({cell}))="void",{self._status_is("rated")},{self._status_is(*_WITH_A_RESULT)})',
            f'{self._own("Variant")}=""',
            f"IF({is_initials},{self._has_stray_initial(cell)},{strangers})>0",
            f"NOT(IFERROR({update_record.was_accepted(cell)},FALSE))",
        )

    def seated_twice(self) -> str:
        """The test, for the seats, that another seat of the game has the same name."""
        cell = address(self.top, self.seats[0])
        same = "+".join(f"EXACT(LOWER(TRIM({self._cell(at)})),LOWER(TRIM({cell})))" for at in self.seats)
        return _all(f'{cell}<>""', f"{same}>1", _is_a_name(cell), self._status_is(*_WITH_A_RESULT, "playing"))

    def name_taken(self) -> str:
        """The test for a Game whose name another game has. A name serves one game, and one more for each reversal."""
        column, seat = self._workings.columns["Game"], self.seats[0]
        cell, status = self._cell(column), self._whole("Status")
        names, seats = self._body(column, column), self._body(seat, seat)
        named = f"{names},{_equal_to(cell)}"
        standing = ",".join((named, f'{seats},"<>"', *(f'{status},"<>*{word}*"' for word in _NOT_STANDING)))
        place = ",".join(f"{self._whole(each)},{_equal_to(self._own(each))}" for each in ("Event", "Round", "Board"))
        games = f"IF({_is_boardman(cell)},COUNTIFS({standing}),COUNTIFS({standing},{place}))"
        return _all(
            f'TRIM({cell})<>""',
            f"COUNTIF({named})>1",
            self._is_under_the_header(column),
            f"NOT({self._status_is('void', 'what-if', 'reversal')})",
            # COUNTIF takes 1.10 for 1.1, and MATCH does not.
            f"IF(ISERROR(VALUE({cell})),TRUE,MATCH({cell},{names},0)<ROW()-ROW({self._head(column)}))",
            f'{games}-COUNTA({self._cell(seat)})>COUNTIFS({named},{status},"*revers*")',
        )

    def new_name(self, column: int) -> str:
        """The test, for seats from this column on, that the last Update did not know a name.

        A seat with a replacement or a mark is not judged.
        """
        cell = address(self.top, column)
        return _all(
            f'{cell}<>""',
            f'{_replaced(cell, ">→([")}={cell}&""',
            self._is_under_the_header(column),
            _is_a_name(cell),
            f"NOT({update_record.is_known_name(cell)})",
            self._status_is(*_WITH_A_RESULT, "playing"),
        )

    def named_by_checks(self) -> str:
        """The test, for every cell, that Checks names it and that it has not been changed since."""
        cell = address(self.top, 0)
        return f"IF({update_record.is_named_by_checks(cell)},1,{_all(update_record.is_named_and_moved(cell))})"
