"""An event's rules and its progress, in words."""

from collections.abc import Sequence

from dipxl.events.event import Board, Event
from dipxl.events.league import PLACES, Standing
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
    best, unit = (rules.best_games, "game") if rules.best_games else (rules.best_rounds, unit)
    parts = [
        ", then ".join(rules.scorings) or rules.scoring,
        f"Score adds a player's best {count(best, unit)}" if best else f"every {unit} counts",
    ]
    if any(weight != 1 for weight in rules.weights):
        parts.append(f"rounds are weighted {listing(map(figure, rules.weights))}")
    if rules.must_count and best:
        numbers = list(map(str, sorted(rules.must_count)))
        parts.append(f"{'rounds' if numbers[1:] else 'round'} {listing(numbers)} cannot be dropped")
    if rules.sitting_out is not None:
        parts.append(f"sitting out scores {figure(rules.sitting_out)}")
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
    if event.rules.top_board != "no" and event.rules.rounds in event.rounds and not event.top_board:
        said += " There is no top board."
    if event.skipped:
        said += f" Not scored: {boards_in_words(event.skipped)}."
    return said


def note_in_words(event: Event, line: Standing, with_out: bool = True) -> str:
    """Returns a note that a player is unranked, has a handicap, had two boards or none, or is still playing."""
    notes = ["unranked"] if line.player in event.unranked else []
    rounds = [outing.board.round for outing in line.outings]
    if doubled := [str(number) for number in line.rounds if rounds.count(number) > 1]:
        notes.append(f"{'' if event.rules.best_games else 'better of '}two boards in round {listing(doubled)}")
    if byes := sorted(event.byes.get(line.player, ())):
        notes.append(f"a score with no board in round {listing(map(str, byes))}")
    notes += [
        f"handicap {figure(each.handicap)}"
        for each in event.rules.entrants
        if each.handicap and each.player == line.player
    ]
    if out := [board for board in event.out if with_out and line.player in board.game.players]:
        notes.append(f"{boards_in_words(out)} still out")
    said = "; ".join(notes)
    return said[:1].upper() + said[1:]


def why_first(event: Event, lines: Sequence[Standing]) -> str:
    """Returns a sentence on why the first player stands above a higher or an equal score, or else a blank."""
    if not lines or lines[0].rank != 1:
        return ""
    first, best = lines[0], max(round(line.score, PLACES) for line in lines if line.rank)
    if round(first.score, PLACES) < best:
        return f"{first.player} won the top board, and so stands above a higher score."
    return f"{first.player} is placed by {first.tie_break}." if first.tie_break else ""
