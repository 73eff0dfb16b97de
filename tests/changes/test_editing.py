from datetime import date, datetime

import openpyxl
import pytest

import dipxl
from dipxl.changes.editing import apply
from dipxl.model.edits import AddGames, AddRows, SetGame, SetRow, SetSetting, TypeCell
from dipxl.reading import loading
from dipxl.reading.importers.opening import book_of
from tests.parts import parts
from tests.support import POWERS, SEVEN, editing, game, read_sheet, write_workbook


def seats(name, results=(None,) * 7):
    return [
        {"Game": name, "Power": power, "Player": player, "Result": result}
        for power, player, result in zip(POWERS, SEVEN, results, strict=True)
    ]


def edited(path, *edits):
    path.write_bytes(apply(path.name, path.read_bytes(), edits))
    ledger = loading.load(book_of(path.name, path.read_bytes()))
    assert [str(each) for each in ledger.problems if each.level == "error"] == []
    return ledger


@pytest.fixture(params=["a row a game", "a row a player"])
def book(request, tmp_path):
    """One game, still being played."""
    return write_workbook(tmp_path / "club.xlsx", [game("G1", None)] if "game" in request.param else seats("G1"))


def test_a_game_is_added(book):
    players = ["Hal Hay (res 1903) > Ann Able", *SEVEN[1:]]
    added = game("G2", "A/E", players, centres=[10, 12, 12, 0, 0, 0, 0], Finished=date(2020, 3, 1), Event="Cup")
    new = edited(book, AddGames([added])).games[1]
    assert (new.name, new.sharers, new.finished, new.event) == ("G2", (0, 1), date(2020, 3, 1), "Cup")
    assert (new.rated, new.centres) == (tuple(SEVEN), (10, 12, 12, 0, 0, 0, 0))
    assert new.seats[0][0][:3:2] == ("Hal Hay", 1903)


def test_a_game_is_ended_corrected_and_voided(book):
    (ended,) = edited(book, SetGame(1, {"Result": "France", "France centres": 18, "Finished": date(2020, 1, 5)})).games
    assert (ended.sharers, ended.centres[2], ended.finished) == ((2,), 18, date(2020, 1, 5))
    assert edited(book, SetGame(1, {"Result": "E/T", "France centres": None})).games[0].sharers == (1, 6)
    assert edited(book, SetGame(1, {"Status": "void"})).games[0].status == "void"


def test_rows_all_down_a_long_sheet_are_typed_in_and_the_rest_stay(tmp_path):
    path = write_workbook(tmp_path / "club.xlsx", [game(f"G{at}", "Italy") for at in range(60)])
    changes = [SetGame(row, {"Result": "France"}) for row in range(1, 61, 3)]
    games = edited(path, *changes, AddGames([game("G60", "France"), game("G61", "Italy")])).games
    assert [(each.name, each.sharers) for each in games] == [(f"G{at}", (4 if at % 3 else 2,)) for at in range(62)]


def test_missing_sheets_rows_and_columns_are_added(book):
    ledger = edited(
        book, AddRows("Players", [{"Player": "Zed"}]), SetSetting("Stake", 30), SetSetting("Latest issue", "007")
    )
    assert (list(ledger.players), ledger.settings.stake, ledger.settings.latest_issue) == (["Zed"], 30, "007")
    ledger = edited(
        book, SetRow("Players", 1, {"Also known as": "Z"}), SetSetting("Stake", 20), SetSetting("Order", "rows")
    )
    assert (ledger.players["Zed"].aliases, ledger.settings.stake, ledger.settings.order) == (("Z",), 20, "rows")


def test_a_new_setting_is_not_taken_for_a_rank(tmp_path):
    rows = [["Setting", "Value"], ["Stake", 40], [], ["ANTARES rank", "Points", "Years"], ["Novice", 0, 0]]
    path = write_workbook(tmp_path / "club.xlsx", [game("G1", "F")], settings=rows)
    settings = edited(path, SetSetting("Entry rating", 1000)).settings
    assert (settings.entry_rating, settings.stake, len(settings.rank_table)) == (1000, 40, 1)


@pytest.mark.slow
def test_a_folded_column_opens_for_its_first_value_and_the_others_stay_folded(template):
    def folded():
        sheet = openpyxl.load_workbook(template)["Games"]
        spans = [range(each.min, each.max + 1) for each in sheet.column_dimensions.values() if each.hidden]
        return {sheet.cell(4, column).value for span in spans for column in span}

    before = folded()
    edited(template, SetGame(4, {"Press": "none", "Variant": None}))
    assert {"Press", "Variant"} <= before and folded() == before - {"Press"}


@pytest.mark.slow
def test_only_the_sheet_that_is_typed_on_changes(template):
    before = parts(template)
    edited(template, TypeCell("Games", 4, 0, "First"))
    changed = {name for name, xml in parts(template).items() if xml != before[name]}
    assert len(changed - {"xl/workbook.xml"}) == 1
    assert read_sheet(template, "Games")[4][0] == "First"


def test_a_time_of_day_is_kept(tmp_path):
    path = write_workbook(tmp_path / "club.xlsx", [game("G1", "F")])
    edited(path, SetGame(1, {"Finished": datetime(2020, 1, 5, 18, 30)}))
    assert read_sheet(path, "Games")[1][-1] == datetime(2020, 1, 5, 18, 30)


def test_a_formula_or_a_sheet_of_the_keepers_is_never_typed_over(book):
    with editing(book) as workbook:
        workbook["Games"]["A2"] = '="G"&1'
        workbook.create_sheet("Entrants").append(["Who has paid"])
    with pytest.raises(dipxl.Refusal, match="Games!A2 is a formula"):
        apply(book.name, book.read_bytes(), [TypeCell("Games", 1, 0, "G9")])
    with pytest.raises(dipxl.Refusal, match="your own"):
        apply(book.name, book.read_bytes(), [AddRows("Entrants", [{"Event": "Cup", "Player": "Ann"}])])


def test_a_new_result_replaces_one_that_was_marked_on_a_player(tmp_path):
    path = write_workbook(tmp_path / "club.xlsx", [game("G1", None, ["Ann Able (won F09)", *SEVEN[1:]])])
    assert edited(path, SetGame(1, {"Result": "E/F"})).games[0].sharers == (1, 2)
