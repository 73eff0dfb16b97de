"""Games as other clubs, languages and sites type them. All the names are invented."""

import pytest

from dipxl.reading import loading
from dipxl.reading.importers.opening import source_of
from tests.support import POWERS, SEVEN, game, ledger, write_workbook

HEAD = f"Game,Finished,{','.join(POWERS)},Result"
ROW = f"g,2020-01-01,{','.join(SEVEN)}"
OTHERS = [*SEVEN[1:], "Hal Hunt"]


def read(text, name="games.csv"):
    return loading.load(source_of(name, text.encode()))


def flags(found):
    return [(each.level, each.spot.cell) for each in found.problems if each.level != "note"]


def sharers(found):
    return "".join(POWERS[power][0] for power in found.games[0].sharers)


def seats(header, row, games=1):
    """`row` is given the game's number and the power's."""
    return "\n".join([header, *(row(number, power) for number in range(games) for power in range(7))])


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Winners: E, F", "EF"),
        ("Game ended in a Turkish solo", "T"),
        ("France by forfeit wins", "F"),
        ("Victoire de la France", "F"),
        ("Sieg Frankreich", "F"),
        ("Nulle Angleterre et Turquie", "ET"),
        ("Österreich/Italien", "AI"),
        ("England, F 1910", "E"),
        ("Solo - Cat (conceded)", "F"),
        ("Rest conceded to France", "F"),
        ("Germany won it", "G"),
        ("The players agreed a three-way draw between England, France and Turkey.", "EFT"),
    ],
)
def test_results_in_other_words(typed, expected):
    found = ledger([game("g", typed)])
    assert (sharers(found), flags(found)) == (expected, [])


@pytest.mark.parametrize("typed", ["E, F 1910", "T, F 1908", "E/F 1910"])
def test_f_before_a_year_is_not_dropped_from_a_list(typed):
    assert flags(ledger([game("g", typed)])) == [("error", "I2")]


@pytest.mark.parametrize("tail", ["England, France and Turkey draw", "England,drew with France", "Bob, Cat"])
def test_the_rest_of_a_draw_in_the_next_cell(tail):
    assert flags(read(f"{HEAD},Notes\n{ROW},{tail}")) == [("warning", "K2")]


@pytest.mark.parametrize(
    ("header", "tail"),
    [("Board", "England,A"), ("Second", "England,France"), ("Host", "England,Cat"), ("Notes", "E/F,E and F drew")],
)
def test_what_belongs_beside_a_result(header, tail):
    assert flags(read(f"{HEAD},{header}\n{ROW},{tail}")) == []


@pytest.mark.parametrize(
    ("header", "draw", "win"),
    [("Type", "3-way draw", "solo"), ("Draw size", 3, 1), ("Draw?", "yes", "no"), ("Solo", "no", "yes")],
)
def test_a_win_that_another_column_calls_a_draw(header, draw, win):
    games = [game("a", "F") | {header: win}, game("b", "E", OTHERS) | {header: draw}]
    assert flags(ledger(games)) == [("warning", "J3")]
    assert flags(ledger(games[:1])) == []
    assert flags(ledger(games, settings={f"Column: {header}": "mine"})) == []


def test_the_games_ending_beside_each_players():
    text = seats(
        "Game,Power,Player,Result,Outcome",
        lambda _, at: f"g,{POWERS[at]},{SEVEN[at]},Drawn,{'Drawn' if at < 2 else 'Defeated'}",
    )
    assert flags(read(text)) == [("warning", "E4")]
    assert sharers(loading.load(source_of("a.csv", text.encode()), {"Column: Outcome": "Result"})) == "AE"


@pytest.mark.parametrize(("typed", "expected"), [("France", "F"), (SEVEN[1], "E"), ("E/F/T", "EFT")])
def test_one_result_on_every_row_of_a_game(typed, expected):
    found = read(seats("Game,Power,Player,Winner", lambda _, at: f"g,{POWERS[at]},{SEVEN[at]},{typed}"))
    assert (sharers(found), flags(found)) == (expected, [])


def test_a_row_a_player_in_german():
    powers = ["Österreich", "England", "Frankreich", "Deutschland", "Italien", "Russland", "Türkei"]
    found = read(
        seats(
            "Game;Power;Player;Result",
            lambda _, at: f"g;{powers[at]};{SEVEN[at]};{'Sieg' if at == 2 else 'Niederlage'}",
        )
    )
    assert (sharers(found), found.games[0].rated, flags(found)) == ("F", tuple(SEVEN), [])


@pytest.mark.parametrize(
    "headers", ["First,Last", "Vorname,Name", "Prénom,Nom", "Voornaam,Achternaam", "Christian name,Surname"]
)
def test_a_name_under_two_other_headers(headers):
    found = read(
        seats(
            f"Game,Power,{headers},Result", lambda _, at: f"g,{POWERS[at]},{SEVEN[at].replace(' ', ',')},{int(at == 2)}"
        )
    )
    assert found.games[0].rated == tuple(SEVEN)


@pytest.mark.parametrize("header", ["Member no", "ID", "Surname"])
@pytest.mark.parametrize("are_two", [True, False])
def test_namesakes_that_only_an_unread_column_parts(header, are_two):
    def row(number, at):
        name, rest = SEVEN[at].split()
        rest = "Zee" if are_two and (number, at) == (1, 0) else rest
        return f"g{number},{POWERS[at]},{name},{rest},{int(at == number)}"

    found = read(seats(f"Game,Power,Player,{header},Result", row, games=2))
    assert flags(found) == ([("warning", "D9")] if are_two else [])


