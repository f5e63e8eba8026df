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

const SUMS: &str = "\
def sums(target):
    def grow(start, left, path, found):
        if left == 0:
            found.append(path)
            return
        for n in range(start, left + 1):
            grow(n + 1, left - n, path + [n], found)
    found = []
    grow(1, target, [], found)
    return found
";
const LEAVES: &str = "\
def leaves(root: 'TreeNode'):
    total = 0
    def walk(node, above):
        nonlocal total
        if not node.left and not node.right:
            total += above + node.val
            return
        if node.left:
            walk(node.left, above + node.val)
        if node.right:
            walk(node.right, above + node.val)
    walk(root, 0)
    return total
";
const SPLITS: &str = "\
def splits(text):
    ways = 1
    for i, mark in enumerate(text):
        if mark != '-':
            continue
        ways += splits(text[i + 1:])
    return ways
";
const HAS_LEAF: &str = "\
def has_leaf(root: 'TreeNode', key):
    if not root.left and not root.right:
        return root.val == key
    return bool(root.left and has_leaf(root.left, key) or root.right and has_leaf(root.right, key))
";

const RUNS: &str = "\
def runs(cells):
    def clear(i):
        cells[i] = 0
        for j in (i - 1, i + 1):
            if 0 <= j < len(cells) and cells[j]:
                clear(j)
    count = 0
    for i in range(len(cells)):
        if cells[i]:
            count += 1
            clear(i)
    return count
";

/// What a file gets on the first case of `task.toml`.
pub(super) fn first_result(scratch: &Scratch, file: &str) -> serde_json::Value {
    let args = ["check", file, "--against", "task.toml", "--no-sandbox", "--format", "json"];
    scratch.run(&args).json()["results"][0].take()
}

/// The code, the line and the message for a right program with one thing replaced.
pub(super) fn marked(
    [reference, right, call]: [&str; 3],
    old: &str,
    new: &str,
) -> (String, Option<u64>, String) {
    let scratch = Scratch::new();
    scratch.write("reference.py", reference).write("mine.py", right.replace(old, new));
    scratch.write("task.toml", format!("reference = 'reference.py'\n[[case]]\ncall = '{call}'"));
    let result = first_result(&scratch, "mine.py");
    let text = |key: &str| result[key].as_str().unwrap_or_default().to_owned();
    (text("code"), result["line"].as_u64(), text("message"))
}

/// A problem, the old and the new text, and then the code, the line and some words of the message.
type Row<'a> = ([&'a str; 3], &'a str, &'a str, &'a str, Option<u64>, &'a str);

