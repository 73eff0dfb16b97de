"""The worksheet functions, called through xlwings' own code for calls from a cell on Windows."""

import importlib
import io
import re
import sys
from datetime import datetime
from types import SimpleNamespace

import pytest
import xlwings

from dipxl.excel.button import update_book
from dipxl.workbook.live.book import LiveBook
from tests.excel import engine
from tests.excel.doors import AWKWARD
from tests.excel.excel import Error
from tests.support import SEVEN, game, random_games, reckon, write_workbook

pytestmark = pytest.mark.parametrize("desktop", ["win32"], indirect=True)

LEFT_OUT = -2147352572
PLAYERS = [{"Player": "Player 1", "Also known as": "Uno", "Opening rating": 800}]


@pytest.fixture
def functions(desktop, monkeypatch):
    """Away from Windows xlwings' decorators do nothing, so the module is loaded again with the real ones."""
    udfs = engine.load("udfs")
    monkeypatch.setattr(xlwings, "func", udfs.xlfunc)
    monkeypatch.setattr(xlwings, "arg", udfs.xlarg)
    monkeypatch.setitem(sys.modules, "xlwings.com_server", SimpleNamespace(loop=None))
    module = importlib.reload(importlib.import_module("dipxl.functions"))
    udfs.udf_modules[module.__name__] = {"module": module, "filetime": None}
    return module


@pytest.fixture
def call(functions):
    def from_a_cell(name, *arguments):
        blanks = [LEFT_OUT] * (len(getattr(functions, name).__xlfunc__["args"]) - len(arguments))
        return engine.load("udfs").call_udf(functions.__name__, name, [*arguments, *blanks])

    return from_a_cell


def as_in_excel(table):
    def shown(value):
        return "" if value is None else value.isoformat()[:10] if hasattr(value, "year") else value

    return [list(map(shown, row)) for row in table]


@pytest.mark.parametrize("report", ["Ratings", "History", "Leap Frog"])
def test_a_table_is_the_report(desktop, call, tmp_path, report):
    games, others = [*random_games(1, 8), game("007", "F", AWKWARD)], {"players": PLAYERS, "settings": {"Stake": 30}}
    book = desktop.open(write_workbook(tmp_path / "a.xlsx", games, **others))
    ranges = [book[name].at("A:Z") for name in ("Games", "Players", "Settings")]
    ranges[1:1] = [LEFT_OUT] * (report == "History")
    table = reckon(games, **others).tables[report]
    spilled = call(f"DIP_{report.upper().replace(' ', '')}", *ranges)
    for row, whole in zip(spilled, as_in_excel([table.headers, *table.rows]), strict=True):
        if len(str(whole[-1])) > 255:
            assert whole.pop().startswith(row.pop().removesuffix("... (cut short)"))
        assert as_in_excel([row]) == [whole]


def test_a_win_then_a_loss_gives_820(desktop, call, tmp_path):
    strangers = [SEVEN[0], *(f"Stranger {letter * 4}" for letter in "abcdef")]
    games = [game("G1", "Austria"), game("G2", "Turkey", strangers)]
    book = desktop.open(
        write_workbook(tmp_path / "a.xlsx", games, players=[{"Player": "Ann Able", "Also known as": "A"}])
    )
    games, players = book["Games"].at("A:I"), book["Players"].at("A1:B2")
    assert call("DIP_RATING", games, "ann  ABLE") == call("DIP_RATING", games, "a", players) == [[820]]
    assert call("DIP_RATING", book["Games"].at("A1:I2"), book["Games"].at("B2")) == [[900]]
    headers, *rows = call("DIP_HISTORY", games, "Ann Able")
    assert [row[headers.index("Change")] for row in rows] == [300, -80]


def test_games_may_be_an_array(call):
    row = game(1996.0, "France", Finished=datetime(1972, 1, 15))
    assert call("DIP_RATING", (tuple(row), tuple(row.values())), "Cat Clark") == [[900]]


@pytest.mark.parametrize(
    ("ratings", "sharing", "scores"),
    [
        ([900, 550, 600, 725, 480, 1046, 613], "xx     ", [38, 196, -37, -50, -25, -83, -39]),
        ([600] * 7, [True, 1.0, "yes", False, 0.0, "no", None], [67, 67, 66, -50, -50, -50, -50]),
        ([None, 600, 600, None, 600, 600, "600"], "  x    ", ["", -50, 200, "", -50, -50, -50]),
    ],
)
def test_scores_come_in_the_shape_of_the_ratings(league, call, ratings, sharing, scores):
    assert call("DIP_SCORES", (tuple(ratings),), (tuple(sharing),)) == [scores]
    for row, pair in enumerate(zip(ratings, sharing, strict=True), 1):
        league["Games"][f"M{row}"], league["Games"][f"N{row}"] = pair
    assert call("DIP_SCORES", league["Games"].at("M1:M7"), league["Games"].at("N1:N7")) == [[each] for each in scores]


