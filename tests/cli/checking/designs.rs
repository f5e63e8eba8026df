//! A submission whose design only looks like the reference's, or whose case is too small to show it.

use super::explanations::{first_result, marked};
use super::verdicts;
use crate::support::{Scratch, has};

const HOPS: &str = "\
def hops(stops, fuel):
    def go(at, left):
        near = [to for to in range(3) if to != at and abs(stops[to] - stops[at]) <= left]
        return 1 + sum([go(to, left - abs(stops[to] - stops[at])) for to in near])
    return go(0, fuel)
";
const WIDTH: &str = "\
def width(root: 'TreeNode'):
    best = [0]
    def height(node):
        if not node:
            return 0
        left, right = height(node.left), height(node.right)
        best[0] = max(best[0], left + right)
        return 1 + max(left, right)
    height(root)
    return best[0] * 10
";
const TAKE_FROM_THE_END: &str = "\
def best(items):
    def take(i):
        if i == 0:
            return items[0]
        return max(take(i - 1), items[i] + (take(i - 2) if i > 1 else 0))
    return take(len(items) - 1)
";
const TAKE_FROM_THE_START: &str = "\
def best(items):
    def take(i):
        return max(take(i + 1), items[i] + take(i + 2)) if i < len(items) else 0
    return take(0)
";
const FILL: &str = "\
def areas(cells):
    def fill(i):
        if 0 <= i < len(cells) and cells[i] == 1:
            cells[i] = 0
            fill(i + 1)
            fill(i - 1)
    count = 0
    for i in range(len(cells)):
        count += cells[i] == 1
        fill(i)
    return count
";
const PICK_IN_A_LOOP: &str = "\
def subsets(items):
    found = []
    def grow(i, path):
        found.append(path)
        for j in range(i, len(items)):
            grow(j + 1, path + [items[j]])
    grow(0, [])
    return sorted(found)
";
const TAKE_OR_LEAVE: &str = "\
def subsets(items):
    found = []
    def grow(i, path):
        if i == len(items):
            return found.append(path)
        grow(i + 1, path + [items[i]])
        grow(i + 1, path)
    grow(0, [])
    return sorted(found)
";
const RANGE_SUM: &str = "\
def total(items):
    def add(low, high):
        if low > high:
            return 0
        return items[low] if low == high else add(low, high - 1) + items[high]
    return add(0, len(items) - 1)
";
const FEWEST: &str = "\
def change(amount):
    def fewest(rest):
        if rest == 0:
            return 0
        return float('inf') if rest < 0 else 1 + fewest(rest - 2)
    return -1 if fewest(amount) > amount else fewest(amount)
";
const FEWEST_OR_MINUS_ONE: &str = "\
def change(amount):
    def fewest(rest):
        if rest <= 0:
            return -1 if rest else 0
        below = fewest(rest - 2)
        return below if below < 0 else below + 1
    return fewest(amount)
";

const LONGEST_PART: &str = "\
def longest(text):
    return max(map(len, text.split('-')))
";
const LONGEST_PART_AT_ONCE: &str = "\
def longest(text):
    if '-' not in text:
        return len(text)
    return max([longest(part) for part in text.split('-')])
";

#[test]
fn the_reference_does_not_say_what_another_design_should_do() {
    if !has(&["python3"]) {
        return;
    }
    let sorted =
        HOPS.replace("    def go", "    stops = stops[:1] + sorted(stops[1:])\n    def go");
    let in_edges =
        WIDTH.replace("return 0", "return -1").replace("left + right", "left + right + 2");
    let other_mark = FILL.replace("] = 0", "] = 2");
    let rows = [
        ([HOPS, &sorted, "hops([5,9,4],5)"], "<= left", "< left", "should be go"),
        ([WIDTH, &in_edges, "width([1,2,3,4])"], "max(best", "min(best", "should return"),
        (
            [TAKE_FROM_THE_END, TAKE_FROM_THE_START, "best([2,1,1,2])"],
            "] + t",
            "] - t",
            "start with",
        ),
        ([FILL, &other_mark, "areas([1,1,1,1])"], "i < len(cells) and", "i < 2 and", "`cells`"),
        (
            [TAKE_OR_LEAVE, PICK_IN_A_LOOP, "subsets([1,2,3])"],
            "len(items))",
            "min(i + 1, 3))",
            "leaves out",
        ),
        ([RANGE_SUM, RANGE_SUM, "total([7])"], "len(items) - 1", "len(items) - 2", "base case"),
        ([FEWEST_OR_MINUS_ONE, FEWEST, "change(5)"], "rest == 0", "rest != 0", "should return -1"),
        ([LONGEST_PART, LONGEST_PART_AT_ONCE, "longest(\"ab-c\")"], "max(", "min(", "goes on"),
    ];
    let mislead = rows.into_iter().filter_map(|(programs, old, new, false_claim)| {
        let (code, _, message) = marked(programs, old, new);
        (code.is_empty() || message.contains(false_claim)).then_some(message)
    });
    assert_eq!(Vec::from_iter(mislead), [""; 0]);
}

