"""A poll's ballots, and the columns of the file that holds them."""

from typing import Literal, NamedTuple

from dipxl.model.columns import Field
from dipxl.model.problems import Spot

BALLOT_FIELDS = (
    Field("Poll", "Which poll the vote is in. Each is counted apart.", ("Poll name", "Category")),
    Field("Voter", "Who voted.", ("Voter name", "Voted by")),
    Field("Nominee", "The zine, GM or player voted for.", ("Nominee name", "Candidate", "Vote for")),
    Field("Score", "In a scored poll, a whole number from 0 to 10.", ("Rating", "Grade"), "number"),
    Field("Place", "In a placed poll, 1 to 5.", ("Placing", "Position", "Rank"), "number"),
    Field("Year", "The year of the poll. Optional.", ("Poll year",), "number"),
    Field("Publisher", "Who publishes the nominee. Optional.", ("Publishers", "Published by", "Editor")),
    Field("Eligible", "no if the voter did not play under this GM. Optional.", ("Played under",)),
)

#: The column that a poll's votes are in.
PollKind = Literal["Score", "Place"]


class Vote(NamedTuple):
    """One voter's score or place for one nominee, which is one row of the file."""

    nominee: str
    #: The score or place. None if what was typed is not a number.
    mark: float | None
    typed: str
    nominee_spot: Spot
    mark_spot: Spot
    #: The Eligible cell, if it says no.
    ineligible: Spot | None = None


class Poll(NamedTuple):
    """One poll in one year. People are compared by `name_key`."""

    name: str
    year: int | None
    kind: PollKind
    #: Each voter's votes.
    ballots: dict[str, list[Vote]]
    #: The keys of each nominee's publishers, from whichever rows name them.
    publishers: dict[str, set[str]]

    @property
    def title(self) -> str:
        return self.name if self.year is None else f"{self.name} {self.year}"
