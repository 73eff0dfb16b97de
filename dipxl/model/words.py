"""Small pieces of English for messages and titles."""

from collections.abc import Iterable
from datetime import date

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def count(number: int, noun: str) -> str:
    """A number with its noun: `1 game`, `1,200 games`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(items: Iterable[str], last: str = "and", most: int = 12) -> str:
    """Some items as a list in a sentence: `A, B and C`. Many are cut short, with a count of the rest."""
    words = list(items)
    if len(words) > most:
        words[most:] = [f"{len(words) - most:,} more"]
    if len(words) < 2:
        return "".join(words)
    final = words.pop()
    return f"{', '.join(words)} {last} {final}"


def quoted(text: str) -> str:
    """A keeper's text inside a message, cut short if it is long."""
    return f'"{text if len(text) <= 60 else text[:57] + "..."}"'


def game_called(name: str, capital: bool = False) -> str:
    """A game's name inside a sentence. A bare number would be taken for a count, so it is `game 12`."""
    return f"{'Game' if capital else 'game'} {name}" if name.isdigit() else name


def day(when: date) -> str:
    """A date as `5 Mar 1972`, whatever the computer's language."""
    return f"{when.day} {MONTHS[when.month - 1]} {when.year}"


def figure(number: float) -> str:
    """A number to at most two decimal places, with no trailing zeros."""
    return f"{number:z.2f}".rstrip("0").rstrip(".")
