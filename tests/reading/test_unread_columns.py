"""Columns that are not read are named, and one that looks as if it should be read draws a warning."""

from datetime import date

import pytest

from dipxl.reading.columns import explaining
from tests.support import POWERS, SEVEN, game, ledger, problems, read_sheet, run, write_workbook

GAMES = [game("G1", "France", Finished=date(2020, 1, 1)), game("G2", "E/T", Finished=date(2020, 1, 2))]
CUP = {"Event": "Cup", "Scoring": "draw size"}
#: For each sheet, a sound row and the other sheets that it needs.
SHEETS = {
    "players": ({"Player": SEVEN[0]}, {}),
    "applicants": ({"Player": SEVEN[0]}, {}),
    "maps": ({"Map": "Three", "Powers": "North; South; West"}, {}),
    "events": (CUP, {}),
    "entrants": ({"Event": "Cup", "Player": SEVEN[0]}, {"events": [CUP]}),
}


def with_column(sheet, header, cell):
    row, others = SHEETS[sheet]
    return {sheet: [row | {header: cell}], **others}


def flags(games=GAMES, **others):
    found = ledger(games, **others).problems
    return [(f"{each.spot.sheet}!{each.spot.cell}", each.message) for each in found if each.level != "note"]


@pytest.mark.parametrize(
    ("sheet", "header", "cell", "field"),
    [
        *(("players", each, 900, "Opening rating") for each in ("Start rating", "InitialRating", "Rating 2019", "Elo")),
        ("players", "Highest rating", 950, "Opening peak"),
        ("players", "Ladder position", 3, "Opening ladder"),
        ("players", "Nicknames", "Annie", "Also known as"),
        ("players", "Aliasses", "Annie", "Also known as"),
        ("players", "Member since", "May 1990", "Started"),
        ("players", "Retired?", "yes", "Active"),
        ("players", "Privat", "bitte", "Private"),
        ("players", "Anonymous", "x", "Private"),
        ("applicants", "Power choices", "FET", "Preferences"),
        ("applicants", "Avoid", "Bob", "Keep apart"),
        ("maps", "Centres to win", 9, "To win"),
        ("maps", "No. of SCs", 17, "Centres"),
        *(("events", each, 1, "Best rounds") for each in ("Rounds counted", "Best N", "Games to count")),
        ("events", "No. of rounds", 3, "Rounds"),
        ("events", "Weighting", "1; 2", "Round weights"),
        ("events", "Ties broken by", "wins", "Tie-break"),
        ("entrants", "Team name", "Reds", "Team"),
        ("entrants", "Rounds available", "1; 2", "Rounds"),
    ],
)
def test_a_header_near_ours_draws_one_warning_until_settings_says_whose_it_is(sheet, header, cell, field):
    sheets = with_column(sheet, header, cell)
    [(spot, message)] = flags(**sheets)
    assert spot == f"{sheet.title()}!{'ABC'[len(SHEETS[sheet][0])]}1"
    assert f"If it is meant as {field}, head it {field}" in message
    setting = f"{sheet.title()} column: {header}"
    assert setting in message and flags(**sheets, settings={setting: "mine"}) == []
    assert field in ledger(GAMES, **sheets, settings={setting: field}).workings[sheet.title()].columns


@pytest.mark.parametrize(
    ("sheet", "header", "cell"),
    [
        *(("players", each, "text") for each in ("Email", "Club", "Country", "Notes", "Rating comments", "Paid")),
        *(("players", each, 12) for each in ("Games played", "Phone", "Age", "Wins")),
        ("players", "Start rating", None),
        ("applicants", "Applied on", "1 May 2020"),
        ("maps", "Designer", "Ann"),
        *(("events", each, "text") for each in ("Venue", "Director", "Best player", "Winner")),
        ("events", "Player count", 21),
        ("entrants", "Fee", 10),
    ],
)
def test_a_column_that_is_plainly_his_is_named_with_no_warning(sheet, header, cell):
    sheets = with_column(sheet, header, cell)
    assert flags(**sheets) == []
    lines = explaining.lines(ledger(GAMES, **sheets))
    assert lines[-1].startswith(f"  Left as your own: {header} (column ") and lines[-3].startswith(sheet.title())


def test_a_near_header_matters_only_while_our_column_is_empty():
    [(_, message)] = flags(players=[{"Player": "Zed", "Opening rating": None, "Old rating": 900}])
    assert "move its cells under Opening rating" in message
    assert flags(players=[{"Player": "Zed", "Opening rating": 800, "Old rating": 900}]) == []


@pytest.mark.parametrize(("header", "cell"), [("Varient", "Modern"), ("Tournament name", "Cup"), ("Umpire", "Max May")])
def test_a_near_header_on_games(header, cell):
    games = [each | {header: cell} for each in GAMES]
    assert [spot for spot, _ in flags(games)] == ["Games!K1"]
    assert flags(games, lists=[{"List": "Some", header: cell}]) == []


def test_a_stated_column_of_events_is_read():
    found = ledger(GAMES, **with_column("events", "Kept", 2), settings={"Events column: Kept": "Best rounds"})
    assert found.tournaments.events["cup"].best_rounds == 2


def test_his_own_calendar_is_named_but_draws_no_warning():
    calendar = [{"Event": "Cup", "Date": "1 May 2020", "Best of": 3}]
    assert flags(events=calendar) == [] and "Nothing on Events is read." in explaining.lines(
        ledger(GAMES, events=calendar)
    )
    assert [spot for spot, _ in flags(events=[{"Event": "Cup", "Scoring method": "Carnage"}])] == ["Events!B1"]
    assert [spot for spot, _ in flags(events=[CUP], entrants=[{"Event": "Cup", "Name": "Zed"}])] == ["Entrants!B1"]


