"""`--call`: loads a file's definitions without running its script, and calls one of them."""

from __future__ import annotations

import ast
import builtins
import contextlib
import importlib
import os
import types
from collections.abc import Iterator
from itertools import chain
from typing import Any

from . import channel, nodes, output
from .files import FILES, NODE_FIELDS
from .importing import globals_of
from .nodes import Graph, ListNode, Node, TreeNode, level_order, linked
from .parameters import (
    annotated_types,
    attributes_used,
    attributes_used_by_helpers,
    implied_types,
    takes_a_node,
)
from .survey import FUNCTIONS, LEADS_TO_TRACED, Definition, last_name, own_nodes

# A judge such as LeetCode imports these for its users. They are loaded now, before a neighbour of
# the file that has one's name can be taken for it.
NAMES = (
    "typing collections functools itertools heapq bisect string math operator copy random re sys"
)
MODULES = [importlib.import_module(name) for name in NAMES.split()]
READERS = {"input", "read", "readline", "readlines", "stdin", "open"}
# Stands for an argument whose parameter takes its default.
OMITTED = object()
# Results whose items are worked out only when they are asked for.
LAZY: tuple[type[Any], ...] = (
    types.GeneratorType, map, filter, zip, enumerate, reversed, type(reversed([])), chain,
)


def supply_names(tree: ast.Module, scope: dict[str, Any]) -> None:
    """Gives the file the standard names that it uses, whether or not it imports them."""
    wanted = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} - set(dir(builtins))
    scope.update(ListNode=ListNode, TreeNode=TreeNode)
    if NODE_FIELDS:
        scope["Node"] = Node
    for module in reversed(MODULES):
        names = wanted & set(getattr(module, "__all__", dir(module)))
        if module.__name__ not in ("sys", "re"):
            scope.update({name: getattr(module, name) for name in names})
        scope[module.__name__] = module


def is_script(statement: ast.stmt, leading: set[str]) -> bool:
    """Whether a statement belongs to the run that `--call` replaces."""
    if isinstance(statement, (*FUNCTIONS, ast.ClassDef)):
        return False
    parts = list(own_nodes(statement))
    called = {last_name(node.func) for node in parts if isinstance(node, ast.Call)}
    named = {last_name(node) for node in parts}
    is_assignment = isinstance(statement, (ast.Assign, ast.AnnAssign))
    has_input = os.fstat(0).st_size > 0
    return bool(
        (called if is_assignment else named) & leading or called & READERS and not has_input
    )


def load(tree: ast.Module, name: str, scope: dict[str, Any], leading: set[str]) -> None:
    """A statement that needs what the script would have read fails, and is passed over."""
    output.is_muted = True
    futures: list[ast.stmt] = []
    for statement in tree.body:
        if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
            futures.append(statement)
        elif not is_script(statement, leading):
            code = compile(ast.Module([*futures, statement], []), name, "exec", dont_inherit=True)
            is_needed = isinstance(statement, (*FUNCTIONS, ast.ClassDef))
            with contextlib.suppress(*() if is_needed else (Exception, SystemExit)):
                exec(code, scope)  # noqa: S102 (running the file is the job)
    output.is_muted = False


def read(tokens: Iterator[str], scope: dict[str, Any]) -> Any:
    token = next(tokens)
    letter, text = token[0], token[1:]
    if letter == "[":
        return [read(tokens, scope) for _ in range(int(text))]
    if letter == "{":
        return {hashable(key): value for key, value in read(tokens, scope)}
    if letter == "o":
        return Graph(read(tokens, scope), read(tokens, scope))
    if letter == "g":
        return scope.get(text, read(tokens, scope))
    if letter in "ir":
        return int(text) if letter == "i" else float(text)
    return {"b": text == "true", "n": None, "d": OMITTED, "s": text}[letter]


def hashable(key: object) -> object:
    return tuple(map(hashable, key)) if isinstance(key, list) else key


def node_type(usual_name: str, link: str, hint: str, scope: dict[str, Any]) -> Any:
    """The file's own class of nodes with this link, whatever its name, or else LeetCode's."""
    if usual_name in hint or scope[usual_name] not in (ListNode, TreeNode):
        return scope[usual_name]
    for each in scope.values():
        code = getattr(vars(each).get("__init__"), "__code__", None) if type(each) is type else None
        is_own = each is not ListNode and each is not TreeNode
        if code and is_own and link in code.co_names and code.co_argcount > 1:
            return each
    return scope.get("Node") or scope[usual_name]


