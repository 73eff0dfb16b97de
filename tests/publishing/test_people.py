"""A person keeps what is his under any name, and privacy fails closed."""

import io
import json
import random
import shutil
import zipfile
from pathlib import Path

import pytest

from dipxl.jobs import pipeline
from dipxl.model.links import fingerprint
from dipxl.model.mentions import NameFinder, forms_of
from dipxl.model.names import unaccented
from dipxl.model.problems import Refusal
from dipxl.model.settings import BULLETIN_SECTIONS
from dipxl.publishing import ENDINGS, issue_files, render
from dipxl.publishing.document import Document, Item, Items, NameGroups, Names, Paragraph, Section
from dipxl.publishing.edition import edition_of
from dipxl.publishing.event import event_bulletin
from dipxl.publishing.output import write
from dipxl.publishing.site import html_file, site_data
from dipxl.rating.standings import Standings
from dipxl.reading import loading
from dipxl.reading.importers.opening import book_of
from tests.publishing.site.reader import parts_of
from tests.support import SEVEN, editing, game, ledger, problems, read_report, run, write_workbook

CASES = Path(__file__).parent.parent / "data" / "people"
HER = "Zoë Quíll"
SPELLINGS = [HER, "Zoe Quill", "QUILL, ZOE", "zoe_quill", "ZoeQuill", "Zoe\u0308  Quill", "quill-zoë", "Zed Quill"]
PRIVATE = [{"Player": HER, "Private": "yes", "Also known as": "Zed Quill"}]


def case(name):
    return pipeline.rate(loading.load(book_of(name, (CASES / name).read_bytes())))


def text_of(file):
    if file.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(file)) as package:
            file = b" ".join(map(package.read, package.namelist()))
    return unaccented(file.decode())


def published(tmp_path, games, **others):
    book = write_workbook(tmp_path / "club.xlsx", games, settings={"Latest issue": "One"}, **others)
    assert run("update", book).status == 0
    return book


def retype(book, old, new, *sheets):
    with editing(book) as workbook:
        for cell in (cell for name in sheets for row in workbook[name].iter_rows() for cell in row):
            cell.value = new if cell.value == old else cell.value


@pytest.mark.parametrize(
    ("text", "replaced"),
    [
        *((f"The {each} Cup", "The X Cup") for each in SPELLINGS[:-1]),
        ("Zoe Quill2", "X2"),
        ("Joan Mary Roe and Roe, Joan", "X and X"),
        ("Juergen Gross won", "X won"),
        ("李明杯", "X杯"),
        ("Chloe Quill and Zoe Quillfeather", "Chloe Quill and Zoe Quillfeather"),
        ("Amy Zoe Quill", "Amy Zoe Quill"),
    ],
)
def test_a_name_is_found_however_it_is_typed(text, replaced):
    keys = [key for name in (HER, "Joan Mary Roe", "Jürgen Groß", "李明") for key in forms_of(name)]
    assert NameFinder(dict.fromkeys(keys, "X"), ["Amy Zoe Quill"]).replaced(text) == replaced


@pytest.mark.parametrize("seed", range(4))
def test_a_private_name_scattered_through_every_cell_reaches_no_file(seed):
    dice = random.Random(seed)

    def salted(words):
        return dice.choice(["{} {}", "{1} {0}", "{}: {}'s"]).format(words, dice.choice(SPELLINGS))

    cup, table = salted("Cup"), [HER, salted("Team"), dice.choice(SPELLINGS[1:3]), *SEVEN[3:]]
    about = ("Press", "GM", "Notes", "Board", "Correction")
    games = [
        game(salted(f"G{at}"), result, table, Event=cup, Round=at, **{each: salted(each) for each in about})
        for at, result in enumerate(("A", "E/F"), 1)
    ]
    texts = {name: salted(name) for name in ("List name", "Latest issue", "Keeper", "Contact", "Editorial")}
    standings = pipeline.rate(
        ledger(
            games,
            players=[*PRIVATE, {"Player": SEVEN[3], "Also known as": salted("Friend"), "Sort as": salted("Z")}],
            settings={**texts, "Extra sheets": "all", "Bulletin sections": ", ".join(BULLETIN_SECTIONS)},
            lists=[{"List": f"Beat {dice.choice(SPELLINGS)}", "List name": salted("List"), "System": "Ghost"}],
            events=[{"Event": cup, "Scoring": "draw size", "Rounds": 2}],
            entrants=[{"Event": cup, "Player": name, "Team": salted("Team")} for name in table],
        )
    )
    files = issue_files(standings, salted("club") + ".xlsx")
    files |= {form: event_bulletin(standings, cup, form) for form in ("text", "html", "xlsx")}
    assert len(files) == 7
    for name, file in files.items():
        assert "z. q." in text_of(file) and "quill" not in text_of(file) + unaccented(name), name


