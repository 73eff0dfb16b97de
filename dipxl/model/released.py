"""Keeps a public record the tuple that it was when it was released, so that a program can go on unpacking it."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

Record = TypeVar("Record", bound=tuple[Any, ...])


def all_values(record: tuple[Any, ...]) -> tuple[Any, ...]:
    """The value of each field of a record that is `released_up_to` some field, the later ones included."""
    return *record, *vars(record).values()


def released_up_to(last: str) -> Callable[[type[Record]], type[Record]]:
    """A decorator for a NamedTuple that has gained fields after `last`, the last that it was released with.

    The later fields are given, read, replaced and compared like the others, but they are no items of the tuple: `len`,
    unpacking, `_fields` and `_asdict` leave them out. `os.stat_result` has grown in the same way.
    """

    def shortened(whole: Any) -> type[Record]:
        size = whole._fields.index(last) + 1
        later = whole._fields[size:]

        def as_whole(record: Any) -> Any:
            return whole._make(all_values(record))

        def make(cls: Any, values: Iterable[Any]) -> Any:
            return cls(*values)

        def new(cls: Any, *values: Any, **named: Any) -> Any:
            given = whole(*values, **named)
            record = tuple.__new__(cls, given[:size])
            vars(record).update(zip(later, given[size:], strict=True))
            return record

        def replace(record: Any, /, **changes: Any) -> Any:
            return type(record)(*as_whole(record)._replace(**changes))

        def is_equal(record: Any, other: object) -> Any:
            if type(other) is type(record) and vars(other) != vars(record):
                return False
            return tuple.__eq__(record, other)

        def refuse(record: Any, name: str, value: object) -> None:
            raise AttributeError(f"{name} cannot be set: use _replace")

        members = {
            # These hide the NamedTuple's own readers, which would look for the later fields among the items.
            **dict.fromkeys(later),
            **{name: getattr(whole, name) for name in ("__module__", "__doc__", "__annotations__")},
            **dict.fromkeys(("_fields", "__match_args__"), whole._fields[:size]),
            **dict.fromkeys(("_replace", "__replace__"), replace),
            "_make": classmethod(make),
            "__new__": new,
            "__getnewargs__": all_values,
            "__repr__": lambda record: repr(as_whole(record)),
            "__eq__": is_equal,
            "__ne__": object.__ne__,
            "__hash__": tuple.__hash__,
            "__setattr__": refuse,
        }
        return cast("type[Record]", type(whole.__name__, (whole,), members))

    return shortened
