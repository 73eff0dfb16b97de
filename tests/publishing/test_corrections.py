"""Corrections are explained, every sum can be followed, and a keeper chooses what his bulletin has."""

import random
import re
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from itertools import pairwise
from pathlib import Path

import pytest

import dipxl
from dipxl.jobs import pipeline
from dipxl.model.grid import Grid
from dipxl.publishing import ENDINGS, render
from dipxl.publishing.edition import edition_of
from dipxl.publishing.site import site_data
from dipxl.rating.corrections import corrections
from dipxl.reading.ledger import read_ledger
from dipxl.reports import changes, published
from tests.parts import parts
from tests.publishing.site.reader import parts_of
from tests.support import (
    SEVEN,
    by_player,
    editing,
    game,
    ledger,
    problems,
    random_games,
    read_report,
    read_sheet,
    records,
    report,
    run,
    sheets,
    write_workbook,
)

CASES = Path(__file__).parent.parent / "data" / "people"
SYSTEMS = ["ODD", "Skill", "Ghost", "JDPR"]


def after_an_issue(before, now, settings=None, changed=None):
    """The standings of some games, with an issue that was published from others."""
    settings = {"Latest issue": "One", **(settings or {})}
    issue = published.build(pipeline.rate(ledger(before, settings=settings)))
    grids = sheets(now, settings=settings | (changed or {})) | {"Published": [[], [], [], issue.headers, *issue.rows]}
    return pipeline.rate(read_ledger({name: Grid(name, rows) for name, rows in grids.items()}))


def ratings(games, **settings):
    return pipeline.rate(ledger(games, settings=settings)).ratings


def text(standings):
    return " ".join(render(edition_of(standings), "text").decode().split())


def won_by_another(row):
    played = [power for power in ("Austria", "England", "France") if row[power] != "-" and power != row["Result"]]
    return row | {"Result": played[0]}


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(3))
def test_change_is_parted_into_new_games_and_corrections(system, seed):
    games, dice = random_games(seed, 16), random.Random(seed)
    new = set(dice.sample(range(4, 16), 3))
    before = [each for at, each in enumerate(games) if at not in new]
    games[1], games[3] = won_by_another(games[1]), games[3] | {"Status": "void"}
    standings = after_an_issue(before, games, {"System": system})
    was, mended = (
        ratings(before, System=system),
        ratings([each for at, each in enumerate(games) if at not in new], System=system),
    )
    found, places = corrections(standings), standings.rating_decimals
    assert [each.ruling.subject for each in found] == ["G2", "G4"]
    for row in records(changes.build(standings)):
        player, entry = row["Player"], standings.system.entry
        expected = round(mended.get(player, entry), places) - round(was.get(player, entry), places)
        assert row["From corrections"] == pytest.approx(expected, abs=1e-6)
        assert row["From new games"] + row["From corrections"] == pytest.approx(row["Change"], abs=1e-6)
        assert sum(each.effects.get(player, 0) for each in found) == pytest.approx(expected, abs=1e-6)


def test_a_game_that_is_new_but_earlier_is_no_correction():
    games = random_games(5, 6)
    standings = after_an_issue(games[1:], games)
    assert corrections(standings) == [] and {row["From corrections"] for row in records(changes.build(standings))} == {
        0
    }


def test_a_correction_is_told_with_its_reason():
    before, now = [game("J114", "A")], [game("J114", "E", Correction="The GM misread the orders")]
    said = "J114: was a win for Austria, and is now a win for England. It moved 2 players."
    own = text(after_an_issue(before, now, changed={"Column: Correction": "mine"}))
    assert said in own and "misread" not in own
    asked = after_an_issue(before, now)
    assert f"{said} The GM misread the orders." in text(asked) and "Top board" in text(asked)
    front = site_data(edition_of(asked))["front"]
    assert front["lists"][0]["corrected"][front["names"].index("Ann Able")] == ["−350 from the correction of J114"]


