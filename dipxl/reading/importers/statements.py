"""Reads end-of-game statements, as zines and emails print them: the game's name, then a clause for each power.

    1980AY
    Austria: Scott Marley (res F02), Arn Vagts (out W03)

A tournament's report has headings instead, such as `Round 1` and `Board 2 (3-way EGR 1909)`.

The text is cut into clauses, and the clauses are grouped into games. Each game becomes one row, with its marks as
typed. Whatever else the statement says goes in Notes.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from dipxl.model.games import FEWEST_PLAYERS
from dipxl.model.grid import Cell
from dipxl.model.powers import ALL_CENTRES, POWER_OF, POWERS
from dipxl.model.problems import Refusal
from dipxl.reading.cells.dates import DateColumn
from dipxl.reading.cells.notation import game_year, is_mark
from dipxl.reading.cells.results import read_result
from dipxl.reading.cells.values import Unreadable
from dipxl.reading.games.game_names import RESULT_WORDS, Headings, Title, read_title
from dipxl.reading.games.layouts import layout_of
from dipxl.reading.importers.exports import Export, ExportRow, without_addresses
from dipxl.reading.importers.importer import CSV_SUFFIXES, START_LENGTH, Confidence, File, Importer

_HEADER_OF = {word: POWERS[power] for word, power in POWER_OF.items()} | {
    word: header
    for header, words in {
        "Game": "game, game name, boardman number, boardman, bn",
        "Result": "result, outcome, winner, winners, won by, draw",
        "Finished": "finished, ended, game ended, completed, date finished, end date, date, dates",
        "GM": "gm, gamesmaster, gamemaster, game master",
        "Event": "event, tournament",
        "Last year": "last year, final year",
        "Subject": "subject",
        "Mail": "from, to, cc, sent, reply-to",
    }.items()
    for word in words.split(", ")
}
_WORDS = "|".join(sorted(map(re.escape, _HEADER_OF), key=len, reverse=True))
_LABEL = rf"(?ai)(?:^[ *•-]*|(?<=[;.,)] ))({_WORDS}) ?[:=]|^ *({_WORDS}) +[-–—] "
_POWER = "|".join(sorted((re.escape(word) for word in POWER_OF if len(word) > 3), key=len, reverse=True))
#: Lines that give a power and its player with no colon: `Austria   Ann`, `Austria (Ann)` and `Ann (Austria)`.
_OTHER_FORMS = (
    rf"(?im)^[ *•-]*(?P<power>{_POWER})(?: {{2,}}|\.{{3,}} *)(?P<player>[^\W\d_][^:\n]{{0,200}})$",
    rf"(?im)^[ *•-]*(?P<power>{_POWER}) \((?P<player>[^\W\d_][^():\n]{{0,80}})\)(?P<rest>[^\n]{{0,120}})$",
    rf"(?im)^[ *•-]*(?:[1-7][.)] )?(?P<player>[^\W\d_][^():\n]{{0,80}}) \((?P<power>{_POWER})\)(?P<rest>.{{0,120}})$",
)
_LONGEST_CLAUSE = 600
_BOARDMAN = r"\b(?:19[6-9]|20[0-9])[0-9]-?[A-Z]{1,2}\b"
_TITLE_WORDS = r"(?i)\b(?:end[- ]?(?:of[- ])?game(?: statement| report)?s?|eog|re:|fwd?:)(?: for| of)?"
#: A line that gives some other fact, such as `Website: ...`, is never the game's name.
_OTHER_FACT = (
    r"(?i)^[^\W\d][\w .'/]{0,24}: +\S|https?:|\bwww\.|^(?:web ?(?:site|page)?|site|link|url|zine|venue|location|place|"
    r"host|judge|start(?:ed)?|variant|map|press|scoring|notes?)(?::?$| [-–—=] )"
)
#: A date under one of these labels is the day of play. Anything else under them is not.
_PLAYED = r"(?i)^(?:(?:dates? )?played(?: on)?|when|game dates?|duration):? +(?:[-–—] )?"
_SHARING_MARK = r"(?i)[(\[][^()\[\]]*\b(?:won|wins?|winner|draw|drew|drawn)\b"
_LONGEST_NAME = 60
#: A game's name is among the last so many clauses before its powers.
_TITLE_WITHIN = 8
#: Bare figures are taken for centres only after so many different players' names.
_FEWEST_WITH_CENTRES = 3
#: Clauses that average more words than this may be remarks, and not names.
_WORDS_IN_A_NAME = 3
#: The powers begin with so many, and a centre once owned always has an owner.
_FEWEST_CENTRES = 22
#: What may follow a player's name, outside brackets or in them: his centres, and how he fared.
_COUNT = r"(?i)[ ,:(\[–—-]{1,9}([0-9]|[12][0-9]|3[0-4])( ?(?:supply )?(?:scs?|cent(?:re|er)s?|dots))?[)\]]?$"
_FATES = (
    r"(?:[,:;]| [-–—]) ([^,:;()–—-]{1,30})$",
    r" ?\(([^()]{1,30})\)$",
    r"(?i) ((?:eliminated|elim\.?|out|dropped|resigned) [^,:;()]{2,20}|(?-i:eliminated|survived))$",
)


class Clause(NamedTuple):
    """A piece of a statement: a power's players, a labelled fact such as the result, or other words."""

    line: int
    #: The column of Games that its label stands for. It is blank for text under no label.
    header: str
    text: str
    #: True for a part of the game's title, which gives way to a labelled line.
    is_from_title: bool = False


