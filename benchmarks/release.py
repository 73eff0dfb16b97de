"""An earlier release's source, taken from git, for the benchmark and the tests to run beside today's."""

import io
import subprocess
import tarfile
from pathlib import Path

#: The commit of each release, from the first.
COMMITS = ("dbe2b3c", "b95f381")


def unpack(folder, commit=COMMITS[-1]):
    """Returns the folder, to put on PYTHONPATH; or None if this copy of the project has no history."""
    ran = subprocess.run(["git", "archive", commit, "dipxl"], cwd=Path(__file__).parent.parent, capture_output=True)
    if ran.returncode:
        return None
    with tarfile.open(fileobj=io.BytesIO(ran.stdout)) as archive:
        archive.extractall(folder, filter="data")
    return folder
