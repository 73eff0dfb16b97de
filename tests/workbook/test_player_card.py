"""Player Card, recalculated by each engine and compared with the reports that Python wrote."""

import re
from collections import Counter
from functools import cache

import pytest
from openpyxl.utils.datetime import to_excel

from dipxl.model.update_record import FACTS
from tests.cases import in_process, jumble, made, sort_report, with_cases
from tests.engines import ERROR
from tests.support import POWERS, SEVEN, game, random_games, read_report

pytestmark = pytest.mark.slow

AWKWARD = ["Ann", "7", "007", "=x", "A?n", "A*", "1965E1", "*", "?nn", "a~*", "Player", "Zoë", "<5", "TRUE"]
REVERSED = "G4"
NOT_FOUND = "These games cannot be found on History. Update to see them."
report = cache(read_report)


def assert_card(found, sheet, path, player):
    mine = next(row for row in report(path, "Ratings") if row["Player"] == player)
    ladder = next((row["Rank"] for row in report(path, "Leap Frog") if row["Player"] == player), "-")
    figures = [(mine | {"Ladder": ladder})[key] for key in found.values(sheet, "A8:H8")[0]]
    assert [found.value(sheet, "A7"), *found.values(sheet, "A9:H9")[0]] == [player, *figures]

    his = [row for row in report(path, "History") if row["Player"] == player]
    span = f"last 50 of {len(his)}" if len(his) > 50 else f"all {len(his)}"
    assert found.value(sheet, "A24") == f"History: {span}, oldest first"
    lines = [
        [
            *(row["Game"], to_excel(row["Finished"]) if row["Finished"] else "", row["Power"] or "", row["Result"]),
            *(row["Before"], row["Change"], row["After"], pytest.approx(row["Opponents"], abs=0.0501)),
        ]
        for row in his[-50:]
    ]
    assert found.values(sheet, "A26:H75") == lines + [[""] * 8] * (50 - len(lines))
    points = [[at, rating] for at, rating in enumerate([his[0]["Before"], *(row["After"] for row in his)])][-51:]
    assert found.values(sheet, "M25:N75") == points + points[-1:] * (51 - len(points))

    seen = Counter((row["Power"] in POWERS and row["Power"], row["Result"]) for row in his if row["Game"] != REVERSED)
    counts = [[seen[power, result] for result in ("win", "draw", "loss")] for power in (*POWERS, False)]
    record = [[power, sum(each), *each] for power, each in zip((*POWERS, "Other"), counts, strict=True)]
    assert sum(row[1] for row in record) == mine["Games"]
    assert found.values(sheet, "D12:H19") == [*record[:7], record[7] if record[7][1] else [""] * 5]
    assert not any(ERROR in row for row in found.values(sheet, "A1:Y75"))


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    games = [
        *random_games(5, 75, pool=9),
        game(REVERSED, None, [None] * 7, Status="reversal"),
        *(game(f"Odd {at}", POWERS[at], (AWKWARD * 2)[5 * at :][:7]) for at in range(4)),
    ]
    return made(tmp_path_factory.mktemp("club"), games)


@pytest.fixture(scope="module", params=["as written", "sorted"])
def cards(club, request):
    """The players, and a workbook with a card for each of them, then for nobody, a stranger, and a careless name."""
    players = ["Player 1", "Player 5", *(AWKWARD if request.param == "sorted" else ["007"])]
    cases = [{"B5": name} for name in (*players, None, "?", " ZOË ")]
    change = jumble if request.param == "sorted" else lambda book: None
    return players, with_cases(club, "Player Card", cases, change, request.param)


def test_the_card_agrees_with_the_reports(recalculated, club, cards):
    players, path = cards
    found, ratings = recalculated(path), report(club, "Ratings")
    for at, player in enumerate([*players, ratings[0]["Player"], None, "Zoë"]):
        if player:
            assert_card(found, f"Case {at}", club, player)
    stranger = f"Case {len(players) + 1}"
    assert found.value(stranger, "E5") == "That name is not on Ratings."
    assert {
        cell for cells in ("A9:H9", "E12:H19", "A26:H75") for row in found.values(stranger, cells) for cell in row
    } == {""}
    assert max(row["Games"] for row in ratings if row["Player"] in players) > 50


