"""This module reads a Result: who won or drew, in whatever words the keeper used.

`result_words.py` cuts the text into parts in every way that explains all of it: as players' names, as powers, as runs
of capital initials, and as words such as `wins` or `3-way draw`. Exactly one reading must make sense.

`read_result` reads the cell alone, and `read_sharers` weighs it with the rest of the game. `read_outcome` reads one
player's own Result, in one row per player.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from dipxl.model.games import Seat
from dipxl.model.grid import Cell
from dipxl.model.maps import STANDARD, Map
from dipxl.model.names import name_key
from dipxl.model.powers import INITIALS, POWER_OF, POWERS
from dipxl.model.words import listing, quoted
from dipxl.reading.cells.result_words import (
    MOST_TOKENS,
    NO_RESULT,
    OUTCOME_OF,
    ROLE_OF,
    Parse,
    Part,
    PowerWords,
    parses_of,
    power_words,
    tokens_of,
)
from dipxl.reading.cells.slips import did_you_mean
from dipxl.reading.cells.values import Unreadable, plain, text, word_key

# Whether the parts of a Result make sense together.

_NAMING = ("player", "power", "run")
#: After one of these, a letter is the next power of a list.
_JOINERS = frozenset({"/", "&", "+", "and", ",and"})


class ParsedResult(NamedTuple):
    """A ParsedResult is what a Result says.

    From `read_result`, one with no sharers is a draw among all the survivors.
    """

    sharers: tuple[int, ...]
    #: The size of draw that the cell states, if it does.
    size: int | None = None
    #: A word that was taken as a player's name, though it is also short for a power.
    doubt: str = ""
    is_conceded: bool = False
    #: A message, if the cell could have been meant another way.
    warning: str = ""


def _what_to_type(map_: Map) -> str:
    """Return the sentence that ends a message about a Result, with examples for this map."""
    if not map_.has_powers:
        return "Type the winner's name, or the names of those in the draw with / between them."
    if map_.has_usual_powers:
        return "Type the winner, such as France, or those in the draw, such as E/F/T."
    return f"Type the winner, such as {map_.powers[0]}, or those in the draw, such as {map_.short((0, 1))}."


def _between(parse: Parse, first: int, second: int) -> str:
    """Return the text between two parts, in lower case."""
    return "".join(part.text.lower() for part in parse[first + 1 : second])


def _naming_places(parse: Parse) -> list[int]:
    """Return the places of the parts that name a player or a power."""
    return [at for at, part in enumerate(parse) if part.role in _NAMING]


def _is_likely(parse: Parse) -> bool:
    """Return False if a letter that could be a word was taken as a power, though it continues no list of powers."""
    places = _naming_places(parse)
    for turn, at in enumerate(places):
        if parse[at].could_be_word:
            if turn == 0:
                return False
            joiner, last = _between(parse, places[turn - 1], at), parse[places[turn - 1]].text
            is_alike = len(last) == 1 and last.isupper() == parse[at].text.isupper()
            earlier = _between(parse, places[turn - 2], places[turn - 1]) if turn > 1 else joiner
            is_list = all(part.role == "link" for part in parse[places[turn - 1] + 1 : at])
            if joiner not in _JOINERS and not (is_list and is_alike and joiner == earlier):
                return False
    return True


def _is_broken_up(parse: Parse, role: str) -> bool:
    """Return True if those named are not in one list, as in `Turkey (R)` or `E/F draw, Turkey 2 centres`."""
    places = [at for at, part in enumerate(parse) if part.role == role]
    for first, second in pairwise(places):
        gap = parse[first + 1 : second]
        texts = [part.text.lower() for part in gap]
        if sum(map(texts.count, "([")) != sum(map(texts.count, ")]")):
            return True
        is_drawn_with = "with" in texts and any(part.role in ("draw", "size") for part in gap)
        if not is_drawn_with and any(part.role in ("draw", "size", "filler") for part in gap):
            return True
    return False


def _has_stray_digit(parse: Parse, named: list[Part]) -> bool:
    """Return True if a lone digit is unexplained. It can only be centres, where each of those named has a figure."""
    figures = [part.role for part in parse if part.role in ("figure", "digit")]
    has_unit = any(part.text.lower().startswith(("cent", "sc", "dots", "supply")) for part in parse)
    return "digit" in figures and (len(figures) < len(named) or not (has_unit or len(figures) > 1))


def _is_unclear_concession(parse: Parse) -> bool:
    """Return True if the one named may have given way, as in `England concession` or `concession by England`."""
    is_a_win = any(each.role == "win" for each in parse)
    for at, part in enumerate(parse):
        if part.role == "concession" and part.text.lower() == "conceded":
            return not is_a_win or _between(parse, at - 2, at) != "(" or at < 2
        if part.role == "concession" and not is_a_win:
            is_after_name = at > 0 and parse[at - 1].role in _NAMING
            return is_after_name or _between(parse, at, at + 2) in ("by", "of") or _between(parse, at - 2, at) == "'s"
    return False


def _meaning_of(parse: Parse, typed: str, map_: Map) -> ParsedResult | str:
    """Return what the parts say together, or the message for why they make no sense."""
    roles = {part.role for part in parse}
    if "conceded" in roles:
        at = [part.role for part in parse].index("conceded")
        giving, parse = {power for part in parse[:at] for power in part.numbers}, parse[at:]
        if giving & {power for part in parse for power in part.numbers}:
            return f"{quoted(typed)} names a power twice. {_what_to_type(map_)}"
    named = [part for part in parse if part.role in _NAMING]
    is_draw, is_conceded = bool(roles & {"draw", "size"}), bool(roles & {"concession", "conceded"})
    players = [power for part in named if part.role == "player" for power in part.numbers]
    powers = [power for part in named if part.role != "player" for power in part.numbers]
    sharers = tuple(sorted({*players, *powers}))
    sizes = {part.numbers[0] for part in parse if part.role == "size"}
    found = listing(map_.powers[power] for power in sharers)
    texts = {part.text.lower() for part in parse}
    if "run" in roles and (len(named) > 1 or not is_draw):
        why = "is unclear"
    elif len(set(players)) < len(players) or len(set(powers)) < len(powers):
        why = "names a power twice"
    elif players and powers and set(players) != set(powers) and (texts & {*"([:=", "as", "playing"} or " - " in typed):
        return f"In {quoted(typed)}, the players and the powers do not match. {_what_to_type(map_)}"
    elif is_draw and len(sharers) == 1:
        return f"{quoted(typed)} is a draw of one, {found}. Add the others in the draw, or type only the winner."
    elif ("win" in roles or is_conceded) and (is_draw or len(sharers) > 1):
        why = "is both a win and a draw"
    elif roles & {"figure", "digit"} and len(sharers) > 1 and not is_draw:
        why = "has figures, so it may not be a draw"
    elif (not sharers and not is_draw) or _is_unclear_concession(parse):
        why = "does not say who won"
    elif "filler" in roles and not is_draw and not is_conceded and "win" not in roles:
        why = "does not say whether this was a win or a draw"
    elif _is_broken_up(parse, "power") or _is_broken_up(parse, "player"):
        why = f"names {found}, but not in one list, so they may not all share"
    elif _has_stray_digit(parse, named):
        why = "has a number that could mean several things"
    elif len(sizes) > 1 or (sharers and sizes and sizes != {len(sharers)}):
        return f"{quoted(typed)} says {max(sizes)}-way but names {len(sharers)}: {found}. Mend one or the other."
    else:
        doubt = "".join(part.text for part in named if part.is_doubtful)
        return ParsedResult(sharers, min(sizes, default=None), doubt, is_conceded)
    return f"{quoted(typed)} {why}. {_what_to_type(map_)}"


# Reading one cell.

_NO_POWERS = PowerWords({}, frozenset(), {})


def read_result(typed: str, names: Mapping[str, int], map: Map = STANDARD) -> ParsedResult:
    """Read a Result cell, or raise Unreadable.

    `names` gives the power of each player who could share, by the key of each of his spellings.
    """
    key = name_key(typed)
    reading = _parsed(typed, tuple([pair for pair in names.items() if pair[0] in key]), map)
    if isinstance(reading, ParsedResult):
        return reading
    if word_key(typed) in NO_RESULT:
        reading = (
            f"{quoted(typed)} does not say who won. If the game is still being played, leave Result blank. "
            "If it ended without a result, set its Status to unrated."
        )
    elif re.search(r"(?i)\b(?:board ?top|tops?|topped)\b", typed):
        reading = (
            f"{quoted(typed)} says who topped the board, which is not a win. Type draw if all survivors shared, "
            "or name the winner or those in the draw."
        )
    raise Unreadable(reading)


@lru_cache(maxsize=2048)
def kind_of(typed: str) -> str:
    """Return `win` or `draw` for a Result that names nobody, such as `solo` or `3-way draw`; or else a blank."""
    tokens = tokens_of(typed)
    parses = parses_of(tokens, {}, _NO_POWERS) if len(tokens) <= MOST_TOKENS else None
    # TIE is also three powers, and the A of `A wins` is Austria.
    if (
        not isinstance(parses, list)
        or word_key(typed) == "conceded"
        or re.fullmatch(r"(?i)a (?:win|solo|victory)\W*", typed)
    ):
        return ""
    roles = {part.role for part in parses[0]}
    is_win, is_draw = bool(roles & {"win", "concession"}), bool(roles & {"draw", "size"})
    return "" if is_win == is_draw else "win" if is_win else "draw"


def is_only_a_kind(typed: str) -> bool:
    """Return True for a Result that names nobody: it is blank, or says only that there was a win or a draw."""
    return not word_key(typed) or bool(kind_of(typed))


def read_outcome(cell: Cell) -> str:
    """Read what became of one player, in one row per player.

    The answer is win, draw, share (a yes that does not say which), loss, survived, eliminated, left, void or a blank.
    """
    typed = plain(cell)
    outcome = OUTCOME_OF.get(name_key(typed).rstrip("."))
    # A bare concession does not say which side this player was on.
    if outcome is None and name_key(typed) != "concession":
        outcome = kind_of(typed) or None
    if outcome is None and (dated := re.fullmatch(r"(?i)(\D+?)(?: in)?[ (]+[sfw]?(?:19)?[0-9]{2}\)?", typed[:60])):
        outcome = OUTCOME_OF.get(name_key(dated[1]))
    if outcome is None:
        words = ("win", "draw", "loss", "survived", "eliminated", "resigned", "dropped")
        raise Unreadable(f"{quoted(typed)} is not a result.{did_you_mean(typed, words)} Type {listing(words, 'or')}.")
    return outcome


def outcome_or_none(cell: Cell) -> str | None:
    """Return what `read_outcome` makes of the cell, or None if it is unreadable."""
    with suppress(Unreadable):
        return read_outcome(cell)
    return None


@lru_cache(maxsize=2048)
def _parsed(typed: str, names: tuple[tuple[str, int], ...], map_: Map) -> ParsedResult | str:
    """Return the one reading of a Result, or the message for why there is not just one."""
    if not names and map_.has_usual_powers:
        listed = [POWER_OF.get(part.strip().lower(), -1) for part in typed.split("/" if "/" in typed else ",")]
        if -1 not in listed and len(set(listed)) == len(listed):
            return ParsedResult(tuple(sorted(listed)))
    tokens = tokens_of(typed)
    if len(tokens) > MOST_TOKENS:
        return f"{quoted(typed)} is too long for a Result. {_what_to_type(map_)}"
    parses = parses_of(tokens, dict(names), power_words(map_))
    if parses is None:
        return f"{quoted(typed)} can be read in too many ways. {_what_to_type(map_)}"
    if isinstance(parses, int):
        word, hint = tokens[parses], did_you_mean(tokens[parses], map_.powers)
        return (
            f"In this Result, {quoted(word)} is not a power, or a player in the game at its end.{hint} "
            f"{_what_to_type(map_)}"
        )
    judged = [(parse, _meaning_of(parse, typed, map_)) for parse in parses]
    sound = [(parse, meaning) for parse, meaning in judged if isinstance(meaning, ParsedResult)]
    if not sound:
        return next((meaning for parse, meaning in judged if _is_likely(parse)), judged[0][1])
    is_a_list = any(_words_taken_as_powers(parse) and _is_likely(parse) for parse, _ in judged)
    if (
        is_a_list
        and all(len(meaning.sharers) == 1 for _, meaning in sound)
        and not re.search(r"(?i)w[io]n|solo", typed)
    ):
        return f"{quoted(typed)} could be a draw, or a win with its season. {_what_to_type(map_)}"
    if any(_words_taken_as_powers(parse) for parse, _ in sound):
        return _power_or_word(sound, typed, map_)
    return _only_reading([reading for _, reading in sound], typed, map_)


def _words_taken_as_powers(parse: Parse) -> int:
    return sum(part.could_be_word for part in parse)


def _power_or_word(sound: list[tuple[Parse, ParsedResult]], typed: str, map_: Map) -> ParsedResult | str:
    """Choose among readings in which `a` or `F` is a power or a word.

    It is a power if it carries on a list, or if it has to be.
    """
    likely = [each for each in sound if _is_likely(each[0])]
    if not likely:
        # In `England agreed a draw` nothing else makes sense, but Austria still did not share.
        is_alone = all(len(reading.sharers) == 1 for _, reading in sound)
        unclear = f"{quoted(typed)} is a draw of one. Add the others in the draw, or type only the winner."
        return _only_reading([reading for _, reading in sound], typed, map_) if is_alone else unclear
    most = max(_words_taken_as_powers(parse) for parse, _ in likely)
    reading = _only_reading(
        [reading for parse, reading in likely if _words_taken_as_powers(parse) == most], typed, map_
    )
    is_after_comma = re.search(r"(?i), ?f ?['’]?[0-9]|, ?a (?:draw|tie)", typed)
    if isinstance(reading, ParsedResult) and most and len(likely) > 1 and is_after_comma:
        found = listing(map_.powers[power] for power in reading.sharers)
        warning = f"{quoted(typed)} was read as a draw among {found}. To be sure, type only those in the draw."
        return reading._replace(warning=warning)
    return reading


def _only_reading(readings: list[ParsedResult], typed: str, map_: Map) -> ParsedResult | str:
    """Return the reading if all of these name the same sharers, or else a message that gives the alternatives."""
    different = list({reading.sharers: reading for reading in readings}.values())
    if len(different) == 1:
        return different[0]
    choices = ("/".join(map_.powers[power] for power in each.sharers) or "all survivors" for each in different)
    return (
        f"{quoted(typed)} has two readings: {listing(choices, 'or')}. "
        "Type it another way, such as by the powers' initials with / between them."
    )


# Who shares in a game, by its Result, the marks on its players, and who survived.


def _named(powers: Sequence[int], seats: Sequence[Seat], map_: Map) -> str:
    """Return some powers in words or, in a game with no powers, their players."""
    if map_.has_powers:
        return listing(map_.powers[power] for power in powers) or "nobody"
    return listing(seats[power][-1].player for power in powers if seats[power]) or "nobody"


def read_sharers(
    typed: str, names: Mapping[str, int], seats: Sequence[Seat], centres: Sequence[int | None], map: Map = STANDARD
) -> ParsedResult:
    """Return who shares in a game, by its Result, the marks on its players and its centres; or raise Unreadable.

    With a blank Result and no marks, nobody shares. `names` is as for `read_result`.
    """
    marks = {power: seat[-1].fate for power, seat in enumerate(seats) if seat and seat[-1].fate in ("won", "drew")}
    marked = tuple(marks)
    if not typed:
        if marks and set(marks.values()) != {"won" if len(marks) == 1 else "drew"}:
            raise Unreadable(
                f"The marks on {_named(marked, seats, map)} make neither a win nor a draw. "
                "Mark one player (won), or two or more (draw)."
            )
        return ParsedResult(marked)
    try:
        reading = read_result(typed, names, map)
    except Unreadable:
        found = _unnamed_winner(typed, marked, centres, map) or _by_half_names(typed, names, seats, map)
        if not found:
            raise
        reading = found
    if not reading.sharers:
        # Marks settle who drew, unless the cell says DIAS and the centres can say who survived.
        is_marked = len(marks) > 1 and not ("dias" in typed.lower() and any(centres))
        reading = reading._replace(sharers=marked if is_marked else _survivors(seats, centres, reading.size, map))
        if len(reading.sharers) < 2 or reading.size not in (None, len(reading.sharers)):
            survivors = _named(reading.sharers, seats, map)
            raise Unreadable(f"The survivors are {survivors}, which is not {quoted(typed)}. Name the sharers.")
    if marks and (not set(marks) <= set(reading.sharers) or ("won" in marks.values()) != (len(reading.sharers) == 1)):
        raise Unreadable(
            f"{quoted(typed)} disagrees with the mark on {_named(marked, seats, map)}. Mend one or the other."
        )
    return reading


def _unnamed_winner(
    typed: str, marked: tuple[int, ...], centres: Sequence[int | None], map_: Map
) -> ParsedResult | None:
    """Read `solo` alone as the win of whoever is marked so, or holds enough centres."""
    enough = tuple(power for power, count in enumerate(centres) if count and map_.to_win and count >= map_.to_win)
    winners = marked or enough
    if len(winners) != 1 or kind_of(typed) != "win":
        return None
    return ParsedResult(winners, is_conceded="concession" in typed.lower())


def _half_names(seats: Sequence[Seat], map_: Map) -> Iterator[dict[str, int]]:
    """Yield the players' first names, and then their surnames, leaving out any that another in the game also has."""
    uses = Counter(word for seat in seats for stint in seat for word in set(map(name_key, stint.player.split())))
    taken = power_words(map_).power_of
    for end in (0, -1):
        halves = {name_key(seat[-1].player.split()[end]): power for power, seat in enumerate(seats) if seat}
        yield {
            half: power
            for half, power in halves.items()
            if uses[half] == 1 and len(half) > 1 and half.isalpha() and half not in taken and half not in ROLE_OF
        }


