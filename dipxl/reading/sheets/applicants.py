"""This module reads the Applicants sheet: who wants a game, and which powers. An error there stops only Boards."""

import re
from collections.abc import Mapping, Sequence

from dipxl.model import sample
from dipxl.model.columns import APPLICANT_FIELDS
from dipxl.model.games import Game
from dipxl.model.grid import Cell, Grid
from dipxl.model.ledger import Applicant
from dipxl.model.names import name_key
from dipxl.model.powers import INITIALS, POWER_OF, POWERS
from dipxl.model.problems import Problem, Spot
from dipxl.model.words import quoted
from dipxl.reading.cells.slips import did_you_mean
from dipxl.reading.cells.values import Unreadable, needed_text, split, word_key, yes_or_no
from dipxl.reading.columns.headers import StatedMeanings
from dipxl.reading.columns.sheet import Sheet, optional_sheet
from dipxl.reading.sheets.roster import Roster

_TWO_WORDS = "|".join(re.escape(word) for word in POWER_OF if not word.isalpha())
_WORD = rf"(?i)(?:{_TWO_WORDS})\b|\w+"
#: The 1. and 2. of a numbered list.
_NUMBERING = r"\b([1-7])[.):] ?(?=[^\W\d])"
_NO_PREFERENCE = frozenset({"none", "na", "nopreference", "nopreferences", "nopref", "random"})
_FILLERS = frozenset({"and", "then", "or"})


def _words(typed: str) -> list[str]:
    """Return the words of a list of preferences, without its numbering, its `and`s and a final `any`."""
    numbers = [int(number) for number in re.findall(_NUMBERING, typed)]
    if typed.startswith("1") and numbers == list(range(1, len(numbers) + 1)):
        typed = re.sub(_NUMBERING, " ", typed)
    words = [word for word in re.findall(_WORD, typed) if word.lower() not in _FILLERS]
    return words[:-1] if words and words[-1].lower() == "any" else words


def _powers_in(word: str, is_alone: bool) -> list[int]:
    """Return the powers that one word names: by a name, the start of one, or a run of initials.

    `Fr` is France, but `FR` alone is two powers.
    """
    if word.lower() in POWER_OF:
        return [POWER_OF[word.lower()]]
    named = [power for power, name in enumerate(POWERS) if name.lower().startswith(word.lower())]
    run = list(map(INITIALS.index, word.upper())) if set(word.upper()) <= set(INITIALS) else []
    if named and run and not word.istitle():
        if is_alone:
            return run
        raise Unreadable(
            f"{quoted(word)} may be {POWERS[named[0]]}, or a run of initials. "
            "Type the powers in full, or all the initials together, such as FETRGAI."
        )
    if not named and not run:
        hint = did_you_mean(word, POWERS)
        raise Unreadable(f"{quoted(word)} is not a power.{hint} Type initials in order, such as FETRGAI.")
    return named or run


def read_preferences(cell: Cell) -> tuple[int, ...]:
    """Return the powers in order of choice, from a cell that has their names or a run of initials."""
    typed = needed_text(cell)
    words = [] if word_key(typed) in _NO_PREFERENCE else _words(typed)
    powers = [power for word in words for power in _powers_in(word, len(words) == 1)]
    if len(set(powers)) < len(powers):
        twice = max(set(powers), key=powers.count)
        raise Unreadable(f"{quoted(typed)} names {POWERS[twice]} twice. Name each power at most once.")
    return tuple(powers)


def read_applicants(grid: Grid, roster: Roster, problems: list[Problem], stated: StatedMeanings) -> list[Applicant]:
    """Return the applicants in row order, and put each on the roster."""
    sheet = optional_sheet(grid, APPLICANT_FIELDS, problems, stops="Boards", stated=stated)
    if not sheet:
        return []
    applicants: dict[str, Applicant] = {}
    for at, row in sheet.rows():
        typed = sheet.name_of(at, row, "Player", "applicant", "rows with no player")
        if not typed or word_key(typed) in ("total", "totals"):
            continue
        spot = Spot(sheet.name, at, sheet.columns["Player"])
        applicant = Applicant(
            roster.meet(typed, spot),
            spot,
            sheet.value(at, row, "Preferences", read_preferences) or (),
            bool(sheet.value(at, row, "Seated", yes_or_no)),
            frozenset(map(name_key, sheet.value(at, row, "Keep apart", split) or ())),
        )
        first = applicants.setdefault(applicant.player, applicant)
        if first is not applicant:
            message = f"{applicant.player} has already applied, in {first.spot.cell}. Keep one of the two rows."
            sheet.report("error", at, "Player", "repeated applicants", message)
    _check_tags(sheet, applicants, roster)
    return list(applicants.values())


def without_the_samples(
    applicants: Sequence[Applicant], games: Sequence[Game], problems: list[Problem]
) -> Sequence[Applicant]:
    """Return the applicants, less the sample's invented ones if the sample's games are gone."""
    invented = [
        each
        for each in applicants
        if each.player in sample.APPLICANTS and each.preferences == read_preferences(sample.APPLICANTS[each.player])
    ]
    if not invented or sample.is_among(games):
        return applicants
    message = "The sample's games are gone, so its invented applicants are not seated. You can delete their rows."
    problems.append(Problem("note", invented[0].spot, "invented applicants", message))
    return [each for each in applicants if each not in invented]


def _check_tags(sheet: Sheet, applicants: Mapping[str, Applicant], roster: Roster) -> None:
    """Warn of another applicant's name under Keep apart. It looks as if it would part the two, but is only a tag."""
    for applicant in applicants.values():
        for tag in sorted(applicant.keep_apart):
            other = applicants.get(roster.shown(tag))
            if other and not other.keep_apart & applicant.keep_apart:
                message = (
                    f"Naming {other.player} here does not keep him from {applicant.player}. "
                    "Type the same tag, such as family, in both their rows."
                )
                sheet.report("warning", applicant.spot.row, "Keep apart", "names used as tags", message)
