//! `trace` as text.

use crate::support::{Ran, Scratch, assert_snapshot, run};

fn traced(command: &str) -> String {
    run(&command.split(' ').collect::<Vec<_>>()).ok()
}

#[test]
fn traces() {
    for (name, command) in [
        ("hanoi_3", "go(3,1,2,3)"),
        ("hanoi_korean", "hanoi 2 --lang ko"),
        ("narrow", "go 2 --width 40"),
        ("towers_ascii", "go 2 A B C --towers --ascii"),
        ("repeats", "fib 4"),
        ("cache_hits", "fib_memo 5"),
        ("folded", "fib 7 --fold --no-derivation"),
        ("depth", "go 5 --depth 2 --no-derivation"),
        ("64_disks", "go 64"),
        ("deep", "factorial 9 --width 52 --no-derivation"),
    ] {
        assert_snapshot(&format!("trace_{name}"), &traced(command));
    }
}

#[test]
fn every_spelling_of_a_call_is_the_same_call() {
    let expected = traced("go(3,1,2,3)");
    for spelling in [
        "trace go(3, 1, 2, 3)",
        "go 3",
        "trace go 3 1 2 3",
        "--lang en go 3, 1, 2, 3",
        "--width 100 go(3)",
    ] {
        assert_eq!(traced(spelling), expected, "{spelling}");
    }
    assert_eq!(traced("merge_sort [2, 1]"), traced("merge_sort([2,1])"));
}

#[test]
fn arrows_are_one_chain() {
    let chain = "go(2,1,2,3) → go(1,1,3,2) → \"1 2\" → \"1 3\" → go(1,2,1,3) → \"2 3\"\n";
    assert_eq!(traced("go 2 --format arrows"), chain);
    assert_eq!(traced("go 2 --format arrows --ascii"), chain.replace('→', "->"));
    assert_eq!(traced("go 3 --format arrows --depth 1"), "go(3,1,2,3) → … 6 calls, 7 moves\n");
}

#[test]
fn colour_adds_nothing_but_colour_and_each_peg_keeps_its_own() {
    for call in ["fib 21 --all", "factorial 60", "merge_sort [3,1,2]", "go 2 갑 을 병", "go 3"] {
        let coloured = traced(&format!("{call} --color always"));
        let mut pieces = coloured.split('\x1b');
        let first = pieces.next().into_iter();
        let plain: String = first.chain(pieces.map(|it| it.split_once('m').unwrap().1)).collect();
        assert!(plain == traced(call), "{call}");
    }
    let coloured = traced("go 3 --color always");
    let pegs = ["\x1b[38;5;32m1\x1b", "\x1b[38;5;166m2\x1b", "\x1b[38;5;163m3\x1b"];
    assert_eq!(pegs.map(|peg| coloured.matches(peg).count()), [7 + 5, 7 + 4, 7 + 5]);
}

#[test]
fn colour_settings_are_obeyed() {
    let is_coloured = |settings: &[(&str, &str)]| {
        Ran::of(Scratch::new().command(&["go", "1"]).envs(settings.iter().copied()))
            .ok()
            .contains('\x1b')
    };
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
    assert!(!is_coloured(&[]));
}

#[test]
fn ascii_is_ascii_for_every_built_in() {
    for line in traced("list").lines().skip(1) {
        let example = line.split('\'').nth(1).unwrap();
        for flags in ["--towers", "--fold --depth 2", "--format arrows --depth 1"] {
            assert!(traced(&format!("{example} --ascii {flags}")).is_ascii(), "{example} {flags}");
        }
    }
    assert!(traced("factorial 6000 --ascii --timeout 600").is_ascii());
}

#[test]
fn five_thousand_lines_are_printed_and_more_are_shortened() {
    // A chain of n calls takes n lines, and the totals two more.
    assert_eq!(traced("ackermann 1 2499 --no-derivation").lines().count(), 5_000 + 2);
    assert!(traced("ackermann 1 2500 --no-derivation").lines().count() < 120);
    assert_eq!(traced("ackermann 1 2500 --no-derivation --all").lines().count(), 5_002 + 2);
    assert!(run(&["go", "30", "--all"]).refused().contains("--fold"));
}

#[test]
fn a_built_in_at_a_limit_shows_what_it_recorded() {
    let stopped = run(&["queens", "30", "--max-calls", "500"]).with_status(1);
    assert!(
        stopped.out.starts_with("queens(30,[])") && stopped.out.contains("the run ended here"),
        "{}",
        stopped.out
    );
    assert!(stopped.err.contains("--max-calls"), "{}", stopped.err);
    let timed_out =
        run(&["ackermann", "4", "2", "--timeout", "0.05", "--format", "json"]).with_status(1);
    assert_eq!(timed_out.json()["end"], "timeout");
}

#[test]
fn a_long_trace_made_from_copied_blocks_is_the_same_as_one_made_line_by_line() {
    for call in ["go 12", "fib 18", "hanoi_cyclic 9 A B C", "binomial 15 6", "go 12 --width 60"] {
        for colour in ["never", "always"] {
            // A depth limit, even one that hides nothing, turns the copying off.
            let command = format!("{call} --all --no-derivation --color {colour}");
            assert!(traced(&command) == traced(&format!("{command} --depth 99")), "{command}");
        }
    }
}

#[test]
fn an_illegal_move_is_pointed_out() {
    let scratch = Scratch::new();
    let saved = traced("hanoi_by 3 --format json").replace("3 -> 2", "1 -> 2");
    let trace = scratch.write("slip.json", saved).run(&["slip.json", "--no-derivation"]).ok();
    assert!(
        trace
            .contains("✗ #3 breaks the usual rules of Hanoi: it puts disk 3 on the smaller disk 2"),
        "{trace}"
    );
}
