import subprocess
import sys
import zipfile

import openpyxl
import pytest

from dipxl.rating.systems.registry import SYSTEMS
from tests.jobs.study.simulated import simulated
from tests.support import game, read_report, run, write_csv, write_workbook


@pytest.fixture(scope="module")
def studied(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    games = write_csv(folder / "games.csv", simulated(0, 200, 30, spread=1.5))
    assert run("study", games, "-o", folder / "study.xlsx", "--set", "Handicap=15%").status == 0
    return folder / "study.xlsx"


def study(tmp_path, games, **others):
    """The status, and what was printed, on one line."""
    status, out, _ = run("study", write_workbook(tmp_path / "a.xlsx", games, **others), "-o", tmp_path / "study.xlsx")
    return status, " ".join(out.split())


def charts(path):
    with zipfile.ZipFile(path) as parts:
        return [parts.read(name).decode() for name in parts.namelist() if name.startswith("xl/charts/chart")]


def test_the_sheets_hold_the_three_parts(studied):
    assert openpyxl.load_workbook(studied).sheetnames == [
        "Findings",
        "Handicap",
        "Systems",
        "Correlations",
        "Order",
        "Chances",
    ]
    systems = {row["System"]: row for row in read_report(studied, "Systems")}
    assert set(systems) == {*(system.name for system in SYSTEMS), "Skill without powers", "OpenSkill"}
    own = next(row for row in read_report(studied, "Handicap") if row["Handicap"] == 15)
    assert 50 < own["Low"] < own["Score"] == systems["ODD"]["Score"] < own["High"]
    found = {row["Topic"]: row["Finding"] for row in read_report(studied, "Findings")}
    assert found["Your list"].startswith(f"ODD at 15% scores {own['Score']:.1f}")
    order = read_report(studied, "Order")
    assert all(row["Lowest"] <= row["Rating"] <= row["Highest"] for row in order)
    assert f"{sum(row['Times first'] > 0 for row in order)} players came first" in found["Order"]


def test_the_workbook_is_valid(studied, validate):
    assert not validate(studied)


def test_libreoffice_reads_the_charts_with_their_titles_axes_and_figures(studied, resave):
    found = charts(resave(studied))
    assert len(found) == 4
    for chart, label in zip(found, ("100", "OpenSkill", "Taken", "Player "), strict=True):
        assert chart.count("<c:title>") == 3
        assert '<c:delete val="1"' not in chart
        assert f"<c:v>{label}" in chart


@pytest.mark.parametrize("count", [0, 1, 2, 3, 25])
def test_a_short_list_is_too_short_to_tell(tmp_path, count):
    status, out = study(tmp_path, [game(f"G{n}", "France") for n in range(count)])
    assert status == 0
    assert "too few games to tell" in out
    assert {row["Verdict"] for row in read_report(tmp_path / "study.xlsx", "Systems")} == {"too few games to tell"}


@pytest.mark.slow
def test_with_random_winners_no_system_is_named_best(tmp_path):
    _, out = study(tmp_path, simulated(0, 200, 30, spread=0))
    assert "No system is shown to do better than chance." in out
    assert "highest score" not in out


def test_opening_figures_alone_can_be_studied(tmp_path):
    players = [{"Player": "=x", "Opening rating": 700}, {"Player": "007", "Opening ladder": 1}]
    assert study(tmp_path, [], players=players)[0] == 0
    found = [(row["Player"], row["Rating"], row["Ladder"]) for row in read_report(tmp_path / "study.xlsx", "Order")]
    assert found == [("=x", 700, None), ("007", None, 1)]


def test_a_reversal_is_remarked_on(tmp_path):
    _, out = study(tmp_path, [game("G1", "France"), game("G2", "Italy"), {"Game": "G1", "Status": "reversal"}])
    assert "A reversed game counts as void" in out


@pytest.mark.slow
def test_it_carries_on_without_openskill(tmp_path):
    games = write_csv(tmp_path / "games.csv", [game("G1", "France")])
    script = "import sys; sys.modules['openskill'] = None; from dipxl.cli import run; run()"
    command = [sys.executable, "-c", script, "study", games, "-o", tmp_path / "study.xlsx"]
    assert "OpenSkill is left out" in subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert len(read_report(tmp_path / "study.xlsx", "Systems")) == len([*SYSTEMS, "Skill without powers"])


def test_errors_in_the_games_stop_it(tmp_path):
    assert study(tmp_path, [game("G1", "Spain")]) == (1, "")
    assert not (tmp_path / "study.xlsx").exists()


def test_it_never_overwrites_a_list(tmp_path):
    mine, other = (write_workbook(tmp_path / name, [game("G1", "France")]) for name in ("a.xlsx", "b.xlsx"))
    for out in (mine, other):
        before = out.read_bytes()
        assert (run("study", mine, "-o", out).status, out.read_bytes()) == (2, before)
