"""Ballots for the tests of polls."""

from dipxl.jobs.polls.counting import count_ballots
from dipxl.jobs.polls.reading import read_polls
from dipxl.jobs.polls.result_tables import build
from dipxl.model.grid import Grid
from tests.support import as_rows, records


def vote(voter, nominee, score=None, poll="Zines", **more):
    return {"Poll": poll, "Voter": voter, "Nominee": nominee, "Score": score, **more}


def read(votes):
    """The polls, and the problems as (level, cell, message)."""
    problems = []
    found = read_polls(Grid("Ballots", as_rows(votes)), problems)
    return found, [(each.level, each.spot.cell, each.message) for each in problems]


def counts(votes):
    found, problems = read(votes)
    assert not [each for each in problems if each[0] == "error"], problems
    return [count_ballots(poll) for poll in found]


def results(votes):
    """Each list's rows, by its title."""
    return {table.title: records(table) for table in build(counts(votes))}
