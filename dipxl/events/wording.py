"""An event's rules and its progress, in words."""

from collections.abc import Sequence

from dipxl.events.event import Board, Event
from dipxl.events.league import Standing
from dipxl.model.words import count, figure, listing


def boards_in_words(boards: Sequence[Board]) -> str:
    """Returns words such as `round 2 boards 1 and 3`."""
    labels: dict[int | None, list[str]] = {}
    for board in boards:
        labels.setdefault(board.round, []).append(board.label if board.round else board.game.name)
    return "; ".join(
        f"round {number} {'boards' if its[1:] else 'board'} {listing(its)}" if number else listing(its)
        for number, its in labels.items()
    )


def rules_in_words(event: Event) -> str:
    """Returns a sentence such as `Scoring: Carnage; Score adds a player's best 2 rounds.`"""
    rules, unit = event.rules, "round" if event.rounds or (event.is_listed and not event.boards) else "game"
    best = rules.best_rounds
    parts = [rules.scoring, f"Score adds a player's best {count(best, unit)}" if best else f"every {unit} counts"]
    if any(weight != 1 for weight in rules.weights):
        parts.append(f"rounds are weighted {listing(map(figure, rules.weights))}")
    if rules.tie_breaks:
        parts.append(f"ties go by {', then '.join(rules.tie_breaks)}")
    if rules.top_board == "winner first":
        parts.append("the top board's winner is first")
    if rules.top_board == "all first":
        parts.append("the top board takes the first places")
    return f"Scoring: {'; '.join(parts)}."


def progress_in_words(event: Event) -> str:
    """Returns sentences such as `Round 2 of 3. Still out: round 2 board 4.`"""
    of = f" of {event.rules.rounds}" if event.rules.rounds else ""
    if event.is_over:
        said = "Final standings."
    elif event.rounds:
        said = f"{'Round' if event.out else 'After round'} {event.latest_round}{of}."
    elif not event.boards:
        said = "No game has begun."
    else:
        said = f"After {count(sum(board.scores is not None for board in event.boards), 'game')}."
    if event.out:
        said += f" Still out: {boards_in_words(event.out)}."
    if event.skipped:
        said += f" Not scored: {boards_in_words(event.skipped)}."
    return said


def note_in_words(event: Event, line: Standing, with_out: bool = True) -> str:
    """Returns a note that a player is unranked, played two boards, or is still playing. It may be blank."""
    notes = ["unranked"] if line.player in event.unranked else []
    rounds = [outing.board.round for outing in line.outings]
    if doubled := [str(number) for number in line.rounds if rounds.count(number) > 1]:
        notes.append(f"better of two boards in round {listing(doubled)}")
    if out := [board for board in event.out if with_out and line.player in board.game.players]:
        notes.append(f"{boards_in_words(out)} still out")
    said = "; ".join(notes)
    return said[:1].upper() + said[1:]
