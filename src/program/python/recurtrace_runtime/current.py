"""Which call is running, in each thread, and which one recurtrace takes to be running."""

from __future__ import annotations

import _thread
import os
import threading
from collections.abc import Callable
from typing import Any

from . import channel


class Call:
    __slots__ = (
        *("below", "caller", "depth", "is_inline", "is_running", "number", "resumer", "site"),
        *("thrown_at", "work", "yield_count", "yields"),
    )
    number: int
    # The number of a generator's or a coroutine's caller. Any other call's is its resumer.
    caller: int | None
    # Who is current again when it stops.
    resumer: Call
    depth: int
    # The last call or `return` that it reached.
    site: int
    # The line at which an exception left it, or 0.
    thrown_at: int
    # It stays 0 past the budget of detail.
    work: int
    is_running: bool
    yields: list[str] | None
    yield_count: int
    # An earlier callee, which the next one may reuse if it reports itself, as `inline.py` describes.
    below: Call | None
    # Whether it may report its own return.
    is_inline: bool


def _no_call() -> Call:
    call = Call()
    call.number = call.depth = call.site = call.work = 0
    call.below, call.is_inline = None, False
    return call


OUTSIDE = _no_call()


class OnlyThread:
    """Rewritten functions use this directly, for as long as the program has one thread."""

    __slots__ = ("call", "entered")
    call: Call
    # The calls that all threads have made.
    entered: int


class EachThread(threading.local):
    call = OUTSIDE


state = OnlyThread()
state.call, state.entered = OUTSIDE, 0
thread: OnlyThread | EachThread = state
# The number of the call that recurtrace takes to be current, or None if that is sure to be right.
_reported: int | None = None


def send(letter: str, number: int, payload: bytes = b"") -> None:
    """Sends an event about this thread's current call. The caller holds the lock."""
    global _reported
    if _reported is not None:
        running = thread.call.number
        if _reported != running:
            channel.send("S", running)
        _reported = None if thread is state else running
    channel.send(letter, number, payload)


def follow(call: Call, reported: int) -> None:
    """Makes a call current, after an event which told recurtrace that call `reported` is."""
    global _reported
    thread.call = call
    if _reported is not None or reported != call.number:
        _reported = reported
        call.below, call.is_inline = None, False


def switch_to(call: Call) -> None:
    """Makes a call current. recurtrace is told only if an event follows."""
    if thread is state:
        follow(call, state.call.number if _reported is None else _reported)
    else:
        thread.call = call


def forget_callees() -> None:
    """Makes the next call at every depth go through the runtime."""
    call = thread.call
    # A generator that an exception was thrown into may be its own resumer.
    for _ in range(state.entered):
        if call is OUTSIDE:
            break
        call.below, call = None, call.resumer
    OUTSIDE.below = None


def _expect_threads() -> None:
    global thread, _reported
    if thread is state:
        _reported = state.call.number if _reported is None else _reported
        thread = EachThread()
        thread.call, state.call = state.call, _no_call()


def _watched(start: Callable[..., Any]) -> Callable[..., Any]:
    def start_thread(*args: Any, **keywords: Any) -> Any:
        _expect_threads()
        return start(*args, **keywords)

    return start_thread


def install() -> None:
    for module in (vars(_thread), vars(threading)):
        for name in list(module):
            if name.lstrip("_") in ("start_new", "start_new_thread", "start_joinable_thread"):
                module[name] = _watched(module[name])
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=channel.fall_silent)