#[test]
fn a_helper_is_compared_only_if_the_task_says_what_it_should_do() {
    if !has(&["python3"]) {
        return;
    }
    let own = TAKE_FROM_THE_START.replace("take", "pick");
    let renamed = FEWEST.replace("fewest", "coins");
    let rows = [
        // It has the reference's heading and variables.
        ([TAKE_FROM_THE_START, TAKE_FROM_THE_START, "best([2,1,1,2])"], "else 0", "else 1", true),
        // It gets the case's own argument, and returns the answer.
        ([FEWEST, &renamed, "change(6)"], "return 0", "return 1", true),
        ([TAKE_FROM_THE_START, &own, "best([2,1,1,2])"], "else 0", "else 1", false),
    ];
    for (problem, old, new, is_named) in rows {
        let (code, _, message) = marked(problem, old, new);
        assert_eq!(code, if is_named { "wrong-base-case" } else { "wrong-result" }, "{message}");
    }
}

#[test]
fn a_program_s_function_is_compared_under_any_name_if_it_takes_the_input() {
    if !has(&["python3"]) {
        return;
    }
    let total = |name: &str, empty: u8, start: &str| {
        format!(
            "def {name}(items):\n    \
             return items[0] + {name}(items[1:]) if items else {empty}\n\
             input()\nprint({name}({start}[int(it) for it in input().split()]))\n"
        )
    };
    for (start, code) in [("", "wrong-base-case"), ("[0] + ", "wrong-output")] {
        let scratch = Scratch::new();
        scratch
            .write("right.py", total("total", 0, start))
            .write("mine.py", total("add", 1, start));
        scratch.write("task.toml", "reference = 'right.py'\n[[case]]\ninput = \"3\\n4 5 6\\n\"");
        assert_eq!(first_result(&scratch, "mine.py")["code"], code);
    }
}

/// The code and the message for a whole program with one thing replaced.
fn marked_program(right: &str, input: &str, old: &str, new: &str) -> [String; 2] {
    let scratch = Scratch::new();
    scratch.write("right.py", right).write("mine.py", right.replace(old, new));
    scratch.write("task.toml", format!("reference = 'right.py'\n[[case]]\ninput = '{input}'"));
    let result = first_result(&scratch, "mine.py");
    ["code", "message"].map(|key| result[key].as_str().unwrap_or_default().to_owned())
}

#[test]
fn a_right_function_is_not_blamed_for_its_caller_s_swapped_arguments() {
    if has(&["python3"]) {
        let power = "def up(b, e):\n    return b * up(b, e - 1) if e else 1\n\
                     x, y = map(int, input().split())\nprint(up(x, y))\n";
        let [_, message] = marked_program(power, "2 5", "up(x, y)", "up(y, x)");
        assert_eq!(message, "Line 1 of the output is `25`, and should be `32`.");
    }
}

#[test]
fn moves_are_not_replayed_from_another_peg_than_the_task_s() {
    if has(&["python3"]) {
        let hanoi = "def go(n, a, b, c):\n    if n:\n        go(n - 1, a, c, b)\n        \
                     print(a, c)\n        go(n - 1, b, a, c)\ngo(int(input()), 1, 2, 3)\n";
        let [code, message] = marked_program(hanoi, "3", "print(a, c)", "print(c, a)");
        assert!(code == "wrong-print" && !message.contains("Move 2"), "{code}: {message}");
    }
}

const SHORE: &str = "\
def shore(cells):
    edges = 0
    def fill(i):
        nonlocal edges
        cells[i] = 2
        for j in (i - 1, i + 1):
            edges += cells[j] == 0
            if cells[j] == 1:
                fill(j)
    for i in range(len(cells)):
        if cells[i] == 1:
            fill(i)
    return edges
";

