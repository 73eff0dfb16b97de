"""The colours and the out-of-date line on Games. LibreOffice works out the formats, and says what it drew."""

import random
import re
import shutil
from itertools import accumulate
from pathlib import Path

import openpyxl
import pytest
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import PatternFill
from openpyxl.utils import get_column_letter

import dipxl
from dipxl.jobs.adding.game_tests import RESULT_WORDS
from dipxl.model import look
from dipxl.model.powers import POWER_OF
from dipxl.reading.cells.result_words import ROLE_OF
from tests.parts import parts, sheet_parts
from tests.support import POWERS, SEVEN, editing, game, read_report, read_sheet, run, write_csv, write_workbook

TINTS = {look.SLIP: "slip", look.NAMED_BY_CHECKS: "checks", look.NEW_NAME: "new", look.EMPHASIS: "what-if"}
FORMATS = Path(__file__).parents[1] / "formats"


@pytest.fixture
def drawn(office, tmp_path_factory):
    """Gives what each tinted cell of Games means, by address, from a row down. No column before it may be hidden."""

    def tints(first=5):
        page = tmp_path_factory.mktemp("drawn") / "book.html"
        office.export_html(page)
        table = re.search(r"<em>Games</em>.*?</table>", page.read_text("utf-8"), re.DOTALL)[0]
        return {
            f"{get_column_letter(column)}{row}": TINTS[found[1]]
            for row, cells in enumerate(table.split("<tr>")[1:], 1)
            for column, cell in enumerate(re.findall(r"<td[^>]*>", cells), 1)
            if row >= first and (found := re.search(r'bgcolor="#(\w+)"', cell)) and found[1] in TINTS
        }

    return tints


def meaning(tints, kind):
    return {cell for cell, each in tints.items() if each == kind}


@pytest.fixture(scope="module")
def club_bytes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    games = [game("G1", "France"), game("G2", "E/T")]
    old = write_workbook(folder / "old.xlsx", games, players=[{"Player": "Ann Able", "Also known as": "Queenie"}])
    assert run("new", folder / "club.xlsx", "--from", old).status == 0
    return (folder / "club.xlsx").read_bytes()


@pytest.fixture
def club(club_bytes, tmp_path):
    """A new workbook with the games G1 and G2 in rows 5 and 6."""
    (tmp_path / "club.xlsx").write_bytes(club_bytes)
    return tmp_path / "club.xlsx"


def append(path, games):
    with editing(path) as book:
        for each in games:
            book["Games"].append([each.get(header.value) for header in book["Games"][4]])


def errors(path, *kinds):
    with pytest.raises(dipxl.DataError) as raised:
        dipxl.tables(path)
    return {each.spot.cell for each in raised.value.problems if each.level == "error" and each.kind in kinds}


def seated(**changes):
    return [changes.get(power, name) for power, name in zip(POWERS, SEVEN, strict=True)]


#: Each game, and the headers under which it has a slip.
TYPED = [
    *((game(f"R{at}", each), ["Result"]) for at, each in enumerate(["Frnace", "Prussia", "Franc", "E/F/Y", "EFY"])),
    *((game(f"S{at}", each), ["Result"]) for at, each in enumerate(["England, Frnace, Italy", "Turky wins", "tbd"])),
    *((game(f"T{at}", each), []) for at, each in enumerate(["Ann Able", "annable", "Cat", "Queenie", "e/f/t", "EFT"])),
    *((game(f"U{at}", each), []) for at, each in enumerate(["Eng land", "3-way draw E/F/T", "Türkei", None])),
    (game("DIAS", "DIAS", centres=[10, 12, 12, 0, 0, 0, 0]), []),
    (game("One letter", "X", seated(Italy="X")), []),
    (game("Void", "nonsense", seated(Italy="Ann Able"), Status="Voided"), []),
    (game("Twice", "F", seated(Italy=" ann able")), ["Austria", "Italy"]),
    (game("Nobody", "F", seated(Italy="-", Russia="-")), []),
    (game("Unknown", "F", seated(Italy="?", Russia="?")), []),
    (game("Disorder", "F", seated(Italy="CD", Russia="cd")), []),
    *((game(name, "F"), ["Game"]) for name in ("Again", "again")),
    *((game("1999AB", "F", Event=event), ["Game"]) for event in ("Cup", None)),
    *((game("Final", "F", Event="Cup", Round=number), []) for number in (1, 2)),
    *((game("Final", "F", Event="Vase", Round=1), ["Game"]) for _ in range(2)),
    *((game(name, "F"), []) for name in ("G?", "G*", "007", "7", "1.1", "1.10")),
    (game("G1", "Bob Baker", [None] * 7, Status="what if"), []),
    (game("G2", "void", [None] * 7, Status="what-if"), []),
    (game("Trial", "Itlay", Status="what-if"), ["Result"]),
    *((game("Redone", "F", Status=status), []) for status in (None, "void", "reversal", None)),
    ({"Result": "Ask Max"}, []),
]