def _by_half_names(typed: str, names: Mapping[str, int], seats: Sequence[Seat], map_: Map) -> ParsedResult | None:
    """Read a Result that gives only first names or only surnames, as `Solo - Jack` does.

    The two are never mixed, since `Ann Baker` may be a stranger.
    """
    for halves in _half_names(seats, map_):
        words = [name_key(word) for word in re.findall(r"\w+|[^\w\s]", typed)]
        known = {*halves, *names, *power_words(map_).power_of}
        # Nor is `Ann France` two sharers.
        is_one_name = any(
            (one in halves or other in halves) and {one, other} <= known and one + other not in names
            for one, other in pairwise(words)
        )
        with suppress(Unreadable):
            if not is_one_name:
                return read_result(typed, {**halves, **names}, map_)
    return None


def _survivors(seats: Sequence[Seat], centres: Sequence[int | None], size: int | None, map_: Map) -> tuple[int, ...]:
    """Return the surviving powers whose player is still there. `size` is that of the draw, if the Result gives it."""
    played = [power for power, seat in enumerate(seats) if seat]
    fates = {power: seats[power][-1].fate for power in played}
    there = [power for power in played if fates[power] not in ("left", "eliminated") and centres[power] != 0]
    unsure = [power for power in there if not centres[power] and not fates[power]]
    if not unsure or (map_.centres and sum(count or 0 for count in centres) >= map_.centres):
        return tuple(power for power in there if power not in unsure)
    # In the end-of-game notation only those who went out are marked, and the rest survived.
    if size == len(there) or ("eliminated" in fates.values() and unsure == there):
        return tuple(there)
    such_as = ", such as E/F/T" if map_.has_usual_powers else ""
    raise Unreadable(
        f"This is a draw among all survivors, but nothing says whether {_named(unsure, seats, map_)} survived. "
        f"Name those in the draw{such_as}, or fill in the centres."
    )


