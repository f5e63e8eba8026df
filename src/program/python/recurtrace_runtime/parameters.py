"""What a function's source says of its parameters, which `--call` must fit its arguments to."""

from __future__ import annotations

import ast
import re
from itertools import takewhile

from .survey import last_name

SEQUENCES = {"list", "tuple", "sequence", "deque", "listnode", "treenode"}
WRAPPERS = {"typing", "collections", "abc", "optional", "union"}
SEQUENCE_ATTRIBUTES = {"append", "extend", "insert", "sort", "index", "next", "left", "right"}

LINKS = {"left", "right", "next", "children", "neighbors", "random"}


def attributes_used(param: ast.arg, function: ast.AST) -> set[str]:
    """The `left` of `param.left`, and of `node.param.left`."""
    return {
        node.attr
        for node in ast.walk(function)
        if isinstance(node, ast.Attribute)
        and last_name(node.value) == param.arg
    }


def attributes_used_by_helpers(
    param: ast.arg, function: ast.AST, helpers: list[ast.FunctionDef | ast.AsyncFunctionDef]
) -> set[str]:
    """The same for each parameter that it is passed on to."""
    used: set[str] = set()
    for call in (node for node in ast.walk(function) if isinstance(node, ast.Call)):
        name = last_name(call.func)
        for helper in (helper for helper in helpers if helper.name == name):
            params = [other for other in helper.args.args if other.arg not in ("self", "cls")]
            for arg, other in zip(call.args, params):
                # In a traced function, a call's last argument is wrapped to report its site.
                given = arg
                if isinstance(arg, ast.Call) and last_name(arg.func) == "__recurtrace_at_site__":
                    given = arg.args[-1]
                if getattr(given, "id", "") == param.arg:
                    used |= attributes_used(other, helper)
    return used


def annotated_types(param: ast.arg) -> list[str]:
    """The words of an annotation in lower case, whether or not it is written in quotes."""
    dump = ast.dump(param.annotation) if param.annotation else ""
    words = re.findall(r"\w+", " ".join(re.findall(r"'([^']*)'", dump)).lower())
    return [word for word in words if word not in WRAPPERS]


def implied_types(
    param: ast.arg, function: ast.AST, others: list[ast.FunctionDef | ast.AsyncFunctionDef]
) -> list[str]:
    """The words of a docstring's `:type lists: List[ListNode]`, which LeetCode's name implies too."""
    texts = [str(it.value) for it in ast.walk(function) if isinstance(it, ast.Constant)]
    documented = re.search(rf":type {param.arg}:(.*)", "\n".join(texts))
    if documented:
        return re.findall(r"\w+", documented[1])
    links = (getattr(it, "attr", "") for other in others for it in ast.walk(other))
    return ["List", "ListNode"] if param.arg == "lists" and "next" in links else []


def may_be_judges_node(param: ast.arg, function: ast.AST) -> bool:
    """Whether it may be of LeetCode's `Node`."""
    if param.annotation:
        return annotated_types(param)[:1] == ["node"]
    is_linked = attributes_used(param, function) & {"children", "neighbors", "random"}
    return param.arg in ("root", "node", "head") or bool(is_linked)


def takes_a_node(param: ast.arg, function: ast.AST) -> bool:
    """Its annotation says so, or it is used as one, or it is compared with one as in `root is p`."""
    if param.annotation:
        return any(word.endswith("node") for word in annotated_types(param)[:1])
    parts = list(ast.walk(function))
    for it in parts:
        # In `left = head` a number's name is given to a node.
        if type(it) is ast.Assign and param.arg in (getattr(to, "id", "") for to in it.targets):
            return param.arg in (getattr(name, "id", "") for name in ast.walk(it.value)) and bool(
                attributes_used(param, function) & (LINKS | {"parent"})
            )
    uses = [(getattr(it.value, "id", ""), it.attr) for it in parts if type(it) is ast.Attribute]
    nodes = {name for name, attribute in uses if attribute in LINKS or attribute == "val"} - {""}
    for test in parts:
        if isinstance(test, ast.Compare):
            sides = [test.left, *test.comparators]
            names = {getattr(it, "id", "") for side in sides for it in getattr(side, "elts", [side])}
            if param.arg in names and names & nodes:
                return True
    return param.arg in nodes


def list_depth(param: ast.arg, default: ast.expr | None, function: ast.AST) -> int:
    """2 for `List[List[int]]`, and 1 for a parameter that is only used as a list."""
    is_list = isinstance(default, (ast.List, ast.Tuple)) or bool(
        attributes_used(param, function) & SEQUENCE_ATTRIBUTES
    )
    return len(list(takewhile(SEQUENCES.__contains__, annotated_types(param)))) or int(is_list)


def signature(
    function: ast.FunctionDef | ast.AsyncFunctionDef, takes_self: bool
) -> dict[str, object]:
    """The `Signature` of `tree/invocation/signature.rs`."""
    args = function.args
    positional = [*args.posonlyargs, *args.args]
    without_default = [None] * (len(positional) - len(args.defaults))
    defaults = [*without_default, *args.defaults, *args.kw_defaults]
    params = [
        {
            "name": param.arg,
            "is_required": default is None,
            "is_keyword_only": param in args.kwonlyargs,
            "list_depth": list_depth(param, default, function),
        }
        for param, default in zip([*positional, *args.kwonlyargs], defaults)
    ]
    return {
        "params": params[takes_self:],
        "is_variadic": args.vararg is not None,
        "takes_any_keyword": args.kwarg is not None,
    }
