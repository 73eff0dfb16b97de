"""Gives a player another name, or makes two players one.

Either way the name that goes is kept under Also known as. So it is still understood wherever it was not retyped: in a
formula, in an issue, and in a copy that comes back. The keeper's notes, columns and sheets are left alone.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from functools import cache

from dipxl.changes.editing import Editor
from dipxl.changes.finding_players import everyone_in, is_his_row
from dipxl.model.columns import ALIASES
from dipxl.model.edits import AddRows, Edit, SetRow, TypeCell
from dipxl.model.games import UNKNOWN, Stint
from dipxl.model.grid import Fault
from dipxl.model.layout import SEAT
from dipxl.model.ledger import Ledger, Person
from dipxl.model.mentions import is_checksum, is_distinctive, letters_of
from dipxl.model.names import name_key, spaced_key, without_id
from dipxl.model.problems import Refusal
from dipxl.model.table import Value
from dipxl.model.words import quoted
from dipxl.reading.cells.notation import read_seat
from dipxl.reading.cells.slips import did_you_mean
from dipxl.reading.cells.values import Unreadable, text
from dipxl.reading.sheets.roster import with_id


def _typed(name: str, data: bytes, ledger: Ledger, row: Edit, others: Iterable[TypeCell]) -> bytes:
    """The workbook with the edits. A formula stays among the `others`, and is refused in the player's `row`."""
    editor = Editor(name, data, ledger)
    editor.do(row)
    for edit in others:
        if not editor.table(edit.sheet).sheet.is_fixed(edit.row, edit.column):
            editor.do(edit)
    return editor.saved()


def player_called(name: str, ledger: Ledger) -> str | None:
    """The shown name of whoever is read for a name, or None if nobody is."""
    everyone = everyone_in(ledger)
    for key_of in (str, spaced_key, name_key):
        for each in everyone:
            if key_of(name) in map(key_of, (each, *ledger.person(each).spellings)):
                return each
    return None


def _row_of(ledger: Ledger, owner: str, name: str, people: list[Person]) -> Edit:
    """The edit that lists some people as one, under a name and with all their other names, in the `owner`'s row."""
    listed = [ledger.players[each.name] for each in people if each.name in ledger.players]
    # A namesake's plain name is another player's too, so only his name with its id can stand for him.
    shown = (with_id(without_id(each.name), each.ids[0]) if each.ids else each.name for each in people)
    # Two ids that come to have one name would be namesakes.
    joined = (with_id(name, number) for each in people if each.name == owner != name for number in each.joined_ids)
    names = (
        *(alias for each in listed for alias in each.aliases),
        *(each for each in shown if ";" not in each),
        *joined,
    )
    aliases = {spaced_key(each): each for each in names if spaced_key(each) != spaced_key(name)}
    values: dict[str, Value] = {ALIASES: "; ".join(aliases.values()) or None}
    row = ledger.players.get(owner)
    if any(each.is_private for each in people) and not (row and row.private):
        values["Private"] = "yes"
    if not row:
        return AddRows("Players", [{"Player": name, **values}])
    if row.name != name:
        values |= {"Player": name} | dict.fromkeys(ledger.workings["Players"].columns.keys() & {"First name"})
    return SetRow("Players", row.spot.row, values)


# Renaming.


class _Retyping:
    """Finds the cells that name one player, and says what they are under his new name."""

    def __init__(self, person: Person, new: str) -> None:
        self._new = new
        self._spellings = {spaced_key(each) for each in (person.name, *person.spellings)}
        self.in_seat, self.in_result = cache(self._in_seat), cache(self._in_result)

    def _in_seat(self, typed: str) -> str:
        """A cell of players with his name replaced. Its marks, and the others in it, stay as they are typed."""
        done, rest = "", typed
        with suppress(Unreadable):
            for stint in read_seat(typed) if typed else ():
                before, name, rest = rest.partition(stint.player)
                done += before + (self._new if self.is_his_name(name) else name)
        return done + rest

    def _in_result(self, typed: str) -> str:
        """A Result with his name replaced, where it stands alone and could not be a power or a word."""
        parts = [each.strip() for each in typed.split("/")]
        his = [each for each in parts if self.is_his_name(each) and is_distinctive(letters_of(each))]
        is_safe = his and is_distinctive(letters_of(self._new))
        return " / ".join(self._new if each in his else each for each in parts) if is_safe else typed

    def is_his_name(self, name: str) -> bool:
        return spaced_key(name) in self._spellings


