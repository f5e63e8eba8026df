//! Finds a finished call's totals among the tree's shapes, which hold each distinct total once.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{CallTree, Step, Totals};

/// A recursion as deep as this has a new shape at each level, and gains nothing from a shortcut.
const MOST_SHORTCUTS: usize = 1024;

#[derive(Default)]
pub(super) struct KnownShapes {
    by_totals: HashTable<u32>,
    /// The shape of a call that only makes up to two calls, by their shapes. It saves adding them up.
    by_callees: FxHashMap<(u32, u32), u32>,
    /// What the shapes take in memory.
    pub bytes: usize,
}

impl KnownShapes {
    const NO_CALLEE: u32 = u32::MAX;

    /// The shape of a call with these steps, which is added to the tree if it is new.
    #[inline]
    pub fn of_call(&mut self, tree: &mut CallTree, steps: &[Step]) -> u32 {
        let shape = |id: super::CallId| tree.nodes[id.index()].shape;
        let callees = match *steps {
            [] => (Self::NO_CALLEE, Self::NO_CALLEE),
            [Step::Call(only)] => (shape(only), Self::NO_CALLEE),
            [Step::Call(first), Step::Call(second)] => (shape(first), shape(second)),
            _ => return self.by_adding_up(tree, steps),
        };
        if let Some(&shape) = self.by_callees.get(&callees) {
            return shape;
        }
        let shape = self.by_adding_up(tree, steps);
        if self.by_callees.len() < MOST_SHORTCUTS {
            self.by_callees.insert(callees, shape);
        }
        shape
    }

    fn by_adding_up(&mut self, tree: &mut CallTree, steps: &[Step]) -> u32 {
        let mut totals = tree.totals_of(steps);
        totals.calls += 1;
        totals.depth += 1;
        let hash_of = |totals: &Totals| FxBuildHasher.hash_one(totals);
        let is_same = |&shape: &u32| tree.shapes[shape as usize] == totals;
        self.by_totals.find(hash_of(&totals), is_same).copied().unwrap_or_else(|| {
            let (shape, hash) = (tree.shapes.len() as u32, hash_of(&totals));
            self.bytes +=
                size_of::<Totals>() + totals.calls.heap_bytes() + totals.prints.heap_bytes();
            tree.shapes.push(totals);
            self.by_totals.insert_unique(hash, shape, |&it| hash_of(&tree.shapes[it as usize]));
            shape
        })
    }
}
