"""What goes wrong in a weekend, through the director's jobs."""

import pytest

from dipxl.model.events import ENTRANT_FIELDS
from dipxl.model.problems import Refusal
from dipxl.page.pasted_entrants import pasted_entrants
from tests.events.cups import Cup, board, entrants, names
from tests.page.calling import Page, column
from tests.support import read_report

CUP = {"name": "Cup"}
PLAYERS = names(21)
#: After this round the top seven are players 1 to 7, in order, and player 8 is next.
ROUND_1 = [board(1, at + 1, PLAYERS[at::3], [30 - n for n in range(at, 21, 3)]) for at in range(3)]
UPSET = [0, 0, 0, 0, 0, 0, 5]


def page_of(tmp_path, games=(), people=None, **rules):
    return Page(Cup(games, people or entrants(21), **rules).save(tmp_path / "cup.xlsx"))


def shown(page, number=None):
    return page.do("rounds.show", **CUP, number=number)


def seats(page):
    return {(each["board"], seat["power"]): seat["player"] for each in shown(page)["boards"] for seat in each["seats"]}


def entry(page, player):
    return next(each for each in page.do("entrants.show", **CUP)["entrants"] if each["player"] == player)


def slip(page, at=0, number=None, **told):
    row = shown(page, number)["boards"][at]["row"]
    return CUP | {"row": row, "slip": page.do("slips.form", **CUP, row=row)["slip"] | told}


def set_rules(page, **changed):
    return CUP | {"rules": page.do("events.show", **CUP)["event"]["rules"] | changed}


def last_round(first, **more):
    rest = [each for each in PLAYERS if each not in first]
    games = [board(2, 1, first, UPSET, **more), board(2, 2, rest[:7], UPSET), board(2, 3, rest[7:], UPSET)]
    return Cup([*ROUND_1, *games], Rounds=2, Top_board="winner first")


@pytest.mark.parametrize(
    ("first", "more", "champion", "warning"),
    [
        (PLAYERS[:7], {}, 7, ""),
        (PLAYERS[:7], {"Status": "void"}, 1, ""),
        ([*PLAYERS[:6], PLAYERS[8]], {}, 9, "Player 7 stood above Player 9"),
        (PLAYERS[::3], {}, 1, "was not seated as a top board"),
        (PLAYERS[::3], {"Notes": "top board"}, 19, "no longer has the top seven"),
    ],
)
def test_a_top_board_is_one_that_was_seated_as_such(first, more, champion, warning):
    cup = last_round(first, **more)
    assert cup.report("Awards")[0]["Winner"] == f"Player {champion}"
    assert [warning in message for _, message in cup.problems("warning")] == [True] * bool(warning)


@pytest.mark.slow
def test_a_no_show_on_the_top_board_gives_way_to_the_next_in_line(tmp_path):
    page = page_of(
        tmp_path, ROUND_1, entrants(21, Spare={20: "double", 21: "double"}), Rounds=2, Top_board="winner first"
    )
    page.do("rounds.seat", **CUP)
    page.do("entrants.set_present", **CUP, row=entry(page, "Player 3")["row"], number=2, is_in=False)
    before = seats(page)
    page.do("rounds.mend", **CUP)
    changed = {before[seat]: player for seat, player in seats(page).items() if player != before[seat]}
    assert changed.keys() == {"Player 3", "Player 8"} and changed["Player 3"] == "Player 8"
    assert shown(page)["boards"][0]["is_top"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("count", "spare", "gone", "late", "boards", "most_changed"),
    [
        (21, "double", 1, 0, 3, 1),
        (21, "double", 2, 2, 3, 2),
        (20, "double", 0, 1, 3, 1),
        (23, "sit out", 1, 0, 3, 1),
        (21, "double", 7, 0, 2, 7),
        (14, "double", 0, 7, 3, 7),
    ],
)
def test_mending_changes_the_fewest_seats_and_says_which(tmp_path, count, spare, gone, late, boards, most_changed):
    volunteers = dict.fromkeys(range(count - 5, count + 1), spare)
    page = page_of(tmp_path, [], entrants(count, Spare=volunteers), Rounds=3)
    page.do("rounds.seat", **CUP)
    before, newcomers = seats(page), [f"Late {letter * 5}" for letter in "abcdefg"[:late]]
    for player in PLAYERS[:gone]:
        page.do("entrants.remove", **CUP, row=entry(page, player)["row"])
    if late:
        page.do("entrants.add", **CUP, text="\n".join(newcomers), first_round=1)
    assert shown(page)["needs_mending"]
    said = " ".join(page.do("rounds.moves", **CUP, way="mend"))
    page.do("rounds.mend", **CUP)
    after = seats(page)
    changed = [player for seat, player in after.items() if before.get(seat) != player]
    assert len(after) == 7 * boards and len(changed) <= most_changed and all(player in said for player in changed)
    assert set(after.values()).isdisjoint(PLAYERS[:gone]) and set(newcomers) <= set(after.values())
    assert len({(label, player) for (label, _), player in after.items()}) == len(after)
    assert "already fits" in page.refused("rounds.mend", **CUP)


