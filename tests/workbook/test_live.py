"""Live equals what an Update would give, to the point, or it shows no figures and says what needs an Update.

Its formulas are worked out by LibreOffice, Gnumeric, IronCalc and formualizer. They have not been run in Excel.
"""

import random
import re
import shutil
import subprocess
from datetime import date, datetime
from functools import partial
from pathlib import Path

import pytest

from dipxl.jobs import adding, pipeline
from dipxl.model import update_record
from dipxl.model.problems import Refusal
from dipxl.workbook.file.book import FileBook
from dipxl.workbook.file.workbook import EditableBook
from dipxl.workbook.stock.drawing import live
from tests import engines, keeper
from tests.keeper import HEADERS, NAMES, Keeper, history, is_showing
from tests.support import POWERS, SEVEN, editing, game, read_report, run, write_workbook

pytestmark = pytest.mark.slow


@pytest.fixture
def look(tmp_path):
    """Gives Live's line in the quickest engine, having checked any figures against a real Update."""
    recalculated = partial(engines.in_ironcalc, pytest.importorskip("ironcalc"))
    return lambda club: club.look(recalculated, tmp_path / "club.xlsx")


def edit(club, seed, edits=keeper.ORDINARY):
    dice = random.Random(seed)
    for each in dice.sample(edits, len(edits)):
        each(dice, club)
    return club


def with_part(data, sheet, change):
    book = EditableBook(data)
    part = book.workbook.sheets[sheet]
    book.package.put(part, [change(book.package.read(part))])
    return book.saved()


def part_of(data, sheet):
    book = EditableBook(data)
    return book.package.read(book.workbook.sheets[sheet])


def test_every_engine_follows_ordinary_edits_on_any_layout(recalculated, tmp_path):
    headers = random.Random(1).sample(HEADERS, len(HEADERS))
    club = edit(Keeper(history(1, 30), headers=headers, titles=2), 1, keeper.ORDINARY * 2)
    assert is_showing(club.look(recalculated, tmp_path / "club.xlsx"))


@pytest.mark.parametrize(
    "settings",
    [
        {"Rounding": "exact"},
        {"Order": "rows", "Handicap": 0.125, "Stake": 30},
        {"Order": "boardman", "Minimum games": 12, "List inactive players": "no"},
        {"From": date(2001, 1, 5), "To": date(2001, 1, 25)},
    ],
    ids=str,
)
def test_ordinary_edits_are_followed_under_each_setting(look, settings):
    games = history(2, 30)
    for row, name in zip(games[::4], ["1999C", "1968CF", "1968Z", "2001A", "1968AB"], strict=False):
        row["Game"] = name
    assert is_showing(look(edit(Keeper(games, settings), len(str(settings)), keeper.ORDINARY * 2)))


def test_slips_give_exact_figures_or_the_line(look):
    club, dice, lines = Keeper(history(3, 12)), random.Random(3), []
    for _ in range(10):
        club.games = history(3, 12)
        keeper.slip(dice, club)
        lines.append(look(club))
    assert all(is_showing(line) or re.match(r"Row \d+ of Games", line) for line in lines)
    assert not all(map(is_showing, lines))


def test_a_row_that_was_read_counts_whatever_its_wording(look):
    games = history(4, 12)
    games[1] = game("Игра", "Solo - Cat", Finished="2 Jan 2001")
    games[2] = game("68cf", "3-way draw: E, F & T", [*SEVEN[:6], "Al Ash (res F02), Di Dee"], Finished=2001)
    games[3] = game("Marks", None, ["Ann Able (won)", *SEVEN[1:]], Finished=datetime(2001, 1, 4, 20, 15))
    club = Keeper(games)
    club.games.reverse()
    club.games[-3]["Result"] = "Turkey"
    assert is_showing(look(club))