def test_a_changed_setting_and_a_reversal_are_named():
    games = [game("G1", "A"), game("G2", "E")]
    assert "The setting Stake: was 50, and is now 40. It moved 7" in text(
        after_an_issue(games, games, changed={"Stake": 40})
    )
    assert "The setting System: was ODD, and is now Ghost" in text(
        after_an_issue(games, games, changed={"System": "Ghost"})
    )
    reversed_ = after_an_issue(games, [*games, {"Game": "G2", "Status": "reversal"}])
    assert "G2: was a win for England, and is now reversed. It moved 7 players." in text(reversed_)


@pytest.mark.slow
def test_a_ruling_is_frozen_with_its_issue_and_is_in_every_format(tmp_path):
    settings = {"Latest issue": "One"}
    book = write_workbook(tmp_path / "club.xlsx", [game("J114", "A", Correction=None)], settings=settings)
    run("update", book)
    with editing(book) as workbook:
        workbook["Games"]["I2"], workbook["Games"]["J2"], workbook["Settings"]["B2"] = "E", "Misread", "Two"
    assert run("update", book).status == 0
    [frozen] = [row for row in read_report(book, "Published") if row["Entry"] == "correction"]
    assert (frozen["Issue"], frozen["Name"], frozen["Games"], frozen["England"]) == ("Two", "J114", 2, "Misread")
    assert "Left as your own" not in run("check", book).out
    assert "Misread" in read_report(tmp_path / "club bulletin Two.xlsx", "Corrections")[0]["Corrections"]
    assert "Misread" in (tmp_path / "club bulletin Two.html").read_text("utf-8")
    assert "Misread" in parts_of(tmp_path / "club site Two.html")["front"]["lists"][0]["corrections"][0][1]
    with editing(book) as workbook:
        workbook["Games"]["J2"] = None
    assert "Misread" in run("bulletin", book).out


@pytest.mark.parametrize("system", SYSTEMS[1:])
def test_each_row_of_history_adds_up_as_shown_and_gives_its_factor(system):
    places = 2 if system == "Ghost" else 1
    for row in report("History", random_games(3, 20), settings={"System": system}):
        before, change, after = (
            int(f"{row[each]:.{places}f}".replace(".", "")) for each in ("Before", "Change", "After")
        )
        assert before + change == after and row["Working"].endswith(f" {abs(row['Change']):.{places}f}.")
        if found := re.search(r"take ([\d.]+)% .* took (none|all|[\d.]+).* is worth ([\d.]+)", row["Working"]):
            taken = float({"none": 0, "all": 100}.get(found[2], found[2]))
            assert float(found[3]) * (taken - float(found[1])) / 100 == pytest.approx(row["Change"], abs=0.2)
        else:
            assert abs(row["Change"]) < 0.5


def test_a_score_that_is_not_rounded_to_the_nearest_point_says_why():
    rounded = [
        re.search(r"([\d.]+) in all, rounded to [+-]?(\d+)(.*)", row["Working"])
        for row in report("History", random_games(1, 40))
    ]
    told = [(abs(float(each[1]) - int(each[2])) > 0.5, "spare point" in each[3]) for each in rounded if each]
    assert (True, True) in told and all(is_far == says_why for is_far, says_why in told)


def test_bulletin_sections_chooses_and_orders():
    games = [game("G1", "A"), game("G2", "E"), game("G3", "F", Status="void")]
    chosen = {"Bulletin sections": "editorial, ANTARES, the Leap Frog, movement, not rated, rules, contact"}
    texts = {"Keeper": "Jo Keeper", "Contact": "jo@example.org", "Editorial": "Welcome <all>"}
    standings = after_an_issue(games[:1], games, changed=chosen | texts)
    lines = render(edition_of(standings), "text").decode().splitlines()
    headings = [line for line, under in pairwise(lines) if under.startswith("---")]
    assert headings == [
        "From the keeper",
        "ANTARES",
        "Leap Frog",
        "Movement since One",
        "Games not rated",
        "The rules",
        "Errors",
    ]
    assert max(map(len, lines)) <= 72
    assert "G3: its Status is void." in lines and "Report any error to Jo Keeper, jo@example.org." in lines
    assert b"Welcome &lt;all&gt;" in render(edition_of(standings), "html")


