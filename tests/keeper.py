"""A keeper who types on a workbook that has Live, so that what Live then shows can be set against a real Update."""

import io
import random
from datetime import date, datetime, timedelta
from xml.sax.saxutils import escape

import openpyxl
import pytest

from dipxl.jobs import adding, pipeline
from dipxl.model import look
from dipxl.model.grid import address
from dipxl.model.live_record import SHOWING, TOP
from dipxl.workbook.file.book import FileBook
from dipxl.workbook.file.workbook import EditableBook
from tests.support import POWERS

HEADERS = ["Game", "Finished", *POWERS, "Result", "Status", "France centres", "Last year", "Event", "Round", "Notes"]
FIRST_NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon", "Kim", "Lou", "Max", "Ned", "Zoë"]
SURNAMES = ["Abbot", "Baker", "Clark", "Doyle", "Evans", "Frost", "Grant", "Hobbs", "Irwin", "Jolly", "O'Keefe"]
NAMES = [f"{FIRST_NAMES[at % 15]} {SURNAMES[at % 11]}" for at in range(165)]
PLAYERS = [
    ["Player", "Also known as", "Opening rating", "Active"],
    [NAMES[0], "Annie; A. Abbot", 700, None],
    [NAMES[1], "bobcat", None, "no"],
    ["Old Timer", None, 655, None],
]
ALIASES = {NAMES[0]: ["Annie", "A. Abbot", "ANN ABBOT"], NAMES[1]: ["bobcat", "Bobcat"]}


def plain_game(dice, name, finished, pool):
    """A row of Games, by header, that Live must be able to read."""
    players = dice.sample(pool, 7)
    for seat in dice.sample(range(7), dice.choice([0, 0, 0, 1, 2])):
        players[seat] = "-"
    row = {"Game": name, "Finished": finished, **dict(zip(POWERS, players, strict=True))}
    return row | {"Result": plain_result(dice, row)}


def plain_result(dice, row):
    played = [power for power in POWERS if row.get(power) not in ("-", None)]
    sharers = dice.sample(played, dice.choice([1, 1, dice.randint(2, len(played))]))
    styles = ["/".join(each[0] for each in sharers), ", ".join(sharers), " / ".join(sharers).lower()]
    return dice.choice([*styles, ",".join(each[:3] for each in sharers)])


def history(seed, count, pool=NAMES[:14]):
    """Games in the order of their dates, some of them on one day and some undated."""
    dice = random.Random(seed)
    days = [date(2001, 1, 1) + timedelta(number - dice.choice([0, 1])) for number in range(count)]
    return [plain_game(dice, f"G{at + 1}", None if at % 9 == 5 else day, pool) for at, day in enumerate(days)]