@pytest.mark.parametrize(
    ("name", "arguments", "words"),
    [
        ("DIP_RATINGS", ["A1:J5"], "Games!C5: This cell shows the error #N/A"),
        ("DIP_RATINGS", ["A2:J4"], "No row of headers"),
        ("DIP_RATINGS", ["AA100:AB200"], "No row of headers"),
        ("DIP_LEAPFROG", [7.0], "No row of headers"),
        ("DIP_RATING", ["A1:J4", "Playr 1"], '"Playr 1" has no rating in these games. Did you mean Player'),
        ("DIP_RATING", ["A1:J4", "Z1:Z1"], "Give a player's name"),
        ("DIP_HISTORY", ["A1:J4", "B2:B3"], "one name"),
        ("DIP_HISTORY", ["A1:J4", "C5:C5"], "#N/A"),
        ("DIP_SCORES", [((600.0,) * 7,), ((1.0,) * 6,)], "ratings has 7 cells and sharing has 6"),
        ("DIP_SCORES", [((600.0,) * 4,), ((1.0,) * 4,)], "five to seven"),
        ("DIP_SCORES", [((600.0,) * 5,), ((0.0,) * 5,)], "Mark the winner"),
        ("DIP_SCORES", [((None, *[600.0] * 5),), ((1.0,) * 6,)], "Each must have a rating"),
        ("DIP_SCORES", [(("high",) * 5,), ((1.0,) * 5,)], '"high" is not a number'),
        ("DIP_SCORES", [((600.0,) * 5,), (("maybe",) * 5,)], "Type yes or no"),
        ("DIP_SCORES", ["A:A", "B:B"], "1,048,576 cells"),
    ],
)
def test_bad_input_gives_a_message(league, call, name, arguments, words):
    games = league["Games"]
    games["C5"] = Error("#N/A")
    ((message,),) = call(
        name, *(games.at(each) if isinstance(each, str) and ":" in each else each for each in arguments)
    )
    assert message.startswith("dipxl: ")
    assert words in message


def units(text):
    return len(text.encode("utf-16-le")) // 2


@pytest.mark.parametrize("padding", ["x" * 300, "😀" * 130, "long " * 60, "x" * 230 + "1,234,567.5" * 4])
def test_no_text_is_longer_than_255_and_a_cut_is_plain(call, padding):
    row = game(f"G {padding}", "France", [f"{name} {padding}" for name in SEVEN])
    games = (tuple(row), tuple(row.values()))
    for name in ("DIP_RATINGS", "DIP_HISTORY", "DIP_LEAPFROG"):
        headers, *rows = call(name, games)
        assert rows and max(units(cell) for row in rows for cell in row if isinstance(cell, str)) <= 255
        for shown in (row[headers.index("Player")] for row in rows):
            assert shown.endswith(" ... (cut short)") and "1" not in shown and shown.startswith(tuple(SEVEN))
    ((message,),) = call("DIP_RATING", games, f"Ann Abel {padding}")
    assert message.startswith("dipxl: ") and units(message) <= 255


def test_a_long_working_is_cut_between_its_words_and_figures(call):
    """A reversal's Working names its game, so it can be made any length."""
    was_cut = set()
    for size in range(180, 215, 2):
        name = f"{'x' * size} of 1,234.5 and 67"
        rows = [game(name, "France"), game(name, None, [None] * 7, Status="reversal")]
        headers, whole = list(rows[1]), reckon(rows).tables["History"].rows[-1][-1]
        shown = call("DIP_HISTORY", (tuple(headers), *(tuple(map(row.get, headers)) for row in rows)))[-1][-1]
        kept = shown.removesuffix(" ... (cut short)")
        assert (shown == whole) == (len(whole) <= 255) and len(shown) <= 255
        assert whole.startswith(kept) and not re.search(r"[0-9][,.]?[|][,.]?[0-9]", f"{kept}|{whole[len(kept) :]}")
        was_cut.add(shown != whole)
    assert was_cut == {True, False}


@pytest.mark.slow
def test_a_new_workbooks_sheets_give_its_reports_without_their_later_columns(desktop, call, template):
    """Its Games has a line above the header and Result third, and one game is now held back as disputed."""
    book = desktop.open(template)
    column = next(at for (_, at), value in book["Games"].values.items() if value == "Status")
    book["Games"].values[7, column] = "disputed"
    assert update_book(book.xl).changed
    games, *others = (book[name].at("A:Z") for name in ("Games", "Players", "Settings"))
    for name, width, spilled in (
        ("Ratings", 10, call("DIP_RATINGS", games, *others)),
        ("History", 11, call("DIP_HISTORY", games, LEFT_OUT, *others)),
    ):
        sheet = LiveBook(book.xl).read(name).rows[3:]
        assert spilled[0] == sheet[0][:width] != sheet[0]
        assert as_in_excel(row[:10] for row in spilled) == as_in_excel(row[:10] for row in sheet)


def test_xlwings_makes_vba_for_five_functions_with_help(functions):
    vba = io.StringIO()
    engine.load("udfs").generate_vba_wrapper(functions.__name__, functions, vba, SimpleNamespace(Name="a.xlsm"))
    assert [line for line in vba.getvalue().splitlines() if line.startswith("Function")] == [
        "Function DIP_HISTORY(games, Optional player, Optional players, Optional settings)",
        "Function DIP_LEAPFROG(games, Optional players, Optional settings)",
        "Function DIP_RATING(games, player, Optional players, Optional settings)",
        "Function DIP_RATINGS(games, Optional players, Optional settings)",
        "Function DIP_SCORES(ratings, sharing)",
    ]
    for declared in (getattr(functions, name).__xlfunc__ for name in functions.__all__):
        for text in (declared["ret"]["doc"], *(argument["doc"] for argument in declared["args"])):
            assert 20 < len(text) < 256
            assert not text.startswith(("Positional", "Python function"))
