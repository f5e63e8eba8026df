"""Finds the special methods, properties and constructors that a function may run without naming them.

Tracing every `__lt__` on trial would make a heap slow. So an operand counts only if it may be one of
the program's own linked objects. Making text is slow anyway, so there any attribute counts.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .survey import last_name

USUAL_LINKS = "left right next rest tail parent child children kids lhs rhs operand operands expr"
OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "add radd iadd",
    ast.Sub: "sub rsub isub",
    ast.Mult: "mul rmul imul",
    ast.MatMult: "matmul",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod str repr",
    ast.Pow: "pow",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.USub: "neg",
    ast.Invert: "invert",
    ast.Eq: "eq",
    ast.NotEq: "ne eq",
    ast.Lt: "lt gt",
    ast.Gt: "gt lt",
    ast.LtE: "le ge",
    ast.GtE: "ge le",
    ast.In: "contains iter",
    ast.NotIn: "contains iter",
}
BUILT_INS = {
    **{name: name for name in ["len", "hash", "abs", "int", "float", "next", "reversed", "repr"]},
    **dict.fromkeys(["str", "print", "format"], "str repr format"),
    **dict.fromkeys(["iter", "list", "tuple", "set", "sum", "min", "max", "sorted"], "iter"),
    **dict.fromkeys(["any", "all", "enumerate", "zip", "chain", "extend", "join"], "iter"),
    "bool": "bool len",
    "pow": "pow",
    "deepcopy": "deepcopy",
    "getattr": "getattr",
}
SUBSCRIPTS = {ast.Load: "getitem missing", ast.Store: "setitem", ast.Del: "delitem"}


def is_none(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and node.value is None


class Objects:
    """What the whole program says of its classes."""

    def __init__(self, trees: list[ast.Module]) -> None:
        nodes = [node for tree in trees for node in ast.walk(tree)]
        self.classes = {node.name: node for node in nodes if isinstance(node, ast.ClassDef)}
        members = [member for each in self.classes.values() for member in each.body]
        methods = [member for member in members if isinstance(member, ast.FunctionDef)]
        self.properties = {
            method.name
            for method in methods
            if any(last_name(mark).endswith("property") for mark in method.decorator_list)
        }
        # The attributes that may hold another of the program's objects, or several.
        self.links = set(USUAL_LINKS.split())
        for node in nodes if self.classes else ():
            self.links.update(last_name(it) for it in self.linking(node) if type(it) is ast.Attribute)

    def linking(self, node: ast.AST) -> list[ast.expr]:
        if isinstance(node, ast.Assign) and (is_none(node.value) or self.is_made(node.value)):
            return node.targets
        if isinstance(node, ast.Compare) and is_none(node.comparators[0]):
            return [node.left]
        if isinstance(node, (ast.If, ast.IfExp)):
            return [node.test]
        return []

    def is_made(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Call) and last_name(node.func) in self.classes

    def implied(self, nodes: list[ast.AST], owner: str) -> set[str]:
        """The names of what a function with these nodes may run. `owner` is its class."""
        holders = {"self"}
        for node in nodes[::-1] if self.classes else ():
            if isinstance(node, (ast.For, ast.comprehension)):
                if any(isinstance(part, ast.Attribute) for part in ast.walk(node.iter)):
                    holders.update(map(last_name, ast.walk(node.target)))
            elif isinstance(node, ast.Assign) and self.may_be_own(node.value, holders):
                holders.update(
                    last_name(it) for it in ast.walk(node.targets[0]) if type(it) is ast.Name
                )
        found = set()
        for node in nodes if self.classes else ():
            found.update(self.constructors(node, owner))
            if isinstance(node, ast.Attribute) and node.attr in self.properties:
                found.add(node.attr)
            for methods, operands in specials(node):
                parts = (part for operand in operands for part in ast.walk(operand))
                if "repr" in methods and any(type(part) is ast.Attribute for part in parts):
                    found.update(("__str__", "__repr__"))
                if any(self.may_be_own(operand, holders) for operand in operands):
                    found.update(f"__{method}__" for method in methods.split())
        return found

    def may_be_own(self, node: ast.AST, holders: set[str]) -> bool:
        if isinstance(node, ast.Name):
            return node.id in holders
        if isinstance(node, ast.Attribute):
            return node.attr in self.links
        if isinstance(node, ast.Call):
            is_method = isinstance(node.func, ast.Attribute)
            return self.is_made(node) or is_method and self.may_be_own(node.func, holders)
        if isinstance(node, ast.Subscript):
            return self.may_be_own(node.value, holders)
        is_combined = isinstance(node, (ast.BinOp, ast.BoolOp, ast.IfExp, ast.Tuple, ast.Starred))
        parts = ast.iter_child_nodes(node) if is_combined else ()
        return any(self.may_be_own(part, holders) for part in parts)

    def constructors(self, node: ast.AST, owner: str) -> list[str]:
        if not isinstance(node, ast.Call):
            return []
        name = last_name(getattr(node.func, "func", node.func))
        name = owner if name in ("cls", "type", "__class__") else name
        bases = map(last_name, self.classes[name].bases) if name in self.classes else None
        kinds = [] if bases is None else [name, *bases]
        return [f"{kind}.__{each}__" for kind in kinds for each in ("init", "new", "post_init")]


def specials(node: ast.AST) -> Iterator[tuple[str, list[ast.expr]]]:
    """The special methods that a node may run, and the operands that they may be those of."""
    if isinstance(node, ast.BinOp):
        yield OPERATORS.get(type(node.op), ""), [node.left, node.right]
    elif isinstance(node, ast.AugAssign):
        yield OPERATORS.get(type(node.op), ""), [node.target, node.value]
    elif isinstance(node, ast.UnaryOp):
        yield OPERATORS.get(type(node.op), ""), [node.operand]
    elif isinstance(node, ast.Compare):
        for operator, left, right in zip(
            node.ops, [node.left, *node.comparators], node.comparators
        ):
            is_search = isinstance(operator, (ast.In, ast.NotIn))
            yield OPERATORS.get(type(operator), ""), [right] if is_search else [left, right]
    elif isinstance(node, ast.Subscript):
        yield SUBSCRIPTS[type(node.ctx)], [node.value]
    elif isinstance(node, ast.FormattedValue):
        yield BUILT_INS["str"], [node.value]
    elif isinstance(node, (ast.For, ast.comprehension)):
        yield "iter", [node.iter]
    elif isinstance(node, (ast.YieldFrom, ast.Starred)):
        yield "iter", [node.value]
    elif isinstance(node, ast.Call):
        # `map(str, children)` runs what `str(child)` does.
        for name in {last_name(node.func), *map(last_name, node.args[:1])} & BUILT_INS.keys():
            yield BUILT_INS[name], node.args
        yield "call", [node.func]
