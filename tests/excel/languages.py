"""How the stand-in for Excel reads a number format in its own language, and what a cell then shows."""

import re
from datetime import timedelta
from typing import NamedTuple


class Language(NamedTuple):
    day: str = "d"
    month: str = "m"
    year: str = "y"
    point: str = "."
    red: str = "Red"
    black: str = "Black"

    def understood(self, code):
        """A format as the file would have it. A letter that means nothing is kept as text; a colour raises KeyError."""
        words = dict(zip((*self[:4], f"[{self.red}]", f"[{self.black}]"), (*"dmy.", "[Red]", "[Black]"), strict=True))

        def meaning(found):
            if found[0].startswith("["):
                return words[found[0]]
            return found[0] if found[0].startswith("_") else words.get(found[0], f"\\{found[0]}")

        return code if code in ("General", "@") else re.sub(r"\[\w+\]|_.|[^\W\d]|[.,]", meaning, code)

    def shown(self, number, code, zero):
        """A positive number under a format that was `understood`."""

        def part(found):
            if found[0][0] in "\\_[":
                return found[0][1] if found[0][0] == "\\" else ""
            if found[0][0] == "0":
                whole, _, decimals = found[0].partition(".")
                return f"{number:.{len(decimals)}f}".zfill(len(whole)).replace(".", self.point)
            codes = {"d": "%d", "dd": "%d", "m": "%m", "mm": "%m", "mmm": "%b", "yy": "%y"}
            return (zero + timedelta(number)).strftime(codes.get(found[0], "%Y"))

        return re.sub(r"\\.|_.|\[\w+\]|0+(\.0+)?|d+|m+|y+", part, code.partition(";")[0])


ENGLISH = Language()
LANGUAGES = {
    "French": Language("j", "m", "a", ",", "Rouge", "Noir"),
    "German": Language("t", "M", "j", ",", "Rot", "Schwarz"),
    "Italian": Language("g", "m", "a", ",", "Rosso", "Nero"),
    "Swedish": Language("d", "M", "å", ",", "Röd", "Svart"),
    "Finnish": Language("p", "k", "v", ",", "Punainen", "Musta"),
    "English in the Netherlands": Language("d", "m", "j", ","),
}
