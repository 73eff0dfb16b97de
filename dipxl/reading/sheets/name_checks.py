"""This module warns of players' names that were probably not meant as they were read.

`doubtful_names` finds cells that are not one player's name at all. `lookalikes` finds pairs that may be one person:
they differ by an accent, a slip or word order, or one is a short form of the other.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from itertools import chain, combinations

from dipxl.model.circuits import FinalOrder
from dipxl.model.games import Game
from dipxl.model.names import unaccented
from dipxl.model.powers import ALL_CENTRES, POWER_OF, POWERS
from dipxl.model.problems import Problem, Spot
from dipxl.model.words import quoted
from dipxl.reading.cells.notation import has_stray_mark
from dipxl.reading.cells.slips import is_likely_slip, is_one_slip
from dipxl.reading.cells.values import word_key
from dipxl.reading.sheets.roster import Roster

# Cells that were read as one player's name, but were probably meant as something else.

_STAND_IN_WORDS = """
    unknown unknownplayer unk notknown anon anonymous tba tbc tbd vacant nobody noone noplayer unplayed notplayed
    empty blank open dummy neutral guest sub standby nmr x xx xxx 0
    none nil null bye absent noshow missing unfilled unassigned unoccupied unused unmanned vacancy placeholder
    notapplicable notused noname cd civildisorder anarchy bot computer aucun keiner nessun ninguno ingen
    inconnu personne unbekannt niemand vakant sconosciuto nessuno desconocido nadie onbekend okänd
