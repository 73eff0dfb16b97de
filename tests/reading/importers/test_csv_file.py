import csv
import io

import pytest

from tests.support import as_rows, game, report, run

NAMES = ["Lee Kendter, Sr.", 'Al "Ace" Müller', "NA", "007", "Zoë; O’Neil", "None", "1965E1"]
GAMES = [game("1", "E/F", NAMES, Notes="two\nlines"), game("2", "Austria, Turkey", NAMES)]


def shown(tmp_path, data):
    (tmp_path / "games.csv").write_bytes(data)
    return run("show", tmp_path / "games.csv", "Ratings", "--format", "csv")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(("start", "newline"), [("", "\r\n"), ("sep={}\n", "\n"), ("Our league, season one\r\r", "\r")])
def test_separators_encodings_and_line_endings(tmp_path, encoding, separator, start, newline):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\r\n").writerows(as_rows(GAMES))
    ran = shown(tmp_path, (start.format(separator) + text.getvalue().replace("\r\n", newline)).encode(encoding))
    found = [(row["Player"], int(row["Rating"])) for row in csv.DictReader(io.StringIO(ran.out))]
    assert found == [(row["Player"], row["Rating"]) for row in report("Ratings", GAMES)]
    assert sorted(name for name, _ in found) == sorted(NAMES)


HEADER = b"Game,Austria,England,France,Germany,Italy,Russia,Turkey,Result,Notes\n"


def test_a_quote_that_is_never_closed_does_not_swallow_games(tmp_path):
    ran = shown(tmp_path, HEADER + b'1,a,b,c,d,e,f,g,France,"oops\n2,a,b,c,d,e,f,g,Italy\n')
    assert ran.status == 2 and "Row 2" in ran.err


def test_a_note_of_several_lines_is_not_taken_for_one(tmp_path):
    assert (
        shown(tmp_path, HEADER + b'1,a,b,c,d,e,f,g,France,"Thanks\nto a, b, c, d, e, f, g, h, i, j, k"\n').status == 0
    )


def test_an_error_value_is_not_a_name_and_kept_text_is(tmp_path):
    assert "Games!B2" in shown(tmp_path, HEADER + b"1,#N/A,b,c,d,e,f,g,France\n").err
    assert ",007," in shown(tmp_path, HEADER + b'1,="007",b,c,d,e,f,g,France\n').out


def test_a_null_character_is_refused(tmp_path):
    assert "it is not text" in shown(tmp_path, HEADER + b"1,a\0,b,c,d,e,f,g,France\n").err


def test_a_file_that_is_not_text(tmp_path):
    assert shown(tmp_path, b"\x89PNG\r\n\x1a\n\0\x81" + b"x" * 50).status == 2
