"""The engine's own messages get the buttons that act on them, and saying what a column is leaves no twin."""

from datetime import date

import openpyxl
import pytest
from openpyxl.worksheet.table import Table

from tests.page.calling import Page, column
from tests.support import SEVEN, as_rows, editing, game, read_sheet, run, write_csv, write_workbook

ANN, BOB, *_ = SEVEN
OTHERS = [f"Newcomer {letter}" for letter in "TUVWXYZ"]
DATED = [game("G1", "Austria", Xyz=date(2020, 1, 2)), game("G2", "Italy", OTHERS, Xyz=date(2020, 1, 1))]


def check(page, words):
    """The one problem whose message has these words, or None."""
    problems = page.do("checks.show", kind="", most=100)["problems"]
    return next((each for each in problems if words in each["message"]), None)


def labels(message):
    return [each["label"] for each in message["remedies"]]


def with_sheet(path, name, rows):
    with editing(path) as book:
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return path


def renamed(cells, old, new):
    return {new if header == old else header: cell for header, cell in cells.items()}


@pytest.mark.parametrize(
    ("games", "players", "words", "label"),
    [
        (DATED, [], "holds dates", "Read it as Finished"),
        (DATED, [], "holds dates", "Leave it as my own"),
        ([renamed(game("G1", "Italy"), "Germany", "Germny")], [], "a slip for Germany", "Read it as Germany"),
        ([game("G1", "Italy", Outcome_type="3-way draw")], [], "rated as a win", "Leave it as my own"),
        ([game("G1", "Italy")], [{"Player": ANN, "Privat": "yes"}], "meant as Private", "Read it as Private"),
        ([game("G1", "Italy")], [{"Player": ANN, "Start rating": 9}], "meant as Opening", "Leave it as my own"),
    ],
)
def test_a_button_settles_advice_about_a_column(tmp_path, games, players, words, label):
    page = Page(write_workbook(tmp_path / "club.xlsx", as_rows(games), players=players or None))
    remedies = {each["label"]: each for each in check(page, words)["remedies"]}
    assert remedies["Go to Columns"]["screen"] == "columns"
    name, typed = remedies[label]["setting"]
    page.do("settings.set_one", name=name, typed=typed)
    assert not check(page, words) and page.ratings()


def test_a_button_leaves_a_sheet_of_other_games_alone(tmp_path):
    path = write_workbook(tmp_path / "club.xlsx", [game("G1", "Italy")])
    page = Page(with_sheet(path, "Old games", as_rows([game("G0", "Turkey", OTHERS)])))
    stray = check(page, "that Games lacks")
    assert labels(stray) == ["Leave it as my own", "Go to Import games"]
    name, typed = stray["remedies"][0]["setting"]
    page.do("settings.set_one", name=name, typed=typed)
    assert not check(page, "that Games lacks")


def test_a_button_types_the_setting_that_a_message_names(tmp_path):
    games = [game("G1", "Austria", Finished=date(2020, 1, 2)), game("G2", "Italy", Finished=date(2020, 1, 1))]
    page = Page(write_workbook(tmp_path / "club.xlsx", games, settings={"Order": "rows"}))
    name, typed = check(page, "Order is rows")["remedies"][0]["setting"]
    page.do("settings.set_one", name=name, typed=typed)
    assert (name, typed) == ("Order", "date") and not check(page, "Order is rows")


def test_advice_about_lists_leads_to_their_screen(tmp_path):
    games = [game("G1", "Austria", Press="full"), game("G2", "Italy", Press="none")]
    assert labels(check(Page(write_workbook(tmp_path / "club.xlsx", games)), "rated together")) == [
        "Go to Further lists"
    ]


def test_a_column_that_is_lacking_can_be_added(tmp_path):
    seats = {header: cell for header, cell in game("G1", None).items() if header != "Result"}
    page = Page(write_workbook(tmp_path / "club.xlsx", [list(seats), list(seats.values())]))
    lacking = check(page, "There is no Result column")
    page.do("columns.add", sheet=lacking["spot"]["sheet"], header=lacking["lacking_column"])
    assert read_sheet(page.saved(), "Games")[0] == [*seats, "Result"] and not check(page, "no Result column")


def test_a_game_that_a_note_calls_void_can_be_left_out_or_given_a_status(tmp_path):
    page = Page(write_workbook(tmp_path / "club.xlsx", as_rows([game("G1", "Italy", Notes="VOID - do not rate")])))
    doubt = check(page, "only a Status")
    assert (doubt["game_row"], doubt["lacking_column"]) == (1, "Status")
    page.do("columns.add", sheet="Games", header="Status")
    doubt = check(page, "only a Status")
    assert not doubt["lacking_column"] and doubt["cells"][-1]["header"] == "Status"


def test_a_row_too_many_can_be_cleared(tmp_path):
    players = [{"Player": ANN}, {"Player": ANN, "Opening rating": 700}]
    page = Page(write_workbook(tmp_path / "club.xlsx", [game("G1", "Austria")], players=players))
    extra = check(page, "Keep one row")
    assert extra["can_clear_row"]
    page.do("checks.clear_row", sheet="Players", row=extra["spot"]["row"])
    assert not check(page, "Keep one row") and page.ratings()[ANN] == 900


