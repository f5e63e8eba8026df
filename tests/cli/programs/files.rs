//! Files as students save them, and requests that cannot be met.

use super::{sketch, trace};
use crate::support::{Ran, Scratch, has};

const COUNTDOWN: &str = "# 세기\ndef 세기(n):\n    if n:\n        print('원판', n)\n        세기(n - 1)\n세기(int(input()))\n";
const COUNTED: &str = "세기(1)\n  print \"원판 1\\n\"\n  세기(0)\n";

fn savings(text: &str) -> [Vec<u8>; 3] {
    let windows = text.replace('\n', "\r\n");
    let wide = format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    [encoding_rs::EUC_KR.encode(&windows).0.into_owned(), format!("\u{feff}{windows}").into(), wide]
}

#[test]
fn every_way_of_saving_a_program_or_its_input_gives_the_same_trace() {
    if !has(&["python3"]) {
        return;
    }
    for (program, input) in savings(COUNTDOWN).into_iter().zip(savings("1\n")) {
        let scratch = Scratch::new();
        scratch.write("과제 1/하노이 (2).PY", program).write("in.txt", input);
        let args = ["trace", "과제 1/하노이 (2).PY", "--input", "in.txt", "--format", "json"];
        let trace = scratch.run(&args).with_status(0).json();
        assert_eq!((sketch(&trace).as_str(), &trace["input"]), (COUNTED, &"1\n".into()));
    }
}

#[test]
fn a_program_reads_its_neighbours_and_writes_elsewhere() {
    if !has(&["cc"]) {
        return;
    }
    let text = "#include <stdio.h>\n#include \"step.h\"\nint f(int n) { return n ? f(n - STEP) : 0; }\n\
                int main() { int n; freopen(\"input.txt\", \"r\", stdin); scanf(\"%d\", &n);\n\
                fputs(\"litter\", fopen(\"input.txt\", \"w\")); fopen(\"log.txt\", \"w\"); return f(n); }";
    let scratch = Scratch::new();
    scratch.write("a.c", text).write("step.h", "#define STEP 2\n").write("input.txt", "2");
    assert_eq!(
        sketch(&scratch.run(&["trace", "a.c", "--format", "json"]).json()),
        "f(2) = 0\n  f(0) = 0\n"
    );
    assert_eq!((scratch.names().len(), scratch.read("input.txt")), (3, "2".into()));
}

#[test]
fn function_chooses_what_is_traced() {
    if has(&["python3"]) {
        let text = "def twice(n): return 2 * n\ntwice(2)\n";
        assert!(
            trace("a.py", text, &[], "")
                .with_status(0)
                .err
                .contains("none was found in the source; --function")
        );
        assert_eq!(
            sketch(&trace("a.py", text, &["--function", "twice"], "").json()),
            "twice(2) = 4\n"
        );
    }
}

#[test]
fn a_request_that_cannot_be_met_says_what_would_work() {
    if !has(&["cc"]) {
        return;
    }
    for (flags, expected) in [
        (&[][..], "--call 'fact(n)'"),
        (&["--call", "fac(3)"], "the file defines fact"),
        (&["--call", "fact(3,4)"], "the function is fact(n)"),
        (&["--call", "fact([3])"], "does not fit its parameter"),
        (&["--function", "fib"], "there is no function `fib`"),
    ] {
        let told = trace("a.c", "int fact(int n) { return n ? n * fact(n - 1) : 1; }", flags, "")
            .refused();
        assert!(told.contains(expected), "{told}");
    }
    assert!(trace("a.c", " ".repeat((1 << 20) + 1), &[], "").refused().contains("1 MiB"));
}

#[test]
fn a_missing_tool_is_named_with_its_package() {
    let scratch = Scratch::new();
    scratch.write("a.js", "").write("a.c", "");
    let told = Ran::of(scratch.command(&["trace", "a.js"]).env("PATH", scratch.path(""))).refused();
    let advice = match std::env::consts::OS {
        "windows" => "winget install OpenJS.NodeJS",
        "macos" => "brew install node",
        _ => "apt-get install nodejs",
    };
    assert!(told.contains("`node`") && told.contains(advice), "{told}");
    let told = Ran::of(scratch.command(&["trace", "a.c"]).env("CC", "no-such-cc -O2")).refused();
    assert!(told.contains("CC names `no-such-cc -O2`"), "{told}");
}

#[cfg(unix)]
#[test]
fn a_tool_that_is_too_old_is_refused_by_its_version() {
    let scratch = Scratch::new();
    scratch.write("a.js", "").install("node", "echo v10.24.1");
    let told = Ran::of(scratch.command(&["trace", "a.js"]).env("PATH", scratch.path(""))).refused();
    assert!(told.contains("needs `node` 12 or later") && told.contains("is 10.24.1"), "{told}");
}

#[test]
fn derive_confirms_its_rule_with_other_calls() {
    if has(&["cc"]) {
        let scratch = Scratch::new();
        scratch.write("a.c", "void f(int n) { if (n) { f(n - 1); puts(\"x\"); f(n - 1); } }");
        let derived = scratch.run(&["derive", "a.c", "--call", "f(3)", "--format", "json"]).json();
        assert_eq!(
            (&derived["status"], &derived["closed_form"]),
            (&"confirmed".into(), &"2^n-1".into())
        );
    }
}
