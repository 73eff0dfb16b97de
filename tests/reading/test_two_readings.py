"""A value that has two readings is flagged, wherever it stands."""

import pytest

from dipxl.model.grid import Grid
from dipxl.reading.cells.notation import read_seat, write_seat
from dipxl.reading.ledger import read_ledger
from tests.support import POWERS, SEVEN, game, ledger, read_sheet, run, sheets, write_csv, write_workbook

OTHERS = ["Hal Hay", "Ida Innes", "Jo Jones", "Kit Kerr", "Lou Lane", "Max Moor", "Ned Nash"]


def flags(games, **others):
    return [(each.spot.cell, each.kind) for each in ledger(games, **others).problems if each.level != "note"]


def with_results(*results):
    return [game(f"G{at}", each, [*SEVEN[at:], *SEVEN[:at]]) for at, each in enumerate(results)]


def seats(name, players=SEVEN, **more):
    return [
        {"Game": name, "Power": power, "Player": player, "Result": "win" if power == "Italy" else "loss", **more}
        for power, player in zip(POWERS, players, strict=True)
    ]


@pytest.mark.parametrize(
    ("results", "cells"),
    [
        (("FR", "IT", "GB", "AT"), ["I2", "I3", "I5"]),
        (("TR", "France", "E/F"), ["I2"]),
        (("FR", "EF", "UK"), ["I2"]),
        (("FR/IT", "EF"), ["I2"]),
        (("FR", "EGT"), []),
        (("IT", "F"), []),
        (("AT draw", "F/R"), []),
    ],
)
def test_initials_that_may_be_a_countrys_code(results, cells):
    assert flags(with_results(*results)) == [(cell, "doubtful results") for cell in cells]


def test_codes_under_power_are_not_another_map():
    rows = [
        row | {"Power": code} for row, code in zip(seats("G"), ["AT", "GB", "FR", "DE", "IT", "RU", "TR"], strict=True)
    ]
    assert ("B4", "unreadable Power cells") in flags(rows)


def test_centres_settle_whether_initials_are_a_draw():
    assert flags([game("G", "FR", centres=[0, 0, 17, 0, 0, 17, 0])]) == []


def test_a_dot_that_may_mark_the_thousands():
    games = with_results("F")
    assert flags(games, settings={"Entry rating": "1.000"}) == [("B2", "unclear settings")]
    assert flags(games, lists=[{"List": "High", "Entry rating": "1.500"}]) == [("B2", "unclear settings")]
    assert flags(games, players=[{"Player": "Zed", "Opening peak": "1.250"}]) == [("B2", "unclear figures")]
    assert flags(games, settings={"Entry rating": "1,000", "Stake": "50.0"}) == []
    grids = {name: Grid(name, rows) for name, rows in sheets(games).items()}
    assert ["is read as 1." in each.message for each in read_ledger(grids, {"Entry rating": "1.000"}).problems] == [
        True
    ]


@pytest.mark.slow
def test_a_new_workbook_keeps_the_doubt_of_such_a_figure(tmp_path):
    players = [{"Player": "Zed", "Opening rating": "1.000"}]
    old = write_workbook(tmp_path / "old.xlsx", with_results("F"), players=players, settings={"Entry rating": "1.000"})
    run("new", tmp_path / "new.xlsx", "--from", old)
    assert run("check", tmp_path / "new.xlsx").out.count("If you meant 1000") == 2


@pytest.mark.parametrize("word", ["none", "None", "BYE", "nil", "no show", "(empty seat)", "Dummy 2", "CD (Italy)"])
def test_a_word_for_an_empty_seat(word):
    assert flags([game("G", "F", [word, *SEVEN[1:]])]) == [("B2", "doubtful names")]
    assert flags(seats("G", [word, *SEVEN[1:]])) == [("C2", "doubtful names")]
    assert flags([game("G", "F", [word, *SEVEN[1:]])], players=[{"Player": word}]) == []