def test_a_long_list_follows_its_latest_games_and_fifty_more(look):
    club, dice = Keeper(history(5, 270)), random.Random(5)
    club.games[21]["Result"] = keeper.plain_result(dice, club.games[21])
    club.games += [keeper.plain_game(dice, f"New {at}", date(2002, 1, 1), NAMES[10:60]) for at in range(50)]
    assert is_showing(look(club))
    club.games[-1]["Finished"] = date(2001, 1, 2)
    assert look(club).startswith("Row 321 of Games needs an Update")
    club.games[-1]["Finished"], club.games[3]["Status"] = None, "void"
    assert "rows 1 to 21" in look(club)


def test_of_more_than_300_players_those_who_move_are_shown(look):
    pool = [f"{name}{ending}" for ending in ("", "son", "ley") for name in NAMES[2:]]
    club = Keeper(history(6, 265, pool))
    club.games.append(game("New", "E/F", [*(club.games[0][power] for power in POWERS[:3]), *SEVEN[3:]]))
    club.games[-1] |= {"England": "Old Timer", "France": "Annie"}
    del club.games[-9]
    line = look(club)
    assert is_showing(line) and "only those who move" in line


def test_a_reversal_is_kept_and_the_games_before_it_wait_for_an_update(look):
    games = history(7, 12)
    games.insert(8, {"Game": "G3", "Finished": games[7]["Finished"], "Status": "reversal"})
    club = Keeper(games)
    del club.games[-1]
    assert is_showing(look(club))
    del club.games[2]
    assert "row 4 of Games" in look(club)


def test_stake_handicap_and_entry_are_followed_and_another_setting_is_named(look):
    club = Keeper(history(8, 12), {"Order": "date"})
    club.settings |= {"Stake": 40, "Handicap": 15, "Entry rating": 1000}
    assert is_showing(look(club))
    club.settings["Order"] = "rows"
    assert look(club).startswith("Order, on Settings, has changed")


def test_naming_the_list_leaves_the_figures(look):
    club = Keeper(history(8, 12), {"List name": "Ours", "Order": "date"})
    club.settings |= {"List name": "Red Lion Club", "Stake": 40}
    assert is_showing(look(club))
    club.settings["Order"] = "rows"
    assert look(club).startswith("Order, on Settings, has changed")


def test_the_empty_workbook_is_named_and_then_shows_a_first_game(office, tmp_path):
    path = shutil.copy(Path(__file__).parents[2] / "workbooks" / "empty.xlsx", tmp_path)
    with office.editing(path, save=False):
        office.put("Settings", "B5", " Red Lion Club")
        office.type("Games", "A5:J5", [["G1", None, "Austria", *SEVEN]])
        assert office.shown("Live", "A1") == "Red Lion Club: Live"
        assert office.values("Live", "A6:C6") == [[1, SEVEN[0], 900]]


def test_a_change_to_players_gives_the_line(look):
    club = Keeper(history(8, 5))
    club.sheets["Players"].append([NAMES[3], NAMES[4]])
    assert look(club).startswith("Players has changed")


@pytest.mark.parametrize(
    ("club", "words"),
    [
        (lambda: Keeper(history(9, 5), {"System": "Skill"}), "the System Skill"),
        (lambda: Keeper(history(9, 5), {"Inactive after": 6}), "Inactive after"),
        (lambda: Keeper(history(9, 5), Lists=[["List", "Event"], ["Main", "not Cup"]]), "row Main"),
        (lambda: Keeper([], headers=["Game", "Power", "Player", "Result"]), "one row per player"),
        (lambda: Keeper(history(9, 5), headers=[*HEADERS, "Sparta", "Powers"]), "other maps"),
        (lambda: Keeper(history(9, 5), headers=[*HEADERS, "Draw with"]), "Draw with"),
        (lambda: Keeper([game("A", "Frnace")], {"Games with errors": "set aside"}), "set aside"),
        (lambda: Keeper([game("A", "Frnace")]), "found errors"),
    ],
)
def test_what_live_cannot_follow_is_stored_as_its_line(club, words):
    facts = [row[0] for row in FileBook("club.xlsx", club().data).read("Live Figures").rows if row]
    assert any(words in str(fact) for fact in facts)


