"""Calculator, recalculated by each engine and compared with Python's scores."""

import random
from fractions import Fraction

import pytest

import dipxl
from dipxl.model.settings import Settings
from dipxl.rating.systems.odd import Edges, scores
from tests.cases import in_process, jumble, made, set_settings, with_cases
from tests.engines import ENGINES, ERROR, IN_PROCESS
from tests.support import POWERS, SEVEN, by_player, game, random_games, read_report, report, write_workbook

pytestmark = pytest.mark.slow

AWKWARD = ["Ann", "7", "007", "=x", "A?n", "A*", "*", "?nn", "JoAnn", "a~*"]
WORKED = dict(enumerate([900, 550, 600, 725, 480, 1046, 613]))


def table(ratings, sharers, words=("yes", None)):
    """What to type for these ratings, which are by seat."""
    typed = {f"C{7 + seat}": rating for seat, rating in ratings.items()}
    return typed | {f"D{7 + seat}": words[seat not in sharers] for seat in range(7)}


def seated(players):
    return {f"B{7 + seat}": player for seat, player in enumerate(players)}


def column(found, at, letter="F"):
    return [row[0] for row in found.values(f"Case {at}", f"{letter}7:{letter}13") if row[0] != ""]


def club_games():
    """Games named 50 to 69 and then by awkward names. Game 53 is reversed, and two pairs of games share a name."""
    dice = random.Random(7)
    games = [row | {"Game": str(at)} for at, row in enumerate(random_games(3, 20, pool=9), 50)]
    games.append(game("53", None, [None] * 7, Status="reversal"))
    names = ["Twin", "007", "Twin", "7", "Cup*", "Cup 2", "Game 60", "=1", "Pair", "Pair"]
    return games + [
        game(name, dice.choice(POWERS), dice.sample(AWKWARD, 7), Finished=f"1971-01-{day}", Event=f"Day {day}")
        for day, name in enumerate(names, 10)
    ]


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    return made(tmp_path_factory.mktemp("club"), club_games())


@pytest.mark.parametrize(
    ("stake", "typed", "handicap", "rounding"),
    [
        (50, 0.1, Fraction(1, 10), "whole"),
        (50, 10, Fraction(1, 10), "exact"),
        (37, 0.145, Fraction(145, 1000), "whole"),
        (20, "35%", Fraction(35, 100), "whole"),
        (50, 0, Fraction(0), "whole"),
    ],
)
def test_calculator_agrees_with_python_on_seeded_tables(recalculated, engine, club, stake, typed, handicap, rounding):
    """Under the usual rules each engine has every shape of table. Under the others they share the shapes out."""
    dice, tables = random.Random(f"{engine} {stake} {typed}"), []
    shapes = [(players, size) for players in (5, 6, 7) for size in range(1, players + 1)]
    every = shapes * (3 if engine in IN_PROCESS else 1)
    for players, size in every if typed == 0.1 else shapes[ENGINES.index(engine) :: len(ENGINES)]:
        seats, step = sorted(dice.sample(range(7), players)), dice.choice([1, 5, 100])
        tables.append(({seat: dice.randrange(200, 1300, step) for seat in seats}, sorted(dice.sample(seats, size))))

    def change(book):
        set_settings(book, Stake=stake, Handicap=typed, Rounding=rounding)

    found = recalculated(with_cases(club, "Calculator", [table(*each) for each in tables], change))
    edges = Edges(Settings(stake=stake, handicap=handicap, rounding=rounding))
    for at, (ratings, sharers) in enumerate(tables):
        expected = scores(list(ratings.values()), [list(ratings).index(seat) for seat in sharers], edges)
        assert column(found, at) == pytest.approx(expected), (ratings, sharers)


EVEN = dict.fromkeys(range(7), 600)
WORDS = {f"D{row}": word for row, word in enumerate(["Won", "lost", "L", "out", False, "FALSE", 0], 7)}
#: What is typed, the scores, and some of the words under the table.
TRIED = [
    (table(EVEN, [0, 1, 2]), [67, 67, 66, -50, -50, -50, -50], "A draw of 3 among 7 players."),
    (table(WORKED, [1, 3, 5], ("x", "no")), [-63, 114, -32, 63, -23, -25, -34], "A draw of 3"),
    (table(EVEN, []) | WORDS, [300, *[-50] * 6], "A win"),
    (table(EVEN, []) | WORDS | {"D8": "perhaps"}, [], "yes or no"),
    ({}, [], "at least five"),
    (table(dict.fromkeys(range(4), 600), [0]), [], "at least five"),
    (table(WORKED, []), [], "Put yes"),
    (table(dict.fromkeys(range(5), 600), [6]), [], "needs a player"),
    (table(WORKED | {2: "lots"}, [0]), [], "not a number"),
    (seated([*SEVEN[:5], "Zoë", "ZOË "]) | {"D7": "yes"}, [], "twice"),
    (seated([*SEVEN[:6], "x" * 300]) | {"D7": "yes"}, [], "not a number"),
    *(({"B4": name}, [], "not on History") for name in ("1066", "#21", "*", "Cup?2", "1.5", "Game")),
    *(({"B4": name}, [], "Several games") for name in ("Twin", "game pair")),
]


@pytest.fixture(scope="module")
def tried(club):
    return with_cases(club, "Calculator", [typed for typed, *_ in TRIED], name="tried")


def test_calculator_gives_the_worked_figures_and_explains_what_is_missing(recalculated, tried):
    found = recalculated(tried)
    for at, (typed, expected, words) in enumerate(TRIED):
        assert column(found, at) == expected and words in found.value(f"Case {at}", "A15"), typed
        assert not any(ERROR in row for row in found.values(f"Case {at}", "A1:AD45")), typed


