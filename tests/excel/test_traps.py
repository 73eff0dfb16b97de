"""Each of Excel's bad habits, and the right result in spite of it."""

from datetime import date, datetime
from types import SimpleNamespace

import pytest

import dipxl
from dipxl.excel.button import update_book
from dipxl.model.table import Column, Table
from dipxl.workbook.book import Plan
from dipxl.workbook.live import grids
from dipxl.workbook.live.book import LiveBook
from tests.excel.doors import AWKWARD, assert_doors_agree
from tests.excel.excel import MANUAL, Error, Sheet
from tests.excel.languages import LANGUAGES, Language

FIGURES = Table(
    "Figures",
    "Title",
    "Summary",
    (Column("Rank", "number"), Column("Day", "date"), Column("Mean", "number", 2), Column("Change", "change", 1)),
    [[1, date(1972, 1, 15), 612.5, -3.5]],
)
FORMATS = ["0_W", "d mmm yyyy", "0.00_W", "+0.0_W;[Red]-0.0_W;[Black]0.0_W"]


@pytest.fixture
def book(league):
    return league


def errors(book):
    return {problem.spot.cell for problem in update_book(book.xl).problems if problem.level == "error"}


def test_numbers_come_as_floats(book):
    book["Games"]["B2"] = 1996.0
    assert repr(LiveBook(book.xl).read("Games").rows[1][1]) == "1996"


@pytest.mark.slow
def test_written_text_is_parsed(book):
    for column, name in zip("BCDEFGH", AWKWARD, strict=True):
        book["Games"][f"{column}2"] = name
    book.save()
    assert_doors_agree(book)


def test_a_title_is_parsed_too(book):
    LiveBook(book.xl).write(Plan([Table("Notes", "007", "1/2", (Column("=x"),), [["a"]])]))
    assert [book["Notes"][cell] for cell in ("A1", "A2", "A4")] == ["007", "1/2", "=x"]


def test_an_error_reads_as_a_blank(book):
    book["Games"]["B2"] = Error("#N/A")
    book["Games"].put_formula("C3", "=VLOOKUP(1,Z:Z,1,0)", Error("#N/A"))
    book["Games"].put_formula("D4", "=Z1:Z9", Error("#SPILL!"))
    book["Games"].put_formula("K5", '=IF(1,"")', "")
    book["Games"]["K1"] = "Status"
    assert errors(book) == {"B2", "C3", "D4"}


def test_a_hidden_error_shows_no_text(book):
    book["Games"].put_formula("C3", "=1/0", Error("#DIV/0!"))
    book["Games"].hidden_columns = {3}
    assert errors(book) == {"C3"}


def test_err_to_str_fails(book):
    before = book.excel.calls["Value2"]
    LiveBook(book.xl).read("Games")
    assert book.excel.calls["Value2"] == before, "the read failed, and was done again the slow way"


def test_an_absurd_date_fails_the_read(book):
    book["Games"]["J3"] = 19720305e3
    assert errors(book) == {"J3"}


def test_formatting_inflates_the_used_range(book):
    book["Games"].looks[1_048_576, 16_384]["FontBold"] = True
    book["Games"].filtered_rows = {6, 7}
    assert len(LiveBook(book.xl).read("Games").rows) == 7
    assert book.excel.cells_read == 70


def test_the_used_range_starts_late(book):
    games = book["Games"]
    games.values = {(row + 4, column + 2): value for (row, column), value in games.values.items()}
    games.looks.clear()
    games["K11"] = "Narnia"
    assert errors(book) == {"K11"}


@pytest.mark.slow
def test_a_filter_scrambles_writing(book):
    update_book(book.xl)
    book["Games"]["I2"] = "E/F/T/A/R"
    book["Games"]["K1"], book["Games"]["K2"] = "Status", "void"
    book.save()
    book["Ratings"].filtered_rows = {6, 9}
    assert_doors_agree(book)


@pytest.mark.slow
def test_a_report_was_formatted_as_text(book):
    update_book(book.xl)
    book["Games"]["K1"], book["Games"]["K2"] = "Status", "void"
    book.save()
    book["Ratings"].at("A5:J20").set_look("NumberFormat", "@")
    assert_doors_agree(book)


def test_a_merged_cell_reads_as_a_blank(book):
    games = book["Games"]
    del games.values[3, 10], games.values[4, 10]
    games.merges = [games.at("J2:J4")]
    assert len({tuple(row[9:]) for row in LiveBook(book.xl).read("Games").rows[1:4]}) == 1


