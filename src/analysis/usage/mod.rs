//! What a function does with each variable that outlives its calls: a shared one, or a container
//! that it is given.

mod purpose;

use super::Analysis;
use super::changes::{PartChange, changed_parts, part_at};
use crate::tree::detail::{Binding, Scope};
use crate::tree::{Call, Value, ValueKind};

pub(crate) struct Usage {
    pub name: String,
    /// Its place among the arguments, if it is a parameter.
    pub position: Option<usize>,
    /// Every call works on the same object as its caller. A shared variable always does.
    pub is_handed_on: bool,
    pub purpose: Purpose,
    /// It is a short list whose items move, or a path that grows and shrinks, and is best read whole.
    pub is_sequence: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// No call changes it.
    Constant,
    /// A call may change its own copy, which its caller never sees.
    Copy,
    /// A call sets it for each callee, and then takes that back or sets it anew.
    Choice {
        is_undone: bool,
        /// The caller's variable that says which item is set, as `row` does in `queens[row] = col`.
        index: Option<String>,
    },
    /// A call sets it for all its callees alike, and takes that back, as it marks its cell in a maze.
    Mark,
    Memo,
    /// Every call adds 1 to it.
    CallCounter,
    /// The calls leave it changed.
    Output,
}

impl Usage {
    /// `calls` are one function's.
    pub fn find(analysis: &Analysis<'_>, calls: &[Call<'_>]) -> Vec<Usage> {
        let mut names: Vec<&str> = Vec::new();
        for binding in
            calls.iter().filter_map(|call| call.frame()?.entry()).flat_map(|it| it.bindings())
        {
            let Binding { variable, .. } = binding;
            let is_lasting = variable.scope.is_shared()
                || variable.scope == Scope::Parameter && binding.value().integer().is_none();
            if is_lasting && !names.contains(&variable.name.as_str()) {
                names.push(&variable.name);
            }
        }
        names.into_iter().map(|name| Usage::of(analysis, calls, name)).collect()
    }

    pub fn on_entry<'t>(&self, call: Call<'t>) -> Option<Binding<'t>> {
        call.frame()?.entry()?.get(&self.name)
    }

    pub fn on_exit<'t>(&self, call: Call<'t>) -> Option<Binding<'t>> {
        call.frame()?.exit()?.get(&self.name)
    }

    /// The value at the call's step `index`, or on exit if that is past its last step.
    pub fn at<'t>(&self, call: Call<'t>, index: usize) -> Option<Binding<'t>> {
        call.point_at(index)?.get(&self.name)
    }

    /// Whether the call changes it and then makes a call, as it does with a choice.
    pub fn is_set_for_a_callee(&self, call: Call<'_>) -> bool {
        let mut calls = stops(call).filter(|&index| index < call.steps().len());
        calls.any(|index| !self.edits_before(call, index).is_empty())
    }

    /// What the call itself changed since its last callee returned, up to its step `index`.
    fn edits_before<'t>(&self, call: Call<'t>, index: usize) -> Vec<PartChange<'t>> {
        let before = match previous_call(call, index) {
            Some(previous) => self.after_callee(call, previous),
            None => self.on_entry(call),
        };
        match before.zip(self.at(call, index)) {
            // A parameter that was null is only being given its first container.
            Some((before, _)) if self.position.is_some() && before.value().is_null() => Vec::new(),
            Some((before, after)) => visible_changes(before, after),
            None => Vec::new(),
        }
    }

    /// The value as the call that is step `index` returns.
    fn after_callee<'t>(&self, call: Call<'t>, index: usize) -> Option<Binding<'t>> {
        let (callee, at_call) = (call.callee(index)?, self.at(call, index)?);
        // Nothing can be told of what a callee without detail did.
        let receiver = callee.frame()?.entry()?.get("self");
        let own_receiver = call.frame()?.at_step(index)?.get("self");
        let is_another_s = at_call.variable.scope == Scope::Field
            && receiver.zip(own_receiver).is_some_and(|(one, other)| one.differs_from(other));
        match self.on_entry(callee) {
            Some(given) if !given.differs_from(at_call) && !is_another_s => self.on_exit(callee),
            _ => Some(at_call),
        }
    }

    /// The parts that the call itself left changed, with their values as it returns.
    pub fn own_effects<'t>(&self, call: Call<'t>) -> Vec<PartChange<'t>> {
        let Some((entry, exit)) = self.on_entry(call).zip(self.on_exit(call)) else {
            return Vec::new();
        };
        if !entry.differs_from(exit) {
            return Vec::new();
        }
        let edits = || stops(call).flat_map(|index| self.edits_before(call, index));
        if entry.value().is_null() && self.position.is_some() {
            return edits().collect();
        }
        let mut parts = visible_changes(entry, exit);
        if !call.is_leaf() {
            let edits: Vec<_> = edits().collect();
            parts.retain(|part| edits.iter().any(|edit| is_same_part(edit, part)));
        }
        parts
    }

    /// What a call set up for its step `index`, if this variable holds its choices.
    pub fn choice<'t>(&self, caller: Call<'t>, index: usize) -> Vec<PartChange<'t>> {
        let Purpose::Choice { is_undone, index: subscript } = &self.purpose else {
            return Vec::new();
        };
        let mut parts = self.edits_before(caller, index);
        if *is_undone {
            let entry = self.on_entry(caller).map(Binding::value);
            parts.retain(|part| entry.is_none_or(|entry| !is_restored(part, entry)));
        }
        // An item that is set to the value that it had is a choice too, though nothing changes.
        let unchanged_item = || {
            let at = caller.frame()?.at_step(index)?.get(subscript.as_ref()?)?;
            let path = vec![at.value().text.to_owned()];
            let after = part_at(self.at(caller, index)?.value(), &path)?;
            let earlier = previous_call(caller, index)
                .and_then(|previous| part_at(self.at(caller, previous)?.value(), &path));
            (earlier != Some(after)).then_some(PartChange {
                path,
                member: None,
                before: None,
                after: Some(after),
            })
        };
        if parts.is_empty() {
            parts.extend(unchanged_item());
        }
        parts
    }

    /// The parts that differ between the call's start and its end, whoever changed them.
    pub fn all_effects<'t>(&self, call: Call<'t>) -> Vec<PartChange<'t>> {
        let ends = self.on_entry(call).zip(self.on_exit(call));
        ends.map(|(entry, exit)| visible_changes(entry, exit)).unwrap_or_default()
    }
}

