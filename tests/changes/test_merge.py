import random
import shutil
from datetime import date, datetime

import pytest

from tests.changes.layouts import by_player
from tests.support import (
    SEVEN,
    editing,
    game,
    random_games,
    read_ratings,
    read_report,
    read_sheet,
    report,
    run,
    write_csv,
    write_workbook,
)

OTHERS = [f"Newcomer {letter}" for letter in "TUVWXYZ"]
layouts = pytest.mark.parametrize(("mine", "theirs"), [(a, b) for a in (list, by_player) for b in (list, by_player)])


class Merge:
    def __init__(self, folder):
        self.mine, self.theirs, self.out = (folder / f"{name}.xlsx" for name in ("mine", "theirs", "out"))

    def __call__(self, mine, theirs, my_sheets=None, their_sheets=None):
        write_workbook(self.mine, mine, **my_sheets or {})
        write_workbook(self.theirs, theirs, **their_sheets or {})
        return self.run()

    def run(self):
        before = self.mine.read_bytes(), self.theirs.read_bytes()
        self.ran = run("merge", self.mine, self.theirs, "-o", self.out)
        assert (self.mine.read_bytes(), self.theirs.read_bytes()) == before
        return self.ran.status

    @property
    def conflicts(self):
        return [line.strip() for line in self.ran.out.partition("Conflicts")[2].partition("\n\n")[0].splitlines()[1:]]

    def rows(self, sheet="Games"):
        headers, *rows = read_sheet(self.out, sheet)
        return [dict(zip(headers, row, strict=True)) for row in rows]

    def is_rated_as(self, games, **others):
        return read_ratings(self.out) == report("Ratings", games, **others)


@pytest.fixture
def merge(tmp_path):
    return Merge(tmp_path)


@pytest.mark.slow
@layouts
@pytest.mark.parametrize("seed", range(3))
def test_two_partial_copies_merge_into_the_whole_list(merge, mine, theirs, seed):
    dice, games = random.Random(seed), random_games(seed, 24)
    for each in games[::3]:
        each |= {"Notes": f"About {each['Game']}", "Last year": 1910, "Austria centres": 4, "Venue": "Leeds"}
        if each["Turkey"] != "-":
            each["Turkey"] = f"{each['Turkey']} > Late {each['Game']}"
    copies = [], []
    for each in games:
        seats = [each[power].partition(" > ")[0] for power in list(each)[1:8]]
        playing = game(each["Game"], None, seats, Status=dice.choice([None, "playing"]))
        for copy, version in zip(copies, dice.sample([each, dice.choice([each, playing, None])], 2), strict=True):
            copy += [version] if version else []
    assert merge(mine(copies[0]), theirs(copies[1])) == 0, merge.ran.out
    assert merge.is_rated_as(games)
    assert run("diff", merge.out, write_workbook(merge.mine, games)).out.startswith("No differences")


@pytest.mark.slow
@layouts
def test_a_conflict_keeps_mine_and_the_rest_is_still_taken(merge, mine, theirs):
    assert merge(mine([game("A", "France")]), theirs([game("A", "Turkey", Event="Cup"), game("B", "Italy")])) == 1
    cell = "I2" if mine is list else "D4"
    assert merge.conflicts == [f'Games!{cell}: A, Result: yours is "France", theirs is "Turkey".']
    assert merge.is_rated_as([game("A", "France"), game("B", "Italy")]) and merge.rows()[0]["Event"] == "Cup"


@pytest.mark.slow
@pytest.mark.parametrize("mine", [list, by_player])
@pytest.mark.parametrize(
    "ending",
    [
        game("1970A", "Dan Doyle"),
        game("70a", None, [*SEVEN[:3], "Dan Doyle (won F09)", "Eve Evans (out W03)", *SEVEN[5:]]),
        game("1970A", "DIAS", centres=[0, 0, 17, 17, 0, 0, 0], Status="rated"),
        game("1970A", "G", [*SEVEN[:3], "Dan Doyle (res F02), Late Comer", *SEVEN[4:]]),
    ],
)
def test_a_game_that_they_finished(merge, mine, ending):
    assert merge(mine([game("1970A", None, Status="playing")]), [ending]) == 0, merge.ran.out
    assert merge.is_rated_as([ending])


