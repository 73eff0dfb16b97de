"""Texts in each encoding that the manual promises."""

import pytest

from dipxl import Refusal
from dipxl.reading.importers.encoding import decoded
from dipxl.reading.importers.opening import source_of

HEADER = "Game,Austria,England,France,Germany,Italy,Russia,Turkey,Result\r\n"
PLAIN = "1,Ann Able,Bob Baker,Cat Cole,Dan Dee,Eve Eel,Fay Fox,Gus Gee,France\r\n"
ACCENTED = "2,José Núñez,Zoë O’Neil,François Lefèvre,Jürgen Müller,Søren Åberg,Fay Fox,Gus Gee,France\r\n"
UNICODE = [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "utf-16-le")]
PROMISED = [*UNICODE, ("", "utf-16-be"), ("", "cp1252")]


@pytest.mark.parametrize(("mark", "encoding"), PROMISED)
@pytest.mark.parametrize(
    "text",
    ["Player\nJosé\n", "Player,Opening rating\nZoë,700", HEADER + ACCENTED, HEADER + PLAIN * 3000 + ACCENTED],
    ids=["a name", "a player", "a game", "a late accent"],
)
def test_accented_names(text, mark, encoding):
    assert decoded("a.csv", (mark + text).encode(encoding)) == text


@pytest.mark.slow
@pytest.mark.parametrize(("mark", "encoding"), PROMISED)
def test_a_late_accent_in_a_file_so_large_that_the_library_reads_it_lazily(mark, encoding):
    text = HEADER + PLAIN * 160_000 + ACCENTED + PLAIN * 20
    is_same = decoded("a.csv", (mark + text).encode(encoding)) == text
    assert is_same


@pytest.mark.parametrize(("mark", "encoding"), UNICODE[:4])
@pytest.mark.parametrize("name", ["Łukasz Żółć", "Иван Петров", "山田太郎", "Ann 🎲", "João Simões", "Émile Roux"])
def test_any_name_in_unicode(name, mark, encoding):
    text = HEADER + PLAIN.replace("Ann Able", name)
    assert decoded("a.csv", (mark + text).encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_ballots(encoding):
    data = "Poll,Voter,Nominee,Score\nZines,Jürgen Müller,Zoë’s Zine,9\n".encode(encoding)
    assert source_of("a.csv", data, "Ballots").read("Ballots").rows[1] == ["Zines", "Jürgen Müller", "Zoë’s Zine", "9"]


def test_a_file_in_no_known_encoding_is_refused():
    with pytest.raises(Refusal, match=r"a\.csv is not text in an encoding that dipxl reads.*CSV UTF-8"):
        source_of("a.csv", bytes(range(1, 256)) * 3)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_text_full_of_symbols(encoding):
    text = "|---|`<>`|***|[]{}|\n" * 40 + "| Zoë |\n"
    assert decoded("a.txt", text.encode(encoding)) == text


@pytest.mark.parametrize("others", [1, 12])
def test_a_long_run_of_chinese_in_a_short_file(others):
    text = "Event,Place,Player\r\nCup,1," + "绞疚粒光" * 5 + "\r\n" + "Heron Cup,2,Boris Birchall\r\n" * others
    assert decoded("a.csv", text.encode()) == text
