"""The file door keeps everything that is the keeper's, and reads and writes what the format allows."""

import re
import subprocess
import sys
from datetime import date, datetime
from importlib.util import find_spec
from pathlib import Path

import openpyxl
import pytest
from lxml import etree
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.utils.datetime import MAC_EPOCH

import dipxl
from dipxl.jobs.files.opening import open_source
from dipxl.workbook.file.book import FileBook
from tests.parts import alter, assert_sound, parts, sheet_parts, with_games, write_parts
from tests.support import (
    SEVEN,
    as_rows,
    by_player,
    editing,
    game,
    random_games,
    read_report,
    read_sheet,
    report,
    run,
    write_workbook,
)

GAMES = random_games(4, 12)
STANDARD = ["Ratings", "History", "Leap Frog", "Checks"]
#: The parts that list or style every sheet, and so must change.
INDEXES = {"[Content_Types].xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml", "xl/calcChain.xml"}


@pytest.fixture
def book(tmp_path):
    path = write_workbook(tmp_path / "list.xlsx", GAMES)
    assert run("update", path).status == 0
    return path


def add_game(path):
    with editing(path) as workbook:
        workbook["Games"].append(["Late", *SEVEN, "France"])


def elements(xml, path):
    return [etree.tostring(each, method="c14n") for each in etree.fromstring(xml).iterfind(path)]


def check_real_workbook(source, tmp_path, validate):
    path = with_games(source, tmp_path / source.name, as_rows(GAMES))
    before, complaints, names = parts(path), validate(path), list(sheet_parts(path))
    assert run("update", path).status == 0
    alter(path, "Games", lambda xml: xml.replace(b">G1<", b">First<"))
    assert "Updated" in run("update", path).out
    after = parts(path)
    kept = set(before) - INDEXES - {"xl/worksheets/games.xml"}
    assert {name: after.get(name) for name in kept} == {name: before[name] for name in kept}, source.name
    for part, kinds in (
        ("styles", "{*}cellXfs/* {*}fonts/* {*}fills/* {*}dxfs/*"),
        ("workbook", "{*}definedNames/* {*}bookViews"),
    ):
        for kind in kinds.split():
            old, new = (elements(each[f"xl/{part}.xml"], kind) for each in (before, after))
            assert new[: len(old)] == old, source.name
    assert sorted(sheet_parts(path)) == sorted([*names, *STANDARD, "Edits", "Lineage"])
    assert list(sheet_parts(path))[: len(names) + len(STANDARD)] == names + STANDARD and "xl/calcChain.xml" not in after
    assert not validate(path) - complaints, source.name
    assert_sound(path)
    written = open_source(path).read("Ratings").rows[4:]
    assert {row[1]: row[2] for row in written} == by_player(report("Ratings", GAMES), "Rating")
    assert "up to date" in run("update", path).out


def test_real_workbooks_keep_their_owners_parts_byte_for_byte(shared, tmp_path, validate):
    sources = sorted((shared / "workbooks").glob("*.xlsx"))
    assert len(sources) >= 19
    for source in sources:
        check_real_workbook(source, tmp_path, validate)


def test_a_workbook_with_macros_keeps_them(tmp_path, validate):
    source = Path(find_spec("xlwings").origin).with_name("quickstart_standalone.xlsm")
    assert "xl/vbaProject.bin" in parts(source)
    check_real_workbook(source, tmp_path, validate)


def style_count(path):
    styles = etree.fromstring(parts(path)["xl/styles.xml"])
    return [len(styles.find(f"{{*}}{kind}")) for kind in ("cellXfs", "fonts", "fills", "borders", "numFmts")]


def test_after_libreoffice_no_sheet_is_doubled_and_styles_do_not_grow(template, resave, validate):
    names = list(sheet_parts(template))
    for _ in range(2):
        template = resave(template)
        styles, complaints = style_count(template), validate(template)
        assert run("update", template).status == 0
        assert list(sheet_parts(template)) == names and style_count(template) == styles
        assert not validate(template) - complaints
        assert_sound(template)


def test_a_style_that_the_keeper_changed_is_not_taken_for_a_reports(book):
    alter(
        book,
        "xl/styles.xml",
        lambda xml: xml.replace(b"<b/>", b"<b/><strike/>").replace(
            b"<bottom style", b'<top style="thick"/><bottom style'
        ),
    )
    assert run("update", book).status == 0
    cells = [cell for row in openpyxl.load_workbook(book)["Ratings"].iter_rows(min_row=4) for cell in row]
    assert not any(cell.font.strike or (cell.border.top and cell.border.top.style) for cell in cells)


