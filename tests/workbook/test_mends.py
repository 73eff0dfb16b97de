"""What version 2 of the formula sheets does that version 1 did not, really recalculated by LibreOffice."""

from collections import Counter

import pytest

from tests.support import POWERS, SEVEN, editing, game, random_games, read_report, read_sheet, run, write_csv

FRESH, STALE = "The reports are up to date.", "The reports are out of date"


def made(tmp_path, games, **settings):
    path = tmp_path / "made.xlsx"
    assert run("new", path, "--from", write_csv(tmp_path / "games.csv", games)).status == 0
    if settings:
        with editing(path) as book:
            for name, value in book["Settings"].iter_rows(max_col=2):
                value.value = settings.get(str(name.value).replace(" ", "_"), value.value)
        assert run("update", path).status == 0
    return path


def scores(office):
    return [row[0] for row in office.values("Calculator", "F7:F13")]


def test_calculator_finds_the_stake_past_an_inserted_column(office, template):
    row = [each[0] for each in read_sheet(template, "Settings")].index("Stake") + 1
    with office.editing(template, save=False):
        office.insert_columns("Settings", 2, 1)
        office.put("Settings", f"C{row}", 20)
        office.type("Calculator", "C7:D13", [[600, "yes"], *[[600, None]] * 6])
        assert scores(office) == [120, *[-20] * 6]
        office.insert_columns("Settings", 1, 2)
        assert scores(office) == [120, *[-20] * 6]


def test_calculator_takes_words_for_a_loss_as_no_and_asks_about_any_other(office, template):
    with editing(template) as book:
        for row, word in enumerate(["Won", "lost", "L", "out", False, "FALSE", 0], 7):
            book["Calculator"][f"C{row}"], book["Calculator"][f"D{row}"] = 600, word
    with office.editing(template, save=False):
        assert scores(office) == [300, *[-50] * 6]
        office.put("Calculator", "D8", "perhaps")
        assert scores(office) == [""] * 7 and "yes or no" in office.shown("Calculator", "A15")


def test_calculator_loads_a_past_game_with_the_ratings_of_that_day(office, tmp_path):
    games = [row | {"Game": str(at)} for at, row in enumerate(random_games(3, 20, pool=9), 50)]
    path = made(tmp_path, games)
    real = [row for row in read_report(path, "History") if row["Game"] == "58"]
    (tmp_path / "other").mkdir()
    soloed = made(tmp_path / "other", [*games[:8], games[8] | {"Result": real[2]["Power"]}])
    instead = [row["Change"] for row in read_report(soloed, "History") if row["Game"] == "58"]
    seats = [POWERS.index(row["Power"]) for row in real]
    with office.editing(path, save=False):
        for typed in ("58", "Game 58", "#9"):
            office.put("Calculator", "B4", typed)
            figures = office.values("Calculator", "E7:G13")
            assert [figures[at] for at in seats] == [[row["Before"], row["Change"], row["After"]] for row in real]
        assert real[0]["Player"] in office.shown("Calculator", f"H{7 + seats[0]}")
        office.put("Calculator", f"D{7 + seats[2]}", "yes")
        assert [scores(office)[at] for at in seats] == instead != [row["Change"] for row in real]
        office.put("Calculator", "B4", "1066")
        assert "not on History" in office.shown("Calculator", "A15")


def test_calculator_and_the_card_take_games_that_name_no_powers(office, tmp_path):
    rows = [{"Game": "G", "Player": name, "Result": "win" if name == SEVEN[3] else "loss"} for name in SEVEN]
    with office.editing(made(tmp_path, rows), save=False):
        office.put("Calculator", "B4", "G")
        assert sorted(scores(office)) == [*[-50] * 6, 300]
        assert office.values("Player Card", "D19:H19") == [["Other", 1, 1, 0, 0]]


@pytest.mark.parametrize("column", ["AI", "EA"])
def test_the_line_notices_a_status_column_at_the_far_right(office, template, column):
    with editing(template) as book:
        book["Games"]["K4"] = "Spare"
    assert run("update", template).status == 0
    with office.editing(template, save=False):
        assert office.shown("Start", "A2") == FRESH
        office.type("Games", f"{column}4:{column}5", [["Status"], ["void"]])
        assert office.shown("Start", "A2").startswith(STALE)
        office.type("Games", f"{column}4:{column}5", [[None], [None]])
        office.put("Games", "K4", "Status")
        assert office.shown("Start", "A2").startswith(STALE)


def test_the_line_watches_every_input_sheet(office, template):
    assert run("add", template, "Lists", "Maps", "Events", "Entrants").status == 0
    with office.editing(template, save=False):
        for sheet in ("Lists", "Maps", "Events", "Entrants", "Applicants"):
            assert office.shown("Start", "A2") == FRESH
            office.put(sheet, "B40", "x")
            assert office.shown("Start", "A2").startswith(STALE)
            office.put(sheet, "B40", None)


def test_the_record_by_power_adds_up_to_ratings(office, tmp_path):
    games = random_games(8, 40, pool=9)
    path = made(tmp_path, [*games, game(games[3]["Game"], None, [None] * 7, Status="reversal")])
    with office.editing(path, save=False):
        for line in read_report(path, "Ratings")[::3]:
            office.put("Player Card", "B5", line["Player"])
            history = [row for row in read_report(path, "History") if row["Player"] == line["Player"]]
            seen = Counter((row["Power"], row["Result"]) for row in history if row["Game"] != games[3]["Game"])
            counts = [[seen[power, result] for result in ("win", "draw", "loss")] for power in POWERS]
            record = office.values("Player Card", "D12:H18")
            assert record == [[power, sum(each), *each] for power, each in zip(POWERS, counts, strict=True)]
            assert sum(row[1] for row in record) == line["Games"]


@pytest.mark.parametrize("system", ["Skill", "Ghost", "JDPR"])
def test_under_another_system_the_card_is_right_and_calculator_says_why_not(office, tmp_path, system):
    games = [*random_games(2, 12, pool=8), game("Last", "Austria", ["New Comer", *SEVEN[1:]])]
    path = made(tmp_path, games, System=system, Minimum_games=2)
    mine = next(row for row in read_report(path, "History") if row["Player"] == "New Comer")
    with office.editing(path, save=False):
        office.put("Player Card", "B5", "New Comer")
        rating, _, rank = office.values("Player Card", "A9:C9")[0]
        assert (rating, rank) == (pytest.approx(mine["After"], abs=0.5), "-")
        assert "Provisional" in office.shown("Player Card", "E5")
        assert office.shown("Player Card", "A9") == office.shown("Player Card", "G26")
        assert office.values("Player Card", "N25:N25") == [[pytest.approx(mine["Before"], abs=0.5)]]
        office.type("Calculator", "C7:D13", [[600, "yes"], *[[600, None]] * 6])
        assert scores(office) == [""] * 7 and f"rated by {system}" in office.shown("Calculator", "A15")