"""
_STAND_INS = frozenset({"", *_STAND_IN_WORDS.split()})
#: These add nothing to one of those words, as in `empty seat`, `Dummy 2` or `CD (Italy)`.
_IDLE_WORDS = frozenset({"seat", "player", "position", "power", "country", "slot", *map(str.lower, POWERS)})
_BESIDE_A_STAND_IN = rf"(?i)\b(?:{'|'.join(sorted(_IDLE_WORDS))})\b|(?<![^ #(])[0-9]\b"
#: What stands in an empty cell, in just this case. Nan is a name, and NA may be someone's initials.
_LEFT_BY_PROGRAMS = frozenset({"nan", "NaN", "undefined", "na"})
_NOT_PLAYERS = frozenset({"draw", "won", "eliminated", "resigned", "dropped", "survived", *map(str.lower, POWERS)})
_DITTOS = frozenset({"ditto", "do.", "idem", "same", "same as above", "as above"})
_TITLES = frozenset({"mr", "mrs", "ms", "dr", "prof", "rev", "sir"})
_OTHER_STAND_IN = r"(?i)[\W_]*(?:n[/.] ?a|somebody #[0-9]+)[\W_]*|[(\[](?:none|na)[)\]]"
_DATE = r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{2,4}"
_REMARK = r"(.+?) ?[(\[]([^()\[\]]+)[)\]]"
_ROLE = r"(?i)sub(?:stitute)?\b|stand-?by|s/?b$|c\.?d\.?$|civil disorder|nmr|abandon|gm$|\?|(?:for|was|then) "
_BARE_FIGURE = r"(?i)(.+?)[ :=-]* ([0-9]{1,2})(?: ?(?:scs?|cent(?:re|er)s?))?"
#: As in v/d Berg.
_PARTICLE = r"(?<= )(?:[a-z]{1,3}/[a-z]{1,3}|\w/\w)\.?(?= )"
_FIGURE = r"(?i)\(([0-9]{1,2})(?: ?(?:scs?|cent(?:re|er)s?))?\)$"
_REPLACED = r"(?i)\b(?:replac(?:ed|es|ing|ement)|repl\.)"
_BETWEEN = r"[/\\|;,]| then "
#: An email address, or a nickname in quotation marks.
_ASIDE = r'\S+@\S+|["“][^"“”]*["”]'
_NOBODY = "Type ? for a player who is unknown, or - for nobody"
_MISPLACED = "Type the player here, and the rest in its own column"
_MOST_WORDS = 8
_LONGEST_NAME = 300


def _are_players(parts: list[str], roster: Roster) -> bool:
    """Return True if one part is a known player, and each of the rest could be a whole name. Sr. could not."""
    known = [bool(roster.find(part)) for part in parts]
    return any(known) and all(is_known or " " in part.strip() for is_known, part in zip(known, parts, strict=True))


def _is_several(name: str, roster: Roster) -> bool:
    """Return True if what was read as one name seems to be several players."""
    if re.search(_REPLACED, name):
        return True
    if len(parts := re.split(_BETWEEN, re.sub(_PARTICLE, "", name))) > 1:
        return _are_players(parts, roster) or ("," not in name and all(" " in part.strip() for part in parts))
    # A line break between two names has become a space. Those joined by & or `and` are a team.
    words = name.split()
    if len(words) > _MOST_WORDS or "&" in words or "and" in words:
        return False
    return any(_are_players([" ".join(words[:at]), " ".join(words[at:])], roster) for at in range(2, len(words) - 1))


def _advice(name: str, roster: Roster) -> str:
    """Return what the keeper should type in place of a doubtful name, or a blank if the name looks right."""
    words = name.lower().split()
    are_letters = "".join(words).isalpha()
    may_have_more = len(words) > 1 and not (are_letters and _IDLE_WORDS.isdisjoint(words))
    bare = word_key(re.sub(_BESIDE_A_STAND_IN, "", name)) if may_have_more else ""
    if word_key(name) in _STAND_INS or (bare and bare in _STAND_INS) or name in _LEFT_BY_PROGRAMS:
        return _NOBODY
    if name.lower() in _DITTOS:
        return "Type the name in full"
    if name.lower() in _NOT_PLAYERS:
        return _MISPLACED
    if len(words) > 2 and words[0].rstrip(".") in _TITLES and (plain := roster.find(name.partition(" ")[2])):
        return f"If he is {plain}, take out the title"
    if len(words) < 4 and are_letters and "then" not in words and "repl" not in name.lower():
        return ""
    if re.fullmatch(_OTHER_STAND_IN, name):
        return _NOBODY
    if re.fullmatch(_DATE, name):
        return _MISPLACED
    if (rest := " ".join(re.sub(_ASIDE, " ", name).split())) != name and (plain := roster.find(rest)):
        return f"If he is {plain}, type only that"
    if has_stray_mark(name):
        return "If the bracket is a mark, type it as (res F02), (out 1903) or (won)"
    if (figure := re.search(_FIGURE, name)) and int(figure[1]) <= ALL_CENTRES:
        return "If the figure is his centres, move it to the centres column"
    if _is_several(name, roster):
        return "For a replacement, type First Player > Second Player"
    if (figure := re.fullmatch(_BARE_FIGURE, name)) and int(figure[2]) <= ALL_CENTRES and _is_name(figure[1], roster):
        return "If the figure is his centres, move it to the centres column"
    remark = re.fullmatch(_REMARK, name) if name[-1] in ")]" else None
    is_aside = remark and (remark[2].islower() or remark[2].lower() in POWER_OF) and roster.find(remark[1])
    if remark and (is_aside or re.match(_ROLE, remark[2])):
        return "Move the bracket to Notes. For a replacement type First Player > Second Player, or Player > CD"
    return ""


def _is_name(start: str, roster: Roster) -> bool:
    """Return True if this is a known player, or looks like a name and does not begin a series such as Club Player 1."""
    if roster.find(start):
        return True
    numbered = sum(bool(roster.find(f"{start} {number}")) for number in range(ALL_CENTRES + 1))
    return " " in start and start.istitle() and numbered == 1


def doubtful_names(roster: Roster, listed: Container[str]) -> Iterator[Problem]:
    """Yield a warning for each name on the roster that looks like something else.

    Those in `listed` are known to be names.
    """
    for name, spot in roster.first_met.items():
        if name not in listed and len(name) <= _LONGEST_NAME and (advice := _advice(name, roster)):
            message = (
                f"All of {quoted(name)} was read as one player's name. {advice}. If it is one, list it on Players."
            )
            yield Problem("warning", spot, "doubtful names", message)


# Short forms of a name: a first name alone, an initial, a nickname, a middle name left out.

#: Groups of forms of one given name. A form that is only the start of another, as Wes is of Wesley, needs no entry.
_GIVEN_NAMES = """
    al alan allan allen, al albert bert, al alfred fred, alexander alex sandy sasha, andrew andy drew, anthony tony,
    barry baz, benjamin ben benny, bernard bernie, catherine katherine kathryn kathleen cathy kathy kate katie,
    charles charlie chuck chas, christopher chris kit, daniel dan danny, david dave davy, deborah debbie,
    donald don donnie, dorothy dot dottie, douglas doug, edward ed eddie ted ned, edmund ed, edwin ed, eugene gene,
    elizabeth liz lizzie beth betty, francis frank, frederick fred freddie, geoffrey jeffrey geoff jeff,
    gerald gerry jerry, harold hal harry, henry hank harry, isaac ike, jacob jake, james jim jimmy jamie,
    jennifer jen jenny, john jack johnny, jonathan jon jonny, joseph joe joey jo, kenneth ken kenny,
    lawrence laurence larry, leonard len lenny, louis lou, margaret maggie meg peggy, martin marty, matthew matt,
    michael mike mick mickey, nathaniel nathan nate, nicholas nicolas nick, patricia pat trish, patrick pat paddy,
    philip phillip phil, randall randolph randy, rebecca becky, richard rick dick rich ricky richie,
    robert bob bobby rob robbie, ronald ron ronnie, samuel sam sammy, stephen steven steve, susan sue susie,
    terence terrence terry, theodore ted theo, thomas tom tommy, timothy tim timmy, victoria vicky, vincent vince,
    walter walt wally, william bill billy will willy liam, zachary zach zack, francisco paco, jose pepe,
    giuseppe beppe, johannes hans, josef sepp, lars lasse, willem wim, hendrik henk, cornelis kees