def fitted(
    value: Any,
    param: ast.arg,
    target: Definition,
    definitions: list[Definition],
    scope: dict[str, Any],
) -> Any:
    """A list becomes nodes where the parameter's annotation, or else its use, asks for them."""
    functions = [each.node for each in definitions]
    hint = (
        ast.dump(param.annotation)
        if param.annotation
        else repr(implied_types(param, target.node, functions))
    )
    used, annotated = attributes_used(param, target.node), annotated_types(param)
    if not used:
        used = attributes_used_by_helpers(param, target.node, functions)
    # LeetCode's names for a tree and a list, which a loop may reach only through other variables.
    link = {"root": "left", "head": "next"}.get(param.arg)
    if link and not used and any(getattr(it, "attr", "") == link for it in ast.walk(target.node)):
        used = {link}
    # Only its value may be read, while its links are followed under another name after a swap.
    if isinstance(value, list) and used and used <= {"val", "data", "value"}:
        used = {getattr(it, "attr", "") for it in ast.walk(target.node)}
    if target.file:
        scope = {**scope, **globals_of(FILES[target.file])}
    if type(value) is dict and not value and "dict" not in annotated:
        return set() if "set" in annotated or "add" in used else value
    if isinstance(value, Graph):
        return value.build(scope["Node"])
    if type(value) in (int, float, str) and nodes.made and takes_a_node(param, target.node):
        return nodes.with_value(value)
    if not isinstance(value, list):
        return value
    if "'List'" in hint or "'list'" in hint:
        for name, build in (("ListNode", linked), ("TreeNode", level_order)):
            if name in hint:
                return [build(it, scope[name]) if isinstance(it, list) else it for it in value]
        return value
    if "ListNode" in hint or "next" in used:
        return linked(value, node_type("ListNode", "next", hint, scope))
    if "TreeNode" in hint or used & {"left", "right"}:
        return level_order(value, node_type("TreeNode", "left", hint, scope))
    return value


def find(target: Definition, definitions: list[Definition], scope: dict[str, Any]) -> Any:
    if target.file:
        scope = globals_of(FILES[target.file])
    definitions = [each for each in definitions if each.file == target.file]
    if target.owner is not None:
        owner = scope[target.owner.name]
        if target.name == "__init__":
            return owner
        return getattr(owner() if target.takes_self() else owner, target.name)
    if not target.takes_self():
        return scope[target.name]
    # Methods that were pasted without their class get one.
    methods = {each.name: scope[each.name] for each in definitions if each.owner is None}
    return getattr(type("Solution", (), methods)(), target.name)


def run(
    trees: list[ast.Module],
    scope: dict[str, Any],
    definitions: list[Definition],
    roles: list[int],
    target: Definition,
) -> Any:
    supply_names(trees[0], scope)
    leading = {each.name for each, role in zip(definitions, roles) if role & LEADS_TO_TRACED}
    for tree in trees[1:]:
        # An importer may need what another file assigns, but not the examples that it runs.
        tree.body = [
            statement
            for statement in tree.body
            if isinstance(statement, (ast.Assign, ast.AnnAssign))
            or not is_script(statement, leading)
        ]
    load(trees[0], FILES[0].name, scope, leading)
    with open(os.path.join(channel.FOLDER, "call"), encoding="utf-8", newline="") as file:
        tokens = iter(file.read().split("\0"))
    result = None
    for _ in range(int(next(tokens)[1:])):
        result = make_call(tokens, scope, definitions, target)
    return result


def make_call(
    tokens: Iterator[str], scope: dict[str, Any], definitions: list[Definition], target: Definition
) -> Any:
    values, keywords = read(tokens, scope), read(tokens, scope)
    nodes.made.clear()
    count, declared = len(values) - len(keywords), target.node.args
    params = [*declared.posonlyargs, *declared.args][target.takes_self() :]
    args = values[:count]
    args[: len(params)] = [fitted(*pair, target, definitions, scope) for pair in zip(args, params)]
    named = {key: value for key, value in zip(keywords, values[count:]) if value is not OMITTED}
    for param in [*params, *declared.kwonlyargs]:
        if param.arg in named:
            named[param.arg] = fitted(named[param.arg], param, target, definitions, scope)
    result = find(target, definitions, scope)(*args, **named)
    if isinstance(result, types.CoroutineType):
        return importlib.import_module("asyncio").run(result)
    return list(result) if isinstance(result, LAZY) else result
