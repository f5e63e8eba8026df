"""Sends events to recurtrace. `recording/words.rs` and `run/channel.rs` describe the format."""

from __future__ import annotations

import mmap
import os
import struct
import threading

FOLDER = os.environ.pop("RECURTRACE_FOLDER")
HEADER_BYTES = 16
# Rewritten functions send their own calls if their arguments and their number fit a call's word.
MOST_ARGUMENTS, MOST_FUNCTIONS = 8, 3584
# A word above this stands for itself. Python works fastest on numbers of up to 30 bits.
TOO_NEGATIVE = -(1 << 29)
NO_VALUE, _UNWRITTEN, _TEXT = (tag << 32 for tag in (-2, -3, -512))
# The upper six bytes of a counted text's word, which were chosen to stand nowhere else in the file.
_COUNTED_TEXT = -0x61C8_8646_80B5 << 16
_COUNTED_MARK = struct.pack("<q", _COUNTED_TEXT)[2:]
_PADDING = [bytes(-length % 8) for length in range(8)]


class Tail:
    """The file in which events gather. `word2[at]` is `word0[at + 2]`, but needs no addition."""

    __slots__ = ("at", *(f"word{offset}" for offset in range(MOST_ARGUMENTS + 1)))
    # The first word that is not yet written.
    at: int
    word0: memoryview
    word1: memoryview


lock = threading.RLock()
tail = Tail()
_write = os.write
_texts = 0
# The counted words that nobody has asked about, and the byte up to which they were counted.
_counted, _counted_to = 0, HEADER_BYTES
_has_counted_texts = False


def _use(memory: mmap.mmap, pipe: int, sent: int) -> None:
    global _memory, _pipe, _counts, _blank
    _memory, _pipe, _counts = memory, pipe, memoryview(memory)[:HEADER_BYTES].cast("Q")
    words = memoryview(memory)[HEADER_BYTES:].cast("q")
    for offset in range(MOST_ARGUMENTS + 1):
        setattr(tail, f"word{offset}", words[offset:])
    memory[HEADER_BYTES:] = _blank = struct.pack("<q", _UNWRITTEN) * len(words)
    tail.at, _counts[0], _counts[1] = 0, sent, 2**64 - 1


def _start() -> None:
    pipe = os.open(os.environ.pop("RECURTRACE_PIPE"), os.O_WRONLY | getattr(os, "O_BINARY", 0))
    with open(os.path.join(FOLDER, "tail"), "r+b") as file:
        _use(mmap.mmap(file.fileno(), 0), pipe, _write(pipe, b"W" + bytes(8)))


def fall_silent() -> None:
    """A forked child would write over its parent's events."""
    _use(mmap.mmap(-1, len(_memory)), os.open(os.devnull, os.O_WRONLY), 0)


_memory: mmap.mmap
_pipe: int
# The bytes sent, and the bytes held, which we leave uncounted.
_counts: memoryview
_blank: bytes
_start()
_SIZE = len(_memory)
_TAGS = {letter: -ord(letter) << 32 for letter in "CDEFIKLNPRSTVX"}


def send(letter: str, number: int, payload: bytes = b"") -> None:
    """The caller holds the lock."""
    at, length = tail.at, len(payload)
    padded = payload + _PADDING[length & 7]
    start = at * 8 + 32
    end = start + len(padded)
    if end <= _SIZE:
        _memory[start:end] = padded
        tail.word1[at] = number
        tail.word0[at] = _TAGS[letter] + length
        tail.at = (end >> 3) - 2
    else:
        _flush(struct.pack("<qq", _TAGS[letter] + length, number) + padded)


def _flush(event: bytes) -> None:
    global _counted, _counted_to
    _counted, _counted_to = take_counted(), HEADER_BYTES
    data = _memory[HEADER_BYTES : HEADER_BYTES + tail.at * 8] + event
    rest = memoryview(data)
    while rest:
        rest = rest[_write(_pipe, rest) :]
    _memory[HEADER_BYTES:] = _blank
    tail.at = 0
    _counts[0] += len(data)


def discard_arguments() -> None:
    """Wipes what a rewritten function wrote of a call before it gave up."""
    start = HEADER_BYTES + tail.at * 8
    end = min(start + (MOST_ARGUMENTS + 1) * 8, _SIZE)
    _memory[start:end] = _blank[: end - start]


def call_word(function: int, count: int) -> int:
    """The first word of a call with `count` arguments, before its site is taken off."""
    return TOO_NEGATIVE - (function << 20 | count << 16)


def define(text: bytes, is_counted: bool) -> int:
    """The word that stands for a value from now on. There can be 65,536 of them."""
    global _texts, _has_counted_texts
    send("D", 0, text)
    _texts += 1
    _has_counted_texts |= is_counted
    return (_COUNTED_TEXT if is_counted else _TEXT) + _texts - 1


def take_counted() -> int:
    """How many words of counted texts were written since this was last asked."""
    global _counted, _counted_to
    if not _has_counted_texts:
        return 0
    start, _counted_to = _counted_to, HEADER_BYTES + tail.at * 8
    count, _counted = _counted + _memory[start:_counted_to].count(_COUNTED_MARK), 0
    return count