"""
_GROUPS_OF: dict[str, set[int]] = defaultdict(set)
for _number, _group in enumerate(_GIVEN_NAMES.split(",")):
    for _name in _group.split():
        _GROUPS_OF[_name].add(_number)

_PLAIN_NAME = r"[^\W\d_]+(?:[ .'’-]+[^\W\d_]+){0,5}\.?"
_NOT_IN_A_NAME = frozenset({"and", "then", "jr", "sr", "ii", "iii", "iv"})
#: A short form that fits more names than this says too little about any of them.
_MOST_MATCHES = 3
#: The bearers of a commoner surname than this are not compared with one another.
_MOST_OF_A_SURNAME = 60
#: The start of a given name is a form of it only if it has this many letters.
_SHORTEST_NICKNAME = 3


def _are_two_given_names(one: str, other: str) -> bool:
    """Return True for names such as Tim and Tom, which are a letter apart but no slip."""
    is_same_length = len(one) == len(other)
    return is_same_length and one in _GROUPS_OF and other in _GROUPS_OF and not _are_forms_of_one_name(one, other)


def _are_forms_of_one_name(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if len(short) >= _SHORTEST_NICKNAME and long.startswith(short):
        return True
    return one in _GROUPS_OF and other in _GROUPS_OF and not _GROUPS_OF[one].isdisjoint(_GROUPS_OF[other])


def _middles_agree(one: Sequence[str], other: Sequence[str]) -> bool:
    if not one or not other:
        return True
    return len(one) == len(other) and all(a == b or a == b[0] or b == a[0] for a, b in zip(one, other, strict=True))


def _is_plain(name: str) -> bool:
    return name.replace(" ", "", 2).isalpha() or bool(re.fullmatch(_PLAIN_NAME, name))


def _short_form_pairs(names: Sequence[str], are_handles: bool) -> Iterator[tuple[str, str]]:
    """Yield pairs of a fuller name and a shorter. Among a site's handles, a name of one word is short for nothing."""
    words_of = {name: unaccented(name).replace(".", " ").split() for name in names if _is_plain(name)}
    by_surname: dict[str, list[str]] = defaultdict(list)
    matches: dict[tuple[str, ...], list[str]] = defaultdict(list)
    short = {tuple(words): name for name, words in words_of.items() if len(words) == 1 or min(map(len, words)) == 1}
    for name, words in words_of.items():
        if len(words) > 1 and _NOT_IN_A_NAME.isdisjoint(words):
            first, last = words[0], words[-1]
            if len(last) > 1:
                by_surname[last].append(name)
            if short and len(first) > 1 and len(last) > 1:
                initials = (*(word[0] for word in words[:-1]), last)
                alone = () if are_handles else ((first,), (last,), (first + last[0],))
                for form in short.keys() & {(first, last[0]), (first[0], last), initials, *alone}:
                    matches[form].append(name)
    for form, full_names in matches.items():
        if len(full_names) <= _MOST_MATCHES:
            yield from ((name, short[form]) for name in full_names)
    given = [name for name, words in words_of.items() if len(words) == 1 and words[0] in _GROUPS_OF]
    for pair in combinations(given, 2) if not are_handles else ():
        if not _GROUPS_OF[words_of[pair[0]][0]].isdisjoint(_GROUPS_OF[words_of[pair[1]][0]]):
            yield pair
    for same_surname in by_surname.values():
        for pair in combinations(same_surname, 2) if len(same_surname) <= _MOST_OF_A_SURNAME else ():
            one, other = words_of[pair[0]], words_of[pair[1]]
            if (one[0] == other[0] or _are_forms_of_one_name(one[0], other[0])) and _middles_agree(
                one[1:-1], other[1:-1]
            ):
                yield pair


