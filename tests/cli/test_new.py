"""dipxl new, and the committed template."""

import re
import shutil
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

from dipxl.model import sample
from dipxl.model.sheets import INPUT_SHEETS
from tests.parts import assert_sound, parts
from tests.support import (
    POWERS,
    SEVEN,
    editing,
    game,
    read_csv,
    read_report,
    read_sheet,
    run,
    write_csv,
    write_workbook,
)


def lasting_parts(path):
    """Without the time of making, or a fraction's last digits, which differ between versions of Python."""
    return {
        name: re.sub(rb"<v>(-?\d+\.\d+)</v>", lambda value: b"%.7f" % float(value[1]), data)
        for name, data in parts(path).items()
        if "docProps" not in name
    }


@pytest.mark.parametrize(("name", "flags"), [("template.xlsx", []), ("empty.xlsx", ["--empty"])])
def test_the_committed_workbooks_are_up_to_date_and_have_few_tabs(tmp_path, name, flags):
    """To renew them: make template"""
    committed = Path(__file__).parents[2] / "workbooks" / name
    assert run("new", tmp_path / name, "--for", "club", *flags).status == 0
    made, kept = lasting_parts(tmp_path / name), lasting_parts(committed)
    assert [part for part in made | kept if made.get(part) != kept.get(part)] == []
    assert len(shown(committed)[0]) <= 11


def test_the_template_is_valid_and_already_updated(template, validate):
    assert not validate(template) and "up to date" in run("update", template).out
    assert_sound(template)
    assert {row["Level"] for row in read_report(template, "Checks")} == {"note"}


@pytest.mark.slow
def test_the_sample_games_are_labelled_and_show_each_kind_of_game(template):
    games = read_report(template, "Games")
    assert 38 <= len(games) <= 45 and all(row["Notes"].startswith("Invented") for row in games)
    assert {"win", "draw", "loss"} == {row["Result"] for row in read_report(template, "History")}
    assert any(" > " in row[power] for row in games for power in POWERS)
    assert any([row[power] for power in POWERS].count("-") == 2 for row in games)


def mentions(path, words):
    """The visible sheets, other than those that are typed in, that have any of these words."""
    book = openpyxl.load_workbook(path, data_only=True)
    reports = (sheet for sheet in book if sheet.sheet_state == "visible" and sheet.title not in INPUT_SHEETS)
    return {sheet.title for sheet in reports if any(word in str(list(sheet.values)) for word in words)}


@pytest.mark.slow
def test_nothing_invented_outlasts_the_samples_games(template):
    invented = [row["Player"] for row in read_report(template, "Players")]
    assert mentions(template, [sample.NOTICE]) == {"Start"} and "Boards" in mentions(template, invented)
    assert all(set(row.values()) & set(sample.REGULARS) for row in read_report(template, "Games"))
    with editing(template) as book:
        book["Games"].delete_rows(5, 100)
        for column, value in enumerate(["Ours", datetime(2026, 1, 1), "France", *SEVEN], 1):
            book["Games"].cell(5, column, value)
    assert run("update", template).status == 0
    assert mentions(template, [sample.NOTICE, *invented]) <= {"Edits"} and read_report(template, "Boards") == []
    assert [row["Level"] for row in read_report(template, "Checks") if row["Sheet"] == "Applicants"] == ["note"]
    with editing(template) as book:
        for name in SEVEN:
            book["Applicants"].append([name])
    assert run("update", template).status == 0
    assert sorted(row["Player"] for row in read_report(template, "Boards")) == SEVEN


def test_the_samples_notice_goes_as_its_games_are_deleted(template, office):
    row = [each[0] for each in read_sheet(template, "Start")].index(sample.NOTICE) + 1
    with office.editing(template, save=False):
        office.delete_rows("Games", 5, 40)
        assert office.shown("Start", f"A{row}") == sample.NOTICE
        office.delete_rows("Games", 5, 1)
        assert office.shown("Start", f"A{row}") == ""


