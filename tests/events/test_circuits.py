"""Circuits: their points, their dates, and Places as one of the input sheets."""

import io
import shutil
import zipfile
from datetime import date
from random import Random

import openpyxl
import pytest

import dipxl
from dipxl.jobs import pipeline
from dipxl.model.grid import Grid
from dipxl.publishing import render
from dipxl.publishing.edition import edition_of
from dipxl.rating.standings import Standings
from dipxl.reading.ledger import read_ledger
from dipxl.reading.sheets import places as places_reader
from tests.events.cups import Cup, board, entrants, names
from tests.page.calling import Page
from tests.support import as_rows, by_player, game, read_report, run, write_workbook

REPORT = "Circuit Standings"
ANN, BOB, CAT, DAN = "Ann Able", "Bob Baker", "Cat Cole", "Dan Dee"


class Tour(Cup):
    """The Cup, with places as (event, player, place, points), more events, and one circuit."""

    def __init__(self, places, events=(), players=(), games=(), **circuit):
        super().__init__(games)
        self.events += events
        self.more = {
            "Places": [["Event", "Player", "Place", "Points"], *map(list, places)],
            "Circuits": as_rows(
                [{"Circuit": "Tour", "Points": None} | {key.replace("_", " "): each for key, each in circuit.items()}]
            ),
            **({"Players": as_rows(players)} if players else {}),
        }

    def sheets(self):
        return super().sheets() | self.more

    def points(self):
        return by_player(self.report(REPORT), "Points")


def all_text(data):
    if not data.startswith(b"PK"):
        return data.decode()
    with zipfile.ZipFile(io.BytesIO(data)) as parts:
        return "".join(parts.read(name).decode() for name in parts.namelist())


TIED = [("Open", ANN, 1), ("Open", BOB, "2="), ("Open", CAT, "T2"), ("Open", DAN, "4th"), ("Open", "Gus Gale", "-")]


@pytest.mark.parametrize(
    ("points", "event", "expected"),
    [
        ("percentile", {}, [3 / 4, 1 / 4, 1 / 4, 0]),
        ("percentile", {"Players": 10, "Weight": 2}, [1.8, 1.4, 1.4, 1.2]),
        ("100; 80; 70", {"Weight": "1/2"}, [50, 37.5, 37.5, 0]),
        ("10; 8", {}, [10, 4, 4, 0]),
    ],
)
def test_what_a_place_is_worth(points, event, expected):
    tour = Tour(TIED, [{"Event": "Open", **event}], Points=points)
    assert tour.points() == pytest.approx(dict(zip((ANN, BOB, CAT, DAN), expected, strict=True)))
    assert [row["Rank"] for row in tour.report(REPORT)] == [1, 2, 2, 4] and not tour.problems("warning")


def test_percentile_agrees_with_counting_those_below():
    dice, places, parts = Random(27), [], {}
    for event in range(8):
        scores = {player: dice.randrange(9) for player in dice.sample(names(30), dice.randrange(5, 25))}
        for player, score in scores.items():
            places.append((f"Event {event}", player, 1 + sum(each > score for each in scores.values())))
            parts.setdefault(player, []).append(sum(each < score for each in scores.values()) / len(scores))
    tour = Tour(dice.sample(places, len(places)), Best_events=3)
    assert tour.points() == pytest.approx({player: sum(sorted(his)[-3:]) for player, his in parts.items()})
    assert all(bool(row["Not counted"]) == (row["Events"] > 3) for row in tour.report(REPORT))


def test_pouch_gives_its_published_figures():
    """The Diplomatic Pouch's own example: 19th of 42, 26th of 40, and 12th of 24."""
    results = [(19, 42), (26, 40), (12, 24)]
    events = [
        {"Event": f"E{at}", "Finished": date(2000 + at, 1, 1), "Players": size} for at, (_, size) in enumerate(results)
    ]
    places = [(f"E{at}", ANN, place) for at, (place, _) in enumerate(results)]
    found = [Tour(places[:size][::-1], events, Points="Pouch").points()[ANN] for size in (1, 2, 3)]
    assert found == pytest.approx([42.23, 41.43, 42.37], abs=0.005)


