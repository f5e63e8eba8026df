//! Compares output as judges do: spaces at the ends of lines, and blank lines at the end, do not count.

use super::items::{Surplus, Unpaired};
use super::{NearMiss, WrongAnswer, moves};
use crate::analysis::Analysis;
use crate::check::marking::Order;
use crate::check::marking::values::sorted;
use crate::tree::CallTree;

fn lines(tree: &CallTree) -> impl Iterator<Item = String> {
    let mut pieces = tree.stdout();
    std::iter::from_fn(move || {
        let mut line = pieces.next()?.to_owned();
        while let Some(more) = (!line.ends_with('\n')).then(|| pieces.next()).flatten() {
            line.push_str(more);
        }
        line.truncate(line.trim_ascii_end().len());
        Some(line)
    })
}

pub(super) fn compare(reference: &Analysis<'_>, run: &CallTree) -> Option<WrongAnswer> {
    let (mut expected_lines, mut actual_lines) = (lines(reference.tree), lines(run));
    let mut line = 0;
    loop {
        line += 1;
        return Some(match (expected_lines.next(), actual_lines.next()) {
            (None, None) => return None,
            (Some(expected), Some(actual)) if expected != actual => {
                let near_miss = near_miss(reference, run, &expected, &actual);
                WrongAnswer::Line { line, expected, actual, near_miss }
            }
            (Some(expected), None) if !expected.is_empty() => {
                WrongAnswer::MissingLine { line, expected }
            }
            (None, Some(actual)) if !actual.is_empty() => WrongAnswer::ExtraLine { line, actual },
            _ => continue,
        });
    }
}

/// What two lines share if they count as equal. The signs between a set's members stay in place.
fn key_of(line: &str, order: Order) -> String {
    if order != Order::Sets {
        return line.to_owned();
    }
    let is_sign = |character: char| character.is_whitespace() || ",()[]{}".contains(character);
    let members = sorted(line.split(is_sign).filter(|member| !member.is_empty()));
    format!("{}\n{}", members.join(" "), String::from_iter(line.matches(is_sign)))
}

pub(super) fn unpaired(expected: &CallTree, actual: &CallTree, order: Order) -> Unpaired {
    let surplus = |one: &CallTree, other: &CallTree| {
        let last = (1..).zip(lines(one)).filter(|(_, line)| !line.is_empty()).last();
        // A blank line at the end need not be matched, but may match one that stands elsewhere.
        let counted = lines(one).take(last.map_or(0, |(number, _)| number));
        Surplus::of(counted, lines(other), |line| Some(key_of(line, order)))
    };
    Unpaired {
        are_lines: true,
        missing: surplus(expected, actual),
        extra: surplus(actual, expected),
    }
}

fn near_miss(
    reference: &Analysis<'_>,
    run: &CallTree,
    expected: &str,
    actual: &str,
) -> Option<NearMiss> {
    let without_spaces = |tree| {
        let characters = CallTree::stdout(tree).flat_map(str::chars);
        characters.filter(|character| !character.is_whitespace())
    };
    if without_spaces(reference.tree).eq(without_spaces(run)) {
        Some(NearMiss::Spacing)
    } else if let Some(prompt) = actual.strip_suffix(expected).map(str::trim_end)
        && prompt.ends_with([':', '?', '>'])
        && !expected.is_empty()
    {
        Some(NearMiss::Prompt(prompt.to_owned()))
    } else {
        moves::miscounted(reference, expected, actual)
    }
}