class Keeper:
    """A Keeper holds the rows of his sheets, and the workbook as he last updated it."""

    def __init__(self, games, settings=None, headers=HEADERS, titles=0, **sheets):
        self.games, self.headers, self.titles = games, list(headers), titles
        self.settings = {"Entry rating": 600, "Stake": 50, "Handicap": 0.1, **(settings or {})}
        self.sheets = {"Players": [list(row) for row in PLAYERS], **sheets}
        self.data = adding.add("club.xlsx", self._plain(), ["Live"]).data
        self.before = self.update()

    def _plain(self):
        """A workbook of the input sheets alone."""
        rows = ([row.get(header) for header in self.headers] for row in self.games)
        sheets = {"Games": [*[["Our club"]] * self.titles, self.headers, *rows], **self.sheets}
        book, saved = openpyxl.Workbook(), io.BytesIO()
        book.remove(book.active)
        for name, cells in (sheets | {"Settings": [["Setting", "Value"], *self.settings.items()]}).items():
            sheet = book.create_sheet(name)
            for row in cells:
                sheet.append(row)
            for cell in (cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f"):
                cell.data_type = "s"
        book.save(saved)
        return saved.getvalue()

    def typed(self):
        """The workbook with the rows as they are now. Only the input sheets are rewritten, which is quick."""
        plain, book = FileBook("plain.xlsx", self._plain()), EditableBook(self.data)
        for name in plain.sheet_names():
            book.package.put(book.workbook.sheets[name], [_sheet_xml(book, plain.read(name).rows)])
        return book.saved()

    def update(self):
        """Update the workbook, and return the outcome."""
        book = FileBook("club.xlsx", self.typed())
        outcome = pipeline.update(book)
        self.data = book.data
        return outcome

    def look(self, recalculated, path):
        """Recalculate what is typed, check any figures against a real Update, and return Live's line."""
        path.write_bytes(self.typed())
        return check(recalculated(path), pipeline.update(FileBook("club.xlsx", path.read_bytes())), self.before)


def _sheet_xml(book, rows):
    def cell(value):
        if isinstance(value, date):
            style = book.styles.number(look.typed_style(value))
            return f' s="{style}"><v>{openpyxl.utils.datetime.to_excel(value)}</v>'
        if isinstance(value, str):
            return f' t="inlineStr"><is><t xml:space="preserve">{escape(value)}</t></is>'
        return f"><v>{value}</v>"

    body = "".join(
        f'<row r="{number + 1}">'
        + "".join(f'<c r="{address(number, at)}"{cell(value)}</c>' for at, value in enumerate(row) if value is not None)
        + "</row>"
        for number, row in enumerate(rows)
    )
    return f'<worksheet xmlns="{book.workbook.namespace}"><sheetData>{body}</sheetData></worksheet>'.encode()


def is_showing(line):
    return line.startswith(SHOWING)


def check(values, outcome, before):
    """Assert that Live shows just what this Update gave, or no figures at all. Returns Live's line."""
    line, cells = values.value("Live", "A2"), values.values("Live", f"A{TOP + 1}:I{TOP + 350}")
    shown, latest = [row[:5] for row in cells if any(row[:5])], [row[7:] for row in cells[:7] if row[7]]
    if not is_showing(line):
        assert not shown and not latest, line
        return line
    assert "Ratings" in outcome.tables, [str(each) for each in outcome.problems if each.level == "error"]
    standings, last = outcome.standings, {each.player: each for each in before.standings.lines}
    expected = []
    for rank, player, rating, *_ in standings.lines:
        was = last.get(player)
        change = rating - (was.rating if was else standings.settings.entry_rating)
        places = "new" if not was else (rank and was.rank and was.rank - rank) or ""
        if "only those who move" not in line or not was or abs(change) > 1e-7 or bool(rank) != bool(was.rank):
            expected.append([rank or "", player, _near(rating), _near(change) if abs(change) >= 0.005 else "", places])
    # Those who were not on the last list may stand anywhere among their equals.
    assert [row[:2] for row in shown if row[1] in last] == [row[:2] for row in expected if row[1] in last]
    assert [row[0] for row in shown] == [row[0] for row in expected]
    assert {row[1]: row for row in shown} == {row[1]: row for row in expected}
    if latest:
        scored = standings.history[-1]
        assert latest == [[name, _near(score)] for name, score in zip(scored.players, scored.changes, strict=True)]
    return line


def _near(figure):
    """A figure as Live shows it, to two decimals."""
    return pytest.approx(figure, abs=0.005001 if figure % 1 else 0)


# Edits. Each takes the dice and a Keeper, and changes only his latest `LATEST` games.

LATEST = 200


def _some_game(dice, keeper):
    return dice.choice([row for row in keeper.games[-LATEST:] if row.get("Result")])


def _place(dice, keeper):
    return dice.randrange(max(0, len(keeper.games) - LATEST), len(keeper.games))


def _seat(dice, row):
    return dice.choice([power for power in POWERS if row.get(power) not in ("-", None)])


def _free_name(dice, row, names):
    seated = " ".join(str(row.get(power)) for power in POWERS)
    return dice.choice([name for name in names if name not in seated])


def _recent_day(dice, keeper):
    return dice.choice([row["Finished"] for row in keeper.games[-LATEST:] if type(row.get("Finished")) is date])


def _new_game(dice, keeper):
    return plain_game(dice, f"N{dice.randrange(10**6)}", _recent_day(dice, keeper), NAMES[:20])


def new_result(dice, keeper):
    row = _some_game(dice, keeper)
    row["Result"] = plain_result(dice, row)


def winner_by_name(dice, keeper):
    keeper.games.append(row := _new_game(dice, keeper))
    seat = _seat(dice, row)
    row[seat] = row["Result"] = dice.choice(["Quentin Quux", "Xavier", "Old Timer"])


def other_player(dice, keeper):
    row = _some_game(dice, keeper)
    row[_seat(dice, row)] = _free_name(dice, row, NAMES[2:30])
    row["Result"] = plain_result(dice, row)


def replacement(dice, keeper):
    row = _some_game(dice, keeper)
    seat = _seat(dice, row)
    row[seat] = f"{row[seat].split('>')[0].strip()}{dice.choice([' > ', '>'])}{_free_name(dice, row, NAMES[2:30])}"
    row["Result"] = plain_result(dice, row)


def alias(dice, keeper):
    row = _new_game(dice, keeper)
    keeper.games.append({header: dice.choice(ALIASES.get(cell, [cell])) for header, cell in row.items()})


def other_date(dice, keeper):
    _some_game(dice, keeper)["Finished"] = dice.choice([_recent_day(dice, keeper), date(2020, 2, 2), None])


def other_status(dice, keeper):
    _some_game(dice, keeper)["Status"] = dice.choice(
        ["void", "playing", "Unrated", "what-if", "unscored", "disputed", None]
    )


def unknown_player(dice, keeper):
    row = _some_game(dice, keeper)
    row[_seat(dice, row)], row["Result"] = "?", plain_result(dice, row)


def inserted(dice, keeper):
    game = _new_game(dice, keeper) | {"France centres": 7, "Last year": 1909, "Event": "Cup (2001)", "Round": 2}
    keeper.games.insert(_place(dice, keeper), dice.choice([game, game, game | {"Result": None, "Finished": None}, {}]))


def deleted(dice, keeper):
    del keeper.games[_place(dice, keeper)]


def sorted_by_a_column(dice, keeper):
    header = dice.choice(["Game", "Result", "Italy"])
    keeper.games[-LATEST:] = sorted(keeper.games[-LATEST:], key=lambda row: str(row.get(header)))


ORDINARY = (
    *(new_result, winner_by_name, other_player, replacement, alias, other_date),
    *(other_status, unknown_player, inserted, deleted, sorted_by_a_column),
)

#: Cells that Live may or may not understand. `{0}` and `{1}` are players of the game, and `{2}` is another game.
ODD_CELLS = {
    "seat": [
        *("{0}", "{0} ", "{0} > {1}", "{1} > New Man", "New Man > {0}", "A > B > C", "New Man -> Other Man", "> X"),
        *("New Man >", "New Man > -", "? > New Man", "??", "cd", "Civil Disorder", "—", "", " ", "Jr.", '"', "*", "A*"),
        *("New Man (won)", "New Man (res 1903), Other Man", "catclark", "CAT CLARK", "Cat  Clark", "Cat\xa0Clark", 7),
        *(
            "France",
            "Fra",
            "E",
            "Draw",
            "Victor French",
            "Ｃat Clark",
            "Straße",
            "annie",
            "#2",
            "[#2]",
            "x" * 300,
            "007",
        ),
    ],
    "Result": [
        *("{0}", "{0} wins", "{0}, {1}", "{0}/{1}", "DIAS", "draw", "EFT", "E/E", "E/F,T", "E F", "F/", "/F", "E//F"),
        *("Frnace", "2", 2, "/2/", "?", "-", None, " f ", "A/E/F/G/I/R/T", "a, e", "F, A", "Austria/Hungary", "Annie"),
        *("England and France", "void", "FRA", "Ann", "E,F,", '"'),
    ],
    "Finished": [
        *("2001-01-05", "5/1/2001", "soon", "-", 2001, 36900, 12, date(1900, 5, 5), date(2150, 1, 1), "*", '"', " "),
        datetime(2001, 1, 9, 14, 30),
    ],
    "Game": ["{2}", " {2}", "g 3", "G\xa03", "#G3", None, "Game 3", 3, "68cf", "1968CF", "10A", "G*", "Игра", '"'],
    "Status": ["reversal", "viod", "done", "What if", "VOID ", "variant", "rated", 1, '"'],
    "France centres": ["out", "many", -1, 2.5, "7", "-", 0],
    "Last year": ["F08", 1850, 2001, "late", 8, 0],
    "Round": [1, "1.0", "Final", '"'],
}


def slip(dice, keeper):
    row, kind = _some_game(dice, keeper), dice.choice([*ODD_CELLS, "seat", "seat", "Result", "row"])
    if kind == "row":
        odd = [dict(row), {"Game": "Total", "France": 3}, {"Game": "Half", "Austria": "Ann"}, row | {"Game": "Twin"}]
        keeper.games.insert(_place(dice, keeper), dice.choice([*odd, dict(zip(HEADERS, HEADERS, strict=True))]))
        return
    cell = dice.choice(ODD_CELLS[kind])
    if isinstance(cell, str):
        cell = cell.format(row[_seat(dice, row)], row[_seat(dice, row)], _some_game(dice, keeper).get("Game"))
    row[dice.choice(POWERS) if kind == "seat" else kind] = cell
    if kind == "seat" and dice.random() < 0.3:
        row["Result"] = cell
