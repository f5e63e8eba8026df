//! Programs that are wrong, or too big.

use super::{sketch, trace};
use crate::support::has;

/// In each language, a program that reads nothing and calls `f(START)`, with `f(n)` as `BODY`.
const FRAMES: [(&str, &str, &str); 6] = [
    ("cc", "a.c", "int f(int n) {\nreturn BODY;\n}\nint main() { f(START); }\n"),
    ("c++", "a.cpp", "int f(int n) {\nreturn BODY;\n}\nint main() { f(START); }\n"),
    (
        "python3",
        "a.py",
        "def f(n):\n  return BODY\nimport sys; sys.setrecursionlimit(10**6)\nf(START)\n",
    ),
    (
        "javac",
        "a.java",
        "class A { static int f(int n) {\nreturn BODY;\n}\npublic static void main(String[] a) { f(START); } }\n",
    ),
    ("node", "a.js", "function f(n) {\nreturn BODY;\n}\nf(START);\n"),
    ("rustc", "a.rs", "fn f(n: i32) -> i32 {\nreturn BODY;\n}\nfn main() { f(START); }\n"),
];

fn programs(body: &str, start: u32) -> impl Iterator<Item = (&'static str, String)> {
    FRAMES.into_iter().filter(|(tool, ..)| has(&[tool])).map(move |(_, name, frame)| {
        let body = match name {
            "a.py" => body.replace("n == 1 ? 1 :", "1 if n == 1 else"),
            "a.rs" => {
                body.replace("n == 1 ? 1 : f(n - 1) + 1", "if n == 1 { 1 } else { f(n - 1) + 1 }")
            }
            _ => body.into(),
        };
        (name, frame.replace("BODY", &body).replace("START", &start.to_string()))
    })
}

#[test]
fn an_honest_recursion_100000_deep_is_traced_in_full() {
    for (name, text) in programs("n == 1 ? 1 : f(n - 1) + 1", 100_000) {
        // Windows does not let us choose Node's stack.
        if name == "a.js" && cfg!(windows) {
            continue;
        }
        let trace = trace(name, text, &["--timeout", "100"], "").with_status(0).json();
        assert_eq!(trace["totals"]["depth"], 100_000, "{name}");
        assert_eq!(trace["calls"][99_999]["returns"], "100000", "{name}");
    }
}

#[test]
fn a_runaway_keeps_its_tree_and_is_explained() {
    for (name, text) in programs("f(n - 1) + 1", 3) {
        let ran = trace(name, text, &["--max-depth", "5000"], "").with_status(1);
        assert!(
            ran.err.contains("n went 3, 2, 1, 0, −1, … and no call returned"),
            "{name}: {}",
            ran.err
        );
        assert_eq!(
            (&ran.json()["end"], &ran.json()["totals"]["depth"]),
            (&"runaway".into(), &5000.into())
        );
    }
}

#[test]
fn a_compile_error_is_on_the_users_own_line() {
    for (name, text) in programs("f(n - ) + 1", 3) {
        let ran = trace(name, text, &[], "").with_status(1);
        let is_placed =
            ran.err.contains(&format!("{name}:2")) || ran.err.contains("\"a.py\", line 2");
        assert!(is_placed && !ran.err.contains("recurtrace") && ran.out.is_empty(), "{}", ran.err);
    }
}

#[test]
fn pythons_own_recursion_limit_falls_where_it_does_untraced() {
    if has(&["python3"]) {
        let program =
            |start| format!("def f(n):\n  return 1 if n == 1 else f(n - 1)\nf({start})\n");
        trace("a.py", program(999), &[], "").with_status(0);
        let ran = trace("a.py", program(1000), &[], "").with_status(1);
        assert!(
            ran.err.contains("still falling") && ran.err.contains("setrecursionlimit"),
            "{}",
            ran.err
        );
    }
}