@pytest.mark.slow
def test_the_sheets_hold_the_reports_as_typed_values_ready_to_read_and_print(book):
    for name in STANDARD[:3]:
        found = [
            {key: value.date() if isinstance(value, datetime) else value for key, value in row.items()}
            for row in read_report(book, name)
        ]
        expected = report(name, GAMES)
        assert [dict(list(row.items())[: len(expected[0])]) for row in found] == expected
        sheet = openpyxl.load_workbook(book)[name]
        assert sheet["A2"].value.startswith("12 games rated; the last was G12 (12 Jan 1970).")
        assert (sheet.freeze_panes, sheet.print_title_rows) == ("A5", "$4:$4")
        assert sheet.auto_filter.ref == f"A4:{sheet.dimensions.partition(':')[2]}"


def test_an_update_that_changes_nothing_writes_nothing(book):
    before = book.stat().st_mtime_ns, list((book.parent / "dipxl-backups").iterdir())
    assert not dipxl.update(book).changed
    assert (book.stat().st_mtime_ns, list((book.parent / "dipxl-backups").iterdir())) == before


@pytest.mark.slow
def test_errors_write_checks_with_links_and_leave_the_figures_under_not_updated(book):
    figures = read_sheet(book, "History")[1:]
    with editing(book) as workbook:
        workbook["Games"]["I3"] = "Prussia"
    ran = run("update", book)
    assert ran.status == 1 and "Games!I3" in ran.err and "up to date" not in run("update", book).out
    assert all(read_sheet(book, name)[0][0].startswith("NOT UPDATED") for name in STANDARD[:3])
    assert read_sheet(book, "History")[1:] == figures
    assert openpyxl.load_workbook(book)["Checks"]["C5"].hyperlink.location == "'Games'!I3"
    assert_sound(book)
    with editing(book) as workbook:
        workbook["Games"]["I3"] = GAMES[1]["Result"]
    assert run("update", book).status == 0 and read_sheet(book, "History")[0][0] == "Diplomacy Rating List: History"


def test_a_report_that_no_longer_applies_is_emptied(tmp_path):
    path = write_workbook(tmp_path / "list.xlsx", [game("G", "F", Status=None), game("G", "T", [], Status="what-if")])
    assert run("update", path).status == 0 and len(read_report(path, "What If")) == 7
    with editing(path) as workbook:
        workbook["Games"].delete_rows(3)
    assert run("update", path).status == 0
    assert read_report(path, "What If") == [] and "no row of Games" in read_sheet(path, "What If")[1][0]


def type_in(sheet, cell, value="mine"):
    return lambda workbook: workbook[sheet].__setitem__(cell, value)


def own_ratings(workbook):
    workbook.remove(workbook["Ratings"])
    workbook.create_sheet("RATINGS")["A1"] = "mine"


def lock_structure(workbook):
    workbook.remove(workbook["History"])
    workbook.security = openpyxl.workbook.protection.WorkbookProtection(lockStructure=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (type_in("Ratings", "A3", "Made by dipxl, format 99. Update rewrites A1:B2"), "newer dipxl"),
        (lambda workbook: workbook["Ratings"].insert_rows(1), "title rows of Ratings have been moved"),
        (own_ratings, "RATINGS is not one that dipxl made"),
        (lock_structure, "structure is protected"),
        (lambda workbook: setattr(workbook["Games"], "title", "Results"), "no sheet called Games"),
    ],
)
def test_what_would_cost_the_keeper_something_is_refused_by_name(book, edit, words):
    add_game(book)
    with editing(book) as workbook:
        edit(workbook)
    before = book.read_bytes()
    ran = run("update", book)
    assert (ran.status, book.read_bytes()) == (2, before) and words in ran.err


@pytest.mark.slow
def test_a_cell_typed_beside_the_middle_of_a_long_report_is_found(tmp_path):
    path = write_workbook(tmp_path / "long.xlsx", random_games(1, 600))
    assert run("update", path).status == 0
    alter(
        path,
        "History",
        lambda xml: xml.replace(b'</row><row r="3000"', b'<c r="M2999"><v>1</v></c></row><row r="3000"'),
    )
    assert "History!M2999" in run("update", path).err


