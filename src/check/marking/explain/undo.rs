//! Finds a backtracking search that makes its choices and never takes them back.
//!
//! A list of results only grows too, and so do the marks of a flood fill. So a variable is blamed
//! only if the reference takes its own back, if its values are what is wrong in the answer, or if the
//! search misses what a reference without lasting marks finds.

use rustc_hash::FxHashSet;
use tiny_sort::stable::sort;

use super::Explanation;
use super::bug::Bug;
use super::state::on_entry;
use crate::analysis::{Analysis, Purpose, Recursion, Usage};
use crate::check::marking::answer::{Unpaired, WrongAnswer};
use crate::check::marking::frames::{framed, left_changed, path_to, short_label};
use crate::text::{Lang, printable};
use crate::tree::detail::{SiteKind, Term};
use crate::tree::{Call, Value, ValueKind, canonical};

const SAMPLED_CALLS: usize = 1000;
/// Two variables that pass through this many equal values are taken for counterparts.
const FEWEST_SHARED_VALUES: usize = 3;
const VALUE_COLUMNS: usize = 32;

/// The values that a container has as the calls begin, each as its innermost items.
struct History<'t> {
    name: &'t str,
    values: Vec<Vec<String>>,
    is_set: bool,
}

impl<'t> History<'t> {
    fn all(recursion: Recursion<'t>) -> Vec<History<'t>> {
        let mut waiting = vec![framed(recursion.tree, recursion.root())];
        let calls = std::iter::from_fn(|| {
            let call = waiting.pop()?;
            waiting.extend(
                recursion.children(call).take(SAMPLED_CALLS).collect::<Vec<_>>().iter().rev(),
            );
            Some(call)
        });
        let mut histories: Vec<History<'t>> = Vec::new();
        for (name, value) in calls.take(SAMPLED_CALLS).flat_map(on_entry) {
            if !value.is_container() || value.text.contains('…') {
                continue;
            }
            let known = histories.iter().position(|history| history.name == name);
            let index = known.unwrap_or_else(|| {
                histories.push(History { name, values: Vec::new(), is_set: false });
                histories.len() - 1
            });
            let (history, items) = (&mut histories[index], innermost_items(value));
            history.is_set |= value.kind() == ValueKind::Set;
            if history.values.last() != Some(&items) {
                history.values.push(items);
            }
        }
        histories
    }

    /// Whether items are only ever added, or marks of one kind only ever set.
    fn only_grows(&self) -> bool {
        let mut marks = FxHashSet::default();
        self.values.windows(2).all(|pair| {
            let (before, after) = (&pair[0], &pair[1]);
            if self.is_set {
                before.iter().all(|member| after.contains(member))
            } else if before.len() == after.len() {
                marks.extend(before.iter().zip(after).filter(|(old, new)| old != new));
                marks.len() == 1
            } else {
                after.starts_with(before)
            }
        })
    }

    /// Whether it ever loses an item, or an item gets its first value back.
    fn goes_back(&self) -> bool {
        self.values.windows(2).any(|pair| {
            let (before, after) = (&pair[0], &pair[1]);
            let mut items = self.values[0].iter().zip(before.iter().zip(after));
            after.len() < before.len()
                || after.len() == before.len()
                    && items.any(|(first, (old, new))| old != new && new == first)
        })
    }

    /// Whether it is a board or a row of flags, and not a list that is added to.
    fn keeps_its_size(&self) -> bool {
        !self.is_set && self.values.iter().all(|items| items.len() == self.values[0].len())
    }

    fn is_taken_back_in(&self, other: &History<'_>) -> bool {
        let shared = self.values.iter().zip(&other.values).take_while(|(one, other)| one == other);
        shared.count() >= FEWEST_SHARED_VALUES && !other.only_grows()
    }

    fn spells_wrong_items(&self, unpaired: &Unpaired) -> bool {
        // Signs only set the letters apart, unless there is nothing else, as in `(())`.
        let letters = |text: &str| match text.contains(char::is_alphanumeric) {
            true => text.replace(|sign: char| !sign.is_alphanumeric(), ""),
            false => text.replace(['"', '\'', ',', ' '], ""),
        };
        let wrong: FxHashSet<String> =
            unpaired.extra.examples.iter().map(|it| letters(&it.1)).collect();
        let lists = self.values.iter().filter(|items| items.len() > 1);
        lists.filter(|items| wrong.contains(&letters(&items.concat()))).count() > 1
    }
}

fn innermost_items(container: Value<'_>) -> Vec<String> {
    let text = canonical(container.text);
    let items = text.split(['[', ']', ',']).filter(|item| !item.is_empty());
    let mut items: Vec<String> = items.map(str::to_owned).collect();
    if container.kind() == ValueKind::Set {
        sort(&mut items);
    }
    items
}

/// Whether some `return` gives an entry of this variable. A memo table is meant to keep its entries.
fn is_returned_from(run: &Analysis<'_>, name: &str) -> bool {
    let is_entry =
        |term: &Term| matches!(term, Term::Place(it) if it.variable == name && !it.path.is_empty());
    run.tree.detail().source.sites.iter().any(|site| {
        matches!(&site.kind, SiteKind::Return { branches } if branches.iter().flatten().any(is_entry))
    })
}

/// A list that only the last calls add to gathers finds, and a change to a copy needs no undoing.
fn holds_choices(run: &Analysis<'_>, name: &str) -> bool {
    run.detailed_calls_by_function().iter().any(|calls| {
        let usage = Usage::find(run, calls).into_iter().find(|usage| usage.name == name);
        usage.is_some_and(|usage| {
            usage.purpose != Purpose::Copy && calls.iter().any(|&it| usage.is_set_for_a_callee(it))
        })
    })
}

pub(super) fn find<'a>(
    reference: &Analysis<'_>,
    run: &'a Analysis<'a>,
    wrong: &WrongAnswer,
    unpaired: Option<&Unpaired>,
    lang: Lang,
) -> Option<Explanation<'a>> {
    let (expected, actual) = (reference.recursion()?, run.recursion()?);
    let branches = |it: Recursion<'_>| it.calls().any(|call| it.children(call).nth(1).is_some());
    let mut growing = History::all(actual);
    growing.retain(|it| {
        it.values.len() >= FEWEST_SHARED_VALUES
            && it.only_grows()
            && !is_returned_from(run, it.name)
    });
    if growing.is_empty() || !branches(expected) {
        return None;
    }
    let right = History::all(expected);
    let has_marks = |it: &History<'_>| {
        it.values.len() > 1 && it.only_grows() && (it.is_set || it.keeps_its_size())
    };
    // A snapshot does not show the reference's marks.
    let backtracks = !reference.tree.detail().is_empty()
        && right.iter().any(History::goes_back)
        && !right.iter().any(has_marks);
    let finds_too_little = unpaired.is_some_and(|it| it.missing.count > 0 && it.extra.count == 0)
        || matches!(wrong, WrongAnswer::Result { expected, .. } if Value::new(expected).kind() == ValueKind::Boolean(true));
    let name = growing.iter().find_map(|history| {
        let is_blamed = right.iter().any(|other| history.is_taken_back_in(other))
            || backtracks && finds_too_little && has_marks(history)
            || branches(actual) && unpaired.is_some_and(|it| history.spells_wrong_items(it));
        (is_blamed && holds_choices(run, history.name)).then_some(history.name)
    })?;

    let leaves_changed = |call: Call<'a>| {
        let change = left_changed(call).find(|change| change.name() == name)?;
        Some((call, call.source_function()?, change.before?.value(), change))
    };
    let (call, function, before, change) = run.detailed_calls().find_map(leaves_changed)?;
    // In a search that does undo its choices, but elsewhere, the outermost call leaves no trace.
    let (.., whole) = leaves_changed(framed(run.tree, actual.root()))?;
    // A list that ends as the answer is meant to grow.
    if run.tree.info.result.as_deref().map(canonical) == Some(canonical(whole.after.value().text)) {
        return None;
    }
    let mut accesses = run.tree.detail().source.accesses.iter();
    let choice =
        accesses.find(|it| it.function == function && it.variable == name && it.kind.is_change());
    let shown = |value: Value<'_>| value.shown(VALUE_COLUMNS).into_owned();
    let (mut name, mut before, mut after) =
        (name.to_owned(), shown(before), shown(change.after.value()));
    // Two large values may look alike when they are shortened.
    if before == after {
        let part = change.parts().into_iter().next()?;
        name.extend(part.path.iter().map(|index| format!("[{index}]")));
        let absent = || lang.pick("absent", "없음").to_owned();
        [before, after] = [part.before, part.after].map(|value| value.map_or_else(absent, shown));
    }
    let bug = Bug::NotUndone {
        call: short_label(call),
        name: printable(&name).into_owned(),
        before,
        after,
    };
    let (line, path) = (choice.map(|choice| choice.line), path_to(run.tree, call));
    Some(Explanation { line, path, ..Explanation::of(&bug, lang) })
}
