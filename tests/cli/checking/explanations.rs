//! The line that a wrong answer is traced to, where the design is not the reference's.

use crate::support::{Scratch, has};

const QUEENS: &str = "\
def queens(n, cols=()):
    if len(cols) == n:
        return [list(cols)]
    free = [c for c in range(n) if all(abs(c - d) not in (0, len(cols) - r) for r, d in enumerate(cols))]
    return [found for c in free for found in queens(n, cols + (c,))]
";
const QUEENS_ON_A_BOARD: &str = "\
def queens(n):
    board, found = [[0] * n for _ in range(n)], []
    def place(row):
        if row == n:
            found.append([line.index(1) for line in board[:row]])
            return
        for c in range(n):
            if not any(board[r][d] for r in range(row) for d in range(n) if abs(c - d) in (0, row - r)):
                board[row][c] = 1
                place(row + 1)
                board[row][c] = 0
    place(0)
    return found
";
const KEYS: &str = "\
def keys(root: 'TreeNode'):
    return keys(root.left) + [root.val] + keys(root.right) if root else []
";
const KEYS_IN_A_LIST: &str = "\
def keys(root: 'TreeNode'):
    seen = []
    def walk(node):
        if node:
            walk(node.left)
            seen.append(node.val)
            walk(node.right)
    walk(root)
    return seen
";
const SORTED: &str = "\
def is_sorted(items):
    return len(items) < 2 or items[0] <= items[1] and is_sorted(items[1:])
";
const SORTED_BY_INDEX: &str = "\
def is_sorted(items):
    def rises(i):
        if i + 1 >= len(items):
            return True
        return items[i] <= items[i + 1] and rises(i + 1)
    return rises(0)
";

/// The code, the line and the message for a right program with one thing replaced.
fn marked(
    [reference, right, call]: [&str; 3],
    old: &str,
    new: &str,
) -> (String, Option<u64>, String) {
    let scratch = Scratch::new();
    scratch.write("reference.py", reference).write("mine.py", right.replace(old, new));
    scratch.write("task.toml", format!("reference = 'reference.py'\n[[case]]\ncall = '{call}'"));
    let args = ["check", "mine.py", "--against", "task.toml", "--no-sandbox", "--format", "json"];
    let result = &scratch.run(&args).json()["results"][0];
    let text = |key: &str| result[key].as_str().unwrap_or_default().to_owned();
    (text("code"), result["line"].as_u64(), text("message"))
}

#[test]
fn another_design_still_gets_its_line() {
    if !has(&["python3"]) {
        return;
    }
    let queens = [QUEENS, QUEENS_ON_A_BOARD, "queens(4)"];
    let keys = [KEYS, KEYS_IN_A_LIST, "keys([4,2,6,1,3])"];
    let sorted = [SORTED, SORTED_BY_INDEX, "is_sorted([1,2,5])"];
    for (problem, old, new, code, line, words) in [
        (queens, "board[row][c] = 0", "pass", "choice-not-undone", Some(9), "`board"),
        (queens, "row == n", "row == n - 1", "wrong-result", Some(5), "place(3) saves `[0,3,1]`"),
        (
            keys,
            "node.right",
            "node.left",
            "wrong-arguments",
            Some(7),
            "the right one is never visited",
        ),
        (
            keys,
            "node.left",
            "node.right",
            "wrong-arguments",
            Some(5),
            "the left one is never visited",
        ),
        (
            sorted,
            "return True",
            "return False",
            "wrong-result",
            Some(4),
            "rises(2) returns that result",
        ),
        (
            sorted,
            "return rises(0)",
            "rises(0)",
            "dropped-result",
            Some(6),
            "rises(0) returns the right result",
        ),
        // A bug outside the recursion must not be laid at one of its lines.
        (keys, "return seen", "return seen[1:]", "wrong-result", None, "should be `[1,2,3,4,6]`"),
        (
            queens,
            "return found",
            "return found[1:]",
            "wrong-result",
            None,
            "should be `[[1,3,0,2],",
        ),
    ] {
        let (actual_code, actual_line, message) = marked(problem, old, new);
        assert_eq!((&*actual_code, actual_line), (code, line), "{new}: {message}");
        assert!(message.contains(words), "{message}");
    }
}