#[test]
fn a_flood_fill_is_no_decoy_because_its_caller_would_reach_each_cell() {
    if has(&["python3"]) {
        let problem = [SHORE, SHORE, "shore([0,1,1,1,1,0,1,1,1,0,1,0])"];
        assert_eq!(marked(problem, "fill", "walk").0, "");
        assert_eq!(marked(problem, "return edges", "return 6").0, "decoy");
    }
}

const PAIRS: &str = "\
n, path = int(input()), []
def pick(start):
    if len(path) == 2:
        return print(*path)
    for item in range(start, n):
        path.append(item + 1)
        pick(item + 1)
        path.pop()
pick(0)
";

#[test]
fn lines_that_are_left_out_are_named_in_place_of_one_that_is_rightly_printed() {
    if has(&["python3"]) {
        let own = PAIRS.replace("pick", "take").replace("n):", "n - 1):");
        let [_, message] = marked_program(PAIRS, "4", PAIRS, &own);
        assert!(message.ends_with("The output lacks `1 4`, `2 4`, `3 4`."), "{message}");
    }
}

#[test]
fn a_first_call_is_not_blamed_for_looking_like_one_of_the_reference_s_base_cases() {
    if has(&["python3"]) {
        let own = PAIRS.replace("pick(0)", "pick(2)").replace("== 2", "!= 2");
        let own = own.replace("(start, n)", "(start - 2, n)").replace("k(item + 1)", "k(item + 3)");
        assert_eq!(marked_program(PAIRS, "4", PAIRS, &own)[0], "wrong-output");
    }
}

#[test]
fn truth_values_that_agree_by_chance_explain_nothing() {
    if has(&["python3"]) {
        let even = "def even(n):\n    return even(n - 2) if n > 1 else n == 0\n\
                    def odd(n):\n    return not even(n)\n\
                    def both(n):\n    return [odd(n), odd(n + 1)]\n";
        let own = even.replace("even", "is_even");
        for call in ["odd(4)", "both(4)"] {
            let (code, line, message) = marked([even, &own, call], "not ", "False != ");
            assert_eq!((code.as_str(), line), ("wrong-result", None), "{message}");
        }
    }
}

#[test]
fn a_result_that_is_the_answer_by_chance_is_not_said_to_be_dropped() {
    if has(&["python3"]) {
        let roots = "def root(n):\n    return root(n - 2) if n > 2 else n\n\
                     def kinds(n):\n    return len({root(it) for it in range(1, n + 1)})\n";
        assert_eq!(marked([roots, roots, "kinds(4)"], "return len", "len").0, "wrong-result");
    }
}

const PICKS: &str = "\
def picks(items):
    found, path = [], []
    def take(i):
        if i == len(items):
            return found.append(path[:])
        path.append(items[i])
        take(i + 1)
        path.pop()
        while i + 1 < len(items) and items[i] == items[i + 1]:
            i += 1
        take(i + 1)
    take(0)
    return found
";

#[test]
fn an_index_that_a_call_moves_on_still_tells_its_calls_apart() {
    if has(&["python3"]) {
        let (.., message) = marked([PICKS, PICKS, "picks([1,2,2])"], "items[i + 1]", "items[i]");
        assert!(message.contains("take(0) is take(3), and should be take(1)"), "{message}");
    }
}

#[test]
fn a_crash_quotes_a_node_without_its_address() {
    if has(&["python3"]) {
        let size = "def size(t: 'TreeNode'):\n    return 1 + size(t.left) if t else 0\n";
        let (.., message) = marked([size, size, "size([1,2])"], "1 +", "{}[t] +");
        assert!(message.contains("KeyError: <TreeNode object>"), "{message}");
    }
}

#[test]
fn a_function_that_is_spelt_otherwise_is_named() {
    if has(&["python3"]) {
        let right = "def sum_to(n):\n    return n + sum_to(n - 1) if n else 0\n";
        let (code, _, message) = marked([right, right, "sum_to(3)"], "sum_to", "sumTo");
        assert!(code == "missing-function" && message.contains("spelt `sumTo`"), "{message}");
    }
}

#[test]
fn a_total_that_is_passed_by_reference_is_not_a_wrong_argument() {
    if !has(&["c++"]) {
        return;
    }
    let right = "void walk(TreeNode* node, int& sum) {\n  if (!node) return;\n  \
                 if (!node->left && !node->right) sum += node->val;\n  \
                 walk(node->left, sum);\n  walk(node->right, sum);\n}\n\
                 int leaves(TreeNode* root) { int sum = 0; walk(root, sum); return sum; }\n";
    let scratch = Scratch::new();
    scratch.write("right.cpp", right).write("mine.cpp", right.replace("&&", "||"));
    scratch.write("task.toml", "reference = 'right.cpp'\n[[case]]\ncall = 'leaves([1,2,3,4])'");
    assert_eq!(first_result(&scratch, "mine.cpp")["code"], "wrong-result");
}