# Names that may be one person.

_WORD = re.compile(r"[^\W_]+")
#: Shorter words are initials or labels, and one letter is all that tells Player A from Player B.
_SHORTEST_WORD = 3
_SHORTEST_NAME = 5
#: So many spellings one letter apart are a series, not slips.
_LARGEST_FAMILY = 8
#: With so many names of one word, they are a site's handles, and chance makes some of them alike.
_MANY_HANDLES = 150
#: They must also be more than one in so many of all the names.
_ONE_HANDLE_IN = 5
_SHORTEST_HANDLE = 8
#: A slip is seldom made so many times.
_OFTEN = 3


def _are_handles(names: Collection[str]) -> bool:
    """Return True if the names seem to be a site's user names, and not people's real ones."""
    single = sum(" " not in name for name in names)
    return single >= _MANY_HANDLES and single > len(names) / _ONE_HANDLE_IN


def _is_slip(one: str, other: str, is_whole_name: bool, are_handles: bool) -> bool:
    """Return True if two words that are one letter apart are likely to be the same word.

    The test is stricter for a name of one word, which has no other to vouch for it.
    """
    if are_handles and is_whole_name and (min(len(one), len(other)) < _SHORTEST_HANDLE or one[-2:] != other[-2:]):
        return False
    if is_whole_name or are_handles:
        return is_likely_slip(one, other)
    return not _are_two_given_names(one, other)


