"""The live door writes what the file door writes."""

from datetime import date

import openpyxl
import pytest
from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import CALENDAR_MAC_1904

import dipxl
from dipxl.excel.button import update_book
from dipxl.jobs.files.opening import open_book
from dipxl.model import look
from dipxl.model.table import Column, Table
from dipxl.workbook.book import Plan
from dipxl.workbook.live.book import LiveBook
from tests.excel import excel
from tests.excel.doors import AWKWARD, assert_doors_agree, contents, through_file_door
from tests.support import SEVEN, editing, game, random_games, read_report, run, write_workbook

EVERYTHING = {"Extra sheets": "all", "League scoring": "draw size"}


def names(workbook):
    return [sheet.name for sheet in workbook.sheets]


def test_the_first_win_is_worth_300(desktop, tmp_path):
    book = desktop.open(write_workbook(tmp_path / "ratings (1).xlsx", [game("G1", "France")]))
    assert dipxl.update(book.xl).changed
    assert names(book) == ["Games", "Ratings", "History", "Leap Frog", "Checks", "Lineage"]
    assert [book["Ratings"][cell] for cell in ("B5", "C5", "C6")] == ["Cat Clark", 900, 550]
    assert book.active is book["Ratings"]


@pytest.mark.slow
def test_english_excel_will_not_name_a_sheet_history_so_it_gets_a_space(league):
    league.excel.reserved_name = "history"
    expected = ["Games", "Ratings", "History ", "Leap Frog", "Checks", "Lineage"]
    assert update_book(league.xl).changed and not update_book(league.xl).changed
    assert names(league) == expected and league["History "]["B5"] == "G1"
    league.save()
    for result, status, title in (
        ("Prussia", 1, "NOT UPDATED"),
        ("Russia, Turkey", 0, "Diplomacy Rating List: History"),
    ):
        with editing(league.path) as typed:
            typed["Games"]["I2"], typed["Games"]["G2"], typed["Games"]["H2"] = result, "Rex", "Tom"
        assert run("update", league.path).status == status
        saved = openpyxl.load_workbook(league.path)
        assert [name for name in saved.sheetnames if name != "Edits"] == expected
        assert saved["History "]["A1"].value.startswith(title)


@pytest.mark.slow
def test_awkward_names_stay_text_on_every_sheet(desktop, tmp_path):
    games = [game(name, result, AWKWARD) for name, result in zip(AWKWARD, "AEFGIRT", strict=True)]
    games.append(game("=y", "E/F", AWKWARD, Status="what-if"))
    settings = EVERYTHING | {"List name": "=List", "Latest issue": "1/2"}
    applicants = [{"Player": name} for name in AWKWARD]
    book = desktop.open(write_workbook(tmp_path / "a.xlsx", games, settings=settings, applicants=applicants))
    assert not assert_doors_agree(book).has_errors
    assert {book["Ratings"][f"B{row}"] for row in range(5, 12)} == set(AWKWARD)
    assert {"What If", "Roll", "ANTARES", "Compare", "Statistics", "League", "Boards", "Published"} <= set(names(book))


@pytest.mark.slow
@pytest.mark.parametrize("games", [[], random_games(2, 12)], ids=["no games", "twelve games"])
@pytest.mark.parametrize("is_1904", [False, True])
def test_fractions_and_dates(desktop, tmp_path, games, is_1904):
    path = write_workbook(tmp_path / "a.xlsx", games, settings={"Rounding": "exact"})
    if is_1904:
        with editing(path) as typed:
            typed.epoch = CALENDAR_MAC_1904
    assert_doors_agree(desktop.open(path))


def test_a_mixed_column_keeps_each_value_as_it_is(league):
    def plan(values):
        return Plan([Table("Mix", "Title", "Summary", (Column("Any", "mixed"),), [[each] for each in values])])

    values = [*AWKWARD, "#N/A", 7, 0.1, True, date(1972, 1, 15), date(1899, 12, 30), None, "x" * 300]
    closed = open_book(league.path)
    closed.write(plan(values))
    league.path.write_bytes(closed.data)
    LiveBook(league.xl).write(plan(values[::-1]))
    LiveBook(league.xl).write(plan(values))
    assert contents(league) == contents(excel.Workbook(excel.Excel(), league.path))
    assert league["Mix"]["A16"] == 26313


