import pytest

from benchmarks import release
from tests.promises.test_promises import unpacked


@pytest.fixture(scope="session")
def releases(tmp_path_factory):
    """The source of each release, by its commit."""
    return {commit: unpacked(commit, tmp_path_factory.mktemp("release")) for commit in release.COMMITS}


@pytest.fixture(params=release.COMMITS)
def commit(request):
    return request.param
