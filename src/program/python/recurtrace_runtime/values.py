"""Writes values as `recording/values.rs` reads them, without running any of the user's code."""

from __future__ import annotations

import enum
import functools
import marshal
import types
from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from .fields import fields_of

SCALARS = frozenset({float, bool, complex, type(None), range})
TEXTS = (str, bytes, bytearray)
# Types from the standard library whose own text is short and safe.
SELF_SHOWING = ("fractions", "decimal", "datetime", "pathlib", "array", "numpy")
BRACKETS: dict[Any, str] = {
    dict: "{}",
    list: "[]",
    tuple: "()",
    set: "{}",
    frozenset: "{}",
    deque: "[]",
    **{type(view): "[]" for view in ({0: 0}.keys(), {0: 0}.values(), {0: 0}.items())},
}
CALLABLES = (types.FunctionType, types.BuiltinFunctionType, types.MethodType, type)
DEEPEST, OBJECT_COST, CHARACTERS_PER_ITEM = 24, 8, 8
# Integers and strings below these sizes take no fuel when they stand alone.
SMALL, SHORT_TEXT = 10**100, 100
SMALL_INTEGERS = [b"%d\0" % number for number in range(1024)]
# recurtrace keeps all the digits of an integer of the first size. Python writes none past the second.
KEPT_BITS, MOST_BITS = 1400, 14_000
# How many starts of large containers are remembered, and the most bytes of each.
MOST_STARTS, LONGEST_START = 256, 1 << 16


class Fuel:
    """How much of one value is looked at: much at first, and little once a run has used its share."""

    def __init__(self, share: int, generous: int, sparing: int, digit_work: int) -> None:
        self.left, self.generous, self.sparing = share, generous, sparing
        # Finding a long integer's digits costs the square of its bits.
        self.digit_work = digit_work


# Variables have fuel of their own, so that recording them cannot change how an argument is shown.
argument_fuel = Fuel(1_000_000, 2000, 48, 3 * 10**12)
variable_fuel = Fuel(300_000, 500, 24, 10**12)

_digits = functools.lru_cache(maxsize=64)(repr)
# A search hands the same large containers to every call, and marshal tells that their first items
# are as they were far faster than we can. These are the text, the room left and the digit work.
_starts: dict[tuple[object, ...], tuple[str, int, int]] = {}
# By a container's id and the room, which differs for an argument and a variable: how many items it
# showed last, or 0 if marshal is no help. It is only a guess.
_shown_counts: dict[tuple[int, int], int] = {}


