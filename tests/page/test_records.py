"""The grids and forms of input sheets, with no browser. Among newcomers at 600, a solo takes 50 from each other."""

import re
from datetime import date, datetime

import openpyxl
import pytest

from dipxl.jobs import pipeline
from tests.page.calling import Page, column
from tests.page.test_desk import seat_rows
from tests.parts import parts, sheet_parts, write_parts
from tests.support import POWERS, SEVEN, by_player, editing, game, read_report, read_sheet, run, write_workbook

ANN, BOB, CAT, DAN, *_ = SEVEN
OTHERS = ["Hal Hurst", "Ida Innes", "Jo Jarvis", "Kit Keane", "Lou Lamb", "Max Moore", "Ned Nash"]
SEATED = dict(zip(POWERS, OTHERS, strict=True))
LAYOUTS = pytest.mark.parametrize(
    "games", [[game("G1", "Austria")], seat_rows("G1", "Austria")], ids=["game", "player"]
)


def solo(winner, players=SEVEN):
    return dict.fromkeys(players, 550) | {winner: 900}


class Form:
    """A record's form, opened as the script opens it."""

    def __init__(self, page, sheet, record=""):
        is_row = isinstance(record, int)
        key = {"sheet": sheet, "row": record if is_row else None, "name": "" if is_row else record, "stamp": ""}
        self._page, self.shown = page, page.do("records.form", key=key)
        self.usual = [each["name"] for each in self.shown["questions"] if each["is_usual"]]

    def _given(self, texts=None, sharers=None, adds=()):
        return {"key": self.shown["key"], "answers": {"texts": texts or {}, "sharers": sharers, "adds": adds}}

    def preview(self, *answers, **named):
        return self._page.do("records.preview", **self._given(*answers, **named))

    def accept(self, *answers, **named):
        return self._page.do("records.accept", **self._given(*answers, **named))

    def refused(self, *answers, **named):
        return self._page.refused("records.accept", **self._given(*answers, **named))


@pytest.fixture
def opened(tmp_path):
    return lambda games, **sheets: Page(write_workbook(tmp_path / "club.xlsx", games, **sheets))


def grid(page, sheet):
    table = page.do("records.grid", sheet=sheet)["table"]
    return [dict(zip([each["header"] for each in table["columns"]], row, strict=True)) for row in table["rows"]]


def cells(page, sheet):
    headers, *rows = read_sheet(page.saved(), sheet)
    if headers[0] == sheet:  # A sheet from the stock has a title.
        headers, *rows = rows[2:]
    return [
        {name: cell for name, cell in zip(headers, row, strict=True) if cell is not None} for row in rows if any(row)
    ]


# Games.


@LAYOUTS
def test_a_game_is_renamed_corrected_voided_and_brought_back(opened, games):
    page = opened(games)
    assert grid(page, "Games") == [{"Game": "G1", "Result": "Austria", **dict(zip(POWERS, SEVEN, strict=True))}]
    form, texts = Form(page, "Games", 1), {"Game": "Heron", "Turkey": "Zed Zane", "England centres": "18"}
    players = [*SEVEN[:6], "Zed Zane"]
    assert column(form.preview(texts, [1])["moves"], "Now") == {ANN: 550, BOB: 900, "Zed Zane": 550, SEVEN[6]: None}
    assert page.ratings() == solo(ANN)
    assert form.accept(texts, [1]) == "Corrected Heron"
    assert page.ratings() == solo(BOB, players) and grid(page, "Games")[0]["Game"] == "Heron"

    form = Form(page, "Games", 1)
    assert form.accept(form.shown["way_out"]["texts"]) == "Made Heron void"
    assert page.ratings() == {}
    form = Form(page, "Games", 1)
    assert form.shown["texts"]["Turkey"] == "Zed Zane" and "Status" in form.usual and not form.shown["way_out"]
    form.accept({"Status": "", "Austria": "Yan Young"})
    assert page.ratings() == solo(BOB, ["Yan Young", *players[1:]])


