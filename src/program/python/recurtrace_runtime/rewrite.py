"""Makes the chosen functions report to `calls`, keeping every line number."""

from __future__ import annotations

import ast
from collections import Counter

from . import inline
from .channel import MOST_ARGUMENTS, MOST_FUNCTIONS
from .sites import SourceMap
from .survey import FUNCTIONS, INSIDE_TRACED, TRACED, Definition, last_name, own_nodes

# Names with two underscores at both ends are not mangled inside a class.
RUNTIME, CALL, RESULT = "__recurtrace__", "__recurtrace_call__", "__recurtrace_result__"
# These two are called so often that they have names of their own.
AT_SITE, COUNT_PASS = "__recurtrace_at_site__", "__recurtrace_pass__"
ADDING_METHODS = {"append": "added", "write": "added", "extend": "extended"}


def load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def runtime(function: str, *args: ast.expr | int) -> ast.Call:
    values = [ast.Constant(arg) if isinstance(arg, int) else arg for arg in args]
    return ast.Call(ast.Attribute(load(RUNTIME), function, ast.Load()), values, [])


def at_site(site: int, value: ast.expr) -> ast.Call:
    return ast.Call(load(AT_SITE), [load(CALL), ast.Constant(site), value], [])


def assign(name: str, value: ast.expr) -> ast.Assign:
    return ast.Assign([ast.Name(name, ast.Store())], value)


class OwnBody(ast.NodeTransformer):
    """Changes a function without changing those defined inside it."""

    def visit(self, node: ast.AST) -> object:
        return node if isinstance(node, (*FUNCTIONS, ast.ClassDef)) else super().visit(node)


class Exits(OwnBody):
    """Reports each way in which control leaves a call: return, yield and await."""

    def __init__(self, number: int, source: SourceMap) -> None:
        self.number, self.source = number, source

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        return node

    def visit_Return(self, node: ast.Return) -> list[ast.stmt]:
        self.generic_visit(node)
        site = ast.Constant(self.source.number(node, "return"))
        note = ast.copy_location(
            ast.Assign([ast.Attribute(load(CALL), "site", ast.Store())], site), node
        )
        if node.value is None:
            return [note, node]
        keep = ast.copy_location(assign(RESULT, node.value), node)
        return [keep, note, ast.copy_location(ast.Return(load(RESULT)), node)]

    def visit_Yield(self, node: ast.Yield) -> ast.AST:
        self.generic_visit(node)
        node.value = runtime("yielding", load(CALL), self.number, node.value or ast.Constant(None))
        return runtime("resumed", load(CALL), node)

    def visit_YieldFrom(self, node: ast.YieldFrom) -> ast.AST:
        self.generic_visit(node)
        node.value = runtime("delegate", load(CALL), self.number, node.value)
        return node

    def visit_Await(self, node: ast.Await) -> ast.AST:
        self.generic_visit(node)
        node.value = runtime("Awaiting", load(CALL), node.value)
        return node


class Sites(OwnBody):
    """Makes a call note each site that it reaches."""

    def __init__(self, source: SourceMap) -> None:
        self.source = source

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        site = self.source.number(node, "call")
        if not site:
            return node
        last = node.keywords[-1] if node.keywords else node.args[-1] if node.args else None
        if isinstance(last, (ast.keyword, ast.Starred)):
            last.value = at_site(site, last.value)
        elif last:
            node.args[-1] = at_site(site, last)
        elif isinstance(node.func, ast.Attribute):
            node.func.value = at_site(site, node.func.value)
        else:
            return ast.BoolOp(ast.Or(), [at_site(site, ast.Constant(0)), node])
        return node


class Loops(OwnBody):
    """Counts the passes through loops and comprehensions."""

    def visit_loop(self, node: ast.For | ast.AsyncFor | ast.While) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, ast.Expr(ast.Call(load(COUNT_PASS), [], [])))
        return node

    visit_For = visit_AsyncFor = visit_While = visit_loop

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.ifs.insert(0, ast.Call(load(COUNT_PASS), [], []))
        return node


class Additions(OwnBody):
    """Reports what is added to a list or a string, in case it is printed later."""

    def __init__(self, traced_names: set[str]) -> None:
        self.traced_names = traced_names
        self.buffers: dict[str, int] = {}

    def report(self, function: str, buffer: ast.expr, value: ast.expr) -> ast.expr:
        calls = (node for node in ast.walk(value) if isinstance(node, ast.Call))
        if any(last_name(call.func) in self.traced_names for call in calls):
            return value
        if isinstance(value, ast.Starred) or last_name(buffer) in ("stdout", "stderr", "buffer"):
            return value
        return runtime(
            function, self.buffers.setdefault(last_name(buffer), len(self.buffers)), value
        )

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        method = node.func
        if (
            isinstance(method, ast.Attribute)
            and method.attr in ADDING_METHODS
            and len(node.args) == 1
        ):
            node.args[0] = self.report(ADDING_METHODS[method.attr], method.value, node.args[0])
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        is_count = isinstance(node.value, ast.Constant) and not isinstance(node.value.value, str)
        if isinstance(node.op, ast.Add) and not is_count:
            node.value = self.report("extended", node.target, node.value)
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        """`text = text + a + b`"""
        self.generic_visit(node)
        target, first, sums = node.targets[0], node.value, []
        while isinstance(first, ast.BinOp) and isinstance(first.op, ast.Add):
            sums.append(first)
            first = first.left
        if last_name(target) and last_name(first) == last_name(target):
            for each in sums:
                each.right = self.report("extended", target, each.right)
        return node


