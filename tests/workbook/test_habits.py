"""What a keeper does to his reports is kept, or holds back that one report. Nothing of his is ever lost."""

import random
import re
from datetime import date, datetime

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table

import dipxl
from dipxl.changes import editing as typing
from dipxl.model import look, update_record
from dipxl.model.edits import AddGames, TypeCell
from dipxl.model.problems import Refusal
from tests.habits import GAMES, SECOND, beside, case, down, type_in, typed, updated
from tests.parts import alter, assert_sound, parts, sheet_parts
from tests.support import (
    SEVEN,
    by_player,
    editing,
    game,
    random_games,
    read_report,
    read_sheet,
    report,
    run,
    write_csv,
    write_workbook,
)


@pytest.fixture
def book(tmp_path):
    return updated(tmp_path)


def update(path, status=0):
    """Updates twice, of which the second must change nothing. Returns what the first said."""
    ran = run("update", path)
    assert ran.status == status, ran.err
    data = path.read_bytes()
    assert run("update", path).status == status and path.read_bytes() == data
    assert_sound(path)
    return ran.err


def held_back(path, cell, sheet="Ratings"):
    """Updates, and checks that one report is held back with every cell as it was. Returns the line on Checks."""
    before = list(typed(path, sheet).values)
    update(path, 1)
    after = list(typed(path, sheet).values)
    assert after[0][0] == look.NOT_UPDATED and (after[0][1:], after[1:]) == (before[0][1:], before[1:])
    (error,) = [row for row in read_report(path, "Checks") if row["Level"] == "error"]
    assert (error["Sheet"], error["Cell"]) == (sheet, cell)
    other = "History" if sheet == "Ratings" else "Ratings"
    assert read_sheet(path, other)[0][0].endswith(other)
    return error["Message"]


def names(path):
    return {name: each.attr_text for name, each in openpyxl.load_workbook(path).defined_names.items()}


def headers(path, sheet="Ratings"):
    return [cell.value for cell in typed(path, sheet)[4]]


# His columns.


@pytest.mark.slow
def test_his_column_stays_where_new_ones_would_go_and_is_filled_down(tmp_path, validate):
    path = case("column-beside-ratings", tmp_path)
    with editing(path) as workbook:
        workbook["Games"].append(["Late", date(2027, 1, 1), "New One", "New Two", *SEVEN[2:], "Austria"])
    complaints = validate(path)
    update(path)
    sheet = typed(path)
    assert headers(path)[9:] == ["Last game", "Win %"] and sheet.max_row > 15
    assert list(beside(path, "K").values()) == [f"=F{row}/E{row}" for row in range(5, sheet.max_row + 1)]
    assert sheet.auto_filter.ref == f"A4:K{sheet.max_row}" and not validate(path) - complaints
    assert any("no room for Last six and Last played" in row["Message"] for row in read_report(path, "Checks"))


def test_values_move_with_their_players_and_keep_their_look(book):
    type_in(book, and_play=False, L4="Dues", L5=10, L11="=5+5", M11="007", N6="=C6*2", L2="=SUM(L5:L99)")
    with editing(book) as workbook:
        sheet = workbook["Ratings"]
        sheet["L5"].number_format, sheet["L7"].fill = "0.00", PatternFill("solid", fgColor="FFFF00")
        sheet["M11"].hyperlink = "mailto:gus@example.org"
        sheet.column_dimensions["L"].width = 33
        workbook["Leap Frog"]["G5"] = "beat everyone"
        workbook["Games"].append(SECOND)
    update(book)
    sheet = typed(book)
    row = {sheet[f"B{number}"].value: number for number in range(5, 13)}
    assert row["Gus Grant"] != 11 and row["Ann Able"] != 6
    assert beside(book, "L") == {"Cat Clark": 10, "Gus Grant": "=5+5"} and beside(book, "M") == {"Gus Grant": "007"}
    assert beside(book, "N") == {"Ann Able": f"=C{row['Ann Able']}*2"}
    assert sheet[f"M{row['Gus Grant']}"].hyperlink.target == "mailto:gus@example.org"
    assert sheet[f"L{row['Cat Clark']}"].number_format == "0.00"
    assert sheet[f"L{row['Bob Baker']}"].fill.fgColor.rgb == "00FFFF00"
    assert (sheet["L2"].value, sheet["L4"].value, sheet.column_dimensions["L"].width) == ("=SUM(L5:L99)", "Dues", 33)
    assert beside(book, "G", "Leap Frog") == {"Cat Clark": "beat everyone"} and sheet.auto_filter.ref == "A4:N12"


