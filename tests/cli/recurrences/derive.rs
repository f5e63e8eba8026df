use serde_json::Value;

use crate::support::{Scratch, assert_snapshot, has, run};

const SEARCH: &str = "\
def find(a, x, lo, hi):
    if lo > hi:
        return -1
    mid = (lo + hi) // 2
    if a[mid] == x:
        return mid
    return find(a, x, lo, mid - 1) if x < a[mid] else find(a, x, mid + 1, hi)
";

fn derived(args: &[&str]) -> Value {
    run(&[&["derive", "--format", "json"], args].concat()).with_status(0).json()
}

#[test]
fn the_tower_in_both_languages() {
    assert_snapshot("derive_go", &run(&["derive", "go(3,1,2,3)"]).ok());
    assert_snapshot("derive_go_korean", &run(&["derive", "go(64,1,2,3)", "--lang", "ko"]).ok());
    assert!(run(&["derive", "go(64)", "--rate", "1e8"]).ok().contains("5,845 years"));
}

#[test]
fn a_rule_from_the_smallest_run_predicts_a_larger_one() {
    let list = "[9,4,7,1,8,2,6]";
    for (small, large, size) in [
        ("go(1)", "go(40)".to_owned(), "40"),
        ("hanoi(0)", "hanoi(40)".to_owned(), "40"),
        ("hanoi_adjacent(1)", "hanoi_adjacent(40)".to_owned(), "40"),
        ("hanoi_cyclic_far(1)", "hanoi_cyclic_far(40)".to_owned(), "40"),
        ("factorial(0)", "factorial(70)".to_owned(), "70"),
        ("fib(1)", "fib(90)".to_owned(), "90"),
        ("fib_memo(2)", "fib_memo(90)".to_owned(), "90"),
        ("power(2,1)", "power(3,1000)".to_owned(), "1000"),
        ("merge_sort([])", format!("merge_sort({list})"), "7"),
        ("subsets([1])", format!("subsets({list})"), "7"),
        ("permutations([1])", format!("permutations({list})"), "7"),
    ] {
        let answer = derived(&[small, "--of", "calls", "--at", size]);
        let actual = run(&["trace", &large, "--format", "json"]).json()["totals"]["calls"].clone();
        assert_eq!(
            (&answer["status"], &answer["proved"], &answer["value"]),
            (&"confirmed".into(), &true.into(), &actual),
            "{small}"
        );
        let mut again =
            vec!["solve", "--format", "json", "--at", size, answer["recurrence"].as_str().unwrap()];
        again.extend(answer["initial"].as_array().unwrap().iter().filter_map(Value::as_str));
        assert_eq!(run(&again).json()["value"], actual, "{small}");
    }
}

#[test]
fn work_that_no_size_bounds_has_no_rule() {
    for subject in ["gcd(8,3)", "gcd(1,1)", "ackermann(1,0)", "ackermann(2,2)", "queens(1)"] {
        assert_eq!(derived(&[subject, "--of", "calls"])["status"], "none", "{subject}");
    }
    assert_snapshot("derive_gcd", &run(&["derive", "gcd(48,18)"]).ok());
}

#[test]
fn a_rule_may_have_two_sizes() {
    assert_snapshot("derive_binomial", &run(&["derive", "binomial(5,2)"]).ok());
}

#[test]
fn a_worst_case_comes_with_an_input_that_meets_it() {
    for (subject, growth, best) in [
        ("quick_sort([4,7,2,6,1,5,3])", "n^2", "n*log2(n)"),
        ("binary_search([1,2,3,4,5,6,7],0)", "log2(n)", "1"),
    ] {
        let answer = derived(&[subject, "--of", "work"]);
        let found = [&answer["status"], &answer["growth"], &answer["best_growth"]];
        assert_eq!(found, ["bound", growth, best], "{subject}");
        let worst = answer["worst_input"].as_str().unwrap();
        let events = run(&["trace", worst, "--format", "events"]).ok();
        let events = events.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let work: u64 = events.filter_map(|it| it["work"].as_str()?.parse::<u64>().ok()).sum();
        assert_eq!(derived(&[worst, "--of", "work"])["value"], work.to_string(), "{worst}");
    }
}