def test_a_keepers_own_column_under_a_new_settings_name_stays_a_filter():
    games = [game("G1", "A", Keeper="Jo"), game("G2", "E", Keeper="Al")]
    edition = edition_of(pipeline.rate(ledger(games, lists=[{"List": "Jo's", "Keeper": "Jo"}])))
    assert [each.name for each in edition.further["Jo's"].standings.games] == ["G1"]


TEXTS = {"Keeper": "Jo Keeper", "Contact": "jo@example.org", "Editorial": "Welcome back"}


def sent(book, *words):
    """Those of the words that each format of a workbook's bulletin has, which must be the same for all."""
    found = set()
    for form, ending in ENDINGS.items():
        file = book.with_name(f"out-{form}{ending}")
        file.unlink(missing_ok=True)
        assert run("bulletin", book, "--format", form, "-o", file).status == 0
        held = b"".join(parts(file).values()) if form == "xlsx" else file.read_bytes()
        found.add(tuple(word for word in words if word.encode() in held))
    [found] = found
    return list(found)


@pytest.mark.slow
def test_the_keepers_texts_go_out_unasked_and_the_editorial_is_frozen(tmp_path):
    settings = {"Latest issue": "One", "Bulletin sections": "boards", **TEXTS}
    book = write_workbook(tmp_path / "club.xlsx", [game("G1", "A")], settings=settings)
    run("update", book)
    assert [row["Result"] for row in read_report(book, "Published") if row["Entry"] == "editorial"] == ["Welcome back"]
    with editing(book) as workbook:
        workbook["Settings"]["B6"] = "For next time"
    assert sent(book, *TEXTS.values(), "For next time") == list(TEXTS.values())
    with editing(book) as workbook:
        workbook["Games"].append(["G2", *SEVEN, "E"])
    assert sent(book, "Welcome back", "For next time") == ["For next time"]


@pytest.mark.slow
def test_a_keepers_own_old_rows_and_column_stay_his_until_he_says(tmp_path):
    book = write_workbook(tmp_path / "club.xlsx", [game("G1", "A")], settings={"Latest issue": "One"})
    run("update", book)
    with editing(book) as workbook:
        for sheet in (sheet for sheet in workbook if "Headers 3." in str(sheet["A3"].value)):
            sheet["A3"] = sheet["A3"].value.replace(" Headers 3.", "")  # As an earlier release left it.
        games = workbook["Games"]
        games["I2"], games["J1"], games["J2"] = "E", "Correction", "Misread"
        for row in TEXTS.items():
            workbook["Settings"].append(row)
    words = *TEXTS.values(), "Misread"
    for _ in range(2):
        notes = [each.message for each in dipxl.update(book).problems if "does not go out" in each.message]
        assert len(notes) == 4 and "with reasons in its value" in " ".join(notes) and sent(book, *words) == []
    dipxl.new(tmp_path / "new.xlsx", source=book)
    assert sent(tmp_path / "new.xlsx", *words) == []
    with editing(book) as workbook:
        for row in (("Bulletin sections", "reasons, editorial"), ("Row: Keeper", "mine"), ("Row: Contact", "mine")):
            workbook["Settings"].append(row)
    assert not [each for each in dipxl.update(book).problems if each.spot and each.spot.sheet == "Settings"]
    assert sent(book, *words) == ["Welcome back", "Misread"]


def test_an_unknown_section_is_flagged():
    [(cell, message)] = problems([game("G1", "A")], "warning", settings={"Bulletin sections": "boards, ANTRES"})
    assert cell == "Settings!B2" and "Did you mean ANTARES?" in message


