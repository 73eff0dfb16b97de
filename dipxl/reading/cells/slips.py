"""This module recognises slips of the keyboard, for catching a mistyped word and suggesting the right one."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from dipxl.model.names import unaccented

#: Letters that are put for one another by ear.
_SOUND_ALIKE = ("aeiouy", "ck", "cs", "sz", "mn", "vw", "fv", "dt", "gj")
#: A shorter word is one letter away from too many others for a slip to be told.
_SHORTEST_WORD = 4
#: In a word of up to this length, another first letter makes another word.
_SHORT_WORD = 5
#: In a word that is longer than this, a swap of the last two letters is a slip too.
_MIDDLING_WORD = 7
#: A word of this length may have two slips in it, if it is otherwise very like.
_LONG_WORD, _VERY_LIKE = 10, 0.9
#: A word of a phrase may be only the start of a header's word if it is this long, and any part of one if this long.
_SHORTEST_STEM, _SHORTEST_PART = 4, 6
_YEAR_DIGITS = 4
#: An event's name is filed by this many of its first characters.
_FILED_LENGTH = 100


def is_one_slip(first: str, second: str) -> bool:
    """Return True if two words differ by one letter added, dropped or changed, or by two neighbours swapped."""
    if first == second or abs(len(first) - len(second)) > 1:
        return False
    at = next((at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), None)
    if at is None:
        return True
    a, b = first[at:], second[at:]
    return a[1:] == b or a == b[1:] or a[1:] == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


def is_likely_slip(first: str, second: str) -> bool:
    """Return True if two words that are one slip apart are likely to be the same word.

    They are not if the letter is an initial, as in peterc, or makes another word.
    """
    short, long = sorted((first, second), key=len)
    at = next((at for at, (a, b) in enumerate(zip(short, long, strict=False)) if a != b), len(short))
    is_inside = 0 < at < len(long) - 1
    if len(short) < len(long):
        return is_inside or (at > 0 and long[at] == long[at - 1])
    if sorted(short) == sorted(long):
        return is_inside and (len(long) > _MIDDLING_WORD or at < len(long) - 2)
    return is_inside and any(short[at] in group and long[at] in group for group in _SOUND_ALIKE)


def _is_slip_for_event(typed: str, known: str) -> bool:
    """Return True if an event's name is one slip from another's. Another year or number makes another event."""
    if not is_one_slip(typed, known):
        return False
    mine, its = (re.sub(r"\D", "", each) for each in (typed, known))
    is_mangled_year = len(its) == _YEAR_DIGITS and (len(mine) != len(its) or sorted(mine) == sorted(its))
    return mine == its or is_mangled_year


def _stems(name: str) -> set[str]:
    """Return the start of a name, whole and less any one character. Names that are one slip apart share a stem."""
    start = name[:_FILED_LENGTH]
    return {start[:at] + start[at + 1 :] for at in range(len(start) + 1)}


class EventNames:
    """EventNames finds the event that a mistyped name was meant for, without comparing it with every one."""

    def __init__(self, names: Iterable[str]) -> None:
        self._places: dict[str, int] = {}
        self._by_stem: dict[str, list[str]] = {}
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        self._places.setdefault(name, len(self._places))
        for stem in _stems(name):
            self._by_stem.setdefault(stem, []).append(name)

    def meant_by(self, typed: str) -> str:
        """Return the first name that was added for which this is a slip, or a blank if there is none."""
        near = {name for stem in _stems(typed) for name in self._by_stem.get(stem, ())}
        return next(
            (name for name in sorted(near, key=self._places.__getitem__) if _is_slip_for_event(typed, name)), ""
        )


def is_near_miss(typed: str, word: str) -> bool:
    """Return True if a header or setting is more likely a slip for `word` than a word of the keeper's own."""
    if len(word) < _SHORTEST_WORD or len(typed) < _SHORTEST_WORD - 1:
        return False
    if len(word) >= _LONG_WORD and not is_one_slip(typed, word):
        return abs(len(typed) - len(word)) <= 2 and bool(closest(typed, [word], _VERY_LIKE))
    # Votes is not Notes, and Rate is not Date; but Gmae and Plyer are slips.
    is_another_word = len(typed) == len(word) <= _SHORT_WORD and sorted(typed) != sorted(word) and typed[0] != word[0]
    return is_one_slip(typed, word) and not is_another_word


def words_of(header: str) -> list[str]:
    """Return the words of a header in lower case, whether spaces, punctuation or capitals part them."""
    return re.findall(r"[a-z]+", unaccented(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:100])))


def has_phrase(words: list[str], phrase: str) -> bool:
    """Return True if a header's words include all those of a phrase, in any order, allowing for endings and slips."""

    def is_alike(word: str, stem: str) -> bool:
        if len(stem) >= _SHORTEST_PART:
            return stem in word or (is_one_slip(word, stem) and is_likely_slip(word, stem))
        return word.startswith(stem) if len(stem) >= _SHORTEST_STEM else word in (stem, f"{stem}s")

    return all(any(is_alike(word, stem) for word in words) for stem in phrase.split())


def closest(typed: str, words: Iterable[str], likeness: float = 0.7) -> str:
    """Return the most similar of the words, or a blank if none is close."""
    lowered = {word.lower(): word for word in words}
    found = get_close_matches(typed[:100].lower(), lowered, 1, likeness)
    return lowered[found[0]] if found else ""


def did_you_mean(typed: str, words: Iterable[str]) -> str:
    """Return a sentence that suggests the closest word, to add to a message; or a blank if none is close."""
    word = closest(typed, words)
    return f" Did you mean {word}?" if word else ""
