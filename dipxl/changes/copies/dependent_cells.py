"""The cells of a game that merge together or not at all, since each side's are true only of its own game."""

from collections.abc import Callable, Sequence

from dipxl.changes.copies.difference import Difference, Judged
from dipxl.changes.copies.game import GameRecord
from dipxl.changes.lineage.tokens import key_of
from dipxl.model.games import UNKNOWN
from dipxl.model.layout import PRIVATE

#: The cells that are typed when a game ends, besides each power's figures.
_ENDING = ("Result", "Finished", "Last year", "Status")
_FIGURES = (" centres", " score")


def _seats_meant(header: str, game: GameRecord) -> set[str]:
    """The keys of the seats whose players a cell speaks of: the sharers', or the one whose centres or score it is."""
    if header == "Result":
        return set(map(key_of, game.sharers)) if game.sharers else set(game.seats) if game.result else set()
    return {
        key_of(header.removesuffix(end)) for end in _FIGURES if header.endswith(end) and game.cell(header) is not None
    }


class GameCells:
    """The verdicts on the cells in which my game and theirs differ.

    `is_no_correction` tells the cells whose change says nothing of this game, such as a name respelled in every game.
    """

    def __init__(
        self, mine: GameRecord, theirs: GameRecord, cells: Sequence[Judged], is_no_correction: Callable[[Judged], bool]
    ) -> None:
        self._mine, self._theirs, self._cells = mine, theirs, cells
        self._seats = mine.seats.keys() | theirs.seats.keys()
        real = [(verdict, each) for verdict, each in cells if each.kind != "respelled"]
        self._taken = {each.key for verdict, each in real if verdict == "take"}
        self._disputed = {each.key for verdict, each in real if verdict == "conflict"}
        changes = [(verdict, each) for verdict, each in real if not is_no_correction((verdict, each))]
        #: The cells that each side has changed, by key. One in dispute is among both.
        self._my_changes = {each.key: each for verdict, each in changes if verdict != "take"}
        self._their_changes = {each.key: each for verdict, each in changes if verdict != "keep"}

    def _players(self, game: GameRecord, key: str) -> list[str]:
        return [stint.player for stint in game.seats.get(key, ())]

    def _reseated(self, changes: dict[str, Difference]) -> set[str]:
        """The seats that one side gave to other players. If it did so with most of them, none can be relied on."""
        keys = {key for key in changes if self._players(self._mine, key) != self._players(self._theirs, key)}
        return self._seats if 2 * len(keys) > len(self._seats) or (keys and not self._mine.map.has_powers) else keys

    def _against_seats(self) -> str:
        """Why their seats and ending cannot be taken, if the two sides' changes to those do not fit together."""
        sides = (
            (self._theirs, self._their_changes, self._my_changes, "They typed the {} while you changed who sat there."),
            (self._mine, self._my_changes, self._their_changes, "You typed the {} while they changed who sat there."),
        )
        for game, changes, others, why in sides:
            reseated = self._reseated(others)
            if each := next((each for each in changes.values() if _seats_meant(each.header, game) & reseated), None):
                return why.format(each.header)
        mixed = [self._players(self._theirs if key in self._taken else self._mine, key) for key in self._seats]
        players = [player for seat in mixed for player in set(seat) if player != UNKNOWN]
        kept = self._seats & {each.key for _, each in self._cells if each.kind != "respelled"} - self._taken
        if kept and (len(set(players)) < len(players) or not self._mine.map.has_powers):
            return "You have each changed who played."
        return ""

    def _is_half_an_ending(self) -> bool:
        """True if the game would be left with a date, but with no result."""
        result, day = ((self._theirs if key in self._taken else self._mine) for key in ("Result", "Finished"))
        return result is not day and not result.result and day.cell("Finished") is not None

    def _is_of_the_ending(self, each: Difference) -> bool:
        is_ending_or_not = not (self._mine.result and self._theirs.result)
        if each.header in _ENDING[1:]:
            return is_ending_or_not and "void" not in (each.old.lower(), each.new.lower())
        return each.header in ("Result", *self._theirs.result_parts) or each.header.endswith(_FIGURES)

    def _against_void(self, verdict: str) -> str:
        """Why a Status is in dispute, if one side has made the game void and the other has corrected it."""
        voider, other = (self._theirs, self._mine) if verdict == "take" else (self._mine, self._theirs)
        changes = self._my_changes if verdict == "take" else self._their_changes
        is_corrected = any(
            key != "Status" and (voider.cells | other.cells)[key].kind != PRIVATE
            for key in changes.keys() & {*other.cells, *voider.cells}
        )
        if voider.status != "void" or not is_corrected:
            return ""
        if verdict == "take":
            return "They took this game out, but you have corrected it. Type void if they are right."
        return "This game was taken out, but they have corrected it. Clear this cell if it should count."

    def verdicts(self, has_common_past: bool) -> list[Judged]:
        """The verdicts, with each cell that cannot be taken by itself as a conflict."""
        found: list[Judged] = []
        against_seats = self._against_seats()
        against_ending = against_seats or ("It goes with the Result." if self._is_half_an_ending() else "")
        for verdict, each in self._cells:
            why = against_ending if self._is_of_the_ending(each) else ""
            if each.key in self._seats and each.key in self._their_changes:
                why = against_seats
            # A player's marks may say that he won, which must not come in by the back door.
            is_mark = each.key in self._seats and each.old and each.kind != "changed"
            if "Result" in self._disputed and (is_mark or each.header in self._theirs.result_parts):
                why = why or "It goes with the Result."
            is_early = each.key == "Finished" and self._theirs.status == "playing" and not self._mine.result
            if is_early and not has_common_past:
                why = why or "The game has not ended."
            if verdict == "take" and why:
                found.append(("keep", each) if each.kind == "respelled" else ("conflict", each._replace(why=why)))
            elif (
                each.key == "Status"
                and verdict != "conflict"
                and has_common_past
                and (why := self._against_void(verdict))
            ):
                found.append(("conflict", each._replace(why=why)))
            else:
                found.append((verdict, each))
        return found
