import json
from collections import Counter

import pytest

from dipxl.rating.systems import registry
from dipxl.rating.systems.system import System
from tests.support import (
    SEVEN,
    by_player,
    game,
    random_games,
    read_csv,
    read_report,
    report,
    run,
    write_workbook,
)

OTHERS = ["Calhamer", "Zero-sum Calhamer", "Averaged Calhamer", "ANTARES", "Ghost", "JDPR", "Skill"]
REVERSAL = game("G7", None, [], Status="reversal")


def test_a_real_league(figures):
    shown = json.loads(run("show", figures / "league-games.csv", "Compare", "--format", "json").out)
    expected = read_csv(figures / "league-expected.csv")
    assert list(shown[0]) == ["Player", "ODD", "Leap Frog", "Interchange", *OTHERS]
    for header in ("ODD", "Leap Frog", "Calhamer", "ANTARES", "Ghost"):
        figures = [float(row[header]) if row[header] else None for row in expected]
        assert [row[header] for row in shown] == pytest.approx(figures, abs=1e-4), header


@pytest.mark.parametrize("ladder", ["Leap Frog", "Interchange"])
def test_odd_and_the_ladders_are_the_official_ones(ladder):
    games = [*random_games(3, 40), REVERSAL]
    players = [{"Player": f"Player {number}", "Active": "no"} for number in (1, 2, 3)]
    players += [{"Player": "Old Hand", "Opening rating": 900}, {"Player": "Old Frog", "Opening ladder": 1}]
    others = {"players": players, "settings": {"List inactive players": "no", "Ladder": ladder}}
    rows = report("Compare", games, **others)
    ratings = by_player(report("Ratings", games, **others), "Rating")
    assert list(by_player(rows, "ODD").items()) == [*ratings.items(), ("Old Frog", None)]
    places = {player: place for player, place in by_player(rows, ladder).items() if place}
    assert places == by_player(report("Leap Frog", games, **others), "Rank")


def test_every_other_system_takes_a_reversed_game_as_void():
    games = random_games(3, 20)
    undone = report("Compare", [*games, REVERSAL])
    absent = report("Compare", [each for each in games if each["Game"] != "G7"])
    for header in OTHERS:
        assert by_player(undone, header) == by_player(absent, header)


def test_a_losing_replacement_has_only_antares():
    last = report("Compare", [game("1", "A", [SEVEN[0], "Hal > Ida", *SEVEN[2:]], [18, 16])])[-1]
    assert {header: value for header, value in last.items() if value is not None} == {"Player": "Ida", "ANTARES": 2}


def test_a_new_system_needs_only_the_registry(monkeypatch):
    class Shares(System):
        name = "Shares"

        def __init__(self, ledger):
            self.shares = Counter()

        def add(self, game):
            self.shares.update(game.rated[power] for power in game.sharers)

        def figure(self, player):
            return self.shares[player]

    monkeypatch.setattr(registry, "SYSTEMS", (*registry.SYSTEMS, Shares))
    assert [row["Shares"] for row in report("Compare", [game("1", "A"), game("2", "A/E")])] == [2, 1, 0, 0, 0, 0, 0]


def test_it_reaches_the_workbook_when_asked_for(tmp_path):
    book = write_workbook(tmp_path / "book.xlsx", [game("1", "A")], settings={"Extra sheets": "Compare"})
    assert run("update", book).status == 0
    top = list(read_report(book, "Compare")[0].values())
    assert top[:10] == pytest.approx(["Ann Able", 900, 1, 1, 1, 1, 0.25, 7, 134.285714, 1225])
