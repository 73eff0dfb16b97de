"""Ids, names in two columns, and names that differ by a space."""

from tests.support import POWERS, SEVEN, by_player, game, ledger, problems, report


def seats(name, first, first_id=None, **more):
    """Austria wins. The others' ids are 1 to 6."""
    return [
        {
            "Game": name,
            "Power": power,
            "Player": SEVEN[at] if at else first,
            "Result": int(not at),
            "Player ID": at or first_id,
        }
        | (more if not at else {})
        for at, power in enumerate(POWERS)
    ]


def winners(games, **others):
    return {player: wins for player, wins in by_player(report("Ratings", games, **others), "Wins").items() if wins}


def test_one_id_is_one_person_under_any_name():
    rows = [*seats("A", "Ann Able", 70), *seats("B", "Ann Zorn", "70.0"), *seats("C", "Ann Zorn")]
    assert winners(rows) == {"Ann Able": 3}
    assert winners(rows, players=[{"Player": "Ann Zorn"}]) == {"Ann Zorn": 3}


def test_the_lowest_id_keeps_the_plain_name_in_any_order():
    first, second = seats("A", "Ann Able", 90), seats("B", "ann able", 100)
    assert winners([*first, *second]) == winners([*second, *first]) == {"Ann Able": 1, "ann able (ID 100)": 1}
    assert any("has no id" in message for _, message in problems([*first, *second, *seats("C", "Ann Able")], "warning"))


def test_players_can_name_an_id_or_join_two():
    rows = [*seats("A", "Ann Able", 90), *seats("B", "Ann Able", 100), *seats("C", "redgoose", 110)]
    players = [{"Player": "Ann B. Able", "Player ID": 100}, {"Player": "Ann Able", "Also known as": "redgoose"}]
    assert winners(rows, players=players) == {"Ann Able": 2, "Ann B. Able": 1}


def test_seat_numbers_under_player_id_are_not_ids():
    rows = [
        {
            "Game": f"G{turn}",
            "Power": power,
            "Player": SEVEN[(at + turn) % 7],
            "Result": int(not at),
            "Player ID": at + 1,
        }
        for turn in range(3)
        for at, power in enumerate(POWERS)
    ]
    assert winners(rows) == dict.fromkeys(SEVEN[:3], 1)


def split(rows, first="First name", last="Name"):
    names = (dict(zip((first, last), row.pop("Player").split(), strict=True)) for row in rows)
    return [name | {key: row[key] for key in row if key != "Player ID"} for name, row in zip(names, rows, strict=True)]


def test_names_in_two_columns_and_their_namesakes():
    for headers in (("First name", "Name"), ("Name", "Surname"), ("Forename", "Last name")):
        rows = split([*seats("A", "Ann Able"), *seats("B", "Ann Able", HOMONYME=2)], *headers)
        assert winners(rows) == {"Ann Able": 1, "Ann Able (no. 2)": 1}


def test_an_opening_rating_under_a_surname_is_still_his():
    ratings = report("Ratings", split(seats("A", "Ann Able")), players=[{"Player": "Able", "Opening rating": 600}])
    assert by_player(ratings, "Rating")["Able"] == 900


def test_a_first_name_beside_a_whole_name_changes_nothing():
    rows = [row | {"First name": "Sam"} for row in seats("A", "Ann Able")]
    assert winners(rows, players=[{"Name": "Ann Able", "Surname": "Zorn", "First name": "Annie"}]) == {"Ann Able": 1}


def test_a_space_parts_two_only_if_both_are_on_players():
    games = [game("A", "A", ["redgoose", *SEVEN[1:]]), game("B", "E", ["Bob Baker", "red goose", *SEVEN[2:]])]
    assert winners(games) == {"redgoose": 2}
    assert any('"red goose" and "redgoose"' in message for _, message in problems(games, "note"))
    both = [{"Player": "redgoose"}, {"Player": "Red Goose"}]
    assert winners(games, players=both) == {"redgoose": 1, "Red Goose": 1} and not ledger(games, players=both).problems
    met = [game("C", "redgoose", ["redgoose", "red goose", *SEVEN[2:]])]
    assert "could mean" in problems(met, players=both)[0][1]


def test_a_surname_first_is_one_alias():
    players = [{"Player": "Ann Able", "Also known as": "Able, Ann; Ann Able, Jr."}]
    assert problems([game("A", "A")], "warning", players=players) == []


def test_private_is_never_an_error_and_errs_on_the_side_of_privacy():
    listed = [
        {"Player": name, "Private": said} for name, said in zip(SEVEN, ["yes", "no", None, "ask her"], strict=False)
    ]
    found = ledger([], players=listed)
    assert [each.private for each in found.players.values()] == [True, False, False, True]
    assert {each.level for each in found.problems} == {"warning"}  # No game has their names.


def test_another_sheet_may_know_a_player_by_his_surname():
    assert ledger(split(seats("A", "Ann Able")), applicants=[{"Player": "Able"}]).applicants[0].player == "Ann Able"
