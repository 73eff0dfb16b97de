"""A short seeded part of the simulation of three people who merge. See `simulation/__main__.py` for the whole."""

from collections import Counter

import pytest

from benchmarks import release
from tests.changes.simulation import oracle
from tests.changes.simulation.running import FAULTS, Run, earlier_release
from tests.promises.test_promises import unpacked
from tests.support import game


@pytest.fixture(scope="module")
def old_update(tmp_path_factory):
    with earlier_release(unpacked(release.COMMITS[-1], tmp_path_factory.mktemp("release"))) as update:
        yield update


@pytest.mark.slow
def test_every_merge_is_right_or_asks(old_update):
    runs = [Run(seed, old_update).play() for seed in range(12)]
    counts = sum((run.counts for run in runs), Counter())
    assert not any(counts[kind] for kind in FAULTS), [line for run in runs for line in run.log if "FAULT" in line]
    assert counts["merges"] == 120 and counts["merges with a conflict"] < counts["merges"] / 2
    assert counts["merges of a copy from the earlier release"] and counts["merges of a stale copy"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(50024, id="a decision passes through a copy in which the game has another id"),
        pytest.param(60045, id="so does another"),
        pytest.param(112464, id="a sender makes again a change that he took back"),
        pytest.param(112465, id="the earlier release splits a game that the other side deleted"),
        pytest.param(114030, id="a correction is known only through a copy that deleted the game"),
        pytest.param(114372, id="a sender goes back to a value for which I have no column"),
        pytest.param(115409, id="a sender undoes a change to a game that he once deleted"),
        pytest.param(120341, id="a sender undoes a change that a keeper has since decided for"),
        pytest.param(122235, id="a new game has five of a deleted game's seats by chance"),
        pytest.param(140082, id="a sender deletes a game that I once kept against a like deletion of his"),
        pytest.param(140101, id="a keeper with no column Status keeps a game that I made void"),
        pytest.param(140907, id="a new game with nothing but seats has four of a deleted game's"),
        pytest.param(150173, id="a game that I deleted has the name of one that they deleted"),
    ],
)
def test_a_story_that_is_hard_to_tell_by_hand_has_no_fault(seed, old_update):
    assert not [line for line in Run(seed, old_update).play().log if "FAULT" in line]


BASE = game("A", "France", Ref="r1")


@pytest.mark.parametrize(
    ("my_cells", "merged", "faults"),
    [
        ({}, [{"Result": "Italy"}], set()),
        ({}, [{}], {"wrong cells"}),
        ({}, [], {"games lost"}),
        ({}, [{"Result": "Italy"}] * 2, {"games rated twice"}),
        ({"Result": "Turkey"}, [{"Result": "Turkey"}], {"wrong cells"}),
        ({"Italy": "Zed Zee"}, [{"Result": "Italy", "Italy": "Zed Zee"}], {"wrong cells"}),
        ({"Status": "void"}, [{"Result": "Italy", "Status": "void"}], {"wrong cells"}),
    ],
)
def test_the_oracle_finds_what_is_wrong_with_a_merge_that_asked_nothing(my_cells, merged, faults):
    base = oracle.observed(oracle.Truth({}), [BASE])
    mine, theirs = (oracle.observed(base, [BASE | cells]) for cells in (my_cells, {"Result": "Italy"}))
    assert {kind for kind, _ in oracle.judged(mine, theirs, [BASE | each for each in merged], {}).faults} == faults
