"""Each name, signature, field, command and flag of each release is still there, and its records unpack as they did."""

import copy
import json
import pickle
import re
from functools import cache
from pathlib import Path

import pytest

import dipxl
from dipxl.model.released import all_values
from tests.promises.test_promises import ROOT, python

#: The public records that have gained fields since they were released.
GROWN = ["Column", "Difference", "Draw", "Imported", "Merged", "Table"]


@cache
def surface(source):
    return json.loads(python(source, source, Path(__file__).with_name("surface.py")))


@pytest.fixture
def then(releases, commit):
    return surface(releases[commit])


@pytest.fixture
def now():
    return surface(ROOT)


@pytest.mark.slow
def test_every_name_member_and_base_class_is_still_there(then, now):
    assert set(then["names"]) <= set(now["names"])
    for kind in ("members", "bases"):
        for name, had in then[kind].items():
            assert set(had) <= set(now[kind][name]), name


@pytest.mark.slow
def test_every_function_takes_what_it_took_and_needs_nothing_more(then, now):
    for name, had in then["functions"].items():
        has = now["functions"][name]
        assert has[: len(had)] == had and all(default is not None for *_, default in has[len(had) :]), name
        # The VBA that a workbook has imported passes every argument.
        assert has == had or not name.startswith("DIP_"), name


@pytest.mark.slow
def test_every_command_takes_what_it_took_and_needs_nothing_more(then, now):
    for command, had in then["commands"].items():
        has = now["commands"][command]
        for old, new in zip(*([each for each in some if not each["flags"]] for some in (had, has)), strict=True):
            assert old["takes"] == new["takes"] or (old["takes"], new["takes"]) == (None, "+"), command
            assert set(old["choices"]) <= set(new["choices"]), command
        old_flags, new_flags = ({flag: each for each in some for flag in each["flags"]} for some in (had, has))
        for flag, old in old_flags.items():
            assert old["takes"] == new_flags[flag]["takes"] and set(old["choices"]) <= set(new_flags[flag]["choices"])
        assert all(old_flags[flag]["is_required"] for flag, new in new_flags.items() if new["is_required"]), command


@pytest.mark.slow
def test_every_record_is_the_tuple_that_it_was(then, now):
    """If this fails, give the record that has gained a field the decorator `released_up_to`."""
    assert {name: now["records"][name] for name in then["records"]} == then["records"]
    for name, fields in then["records"].items():
        kind = getattr(dipxl, name)
        every = list(kind.__annotations__)
        record = kind(*every)
        assert (list(record), len(record), list(record._asdict()), record[-1]) == (
            fields,
            len(fields),
            fields,
            fields[-1],
        )
        assert record == tuple(fields) and [getattr(record, field) for field in every] == every


@pytest.mark.slow
def test_the_program_uses_every_command_flag_and_function(then):
    program = Path(__file__).with_name("program.py").read_text("utf-8")
    words = set(re.findall(r'"([^"]*)"', program))
    for command, arguments in then["commands"].items():
        calls = " ".join(re.findall(rf'command\("{command}".*', program))
        assert calls, command
        for each in arguments:
            assert "--help" in each["flags"] or any(f'"{flag}"' in calls for flag in each["flags"]) or not each["flags"]
            assert set(each["choices"]) - {"remove"} <= words, command
    assert all(re.search(rf"\b(dipxl|functions)\.{name}\b|{name}\(", program) for name in then["functions"])


@pytest.mark.parametrize("name", GROWN)
def test_a_later_field_is_kept_replaced_and_compared_like_any_other(name):
    kind = getattr(dipxl, name)
    every = tuple(kind.__annotations__)
    record, first, last = kind(*every), every[0], every[-1]
    assert all_values(record) == every and f"{last}='{last}'" in repr(record) and kind.__doc__
    for same in (copy.copy(record), pickle.loads(pickle.dumps(record)), record._replace(), kind._make(every)):
        assert type(same) is kind and all_values(same) == every and same == record and hash(same) == hash(record)
    assert all_values(record._replace(**{first: 1})) == (1, *every[1:])
    other = record._replace(**{last: 1})
    assert all_values(other) == (*every[:-1], 1) and other != record and len({record, other}) == 2
    with pytest.raises(AttributeError):
        setattr(record, last, 1)
