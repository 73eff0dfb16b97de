"""An import knows a player by a name that he has given up, though it is not under Also known as."""

import pytest

from dipxl import DataError
from dipxl.changes.importing import add_games
from dipxl.reading.importers.opening import source_of
from tests.changes.layouts import by_player as in_rows
from tests.support import SEVEN, by_player, editing, game, read_report, read_sheet, run, write_csv, write_workbook

pytestmark = pytest.mark.slow

OLD, NEW = "Zoe Quill", "Zoe Marsh"
TABLE = [OLD, *SEVEN[1:]]
GAMES = [game("G1", "Austria", TABLE), game("G2", "England", TABLE[::-1])]
LATER = game("G3", f"{OLD} won", [*TABLE[1:], OLD], GM=OLD)


def renamed(tmp_path, games=GAMES, on=("Games", "Players"), is_updated=True, **sheets):
    path = write_workbook(tmp_path / "club.xlsx", games, **sheets)
    assert run("update", path).status == 0
    with editing(path) as book:
        for cell in (cell for name in on if name in book for row in book[name].iter_rows() for cell in row):
            cell.value = NEW if cell.value == OLD else cell.value
    assert not is_updated or run("update", path).status == 0
    return path


def games_of(path):
    return by_player(read_report(path, "Ratings"), "Games")


@pytest.mark.parametrize(("layout", "is_updated"), [(list, True), (list, False), (in_rows, True)])
def test_her_old_games_are_there_already_and_a_new_one_is_hers(tmp_path, layout, is_updated):
    book = renamed(tmp_path, layout(GAMES), is_updated=is_updated)
    ran = run("import", book, write_csv(tmp_path / "old.csv", [*GAMES, LATER]))
    assert ran.status == 0 and "1 game added, 2 there already." in ran.out and f"earlier name for {NEW}" in ran.out
    assert games_of(book) == dict.fromkeys([NEW, *SEVEN[1:]], 3) and OLD not in str(read_sheet(book, "Games"))


def test_her_id_goes_with_her(tmp_path):
    def with_ids(games):
        return [row | {"Player ID": TABLE.index(row["Player"]) + 10} for row in in_rows(games)]

    book = renamed(tmp_path, with_ids(GAMES))
    later = game("G3", "Turkey", [*TABLE[1:], OLD])
    assert run("import", book, write_csv(tmp_path / "old.csv", with_ids([*GAMES, later]))).status == 0
    assert games_of(book) == dict.fromkeys([NEW, *SEVEN[1:]], 3) and OLD not in str(read_sheet(book, "Games"))


def test_so_are_her_rows_on_other_sheets_and_her_private_mark(tmp_path):
    book = renamed(tmp_path)
    sheets = {"players": [{"Player": OLD, "Private": "yes", "Sort as": "Quill"}], "applicants": [{"Player": OLD}]}
    ran = run("import", book, write_workbook(tmp_path / "old.xlsx", GAMES, **sheets))
    assert ran.status == 0 and read_sheet(book, "Players")[1:] == [[NEW, "yes"]]
    assert read_sheet(book, "Applicants")[1:] == [[NEW]]


@pytest.mark.parametrize("on", [("Games", "Players"), ("Games",)])
def test_a_private_players_earlier_name_is_never_said(tmp_path, on):
    book = renamed(tmp_path, on=on, players=[{"Player": OLD, "Private": "yes"}])

    def lines(*games):
        old = source_of("old.csv", write_csv(tmp_path / "old.csv", games).read_bytes())
        return " ".join(add_games(book.name, book.read_bytes(), [old])[0].lines)

    said = lines(GAMES[0], game("G2", "England", [*TABLE[:0:-1], "QUILL, Zoe"]))
    assert "1 there already, 1 different" in said and "but (an earlier name) in the file" in said
    with pytest.raises(DataError) as raised:
        lines(game("G4", "Austria", [OLD, OLD, *SEVEN[2:]]))
    assert "quill" not in f"{said} {raised.value.problems}".lower()


def test_a_name_that_sits_with_hers_is_someone_else(tmp_path):
    book = renamed(tmp_path)
    ran = run("import", book, write_csv(tmp_path / "new.csv", [game("G3", "Italy", [OLD, NEW, *SEVEN[2:]])]))
    assert ran.status == 0 and "earlier name" not in ran.out and games_of(book).items() >= {(OLD, 1), (NEW, 3)}
    ran = run("import", book, write_csv(tmp_path / "more.csv", [game("G4", "Turkey", [*TABLE[1:], OLD])]))
    assert ran.status == 0 and games_of(book).items() >= {(OLD, 2), (NEW, 3)}