@pytest.mark.slow
def test_input_columns_are_text_grouped_and_never_blocked(template):
    book = openpyxl.load_workbook(template)
    columns = book["Games"].column_dimensions
    assert (
        {columns[letter].number_format for letter in "ACDEFGHIJ"}
        == {"@"}
        == {book["Players"].column_dimensions["A"].number_format}
    )
    assert columns["L"].hidden and columns["L"].outlineLevel == 1 and not columns["K"].hidden
    rules = [rule for sheet in book for rule in sheet.data_validations.dataValidation]
    assert any(rule.type == "list" for rule in rules) and not any(rule.showErrorMessage for rule in rules)


def test_new_never_overwrites(template):
    before = template.read_bytes()
    ran = run("new", template, "--empty")
    assert (ran.status, template.read_bytes()) == (2, before) and "already exists" in ran.err


@pytest.mark.slow
def test_new_needs_no_openpyxl(tmp_path):
    old = write_workbook(tmp_path / "old.xlsx", [game("G", "France", Event="Cup")])
    program = (
        "import sys; sys.modules['openpyxl'] = None; from dipxl.cli import main; "
        "sys.exit(main(['new', sys.argv[1]]) or main(['new', sys.argv[2], '--for', 'club', '--from', sys.argv[3]]))"
    )
    assert (
        subprocess.run([sys.executable, "-c", program, tmp_path / "a.xlsx", tmp_path / "b.xlsx", old]).returncode == 0
    )


def test_empty(tmp_path, validate):
    path = tmp_path / "empty.xlsx"
    assert run("new", path, "--empty").status == 0 and not validate(path)
    assert all(read_report(path, name) == [] for name in ("Games", "Players", "Ratings", "Checks"))


@pytest.mark.slow
def test_seven_real_games_from_a_row_a_player(figures, tmp_path):
    path = tmp_path / "league.xlsx"
    assert run("new", path, "--from", figures / "league-games.csv").status == run("update", path).status == 0
    peaks = {row["Player"]: row["Peak"] for row in read_report(path, "Ratings")}
    found = {row["Player"]: row | {"Peak": peaks[row["Player"]]} for row in read_report(path, "Compare")}
    for expected in read_csv(figures / "league-expected.csv"):
        for header in ("ODD", "Peak", "Leap Frog", "ANTARES"):
            assert found[expected["Player"]][header] == (int(expected[header]) if expected[header] else None)


@pytest.mark.slow
def test_from_an_untidy_workbook_keeps_own_columns_notes_players_and_settings(tmp_path):
    names = ["007", "=x", *SEVEN[2:]]
    rows = [
        ["Old records"],
        [None, "Zine", "Winner", "Date", "Britain", "Austria", *POWERS[2:], "Boardman", "France SC"],
        [None, "=Graustark", "France", "25/03/1972", names[1], names[0], *names[2:], "68cf", "18"],
        [None, 12, "nonsense", "1973", *[None] * 7, "Odd one", None],
        [None, "Kept since 1968"],
    ]
    rows[1].append("Status"), rows[3].append("void")
    players = [{"Name": "Ann", "AKA": "007", "Address": "Ralston"}]
    old = write_workbook(
        tmp_path / "old.xlsx",
        rows,
        players=[list(players[0]), list(players[0].values())],
        settings={"stake": 20, "Handicap": 25},
    )
    with editing(old) as workbook:
        workbook["Games"].title = "Sheet1"
    path = tmp_path / "new.xlsx"
    assert run("new", path, "--from", old).status == 0
    first, second = read_report(path, "Games")
    assert [first[power] for power in POWERS] == names
    assert (first["Zine"], first["Finished"], first["France centres"]) == ("=Graustark", datetime(1972, 3, 25), 18)
    assert (second["Zine"], second["Finished"], second["Result"], second["Status"]) == (12, "1973", "nonsense", "void")
    assert read_report(path, "Players")[0]["Address"] == "Ralston"
    assert {"Kept since 1968", "Old records"} <= {value for row in read_sheet(path, "Old notes") for value in row}
    assert {row["Player"]: row["Rating"] for row in read_report(path, "Ratings")} == dict.fromkeys(
        ["Ann", *names[1:]], 580
    ) | {"Cat Clark": 720}
    assert ["Handicap", 0.25] in [row[:2] for row in read_sheet(path, "Settings")]


