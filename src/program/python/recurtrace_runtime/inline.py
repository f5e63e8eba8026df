"""The code with which a rewritten function reports its own call and return.

Calling the runtime costs more than most recursive functions do. So where nothing is needed but an
event, the function stores that event's words itself, in the file that outlives a crash. The runtime
allows this for one depth at a time, by leaving a finished call in its caller's `below`. It is called
for all else: detail, exceptions, threads, a full file, and any value that is not yet a single word.
"""

from __future__ import annotations

import ast
import re

from . import channel, current, values

# Names with two underscores at both ends are not mangled inside a class.
PLACEHOLDER = re.compile(r"\$(\w+)")
# What stops a function from storing a word: a value without one, or the end of the file.
GIVING_UP = (LookupError, TypeError, ValueError)
# So that a program whose every string is new does not pay for words that it never uses again.
MOST_WORDS_OF_A_KIND = 4096

# The word of each value that has one, by its type. An integer is mostly its own word.
words: dict[type, dict[object, int]] = {kind: {} for kind in (int, str, bool, float, type(None))}
BUILT_INS = {
    "__recurtrace_state__": current.state,
    "__recurtrace_tail__": channel.tail,
    "__recurtrace_words__": words,
    "__recurtrace_giving_up__": GIVING_UP,
    "__recurtrace_type__": type,
    "__recurtrace_int__": int,
}

ENTERING = """
$call = $state.call.below
if $call is not None:
    try:
        $at = $tail.at
        {stores}
        $tail.word0[$at] = {first_word} - $state.call.site
    except $giving_up:
        $call = None
    else:
        $tail.at = $at + {length}
        $state.call = $call
        $state.entered = $call.number = $state.entered + 1
        $call.site = 0
if $call is None:
    $call = __recurtrace__.enter({function}, ({args}), True)
"""

LEAVING = """
if $call.is_inline and $call is $state.call:
    try:
        $at = $tail.at
        $tail.word0[$at] = {word}
    except $giving_up:
        __recurtrace__.leave($call, {result})
    else:
        $tail.at = $at + 1
        $state.call = $call.resumer
else:
    __recurtrace__.leave($call, {result})
"""


def _statements(template: str, **parts: object) -> list[ast.stmt]:
    """They have no lines, and so are given the line of the `def`."""
    tree = ast.parse(PLACEHOLDER.sub(r"__recurtrace_\1__", template.format(**parts)))
    for node in ast.walk(tree):
        for name in node._attributes:
            delattr(node, name)
    return tree.body


def _word(name: str) -> str:
    is_own_word = f"$type({name}) is $int and {name} > {channel.TOO_NEGATIVE}"
    return f"{name} if {is_own_word} else $words[$type({name})][{name}]"


def entering(function: int, params: list[str]) -> list[ast.stmt]:
    stores = (f"$tail.word{place}[$at] = {_word(name)}" for place, name in enumerate(params, 1))
    return _statements(
        ENTERING,
        stores="; ".join(stores),
        first_word=channel.call_word(function, len(params)),
        length=1 + len(params),
        function=function,
        args="".join(f"{name}, " for name in params),
    )


def leaving(has_result: bool) -> list[ast.stmt]:
    if has_result:
        return _statements(LEAVING, word=_word("$result"), result="$result")
    return _statements(LEAVING, word=channel.NO_VALUE, result="")


def give_word(value: object) -> bool:
    """Whether the value is a single word from now on. The caller holds the lock."""
    kind = type(value)
    known = words.get(kind) if type(kind) is type else None
    if known is None:
        return False
    if isinstance(value, int) and kind is int and not -(2**63) <= value <= channel.TOO_NEGATIVE:
        return channel.TOO_NEGATIVE < value < 2**63
    if isinstance(value, str) and len(value) >= values.SHORT_TEXT:
        return False
    if value in known:
        return True
    # As a key, 0.0 is -0.0 and a NaN is not itself.
    is_key = not isinstance(value, float) or abs(value) > 0
    if not is_key or len(known) == MOST_WORDS_OF_A_KIND:
        return False
    # The others use up fuel, which decides how later values are shown.
    text = (repr(value) + "\0").encode("utf-8", "replace")
    known[value] = channel.define(text, is_counted=kind not in (int, str))
    return True