@pytest.mark.parametrize("mine", [list, by_player])
def test_voids_reversals_and_what_ifs_are_records_of_their_own(merge, mine):
    games = [game("A", "France", Status="void"), game("B", "Italy"), game("A", "Turkey")]
    games += [game("B", None, [], Status="reversal"), game("B", "Russia"), game("A", "E/F", [], Status="what-if")]
    assert merge(mine([game("A", "France"), game("B", "Italy")]), games) == 0, merge.ran.out
    assert merge.is_rated_as(games)
    assert read_report(merge.out, "What If") == report("What If", games)


def test_what_only_mine_has_is_listed_but_is_no_conflict(merge):
    games = [game("A", "France", Status="void"), game("B", "Italy"), game("C", "Turkey")]
    assert merge(games, [game("A", "France"), game("B", None, Status="playing")]) == 0
    assert merge.is_rated_as(games)
    assert all(words in merge.ran.out for words in ('A, Status: "void"', 'B, Result: "Italy"', "The game C"))


def test_two_games_that_only_share_a_name_are_not_mixed(merge):
    assert merge([game("A", None)], [game("A", "France", OTHERS)]) == 1
    assert merge.rows()[0]["Result"] is None and len(merge.rows()) == 1 and "--two-games 2=2" in merge.conflicts[0]


def test_a_replacement_in_a_finished_game_is_a_conflict(merge):
    assert merge([game("A", "Austria")], [game("A", "Austria", ["Ann Able > Zed", *SEVEN[1:]])]) == 1
    assert merge.is_rated_as([game("A", "Austria")])


def test_a_game_that_they_put_in_the_middle_is_not_silently_rated_last(merge):
    games = [game(name, "France") for name in "ABCD"]
    assert merge([games[0], *games[2:]], games) == 1
    assert merge.conflicts[0].startswith("Games!A5: theirs rates B at another place")


def test_names_stay_text_and_dates_and_numbers_get_their_types(merge):
    names = ["007", "=x", "1965E1", "NA", "-Paul-", "a<b&c", "1996"]
    write_workbook(merge.mine, [game("A", "F")])
    theirs = [game("010", "Austria", names, [18], Finished="25/12/1971", Fee=5), game("C", "E", Finished="1972")]
    merge.theirs = write_csv(merge.theirs.with_suffix(".csv"), theirs)
    assert merge.run() == 0
    assert merge.rows()[1] == game("010", "Austria", names, [18], Finished=datetime(1971, 12, 25), Fee=5)
    assert merge.rows()[2]["Finished"] == "1972"


def test_players_and_their_aliases_are_taken(merge):
    my_players = [{"Player": "Ann Able", "Also known as": "Annie"}, {"Player": "Bob Baker", "Opening rating": 700}]
    their_players = [
        {"Player": "ann able", "Also known as": "Nan", "Started": date(1965, 5, 1), "Email": "ann@example.org"},
        {"Player": "Bob Baker", "Opening rating": 650},
        {"Player": "007", "Opening rating": 800},
    ]
    games = [game("A", "F"), game("B", "Nan", ["Nan", *SEVEN[1:]])]
    assert merge(games[:1], games, {"players": my_players}, {"players": their_players}) == 1
    assert merge.conflicts == ['Players!C3: Bob Baker, Opening rating: yours is "700", theirs is "650".']
    assert [list(row.values()) for row in merge.rows("Players")] == [
        ["Ann Able", "Annie; Nan", None, datetime(1965, 5, 1), "ann@example.org"],
        ["Bob Baker", None, 700, None, None],
        ["007", None, 800, None, None],
    ]
    assert "Nan" not in [row["Player"] for row in read_report(merge.out, "Ratings")]


