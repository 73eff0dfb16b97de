"""Games on other powers, and games with none."""

import pytest

from dipxl.jobs.files.opening import open_source
from dipxl.model.grid import Grid
from dipxl.rating.standings import Standings
from dipxl.reading import loading
from dipxl.reading.ledger import read_ledger
from tests.support import POWERS, SEVEN, as_rows, by_player, game, ledger, problems, reckon, report

RATED = {"Variants": "rated"}
MED = ["Carthage", "Egypt", "Greece", "Persia", "Rome"]


def seats(powers, winner=0, name="G", **more):
    return [
        {"Game": name, "Power": power, "Player": f"Player {at}", "Result": "win" if at == winner else "loss", **more}
        for at, power in enumerate(powers)
    ]


def with_maps(games, maps):
    return read_ledger({"Games": Grid("Games", as_rows(games)), "Maps": Grid("Maps", maps)})


@pytest.mark.parametrize("size", [2, 3, 7, 10, 34])
def test_any_number_of_powers_needs_no_set_up(size):
    rows = seats([f"Power {at + 1}" for at in range(size)])
    ratings = by_player(report("Ratings", rows, settings=RATED), "Rating")
    assert ratings.pop("Player 0") == 600 + 50 * (size - 1) and set(ratings.values()) == {550}
    assert ledger(rows).games[0].map.powers[-1] == f"Power {size}"


def test_they_are_left_out_with_one_note():
    rows = [*seats(MED, name="A"), *seats(["China", "India"], name="B"), *seats(POWERS, name="C", Variant="Fleet Rome")]
    outcome = reckon(rows)
    [note] = outcome.standings.problems
    assert [each.name for each in outcome.standings.games] == ["C"] and "2 games" in note.message


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (seats([*POWERS[:6], "Turky"]), "Did you mean Turkey?"),
        (seats([*POWERS[:6], "Törökország"]), "not a power"),
        (seats([*POWERS, "Frnace"]), "Did you mean France?"),
        (seats([*POWERS, "GM"]), "not a power"),
        (seats([*POWERS, "Spain"], Variant="Standard"), "not a power"),
        (seats([*MED[:4], "Persai"], Variant="Ancient Med"), "Did you mean Persia?"),
        (seats([f"P{at}" for at in range(35)]), "35 powers"),
        (seats(["Atlantis"]), "at least two"),
        (seats(POWERS[:3]), "at least five"),
        (seats(MED, winner=None), "Everyone lost"),
        ([*seats(MED)[:4], seats(MED)[4] | {"Player": "Player 0"}], "both Carthage and Rome"),
    ],
)
def test_they_are_checked_like_any_other(rows, words):
    assert any(words in message for _, message in problems(rows)), problems(rows)


def test_a_common_maps_facts_are_known():
    rows = [row | {"Centres": 9} for row in seats(MED, Variant="ancient mediterranean")]
    assert "add up to 45, but the board has 34" in problems(rows, "warning")[0][1]
    assert ledger(seats(["France", "Austria"], Variant="France vs Austria")).games[0].map.powers == (
        "Austria",
        "France",
    )


def test_a_row_a_game_on_a_common_map():
    variant = {"Game": "M", **dict(zip(MED, SEVEN, strict=False)), "Result": "Egypt, Rome", "Rome SC": 17}
    for games in ([variant], [game("G", "France"), variant]):
        found = ledger(games if len(games) > 1 else as_rows(games)).games[-1]
        assert (found.map.name, found.sharers, found.centres[4]) == ("Ancient Mediterranean", (1, 4), 17)


def test_the_maps_sheet_makes_powers_known_as_headers():
    maps = [["Map", "Powers", "Centres", "To win"], ["Isles", "Wales; England; Eire", 15, None]]
    isles = {"Game": "I", "Variant": "Isles", "Wales": "Uma", "England": "Vic", "Eire": "Wyn", "Result": "Wyn"}
    found = with_maps([game("G", "France"), isles], maps)
    assert not found.problems and found.games[0].map.has_usual_powers
    assert (found.games[1].rated, found.games[1].sharers, found.games[1].map.to_win) == (("Uma", "Vic", "Wyn"), (2,), 8)
    del isles["Eire"]
    assert "Give Games a column" in with_maps([game("G", "France"), isles], maps).problems[0].message


def test_a_sheet_called_maps_without_our_header_is_the_keepers():
    assert not with_maps([game("G", "France")], [["Map", "Bought"], ["Europe, 1901", "eBay"]]).problems


def test_games_with_no_powers_are_rated():
    rows = [{key: value for key, value in row.items() if key != "Power"} for row in seats(POWERS)]
    for games in (rows, [game("G", "Ann Able", Powers="unknown")]):
        assert not ledger(games).games[0].map.has_powers and problems(games, "warning") == []
        assert sorted(by_player(report("Ratings", games), "Rating").values()) == [*[550] * 6, 900]


def test_a_what_if_on_another_map():
    rows = [*seats(MED), {"Game": "G", "Status": "what-if", "Power": "Rome", "Result": "win"}]
    [tried] = ledger(rows).what_ifs
    assert (tried.sharers, tried.rated) == ((4,), tuple(f"Player {at}" for at in range(5)))


@pytest.mark.slow
def test_a_real_archive_reads_as_it_stands(shared):
    found = Standings(loading.load(open_source(shared / "data" / "judge-games.csv")))
    assert not [each for each in found.problems if each.level == "error"]
    assert len(found.ledger.games) == 3925 and {each.variant for each in found.games} == {"Standard"}


def test_a_game_on_the_usual_seven_is_rated_whatever_its_variant():
    for games in (seats(POWERS, Variant="Youngstown"), [game("G", "F", Variant="Crowded")]):
        assert len(report("Ratings", games)) == 7


def test_a_note_among_players_with_no_powers_is_flagged():
    rows = [{key: value for key, value in row.items() if key != "Power"} for row in seats(POWERS[:6])]
    assert problems([*rows, {"Player": "Ask Sam"}], "warning")[0][0] == "Games!B8"
