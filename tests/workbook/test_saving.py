"""What a save keeps beside the bytes, and how it gets on with scanners, shares and pipes."""

import errno
import os
import stat
import struct
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from dipxl.model.problems import Refusal
from dipxl.workbook import saving, saving_attributes
from tests.support import random_games, read_report, run, write_workbook

FROM_THE_WEB = b"[ZoneTransfer]\r\nZoneId=3\r\n"
only_linux = pytest.mark.only_on("linux")
only_windows = pytest.mark.only_on("win32")


@pytest.fixture
def book(tmp_path):
    return write_workbook(tmp_path / "list.xlsx", random_games(1, 4))


def backups(book):
    return sorted(book.parent.glob("dipxl-backups/*.xlsx"))


def zone(path):
    return Path(f"{path}:Zone.Identifier")


@pytest.fixture
def ntfs(monkeypatch):
    """On NTFS a stream goes where its file goes. On Linux and under Wine it is a file of its own, so it is moved."""

    def replace(source, target, real=os.replace):
        zone(target).unlink(missing_ok=True)
        real(source, target)
        if zone(source).exists():
            real(zone(source), zone(target))

    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr(saving_attributes, "copy_labels", saving_attributes._copy_zone)


def test_the_mark_of_the_web_stays_on_the_file_and_goes_with_its_backup_and_its_copy(book, ntfs):
    zone(book).write_bytes(FROM_THE_WEB)
    assert run("update", book).status == 0
    saving.save(book.with_name("copy.xlsx"), [b"new"], made_from=book)
    marked = [book, *backups(book), book.with_name("copy.xlsx")]
    assert [zone(each).read_bytes() for each in marked] == [FROM_THE_WEB] * 3


def test_a_file_of_ones_own_gains_no_mark(book, ntfs):
    assert run("update", book).status == 0
    assert not zone(book).exists()


@only_linux
def test_tags_and_an_access_list_are_kept(book):
    anyone = 0xFFFFFFFF
    entries = [(1, 6, anyone), (2, 4, 1234), (4, 0, anyone), (16, 4, anyone), (32, 0, anyone)]
    access = struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries)
    kept = {"user.xdg.tags": b"league", "system.posix_acl_access": access}
    for name, value in kept.items():
        os.setxattr(book, name, value)
    assert run("update", book).status == 0
    assert [{name: os.getxattr(each, name) for name in kept} for each in (book, *backups(book))] == [kept, kept]


def test_a_mac_is_asked_to_copy_the_attributes_and_the_access_list(book, monkeypatch):
    asked = []
    libc = SimpleNamespace(copyfile=lambda source, target, state, flags: asked.append((source, flags)))
    monkeypatch.setattr("ctypes.CDLL", lambda _: libc)
    monkeypatch.setattr(saving_attributes, "sys", SimpleNamespace(platform="darwin"))
    saving.save(book, [b"new"])
    # copyfile.h has COPYFILE_ACL as 1 and COPYFILE_XATTR as 4. Once for the file, and once for its backup.
    assert sorted(asked) == [(os.fsencode(book), flags) for flags in (1, 1, 4, 4)]


@only_windows
def test_a_windows_access_list_is_kept(book):
    import win32security as security

    def access(path):
        kind = security.DACL_SECURITY_INFORMATION
        entries = security.GetFileSecurity(str(path), kind).GetSecurityDescriptorDacl()
        return {str(entries.GetAce(at)[2]) for at in range(entries.GetAceCount())}

    usual, everyone = access(book), security.ConvertStringSidToSid("S-1-1-0")
    descriptor = security.GetFileSecurity(str(book), security.DACL_SECURITY_INFORMATION)
    entries = descriptor.GetSecurityDescriptorDacl()
    shared = [at for at in range(entries.GetAceCount()) if entries.GetAce(at)[2] == everyone]
    if shared:
        entries.DeleteAce(shared[0])
    else:
        entries.AddAccessAllowedAce(security.ACL_REVISION, 0x120089, everyone)
    descriptor.SetSecurityDescriptorDacl(True, entries, False)
    security.SetFileSecurity(str(book), security.DACL_SECURITY_INFORMATION, descriptor)
    chosen = access(book)
    assert run("update", book).status == 0
    assert access(book) == access(*backups(book)) == chosen != usual


