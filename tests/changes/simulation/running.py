"""Has three people edit, update, send and merge their copies at random, and counts what the oracle finds wrong."""

import os
import pickle
import random
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager

import dipxl
from dipxl.changes.copies.copy import Copy
from dipxl.changes.copies.merge import merge_copies
from dipxl.changes.copies.wording import as_conflict
from dipxl.jobs import pipeline
from dipxl.reading.importers.opening import book_of
from tests.changes.simulation import oracle, workbooks
from tests.changes.simulation.club import Club

FAULTS = ("games lost", "games rated twice", "wrong cells", "merges that left errors", "lost pasts not told")
MERGES_IN_A_RUN = 10
_SERVER = """
import pickle, sys, dipxl
while data := pickle.load(sys.stdin.buffer):
    pickle.dump(dipxl.update_bytes(data).data, sys.stdout.buffer)
    sys.stdout.buffer.flush()
"""


@contextmanager
def earlier_release(folder):
    """A function that updates a workbook's bytes with the release that is unpacked in a folder."""
    environment, pipe = os.environ | {"PYTHONPATH": str(folder)}, subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", _SERVER], cwd=folder, env=environment, stdin=pipe, stdout=pipe) as old:

        def update(data):
            pickle.dump(data, old.stdin)
            old.stdin.flush()
            return pickle.load(old.stdout)

        try:
            yield update
        finally:
            pickle.dump(b"", old.stdin)


