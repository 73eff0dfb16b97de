"""What an Update leaves in the workbook, and what it tells the keeper."""

import openpyxl
import pytest
from openpyxl.workbook.protection import WorkbookProtection

import dipxl
from dipxl.changes.lineage.records import records_of
from dipxl.changes.lineage.tokens import token_of, tokens_in
from tests.changes.keepers import Kept
from tests.changes.layouts import by_player
from tests.changes.test_stored_lineage import in_plain
from tests.changes.test_three_way import GAMES, OTHERS
from tests.support import editing, game, ledger, random_games, read_report, read_sheet, run, write_workbook


@pytest.fixture
def book(tmp_path):
    return Kept(write_workbook(tmp_path / "league.xlsx", GAMES)).update()


def writes_nothing(book):
    before = book.path.read_bytes()
    run("update", book.path)
    return book.path.read_bytes() == before


def test_a_game_that_has_ended_takes_one_line(book):
    book.add(game("D", None, OTHERS)).update()
    book.set("D", Result="Italy", Event="Cup", GM="Gil").update()
    assert '1 game filled in.\n  D: filled in Result "Italy", Event and GM\n' in book.ran.out


def test_a_game_that_has_only_a_number_is_not_taken_for_a_count(book):
    assert "Added game 9: Italy" in book.add(game("9", "Italy", OTHERS)).update().ran.out
    assert '  Game 9, Result: "Italy" -> "Turkey"' in book.set("9", Result="Turkey").update().ran.out


def test_a_what_if_is_not_announced_as_a_result(book):
    assert "Added A: what-if\n" in book.add({"Game": "A", "Result": "Italy", "Status": "what-if"}).update().ran.out


@pytest.mark.slow
def test_the_keeper_is_shown_what_changed(book):
    assert "Edits" not in openpyxl.load_workbook(book.add(game("D", "Italy", OTHERS)).update().path)
    book.set("A", Result="Turkey").delete("B").update()
    assert 'Since the last Update: 1 game corrected and 1 removed.\n  A, Result: "France" -> "Turkey"' in book.ran.out
    assert [list(row.values()) for row in read_report(book.path, "Edits")] == [
        [2, "A", "corrected", "Result", "France", "Turkey"],
        [2, "B", "removed", "Result", "France", None],
        [1, "D", "added", "Result", None, "Italy"],
    ]
    assert "A and B; see Edits" in read_sheet(book.path, "Checks")[1][0]
    assert writes_nothing(book) and not dipxl.update(book.path).edits


@pytest.mark.slow
def test_errors_and_a_sort_leave_the_record_alone(tmp_path):
    book = Kept(write_workbook(tmp_path / "league.xlsx", random_games(1, 5))).update()
    record = read_sheet(book.path, "Lineage")
    book.change(lambda rows: [dict(reversed(row.items())) for row in reversed(rows)]).update()
    book.change(lambda rows: [rows[0] | {"Result": "Spain"}, *rows[1:]])
    assert run("update", book.path).status == 1 and writes_nothing(book)
    assert read_sheet(book.path, "Lineage") == record


@pytest.mark.slow
@pytest.mark.parametrize("layout", [list, by_player])
def test_nothing_that_was_deleted_is_kept(tmp_path, layout):
    games = [GAMES[0] | {"Notes": "Secret note", "Secret header": "Secret cell", "Turkey": "Secret Player"}, *GAMES[1:]]
    games[1] = games[1] | {"GM": "Secret Master"}
    sheets = {"players": [{"Player": "Secret Player", "Email": "Secret mail"}], "applicants": [{"Player": "Secret Al"}]}
    book = Kept(write_workbook(tmp_path / "league.xlsx", layout(games), **sheets)).update()
    record = in_plain(book.path)
    assert "Bob Baker" in record and not any(
        words in record for words in ("note", "header", "cell", "mail", "Secret Al")
    )
    book.change(lambda _: layout([games[0] | {"Austria": "Secret Other"}, *games[1:]])).update()
    book.change(lambda _: layout(GAMES)).delete("Secret Player", "Players").delete("Secret Al", "Applicants").update()
    assert "Secret" not in Kept(book.path).change(lambda rows: rows).text() + in_plain(book.path)


@pytest.mark.slow
def test_it_grows_slowly_and_is_the_same_every_time(tmp_path):
    books = [Kept(write_workbook(tmp_path / f"{name}.xlsx", random_games(1, 30))).update() for name in "ab"]
    assert read_sheet(books[0].path, "Lineage") == read_sheet(books[1].path, "Lineage")
    sizes = [len(str(read_sheet(books[0].set("G1", Notes=f"Note {at}").update().path, "Lineage"))) for at in range(10)]
    assert sizes[-1] - sizes[-2] < 20


@pytest.mark.slow
def test_the_keepers_own_sheets_of_those_names_stay_his(tmp_path):
    mine = Kept(write_workbook(tmp_path / "mine.xlsx", GAMES, lineage=[["Mine", 1]], edits=[["Mine", 2]])).update()
    assert mine.merge(mine.copy("theirs").set("A", Result="Italy").update()) == 0
    assert [read_sheet(mine.path, name) for name in ("Lineage", "Edits")] == [[["Mine", 1]], [["Mine", 2]]]
    assert read_report(mine.path, "Edits 2")[0]["Now"] == "Italy"


@pytest.mark.slow
def test_a_protected_structure_does_not_stop_an_update(book):
    with editing(book.path) as opened:
        del opened["Lineage"]
        opened.security = WorkbookProtection(lockStructure=True)
    assert "Lineage" not in book.set("A", Result="Italy").update().ran.err and writes_nothing(book)


@pytest.mark.slow
def test_it_stays_out_of_the_players_copy_and_of_a_new_workbook(book, tmp_path):
    book.set("A", Result="Italy").update()
    run("bulletin", book.path, "-o", tmp_path / "players.xlsx")
    assert {"Lineage", "Edits"}.isdisjoint(openpyxl.load_workbook(tmp_path / "players.xlsx").sheetnames)
    ran = run("new", tmp_path / "new.xlsx", "--from", book.path)
    assert "Lineage" not in ran.out + ran.err and "Edits" not in openpyxl.load_workbook(tmp_path / "new.xlsx")


def test_libreoffice_keeps_it(book, resave):
    book.set("A", Event='a_b "é" <&>  =1', Last_year=1908).update()
    resaved = Kept(resave(book.path))
    record = read_sheet(resaved.path, "Lineage")
    assert "Since" not in resaved.update().ran.out and read_sheet(resaved.path, "Lineage") == record
    assert "Lineage" not in resaved.ran.err


@pytest.mark.parametrize("layout", [list, by_player])
def test_the_quick_way_to_a_line_agrees_with_the_plain_one(layout):
    games = random_games(2, 20)
    games[3] |= {"Austria": "Ann > Zed", "England centres": 1, "Paid": True, "Notes": " "}
    games[4] |= {"Austria centres": 0, "Notes": "A  note", "Paid": 1, "Event": "Cup", "Result": None, "Finished": None}
    rows = layout(games)
    if layout is by_player:
        rows[0]["Result"], rows[8]["Result"], rows[16]["Out"] = "eliminated", "void", 1905
    records = records_of(ledger(rows))["Games"]
    for row, line in records.lines.items():
        assert tokens_in(line) == {key: token_of(each.cell, each.kind) for key, each in records.cells(row).items()}
        assert line.split("\t") == sorted(line.split("\t"))