def test_slips_are_coloured_as_they_are_typed_and_nothing_else_is(office, drawn, club):
    append(club, [each for each, _ in TYPED])
    letter = {header: get_column_letter(at) for at, header in enumerate(read_sheet(club, "Games")[3], 1)}
    slips = {f"{letter[header]}{row}" for row, (_, headers) in enumerate(TYPED, 7) for header in headers}
    with office.editing(club, save=False):
        assert meaning(drawn(), "slip") == slips
    refused = errors(club, "unreadable Result cells", "players entered twice", "repeated games")
    assert refused <= slips and len(slips - refused) == 4  # An Update names only the second of a pair.


def test_no_result_that_dipxl_reads_is_coloured(office, drawn, club):
    dice = random.Random(23)
    names = [*POWER_OF, *POWERS * 9, *"AEFGIRT" * 6, "FRA", "AGT", *SEVEN, *" ".join(SEVEN).split(), "Queenie"]
    words = [*ROLE_OF, *["wins", "draw", "solo", "conceded to", "three way", "twoway", "shared win"] * 20]

    def result():
        text = dice.choice(["/", ", ", " & ", "+", " and ", " "]).join(dice.sample(names, dice.choice([1, 1, 2, 3, 5])))
        text = dice.choice(["{0}", "{0}", "{0} {1}", "{1} {0}", "{1}"]).format(text, dice.choice(words))
        at = dice.randrange(len(text))
        return dice.choice([text, text, text.upper(), f"{text[:at]} {text[at:]}", f"{text[:at]}q{text[at:]}"])

    append(club, [game(f"N{at}", result(), centres=[10, 12, 12, 0, 0, 0, 0]) for at in range(600)])
    with office.editing(club, save=False):
        coloured = meaning(drawn(), "slip")
    refused = errors(club, "unreadable Result cells")
    assert coloured <= refused and len(coloured) > 50 and len(refused) < 400


def test_a_wording_that_the_last_update_accepted_is_not_coloured(office, drawn, club):
    append(club, [game("G3", "Strauss", seated(Italy="Jo Strauß")), game("G4", "Frnace")])
    assert run("update", club).status == 1
    with office.editing(club, save=False):
        assert drawn() == {"C8": "slip"}


def test_a_new_name_is_marked_gently_until_an_update(office, drawn, club):
    append(club, [game("G3", "F", ["queenie ", "Bob Bakre", "Cat Clark (won)", "-", "Eve Evans", "Zed", "Gus Grant"])])
    with office.editing(club, save=False):
        assert drawn() == {"E7": "new", "I7": "new"}
    assert run("update", club).status == 0
    with office.editing(club, save=False):
        assert not meaning(drawn(), "new")


def test_a_cell_that_checks_names_is_coloured_until_it_is_changed(office, drawn, club):
    append(club, [game("G3", "F", Finished="32 May 2020"), game("G4", "I", Finished="soon")])
    assert run("update", club).status == 1
    with office.editing(club, save=False):
        assert drawn() == {"B7": "checks", "B8": "checks"}
        office.insert_rows("Games", 5, 1)
        assert drawn() == {"B8": "checks", "B9": "checks"}
        office.put("Games", "B8", "31 May 2020")
        assert drawn() == {"B9": "checks"}


