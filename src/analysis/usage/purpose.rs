//! Tells from a function's calls what one variable is for.

use tiny_sort::stable::sort;

use super::{Purpose, Usage, is_restored, is_same_part, stops};
use crate::analysis::{Analysis, PartChange};
use crate::tree::detail::{AccessKind, Binding};
use crate::tree::{Call, Value, ValueKind};

/// A longer list is easier to follow by its changes.
const LONGEST_SEQUENCE: usize = 40;
/// Comparing values is slow, so a function's edits are read in about this many of its calls.
const SAMPLED_CALLS: usize = 600;

/// What the calls themselves did to the variable.
#[derive(Default)]
struct Edits {
    any: bool,
    /// A part was set for one callee, and set again afterwards.
    is_set_again: bool,
    /// It was changed between two callees, or else was the same for two.
    differs_between_callees: bool,
    is_same_for_callees: bool,
    /// How many calls ended by putting such a part back, and how many by giving it a new value.
    undone: usize,
    revised: usize,
    calls_that_add_one: usize,
    is_resized: bool,
    /// The variables that held the index of every item that was set. `None` until one is set.
    indexes: Option<Vec<String>>,
}

impl Usage {
    pub(super) fn of(analysis: &Analysis<'_>, calls: &[Call<'_>], name: &str) -> Usage {
        let position = calls[0].function().params.iter().position(|param| param == name);
        let mut usage = Usage {
            name: name.to_owned(),
            position,
            is_handed_on: true,
            purpose: Purpose::Constant,
            is_sequence: false,
        };
        usage.is_handed_on = position.is_none()
            || calls.iter().all(|&call| usage.is_given_by_caller(analysis, call) != Some(false));
        let values = || calls.iter().filter_map(|&call| usage.on_entry(call)).map(Binding::value);
        if position.is_some() && !values().any(Value::is_container) {
            let is_constant = calls.iter().all(|&call| {
                let caller = analysis.caller(call).and_then(|(caller, _)| usage.on_entry(caller));
                caller
                    .zip(usage.on_entry(call))
                    .is_none_or(|(old, new)| old.value().text == new.value().text)
            });
            usage.purpose = if is_constant { Purpose::Constant } else { Purpose::Copy };
            return usage;
        }
        let mut edits = Edits::default();
        // The stride is odd, so that it does not pass over the same branch each time.
        let sample = calls.iter().rev().step_by((calls.len() / SAMPLED_CALLS) | 1);
        sample.clone().for_each(|&call| edits.add(&usage, call));
        let is_changed = |&call: &Call<'_>| {
            usage
                .on_entry(call)
                .zip(usage.on_exit(call))
                .is_some_and(|(old, new)| old.differs_from(new))
        };
        let is_left_changed = calls.iter().any(is_changed);
        let is_container = values().any(Value::is_container);
        // A list of results may hold the very path that is being tried, and change along with it.
        let grows = |&call: &Call<'_>| {
            let ends = usage.on_entry(call).zip(usage.on_exit(call));
            call.is_leaf()
                && ends
                    .is_some_and(|(old, new)| old.value().item_count() < new.value().item_count())
        };
        let is_collected =
            values().any(|value| value.text.starts_with("[[")) && calls.iter().any(grows);
        let is_choice = edits.is_set_again
            && edits.revised <= edits.undone
            && (is_container || !is_left_changed)
            && !is_collected;
        let purpose = if analysis.is_memo_table(calls[0], name) {
            Purpose::Memo
        } else if !edits.any && !is_left_changed {
            Purpose::Constant
        } else if position.is_some() && usage.is_copy(analysis, calls) {
            Purpose::Copy
        } else if is_choice && usage.is_handed_on {
            let index = edits.indexes.and_then(|names| names.into_iter().next());
            Purpose::Choice {
                is_undone: edits.undone > 0,
                index: index.filter(|_| !edits.is_resized),
            }
        } else if edits.calls_that_add_one == sample.len() && calls.len() > 1 {
            Purpose::CallCounter
        } else {
            Purpose::Output
        };
        let is_path = edits.is_resized && matches!(purpose, Purpose::Choice { .. });
        let is_sequence = values().all(is_short_list) && (is_path || usage.is_rearranged(calls));
        let is_mark = matches!(purpose, Purpose::Choice { .. })
            && edits.is_same_for_callees
            && !edits.differs_between_callees
            && is_container
            && !is_sequence;
        Usage { purpose: if is_mark { Purpose::Mark } else { purpose }, is_sequence, ..usage }
    }

    /// Whether the argument is its caller's variable of the same name. `None` if the caller has none.
    pub fn is_given_by_caller(&self, analysis: &Analysis<'_>, call: Call<'_>) -> Option<bool> {
        let (caller, index) = analysis.caller(call)?;
        Some(!self.at(caller, index)?.differs_from(self.on_entry(call)?))
    }

    /// Whether what a call does to this parameter stays inside the call.
    fn is_copy(&self, analysis: &Analysis<'_>, calls: &[Call<'_>]) -> bool {
        let caller_sees_change = |&call: &Call<'_>| {
            let (entry, exit) = self.on_entry(call).zip(self.on_exit(call))?;
            let (caller, index) = analysis.caller(call).filter(|_| entry.differs_from(exit))?;
            let is_source = |binding: &Binding<'_>| !binding.differs_from(entry);
            let at_call = caller.point_at(index)?;
            let source = at_call.get(&self.name).filter(is_source);
            let Some(source) = source.or_else(|| at_call.bindings().find(is_source)) else {
                return Some(false);
            };
            Some(caller.point_at(index + 1)?.get(&source.variable.name)?.differs_from(source))
        };
        let (seen, unseen): (Vec<bool>, Vec<bool>) =
            calls.iter().filter_map(caller_sees_change).partition(|&is_seen| is_seen);
        let is_assigned = analysis.tree.detail().source.accesses.iter().any(|access| {
            access.is_parameter && access.variable == self.name && access.kind == AccessKind::Assign
        });
        let is_set_up =
            calls.iter().any(|&call| self.on_entry(call).is_some_and(|it| it.value().is_null()));
        // Rust can give a parameter away, which only its owner may do.
        let is_given_away = calls.iter().any(|&call| {
            let exit = call.frame().and_then(|frame| frame.exit());
            exit.is_some_and(|it| it.bindings().len() > 0) && self.on_exit(call).is_none()
        });
        // A caller may also swap back what its callee swapped, so one unseen change proves nothing.
        is_given_away
            || 2 * unseen.len() > seen.len()
            || seen.is_empty() && is_assigned && !is_set_up
    }

    /// Whether the calls change the order of the items, and nothing else.
    fn is_rearranged(&self, calls: &[Call<'_>]) -> bool {
        fn sorted(list: Binding<'_>) -> Vec<&str> {
            let mut items: Vec<_> = list.value().items().map(|item| item.text).collect();
            sort(&mut items);
            items
        }
        let pairs = calls.iter().flat_map(|&call| {
            stops(call).filter_map(move |index| self.on_entry(call).zip(self.at(call, index)))
        });
        let mut changed = pairs.filter(|(old, new)| old.differs_from(*new)).peekable();
        changed.peek().is_some() && changed.all(|(old, new)| sorted(old) == sorted(new))
    }
}