def test_a_disputed_game_is_held_back_and_listed():
    games = [game("G1", "A", Finished=date(2020, 1, 1)), game("G2", "E", Finished=date(2020, 2, 1), Status="disputed")]
    standings = pipeline.rate(ledger(games))
    assert standings.ratings == ratings(games[:1]) and not problems(games, "warning")
    assert "Games not rated --------------- G2: its result is disputed." in text(standings)


def certificates(games, **others):
    data = site_data(edition_of(pipeline.rate(ledger(games, **others))))
    return {
        name: [each[1] for each in page["certificates"]]
        for name, page in zip(data["front"]["names"], data["players-0"], strict=True)
    }


def test_an_antares_certificate_needs_antares_and_the_years_to_show():
    def wins(years_apart):
        return [game(f"G{at}", "A", Finished=date(2000 + at * years_apart, 1, 1 + at)) for at in range(15)]

    used = {"Extra sheets": "ANTARES"}
    assert certificates(wins(1))["Ann Able"] == ["Over 1000 Club"]
    assert certificates(wins(0), settings=used)["Ann Able"] == ["Over 1000 Club"]
    assert "ANTARES GrandMaster" in certificates(wins(1), settings=used)["Ann Able"]
    hidden = [{"Player": "Ann Able", "Started": date(1990, 1, 1), "Active": "no"}]
    earned = certificates(wins(0), players=hidden, settings=used | {"List inactive players": "no"})
    assert earned["Ann Able"] == ["Over 1000 Club", "ANTARES GrandMaster"]


def test_nobody_is_a_grandmaster_in_fifteen_days():
    ran = run("bulletin", CASES / "grandmaster-in-15-days.csv", "--format", "site", "--set", "Extra sheets=ANTARES")
    assert ran.status == 0 and "GrandMaster" not in ran.out


def test_a_shared_lead_counts_for_both():
    games = [game(f"G{at}", "A/E", Finished=date(2020, 1, 1 + 10 * at)) for at in range(2)]
    data = site_data(edition_of(pipeline.rate(ledger(games))))
    longest = {
        data["front"]["names"][player]: (place, days) for place, player, days, *_ in data["records"][0]["longest"]
    }
    assert longest == dict.fromkeys(SEVEN[:2], (1, "10 days"))


def test_a_further_list_has_its_own_results_and_ladder():
    games = [game("G1", "A", Press="none"), game("G2", "E", Press="full")]
    front = site_data(edition_of(pipeline.rate(ledger(games, lists=[{"List": "Gunboat", "Press": "none"}]))))["front"]
    assert [[each["name"] for each in its["latest"]] for its in front["lists"]] == [["G2", "G1"], ["G1"]]
    assert [front["names"][its["ladder"]["rungs"][0][0]] for its in front["lists"]] == ["Bob Baker", "Ann Able"]


def test_players_are_never_told_to_see_checks(tmp_path):
    standings = pipeline.rate(
        ledger([game("G1", "A"), game("G2", "Xyzzy")], settings={"Games with errors": "set aside"})
    )
    (tmp_path / "players.xlsx").write_bytes(render(edition_of(standings), "xlsx"))
    texts = [render(edition_of(standings), form).decode() for form in ("text", "html", "site")]
    for each in (*texts, str(read_sheet(tmp_path / "players.xlsx", "Ratings"))):
        assert "1 game set aside" in each and "see Checks" not in each


@pytest.mark.slow
def test_bulletins_that_could_not_be_written_come_with_the_next_update(tmp_path):
    book = write_workbook(tmp_path / "club.xlsx", [game("G1", "A")], settings={"Latest issue": "One"})
    (obstacle := tmp_path / "club bulletin One.txt").mkdir()
    ran = run("update", book)
    assert ran.status == 2 and "One is published" in ran.err and "The next Update writes it." in ran.err
    obstacle.rmdir()
    assert run("update", book).status == 0 and "Ann Able" in obstacle.read_text("utf-8")
    obstacle.unlink()
    assert run("update", book).status == 0 and not obstacle.exists()
    assert by_player(read_report(book, "Ratings"), "Rating")["Ann Able"] == 900