#[test]
fn a_limit_that_python_cannot_raise_is_not_blamed_on_the_one_that_it_can() {
    if has(&["python3"]) {
        let text = "import sys, functools\nsys.setrecursionlimit(10**6)\n\
                    @functools.lru_cache(None)\ndef f(n): return n and f(n - 1)\nf(20000)\n";
        let ran = trace("a.py", text, &["--timeout", "60"], "");
        // Only Python 3.12 and 3.13 stop this deep.
        assert!(ran.status == 0 || ran.err.contains("the stack overflowed"), "{}", ran.err);
        assert!(!ran.err.contains("setrecursionlimit"), "{}", ran.err);
    }
}

#[test]
fn a_real_stack_overflow_is_a_runaway() {
    if has(&["cc"]) {
        let text = "int f(int n) { volatile char big[1 << 16]; big[0] = 0; return f(n); }\nint main() { f(4); }";
        let ran = trace("a.c", text, &["--lang", "ko"], "").with_status(1);
        assert_eq!(ran.json()["end"], "runaway");
        assert!(
            ran.err.contains("스택이 넘쳤습니다") && ran.err.contains("바뀌지 않습니다"),
            "{}",
            ran.err
        );
    }
}

#[test]
fn rust_tells_its_own_stack_overflow() {
    if has(&["rustc"]) {
        let text =
            "fn f(n: u8) -> u8 { let big = [n; 1 << 20]; f(n) + big[7] }\nfn main() { f(4); }";
        let ran = trace("a.rs", text, &[], "").with_status(1);
        assert_eq!(ran.json()["end"], "runaway", "{}", ran.err);
    }
}

#[test]
fn a_huge_integer_gives_way_to_its_size_but_the_answer_has_its_digits() {
    let script = "const big = 2n ** 70000n;\nconst f = (n, it = big) => n ? f(n - 1, it) : it;";
    let java = "BigInteger big = BigInteger.ONE.shiftLeft(70000);
        BigInteger f(int n) { return n > 0 ? f(n - 1) : big; }";
    for (tool, name, text) in [("node", "a.js", script), ("javac", "A.java", java)] {
        if has(&[tool]) {
            let trace = trace(name, text, &["--call", "f(300)", "--timeout", "60"], "").json();
            assert_eq!(trace["calls"][300]["returns"], "<70001 bits>", "{name}");
            assert!(trace["result"].as_str().unwrap().starts_with("1258"), "{name}");
        }
    }
}

#[test]
fn a_killed_program_loses_no_event() {
    if has(&["node"]) {
        // Past the first thousands, Node's events wait in memory.
        let text = "function f(n) { if (n) f(n - 1); else for (;;); }\nf(15000);";
        // Some builds of Node 12 take three seconds to get there.
        let ran = trace("a.js", text, &["--timeout", "8"], "").with_status(1);
        assert!(ran.err.contains("ran out of time in f(0), at depth 15,001"), "{}", ran.err);
    }
}

#[test]
fn the_limit_on_calls_suggests_memoising() {
    if has(&["cc"]) {
        let text = "long fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }";
        let ran =
            trace("a.c", text, &["--call", "fib(90)", "--max-calls", "50000"], "").with_status(1);
        assert_eq!(ran.json()["totals"]["calls"], "50000");
        assert!(ran.err.contains("--max-calls") && ran.err.contains("memoising"), "{}", ran.err);
    }
}

#[test]
fn long_arguments_keep_their_length_and_stay_distinct() {
    if has(&["python3"]) {
        let text = "def f(items):\n  if items[-1] < 1: items[-1] += 1; f(items)\nf([0] * 500)\nf([0] * 50000)\n";
        let trace = trace("a.py", text, &[], "").with_status(0).json();
        assert_eq!(trace["calls"].as_array().unwrap().len(), 4);
        assert!(trace.to_string().contains("50000") && sketch(&trace).len() < 2000);
    }
}
