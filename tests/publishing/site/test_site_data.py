"""Records and certificates, against a second reckoning from the reports. And the site's size."""

from collections import Counter
from datetime import date

import pytest

from tests.publishing.site.reader import parts_of, site_of
from tests.support import POWERS, SEVEN, game, random_games, report, run, write_workbook


def feats(parts, kind):
    return [(parts["front"]["names"][player], figure) for _, player, figure, *_ in parts["records"][0][kind]]


@pytest.mark.parametrize("least", [0, 5])
def test_records_agree_with_history(tmp_path, least):
    games, settings = random_games(5, 80), {"Minimum games": least}
    parts = parts_of(site_of(tmp_path / "site.html", games, settings=settings))
    history = report("History", games, settings=settings)
    peaks = sorted((row["Peak"] for row in report("Ratings", games)), reverse=True)
    assert [int(figure) for _, figure in feats(parts, "peaks")] == peaks[:10]
    wins = [(row["Opponents"] - row["Before"], row["Player"]) for row in history if row["Result"] == "win"]
    assert feats(parts, "upsets")[:3] == [(player, f"{gap:.0f}") for gap, player in sorted(wins, reverse=True)[:3]]
    ratings, played, days = {}, Counter(), Counter()
    for number in range(1, len(games)):
        for row in (row for row in history if row["No."] == number):
            ratings[row["Player"]] = row["After"]
            played[row["Player"]] += 1
        ranked = [player for player in ratings if played[player] >= least]
        top = max(map(ratings.get, ranked), default=None)
        days.update(player for player in ranked if ratings[player] == top)  # The games are a day apart.
    shown = {player: int(figure.split()[0]) for player, figure in feats(parts, "longest")}
    assert sorted(shown.values(), reverse=True)[:3] == [number for _, number in days.most_common(3)]
    assert all(days[player] == number for player, number in shown.items())


def test_an_opening_rating_leads_until_it_is_passed(tmp_path):
    games = [game(f"G{at}", "A") for at in range(3)]
    parts = parts_of(site_of(tmp_path / "site.html", games, players=[{"Player": "Founder", "Opening rating": 950}]))
    # Ann Able has 900 after one win, and 900 + 6 × (50 − 35) after two.
    assert feats(parts, "longest") == [("Ann Able", "2 games"), ("Founder", "1 game")]


def test_the_loser_of_a_draw_is_told_why_he_paid_more_or_less_than_the_stake():
    rows = report("History", [game("1", "A"), game("2", "E/F"), game("3", "A/E")])
    # In the second game, 900 pays two of 550 (50 + 35) / 2 each, and a 550 pays each 50 / 2.
    assert rows[7]["Working"].endswith("85 in all. That is over the stake, for being rated higher.")
    assert rows[10]["Working"].endswith(": 50 in all.")
    assert rows[17]["Working"].endswith("That is under the stake, for being rated lower.")


def certificates(path, player):
    parts = parts_of(path)
    return [name for _, name, *_ in parts["players-0"][parts["front"]["names"].index(player)]["certificates"]]


def test_certificates_are_only_for_what_was_earned(tmp_path):
    games = [
        game(f"G{at}", power, [*SEVEN[1 : at + 1], SEVEN[0], *SEVEN[at + 1 :]], Finished=date(2000, 1, at + 1))
        for at, power in enumerate(POWERS)
    ]
    sheets = {"players": [{"Player": "Ann Able", "Started": date(1990, 1, 1)}], "settings": {"Extra sheets": "ANTARES"}}
    # Seven wins are 49 points, and six are 42: both are past the 35 of Expert Diplomat.
    earned = ["Over 1000 Club", "Victory tour", "ANTARES Expert Diplomat"]
    assert certificates(site_of(tmp_path / "a.html", games, **sheets), "Ann Able") == earned
    assert certificates(site_of(tmp_path / "b.html", games[:6], **sheets), "Ann Able") == earned[::2]
    for rounds, awards in ((1, ["Cup: Champion", "Cup: Best Austria"]), (2, [])):
        events = [{"Event": "Cup", "Rounds": rounds}]
        site = site_of(tmp_path / "c.html", [game("G", "A", Event="Cup", Round=1)], events=events)
        assert certificates(site, "Ann Able") == awards


@pytest.mark.parametrize("more", [["--revision"], ["--event", "Cup"]])
def test_a_site_is_always_whole(tmp_path, more):
    ran = run("bulletin", write_workbook(tmp_path / "a.xlsx", [game("G", "A")]), "--format", "site", *more)
    assert ran.status == 2 and "Leave out --event and --revision" in ran.err


@pytest.mark.slow
def test_the_site_of_all_the_judges_games_is_at_most_3_mb(shared, tmp_path):
    site = tmp_path / "site.html"
    ran = run("bulletin", shared / "data/judge-games.csv", "--set", "Variants=rated", "--format", "site", "-o", site)
    parts = parts_of(site)
    assert (ran.status, len(parts["games"]), len(parts["front"]["names"])) == (0, 3925, 8678)
    assert site.stat().st_size <= 3_000_000