@pytest.mark.slow
def test_through_any_games_sorts_and_filters_each_note_stays_with_its_player(tmp_path):
    dice, games = random.Random(5), random_games(5, 12)
    path, notes = updated(tmp_path, games[:2]), {}
    for each in games[2:]:
        with editing(path) as workbook:
            sheet = workbook["Ratings"]
            rows = [[cell.value for cell in row] for row in sheet[f"A5:P{sheet.max_row}"]]
            dice.shuffle(rows)
            rows[0][15] = notes[rows[0][1]] = dice.random()
            for number, row in enumerate(rows, 5):
                row[14] = f"=F{number}/E{number}"
                for cell, value in zip(sheet[number], row, strict=True):
                    cell.value = value
            sheet.row_dimensions[5].hidden = True
            workbook["Games"].append(list(each.values()))
        update(path)
        assert beside(path, "P") == pytest.approx(notes)
        assert list(beside(path, "O").values()) == [f"=F{n}/E{n}" for n in range(5, typed(path).max_row + 1)]


def test_a_running_total_a_summary_and_a_value_typed_over_a_formula(book):
    running, shares = down("L", "=L{1}+C{0}") | {"L5": "=C5"}, down("M", "=F{0}/E{0}") | {"M11": "n/a"}
    type_in(book, **running, **shares, O5="=AVERAGE(C:C)")
    update(book)
    sheet = typed(book)
    assert list(beside(book, "L").values()) == ["=C5", *(f"=L{row - 1}+C{row}" for row in range(6, 13))]
    for row, (player, value) in enumerate(beside(book, "M").items(), 5):
        assert value == ("n/a" if player == "Gus Grant" else f"=F{row}/E{row}")
    assert [cell.value for cell in sheet["O"][4:]] == ["=AVERAGE(C:C)", *[None] * 7]


def test_shared_and_array_formulas_are_filled_down_and_keep_no_old_value(book, validate):
    arrays = {f"N{row}": ArrayFormula(f"N{row}", f"=SUM(F{row}:G{row}*2)") for row in range(5, 12)}
    type_in(
        book, **down("L", "=1"), **down("M", "=1"), **arrays, P5=ArrayFormula("P5:P7", "=C5:C7*2"), P6=1100, P7=1100
    )

    def shared(xml):
        xml = re.sub(rb"<f>1</f><v ?/?>(</v>)?", b'<f t="shared" si="0"/><v>77777</v>', xml)
        return xml.replace(b'<f t="shared" si="0"/>', b'<f t="shared" si="0" ref="L5:M11">F5/$E5</f>', 1)

    alter(book, "Ratings", shared)
    complaints = validate(book)
    update(book)
    sheet = typed(book)
    for row in range(5, 13):
        assert (sheet[f"L{row}"].value, sheet[f"M{row}"].value) == (f"=F{row}/$E{row}", f"=G{row}/$E{row}")
        assert (sheet[f"N{row}"].value.ref, sheet[f"N{row}"].value.text) == (f"N{row}", f"=SUM(F{row}:G{row}*2)")
    assert (sheet["P5"].value.ref, sheet["P5"].value.text, sheet["P6"].value) == ("P5:P7", "=C5:C7*2", None)
    assert b"77777" not in parts(book)[sheet_parts(book)["Ratings"]] and not validate(book) - complaints


def test_a_formula_column_shrinks_with_its_report_and_outlives_an_empty_one(tmp_path):
    path = updated(tmp_path, [game("G1", "France", Status=None), game("G2", "Italy", Status="what-if")])
    type_in(path, "What If", and_play=False, **down("Z", "=C{0}*2"))
    for status, end in (("void", 5), ("what-if", 11)):
        type_in(path, "Games", and_play=False, J3=status)
        update(path)
        assert [cell.value for cell in typed(path, "What If")["Z"][4:]] == [f"=C{row}*2" for row in range(5, end + 1)]


