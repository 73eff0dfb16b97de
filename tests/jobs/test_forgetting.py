"""Forgetting a player: his name leaves the file, no rating moves, and the name does not come back."""

import re
import shutil
from pathlib import Path

import openpyxl
import pytest
from openpyxl.comments import Comment

import dipxl
from dipxl.changes.lineage.lineage import read_lineage
from dipxl.model.mentions import checksum_of
from dipxl.reading.importers.opening import book_of
from tests.parts import parts, write_parts
from tests.support import (
    POWERS,
    SEVEN,
    by_player,
    editing,
    game,
    read_report,
    read_sheet,
    run,
    write_csv,
    write_workbook,
)

CASES = Path(__file__).parent.parent / "data" / "people"
HER = "Zoë Quill"
TABLE = [HER, *SEVEN[1:]]


def ratings(path):
    return by_player(read_report(path, "Ratings"), "Rating")


def traces(path, *words):
    """The parts of a workbook that hold any of the words, with the lineage decoded."""
    texts = {name: xml.decode(errors="replace") for name, xml in parts(path).items()}
    texts["lineage"] = str(read_lineage(book_of(path.name, path.read_bytes()).read("Lineage")))
    return [name for name, text in texts.items() if any(word in text.lower() for word in words)]


@pytest.fixture
def book(tmp_path):
    games = [
        game("Zoe Quill's Farewell", HER, TABLE, Event="Quill, Zoë Cup", Round=1),
        game("G2", "E/F", ["Hal Hart > Zed Quill", *SEVEN[1:]], GM="ZOË QUILL"),
        game("G3", "T", TABLE[::-1]),
        game("G4", "T", TABLE, Status="void"),
    ]
    path = write_workbook(
        tmp_path / "club.xlsx",
        games,
        players=[{"Player": HER, "Also known as": "Zed Quill", "Sort as": "Quill", "Opening rating": 700}],
        settings={"Latest issue": "One", "Extra sheets": "all"},
        applicants=[{"Player": HER}],
        events=[{"Event": "Quill, Zoë Cup", "Scoring": "draw size"}],
        entrants=[{"Event": "Quill, Zoë Cup", "Player": HER, "Team": f"Team {HER}"}],
    )
    assert run("update", path).status == 0
    return path


@pytest.mark.slow
def test_her_name_is_left_nowhere_and_no_rating_moves(book):
    before = ratings(book)
    ran = run("forget", book, "zed quill")
    assert ran.status == 0, ran
    assert not traces(book, "quill", "zoë")
    assert ratings(book) == {"Withdrawn 1" if name == HER else name: rating for name, rating in before.items()}
    assert read_report(book, "Changes") == []
    assert re.findall(r"(?m)^([A-Z#])\n(\w+ \w+) \.", run("bulletin", book).out)[-1] == ("W", "Withdrawn 1")
    assert "club site One.html" in ran.out and "club bulletin One.xlsx" in ran.out and "dipxl-backups" in ran.out
    assert "already forgotten" in run("forget", book, HER).err
    assert dipxl.forget(book, "Bob Baker").name == "Withdrawn 2"


@pytest.mark.slow
def test_the_keepers_own_are_left_and_listed_and_his_column_follows_her(book):
    with editing(book) as workbook:
        games, sheet = workbook["Games"], workbook["Ratings"]
        games["T1"], games["T3"] = "Notes", f"Ask {HER}"
        games["A4"].comment = Comment("Zoe Quill won", "Keeper")
        workbook.create_sheet("Fees")["B2"] = "Quill, Zoe"
        sheet["P4"] = "Paid"
        sheet.cell(next(cell.row for cell in sheet["B"] if cell.value == HER), 16, 25)
    forgot = dipxl.forget(book, HER)
    assert sorted(forgot.places) == ["Fees!B2", "Games!T3", "the comment on Games!A4"]
    assert read_sheet(book, "Fees")[1][1] == "Quill, Zoe"
    assert by_player(read_report(book, "Ratings"), "Paid")["Withdrawn 1"] == 25


@pytest.mark.slow
def test_the_formula_sheets_and_a_charts_cache_forget_her_too(tmp_path):
    path = Path(shutil.copy(CASES / "private-in-a-title.xlsx", tmp_path))
    found = parts(path)
    found["xl/charts/chart99.xml"] = b"<chartSpace><strCache><pt><v>Zoe Lambros</v></pt></strCache></chartSpace>"
    write_parts(path, found)
    assert run("add", path, "Live").status == 0
    assert dipxl.forget(path, "Zoë Lambros").places == []
    assert not traces(path, "lambros")
    assert "Withdrawn 1" in ratings(path) and openpyxl.load_workbook(path)