def hundredths(figure):
    """A figure as a spreadsheet shows it to two places, which must also be how Python prints it."""
    shown = Decimal(f"{figure:.15g}").quantize(Decimal("0.01"), ROUND_HALF_UP)
    assert shown == Decimal(f"{figure:.2f}")
    return shown


@pytest.mark.slow
def test_unrounded_ratings_add_up_as_shown_and_stay_exact_for_programs(tmp_path):
    games, settings = random_games(3, 30), {"Latest issue": "One", "Rounding": "exact"}
    games[0] |= game("G1", "Austria, Italy", [f"Player {number}" for number in range(1, 8)])
    book = write_workbook(tmp_path / "club.xlsx", games[:20], settings=settings)
    run("update", book)
    with editing(book) as workbook:
        workbook["Games"]["I2"], workbook["Settings"]["B2"] = "Italy", "Two"
        for each in games[20:]:
            workbook["Games"].append(list(each.values()))
    exact = dipxl.update(book).tables
    for file in (book, tmp_path / "club bulletin Two.xlsx"):
        for row, true in zip(read_report(file, "History"), records(exact["History"]), strict=True):
            assert hundredths(row["Before"]) + hundredths(row["Change"]) == hundredths(row["After"])
            assert row["After"] - row["Before"] == pytest.approx(true["Change"], abs=1e-8)
        for row in read_report(file, "Changes"):
            assert hundredths(row["Was"]) + hundredths(row["Change"]) == hundredths(row["Now"])
            assert hundredths(row["From new games"]) + hundredths(row["From corrections"]) == hundredths(row["Change"])
    assert any(row["From corrections"] for row in read_report(book, "Changes"))
    assert sum(row["Change"] for row in records(exact["History"])) == pytest.approx(0, abs=1e-8)
    for line in run("show", book, "History").out.splitlines()[5:]:
        before, change, after = map(Decimal, re.findall(r"[+-]?\d+\.\d\d", line)[:3])
        assert before + change == after
    site = parts_of(tmp_path / "club site Two.html")["history-0"]
    sheet = read_report(book, "History")
    assert [Decimal(each) for game in site["after"] for each in game] == [hundredths(row["After"]) for row in sheet]
    changes = [Decimal(each.replace("−", "-")) for game in site["changes"] for each in game]
    assert changes == [hundredths(row["Change"]) for row in sheet]


@pytest.mark.parametrize(
    ("now", "said"),
    [
        (
            game("G1", "A", ["Zoe Zane > Ann Able", *SEVEN[1:]]) | {"Result": "E"},
            "G1: was a win for Austria (rated with Ann Able as Austria), and is now a win for England (rated with Zoe "
            "Zane as Austria).",
        ),
        (
            game("G1", "A", ["Zoe Zane", *SEVEN[1:]]),
            "G1: was rated with Ann Able as Austria, and is now rated with Zoe Zane as Austria.",
        ),
    ],
)
def test_who_is_rated_is_told_apart_from_who_shared(now, said):
    assert said in text(after_an_issue([game("G1", "A")], [now]))


def test_a_change_that_cannot_be_named_is_said_once():
    games = [game("G1", "A")]
    issue = published.build(pipeline.rate(ledger(games, settings={"Latest issue": "One"})))
    grids = sheets(games, players=[{"Player": SEVEN[0], "Opening rating": 700}], settings={"Latest issue": "One"})
    grids["Published"] = [[], [], [], issue.headers, *issue.rows]
    standings = pipeline.rate(read_ledger({name: Grid(name, rows) for name, rows in grids.items()}))
    assert "Opening figures, or who is who: changed. It moved 7 players." in text(standings)
