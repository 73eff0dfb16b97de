"""Reads end-of-game statements, as zines and emails print them: the game's name, then a clause for each power.

    1980AY
    Austria: Scott Marley (res F02), Arn Vagts (out W03)

The text is cut into clauses, and the clauses are grouped into games. Each game becomes one row, with its marks as
typed. Whatever else the statement says goes in Notes.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from dipxl.model.games import FEWEST_PLAYERS
from dipxl.model.grid import Cell
from dipxl.model.powers import ALL_CENTRES, POWER_OF, POWERS
from dipxl.model.problems import Refusal
from dipxl.reading.cells.dates import DateColumn
from dipxl.reading.cells.notation import game_year, is_mark
from dipxl.reading.cells.results import read_result
from dipxl.reading.cells.values import Unreadable
from dipxl.reading.games.layouts import layout_of
from dipxl.reading.importers.exports import Export, ExportRow, without_addresses
from dipxl.reading.importers.importer import CSV_SUFFIXES, START_LENGTH, Confidence, File, Importer

_HEADER_OF = {word: POWERS[power] for word, power in POWER_OF.items()} | {
    word: header
    for header, words in {
        "Game": "game, game name, boardman number, boardman, bn",
        "Result": "result, outcome, winner, winners, won by, draw",
        "Finished": "finished, ended, game ended, completed, date finished, end date, date",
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
_BOARDMAN = re.compile(r"\b(?:19[6-9]|20[0-9])[0-9]-?[A-Z]{1,2}\b")
_TITLE_WORDS = re.compile(r"(?i)\b(?:end[- ]?(?:of[- ])?game(?: statement| report)?s?|eog|re:|fwd?:)(?: for| of)?")
_RESULT_WORDS = re.compile(r"(?i)\b(?:draw|drawn|drew|dias|won|wins?|solo|conce(?:ded|ssion)|victory)\b")
_SHARING_MARK = re.compile(r"(?i)[(\[][^()\[\]]*\b(?:won|wins?|winner|draw|drew|drawn)\b")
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
_FATE = r"(?i)(?:[,:;]| [-–—]) ([^,:;()–—-]{1,30})$"


class Clause(NamedTuple):
    """A piece of a statement: a power's players, a labelled fact such as the result, or other words."""

    line: int
    #: The column of Games that its label stands for. It is blank for text under no label.
    header: str
    text: str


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
        if start and last.header in POWERS and indent >= 0 and goes_on and len(last.text) < _LONGEST_CLAUSE:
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


def _title(before: list[Clause]) -> int | None:
    """Return the index of the clause that holds a game's name, among those before its powers."""
    near = list(enumerate(before))[-_TITLE_WITHIN:][::-1]
    plain = [(at, each) for at, each in near if each.header in ("", "Subject") and _name_in(each.text)]
    named = [at for at, each in near if each.header == "Game"]
    named += [at for at, each in plain if _BOARDMAN.search(each.text) and not _RESULT_WORDS.search(each.text)]
    named += [
        at
        for at, each in plain
        if len(each.text) <= _LONGEST_NAME
        and not (_is_date(each.text) or _RESULT_WORDS.search(each.text) or (each.text.endswith(":") and at))
    ]
    named += [at for at, each in plain if _BOARDMAN.search(each.text)]
    return named[0] if named else None


def _name_in(title: str) -> str:
    number = _BOARDMAN.search(title)
    return number[0] if number else " ".join(_TITLE_WORDS.sub(" ", title).split()).strip(" :-–—*=#\"'")


def _games(clauses: list[Clause]) -> list[list[Clause]]:
    """Group the clauses into games. A new game begins, at its title, when a power comes round again."""
    games: list[list[Clause]] = []
    between: list[Clause] = []
    seen: set[str] = set()
    for clause in clauses:
        if clause.header not in POWERS:
            between.append(clause)
            continue
        if not games or clause.header in seen:
            at = _title(between)
            if at is not None:
                title, name = between[at], _name_in(between[at].text)
                rest = title.text.replace(name, "", 1).strip(" :,-–—") if title.header != "Subject" else ""
                between[at : at + 1] = [title._replace(header="Game", text=name), Clause(title.line, "", rest)]
            if games:
                games[-1] += between[:at]
                between = between[at:] if at is not None else []
            games.append([])
            seen = set()
        seen.add(clause.header)
        games[-1] += [*between, clause]
        between = []
    if games:
        games[-1] += between
    return games


