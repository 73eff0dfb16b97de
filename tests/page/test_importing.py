"""The screen Import games, with no browser."""

import pytest

from dipxl.reading import loading
from tests.page.calling import Page, column
from tests.support import SEVEN, game, write_csv, write_workbook

ANN, BOB, *_ = SEVEN
OTHERS = [f"Newcomer {letter}" for letter in "TUVWXYZ"]
PLACES = [{"Event": "Open", "Player": name, "Place": at} for at, name in enumerate(SEVEN, 1)]


@pytest.fixture
def page(tmp_path):
    games = [game("G1", "Austria"), game("G2", None, OTHERS)]
    return Page(write_workbook(tmp_path / "club.xlsx", games, circuits=[{"Circuit": "Tour"}]))


def given(path):
    return {"files": [{"name": path.name, "data": path.read_bytes()}], "text": ""}


@pytest.mark.parametrize(
    ("games", "sheets", "button", "step"),
    [
        ([game("G3", "Italy", SEVEN[::-1])], {}, "Add these games", "Imported 1 game"),
        ([game("G1", "Austria")], {"applicants": [{"Player": ANN}]}, "Add these rows", "Imported 1 row"),
        ([game("G2", "Italy", OTHERS)], {}, "End these games", "Imported 1 game"),
        ([game("G1", "Austria")], {}, "Import", "Imported 0 games"),
    ],
)
def test_the_button_says_what_would_come(page, tmp_path, games, sheets, button, step):
    asked = given(write_workbook(tmp_path / "more.xlsx", games, **sheets)) | {"ends_games": True}
    assert page.do("importing.preview", **asked)["button"] == button
    assert page.do("importing.accept", **asked) == step


def test_a_file_of_places_is_not_called_games(page, tmp_path):
    shown = page.do("importing.preview", **given(write_csv(tmp_path / "places.csv", PLACES)))
    assert shown["button"] == "Add these places"
    assert shown["preview"]["other_moves"][0].startswith(f"In Open, 7 places move: {ANN} to 1st, {BOB} to 2nd")


def test_the_preview_reads_the_new_workbook_only_once(page, tmp_path, monkeypatch):
    loads, load = [], loading.load
    monkeypatch.setattr(loading, "load", lambda source, *more: loads.append(source.name) or load(source, *more))
    shown = page.do("importing.preview", **given(write_csv(tmp_path / "more.csv", [game("G3", "Italy", OTHERS[::-1])])))
    assert loads == ["club.xlsx"]
    assert column(shown["preview"]["moves"], "Now") == dict.fromkeys(OTHERS, 550) | {OTHERS[2]: 900}
