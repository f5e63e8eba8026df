//! Keywords in `--call`, and the call's text as it is saved.

use super::trace;
use crate::support::{Scratch, has, run};

const TOTAL: &str = "def total(n, step=1, base=0):\n    return base if n <= 0 else n + total(n - step, step, base)\n";

fn assert_takes_its_default(name: &str, text: &str, tool: &str) {
    if has(&[tool]) {
        let trace =
            trace(name, text, &["--call", "total(base=100, n=4)"], "").with_status(0).json();
        assert_eq!([&trace["call"], &trace["result"]], ["total(4,base=100)", "110"]);
    }
}

#[test]
fn a_skipped_parameter_takes_its_default_in_python() {
    assert_takes_its_default("a.py", TOTAL, "python3");
}

#[test]
fn a_skipped_parameter_takes_its_default_in_javascript() {
    let text =
        "const total = (n, step = 1, base = 0) => n <= 0 ? base : n + total(n - step, step, base);";
    assert_takes_its_default("a.js", text, "node");
}

#[test]
fn a_skipped_parameter_takes_its_default_in_cpp() {
    let text = "int total(int, int = 1, int = 0);\n#define Argument 0\n#define Shown 0\n\
        int total(int n, int step, int base) { return n <= 0 ? base : n + total(n - step, step, base); }";
    assert_takes_its_default("a.cpp", text, "c++");
}

#[test]
fn a_wrong_keyword_is_named() {
    if !has(&["python3"]) {
        return;
    }
    for (call, cause) in [
        ("total(m=4)", "no parameter named `m`"),
        ("total(4,n=4)", "n is given twice"),
        ("total(step=2)", "n is missing"),
    ] {
        let error = trace("a.py", TOTAL, &["--call", call], "").refused();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn built_ins_take_keywords() {
    assert_eq!(run(&["go(cnt=3)"]).ok(), run(&["go(3)"]).ok());
    assert_eq!(run(&["go", "to=C", "cnt=2^1"]).ok(), run(&["go(2,1,2,C)"]).ok());
    assert!(run(&["gcd(b=3)"]).refused().contains("a is missing"));
}

#[test]
fn derive_varies_an_argument_that_has_a_keyword() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch.write("a.py", "def f(*, n):\n    return 0 if n == 0 else f(n=n - 1)\n");
    let derived = scratch.run(&["derive", "a.py", "--call", "f(n=4)", "--format", "json"]).json();
    assert_eq!(derived["status"], "confirmed");
}

#[test]
fn a_submission_may_name_its_parameters_otherwise() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch.write("reference.py", TOTAL).write("mine.py", TOTAL.replace("base", "start"));
    let call = ["--call", "total(base=5,n=3)"];
    scratch.run(&[&["snapshot", "reference.py", "-o", "a.snap"], &call[..]].concat()).ok();
    let check = ["check", "mine.py", "--no-sandbox", "--against"];
    scratch.run(&[&check[..], &["reference.py"], &call].concat()).ok();
    scratch.run(&[&check[..], &["a.snap"]].concat()).ok();
}

#[test]
fn the_saved_call_keeps_its_spelling() {
    if !has(&["python3"]) {
        return;
    }
    let text = "def f(a, b, c, items: list, memo): return f";
    let trace = trace("a.py", text, &["--call", "f(None, TRUE, 1e3, {}, {})"], "").json();
    assert_eq!(trace["call"], "f(None,TRUE,1e3,[],{})");
}

#[test]
fn empty_braces_inside_a_map_follow_the_declared_type() {
    let cpp = "#include <map>\n#include <vector>\nint f(std::map<int, std::vector<int>> next) { return next.size(); }";
    let java = "static int f(Map<Integer, List<Integer>> next) { return next.size(); }";
    for (name, text, tool) in [("a.cpp", cpp, "c++"), ("A.java", java, "javac")] {
        if has(&[tool]) {
            let trace = trace(name, text, &["--call", "f({1:{2},2:{}})"], "").with_status(0).json();
            assert_eq!(trace["result"], "2");
        }
    }
}

#[test]
fn a_number_too_large_for_its_parameter_is_refused() {
    if has(&["cc"]) {
        let text = "int f(int n) { return n ? f(0) : 0; }";
        let error = trace("a.c", text, &["--call", "f(2^31)"], "").refused();
        assert!(error.contains("does not fit its parameter: 2147483648"), "{error}");
    }
}

#[test]
fn java_takes_an_array_of_lists_and_a_sorted_set() {
    if !has(&["javac"]) {
        return;
    }
    let text = "int walk(List<Integer>[] next, SortedSet<Integer> starts) {\n\
        List<Integer> more = next[starts.first()];\n\
        return more.isEmpty() ? starts.first() : walk(next, new TreeSet<>(more)); }";
    let trace = trace("a.java", text, &["--call", "walk([[3,2],[],[1],[]], [3,0])"], "");
    assert_eq!(trace.with_status(0).json()["result"], "1");
}
