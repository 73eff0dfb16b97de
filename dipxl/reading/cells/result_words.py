"""This module has the words that a Result may hold, and cuts a Result into parts in every way that explains all of it.

`results.py` then judges which of those ways make sense.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from dipxl.model.maps import Map
from dipxl.model.names import name_key
from dipxl.model.powers import OTHER_NAMES, POWER_OF, POWERS

# The vocabulary. Every word is a key: in lower case, with no spaces.

#: What a part of a Result is. A `run` is initials that could also be one power, as FRA. A `link` may stand between two
#: sharers, and a `filler` may not. `conceded` is followed by the winner.
Role = Literal[
    "player", "power", "run", "draw", "win", "concession", "conceded", "size", "figure", "digit", "link", "filler"
]


def _keys(phrases: str) -> list[str]:
    return [name_key(phrase) for phrase in phrases.split(", ")]


_PHRASES: dict[Role, str] = {
    "draw": "draw, draws, drawn, drew, tie, tied, dias, d.i.a.s, stalemate, shared, share, shared win, joint win, "
    "shared victory, joint victory, joint winners, shared the win, share the win, all survivors, all the survivors, "
    "all surviving powers, all surviving players, all remaining powers, all remaining players, "
    "nulle, partie nulle, remis, unentschieden, patta, pareggio, empate, tablas, gelijkspel, remise, oavgjort",
    "win": "win, wins, won, winner, solo, solos, soloed, solo'd, soloes, won it, victory, victor, victorious, "
    "victoire, sieg, vittoria, victoria, overwinning, seger",
    "concession": "concession, conceded",
    "conceded": "conceded to, concede to, concedes to, concession to, conceded the game to, concedes the game to, "
    "all conceded to, all players conceded to, all others conceded to, other players conceded to, "
    "others conceded to, everyone conceded to, rest conceded to, board conceded to",
    "link": "and, by, for, between, among, amongst, as, the, of, with, in, agreed, game, playing, plus, "
    "winners, et, und, och, "
    "centres, centers, centre, center, sc, scs, dots, supply centres, supply centers, supply centre, supply center",
    "filler": "an, was, is, has, have, had, been, were, this, to, on, after, ended, ends, finished, over, "
    "it was, it is, it's, it ended, at time, at the, at the time limit, at end, "
    "declared, called, result, resulted, final, agree, agrees, agreement, mutual, voted, vote, votes, unanimous, "
    "unanimously, accepted, accept, passed, negotiated, settled, settle, adjudicated, awarded, forced, outright, "
    "reached, expired, time, timed, time limit, time out, time ran out, out of time, time's up, time up, "
    "by default, by forfeit, de la, stopped, the players, got, gets, ran out of time, "
    "took, takes, take, including, includes, involving, achieved, scored, goes, went, 's, ’s, year, end",
}
ROLE_OF: dict[str, Role] = {key: role for role, phrases in _PHRASES.items() for key in _keys(phrases)}
PUNCTUATION = frozenset(",;/&+-–—:.()[]!=|\\")
SEASONS = frozenset(_keys("s, f, w, sp, spr, spring, su, summer, fall, autumn, winter"))
SIZE_OF = {
    word: size
    for size, word in enumerate(_keys("one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve"), 1)
}
#: What may follow the size of a draw.
_SIZE_WORDS = ("ways", "way", "wd", "w", "players", "player", "powers", "power")
#: What keepers type for a game with no result; blank stands for a dash or a question mark.
NO_RESULT = frozenset(
    _keys(
        ", na, none, no result, tbd, tba, playing, in progress, ongoing, unfinished, abandoned, cancelled, canceled, "
        "void, unrated"
    )
)

_OUTCOMES = {
    "win": "win, won, wins, winner, solo, soloed, victory, victor, w, solo win, solo victory, won by concession, "
    "victoire, sieg, vittoria, victoria, winst, vinst",
    "draw": "draw, drew, drawn, tie, tied, dias, d, in draw, in the draw, shared",
    "share": "1, yes, y, true, ✓, ✔, oui, ja, sí",
    "loss": "loss, lost, lose, loses, loser, defeat, defeated, l, 0, no, n, false, non, nein, nee, nej, "
    "lost to solo, défaite, niederlage, sconfitta, derrota, verlies, förlust",
    "survived": "survived, survivor, survival, surv, survive, survives, surviving",
    "eliminated": "eliminated, elimination, elim, out",
    "left": "resigned, res, resign, dropped, drop, dro, dropped out, dropout, drop-out, quit, removed, rem, abandoned, "
    "replaced, left, cd, civil disorder, surrendered, booted, kicked",
    "void": "void",
    "": "playing, in progress, -, ",
}
#: What became of one player, in one row per player.
OUTCOME_OF = {key: outcome for outcome, phrases in _OUTCOMES.items() for key in _keys(phrases)}


class PowerWords(NamedTuple):
    """PowerWords holds the ways of writing one map's powers."""

    power_of: dict[str, int]
    #: The keys that are whole names, not short forms.
    full: frozenset[str]
    #: The capitals that may be run together, as in EFT.
    initials: dict[str, int]


