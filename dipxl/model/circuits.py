"""The Places and Circuits sheets: their columns, and what they say."""

from datetime import date
from typing import NamedTuple

from dipxl.model.columns import Field
from dipxl.model.problems import Spot

MOST_PLACES = 100_000
MOST_CIRCUITS = 50
#: The report that is made from these two sheets, and that an error on either stops.
CIRCUIT_STANDINGS = "Circuit Standings"
#: The words under Points. Anything else there is a table of points by place.
PERCENTILE, TYPED_POINTS, POUCH = POINTS_WORDS = ("percentile", "typed", "Pouch")


def _all_new(*fields: Field) -> tuple[Field, ...]:
    return tuple(field._replace(is_new=True) for field in fields)


PLACE_FIELDS = _all_new(
    Field("Event", "The tournament. Its date and weight go on Events.", ("Event name", "Tournament"), width=24),
    Field("Player", "The player's name.", ("Player name", "Name"), "player", width=24),
    Field(
        "Place",
        "1 for the winner. Those who tie have the same. - if unranked.",
        ("Rank", "Position"),
        "number",
        width=9,
    ),
    Field("Points", "Only for a circuit whose Points are typed. It may be a formula.", holds="number", width=10),
)

CIRCUIT_FIELDS = _all_new(
    Field("Circuit", "The name of the ranking.", ("Circuit name",), width=24),
    Field(
        "Points",
        "What an event is worth: percentile; points by place, as 100; 80; 70; typed, from Places; or Pouch. "
        "Blank: percentile.",
        width=22,
    ),
    Field("Best events", "How many of a player's events count. Blank: all.", holds="number", width=12, akin="best"),
    Field("Events", "Lets in only these events, with ; between them. Also: not this, and * for anything.", width=28),
    Field("From", "Leaves out the events that finished before this day.", holds="date", width=13),
    Field("To", "Leaves out the events that finished after this day.", holds="date", width=13),
    Field(
        "Months",
        "Counts only the last so many months, up to To or else to the latest event.",
        ("Last months",),
        "number",
        width=10,
        akin="month",
    ),
)


class Placing(NamedTuple):
    """A row of Places, or a line of an event's final standings."""

    player: str
    #: None if he is unranked.
    place: int | None
    points: float | None = None
    #: His Place cell, if he has one.
    spot: Spot | None = None


class FinalOrder(NamedTuple):
    """The rows of Places for one event."""

    event: str
    #: The Event cell of its first row.
    spot: Spot
    placings: tuple[Placing, ...]


class Circuit(NamedTuple):
    """A row of Circuits."""

    name: str
    spot: Spot
    #: One of `POINTS_WORDS`, or the points for each place from the first.
    points: str | tuple[float, ...] = PERCENTILE
    best_events: int | None = None
    #: The names of the events that its filter lets in.
    events: tuple[str, ...] = ()
    from_: date | None = None
    to: date | None = None
    months: int | None = None
