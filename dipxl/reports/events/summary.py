"""This module writes the summary of a report on events."""

from collections.abc import Sequence

from dipxl.events.event import Event
from dipxl.events.wording import progress_in_words, rules_in_words
from dipxl.model.words import count


def summary_of(events: Sequence[Event], with_rules: bool = False) -> str:
    """Return the summary of a report on events: the progress of the only one, or of each that has boards out."""
    if len(events) == 1:
        said = f"{events[0].name}: {progress_in_words(events[0])}"
        return f"{said} {rules_in_words(events[0])}" if with_rules else said
    going = [f"{event.name}: {progress_in_words(event)}" for event in events if event.out]
    return " ".join([f"{count(len(events), 'event')}, each under its own rules.", *going])
