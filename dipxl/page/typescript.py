"""Writes the TypeScript types of the page's jobs from their Python signatures, so that `tsc` checks every call.

    python -m dipxl.page.typescript

The types describe values as they arrive in the script, by way of the JSON of `calls`. Docstrings come along, and so
does a `#:` comment above a field. The text is laid out as biome would lay it out.
"""

import inspect
import json
import re
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from textwrap import indent
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from dipxl.page.calls import Reply
from dipxl.page.registry import JOBS, Job

TARGET = Path(__file__).parent / "web" / "src" / "generated.ts"

_HEADING = """\
// Written by `python -m dipxl.page.typescript` from the jobs in dipxl/page/registry.py. Do not edit it.
import type { Bytes } from "./engine/messages";
"""
_SIMPLE_TYPES = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    date: "string",
    bytes: "Bytes",
    object: "unknown",
}
_COMMENTED_FIELD = re.compile(r"^((?: +#: .*\n)+) +(\w+):", re.MULTILINE)


def _comment(text: str | None) -> str:
    lines = (text or "").splitlines()
    if len(lines) <= 1:
        return "".join(f"/** {line} */\n" for line in lines)
    return "/**\n" + "".join(f" * {line}".rstrip() + "\n" for line in lines) + " */\n"


def _braces(members: Sequence[str]) -> str:
    return "{\n" + "".join(indent(f"{member};\n", "  ") for member in members) + "}"


def _field_comments(record: type) -> dict[str, str]:
    """The `#:` comments of a class, by field. Python does not keep them, so they are read from its source."""
    found = _COMMENTED_FIELD.findall(inspect.getsource(record))
    return {field: re.sub(r"(?m)^ +#: ", "", lines) for lines, field in found}


class _Translator:
    """Turns Python's types into TypeScript's, and gathers an interface for each TypedDict that it meets."""

    def __init__(self) -> None:
        self._records: dict[str, type] = {}
        self.interfaces: dict[str, str] = {}

    def type_of(self, hint: Any) -> str:
        """Raises TypeError for a type that JSON would not carry as it is declared, such as a NamedTuple or Any."""
        return " | ".join(self._alternatives(hint))

    def _alternatives(self, hint: Any) -> list[str]:
        origin, arguments = get_origin(hint), get_args(hint)
        if origin in (Union, UnionType):
            return list(dict.fromkeys(found for each in arguments for found in self._alternatives(each)))
        if origin is Literal:
            return [json.dumps(value) for value in arguments]
        if origin in (list, Sequence) or (origin is tuple and arguments[-1] is ...):
            item = self._alternatives(arguments[0])
            return [f"({' | '.join(item)})[]" if len(item) > 1 else f"{item[0]}[]"]
        if origin is tuple:
            return [f"[{', '.join(map(self.type_of, arguments))}]"]
        if origin in (dict, Mapping) and arguments[0] is str:
            return [f"Record<string, {self.type_of(arguments[1])}>"]
        if is_typeddict(hint):
            return [self._interface(hint)]
        if hint in _SIMPLE_TYPES:
            return [_SIMPLE_TYPES[hint]]
        raise TypeError(f"{hint} cannot pass between Python and the page's script.")

    def _member(self, name: str, hint: Any, is_optional: bool) -> str:
        return f"{name}{'?' if is_optional else ''}: {self.type_of(hint)}"

    def _interface(self, record: Any) -> str:
        name: str = record.__name__
        if name not in self._records:
            self._records[name] = record  # Before its fields, since one of them may be of its own type.
            comments = _field_comments(record)
            members = [
                _comment(comments.get(field)) + self._member(field, hint, field in record.__optional_keys__)
                for field, hint in get_type_hints(record).items()
            ]
            docstring = inspect.cleandoc(record.__doc__ or "")
            self.interfaces[name] = f"{_comment(docstring)}export interface {name} {_braces(members)}\n"
        elif self._records[name] is not record:
            raise TypeError(
                f"Two types are called {name}, in {self._records[name].__module__} and {record.__module__}."
            )
        return name

    def job(self, name: str, job: Job) -> str:
        """A job's member of the interface Jobs. An argument that has a default may be left out."""
        hints = get_type_hints(job)
        _desk, *parameters = inspect.signature(job).parameters.values()
        given = [self._member(each.name, hints[each.name], each.default is not each.empty) for each in parameters]
        members = [
            f"given: {_braces(given) if given else 'Record<string, never>'}",
            f"value: {self.type_of(hints['return'])}",
        ]
        return f'{_comment(inspect.getdoc(job))}"{name}": {_braces(members)}'


def declarations(jobs: Mapping[str, Job] = JOBS) -> str:
    """The text of the TypeScript file."""
    translator = _Translator()
    translator.type_of(Reply)
    members = [translator.job(name, job) for name, job in jobs.items()]
    about = _comment("Every job by its name, with the arguments that it is given and the value that it returns.")
    interfaces = [text for _, text in sorted(translator.interfaces.items())]
    return "\n".join([_HEADING, f"{about}export interface Jobs {_braces(members)}\n", *interfaces])


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8", newline="\n")