@pytest.mark.slow
def test_from_a_row_a_player_keeps_what_each_row_said(tmp_path):
    rows = [
        {"Game": "G", "Power": power, "Player": name, "Result": int(power == "Italy"), "Site": "club", "Seat id": at}
        for at, (power, name) in enumerate(zip(POWERS, SEVEN, strict=True))
    ]
    assert run("new", tmp_path / "new.xlsx", "--from", write_csv(tmp_path / "g.csv", rows)).status == 0
    [row] = read_report(tmp_path / "new.xlsx", "Games")
    assert (row["Result"], row["Site"]) == ("Italy", "club") and row["Seat id"].startswith("Austria: 0; England: 1; ")


@pytest.mark.slow
@pytest.mark.parametrize("games_tab", ["Games", "Results"])
def test_from_a_dipxl_workbook_keeps_its_issues(template, games_tab):
    with editing(template) as workbook:
        next(row for row in workbook["Settings"].iter_rows() if row[0].value == "Latest issue")[1].value = "No. 1"
    assert run("update", template).status == 0
    before = {name: read_report(template, name) for name in ("Games", "Published", "Ratings", "Boards")}
    if games_tab != "Games":
        with editing(template) as workbook:
            workbook["Games"].title = games_tab
    copy = template.with_name("copy.xlsx")
    assert "Published" not in run("new", copy, "--from", template).out
    assert {name: read_report(copy, name) for name in before} == before


@pytest.mark.slow
def test_from_a_list_of_opening_figures(figures, tmp_path):
    path = tmp_path / "1972.xlsx"
    ran = run("new", path, "--from", figures / "odd-list-1972.csv")
    assert ran.status == 0 and "Not brought over" not in ran.err and read_report(path, "Games") == []
    assert [row["Rating"] for row in read_report(path, "Ratings")[:7]] == [1210, 1209, 1179, 1173, 1166, 1137, 1122]


def test_another_maps_rows_are_kept_and_sheets_with_no_place_are_named(tmp_path):
    rows = [{"Game": "V", "Power": "China", "Player": "Al", "Result": "1st", "Centres": 9, "Status": "variant"}]
    old = write_workbook(tmp_path / "old.xlsx", rows, players=[["Members", "Phone"], ["Al", 123]])
    with editing(old) as workbook:
        workbook.create_sheet("Dues")
    assert "the sheets Players and Dues" in run("new", tmp_path / "new.xlsx", "--from", old).err
    assert read_report(tmp_path / "new.xlsx", "Games")[0].items() >= rows[0].items()


@pytest.mark.slow
def test_a_bad_cell_is_carried_over_for_checks_to_point_at(tmp_path):
    ran = run("new", tmp_path / "new.xlsx", "--from", write_csv(tmp_path / "g.csv", [game("G", "Frnace")]))
    assert ran.status == 1 and read_report(tmp_path / "new.xlsx", "Checks")[0]["Cell"] == "C5"
    assert read_sheet(tmp_path / "new.xlsx", "Ratings")[0][0].startswith("NOT UPDATED")


@pytest.mark.parametrize(
    "rows", [[game("G", "F", Staus="void")], [{"Game": "G", "Power": "Italy", "Player": "Al", "Result": "draw"}]]
)
def test_what_could_not_be_carried_over_faithfully_makes_no_workbook(tmp_path, rows):
    ran = run("new", tmp_path / "new.xlsx", "--from", write_csv(tmp_path / "g.csv", rows))
    assert ran.status == 1 and "Games!" in ran.err and not (tmp_path / "new.xlsx").exists()


def shown(path):
    """The tabs that show, and the columns of Games that do."""
    book = openpyxl.load_workbook(path)
    folded = {
        at for each in book["Games"].column_dimensions.values() if each.hidden for at in range(each.min, each.max + 1)
    }
    headers = [cell.value for cell in book["Games"][4] if cell.column not in folded]
    return [sheet.title for sheet in book if sheet.sheet_state == "visible"], headers