# Two capitals that are the initials of a draw, and also the code of one country.

_CODES = {"AT": "Austria", "FR": "France", "GE": "Germany", "IT": "Italy", "TR": "Turkey"}
_CODE = re.compile(rf"\b(?:{'|'.join(_CODES)})\b")
#: These can only be codes.
_ONLY_CODES = frozenset({"AU", "DE", "EN", "GB", "RU", "TU", "UK"})
COUNTRY_CODES = _ONLY_CODES.union(_CODES)


def uses_initials(cells: Collection[Cell]) -> bool:
    """Return True if a column of Results shows that its keeper runs initials together, and uses no countries' codes."""
    words = {word for cell in set(cells) for word in re.findall(r"\w+", text(cell))}
    runs = (
        word for word in words if word not in _CODES and word.lower() not in POWER_OF and set(word) <= set(INITIALS)
    )
    has_lone_initial = any(text(cell) in tuple(INITIALS) for cell in set(cells))
    return words.isdisjoint(_ONLY_CODES) and (has_lone_initial or any(runs))


def doubt_of_code(typed: str, sharers: Sequence[int], is_initials_usual: Callable[[], bool]) -> str:
    """Return a message if a standard game's Result was read as a draw by two capitals that may be one power's code.

    `FR` alone is in no doubt if the rest of its column has initials, which `is_initials_usual` says.
    """
    for code in _CODE.findall(typed):
        both = sorted(map(INITIALS.index, code))
        is_alone = typed.strip(" .") == code
        if set(both) <= set(sharers) and (not is_initials_usual() if is_alone else len(sharers) > len(both)):
            return (
                f"{quoted(code)} was read as {listing(POWERS[power] for power in both)} in a draw, but it is also a "
                f"code for {_CODES[code]}. Type {_CODES[code]} if you meant that, or else {'/'.join(code)}."
            )
    return ""
