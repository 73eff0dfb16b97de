"""Which importer a file goes to."""

from pathlib import Path

import pytest

from dipxl import Refusal
from dipxl.reading.importers import registry
from dipxl.reading.importers.importer import Confidence, File, Importer
from dipxl.reading.importers.opening import source_of
from tests.reading.importers.samples import games, result, sample, source

WIDE_DRAW = Path(__file__).with_name("judge-summary-wide-draw.txt").read_text(encoding="utf-8")
TABLE = "Game,Austria,England,France,Germany,Italy,Russia,Turkey,Result,Notes\nG,A1,B1,C1,D1,E1,F1,G1,T,"


@pytest.mark.parametrize("name", ["heron.txt", "heron.csv", "Pasted text"])
@pytest.mark.parametrize("above", ["", "From: judge@example.org\nSubject: heron\n\n"])
def test_the_commas_of_a_wide_draw_do_not_make_a_summary_a_table(name, above):
    [game] = games(above + WIDE_DRAW, name)
    assert (game.name, result(game)) == ("heron", "A/E/F/G/I/T")


@pytest.mark.parametrize("text", [f'{TABLE}"As sent:\n{WIDE_DRAW}"', f"Summary of game 1 through 20\n{TABLE}"])
def test_a_keepers_table_with_a_summarys_title_in_it_is_still_a_table(text):
    [game] = games(text)
    assert (game.name, result(game)) == ("G", "T")


class ClubXml(Importer):
    def identify(self, file):
        return Confidence.CERTAIN if "<club>" in file.start else Confidence.NO

    def extract(self, file):
        raise NotImplementedError


def test_a_programs_own_xml_outranks_the_refusal_of_xml():
    club = ClubXml()
    importers = (*registry.IMPORTERS, club)
    assert registry.surest(importers, File("a.xml", b'<?xml version="1.0"?><club></club>')) is club
    assert registry.surest(importers, File("a.xml", b'<?xml version="1.0"?><shop></shop>')) is not club


@pytest.mark.parametrize("name", ["a", "a.csv", "a.json", "a.xlsx", "a.ods"])
@pytest.mark.parametrize("data", [b"", bytes(range(256)), b"PK\3\4", b'{"rounds": ', b"[" * 99, b'"\0', b"\xff\xfe\0"])
def test_no_importer_raises_while_it_identifies(name, data):
    assert all(importer.identify(File(name, data)) in Confidence for importer in registry.IMPORTERS)


def test_a_refusal_lists_each_program_once():
    with pytest.raises(Refusal, match="the exports of DipTV, DBN, webDiplomacy and the WDD, judges' summaries and"):
        source("Dear Ann,\nthe game is over.\nYours\nBob")


def test_ballots_are_never_taken_for_another_programs_games():
    assert source_of("a.csv", sample("dbn-rows.csv").encode(), "Ballots").sheet_names() == ["Ballots"]