def _is_unfinished(clause: str) -> bool:
    return not clause or clause.endswith((",", ">")) or clause.count("(") > clause.count(")")


def _with_colons(text: str) -> str:
    """Rewrite the other forms of a power's line as `Austria: Ann`.

    A form counts only if most of the powers have it, since a sentence may take that form too.
    """
    for form in _OTHER_FORMS:
        powers = {POWER_OF.get(line["power"].lower()) for line in re.finditer(form, text)}
        if len(powers) >= FEWEST_PLAYERS:
            text = re.sub(form, _with_a_colon, text)
    return text


def _with_a_colon(line: re.Match[str]) -> str:
    rest = line.groupdict().get("rest") or ""
    return f"{line['power']}: {line['player']}{rest.replace(':', ',', 1)}"


def _clauses_of(text: str) -> list[Clause]:
    text = _with_colons(text)
    clauses: list[Clause] = []
    indent, is_run_in = 0, False
    if re.search(r"(?im)^(?:from|subject):", text):
        # An email's own date is the day on which it was sent.
        text = re.sub(r"(?im)^date:(?=.*[0-9]:[0-9]{2})", "Sent:", text)
    for number, line in enumerate(text.split("\n"), 1):
        labels = list(re.finditer(_LABEL, line))
        start, margin = line[: labels[0].start() if labels else None].strip(), len(line) - len(line.lstrip())
        last = clauses[-1] if clauses else Clause(0, "", "")
        is_wrapped = (is_run_in or bool(labels)) and not last.text.endswith((".", ";"))
        goes_on = _is_unfinished(last.text) or is_wrapped or start.startswith("(") or margin > indent
        can_go_on = last.header in POWERS and indent >= 0 and len(last.text) < _LONGEST_CLAUSE
        if start and can_go_on and goes_on and not read_title(start).is_heading:
            clauses[-1] = last._replace(text=f"{last.text} {start}".strip())
        elif any(map(str.isalnum, start)):
            clauses.append(Clause(number, "", start))
        for label, end in zip(labels, [*(each.start() for each in labels[1:]), None], strict=False):
            word, rest = (label[1] or label[2]).lower(), line[label.end() : end].strip()
            clauses.append(Clause(number, _HEADER_OF[word], f"draw: {rest}" if word == "draw" else rest))
        if labels or not start:
            # After a blank line, nothing carries on.
            indent, is_run_in = margin if labels else -1, len(labels) > 1 or bool(labels and start)
    return [part for clause in clauses for part in _tidied(clause)]


def _tidied(clause: Clause) -> Iterator[Clause]:
    """Yield a clause without its closing punctuation. A sentence after a player's name is a clause of its own."""
    text, rest = without_addresses(clause.text), ""
    start = text[:_LONGEST_CLAUSE]
    if clause.header in POWERS and (stop := re.search(r"(?:\)|\b(?!Prof|Mrs)\w{3,})\. (?![^()]*\))", start)):
        text, rest = text[: stop.end() - 2], text[stop.end() :]
    text = text.strip(" ;,")
    if clause.header != "Mail":
        yield clause._replace(text=text if re.search(r"\b(?:[JS]r|[A-Z])\.$", text) else text.removesuffix("."))
    if rest:
        yield Clause(clause.line, "", rest)


def _labels_most_powers(start: str) -> bool:
    labels = (label for line in _with_colons(start).split("\n") for label in re.finditer(_LABEL, line))
    return len({_HEADER_OF[(label[1] or label[2]).lower()] for label in labels} & set(POWERS)) >= FEWEST_PLAYERS


def _is_date(text: str) -> bool:
    with suppress(Unreadable):
        return DateColumn().read(text) is not None
    return False


def _is_game_year(text: str) -> bool:
    with suppress(Unreadable):
        return not _is_date(text) and game_year(text) is not None
    return False


