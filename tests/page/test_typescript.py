"""The registry of the page's jobs, and the TypeScript types that are written from it."""

import subprocess
import sys
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

import pytest

from dipxl.page import typescript
from dipxl.page.registry import JOBS


class Branch(TypedDict):
    """A part of a tree."""

    #: How long it is,
    #: in metres.
    length: int | float | None
    twigs: list["Branch"]
    pruned: NotRequired[date]


class Pair(NamedTuple):
    left: int
    right: int


def job_returning(hint):
    def job(desk) -> hint: ...

    return job


def test_the_generated_file_is_up_to_date():
    written = typescript.TARGET.read_text(encoding="utf-8")
    assert written == typescript.declarations(), "Run python -m dipxl.page.typescript"


def test_the_script_calls_every_job():
    sources = [path for path in typescript.TARGET.parent.rglob("*.ts*") if path != typescript.TARGET]
    script = "".join(path.read_text(encoding="utf-8") for path in sources)
    assert [name for name in JOBS if f'"{name}"' not in script] == []


def test_a_job_is_declared_with_its_arguments_its_value_and_their_comments():
    def grow(desk, seed: bytes, years: int = 1) -> Branch:
        """Grow a tree."""

    text = typescript.declarations({"trees.grow": grow})
    job = """
  /** Grow a tree. */
  "trees.grow": {
    given: {
      seed: Bytes;
      years?: number;
    };
    value: Branch;
  };
"""
    record = """
/** A part of a tree. */
export interface Branch {
  /**
   * How long it is,
   * in metres.
   */
  length: number | null;
  twigs: Branch[];
  pruned?: string;
}
"""
    assert job in text and record in text


@pytest.mark.parametrize(
    ("hint", "expected"),
    [
        (None, "null"),
        (Literal["up", "down"] | None, '"up" | "down" | null'),
        (Sequence[Sequence[str | bool]], "(string | boolean)[][]"),
        (tuple[int, ...], "number[]"),
        (list[tuple[int, str | None]], "[number, string | null][]"),
        (Mapping[str, list[float]], "Record<string, number[]>"),
    ],
)
def test_a_type_is_declared_as_json_carries_it(hint, expected):
    assert f"value: {expected};" in typescript.declarations({"a.job": job_returning(hint)})


@pytest.mark.parametrize("hint", [Any, dict[str, Any], dict, dict[int, str], set[str], Pair])
def test_a_type_that_says_too_little_or_that_json_would_alter_is_refused(hint):
    with pytest.raises(TypeError, match="cannot pass"):
        typescript.declarations({"a.job": job_returning(hint)})


def test_two_types_may_not_share_a_name():
    namesake = TypedDict("Branch", {"manager": str})  # noqa: UP013
    with pytest.raises(TypeError, match="Two types are called Branch"):
        typescript.declarations({"a.job": job_returning(tuple[Branch, namesake])})


@pytest.mark.slow
def test_starting_imports_no_heavy_package():
    start = "import sys, dipxl.page.calls, dipxl.page.warming as warming; warming.warm_up(); print(*sys.modules)"
    ran = subprocess.run([sys.executable, "-c", start], capture_output=True, text=True, check=True)
    assert not {"openpyxl", "xlrd", "numpy", "pandas"} & set(ran.stdout.split())