@pytest.mark.parametrize("form", [*ENDINGS, "packed site"])
def test_a_file_that_holds_a_private_name_is_not_written(form, monkeypatch):
    keepers = ledger([game("G1", "A", [HER, *SEVEN[1:]])], players=PRIVATE)
    leaking = edition_of(Standings(keepers._replace(people={}, players={})))
    if form == "packed site":
        monkeypatch.setattr(html_file, "MOST_UNPACKED", 0)
        monkeypatch.setattr(html_file, "_LINES_WITHOUT_A_SCRIPT", 0)
    with pytest.raises(Refusal, match="private name"):
        render(leaking._replace(private_names=edition_of(Standings(keepers)).private_names), form.split()[-1])


@pytest.mark.parametrize("handle", ["Turkey", "top", "Ann", "Baker"])
def test_a_private_handle_that_is_a_word_or_part_of_a_name_stops_nothing(handle):
    table = [*SEVEN[:6], handle]
    standings = pipeline.rate(ledger([game("G1", "A", table)], players=[{"Player": handle, "Private": "yes"}]))
    edition = edition_of(standings)
    assert {line.player for line in edition.standings.lines} == {*SEVEN[:6], f"{handle[0].upper()}."}
    assert all(b"Ann Able" in render(edition, form) for form in ("text", "html", "site"))


def _with_private_handle(handle):
    table = [*(f"Player {number}" for number in range(3, 9)), handle]
    return ledger(
        [game("G1", "A", table, Event="Cup", Round=1)],
        players=[{"Player": handle, "Private": "yes"}],
        events=[{"Event": "Cup", "Scoring": "draw size", "Rounds": 1}],
        settings={"Bulletin sections": ", ".join(BULLETIN_SECTIONS)},
    )


@pytest.mark.parametrize("handle", ["Player 1", "1 Player", "Game 1", "Score 1", "Italy Player"])
def test_a_private_handle_that_a_count_or_two_cells_spell_by_chance_stops_nothing(handle):
    standings = pipeline.rate(_with_private_handle(handle))
    texts = [issue_files(standings, "club.xlsx")["club bulletin (1).txt"], event_bulletin(standings, "Cup", "text")]
    assert all(b"Player 3" in text and handle.encode() + b" ." not in text for text in texts)


@pytest.mark.parametrize("form", ENDINGS)
def test_such_a_handle_is_still_refused_where_it_does_leak(form):
    keepers = _with_private_handle("Player 1")
    leaking = edition_of(Standings(keepers._replace(people={}, players={})))
    with pytest.raises(Refusal, match='private name "Player 1"'):
        render(leaking._replace(private_names=edition_of(Standings(keepers)).private_names), form)


@pytest.mark.parametrize("form", ["text", "html"])
@pytest.mark.parametrize(
    "block",
    [Paragraph("word " * 13 + HER), Names([HER]), NameGroups({HER: ["G1"]}), Items([Item("G1", "won", HER)])],
)
def test_a_private_name_is_refused_in_any_block_even_across_two_lines(block, form):
    document = Document("List", "", "", [Section("", [Section("Inner", [block])])], "Made by dipxl.")
    with pytest.raises(Refusal, match="private name"):
        write(document, form, NameFinder(dict.fromkeys(forms_of(HER), "Z. Q.")))


def test_a_private_row_that_may_mean_two_covers_both_until_it_has_an_id(tmp_path):
    book = Path(shutil.copy(CASES / "namesake-private.xlsx", tmp_path))
    ran = run("bulletin", book)
    assert "Smith" not in ran.out and "J. S. (2)" in ran.out and "Players!A2: This Private row may mean" in ran.err
    with editing(book) as workbook:
        workbook["Players"]["C1"], workbook["Players"]["C2"] = "Player ID", 500
    ran = run("bulletin", book)
    assert " 1. J. S. ." in ran.out and " 4. John Smith ." in ran.out and "Private" not in ran.err