class Run:
    """One club's story. `counts` has the merges and what was wrong with them, and `log` says what happened."""

    def __init__(self, seed, old_update):
        self.dice, self._old_update = random.Random(seed), old_update
        self.club, self.counts, self.log = Club(self.dice), Counter(), []
        keeper, *deputies = self.club.people
        self.log.append(f"Layout: {keeper.headers}. From the earlier release: {keeper.is_behind}")
        self._update(keeper)
        for deputy in deputies:
            self._start_from(deputy, keeper)
        self._sent, self._first_games = [], keeper.games

    def _log_changes(self, before, after):
        self.log += [f"    - {game}" for game in before if game not in after]
        self.log += [f"    + {game}" for game in after if game not in before]

    def _update(self, person):
        person.updated(self._old_update(person.data) if person.is_behind else dipxl.update_bytes(person.data).data)

    @staticmethod
    def _start_from(person, other):
        """He drops his own copy, and goes on from another's."""
        person.headers, person.games, person.truth = other.headers, other.games, other.truth
        person.earlier, person.is_behind = [], person.is_behind and other.is_behind
        person.updated(other.data)

    def _merged(self, mine, theirs):
        """The merge, and the keys that it asked about for each Ref. Asked whether two games are one, he knows."""
        book, their_refs = book_of(mine.file, mine.data), workbooks.read(theirs.data)[2]
        copies = Copy(mine.file, book), [Copy(theirs.file, book_of(theirs.file, theirs.data))]
        answers, asked = {}, {}
        while True:
            merging = merge_copies(book, *copies, answers={theirs.file: answers})
            refs, questions = workbooks.read(merging.book.data)[2], {}
            about = [
                refs[each.old_row] if each.old_row >= 0 else their_refs[each.new_row] for each in merging.conflicts
            ]
            for ref, each in zip(about, merging.conflicts, strict=True):
                self.log.append(f"    {ref}? {as_conflict(each)}")
                if each.kind == "unsure":
                    questions[each.old_row, each.new_row] = (
                        "same" if refs[each.old_row] == their_refs[each.new_row] else "two"
                    )
                    asked.setdefault(refs[each.old_row], set()).add("question")
            if not questions:
                break
            answers |= questions
        for ref, each in zip(about, merging.conflicts, strict=True):
            key = "order" if each.kind == "moved" else each.header.replace("Austria Notes", "Notes")
            asked.setdefault(ref, set()).add(key)
        return merging, asked

    def _merge(self, mine, theirs):
        """Merges a copy into his, and counts what is wrong. Returns False if the story cannot go on."""
        self.log.append(f"{mine.file} {mine.author} merges {theirs.file} {theirs.author}")
        merging, asked = self._merged(mine, theirs)
        updated = book_of(mine.file, merging.book.data)
        outcome = pipeline.update(updated)
        headers, games, _ = workbooks.read(updated.data)
        verdict = oracle.judged(mine.truth, theirs.truth, games, asked)
        faults = verdict.faults + [("merges that left errors", str(e)) for e in outcome.problems if e.level == "error"]
        rated = sum("Result" in game and "Status" not in game for game in games)
        if not faults and not (summary := outcome.tables["Ratings"].summary).startswith(f"{rated} game"):
            faults.append(("games lost", f"The sheet has {rated} games to rate. {summary}"))
        self.counts.update(["merges", *(kind for kind, _ in faults)])
        self.counts["merges with a conflict"] += bool(asked)
        self.counts["merges with only needless conflicts"] += bool(asked) and not verdict.has_cause_to_ask
        self.counts["merges of a copy that was not updated"] += not theirs.is_updated
        self.counts["merges of a copy from the earlier release"] += theirs.is_behind
        self.log += [f"    FAULT: {kind}: {what}" for kind, what in faults]
        self.log += ["    NEEDLESS"] * (bool(asked) and not verdict.has_cause_to_ask)
        self._log_changes(mine.games, games)
        mine.truth = oracle.after_merge(mine.truth, theirs.truth, games, asked)
        mine.headers, mine.games, mine.earlier, mine.is_behind = headers, games, [], False
        mine.updated(updated.data)
        return not faults

    def _merge_with_no_past(self, mine, theirs):
        """The earlier release updates a copy of today's, and so starts its lineage again. The merge must say so."""
        theirs = theirs.sent()
        theirs.data = self._old_update(theirs.data)
        merging, _ = self._merged(mine, theirs)
        self.counts.update(["further merges with a lost past", *["lost pasts not told"] * (not merging.warnings)])
        self.log += ["    FAULT: lost pasts not told"] * (not merging.warnings)

    def _step(self):
        dice, club = self.dice, self.club
        person, other = dice.sample(club.people, 2)
        what = dice.choices(["edit", "tidy", "update", "send", "start", "merge"], [10, 2, 3, 1, 0.5, 8])[0]
        if what in ("edit", "tidy"):
            before = person.games
            getattr(club, what)(person)
            self.log.append(f"{person.file} {person.author}: {what}")
            self._log_changes(before, person.games)
        elif what == "update" and person.is_one_who_updates:
            self.log.append(f"{person.file} {person.author} updates")
            self._update(person)
        elif what == "send":
            self.log.append(f"{person.file} {person.author} sends copy {len(self._sent)}")
            self._sent.append(person.sent())
        elif what == "start" and other.is_updated:
            self.log.append(f"{person.file} {person.author} starts again from {other.file} {other.author}")
            self._start_from(person, other)
        elif what == "merge" and (person.is_one_who_updates or person is club.people[0] or dice.random() < 0.2):
            stale = [each for each in self._sent if (each.file, each.author) != (person.file, person.author)]
            if stale and dice.random() < 0.15:
                other = dice.choice(stale)
                self.log.append(f"Copy {self._sent.index(other)} turns up")
                self.counts["merges of a stale copy"] += 1
            self.log.append(f"(copy {len(self._sent)})")
            self._sent.append(other.sent())
            return self._merge(person, other)
        return True

    def play(self):
        """Plays the story to its end, or to its first fault."""
        while self.counts["merges"] < MERGES_IN_A_RUN:
            if not self._step():
                return self
        if self.dice.random() < 0.1:
            mine, theirs = self.club.people[:2]
            # A lineage that starts again from the very first games is as it first was, and so has lost nothing.
            if "\u2822" in workbooks.text(theirs.data) and theirs.games != self._first_games:
                self._merge_with_no_past(mine, theirs)
        return self
