import pytest

from benchmarks import release
from tests.promises.test_promises import python, unpacked


@pytest.fixture(scope="session")
def old_update(tmp_path_factory):
    """A function that updates copies with the earlier release."""
    released = unpacked(release.COMMITS[-1], tmp_path_factory.mktemp("old") / "release")

    def update(*copies):
        program = "import dipxl, sys; [dipxl.update(each) for each in sys.argv[1:]]"
        python(released, copies[0].path.parent, "-c", program, *(each.path.name for each in copies))

    return update
