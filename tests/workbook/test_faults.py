"""Whatever goes wrong, the workbook is afterwards the old one or the whole new one, and the message is plain."""

import errno
import itertools
import multiprocessing
import os
import shutil
import signal
import stat
import subprocess
import sys
import zipfile

import pytest

import dipxl
from dipxl.jobs.files.opening import open_book
from dipxl.jobs.files.updating import save_updated
from dipxl.workbook import saving
from tests.parts import alter, parts, sheet_parts, write_parts
from tests.support import (
    POWERS,
    SEVEN,
    editing,
    game,
    random_games,
    read_report,
    report,
    run,
    write_csv,
    write_workbook,
)

posix = pytest.mark.only_on("linux", "darwin")


@pytest.fixture
def book(tmp_path):
    return write_workbook(tmp_path / "list.xlsx", random_games(1, 10))


def updated_bytes(book):
    dipxl.update(book, output=book.with_name("expected.xlsx"))
    return book.with_name("expected.xlsx").read_bytes()


def assert_refused(book, *words, command="update"):
    before = book.read_bytes()
    ran = run(command, book)
    assert (ran.status, book.read_bytes()) == (2, before)
    assert all(word in ran.err for word in words), ran.err
    assert not list(book.parent.rglob("*.dipxl-draft"))


def update_until_killed(book, steps):
    lines = itertools.count(1)

    def trace(frame, event, _):
        if frame.f_code.co_filename != saving.__file__:
            return None
        if event == "line" and next(lines) > steps:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

    sys.settrace(trace)
    dipxl.update(book)


@pytest.mark.slow
@posix
def test_killed_at_any_line_of_the_save(book):
    old, new, seen = book.read_bytes(), updated_bytes(book), set()
    for steps in range(1000):
        book.write_bytes(old)
        update = multiprocessing.get_context("fork").Process(target=update_until_killed, args=(book, steps))
        update.start()
        update.join()
        status = update.exitcode
        assert book.read_bytes() in (old, new)
        assert all(backup.read_bytes() == old for backup in book.parent.glob("dipxl-backups/*.xlsx"))
        if status != -signal.SIGKILL:
            break
        seen.add(book.read_bytes())
        shutil.rmtree(book.parent / "dipxl-backups", ignore_errors=True)
        for draft in book.parent.glob("*.dipxl-draft"):
            draft.unlink()
    assert (status, seen) == (0, {old, new})


def test_a_draft_that_a_killed_update_left_is_cleared_once_it_is_old(book):
    old, recent = book.with_name(".1.dipxl-draft"), book.with_name("2.dipxl-draft")
    old.touch(), recent.touch(), os.utime(old, (0, 0))
    assert run("update", book).status == 0 and (old.exists(), recent.exists()) == (False, True)


@pytest.mark.parametrize("failing_write", [1, 2], ids=["workbook", "backup"])
def test_a_full_disk(book, monkeypatch, failing_write):
    writes = itertools.count(1)

    def fsync(_):
        if next(writes) == failing_write:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    assert_refused(book, "disk is full")


def limited(book, limit, most):
    """An update in a process of its own, under one of the system's limits."""
    code = f"import resource as r; r.setrlimit(r.{limit}, ({most}, {most})); from dipxl.cli import run; run()"
    return subprocess.run([sys.executable, "-B", "-c", code, "update", book], capture_output=True, text=True)


@posix
def test_a_write_that_the_system_cuts_short(book):
    before = book.read_bytes()
    ran = limited(book, "RLIMIT_FSIZE", 3000)
    assert (ran.returncode, book.read_bytes()) == (2, before) and "disk is full" in ran.stderr


@posix
@pytest.mark.parametrize(
    ("which", "words"), [("list.xlsx", "list.xlsx is read-only"), (".", "The folder"), ("dipxl-backups", "no backup")]
)
def test_a_read_only_file_folder_or_backup_folder(book, which, words):
    (book.parent / "dipxl-backups").mkdir()
    (book.parent / which).chmod(0o555)
    try:
        assert_refused(book, words, "read-only")
    finally:
        (book.parent / which).chmod(0o755)


def test_a_file_where_the_backup_folder_should_be(book):
    (book.parent / "dipxl-backups").write_text("mine")
    assert_refused(book, "no backup")


@pytest.mark.parametrize(("lock", "program"), [("~$list.xlsx", "Excel"), (".~lock.list.xlsx#", "LibreOffice")])
def test_open_elsewhere_or_a_stale_lock_file(book, lock, program):
    book.with_name(lock).write_text("somebody")
    assert_refused(book, f"open in {program}", f"delete the hidden file {lock}")
    assert run("update", book, "-o", book.with_name("copy.xlsx")).status == 0
    book.with_name(lock).unlink()
    assert run("update", book).status == 0