def test_calculator_finds_the_rules_wherever_they_are_on_settings(recalculated, club):
    def change(book):
        set_settings(book, Stake=20, Entry_rating=None)
        settings = book["Settings"]
        next(cell for cell in settings["A"] if cell.value == "Stake").value = "stake "
        settings.insert_cols(2)
        settings.insert_cols(1, 2)
        settings.insert_rows(1, 3)

    found = recalculated(with_cases(club, "Calculator", [seated(SEVEN) | {"D7": "yes"}], change))
    assert column(found, 0) == [120, *[-20] * 6]
    assert found.value("Case 0", "A16") == "From Settings: stake 20, handicap 10%, entry 600, whole scores."


def figures(games, number):
    """Before, Change and After of a game, by its No., when Python rates these games."""
    rows = [row for row in report("History", games) if row["No."] == number]
    return [[row[key] for row in rows] for key in ("Before", "Change", "After")]


@pytest.fixture(scope="module", params=["as written", "sorted"])
def looked_up(club, request):
    """A workbook of cases that look in the reports, and for each what is typed and what Python makes of it."""
    games, history = club_games(), read_report(club, "History")

    def number(name):
        return next(row["No."] for row in history if row["Game"] == name and row["Result"] != "reversal")

    def changed(name, **cells):
        return figures([row | cells if row["Game"] == name else row for row in games], number(name))

    def absent(name):
        row = next(row for row in games if row["Game"] == name)
        return [player for player in AWKWARD if player not in row.values()]

    names = ("58", "53", "007", "7", "Cup*", "Game 60", "=1")
    cases = [({"B4": name}, figures(games, number(name))) for name in names]
    cases += [({"B4": typed}, figures(games, number("58"))) for typed in ("game 58", "#9", "9")]
    cases.append(({"B4": "7", "D9": "yes", "D13": "y"}, changed("7", Result="France, Turkey")))
    for name in ("007", "Cup*", "=1"):
        others = [*absent(name), "Player 1", "New Comer"]
        cases.append(({"B4": name, **seated(others)}, changed(name, **dict(zip(POWERS, others, strict=False)))))
    players = ["007", "7", "*", "A?n", "=x", "Player 2", "New Comer"]
    then = figures([*games, game("Next", "E/I/T", players, Finished="1972-01-01")], history[-1]["No."] + 1)
    cases.append((seated(players) | {"D8": "yes", "D11": "yes", "D13": "yes"}, then))
    if request.param == "as written":
        cases = [cases[0], *cases[-2:]]

    def change(book):
        # Ratings may hide a player as inactive, though his rating stands.
        book["Ratings"].delete_rows(next(cell.row for cell in book["Ratings"]["B"] if cell.value == "7"))
        if request.param == "sorted":
            jumble(book)

    return with_cases(club, "Calculator", [typed for typed, _ in cases], change, request.param), cases


def test_calculator_scores_listed_players_and_past_games_as_an_update_does(recalculated, looked_up):
    path, cases = looked_up
    found = recalculated(path)
    for at, (typed, expected) in enumerate(cases):
        assert [column(found, at, letter) for letter in "EFG"] == expected, typed
    assert found.value("Case 0", "C4") == "58 (No. 9 on History), with the ratings of that day."
    assert all(": really a " in note for note in column(found, 0, "H"))
    assert [note.startswith("in place of") for note in column(found, len(cases) - 2, "H")] == [
        *[True] * 5,
        False,
        False,
    ]
    assert column(found, len(cases) - 1, "H") == ["not on Ratings, so a newcomer"]


def test_calculator_finds_an_unrounded_rating_of_a_past_day_exactly(recalculated, tmp_path):
    games, path = random_games(2, 12), tmp_path / "exact.xlsx"
    dipxl.new(path, source=write_workbook(tmp_path / "old.xlsx", games, settings={"Rounding": "exact"}))
    absent = [f"Player {number}" for number in range(1, 15) if f"Player {number}" not in games[8].values()][:7]
    found = recalculated(with_cases(path, "Calculator", [{"B4": "G9", **seated(absent)}], name="exact case"))
    ratings = by_player(report("Ratings", games[:8], settings={"Rounding": "exact"}), "Rating")
    assert column(found, 0, "E") == pytest.approx([ratings.get(player, 600) for player in absent], abs=1e-7)


@pytest.fixture(scope="module")
def no_powers(tmp_path_factory):
    games = [
        {"Game": name, "Player": player, "Result": "win" if player == SEVEN[3] else "loss"}
        for name, players in (("G", SEVEN), ("Eight", [*SEVEN, "Hal Hart"]))
        for player in players
    ]
    path = made(tmp_path_factory.mktemp("no powers"), games, Variants="rated")
    return with_cases(path, "Calculator", [{"B4": "G"}, {"B4": "Eight"}])


@in_process
def test_calculator_takes_a_game_that_names_no_powers_if_it_fits(recalculated, no_powers):
    found = recalculated(no_powers)
    assert sorted(column(found, 0)) == [*[-50] * 6, 300] and "just fill the rows" in found.value("Case 0", "C4")
    assert column(found, 1) == [] and "more than seven" in found.value("Case 1", "A15")


@pytest.fixture(scope="module", params=["Skill", "Ghost", "JDPR"])
def other_system(tmp_path_factory, request):
    path = made(tmp_path_factory.mktemp("system"), [game("G", "Austria")], System=request.param)
    return request.param, with_cases(path, "Calculator", [table(EVEN, [0])])


@in_process
def test_under_another_system_calculator_says_why_it_gives_no_scores(recalculated, other_system):
    system, path = other_system
    found = recalculated(path)
    assert column(found, 0) == [] and f"rated by {system}" in found.value("Case 0", "A15")