fn assert_explained(rows: &[Row<'_>]) {
    for &(problem, old, new, code, line, words) in rows {
        let (actual_code, actual_line, message) = marked(problem, old, new);
        assert_eq!((&*actual_code, actual_line), (code, line), "{new}: {message}");
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn another_design_still_gets_its_line() {
    if !has(&["python3"]) {
        return;
    }
    let queens = [QUEENS, QUEENS_ON_A_BOARD, "queens(4)"];
    let keys = [KEYS, KEYS_IN_A_LIST, "keys([4,2,6,1,3])"];
    let sorted = [SORTED, SORTED_BY_INDEX, "is_sorted([1,2,5])"];
    assert_explained(&[
        (queens, "board[row][c] = 0", "pass", "choice-not-undone", Some(9), "`board"),
        (queens, "row == n", "row == n - 1", "wrong-result", Some(5), "place(3) saves `[0,3,1]`"),
        (keys, "node.right", "node.left", "wrong-arguments", Some(7), "the other is never visited"),
        (keys, "node.left", "node.right", "wrong-arguments", Some(5), "the other is never visited"),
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
    ]);
}

#[test]
fn an_answer_that_is_gathered_is_followed_to_the_call_that_loses_it() {
    if !has(&["python3"]) {
        return;
    }
    let sums = [SUMS, SUMS, "sums(7)"];
    let leaves = [LEAVES, LEAVES, "leaves([1,2,3,null,4])"];
    assert_explained(&[
        (sums, "range(start,", "range(start + 1,", "skipped-call", Some(7), "finds `[1,2,4]`"),
        (sums, "left + 1)", "left)", "skipped-call", Some(7), "grow(3,4,[1,2],[]) leaves out"),
        (sums, "left + 1)", "1)", "stops-too-early", Some(7), "grow(1,7,[],[]) returns"),
        (sums, "found.append(path)", "pass", "wrong-result", Some(5), "without saving `[1,2,4]`"),
        (leaves, "+= above +", "+= above -", "wrong-result", Some(6), "as 0 and leaves it as -1"),
        (leaves, "left and not", "left or not", "skipped-call", Some(7), "walk(TreeNode(4),3)"),
        (leaves, "if node.right", "if node.left", "skipped-call", Some(11), "walk(TreeNode(4),3)"),
        // A bug outside the recursion must not be laid at one of its lines.
        (sums, "return found", "return found[1:]", "wrong-result", None, "[1,2,4]"),
        (leaves, "return total", "return total + 1", "wrong-result", None, "should be `11`"),
    ]);
}

#[test]
fn where_the_reference_s_recursion_is_asked_for_its_finds_may_be_kept_elsewhere() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    let mine = SUMS.replace(", found)", ")").replace("left + 1)", "left)");
    scratch.write("reference.py", SUMS).write("mine.py", mine);
    let task = "reference = 'reference.py'\nmatch = 'recursion'\n[[case]]\ncall = 'sums(7)'";
    let result = first_result(scratch.write("task.toml", task), "mine.py");
    assert_eq!((&result["code"], &result["line"]), (&"skipped-call".into(), &7.into()));
}

#[test]
fn a_return_is_blamed_only_for_what_it_is() {
    if !has(&["python3"]) {
        return;
    }
    // A loop that finds no call to make is not a base case.
    let (code, line, message) = marked([SPLITS, SPLITS, "splits(\"a-b-c\")"], "continue", "break");
    assert_eq!((&*code, line), ("wrong-result", Some(7)), "{message}");
    // A `return` whose value is `None` is not missing.
    let (code, line, message) = marked([HAS_LEAF, HAS_LEAF, "has_leaf([1,2],5)"], "bool(", "(");
    assert_eq!((&*code, line), ("wrong-combination", Some(4)), "{message}");
}

#[test]
fn a_later_outermost_call_is_not_taken_for_the_first() {
    if !has(&["python3"]) {
        return;
    }
    let (code, _, message) = marked([RUNS, RUNS, "runs([1,1,1,1])"], "0 <= j <", "1 < j <");
    assert_eq!(code, "wrong-result", "{message}");
}

const BRACKETS: &str = "\
def brackets(n):
    found = []
    def grow(text, opened, closed):
        if len(text) == 2 * n:
            found.append(text)
            return
        if opened < n:
            grow(text + '(', opened + 1, closed)
        if closed < opened:
            grow(text + ')', opened, closed + 1)
    grow('', 0, 0)
    return found
";
const MIRROR: &str = "\
def is_mirror(root: 'TreeNode'):
    return same(root.left, root.right)
def same(a, b):
    if a is None or b is None:
        return a is b
    return a.val == b.val and same(a.left, b.right) and same(a.right, b.left)
";
const INSIDE: &str = "\
def inside(root: 'TreeNode', part):
    if root is None:
        return False
    if same(root, part):
        return True
    return inside(root.left, part) or inside(root.right, part)
def same(a, b):
    return a is b or bool(a and b) and a.val == b.val and same(a.left, b.left)
";
const WORDS: &str = "\
def can_split(text):
    if not text:
        return True
    for end in range(1, len(text) + 1):
        if text[:end] == 'ab' and can_split(text[end:]):
            return True
    return False
";
const CHANGE: &str = "\
def change(amount):
    return fewest(amount)
def fewest(rest):
    if rest <= 0:
        return float('inf') if rest else 0
    return 1 + min(fewest(rest - 4), fewest(rest - 3))
";
const CHANGE_WITH_MINUS_ONE: &str = "\
def change(amount):
    return fewest(amount)
def fewest(rest):
    if rest <= 0:
        return -1 if rest else 0
    found = [it + 1 for it in (fewest(rest - 4), fewest(rest - 3)) if it >= 0]
    return min(found, default=-1)
";
const GRID: &str = "\
def paths(rows, columns):
    def walk(row, column):
        if (row, column) == (rows - 1, columns - 1):
            return 1
        if row == rows or column == columns:
            return 0
        return walk(row + 1, column) + walk(row, column + 1)
    return walk(0, 0)
";
const STAIRS: &str = "\
def stairs(n):
    return max(n, 1) if n <= 2 else stairs(n - 1) + stairs(n - 2)
";
const LEVELS: &str = "\
def levels(root: 'TreeNode'):
    rows = []
    def walk(node, depth):
        if node:
            if depth == len(rows):
                rows.append([])
            rows[depth].append(node.val)
            walk(node.left, depth + 1)
            walk(node.right, depth + 1)
    walk(root, 0)
    return rows
";
const SIGNS: &str = "\
def ways(items, rest, i=0):
    if i == len(items):
        return int(rest == 0)
    return ways(items, rest - items[i], i + 1) + ways(items, rest + items[i], i + 1)
";
const COINS: &str = "\
def pay(amount):
    found = []
    def choose(coin, rest, path, found):
        if coin > 3:
            if rest == 0:
                found.append(path)
            return
        if coin <= rest:
            choose(coin, rest - coin, path + [coin], found)
        choose(coin + 1, rest, path, found)
    choose(2, amount, [], found)
    return found
";
const HEIGHT: &str = "\
def height(node: 'TreeNode'):
    return 1 + max(height(node.left), height(node.right)) if node else 0
";
const HEIGHT_AND_SIZE: &str = "\
def height(root: 'TreeNode'):
    return measure(root)[0]
def measure(node):
    if node is None:
        return 0, 0
    left, right = measure(node.left), measure(node.right)
    return 1 + max(left[0], right[0]), 1 + left[1] + right[1]
";

#[test]
fn what_only_looks_like_a_known_bug_is_not_named_as_one() {
    if !has(&["python3"]) {
        return;
    }
    let size_and_height = HEIGHT_AND_SIZE.replace("(root)[0]", "(root)[1]").replace(
        "1 + max(left[0], right[0]), 1 + left[1] + right[1]",
        "2 + left[0] + right[0], 1 + max(left[1], right[1])",
    );
    let mirror = [MIRROR, MIRROR, "is_mirror([1,2,2,3,4,4,3])"];
    for (programs, old, new, false_claim) in [
        ([BRACKETS, BRACKETS, "brackets(3)"], "closed <", "closed <=", "never undone"),
        (mirror, "val ==", "val !=", "base case"),
        ([INSIDE, INSIDE, "inside([3,null,5],[9])"], "val ==", "val !=", "base case"),
        ([WORDS, WORDS, "can_split(\"abab\")"], "len(text) + 1", "len(text)", "base case"),
        ([CHANGE, CHANGE_WITH_MINUS_ONE, "change(6)"], "it + 1", "it + 2", "should return inf"),
        ([GRID, GRID, "paths(3,4)"], "return 0", "return 1", "walk(2,3)"),
        ([STAIRS, &STAIRS.replace("n <= 2", "n <= 1"), "stairs(6)"], ") + s", ") - s", "goes on"),
        (
            [LEVELS, LEVELS, "levels([3,9,20,1,null,15,7,2])"],
            "left, depth + 1",
            "left, depth",
            "never undone",
        ),
        ([HEIGHT_AND_SIZE, &size_and_height, "height([1,2,3,4])"], "max(", "min(", "should return"),
        (mirror, "root.right", "root.left", "should return"),
        ([SIGNS, SIGNS, "ways([1,1,1,1],2)"], "rest + items", "rest - items", "rest+1"),
        ([COINS, COINS, "pay(7)"], "coin <= rest", "coin < rest", "should be choose"),
        ([HEIGHT, HEIGHT_AND_SIZE, "height([1,2,3])"], "is None", "is not None", "should return"),
    ] {
        let (code, _, message) = marked(programs, old, new);
        assert!(!code.is_empty() && !message.contains(false_claim), "{new}: {message}");
    }
}

#[test]
fn of_two_calls_down_one_side_the_reference_shows_which_is_out_of_place() {
    if !has(&["python3"]) {
        return;
    }
    let backwards = KEYS_IN_A_LIST.replace(".left", ".x").replace(".right", ".left");
    let backwards = backwards.replace(".x", ".right");
    for (program, line) in [(KEYS_IN_A_LIST, 5), (&backwards, 7)] {
        let (_, quoted, message) = marked([program, program, "keys([2,1,3])"], ".left", ".right");
        assert_eq!(quoted, Some(line), "{message}");
    }
}
