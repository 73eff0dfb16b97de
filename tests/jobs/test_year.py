"""A keeper's year. Every edit is typed into LibreOffice and saved there; every command is a process of its own."""

import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl

from tests.parts import assert_sound
from tests.support import POWERS, by_player, read_csv, read_report, read_sheet

OLD_SHEET = """Games of the old list;;;;;;;;;
Boardman;Date;Austria;Britain;France;Germany;Italy;Russia;Turkey;Winner;Zine;Status
68cf;25.11.1970;Ann Able;Bob Baker;Cat Clark;Dan Doyle;Eve Evans;Fay Frost;Gus Grant;France wins;Invented;unrated
"""
CLUB = ["Ann Able", "Bob Baker", "Cat Clark", "Dan Doyle", "Eve Evans", "Fay Frost", "Gus Grant"]


def dipxl(*arguments, status=0):
    ran = subprocess.run([sys.executable, "-m", "dipxl", *arguments], capture_output=True, encoding="utf-8")
    assert ran.returncode == status and "Traceback" not in ran.stderr, ran.stderr
    return ran.stdout + ran.stderr


def ratings(book):
    return by_player(read_report(book, "Ratings"), "Rating")


def test_a_keepers_year(office, figures, validate, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    book = tmp_path / "league.xlsx"

    def typing(*edits, into=book, status=0):
        """Each edit is a sheet, a range and its rows. Then Update."""
        with office.editing(into):
            for edit in edits:
                office.type(*edit)
        return dipxl("update", into, status=status)

    def game(row, name, players, result, status=None):
        return "Games", f"A{row}:K{row}", [[name, None, result, *(players or [None] * 7), status]]

    # Start a list, and bring in an old sheet.
    assert "40 games rated" in dipxl("new", "trial.xlsx")
    Path("old.csv").write_text(OLD_SHEET, "cp1252")
    dipxl("new", book, "--from", "old.csv")
    assert [(row["Game"], row["England"], row["Zine"]) for row in read_report(book, "Games")] == [
        ("68cf", "Bob Baker", "Invented")
    ]

    # Continue the list of 1972 from its opening figures.
    opening = read_csv(figures / "odd-list-1972.csv")
    rows = [
        [row["Player"], None, None, *(int(value) if value else None for value in list(row.values())[1:])]
        for row in opening
    ]
    typing(("Players", f"A5:F{4 + len(rows)}", rows))
    assert [row[2] for row in read_sheet(book, "Start")[6:13]] == [1210, 1209, 1179, 1173, 1166, 1137, 1122]

    # Enter a win, with a slip in the Result, and mend that where Checks points.
    assert "Games!C6" in typing(game(6, "1971A", CLUB, "Frnace"), status=1)
    assert read_sheet(book, "Ratings")[0][0].startswith("NOT UPDATED")
    typing(("Games", read_report(book, "Checks")[0]["Cell"], [["France"]]))
    assert ratings(book)["Cat Clark"] == 900

    # Enter a draw with a name misspelt, and mend it with the alias that Checks shows.
    assert "give Bob Baker the Also known as Bob Bakre" in typing(
        game(7, "1971B", ["Ann Able", "Bob Bakre", *CLUB[2:]], "A/E")
    )
    assert "warning" not in typing(("Players", "A400:B400", [["Bob Baker", "Bob Bakre"]]))
    # Each sharer, at 550, takes half of 85 from Cat at 900 and half of 50 from four equals: 142.5.
    official = ratings(book)
    assert [official[name] for name in CLUB[:4]] == [693, 692, 815, 500] and "Bob Bakre" not in official

    # Try a what-if. The official list does not move.
    typing(game(8, "1971A", None, "void", "what-if"))
    assert by_player(read_report(book, "What If"), "What-if rating")["Ann Able"] == 725 and ratings(book) == official

    # Drop it, and void the game for real.
    with office.editing(book):
        office.delete_rows("Games", 8, 1)
    typing(("Games", "K6", [["void"]]))
    assert [ratings(book)[name] for name in CLUB[:3]] == [725, 725, 550] and read_report(book, "What If") == []

    # Publish an issue, and send it to the players.
    issue_cell = f"B{[row[0] for row in read_sheet(book, 'Settings')].index('Latest issue') + 1}"
    assert "Published Spring 1972" in typing(
        ("Settings", issue_cell, [["Spring 1972"]]), ("Games", "W7", [["a secret"]])
    )
    sent = {path.suffix: path for path in tmp_path.glob("*Spring 1972*")}
    assert "852 (1120)" in sent[".txt"].read_text("utf-8") and "Ann Able" in sent[".html"].read_text("utf-8")
    assert ratings(sent[".xlsx"]) == ratings(book) and "Games" not in openpyxl.load_workbook(sent[".xlsx"]).sheetnames

    # Take back a co-keeper's copy, which has gained a game.
    theirs = Path(shutil.copy(book, tmp_path / "league (1).xlsx"))
    newcomers = [f"{name} Newcomer" for name in ("Hal", "Ida", "Joy", "Kit", "Lou", "Max", "Ned")]
    typing(game(8, "1971C", newcomers, "Turkey"), into=theirs)
    assert "1971C" in dipxl("diff", book, theirs)
    dipxl("merge", book, theirs, "-o", "merged.xlsx")
    book = tmp_path / "merged.xlsx"
    assert by_player(read_report(book, "Changes"), "Change") == dict.fromkeys(newcomers, -50) | {"Ned Newcomer": 300}

    # Make up the next game. The lowest rated chooses first.
    typing(("Applicants", "A5:B12", [[name, "FE"] for name in (*CLUB, "Ned Newcomer")]), into=book)
    seats = by_player(read_report(book, "Boards"), "Power")
    assert (seats.pop("Ned Newcomer"), seats["Cat Clark"], seats["Dan Doyle"]) == (None, "France", "England")
    assert sorted(seats.values()) == POWERS

    # Hand it on. The successor has the one file, under another name, and reads it before installing anything.
    (tmp_path / "successor").mkdir()
    handed = Path(shutil.copy(book, tmp_path / "successor" / "ratings (final).xlsx"))
    with office.editing(handed):
        assert office.shown("Start", "A2") == "The reports are up to date."
        office.put("Player Card", "B5", "Ned Newcomer")
        assert office.values("Player Card", "A9:B9") == [[900, 900]]
    complaints = validate(handed)
    dipxl("update", handed)
    assert all(
        read_report(handed, name) == read_report(book, name) for name in ("Ratings", "History", "Published", "Changes")
    )
    assert not validate(handed) - complaints
    assert_sound(handed)