/// The steps of a call that are calls, and then its end.
fn stops(call: Call<'_>) -> impl Iterator<Item = usize> {
    let steps = call.steps();
    (0..=steps.len())
        .filter(move |&index| steps.get(index).is_none_or(|step| step.call().is_some()))
}

fn previous_call(call: Call<'_>, index: usize) -> Option<usize> {
    call.steps()[..index].iter().rposition(|step| step.call().is_some())
}

/// A node that changed somewhere below itself reads as it did before, and so is left out.
fn visible_changes<'t>(before: Binding<'t>, after: Binding<'t>) -> Vec<PartChange<'t>> {
    if !before.differs_from(after) {
        return Vec::new();
    }
    let mut parts = changed_parts(Some(before.value()), after.value());
    parts.retain(|part| !is_alike(part.before, part.after));
    parts
}

fn is_same_part(one: &PartChange<'_>, other: &PartChange<'_>) -> bool {
    let shorter = one.path.len().min(other.path.len());
    one.path[..shorter] == other.path[..shorter] && one.member == other.member
}

/// Whether an edit puts its part back as it is in `earlier`.
fn is_restored(edit: &PartChange<'_>, earlier: Value<'_>) -> bool {
    let path: Vec<String> =
        edit.path.iter().cloned().chain(edit.member.map(str::to_owned)).collect();
    is_alike(part_at(earlier, &path), edit.after)
}

/// A flag that starts as 0 is often taken back with `False`.
fn is_alike<'t>(one: Option<Value<'t>>, other: Option<Value<'t>>) -> bool {
    let spelling = |value: Value<'t>| match value.kind() {
        ValueKind::Boolean(truth) => ["0", "1"][usize::from(truth)],
        _ => value.text,
    };
    one.map(spelling) == other.map(spelling)
}
