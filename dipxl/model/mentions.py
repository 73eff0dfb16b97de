"""Finds people's names in any text, however they are typed.

A name is found whatever its case, accents, spacing and punctuation, with its parts in either order, and with or without
its middle names. It is found only as whole words, so Ann Able is not in `Joann Ablett`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from hashlib import sha256
from itertools import pairwise
from typing import NamedTuple

from dipxl.model.names import unaccented, without_brackets, without_id
from dipxl.model.sheets import INPUT_SHEETS, SHEETS
from dipxl.model.words import MONTHS

#: In these scripts there are no spaces between words, so each character counts as one.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
#: It is slow to compile and few Updates need it, so it is left as text.
_WORD = rf"[{_UNSPACED}]|\d+|(?:[^\W\d_{_UNSPACED}][\u0300-\u036f\u00ad\u200b-\u200d]*)+"
#: How letters are written out by someone who cannot type them.
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "þ": "th"})
#: A name in the Latin alphabet that is shorter than this would be found by chance.
_SHORTEST = 3
#: No more than this many marks, besides spaces, stand between two words of one name.
_WIDEST_GAP = 3
#: A name that is known only by its checksum is looked for in runs of up to this many words.
_MOST_WORDS = 6
#: Up to this many keys are quicker to look for one by one than word by word.
_MOST_AT_A_GLANCE = 200
_CHECKSUM = r"#[0-9a-f]{12}"
_IN_BULLETINS = (
    "a all and any award beat best board boards by centres champion change club draw draws drew expected final first "
    "for from game games gains has he his issue ladder last leader less list loser loses loss lost made main map more "
    "new none not odd one out over pays peak place player players points pot power press rank rated rating ratings "
    "result round rule score second share skill ghost stake standard survival takes team teams the third took top "
    "tour victory was win winner wins with won year years novice amateur tactician strategist diplomat expert master "
    "grandmaster dipxl"
)


@lru_cache(maxsize=1 << 16)
def letters_of(text: str) -> str:
    """Returns the key by which a name is found: its letters and digits, in lower case and without accents."""
    return "".join(filter(str.isalnum, unaccented(text)))


class _Keys(dict[int, str | None]):
    """A table for `str.translate` that turns a text into the keys of its words, run together."""

    def __missing__(self, code: int) -> str | None:
        is_in_a_word = "".join(re.findall(_WORD, f"a{chr(code)}")) != "a"
        self[code] = key = (letters_of(chr(code)) or None) if is_in_a_word else None
        return key


_AS_KEYS = _Keys()
_CHOICES = (choice for sheet in INPUT_SHEETS.values() for field in sheet.fields for choice in field.choices)
#: dipxl writes these words itself, so one of them in a text says nothing of a player who has it for a handle.
_OWN_WORDS = frozenset(map(letters_of, (*_IN_BULLETINS.split(), *MONTHS, *SHEETS, *_CHOICES)))


def forms_of(name: str) -> set[str]:
    """Returns the key of each way in which a name may be written."""
    name = without_id(name)
    forms = {letters_of(name)}
    for spelling in (name, name.lower().translate(_SPELLED_OUT)):
        words = (without_brackets(spelling) or spelling).replace(",", " ").split()
        parts = list(filter(None, map(letters_of, words)))
        orders = [parts[at:] + parts[:at] for at in range(len(parts))]
        if parts[2:] and len(parts[0]) > 1 and len(parts[-1]) > 1:
            orders += [[parts[0], parts[-1]], [parts[-1], parts[0]]]
        # A number is no surname, so nobody writes it first: `1 player` is not Player 1.
        forms.update("".join(order) for order in orders if order[0] == parts[0] or not order[0].isdecimal())
    return forms - {""}


def is_distinctive(key: str) -> bool:
    """True if a name with this key would not be found in a text by chance."""
    is_long = len(key) >= _SHORTEST or (len(key) > 1 and not key.isascii())
    return is_long and not key.isdecimal() and key not in _OWN_WORDS


def checksum_of(key: str) -> str:
    """Returns what stands for a forgotten name's key. It is stored in keepers' files, so it must not change."""
    return f"#{sha256(key.encode(errors='replace')).hexdigest()[:12]}"


def is_checksum(alias: str) -> bool:
    return bool(re.fullmatch(_CHECKSUM, alias))


def _words(text: str) -> Iterator[tuple[int, int]]:
    """Yields where each word starts and ends. A capital after a small letter starts a word, as in `AnnAble`."""
    for found in re.finditer(_WORD, text):
        word, (start, end) = found[0], found.span()
        if word.istitle() or word.islower() or word.isupper():
            yield start, end
        else:
            capitals = (start + at for at in range(1, len(word)) if word[at].isupper() and word[at - 1].islower())
            yield from pairwise((start, *capitals, end))


class Mention(NamedTuple):
    """Where a name stands in a text, and what is to be put in its place."""

    start: int
    end: int
    instead: str


class NameFinder:
    """Finds some names in texts. It is false if it has none to find."""

    def __init__(self, sought: Mapping[str, str], spared: Iterable[str] = ()) -> None:
        """`sought` has what to put in place of each name, by its key or by that key's checksum.

        `spared` are other people's names, which are passed over whole even if a sought name is part of one.
        """
        self._sought = dict(sought)
        self._spared = set(map(letters_of, spared)) if sought else set()
        self._has_checksums = any(map(is_checksum, sought))
        self._beginnings = {key[:size] for key in (*sought, *self._spared) for size in range(1, len(key) + 1)}

    def __bool__(self) -> bool:
        return bool(self._sought)

    def _instead(self, key: str) -> str | None:
        return self._sought.get(key) or (self._sought.get(checksum_of(key)) if self._has_checksums else None)

    def _may_have_one(self, text: str) -> bool:
        """False if a glance shows that a text has none of the names, as most texts do."""
        if self._has_checksums or not 0 < len(self._sought) <= _MOST_AT_A_GLANCE:
            return bool(self._sought)
        return any(map(text.translate(_AS_KEYS).__contains__, self._sought))

    def mentions(self, text: str) -> Iterator[Mention]:
        """Yields each name in a text, from the left. Of two that start at one word, the longer is meant."""
        words, first = list(_words(text)) if self._may_have_one(text) else [], 0
        while first < len(words):
            key, longest, instead = "", first, None
            for last in range(first, len(words)):
                start, end = words[last]
                key += letters_of(text[start:end])
                is_apart = last > first and len("".join(text[words[last - 1][1] : start].split())) > _WIDEST_GAP
                may_be_a_name = key in self._beginnings or (self._has_checksums and last - first < _MOST_WORDS)
                if is_apart or not may_be_a_name:
                    break
                if key in self._spared:
                    longest, instead = last, None
                elif found := self._instead(key):
                    longest, instead = last, found
            if instead:
                yield Mention(words[first][0], words[longest][1], instead)
            first = longest + 1

    def first_in(self, text: str) -> str:
        """Returns the first name in a text as it is written there, or a blank."""
        return next((text[each.start : each.end] for each in self.mentions(text)), "")

    def replaced(self, text: str) -> str:
        """Returns a text with each name replaced."""
        for start, end, instead in reversed(list(self.mentions(text))):
            # A name may end in a bracket, as a namesake's does.
            end += text.count("(", start, end) > text.count(")", start, end) and text[end : end + 1] == ")"
            text = text[:start] + instead + text[end:]
        return text


NOBODY = NameFinder({})
