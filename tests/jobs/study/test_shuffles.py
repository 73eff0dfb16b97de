import pytest

from dipxl.jobs import pipeline
from dipxl.jobs.study.shuffles import shuffle
from tests.support import SEVEN, game, ledger, random_games


def shuffled(games, **others):
    return shuffle(pipeline.rate(ledger(games, **others)), pipeline.quietly).players


def test_the_published_win_and_loss_in_either_order():
    """Against six newcomers each time, a win then a loss gives 820, and a loss then a win 880."""
    games = [game("Win", "Austria"), game("Loss", "England", [SEVEN[0], *(f"New {n}" for n in range(6))])]
    players = shuffled(games)
    assert list(players.loc[SEVEN[0], ["Rating", "Lowest", "Highest", "Range"]]) == [820, 820, 880, 60]
    assert list(players.loc[SEVEN[0], ["Ladder", "Best place", "Worst place"]]) == [2, 2, 2]
    assert players["Times first"]["New 0"] == players["Times top"]["New 0"] == 201


def test_whoever_wins_last_comes_first():
    players = shuffled([game("G1", "Austria"), game("G2", "England")])
    for header in ("Times first", "Times top"):
        assert set(players.index[players[header] > 0]) == set(SEVEN[:2])
        assert players[header].sum() == 201


def test_order_does_not_matter_to_exact_odd_with_no_handicap():
    assert shuffled(random_games(1, 20), settings={"Handicap": 0, "Rounding": "exact"})["Range"].max() < 1e-6


@pytest.mark.slow
def test_the_seed_decides_the_shuffles():
    first, again, other = (shuffled(random_games(1, 20), settings={"Random seed": seed}) for seed in (1, 1, 2))
    assert first.equals(again)
    assert not first.equals(other)


def test_the_real_order_is_the_official_list():
    others = {
        "settings": {"List inactive players": "no", "Ladder": "interchange"},
        "players": [{"Player": "Player 1", "Active": "no"}, {"Player": "Founder", "Opening rating": 700}],
    }
    players = shuffled(random_games(2, 20), **others).fillna(0)
    lines = pipeline.rate(ledger(random_games(2, 20), **others)).lines
    assert list(players[["Rating", "Ladder"]].itertuples()) == [(it.player, it.rating, it.ladder or 0) for it in lines]
