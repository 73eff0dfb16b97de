"""The director's jobs, with no browser. Under sum of squares, 100 is shared in proportion to the centres squared."""

from datetime import date

import openpyxl
import pytest

from tests.page.calling import Page, column
from tests.support import POWERS, SEVEN, by_player, game, read_report, read_sheet, run, write_workbook

ANN, BOB, CAT, *_ = SEVEN
CUP = {"name": "Cup"}
#: Their squares add up to 396.
CENTRES = ["16", "10", "6", "2", "0", "0", "0"]
BY_PLAYER = [
    {"Game": "Old", "Power": power, "Player": f"Old {power}", "Result": "win" if power == "Italy" else "loss"}
    for power in POWERS
]


def cup(tmp_path, games=(), players=SEVEN, **rules):
    page = Page(write_workbook(tmp_path / "club.xlsx", list(games)))
    page.do("events.create", rules={"Event": "Cup", "Scoring": "sum of squares"} | rules)
    page.do("entrants.add", **CUP, text="\n".join(players), first_round=1)
    return page


def first_board(page):
    return page.do("rounds.show", **CUP, number=None)["boards"][0]


def slip_of(page, **told):
    row = first_board(page)["row"]
    return CUP | {"row": row, "slip": page.do("slips.form", **CUP, row=row)["slip"] | told}


def of_seats(page, key):
    return [seat[key] for seat in first_board(page)["seats"]]


def entries(page):
    return {each["player"]: each for each in page.do("entrants.show", **CUP)["entrants"]}


@pytest.mark.slow
@pytest.mark.parametrize("games", [[], BY_PLAYER], ids=["a row a game", "a row a player"])
def test_a_slip_is_entered_corrected_and_taken_off(tmp_path, games):
    page = cup(tmp_path, games, **{"Replaced seat": "last"})
    page.do("rounds.seat", **CUP)
    seated = of_seats(page, "player")
    page.do("slips.save", **slip_of(page, centres=CENTRES, out_in=["", "", "", "", "3", "1904", ""], last_year="7"))
    assert of_seats(page, "out_in") == [None] * 4 + [1903, 1904, None] and first_board(page)["last_year"] == 1907
    assert of_seats(page, "is_sharer") == [True] * 4 + [False] * 3
    assert of_seats(page, "score")[0] == pytest.approx(100 * 256 / 396)

    page.do("slips.save", **slip_of(page, centres=["15", "10", "6", "0", "3", "0", "0"]))
    assert of_seats(page, "is_sharer") == [True, True, True, False, True, False, False]
    assert of_seats(page, "out_in") == [None] * 5 + [1904, None]

    replaced = [*seated[:5], f"{seated[5]} > Stan Standby", seated[6]]
    page.do("slips.save", **slip_of(page, sharers=[0, 1], players=replaced))
    assert of_seats(page, "is_sharer") == [True] * 2 + [False] * 5 and of_seats(page, "player")[5] == "Stan Standby"
    page.do("slips.save", **slip_of(page, out_in=[""] * 5 + ["6", ""]))
    assert slip_of(page)["slip"]["players"] == replaced and of_seats(page, "out_in")[5] == 1906

    page.do("slips.save", **slip_of(page, centres=[""] * 7, sharers=[]))
    assert first_board(page)["is_out"] and of_seats(page, "centres") == [None] * 7
    assert not [row for row in read_report(page.saved(), "Checks") if row["Level"] in ("error", "warning")]


@pytest.mark.parametrize(
    ("told", "level", "words"),
    [
        ({"centres": ["16", "x", *CENTRES[2:]]}, "error", "England's centres"),
        ({"centres": ["15", *CENTRES[1:]]}, "warning", "leaves 1 neutral centre"),
        ({"centres": ["18", "8", *CENTRES[2:]]}, "good", "Austria wins"),
        ({"centres": ["18", "8", *CENTRES[2:]], "sharers": [0, 1]}, "error", "has won alone"),
        ({"centres": CENTRES, "sharers": [0, 6]}, "error", "Turkey cannot share"),
        ({"centres": CENTRES, "out_in": [""] * 6 + ["9"], "last_year": "1907"}, "error", "1909 is not a year"),
        ({"sharers": [0, 1]}, "warning", "cannot be scored yet"),
        ({"centres": CENTRES, "players": ["", *SEVEN[1:]]}, "error", "who plays Austria"),
    ],
)
def test_a_slip_says_what_it_comes_to(seated, told, level, words):
    verdict = seated.do("slips.check", **slip_of(seated, **told))
    assert words in verdict["message"] and verdict["level"] == level


@pytest.fixture(scope="module")
def seated(tmp_path_factory):
    page = cup(tmp_path_factory.mktemp("cup"))
    page.do("rounds.seat", **CUP)
    return page