@pytest.mark.slow
def test_a_renamed_or_copied_report_is_the_keepers_and_a_deleted_one_comes_back(book):
    with editing(book) as workbook:
        workbook.copy_worksheet(workbook["History"]).title = "History (2)"
        workbook["Ratings"].title = "Ratings 1970"
        workbook.remove(workbook["Leap Frog"])
        workbook.create_sheet("Statistics")["A1"] = "mine, and dipxl was not asked for its own"
    add_game(book)
    mine = [sheet_parts(book)[name] for name in ("History (2)", "Ratings 1970", "Statistics")]
    before = parts(book)
    assert run("update", book).status == 0
    assert all(parts(book)[part] == before[part] for part in mine)
    assert all("13 games" in read_sheet(book, name)[1][0] for name in STANDARD)
    assert_sound(book)


@pytest.mark.slow
def test_a_sorted_filtered_or_overtyped_report_is_put_right_and_its_chart_stays(book):
    with editing(book) as workbook:
        sheet = workbook["Ratings"]
        sheet["B5"].value, sheet["B6"].value, sheet["C7"] = sheet["B6"].value, sheet["B5"].value, 9999
        sheet.auto_filter.add_filter_column(0, ["1"])
        sheet.auto_filter.add_sort_condition("B5:B18")
        sheet.row_dimensions[6].hidden = True
        sheet.merge_cells("D8:E9")
        sheet["L7"].fill = openpyxl.styles.PatternFill("solid", fgColor="FFFF00")
        sheet["B4"].comment = Comment("my note", "me")
        sheet.sheet_properties.codeName = "MyRatings"
        chart = BarChart()
        chart.add_data(Reference(sheet, 3, 4, 3, 11))
        sheet.add_chart(chart, "M2")
    assert run("update", book).status == 0
    sheet = openpyxl.load_workbook(book)["Ratings"]
    assert [dict(list(row.items())[:10]) for row in read_report(book, "Ratings")] == report("Ratings", GAMES)
    assert not sheet.auto_filter.filterColumn and not sheet.row_dimensions[6].hidden
    assert (len(sheet._charts), sheet["B4"].comment.text, sheet.sheet_properties.codeName) == (
        1,
        "my note",
        "MyRatings",
    )


def test_names_stay_text_whatever_they_look_like(tmp_path, resave):
    names = [
        "007",
        "1996",
        "1965E1",
        "NA",
        "None",
        "-Paul-",
        "=x",
        'O\'Neil, "Al" & <Co>',
        "李明",
        "Ζωή",
        "1/2",
        "TRUE",
        "@home",
        "🐸",
    ]
    path = write_workbook(tmp_path / "names.xlsx", [game("1/2", "A", names[:7]), game("007", "A", names[7:])])
    assert run("update", path).status == 0
    for saved in (path, resave(path)):
        assert sorted(by_player(read_report(saved, "Ratings"), "Rank")) == sorted(names)
        assert {row["Game"] for row in read_report(saved, "History")} == {"1/2", "007"}


def test_control_characters_codes_and_overlong_text(tmp_path, validate):
    names = ["bell", "a_x000D_b", "_x005F_", "nul", "\ufffe", "x" * 32_767, "\U0001f438" * 16_383]
    path = write_workbook(
        tmp_path / "odd.xlsx", [game("G", "A", [f"Seat{at}" for at in range(7)]), game("H", "x" * 32_767)]
    )
    coded = ["bell_x0007_", "a_x005F_x000D_b", "_x005F_x005F_", "nul_x0000_", "_xFFFE_", *names[5:]]
    part = "xl/sharedStrings.xml" if "xl/sharedStrings.xml" in parts(path) else "Games"
    alter(path, part, lambda xml: re.sub(rb"Seat(\d)", lambda seat: coded[int(seat[1])].encode(), xml))
    complaints = validate(path)
    assert run("update", path).status == 1 and not validate(path) - complaints
    alter(path, "Games", lambda xml: re.sub(rb'<row r="3".*</row>', b"", xml))
    assert run("update", path).status == 0 and not validate(path) - complaints
    assert sorted(row[1] for row in open_source(path).read("Ratings").rows[4:]) == sorted(names)


def prefixed(xml):
    return re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x=")