def test_what_only_a_spreadsheet_can_change_offers_the_download(tmp_path):
    path = write_workbook(tmp_path / "club.xlsx", [game("G1", "Austria")])
    with editing(path) as book:
        book["Games"]["I2"] = "=B1"
    page = Page(path)
    refusal = page.reply("checks.mend", sheet="Games", row=1, cells=[[8, "Italy"]])["refusal"]
    assert labels(refusal) == ["Download it to change in a spreadsheet"]


def test_a_refusal_about_another_file_has_no_button_that_would_change_this_one(tmp_path):
    page = Page(write_workbook(tmp_path / "club.xlsx", [game("G1", "Italy")]))
    locked = b"\xd0\xcf\x11\xe0" + bytes(600) + "EncryptedPackage".encode("utf-16-le")
    assert labels(page.reply("opening.file", name="locked.xlsx", data=locked)["refusal"]) == []


def with_a_twin(tmp_path):
    return write_workbook(tmp_path / "club.xlsx", as_rows([game(None, "Austria", Xyz="Heron")]))


def test_an_empty_twin_is_put_out_of_sight_and_none_is_added_later(tmp_path):
    path = with_a_twin(tmp_path)
    with editing(path) as book:
        book["Games"].column_dimensions.group("A", "C", outline_level=0)
    page = Page(path)
    page.do("columns.say", key="Xyz", meaning="Game")
    page.do("importing.accept", files=[], text="\n".join(map("\t".join, as_rows([game("Ibis", "Italy", OTHERS)]))))
    sheet = openpyxl.load_workbook(page.saved())["Games"]
    assert [(row[0], *row[9:]) for row in sheet.values] == [(None, "Xyz"), (None, "Heron"), (None, "Ibis")]
    spans = [(each.min, each.max, each.hidden) for each in sheet.column_dimensions.values()]
    assert spans[:2] == [(1, 1, True), (2, 3, False)]


def test_a_twin_in_an_excel_table_keeps_a_header_that_means_nothing(tmp_path):
    path = with_a_twin(tmp_path)
    with editing(path) as book:
        book["Games"].add_table(Table(displayName="Played", ref="A1:J2"))
    page = Page(path)
    page.do("columns.say", key="Xyz", meaning="Game")
    sheet = openpyxl.load_workbook(page.saved())["Games"]
    assert sheet["A1"].value == sheet.tables["Played"].tableColumns[0].name == "Unused A"
    assert sheet.column_dimensions["A"].hidden


def test_a_namesake_that_holds_anything_is_no_twin(tmp_path):
    page = Page(write_workbook(tmp_path / "club.xlsx", as_rows([game("G1", "Austria", Xyz="Heron")])))
    before = read_sheet(page.saved(), "Games")
    page.do("columns.say", key="Xyz", meaning="Game")
    assert read_sheet(page.saved(), "Games") == before


@pytest.mark.slow
def test_in_a_workbook_that_was_just_made_his_cells_go_under_dipxls_header(tmp_path):
    page = Page(write_csv(tmp_path / "old.csv", as_rows([game("G1", "Austria", Xyz="Heron Cup")])))
    page.do("columns.say", key="Xyz", meaning="Event")
    header, row = read_sheet(page.saved().rename(tmp_path / "made.xlsx"), "Games")[3:5]
    assert "Xyz" not in header and header.count("Event") == 1
    assert [name for name, cell in zip(header, row, strict=True) if cell == "Heron Cup"] == ["Event"]


def test_nothing_is_compared_across_a_change_of_system(tmp_path):
    path = write_workbook(tmp_path / "club.xlsx", [game("G1", "Austria")], settings={"System": "Skill"})
    assert run("update", path).status == 0
    page = Page(path)
    assert page.do("overview.show")["moves"]["summary"] == "No rating moves."
    page.do("settings.set_one", name="System", typed="ODD")
    moves = page.do("overview.show")["moves"]
    assert not moves["rows"] and "rated by Skill and this one by ODD" in moves["summary"]

    with editing(path) as book:
        book["Settings"]["B2"] = "Ghost"
    moves = Page(path).do("overview.show")["moves"]
    assert not moves["rows"] and "rated by Skill and this one by Ghost" in moves["summary"]
    page.do("settings.set_one", name="Stake", typed="100")
    assert column(page.do("what_if.show", trial={"games": [], "settings": {}})["moves"], "Now")[ANN] == 1200


def test_the_revision_is_the_one_that_the_command_gives(tmp_path):
    page = Page(write_workbook(tmp_path / "club.xlsx", [game("G1", "Austria")]))
    assert not page.do("publishing.show", is_revision=True)["has_revision"]
    page.do("publishing.publish", name="One")
    page.do("importing.accept", files=[], text="\n".join(map("\t".join, as_rows([game("G2", "Italy", OTHERS)]))))
    shown = page.do("publishing.show", is_revision=True)
    assert shown["text"] == run("bulletin", page.saved(), "--revision").out
    assert "Revision of One" in shown["text"] and "site" not in shown["forms"]
