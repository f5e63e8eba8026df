//! One quantity, counted for each call of a run: what is its own, and what is its callees'.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::runs::Purpose;
use super::{Family, Quantity};
use crate::analysis::Analysis;
use crate::tree::detail::FrameId;
use crate::tree::{Call, CallId, CallTree, State, Step};

/// The first calls to return are whole subtrees, and so many of them show any rule that there is.
const MOST_CALLS: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TallyPart {
    /// An earlier tally of the same run.
    Callee(usize),
    Own(u64),
}

/// A call of the family that returned, as all the calls under it did.
#[derive(Clone)]
pub(super) struct Tally {
    id: CallId,
    frame: Option<FrameId>,
    pub function: usize,
    /// In the order in which they happened.
    pub parts: Vec<TallyPart>,
    pub total: BigInt,
    /// A cache answered it. It is kept only where results are counted.
    pub is_cached: bool,
    /// The outermost call that it is under, as an index of the run's roots and of its tallies.
    pub root: usize,
    pub outermost: usize,
    /// No call of the family was open when it was made.
    pub is_outermost: bool,
    pub purpose: Purpose,
}

impl Tally {
    pub fn call<'t>(&self, tree: &'t CallTree) -> Call<'t> {
        tree.call(self.id).with_frame(self.frame)
    }

    pub fn callees(&self) -> impl Iterator<Item = usize> {
        self.parts
            .iter()
            .filter_map(|part| if let TallyPart::Callee(at) = part { Some(*at) } else { None })
    }

    pub fn own(&self) -> u64 {
        own_cost(&self.parts)
    }
}

fn own_cost(parts: &[TallyPart]) -> u64 {
    let own = |part: &TallyPart| if let TallyPart::Own(cost) = part { *cost } else { 0 };
    parts.iter().map(own).fold(0, u64::saturating_add)
}

/// What a call is to its caller's tally.
#[derive(Clone, Copy)]
enum Role {
    Tallied(usize),
    /// A helper or a cache hit, whose count is the caller's own.
    Absorbed(u64),
}

/// Callees come first. `purpose` is that of each of the tree's roots.
pub(super) fn tally(
    analysis: &Analysis<'_>,
    family: &Family,
    quantity: Quantity,
    purpose: impl Fn(usize) -> Purpose,
) -> Vec<Tally> {
    // Equal calls may differ in their work, so that is counted by frame.
    let by_frame = quantity == Quantity::Work;
    let key = |call: Call<'_>| (call.id, call.frame_id.filter(|_| by_frame));
    let calls: Vec<Call<'_>> = match by_frame {
        true => analysis.detailed_calls().take(MOST_CALLS).collect(),
        false => analysis.tree.calls().take(MOST_CALLS).collect(),
    };
    let (mut roles, mut tallies) = (FxHashMap::default(), Vec::<Tally>::new());
    for call in calls {
        let state = analysis.state(call);
        let role_of = |callee: Call<'_>| {
            // A cache's own answer runs none of the program's lines, and so has no frame.
            let unframed = (callee.state() == State::Cached).then_some(Role::Absorbed(1));
            roles.get(&key(callee)).copied().or(unframed.filter(|_| by_frame))
        };
        let Some(parts) = parts_of(call, quantity, role_of) else { continue };
        let function = family
            .index(call)
            .filter(|_| state == State::Returned || quantity == Quantity::Returns);
        let sum = |part: &TallyPart| match *part {
            TallyPart::Callee(at) => tallies[at].total.clone(),
            TallyPart::Own(cost) => cost.into(),
        };
        let total = match quantity {
            _ if matches!(state, State::Threw | State::Open) => continue,
            Quantity::Returns => call.returns().and_then(|result| result.big_integer()),
            _ => Some(parts.iter().map(sum).sum()),
        };
        let role = match (function, total) {
            (None, _) if quantity == Quantity::Returns => Some(Role::Absorbed(0)),
            (None, total) => total.and_then(|total| total.to_u64()).map(Role::Absorbed),
            (Some(function), total) => total.map(|total| {
                let ((id, frame), is_cached) = (key(call), state == State::Cached);
                let (root, outermost, purpose) = (usize::MAX, tallies.len(), Purpose::Coverage);
                tallies.push(Tally {
                    id,
                    frame,
                    function,
                    parts,
                    total,
                    is_cached,
                    root,
                    outermost,
                    is_outermost: false,
                    purpose,
                });
                Role::Tallied(outermost)
            }),
        };
        roles.extend(role.map(|role| (key(call), role)));
    }
    let index = |call: Call<'_>| {
        if let Role::Tallied(at) = *roles.get(&key(call))? { Some(at) } else { None }
    };
    attribute(analysis.tree, &mut tallies, index, purpose);
    tallies
}