const MIRROR: &str = "\
def mirror(node: 'TreeNode'):
    if node:
        node.left, node.right = mirror(node.right), mirror(node.left)
    return node
";
const MIRROR_A_LEVEL_AHEAD: &str = "\
def turn(node):
    node.left, node.right = node.right, node.left
    return node
def walk(node):
    for child in (node.left, node.right):
        if child:
            walk(turn(child))
def mirror(root: 'TreeNode'):
    walk(turn(root))
    return root
";
const KEYS: &str = "\
def keys(node: 'TreeNode', seen=None):
    if not node:
        return []
    seen = [] if seen is None else seen
    keys(node.left, seen)
    seen.append(node.val)
    keys(node.right, seen)
    return seen
";
const TAKE_WITH_A_TABLE: &str = "\
def best(items):
    table = {0: items[0], 1: max(items[:2])}
    def take(i):
        if i not in table:
            table[i] = max(take(i - 1), items[i] + take(i - 2))
        return table[i]
    last = len(items) - 1
    return max(take(last - 1), items[last] + take(last - 2))
";

const GROUP: &str = "\
def group(n, pairs):
    parent = list(range(n))
    def find(x):
        if parent[x] != x:
            parent[x] = find(parent[x])
        return parent[x]
    for a, b in pairs:
        parent[find(b)] = find(a)
    return [x * 10 for x in range(n) if find(x) == find(0)]
";

#[test]
fn a_case_that_hardly_needs_the_recursion_does_not_fail_it() {
    if !has(&["python3"]) {
        return;
    }
    let rows: [(&str, &str, &[&str]); 6] = [
        (TAKE_FROM_THE_START, TAKE_WITH_A_TABLE, &["best([2,1,3])"]),
        (GROUP, GROUP, &["group(6,[[0,1],[1,2],[2,3]])"]),
        (MIRROR, MIRROR_A_LEVEL_AHEAD, &["mirror([4,2,7,1,3,6,9])"]),
        (KEYS, KEYS, &["keys([1])"]),
        (TAKE_FROM_THE_START, TAKE_WITH_A_TABLE, &["best([2,1,0,5])"]),
        (TAKE_FROM_THE_START, TAKE_WITH_A_TABLE, &["best([2,1,3])", "best([2,7,9,3,1,8])"]),
    ];
    let failed = rows.into_iter().filter_map(|(reference, right, calls)| {
        let cases = calls.iter().map(|call| format!("[[case]]\ncall = '{call}'\n"));
        let scratch = Scratch::new();
        scratch.write("reference.py", reference).write("mine.py", right);
        scratch.write(
            "task.toml",
            format!("reference = 'reference.py'\n{}", String::from_iter(cases)),
        );
        let ran = scratch.run(&[
            "check",
            "mine.py",
            "--against=task.toml",
            "--format=json",
            "--no-sandbox",
        ]);
        (verdicts(&ran) != vec!["pass"; calls.len()]).then_some(calls)
    });
    assert_eq!(Vec::from_iter(failed), [[""]; 0]);
}

#[test]
fn a_recursion_that_was_still_shrinking_may_only_be_deep() {
    if has(&["python3"]) {
        let right = "def total(n):\n    return n + total(n - 1) if n else 0\n";
        let problem = ["def total(n):\n    return sum(range(n + 1))\n", right, "total(3000)"];
        let message = marked(problem, "", "").2;
        assert!(message.contains("may only be deep; sys.setrecursionlimit"), "{message}");
        let message = marked(problem, "n - 1", "n - 7").2;
        assert!(message.starts_with("Runaway") && !message.contains("deep;"), "{message}");
    }
}

#[test]
fn a_runaway_that_only_adds_to_a_text_names_the_number_that_stays() {
    if has(&["python3"]) {
        let right = "def stars(i, row):\n    return stars(i + 1, row + \"*\") if i < 3 else row\n";
        let message = marked([right, right, "stars(0,\"\")"], "i + 1", "i").2;
        assert!(message.contains("row keeps growing, and each call still has i = 0"), "{message}");
    }
}

