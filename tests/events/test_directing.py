"""An event as its director runs it, in a workbook."""

import shlex
from pathlib import Path

import pytest
from lxml import html

from dipxl.changes import editing as edits
from dipxl.events.slips import count_centres, edit_between, ended
from dipxl.model.problems import Refusal
from dipxl.model.scorings import SCORING_NAMES
from dipxl.publishing.event import event_bulletin, event_paper
from dipxl.publishing.event_sections import current_section
from dipxl.reading import loading
from dipxl.reading.importers.opening import book_of
from tests.events.cups import Cup, board, entrants, names
from tests.support import POWERS, by_player, editing, game, read_report, read_sheet, run

CENTRES = [10, 8, 6, 4, 3, 3, 0]


def result_edit(game, centres, out_in=None, last_year=None, sharers=()):
    return edit_between(game, ended(game, centres, out_in, last_year or game.last_year, sharers))


def load(path):
    return loading.load(book_of(path.name, path.read_bytes()))


def type_in(path, *some):
    path.write_bytes(edits.apply(path.name, path.read_bytes(), some))


def finish(path):
    type_in(path, *(result_edit(each, CENTRES, {6: 1904}, 1908) for each in load(path).games if not each.sharers))


def boards(path, number):
    return [each.players for each in load(path).games if each.round == str(number) and each.status != "void"]


@pytest.mark.slow
@pytest.mark.parametrize("games", [[], [["Game", "Power", "Player", "Result"]]], ids=["by game", "by player"])
def test_three_rounds_with_a_late_arrival_a_double_and_a_correction(tmp_path, games):
    cup = Cup(games, entrants(27, Spare={5: "double"}), Rounds=3, Scoring="Bangkok", Top_board="yes")
    path = cup.save(tmp_path / "cup.xlsx")
    assert "Playing two boards: Player 5." in run("seat", path, "cup").out
    assert list((tmp_path / "dipxl-backups").iterdir())
    first = boards(path, 1)
    finish(path)
    assert run("seat", path, "Cup").status == 0
    type_in(path, edits.AddRows("Entrants", [{"Event": "Cup", "Player": "Late Comer", "Rounds": "2; 3"}]))
    assert run("seat", path, "Cup", "--again").status == 0
    assert sorted(player for each in boards(path, 2) for player in each) == sorted([*names(27), "Late Comer"])
    finish(path)
    before = path.read_bytes()
    assert (run("seat", path, "Cup", "--again").status, path.read_bytes()) == (2, before)
    corrected = load(path).games[0]
    type_in(path, result_edit(corrected, [0, 8, 2, 2, 2, 2, 18], {0: 1905}))
    assert run("seat", path, "Cup").status == 0
    top = [row["Player"] for row in read_report(path, "League")[:7]]
    assert top[0] == corrected.players[6] and set(boards(path, 3)[0]) >= set(top[:4])
    assert by_player(read_report(path, "League"), "Round 1")[top[0]] == 41
    finish(path)
    assert run("update", path).status == 0 and boards(path, 1) == first
    assert read_report(path, "Awards")[0]["Award"] == "Champion"
    assert len(read_report(path, "Ratings")) == 28 and len(read_report(path, "Scores")) == 84
    assert "no round left" in run("seat", path, "Cup").err


@pytest.mark.slow
def test_next_round_pasted_is_what_seat_types(tmp_path):
    cup = Cup([game("Old", "A", Venue="The hall", Event="Open")], entrants(14), Rounds=2)
    pasted, seated = cup.save(tmp_path / "a.xlsx"), cup.save(tmp_path / "b.xlsx")
    run("update", pasted)
    _, (summary, *_), _, headers, *rows = read_sheet(pasted, "Next Round")
    assert "at A3" in summary and "Round and Board too, from L1" in summary
    with editing(pasted) as book:
        book["Games"]["L1"], book["Games"]["M1"] = headers[-2:]
        for row in rows:
            book["Games"].append(row)
    run("seat", seated, "Cup")
    assert read_sheet(pasted, "Games") == read_sheet(seated, "Games")


@pytest.mark.slow
@pytest.mark.parametrize("note", [None, "By the window"])
def test_a_redraw_with_fewer_boards_keeps_what_the_keeper_typed(tmp_path, note):
    path = Cup(entrants=entrants(21)).save(tmp_path / "cup.xlsx")
    run("seat", path, "Cup")
    assert "came out as it was" in run("seat", path, "Cup", "--again").out
    type_in(
        path, edits.SetGame(3, {"Notes": note}), *(edits.SetRow("Entrants", at, {"Rounds": 2}) for at in range(1, 8))
    )
    assert run("seat", path, "Cup", "--again").status == 0
    assert sorted(player for each in boards(path, 1) for player in each) == sorted(names(21)[7:])
    assert [each.status for each in load(path).games][2:] == (["void"] if note else [])
    assert ("By the window" in str(read_sheet(path, "Games"))) == bool(note)


