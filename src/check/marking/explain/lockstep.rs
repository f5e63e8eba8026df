//! Walks two runs side by side to the first step at which they differ.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::meaning;
use super::translation::{Side, Translation};
use crate::analysis::Recursion;
use crate::check::marking::Order;
use crate::check::marking::answer::is_allowed_order;
use crate::check::marking::reference::Reference;
use crate::check::marking::values::result_of;
use crate::tree::{Call, Count, Event, Step, Value, ValueKind, Walk};

/// Only this much of one step is compared, which can cost an explanation but never a verdict.
const MOST_EVENTS: usize = 100_000;

/// Two calls with equal arguments, and how their own steps differ if they do.
pub(super) struct Pair<'a> {
    pub expected: Call<'a>,
    pub actual: Call<'a>,
    /// The step on each side at which they differ. One past the last stands for the return.
    pub differs_at: Option<(usize, usize)>,
    /// Every call of each has a partner.
    pub has_same_calls: bool,
    /// How many of their calls have partners.
    pub partners: usize,
    /// The pairs of their calls that come before that step, last first.
    to_visit: Vec<[Call<'a>; 2]>,
}

/// How far two runs keep together.
pub(super) struct Progress<'a> {
    /// The pairs from the roots down to the first that differs. It is empty if none does.
    pub path: Vec<Pair<'a>>,
    /// Each pair that was compared on the way, the reference's call first.
    pub visited: Vec<[Call<'a>; 2]>,
}

#[derive(PartialEq, Eq)]
enum Item {
    /// The index of a partnered call among the reference's steps.
    Call(usize),
    Text(String),
    Unpartnered(Side),
}

pub(super) struct Lockstep<'a> {
    pub translation: Translation<'a>,
    compares_texts: bool,
    pub compares_results: bool,
    pub order: Order,
    /// The side that leaves its middle line to a base case, as a one-disk call does, where the
    /// other prints it itself. That call is taken for the line.
    has_middle_call: Option<Side>,
}

impl<'a> Lockstep<'a> {
    pub fn new(translation: Translation<'a>, reference: &Reference<'_>) -> Self {
        let (expected, actual) = (translation.expected, translation.actual);
        // A recursion that leaves its lines to its caller cannot be faulted for not printing them.
        let compares_texts =
            !expected.totals().prints.is_zero() && !actual.totals().prints.is_zero();
        let compares_results = returns_alike(&translation)
            && translation.has_same_results()
            && result_of(translation.root(Side::Expected))
                .is_some_and(|result| Some(result) != result_of(translation.root(Side::Actual)))
            && meaning::covers_results(reference, &translation);
        let has_middle_call =
            [(Side::Expected, expected, actual), (Side::Actual, actual, expected)]
                .into_iter()
                .find(|(_, one, other)| {
                    leaves_line_to_middle_call(*one)
                        && other.root().steps().iter().any(|step| step.line().is_some())
                })
                .map(|(side, ..)| side);
        let order = reference.order();
        Lockstep { translation, compares_texts, compares_results, order, has_middle_call }
    }

