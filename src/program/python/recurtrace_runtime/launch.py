"""Runs a rewritten program as `python3 FILE` would, and reports what ends it."""

from __future__ import annotations

import ast
import builtins
import gc
import os
import re
import sys
import threading
import types
from typing import Any

from . import calls, current, detail, inline, output, rewrite, survey, values
from .channel import lock
from .current import send
from .files import FILES, LINES_BEFORE, PACKAGE, SEARCH_PATH, read
from .sites import SourceMap

# Frames above the user's recursion limit, for looking at values.
SPARE_FRAMES = 100
_set_real_limit = sys.setrecursionlimit


def set_recursion_limit(limit: int) -> None:
    _set_real_limit(
        min(limit + calls.frames_below + SPARE_FRAMES, 2**31 - 1) if limit > 0 else limit
    )
    if limit < calls.recursion_limit:
        current.forget_callees()
    calls.recursion_limit = limit


def report(error: BaseException) -> None:
    steps, step, depth = [], error.__traceback__, 0
    while step:
        depth += 1
        if step.tb_frame.f_code.co_filename in LINES_BEFORE:
            steps.append(step)
        step = step.tb_next
    line = detail.line_of(steps[-1]) if steps else 0
    # An exception of the user's own may have a `__str__` that prints.
    has_own_text = isinstance(type(error).__str__, types.FunctionType)
    words = BaseException.__str__(error) if has_own_text else str(error)
    # A `KeyError` may quote a node, whose module and address tell a student nothing.
    words = re.sub(r"<(?:\w+\.)*(\w+) object at 0x\w+>", r"<\1 object>", words)
    text = type(error).__name__ + (f": {words}" if words else "")
    kinds = {SystemExit: "x", RecursionError: "r", MemoryError: "m"}
    kind = kinds.get(type(error), "e")
    # From Python 3.12 on, calls through C, as through lru_cache, have a limit that nothing raises.
    is_short = sys.version_info >= (3, 12) and depth < calls.recursion_limit - SPARE_FRAMES
    if kind == "r" and is_short:
        kind, text = "s", ""
    elif kind == "r":
        text = f"RecursionError: maximum recursion depth ({calls.recursion_limit:,}) exceeded"
    with lock:
        # The calls that are past the budget of detail have not yet told where they stood.
        for step in steps[-detail.DETAILED_CALLS :]:
            call = step.tb_frame.f_locals.get(rewrite.CALL)
            if detail.plan_of(step.tb_frame) and call and not call.work:
                calls.report_exit(call, step.tb_frame, detail.line_of(step))
        send("F", line, f"{kind}{error is calls.last_thrown:d}{text}".encode("utf-8", "replace"))


def signature(definition: survey.Definition) -> list[tuple[str, object]]:
    args = definition.node.args
    named = zip([*args.posonlyargs, *args.args][::-1], args.defaults[::-1])
    defaults = {arg.arg: value.value for arg, value in named if isinstance(value, ast.Constant)}
    return [(name, defaults.get(name)) for name in definition.params()]


def plan_detail(definitions: list[survey.Definition], roles: list[int], source: SourceMap) -> None:
    outer = read("outer.txt").split("\n")
    for each, role, names in zip(definitions, roles, outer):
        positional = [*each.node.args.posonlyargs, *each.node.args.args]
        receiver = positional[0].arg if each.takes_self() else None
        entry, end = source.number(each.node, "entry"), source.number(each.node, "end")
        detail.plans.append(detail.Plan((entry, end), receiver, each.params(), names.split()))
        if role & survey.TRACED:
            first_line = min(node.lineno for node in [each.node, *each.node.decorator_list])
            detail.traced[FILES[each.file].name, each.node.name, first_line] = detail.plans[-1]
    for number, site in enumerate(source.sites, 1):
        before = FILES[definitions[site.function].file].lines_before
        first = getattr(site.node, "lineno", site.line - before)
        last = getattr(site.node, "end_lineno", None) or first
        detail.site_lines.append((site.line, before + first, before + last))
        if site.kind == "return":
            detail.return_sites.add(number)


def become(module_name: str) -> dict[str, Any]:
    """Makes the interpreter look as it does to a script, and gives that script's globals."""
    module = types.ModuleType(module_name)
    vars(module).update(
        __file__=os.path.abspath(FILES[0].path), __builtins__=builtins, __package__=PACKAGE
    )
    sys.modules["__recurtrace_start__"] = sys.modules["__main__"]
    sys.modules[module_name] = module
    sys.argv, sys.path[0] = [FILES[0].path], os.getcwd()
    sys.path += map(os.path.abspath, SEARCH_PATH)
    if FILES[0].path.lower().endswith(".ipynb"):
        vars(module).update(display=lambda *values: print(*map(repr, values), sep="\n"))
    vars(builtins).update({rewrite.AT_SITE: calls.at, rewrite.COUNT_PASS: detail.count_pass})
    vars(builtins).update({rewrite.RUNTIME: calls, **inline.BUILT_INS})
    vars(sys).update(
        setrecursionlimit=set_recursion_limit, getrecursionlimit=lambda: calls.recursion_limit
    )
    threading.excepthook = lambda failure: report(failure.exc_value or SystemExit())
    # A stack that the program chose for its threads was not chosen for tracing. Linux gives them
    # the whole of our raised limit, and Windows allows no more than this.
    if sys.platform != "linux":
        threading.stack_size(255 << 20)
    vars(threading).update(stack_size=lambda size=0: 0)
    current.install()
    output.install()
    return vars(module)


def run(
    roles: list[int], switched_off: tuple[int, bool, int | None] | None, preloaded: set[str]
) -> None:
    _set_real_limit(10_000)
    trees, definitions = survey.parse()
    source = SourceMap(trees, definitions)
    plan_detail(definitions, roles, source)
    if switched_off is not None:
        index, spares_outermost, zero = switched_off
        rewrite.switch_off(definitions[index], spares_outermost, zero)
    calls.signatures = [signature(definition) for definition in definitions]
    targets = [each for each, role in zip(definitions, roles) if role & survey.TARGET]
    has_value = any(map(rewrite.gives_a_value, targets))
    rewrite.rewrite(trees, definitions, roles, source)
    code = compile(trees[0], FILES[0].name, "exec", dont_inherit=True)
    if targets:
        from . import direct_call
    if len(FILES) > 1:
        from . import importing

        importing.install(trees, set(sys.modules) if targets else preloaded)
    scope = become("solution" if targets else "__main__")
    # Those of start.py and this one. `--call` has two more, where a script has one.
    calls.frames_below = 4 if targets else 3
    set_recursion_limit(calls.recursion_limit)
    gc.enable()
    try:
        if not targets:
            exec(code, scope)  # noqa: S102 (running the file is the job)
            return
        result = direct_call.run(trees, scope, definitions, roles, targets[0])
        if has_value or result is not None:
            # The answer has its digits, however many others the run has written.
            values.argument_fuel.digit_work = 1
            with lock:
                send("V", 0, calls.encode(result))
    except BaseException as error:
        report(error)
        if isinstance(error, SystemExit):
            raise
        sys.exit(1)
