"""What the door asks of xlwings and of Excel."""

import inspect
import re
import sys

import pytest
import xlwings
from xlwings import base_classes

from dipxl.excel.button import update_book, update_if_open
from dipxl.workbook.live.native import CONSTANTS, TERMS
from tests.excel import applescript, engine
from tests.support import SEVEN, game, random_games, write_workbook


def calls_to_update(desktop, path, count):
    """For a first update, and for one more after a game is made void."""
    games = [each | {"Game": number} for number, each in enumerate(random_games(1, count, pool=count))]
    book = desktop.open(write_workbook(path, games, settings={"Latest issue": "One"}))
    desktop.excel.calls.clear()
    update_book(book.xl)
    book["Games"]["K1"], book["Games"]["K2"] = "Status", "what-if"
    book["Games"]["I3"] = "Narnia"
    update_book(book.xl)
    return desktop.excel.calls.copy()


@pytest.mark.slow
def test_the_calls_do_not_grow_with_the_games(desktop, tmp_path, monkeypatch):
    # Both lineages must fill several rows, since a single row has no line inside it to be drawn.
    monkeypatch.setattr("dipxl.changes.lineage.lineage._PIECE", 500)
    few, many = (calls_to_update(desktop, tmp_path / f"{count}.xlsx", count) for count in (20, 200))
    assert few["Value="] > 0
    assert many == few


def test_nor_with_the_problems(desktop, tmp_path):
    totals = []
    for count in (3, 40):
        book = desktop.open(write_workbook(tmp_path / f"{count}.xlsx", [game(f"G{n}", "Narnia") for n in range(count)]))
        desktop.excel.calls.clear()
        assert len(update_book(book.xl).problems) >= count
        totals.append(desktop.excel.calls.total())
    assert totals[0] == totals[1]


def members_used(act):
    """Each member of a back end's classes that xlwings' public classes call on meanwhile, as (class, name)."""
    used = set()

    def watch(frame, event, _):
        if event == "call" and frame.f_globals.get("__name__", "").startswith("xlwings._xl"):
            owner, _, name = frame.f_code.co_qualname.partition(".")
            if frame.f_back.f_globals["__name__"].startswith(("xlwings.main", "xlwings.conv")) and name:
                used.add((owner, name))

    sys.setprofile(watch)
    try:
        act()
    finally:
        sys.setprofile(None)
    return used


def is_implemented(back_end, owner, name):
    """A Mac's Range.sheet is set when it is made. What only the base class has is never implemented."""
    kind = getattr(engine.load(back_end), owner)
    if re.search(rf"self\.{name} = ", inspect.getsource(kind.__init__) if "__init__" in vars(kind) else ""):
        return True
    member = inspect.getattr_static(kind, name, None)
    member = getattr(member, "fget", None) or getattr(member, "__func__", member)
    if member is None or member.__module__ == base_classes.__name__:
        return name.startswith("max_cells")
    return not re.search(r"\n {8}raise (NotImplementedError|xlwings.XlwingsError)", inspect.getsource(member))


@pytest.mark.slow
def test_every_member_used_is_in_both_back_ends(desktop, tmp_path, press):
    games = [game("G1", "France"), game("G2", "Italy", [*SEVEN[:6], None])]
    book = desktop.open(write_workbook(tmp_path / "a.xlsx", games, settings={"Latest issue": "One"}))
    book["Games"].merges = [book["Games"].at("H2:H3")]
    book["Games"].looks[1_000_000, 1]["FontBold"] = True

    def act():
        press(book)
        book["Games"]["I2"], book["Checks"].is_visible = "Narnia", False
        update_if_open(book.path)

    used = members_used(act)
    assert {("Range", "merge_area"), ("App", "alert"), ("Sheet", "visible"), ("Borders", "set")} < used
    assert [each for each in used for end in ("_xlwindows", "_xlmac") if not is_implemented(end, *each)] == []


@pytest.mark.parametrize(
    ("back_end", "owner", "name"),
    [("_xlmac", "App", "interactive"), ("_xlwindows", "Sheet", "freeze_panes"), ("_xlmac", "Range", "adjust_indent")],
)
def test_that_check_knows_members_that_are_missing(back_end, owner, name):
    assert hasattr(getattr(xlwings, owner), name)
    assert not is_implemented(back_end, owner, name)


def test_every_applescript_term_is_in_excels_dictionary():
    terms = {step for term in TERMS.values() for step in term.split(".")}
    assert terms <= applescript.NOUNS | applescript.COMMANDS.keys()
    assert CONSTANTS.keys() <= applescript.KEYWORDS