def test_the_rules_survive_moved_rows_and_columns_and_a_save(office, drawn, club):
    with office.editing(club):
        office.insert_rows("Games", 5, 1)
        office.type("Games", "A5:J5", [["G2", None, "Frnace", *seated(Turkey="Ann Able")]])
        assert drawn() == dict.fromkeys(["A5", "A7", "C5", "D5", "J5"], "slip")
        office.sort("Games", "A5:W7", 0)
        office.delete_rows("Games", 5, 1)
        office.delete_columns("Games", 12, 11)
        office.insert_columns("Games", 1, 1)
        office.put("Games", "A4", "Mine")
    with office.editing(club, save=False):
        assert drawn() == dict.fromkeys(["B5", "B6", "D5", "E5", "K5"], "slip")
        office.put("Games", "L5", "what-if")
        tints = drawn()
        assert meaning(tints, "slip") == {"D5", "E5", "K5"} and {"B5", "L5"} <= meaning(tints, "what-if")
        office.delete_rows("Games", 5, 100)
        office.type("Games", "B5:D5", [["G9", None, "Prussia"]])
        assert drawn() == {"D5": "slip"}


def test_the_line_shows_while_the_reports_are_out_of_date_and_no_update_touches_games(office, club):
    """LibreOffice applies a conditional number format only as it paints, so these rules are worked out in cells."""
    with editing(club) as book:
        rules = [rule for each in book["Games"].conditional_formatting if each.sqref == "B1" for rule in each.rules]
        book.create_sheet("Tests").append([f"={rule.formula[0]}" for rule in rules])
        assert book["Games"]["B1"].number_format == ";;;"

    def line():
        shown = zip(rules, office.values("Tests", "A1:C1")[0], strict=True)
        return next((rule.dxf.numFmt.formatCode.strip(';"') for rule, holds in shown if holds), "")

    with office.editing(club):
        assert line() == ""
        office.put("Games", "C5", "Prussia")
        assert line().startswith("The reports are out of date")
        assert ("See Live" in line()) == ("Live" in sheet_parts(club))
    typed = parts(club)[sheet_parts(club)["Games"]]
    assert run("update", club).status == 1 and parts(club)[sheet_parts(club)["Games"]] == typed
    with office.editing(club):
        assert line() == look.NOT_UPDATED
        office.put("Games", "C5", "Russia")
    assert run("update", club).status == 0
    with office.editing(club, save=False):
        assert line() == ""


@pytest.mark.slow
def test_the_line_and_the_key_are_passed_over(club, tmp_path):
    bare = write_workbook(tmp_path / "bare.xlsx", [game("G1", "France"), game("G2", "E/T")])
    assert "Games" not in run("diff", bare, club).out
    assert not any(re.fullmatch("[A-Z]+1", row["Cell"]) for row in read_report(club, "Checks"))
    assert run("new", tmp_path / "next.xlsx", "--from", club).status == 0
    assert "Old notes" not in sheet_parts(tmp_path / "next.xlsx")


def rules_of(path):
    formats = openpyxl.load_workbook(path)["Games"].conditional_formatting
    return [(str(each.sqref), rule.priority, rule.formula[0]) for each in formats for rule in each.rules]


@pytest.mark.parametrize("titles", [0, 3])
def test_a_keepers_own_sheet_gains_the_colours_and_keeps_his(office, drawn, validate, tmp_path, titles):
    headers = ["Turkey", "Zine", "Winner", *POWERS[:6], "Game status", "Boardman"]
    rows = [headers, [SEVEN[6], "Graustark", "France", *SEVEN[:6], None, "G1"]]
    path, top = write_workbook(tmp_path / "own.xlsx", [["Our games"], [], []][:titles] + rows), titles + 2
    with editing(path) as book:
        his = FormulaRule([f'$J{top}="void"'], fill=PatternFill("solid", bgColor="FF00FFFF"))
        book["Games"].conditional_formatting.add("B2:B99", his)
    before, rules, complaints = read_sheet(path, "Games"), rules_of(path), validate(path)
    assert run("add", path, "Games").status == 0 and not validate(path) - complaints
    assert rules_of(path)[:1] == rules and min(each[1] for each in rules_of(path)[1:]) > rules[0][1]
    assert [row[: len(headers)] for row in read_sheet(path, "Games")[titles:]] == before[titles:]
    assert ("Needs mending" in str(read_sheet(path, "Games"))) == bool(titles)
    once = path.read_bytes()
    assert "lacks nothing" in run("add", path, "Games").out and path.read_bytes() == once
    with office.editing(path):
        row = top + 1
        office.type("Games", f"A{row}:K{row}", [[SEVEN[0], "Zed", "Itlay", *SEVEN[:5], "Zed", None, "G1"]])
        slips = dict.fromkeys([f"A{row}", f"C{row}", f"D{row}", f"K{row}", f"K{top}"], "slip")
        assert drawn(top) == slips | {f"I{row}": "new"}
        office.put("Games", f"J{row}", "void")
        assert drawn(top) == {}
    count = len(rules_of(path))
    assert run("add", path, "Games").status == 0 and len(rules_of(path)) == count


