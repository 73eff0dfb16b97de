import pytest

from tests.support import POWERS, game, random_games, report

OPENING = [{"Player": name, "Opening ladder": place} for place, name in enumerate(["Al", "Bo", "Cy", "Di"], 1)]


def beats(winner, *losers, name="G", result="Austria"):
    return game(name, result, [winner, *losers, *(f"Extra {number}" for number in range(6 - len(losers)))])


def ladder(games, rule="leap frog"):
    return [row["Player"] for row in report("Leap Frog", games, players=OPENING, settings={"Ladder": rule})]


def test_the_worked_example():
    games = [beats("Di", "Bo", "Cy", name="1"), beats("Ed", name="2"), beats("Al", "Di", name="3")]
    assert ladder(games[:1]) == ["Al", "Di", "Bo", "Cy"]
    assert ladder(games[:2]) == ladder(games) == ["Al", "Di", "Bo", "Cy", "Ed"]
    assert ladder(games[:1], "interchange") == ["Al", "Di", "Cy", "Bo"]


def test_a_draw_changes_nothing():
    assert ladder([beats("Di", "Ed", "Al", result="A/E")]) == ["Al", "Bo", "Cy", "Di"]


def test_the_sheet_says_wins_last_win_and_who_was_passed():
    rows = report("Leap Frog", [beats("Di", "Cy", "Bo", name="1"), beats("Di", name="2")], players=OPENING)
    assert rows[1] == {"Rank": 2, "Player": "Di", "Wins": 2, "Last win": "2", "Passed": "Bo"}


def test_jumping_into_one_gap_again_and_again():
    games = [beats(f"Winner {number}", "Bo", name=f"G{number}") for number in range(130)]
    assert ladder(games) == ["Al", *(f"Winner {number}" for number in range(130)), "Bo", "Cy", "Di"]


@pytest.mark.parametrize("rule", ["leap frog", "interchange"])
def test_against_a_plain_list(rule):
    games, expected = random_games(3, 300, pool=40), ["Al", "Bo", "Cy", "Di"]
    for each in (each for each in games if each["Result"] in POWERS):
        winner = each[each["Result"]]
        expected += [winner] * (winner not in expected)
        mine, best = expected.index(winner), min(expected.index(each[p]) for p in POWERS if each[p] in expected)
        if rule == "interchange":
            expected[mine], expected[best] = expected[best], winner
        else:
            expected.insert(best, expected.pop(mine))
    assert ladder(games, rule) == expected