@pytest.mark.slow
def test_a_plain_workbook_has_all_that_the_first_release_had(template):
    old = Path(__file__).parents[1] / "formats" / "format-1.xlsx"
    for sheet in ("Players", "Applicants"):
        headers = [each for each in read_sheet(old, sheet)[3] if each != "Zine"]
        assert read_sheet(template, sheet)[3][: len(headers)] == headers
    assert read_sheet(template, "Games")[3][10:23] == read_sheet(old, "Games")[3][10:23]
    then, now = ([row[0] for row in read_sheet(path, "Settings")] for path in (old, template))
    assert set(then) <= set(now) and now[:8] == then[:8]
    tabs, headers = shown(template)
    assert headers == ["Game", "Finished", "Result", *POWERS, "Status", "Notes"]
    assert tabs == [
        *(
            "Start",
            "Games",
            "Live",
            "Ratings",
            "History",
            "Leap Frog",
            "Checks",
            "Player Card",
            "Calculator",
            "Players",
        ),
        *("Settings", "Applicants", "Boards", "Roll", "ANTARES", "Compare", "Statistics"),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("purpose", "tabs", "columns"),
    [
        ("club", {"Leap Frog", "Player Card", "Calculator"}, {"Italy centres", "Event"}),
        ("tournament", {"Events", "Entrants"}, {"Italy centres", "Event", "Round", "Board"}),
        ("community", {"Lists", "Maps"}, {"Variant", "Press"}),
    ],
)
@pytest.mark.parametrize("start", ["sample", "empty", "from"])
def test_a_purpose_shows_only_what_that_keeper_needs(tmp_path, purpose, tabs, columns, start):
    games = write_csv(tmp_path / "g.csv", [game("G", "France", Event="Cup")])
    path, flags = tmp_path / "new.xlsx", {"sample": [], "empty": ["--empty"], "from": ["--from", games]}[start]
    assert run("new", path, "--for", purpose, *flags).status == 0 and "up to date" in run("update", path).out
    found, headers = shown(path)
    assert tabs | {"Live"} <= set(found) and "ANTARES" not in found and columns <= set(headers)
    assert len(found) <= (11 if purpose == "club" else 12)
    assert ("League" in found) == (purpose == "tournament" and start != "empty")


@pytest.mark.slow
def test_a_report_that_comes_later_takes_its_place_by_use(template):
    with editing(template) as workbook:
        for name, value in workbook["Settings"].iter_rows(max_col=2):
            value.value = {"Latest issue": "No. 1", "League scoring": "draw size"}.get(name.value, value.value)
    assert run("update", template).status == 0
    assert shown(template)[0][3:7] == ["Ratings", "Changes", "League", "History"]
    assert_sound(template)


@pytest.mark.slow
def test_statistics_has_a_grid_by_power_beside_its_rows(tmp_path):
    games = [game("A", "France"), game("B", "F/T"), game("C", "Turkey", ["-", *SEVEN[1:]])]
    path = tmp_path / "new.xlsx"
    assert run("new", path, "--from", write_csv(tmp_path / "g.csv", games)).status == 0
    rows = read_sheet(path, "Statistics")
    assert rows[3] == [
        "Section",
        "Item",
        "Value",
        "Detail",
        None,
        "Power",
        "Games",
        "Wins",
        "Draws",
        "Losses",
        "Calhamer points",
    ]
    assert (rows[4][5:], rows[6][5:]) == (["Austria", 2, 0, 0, 2, 0], ["France", 3, 1, 1, 1, 1.5])
    assert run("show", path, "Statistics", "--format", "csv").out.splitlines()[0] == "Section,Item,Value,Detail"


def test_27_players_print_on_one_page_without_the_mark(tmp_path, resave):
    names = [f"Bartholomew Featherstonehaugh {letter * 3}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZÅ"]
    games = [game(f"Spring League {at}", "France", names[at : at + 7]) for at in (0, 7, 14, 20)]
    path = tmp_path / "new.xlsx"
    assert run("new", path, "--from", write_csv(tmp_path / "g.csv", games)).status == 0
    if not shutil.which("pdftotext"):
        pytest.skip("poppler (pdftotext) is not installed")
    paper = subprocess.run(["pdftotext", resave(path, "pdf"), "-"], capture_output=True, encoding="utf-8").stdout
    [page] = [page for page in paper.split("\f") if page.partition("\n")[0].endswith("Ratings")]
    assert page.count("Featherstonehaugh") == 27 and "Made by dipxl" not in paper
