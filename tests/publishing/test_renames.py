"""A player's link, Private mark, certificates and place in earlier issues stay with him, however he is renamed."""

import json

import pytest

import dipxl
from dipxl.changes.lineage.lineage import read_lineage
from dipxl.jobs import loading, pipeline
from dipxl.model.links import fingerprint
from dipxl.publishing import render
from dipxl.publishing.edition import edition_of
from dipxl.publishing.site import site_data
from dipxl.reading.importers.opening import book_of
from tests.support import POWERS, SEVEN, editing, game, read_report, run, write_workbook

pytestmark = pytest.mark.slow

ANN, BOB = SEVEN[:2]


class Club:
    """A club with a further list. Ann wins three games, and so joins the Over 1000 Club."""

    def __init__(self, folder, players=({"Player": ANN, "Private": None},)):
        games = [game(f"G{at + 1}", ANN, SEVEN[at:] + SEVEN[:at]) for at in range(3)]
        players = [{"Player": None, "Private": None, "Also known as": None} | each for each in players]
        lists = [{"List": "Ghosts", "System": "Ghost"}]
        self.book = write_workbook(
            folder / "club.xlsx", games, players=players, settings={"Latest issue": None}, lists=lists
        )
        self.number = 0
        dipxl.update(self.book)

    def publish(self, times=1):
        for _ in range(times):
            self.number += 1
            self.type("Settings", B2=f"No {self.number}")
            dipxl.update(self.book)

    def type(self, sheet, **cells):
        with editing(self.book) as workbook:
            for address, value in cells.items():
                workbook[sheet][address] = value

    def add(self, *row):
        with editing(self.book) as workbook:
            workbook["Games"].append(row)

    def rename(self, names, sheets=("Games", "Players")):
        with editing(self.book) as workbook:
            for cell in (cell for name in sheets for row in workbook[name].iter_rows() for cell in row):
                cell.value = names.get(cell.value, cell.value)

    def edition(self, is_revision=False):
        return edition_of(pipeline.rate(loading.load(book_of("club.xlsx", self.book.read_bytes()))), is_revision)

    def links(self):
        """Returns the function that gives the name and the certificates to which a link leads."""
        site = site_data(self.edition())

        def follow(link):
            links = site["front"]["links"]
            at = links.index(link) if link in links else site["other-links"].get(fingerprint(link))
            if at is None:
                return None
            return site["front"]["names"][at], [each[0] for each in site["players-0"][at]["certificates"]]

        return follow

    def everything(self):
        edition = self.edition()
        return json.dumps(site_data(edition)) + render(edition, "text").decode()

    def assert_nobody_came_or_went(self, but=()):
        edition = self.edition(is_revision=True)
        for each in (edition, *edition.further.values()):
            new = [line.player for line in each.standings.lines if each.change(line) == "new"]
            assert (new, list(each.printed.gone)) == (list(but), [])


def renamed(club):
    club.rename({ANN: "Nan Zed"})


def by_an_alias(club):
    club.type("Players", A2="Nan Zed", C2=ANN)


def on_games_alone(club):
    club.rename({ANN: "Nan Zed"}, ["Games"])


def twice(club):
    club.rename({ANN: "Mid Way"})
    club.publish() if club.number else dipxl.update(club.book)
    club.rename({"Mid Way": "Nan Zed"})


def with_a_seat_corrected(club):
    club.type("Games", G3=SEVEN[0], H3=SEVEN[6], C2="Hal Hart", C4="Hal Hart")
    renamed(club)


def and_a_newcomer_takes_the_name(club):
    renamed(club)
    club.add("G4", ANN, *SEVEN[1:], "T")


WAYS = [renamed, by_an_alias, on_games_alone, twice, with_a_seat_corrected, and_a_newcomer_takes_the_name]


@pytest.mark.parametrize("issues", [0, 1])
@pytest.mark.parametrize("way", WAYS)
def test_her_link_and_certificate_follow_her(tmp_path, way, issues):
    club = Club(tmp_path)
    club.publish(issues)
    way(club)
    assert club.links()("ann-able") == ("Nan Zed", ["club"])
    if issues:
        newcomers = {with_a_seat_corrected: ["Hal Hart"], and_a_newcomer_takes_the_name: [ANN]}
        club.assert_nobody_came_or_went(but=newcomers.get(way, []))
    club.publish(3 if issues else 1)
    if issues:  # Published is enough by itself.
        with editing(club.book) as workbook:
            del workbook["Lineage"]
    follow = club.links()
    assert follow("ann-able") == follow("nan-zed") == ("Nan Zed", ["club"])
    assert way is not twice or follow("mid-way") == follow("nan-zed")
    assert way is not and_a_newcomer_takes_the_name or follow("ann-able.g4.1") == (ANN, [])