@pytest.mark.parametrize(
    ("year", "more", "share"),
    [(2020, {}, 0.15), (2020, {"Rounds": 1}, 0.12), (2005, {"World championship": "yes"}, 0.2), (2005, {}, None)],
)
def test_how_far_an_event_moves_a_pouch_rating(year, more, share):
    events = [{"Event": "Open", "Finished": date(year, 1, 1), "Players": 70, **more}]
    found = Tour([("Open", ANN, 1)], events, Points="pouch", To=2021).points()
    assert found == pytest.approx({ANN: 40 + share * (100 * 69.5 / 70 - 40)} if share else {})


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({}, 15),
        ({"Events": "Open*"}, 3),
        ({"Events": "not Open 1"}, 14),
        ({"From": 2021, "To": 2021}, 2),
        ({"Months": 13}, 6),
        ({"Months": "1 year", "To": 2021}, 2),
    ],
)
def test_which_events_count(rules, expected):
    called = ["Open 1", "Open 2", "Masters", "Undated"]
    events = [{"Event": name, "Finished": date(2020 + at, 6, 1)} for at, name in enumerate(called[:3])]
    tour = Tour([(name, ANN, 1, 2**at) for at, name in enumerate(called)], events, Points="typed", **rules)
    assert tour.points() == {ANN: expected}
    assert bool(tour.problems("warning")) == bool(rules.keys() - {"Events"})


def test_an_event_that_dipxl_ran_counts_once_it_is_closed_and_its_people_are_those_on_places():
    places = [("Open", "P. One", 1), ("Open", ANN, 2)]
    tour = Tour(
        places,
        players=[{"Player": "Player 1", "Also known as": "P. One"}],
        games=[board(1, 1, names(7), range(7, 0, -1))],
    )
    assert tour.points()["Player 1"] == 1 / 2
    tour.events[0]["Finished"] = date(2024, 1, 1)
    assert tour.points()["Player 1"] == pytest.approx(1 / 2 + 6 / 7)


@pytest.mark.parametrize(
    ("row", "level", "cell"),
    [
        (("Open", "ann able", 5), "error", "B7"),
        (("Open", "Eve", "fifth"), "error", "C7"),
        ((None, "Eve", 5), "error", "A7"),
        (("Open", "Eve", 3), "warning", "C5"),
        (("Open", "Eve", 55), "warning", "A2"),
        (("Opne", "Eve", 1), "warning", "A7"),
        (("Masters", "Bob Bakker", 1), "warning", "B7"),
    ],
)
def test_a_doubtful_row_is_named_and_never_stops_the_ratings(row, level, cell):
    tour = Tour([*TIED, row])
    assert [where for where, _ in tour.problems(level)] == [f"Places!{cell}"]
    assert "Ratings" in tour.outcome().tables and (REPORT in tour.outcome().tables) == (level != "error")


def test_many_events_are_given_in_words():
    tour = Tour([(f"Event {at}", ANN, 1, at) for at in range(1, 42)], Points="typed", Best_events=40)
    (row,) = tour.report(REPORT)
    assert row["Parts"].startswith("Event 41 41; ") and row["Parts"].endswith("; (Event 1 1)")


@pytest.mark.parametrize("form", ["text", "html", "xlsx", "site"])
def test_a_private_name_does_not_get_out_through_places(form):
    places = [("Zelda Quill Trophy", "Zelda Quill", 1), ("Zelda Quill Trophy", ANN, 2), ("Open", "Zeldy", 1)]
    players = [{"Player": "Zelda Quill", "Also known as": "Zeldy", "Private": "yes"}]
    tour = Tour(places, players=players, Circuit="Zelda Quill Tour", Events="Zelda*; Open")
    text = all_text(render(edition_of(Standings(tour.ledger())), form))
    assert "Z. Q. Trophy" in text and "Z. Q. Tour" in text and ANN in text
    assert "zeld" not in text.lower() and "quill" not in text.lower()