#[test]
fn a_tree_too_low_to_need_the_inner_calls_does_not_make_them_a_decoy() {
    if has(&["python3"]) {
        let right = "def mirror(root):\n    if root:\n        \
            root.left, root.right = root.right, root.left\n        \
            mirror(root.left)\n        mirror(root.right)\n    return root\n";
        let (code, _, message) =
            marked([right, right, "mirror([2,1,3])"], "mirror(root):", "mirror(root):  #");
        assert_eq!(code, "", "{message}");
    }
}

#[test]
fn a_helper_may_carry_its_number_or_its_total_in_another_way() {
    if !has(&["python3"]) {
        return;
    }
    let program =
        |helper: &str| format!("def total(root: \"TreeNode\"):\n    sums = [0]\n{helper}");
    let shifts_first = program(
        "    def add(node, above):\n        if not node: return 0\n        \
         if not node.left: return above + node.val\n        \
         return add(node.left, 10 * (above + node.val)) + add(node.right, 10 * (above + node.val))\n    \
         return add(root, 0)\n",
    );
    let shifts_later = program(
        "    def walk(at, number):\n        if not at: return 0\n        \
         number = number * 10 + at.val\n        if not at.left: return number\n        \
         return walk(at.left, number) + walk(at.right, number)\n    return walk(root, 0)\n",
    );
    let message = marked([&shifts_first, &shifts_later, "total([1,2,3])"], "10 + at", "10 - at").2;
    assert!(message.contains("should be `25`") && !message.contains("differs"), "{message}");

    let returns = program(
        "    def add(node):\n        \
         return node.val + add(node.left) + add(node.right) if node else 0\n    return add(root)\n",
    );
    let gathers = program(
        "    def walk(at):\n        if not at: return 0\n        sums[0] += at.val\n        \
         walk(at.left)\n        walk(at.right)\n    walk(root)\n    return sums[0]\n",
    );
    let (code, _, message) = marked([&returns, &gathers, "total([1,2,3])"], "+=", "=");
    assert_eq!(code, "wrong-result", "{message}");
}

#[test]
fn a_reference_s_own_habits_are_not_held_against_a_submission() {
    if !has(&["python3"]) {
        return;
    }
    let reaches = |name: &str, miss: &str| {
        format!(
            "def can(n):\n    def {name}(rest):\n        if rest < 0: return {miss}\n        \
             return rest == 0 or {name}(rest - 3) or {name}(rest - 2)\n    return {name}(n)\n"
        )
    };
    let power = |base: &str| format!("def power(n):\n    {base}\n    return 2 * power(n - 1)\n");
    let diameter = "def height(node):\n    \
        return 1 + max(height(node.left), height(node.right)) if node else 0\n\
        def width(root):\n    if not root: return 0\n    \
        return max(height(root.left) + height(root.right), width(root.left), width(root.right))\n";
    let counts_outside = "def exits(n):\n    def walk(at, left):\n        \
        if not 0 <= at < 3: return 1\n        \
        return walk(at - 1, left - 1) + walk(at + 1, left - 1) if left else 0\n    return walk(1, n)\n";
    let counts_at_the_edge = "def exits(n):\n    def go(at, left):\n        \
        if not left or not 0 <= at < 3: return 0\n        \
        return (at == 0) + (at == 2) + go(at - 1, left - 1) + go(at + 1, left - 1)\n    return go(1, n)\n";
    let rows = [
        ([counts_outside, counts_at_the_edge, "exits(2)"], "at == 2", "at == 3", "base case"),
        (
            [&*reaches("fits", "None"), &reaches("go", "False"), "can(4)"],
            "rest - 2)",
            "rest - 5)",
            "return None",
        ),
        (
            [&power("if n == 2: return 4"), &power("if n == 0: return 1"), "power(4)"],
            "return 1",
            "return 0",
            "goes on to",
        ),
        (
            [&WIDTH.replace(" * 10", ""), diameter, "width([1,2,3,4,5])"],
            "1 + max",
            "1 - max",
            "should return",
        ),
    ];
    for (problem, old, new, false_claim) in rows {
        let message = marked(problem, old, new).2;
        assert!(message.contains("should be") && !message.contains(false_claim), "{message}");
    }
}

