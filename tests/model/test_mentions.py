"""Finding names in text. The glance that passes over most texts must never pass over a name."""

from random import Random

import pytest

from dipxl.model.mentions import NameFinder, forms_of

NAMES = ("Ann Able", "Zoë Großmann", "Søren Æbel", "Ольга Йорк", "山田 太郎", "김 민수", "Σίσυφος Ίων")
#: Marks, and signs that turn into letters when text is normalised.
BETWEEN = (" ", "", ", ", "™ ", "℃", "¦", "—", "\u00a0", "\u00ad", "\u200b", "\u0301", "・", "_", "²", "ﬁ", "\n", "✓")


def finders():
    """Two finders of the same names. One that has very many more takes no glance, and goes through every word."""
    sought = {key: "X" for name in NAMES for key in forms_of(name)}
    return NameFinder(sought), NameFinder(sought | {f"nobody{number}": "Y" for number in range(1000)})


@pytest.mark.parametrize("typed", ["Ann™ Able", "ＡＮＮ ＡＢＬＥ", "Zoe\u0308 GROSSMANN", "Soeren Aebel", "山田・太郎"])
def test_a_name_is_found_among_signs_that_are_not_ascii(typed):
    assert finders()[0].replaced(f"¦✓ {typed} — won") == "¦✓ X — won"


def test_the_glance_changes_nothing_that_is_found():
    (glancing, thorough), dice, found = finders(), Random(1972), 0
    for _ in range(3000):
        words = [*dice.choice(NAMES).split(), dice.choice(NAMES).split()[0]]
        dice.shuffle(words)
        text = "".join(dice.choice([word, word.upper(), word.lower()]) + dice.choice(BETWEEN) for word in words)
        assert list(glancing.mentions(text)) == list(thorough.mentions(text)), text
        found += bool(thorough.first_in(text))
    assert found > 1000
