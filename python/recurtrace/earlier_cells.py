"""A cell is traced in a process of its own, which must be told what the earlier cells defined."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)


def borrowed_by(cell: str, names: set[str], cells: list[str], values: Mapping[str, object]) -> str:
    """Code that defines what the cell and `names` need.

    Plain data has its present value. Anything else is made again by the statements that made it.
    """
    statements = [each for text in cells for each in _statements(text)]
    own = [node for node, _ in _statements(cell)]
    defined = {node.name for node in own if isinstance(node, _DEFINITIONS)}
    waiting = sorted(names.union(*map(_mentioned, own)) - defined)
    seen, data, chosen = {*waiting, *defined}, [], set()
    while waiting:
        name = waiting.pop()
        makers = _makers(name, [node for node, _ in statements])
        if makers and name in values and _is_plain(values[name]):
            data.append(f"{name} = {values[name]!r}")
            continue
        chosen.update(makers)
        needed = {each for index in makers for each in _mentioned(statements[index][0])} - seen
        seen |= needed
        waiting += sorted(needed)
    chosen.update(index for index, (node, _) in enumerate(statements) if _is_setting(node))
    return "\n".join([*data, *(statements[index][1] for index in sorted(chosen))])


def _statements(text: str) -> Iterator[tuple[ast.stmt, str]]:
    """Each with its text. A cell that does not parse defined nothing."""
    try:
        body = ast.parse(text).body
    except SyntaxError:
        return
    for node in body:
        decorators = getattr(node, "decorator_list", [])
        lines = [f"@{ast.get_source_segment(text, each)}" for each in decorators]
        yield node, "\n".join([*lines, ast.get_source_segment(text, node) or ""])


def _makers(name: str, statements: list[ast.stmt]) -> list[int]:
    """The last statement that binds the name afresh, and the later ones that change its value."""
    makers: list[int] = []
    for index, node in enumerate(statements):
        if isinstance(node, _DEFINITIONS + _IMPORTS):
            makers = [index] if name in _declared(node) else makers
        elif name in _stored(node):
            is_afresh = isinstance(node, ast.Assign) and name not in _mentioned(node)
            makers = [index] if is_afresh else [*makers, index]
        elif makers and not isinstance(statements[makers[0]], _DEFINITIONS + _IMPORTS):
            makers += [index] if _changes(node, name) else []
    return makers


def _declared(node: ast.stmt) -> set[str]:
    if isinstance(node, _IMPORTS):
        return {alias.asname or alias.name.split(".")[0] for alias in node.names}
    return {getattr(node, "name", "")}


def _stored(node: ast.AST) -> set[str]:
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return {each.id for each in names if isinstance(each.ctx, ast.Store)}


def _mentioned(node: ast.AST) -> set[str]:
    """The names that it reads from outside itself."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    names = set().union(*map(_mentioned, ast.iter_child_nodes(node)))
    if isinstance(node, ast.AugAssign):
        return names | _stored(node.target)
    if isinstance(node, (ast.FunctionDef, ast.Lambda)):
        outer = {it for each in ast.walk(node) if isinstance(each, ast.Global) for it in each.names}
        parameters = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
        return names - (parameters | _stored(node)) | outer | _mentioned(node.args)
    return names


def _changes(node: ast.stmt, name: str) -> bool:
    """Whether it sets a part of the variable, or calls one of its methods as a statement."""
    for each in ast.walk(node):
        target: ast.AST = each
        if isinstance(each, ast.Expr) and isinstance(each.value, ast.Call):
            target = each.value.func
        elif not isinstance(getattr(each, "ctx", None), ast.Store):
            continue
        while isinstance(target, (ast.Attribute, ast.Subscript)):
            target = target.value
        if isinstance(target, ast.Name) and target.id == name:
            return True
    return False


def _is_setting(node: ast.stmt) -> bool:
    """These matter without being named by the cell."""
    is_star = isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
    is_sys = isinstance(node, ast.Import) and "sys" in _declared(node)
    is_limit = isinstance(node, ast.Expr) and "attr='setrecursionlimit'" in ast.dump(node)
    return is_star or is_sys or is_limit


def _is_plain(value: object) -> bool:
    try:
        copy = ast.literal_eval(repr(value))
    except (ValueError, SyntaxError, TypeError, RecursionError):
        return False
    return type(copy) is type(value) and repr(copy) == repr(value)