def test_text_that_no_cell_can_hold_is_cut(league):
    rows = [["x" * 40_000], ["a\0b"]]
    LiveBook(league.xl).write(Plan([Table("Long", "Title", "Summary", (Column("Text"),), rows)]))
    assert 32_700 < len(league["Long"]["A5"]) <= 32_767
    assert league["Long"]["A6"] == "a\ufffdb"


@pytest.mark.slow
def test_errors_leave_the_figures_under_not_updated(updated):
    figure = updated["Ratings"]["C5"]
    updated["Games"]["I3"] = "Narnia"
    updated.save()
    assert assert_doors_agree(updated).has_errors
    assert (updated["Ratings"]["A1"], updated["Ratings"]["C5"]) == (look.NOT_UPDATED, figure)
    assert updated.active is updated["Checks"]
    assert updated["Checks"].formulas[5, 3] == '=HYPERLINK("#\'Games\'!I3","I3")'
    with pytest.raises(dipxl.DataError, match="Games!I3"):
        dipxl.update(updated.xl)


@pytest.mark.slow
def test_a_workbook_goes_back_and_forth(desktop, tmp_path):
    """Reports grow, shrink, stop and empty, with the doors taking turns."""
    path = write_workbook(tmp_path / "a.xlsx", random_games(3, 9), settings={"Latest issue": None})
    edits = [
        {"K1": "Status", "K2": "what-if"},
        {"K3": "void", "K4": "void", "K5": "void"},
        {"I7": "Narnia"},
        {"K7": "void", "K2": None},
        {"K3": None, "K4": None, "K8": "what-if"},
    ]
    for turn, cells in enumerate(edits * 2):
        with editing(path) as typed:
            for cell, value in cells.items():
                typed["Games"][cell] = value
            typed["Settings"]["B2"] = f"Issue {turn // 4}"
        if turn % 2:
            run("update", path)
            assert turn % 4 == 1 or not update_book(desktop.open(path).xl).changed
        else:
            book = desktop.open(path)
            assert_doors_agree(book)
            book.save()
    assert {row["Issue"] for row in read_report(path, "Published")} == {"Issue 0", "Issue 1", "Issue 2"}


@pytest.mark.slow
def test_an_issue_is_added_under_the_last_with_its_bulletin(desktop, tmp_path, press):
    book = desktop.open(write_workbook(tmp_path / "a.xlsx", random_games(4, 5), settings={"Latest issue": "One"}))
    (message,) = press(book)
    bulletins = [path for path in tmp_path.iterdir() if "One" in path.name]
    assert sorted(path.suffix for path in bulletins) == [".html", ".html", ".txt", ".xlsx"]
    assert all(path.name in message for path in bulletins) and "AutoSave" in message
    first = dict(book["Published"].values)
    book["Published"].filtered_rows = {6, 7}
    book["Settings"]["B2"] = "Two"
    book.save()
    assert_doors_agree(book)
    assert first.items() < book["Published"].values.items()
    assert book["Published"].filter.endswith(str(max(book["Published"].values)[0]))


@pytest.mark.slow
def test_the_template(desktop, tmp_path):
    path = tmp_path / "league.xlsx"
    assert run("new", path).status == 0
    book = desktop.open(path)
    assert not update_book(book.xl).changed
    formulas = {name: dict(book[name].formulas) for name in ("Start", "Player Card", "Calculator")}
    row, column = next(place for place, value in book["Games"].values.items() if value == "Result")
    book["Games"].values[row + 1, column] = "E/F/T"
    book.sheets.remove(book["History"])
    book.save()
    before = desktop.excel.calculations
    assert assert_doors_agree(book).changed
    assert desktop.excel.calculations > before
    assert formulas == {name: book[name].formulas for name in formulas}