def _marked(seat: str) -> tuple[str, str]:
    """Split a power's clause from its last mark, such as `(won)` or `- eliminated 1905`, which is put in brackets."""
    found = re.search(_FATE, seat) or re.search(r" ?\(([^()]{1,30})\)$", seat)
    return (seat[: found.start()], f" ({found[1]})") if found and is_mark(found[1]) else (seat, "")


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
            seat, cells[f"{power} centres"] = seat[: found.start()], int(found[1])
        cells[power] = seat + mark
    return cells


def _is_result(text: str) -> bool:
    with suppress(Unreadable):
        return bool(read_result(text, {}))
    return False


def _with_its_date(clause: Clause) -> list[Clause]:
    """Split a clause such as `A draw between England and Turkey on 4 May 1981` into its result and its date."""
    start, _, rest = clause.text.rpartition(" on ")
    if clause.header in ("", "Result") and _RESULT_WORDS.search(start) and _is_date(rest):
        return [clause._replace(text=start), Clause(clause.line, "Finished", rest)]
    return [clause]


def _row(clauses: list[Clause]) -> ExportRow:
    values: dict[str, str] = {}
    notes = []
    seats = _seats({each.header: each.text for each in reversed(clauses) if each.header in POWERS and each.text})
    is_marked = any(_SHARING_MARK.search(str(seat)) for seat in seats.values())
    clauses = [part for clause in clauses for part in _with_its_date(clause)]
    # Of several sentences about winning, the one that can be read whole is the result.
    results = [each.text for each in clauses if not each.header and _RESULT_WORDS.search(each.text)]
    results = list(filter(_is_result, results)) or results
    for _, header, text in sorted(clauses, key=lambda clause: not clause.header):
        if header == "Finished" and _is_game_year(text):
            header = "Last year"
        elif not header and _is_date(text):
            header = "Finished"
        elif not header and not is_marked and text in results:
            header = "Result"
        if header == "Notes":
            notes.append(text)
        elif header and header not in values and header != "Subject":
            values[header] = text
        elif _TITLE_WORDS.sub("", text).strip(" :-"):
            notes.append(f"{header}: {text}" if header else text)
    if not is_marked:
        values.setdefault("Result", "?")
    cells: dict[str, Cell] = {power: values.get(power) or "?" for power in POWERS}
    cells |= {header: text for header, text in values.items() if text} | seats
    line = min(each.line for each in clauses if each.header in (*POWERS, "Game"))
    return ExportRow(f"The statement at line {line}", cells | {"Notes": " ".join(notes)})


def _is_talk(clauses: list[Clause]) -> bool:
    """Say whether these are the players' own remarks, which follow a statement under their powers' names."""
    said = [each.text for each in clauses if each.header in POWERS]
    words = [word for text in said for word in re.sub(r"\([^()]*\)", "", text).split()]
    return len(words) > _WORDS_IN_A_NAME * len(said) and sum(map(str.islower, words)) * 2 > len(words)


def _has_table_of_games(file: File) -> bool:
    """Say whether the file is a keeper's table, whose cells may quote statements. A .csv is searched to its end."""
    if layout_of(file.first_rows):
        return True
    try:
        return file.suffix in CSV_SUFFIXES and bool(layout_of(file.csv.read(file.csv_sheet)))
    except Refusal:
        # It is named as a table and is a broken one, which the CSV importer will explain.
        return True


class Statements(Importer):
    """A text with one or more end-of-game statements in it."""

    def identify(self, file: File) -> Confidence:
        is_statement = _labels_most_powers(file.prose[:START_LENGTH]) and not _has_table_of_games(file)
        return Confidence.WORDING if is_statement else Confidence.NO

    def extract(self, file: File) -> Export:
        games: list[list[Clause]] = []
        for clauses in _games(_clauses_of(file.whole_prose())):
            if games and _is_talk(clauses):
                games[-1] += (each._replace(header="Notes") for each in clauses)
            else:
                games.append(clauses)
        return Export(file.name, "end-of-game statements", list(map(_row, games)))