class Writer:
    """Writes one value, within a budget of items."""

    __slots__ = ("digit_work", "inside", "is_cut", "most_bits", "room", "unmarshalled")

    def __init__(self, room: int, most_bits: int) -> None:
        self.room, self.most_bits = room, most_bits
        self.is_cut = False
        self.inside: list[int] = []
        self.digit_work = 0
        # How many values it has met whose text marshal's bytes would not decide.
        self.unmarshalled = 0

    def write(self, value: Any) -> str:
        self.room -= 1
        kind: Any = type(value)
        method, base = _method_for(kind)
        return method(self, value, base)

    def integer(self, value: int, _: object) -> str:
        bits = value.bit_length()
        if bits <= KEPT_BITS:
            return repr(value)
        if bits > self.most_bits:
            self.is_cut = True
            return f"<{bits} bits>"
        self.digit_work += bits * bits
        return _digits(value)

    def scalar(self, value: object, _: object) -> str:
        return repr(value)

    def named(self, value: Any, base: object) -> str:
        self.unmarshalled += 1
        return str(vars(value).get("_name_") if base is enum.Enum else value.__name__)

    def self_showing(self, value: Any, kind: type) -> str:
        self.unmarshalled += 1
        return self.write(value.tolist()) if hasattr(kind, "tolist") else repr(str(value))[1:-1]

    def text(self, value: Any, base: Any) -> str:
        self.unmarshalled += base is not str
        most = max(self.room, 8) * CHARACTERS_PER_ITEM
        start = base.__getitem__(value, slice(most + 1))
        self.room -= len(start) // CHARACTERS_PER_ITEM
        if len(start) <= most:
            return repr(start)
        self.is_cut = True
        return f"{repr(start)[:-1]}…{repr(start)[-1]}"

    def opens(self, value: object) -> bool:
        """Whether its inside is written. If so, the caller must pop it from `inside`."""
        if id(value) in self.inside:
            return False
        if self.room <= 0 or len(self.inside) >= DEEPEST:
            self.is_cut = True
            return False
        self.inside.append(id(value))
        return True

    def record(self, value: object, kind: type) -> str:
        self.unmarshalled += 1
        is_open = self.opens(value)
        self.room -= OBJECT_COST
        text = f"\1{kind.__name__}"
        if is_open:
            fields = fields_of(value)
            self.is_cut |= not fields
            for name, field in fields.items():
                text += f"\5{name}\6{self.write(field)}"
            self.inside.pop()
        return text + "\2"

    def container(self, value: Any, base: Any) -> str:
        opening, closing = BRACKETS[base][0], BRACKETS[base][1]
        if not self.opens(value):
            return f"{opening}…{closing}"
        length = base.__len__(value)
        if length > self.room:
            text = self.start(value, base)
        elif base is dict:
            text = ",".join(self.entries(dict.items(value)))
        else:
            text = ",".join(self.items(base.__iter__(value)))
        # marshal puts a set's items in order.
        self.unmarshalled += opening == "{" and base is not dict
        self.inside.pop()
        if length == 1 and type(value) is tuple:
            text += ","
        return f"{opening}{text}{closing}"

    def start(self, value: Any, base: Any) -> str:
        """The first items of a container that has more than there is room for."""
        walk = dict.items if base is dict else base.__iter__
        place = id(value), self.room
        count, key = _shown_counts.get(place), None
        if count:
            try:
                first = marshal.dumps(list(islice(walk(value), count)))
            except ValueError:
                first = b""
            if 0 < len(first) <= LONGEST_START:
                key = first, base, self.room, len(self.inside), self.most_bits
                if known := _starts.get(key):
                    text, self.room, digit_work = known
                    self.digit_work += digit_work
                    self.is_cut = True
                    return text
        unmarshalled, digit_work = self.unmarshalled, self.digit_work
        parts = self.entries(walk(value)) if base is dict else self.items(walk(value))
        text, shown = ",".join(parts), len(parts) - 1
        if len(_starts) >= MOST_STARTS or len(_shown_counts) >= MOST_STARTS:
            _starts.clear()
            _shown_counts.clear()
        is_decided = unmarshalled == self.unmarshalled and (key is not None or count is None)
        _shown_counts[place] = shown if is_decided else 0
        if key and is_decided and shown == count:
            _starts[key] = text, self.room, self.digit_work - digit_work
        return text

    def items(self, items: Iterable[Any]) -> list[str]:
        parts, room = [], self.room
        for item in items:
            if room <= 0:
                self.is_cut = True
                parts.append("…")
                break
            if type(item) is int and -999_999_999 < item < 999_999_999 or type(item) is bool:
                room -= 1
                parts.append(repr(item))
            else:
                self.room = room
                parts.append(self.write(item))
                room = self.room
        self.room = room
        return parts

    def entries(self, entries: Iterable[tuple[Any, Any]]) -> list[str]:
        parts = []
        for key, item in entries:
            if self.room <= 0:
                self.is_cut = True
                parts.append("…")
                break
            parts.append(f"{self.write(key)}:{self.write(item)}")
        return parts


@functools.lru_cache(maxsize=256)
def _method_for(kind: type) -> tuple[Callable[[Writer, Any, Any], str], type]:
    """What writes a value of this type, and the type that it is written as."""
    if kind is int or kind in SCALARS:
        return (Writer.integer if kind is int else Writer.scalar), kind
    if issubclass(kind, enum.Enum):
        return Writer.named, enum.Enum
    for base in TEXTS:
        if issubclass(kind, base):
            return Writer.text, base
    if issubclass(kind, CALLABLES):
        return Writer.named, kind
    if kind.__module__ in SELF_SHOWING:
        return Writer.self_showing, kind
    for base in BRACKETS:
        if issubclass(kind, base):
            return Writer.container, base
    return Writer.record, kind


def show(value: Any, fuel: Fuel = argument_fuel) -> str:
    """The text of a value, with the mark and the true length after it if it was cut."""
    kind: Any = type(value)
    if kind is int and -SMALL < value < SMALL or kind is str and len(value) < SHORT_TEXT:
        return repr(value)
    if value is None or kind is bool or kind is float:
        fuel.left -= 1
        return repr(value)
    budget = fuel.generous if fuel.left > 0 else fuel.sparing
    writer = Writer(budget, MOST_BITS if fuel.digit_work > 0 else KEPT_BITS)
    try:
        text = writer.write(value)
    except (RuntimeError, TypeError, ValueError):
        # Another thread changed it, or there is no stack left to look at it.
        return "…\4"
    fuel.left -= budget - writer.room
    fuel.digit_work -= writer.digit_work
    if not writer.is_cut:
        return text
    base: Any = _method_for(kind)[1]
    return f"{text}\4{base.__len__(value) if base is str or base in BRACKETS else ''}"
