//! Right and wrong solutions of many problems, each with the verdict that it must get.
//!
//! A file in `tests/data/check/` holds one class. Each part starts with `=== NAME VERDICT | TEXT | …`,
//! where each text must be in the message, unless it starts with `!`. `@5` is the line to be
//! blamed. A pass may have a doubt only if it gives a text.
//! The programs and their verdicts are model-labelled.

use super::has_toolchain;
use crate::support::{Scratch, project};

struct Expected {
    name: String,
    verdict: String,
    texts: Vec<String>,
}

/// Writes the class's files that can be run here, and gives the arguments that name its reference.
fn unpack(class: &str, scratch: &Scratch) -> (Vec<String>, Vec<Expected>) {
    let bundle =
        std::fs::read_to_string(project(&format!("tests/data/check/{class}.txt"))).unwrap();
    let (mut args, mut expected) = (Vec::new(), Vec::new());
    for part in format!("\n{bundle}").split("\n=== ").skip(1) {
        let (heading, content) = part.split_once('\n').unwrap_or((part, ""));
        let mut fields = heading.split(" | ").map(str::to_owned);
        let title = fields.next().unwrap();
        match title.split_once(' ') {
            Some((flag @ ("against" | "call" | "match"), value)) => {
                args.extend([format!("--{flag}"), value.into()])
            }
            Some((name, _)) if !has_toolchain(name) => {}
            Some((name, verdict)) => {
                scratch.write(&format!("class/{name}"), format!("{content}\n"));
                expected.push(Expected {
                    name: name.into(),
                    verdict: verdict.into(),
                    texts: fields.collect(),
                });
            }
            None => {
                scratch.write(&title, format!("{content}\n"));
                args.extend([
                    if title == "input.txt" { "--input" } else { "--against" }.into(),
                    title,
                ]);
            }
        }
    }
    (args, expected)
}

fn mark(class: &str) {
    let scratch = Scratch::new();
    let (reference, expected) = unpack(class, &scratch);
    if expected.is_empty() || !reference.iter().all(|arg| has_toolchain(arg)) {
        return;
    }
    let command = ["check", "class", "--no-sandbox", "--timeout", "120", "--format", "json"]
        .map(String::from);
    let report = scratch.run(&[&command[..], &reference].concat()).json();
    let results = report["results"].as_array().unwrap();

    let mut faults = Vec::new();
    for Expected { name, verdict, texts } in expected {
        let result = results.iter().find(|result| result["submission"] == format!("class/{name}"));
        let result = result.unwrap_or_default();
        let message = result["message"].as_str().unwrap_or("not marked");
        let is_doubted = !result["doubt"].is_null() && texts.is_empty();
        let holds = |text: &String| match (text.strip_prefix('@'), text.strip_prefix('!')) {
            (Some(line), _) => result["line"] == line.parse::<u32>().unwrap(),
            (_, Some(text)) => !message.contains(text),
            _ => message.contains(text),
        };
        if is_doubted || result["verdict"] != verdict || !texts.iter().all(holds) {
            faults.push(format!(
                "{name} should be {verdict} {texts:?}, but is {} @{}: {message}",
                result["verdict"], result["line"]
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

macro_rules! classes {
    ($($class:ident),*) => {$(
        #[test]
        fn $class() {
            mark(stringify!($class));
        }
    )*};
}

classes!(hanoi, worded_hanoi, factorial, memo, gcd, power, binary_search, merge_sort);
classes!(permutations, subsets, queens, stars, carpet, islands, called);
classes!(two_peg_hanoi, one_disk_hanoi, binary, sort_in_place, already_sorted);
classes!(combinations, diagonals, any_power, any_list, seating, traversals);
classes!(built_tree, leftmost, wide_board);