@LAYOUTS
def test_a_game_with_no_ticks_is_being_played_until_it_is_ended(opened, games):
    page = opened(games)
    Form(page, "Games", 1).accept({"Status": "playing"}, [])
    assert page.ratings() == {} and page.do("result_form.choices")["playing"] == [{"row": 1, "name": "G1"}]
    assert Form(page, "Games", 1).accept({}, [2]) == "Ended G1"
    assert page.ratings() == solo(CAT)


def test_only_the_touched_cell_is_typed_and_formulas_stay(tmp_path):
    rows = [game(at, "A", Venue=" The  Lion ", Seen=date(2020, 1, at), Twice=None) for at in (1, 2)]
    path = write_workbook(tmp_path / "club.xlsx", rows)
    with editing(path) as book:
        book["Games"]["L2"], book["Games"]["L3"] = "=A2*2", "=A3*2"
    page = Page(path)
    before = list(openpyxl.load_workbook(path)["Games"].values)
    form = Form(page, "Games", 1)
    assert form.shown["fixed"] == Form(page, "Games").shown["fixed"] == ["Twice"]
    form.accept(form.shown["texts"] | {"Seen": "5 Mar 2021"})
    Form(page, "Games").accept({"Game": "3", "Venue": "007", **SEATED}, [0])
    assert list(openpyxl.load_workbook(page.saved())["Games"].values) == [
        before[0],
        (*before[1][:10], datetime(2021, 3, 5), "=A2*2"),
        before[2],
        (3, *OTHERS, "Austria", "007", None, "=A4*2"),
    ]


def test_each_players_row_keeps_its_own_cells(opened):
    rows = [row | {"Venue": "Lion", "Paid": at} for at, row in enumerate(seat_rows("G1", "England"))]
    rows.insert(0, rows[0] | {"Player": "Old Hand", "Result": "resigned", "Paid": 9})
    page = opened(rows)
    form = Form(page, "Games", 1)
    assert [seat["power"] for seat in form.shown["seats"]] == [None, *range(7)]
    form.accept({"Austria (1)": "Older Hand", "France: Paid": "20", "Venue": "Bear"})
    expected = [row | {"Venue": "Bear"} for row in rows]
    expected[0]["Player"], expected[3]["Paid"] = "Older Hand", 20
    assert cells(page, "Games") == expected
    Form(page, "Games").accept({"Game": "G2", "Venue": "Swan", "Italy: Paid": "5", **SEATED}, [0])
    assert [(row["Venue"], row.get("Paid")) for row in cells(page, "Games")[8:]] == [
        ("Swan", 5 if power == "Italy" else None) for power in POWERS
    ]


@LAYOUTS
@pytest.mark.slow
def test_a_game_is_added_on_a_map_that_was_just_listed(opened, games):
    page = opened(games, settings={"Variants": "rated"})
    powers = ["Rome", "Carthage", "Egypt", "Greece", "Persia"]
    Form(page, "Maps").accept({"Map": "Old Sea", "Powers": "; ".join(powers)})
    assert "Old Sea" in Form(page, "Games").shown["maps"]
    Form(page, "Games", "Old Sea").accept({"Game": "G2", **dict(zip(powers, OTHERS, strict=False))}, [1])
    assert [page.ratings()[name] for name in OTHERS[:5]] == [550, 800, 550, 550, 550]
    assert "Carthage: Ida Innes" in grid(page, "Games")[0]["Other powers"]
    Form(page, "Games", page.do("records.grid", sheet="Games")["records"][0]).accept({}, [4])
    assert [page.ratings()[name] for name in OTHERS[:5]] == [550, 550, 550, 550, 800]