@lru_cache(maxsize=256)
def power_words(map_: Map) -> PowerWords:
    """Return the ways of writing a map's powers.

    On another map than the standard, a power's first letter or first three stand for it if they fit no other.
    """
    full = {name_key(name): power for power, name in enumerate(map_.powers)}
    short: dict[str, int] = {}
    if map_.has_usual_powers:
        short = {name_key(word): power for word, power in POWER_OF.items()}
    elif map_.has_powers:
        starts = [(key[:size], power) for key, power in full.items() for size in (1, 3) if key[:size].isalpha()]
        uses = Counter(start for start, _ in starts)
        short = {start: power for start, power in starts if uses[start] == 1 and start not in ROLE_OF}
    for name, others in zip(POWERS, OTHER_NAMES, strict=True):
        if name.lower() in full:
            full = dict.fromkeys(map(name_key, others), full[name.lower()]) | full
    initials = {key.upper(): power for key, power in short.items() if len(key) == 1}
    return PowerWords(short | full, frozenset(full), initials)


def plain_words() -> set[str]:
    """Return each word of the letters a to z that a standard game's Result may hold, besides names and initials."""
    sizes = (f"{size}{word}" for size in list(SIZE_OF)[1 : len(POWERS)] for word in _SIZE_WORDS)
    keys = (*ROLE_OF, *map(name_key, POWER_OF), *sizes)
    return {word for key in keys if key.isascii() for word in re.findall("[a-z]+", key)}


# Cutting a Result into parts.

_TOKEN = r"\w+|[^\w\s]"
_SIZE = rf"([0-9]{{1,2}}|{'|'.join(SIZE_OF)})-?(?:{'|'.join(_SIZE_WORDS)})"
_YEAR = r"\.?['’]?(?:19)?[0-9]{2}[mrba]?"
_FIGURE = rf"['’]?[0-9]{{2}}(?:scs?)?|(?:{'|'.join(SEASONS)})?(?:19)?[0-9]{{2}}|[sfwa]19[0-9]{{2}}[mrba]?"
_NOUNS = frozenset({"draw", "tie", "dias", "stalemate", "win", "solo", "victory", "concession", "shared", "joint"})
_NOUNS |= {"vote", "voted", "negotiated", "forced", "time", "timed"}
_ADJECTIVES = frozenset({"british", "french", "german", "russian", "turkish"})
_LONGEST_NAME = 40
MOST_TOKENS = 400
_MOST_PARSES = 64


class Part(NamedTuple):
    """A Part is a word or phrase of a Result, with what it was taken for."""

    role: Role
    #: As typed, without its spaces.
    text: str
    #: The powers that it names, or the size that it states.
    numbers: tuple[int, ...] = ()
    #: True for a player whose name is also short for a power.
    is_doubtful: bool = False
    #: True for a power that could be a word instead: the article `a`, or `F` for Fall.
    could_be_word: bool = False


#: One way of cutting a whole Result into parts.
Parse = tuple[Part, ...]


def tokens_of(typed: str) -> list[str]:
    """Return the words, numbers and marks of punctuation in a Result."""
    return re.findall(_TOKEN, unicodedata.normalize("NFKC", typed))


def parses_of(tokens: list[str], names: Mapping[str, int], words: PowerWords) -> list[Parse] | int | None:
    """Return every way of cutting the tokens into parts.

    If there is none, return the place of the first token that nothing explains. If there are too many, return None.
    """
    before: dict[int, list[Parse]] = {0: [()]}
    for at in range(len(tokens)):
        for end, part in _parts(tokens, at, names, words) if at in before else ():
            before.setdefault(end, []).extend((*parse, part) for parse in before[at])
            if len(before[end]) > _MOST_PARSES:
                return None
    return before.get(len(tokens)) or max(before)