/// Each call with those of its own size taken into it, as if they were passes through a loop. One
/// that was only ever taken in is no evidence by itself. Only a chain of calls is folded.
pub(super) fn folded(tallies: &[Tally], sizes: &[Option<i64>]) -> Vec<Tally> {
    let mut all = tallies.to_vec();
    if tallies.iter().any(|it| it.callees().count() > 1) {
        return all;
    }
    let mut stands_alone: Vec<bool> = tallies.iter().map(|it| it.is_outermost).collect();
    for (at, tally) in tallies.iter().enumerate() {
        let mut parts = Vec::new();
        for part in &tally.parts {
            let taken = match *part {
                TallyPart::Callee(callee) if sizes[callee] == sizes[at] => &all[callee].parts[..],
                _ => std::slice::from_ref(part),
            };
            for &part in taken {
                match part {
                    TallyPart::Own(cost) => add(&mut parts, cost),
                    TallyPart::Callee(callee) => {
                        stands_alone[callee] = true;
                        parts.push(part);
                    }
                }
            }
        }
        all[at].parts = parts;
    }
    for (tally, _) in all.iter_mut().zip(stands_alone).filter(|(_, stands)| !stands) {
        tally.purpose = Purpose::Coverage;
    }
    all
}

fn add(parts: &mut Vec<TallyPart>, cost: u64) {
    match parts.last_mut() {
        _ if cost == 0 => {}
        Some(TallyPart::Own(sum)) => *sum = sum.saturating_add(cost),
        _ => parts.push(TallyPart::Own(cost)),
    }
}

fn parts_of(
    call: Call<'_>,
    quantity: Quantity,
    role_of: impl Fn(Call<'_>) -> Option<Role>,
) -> Option<Vec<TallyPart>> {
    let mut parts = Vec::new();
    add(&mut parts, u64::from(quantity == Quantity::Calls));
    for (index, step) in call.steps().iter().enumerate() {
        match step {
            Step::Call(_) => match role_of(call.callee(index)?)? {
                Role::Tallied(at) => parts.push(TallyPart::Callee(at)),
                Role::Absorbed(cost) => add(&mut parts, cost),
            },
            _ => add(&mut parts, u64::from(quantity == Quantity::Prints && step.line().is_some())),
        }
    }
    if quantity == Quantity::Work {
        let is_hit = call.state() == State::Cached;
        let own = call.frame()?.work().or(is_hit.then_some(1))?;
        let own = own.saturating_add(own_cost(&parts));
        parts.retain(|part| matches!(part, TallyPart::Callee(_)));
        add(&mut parts, own);
    }
    Some(parts)
}

/// Gives each tally the most telling of the roots that it is under.
fn attribute(
    tree: &CallTree,
    tallies: &mut [Tally],
    index: impl Fn(Call<'_>) -> Option<usize>,
    purpose: impl Fn(usize) -> Purpose,
) {
    let mut last = (0, Purpose::Plain);
    for (root, call) in tree.roots().enumerate() {
        last = (root, purpose(root));
        let Some(at) = index(call) else { continue };
        tallies[at].is_outermost = true;
        tallies[at].frame = tallies[at].frame.or(call.frame_id);
        if (last.1, root) < (tallies[at].purpose, tallies[at].root) {
            (tallies[at].root, tallies[at].purpose) = last;
        }
    }
    for at in (0..tallies.len()).rev() {
        // It is under a wrapper, or under the last root, which did not return.
        if tallies[at].root == usize::MAX {
            (tallies[at].root, tallies[at].purpose) = last;
            tallies[at].is_outermost = tree.is_finished();
        }
        let Tally { root, outermost, purpose, .. } = tallies[at];
        for callee in Vec::from_iter(tallies[at].callees()) {
            let callee = &mut tallies[callee];
            if purpose < callee.purpose || callee.root == usize::MAX {
                (callee.root, callee.outermost, callee.purpose) = (root, outermost, purpose);
            }
        }
    }
}

/// The work of a call and of all the calls under it, if each of them has detail.
pub(super) fn total_work(call: Call<'_>) -> Option<BigInt> {
    let mut known: FxHashMap<FrameId, BigInt> = FxHashMap::default();
    let mut waiting = vec![call];
    while let Some(&current) = waiting.last() {
        let (before, mut total) = (waiting.len(), BigInt::from(current.frame()?.work()?));
        for child in current.children() {
            match child.frame_id.and_then(|frame| known.get(&frame)) {
                _ if child.state() == State::Cached => total += 1,
                Some(work) => total += work,
                None => waiting.push(child),
            }
        }
        if waiting.len() == before {
            known.insert(waiting.pop()?.frame_id?, total);
        }
    }
    known.remove(&call.frame_id?)
}