@LAYOUTS
def test_errors_and_warnings_name_the_forms_boxes(opened, games):
    form = Form(opened(games), "Games")
    shown = form.preview({"Game": "G2", **SEATED, "Italy": "Eve Evens", "Last year": "late"}, [0])
    assert [(each["level"], each["where"]) for each in shown["problems"]] == [
        ("error", "Last year"),
        ("warning", "Italy"),
    ]
    assert not shown["is_sound"]
    assert "France centres: " in form.refused({**SEATED, "France centres": "many"}, [0])
    assert "players" in form.refused({"Game": "G2"}, [0])


def test_a_game_is_mended_though_that_uncovers_another_error(opened):
    page = opened([game("G1", "Frnace"), game("G2", "Itlay")], lists=[{"List": "Odd", "Stake": "lots"}])
    assert [row["On Checks"] for row in grid(page, "Games")] == ["error", "error"]
    for row, result in ((1, "France"), (2, "Italy")):
        form = Form(page, "Games", row)
        assert "Result" in form.usual and form.shown["problems"][0]["where"] == "Result"
        form.accept({"Result": result})
    assert len(page.ratings()) == 7


def test_a_draft_reaches_no_game_but_its_own(opened):
    page = opened([game("G1", "Austria")])
    Form(page, "Games").accept({"Game": "G2", **SEATED}, [0])
    of_the_first, of_the_second = Form(page, "Games", 1), Form(page, "Games", 2)
    page.do("versions.undo")
    assert "changed or gone" in of_the_second.refused({}, [1])
    Form(page, "Games").accept({"Game": "G3", **SEATED}, [0])
    assert "changed or gone" in of_the_second.refused({}, [1])
    of_the_first.accept({}, [1])
    assert page.ratings() == solo(BOB) | solo(OTHERS[0], OTHERS)


def test_a_preview_and_its_accept_take_one_update(opened, monkeypatch):
    page, updates, update = opened([game("G1", "Austria")]), [], pipeline.update
    monkeypatch.setattr(pipeline, "update", lambda *given: updates.append(1) or update(*given))
    form = Form(page, "Games", 1)
    form.preview({}, [1])
    form.accept({}, [1])
    assert len(updates) == 1 and page.ratings() == solo(BOB)
    form = Form(page, "Games", 1)
    form.preview({}, [2])
    form.accept({}, [3])
    assert page.ratings() == solo(DAN)


def test_what_a_list_filters_on_is_always_offered(opened):
    games = [game(f"G{at}", "Austria", Press=None, Club=None, GM=None) for at in range(3)]
    page = opened(games, lists=[{"List": "Gunboat", "Press type": "none"}, {"List": "North", "Club": "North"}])
    form = Form(page, "Games")
    assert {"Press", "Club"} <= set(form.usual) and "GM" not in form.usual
    form.accept({"Press": "none", **SEATED}, [0])
    assert by_player(read_report(page.saved(), "Gunboat"), "Rating") == solo(OTHERS[0], OTHERS)


def test_he_is_asked_which_of_his_columns_is_the_game(opened):
    rows = [["No.", *POWERS, "Who won", "Venue"], *([at, *SEVEN, "France", "Lion"] for at in (1, 2, 3))]
    page, texts = opened(rows), {"Game": "4", **SEATED}
    form = Form(page, "Games")
    [doubt] = form.preview(texts, [0])["columns_in_doubt"]
    assert (doubt["header"], [each["key"] for each in doubt["candidates"]]) == ("Game", ["No."])
    assert "your own columns" in form.refused(texts, [0])
    form.accept(texts, [0], adds=["Game"])
    assert read_sheet(page.saved(), "Games")[0] == [*rows[0], "Game"]
    page.do("versions.undo")
    page.do("columns.say", key="No.", meaning="Game")
    form.accept(texts, [0])
    assert read_sheet(page.saved(), "Games") == [*rows, [4, *OTHERS, "Austria", None]]


# Players.