def test_a_renamed_player_keeps_his_note_once_the_name_is_known(tmp_path):
    path = updated(tmp_path, players=[["Player", "Also known as"], ["Bob Baker", None]])
    type_in(path, and_play=False, L5="hers", L6="Ann's")
    type_in(path, "Games", and_play=False, D2="Cat Cole", B2="ANN ABLE")
    assert "beside Cat Clark, who is no longer listed" in held_back(path, "L5")
    type_in(path, "Players", and_play=False, A3="Cat Cole", B3="Cat Clark")
    update(path)
    assert beside(path, "L") == {"Cat Cole": "hers", "ANN ABLE": "Ann's"}


def test_two_players_who_become_one_cannot_both_keep_their_notes(tmp_path):
    games = [*GAMES, game("G2", "France", ["Annie", *SEVEN[1:]])]
    path = updated(tmp_path, games, players=[["Player", "Also known as"], ["Ann Able", None]])
    rows = [row for row in range(5, 13) if typed(path)[f"B{row}"].value in ("Annie", "Ann Able")]
    type_in(path, and_play=False, **{f"L{row}": row for row in rows})
    type_in(path, "Players", and_play=False, B2="Annie")
    assert "is now one player" in held_back(path, f"L{rows[1]}")


def insert_column(header, at=3):
    def edit(sheet):
        sheet.insert_cols(at)
        sheet.cell(4, at, header), sheet.cell(6, at, header and "mine")

    return edit


def slide_in(sheet):
    sheet["L6"] = "mine"
    sheet.delete_cols(4)


def comment_on(sheet):
    sheet["L11"], sheet["L11"].comment = 1, Comment("in cash", "me")


def cells(**values):
    return lambda sheet: [sheet.__setitem__(cell, value) for cell, value in values.items()]


@pytest.mark.parametrize(
    ("sheet", "edit", "cell"),
    [
        ("History", cells(M6="checked"), "M6"),
        ("History", cells(B900=0), "B900"),
        ("Ratings", cells(**down("L", "=C{0}"), L12="=SUM(L5:L11)"), "L12"),
        ("Ratings", cells(**down("L", "=C{0}*$N$5"), N5=2), "N5"),
        ("Ratings", cells(L5="=AVERAGE(C:C)", L11=1), "L11"),
        ("Ratings", insert_column("Email"), "C4"),
        ("Ratings", insert_column(None), "C4"),
        ("Ratings", insert_column(None, 11), "K4"),
        ("Ratings", slide_in, "K6"),
        ("Ratings", comment_on, "L11"),
        ("Ratings", lambda sheet: (cells(L11=1)(sheet), sheet.merge_cells("L11:M11")), "L11"),
        ("Ratings", lambda sheet: sheet.add_table(Table(displayName="Part", ref="B4:C11")), "B4"),
    ],
)
def test_what_cannot_be_kept_holds_back_that_one_report(book, sheet, edit, cell):
    with editing(book) as workbook:
        edit(workbook[sheet])
        workbook["Games"].append(SECOND)
    assert cell in held_back(book, cell, sheet)


def test_checks_that_is_held_back_names_the_cell_in_its_banner(book):
    type_in(book, "Checks", F5="done", and_play=False)
    type_in(book, "Games", and_play=False, I2="Narnia")
    assert "Checks!F5" in update(book, 1)
    assert (
        read_sheet(book, "Checks")[0][0].startswith("NOT UPDATED: F5") and typed(book, "Checks")["F5"].value == "done"
    )


@pytest.mark.slow
def test_the_status_line_says_which_report_was_left_out(template):
    type_in(template, and_play=False, A900="mine")
    update(template, 1)
    assert "had to leave out Ratings" in read_sheet(template, "Start")[1][0]


# Protection, Tables and names.


@pytest.mark.slow
def test_a_protected_report_is_updated_and_stays_protected(tmp_path):
    path = case("protected-report", tmp_path)
    before = read_report(path, "Ratings")
    update(path)
    assert typed(path).protection.sheet
    now = dict(dipxl.tables(path)["Ratings"][["Player", "Rating"]].values)
    assert by_player(read_report(path, "Ratings"), "Rating") == now != by_player(before, "Rating")


def as_table(path, cells, name="List", sheet="Ratings"):
    with editing(path) as workbook:
        workbook[sheet].auto_filter.ref = None
        workbook[sheet].add_table(Table(displayName=name, ref=cells))


