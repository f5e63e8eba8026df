"""`%%recurtrace` in a real kernel. The wheel must be installed, with ipykernel and nbclient."""

import re

import nbformat
from nbclient import NotebookClient

FIBONACCI = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\n"


def outputs_of(folder, *cells):
    """The last cell's figure, as its words alone, and what the cell wrote to stderr."""
    cells = [nbformat.v4.new_code_cell(cell) for cell in ["%load_ext recurtrace", *cells]]
    notebook = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(notebook, resources={"metadata": {"path": str(folder)}}).execute()
    outputs = notebook.cells[-1].outputs
    figure = "".join(each.data["image/svg+xml"] for each in outputs if "data" in each)
    words = re.sub(r"<[^>]*>|\s", "", figure)
    return words, "".join(each.text for each in outputs if each.get("name") == "stderr")


def test_a_cell_is_drawn_with_its_derivation(tmp_path):
    words, errors = outputs_of(tmp_path, f"%%recurtrace\n{FIBONACCI}fib(4)")
    assert "fib(4)" in words and "T(n−2)" in words
    assert errors == ""


def test_options_are_those_of_draw(tmp_path):
    words, _ = outputs_of(tmp_path, f"%%recurtrace --call 'fib(6)' --view dag\n{FIBONACCI}")
    assert "fib(6)" in words and "×8" in words
    assert outputs_of(tmp_path, f"%%recurtrace -o fib.pdf\n{FIBONACCI}fib(3)")[0] == ""
    assert (tmp_path / "fib.pdf").read_bytes().startswith(b"%PDF")


def test_earlier_cells_lend_their_definitions_and_not_their_calls(tmp_path):
    (tmp_path / "shapes.py").write_text("class Node:\n    next = None\n")
    words, errors = outputs_of(
        tmp_path,
        "from shapes import Node\nimport functools\nstart = 1\nfor _ in 'ab': start *= 3",
        "head = Node()\nhead.next = Node()\nopen('ran', 'x').close()",
        "%%recurtrace\n@functools.lru_cache(None)\ndef size(node):\n"
        "    return 1 + size(node.next) if node else start\nsize(Node())",
        f"{FIBONACCI}fib(5)",
        "%%recurtrace --no-derivation\nprint('total', size(head))\nfib(2)",
    )
    assert errors == ""
    assert "total11" in words and "fib(2)" in words and "fib(5)" not in words


def test_a_failure_is_told_on_the_cells_own_line(tmp_path):
    cell = "%%recurtrace\ndef f(n):\n    return 1 // n + f(n - 1)\nf(1)"
    words, errors = outputs_of(tmp_path, cell)
    assert "f(0)" in words and "ZeroDivisionError" in errors and "line 3" in errors
    words, errors = outputs_of(tmp_path, "%%recurtrace --view nothing\npass")
    assert words == "" and "possible values" in errors
