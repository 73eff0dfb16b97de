"""This module reads the Maps sheet, lists the maps that dipxl knows itself, and tells which map a game is on."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from dipxl.model.columns import MAP_FIELDS
from dipxl.model.games import FEWEST_PLAYERS
from dipxl.model.grid import Cell, Grid
from dipxl.model.maps import FEWEST_POWERS, MOST_POWERS, STANDARD, Map
from dipxl.model.names import name_key
from dipxl.model.powers import POWER_OF, POWERS
from dipxl.model.problems import Problem
from dipxl.model.words import count, quoted
from dipxl.reading.cells.results import COUNTRY_CODES
from dipxl.reading.cells.slips import is_one_slip
from dipxl.reading.cells.values import Unreadable, needed_text, text, whole, word_key
from dipxl.reading.columns.headers import StatedMeanings
from dipxl.reading.columns.sheet import Sheet

#: Maps, by the key of each name that a map goes by.
Maps = Mapping[str, Map]

_USUAL = "; ".join(POWERS)
#: Names, powers, centres and centres to win. They are from the email judges' rules (data/info.* in jonmarkgo/njudge
#: on GitHub), but for the two-player maps and Empire's 59 centres (vDiplomacy) and Ancient Mediterranean's 34
#: (Ludopedia). None is where those give no total. A site may ask for more to win, as vDiplomacy does on Empire.
_COMMON = (
    ("Ancient Mediterranean; The Ancient Mediterranean; Ancient Med", "Carthage; Egypt; Greece; Persia; Rome", 34, 18),
    ("Colonial; Colonial Diplomacy", "Britain; China; France; Holland; Japan; Russia; Turkey", 58, 30),
    ("Crowded", f"{_USUAL}; Balkan; Lowland; Norway; Spain", 35, 18),
    (
        "Empire; Empire4; Fall of the American Empire IV",
        "British Columbia; California; Cuba; Florida; Heartland; Mexico; New York; Peru; Quebec; Texas",
        59,
        30,
    ),
    ("France vs Austria; FvA", "Austria; France", 34, 18),
    ("Germany vs Italy; GvI", "Germany; Italy", 34, 18),
    ("Hundred; Hundred3", "Burgundy; England; France", 17, 9),
    ("Loeb9", f"{_USUAL}; Norway; Spain", None, 20),
    (
        "Modern; Modern Diplomacy; Modern Diplomacy II",
        "Britain; Egypt; France; Germany; Italy; Poland; Russia; Spain; Turkey; Ukraine",
        64,
        33,
    ),
    ("Sail Ho; Sailho2", "East; North; South; West", 16, 9),
    ("Youngstown", f"{_USUAL}; China; India; Japan", 72, 37),
)
#: What may stand under Power for someone who did not play.
_ROLES = frozenset({"gm", "master", "gamesmaster", "gamemaster", "observer", "judge", "director", "?", "-"})
#: A power that is in this many games is no slip, and nor is one with fewer letters than this.
_OFTEN, _SHORTEST_SLIP = 3, 5
_STANDARD_NAMES = frozenset({"", "standard", "classic", "regular", "normal", "diplomacy", "none", "no"})


@lru_cache(maxsize=4096)
def power_key(typed: str) -> str:
    """Return the key by which a power is compared: the usual name of one of the seven, or a `name_key`."""
    return POWERS[POWER_OF[typed.lower()]] if typed.lower() in POWER_OF else name_key(typed)


@cache
def common_maps() -> Maps:
    """Return the maps that dipxl knows without a Maps sheet."""
    return {
        word_key(name): Map(names.partition(";")[0], tuple(sorted(powers.split("; "))), centres, to_win)
        for names, powers, centres, to_win in _COMMON
        for name in names.split("; ")
    }


def is_standard(variant: str) -> bool:
    """Return True if a Variant cell is blank, or names the standard game."""
    return word_key(variant) in _STANDARD_NAMES


def _read_powers(cell: Cell) -> tuple[str, ...]:
    typed = needed_text(cell)
    powers = tuple(filter(None, map(str.strip, re.split(";" if ";" in typed else "[,/]", typed))))
    if not FEWEST_POWERS <= len(powers) <= MOST_POWERS:
        found = count(len(powers), "power")
        raise Unreadable(f"This map has {found}. Type from {FEWEST_POWERS} to {MOST_POWERS}, with ; between them.")
    keys = list(map(power_key, powers))
    if twice := next((power for at, power in enumerate(powers) if keys[at] in keys[:at]), None):
        raise Unreadable(f"{quoted(twice)} is here twice. Name each power once.")
    return POWERS if set(keys) == set(POWERS) else powers


def read_maps(grid: Grid, problems: list[Problem], stated: StatedMeanings) -> dict[str, Map]:
    """Return the maps on the Maps sheet. A sheet without the headers Map and Powers is the keeper's own."""
    found: list[Problem] = []
    sheet = Sheet(grid, MAP_FIELDS, found, stated=stated)
    maps: dict[str, Map] = {}
    if not {"Map", "Powers"} <= sheet.columns.keys():
        return maps
    for at, row in sheet.rows():
        name = sheet.value(at, row, "Map", needed_text)
        if not name:
            if name == "" and text(row[sheet.columns["Powers"]]):
                sheet.report("error", at, "Map", "bad maps", "These powers have no Map. Type its name.")
            continue
        powers = sheet.value(at, row, "Powers", _read_powers)
        centres, to_win = (sheet.value(at, row, each, lambda cell: whole(cell, 1)) for each in ("Centres", "To win"))
        if word_key(name) in maps:
            sheet.report("error", at, "Map", "bad maps", f"{name} is already listed. Keep one row for each map.")
        elif centres and to_win and to_win > centres:
            sheet.report("error", at, "To win", "bad maps", f"{name} has only {centres} centres. Mend one figure.")
        elif powers:
            maps[word_key(name)] = Map(name, powers, centres, to_win or (centres and centres // 2 + 1))
    # No game is misread for want of a map: one that needs it has an error of its own.
    problems += (each._replace(level="warning") for each in found)
    return maps


def _in_order(power: str) -> list[str]:
    """Return a sort key that puts Power 2 before Power 10."""
    return [part.zfill(9) if part.isdecimal() else part for part in re.split(r"([0-9]+)", power.casefold())]


def mistaken_powers(
    powers: set[str], variant: str, known: Map | None, is_listed: bool, games_of: Mapping[str, int]
) -> set[str]:
    """Return those of a game's powers, by their keys, that are more likely mistakes than powers of another map.

    `known` is the map that its Variant names, and `is_listed` is True if that is from the Maps sheet. `games_of` counts
    each power's games on the sheet.
    """
    unusual = powers - set(POWERS)
    expected = {*POWERS, *(map(power_key, known.powers) if known else ())}
    if is_listed and known and not powers.isdisjoint(map(power_key, known.powers)):
        return powers.difference(map(power_key, known.powers))
    is_nearly_standard = is_standard(variant) and len(powers - unusual) >= FEWEST_PLAYERS
    if is_standard(variant) and len(powers) >= FEWEST_PLAYERS and set(map(str.upper, unusual)) <= COUNTRY_CODES:
        return unusual
    if is_nearly_standard and (variant or len(powers) <= STANDARD.size):
        return unusual
    if len(unusual) > 1 and not known:
        return unusual & _ROLES
    doubted = (
        power for power in unusual - expected - {"prussia"} if games_of[power] < _OFTEN and len(power) >= _SHORTEST_SLIP
    )
    # Balkans is as good as Balkan.
    slips = {
        power
        for power in doubted
        if any(is_one_slip(power, each.lower()) and power.rstrip("s") != each.rstrip("s") for each in expected)
    }
    return slips | (unusual & _ROLES)


def map_of(variant: str, powers: Sequence[str], known: Map | None, is_listed: bool) -> Map:
    """Return the map of a game whose rows name these powers. `known` is the map that its Variant names, if any."""
    keys = set(map(power_key, powers))
    if keys <= set(POWERS) and len(keys) >= FEWEST_PLAYERS and not is_listed:
        return STANDARD
    if known and keys <= set(map(power_key, known.powers)):
        return STANDARD if known.has_usual_powers and known.centres is None else known
    if keys <= set(POWERS) and (is_standard(variant) or not FEWEST_POWERS <= len(keys) < FEWEST_PLAYERS):
        return STANDARD
    name = variant if not is_standard(variant) else f"{len(keys)}-power map"
    found = Map(name, tuple(sorted(powers, key=_in_order)))
    return known._replace(powers=found.powers) if known and known.size == found.size else found


def map_without_powers(variant: str, seats: int, replaced: int, known: Map | None) -> Map:
    """Return the map of a game whose record names no powers. Each player has a seat, those replaced included."""
    powers = tuple(f"Seat {number}" for number in range(1, seats + 1))
    if known and not known.has_usual_powers:
        return known._replace(powers=powers, has_powers=False)
    if seats - replaced <= STANDARD.size and (is_standard(variant) or seats >= STANDARD.size):
        return STANDARD._replace(powers=powers, has_powers=False)
    return Map(variant if not is_standard(variant) else f"{seats}-player map", powers, has_powers=False)