def test_a_number_for_each_row_parts_nobody():
    text = seats(
        "Game,Power,Player,ID,Result", lambda n, at: f"g{n},{POWERS[at]},{SEVEN[at]},{n * 7 + at},{int(at == n)}", 2
    )
    assert flags(read(text)) == []


@pytest.mark.parametrize(
    ("header", "early", "late"),
    [("End", "2020-06-01", "2021-06-01"), ("Concluded", "1 Jun 2020", "1 Jun 2021"), ("Time", "09:00", "6 pm")],
)
def test_an_unread_column_that_would_change_the_order(header, early, late):
    def games(first, second):
        later = "2020-01-01" if header == "Time" else "2020-01-02"
        return [game("a", "F", Date="2020-01-01") | {header: first}, game("b", "E", Date=later) | {header: second}]

    assert flags(ledger(games(late, early))) == [("warning", "K3")]
    assert flags(ledger(games(early, late))) == []


def test_a_date_under_the_other_header():
    assert flags(ledger([game("a", "F", Finished="2021-01-01"), game("b", "E", Date="2020-01-01")])) == [
        ("warning", "K3")
    ]


def test_a_sharers_replacement_in_a_column_of_its_own():
    assert flags(ledger([game("a", "F", France_replacement="Hal Hunt")])) == [("warning", "J2")]
    assert flags(ledger([game("a", "E", France_replacement="Hal Hunt")])) == []


@pytest.mark.parametrize(
    ("more", "cell"),
    [
        (f"h;2020-01-02;{';'.join(SEVEN)};E", "A3"),
        (",,,,Hal Hunt", "E3"),
        (",,,,,,,,,England", "J3"),
        ("\n".join(f"{power},{name}" for power, name in zip(POWERS, SEVEN, strict=True)), "A9"),
    ],
)
def test_rows_that_hold_part_of_a_game(more, cell):
    assert flags(read(f"{HEAD}\n{ROW},F\n{more}")) == [("warning", cell)]


def test_a_row_of_counts_is_no_game():
    assert len(read(f"{HEAD}\n{ROW},F\n,,2,3,18,5,4,1,1").games) == 1


@pytest.mark.parametrize(
    "typed",
    [
        "Cat Clark (France)",
        "Hal Hunt (for Cat Clark)",
        "Dr Cat Clark",
        'Cat "Kitty" Clark',
        "Cat Clark <c@example.org>",
        "NULL",
        "inconnu",
        "not played",
        "Guest",
        "ditto",
        "France",
    ],
)
def test_more_that_is_not_a_new_player(typed):
    assert flags(ledger([game("a", "E"), game("b", "T", [*SEVEN[:2], typed, *SEVEN[3:]])])) == [("warning", "D3")]


def test_a_column_headed_draw_is_read_only_where_the_result_names_nobody():
    assert sharers(ledger([game("a", None, Draw="E/F"), game("b", "T")])) == "EF"
    found = ledger([game("a", "T", Draw="France")])
    assert (sharers(found), flags(found)) == ("T", [("warning", "J1")])


def test_a_first_name_under_no_header_is_no_error():
    assert flags(read(f"{HEAD}\n{ROW},England,Cat")) == [("warning", "K2")]


def test_homonyme_numbers_that_change_from_game_to_game_are_not_read():
    text = seats(
        "Game,Power,Player,Homonyme,Result", lambda n, at: f"g{n},{POWERS[at]},{SEVEN[at]},{n + 1},{int(at == n)}", 2
    )
    assert [each.rated for each in read(text).games] == [tuple(SEVEN)] * 2


def test_colour_codes_are_no_part_of_a_name():
    assert ledger([game("a", "F", [f"\x1b[32m{SEVEN[0]}\x1b[0m", *SEVEN[1:]])]).games[0].rated == tuple(SEVEN)


@pytest.mark.parametrize("typed", ["France (conceded)", "Solo - England conceded", "Conceded: France", "conceded"])
def test_who_conceded_is_never_guessed(typed):
    assert flags(ledger([game("g", typed)])) == [("error", "I2")]


STRANGERS = [f"Old {tree}" for tree in ("Oak", "Ash", "Elm", "Fir", "Yew", "Box", "Lime")]


def other_sheets(name, players):
    seated = list(zip(POWERS, players, strict=True))
    return {
        "no header": [[name, *players, "France"]],
        "a column a game": [["Game", name], *seated, ["Result", "France"]],
        "no powers": [
            ["Game", "Player", "Result"],
            *([name, each, "loss" if at != 2 else "win"] for at, each in enumerate(players)),
        ],
        "boards": [["Round", "Board", "Power", "Player", "Centres"], *([1, 1, *seat, 4] for seat in seated)],
    }


def with_a_sheet(path, rows):
    book = write_workbook(path / "book.xlsx", [game("a", "F")], old=rows)
    return [each.kind for each in loading.load(source_of(book.name, book.read_bytes())).problems]


@pytest.mark.parametrize("shape", other_sheets("a", SEVEN))
def test_games_of_any_shape_on_another_sheet(tmp_path, shape):
    assert with_a_sheet(tmp_path, other_sheets("z", STRANGERS)[shape]) == ["games on other sheets"]
    assert with_a_sheet(tmp_path, other_sheets("a", SEVEN)[shape]) == []


def test_other_sheets_that_hold_no_games(tmp_path):
    best = [
        ["Power", "Player", "Board", "Centres"],
        *([power, STRANGERS[at], at % 3, 12] for at, power in enumerate(POWERS)),
    ]
    assert with_a_sheet(tmp_path, best) == []
    assert with_a_sheet(tmp_path, [["Ann", "Able", "High Street", "Leeds", "Yorks", "UK", "paid", "post", "F"]]) == []