/// Each entry is `NAME; CALL; GROWTH`, and then the program. `none` means that no formula is shown.
#[test]
fn textbook_programs_get_the_textbook_s_growth() {
    if !has(&["python3", "node", "javac", "cc", "c++"]) {
        return;
    }
    let (scratch, mut faults) = (Scratch::new(), Vec::new());
    for entry in include_str!("../../data/recurrence/textbook.txt")[4..].split("\n=== ") {
        let (heading, source) = entry.split_once('\n').unwrap();
        let [name, call, expected] = heading.split("; ").collect::<Vec<_>>()[..] else { panic!() };
        scratch.write(name, source);
        let args = ["derive", name, "--call", call, "--of", "work", "--format", "json"];
        let answer = scratch.run(&args).json();
        let growth = answer["growth"].as_str().unwrap_or("none");
        faults.extend((growth != expected).then(|| format!("{name}: {growth}")));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_whole_program_is_run_again_for_the_summary() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    let search = SEARCH.to_owned() + "print(find([1, 3, 5, 7, 9, 11, 13], 13, 0, 6))\n";
    let euclid = "def gcd(a, b):\n    return gcd(b, a % b) if b else a\nprint(gcd(48, 18))\n";
    scratch.write("search.py", search).write("euclid.py", euclid);
    let summary = scratch.run(&["search.py"]).ok();
    assert!(summary.contains("T(⌊n/2⌋) + 1") && summary.contains("Θ(log n)"), "{summary}");
    assert!(scratch.run(&["euclid.py"]).ok().contains("No formula was found"));
}

#[test]
fn a_saved_run_only_fits_and_names_its_rival() {
    let scratch = Scratch::new();
    scratch.run(&["trace", "go(3)", "--format", "json", "-o", "run.json"]).ok();
    let answer = scratch.run(&["derive", "run.json", "--format", "json"]).json();
    assert_eq!(
        [&answer["status"], &answer["rival"], &answer["rival_differs_at"]],
        ["fits", "F(n)=2*F(ceil(n/2))+1", "4"]
    );
}

#[test]
fn a_program_is_confirmed_through_call() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch.write(
        "lists.py",
        "def total(a, n):\n    return 0 if n == 0 else a[n - 1] + total(a, n - 1)\n\n\
        def find(a, i, x):\n    return i < len(a) and (a[i] == x or find(a, i + 1, x))\n",
    );
    let status = |call| {
        scratch.run(&["derive", "lists.py", "--call", call, "--format", "json"]).json()["status"]
            .clone()
    };
    assert_eq!(["total([5,1,4],3)", "find([5,1,4,2],0,99)"].map(status), ["confirmed", "bound"]);
}

#[test]
fn a_rule_that_the_source_casts_doubt_on_is_not_confirmed() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch.write(
        "late.py",
        "def bushy(n):\n    return n and (bushy(n - 1) if n > 20 else bushy(n - 1) + bushy(n - 1))\n\n\
        def chain(n):\n    return n and (chain(n - 2) if n > 100 else chain(n - 1))\n\n\
        def fib(n):\n    return n if n < 2 else (fib(n - 1) + fib(n - 2)) % 1000000007\n",
    );
    let status = |(call, of)| {
        let args = ["derive", "late.py", "--call", call, "--of", of, "--format", "json"];
        scratch.run(&args).json()["status"].clone()
    };
    let questions =
        [("bushy(4)", "calls"), ("chain(5)", "calls"), ("fib(6)", "returns"), ("fib(6)", "calls")];
    assert_eq!(questions.map(status), ["fits", "none", "fits", "confirmed"]);
}