def test_lists_and_settings_name_only_what_is_not_read():
    settings = [["Setting", "Value", "What it does", "Last season"], ["Stake", 40, "Help", 50]]
    lines = explaining.lines(ledger(GAMES, settings=settings, lists=[{"List": "L", "System": "Ghost", "Notes": "x"}]))
    own = [line.strip() for line in lines if "your own" in line]
    assert own == ["Left as your own: Last season (column D).", "Left as your own: Notes (column C)."]


@pytest.mark.slow
def test_check_and_new_name_the_columns_and_new_keeps_what_was_said(tmp_path):
    sheets = with_column("players", "Email", "x") | with_column("events", "Kept", 2)
    old = write_workbook(tmp_path / "old.xlsx", GAMES, **sheets, settings={"Events column: Kept": "Best rounds"})
    new = tmp_path / "new.xlsx"
    for ran in (run("check", old), run("new", new, "--from", old), run("check", new)):
        assert "Left as your own: Email" in ran.out and "Read as Best rounds: Kept (column C)" in ran.out
    assert ["Events column: Kept", "Best rounds"] in [row[:2] for row in read_sheet(new, "Settings")]


# A cell that says that a game does not count.


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        *(("Rated?", each) for each in ("no", "N", False, 0, "No (too few players)", "nein")),
        *((each, "no") for each in ("Counts", "Counts for rating?", "Ranked", "Official", "Include")),
        *((each, "x") for each in ("Void", "Unrated?", "Exclude from ratings", "Cancelled", "Do not rate")),
        ("Type", "unrated"),
        *(
            ("Notes", each)
            for each in (
                *("VOID - do not rate", "Game voided after cheating", "Friendly, so it doesn’t count", "(unrated)"),
                *("Not for the ratings", "This game should not be rated.", "Declared null and void", "Abandoned"),
                *("Fun! Does not count towards the list", "Game cancelled", "irregular game"),
            )
        ),
    ],
)
def test_a_cell_that_says_a_game_does_not_count(header, cell):
    games = [GAMES[0] | {header: None}, GAMES[1] | {header: cell}]
    [(spot, message)] = flags(games)
    assert spot == "Games!K3" and "G2" in message and "void or unrated in a new column headed Status" in message
    for status in ("void", "unrated", "rated"):
        assert flags([games[0], games[1] | {"Status": status}]) == []


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("Rated?", "yes"),
        ("Void", "no"),
        ("Paid", "no"),
        *(
            ("Notes", each)
            for each in (
                *("Replay of the void game G0", "Turkey's orders were void", "Not void", "Two unrated players"),
                *("Not rated yet", "Italy abandoned Rome", "The centre count was not checked", "A first-rate game"),
                *("The late orders did not count", "Abandoned by its first GM"),
            )
        ),
    ],
)
def test_a_cell_that_does_not_say_so(header, cell):
    assert flags([GAMES[0], GAMES[1] | {header: cell}]) == []


def test_an_aside_in_a_name_or_a_line_under_the_game():
    assert [spot for spot, _ in flags([GAMES[0] | {"Game": "The Void"}, GAMES[1] | {"Game": "G2 (void)"}])] == [
        "Games!A3"
    ]
    assert [spot for spot, _ in flags([GAMES[0], {"Game": "Not rated"}, GAMES[1]])] == ["Games!A3"]


def test_a_column_that_the_main_list_filters_by_or_that_is_called_his_needs_no_warning():
    games = [GAMES[0] | {"Rated?": "yes"}, GAMES[1] | {"Rated?": "no"}]
    assert (
        flags(games, lists=[{"List": "Main", "Rated?": "yes"}])
        == flags(games, settings={"Column: Rated?": "mine"})
        == []
    )


def test_with_a_row_a_player_a_game_is_warned_of_once():
    rows = [
        {"Game": "G", "Power": power, "Player": name, "Result": int(power == "Italy"), "Rated": "no", "Notes": None}
        for power, name in zip(POWERS, SEVEN, strict=True)
    ]
    assert [spot for spot, _ in flags(rows)] == ["Games!E2"]
    assert flags([row | {"Rated": "yes", "Notes": "abandoned" if row is rows[0] else None} for row in rows]) == []


# One bad cell.


@pytest.mark.parametrize("header", ["Date played", "When", "Game day", "Date of game", "End"])
@pytest.mark.parametrize("count", [2, 4, 30])
def test_one_bad_date_is_the_error_and_the_rest_are_read(header, count):
    days = [date(2020, 1, 30 - at) for at in range(count - 1)]
    games = [game(f"G{at}", "F") | {header: day} for at, day in enumerate([*days, "14 Ocotber 2019"])]
    assert [spot for spot, _ in problems(games)] == [f"Games!J{count + 1}"]
    assert [each.finished for each in ledger(games).games[:-1]] == days


def test_a_column_with_few_dates_is_not_the_date():
    games = [game(f"G{at}", "F", When=each) for at, each in enumerate(["evening", "after lunch", "1 May 2020"])]
    assert "Finished" not in ledger(games).workings["Games"].columns


@pytest.mark.parametrize(("headers", "first"), [(["Who won"], []), (["Result", "Draw with"], ["England"])])
def test_one_bad_name_does_not_unread_a_column_of_winners(headers, first):
    rows = [[f"G{at}", *SEVEN, *first, each] for at, each in enumerate(["France", "Gus Grant", "Frnace"])]
    [(_, message)] = problems([["Game", *POWERS, *headers], *rows])
    assert '"Frnace" is not a power' in message


def test_winners_beside_an_empty_result_column():
    assert [spot for spot, _ in flags([game("G", None) | {"Who won": "France"}])] == ["Games!J1"]