def test_a_private_row_that_matches_nobody_is_flagged_and_covers_a_slip():
    sheets = {"games": [game("G1", "A")], "players": [{"Player": "Fay Frosst", "Private": "yes"}]}
    assert any(cell == "Players!A2" and "no game has" in words for cell, words in problems(level="warning", **sheets))
    assert b"Frost" not in render(edition_of(pipeline.rate(ledger(**sheets))), "text")


def test_a_slip_for_private_holds_back_every_bulletin_and_the_issue_but_not_the_ratings(tmp_path):
    book = Path(shutil.copy(CASES / "private-misspelt-header.xlsx", tmp_path))
    for form in ("text", "html", "site"):
        ran = run("bulletin", book, "--format", form)
        assert (ran.status, ran.out) == (1, "") and "Players!B1" in ran.err
    outcome = pipeline.reckon(loading.load(book_of(book.name, book.read_bytes()), {"Latest issue": "One"}))
    assert "Ratings" in outcome.tables and "Published" not in outcome.tables


def test_a_namesake_who_arrives_takes_neither_the_link_nor_the_place():
    data = site_data(edition_of(case("namesake-after-an-issue.xlsx")))
    front = data["front"]
    lines = {front["links"][line[0]]: (line[4], line[5]) for line in front["lists"][0]["lines"]}
    assert lines["john-smith"] == (4, "") and lines["john-smith.b1.1"] == (1, "new")
    assert front["links"][data["other-links"][fingerprint("john-smith.a1.1")]] == "john-smith"


@pytest.mark.parametrize("name", ["private-renamed.xlsx", "private-in-a-title.xlsx"])
def test_no_name_of_a_private_player_is_published(name):
    standings = case(name)
    editions = [edition_of(standings), *([edition_of(standings, True)] if standings.ledger.issues else [])]
    for text in (text_of(render(edition, form)) for edition in editions for form in ("text", "site")):
        assert not any(each in text for each in ("fay ford", "fay-ford", "fay smith", "lambros", "no longer listed"))


@pytest.mark.slow
def test_a_renamed_player_is_one_player_and_his_old_link_lasts(tmp_path):
    book = published(tmp_path, [game("G1", "A"), game("G2", "E/F", SEVEN[::-1])])
    retype(book, "Ann Able", "Nan Zed", "Games")
    assert run("update", book).status == 0 and read_report(book, "Changes") == []
    for old, new in (("One", "Two"), ("Two", "Three"), ("Three", "Four")):
        retype(book, old, new, "Settings")
        assert run("update", book).status == 0
    site = parts_of(tmp_path / "club site Four.html")
    assert site["front"]["names"][site["other-links"][fingerprint("ann-able")]] == "Nan Zed"
    assert "Able" not in json.dumps(site)


@pytest.mark.slow
def test_a_private_mark_follows_a_rename_that_left_players_behind(tmp_path):
    book = published(tmp_path, [game("G1", "A", [HER, *SEVEN[1:]])], players=PRIVATE)
    retype(book, HER, "Nan Zed", "Games")
    ran = run("bulletin", book, "--revision")
    assert "Nothing has changed" in ran.out.replace("\n", " ") and "kept private too" in ran.err
    assert "Zed" not in run("bulletin", book).out


@pytest.mark.slow
def test_a_private_mark_follows_a_rename_that_only_an_update_has_seen(tmp_path):
    book = write_workbook(tmp_path / "club.xlsx", [game("G1", "A", [HER, *SEVEN[1:]])], players=PRIVATE)
    run("update", book)
    retype(book, HER, "Nan Zed", "Games")
    for _ in range(2):
        ran = run("bulletin", book)
        assert "N. Z." in ran.out and "Zed" not in ran.out and "kept private too" in ran.err
        run("update", book)


@pytest.mark.slow
def test_another_player_in_one_seat_is_a_correction_and_no_rename(tmp_path):
    book = published(tmp_path, [game("G1", "A")])
    retype(book, "Ann Able", "Nan Zed", "Games")
    assert "No longer listed" in run("bulletin", book, "--revision").out


@pytest.mark.slow
def test_an_error_leaves_out_only_its_own_event_or_list(tmp_path):
    ran = run("bulletin", CASES / "event-with-an-error.xlsx", "--format", "site", "-o", tmp_path / "site.html")
    assert ran.status == 1 and "leaves out the event Autumn Cup" in ran.err and "leaves out the list Gunboat" in ran.err
    [event] = parts_of(tmp_path / "site.html")["front"]["events"]
    assert event["name"].startswith("The Forty-Second")
    assert run("bulletin", CASES / "event-with-an-error.xlsx", "--event", event["name"]).status == 0