@pytest.mark.parametrize("title", [[], ["Our games"]], ids=["blank", "titled"])
def test_the_line_and_the_key_are_no_note_of_the_keepers(office, tmp_path, title):
    row = game("G1", "France")
    path = write_workbook(tmp_path / "own.xlsx", [title, [], list(row), list(row.values())])
    assert run("update", path).status == 0
    earlier = shutil.copy(path, tmp_path / "earlier.xlsx")
    assert "out-of-date line is in" in run("add", path, "Games").out
    assert "notes on Games" not in run("diff", earlier, path).out + run("diff", path, earlier).out
    theirs = shutil.copy(path, tmp_path / "theirs.xlsx")
    with office.editing(theirs):
        office.type("Games", "A5:I5", [[game("G2", "Italy")[header] for header in row]])
    for mine in (earlier, path):
        said = run("merge", mine, theirs, "-o", tmp_path / f"merged {mine.name}").out
        assert "G2" in said and "notes on Games" not in said and "out of date" not in said
    with editing(path) as book:
        book["Games"]["A2"] = "Ask Bob"
    assert 'A2 "Ask Bob"' in run("diff", earlier, path).out


@pytest.mark.slow
def test_no_rule_passes_excels_limits_on_the_most_awkward_sheet(tmp_path):
    headers = [*[None] * 60, "Game", "Finished", *POWERS[:3], "Result", *POWERS[3:], "Game status", "Map", "League"]
    path = write_workbook(tmp_path / "far.xlsx", [*[[]] * 120, headers])
    assert run("add", path, "Games").status == 0
    formulas = [formula for *_, formula in rules_of(path)]
    formulas.append(openpyxl.load_workbook(path).defined_names[RESULT_WORDS].attr_text)
    for formula in formulas:
        depths = accumulate((mark == "(") - (mark == ")") for mark in re.sub('"[^"]*"', "", formula))
        assert len(formula) < 8192 and max(depths) <= 64 and max(map(len, formula.split('"')[1::2])) <= 255
    assert any("names no power" in formula for formula in formulas)


def test_a_row_a_player_gains_what_applies_to_it(office, drawn, tmp_path):
    rows = [
        {"Game": "G", "Power": power, "Player": name, "Result": "win" if power == "Italy" else "loss"}
        for power, name in zip(POWERS, SEVEN, strict=True)
    ]
    path = write_workbook(tmp_path / "own.xlsx", [*rows, *(row | {"Game": "H"} for row in rows)])
    with editing(path) as book:
        book["Games"]["D9"] = "lsos"
    assert run("add", path, "Games").status == 1
    with office.editing(path, save=False):
        office.put("Games", "C3", "Zed")
        assert drawn(2) == {"C3": "new", "D9": "checks"}


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(path.name for path in FORMATS.glob("*.xlsx")))
def test_a_released_workbook_keeps_its_layout_and_loses_the_gold_what_if(tmp_path, name):
    path = Path(shutil.copy(FORMATS / name, tmp_path))
    before = read_sheet(path, "Games")
    assert run("add", path, "Games").status == 0
    assert read_sheet(path, "Games")[1:] == before[1:] and "New name" in read_sheet(path, "Games")[0]
    assert all(formula.startswith('N("dipxl: ') for *_, formula in rules_of(path))


@pytest.mark.slow
def test_a_new_games_sheet_shows_a_whole_game_on_a_laptop(tmp_path):
    long = seated(Italy="Bartholomew Featherstonehaugh > Eve Evans")
    path = tmp_path / "new.xlsx"
    assert run("new", path, "--from", write_csv(tmp_path / "g.csv", [game("G", "F", long)])).status == 0
    sheet = openpyxl.load_workbook(path)["Games"]
    widths = [sheet.column_dimensions[letter].width for letter in "ABCDEFGHIJ"]
    assert len(set(widths[3:])) == 1 and 8 * sum(widths) < 1260 and sheet["H5"].alignment.wrap_text
    assert sheet.freeze_panes == "B5" and sheet.auto_filter.ref.startswith("A4:")
