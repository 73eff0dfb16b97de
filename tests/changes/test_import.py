"""dipxl import"""

import random

import pytest

from dipxl import DataError
from dipxl.changes.importing import add_games
from dipxl.jobs import pipeline
from tests.reading.importers.samples import EXPORTS, loaded, result, sample, source
from tests.support import POWERS, SEVEN, game, random_games, read_report, run, write_csv, write_workbook

OLD = [f"Old {name}" for name in ("Oak", "Ash", "Elm", "Fir", "Yew", "Box", "Lime")]
ROWS = [
    {"Game": "Old", "Power": power, "Player": name, "Result": "loss" if at else "win", "Player ID": at + 10}
    for at, (power, name) in enumerate(zip(POWERS, OLD, strict=True))
]


@pytest.fixture(params=["a row a game", "a row a player"])
def book(request, tmp_path):
    return write_workbook(tmp_path / "book.xlsx", [game("Old", "A", OLD)] if "game" in request.param else ROWS)


def added(book, *texts, data=None):
    return add_games(book.name, data or book.read_bytes(), [source(*each) for each in texts])[0]


def facts(games):
    return [(each.name, each.rated, each.sharers, each.centres, each.finished, each.map.has_powers) for each in games]


def test_a_row_a_player_gains_a_column_for_ids(tmp_path):
    rows = [{header: cell for header, cell in row.items() if header != "Player ID"} for row in ROWS]
    book = write_workbook(tmp_path / "book.xlsx", rows)
    first = added(book, (sample("dbn-rows.csv"),))
    renamed = sample("dbn-rows.csv").replace("Bob Baker", "Robert Brown").replace("R1B1,2021-03-01", "R2B1,2021-03-02")
    games = loaded(added(book, (renamed,), data=first.data).data, "book.xlsx").games
    assert len(games) == 3 and games[1].rated[1] == games[2].rated[1]


@pytest.mark.parametrize("name", sorted(path.name for path in EXPORTS.iterdir()))
def test_every_format_goes_into_either_layout_once(book, name):
    first = added(book, (sample(name),))
    old, *new = loaded(first.data, "book.xlsx").games
    assert facts(new) == facts(loaded(sample(name)).games) and old.rated == tuple(OLD)
    again = added(book, (sample(name),), data=first.data)
    assert (again.data, again.added, again.known, again.differing) == (first.data, [], first.added, [])


def test_the_command_backs_up_updates_and_lists_what_differs(book, tmp_path):
    before = book.read_bytes()
    path = write_csv(tmp_path / "more.csv", [game("Old", "E", OLD), game("New", "F")])
    ran = run("import", book, path, path)
    assert ran.status == 0 and "1 game added, 1 different" in ran.out and "0 games added" in ran.out
    assert "Old differs from Games!A2, left as it is: a win for Austria here, but a win for England" in ran.out
    assert [each.read_bytes() for each in (tmp_path / "dipxl-backups").glob("*.xlsx")] == [before]
    assert len(read_report(book, "Ratings")) == 14
    after = book.read_bytes()
    assert "was not changed" in run("import", book, path).out and book.read_bytes() == after


def test_a_file_with_errors_adds_nothing_unless_they_are_set_aside(tmp_path):
    text = write_csv(tmp_path / "more.csv", [game("G1", "Frnace"), game("G2", "F")]).read_text()
    with pytest.raises(DataError, match="Frnace"):
        added(write_workbook(tmp_path / "a.xlsx", []), (text,))
    done = added(write_workbook(tmp_path / "b.xlsx", [], settings={"Games with errors": "set aside"}), (text,))
    assert done.added == ["G2"] and any("Set aside" in line and "Frnace" in line for line in done.lines)


def test_a_game_is_known_under_another_name_or_none_and_a_void_one_stays_void(tmp_path):
    there = [game("Heron", "F", Finished="2020-01-01"), game(None, "T"), game("Kite", None, [], Status="void")]
    coming = [game("USEF heron", "F", Finished="2020-01-01"), game(None, "T"), game(None, "T"), game("kite", "A")]
    done = added(write_workbook(tmp_path / "a.xlsx", there), (write_csv(tmp_path / "b.csv", coming).read_text(),))
    assert (len(done.known), done.added) == (3, ["Game 3"])


def test_two_tournaments_may_each_have_a_first_board(book):
    other = "\n".join(f"Mc{line}" if at else line for at, line in enumerate(sample("wdd-boards.csv").splitlines()))
    files = (sample("wdd-boards.csv"), "2019.csv"), (other, "2020.csv")
    done = added(book, *files, *files)
    assert (len(done.added), len(done.known), done.differing) == (4, 4, [])


def test_namesakes_stay_apart_and_another_programs_ids_are_not_mixed_in(book):
    text = sample("webdiplomacy-dump.txt").replace("Ann Able", "red goose").replace("Bob Baker", "redgoose")
    old, new = loaded(added(book, (text,)).data, "book.xlsx").games
    assert len(set(old.players) | set(new.players)) == 14


def test_a_sharer_whose_handle_is_a_word_of_the_result(book):
    text = sample("webdiplomacy-dump.txt").replace("Ann Able", "and").replace("Bob Baker", "Seat 3")
    new = loaded(added(book, (text,)).data, "book.xlsx").games[1]
    assert [new.rated[power] for power in new.sharers] == ["and", "Seat 3"]


@pytest.mark.parametrize("variant", ["Duel", "Youngstown", ""])
def test_a_game_on_another_map(book, variant):
    text = "Game,Variant,Power,Player,Result\nD,Duel,Rome,Ann,win\nD,Duel,Egypt,Bob,loss\n".replace("Duel", variant)
    ledger = loaded(added(book, (text,)).data, "book.xlsx")
    assert list(map(result, ledger.games)) == ["A", "Rome"] and not [p for p in ledger.problems if p.level != "note"]


def test_preferences_are_added_to_applicants(book):
    text = "Id,First Name,Last Name,Preferences\n4,Ann,Able,FET\n"
    [one] = loaded(added(book, (text,), (text,)).data, "book.xlsx").applicants
    assert (one.player, one.preferences) == (SEVEN[0], (2, 1, 6))


@pytest.mark.parametrize("seed", range(3))
def test_overlapping_files_add_up_to_the_whole_list(tmp_path, seed):
    rows, dice = random_games(seed, 30), random.Random(seed)
    start, end = sorted(dice.sample(range(1, 30), 2))
    done = added(
        write_workbook(tmp_path / "a.xlsx", rows[:end]), (write_csv(tmp_path / "b.csv", rows[start:]).read_text(),)
    )
    whole = loaded(write_workbook(tmp_path / "c.xlsx", rows).read_bytes(), "c.xlsx")
    ratings = [pipeline.reckon(each).tables["Ratings"].rows for each in (loaded(done.data, "a.xlsx"), whole)]
    assert ratings[0] == ratings[1] and (len(done.added), len(done.known)) == (30 - end, end - start)