    pub fn first_divergence(&self) -> Progress<'a> {
        let roots = [Side::Expected, Side::Actual].map(|side| self.translation.root(side));
        let (mut path, mut visited) = (vec![self.pair(roots[0], roots[1])], vec![roots]);
        let mut seen = FxHashSet::default();
        while let Some(pair) = path.last_mut() {
            match pair.to_visit.pop() {
                Some(calls) if seen.insert(calls.map(|call| call.id)) => {
                    visited.push(calls);
                    path.push(self.pair(calls[0], calls[1]));
                }
                Some(_) => {}
                None if pair.differs_at.is_some() => break,
                None => drop(path.pop()),
            }
        }
        Progress { path, visited }
    }

    pub fn pair(&self, expected: Call<'a>, actual: Call<'a>) -> Pair<'a> {
        let (expected_calls, actual_calls) =
            (self.calls_of(Side::Expected, expected), self.calls_of(Side::Actual, actual));
        let mut waiting: FxHashMap<_, VecDeque<(usize, Call<'a>)>> = FxHashMap::default();
        for &(step, call) in &expected_calls {
            waiting
                .entry(self.translation.key(Side::Expected, call))
                .or_default()
                .push_back((step, call));
        }
        let mut partners = [FxHashMap::default(), FxHashMap::default()];
        let mut to_visit = Vec::new();
        for &(step, call) in &actual_calls {
            let has_same_nodes =
                |it: &(usize, Call<'a>)| self.translation.has_same_nodes(it.1, call);
            let Some((partner_step, partner)) = waiting
                .get_mut(&self.translation.key(Side::Actual, call))
                .and_then(|alike| alike.remove(alike.iter().position(has_same_nodes)?))
            else {
                continue;
            };
            let prints = self.compares_texts
                && self.order == Order::Same
                && !(call.totals().prints.is_zero() && partner.totals().prints.is_zero());
            partners[0].insert(partner_step, prints.then_some(partner_step));
            partners[1].insert(step, prints.then_some(partner_step));
            to_visit.push((step, [partner, call]));
        }

        let is_as_many = expected_calls.len() == actual_calls.len();
        let has_same_calls = is_as_many && to_visit.len() == expected_calls.len();
        let expected_items = self.items(Side::Expected, expected, &partners[0], is_as_many);
        let actual_items = self.items(Side::Actual, actual, &partners[1], is_as_many);
        let alike = expected_items
            .iter()
            .zip(&actual_items)
            .take_while(|(one, other)| one.1 == other.1)
            .count();
        let step_at = |items: &[(usize, Item)], call: Call<'_>| {
            items.get(alike).map_or(call.steps().len(), |(step, _)| *step)
        };
        let differs = alike < expected_items.len().max(actual_items.len())
            || self.compares_results && self.results_differ(expected, actual);
        let differs_at =
            differs.then(|| (step_at(&expected_items, expected), step_at(&actual_items, actual)));
        let partners = to_visit.len();
        to_visit.retain(|&(step, _)| differs_at.is_none_or(|(_, differing)| step < differing));
        Pair {
            expected,
            actual,
            differs_at,
            has_same_calls,
            partners,
            to_visit: to_visit.into_iter().rev().map(|(_, calls)| calls).collect(),
        }
    }

    pub fn results_differ(&self, expected: Call<'a>, actual: Call<'a>) -> bool {
        let results = expected.returns().zip(actual.returns());
        self.translation.results_differ(expected, actual)
            && !results.is_some_and(|results| is_allowed_order(results.into(), self.order))
    }

    /// The recursive calls of a call, each with its index among the steps.
    pub fn calls_of(&self, side: Side, call: Call<'a>) -> Vec<(usize, Call<'a>)> {
        let mut calls = self.written_calls(side, call);
        calls.retain(|&(step, _)| !self.is_middle_call(side, call, step));
        calls
    }

    pub fn is_middle_call(&self, side: Side, call: Call<'a>, step: usize) -> bool {
        self.has_middle_call == Some(side)
            && matches!(self.written_calls(side, call)[..], [_, (middle, _), _] if middle == step)
    }

    /// The ordinal of one of `calls_of` among the calls in the source, where a middle call counts.
    pub fn ordinal_in_source(&self, side: Side, ordinal: usize) -> usize {
        ordinal + usize::from(ordinal > 0 && self.has_middle_call == Some(side))
    }

    fn written_calls(&self, side: Side, call: Call<'a>) -> Vec<(usize, Call<'a>)> {
        let recursion = self.translation.recursion(side);
        let calls = (0..call.steps().len()).filter_map(|index| Some((index, call.callee(index)?)));
        calls.filter(|&(_, call)| recursion.has(call)).collect()
    }

    /// What must agree in order. A base case without a partner counts as its text, since the
    /// other side may do that work in the caller.
    fn items(
        &self,
        side: Side,
        call: Call<'a>,
        partners: &FxHashMap<usize, Option<usize>>,
        is_as_many: bool,
    ) -> Vec<(usize, Item)> {
        let recursion = self.translation.recursion(side);
        let mut items: Vec<(usize, Item)> = Vec::new();
        for (index, step) in call.steps().iter().enumerate() {
            let child = step
                .call()
                .map(|id| recursion.tree.call(id))
                .filter(|&child| recursion.has(child) && !self.is_middle_call(side, call, index));
            if let Some(partner) = partners.get(&index) {
                items.extend(partner.map(|partner| (index, Item::Call(partner))));
            } else if child
                .is_some_and(|child| is_as_many || recursion.children(child).next().is_some())
            {
                items.push((index, Item::Unpartnered(side)));
            } else {
                let texts =
                    self.comparable_texts(side, step).into_iter().filter(|text| !text.is_empty());
                items.extend(texts.map(|text| (index, Item::Text(text))));
            }
        }
        items
    }

    fn comparable_texts(&self, side: Side, step: &Step) -> Vec<String> {
        let events = Walk::new(self.translation.recursion(side).tree, std::slice::from_ref(step))
            .take(if self.compares_texts { MOST_EVENTS } else { 0 });
        let texts = events.filter_map(|event| match event {
            Event::Text(step) => step.line(),
            _ => None,
        });
        texts.map(|text| self.translation.comparable_text(side, text)).collect()
    }
}

/// Whether the two sides' results are of one form. A helper may return a pair, such as a height and a
/// flag, where the other returns a number, or the same two the other way round.
fn returns_alike(translation: &Translation<'_>) -> bool {
    let root = translation.root(Side::Expected);
    let wanted = root.returns().map(is_compound);
    let mut results = translation.actual.calls().filter_map(Call::returns);
    let answer = translation.expected.tree.info.result.as_deref().map(Value::new);
    let is_private_pair = wanted == Some(true) && answer.is_some_and(|it| !is_compound(it));
    let distinct = |side: Recursion<'_>| -> FxHashSet<String> {
        side.calls().take(MOST_EVENTS).filter_map(result_of).collect()
    };
    let shared =
        || distinct(translation.expected).intersection(&distinct(translation.actual)).count();
    results.any(|it| it.is_null() || Some(is_compound(it)) == wanted)
        && (!is_private_pair || shared() > 1)
}

fn is_compound(value: Value<'_>) -> bool {
    value.is_container() || value.kind() == ValueKind::Record
}

fn leaves_line_to_middle_call(recursion: Recursion<'_>) -> bool {
    let root = recursion.root();
    let calls: Vec<Call<'_>> = recursion.children(root).take(4).collect();
    let is_line = |call: Call<'_>| {
        recursion.children(call).next().is_none() && call.totals().prints == Count::from(1)
    };
    matches!(calls[..], [first, middle, _] if is_line(middle) && !is_line(first))
        && root.steps().iter().all(|step| step.line().is_none())
}
