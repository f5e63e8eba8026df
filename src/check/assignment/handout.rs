//! The assignment as students get it: snapshots in place of the solution, and no hidden case.

use super::{Assignment, WrittenCase};
use crate::check::marking::{Case, Order, Reveal, Strictness};
use crate::check::names::file_names;

pub(crate) const HANDOUT_NAME: &str = "assignment.toml";
const HEADING: &str = "# Written by `recurtrace snapshot`.";

impl Assignment {
    /// The file name of each case's snapshot.
    pub fn snapshot_names(&self) -> Vec<String> {
        file_names(self.cases.iter().map(|case| case.name.as_str()), "snap")
    }

    /// Whether a text is an earlier handout, which may be replaced.
    pub fn is_handout(text: &str) -> bool {
        text.starts_with(HEADING)
    }

    /// The text of an assignment file that stands beside the snapshots and the supplied files.
    pub fn handout(&self, cases: &[Case]) -> String {
        let rules = self.rules();
        let strictness = match rules.strictness {
            Strictness::Output => "output",
            Strictness::AnyRecursion => "any-recursion",
            Strictness::Recursion => "recursion",
            Strictness::Exact => "exact",
        };
        let names = self.supply.iter().filter_map(|path| path.file_name());
        let supply: Vec<String> = names.map(|name| quoted(&name.to_string_lossy())).collect();
        let mut lines = vec![
            format!("{HEADING} To try your program:"),
            format!("#   recurtrace check FILE --against {HANDOUT_NAME}"),
            format!("match = \"{strictness}\""),
        ];
        lines.extend(
            (rules.order != Order::Same).then(|| format!("order = \"{}\"", rules.order.name())),
        );
        lines.extend((!rules.allows_loops).then(|| "loops = false".to_owned()));
        lines.extend((rules.reveal == Reveal::Hint).then(|| "reveal = \"hint\"".to_owned()));
        lines.extend((!supply.is_empty()).then(|| format!("supply = [{}]", supply.join(", "))));
        for ((written, case), file) in self.cases.iter().zip(cases).zip(self.snapshot_names()) {
            if !case.is_hidden {
                lines.extend(case_lines(written, case, &file));
            }
        }
        lines.join("\n") + "\n"
    }
}

fn case_lines(written: &WrittenCase, case: &Case, snapshot: &str) -> Vec<String> {
    let mut lines = vec![format!("\n[[case]]\nname = {}", quoted(&case.name))];
    lines.push(format!("snapshot = {}", quoted(snapshot)));
    // A built-in's snapshot holds neither the input nor the call.
    let has_input = written.input.is_some() || written.input_file.is_some();
    if has_input && case.tree.info.input.is_none() && !case.stdin.is_empty() {
        lines.push(format!("input = {}", quoted(&String::from_utf8_lossy(&case.stdin))));
    }
    if let Some(call) = written.call.as_ref().filter(|_| case.tree.info.call.is_none()) {
        lines.push(format!("call = {}", quoted(call)));
    }
    lines.extend(written.points.map(|points| format!("points = {points}")));
    lines.extend(case.max_calls.map(|most| format!("max_calls = {most}")));
    lines
}

/// A JSON string is a TOML one too, but for the character that TOML alone must have escaped.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}