@pytest.mark.slow
def test_typed_scores_and_a_game_that_counts_only_for_the_event(tmp_path):
    page = cup(tmp_path, Scoring="typed")
    page.do("rounds.seat", **CUP)
    players = of_seats(page, "player")
    page.do("slips.save", **slip_of(page, sharers=[2], scores=["1", "2.5", "9", "0", "0", "-1", "0"], status="unrated"))
    standings = page.do("events.table", **CUP, which="Standings")
    assert column(standings, "Score") == dict(zip(players, [1, 2.5, 9, 0, 0, -1, 0], strict=True))
    assert not read_report(page.saved(), "Ratings")
    assert "scores are as they were" in page.do("slips.check", **slip_of(page, centres=CENTRES))["message"]
    page.do("slips.save", **slip_of(page, status="", finished="2025-03-01"))
    assert page.ratings()[players[2]] == 900


def test_a_pasted_list_may_have_numbers_headers_and_repeats(tmp_path):
    page = cup(tmp_path, players=[f"1. {ANN}", "", f"2) {BOB} ", ANN.upper()], Rounds="3")
    page.do("entrants.add", **CUP, text=f"Name\tTeam\tSpare\n{CAT}\tOwls\tdouble\nDee\t\t", first_round=2)
    page.do("entrants.add", **CUP, text="Eve; Fay", first_round=1)
    found = entries(page)
    assert list(found) == [ANN, BOB, CAT, "Dee", "Eve", "Fay"]
    assert (found[CAT]["is_in"], found[CAT]["spare"], found[CAT]["details"]) == (
        [False, True, True],
        "double",
        "Team: Owls",
    )
    assert "Already entered" in page.refused("entrants.add", **CUP, text=BOB, first_round=1)
    assert "headers" in page.refused("entrants.add", **CUP, text="Gus\tOwls\nHal\tOwls", first_round=1)


@pytest.mark.parametrize(("rounds", "typed"), [("3", "1; 3+"), ("", "1; 3+")])
def test_the_roll_call_types_his_rounds(tmp_path, rounds, typed):
    page = cup(tmp_path, Rounds=rounds)
    ann = CUP | {"row": entries(page)[ANN]["row"], "number": 2}
    page.do("entrants.set_present", **ann, is_in=False)
    assert entries(page)[ANN]["texts"]["Rounds"] == typed
    page.do("entrants.set_present", **ann, is_in=True)
    assert entries(page)[ANN]["texts"]["Rounds"] == ""


@pytest.mark.slow
def test_a_round_is_redrawn_for_the_entrants_as_they_are_or_by_a_new_lot(tmp_path):
    page = cup(tmp_path)
    page.do("rounds.seat", **CUP)
    first = of_seats(page, "player")
    assert "came out as it was" in page.refused("rounds.redraw", **CUP)
    page.do("rounds.new_lot", **CUP)
    assert of_seats(page, "player") != first
    page.do("entrants.remove", **CUP, row=entries(page)[ANN]["row"])
    page.do("entrants.add", **CUP, text="Lena Late", first_round=1)
    assert page.do("rounds.show", **CUP, number=1)["about"] == [
        "Entered, and on no board: Lena Late.",
        f"On a board, but not entered for this round: {ANN}.",
    ]
    page.do("rounds.redraw", **CUP)
    assert set(of_seats(page, "player")) == {*SEVEN[1:], "Lena Late"}


@pytest.mark.slow
def test_a_new_name_goes_to_the_events_games_and_no_others(tmp_path):
    page = cup(tmp_path, [game("Old", "Austria", Finished=date(2020, 1, 1))])
    page.do("rounds.seat", **CUP)
    page.do("slips.save", **slip_of(page, centres=CENTRES, finished="2025-03-01"))
    ann = entries(page)[ANN]
    page.do("entrants.change", **CUP, row=ann["row"], texts=ann["texts"] | {"Player": "Nan Other"})
    rules = page.do("events.show", **CUP)["event"]["rules"]
    assert "3 rounds" in page.refused("events.set_rules", **CUP, rules=rules | {"Rounds": "3", "Best rounds": "4"})
    page.do("events.set_rules", **CUP, rules=rules | {"Event": "Plate"})
    league = read_report(page.saved(), "League")
    assert {(row["Event"], row["Player"]) for row in league} == {("Plate", each) for each in ("Nan Other", *SEVEN[1:])}
    assert by_player(read_report(page.saved(), "Ratings"), "Games")[ANN] == 1