#[test]
fn a_loop_may_stop_short_and_a_helpers_calls_are_named() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    let source = "def fib(n):\n    return 1 + sum(fib(k) for k in range(1, n - 1))\n\n\
        def down(n):\n    return n and down(n - 1)\n\n\
        def twice(n):\n    return n and down(2) + twice(n - 1) + twice(n - 1)\n";
    scratch.write("a.py", source);
    let derive = |call, format| {
        scratch.run(&["derive", "a.py", "--call", call, "--of", "calls", "--format", format])
    };
    let rule = derive("fib(8)", "json").json()["recurrence"].to_string();
    assert!(rule.contains("k=1..n-2"), "{rule}");
    let text = derive("twice(4)", "text").ok();
    assert!(text.contains("The calls of down are counted too."), "{text}");
}

#[test]
fn a_whole_program_is_varied_by_its_list_and_not_by_the_key_that_it_reads() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    let search = SEARCH.to_owned() + "print(find([10, 20, 30, 40, 50], int(input()), 0, 4))\n";
    scratch.write("search.py", search);
    // The key 30 is found without a second call.
    for key in ["50", "30"] {
        scratch.write("key.txt", key);
        let args = ["derive", "search.py", "--input", "key.txt", "--format", "json"];
        assert_eq!(scratch.run(&args).json()["growth"], "log2(n)", "{key}");
    }
}

#[test]
fn a_rule_is_not_confirmed_on_the_one_list_that_a_helper_sorts() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    let source = "a = [2, 1, 4, 3, 6, 5, 8, 7]\n\
        def part(lo, hi):\n    p = lo\n    for k in range(lo + 1, hi + 1):\n        \
        if a[k] < a[lo]:\n            p += 1\n            a[p], a[k] = a[k], a[p]\n    \
        a[lo], a[p] = a[p], a[lo]\n    return p\n\
        def quick(lo, hi):\n    if lo < hi:\n        p = part(lo, hi)\n        \
        quick(lo, p - 1)\n        quick(p + 1, hi)\n\
        quick(0, 7)\n";
    scratch.write("quick.py", source);
    for of in ["calls", "work"] {
        let answer = scratch.run(&["derive", "quick.py", "--of", of, "--format", "json"]).json();
        assert!(matches!(answer["status"].as_str(), Some("fits" | "none")), "{answer}");
    }
}

#[test]
fn a_tree_may_have_any_number_of_children() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    let source = "class Node:\n    def __init__(self, *children):\n        \
        self.val, self.children = 0, list(children)\n\
        def size(node):\n    total = 1\n    for child in node.children:\n        \
        total += size(child)\n    return total\n\
        size(Node(Node(Node()), Node(Node(), Node(), Node()), Node(Node(), Node())))\n";
    scratch.write("tree.py", source);
    let text = scratch.run(&["derive", "tree.py"]).ok();
    assert!(text.contains("T(n) = T(n₁) + T(n₂) + … + 1") && text.contains("Θ(n)"), "{text}");
}

#[test]
fn a_count_of_calls_owns_up_to_loops_that_have_no_rule() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    let source = "def f(n):\n    for _ in range(n * n * 7 % 23):\n        pass\n    \
        return n and f(n - 1)\nf(6)\n";
    scratch.write("f.py", source);
    assert!(scratch.run(&["derive", "f.py"]).ok().contains("Loops are not counted"));
}

#[test]
fn a_table_that_is_filled_and_never_consulted_is_no_memo() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    let source = "table = {0: 1}\ndef ways(i, room, items):\n    if i == 0:\n        \
        return table[0]\n    total = ways(i - 1, room, items)\n    if items[i - 1] <= room:\n        \
        total += ways(i - 1, room - items[i - 1], items)\n    table[(i, room)] = total\n    \
        return total\n";
    scratch.write("ways.py", source);
    let text = scratch.run(&["derive", "ways.py", "--call", "ways(3,7,[1,2,4])"]).ok();
    assert!(!text.contains("memo solves") && !text.contains("m·n"), "{text}");
}