@pytest.mark.slow
def test_a_file_of_places_is_opened_imported_compared_and_merged(tmp_path):
    file = tmp_path / "places.csv"
    file.write_text(f"Event,Place,Player\nOpen,1,{ANN}\nOpen,2,{BOB}\n")
    assert by_player(dipxl.tables(file)[REPORT].to_dict("records"), "Points") == {ANN: 0.5, BOB: 0}
    assert f"See {REPORT}. All events: 1 event." in run("new", tmp_path / "new.xlsx", "--from", file).out
    mine, theirs = tmp_path / "mine.xlsx", tmp_path / "theirs.xlsx"
    mine.write_bytes(Page(file).saved().read_bytes())
    shutil.copy(mine, theirs)
    file.write_text(f"Event,Place,Player\nOpen,1,{ANN}\nOpen,3,{BOB}\nMasters,1,{BOB}\nMasters,2,{CAT}\n")
    assert "2 places added, 1 there already, 1 different" in dipxl.import_games(theirs, file).lines[0]
    assert len(dipxl.diff(mine, theirs).differences) == 2
    assert not dipxl.merge(mine, theirs).conflicts
    assert by_player(read_report(mine, REPORT), "Points") == {ANN: 0.5, BOB: 0.5, CAT: 0}


@pytest.mark.slow
def test_the_page_makes_changes_and_removes_a_circuit(tmp_path):
    cup = Cup([board(1, 1, names(7), range(7, 0, -1))], Rounds=1)
    page = Page(cup.save(tmp_path / "cup.xlsx"))
    page.do("circuits.save", row=None, texts={"Circuit": "Tour"})
    row = page.do("circuits.show", name="")["chosen"]["row"]
    assert "percentile" in page.refused("circuits.save", row=row, texts={"Circuit": "Tour", "Points": "most"})
    page.do("circuits.save", row=row, texts={"Circuit": "Tour", "Points": "9; 6"})
    assert page.do("circuits.show", name="Tour")["table"]["rows"][1] == [2, "Player 2", 6, 1, 6]
    page.do("circuits.remove", row=row)
    assert page.do("circuits.show", name="Tour")["circuits"] == []


def test_a_calendar_of_the_keepers_is_not_taken_for_events():
    calendar = [["Event", "Finished", "Players", "Venue"], ["Open", "yes", "lots", "Hall"]]
    ledger = read_ledger({name: Grid(name, rows) for name, rows in (Cup().sheets() | {"Events": calendar}).items()})
    assert not ledger.tournaments.events and not pipeline.reckon(ledger).has_errors


@pytest.mark.slow
def test_in_an_earlier_releases_workbook_a_new_name_is_the_keepers_until_he_says(tmp_path):
    tour = Tour(TIED, games=[board(1, 1, names(7), range(7, 0, -1))])
    tour.entrants = entrants(7, Handicap={2: 10})
    tour.more["Checks"] = [
        ["Checks"],
        ["No problems."],
        ["Made by dipxl, format 2. Update rewrites A1:D4, so do not type here."],
    ]
    path = tour.save(tmp_path / "old.xlsx")
    for _ in range(2):
        outcome = dipxl.update(path)
        assert REPORT not in outcome.tables and read_report(path, "League")[0]["Player"] == "Player 1"
    asked = " ".join(each.message for each in outcome.problems)
    answers = {"Sheet: Places": "read", "Sheet: Circuits": "read", "Entrants column: Handicap": "Handicap"}
    book = openpyxl.load_workbook(path)
    for name, value in answers.items():
        assert f"type {name} on Settings, with the value {value}." in asked
        book["Settings"].append([name, value])
    book.save(path)
    outcome = dipxl.update(path)
    assert not outcome.problems and read_report(path, "League")[0]["Player"] == "Player 2"
    assert read_report(path, REPORT)[0]["Player"] == ANN


def weighted_cup(tmp_path, event, second_place=2):
    places = [{"Event": "Cup", "Player": ANN, "Place": 1}, {"Event": "Cup", "Player": BOB, "Place": second_place}]
    events, circuits = [{"Event": "Cup", "Weight": 3} | event], [{"Circuit": "Grand Prix"}]
    return write_workbook(tmp_path / "tour.xlsx", [game("G1", "F")], places=places, events=events, circuits=circuits)


