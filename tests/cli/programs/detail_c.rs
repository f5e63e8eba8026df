//! Lines, variables and work in C and C++.

use serde_json::Value;

use super::{sketch, trace};
use crate::support::{Scratch, compiler_for, has, is_gcc};

/// The files that hold the same text as C and as C++, for the compilers that are installed.
fn both() -> impl Iterator<Item = &'static str> {
    [("cc", "a.c"), ("c++", "a.cpp")].into_iter().filter(|it| has(&[it.0])).map(|it| it.1)
}

/// Each step that has a line, as its kind, its line, its work and its variables by name.
fn steps(name: &str, text: &str) -> Vec<String> {
    let scratch = Scratch::new();
    let ran = scratch.write(name, text).run(&["trace", name, "--format", "events"]);
    assert!(!ran.err.contains("could not follow"), "{name}: {}", ran.err);
    let describe = |line: &str| {
        let event: Value = serde_json::from_str(line).unwrap();
        let mut words = vec![format!("{}:{}", event["event"].as_str()?, event["line"].as_u64()?)];
        words.extend(event["work"].as_str().map(|work| format!("work {work}")));
        let vars = event["vars"].as_object().into_iter().flatten();
        let mut vars: Vec<_> =
            vars.map(|(name, value)| format!("{name}={}", value.as_str().unwrap())).collect();
        vars.sort();
        Some([words, vars].concat().join(" "))
    };
    ran.out.lines().filter_map(describe).collect()
}

/// Checks that a traced program prints what it prints when it is built as it is.
fn assert_unchanged(name: &str, text: &str) {
    let scratch = Scratch::new();
    let compiler = compiler_for(name);
    let flags = compiler[1..].iter().map(String::as_str).chain(["-w", name, "-o", "plain"]);
    scratch.write(name, text).tool(&compiler[0], &Vec::from_iter(flags));
    let expected = scratch.tool(scratch.path("plain").to_str().unwrap(), &[]).replace("\r\n", "\n");
    let ran = scratch.run(&["trace", name, "--format", "events"]).with_status(0);
    assert!(!ran.err.contains("could not follow"), "{name}: {}", ran.err);
    let events = ran.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let printed: String = events.filter_map(|it| Some(it["text"].as_str()?.to_owned())).collect();
    assert_eq!(printed, expected, "{name}");
}

