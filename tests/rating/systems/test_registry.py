import pytest

from dipxl.rating.systems.registry import SYSTEMS
from tests.support import game, ledger


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_stranger_has_the_newcomer_figure_and_a_winner_a_better_one(system):
    read = ledger([game("1", "A"), game("2", "E"), game("3", "E")])
    rated = system.after(read.games, read)
    assert rated.figure("Stranger") == rated.newcomer
    assert "Stranger" not in rated.listed(read.games)
    assert (rated.figure("Bob Baker") < rated.figure("Ann Able")) == system.is_place
