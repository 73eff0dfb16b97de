"""What a new workbook keeps of the file that it is started from."""

import io
from datetime import date, datetime

import openpyxl
import pytest
from openpyxl.comments import Comment

from dipxl.jobs import starting
from dipxl.model.grid import Fault, Grid
from dipxl.model.problems import DataError
from dipxl.workbook.file.book import FileBook
from dipxl.workbook.memory import Grids
from tests.reading.importers.samples import sample, source
from tests.support import POWERS, SEVEN, as_rows, editing, game, read_report, run, sheets, write_workbook


def started(games, overrides=None, **others):
    grids = [Grid(name, rows) for name, rows in sheets(games, **others).items()]
    return starting.from_source("new.xlsx", Grids("old.csv", *grids), overrides=overrides)


def opened(made):
    return openpyxl.load_workbook(io.BytesIO(made.data))


def seats(name, players=SEVEN, powers=POWERS, **more):
    return [
        {"Game": name, "Power": power, "Player": player, "Result": "loss" if at else "win"} | more
        for at, (power, player) in enumerate(zip(powers, players, strict=False))
    ]


def test_comments_follow_their_cells(tmp_path, validate):
    old = write_workbook(tmp_path / "old.xlsx", seats("G"), players=[{"Player": "Ann Able"}])
    with editing(old) as workbook:
        workbook["Games"].insert_rows(1)
        for sheet, cell, words in (("Games", "C4", "Standby"), ("Games", "A1", "Title"), ("Players", "A2", "Moved")):
            workbook[sheet][cell].comment = Comment(words, "Max")
    assert run("new", tmp_path / "new.xlsx", "--from", old).status == 0 and not validate(tmp_path / "new.xlsx")
    new = openpyxl.load_workbook(tmp_path / "new.xlsx")
    assert (new["Games"]["E5"].value, new["Games"]["E5"].comment.text) == ("Bob Baker", "Standby")
    assert new["Players"]["A5"].comment.text == "Moved"
    assert ("Comment on Games!A1:", "Title") in list(new["Old notes"].values)


@pytest.mark.slow
def test_a_cell_is_never_cut_without_saying_so():
    long = "word " * 8000 + "end"
    made = started([game("G", "F", Story=long)])
    assert "Cut to the 32,767 characters" in made.notes[0]
    assert "".join(row[0] for row in list(opened(made)["Old notes"].values)[1:]) == long


@pytest.mark.slow
@pytest.mark.parametrize(
    "cell", ["=1+1", "007", "a\x01b\r\nc", "_x000D_", " <&> ", "#N/A", Fault("#DIV/0!"), True, 0.1 + 0.2]
)
def test_a_keepers_cell_reads_back_as_it_was(cell):
    rows = FileBook("", started([game("G", "F", Story=cell)]).data).read("Games").rows
    found = rows[4][rows[3].index("Story")]
    assert (type(found), found) == (type(cell), cell)


@pytest.mark.slow
def test_a_longer_rank_table_moves_the_later_settings_with_their_dropdowns():
    ranks = [[f"Rank {at}", at, at] for at in range(20)]
    settings = Grid("Settings", [["Setting", "Value"], ["Stake", 20], [], ["ANTARES rank", "Points", "Years"], *ranks])
    made = starting.from_source("new.xlsx", Grids("old", Grid("Games", as_rows([game("G", "F")])), settings))
    sheet = opened(made)["Settings"]
    assert [list(row) for row in sheet.values if str(row[0]).startswith("Rank ")] == ranks
    choices = {
        sheet[str(rule.sqref)].offset(0, -1).value: rule.formula1 for rule in sheet.data_validations.dataValidation
    }
    assert "set aside" in choices["Games with errors"]


def test_ids_other_maps_and_faulty_games_keep_a_row_a_player():
    rows = [row | {"Player ID": at + 1} for at, row in enumerate(seats("G1"))]
    rows += [row | {"Player ID": at + 11} for at, row in enumerate(seats("G2", SEVEN[:2], ["Rome", "Egypt"]))]
    made = started([*rows, *seats("G3", Result="win")])
    first, second, third = made.outcome.standings.ledger.games
    assert "Ann Able" in first.rated and "Ann Able" not in second.rated and set(second.map.powers) == {"Rome", "Egypt"}
    assert third.status == "unreadable" and not made.notes