impl Edits {
    fn add(&mut self, usage: &Usage, call: Call<'_>) {
        let mut earlier: Vec<PartChange<'_>> = Vec::new();
        let mut ones = 0;
        for (count, index) in stops(call).enumerate() {
            let parts = usage.edits_before(call, index);
            let is_between_callees = count > 0 && index < call.steps().len();
            self.differs_between_callees |= is_between_callees && !parts.is_empty();
            if parts.is_empty() {
                self.is_same_for_callees |= is_between_callees;
                continue;
            }
            self.any = true;
            self.is_resized |= parts.iter().any(|it| it.before.is_none() || it.after.is_none());
            ones += if parts.iter().all(PartChange::adds_one) { 1 } else { 2 };
            let is_again = |part: &&PartChange<'_>| earlier.iter().any(|it| is_same_part(it, part));
            let again: Vec<_> = parts.iter().filter(is_again).collect();
            self.is_set_again |= !again.is_empty();
            if index < call.steps().len() {
                self.narrow_indexes(call, index, &parts);
            } else if let Some(entry) = usage.on_entry(call).filter(|_| !again.is_empty()) {
                let is_undone = again.iter().all(|part| is_restored(part, entry.value()));
                *(if is_undone { &mut self.undone } else { &mut self.revised }) += 1;
            }
            earlier = parts;
        }
        self.calls_that_add_one += usize::from(ones == 1);
    }

    fn narrow_indexes(&mut self, call: Call<'_>, index: usize, parts: &[PartChange<'_>]) {
        let point = call.frame().and_then(|frame| frame.at_step(index));
        let is_index =
            |binding: &Binding<'_>| parts.iter().all(|it| it.path == [binding.value().text]);
        let names = point.iter().flat_map(|point| point.bindings()).filter(is_index);
        let mut names: Vec<String> = names.map(|binding| binding.variable.name.clone()).collect();
        names.retain(|name| self.indexes.as_ref().is_none_or(|known| known.contains(name)));
        self.indexes = Some(names);
    }
}

fn is_short_list(value: Value<'_>) -> bool {
    value.kind() == ValueKind::List
        && value.text.len() <= LONGEST_SEQUENCE
        && !value.items().any(|item| item.text.starts_with(['[', '{']))
}
