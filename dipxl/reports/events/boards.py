"""This module builds the Boards sheet: the applicants made up into games, and then those who wait."""

from collections.abc import Iterator

from dipxl.events.boards import ONE_BOARD, MakeUp, Place, clash, spread, verdict
from dipxl.model.ledger import Applicant, Ledger
from dipxl.model.maps import STANDARD
from dipxl.model.powers import POWERS
from dipxl.model.problems import Problem
from dipxl.model.settings import Settings
from dipxl.model.table import Column, Table, Value
from dipxl.model.words import count, figure
from dipxl.rating.standings import Standings
from dipxl.reports.titles import titled


def build(standings: Standings) -> Table:
    """Return the Boards table, with warnings for whatever the applicants asked that could not be done."""
    ledger, settings = standings.ledger, standings.settings
    made = MakeUp(ledger.applicants, standings.rating, settings)
    rows: list[tuple[Value, ...]] = []
    for number, board in enumerate(made.boards, 1):
        gap = spread([made.ratings[place.applicant.player] for place in board])
        for place in board:
            player = place.applicant.player
            is_by_lot = settings.make_up == "random" and place.choice > len(place.applicant.preferences)
            seat = POWERS[place.power], player, made.ratings[player], None if is_by_lot else place.choice
            rows.append((number, *seat, gap, verdict(gap), _remarks(place, standings)))
    rows += [
        (None, None, each.player, made.ratings[each.player], None, None, "waiting", _why_waiting(each, made))
        for each in made.waiting
    ]
    columns = (
        Column("Board", "number"),
        Column("Power"),
        Column("Player", "name"),
        Column("Rating", "number", standings.rating_decimals),
        Column("Choice", "number"),
        Column("Spread", "number", max(standings.rating_decimals, 1)),
        Column("Verdict"),
        Column("Note"),
    )
    remark = f"{_method(made, settings)}: {count(len(made.boards), 'board')}, {len(made.waiting):,} waiting."
    problems = [*_unmade(made, ledger), *_not_honoured(made, settings)]
    return titled("Boards", standings, columns, rows, remark, STANDARD.size if made.boards else 0, problems)


def _method(made: MakeUp, settings: Settings) -> str:
    return {
        "by rating": "Made up by rating",
        "gather": f"Gathered around {figure(made.gather_point)}",
        "highest": "The highest rated",
        "random": f"Drawn at random, seed {settings.random_seed}",
    }[settings.make_up]


def _remarks(place: Place, standings: Standings) -> str | None:
    applicant = place.applicant
    remarks = {
        "seated": applicant.seated,
        "not yet rated": applicant.player not in standings.ratings,
        "named no power": not applicant.preferences,
        "his choices were taken": 0 < len(applicant.preferences) < place.choice,
    }
    return "; ".join(remark for remark, applies in remarks.items() if applies).capitalize() or None


def _why_waiting(applicant: Applicant, made: MakeUp) -> str:
    if not applicant.seated and (limit := made.limit_missed(applicant)):
        return f"{'Below' if limit == 'Lowest rating' else 'Above'} the {limit}"
    if applicant.player in made.passed_over:
        return f"Kept apart from {made.passed_over[applicant.player].player}"
    return "No place left" if made.boards else "Too few for a board"


def _unmade(made: MakeUp, ledger: Ledger) -> Iterator[Problem]:
    """Yield the reasons why there is no board, other than a shortage of applicants."""
    settings = ledger.settings
    lowest, highest = settings.lowest_rating, settings.highest_rating
    if lowest is not None and highest is not None and lowest > highest:
        message = (
            f"Lowest rating, {figure(lowest)}, is above Highest rating, {figure(highest)}, so no applicant is "
            "between them. Swap them, or clear one."
        )
        yield Problem("warning", ledger.setting_spots.get("Lowest rating"), "unclear settings", message)
    if settings.make_up in ONE_BOARD and len(made.seated) > STANDARD.size:
        message = (
            f"{len(made.seated):,} applicants are Seated, but Make-up {settings.make_up} fills one board of seven. "
            "Leave Seated blank for all but seven, or choose another Make-up."
        )
        yield Problem("error", made.seated[STANDARD.size].spot, "too many Seated", message, stops="Boards")
    elif not made.boards and len(made.eligible) >= STANDARD.size:
        passed = next(each for each in made.eligible if each.player in made.passed_over)
        message = (
            f"Keep apart leaves too few for a board, so all wait: {passed.player} was passed over for sharing a tag "
            f"with {made.passed_over[passed.player].player}. Add an applicant, or clear a tag."
        )
        yield Problem("warning", passed.spot, "Keep apart not honoured", message)


def _not_honoured(made: MakeUp, settings: Settings) -> Iterator[Problem]:
    """Yield a warning for each Keep apart and Seated that the boards do not follow."""
    method = settings.make_up
    advice = (
        "Both are Seated: clear Seated for one of them, or the tag."
        if method in ONE_BOARD
        else f"Make-up {method} cannot part them by a swap between boards: move one by hand, or choose gather."
    )
    for number, board in enumerate(made.boards, 1):
        applicants = sorted((place.applicant for place in board), key=lambda each: each.spot)
        for turn, applicant in enumerate(applicants):
            if other := clash(applicant, applicants[:turn]):
                pair = f"{other.player} and {applicant.player}"
                message = f"{pair} share a Keep apart tag, but both are on board {number}. {advice}"
                yield Problem("warning", applicant.spot, "Keep apart not honoured", message)
    for applicant in made.waiting if made.boards else ():
        if applicant.seated:
            message = (
                f"{applicant.player} is Seated but waits, since Make-up {method} takes applicants in the order "
                "they applied. Move his row up, or choose gather or highest."
            )
            yield Problem("warning", applicant.spot, "Seated not honoured", message)