def test_an_update_that_did_not_renew_the_figures_leaves_the_line(look):
    club = Keeper(history(10, 5))
    stamp = update_record.fact_cell("live stamp").encode()
    club.data = with_part(club.data, "Last Update", partial(re.sub, rb'<c r="%b".*?</c>' % stamp, b""))
    assert look(club) == "Live needs an Update before it can show figures."


def test_an_update_clears_every_stored_value_and_a_second_changes_nothing():
    club = Keeper(history(11, 5))
    for sheet in ("Live", "Live Workings"):
        club.data = with_part(club.data, sheet, partial(re.sub, rb"</f>(?:<v ?/>|<v></v>)?", b"</f><v>612</v>"))
    club.update()
    assert b">612<" not in part_of(club.data, "Live")
    assert part_of(club.data, "Live Workings") == live.workings_xml()
    assert not pipeline.update(FileBook("club.xlsx", club.data)).changed


def test_the_formulas_keep_within_excels_limits():
    formulas = re.findall(r"<f[^>/]*>([^<]+)</f>", live.workings_xml().decode())
    assert len(formulas) > 100
    for text in formulas:
        assert len(text) < 8192 and all(len(each) <= 257 for each in re.findall(r'"[^"]*"', text))
        depth = 0
        for bracket in re.findall(r"[()]", re.sub(r'"[^"]*"', "", text)):
            depth += 1 if bracket == "(" else -1
            assert depth < 64


def test_live_adds_less_than_500_kb(tmp_path):
    path = write_workbook(tmp_path / "club.xlsx", history(12, 250))
    assert run("update", path).status == 0
    without = path.stat().st_size
    assert run("add", path, "Live").status == 0
    assert {"Live", "Live Workings", "Live Figures"} <= set(FileBook("club", path.read_bytes()).sheet_names())
    assert path.stat().st_size - without < 500_000


def test_a_further_list_called_live_keeps_its_sheet(tmp_path):
    path = write_workbook(tmp_path / "club.xlsx", history(13, 5), lists=[["List"], ["Live"]])
    assert [run("update", path).status for _ in range(2)] == [0, 0]
    assert "Live Workings" not in FileBook("club", path.read_bytes()).sheet_names()
    with pytest.raises(Refusal):
        adding.add("club.xlsx", path.read_bytes(), ["Live"])


def test_a_new_list_is_not_written_over_live():
    club = Keeper(history(13, 5), Lists=[["List"], ["Live"]])
    assert any("has a sheet called Live" in each.message for each in club.before.problems)
    assert b"Live Workings" in part_of(club.data, "Live")


@pytest.mark.parametrize("name", ["Live Figures", "live workings"])
def test_nor_over_one_of_its_hidden_sheets(name):
    club = Keeper(history(13, 5), Lists=[["List"], [name]])
    assert any(f"has a sheet called {name.title()}" in each.message for each in club.before.problems)
    assert b"Rank" not in part_of(club.data, name.title())


def test_a_keepers_own_sheet_named_like_a_hidden_one_stays_his():
    club = Keeper(history(14, 5), **{"Live Figures": [["mine"]]})
    assert FileBook("club.xlsx", club.data).read("Live Figures").rows == [["mine"]]


