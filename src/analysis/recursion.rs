//! The separate recursions in a run: a solver, and perhaps a recursive count or check beside it.

use std::cmp::Reverse;
use std::sync::OnceLock;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashSet;
use tiny_sort::stable::sort_by_key;

use super::Analysis;
use super::size::{Descent, Size, find_sizes, likely_sizes};
use crate::tree::{Call, CallId, CallTree, Event, Function, Totals};

/// Only a hand-made saved trace has more steps than this outside its recursions.
const MOST_OUTER_STEPS: usize = 1 << 24;

/// Functions that call one another in a cycle, and their outermost calls.
pub(super) struct Cycle {
    has_function: Vec<bool>,
    roots: Vec<CallId>,
    largest_root: CallId,
    totals: Totals,
    sizes: OnceLock<Vec<Size>>,
}

impl Cycle {
    pub fn all(tree: &CallTree) -> Vec<Cycle> {
        let graph: DiGraph<(), ()> = DiGraph::from_edges(function_edges(tree));
        let is_cycle = |members: &Vec<NodeIndex>| {
            members.len() > 1 || graph.contains_edge(members[0], members[0])
        };
        let components = kosaraju_scc(&graph).into_iter().filter(is_cycle);
        let mut cycles: Vec<Cycle> =
            components.filter_map(|members| Cycle::of(tree, &members)).collect();
        sort_by_key(&mut cycles, |cycle| {
            let Totals { prints, calls, .. } = cycle.totals.clone();
            Reverse((prints, calls, cycle.roots[0]))
        });
        cycles
    }

    pub fn of_first_function(tree: &CallTree) -> Option<Cycle> {
        Cycle::of(tree, &[NodeIndex::new(tree.roots().next()?.function_id().index())])
    }

    fn of(tree: &CallTree, members: &[NodeIndex]) -> Option<Cycle> {
        let has_function: Vec<bool> = (0..tree.functions().len())
            .map(|index| members.contains(&NodeIndex::new(index)))
            .collect();
        let roots = outermost_calls(tree, |call| has_function[call.function_id().index()]);
        let mut totals = Totals::default();
        roots.iter().for_each(|&root| totals.add(tree.call(root).totals()));
        let largest_root = *roots.iter().rev().max_by_key(|&&root| {
            let totals = tree.call(root).totals();
            (&totals.prints, &totals.calls)
        })?;
        Some(Cycle { has_function, roots, largest_root, totals, sizes: OnceLock::new() })
    }
}

/// Which function called which.
fn function_edges(tree: &CallTree) -> FxHashSet<(u32, u32)> {
    if tree.functions().len() == 1 {
        return (tree.totals().depth > 1).then_some((0, 0)).into_iter().collect();
    }
    let index = |call: Call<'_>| call.function_id().index() as u32;
    let edges = |call| Call::children(call).map(move |child| (index(call), index(child)));
    tree.calls().flat_map(edges).collect()
}

fn outermost_calls(tree: &CallTree, is_member: impl Fn(Call<'_>) -> bool) -> Vec<CallId> {
    if tree.roots().all(&is_member) {
        return tree.roots().map(|root| root.id).collect();
    }
    let mut leads_to_member: Vec<bool> = Vec::new();
    for call in tree.calls() {
        let through_child = || call.children().any(|child| leads_to_member[child.id.index()]);
        leads_to_member.push(is_member(call) || through_child());
    }
    let (mut walk, mut roots) = (tree.walk(), Vec::new());
    for _ in 0..MOST_OUTER_STEPS {
        match walk.next() {
            Some(Event::Enter(id)) if is_member(tree.call(id)) => {
                roots.push(id);
                walk.skip_steps();
            }
            Some(Event::Enter(id)) if !leads_to_member[id.index()] => walk.skip_steps(),
            Some(_) => {}
            None => break,
        }
    }
    roots
}

/// One recursion of a run. Calls of other functions are helpers to it.
#[derive(Clone, Copy)]
pub(crate) struct Recursion<'a> {
    pub analysis: &'a Analysis<'a>,
    pub tree: &'a CallTree,
    cycle: &'a Cycle,
}

impl<'a> Recursion<'a> {
    pub(super) fn new(analysis: &'a Analysis<'a>, cycle: &'a Cycle) -> Self {
        Recursion { analysis, tree: analysis.tree, cycle }
    }

    pub fn has(self, call: Call<'_>) -> bool {
        self.cycle.has_function[call.function_id().index()]
    }

    /// Its functions, that of its largest outermost call first.
    pub fn functions(self) -> Vec<&'a Function> {
        let main = self.root().function_id().index();
        let others = (0..self.cycle.has_function.len())
            .filter(|&index| index != main && self.cycle.has_function[index]);
        [main].into_iter().chain(others).map(|index| &self.tree.functions()[index]).collect()
    }

    /// Its outermost calls, in the order in which they ran.
    pub fn roots(self) -> &'a [CallId] {
        &self.cycle.roots
    }

    /// Its largest outermost call.
    pub fn root(self) -> Call<'a> {
        let root = self.tree.call(self.cycle.largest_root);
        // Only a call that is reached from the tree's roots has its frame.
        self.tree.roots().take(8).find(|it| it.id == root.id).unwrap_or(root)
    }

    /// What its outermost calls add up to, helpers included.
    pub fn totals(self) -> &'a Totals {
        &self.cycle.totals
    }

    /// The recursive calls that a call makes. Those of helpers are left out.
    pub fn children(self, call: Call<'a>) -> impl DoubleEndedIterator<Item = Call<'a>> {
        call.children().filter(move |&child| self.has(child))
    }

    /// Its distinct calls, callers first.
    pub fn calls(self) -> impl DoubleEndedIterator<Item = Call<'a>> {
        self.tree.calls().rev().filter(move |&call| self.has(call))
    }

    /// The positions of the root's parameters that differ from call to call.
    pub fn changing_params(self) -> Vec<usize> {
        let first = self.root().arg_ids();
        let changes = |&position: &usize| {
            self.calls().any(|call| call.arg_ids().get(position) != first.get(position))
        };
        (0..first.len()).filter(changes).collect()
    }

    /// What could be the size of its calls, the likeliest first.
    pub fn sizes(self) -> &'a [Size] {
        self.cycle.sizes.get_or_init(|| likely_sizes(self))
    }

    /// Every way to measure its calls that shrinks, however unlikely, to compare with another program's.
    pub fn all_sizes(self, descent: Descent) -> Vec<Size> {
        find_sizes(self, descent)
    }
}

/// From the largest outermost call down through the largest children.
pub(crate) fn heaviest_path(tree: &CallTree) -> impl Iterator<Item = Call<'_>> {
    fn heaviest<'t>(calls: impl DoubleEndedIterator<Item = Call<'t>>) -> Option<Call<'t>> {
        calls.rev().max_by_key(|call| &call.totals().calls)
    }
    std::iter::successors(heaviest(tree.roots()), |call| heaviest(call.children()))
}
