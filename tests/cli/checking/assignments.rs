//! An assignment file: its rules, its points, its feedback, and the folder that it hands out.

use super::verdicts;
use crate::support::{Ran, Scratch, assert_snapshot, has};

const HALVING: &str = "\
def up(b, e):
    if e == 0:
        return 1
    half = up(b, e // 2)
    return half * half * (b if e % 2 else 1)
";
const CASES: &str = "
[[case]]
name = 'small'
call = 'up(2,5)'
points = 2

[[case]]
name = 'large'
call = 'up(3,31)'
points = 2.5
hidden = true
max_calls = 12
";

fn course(rules: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("solution.py", HALVING);
    scratch.write("task.toml", format!("reference = 'solution.py'\n{rules}{CASES}"));
    scratch
}

fn check(scratch: &Scratch, more: &[&str]) -> Ran {
    scratch.run(&[&["check", "class", "--against", "task.toml", "--no-sandbox"], more].concat())
}

#[test]
fn a_class_goes_to_a_gradebook_and_to_feedback() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = course("loops = false\n");
    let with_loop = "def up(b, e):\n    return times(b, up(b, e - 1)) if e else 1\n\n\
                     def times(a, b):\n    return sum(b for _ in range(a))\n";
    scratch
        .write("class/=ada.py", HALVING.replace("    if", "    print('trying', e)\n    if"))
        .write("class/ben/power.py", "def up(b, e):\n    return b * up(b, e - 1) if e else 1\n")
        .write("class/cho.py", with_loop)
        .write("class/dee.py", HALVING.replace("return 1", "return b"))
        .write("class/eve/notes.md", "Out of time.");
    for lang in ["en", "ko"] {
        let report = check(&scratch, &["--lang", lang, "--feedback", lang]).with_status(1).out;
        let gradebook = check(&scratch, &["--lang", lang, "--format", "gradebook"]).out;
        let feedback = ["_ada.py", "ben", "cho.py", "dee.py", "eve"]
            .map(|student| scratch.read(&format!("{lang}/{student}.txt")));
        assert!(!feedback.concat().contains("up(3,"), "a hidden case is given away");
        let all = [report, gradebook, feedback.join("\n")].join("\n");
        assert_snapshot(&format!("check_assignment_{lang}"), &all);
    }
    let report = check(&scratch, &["--format", "json"]).json();
    let points = |student: usize| report["students"][student]["points"].as_f64().unwrap();
    assert_eq!([0, 1, 2, 3, 4].map(points), [4.5, 2.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_hint_gives_the_line_and_keeps_the_fix() {
    if has(&["python3"]) {
        let scratch = course("reveal = 'hint'\n");
        scratch.write("class/a.py", HALVING.replace("return 1", "return b"));
        let result = &check(&scratch, &["--format", "json"]).json()["results"][0];
        assert_eq!(result["line"], 3);
        assert!(!result.to_string().contains("should return"), "{result}");
    }
}

#[test]
fn any_order_still_counts_each_item_and_what_is_inside_it() {
    if !has(&["python3"]) {
        return;
    }
    let subsets = |result: &str| {
        format!(
            "def subsets(a):\n    if not a:\n        return [[]]\n    rest = subsets(a[1:])\n    \
             taken = [a[:1] + s for s in rest]\n    return {result}\n"
        )
    };
    let scratch = Scratch::new();
    scratch
        .write("solution.py", subsets("rest + taken"))
        .write(
            "task.toml",
            "reference='solution.py'\norder='any'\n[[case]]\ncall='subsets([1,2,3])'",
        )
        .write("class/a.py", subsets("taken + rest"))
        .write("class/b.py", subsets("rest + taken + taken"))
        .write("class/c.py", subsets("rest + [s + a[:1] for s in rest]"));
    let ran = check(&scratch, &["--format", "json"]);
    assert_eq!(verdicts(&ran), ["pass", "wrong-answer", "wrong-answer"]);
    assert!(ran.out.contains("only in the order inside them"), "{}", ran.out);
}

#[test]
fn an_item_given_twice_is_not_taken_for_another_in_the_wrong_order() {
    if has(&["python3"]) {
        let turns = "def turns(a, n):\n    return [a] + turns(a[::-1], n - 1) if n else []\n";
        let scratch = Scratch::new();
        scratch.write("solution.py", turns).write("class/a.py", turns.replace("[::-1]", ""));
        let task = "reference='solution.py'\norder='any'\n[[case]]\ncall='turns([1,2],2)'";
        let ran = check(scratch.write("task.toml", task), &[]);
        assert!(ran.out.contains("lacks `[2,1]`") && !ran.out.contains("order"), "{}", ran.out);
    }
}

#[test]
fn a_shortcut_on_an_easy_case_passes_if_another_case_shows_the_recursion() {
    if !has(&["python3"]) {
        return;
    }
    let search = |start: &str| {
        format!(
            "def walk(a, x):\n    return bool(a) and (a[0] == x or walk(a[1:], x))\n\
             def holds(a, x):\n    return {start}\n"
        )
    };
    let scratch = Scratch::new();
    let cases = "[[case]]\ncall='holds([4,5,6,7],7)'\n[[case]]\ncall='holds([4,5,6,7],9)'";
    scratch
        .write("solution.py", search("walk(a, x)"))
        .write("task.toml", format!("reference='solution.py'\n{cases}"))
        .write("class/a.py", search("x <= max(a) and walk(a, x)"))
        .write("class/b.py", search("x in a"));
    let ran = check(&scratch, &["--format", "json"]);
    assert_eq!(verdicts(&ran), ["pass", "pass", "no-recursion", "no-recursion"]);

    // Here the case that is passed is too small to show the recursion, so a person decides.
    scratch.write("task.toml", format!("reference='solution.py'\n{}", cases.replace("],7", "],5")));
    let results = check(&scratch, &["--format", "json"]).json()["results"].clone();
    assert_eq!(results[1]["doubt"], "answer-needs-no-work", "{results}");
    assert_eq!(results[3]["verdict"], "no-recursion");
}

#[test]
fn the_course_s_driver_and_header_replace_the_student_s() {
    if !has(&["cc"]) {
        return;
    }
    let sum = "#include \"sum.h\"\nint sum(int n) { return n ? n + sum(n - 1) : 0; }\n";
    let driver = "#include <stdio.h>\n#include \"sum.h\"\n\
                  int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", sum(n)); }\n";
    let scratch = Scratch::new();
    scratch
        .write("task.toml", "reference='sum.c'\nsupply=['main.c','sum.h']\n[[case]]\ninput='6'")
        .write("sum.c", sum)
        .write("sum.h", "int sum(int n);\n")
        .write("main.c", driver)
        .write("class/a.c", sum)
        .write("class/b/src/sum.c", sum)
        .write("class/b/src/sum.h", "#error an old copy\n")
        .write("class/b/src/main.c", "int main(void) { return 1; }\n")
        .write("class/c.c", sum.replace("sum(", "total("));
    let ran = check(&scratch, &["--format", "json"]);
    assert_eq!(verdicts(&ran), ["pass", "pass", "compile-error"], "{}", ran.out);
    assert!(ran.out.contains("uses `sum`, which none of its files defines"), "{}", ran.out);
}

#[test]
fn handed_out_cases_need_no_solution_and_change_only_all_together() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = course("loops = false\n");
    let save =
        |more: &[&str]| scratch.run(&[&["snapshot", "task.toml", "-o", "cases"], more].concat());
    assert!(save(&[]).with_status(0).err.contains("large.snap is a hidden case"));
    let (handout, small) =
        (scratch.read("cases/assignment.toml"), scratch.read("cases/small.snap"));
    assert!(handout.contains("loops = false") && !handout.contains("large"), "{handout}");

    scratch.write("solution.py", HALVING.replace("e // 2", "(e - 1) // (e < 9)"));
    assert!(save(&["--update"]).refused().contains("large"));
    scratch.write("solution.py", "def up(b, e):\n    return b * up(b, e - 1) if e else 1\n");
    assert!(save(&[]).refused().contains("+    up(2,4) = 16"));
    assert_eq!(scratch.read("cases/small.snap"), small);
    save(&["--update"]).ok();
    assert!(scratch.read("cases/small.snap").contains("up(2,4)"));

    std::fs::remove_file(scratch.path("solution.py")).unwrap();
    let own = ["check", "mine.py", "--against", "cases/assignment.toml", "--no-sandbox"];
    assert!(scratch.write("mine.py", HALVING).run(&own).ok().contains("2 of 2 points"));
}

#[test]
fn a_faulty_file_is_refused_with_its_fault() {
    let scratch = Scratch::new();
    scratch.write("class/a.txt", "go(1,1,2,3)");
    for (text, fault) in [
        ("reference = 'go(1)'\n[[case]]\npionts = 2", "line 3: unknown key `pionts`"),
        ("reference = 'go(1)'\n[[case]]\nloops = false", "above the first [[case]]"),
        ("reference = 'go(1)'\nmatch = 'any'\n[[case]]", "any-recursion"),
        ("reference = 'go(1)'", "no [[case]]"),
        ("[[case]]\ninput = '1'", "no reference"),
        ("reference = 'go(1)'\n[[case]]\npoints = -1", "from 0 up"),
        ("reference = 'go(1)'\n[[case]]\nname = 'a'\n[[case]]\nname = 'a'", "has that name"),
        ("reference = 'go(1)'\nsupply = ['gone.h']\n[[case]]", "gone.h"),
        ("reference = 'gone.py'\n[[case]]", "gone.py"),
    ] {
        let refusal = check(scratch.write("task.toml", text), &[]).refused();
        assert!(refusal.contains(fault) && refusal.contains("task.toml"), "{refusal}");
    }
}
