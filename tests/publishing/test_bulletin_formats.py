import re
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from dipxl.jobs import pipeline
from dipxl.model.look import text_width
from dipxl.publishing import render
from dipxl.publishing.edition import edition_of
from tests.support import SEVEN, editing, game, ledger, read_csv, read_report, run, write_workbook

AWKWARD = ["007", "=1+1", "<script>x</script>", "O'Neil & Sons", "山田 太郎", "Bell\x07 Ringer", "1965E1"]


def test_the_1972_list_in_text(figures, tmp_path):
    book = write_workbook(tmp_path / "a.xlsx", [], players=read_csv(figures / "odd-list-1972.csv"))
    status, out, _ = run("bulletin", book)
    top = out.partition("Top board")[2].partition("Second board")[0]
    assert (status, re.findall(r"\d{4}", top)) == (0, ["1210", "1209", "1179", "1173", "1166", "1137", "1122"])
    assert len(re.findall(r"\d{4}\n", out.partition("Over 1000 Club")[2])) == 25
    assert re.search(r"Jerry Pournelle \.+ 852 \(1120\)", out)
    assert max(map(len, out.splitlines())) <= 72


words = st.text("abcW 山é", min_size=1, max_size=150).map(lambda text: f"x{text}")


@pytest.mark.slow
@given(words, words, words, st.sampled_from(["whole", "exact"]))
def test_text_fits_72_columns_and_cuts_no_name_short(player, name, title, rounding):
    games = [game(name, "A", [player, *SEVEN[1:]])]
    edition = edition_of(pipeline.rate(ledger(games, settings={"List name": title, "Rounding": rounding})))
    text = render(edition, "text").decode()
    assert max(map(text_width, text.splitlines())) <= 72
    for typed in (player, name, title):
        assert "".join(typed.split()) in "".join(text.split())


@pytest.fixture
def awkward(tmp_path):
    names = [name.replace("\x07", "_x0007_") for name in AWKWARD]
    return write_workbook(tmp_path / "a.xlsx", [game("G1", "Austria", names), game("G2", "England", names)])


def test_the_page_is_one_file_in_which_names_stay_text(awkward):
    page = html.fromstring(run("bulletin", awkward, "--format", "html").out)
    assert {cell.text for cell in page.iter("bdi")} == {name.replace("\x07", "") for name in AWKWARD}
    assert not page.xpath("//script | //link | //*[@src]")
    assert {link.lstrip("#") for link in page.xpath("//@href")} <= set(page.xpath("//@id"))
    assert "width=device-width" in page.xpath("//meta[@name='viewport']/@content")[0]


def test_a_trend_follows_the_rating(awkward):
    page = html.fromstring(run("bulletin", awkward, "--format", "html").out)
    chart = page.xpath("//tr[.//bdi='007']//svg")[0]
    start, won, lost = (int(point.split(",")[1]) for point in chart[0].get("points").split())
    # 600, then 900, then 900 less the stake and a tenth of the 350 by which he led the winner. Up is a smaller y.
    assert won < lost < start
    assert chart.get("aria-label") == "From 600 to 815"


def test_names_stay_text_in_the_players_workbook(awkward, tmp_path, validate):
    out = tmp_path / "players.xlsx"
    assert run("bulletin", awkward, "-o", out).status == 0
    cells = [row[1] for row in openpyxl.load_workbook(out)["Ratings"].iter_rows(min_row=5)]
    assert {cell.data_type for cell in cells} == {"s"}
    assert {"007", "=1+1", "1965E1"} <= {cell.value for cell in cells}
    assert not validate(out)


def test_nothing_private_goes_out(tmp_path):
    games = [
        game("G1", "F", Notes="SECRET", Fee="SECRET"),
        game("SECRET2", "A", ["SECRET3", *SEVEN[1:]], Status="what-if"),
    ]
    book = write_workbook(
        tmp_path / "a.xlsx",
        games,
        players=[{"Player": "Ann Able", "Email": "SECRET"}],
        applicants=[{"Player": "SECRET4"}],
        settings={"Extra sheets": "all"},
    )
    run("bulletin", book, "-o", tmp_path / "out.xlsx")
    names = ["Ratings", "History", "Leap Frog", "ANTARES", "Compare", "Statistics", "Roll"]
    assert sorted(openpyxl.load_workbook(tmp_path / "out.xlsx").sheetnames) == sorted(names)
    with zipfile.ZipFile(tmp_path / "out.xlsx") as parts:
        assert not any(b"SECRET" in parts.read(name) for name in parts.namelist())
    assert all("SECRET" not in run("bulletin", book, "--format", form).out for form in ("text", "html"))


def test_a_revision_in_each_format(tmp_path):
    book = write_workbook(tmp_path / "a.xlsx", [game("1970A", "F")], settings={"Latest issue": 4})
    assert "no issue is published" in run("bulletin", book, "--revision", "--set", "Latest issue=").err
    run("update", book)
    assert "\nIssue 4\n" in run("bulletin", book).out
    assert "Nothing has changed since Issue 4" in " ".join(run("bulletin", book, "--revision").out.split())
    with editing(book) as workbook:
        workbook["Games"].append(["1971B", "Ann Able", *(f"New {letter}" for letter in "UVWXYZ"), "Austria"])
    assert "Interim list, after Issue 4" in run("bulletin", book).out
    text = run("bulletin", book, "--revision").out.partition("Players who changed")[2]
    # Ann, at 550, takes the stake and an edge of 5 from each of six newcomers.
    assert re.search(r"Ann Able \.+ 880 +\+330\n", text)
    assert re.search(r"New U \.+ 545 +new\n", text)
    assert "1971B" in text and "1970A" not in text and "Bob Baker" not in text
    page = html.fromstring(run("bulletin", book, "--revision", "--format", "html").out)
    assert len(page.xpath("//table[@class='roll']//bdi")) == 7
    run("bulletin", book, "--revision", "-o", tmp_path / "r.xlsx")
    assert openpyxl.load_workbook(tmp_path / "r.xlsx").sheetnames == ["Changes", "Roll"]
    assert sum(len(row["Section"]) == 1 for row in read_report(tmp_path / "r.xlsx", "Roll")) == 7


def test_errors_in_the_data_stop_the_bulletin(tmp_path):
    status, out, err = run("bulletin", write_workbook(tmp_path / "a.xlsx", [game("G1", "Spain")]))
    assert (status, out) == (1, "") and "Games!I2" in err


def test_a_provisional_player_on_a_further_list_keeps_his_name_in_its_column():
    games = [game("G1", "France"), game("G2", "Italy", ["Hal Hay", *SEVEN[1:]])]
    edition = edition_of(pipeline.rate(ledger(games, lists=[{"List": "Regulars", "Minimum games": 2}])))
    table = html.fromstring(render(edition, "html")).xpath("//table")[-1]
    assert "Provisional" in table.text_content() and {row[1].tag for row in table} == {"th"}