@pytest.mark.office
def test_real_edits_in_libreoffice_and_the_loss_of_sheets(office, tmp_path):
    club, path = Keeper(history(15, 20)), tmp_path / "club.xlsx"
    path.write_bytes(club.data)
    with office.editing(path):
        office.delete_rows("Games", 2, 1)
        office.insert_rows("Games", 2, 1)
        office.type("Games", "A2:J2", [["Fresh", None, *SEVEN, "Cat Clark"]])
        office.sort("Games", "A2:P21", 4)
        shown = {cells: office.values("Live", cells) for cells in ("A2", "A6:I355")}
        office.rename_sheet("Games", "Old games")
        assert "cannot find Games" in office.shown("Live", "A2") and not office.shown("Live", "B6")
        office.rename_sheet("Old games", "Games")
        for sheet in ("Last Update", "Live Figures", "Live Workings"):
            office.delete_sheet(sheet)
            assert "Update" in office.shown("Live", "A2") and not office.shown("Live", "B6")
    book = FileBook("club.xlsx", path.read_bytes())
    outcome = pipeline.update(book)
    typed = engines.Recalculated(lambda _, left, top, right, bottom: shown["A2" if top == 2 else "A6:I355"])
    assert is_showing(keeper.check(typed, outcome, club.before))
    path.write_bytes(book.data)
    assert is_showing(keeper.check(engines.in_libreoffice(office, path), outcome, outcome))
    office.close()


def strangers(count):
    return [game(f"G{at}", "Italy", [f"Stranger {at}{each}" for each in "abcdefg"]) for at in range(count)]


def print_area(data):
    return EditableBook(data).workbook.defined_names("Live").get("_xlnm.Print_Area", "").rpartition("!")[2]


@pytest.mark.parametrize(("games", "pages"), [(2, 1), (9, 2)])
def test_live_prints_every_player_and_no_empty_page(resave, tmp_path, games, pages):
    if not shutil.which("pdftotext"):
        pytest.skip("poppler (pdftotext) is not installed")
    (path := tmp_path / "club.xlsx").write_bytes(Keeper(strangers(games), Players=[["Player"]]).data)
    paper = subprocess.run(["pdftotext", resave(path, "pdf"), "-"], capture_output=True, encoding="utf-8").stdout
    printed = [page for page in paper.split("\f") if "Latest game" in page]
    assert len(printed) == pages and all("Stranger" in page for page in printed)
    assert len(set(re.findall(r"Stranger \w+", "".join(printed)))) == 7 * games


def test_live_says_when_newcomers_have_taken_it_past_its_print_area(look):
    club = Keeper(strangers(6), Players=[["Player"]])
    assert is_showing(line := look(club)) and "print" not in line
    club.games = strangers(7)
    assert is_showing(line := look(club)) and line.endswith(" Only the first 42 lines print.")


def test_an_earlier_live_is_still_ours_and_gets_its_print_area(tmp_path):
    path = Path(shutil.copy(Path(__file__).parents[1] / "formats" / "format-2-release-3.xlsx", tmp_path))
    assert print_area(path.read_bytes()) == "$A$1:$I$355"
    assert run("update", path).status == 0 and print_area(path.read_bytes()) == "$A$1:$I$45"
    assert not [row for row in read_report(path, "Checks") if row["Sheet"] == "Live"]
    assert part_of(path.read_bytes(), "Live Workings") == live.workings_xml()


@pytest.mark.parametrize(("typed", "fitted"), [("$A$1:$E$20", "$A$1:$E$45"), ("$G$5:$I$12", "$G$5:$I$12")])
def test_a_keepers_print_area_keeps_its_columns_and_its_start(typed, fitted):
    club = Keeper(strangers(1))
    book = EditableBook(club.data)
    book.workbook.define("Live", "_xlnm.Print_Area", typed)
    club.data = book.saved()
    club.update()
    assert print_area(club.data) == fitted


def test_a_row_inserted_above_the_list_costs_nobody_his_printed_line(tmp_path):
    (path := tmp_path / "club.xlsx").write_bytes(Keeper(strangers(1)).data)
    with editing(path) as book:
        book["Live"].insert_rows(1)
    assert run("update", path).status == 0 and print_area(path.read_bytes()) == "$A$1:$I$355"