@pytest.mark.slow
def test_neither_an_import_nor_a_merge_brings_her_back(book):
    theirs = Path(shutil.copy(book, book.with_name("theirs.xlsx")))
    with editing(theirs) as workbook:
        workbook["Games"].append(["G5", *SEVEN[:3], "Zed Quill", *SEVEN[4:], "G"])
    assert run("update", theirs).status == 0
    dipxl.forget(book, HER)
    merged = dipxl.merge(book, theirs)
    assert merged.conflicts == []
    file = write_csv(
        book.with_name("more.csv"), [game("G3", "T", TABLE[::-1]), game("G6", "A/I", ["Zoe Quill", *SEVEN[1:]])]
    )
    imported = dipxl.import_games(book, file)
    assert (imported.added, imported.known) == (["G6"], ["G3"])
    assert not traces(book, "quill")
    assert by_player(read_report(book, "Ratings"), "Games")["Withdrawn 1"] == 4


@pytest.mark.slow
def test_her_name_typed_again_is_kept_private_until_she_is_forgotten_again(book):
    dipxl.forget(book, HER)
    with editing(book) as workbook:
        workbook["Games"].append(["G5", *TABLE, "G"])
    ran = run("bulletin", book)
    assert "Quill" not in ran.out and "was forgotten, as Withdrawn 1" in ran.err
    assert dipxl.forget(book, HER).name == "Withdrawn 1" and not traces(book, "quill")


@pytest.mark.slow
@pytest.mark.parametrize(("his_id", "rating"), [(500, 916), (None, 538)])
def test_one_of_two_namesakes_is_forgotten_by_his_id(tmp_path, his_id, rating):
    path = Path(shutil.copy(CASES / "namesake-after-an-issue.xlsx", tmp_path))
    his_id = his_id or next(row[4] for row in read_sheet(path, "Games") if row[3] == "John Smith" and row[4] != 500)
    assert f"John Smith (ID {his_id})" in run("forget", path, "John Smith").err
    dipxl.forget(path, f"John Smith (ID {his_id})")
    assert (ratings(path)["Withdrawn 1"], ratings(path)["John Smith"]) == (rating, 916 + 538 - rating)
    assert not [row for row in read_report(path, "Changes") if row["Now"] is None]
    lineage = read_lineage(book_of(path.name, path.read_bytes()).read("Lineage"))
    his = [each.past for each in lineage.traces["Games"] if "Withdrawn 1" in each.line]
    assert his and "John Smith" not in str([his, [each for each in lineage.edits if "Withdrawn" in str(each.new)]])


@pytest.mark.slow
def test_the_tab_of_a_list_that_is_named_after_her_is_renamed_and_formulas_follow(tmp_path):
    lists = [
        {"List": "Beat Zoe Quill", "System": "Ghost"},
        {"List": "The ZoeQuill memorial trophy 24"},
        {"List": "Quill, Zoe"},
    ]
    path = write_workbook(
        tmp_path / "club.xlsx", [game("G1", "A", TABLE)], lists=lists, settings={"Latest issue": "One"}
    )
    dipxl.update(path)
    with editing(path) as workbook:
        workbook["Lists"].delete_rows(4)
        workbook["Beat Zoe Quill"]["P4"], workbook["Beat Zoe Quill"]["P5"] = "Paid", 25
        workbook.create_sheet("Mine")["A1"] = "='Beat Zoe Quill'!C5+ROWS(Beat_Zoe_Quill)"
    forgot = dipxl.forget(path, HER)
    assert forgot.places == [] and not traces(path, "quill") and not forgot.outcome.has_errors
    workbook = openpyxl.load_workbook(path)
    assert workbook["Mine"]["A1"].value == "='Beat Withdrawn 1'!C5+ROWS(Beat_Withdrawn_1)"
    assert workbook.defined_names["Beat_Withdrawn_1"].value.startswith("'Beat Withdrawn 1'!")
    assert by_player(read_report(path, "Beat Withdrawn 1"), "Paid")["Withdrawn 1"] == 25
    for name in ("Beat Withdrawn 1", "The Withdrawn 1 memorial trophy"):
        assert "Withdrawn 1" in by_player(read_report(path, name), "Rating")
        assert "Nothing has changed" in " ".join(run("bulletin", path, "--list", name, "--revision").out.split())


def test_so_is_a_tab_that_could_not_have_its_lists_own_name(tmp_path):
    lists = [{"List": "Zoe Quill 2025/26"}, {"List": "The long season in honour of Zoe Quill"}]
    path = write_workbook(tmp_path / "club.xlsx", [game("G1", "A", TABLE)], lists=lists)
    dipxl.update(path)
    forgot = dipxl.forget(path, HER)
    assert forgot.places == [] and not traces(path, "quill") and not forgot.outcome.has_errors
    assert "Withdrawn 1" in by_player(read_report(path, "Withdrawn 1 2025-26"), "Rating")
    assert not any("Zo" in name for name in openpyxl.load_workbook(path).sheetnames)


