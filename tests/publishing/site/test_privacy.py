"""Nothing that is sent to players holds what is the keeper's alone."""

import io
import json
import re
import zipfile

import pytest

from dipxl.model.links import fingerprint, slug
from dipxl.publishing.privacy import initials
from tests.publishing.site.reader import parts_of, site_of
from tests.support import POWERS, SEVEN, editing, game, read_report, run, write_workbook

PRIVATE, TWIN = "Xavier Secretson", "Xena Secretova"
TABLE = [PRIVATE, TWIN, *SEVEN[2:]]


def everything_in(path):
    if path.suffix == ".xlsx":
        with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as package:
            return " ".join(package.read(name).decode() for name in package.namelist())
    return path.read_text("utf-8") + json.dumps(parts_of(path), ensure_ascii=False)


@pytest.fixture(scope="module")
def salted(tmp_path_factory):
    """A workbook with `secret` in every private place, which has published two issues."""
    cup = {"Event": f"{PRIVATE} Cup", "Round": 1}
    games = [
        game("One", "A", TABLE, Notes="secret note", GM="Secret Master", Paid="secret column"),
        game("xavier secretson's farewell", "E/F", ["Secretalias", *TABLE[1:]], **cup),
        game("Three", "T", [f"{PRIVATE} > Hal Hart", *TABLE[1:]], Status="void"),
        game("Secret what-if", "A", ["Secret Dreamer", *TABLE[1:]], Status="what-if"),
        game("Secret void", "A", ["Secret Ghost", *TABLE[1:]], Status="void"),
    ]
    book = write_workbook(
        tmp_path_factory.mktemp("salted") / "club.xlsx",
        games,
        players=[
            {
                "Player": PRIVATE,
                "Private": "yes",
                "Also known as": "Secretalias",
                "Sort as": "Secretsort",
                "Opening rating": 990,
            },
            {"Player": TWIN, "Private": "yes", "Email": "secret@example.org"},
            {"Player": "Cat Clark", "Also known as": "secret handle", "Notes": "secret remark"},
            {"Player": "Secret Member"},
        ],
        settings={"Latest issue": "One", "Extra sheets": "all"},
        applicants=[{"Player": "Secret Applicant"}],
        lists=[{"List": f"Beat {TWIN}", "System": "Ghost"}],
        events=[{"Event": cup["Event"], "Scoring": "draw size", "Rounds": 1}],
        entrants=[
            {"Player": PRIVATE, "Team": f"Team {PRIVATE}", "Keep apart": "secret tag", "Phone": "secret number"},
            {"Player": "Secret Entrant", "Team": "Secret team"},
        ],
    )
    assert (ran := run("update", book)).status == 0, ran
    with editing(book) as workbook:
        workbook["Settings"]["B2"] = "Two"
        next(cell for cell in workbook["Games"][4] if cell.value == "void").value = None
    assert run("update", book).status == 0
    return book


@pytest.mark.slow
def test_no_file_for_players_holds_a_secret(salted):
    for ending in ("txt", "html", "xlsx"):
        for name, *more in (
            ("event", "--event", f"{PRIVATE} Cup"),
            ("revision", "--revision"),
            ("list", "--list", f"Beat {TWIN}"),
        ):
            assert run("bulletin", salted, *more, "-o", salted.with_name(f"{name}.{ending}")).status == 0
    sent = [path for path in salted.parent.iterdir() if path.is_file() and path != salted]
    assert len(sent) == 2 * 4 + 9
    for path in sent:
        text = everything_in(path)
        assert "X. S." in text and not re.findall("(?i).{0,30}(?:secret|xavier|xena).{0,30}", text), path.name


def test_no_guess_at_a_private_name_can_be_confirmed(salted):
    links = parts_of(salted.with_name("club site Two.html"))["other-links"]
    assert fingerprint("secret-handle") in links
    assert not {fingerprint(slug(name)) for name in (PRIVATE, TWIN, "Secretalias")} & links.keys()


def test_private_players_keep_their_figures_and_their_movement_and_stay_two(salted):
    front = parts_of(salted.with_name("club site Two.html"))["front"]
    shown = {
        front["names"][player]: (rank, rating, change)
        for player, rank, rating, _, _, change, *_ in front["lists"][0]["lines"]
    }
    ratings = {row["Player"]: row for row in read_report(salted, "Ratings")}
    changes = {row["Player"]: row["Change"] for row in read_report(salted, "History") if row["Game"] == "Three"}
    for name, real in (("X. S.", PRIVATE), ("X. S. (2)", TWIN)):
        assert shown[name] == (ratings[real]["Rank"], str(ratings[real]["Rating"]), f"−{-changes[real]}")


def test_two_games_that_are_named_after_one_private_player_stay_two(tmp_path):
    games = [game(f"{name} Memorial", "A", TABLE) for name in (PRIVATE, "Secretalias")]
    players = [{"Player": PRIVATE, "Private": "yes", "Also known as": "Secretalias"}]
    site = site_of(tmp_path / "site.html", games, players=players, settings={"Games with errors": "set aside"})
    assert [each["name"] for each in parts_of(site)["games"]] == ["X. S. Memorial", "X. S. Memorial (2)"]


def test_namesakes_are_told_apart_without_their_ids(tmp_path):
    names, ids = ["Jo Smith", "Jo Smith", *SEVEN[2:]], range(770001, 770008)
    rows = [
        ["G1", power, name, its, "win" if its == 770002 else "loss"]
        for power, name, its in zip(POWERS, names, ids, strict=True)
    ]
    site = site_of(tmp_path / "site.html", [["Game", "Power", "Player", "Player ID", "Result"], *rows])
    assert parts_of(site)["front"]["names"][:2] == ["Jo Smith", "Jo Smith (2)"]
    assert "77000" not in everything_in(site) + run("bulletin", site.with_suffix(".xlsx")).out


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Ann Able", "A. A."),
        ("Baker, Cat", "C. B."),
        ("Émile von Zola", "É. V. Z."),
        ("redgoose", "R."),
        ("Jo Smith (ID 7)", "J. S."),
        ("Jo Smith [Leeds]", "J. S."),
        ("***", "Anon."),
    ],
)
def test_initials(name, shown):
    assert initials(name) == shown