def test_a_second_event_leaves_the_first_its_entrants(tmp_path):
    entrants = [["Event", "Player"], *([None, name] for name in SEVEN)]
    page = Page(
        write_workbook(tmp_path / "club.xlsx", [], events=[["Event", "Scoring"], ["Cup", None]], entrants=entrants)
    )
    page.do("events.create", rules={"Event": "Plate"})
    assert list(entries(page)) == list(SEVEN)
    assert "already listed" in page.refused("events.create", rules={"Event": "plate"})


def test_the_keepers_own_events_sheet_is_not_typed_on(tmp_path):
    calendar = [["Event", "Venue"], ["Quiz night", "The Bell"]]
    page = Page(write_workbook(tmp_path / "club.xlsx", [], events=calendar))
    assert "your own" in page.refused("events.create", rules={"Event": "Cup"})
    assert read_sheet(page.saved(), "Events") == calendar


def test_a_replaced_seat_keeps_a_player_in_each_of_its_rows(tmp_path):
    rows = [
        {"Game": "G", "Event": "Cup", "Power": p, "Player": n, "Result": None}
        for p, n in zip(POWERS, SEVEN, strict=True)
    ]
    rows.append(rows[-1] | {"Player": "Stan Standby"})
    page = Page(write_workbook(tmp_path / "club.xlsx", rows, events=[["Event", "Scoring"], ["Cup", "Carnage"]]))
    page.do("slips.save", **slip_of(page, centres=CENTRES, out_in=[""] * 6 + ["4"]))
    assert [row[3] for row in read_sheet(page.saved(), "Games")[1:]] == [*SEVEN, "Stan Standby"]
    assert of_seats(page, "out_in")[6] == 1904


def test_a_cell_of_events_is_mended_under_its_header_and_as_its_column_holds(tmp_path):
    events = [["Event", "Scoring", "Rounds"], ["Cup", "Carnage", "many"]]
    page = Page(write_workbook(tmp_path / "club.xlsx", [], events=events))
    cells = page.do("checks.show", kind="", most=1)["problems"][0]["cells"]
    assert [cell["header"] for cell in cells] == events[0]
    page.do("checks.mend", sheet="Events", row=1, cells=[[2, "3"]])
    assert read_sheet(page.saved(), "Events")[1] == ["Cup", "Carnage", 3]


def test_a_pasted_total_or_fence_is_no_entrant(tmp_path):
    assert list(entries(cup(tmp_path, players=["```text", ANN, "Key", "Total: 2", "```"]))) == [ANN, "Key"]


def test_a_void_slip_says_so(seated):
    verdict = seated.do("slips.check", **slip_of(seated, centres=CENTRES, status="void"))
    assert "count for nothing" in verdict["message"] and not verdict["scores"]


@pytest.mark.slow
def test_a_board_shows_a_warning_of_its_result(tmp_path):
    centres = {f"{power}_centres": number for power, number in zip(POWERS, (10, 8, 6, 5, 3, 0, 2), strict=True)}
    page = cup(tmp_path, [game("G1", "A/E/F/G/I/R", Event="Cup", Round=1, Board=1, **centres)])
    (warning,) = first_board(page)["warnings"]
    assert "Russia shares in the Result but was eliminated" in warning
    page.do("slips.save", **slip_of(page, sharers=[]))
    assert not first_board(page)["warnings"]


@pytest.mark.slow
@pytest.mark.parametrize("games", [[], BY_PLAYER], ids=["a row a game", "a row a player"])
def test_boards_are_called_after_a_renamed_event_unless_they_are_published(tmp_path, games):
    page = cup(tmp_path, games)
    page.do("rounds.seat", **CUP)
    page.do("slips.save", **slip_of(page, centres=CENTRES))
    page.do("publishing.publish", name="Issue 1")
    page.do("rounds.seat", **CUP)
    page.do("events.set_rules", **CUP, rules=page.do("events.show", **CUP)["event"]["rules"] | {"Event": "Plate"})
    boards = [page.do("rounds.show", name="Plate", number=number)["boards"][0] for number in (1, 2)]
    assert [each["game"] for each in boards] == ["Cup R1 B1", "Plate R2 B1"]


@pytest.mark.slow
def test_seating_widens_game_so_that_the_boards_can_be_told_apart(tmp_path):
    run("new", tmp_path / "new.xlsx", "--empty")
    page, name = Page(tmp_path / "new.xlsx"), "Northern Spring Cup"
    page.do("events.create", rules={"Event": name})
    page.do("entrants.add", name=name, text="\n".join(SEVEN), first_round=1)
    page.do("rounds.seat", name=name)
    games = openpyxl.load_workbook(page.saved())["Games"]
    assert games["A5"].value == f"{name} R1 B1" and games.column_dimensions["A"].width > len(games["A5"].value)