@only_windows
def test_the_saved_file_and_its_backup_are_not_hidden(book):
    assert run("update", book).status == 0
    assert [each.stat().st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN for each in (book, *backups(book))] == [0, 0]


def test_no_draft_starts_with_a_dot_which_a_share_would_hide_for_good(book, monkeypatch):
    drafts = []
    monkeypatch.setattr(os, "replace", lambda draft, _: drafts.append(Path(draft).name))
    saving.save(book, [b"new"])
    assert len(drafts) == 2 and not any(name.startswith(".") for name in drafts)


def held(monkeypatch, owner, name, times, meanwhile=lambda: None):
    """Makes the first so many calls fail as they do on Windows while a scanner has the file."""
    real, left = getattr(owner, name), iter(range(times))

    def call(*arguments):
        if next(left, None) is None:
            return real(*arguments)
        meanwhile()
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(owner, name, call)


@pytest.mark.parametrize(("owner", "name"), [(os, "replace"), (Path, "read_bytes")])
def test_a_scanners_hold_is_waited_out(book, monkeypatch, owner, name):
    old = book.read_bytes()
    held(monkeypatch, owner, name, 4)
    saving.save(book, [b"new"], old)
    assert [each.read_bytes() for each in (book, *backups(book))] == [b"new", old]


@only_windows
def test_a_real_hold_is_waited_out(book):
    def chunks():
        threading.Timer(0.3, book.open("rb").close).start()
        yield b"new"

    saving.save(book, chunks(), book.read_bytes())
    assert book.read_bytes() == b"new"


def test_a_change_during_the_wait_is_not_overwritten(book, monkeypatch):
    saving.back_up(book)
    held(monkeypatch, os, "replace", 1, lambda: book.write_bytes(b"theirs"))
    with pytest.raises(Refusal, match="changed by something else meanwhile"):
        saving.save(book, [b"ours"], book.read_bytes())
    assert book.read_bytes() == b"theirs"


def test_a_backup_that_cannot_be_deleted_does_not_stop_the_pruning(book, monkeypatch):
    saving.save(book, [b"0"])
    (stuck,) = backups(book)

    def unlink(path, real=Path.unlink, **options):
        if path == stuck:
            raise PermissionError
        real(path, **options)

    monkeypatch.setattr(Path, "unlink", unlink)
    for number in range(1, 9):
        saving.save(book, [b"%d" % number])
    assert {each.read_bytes() for each in backups(book) if each != stuck} == {b"3", b"4", b"5", b"6", b"7"}


@only_linux
def test_a_link_that_leads_back_to_itself(tmp_path):
    (tmp_path / "loop.xlsx").symlink_to("loop.xlsx")
    with pytest.raises(Refusal, match="a link that leads back to itself"):
        saving.save(tmp_path / "loop.xlsx", [b"new"])


def printing_to(output, *arguments, errors=subprocess.PIPE):
    command = [sys.executable, "-m", "dipxl", *arguments]
    return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors, text=True)


@pytest.mark.slow
@pytest.mark.parametrize("errors_too", [False, True])
def test_a_closed_pipe_is_no_failure(book, errors_too):
    reading, writing = os.pipe()
    os.close(reading)
    ran = printing_to(writing, "update", book, errors=writing if errors_too else subprocess.PIPE)
    os.close(writing)
    assert (ran.returncode, ran.stderr or "") == (0, "") and read_report(book, "Ratings")


@pytest.mark.slow
@only_linux
def test_a_full_disk_behind_standard_output(book):
    with open("/dev/full", "w") as full:
        shown, updated = printing_to(full, "show", book, "Ratings"), printing_to(full, "update", book)
    assert (shown.returncode, shown.stderr) == (
        2,
        "dipxl: The output is cut short: the disk is full. Free some space.\n",
    )
    assert updated.returncode == 0 and "disk is full" in updated.stderr and "the work itself was done" in updated.stderr
    assert read_report(book, "Ratings")
