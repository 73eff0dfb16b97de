"""This module gathers each person's names from every sheet, and settles who is private.

A Private mark that might belong to someone makes him private, with a warning, until the keeper says otherwise by giving
him a row of his own on Players.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain

from dipxl.model.ledger import Ledger, Person, Player
from dipxl.model.mentions import checksum_of, forms_of, is_checksum, letters_of
from dipxl.model.names import name_key, without_id
from dipxl.model.powers import POWERS
from dipxl.model.problems import PRIVACY, Problem
from dipxl.model.words import listing
from dipxl.reading.cells.values import text
from dipxl.reading.sheets.renames import are_alike
from dipxl.reading.sheets.roster import Roster


def named_elsewhere(ledger: Ledger) -> Iterator[str]:
    """Yields each name as it is typed in any column of people, on any input sheet, but for the seats and Players."""
    for sheet, workings in ledger.workings.items():
        for field in workings.fields if sheet != "Players" and workings.is_read else ():
            is_a_seat = sheet == "Games" and field.name in ("Player", *POWERS)
            if field.holds == "player" and field.name in workings.columns and not is_a_seat:
                cells = (workings.values(first, workings.columns[field.name]) for first in workings.records)
                yield from filter(None, map(text, chain.from_iterable(cells)))


class _Marks:
    """Works out whom each Private mark on Players covers."""

    def __init__(self, ledger: Ledger, roster: Roster, former: Mapping[str, Sequence[str]], by_id: Collection[str]):
        self._ledger, self._roster, self._former, self._by_id = ledger, roster, former, by_id
        self._unlisted = [name for name in roster.first_met if name not in ledger.players]
        self._unlisted_by_key: dict[str, list[str]] = defaultdict(list)
        for name in self._unlisted:
            self._unlisted_by_key[letters_of(without_id(name))].append(name)
        self._active = {player for game in ledger.games for player in game.players}
        self._active.update(map(roster.shown, named_elsewhere(ledger)))

    def covered(self, player: Player, spellings: Sequence[str]) -> tuple[list[str], str]:
        """Returns the others whom a private player's row may mean, and what to tell the keeper, if anything."""
        name = player.name
        if renamed := [new for new, old in self._former.items() if name in old and new not in self._ledger.players]:
            return renamed, (
                f"{name} is marked Private, and the games that were published as his now have {listing(renamed)}, who "
                "is kept private too. Type the new name here, and the old one under Also known as."
            )
        keys = {key for each in spellings for key in forms_of(each)}
        alike = [other for key in sorted(keys) for other in self._unlisted_by_key.get(key, ())]
        if name in self._by_id or without_id(name) != name:
            alike = [other for other in alike if other not in self._roster.by_id.values()]
        if name in self._active or player.opening_rating is not None or player.opening_ladder:
            if not alike:
                return [], ""
            has_ids = any(other in self._roster.by_id.values() for other in alike)
            mend = (
                "Type the right one's id in this row, in a column headed Player ID."
                if has_ids
                else "If they are one, type the other spelling under Also known as; if not, give each a row here."
            )
            return alike, f"This Private row may mean {listing([name, *alike], 'or')}, so each is kept private. {mend}"
        alike = alike or [other for other in self._unlisted if are_alike(name, other)]
        meanwhile = f" Meanwhile {listing(alike)} is kept private." if alike else ""
        return alike, (
            f"{name} is marked Private, but no game has that name. If he plays under another, it would be published: "
            f"type it under Also known as.{meanwhile}"
        )


def _returned(ledger: Ledger, roster: Roster) -> Iterator[tuple[str, Player]]:
    """Yields each name that was forgotten and has been typed again, with the row that stands for it."""
    rows = {alias: each for each in ledger.players.values() for alias in each.aliases if is_checksum(alias)}
    for name in roster.first_met if rows else ():
        if name not in ledger.players and (row := rows.get(checksum_of(letters_of(name)))):
            yield name, row


def with_people(ledger: Ledger, roster: Roster, former: Mapping[str, Sequence[str]], by_id: Collection[str]) -> Ledger:
    """Returns the ledger with its people, and with a warning for each Private mark that is in doubt.

    `former` has the names under which players were published, and `by_id` those whose rows on Players have their ids.
    """
    marked = [each for each in ledger.players.values() if each.private]
    shared = {name_key(without_id(name)) for name in roster.by_id.values() if without_id(name) != name}
    namesakes = {name for name in roster.by_id.values() if name_key(without_id(name)) in shared}
    spellings = roster.spellings()
    private, problems = {each.name for each in marked}, []
    marks = _Marks(ledger, roster, former, by_id) if marked else None
    for player in marked:
        others, message = marks.covered(player, [player.name, *player.aliases]) if marks else ([], "")
        private.update(others)
        if message:
            problems.append(Problem("warning", player.spot, PRIVACY, message))
    for name, row in _returned(ledger, roster):
        private.add(name)
        message = (
            f"{name} was forgotten, as {row.name}, so he is kept private. If this is the same person, forget him "
            "again; if it is another, give him a row on Players."
        )
        problems.append(Problem("warning", roster.first_met[name], PRIVACY, message))
    people = {}
    for name in (*private, *namesakes, *former, *(name for name, his in spellings.items() if his[1:])):
        his = spellings.get(name, [name])
        people[name] = Person(
            name,
            spellings=tuple(each for each in his if not is_checksum(each)),
            former_names=tuple(former.get(name, ())),
            checksums=tuple(filter(is_checksum, his)),
            ids=tuple(each for each, holder in roster.by_id.items() if holder == name) if name in namesakes else (),
            is_private=name in private,
        )
    return ledger._replace(people=dict(sorted(people.items())), problems=(*ledger.problems, *problems))
