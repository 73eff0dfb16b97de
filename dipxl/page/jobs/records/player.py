"""A player as a form, whether or not he has a row on Players. Changing his name renames him everywhere."""

from collections.abc import Iterable

from dipxl.changes import renaming
from dipxl.changes.finding_players import everyone_in
from dipxl.jobs import loading
from dipxl.model.columns import Field
from dipxl.model.layout import FormCell
from dipxl.model.ledger import Ledger
from dipxl.model.problems import Refusal
from dipxl.page.desk import Desk
from dipxl.page.jobs.records.record import Answers, Record, RecordKey
from dipxl.page.jobs.sheets import with_sheets
from dipxl.page.rows import Question
from dipxl.reading.importers.opening import book_of
from dipxl.reading.sheets.roster import whole_name

_JOIN = Field("Join with", "Another player who is the same person. That name is the one that stays.", holds="player")
_NAME_PARTS = ("First name", "Player")


def unlisted(ledger: Ledger) -> list[str]:
    """The players who have no row on Players."""
    return [name for name in everyone_in(ledger) if name not in ledger.players]


class PlayerRecord(Record):
    """A row of Players, a player who has none yet, or a newcomer."""

    def __init__(self, desk: Desk, key: RecordKey) -> None:
        super().__init__(desk, key)
        if key["name"] and key["name"] not in unlisted(desk.ledger):
            raise self.changed_since()
        listed = (name for name, each in desk.ledger.players.items() if each.spot.row == self.row)
        #: The name that he is shown by. Blank for a newcomer, and for a row that is not read.
        self.player = next(listed, key["name"])

    # What the form asks.

    def form_cells(self) -> Iterable[FormCell]:
        yield from super().form_cells()
        if self.player:
            yield FormCell(_JOIN.name, "")

    def field(self, cell: FormCell) -> Field:
        return super().field(cell) if cell.header else _JOIN

    def start(self, cell: FormCell) -> str:
        if self.rows or not self.player:
            return super().start(cell)
        # He may be private by another row's mark, which a row of his own would end.
        is_private = self.desk.ledger.person(self.player).is_private
        return {"Player": self.player, "Private": "yes" if is_private else ""}.get(cell.name, "")

    def question(self, cell: FormCell) -> Question:
        asked = super().question(cell)
        if cell.name == "Player" and self.player:
            asked["help"], asked["kind"] = "Type another name to rename him everywhere.", "text"
        return asked

    @property
    def title(self) -> str:
        return self.player or super().title

    # What its answers come to.

    def headers_typed(self, answers: Answers) -> dict[str, Field]:
        return {header: field for header, field in super().headers_typed(answers).items() if header}

    def _new_name(self, answers: Answers) -> str:
        """The name that he is given, or a blank if he keeps his own."""
        texts = self.touched(answers)
        if not self.player or texts.keys().isdisjoint(_NAME_PARTS) or self.is_emptied(answers):
            return ""
        parts = (texts.get(name, self.start(self.cells[name])) if name in self.cells else "" for name in _NAME_PARTS)
        return whole_name(*parts)

    def _partner(self, answers: Answers) -> str:
        return self.touched(answers).get(_JOIN.name, "")

    def typed(self, answers: Answers) -> bytes:
        self.check_named(answers)
        desk, new, partner = self.desk, self._new_name(answers), self._partner(answers)
        if new and partner:
            raise Refusal(f"Joining keeps the other player's name. Put {self.player} back, or do not join.")
        apart = (_JOIN.name, *(_NAME_PARTS if new else ()))
        texts = {name: text for name, text in self.touched(answers).items() if name not in apart}
        if texts and not self.rows:
            texts = {name: text for name, cell in self.cells.items() if (text := self.start(cell))} | texts
        data = self.with_texts(texts) if texts else with_sheets(desk, ["Players"], [])
        if not new and not partner:
            return data
        ledger = desk.ledger if data == desk.data else loading.load(book_of(desk.name, data))
        if new:
            return renaming.renamed(desk.name, data, ledger, self.player, new)
        return renaming.joined(desk.name, data, ledger, partner, self.player)

    def step(self, answers: Answers) -> str:
        if partner := self._partner(answers):
            return f"Made {self.player} another name for {partner}"
        return f"Renamed {self.player} as {new}" if (new := self._new_name(answers)) else super().step(answers)

    def remarks(self, answers: Answers) -> list[str]:
        if partner := self._partner(answers):
            return [f"The games of {self.player} will count for {partner}, who gets that name under Also known as."]
        if new := self._new_name(answers):
            return [f"{self.player} will be {new} in every game and report. The old name goes under Also known as."]
        if self.player and self.is_emptied(answers):
            was_private = self.desk.ledger.person(self.player).is_private
            lost = "His games stay, but he will no longer be private." if was_private else "His games stay."
            return [*super().remarks(answers), lost]
        return super().remarks(answers)