def test_a_row_with_a_result_but_no_name():
    nameless = {"Game": "G", "Power": "Turkey", "Player": None, "Result": "loss"}
    assert flags([*seats("G"), nameless]) == [("C9", "results with no player")]
    no_powers = [{"Game": "G", "Player": row["Player"], "Result": row["Result"]} for row in [*seats("G")[:6], nameless]]
    assert flags(no_powers) == [("B8", "results with no player")]
    assert flags([*no_powers[:6], {"Result": "loss"}]) == [("C8", "rows that look like games")]
    assert flags([*seats("G")[:6], nameless]) == [("C8", "blank seats")]


@pytest.mark.parametrize(("strayed", "goes_to", "cell"), [(7, "A", "A9"), (13, "A", "A15"), (0, "B", "A2")])
def test_a_row_that_is_given_to_the_wrong_game(strayed, goes_to, cell):
    rows = [*seats("A"), *seats("B", OTHERS)]
    rows[strayed]["Game"] = goes_to
    assert (cell, "rows in the wrong game") in flags(rows)


def test_a_row_that_is_given_to_another_board_of_its_round():
    rows = [
        row
        for board in (1, 2, 3)
        for row in seats(None, [f"{each} {'xyz'[board - 1]}" for each in SEVEN], Round=1, Board=board)
    ]
    rows.insert(7, rows.pop() | {"Board": 1})
    assert ("F9", "rows in the wrong game") in flags(rows)


def test_a_replacement_beside_a_game_of_six_is_no_stray():
    rows = [*seats("A"), seats("A", OTHERS)[6], *seats("B", OTHERS)[:6]]
    rows[6]["Result"] = "resigned"
    assert [kind for _, kind in flags(rows)] == ["blank seats"]


def with_ids(name, players, ids):
    return [row | {"Player ID": each} for row, each in zip(seats(name, players), ids, strict=True)]


def everyone(rows):
    return {name for each in ledger(rows).games for name in each.rated}


@pytest.mark.parametrize("zero", [0, "0", "000", 0.0])
def test_an_id_of_0_is_an_id(zero):
    ids = [zero, *range(1, 7)]
    assert everyone([*with_ids("A", SEVEN, ids), *with_ids("B", ["Ann Avery", *SEVEN[1:]], ids)]) == set(SEVEN)


def test_a_0_that_several_have_stands_for_no_id():
    rows = with_ids("A", SEVEN, [0, 0, *range(11, 16)])
    assert everyone(rows) == set(SEVEN) and flags(rows) == []


def test_a_0_among_much_higher_ids_is_in_doubt_if_it_joins_two_names():
    ids = [0, *range(501, 507)]
    rows = [*with_ids("A", SEVEN, ids), *with_ids("B", ["Zed Zane", *SEVEN[:0:-1]], [0, *ids[:0:-1]])]
    assert flags(rows) == [("C9", "players with several names")]


@pytest.mark.parametrize(
    ("result", "mark"), [("dropped", "dro"), ("resigned", "res"), ("quit", "quit"), ("kicked", "rem")]
)
def test_how_a_player_left_is_kept_in_either_layout(result, mark):
    rows = [*seats("G"), seats("G", OTHERS)[6]]
    rows[6]["Result"] = result
    found, cell = ledger(rows), f"Gus Grant ({mark}) > Ned Nash"
    assert write_seat(found.games[0].seats[6]) == write_seat(read_seat(cell)) == cell
    retyped = found.layout.new_rows({"Game": "H", "Turkey": cell, "Italy": "Zed", "Result": "Italy"})
    assert retyped[1]["Result"] == result.replace("kicked", "removed")
    # Lineages that are stored in keepers' files have this text, whichever way he left.
    assert [each.cell for each in found.layout.cells(1) if each.header == "Turkey"] == ["Gus Grant (res) > Ned Nash"]


@pytest.mark.slow
def test_a_new_workbook_keeps_a_dropout(tmp_path):
    rows = [*seats("G"), seats("G", OTHERS)[6]]
    rows[6]["Result"] = "dropped"
    run("new", tmp_path / "new.xlsx", "--from", write_csv(tmp_path / "old.csv", rows))
    assert any("Gus Grant (dro) > Ned Nash" in row for row in read_sheet(tmp_path / "new.xlsx", "Games"))