@posix
def test_really_open_in_libreoffice(book, office):
    with office.editing(book, save=False):
        assert_refused(book, "open in LibreOffice")
    assert run("update", book).status == 0


@pytest.mark.slow
def test_held_open_as_windows_holds_it(book, monkeypatch):
    def replace(source, target, real=os.replace):
        if os.fspath(target) == os.fspath(book):
            raise PermissionError(errno.EACCES, "Access is denied")
        real(source, target)

    monkeypatch.setattr(os, "replace", replace)
    assert_refused(book, "another program has it open")


def test_changed_during_the_update(book):
    opened = open_book(book)
    theirs = write_workbook(book, random_games(2, 11)).read_bytes()
    with pytest.raises(dipxl.Refusal, match="changed by something else"):
        save_updated(opened, book, opened.data)
    assert book.read_bytes() == theirs


@pytest.mark.slow
def test_several_updates_at_once(book):
    old, new = book.read_bytes(), updated_bytes(book)
    command = [sys.executable, "-m", "dipxl", "update", book]
    racers = [subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) for _ in range(6)]
    endings = [(racer.communicate()[1], racer.returncode) for racer in racers]
    assert all(status == 0 or (status == 2 and "meanwhile" in words) for words, status in endings), endings
    backups = {each.read_bytes() for each in book.parent.glob("dipxl-backups/*")}
    assert book.read_bytes() == new and old in backups and backups <= {old, new}


@pytest.mark.slow
def test_the_five_previous_versions_are_kept_and_other_files_are_left(book):
    folder = book.parent / "dipxl-backups"
    folder.mkdir()
    (folder / "list 1972.xlsx").write_text("mine")
    versions = []
    for number in range(8):
        with editing(book) as workbook:
            workbook["Games"].append([f"New {number}", *SEVEN, POWERS[number % 7]])
        versions.append(book.read_bytes())
        assert run("update", book).status == 0
    assert sorted(each.read_bytes() for each in folder.iterdir()) == sorted([b"mine", *versions[-5:]])


@posix
def test_a_save_keeps_permissions_and_follows_a_link(book, tmp_path):
    link = tmp_path / "elsewhere" / "link.xlsx"
    link.parent.mkdir()
    link.symlink_to(book)
    book.chmod(0o640)
    assert run("update", link).status == 0
    assert link.is_symlink() and read_report(book, "Ratings")
    assert {stat.S_IMODE(each.stat().st_mode) for each in (book, *book.parent.glob("dipxl-backups/*"))} == {0o640}


OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.xlsx", OLE + "EncryptedPackage".encode("utf-16-le"), "encrypted with a password"),
        ("a.xls", OLE + "Workbook".encode("utf-16-le"), "old .xls format"),
        ("a.xlsx", OLE, "old .xls format"),
        ("a.ods", b"PK\3\4" + bytes(26) + b"mimetypeapplication/vnd.oasis.opendocument.spreadsheet", ".ods format"),
        ("a.xlsx", b"Game,Austria\n", "CSV that was renamed"),
        ("a.xlsx", b"", "empty or damaged"),
        ("a.xlsx", b"PK\5\6" + bytes(18), "no workbook inside"),
    ],
)
@pytest.mark.parametrize("command", ["update", "check"])
def test_files_that_are_not_workbooks(tmp_path, name, content, words, command):
    (tmp_path / name).write_bytes(content)
    assert_refused(tmp_path / name, words, command=command)


