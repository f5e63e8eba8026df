"""The `%%recurtrace` magic for IPython and Jupyter. Load it with `%load_ext recurtrace`."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell


def load_ipython_extension(shell: InteractiveShell) -> None:
    # IPython is not a dependency, so it is imported only once it has asked for us.
    from .magic import Recurtrace

    shell.register_magics(Recurtrace)