def assert_table_is_sound(path, cells, name="List"):
    sheet = typed(path)
    table = sheet.tables[name]
    assert table.ref == table.autoFilter.ref == cells and sheet.auto_filter.ref is None
    assert table.column_names == [cell.value for cell in sheet[cells][0]] and not table.autoFilter.filterColumn
    assert len({column.id for column in table.tableColumns}) == len(table.tableColumns)


def test_a_report_that_is_a_table_is_resized_with_his_column(book, validate):
    share = "=List[[#This Row],[Wins]]/List[[#This Row],[Games]]"
    type_in(book, L4="Share", **down("L", share))
    as_table(book, "A4:L11")
    with editing(book) as workbook:
        workbook["Ratings"].tables["List"].autoFilter.add_filter_column(0, ["1"])
    complaints = validate(book)
    update(book)
    assert_table_is_sound(book, "A4:L12")
    assert list(beside(book, "L").values()) == [share] * 8 and not validate(book) - complaints


def test_a_table_gains_a_column_and_loses_one_only_if_no_formula_names_it(book):
    as_table(book, "A4:K11")
    type_in(book, "Games", and_play=False, J1="Finished", J2=date(2020, 1, 5))
    update(book)
    assert_table_is_sound(book, "A4:L11")
    type_in(book, "Games", and_play=False, J2=None, L1="Mine", L2="=MAX(List[Last played])")
    assert "List[Last played]" in held_back(book, "L4")
    type_in(book, "Games", and_play=False, L2=None)
    update(book)
    assert_table_is_sound(book, "A4:K11")


def test_each_report_has_a_name_that_follows_it(book):
    type_in(book, L4="Dues")
    update(book)
    assert names(book) == {
        "Ratings": "'Ratings'!$A$4:$L$12",
        "History": "'History'!$A$4:$K$18",
        "Leap_Frog": "'Leap Frog'!$A$4:$E$6",
        "Checks": "'Checks'!$A$4:$D$5",
    }


def test_the_name_goes_to_the_new_report_when_the_old_one_is_renamed_or_deleted(book):
    with editing(book) as workbook:
        workbook["Ratings"].title = "Kept"
        workbook.remove(workbook["History"])
        workbook.defined_names["Ratings"].attr_text = "Kept!$A$4:$K$11"
        workbook.defined_names["History"] = DefinedName("History", attr_text="#REF!$A$4:$K$11")
    update(book)
    assert [names(book)[name] for name in ("Ratings", "History")] == ["'Ratings'!$A$4:$K$11", "'History'!$A$4:$K$11"]


def test_a_name_that_he_has_used_stays_his(tmp_path):
    path = case("protected-report", tmp_path)
    with editing(path) as workbook:
        workbook.defined_names["ratings"] = DefinedName("ratings", attr_text="Ratings!$A$4:$J$11")
        workbook.create_sheet("Mine").append(["a", "b"])
        workbook["Mine"].add_table(Table(displayName="History", ref="A1:B2"))
    update(path)
    found = names(path)
    assert found["ratings"] == "Ratings!$A$4:$J$11" and "Leap_Frog" in found and not {"Ratings", "History"} & set(found)


def test_mending_a_tables_header_renames_its_column_and_the_formulas_that_name_it(tmp_path):
    path = case("table-with-a-misspelt-header", tmp_path)
    formulas = [
        '=COUNTA(Results[{}])&"Results[Germny]"',
        "=COUNTA(results[[#Data],[{}]:[Italy]],Other[Germny])",
    ]
    with editing(path) as workbook:
        workbook.create_sheet("Mine").append([each.format("Germny") for each in formulas])
        workbook.defined_names["Kaisers"] = DefinedName("Kaisers", attr_text="Results[Germny]")
    path.write_bytes(typing.apply(path.name, path.read_bytes(), [TypeCell("Games", 0, 5, "Germany")]))
    assert typed(path, "Games").tables["Results"].column_names == [cell.value for cell in typed(path, "Games")[1]]
    assert next(typed(path, "Mine").values) == tuple(each.format("Germany") for each in formulas)
    assert names(path) == {"Kaisers": "Results[Germany]"}
    update(path)
    for header in ("Italy", None):
        with pytest.raises(Refusal, match="needs a header, and no two may be alike"):
            typing.apply(path.name, path.read_bytes(), [TypeCell("Games", 0, 5, header)])


