"""Copies a file's permissions and labels to the temporary file that will take its place, or be its backup.

A disk that has no such attributes, or will not set them, does not stop a save.
"""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

#: The stream in which Windows notes that a file came from the internet, so that Excel opens it in Protected View.
_MARK_OF_THE_WEB = ":Zone.Identifier"
_COPYFILE_ACL, _COPYFILE_XATTR = 1, 4
_DACL_SECURITY_INFORMATION = 4


def copy_labels(source: Path, draft: Path) -> None:
    """Copy the Mark of the Web on Windows, and elsewhere the extended attributes, such as a Mac's quarantine flag."""
    if sys.platform == "win32":
        _copy_zone(source, draft)
    elif sys.platform == "darwin":
        _copy_on_a_mac(source, draft, _COPYFILE_XATTR)
    else:
        _copy_extended(source, draft, "user.")


def copy_permissions(source: Path, draft: Path) -> None:
    """Copy who may read and write a file: its owner, its mode and its access list."""
    if sys.platform == "win32":
        _copy_windows_access(source, draft)
        return
    status = source.stat()
    with suppress(OSError, AttributeError):
        os.chown(draft, status.st_uid, status.st_gid)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(status.st_mode))
    if sys.platform == "darwin":
        _copy_on_a_mac(source, draft, _COPYFILE_ACL)
    else:
        _copy_extended(source, draft, "system.")


def _copy_zone(source: Path, draft: Path) -> None:
    with suppress(OSError):
        mark = Path(f"{source}{_MARK_OF_THE_WEB}").read_bytes()
        Path(f"{draft}{_MARK_OF_THE_WEB}").write_bytes(mark)


def _copy_windows_access(source: Path, draft: Path) -> None:
    if sys.platform == "win32":
        import ctypes

        security, size = ctypes.windll.advapi32, ctypes.c_ulong()
        security.GetFileSecurityW(str(source), _DACL_SECURITY_INFORMATION, None, 0, ctypes.byref(size))
        access = ctypes.create_string_buffer(size.value)
        if security.GetFileSecurityW(str(source), _DACL_SECURITY_INFORMATION, access, size, ctypes.byref(size)):
            security.SetFileSecurityW(str(draft), _DACL_SECURITY_INFORMATION, access)


def _copy_on_a_mac(source: Path, draft: Path, what: int) -> None:
    """Python on a Mac has no functions for either, so the system's own copyfile does it."""
    import ctypes

    with suppress(OSError, AttributeError):
        ctypes.CDLL(None).copyfile(os.fsencode(source), os.fsencode(draft), None, what)


def _copy_extended(source: Path, draft: Path, prefix: str) -> None:
    if sys.platform == "linux":
        with suppress(OSError):
            for name in os.listxattr(source):
                if name.startswith(prefix):
                    with suppress(OSError):
                        os.setxattr(draft, name, os.getxattr(source, name))