@pytest.mark.parametrize("issues", [0, 1])
@pytest.mark.parametrize("way", WAYS[:-1])
def test_her_private_mark_follows_her_and_covers_her_old_name(tmp_path, way, issues):
    club = Club(tmp_path, [{"Player": ANN, "Private": "yes"}])
    club.type("Settings", A3="List name", B3="The ABLE, Ann Cup")
    club.publish(issues)
    way(club)
    for _ in range(2):
        everything, follow = club.everything().lower(), club.links()
        assert not any(each in everything for each in ("able, ann", "ann able", "zed", "mid way"))
        assert follow("n-z.g1.1") == ("N. Z.", ["club"]) and follow("ann-able") is follow("nan-zed") is None
        assert not issues or follow("a-a.g1.1") == follow("n-z.g1.1")
        club.publish(1 + 2 * issues)


@pytest.mark.parametrize("issues", [0, 1])
def test_two_who_exchange_names_keep_their_links_and_places(tmp_path, issues):
    club = Club(tmp_path)
    club.publish(issues)
    club.rename({ANN: BOB, BOB: ANN})
    assert not issues or not club.edition().corrections
    club.publish(1 + 2 * issues)
    follow = club.links()
    assert (follow("ann-able"), follow("bob-baker")) == ((BOB, ["club"]), (ANN, []))


@pytest.mark.parametrize("issues", [0, 1])
def test_a_private_mark_covers_whoever_has_her_games_until_his_row_says_no(tmp_path, issues):
    club = Club(tmp_path, [{"Player": ANN, "Private": "yes"}, {"Player": BOB}])
    club.publish(issues)
    club.rename({ANN: BOB, BOB: ANN}, ["Games"])
    ran = run("bulletin", club.book)
    assert "Baker" not in ran.out and "Able" not in ran.out and "no under Private" in ran.err
    club.type("Players", B3="no")
    ran = run("bulletin", club.book)
    assert "Baker" in ran.out and "Able" not in ran.out and "Private" not in ran.err


@pytest.mark.parametrize("names", [{"Old Timer": "Ole Timor"}, {"Old Timer": "Pat Past", "Pat Past": "Old Timer"}])
def test_a_player_with_only_opening_figures_is_one_player(tmp_path, names):
    openers = [{"Player": "Old Timer", "Opening rating": 1100}, {"Player": "Pat Past", "Opening rating": 700}]
    club = Club(tmp_path, openers)
    club.publish()
    club.rename(names)
    club.assert_nobody_came_or_went()
    assert not club.edition().corrections
    club.publish(3)
    assert club.links()("old-timer") == (names["Old Timer"], ["club"])


def test_a_row_whose_figures_a_rename_left_behind_is_flagged(tmp_path):
    club = Club(tmp_path, [{"Player": ANN, "Opening rating": 700}])
    club.publish()
    on_games_alone(club)
    assert "Players!A2: The games that were published as Ann Able's now have Nan Zed" in run("check", club.book).out


def test_a_rename_is_one_edit_and_the_old_name_is_not_kept(tmp_path):
    club = Club(tmp_path)
    renamed(club)
    club.type("Games", I4="T")
    said = run("update", club.book).out
    assert "1 game corrected and 1 player renamed" in said and "Renamed Ann Able to Nan Zed, in 3 games" in said
    assert [(row["Change"], row["Game"], row["Now"]) for row in read_report(club.book, "Edits")] == [
        ("renamed", "3 games", "Nan Zed"),
        ("corrected", "G3", "T"),
    ]
    assert "Able" not in str(read_lineage(book_of("club.xlsx", club.book.read_bytes()).read("Lineage")))
    dipxl.forget(club.book, "Nan Zed")
    assert club.links()("ann-able") is None and "already forgotten" in run("forget", club.book, ANN).err


def test_a_substitute_in_games_that_have_not_ended_is_no_rename(tmp_path):
    club = Club(tmp_path)
    for name in ("G4", "G5"):
        club.add(name, "Hal Hart", *SEVEN[1:])
    dipxl.update(club.book)
    club.rename({"Hal Hart": "Sue Stand"})
    assert [each.kind for each in dipxl.update(club.book).edits] == ["corrected"] * 2


def test_a_private_player_who_is_forgotten_is_published_as_withdrawn(tmp_path):
    club = Club(tmp_path, [{"Player": ANN, "Private": "yes"}])
    dipxl.forget(club.book, ANN)
    assert " 1. Withdrawn 1 ." in run("bulletin", club.book).out


@pytest.mark.parametrize("powers", [POWERS, [None] * 7])
def test_a_rename_is_one_edit_in_one_row_per_player(tmp_path, powers):
    seats = list(zip(powers, SEVEN, ["win", *["loss"] * 6], strict=True))
    rows = [
        {"Game": name, **({"Power": power} if power else {}), "Player": player, "Result": result}
        for name in "XY"
        for power, player, result in seats
    ]
    club = Club(tmp_path)
    dipxl.update(write_workbook(club.book, rows))
    club.rename({ANN: "Nan Zed", BOB: "Rob Yew"} if powers[0] else {ANN: "Nan Zed"}, ["Games"])
    edits = dipxl.update(club.book).edits
    assert {each.kind for each in edits} == {"renamed"} and len(edits) == 1 + bool(powers[0])
