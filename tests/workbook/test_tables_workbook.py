import openpyxl

from dipxl.model.table import Column, Table
from dipxl.workbook.tables_workbook import workbook_of
from tests.support import read_report, read_sheet

COLUMNS = (Column("Player", "name"), Column("Score", "number", 2))
TABLES = [
    Table("First", "A title", "A summary", COLUMNS, [("=x", 1.5), ("007", None)], small_print="A copy for players."),
    Table("Second one", "Another", "Nothing here", COLUMNS, []),
]


def written(tmp_path):
    path = tmp_path / "new.xlsx"
    path.write_bytes(workbook_of(TABLES))
    return path


def test_it_holds_the_tables_and_no_other_sheet(tmp_path):
    path = written(tmp_path)
    book = openpyxl.load_workbook(path)
    assert book.sheetnames == ["First", "Second one"]
    assert book["First"].freeze_panes == "A5"
    assert read_report(path, "First") == [{"Player": "=x", "Score": 1.5}, {"Player": "007", "Score": None}]


def test_its_small_print_promises_no_update(tmp_path):
    path = written(tmp_path)
    assert read_sheet(path, "First")[2][0] == "A copy for players."
    assert "Update rewrites" not in read_sheet(path, "Second one")[2][0]


def test_it_is_valid(tmp_path, validate):
    assert not validate(written(tmp_path))