def _retypings(ledger: Ledger, person: Person, new: str) -> Iterator[TypeCell]:
    """Yields what to type in each column of players, and in each Result, on every input sheet but Players."""
    retyping = _Retyping(person, new)
    for sheet, workings in ledger.workings.items():
        if sheet == "Players" or not workings.is_read:
            continue
        known = workings.columns
        seats = {known[each.name] for each in workings.fields if each.holds == "player" and each.name in known}
        rewrites = dict.fromkeys(seats, retyping.in_seat)
        for header, kind, at in (ledger.layout.whole_columns() or ()) if sheet == "Games" else ():
            if header in ("Result", *ledger.layout.result_parts) or kind == SEAT:
                rewrites[at] = retyping.in_seat if kind == SEAT else retyping.in_result
        may_be_settled = "First name" in known or (person.ids and "Player" in known)
        for row in (row for rows in workings.records.values() for row in rows):
            is_his = is_his_row(workings, row, person, retyping.is_his_name) if may_be_settled else None
            if is_his:
                yield TypeCell(sheet, row, known["Player"], new)
                yield from (TypeCell(sheet, row, at, None) for name, at in known.items() if name == "First name")
            for at, rewrite in rewrites.items():
                typed = text(workings.cell(row, at))
                if (is_his is None or at != known["Player"]) and rewrite(typed) != typed:
                    yield TypeCell(sheet, row, at, rewrite(typed))


def _is_plain_name(name: str) -> bool:
    with suppress(Unreadable):
        is_read_whole = read_seat(name) == (Stint(name),) and ";" not in name
        return is_read_whole and bool(name.strip(UNKNOWN)) and not is_checksum(name)
    return False


def renamed(name: str, data: bytes, ledger: Ledger, old: str, new: str) -> bytes:
    """The workbook with a player under a new name, not yet updated. Raises Refusal for a name that he cannot have."""
    new = text(new)
    if not _is_plain_name(new):
        raise Refusal(f"{quoted(new)} would not be read as one player's name. Leave out any ; or > or (mark).")
    if (holder := player_called(new, ledger)) not in (None, old):
        whose = "another player's name" if holder == new else f"a name of another player, {holder}"
        raise Refusal(f"{new} is {whose}. If the two are one person, join them instead.")
    person = ledger.person(old)
    return _typed(name, data, ledger, _row_of(ledger, old, new, [person]), _retypings(ledger, person, new))


# Joining.


def _folded(ledger: Ledger, kept: str, other: str) -> Iterator[TypeCell]:
    """Yields the edits that move what one player's row of Players says into the other's, and empty it."""
    players, (stays, goes) = ledger.workings["Players"], (ledger.players[each].spot.row for each in (kept, other))
    for header, at in players.all_columns().items():
        ours, theirs = players.cell(stays, at), players.cell(goes, at)
        if theirs is not None:
            yield TypeCell("Players", goes, at, None)
        is_settled = header in players.columns and header in ("Player", "First name", ALIASES, "Private")
        if is_settled or isinstance(theirs, Fault) or text(theirs) in ("", text(ours)):
            continue
        if not text(ours):
            yield TypeCell("Players", stays, at, theirs)
        elif header == "Started" and isinstance(ours, date) and isinstance(theirs, date):
            yield TypeCell("Players", stays, at, min(ours, theirs, key=date.toordinal))
        elif header not in players.columns:
            yield TypeCell("Players", stays, at, f"{text(ours)}; {text(theirs)}")
        else:
            raise Refusal(
                f"{header} is {text(ours)} for {kept} and {text(theirs)} for {other}, and one player can have only "
                "one. Clear the one that is wrong, and then join them."
            )


def joined(name: str, data: bytes, ledger: Ledger, kept: str, other: str) -> bytes:
    """The workbook with `other` as another name of the player `kept`, not yet updated. No game is retyped."""
    found = player_called(kept, ledger)
    if found is None:
        raise Refusal(f"There is no player called {quoted(kept)}.{did_you_mean(kept, everyone_in(ledger))}")
    if found == (player_called(other, ledger) or other):
        raise Refusal(f"{kept} and {other} are one player already.")
    owners = [each for each in (found, other) if each in ledger.players]
    people = [ledger.person(found)._replace(ids=()), ledger.person(other)]
    row = _row_of(ledger, owners[0] if owners else found, found, people)
    return _typed(name, data, ledger, row, _folded(ledger, found, other) if owners[1:] else ())
