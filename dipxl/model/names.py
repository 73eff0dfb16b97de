"""How names of players, games and lists are compared and filed."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import count

_BOARDMAN = r"#? ?((?:19|20)?[0-9]{2})(?: ?[-–—‑] ?| )?([a-z]{1,2})"
_ORDINAL = r"(?:1[0-9]th|[02-9](?:1st|2nd|3rd|[04-9]th))"
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "ð": "d"})
_BRACKETS = r"\([^()]*\)|\[[^\[\]]*\]"
_PARTICLES = frozenset(
    {"von", "van", "ver", "vander", "der", "den", "de", "del", "della", "di", "da", "du", "des", "dos"}
    | {"la", "le", "st", "ste", "saint", "ten", "ter", "zu", "mac", "mc"}
)
_SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv", "esq"})
_ID = re.compile(r" \((?:ID|no\.) .+\)$")
_NOT_IN_A_SHEET_NAME = r"[\[\]:*?/\\]"
LONGEST_SHEET_NAME = 31
_MAC = re.compile(r"(?i:mc) ?(?=\w)|Mac ?(?=[A-Z])")


def name_key(name: str) -> str:
    """The key by which names are compared. It ignores case, spacing and Unicode form."""
    if name.isascii():
        return "".join(name.lower().split())
    return "".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).split())


def spaced_key(name: str) -> str:
    """A name's key with its spaces kept, so that `red goose` is not `redgoose`."""
    return " ".join(name.lower().split() if name.isascii() else map(name_key, name.split()))


def unaccented(name: str) -> str:
    """A name in lower case, without its accents."""
    if name.isascii():
        return name.lower()
    parts = unicodedata.normalize("NFKD", name.casefold().translate(_PLAIN_LETTERS))
    return "".join(part for part in parts if not unicodedata.combining(part))


def without_id(name: str) -> str:
    """A name without the id that tells a namesake apart: `Ann Able (ID 12)` gives `Ann Able`."""
    return _ID.sub("", name) if name.endswith(")") else name


def without_brackets(name: str) -> str:
    """A name without whatever is in brackets, such as a nickname. Blank if it has nothing else."""
    return re.sub(_BRACKETS, " ", name).strip()


def boardman(name: str) -> tuple[int, str] | None:
    """The year and letters of a Boardman number, or None for an ordinary name."""
    if name[:1].isalpha():
        return None
    lowered = name.lower()
    found = re.fullmatch(_BOARDMAN, lowered)
    if not found or (re.fullmatch(_ORDINAL, lowered) and not name.isupper()):
        return None
    year = int(found[1])
    if year < 100:
        year += 1900 if year >= 63 else 2000
    return year, found[2].upper()


def game_name(name: str) -> str:
    """A game's name as it is shown: `68 cf` is `1968CF`."""
    number = boardman(name)
    return f"{number[0]}{number[1]}" if number else name


def board_name(event: str, round_: str, board: str) -> str:
    """The name of a game that has only its place in an event: `Cup R1 B2`."""
    parts = (f"R{round_}" if round_.isdecimal() else round_, f"B{board}" if board.isdecimal() else board)
    return " ".join(filter(None, (event, *parts)))


def game_key(name: str) -> str:
    """The key by which games' names are compared: `68 cf` and `1968CF` have the same."""
    return name_key(game_name(name))


def sheet_name(list_name: str) -> str:
    """The name of a further list's sheet, which is as like the list's as Excel allows: `2025/26` gives `2025-26`."""
    units = re.sub(_NOT_IN_A_SHEET_NAME, "-", list_name).lstrip("' ").encode("utf-16-le", "replace")
    return units[: 2 * LONGEST_SHEET_NAME].decode("utf-16-le", "ignore").rstrip("' ") or "-"


def spare_names(name: str) -> Iterator[str]:
    """The names to try for a game whose own is taken: `42 (2)`, `42 (3)` and so on.

    The next number would not do, as someone is about to take it, and a Boardman number is not ours to give.
    """
    return (f"{name} ({number})" for number in count(2))


def is_spare_for(key: str, other: str) -> bool:
    """True if the first of two names' keys is that of one of the second's `spare_names`."""
    return key.endswith(")") and key.startswith(other) and bool(re.fullmatch(r"\([0-9]+\)", key[len(other) :]))


def _bare(text: str) -> str:
    plain = unaccented(text)
    return plain if plain.isalnum() else "".join(filter(str.isalnum, plain))


def surname(name: str) -> str:
    """The part of a name that it files under, with its particles: `von Metzke`, `St. Cyr`."""
    if "(" in name or "[" in name:
        name = without_brackets(name) or name
    before, comma, after = name.partition(",")
    if comma and before and any(_bare(word) not in _SUFFIXES for word in after.split()):
        return before  # Already written surname first.
    words = (before or name).split() or [name]
    while len(words) > 1 and _bare(words[-1]) in _SUFFIXES:
        words.pop()
    start = len(words) - 1
    # A capitalised first word is a given name, even Van or Del.
    while start > 0 and _bare(words[start - 1]) in _PARTICLES and (start > 1 or words[0].islower()):
        start -= 1
    return " ".join(words[start:])


@lru_cache(maxsize=1 << 17)
def filing_key(name: str, sort_as: str = "") -> tuple[str, str, str]:
    """The key that sorts names by surname, then in full. Its first item starts with the letter to file under.

    Mac and Mc file together ahead of M, so for them that item starts with `m` and a space.
    """
    under = sort_as or surname(name)
    mac = _MAC.match(under)
    first, _, rest = under[mac.end() if mac else 0 :].partition(",")
    filed = _bare(first) + (f" {_bare(rest)}" if rest else "")
    return f"m {filed}" if mac else filed, unaccented(name), name
