"""Makes an import of one of the program's own files run its rewritten code."""

from __future__ import annotations

import ast
import contextlib
import os
import sys
import types
from importlib.machinery import SourceFileLoader

from .files import FILES, File

_get_code = SourceFileLoader.get_code
_trees: dict[str, tuple[File, ast.Module]] = {}


def get_code(loader: SourceFileLoader, name: str) -> types.CodeType | None:
    if found := _trees.get(os.path.abspath(loader.path)):
        # Python itself then says what is wrong with a file that does not compile.
        with contextlib.suppress(SyntaxError):
            return compile(found[1], found[0].name, "exec", dont_inherit=True)
    return _get_code(loader, name)


def install(trees: list[ast.Module], preloaded: set[str]) -> None:
    """`preloaded` are the modules that Python had before it loaded ours."""
    for file, tree in zip(FILES, trees):
        if tree.body:
            for path in (file.path, file.real_path):
                _trees[os.path.abspath(path)] = file, tree
    setattr(SourceFileLoader, "get_code", get_code)  # noqa: B010 (mypy forbids the assignment)
    # A module that only we have loaded must not stand in for the program's own of that name.
    own = {file.path.split("/")[0].split(".")[0] for file in FILES[1:]} - preloaded
    for name in [name for name in sys.modules if name.split(".")[0] in own]:
        del sys.modules[name]


def globals_of(file: File) -> dict[str, object]:
    """Those of a file's module, which is loaded now if nothing has imported it yet."""
    paths = (os.path.abspath(file.path), os.path.abspath(file.real_path))
    for module in list(sys.modules.values()):
        path = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(path, str) and os.path.abspath(path) in paths:
            return vars(module)
    module = types.ModuleType(os.path.splitext(os.path.basename(file.path))[0])
    module.__file__ = paths[0]
    SourceFileLoader(module.__name__, paths[0]).exec_module(module)
    return vars(module)
