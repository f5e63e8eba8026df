//! Compares the variables that calls work on besides their arguments, such as a list of used seats.
//!
//! Two calls with equal arguments have the same task only if these are equal too.

use rustc_hash::FxHashSet;
use tiny_sort::stable::sort;

use super::bug::Bug;
use super::lockstep::{Pair, Progress};
use super::translation::{Side, Translation};
use crate::check::marking::Order;
use crate::check::marking::answer::is_allowed_order;
use crate::check::marking::frames::step_line;
use crate::text::printable;
use crate::tree::detail::{AccessKind, Point, Scope};
use crate::tree::{Call, Value, ValueKind, canonical};

const SAMPLED_CALLS: usize = 2000;
const VALUE_COLUMNS: usize = 40;

/// A call's variables as it begins. A snapshot has only its arguments.
pub(super) fn on_entry(call: Call<'_>) -> Vec<(&str, Value<'_>)> {
    match call.frame().and_then(|frame| frame.entry()).filter(|it| it.bindings().len() > 0) {
        Some(entry) => {
            let own = entry.bindings().filter(|it| it.variable.scope != Scope::Receiver);
            own.map(|binding| (binding.variable.name.as_str(), binding.value())).collect()
        }
        None => call.function().params.iter().map(String::as_str).zip(call.args()).collect(),
    }
}

/// Languages list a set's members in different orders.
fn comparable(value: Value<'_>) -> String {
    if value.kind() != ValueKind::Set {
        return canonical(value.text);
    }
    let mut members: Vec<String> = value.items().map(|it| canonical(it.text)).collect();
    sort(&mut members);
    format!("[{}]", members.join(","))
}

fn value_of<'t>(call: Call<'t>, name: &str) -> Option<Value<'t>> {
    on_entry(call).into_iter().find(|(other, _)| *other == name).map(|(_, value)| value)
}

/// Whether each variable of the submission's call begins as the reference's of that name does.
pub(super) fn begins_alike(expected: Call<'_>, actual: Call<'_>) -> bool {
    let is_snapshot = expected.frame().is_none();
    on_entry(actual).into_iter().all(|(name, value)| {
        value_of(expected, name).map_or(is_snapshot, |it| comparable(it) == comparable(value))
    })
}

/// The submission's variables that change, that its calls may read, and that no parameter of the
/// reference stands for. A memo table changes no result, and is left out.
pub(super) fn names<'a>(translation: &Translation<'a>) -> Vec<&'a str> {
    let (recursion, root) = (translation.actual, translation.root(Side::Actual));
    let is_read = |name: &str| {
        let mut accesses = recursion.tree.detail().source.accesses.iter();
        accesses.any(|access| {
            access.variable == name && matches!(access.kind, AccessKind::Read | AccessKind::Lend)
        })
    };
    let bindings = root.frame().and_then(|frame| frame.entry()).into_iter();
    let shared = bindings.flat_map(Point::bindings).map(|binding| binding.variable);
    let shared = shared.filter(|it| it.scope.is_shared() && is_read(&it.name)).map(|it| &it.name);
    let unpaired = translation.unpaired_params().filter_map(|at| root.function().params.get(at));
    let names = shared.chain(unpaired).map(String::as_str);
    names.filter(|name| !recursion.analysis.is_memo_table(root, name)).collect()
}

/// Whether the reference's call is seen to hold each value that the submission's works on.
pub(super) fn agrees<'a>(translation: &Translation<'a>, pair: &Pair<'a>) -> bool {
    let known: Vec<String> = on_entry(pair.expected).iter().map(|it| comparable(it.1)).collect();
    names(translation).into_iter().all(|name| {
        value_of(pair.actual, name).is_some_and(|value| known.contains(&comparable(value)))
    })
}

/// The first variable that differs from its counterpart as a call begins, that call, and the line
/// that makes it. Counterparts have been equal through a change if they have one name, and else
/// through several, since two searches may mark a cell in different ways.
pub(super) fn first_difference<'a>(
    translation: &Translation<'a>,
    progress: &Progress<'a>,
) -> Option<(Bug, Call<'a>, Option<u32>)> {
    let visited = &progress.visited[..progress.visited.len().min(SAMPLED_CALLS)];
    // For how many pairs of calls two variables are equal, if that makes them counterparts.
    let agreement = |name: &str, other: &str| {
        let equal = visited.iter().map_while(|&[expected, actual]| {
            let value = comparable(value_of(actual, name)?);
            (comparable(value_of(expected, other)?) == value).then_some(value)
        });
        let values: Vec<String> = equal.collect();
        let fewest = if name == other { 2 } else { 3 };
        (values.iter().collect::<FxHashSet<_>>().len() >= fewest).then_some(values.len())
    };
    let others = on_entry(visited.first()?[0]);
    let differences = names(translation).into_iter().filter_map(|name| {
        let containers =
            others.iter().filter(|(other, value)| value.is_container() || *other == name);
        let (index, other) =
            containers.filter_map(|&(other, _)| Some((agreement(name, other)?, other))).max()?;
        let [expected, actual] = *visited.get(index)?;
        let values = [value_of(expected, other)?, value_of(actual, name)?];
        values
            .iter()
            .all(|value| !value.text.contains('…'))
            .then_some((index, name, values, actual))
    });
    let (_, name, values, call) = differences.min_by_key(|&(index, ..)| index)?;
    let [expected, actual] = values.map(|value| value.shown(VALUE_COLUMNS).into_owned());
    let name = printable(name).into_owned();
    let caller = translation.actual.analysis.caller(call);
    let line = caller.and_then(|(caller, step)| step_line(caller, step));
    Some((Bug::VariableDiffers { call: Some(call.label()), name, expected, actual }, call, line))
}

/// The first local with another value at the differing step, where both calls name their locals alike.
pub(super) fn differing_local<'a>(pair: &Pair<'a>, order: Order) -> Option<Bug> {
    let (expected_step, actual_step) = pair.differs_at?;
    // A loop's variable at a call says nothing about its value after the loop.
    if (expected_step < pair.expected.steps().len()) != (actual_step < pair.actual.steps().len()) {
        return None;
    }
    let (expected, actual) =
        (pair.expected.point_at(expected_step)?, pair.actual.point_at(actual_step)?);
    // One name in common, such as `temp`, may mean two things.
    let names = |point: Point<'a>| -> FxHashSet<&str> {
        let locals = point.bindings().filter(|it| it.variable.scope == Scope::Local);
        locals.map(|it| it.variable.name.as_str()).collect()
    };
    if names(expected) != names(actual) {
        return None;
    }
    actual.bindings().filter(|it| it.variable.scope == Scope::Local).find_map(|local| {
        let values = [expected.get(&local.variable.name)?.value(), local.value()];
        let [expected, actual] = values.map(|value| value.shown(VALUE_COLUMNS).into_owned());
        let name = printable(&local.variable.name).into_owned();
        (comparable(values[0]) != comparable(values[1])
            && expected != actual
            && !is_allowed_order(values, order))
        .then_some(Bug::VariableDiffers { call: None, name, expected, actual })
    })
}