def test_a_dump_with_no_powers(tmp_path, validate):
    made = starting.from_source("new.xlsx", source(sample("webdiplomacy-dump.txt")))
    (tmp_path / "new.xlsx").write_bytes(made.data)
    assert [row["Rating"] for row in read_report(tmp_path / "new.xlsx", "Ratings")[:3]] == [725, 725, 550]
    assert made.columns == ["file.txt was read as a webDiplomacy dump."] and not validate(tmp_path / "new.xlsx")


@pytest.mark.slow
def test_the_further_sheets_come_along():
    others = {
        "lists": [{"List": "Cup list", "Event": "Cup"}],
        "maps": [{"Map": "Duel", "Powers": "Rome; Egypt"}],
        "events": [{"Event": "Cup", "Scoring": "draw size"}],
        "entrants": [{"Event": "Cup", "Player": "Ann Able"}],
    }
    made = started([game("G", "F", Event="Cup")], **others)
    for name, [row] in others.items():
        assert list(opened(made)[name.title()].values) == [tuple(row), tuple(row.values())]
    assert "Cup list" in made.outcome.tables and not made.notes


@pytest.mark.slow
def test_dates_keep_all_that_they_said():
    typed = ["3-5 May 2019", "2020-07-01 18:00", "25 March 2021"]
    made = started([game(f"G{at}", POWERS[at], Finished=each) for at, each in enumerate(typed)])
    kept = [row[1] for row in list(opened(made)["Games"].values)[4:]]
    assert kept == ["3-5 May 2019", datetime(2020, 7, 1, 18), datetime(2021, 3, 25)]


def test_a_column_that_the_keeper_has_explained_and_names_in_two_columns():
    players = [["First name", "Surname", "Opening rating"], ["Ann", "Able", 700]]
    made = started([game("G", "F", Fin="5 May 2019")], {"Column: Fin": "Finished"}, players=players)
    ledger = made.outcome.standings.ledger
    assert ledger.games[0].finished == date(2019, 5, 5) and list(ledger.players) == ["Ann Able"]
    assert any("Fin" in line and "Finished" in line for line in made.columns)


def test_results_under_an_unknown_header_are_asked_about_once():
    games = as_rows([{"Game": "G", **dict(zip(POWERS, SEVEN, strict=True)), "Date": "5 May 2019", "Best": SEVEN[2]}])
    with pytest.raises(DataError) as raised:
        started(games)
    assert ["Column: Best" in each.message for each in raised.value.problems] == [True]
    assert started(games, {"Column: Best": "Result"}).outcome.standings.games[0].sharers == (2,)


def test_a_column_of_draws_that_was_put_into_the_result_draws_no_warning():
    seated = dict(zip(POWERS, SEVEN, strict=True))
    outcome = started(
        as_rows([{"Game": "G", **seated, "Solo": "France"}, {"Game": "H", **seated, "Draw": "E/F"}])
    ).outcome
    assert [game.sharers for game in outcome.standings.games] == [(2,), (1, 2)]
    assert [each for each in outcome.problems if each.level != "note"] == []


@pytest.mark.slow
@pytest.mark.parametrize("is_by_player", [False, True])
def test_a_comment_follows_its_player_to_the_new_games_sheet(tmp_path, is_by_player):
    seats = [{"Game": "G1", "Power": power, "Player": name} for power, name in zip(POWERS, SEVEN, strict=True)]
    seats = [seat | {"Result": "win" if seat["Power"] == "France" else "loss"} for seat in seats]
    old = write_workbook(tmp_path / "old.xlsx", as_rows(seats) if is_by_player else [game("G1", "France")])
    with editing(old) as workbook:
        [cell] = [cell for row in workbook["Games"].rows for cell in row if cell.value == SEVEN[3]]
        cell.comment = Comment("Paid late", "Max")
    assert run("new", tmp_path / "new.xlsx", "--from", old).status == 0
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "new.xlsx")["Games"].rows for cell in row]
    assert [(cell.value, cell.comment.text) for cell in cells if cell.comment] == [(SEVEN[3], "Paid late")]