def flip_a_byte(book, part):
    with zipfile.ZipFile(book) as archive:
        info = archive.getinfo(part)
    data = bytearray(book.read_bytes())
    data[info.header_offset + 30 + len(part) + info.compress_size // 2] ^= 0x55
    book.write_bytes(data)


@pytest.mark.parametrize(
    "damage",
    [
        lambda book: book.write_bytes(book.read_bytes()[:-300]),
        lambda book: flip_a_byte(book, sheet_parts(book)["Games"]),
        lambda book: flip_a_byte(book, "xl/theme/theme1.xml"),
        lambda book: alter(book, "Games", lambda xml: xml[: len(xml) // 2]),
        lambda book: alter(book, "Games", lambda xml: xml.replace(b"</c>", b"", 1)),
        lambda book: alter(book, "Games", lambda xml: xml.replace(b"<v>", b"<v>x")),
        lambda book: alter(book, "Games", lambda xml: xml.replace(b'r="A2"', b'r="A9999999"')),
        lambda book: alter(book, "xl/workbook.xml", lambda xml: xml[:-20]),
        lambda book: write_parts(book, {name: data for name, data in parts(book).items() if "worksheets" not in name}),
    ],
)
def test_a_damaged_workbook(book, damage):
    damage(book)
    assert_refused(book, "is damaged", "dipxl-backups")


LAUGHS = b"".join(b'<!ENTITY e%d "%s">' % (level + 1, b"&e%d;" % level * 10) for level in range(9))


def stuffed(book, opening, filling, times):
    """Games with a great deal of XML in it, written without holding that in memory."""
    found, part = parts(book), sheet_parts(book)["Games"]
    head, tail = found.pop(part).split(b"</sheetData>")
    write_parts(book, found)
    with zipfile.ZipFile(book, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive, archive.open(part, "w") as sheet:
        sheet.write(head + opening)
        for turn in range(times):
            sheet.write(filling(turn))
        sheet.write(b"</sheetData>" + tail)


@pytest.mark.slow
@posix
@pytest.mark.parametrize(
    ("swell", "words"),
    [
        (
            lambda book: alter(
                book,
                "Games",
                lambda xml: (
                    b'<!DOCTYPE w [<!ENTITY e0 "ha">%s]>%s'
                    % (LAUGHS, xml[xml.index(b"<worksheet") :].replace(b"<v>", b"<v>&e9;"))
                ),
            ),
            "XML entities",
        ),
        (lambda book: stuffed(book, b"", lambda _: b" " * (1 << 20), 1025), "1 GiB"),
        (lambda book: stuffed(book, b"<row><c><v>", lambda _: b"1" * (1 << 20), 600), "limits"),
    ],
    ids=["entities", "unpacked size", "one huge cell"],
)
def test_past_the_limits_is_refused_under_a_cap_on_memory(book, swell, words):
    swell(book)
    before = book.read_bytes()
    ran = limited(book, "RLIMIT_AS", 500 << 20)
    assert (ran.returncode, book.read_bytes()) == (2, before) and words in ran.stderr, ran.stderr


@pytest.mark.slow
@posix
def test_cells_in_far_corners_cost_no_more_than_others(book):
    stuffed(book, b"", lambda n: b'<row r="%d"><c r="XFD%d"><v>1</v></c></row>' % (n + 20, n + 20), 90_000)
    ran = limited(book, "RLIMIT_AS", 500 << 20)
    assert ran.returncode == 0 and "10 games rated" in ran.stdout, ran.stderr


@pytest.mark.slow
@posix
@pytest.mark.parametrize("is_by_player", [False, True])
def test_a_keepers_column_at_the_far_right_costs_no_more_than_another(tmp_path, is_by_player):
    games = [game(f"G{number}", "F") for number in range(3000)]
    if is_by_player:
        seats = list(zip(POWERS, SEVEN, ["win", *["loss"] * 6], strict=True))
        games = [["Game", "Power", "Player", "Result"], *([each["Game"], *seat] for each in games for seat in seats)]
    path = write_workbook(tmp_path / "far.xlsx", games)
    with editing(path) as book:
        book["Games"]["XFD1"], book["Games"]["XFD2"] = "Mine", "x"
    ran = limited(path, "RLIMIT_AS", 300 << 20)
    assert ran.returncode == 0 and "3,000 games rated" in ran.stdout, ran.stderr


@pytest.mark.slow
def test_one_game_more_than_100000(tmp_path):
    rows = [["Game", *POWERS, "Result"], *([number, *SEVEN, "F"] for number in range(100_001))]
    assert_refused(write_csv(tmp_path / "games.csv", rows), "100,000 games", command="check")


@pytest.mark.slow
@posix
def test_far_too_many_games_are_refused_before_the_rest_of_the_sheet_is_read(book):
    def row(number):
        cells = b"".join(b'<c r="%c%d"><v>%d</v></c>' % (letter, number + 20, number) for letter in b"ABCDEFGHI")
        return b'<row r="%d">%s</row>' % (number + 20, cells) if number < 200_000 else b"<row><broken</row>" * 8

    stuffed(book, b"", row, 300_000)
    ran = limited(book, "RLIMIT_AS", 300 << 20)
    assert ran.returncode == 2 and "100,000 games" in ran.stderr


@pytest.mark.slow
def test_100000_problems_are_the_first_fifty_and_a_count():
    games = [game(f"G{number}", "F", SEVEN, ["x"] * 5) for number in range(20_000)]
    rows = report("Checks", games)
    assert len(rows) == 51 and "99,950 more" in rows[-1]["Message"]
