"""Old workbooks, and files that hold no games."""

import io
import zipfile
from datetime import date, datetime

import openpyxl
import pytest
from openpyxl.comments import Comment

from dipxl import Refusal
from dipxl.jobs import starting
from dipxl.reading.importers import json_file
from tests.reading.importers.samples import source
from tests.support import editing, game, run, write_workbook


def zipped(*names):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, "x")
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        *((b"%PDF-1.7\n", "is a PDF"), (b"\x89PNG\r\n\x1a\n\0", "is a picture"), (b"\xff\xd8\xff\xe0\0", "a picture")),
        *((b"\n<!DOCTYPE html><p>", "a web page"), (b'<?xml version="1.0"?><a/>', "XML"), (b"{\\rtf1", "Word")),
        (zipped("[Content_Types].xml", "word/document.xml"), "a Word document"),
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "a Word document"),
        *((zipped("games.csv"), "a zip archive"), (b"\x1f\x8b\x08", "compressed")),
        *((b'{"a": 1}', "is JSON, but neither"), (b"[1, 2]", "is JSON"), (b'{"rounds": {"1": ', "cut short at line 1")),
        *((b"[" * 100_000, "more than 50 deep"), (b"[" + b"[]," * 2_000_001, "lists and objects")),
        *((b"Dear Ann,\nthe game is over.\nYours\nBob", "is text, but not"), (b"\xd0\xcf\x11\xe0junk", "damaged")),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_file_is_named_for_what_it_is(data, words):
    with pytest.raises(Refusal, match=words):
        source(data, "games.txt")


@pytest.mark.slow
def test_json_has_a_size_limit():
    with pytest.raises(Refusal, match="64 MB"):
        source(b'{"a": "' + b" " * json_file.MOST_BYTES)


def test_a_loop_of_links(tmp_path):
    (tmp_path / "a.csv").symlink_to(tmp_path / "a.csv")
    ran = run("check", tmp_path / "a.csv")
    assert ran.status == 2 and "link" in ran.err


@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_a_workbook_that_libreoffice_saved_in_another_format(tmp_path, resave, kind):
    rows = [game("G1", "E/F", Finished=date(1972, 3, 15)), game("G2", "T", Finished=datetime(1973, 1, 2, 18, 30))]
    rows[1] |= {"Notes": "Two  spaces\nand a line", "Fee": 2.5}
    old = write_workbook(tmp_path / "old.xlsx", rows, players=[{"Player": "Ann Able", "Opening rating": 700}])
    with editing(old) as workbook:
        workbook["Games"]["B2"].comment = Comment("Paid late", "Max")
    saved = resave(old, kind)
    new, same = (starting.from_source("new.xlsx", source(each.read_bytes(), each.name)) for each in (saved, old))
    sheets = [openpyxl.load_workbook(io.BytesIO(each.data)) for each in (new, same)]
    for name in ("Games", "Players", "Ratings"):
        assert list(sheets[0][name].values) == list(sheets[1][name].values)
    assert sheets[0]["Games"]["D5"].comment.text == "Paid late" and not new.notes
    assert "Save As" in run("update", saved).err
    with pytest.raises(Refusal, match="damaged"):
        source(saved.read_bytes()[:1500], saved.name)