def _title(before: list[Clause], lines: dict[int, Title], earliest: int) -> int | None:
    """Return the index of the clause that holds a game's name, among those before its powers.

    `lines` has the reading of each that has no label. One before `earliest` must have a label or a Boardman number.
    """
    near = range(len(before))[-_TITLE_WITHIN:][::-1]
    plain = [(at, lines[at].name) for at in near if at in lines and _name_in(lines[at].name)]
    named = [at for at in near if before[at].header == "Game"]
    named += [at for at, name in plain if re.search(_BOARDMAN, name) and not re.search(RESULT_WORDS, name)]
    named += [
        at
        for at, name in plain
        if at >= earliest
        and len(name) <= _LONGEST_NAME
        and not (_is_date(name) or re.search(RESULT_WORDS, name) or (name.endswith(":") and at))
        and not (lines[at].is_heading or _is_other_fact(before[at]))
    ]
    named += [at for at, name in plain if re.search(_BOARDMAN, name)]
    return named[0] if named else None


def _is_other_fact(clause: Clause) -> bool:
    """Say whether a line gives a fact under a label of its own. `Heron: 3-way draw` is a name and a result."""
    typed = _name_in(clause.text)
    title = read_title(typed)
    is_labelled = re.search(_OTHER_FACT, title.name if title.result else typed) or _date_played(clause.text)
    return clause.header != "Subject" and bool(is_labelled)


def _name_in(title: str) -> str:
    number = re.search(_BOARDMAN, title)
    return number[0] if number else " ".join(re.sub(_TITLE_WORDS, " ", title).split()).strip(" :-–—*=#\"'")


def _titled(between: list[Clause], headings: Headings, is_alone: bool) -> tuple[list[Clause], list[Clause]]:
    """Part the clauses between two games' powers into the end of the one and the start of the other.

    The title and headings become a clause for each of their parts. `is_alone` is True if the text has only one game.
    """
    lines = {at: read_title(each.text) for at, each in enumerate(between) if each.header in ("", "Subject")}
    heads = [at for at, line in lines.items() if line.is_heading]
    near = [at for at in heads if at >= len(between) - _TITLE_WITHIN]
    # A heading that has a name needs no other, and among several games a line over the heading is not a name.
    earliest = len(between) if near and lines[near[-1]].board and lines[near[-1]].name else 0
    at = _title(between, lines, earliest or (near[-1] if near and not is_alone else 0))
    title, read = headings.of_next_game(lines[each] for each in heads), set(heads)
    if at is not None and at not in heads:
        line = lines.get(at) or read_title(between[at].text)
        title = (line if line.name else Title(between[at].text)).over(title)
        read.add(at)
    start = min((each for each in read if each == at or each in near), default=len(between))
    number, name = between[start].line if start < len(between) else 0, _name_in(title.name)
    parts = [Clause(number, *part, is_from_title=True) for part in title._replace(name=name).by_header().items()]
    if at is None or between[at].header != "Subject":
        parts.append(Clause(number, "", title.name.replace(name, "", 1).strip(" :,-–—")))
    kept = {place: clause for place, clause in enumerate(between) if place not in read}
    ending = [clause for place, clause in kept.items() if place < start]
    return ending, [*parts, *(clause for place, clause in kept.items() if place >= start)]


def _games(clauses: list[Clause]) -> list[list[Clause]]:
    """Group the clauses into games. A new game begins, at its title, when a power comes round again."""
    games: list[list[Clause]] = []
    between: list[Clause] = []
    seen: set[str] = set()
    powers, headings = [each.header for each in clauses if each.header in POWERS], Headings()
    for clause in clauses:
        if clause.header not in POWERS:
            between.append(clause)
            continue
        if not games or clause.header in seen:
            ending, between = _titled(between, headings, is_alone=len(set(powers)) == len(powers))
            if games:
                games[-1] += ending
            games.append([] if games else ending)
            seen = set()
        seen.add(clause.header)
        games[-1] += [*between, clause]
        between = []
    if games:
        games[-1] += between
    return games


def _marked(seat: str) -> tuple[str, str]:
    """Split a power's clause from its last mark, such as `(won)` or `- eliminated 1905`, which is put in brackets."""
    found = next((found for form in _FATES if (found := re.search(form, seat)) and is_mark(found[1])), None)
    return (seat[: found.start()], f" ({found[1]})") if found else (seat, "")


def _seats(typed: dict[str, str]) -> dict[str, Cell]:
    """Return the cells of each power's players and centres. Bare figures are centres only if their sum could be."""
    marked = {power: _marked(seat) for power, seat in typed.items()}
    counts = {power: found for power, (seat, _) in marked.items() if (found := re.search(_COUNT, seat))}
    total = sum(int(found[1]) for found in counts.values())
    bearers = {marked[power][0][: found.start()] for power, found in counts.items()}
    are_centres = len(bearers) >= _FEWEST_WITH_CENTRES and _FEWEST_CENTRES <= total <= ALL_CENTRES
    cells: dict[str, Cell] = {}
    for power, (seat, mark) in marked.items():
        if (found := counts.get(power)) and (found[2] or are_centres):
            seat, cells[f"{power} centres"] = "".join(_marked(seat[: found.start()])), int(found[1])
        elif are_centres and re.match(r"(?i) \((?:elim|out)", mark):
            cells[f"{power} centres"] = 0
        cells[power] = seat + mark
    return cells