#[test]
fn an_order_that_the_task_allows_is_neither_failed_nor_blamed() {
    if !has(&["python3"]) {
        return;
    }
    let program = |joined: &str| {
        format!(
            "def subs(items):\n    if not items: return [[]]\n    rest = subs(items[1:])\n    \
             return {joined}\ndef show(items):\n    for it in subs(items): print(it)\n"
        )
    };
    let scratch = Scratch::new();
    scratch.write("reference.py", program("rest + [items[:1] + it for it in rest]"));
    scratch.write("backwards.py", program("[it + items[:1] for it in rest] + rest"));
    scratch.write("short.py", program("[items[:1] + it for it in rest[:3]] + rest"));
    let marked = |file, order, function| {
        let case = format!("[[case]]\ncall = '{function}([1,2,3])'");
        scratch
            .write("task.toml", format!("reference = 'reference.py'\norder = '{order}'\n{case}"));
        first_result(&scratch, file)
    };
    for function in ["subs", "show"] {
        assert_eq!(marked("backwards.py", "sets", function)["verdict"], "pass");
        assert_eq!(marked("backwards.py", "any", function)["verdict"], "wrong-answer");
        for order in ["any", "sets"] {
            let result = marked("short.py", order, function);
            let message = result["message"].as_str().unwrap();
            assert!(message.contains("lacks `[1]`"), "{message}");
            let blamed = ["subs([3])", "subs([2,3])", "`rest`"];
            assert!(!blamed.iter().any(|it| message.contains(it)), "{message}");
        }
    }
}

#[test]
fn neither_a_list_of_finds_nor_a_copy_is_a_choice_to_undo() {
    if !has(&["python3"]) {
        return;
    }
    let pairs = "def pairs(items):\n    found = []\n    def go(depth, path):\n        \
        if depth == 2: return found.append(path)\n        for it in items:\n            \
        if it not in path: go(depth + 1, path + [it])\n    go(0, [])\n    return found\n";
    let on_a_stack = "def pairs(items):\n    found, path = [], []\n    def go():\n        \
        if len(path) == 2: return found.append(path[:])\n        for it in items:\n            \
        if it not in path: path.append(it); go(); path.pop()\n    go()\n    return found\n";
    let walk = "def ends(cells):\n    found = []\n    def go(at, seen):\n        \
        if at in seen or not 0 <= at < len(cells): return\n        seen.add(at)\n        \
        if cells[at]: return found.append(at)\n        go(at - 1, seen.copy())\n        \
        go(at + 1, seen.copy())\n    go(2, set())\n    return found\n";
    for (problem, old, new) in [
        ([on_a_stack, pairs, "pairs([1,7,8,9])"], "go(0, [])", "go(1, [])"),
        ([walk, walk, "ends([1,0,0,0,1])"], "at - 1", "at - 9"),
    ] {
        let (code, _, message) = marked(problem, old, new);
        assert!(code.starts_with("wrong-"), "{message}");
    }
}

#[test]
fn a_helper_that_is_given_parts_of_the_tree_may_mean_anything() {
    if !has(&["python3"]) {
        return;
    }
    let program = |first: &str, pairs: &str| {
        format!(
            "def flip(it):\n    if it: it.left, it.right = flip(it.right), flip(it.left)\n    \
             return it\ndef alike(a, b):\n    if not a or not b: return a is b\n    \
             return a.val == b.val and {pairs}\n\
             def is_mirror(root: 'TreeNode'):\n    return alike({first}, root.right)\n"
        )
    };
    let flipped = program("flip(root.left)", "alike(a.left, b.left) and alike(a.right, b.right)");
    let crossed = program("root.left", "alike(a.left, b.right) and alike(a.right, b.left)");
    let crossed = crossed.replace("alike", "mirrors");
    let problem = [&*flipped, &crossed, "is_mirror([1,2,2,3,4,4,3])"];
    let message = marked(problem, "(root.left", "(root.right").2;
    assert!(message.contains("should be") && !message.contains("should return"), "{message}");
}

#[test]
fn input_that_is_read_by_its_file_name_is_not_called_unread() {
    if !cfg!(unix) || !has(&["python3"]) {
        return;
    }
    let program = "def f(n): return n and 2 + f(n - 1)\n\
        print(f(int(open('/dev/stdin').read() or 0)))";
    let scratch = Scratch::new();
    scratch.write("reference.py", program).write("mine.py", program.replace("2 +", "2 *"));
    scratch.write("task.toml", "reference = 'reference.py'\n[[case]]\ninput = '3'");
    let result = first_result(&scratch, "mine.py");
    assert_eq!(result["verdict"], "wrong-answer");
    assert!(!result["message"].as_str().unwrap().contains("never reads"), "{result}");
}