@LAYOUTS
@pytest.mark.slow
def test_a_player_with_no_row_is_made_private_and_given_an_opening_rating(opened, games):
    page = opened(games, settings={"Handicap": "0%"})
    assert page.do("records.grid", sheet="Players")["records"] == SEVEN
    form = Form(page, "Players", BOB)
    form.accept({"Private": "yes", "Opening rating": "1000", "Active": "no"})
    assert cells(page, "Players") == [{"Player": BOB, "Private": "yes", "Opening rating": 1000, "Active": "no"}]
    assert page.ratings()[BOB] == 950 and BOB not in page.do("publishing.show")["text"]
    assert "changed or gone" in form.refused({"Opening rating": "5"})


def test_a_player_is_renamed_everywhere_but_in_notes(tmp_path):
    games = [
        game("G1", ANN, GM=BOB, Notes=f"{ANN} was late"),
        game("G2", "E", [f"Annie (res F02), {ANN} Junior", *SEVEN[1:]], GM="ann able"),
    ]
    players = [{"Player": ANN, "Also known as": "Annie", "Phone": 12}, {"Player": f"{ANN} Junior"}]
    path = write_workbook(tmp_path / "club.xlsx", games, players=players, applicants=[{"Player": ANN}])
    page = Page(path)
    page.do("publishing.publish", name="One")
    before, form, texts = page.ratings(), Form(page, "Players", 1), {"Player": "Ann Zane", "Phone": "13"}
    assert form.preview(texts)["moves"]["summary"] == "No rating moves."
    form.accept(texts)
    assert page.ratings() == {"Ann Zane" if name == ANN else name: rating for name, rating in before.items()}
    games[0] |= {"Austria": "Ann Zane", "Result": "Ann Zane"}
    games[1] |= {"Austria": f"Ann Zane (res F02), {ANN} Junior", "GM": "Ann Zane"}
    assert cells(page, "Games") == games
    assert cells(page, "Players")[0] == {"Player": "Ann Zane", "Also known as": f"Annie; {ANN}", "Phone": 13}
    assert cells(page, "Applicants") == [{"Player": "Ann Zane"}]
    assert "No longer listed" not in page.do("publishing.show")["text"]


def test_a_formula_that_names_a_renamed_player_stays(tmp_path):
    path = write_workbook(tmp_path / "club.xlsx", [game("G1", "Austria")], players=[{"Player": ANN}])
    found, part = parts(path), sheet_parts(path)["Games"]
    formula = f'<c r="B2" t="str"><f>Z9</f><v>{ANN}</v></c>'.encode()
    found[part] = re.sub(rb'<c r="B2".*?</c>', formula, found[part])
    page = Page(write_parts(path, found))
    Form(page, "Players", 1).accept({"Player": "Ann Zane"})
    assert page.ratings() == solo("Ann Zane", SEVEN[1:]) and formula in parts(page.saved())[part]


@pytest.mark.parametrize(("name", "why"), [("bob  baker", "join them"), ("A > B", "one player"), ("", "Fill in")])
def test_a_name_that_cannot_be_his_is_refused(opened, name, why):
    page = opened([game("G1", "Austria")], players=[{"Player": ANN, "Active": "yes"}])
    assert why in Form(page, "Players", 1).refused({"Player": name})


@pytest.mark.parametrize("which", [ANN, f"{ANN} (ID 11)"])
def test_one_of_two_namesakes_is_renamed_and_the_other_is_not(opened, which):
    rows = [*seat_rows("G1", "Austria"), *seat_rows("G2", "England", [ANN, *OTHERS[1:]])]
    rows = [row | {"Player ID": at + (1 if at < 7 else 4)} for at, row in enumerate(rows)]
    page = opened(rows, players=[["Player"]])
    Form(page, "Players", which).accept({"Player": "Ann Zane"})
    ratings = page.ratings()
    assert (ratings["Ann Zane"], ratings[ANN]) == ((900, 550) if which == ANN else (550, 900))


