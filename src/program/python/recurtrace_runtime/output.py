"""Copies what the program writes to stdout, at the moment that it writes it."""

from __future__ import annotations

import builtins
import io
import os
import sys
from typing import Any

from .calls import added, report_position
from .channel import lock
from .current import send

is_muted = False
_print, _write, _open, _write_buffered = print, os.write, open, io.BufferedWriter.write
_STRING_BUFFER = 0xFFFF
_LINES = [" ".join(["%s"] * count) + "\n" for count in range(8)]
_PLAIN = frozenset({int, str})


class Tap(io.BufferedWriter):
    def write(self, data: Any) -> int:
        if is_muted:
            return len(data)
        with lock:
            report_position()
            send("P", 0, bytes(data))
            return _write_buffered(self, data)


class TextWrapper(io.TextIOWrapper):
    """Text that waited in a wrapper of the program's own would be seen in the wrong call.

    Its lines end as they do on Linux, so that a snapshot is the same on every system.
    """

    def __init__(self, buffer: Any, *args: Any, **keywords: Any) -> None:
        super().__init__(buffer, *args, **keywords)
        if isinstance(buffer, Tap):
            self.reconfigure(write_through=True, newline="\n")


def tapped_print(*values: object, **keywords: Any) -> None:
    """One write for a line of numbers and words, where `print` makes one for each."""
    stdout = sys.stdout
    if not keywords and type(stdout) is TextWrapper and _PLAIN.issuperset(map(type, values)):
        count = len(values)
        stdout.write(_LINES[count] % values if count < 8 else " ".join(map(str, values)) + "\n")
    elif type(keywords.get("file")) is io.StringIO:
        line = io.StringIO()
        _print(*values, **{**keywords, "file": line})
        keywords["file"].write(added(_STRING_BUFFER, line.getvalue()))
    else:
        _print(*values, **keywords)


def tapped_write(descriptor: int, data: Any) -> int:
    count = _write(descriptor, data)
    if descriptor == 1:
        with lock:
            report_position()
            send("P", 0, bytes(data)[:count])
    return count


def tapped_open(file: Any, mode: str = "r", *args: Any, **keywords: Any) -> Any:
    if file == "/dev/stdin" and os.name == "nt":
        return _open(0, mode, *args, **{**keywords, "closefd": False})
    if file not in (1, "/dev/stdout") or "r" in mode:
        return _open(file, mode, *args, **keywords)
    tap = Tap(io.FileIO(1, "w", closefd=False))
    return tap if "b" in mode else TextWrapper(tap, "utf-8")


def install() -> None:
    stdout = tapped_open(1, "w")
    vars(sys).update(stdout=stdout, __stdout__=stdout)
    vars(builtins).update(print=tapped_print, open=tapped_open)
    vars(io).update(TextIOWrapper=TextWrapper)
    vars(os).update(write=tapped_write, linesep="\n")
