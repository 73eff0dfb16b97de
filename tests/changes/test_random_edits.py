"""Random edits to three copies, merged in any order, lose no edit and give the same ratings."""

import random
from datetime import date, timedelta
from itertools import permutations

import pytest

from tests.changes.keepers import Kept
from tests.changes.layouts import by_player
from tests.support import POWERS, random_games, read_ratings, report, write_workbook


def _edit(dice, kind, game, serial):
    """New values for one part of a game. The seat that changes never shares, so the parts are independent."""
    played = [power for power in POWERS if game[power] != "-"]
    return {
        "name": {"Game": f"Renamed {serial}"},
        "result": {"Result": ", ".join(sorted(dice.sample(played[1:], dice.randint(1, 3))))},
        "seat": {played[0]: f"Stand-in {serial}"},
        "date": {"Finished": date(1975, 1, 1) + timedelta(serial)},
        "note": {"Notes": dice.choice([None, f"Note {serial}"])},
        "own": {"Venue": f"Hall {serial}"},
    }[kind]


def _edited_copies(tmp_path, seed, layout, save=lambda path: path):
    """Three copies, and the games that they add up to."""
    dice = random.Random(seed)
    games = [each | {"Notes": "Old", "Venue": None} for each in random_games(seed, 12, pool=30)]
    spare = [
        each | {"Game": f"New {at}", "Finished": date(1980, 1, at + 1)}
        for at, each in enumerate(random_games(~seed, 12, pool=30))
    ]
    base = Kept(write_workbook(tmp_path / "base.xlsx", layout(games))).update()
    wanted, copies = dict(enumerate(games)), []
    doomed = dice.sample(range(12), 3)
    parts = [
        (at, kind) for at in range(12) if at not in doomed for kind in ("name", "result", "seat", "date", "note", "own")
    ]
    dice.shuffle(parts)
    for name in "abc":
        copy, mine = base.copy(name), dict(enumerate(games))
        for turn in range(dice.randint(1, 3)):
            touched = set()
            for at, kind in (parts.pop() for _ in range(4)):
                if at not in touched:  # A game with a new name, date and seat all at once is another game.
                    values = _edit(dice, kind, games[at], len(parts))
                    mine[at], wanted[at] = mine[at] | values, wanted[at] | values
                    touched.add(at)
            new = spare.pop()
            mine[new["Game"]] = wanted[new["Game"]] = new
            if not turn:
                at = doomed.pop()
                del mine[at], wanted[at]
            else:
                copy.update()
            rows = layout(dice.sample(list(mine.values()), len(mine)))
            headers = dice.sample(
                sorted({header for row in rows for header in row}), len({h for row in rows for h in row})
            )
            copy.change(
                lambda _, rows=rows, headers=headers: [{each: row.get(each) for each in headers} for row in rows]
            )
        copies.append(Kept(save((copy.update() if dice.random() < 0.5 else copy).path)))
    return copies, list(wanted.values())


def _assert_whole(merged, wanted):
    assert read_ratings(merged.path) == report("Ratings", wanted)
    kept = {(row["Game"], row["Notes"], row["Venue"]) for row in merged.rows() if row.get("Status") != "void"}
    assert kept == {(each["Game"], each.get("Notes"), each.get("Venue")) for each in wanted}


@pytest.mark.slow
@pytest.mark.parametrize("layout", [list, by_player])
@pytest.mark.parametrize("seed", range(3))
def test_any_order(tmp_path, seed, layout):
    copies, wanted = _edited_copies(tmp_path, seed, layout)
    for first, *others in list(permutations(copies))[seed % 2 :: 2]:
        merged = first.copy("merged")
        assert merged.merge(*others) == 0, merged.ran.out
        _assert_whole(merged, wanted)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3, 6))
def test_copies_that_have_merged_each_other(tmp_path, seed):
    copies, wanted = _edited_copies(tmp_path, seed, list)
    a, b, c = copies
    for mine, theirs in ((a, b), (b, c), (c, a), (a, b), (b, c), (c, b)):
        assert mine.merge(theirs) == 0, mine.ran.out
    for each in copies:
        _assert_whole(each, wanted)


def test_through_libreoffice(tmp_path, resave):
    (first, *others), wanted = _edited_copies(tmp_path, 6, list, resave)
    assert first.merge(*others) == 0, first.ran.out
    _assert_whole(first, wanted)