def _date_played(text: str) -> str:
    """Return the date in a line that is only a date or a range of them, with or without a word such as `Played:`."""
    rest = re.sub(_PLAYED, "", text)
    return rest if _is_date(rest) else ""


def _is_result(text: str) -> bool:
    with suppress(Unreadable):
        return bool(read_result(text, {}))
    return False


def _with_its_date(clause: Clause) -> list[Clause]:
    """Split a clause such as `A draw between England and Turkey on 4 May 1981` into its result and its date."""
    start, _, rest = clause.text.rpartition(" on ")
    if clause.header in ("", "Result") and re.search(RESULT_WORDS, start) and _is_date(rest):
        return [clause._replace(text=start), Clause(clause.line, "Finished", rest)]
    return [clause]


def _row(clauses: list[Clause]) -> ExportRow:
    values: dict[str, str] = {}
    notes = []
    seats = _seats({each.header: each.text for each in reversed(clauses) if each.header in POWERS and each.text})
    is_marked = any(re.search(_SHARING_MARK, str(seat)) for seat in seats.values())
    clauses = [part for clause in clauses for part in _with_its_date(clause)]
    # Of several sentences about winning, the one that can be read whole is the result.
    results = [each.text for each in clauses if not each.header and re.search(RESULT_WORDS, each.text)]
    results = list(filter(_is_result, results)) or results
    titled = {each.text for each in clauses if each.is_from_title and each.header == "Result"}
    for _, header, text, is_from_title in sorted(clauses, key=lambda each: (not each.header, each.is_from_title)):
        if header == "Finished" and _is_game_year(text):
            header = "Last year"
        elif not header and "Finished" not in values and _date_played(text):
            header, text = "Finished", _date_played(text)
        elif not header and not is_marked and text in results:
            header = "Result"
        if header == "Result" and titled and "Result" in values and _is_result(text):
            header = "Winner"  # The reader sees to it that the two agree.
        if header == "Notes" or (header == "Result" and is_from_title and is_marked and not _is_result(text)):
            notes.append(text)
        elif header and header not in values and header != "Subject":
            values[header] = text
        elif re.sub(_TITLE_WORDS, "", text).strip(" :-"):
            notes.append(f"{header}: {text}" if header else text)
    cells: dict[str, Cell] = {power: values.get(power) or "?" for power in POWERS}
    cells |= {header: text for header, text in values.items() if text} | seats
    line = min(each.line for each in clauses if each.line and (each.header in POWERS or each.is_from_title))
    row = ExportRow(f"The statement at line {line}", cells | {"Notes": " ".join(notes)})
    if not is_marked and not values.get("Result"):
        row.refuse_result("?", "Nothing says who won or drew. Add a line such as Result: France, or Result: E/F/T.")
    return row


def _is_talk(clauses: list[Clause]) -> bool:
    """Say whether these are the players' own remarks, which follow a statement under their powers' names."""
    said = [each.text for each in clauses if each.header in POWERS]
    words = [word for text in said for word in re.sub(r"\([^()]*\)", "", text).split()]
    return len(words) > _WORDS_IN_A_NAME * len(said) and sum(map(str.islower, words)) * 2 > len(words)


def _has_table_of_games(file: File) -> bool:
    """Say whether a .csv is a keeper's table, however far down its header is."""
    try:
        return file.suffix in CSV_SUFFIXES and bool(layout_of(file.csv.read(file.csv_sheet)))
    except Refusal:
        # It is named as a table and is a broken one, which the CSV importer will explain.
        return True


class Statements(Importer):
    """A text with one or more end-of-game statements in it."""

    def identify(self, file: File) -> Confidence:
        if not file.start or layout_of(file.first_rows):
            return Confidence.NO  # The cells of a keeper's table may quote statements.
        is_statement = _labels_most_powers(file.prose[:START_LENGTH]) and not _has_table_of_games(file)
        return Confidence.WORDING if is_statement else Confidence.NO

    def extract(self, file: File) -> Export:
        games: list[list[Clause]] = []
        for clauses in _games(_clauses_of(file.whole_prose())):
            if games and _is_talk(clauses):
                games[-1] += (each._replace(header="Notes") for each in clauses)
            else:
                games.append(clauses)
        rows = list(map(_row, games))
        for above, row in pairwise(rows):
            # A report names its event once, over the first board.
            if "Event" in above.values and not row.values.keys().isdisjoint(("Round", "Board")):
                row.values.setdefault("Event", above.values["Event"])
        return Export(file.name, "end-of-game statements", rows)
