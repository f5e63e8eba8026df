"""Runs `recurtrace draw` on a cell, and shows the figure under it."""

from __future__ import annotations

import ast
import os
import re
import shlex
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

from IPython.core.interactiveshell import InteractiveShell
from IPython.core.magic import Magics, cell_magic, magics_class

from .earlier_cells import borrowed_by


@magics_class
class Recurtrace(Magics):
    shell: InteractiveShell

    @cell_magic
    def recurtrace(self, line: str, cell: str) -> None:
        """Draws the cell's recursion. The line takes the options of `recurtrace draw`."""
        cells = [_code_of(each) for each in self.shell.user_ns["_ih"][:-1]]
        options = _words(line)
        earlier = borrowed_by(cell, _called_in(options), cells, self.shell.user_ns)
        # Where nothing is borrowed, a blank line for the magic's own keeps the cell's line numbers.
        figure = _draw(f"{earlier}\n{cell}", options)
        if figure:
            forms = {"image/svg+xml": figure, "text/plain": "<recurtrace figure>"}
            self.shell.display_pub.publish(forms)


def _code_of(cell: str) -> str:
    """IPython keeps a magic's cell as a call, whose last argument is the code."""
    start = "get_ipython().run_cell_magic("
    is_ours = cell.startswith(f"{start}'recurtrace'")
    return str(ast.literal_eval(cell[len(start) - 1 :])[-1]) if is_ours else cell


def _words(line: str) -> list[str]:
    """A backslash is left alone, since it may be part of a Windows path."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.escape, lexer.commenters = True, "", ""
    return list(lexer)


def _called_in(options: list[str]) -> set[str]:
    """The words that may name a function or a variable, as those of `--call` do."""
    return set(re.findall(r"[^\W\d]\w*", " ".join(options)))


def _draw(program: str, options: list[str]) -> str:
    """The figure, unless there is none or `-o` has taken it. Messages go to stderr."""
    # The program may need the kernel's packages, and the notebook's own modules.
    environment = {
        **os.environ,
        "PATH": os.pathsep.join([os.path.dirname(sys.executable), os.environ.get("PATH", "")]),
        "PYTHONPATH": os.pathsep.join([os.getcwd(), os.environ.get("PYTHONPATH", "")]),
    }
    has_output = any(word.startswith(("-o", "--output")) for word in options)
    with tempfile.TemporaryDirectory() as folder:
        source, figure = Path(folder, "cell.py"), Path(folder, "figure.svg")
        source.write_text(program, encoding="utf-8")
        output = [] if has_output else ["-o", str(figure)]
        ran = subprocess.run(
            [_command(), "draw", str(source), *output, *options],
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        sys.stdout.write(ran.stdout)
        sys.stderr.write(ran.stderr.replace(folder + os.sep, ""))
        return figure.read_text(encoding="utf-8") if figure.exists() else ""


def _command() -> str:
    """The one that this wheel installed, which need not be on PATH."""
    files = metadata.files("recurtrace") or []
    installed = (file for file in files if file.name in ("recurtrace", "recurtrace.exe"))
    return next((str(file.locate()) for file in installed), "recurtrace")