def test_a_querys_table_is_not_typed_in_and_a_table_with_data_has_no_insert_row(book):
    as_table(book, "A1:I2", sheet="Games")
    edits = [TypeCell("Games", 1, 8, "Italy"), AddGames([game("G2", "Italy")]), AddGames([game("G2", "I", GM="Al")])]
    alter(book, "xl/tables/table1.xml", lambda xml: xml.replace(b" ref=", b' insertRow="1" ref=', 1))
    data = book.read_bytes()
    alter(book, "xl/tables/table1.xml", lambda xml: xml.replace(b" ref=", b' tableType="queryTable" ref=', 1))
    for edit in edits:
        with pytest.raises(Refusal, match="filled by a query"):
            typing.apply(book.name, book.read_bytes(), [edit])
    book.write_bytes(typing.apply(book.name, data, edits[:1]))
    assert b"insertRow" not in parts(book)["xl/tables/table1.xml"]


# The reports' new columns and look.


def test_ratings_ends_with_the_change_since_the_issue_the_last_six_scores_and_the_last_day(tmp_path):
    games = random_games(3, 20, pool=9)
    path = updated(tmp_path, games[:17], settings={"Latest issue": "One"})
    with editing(path) as workbook:
        for each in games[17:]:
            workbook["Games"].append(list(each.values()))
    update(path)
    history = report("History", games)
    assert headers(path)[10:] == ["Since issue", "Last six", "Last played"]
    for row in read_report(path, "Ratings"):
        his = [seat for seat in history if seat["Player"] == row["Player"]]
        assert [int(each) for each in row["Last six"].split(", ")] == [seat["Change"] for seat in his[-6:]]
        assert (row["Since issue"] or 0) == sum(seat["Change"] for seat in his if seat["No."] > 17)
        assert row["Last played"] == datetime.fromordinal(his[-1]["Finished"].toordinal())
    assert list(dipxl.tables(path)["Ratings"].columns) == headers(path)[:10]


def test_a_later_column_never_changes_its_place(tmp_path):
    path = updated(tmp_path, [game("G1", "France", Press="gunboat", Event=None)], settings={"Minimum games": None})
    type_in(path, "Games", and_play=False, K2="Cup")
    type_in(path, "Settings", and_play=False, B2=2)
    update(path)
    assert headers(path)[10:] == ["Last six", "Status"] and headers(path, "History")[10:] == [
        "Working",
        "Press",
        "Event",
    ]
    type_in(path, "Games", and_play=False, J2=None)
    update(path)
    assert {(row["Press"], row["Event"]) for row in read_report(path, "History")} == {(None, "Cup")}
    assert headers(path, "History")[10:] == ["Working", "Press", "Event"]


def test_history_parts_its_games_and_its_working_starts_folded_and_stays_as_he_leaves_it(book):
    sheet = typed(book, "History")
    assert sheet.column_dimensions["K"].hidden and sheet.column_dimensions["K"].outlineLevel == 1
    with editing(book) as workbook:
        workbook["History"].column_dimensions["K"].hidden = False
        workbook["Games"].append(SECOND)
    update(book)
    sheet = typed(book, "History")
    assert not sheet.column_dimensions["K"].hidden and sheet.column_dimensions["K"].outlineLevel == 1
    ((rule,),) = [each.rules for each in sheet.conditional_formatting]
    assert sheet["K5"].alignment.wrap_text and rule.formula == ["$A5<>$A6"] and rule.dxf.border.bottom.style


@pytest.mark.slow
def test_a_report_says_when_it_is_out_of_date_only_where_the_workbook_can_tell(template, book, office):
    assert typed(book)["A2"].value == "1 game rated; the last was G1."
    summary = read_sheet(template, "Ratings")[1][0]
    assert update_record.status_line(is_short=True) in typed(template)["A2"].value and "games rated" in summary
    with office.editing(template, save=False):
        assert office.shown("Ratings", "A2") == summary
        office.type("Games", "C5", [["Narnia"]])
        for name in ("Ratings", "History", "Checks"):
            assert office.shown(name, "A2").startswith("The reports are out of date")
        assert office.shown("Ratings", "A2").endswith(summary)


# Document Inspector.


