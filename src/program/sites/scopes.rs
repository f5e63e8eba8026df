//! Which declaration a name stands for at a place in the file.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;
use tiny_sort::stable::sort_by_key;
use tree_sitter::Node;

/// A variable that the file declares. A language's folder finds them all.
#[derive(Clone)]
pub(in crate::program) struct Declaration<'t> {
    pub name: &'t str,
    /// The node that declares it, for a rewriter that needs its type or its first value.
    pub node: Node<'t>,
    /// The bytes of the file in which the name can be used.
    pub visible: Range<usize>,
    pub lifetime: Lifetime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::program) enum Lifetime {
    /// Of the function with this index.
    Parameter(usize),
    Local(usize),
    /// A field of each object.
    Instance,
    /// A global, a static field or a static local.
    Program,
}

impl Lifetime {
    pub(super) fn is_within(self, function: usize) -> bool {
        self == Lifetime::Parameter(function) || self == Lifetime::Local(function)
    }
}

/// Stretches of text that lie inside or beside each other, as blocks do.
#[derive(Default)]
pub(in crate::program) struct Nesting {
    /// By where they start, each with its number and the place in this list of the one around it.
    stretches: Vec<(Range<usize>, usize, Option<usize>)>,
}

impl Nesting {
    pub fn new(numbered: impl Iterator<Item = (usize, Range<usize>)>) -> Nesting {
        let mut stretches: Vec<_> = numbered.map(|(number, bytes)| (bytes, number, None)).collect();
        sort_by_key(&mut stretches, |(bytes, number, _)| {
            (bytes.start, Reverse(bytes.end), Reverse(*number))
        });
        let mut open: Vec<usize> = Vec::new();
        for index in 0..stretches.len() {
            while open.last().is_some_and(|&last| stretches[last].0.end <= stretches[index].0.end) {
                open.pop();
            }
            stretches[index].2 = open.last().copied();
            open.push(index);
        }
        Nesting { stretches }
    }

    /// The number of the innermost stretch that holds a byte. Of equal ones it is the first.
    pub fn innermost(&self, at: usize) -> Option<usize> {
        let last = self.stretches.partition_point(|(bytes, ..)| bytes.start <= at).checked_sub(1);
        let mut around = std::iter::successors(last, |&index| self.stretches[index].2);
        around.find(|&index| at < self.stretches[index].0.end).map(|index| self.stretches[index].1)
    }
}

pub(super) struct Scopes<'t> {
    pub declarations: Vec<Declaration<'t>>,
    by_name: FxHashMap<&'t str, Nesting>,
    by_function: FxHashMap<usize, Vec<usize>>,
}

impl<'t> Scopes<'t> {
    pub fn new(declarations: Vec<Declaration<'t>>) -> Self {
        let mut namesakes: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let mut by_function: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, Declaration { name, visible, lifetime, .. }) in declarations.iter().enumerate()
        {
            namesakes.entry(*name).or_default().push((index, visible.clone()));
            if let Lifetime::Parameter(function) | Lifetime::Local(function) = *lifetime {
                by_function.entry(function).or_default().push(index);
            }
        }
        let by_name =
            namesakes.into_iter().map(|(name, all)| (name, Nesting::new(all.into_iter())));
        Scopes { by_name: by_name.collect(), declarations, by_function }
    }

    /// The index of the innermost declaration of `name` that is visible at byte `at`.
    pub fn resolve(&self, name: &str, at: usize) -> Option<usize> {
        self.by_name.get(name)?.innermost(at)
    }

    /// The indices of a function's parameters and locals.
    pub fn within(&self, function: usize) -> impl Iterator<Item = usize> {
        self.by_function.get(&function).into_iter().flatten().copied()
    }
}