def lookalike_pairs(names: Collection[str], only_likely: bool = False) -> set[tuple[str, str]]:
    """Return the pairs of names that look alike, each in the order met.

    Names are filed by likeness, never compared all with all.
    """
    families: dict[str, list[str]] = defaultdict(list)
    spelled: dict[str, dict[str, str]] = defaultdict(dict)
    order, are_handles = {}, _are_handles(names)
    for place, name in enumerate(names):
        order[name] = place
        words = _WORD.findall(unaccented(name[:200]))
        joined = "".join(words)
        if joined:
            families[joined].append(name)
        if len(words) > 1:
            families[" ".join(sorted(words))].append(name)
        if len(joined) >= _SHORTEST_NAME:
            for at, word in enumerate(words):
                spelled[" ".join([*words[:at], "*", *words[at + 1 :]])][word] = name
    pairs = {
        pair for family in families.values() if 1 < len(family) <= _LARGEST_FAMILY for pair in combinations(family, 2)
    }
    slips = _slips({word for rest in spelled.values() if len(rest) > 1 for word in rest})
    for frame, rest in spelled.items():
        if len(rest) > 1:
            for word in rest.keys() & slips.keys():
                for other in slips[word] & rest.keys():
                    is_wanted = not only_likely or _is_slip(word, other, frame == "*", are_handles)
                    if is_wanted and order[rest[word]] < order[rest[other]]:
                        pairs.add((rest[word], rest[other]))
    return pairs


def _stems(word: str) -> set[str]:
    """Return the word, and all that it would be with one letter taken out."""
    if word.isalpha():
        return {word, *map("".join, combinations(word, len(word) - 1))}
    return {word, *(word[:at] + word[at + 1 :] for at, letter in enumerate(word) if not letter.isdigit())}


def _slips(words: set[str]) -> dict[str, set[str]]:
    """Return, for each word, the others that are one slip from it.

    Two such words have one of their `_stems` in common.
    """
    stems = {word: _stems(word) for word in words if len(word) >= _SHORTEST_WORD - 1}
    sizes = Counter(chain.from_iterable(stems.values()))
    shared = {stem for stem, size in sizes.items() if 1 < size <= _LARGEST_FAMILY}
    families: dict[str, list[str]] = defaultdict(list)
    for word, its_stems in stems.items():
        for stem in its_stems & shared:
            families[stem].append(word)
    slips: dict[str, set[str]] = defaultdict(set)
    for family in families.values():
        for one, other in combinations(family, 2):
            if max(len(one), len(other)) >= _SHORTEST_WORD and is_one_slip(one, other):
                slips[one].add(other)
                slips[other].add(one)
    return slips


def lookalikes(
    first_met: Mapping[str, Spot],
    listed: Container[str],
    games: Iterable[Game],
    apart: Container[str] = (),
    orders: Iterable[FinalOrder] = (),
) -> Iterator[Problem]:
    """Yield a warning for each pair of names that may be one person.

    Two names are known to be two people if they met in a game or in one of the `orders`, are both `listed` on Players,
    or are both in `apart` for having an id.
    """
    are_handles = _are_handles(first_met)
    slips = lookalike_pairs(first_met, only_likely=True)
    short = {pair for pair in _short_form_pairs(list(first_met), are_handles) if pair[::-1] not in slips} - slips
    pairs = [
        (one, other)
        for one, other in sorted(slips | short)
        if not (one in listed and other in listed) and not (one in apart and other in apart)
    ]
    played: dict[str, set[int]] = {name: set() for pair in pairs for name in pair}
    for game in games if pairs else ():
        for name in played.keys() & game.players:
            played[name].add(game.row)
    for at, order in enumerate(orders if pairs else (), 1):
        for name in played.keys() & {each.player for each in order.placings}:
            played[name].add(-at)  # No game has such a row.
    for usual, other in pairs:
        is_habit = are_handles and min(len(played[usual]), len(played[other])) >= _OFTEN
        if played[usual].isdisjoint(played[other]) and not is_habit:
            is_commoner = (usual, other) in slips and len(played[other]) > len(played[usual])
            if usual not in listed and (other in listed or is_commoner):
                usual, other = other, usual
            spot = first_met[usual]
            message = (
                f"{other} looks like {usual} ({spot.sheet}!{spot.cell}). If they are one person, mend the "
                f"spelling, or on Players give {usual} the Also known as {other}. If they are two, list both "
                "on Players."
            )
            yield Problem("warning", first_met[other], "look-alike names", message, names=(usual, other))