class CacheHits(ast.NodeTransformer):
    """A call that a decorator answers never reaches the function, so it is seen where it is made."""

    def __init__(self, numbers: dict[tuple[str, bool], int]) -> None:
        self.numbers = numbers

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        number = self.numbers.get((last_name(node.func), isinstance(node.func, ast.Attribute)))
        if number is None:
            return node
        asking = runtime("asking", number, *node.args)
        asking.keywords = node.keywords
        keywords = [ast.keyword(None, runtime("asked_keywords"))] if node.keywords else []
        node.args, node.keywords = [ast.Starred(asking, ast.Load())], keywords
        return runtime("answered", node)


def is_resumable(definition: Definition) -> bool:
    return is_generator(definition) or isinstance(definition.node, ast.AsyncFunctionDef)


def is_generator(definition: Definition) -> bool:
    return any(isinstance(node, (ast.Yield, ast.YieldFrom)) for node in own_nodes(definition.node))


def gives_a_value(definition: Definition) -> bool:
    values = (node.value for node in own_nodes(definition.node) if isinstance(node, ast.Return))
    return any(value and getattr(value, "value", True) is not None for value in values)


def can_inline(definition: Definition, source: SourceMap) -> bool:
    """A lambda may outlive the call, and would then note its sites in the call's successor."""
    lambdas = (node for node in own_nodes(definition.node) if isinstance(node, ast.Lambda))
    has_later_site = any(source.number(node, "call") for it in lambdas for node in ast.walk(it))
    is_narrow = len(definition.params()) <= MOST_ARGUMENTS
    return is_narrow and not has_later_site and not is_resumable(definition)


def reports(
    definition: Definition, number: int, source: SourceMap
) -> tuple[list[ast.stmt], list[ast.stmt]]:
    """The statements that report a call's beginning, and those that report its end."""
    params, has_result = definition.params(), gives_a_value(definition)
    if number < MOST_FUNCTIONS and can_inline(definition, source):
        return inline.entering(number, params), inline.leaving(has_result)
    enter = "enter"
    if is_resumable(definition):
        enter = "enter_generator" if is_generator(definition) else "enter_coroutine"
    args = ast.Tuple([load(name) for name in params], ast.Load())
    leave = runtime("leave", load(CALL), *[load(RESULT)] * has_result)
    return [assign(CALL, runtime(enter, number, args))], [ast.Expr(leave)]


def trace(definition: Definition, number: int, source: SourceMap) -> None:
    node = definition.node
    entering, leaving = reports(definition, number, source)
    sites = Sites(source)
    for statement in node.body:
        sites.visit(statement)
    Exits(number, source).generic_visit(node)

    start = 0 if ast.get_docstring(node) is None else 1
    threw = ast.ExceptHandler(None, None, [ast.Expr(runtime("threw", load(CALL))), ast.Raise()])
    node.body[start:] = [
        assign(RESULT, ast.Constant(None)),
        *entering,
        ast.Try(node.body[start:] or [ast.Pass()], [threw], [], leaving),
    ]


def switch_off(definition: Definition, spares_outermost: bool, zero: int | None) -> None:
    """Makes a function return before it does anything. A generator stays one, and gives nothing."""
    node = definition.node
    leave = ast.copy_location(ast.Return(None if zero is None else ast.Constant(zero)), node)
    if spares_outermost:
        body = ast.Try(node.body, [], [], [ast.Expr(runtime("step_out"))])
        node.body = [ast.If(runtime("step_in"), [body], [leave])]
    else:
        node.body.insert(0, leave)


def may_be_cached(definition: Definition, rebound: set[str]) -> bool:
    marks = {last_name(decorator) for decorator in definition.node.decorator_list}
    is_wrapped = bool(marks - {"staticmethod", "classmethod"}) or definition.name in rebound
    return is_wrapped and not is_resumable(definition)


def rewrite(
    trees: list[ast.Module], definitions: list[Definition], roles: list[int], source: SourceMap
) -> None:
    traced = {number: each for number, each in enumerate(definitions) if roles[number] & TRACED}
    rebound = {
        last_name(node.targets[0])
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign)
        and isinstance(node.value, ast.Call)
        and last_name(node.targets[0]) in [last_name(arg).strip("<>") for arg in node.value.args]
    }
    names = [(each.name, each.is_method() or each.takes_self()) for each in definitions]
    everywhere, in_file = Counter(names), Counter(zip(names, (each.file for each in definitions)))
    cached = [number for number, each in traced.items() if may_be_cached(each, rebound)]
    additions = Additions({each.name for each in traced.values()})
    for definition, role in zip(definitions, roles):
        if role & INSIDE_TRACED:
            additions.generic_visit(definition.node)
            Loops().generic_visit(definition.node)
    for number, definition in traced.items():
        trace(definition, number, source)
    for file, tree in enumerate(trees):
        # A name must mean one function: the file's own, or else the program's only one.
        meant = {
            names[number]: number
            for number in cached
            if everywhere[names[number]] == 1
            or (definitions[number].file == file and in_file[names[number], file] == 1)
        }
        if meant:
            CacheHits(meant).visit(tree)
        ast.fix_missing_locations(tree)