@pytest.mark.slow
def test_a_further_list_is_still_known_as_dipxls_after_an_update_that_was_cut_short(desktop, tmp_path):
    name = "Ann's list"
    book = desktop.open(write_workbook(tmp_path / "a.xlsx", random_games(1, 4), lists=[{"List": name}]))

    def fail(call):
        if call == "Value=" and "Lineage" in names(book):
            raise excel.ExcelError

    book.excel.on_call = fail
    with pytest.raises(dipxl.DipxlError, match="part of the way"):
        update_book(book.xl)
    book.excel.on_call = lambda call: None
    assert not assert_doors_agree(book).has_errors
    assert book[name]["B5"] == book["Ratings"]["B5"]


def test_a_hidden_sheet_is_made_hidden(league):
    LiveBook(league.xl).write(Plan([Table("Notes", "Title", "Summary", (Column("Text"),), [["x"]], hidden=True)]))
    assert not league["Notes"].is_visible


def test_tables_reads_an_open_workbook_and_writes_nothing(league):
    before = contents(league)
    assert dipxl.tables(league.xl)["History"].equals(dipxl.tables(league.path)["History"])
    assert contents(league) == before


def _look(cell):
    """A cell that the file door wrote, in the terms of Excel's object model. Links differ: they are formulas."""

    def colour(each):
        return int.from_bytes(bytes.fromhex(each.rgb[-6:]), "little")

    rule = cell.border.bottom
    return {
        "FontName": cell.font.name,
        "FontSize": cell.font.sz,
        "FontBold": cell.font.b,
        "FontItalic": False,
        "FontColor": colour(cell.font.color),
        "FontUnderline": 2 if cell.font.u else -4142,
        **({"RuleColor": colour(rule.color), "RuleWeight": 2, "RuleLineStyle": 1} if rule and rule.style else {}),
        **({} if cell.number_format == "General" or cell.font.u else {"NumberFormat": cell.number_format}),
        "Fill": colour(cell.fill.fgColor) if cell.fill.patternType else None,
        "HorizontalAlignment": {"left": -4131, "right": -4152}[cell.alignment.horizontal],
        "VerticalAlignment": -4108,
        "IndentLevel": cell.alignment.indent,
        "WrapText": bool(cell.alignment.wrap_text),
    }


@pytest.mark.slow
def test_the_look_is_the_same(desktop, tmp_path):
    games = [*random_games(5, 4), game("Short", "France", [*SEVEN[:6], None])]
    book = desktop.open(write_workbook(tmp_path / "a.xlsx", games, settings=EVERYTHING))
    update_book(book.xl)
    for written in openpyxl.load_workbook(through_file_door(book.path)).worksheets[2:]:
        live = book[written.title]
        assert live.looks == {place: _look(cell) for place, cell in written._cells.items()}
        for column, width in live.widths.items():
            assert width + 0.71 == pytest.approx(written.column_dimensions[get_column_letter(column)].width)
        assert len(live.widths) == written.max_column
        assert [live.heights[row] for row in (1, 4)] == [written.row_dimensions[row].height for row in (1, 4)]
        assert live.filter == written.auto_filter.ref or written.max_row == 4
        assert live.window == {"DisplayGridlines": False, "SplitRow": 4, "FreezePanes": True}
        assert live.page["PrintTitleRows"] == written.print_title_rows
        assert ["portrait", "landscape"][live.page["Orientation"] - 1] == written.page_setup.orientation
        assert live.page["TopMargin"] / 72 == pytest.approx(written.page_margins.top)
    assert book["Checks"].heights[5] == "fitted"


def test_a_report_that_shrinks_leaves_no_formats_or_links_behind(desktop, tmp_path):
    path = write_workbook(tmp_path / "a.xlsx", [game("G1", "France"), game("G2", "Narnia")])
    run("update", path)
    book = desktop.open(path)
    assert book["Checks"].links
    book["Games"]["I3"] = "Turkey"
    book["Games"]["H3"] = "Hal Hart"
    update_book(book.xl)
    assert not book["Checks"].links
    assert max(book["Checks"].looks)[0] == 4