def delete_a_row(book):
    book["History"].delete_rows(max(cell.row for cell in book["History"]["E"] if cell.value == "Player 1"))


def lose_the_index(book):
    """An earlier release's Update has the first scoring where the index's place is told."""
    book["Last Update"].cell(5 + FACTS.index("cards start"), 1).value = "draw size"


@pytest.fixture(scope="module", params=[delete_a_row, lambda book: book.remove(book["History"]), lose_the_index])
def damaged(club, request):
    return with_cases(club, "Player Card", [{"B5": "Player 1"}], request.param, "damaged")


@in_process
def test_the_card_lists_no_games_rather_than_some_of_them(recalculated, club, damaged):
    found = recalculated(damaged)
    rating = next(row["Rating"] for row in report(club, "Ratings") if row["Player"] == "Player 1")
    assert (found.value("Case 0", "A9"), found.value("Case 0", "A24")) == (rating, NOT_FOUND)
    assert found.values("Case 0", "A26:H75") == [[""] * 8] * 50


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    """Games of ten players and of twelve that name no powers. Two players also have an earlier game."""
    games = [
        {"Game": name, "Player": f"Player {at:02}", "Result": "win" if at == winner else "loss"}
        for name, seats, winner in (
            ("Five", (10, 22, 30, 31, 32), 30),
            ("Ten", range(1, 11), 10),
            ("Twelve", range(11, 23), 22),
        )
        for at in seats
    ]
    path = made(tmp_path_factory.mktemp("crowded"), games, Variants="rated")

    def hardest(book):
        """The row sought is the last of its game, and the player's other row comes just after the first."""
        sort_report(book["History"], lambda row: (row[4] not in ("Player 01", "Player 11"), row[0], row[4]))

    cases = [{"B5": "Player 10"}, {"B5": "Player 22"}]
    return path, with_cases(path, "Player Card", cases), with_cases(path, "Player Card", cases, hardest, "sorted")


@in_process
def test_the_card_finds_a_game_of_ten_however_it_is_sorted_and_a_larger_one_in_order(recalculated, crowded):
    path, in_order, jumbled = crowded
    assert_card(recalculated(in_order), "Case 1", path, "Player 22")
    found = recalculated(jumbled)
    assert_card(found, "Case 0", path, "Player 10")
    assert found.value("Case 1", "A24") == NOT_FOUND


@pytest.fixture(scope="module", params=["Skill", "Ghost", "JDPR"])
def other_system(tmp_path_factory, request):
    games = [*random_games(2, 12, pool=8), game("Last", "Austria", ["New Comer", *SEVEN[1:]])]
    path = made(tmp_path_factory.mktemp("system"), games, System=request.param, Minimum_games=2)
    return path, with_cases(path, "Player Card", [{"B5": "New Comer"}])


@in_process
def test_under_another_system_the_card_is_right_for_a_provisional_player(recalculated, other_system):
    path, cases = other_system
    found, mine = recalculated(cases), next(row for row in report(path, "History") if row["Player"] == "New Comer")
    rating, _, rank = found.values("Case 0", "A9:C9")[0]
    assert (rating, rank) == (pytest.approx(mine["After"], abs=0.5), "-")
    assert "Provisional" in found.value("Case 0", "E5") and found.value("Case 0", "G26") == rating
    assert found.value("Case 0", "N25") == pytest.approx(mine["Before"], abs=0.5)


def test_the_card_prints_on_one_page(club, resave):
    def change(book):
        book["Case 0"].print_area = "A1:H75"
        for sheet in book:
            sheet.sheet_state = "visible" if sheet.title == "Case 0" else "hidden"
        book.active = book["Case 0"]

    printed = resave(with_cases(club, "Player Card", [{"B5": "Ann"}], change, "printed"), "pdf")
    assert len(re.findall(rb"/Type\s*/Page\b", printed.read_bytes())) == 1