@pytest.mark.slow
def test_a_void_board_stays_in_view_and_is_restored(tmp_path):
    page = page_of(tmp_path, ROUND_1)
    page.do("slips.save", **slip(page, status="void"))
    (void,) = shown(page)["void_boards"]
    assert void["seats"][0] == ["Austria", "Player 1"] and shown(page)["about"] == []
    page.do("rounds.restore", **CUP, row=void["row"])
    assert column(page.do("events.table", **CUP, which="Standings"), "Score")["Player 1"] == 30


@pytest.mark.slow
def test_a_slip_checks_a_retyped_seat_at_once_and_says_who_scores(tmp_path):
    page = page_of(tmp_path, [*ROUND_1, board(2, 1, PLAYERS[7:14])], Replaced_seat="last")

    def verdict(austria, **told):
        return page.do("slips.check", **slip(page, players=[austria, *PLAYERS[8:14]], **told))

    assert verdict("player 9")["level"] == "error" and "twice" in verdict("player 9")["message"]
    assert "also has Austria in round 1 board 1" in verdict("Player 1")["message"]
    ending = {"sharers": [1], "scores": ["1"] * 7}
    assert "Austria's score goes to Stan" in verdict("Player 8 > Stan", **ending)["message"]
    assert verdict("Player 8", **ending, finished="0202-01-01")["level"] == "error"
    page.do("slips.save", **slip(page, players=["Player 8 > Stan", *PLAYERS[8:14]], **ending))
    assert shown(page)["boards"][0]["seats"][0].items() >= {"player": "Stan", "note": "replaced Player 8"}.items()
    assert any("replaced Player 8" in row["Working"] for row in read_report(page.saved(), "Scores"))


@pytest.mark.slow
def test_rounds_and_entrants_change_without_loss(tmp_path):
    people = entrants(21, Team={1: "Owls", 2: "Owls"}, Rounds={4: "2; 3"})
    page = page_of(tmp_path, [*ROUND_1, board(2, 1, PLAYERS[7:14])], people, Rounds=3)
    assert "Owls keeps his points" in entry(page, "Player 1")["warning"]
    page.do("entrants.remove", **CUP, row=entry(page, "Player 1")["row"])
    page.do("entrants.add", **CUP, text="Player, Team\nPlayer 3, Owls", first_round=1)
    assert [row["Score"] for row in read_report(page.saved(), "Awards") if row["Award"] == "Team"] == [30 + 29 + 28]
    page.do("events.set_rules", **set_rules(page, Rounds="4"))
    assert entry(page, "Player 4")["is_in"] == [False, True, True, True]
    assert entry(page, "Player 1")["is_in"] == [True, False, False, False]
    assert "Round 2 is seated" in page.refused("events.set_rules", **set_rules(page, Rounds="1"))
    page.do("events.set_rules", **set_rules(page, Rounds="2"))
    assert entry(page, "Player 4")["is_in"] == [False, True]


@pytest.mark.slow
def test_a_season_is_closed_reopened_and_deleted(tmp_path):
    page = page_of(tmp_path, [board(None, None, PLAYERS[:7], UPSET, Finished="3 May 2024")])
    page.do("events.close", **CUP, today="2024-06-01")
    assert read_report(page.saved(), "Awards")[0].items() >= {"Award": "Champion", "Winner": "Player 7"}.items()
    page.do("events.reopen", **CUP)
    assert read_report(page.saved(), "Awards")[0]["Award"] == "Leader"
    page.do("events.delete", **CUP)
    assert page.do("events.show", **CUP)["names"] == [] and len(page.ratings()) == 7


@pytest.mark.slow
def test_the_projector_explains_the_champion_after_a_rename(tmp_path):
    page = Page(last_round(PLAYERS[:7]).save(tmp_path / "cup.xlsx"))
    row = page.do("events.show", **CUP)["event"]["row"]
    page.do("events.set_rules", **set_rules(page, Event="Trophy"))
    projected = page.do("events.projected", **CUP, row=row)
    assert projected["name"] == "Trophy" and projected["reason"].startswith("Player 7 won the top board")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann Able, Bob Baker", [["Ann Able"], ["Bob Baker"]]),
        ("Ann Able, Bob Baker,\nCat Cole,", [["Ann Able"], ["Bob Baker"], ["Cat Cole"]]),
        ("Able, Ann\nBaker, Bob", [["Able, Ann"], ["Baker, Bob"]]),
        ("Names:\nAnn Able", [["Ann Able"]]),
        ('Name,Team\n"Able, Ann",Owls', [["Able, Ann", "Owls"]]),
        ("Ann Able, Owls\nBob Baker, Owls", [["Ann Able", "Owls"], ["Bob Baker", "Owls"]]),
    ],
)
def test_pasted_entrants(text, expected):
    assert [list(each.values()) for each in pasted_entrants(text, ENTRANT_FIELDS)] == expected


def test_pairs_that_may_be_teams_or_players_are_asked_about():
    with pytest.raises(Refusal, match="headers"):
        pasted_entrants("Ann Able, Red Owls\nBob Baker, Cat Cole", ENTRANT_FIELDS)
