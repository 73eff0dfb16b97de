"""The files in exports/ are invented rows under the real fields of each program."""

from pathlib import Path

from dipxl.reading import loading
from dipxl.reading.importers.opening import source_of

EXPORTS = Path(__file__).parent / "exports"


def sample(name):
    return (EXPORTS / name).read_text(encoding="utf-8")


def source(text, name="file.txt"):
    return source_of(name, text.encode() if isinstance(text, str) else text)


def loaded(text, name="file.txt"):
    return loading.load(source(text, name))


def errors(text, name="file.txt"):
    return [each.message for each in loaded(text, name).problems if each.level == "error"]


def games(text, name="file.txt"):
    """The games of a file that has no error or warning."""
    ledger = loaded(text, name)
    assert [str(each) for each in ledger.problems if each.level != "note"] == []
    return ledger.games


def result(game):
    return game.map.short(game.sharers)