def test_a_name_in_two_columns_is_renamed_and_a_doubtful_private_mark_goes_with_it(opened):
    rows = [["Game", "Power", "First name", "Surname", "Result"]]
    rows += [["G1", row["Power"], *row["Player"].split(), row["Result"]] for row in seat_rows("G1", "Austria")]
    page = opened(rows, players=[{"Player": "Ann Abel", "Private": "yes"}])
    Form(page, "Players", ANN).accept({"Player": "Zoe Zane"})
    assert page.ratings() == solo("Zoe Zane", SEVEN[1:])
    assert "Zane" not in page.do("publishing.show")["text"]


def test_two_players_are_joined_with_all_that_their_rows_say(opened):
    players = [
        {"Player": ANN, "Started": date(2020, 1, 1), "Opening rating": 600, "Phone": "1"},
        {"Player": "Hal Hurst", "Also known as": "Hal", "Started": date(2010, 1, 1), "Opening rating": 700},
    ]
    players[1] |= {"Private": "yes", "Phone": "2"}
    page = opened([game("G1", "Austria"), game("G2", "Austria", OTHERS)], players=players)
    before, form = parts(page.saved()), Form(page, "Players", 2)
    assert "Opening rating is 600" in form.refused({"Join with": ANN})
    assert "Did you mean Ann Able" in form.refused({"Join with": "Ann Abel"})
    form.accept({"Join with": ANN, "Opening rating": ""})
    assert cells(page, "Players") == [
        players[0]
        | {"Also known as": "Hal; Hal Hurst", "Started": datetime(2010, 1, 1), "Private": "yes", "Phone": "1; 2"}
    ]
    assert by_player(read_report(page.saved(), "Ratings"), "Games")[ANN] == 2
    part = sheet_parts(page.saved())["Games"]
    assert parts(page.saved())[part] == before[part]


@pytest.mark.parametrize("players", [None, [{"Player": "Sam Colins", "Opening rating": 700}]])
def test_same_person_keeps_the_spelling_that_he_chose(opened, players):
    games = [game("G1", "A", ["Sam Colins", *SEVEN[1:]]), game("G2", "A", ["Sam Collins", *OTHERS[1:]])]
    page = opened(games, players=players)
    page.do("people.same_person", usual="Sam Collins", other="Sam Colins")
    assert by_player(read_report(page.saved(), "Ratings"), "Games")["Sam Collins"] == 2
    kept = players[0] if players else {}
    assert cells(page, "Players") == [kept | {"Player": "Sam Collins", "Also known as": "Sam Colins"}]


# Other sheets, and the sample.


@pytest.mark.slow
def test_a_row_of_any_other_sheet_is_added_changed_and_emptied(opened):
    page = opened([game("G1", "Austria")])
    assert set(page.do("records.sheets")) == {"Applicants", "Maps", "Places"}
    assert grid(page, "Applicants") == []
    assert "Fill in Player" in Form(page, "Applicants").refused({"Preferences": "FE"})
    assert (
        Form(page, "Applicants").preview({"Player": ANN, "Preferences": "Narnia"})["problems"][0]["where"]
        == "Preferences"
    )
    Form(page, "Applicants").accept({"Player": ANN, "Preferences": "FE"})
    [row] = page.do("records.grid", sheet="Applicants")["records"]
    Form(page, "Applicants", row).accept({"Seated": "yes"})
    assert cells(page, "Applicants") == [{"Player": ANN, "Preferences": "FE", "Seated": "yes"}]
    form = Form(page, "Applicants", row)
    assert form.accept(form.shown["way_out"]["texts"]) == f"Took {ANN} off Applicants"
    assert cells(page, "Applicants") == []


def test_a_keepers_own_sheet_of_that_name_is_not_offered(opened):
    page = opened([game("G1", "Austria")], maps=[["Town", "Street"], ["Oxford", "High"]])
    assert "your own" in page.refused("records.grid", sheet="Maps")


