//! The hits that arguments and results alone show, which is all that a run without detail has.
//!
//! A hit is a call that does nothing but return what an earlier call, with the same arguments, had
//! to make calls for. That is believed only of a function whose equal arguments give equal results.

use std::hash::{Hash, Hasher};

use hashbrown::hash_table::{Entry, HashTable};
use rustc_hash::{FxHashMap, FxHasher};

use crate::tree::{Call, CallId, CallTree, State, ValueId, ValueKind};

/// Only ids are stored, since a run may have millions of distinct calls.
trait Calls<'t>: ExactSizeIterator<Item = Call<'t>> + Clone {}

impl<'t, T: ExactSizeIterator<Item = Call<'t>> + Clone> Calls<'t> for T {}

/// For each hit, the earlier call that did the work.
pub(super) fn find_hits(tree: &CallTree) -> FxHashMap<CallId, CallId> {
    let mut calls_of = vec![Vec::new(); tree.functions().len()];
    for call in tree.calls().filter(|call| call.has_result()) {
        calls_of[call.function_id().index()].push(call.id);
    }
    calls_of.iter().flat_map(|ids| hits_among(ids.iter().map(|&id| tree.call(id)), tree)).collect()
}

/// `calls` are one function's, in the order in which they first returned.
fn hits_among<'t>(calls: impl Calls<'t>, tree: &'t CallTree) -> Vec<(CallId, CallId)> {
    if !calls.clone().any(|call| call.steps().is_empty()) {
        return Vec::new();
    }
    let hits = hits_by(calls.clone(), tree, |call| call.arg_ids(), true);
    let tables = if hits.is_empty() { table_params(calls.clone()) } else { Vec::new() };
    if tables.is_empty() {
        return hits;
    }
    let without_tables = |call: Call<'_>| -> Vec<ValueId> {
        let args = call.arg_ids().iter().enumerate();
        args.filter(|(position, _)| !tables.contains(position)).map(|(_, &id)| id).collect()
    };
    hits_by(calls, tree, without_tables, false)
}

/// The parameters that could be the table itself: a map, or an array that keeps its length.
fn table_params<'t>(calls: impl Calls<'t>) -> Vec<usize> {
    let is_table = |&position: &usize| {
        let values = || calls.clone().filter_map(|call| call.arg(position));
        let mut tables = values().filter(|value| !value.is_null());
        let Some(first) = tables.next().filter(|first| first.is_container()) else { return false };
        let length = first.length();
        first.kind() == ValueKind::Map || tables.all(|value| value.length() == length)
    };
    (0..calls.clone().next().map_or(0, |call| call.arg_ids().len())).filter(is_table).collect()
}

/// `may_work_twice` allows for a table that is cleared, or that does not keep every answer. It is
/// safe only where the key is all of the arguments.
fn hits_by<'t, Key: AsRef<[ValueId]> + Eq>(
    calls: impl Calls<'t>,
    tree: &'t CallTree,
    key: impl Fn(Call<'t>) -> Key,
    may_work_twice: bool,
) -> Vec<(CallId, CallId)> {
    let (mut first_calls, mut hits) = (HashTable::new(), Vec::new());
    let (mut declared, mut is_believable) = (Vec::new(), true);
    let hash_of = |id: &CallId| hash(key(tree.call(*id)).as_ref());
    let hashes = Vec::from_iter(calls.clone().map(|call| hash(key(call).as_ref()) as u32));
    for (call, _) in calls.zip(may_recur(&hashes)).filter(|&(_, may_recur)| may_recur) {
        let own = key(call);
        let is_same = |id: &CallId| key(tree.call(*id)) == own;
        let first = match first_calls.entry(hash(own.as_ref()), is_same, hash_of) {
            Entry::Occupied(known) => tree.call(*known.get()),
            Entry::Vacant(unknown) => {
                unknown.insert(call.id);
                continue;
            }
        };
        if call.state() == State::Cached {
            declared.push((call.id, first.id));
        } else if call.returns() != first.returns() {
            is_believable = false;
        } else if !call.steps().is_empty() {
            is_believable &= may_work_twice && !first.is_leaf();
        } else if !first.is_leaf() {
            hits.push((call.id, first.id));
        }
    }
    if is_believable {
        declared.extend(hits);
    }
    declared
}

/// For each hash, `false` only if it is the only one of its kind. This Bloom filter fits the processor's
/// cache, where a table of a million calls does not.
fn may_recur(hashes: &[u32]) -> Vec<bool> {
    let words = hashes.len().div_ceil(8).next_power_of_two();
    let place_of = |hash: u32| {
        let bits = 1_u64 << (hash % 64) | 1 << (hash / 64 % 64);
        ((hash as usize >> 12) & (words - 1), bits)
    };
    let (mut seen, mut seen_again) = (vec![0; words], vec![0; words]);
    for (word, bits) in hashes.iter().copied().map(place_of) {
        if seen[word] & bits == bits {
            seen_again[word] |= bits;
        }
        seen[word] |= bits;
    }
    hashes
        .iter()
        .copied()
        .map(place_of)
        .map(|(word, bits)| seen_again[word] & bits == bits)
        .collect()
}

#[inline]
fn hash(key: &[ValueId]) -> u64 {
    let mut hasher = FxHasher::default();
    for id in key {
        id.hash(&mut hasher);
    }
    hasher.finish()
}
