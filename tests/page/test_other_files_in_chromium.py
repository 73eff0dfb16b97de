"""Files whose readers differ in the page, where no package has its compiled modules."""

from tests.support import SEVEN, game, write_csv, write_workbook

GAMES = [game("G1", "Austria", ["Jürgen Müller", *SEVEN[1:]])]


def test_a_windows_1252_csv(keeper, tmp_path):
    path = write_csv(tmp_path / "games.csv", GAMES)
    path.write_bytes(path.read_text(encoding="utf-8-sig").encode("cp1252"))
    keeper.open(path)
    assert keeper.table("Top board")[0]["Player"] == "Jürgen Müller"


def test_an_ods_workbook(keeper, tmp_path, resave):
    keeper.open(resave(write_workbook(tmp_path / "games.xlsx", GAMES), "ods"))
    assert keeper.table("Top board")[0]["Player"] == "Jürgen Müller"