def test_an_error_in_a_lists_form_names_its_box(opened):
    page = opened([game("G1", "Austria")], lists=[["List"]])
    [problem] = page.reply("lists.save", row=None, texts={"List": "Low", "Stake": "lots"})["refusal"]["problems"]
    assert not problem["where"] and problem["message"].startswith('Stake: "lots"')


@pytest.mark.slow
@pytest.mark.parametrize("purpose", ["club", "tournament"])
def test_the_sample_is_cleared_and_his_own_games_stay(tmp_path, purpose):
    assert run("new", tmp_path / "club.xlsx", "--for", purpose).status == 0
    page = Page(tmp_path / "club.xlsx")
    assert page.do("overview.show")["has_sample"]
    first, *_ = page.do("records.grid", sheet="Games")["records"]
    Form(page, "Games", first).accept({"Status": "void"})
    Form(page, "Players", page.do("records.grid", sheet="Players")["records"][0]).accept({"Player": "Tried Out"})
    Form(page, "Games").accept({"Game": "Mine", **SEATED, "Turkey": "Nikhil Rao"}, [0])
    page.do("records.clear_sample")
    assert page.ratings() == solo(OTHERS[0], [*OTHERS[:6], "Nikhil Rao"])
    assert [row["Game"] for row in grid(page, "Games")] == ["Mine"] and len(grid(page, "Players")) == 7
    assert not page.do("records.grid", sheet="Games")["has_sample"] and not page.do("overview.show")["has_sample"]
    assert [each for each in page.do("checks.show", kind="", most=9)["problems"] if each["level"] != "note"] == []


def _scored(name, scores, **more):
    by_power = {f"{power} score": score for power, score in zip(POWERS, scores, strict=True)}
    return game(name, "Austria", Event="Cup", Round=1, **by_power, **more)


def test_a_preview_says_which_scores_and_places_move_in_an_event(opened):
    events = [{"Event": "Cup", "Scoring": "typed", "Rounds": 2}]
    page = opened([_scored("G1", [70, 60, 50, 40, 30, 20, 10])], events=events)
    shown = Form(page, "Games", 1).preview({"France score": "65"})
    assert shown["moves"]["summary"] == "No rating moves."
    assert shown["other_moves"] == [
        f"In Cup, 1 score and 2 places move: {CAT} to 65 (2nd) from 50 (3rd) and {BOB} to 60 (3rd) from 60 (2nd)."
    ]
    assert Form(page, "Games", 1).preview({"Game": "First"})["other_moves"] == []
    assert Form(page, "Players", ANN).preview({"Player": "Ann Zane"})["other_moves"] == []


def test_a_preview_says_what_a_place_moves_in_its_event_and_its_circuit(opened):
    places = [{"Event": "Open", "Player": name, "Place": at} for at, name in enumerate(SEVEN[:2], 1)]
    page = opened([game("G1", "Austria")], places=places, circuits=[{"Circuit": "Tour", "Points": "10; 6"}])
    assert Form(page, "Places", 2).preview({"Place": "1"})["other_moves"] == [
        f"In Open, 1 place moves: {BOB} to 1st from 2nd.",
        f"In Tour, 2 totals and 1 place move: {ANN} to 8 (1st) from 10 (1st) and {BOB} to 8 (1st) from 6 (2nd).",
    ]
    assert Form(page, "Circuits", 1).preview({"Circuit": "Grand Tour"})["other_moves"] == []


def test_a_preview_says_what_moves_on_a_further_list(opened):
    games = [game("G1", "Austria", Press="none"), game("G2", "England", OTHERS, Press="full")]
    shown = Form(opened(games, lists=[{"List": "Gunboat", "Press": "none"}]), "Games", 2).preview({"Press": "none"})
    assert shown["moves"]["summary"] == "No rating moves on the main list."
    (said,) = shown["other_moves"]
    assert said.startswith(
        f"In Gunboat, 7 ratings and 13 places move: {OTHERS[1]} to 900 (1st), {OTHERS[0]} to 550 (3rd)"
    )