@pytest.mark.parametrize(
    "change",
    [
        prefixed,
        lambda xml: re.sub(rb' r="\w+"', b"", xml),
        lambda xml: re.sub(rb'<c (r="\w+") ([^>]*[^/])>', rb"<c \2 \1>", xml),
        lambda xml: xml.replace(b'"', b"'"),
        lambda xml: xml.replace(b"><", b">\r\n  <"),
        lambda xml: xml.replace(b"<row ", b'<!-- <c r="A2"><v>0</v></c> --><row '),
        lambda xml: re.sub(rb"<v>([^<]*)", rb"<v><![CDATA[\1]]>", xml),
        lambda xml: re.sub(rb'<dimension ref="[^"]*"', b'<dimension ref="A1:B2"', xml),
        lambda xml: xml.replace(b"<row ", b'<row hidden="1" '),
        lambda xml: xml.replace(b"<v>", b"<f>Other!A1</f><v>"),
        lambda xml: re.sub(rb"<\?xml[^>]*>", b"", xml).decode().encode("utf-16"),
    ],
    ids=[
        "prefixed",
        "no-addresses",
        "attribute-order",
        "single-quotes",
        "indented",
        "comments",
        "cdata",
        "stale-dimension",
        "hidden",
        "formulas",
        "utf-16",
    ],
)
def test_any_way_of_writing_the_same_sheet_reads_the_same(book, change):
    alter(book, "Games", change)
    assert "up to date" in run("update", book).out


def test_a_report_with_a_namespace_prefix_is_rewritten(book):
    add_game(book)
    alter(book, "Ratings", prefixed)
    assert run("update", book).status == 0 and len(read_report(book, "Ratings")) == 21


def test_rich_text_merged_cells_padded_numbers_and_1904_dates(tmp_path):
    path = write_workbook(tmp_path / "old.xlsx", [game("G1", "F", Finished=None), game(7, "F", SEVEN[::-1])])
    with editing(path) as workbook:
        workbook.epoch = MAC_EPOCH
        games = workbook["Games"]
        games["J2"], games["A3"].number_format = datetime(1972, 3, 15, 18), "000"
        games.merge_cells("J2:J3")
    runs = (
        b'<c r="B2" t="inlineStr"><is><r><t xml:space="preserve">Ann </t></r>'
        b'<r><rPr><b/></rPr><t>&#65;ble</t></r><rPh sb="0" eb="1"><t>an</t></rPh></is></c>'
    )
    alter(path, "Games", lambda xml: re.sub(rb'<c r="B2".*?</c>', runs, xml))
    assert run("update", path).status == 0
    rows = read_report(path, "History")
    assert {(row["Game"], row["Finished"]) for row in rows} == {
        ("G1", datetime(1972, 3, 15)),
        ("007", datetime(1972, 3, 15)),
    }
    assert {row["Player"] for row in rows} == set(SEVEN)


@pytest.mark.slow
@pytest.mark.parametrize(("value", "words"), [("#N/A", "#N/A"), ("=Other!A1", "no stored value")])
def test_an_error_value_never_reads_as_an_empty_seat(book, value, words):
    with editing(book) as workbook:
        workbook["Games"]["C4"] = value
    ran = run("update", book)
    assert ran.status == 1 and "Games!C4" in ran.err and words in ran.err


def test_a_workbook_with_no_styles_part(tmp_path):
    path = write_workbook(tmp_path / "bare.xlsx", [game("G", "F")])
    for index in ("[Content_Types].xml", "xl/_rels/workbook.xml.rels"):
        alter(path, index, lambda xml: re.sub(rb"<[^<]*styles[^>]*>", b"", xml))
    write_parts(path, {name: data for name, data in parts(path).items() if name != "xl/styles.xml"})
    assert run("update", path).status == 0 and "up to date" in run("update", path).out
    assert open_source(path).read("Ratings").rows[4][:3] == [1, "Cat Clark", 900]


@pytest.mark.slow
def test_pythons_own_compressor_serves_where_the_fast_one_is_not_installed(book):
    add_game(book)
    code = "import sys; sys.modules['isal'] = None; import dipxl; dipxl.update(sys.argv[1])"
    subprocess.run([sys.executable, "-c", code, book], check=True)
    assert len(read_report(book, "Ratings")) == 21 and "up to date" in run("update", book).out


def test_no_games_at_all(tmp_path):
    path = write_workbook(tmp_path / "none.xlsx", [])
    assert run("update", path).status == 0 and all(read_report(path, name) == [] for name in STANDARD)
    assert_sound(path)


def test_dates_stored_as_iso_text_are_dates(tmp_path):
    days = [date(1972, 3, 15), datetime(1972, 3, 16, 18, 30)]
    path = write_workbook(tmp_path / "iso.xlsx", [game(f"G{at}", "F", Finished=day) for at, day in enumerate(days)])
    with editing(path) as workbook:
        workbook.iso_dates = True
    assert b't="d"' in parts(path)[sheet_parts(path)["Games"]]
    assert [row[-1] for row in FileBook(path.name, path.read_bytes()).read("Games").rows[1:]] == days