@pytest.mark.parametrize(
    ("cup", "event", "status"),
    [
        (Cup(entrants=entrants(8)), "Cup", 2),
        (Cup(entrants=entrants(7)), "Plate", 2),
        (Cup(entrants=entrants(7), Scoring="golf"), "Cup", 1),
        (Cup([game("1", "Spain")], entrants(7)), "Cup", 1),
    ],
)
def test_a_round_that_cannot_be_seated_changes_nothing(tmp_path, cup, event, status):
    path = cup.save(tmp_path / "cup.xlsx")
    before = path.read_bytes()
    assert (run("seat", path, event).status, path.read_bytes()) == (status, before)


@pytest.mark.parametrize(
    ("centres", "is_possible", "words"),
    [
        (CENTRES, True, "add up to 34."),
        ([9, *CENTRES[1:]], True, "1 neutral centre"),
        ([11, *CENTRES[1:]], False, "35, but the board has 34"),
        ([None, *CENTRES[1:]], False, "centres of Austria"),
        ([-1, *CENTRES[1:]], False, "whole number"),
        ([0] * 7, False, "Nobody"),
    ],
)
def test_centres_add_up(centres, is_possible, words):
    counted = count_centres(centres)
    assert counted.is_possible == is_possible and words in counted.message


def test_a_result_that_cannot_be_right_is_refused():
    (out,) = Cup([board(1, 1, names(7))]).ledger().games
    for wrong in ({"sharers": [0, 6]}, {"out_in": {6: 1910}, "last_year": 1908}, {"last_year": 8}):
        with pytest.raises(Refusal):
            result_edit(out, CENTRES, **wrong)


def test_the_bulletins_name_the_events_champion_and_not_the_lists_leader():
    players = ["<b>Ann</b>", *names(6)]
    games = [game("Old", "E", players), board(1, 1, players, [0, 1, 9, 0, 0, 0, 0])]
    standings = Cup(games, Rounds=1).outcome().standings
    assert standings.lines[0].player == "Player 1"
    assert "Champion: Player 2." in event_bulletin(standings, "cup", "text").decode()
    page = html.fromstring(event_bulletin(standings, "Cup", "html"))
    assert "Champion: Player 2." in page.text_content() and "<b>Ann</b>" in page.text_content()
    book = book_of("cup.xlsx", event_bulletin(standings, "Cup", "xlsx"))
    assert book.sheet_names() == ["League", "Scores", "Awards"] and "Player 2" in book.read("League").rows[4]
    assert current_section(standings).blocks[0].row_texts()[0].name == "Player 2"


def test_the_papers_have_every_seat_by_board_by_name_and_on_a_slip():
    cup = Cup(entrants=entrants(106, Spare={1: "sit out"}), Rounds=2)
    draw = cup.seat()
    page = html.fromstring(event_paper(cup.outcome().standings, "Cup"))
    seats = [player for each in draw.boards for player in each]
    assert page.xpath("//div[@class='boards']//bdi/text()") == page.xpath("//div[@class='slip']//b/text()") == seats
    by_name = {
        row[1].text_content(): (row[2].text, row[3].text) for row in page.xpath("//div[@class='names']//tr[th/bdi]")
    }
    expected = {
        name: (str(at), POWERS[power]) for at, each in enumerate(draw.boards, 1) for power, name in enumerate(each)
    }
    assert by_name == expected | {"Player 1": ("–", "sits out")}


@pytest.mark.slow
def test_the_manuals_commands_run_and_it_has_every_scoring(tmp_path, monkeypatch):
    docs = Path(__file__).parents[2] / "docs"
    cup = Cup(entrants=[each | {"Event": "Spring Cup"} for each in entrants(14)], Event="Spring Cup", Rounds=3)
    cup.save(tmp_path / "league.xlsx")
    monkeypatch.chdir(tmp_path)
    commands = [line for line in (docs / "tournament.md").read_text("utf-8").splitlines() if line.startswith("dipxl ")]
    assert [run(*shlex.split(line)[1:]).status for line in commands] == [0] * 5
    rows = [line.split("|")[1] for line in (docs / "scorings.md").read_text("utf-8").splitlines() if line[:2] == "| "]
    assert {name.strip() for row in rows[1:] for name in row.split(",")} == set(SCORING_NAMES)


def test_the_ordinary_bulletin_shows_an_event_until_it_is_long_over(tmp_path):
    final = board(1, 1, names(7), [0, 1, 9, 0, 0, 0, 0])
    for later, is_shown in ((1, True), (2, False)):
        path = Cup([final, *(game(f"G{at}", "AE"[at]) for at in range(later))], Rounds=1).save(tmp_path / "cup.xlsx")
        for form in ("text", "html"):
            assert ("Champion: Player 3." in run("bulletin", path, "--format", form).out) == is_shown