def test_manual_calculation_leaves_old_values(book):
    book.excel.Calculation = MANUAL
    book["Games"].uncalculated[2, 9] = "Narnia"
    assert errors(book) == {"I2"}


def test_several_tabs_are_selected(book):
    book.selected_tabs = 2
    assert_doors_agree(book)


def test_figures_that_excel_garbles_are_not_passed_off_as_right(updated):
    def filter_again(name):
        if name == "Value=":
            updated["Ratings"].filtered_rows = {6}

    updated["Games"]["K1"], updated["Games"]["K2"] = "Status", "void"
    updated.excel.on_call = filter_again
    with pytest.raises(dipxl.DipxlError, match=r"Ratings!.6 does not hold what was written.*dipxl update"):
        update_book(updated.xl)
    assert all(updated[name]["A1"].startswith("NOT UPDATED") for name in ("Ratings", "History"))


def formats_written(book):
    live = LiveBook(book.xl)
    live.write(Plan([FIGURES]))
    assert [book["Figures"][f"{column}5"] for column in "ABCD"] == [1, 26313, 612.5, -3.5]
    return [book["Figures"].format_of((5, column)) for column in range(1, 5)], live.failures


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_number_formats_are_read_in_excels_own_language(book, language):
    book.excel.language = LANGUAGES[language]
    assert formats_written(book) == (FORMATS, [])


def test_the_language_is_found_though_the_first_column_is_hidden(book):
    LiveBook(book.xl).write(Plan([FIGURES._replace(rows=[])]))
    book.excel.language, book["Figures"].hidden_columns = LANGUAGES["German"], {1}
    assert formats_written(book) == (FORMATS, [])


@pytest.mark.slow
def test_an_unknown_language_gets_plainer_formats_and_a_warning(book):
    book.excel.language = Language("x", "q", "z", ",", "Coch", "Du")
    assert formats_written(book) == (["0_W", "m/d/yyyy", "0.00_W", "+0.0_W;-0.0_W;0.0_W"], ["the number formats"])


@pytest.mark.parametrize("charts", [1, 2])
def test_a_chart_sheet_throws_out_the_count_of_tabs(book, charts):
    book.charts = [SimpleNamespace(Name=f"Chart{number}") for number in range(charts)]
    book.sheets.append(Sheet(book, "Secret"))
    book["Secret"].is_visible = False
    update_book(book.xl)
    assert [sheet.name for sheet in book.sheets] == [
        "Games",
        "Ratings",
        "History",
        "Leap Frog",
        "Checks",
        "Lineage",
        "Secret",
    ]


@pytest.mark.parametrize("desktop", ["darwin"], indirect=True)
@pytest.mark.parametrize("partly_merged", [False, True, None])
@pytest.mark.parametrize("answers_for_every_cell", [True, False])
def test_a_mac_may_say_anything_of_a_partly_merged_range(book, monkeypatch, partly_merged, answers_for_every_cell):
    monkeypatch.setattr(grids, "MOST_MERGES", 1)
    book.excel.partly_merged, book.excel.answers_for_every_cell = partly_merged, answers_for_every_cell
    games = book["Games"]
    games["J2"], games["J4"] = "merged", "alone"
    del games.values[3, 10], games.values[5, 10]
    games.merges = [games.at("J2:J3")]
    assert [row[9:] for row in LiveBook(book.xl).read("Games").rows[1:5]] == [["merged"], ["merged"], ["alone"], []]


@pytest.mark.parametrize("name", ["Ann's Cup", 'The "A" list', "1972", "R1C1", "Ann's Cup (2) & more, ré!"])
def test_any_legal_sheet_name(book, name):
    links = Table("Links", "Title", "Summary", (Column("Sheet"), Column("Cell", "link")), [[name, "A5"]])
    plan = Plan([FIGURES._replace(name=name), links], show=name)
    assert LiveBook(book.xl).write(plan) and not LiveBook(book.xl).write(plan)
    assert (book.active.name, book[name]["C5"]) == (name, 612.5)
    target = book["Links"].formulas[5, 2].removeprefix("=HYPERLINK(\"#'").removesuffix('\'!A5","A5")')
    assert target.replace("''", "'").replace('""', '"') == name


def test_a_time_of_day_is_read_to_the_second(book):
    book["Games"]["J2"], book["Games"]["J3"] = 26313.75 - 1e-9, 26314 + 1e-9
    rows = LiveBook(book.xl).read("Games").rows
    assert [repr(row[9]) for row in rows[1:3]] == [repr(datetime(1972, 1, 15, 18)), repr(date(1972, 1, 16))]