@pytest.mark.parametrize(("name", "warnings"), [("Cup", 0), ("National Championship", 1)])
def test_an_event_that_is_renamed_on_one_sheet_does_not_lose_its_weight_in_silence(tmp_path, name, warnings):
    problems = dipxl.update(weighted_cup(tmp_path, {"Event": name})).problems
    assert sum("no circuit uses this row" in each.message and each.spot.cell == "A2" for each in problems) == warnings


@pytest.mark.parametrize(("event", "second_place"), [({}, "x"), ({"Players": 1}, 2), ({"Scoring": "zzz"}, 2)])
def test_a_bulletin_says_that_an_error_leaves_the_circuits_out(tmp_path, event, second_place):
    ran = run("bulletin", weighted_cup(tmp_path, event, second_place))
    assert ran.status == 1 and "Grand Prix" not in ran.out
    assert "This leaves out the circuits." in ran.err and ran.err.count("error: ") == 1


@pytest.mark.slow
def test_sheets_made_from_a_file_have_help_and_dropdowns_and_pass_over_its_total(tmp_path):
    file = tmp_path / "places.csv"
    file.write_text(f"Event,Place,Player,Town\nOpen,1,{ANN},Hull\nOpen,2,{BOB},Ely\nTotal,,2\n")
    run("new", tmp_path / "new.xlsx", "--from", file)
    assert by_player(read_report(tmp_path / "new.xlsx", REPORT), "Points") == {ANN: 0.5, BOB: 0}
    book = openpyxl.load_workbook(tmp_path / "new.xlsx")
    places, circuits = (book[name].data_validations.dataValidation for name in ("Places", "Circuits"))
    helped = {str(each.sqref): each.promptTitle for each in places if each.prompt}
    assert helped == {"A1": "Event", "B1": "Place", "C1": "Player"}
    assert [str(each.sqref) for each in places if each.type == "list"] == ["C2:C1048576"]
    assert {"Circuit", "Points", "Best events", "Months"} <= {each.promptTitle for each in circuits}


@pytest.mark.slow
def test_sheets_that_an_import_brings_have_help_and_dropdowns(tmp_path):
    file, club = tmp_path / "places.csv", write_workbook(tmp_path / "club.xlsx", [game("G1", "Austria")])
    file.write_text(f"Event,Place,Player\nOpen,1,{ANN}\nOpen,2,{BOB}\n")
    assert dipxl.import_games(club, file).places == 2
    assert by_player(read_report(club, REPORT), "Points") == {ANN: 0.5, BOB: 0}
    book = openpyxl.load_workbook(club)
    places, circuits = (book[name].data_validations.dataValidation for name in ("Places", "Circuits"))
    assert "list" in {each.type for each in places} and "Best events" in {each.promptTitle for each in circuits}


@pytest.mark.parametrize(("limit", "most", "cell"), [("MOST_PLACES", 3, "A5"), ("MOST_EVENTS", 1, "A4")])
def test_too_many_places_or_events_are_one_error_that_stops_only_the_circuits(monkeypatch, limit, most, cell):
    tour = Tour([("Open", ANN, 1), ("Open", BOB, 2), ("Final", CAT, 1), ("Final", DAN, 2)], Events="Final")
    monkeypatch.setattr(places_reader, limit, most + 1)
    assert tour.points() == {CAT: 0.5, DAN: 0}
    monkeypatch.setattr(places_reader, limit, most)
    outcome = tour.outcome()
    on_places = [each for each in outcome.problems if each.spot and each.spot.sheet in ("Places", "Circuits")]
    assert [(each.level, each.spot.cell) for each in on_places] == [("error", cell)]
    assert REPORT not in outcome.tables and "Ratings" in outcome.tables


def test_a_total_or_an_event_filled_down_past_the_limit_is_no_place(monkeypatch):
    monkeypatch.setattr(places_reader, "MOST_PLACES", 2)
    assert Tour([("Open", ANN, 1), ("Open", BOB, 2), ("Open",), ("Total", 2)]).points() == {ANN: 0.5, BOB: 0}