def _parts(tokens: list[str], at: int, names: Mapping[str, int], words: PowerWords) -> Iterator[tuple[int, Part]]:
    """Yield each part that could start at a token, after the place at which it would end."""
    token, text, is_name = tokens[at], "", False
    initials = tuple(words.initials.get(letter, -1) for letter in token)
    is_run = -1 not in initials and 1 < len(initials) == len(set(initials))
    longest: tuple[int, Part] | None = None
    for end in range(at + 1, min(len(tokens), at + _LONGEST_NAME) + 1):
        text += tokens[end - 1]
        key = name_key(text)
        is_short = key in words.power_of and key not in words.full
        if key in names:
            is_name = is_name or end == at + 1
            is_doubtful = (is_short and words.power_of[key] != names[key]) or (is_run and end == at + 1)
            yield end, Part("player", text, (names[key],), is_doubtful)
        if end > at + 1 and _is_spaced_out(tokens[at:end]):
            continue
        if key in words.power_of and not (is_short and key in names):
            longest = end, Part("power", text, (words.power_of[key],))
        elif (size := re.fullmatch(_SIZE, key)) and not _is_spaced_out(tokens[at : min(end, at + 2)]):
            longest = end, Part("size", text, (SIZE_OF.get(size[1]) or int(size[1]),))
        elif key in ROLE_OF and (end > at + 1 or not is_name or ROLE_OF[key] in ("draw", "win")):
            longest = end, Part(ROLE_OF[key], text)
    is_power = longest is not None and longest[1].role == "power"
    word = None if is_name else _as_a_word(tokens, at, is_power)
    if is_run and not is_name and not (longest and longest[1].role == "filler" and longest[0] > at + 1):
        # FRA, GER and ITA are three powers only as the whole of a draw. AFTER is a word only among capitals.
        if longest == (at + 1, Part("filler", token)) and not (len(tokens) > 2 and "".join(tokens).isupper()):
            longest = None
        yield at + 1, Part("run" if is_power else "power", token, initials)
    if word and not (longest and longest[0] > word[0]):
        yield word
        if longest and is_power:
            yield longest[0], longest[1]._replace(could_be_word=True)
    elif longest:
        yield longest


def _is_spaced_out(tokens: list[str]) -> bool:
    """Return True if the tokens must not be joined into one word: F R A is three powers, and 1 2 is not 12."""
    is_letters = all(len(token) == 1 and token.isalpha() for token in tokens)
    return len(tokens) > 1 and (is_letters or (tokens[-2].isdigit() and tokens[-1].isdigit()))


def _is_noun(words: list[str]) -> bool:
    """Return True if the word `a` may be the article of these words, as of `draw` or `Turkish solo`."""
    is_adjective = words[0] in _ADJECTIVES and len(words) > 1
    return words[1 if is_adjective else 0] in _NOUNS


def _as_a_word(tokens: list[str], at: int, is_power: bool) -> tuple[int, Part] | None:
    """Read a token as an article, a season with its year, a figure or a mark of punctuation, if it can be one."""
    token = tokens[at]
    word, after = token.lower(), [each.lower() for each in tokens[at + 1 : at + 4]]
    ahead = ["".join(after[:size]) for size in range(1, len(after) + 1)]
    if word == "a" and after and (_is_noun(after) or any(re.fullmatch(_SIZE, each) for each in ahead)):
        return at + 1, Part("filler", token)
    if word in SEASONS:
        for size, year in enumerate(ahead, 1):
            # In F 12, E 12, T 10 the figures are centres.
            is_centres = is_power and len(year) < 4 and year[:2].isdigit() and sum(map(str.isdigit, tokens)) > 1
            if re.fullmatch(_YEAR, year) and not is_centres and not (size > 1 and after[size - 2][0].isdigit()):
                return at + 1 + size, Part("figure", token + year)
    if is_power:
        return None
    if re.fullmatch(_FIGURE, word):
        return at + 1, Part("figure", token)
    if token in "'’" and after and re.fullmatch(_FIGURE, token + after[0]):
        return at + 2, Part("figure", token + after[0])
    if token in PUNCTUATION:
        return at + 1, Part("link", token)
    return (at + 1, Part("digit", token)) if token in tuple("123456789") else None
