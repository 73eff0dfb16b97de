"""What the page must never lose, and that it is the same engine as the command."""

import shutil

from playwright.sync_api import expect

from tests.parts import parts, with_games
from tests.support import as_rows, game, random_games, read_csv, read_report, run, write_workbook


def assert_same_as_the_command(keeper, path):
    keeper.open(path)
    got = keeper.download()
    assert run("update", path).status == 0
    assert got.name == path.name and parts(got) == parts(path), path.name
    assert "is up to date" in run("update", got).out


def test_real_workbooks_come_out_as_the_command_makes_them(keeper, shared, tmp_path):
    sources = sorted((shared / "workbooks").glob("*.xlsx"))
    assert len(sources) >= 19
    rows = as_rows(random_games(12, 20))
    for source in sources:
        assert_same_as_the_command(keeper, with_games(source, tmp_path / source.name, rows))


def test_real_games_come_out_as_the_command_makes_them_in_every_report(keeper, figures, tmp_path):
    games = figures / "league-games.csv"
    settings = {"Extra sheets": "Roll, ANTARES, Compare, Statistics", "League scoring": "Tribute"}
    assert_same_as_the_command(keeper, write_workbook(tmp_path / "real.xlsx", read_csv(games), settings=settings))

    keeper.open(games)
    got, made = keeper.download(), tmp_path / "made.xlsx"
    assert run("new", made, "--from", games).status == 0
    assert list(parts(got)) == list(parts(made))
    assert read_report(got, "Ratings") == read_report(made, "Ratings")
    assert "is up to date" in run("update", got).out


def test_every_system_rounds_alike_in_the_page_and_the_command(keeper, tmp_path):
    for system in ("Skill", "Ghost", "JDPR"):
        settings = {"System": system, "Extra sheets": "Compare", "Rounding": "exact", "Latest issue": "One"}
        path = write_workbook(tmp_path / f"{system}.xlsx", random_games(3, 60), settings=settings)
        assert_same_as_the_command(keeper, path)


def test_a_bad_file_gets_a_plain_message_and_the_page_goes_on(keeper, template, tmp_path):
    keeper.open(template)
    whole = template.read_bytes()
    for name, data, words in (
        ("cut.xlsx", whole[: len(whole) // 2], "damaged"),
        ("empty.xlsx", b"", "empty or damaged"),
        ("locked.xlsx", b"\xd0\xcf\x11\xe0" + bytes(600) + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("huge.xlsx", None, "larger than"),
    ):
        with open(tmp_path / name, "wb") as file:
            file.truncate(2**30 + 1) if data is None else file.write(data)
        keeper.open(tmp_path / name)
        expect(keeper.alert).to_contain_text(name)
        said = keeper.alert.inner_text()
        assert words in said and "dipxl-backups" not in said and "dipxl new" not in said
    assert keeper.download().read_bytes() == whole


def test_old_spreadsheets_are_made_into_workbooks(keeper, resave, tmp_path):
    for ending, winner in (("xls", "Austria"), ("ods", "England")):
        played = game("G1", winner)
        keeper.open(resave(write_workbook(tmp_path / f"{ending}.xlsx", [played]), ending))
        assert keeper.table("Top board")[0]["Player"] == played[winner]


def test_unsaved_work_is_not_left_without_asking(keeper, template, tmp_path):
    keeper.open(template)
    keeper.edit()
    keeper.open(shutil.copy(template, tmp_path / "other.xlsx"))
    keeper.press("Go back")
    assert keeper.field("List name").input_value() == "Our club"
    with keeper.page.expect_event("dialog") as asked:
        keeper.page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    keeper.download()
    with keeper.page.expect_event("close"):
        keeper.page.close(run_before_unload=True)


def test_saving_in_place_checks_the_file_first_and_offers_the_old_one_back(keeper, template):
    original = template.read_bytes()
    keeper.open(template)
    keeper.edit()
    keeper.stand_in_for_the_picker(template.name, original + b"\0")
    keeper.press("Save in place")
    expect(keeper.alert).to_contain_text("has changed since it was opened")
    assert keeper.on_disk() == original + b"\0"

    keeper.stand_in_for_the_picker(template.name, original)
    keeper.press("Save in place")
    assert keeper.download("Get the old one back").read_bytes() == original
    assert keeper.on_disk() == keeper.download().read_bytes() != original


def test_the_workbook_survives_the_death_of_python(keeper, template):
    keeper.open(template)
    keeper.edit()
    before = keeper.download().read_bytes()
    keeper.page.workers[0].evaluate("() => { onmessage = () => postMessage({ crashed: 'out of memory' }) }")
    keeper.press("Undo")
    expect(keeper.alert).to_contain_text("more than this browser could do")
    keeper.go("Overview")
    assert "Our club" in keeper.text() and keeper.download().read_bytes() == before