#[test]
fn a_step_has_its_line_its_variables_and_its_work() {
    let text = "#include <stdio.h>
        #define FOR(i, a, b) for (int i = (a); i < (b); i++)
        #define REP(i, n) FOR(i, 0, n)
        int used[2], limit = 1; void show(void) { for (int i = 0; i < 2; i++) printf(\"%d\", used[i]); puts(\"\"); }
        void place(int row) {
            int late;
            if (row == limit) { show(); return; }
            REP(c, 1) { used[c] = 1; place(row + 1); used[c] = 0; }
            late = 7;
        }
        int main() { place(0); }";
    for name in both() {
        let expected = [
            "call:8 c=0 row=0 used=[1,0]",
            "print:7 row=1 used=[1,0]",
            "return:7 work 3 row=1 used=[1,0]",
            "return:10 work 2 late=7 row=0 used=[0,0]",
        ];
        assert_eq!(steps(name, text), expected, "{name}");
    }
}

#[test]
fn jumps_pass_over_declarations_and_inner_names_hide_outer_ones() {
    let text = "int f(register int n) {
            static int calls;
            calls++;
            switch (n) { int skipped; case 0: goto end; }
            { int n = 5, a = f(0), b = f(0); }
        end:
            return n;
        }
        int main() { f(1); }";
    for name in both() {
        let expected = [
            "call:5 calls=1 n=5",
            "return:7 work 1 calls=2 n=0",
            "call:5 a=0 calls=2 n=5",
            "return:7 work 1 calls=3 n=0",
            "return:7 work 1 calls=3 n=1",
        ];
        assert_eq!(steps(name, text), expected, "{name}");
    }
}

#[test]
fn recording_keeps_the_order_of_operands_and_the_meaning_of_macros() {
    let text = "#include <stdio.h>
        #define SHOW(x) printf(#x \" = %d\\n\", x)
        #define TWICE(x) x++; x++
        int g;
        int two(int a, int b) { return 10 * a + b; }
        int f(int n) {
            g += n + 1;
            if (n <= 0) return g;
            if (n == 9) TWICE(g);
            SHOW(f(0));
            int k = n, m = k - f(--k);
            return g + f(n - 1) - two(f(n - 2), f(-3)) * g + m;
        }
        int main() { printf(\"%d\\n\", g + f(3)); }";
    both().for_each(|name| assert_unchanged(name, text));
}

#[test]
fn a_missing_return_still_gives_the_last_result() {
    let text = "#include <stdio.h>
        int same(int n) { return n; }
        int helper(int n) { if (n > 5) return 0; same(n); }
        int f(int n) { int r; if (n == 0) return 9; r = f(n - 1); }
        int g(int n) { if (n == 0) return 8; int r = g(n - 1); }
        int main() { printf(\"%d %d %d\\n\", f(2), g(2), helper(3)); }";
    if cfg!(target_arch = "x86_64") && has(&["cc"]) && is_gcc("a.c") {
        assert_unchanged("a.c", text);
    }
}

#[test]
fn calls_on_one_line_have_their_own_sites() {
    let text = "int left = 3;
        int none() { return left-- < 3 ? 1 : none() - none(); }
        int f(int n) { return n ? f(f(n - 1)) : 0; }
        int main() { none(); f(1); }";
    for name in both() {
        let trace = trace(name, text, &[], "").with_status(0).json();
        let frames = trace["detail"]["frames"].as_array().unwrap();
        let steps = frames.iter().filter_map(|frame| frame["steps"].as_array()).flatten();
        let sites: Vec<_> = steps.filter_map(|step| step["at"]["site"].as_u64()).collect();
        assert_eq!(sites, [2, 3, 7, 8], "{name}");
    }
}

#[test]
fn a_large_table_is_shown_by_its_corner() {
    let text = "int dp[1001][1001];
        void f(int n) { dp[1][n] = 7; if (n) f(n - 1); }
        int main() { f(1); }";
    for name in both() {
        let row = |start: &str| format!("[{start}{}…]", "0,".repeat(19));
        let expected = format!("call:2 dp=[{},{},", row("0,0,"), row("0,7,"));
        assert!(steps(name, text)[0].starts_with(&expected), "{name}");
    }
}

#[test]
fn a_crash_has_its_line_and_the_open_calls_their_variables() {
    let text = "int *nowhere;
        int same(int n) { return n; }
        int peek() {
            return same(1) + *nowhere;
        }
        int f(int n) { int k = n + 1; return n ? f(n - 1) : peek(); }
        int main() { f(10005); }";
    for name in both() {
        let trace = trace(name, text, &[], "").with_status(1).json();
        assert_eq!(trace["detail"]["failure_line"], 4, "{name}");
        assert_eq!(steps(name, text).last().unwrap(), "call:6 k=2 n=1", "{name}");
    }
}

#[test]
fn an_uncaught_exception_has_its_line_outside_the_cause() {
    if has(&["c++"]) {
        let text = "void f(int n) {\n if (n) f(n - 1);\n throw 1;\n}\nint main() { f(1); }";
        let ran = trace("a.cpp", text, &[], "").with_status(1);
        assert_eq!(ran.json()["detail"]["failure_line"], 3);
        assert!(ran.err.contains("uncaught int"), "{}", ran.err);
    }
}

#[test]
fn methods_lambdas_and_moved_results_show_their_variables() {
    let text = "#include <functional>
        #include <vector>
        struct Node { int value; Node *next; };
        class Walk { int seen = 0; public: std::vector<int> go(Node *node); };
        std::vector<int> Walk::go(Node *node) {
            if (!node) return {};
            seen += node->value;
            node = node->next;
            std::vector<int> rest = go(node);
            rest.push_back(1);
            return rest;
        }
        int main() {
            Node only{4, nullptr};
            Walk().go(&only);
            int total = 0;
            std::function<void(int)> add = [&](int n) { total += n; if (n) add(n - 1); };
            add(1);
        }";
    if has(&["c++"]) {
        let expected = [
            "call:9 node=nullptr seen=4 self=Walk(4)",
            "return:6 work 1 node=nullptr seen=4 self=Walk(4)",
            "return:11 work 1 node=nullptr rest=[1] seen=4 self=Walk(4)",
            "call:17 n=1 total=1",
            "return:17 work 1 n=0 total=1",
            "return:17 work 1 n=1 total=1",
        ];
        assert_eq!(steps("a.cpp", text), expected);
    }
}

#[test]
fn iterators_show_their_range() {
    let text = "#include <list>
        std::list<int> all{4, 5};
        using It = std::list<int>::iterator;
        int pair(It a, It b) { return a == b ? 0 : pair(std::next(a), b); }
        int one(It it) { return it == all.end() ? 0 : one(std::next(it)); }
        int main() { pair(++all.begin(), all.end()); one(++all.begin()); }";
    if has(&["c++"]) {
        let trace = trace("a.cpp", text, &[], "").with_status(0).json();
        let expected = "pair([5],a+1) = 0\n  pair([],a) = 0\none([5]) = 0\n  one([]) = 0\n";
        assert_eq!(sketch(&trace), expected);
    }
}

#[test]
fn a_file_whose_detail_does_not_build_is_still_traced_in_full() {
    // A variable that is only `register` has no type once that word is taken away.
    let text = "struct P { int x; };
        int f(struct P p) { register k = p.x--; return k ? f(p) : 7; }
        int main() { f((struct P){1}); }";
    if has(&["cc"]) {
        let ran = trace("a.c", text, &[], "").with_status(0);
        assert_eq!(sketch(&ran.json()), "f(P(1)) = 7\n  f(P(0)) = 7\n");
        assert!(ran.err.contains("lines, variables and work are not shown"), "{}", ran.err);
    }
}