def board_with_ids(name, austria, day):
    """A game in one row per player, which the player of this name and id won."""
    people = [austria, *((each, 10 + at) for at, each in enumerate(SEVEN[1:]))]
    return [
        {"Game": name, "Finished": f"2020-01-{day:02}", "Power": power, "Player": player, "Player ID": number}
        | {"Result": "win" if power == "Austria" else "loss"}
        for power, (player, number) in zip(POWERS, people, strict=True)
    ]


@pytest.mark.slow
@pytest.mark.parametrize("command", ["import", "merge"])
@pytest.mark.parametrize(("gone", "other"), [(1, 2), (2, 1)])
def test_a_forgotten_namesake_does_not_come_back_beside_her_id(tmp_path, command, gone, other):
    games = [*board_with_ids("G1", (HER, 1), 1), *board_with_ids("G2", (HER, 2), 2)]
    more = [*board_with_ids("G3", (HER, gone), 3), *board_with_ids("G4", (HER, other), 4)]
    mine = write_workbook(tmp_path / "mine.xlsx", games)
    theirs = write_workbook(tmp_path / "theirs.xlsx", [*games, *more], applicants=[{"Player": HER}])
    dipxl.forget(mine, f"{HER} (ID {gone})")
    ran = run(command, mine, theirs)
    winners = {(row[3], int(row[4])) for row in read_sheet(mine, "Games") if row[2] == "Austria"}
    assert winners == {("Withdrawn 1", gone), (HER, other)}, ran
    counts = by_player(read_report(mine, "Ratings"), "Games")
    assert (counts["Withdrawn 1"], counts[HER]) == (2, 2)
    if command == "import":
        assert read_sheet(mine, "Applicants")[1][0] == ("Withdrawn 1" if gone == 1 else HER)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "shown"), [(HER, ("Withdrawn 1", f"{HER} (ID 2)")), (f"{HER} (ID 2)", (HER, "Withdrawn 1"))]
)
def test_namesakes_whose_ids_are_only_in_their_names_stay_apart_in_an_import(tmp_path, name, shown):
    mine = write_workbook(
        tmp_path / "mine.xlsx", [game("G1", "A", TABLE), game("G2", "T", [f"{HER} (ID 2)", *SEVEN[1:]])]
    )
    dipxl.forget(mine, name)
    file = write_csv(tmp_path / "more.csv", [*board_with_ids("G3", (HER, 1), 3), *board_with_ids("G4", (HER, 2), 4)])
    dipxl.import_games(mine, file, add=["G3", "G4"])
    assert tuple(row[1] for row in read_sheet(mine, "Games")[1:]) == shown * 2


def test_a_name_in_two_columns_is_forgotten(tmp_path):
    rows = [
        ["G1", power, *name.split(), "win" if name == HER else "loss"]
        for power, name in zip(POWERS, TABLE, strict=True)
    ]
    path = write_workbook(tmp_path / "club.xlsx", [["Game", "Power", "First name", "Surname", "Result"], *rows])
    dipxl.forget(path, HER)
    assert ratings(path)["Withdrawn 1"] == 900 and not traces(path, "quill", "zoë")


def test_an_unknown_name_changes_nothing(tmp_path):
    path = write_workbook(tmp_path / "club.xlsx", [game("G1", "A")])
    before, ran = path.read_bytes(), run("forget", path, "Ann Abel")
    assert ran.status == 2 and "Did you mean Ann Able?" in ran.err and path.read_bytes() == before


def test_the_checksum_that_workbooks_hold_does_not_change():
    assert checksum_of("abc") == "#ba7816bf8f01"  # The start of SHA-256's published test vector.


@pytest.mark.parametrize("command", ["merge", "import"])
def test_two_players_who_were_forgotten_in_two_copies_do_not_become_one(tmp_path, command):
    mine = write_workbook(tmp_path / "mine.xlsx", [game("G1", "F"), game("G2", "T", TABLE)])
    dipxl.update(mine)
    theirs = shutil.copy(mine, tmp_path / "theirs.xlsx")
    assert dipxl.forget(mine, SEVEN[0]).name == dipxl.forget(theirs, HER).name == "Withdrawn 1"
    before, ran = mine.read_bytes(), run(command, mine, theirs)
    assert ran.status == 2 and "another in the other file" in ran.err and mine.read_bytes() == before
    with editing(theirs) as workbook:
        for cell in (cell for sheet in workbook for row in sheet.rows for cell in row if cell.value == "Withdrawn 1"):
            cell.value = "Withdrawn 2"
    dipxl.merge(mine, theirs)
    games = by_player(read_report(mine, "Ratings"), "Games")
    assert (games["Withdrawn 1"], games["Withdrawn 2"]) == (1, 1) and HER not in games