@pytest.mark.slow
def test_reports_are_known_after_their_hidden_rows_are_removed(tmp_path):
    path = case("hidden-rows-removed", tmp_path)
    sheets = list(sheet_parts(path))
    said = update(path)
    assert "Row 3 had been deleted from Ratings, History" in said and "warning" not in said and "damaged" not in said
    assert list(sheet_parts(path))[: len(sheets)] == sheets
    for name in ("Ratings", "History", "Checks", "Roll", "Statistics", "Last Update", "Lineage"):
        sheet = typed(path, name)
        assert sheet["A3"].value.startswith("Made by dipxl") and not sheet.row_dimensions[3].hidden


def inspected(path):
    with editing(path) as workbook:
        for sheet in workbook:
            if str(sheet["A3"].value).startswith("Made by dipxl"):
                sheet.delete_rows(3)


@pytest.mark.parametrize("typed_there", [{"L5": "mine"}, {"B11": "Total", "C11": 4200}, {"C10": "=SUM(C4:C9)"}])
def test_without_the_mark_anything_that_may_be_his_holds_the_report_back(tmp_path, typed_there):
    path = updated(tmp_path, lists=[{"List": "Again"}])
    inspected(path)
    type_in(path, **typed_there)
    assert "may be your own" in held_back(path, next(iter(typed_there)))
    assert len(read_report(path, "Again")) == 8


def test_a_sheet_of_his_with_a_title_like_ours_is_still_his(book):
    with editing(book) as workbook:
        sheet = workbook.create_sheet("Statistics")
        for line in ("Diplomacy Rating List: Statistics", "My own", "Power"):
            sheet.append([line])
    before = list(typed(book, "Statistics").values)
    update(book)
    assert list(typed(book, "Statistics").values) == before


def test_working_comes_back_at_the_end_after_the_folded_column_is_removed(tmp_path):
    path = updated(tmp_path, [game("G1", "France", Event="Cup")])
    with editing(path) as workbook:
        workbook["History"].delete_cols(11)
    update(path)
    assert headers(path, "History")[10:] == ["Event", "Working"]


# A what-if on a game that was rated.


@pytest.mark.slow
def test_a_rated_game_that_is_made_a_what_if_is_flagged_for_as_long_as_it_is_one(tmp_path):
    path = case("what-if-on-a-rated-row", tmp_path)
    assert "warning: Games!K5: Club 1 was rated" in run("check", path).out
    assert "warning: Games!K5: Club 1 was rated" in update(path)
    assert ("warning", "K5") in [(row["Level"], row["Cell"]) for row in read_report(path, "Checks")]
    type_in(path, "Games", and_play=False, K5="void")
    assert "was rated" not in update(path)


@pytest.mark.parametrize("was", [game("G2", None, Status=None), game("G2", "Italy", Status="void"), None])
def test_a_what_if_that_was_never_rated_is_not_flagged(tmp_path, was):
    path = updated(tmp_path, [game("G1", "France", Status=None), *filter(None, [was])])
    row = game("G2", "Italy", Status="what-if").values()
    type_in(
        path, "Games", and_play=False, **{f"{letter}3": value for letter, value in zip("ABCDEFGHIJ", row, strict=True)}
    )
    assert "was rated" not in update(path) and read_report(path, "What If")


def test_a_dropdown_in_his_column_grows_with_the_report(tmp_path):
    path = write_workbook(tmp_path / "list.xlsx", [game("G1", "F")])
    update(path)
    with editing(path) as workbook:
        ratings, rule = workbook["Ratings"], DataValidation(type="list", formula1='"paid,owes"', sqref="P5:P11")
        ratings["P4"], ratings["P5"] = "Fee", "paid"
        ratings.add_data_validation(rule)
        workbook["Games"].append(list(game("G2", "T", ["Hal Hill", "Ivy Irwin", *SEVEN[2:]]).values()))
    update(path)
    assert [str(rule.sqref) for rule in typed(path, "Ratings").data_validations.dataValidation] == ["P5:P13"]


def test_a_table_on_games_grows_over_a_new_game_and_a_new_column(tmp_path, validate):
    path = write_workbook(tmp_path / "list.xlsx", [game("G1", "F")])
    with editing(path) as workbook:
        workbook["Games"].add_table(Table(displayName="Results", ref="A1:I2"))
    more = write_csv(tmp_path / "more.csv", [game("G2", "T", SEVEN[::-1], Event="Open")])
    complaints = validate(path)
    assert run("import", path, more).status == 0
    table = typed(path, "Games").tables["Results"]
    assert table.ref == "A1:J3" and table.column_names == read_sheet(path, "Games")[0]
    assert not validate(path) - complaints