def test_a_players_sheet_is_added_if_mine_has_none(merge, validate):
    players = [{"Player": "Ann Able", "Opening rating": 900}]
    assert merge([game("A", "F")], [game("A", "F")], None, {"players": players}) == 0
    assert merge.rows("Players") == players and merge.is_rated_as([game("A", "F")], players=players)
    assert not validate(merge.out) - validate(merge.mine)


def test_two_of_my_players_are_not_made_one(merge):
    mine = [{"Player": "Al One"}, {"Player": "Al Two"}]
    assert merge([], [], {"players": mine}, {"players": [{"Player": "Al One", "Also known as": "Al Two"}]}) == 1
    assert merge.rows("Players") == mine and "Also known as" in merge.conflicts[0]


def test_settings_and_applicants(merge):
    mine = {"settings": {"Stake": 40, "League scoring": None, "Latest issue": None}}
    settings = {"Stake": 30, "League scoring": "draw size", "Latest issue": "One", "Order": "rows"}
    assert (
        merge([game("A", "F")], [game("A", "F")], mine, {"settings": settings, "applicants": [{"Player": "Al"}]}) == 1
    )
    assert [row["Value"] for row in merge.rows("Settings")] == [40, "draw size", None]
    assert [line.partition(": ")[2].split(":")[0].split(".")[0] for line in merge.conflicts] == [
        *("Stake", "Order", "Latest issue", "only theirs has the applicant Al")
    ]


@pytest.mark.slow
def test_published_issues(merge):
    def publish(path, name, result):
        with editing(path) as book:
            book["Settings"]["B2"] = name
            book["Games"].append([f"{name} {result}", *SEVEN, result])
        assert run("update", path).status == 0

    write_workbook(merge.mine, [game("A", "F")], settings={"Latest issue": "One"})
    run("update", merge.mine)
    shutil.copy(merge.mine, merge.theirs)
    publish(merge.mine, "Two", "Italy")
    assert merge.run() == 0
    publish(merge.theirs, "Two", "Russia")
    publish(merge.theirs, "Three", "Turkey")
    assert merge.run() == 1
    assert [line.split(".")[0] for line in merge.conflicts[1:]] == [
        "Published: the issue Two has other figures in theirs",
        "Published: only theirs has the issue Three",
    ]
    assert read_sheet(merge.out, "Published") == read_sheet(merge.mine, "Published")


def test_what_is_not_merged_is_named(merge):
    merge([game("A", "F")], [game("A", "F")])
    with editing(merge.theirs) as book:
        book["Games"]["A9"] = "Note: ask Bob about A"
        book.create_sheet("Fees")
    assert merge.run() == 0
    assert "Fees" in merge.ran.out and "ask Bob" in merge.ran.out


def test_errors_in_either_copy_stop_the_merge(merge):
    assert merge([game("A", "F")], [game("B", "Spain")]) == 1
    assert "theirs.xlsx]Games!I2" in merge.ran.err and not merge.out.exists()


@pytest.mark.slow
def test_out_is_neither_input(merge):
    merge([game("A", "F")], [game("B", "F")])
    link = merge.out.with_name("link.xlsx")
    link.hardlink_to(merge.theirs)
    for out in (merge.mine, merge.theirs, link, link.with_suffix(".csv")):
        merge.out = out
        assert merge.run() == 2


@pytest.mark.parametrize("more", [[], [game("G3", "Italy", OTHERS)]], ids=["nothing taken", "a game taken"])
def test_checks_warns_of_look_alike_names_after_a_merge(tmp_path, more):
    merge, games = Merge(tmp_path), [game("G1", "France"), game("G2", "Turkey", ["Ann Abel", *SEVEN[1:]])]
    assert merge(games, [*games, *more]) == 0
    assert any("Ann Abel looks like Ann Able" in row["Message"] for row in read_report(merge.out, "Checks"))
