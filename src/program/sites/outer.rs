//! Which variables from outside a traced function are recorded with its calls.

use rustc_hash::{FxHashMap, FxHashSet};
use tiny_sort::stable::sort_by_key;

use crate::program::rewrite::Choice;
use crate::tree::detail::{Access, AccessKind, SourceMap};

/// A function that mentions more than this is no exercise, and its detail would be all noise.
const MOST_VARIABLES: usize = 24;
/// Following every call from every function would take time that grows with the square of their number.
const MOST_FUNCTIONS: usize = 200;

/// Methods of the standard libraries, by what they do to their object.
const SAVING_METHODS: [&str; 7] =
    ["append", "add", "push", "push_back", "emplace_back", "addLast", "offer"];
const STORING_METHODS: [&str; 5] = ["put", "set", "setdefault", "putIfAbsent", "computeIfAbsent"];
const UPDATING_METHODS: [&str; 26] = [
    "addAll",
    "appendleft",
    "clear",
    "delete",
    "deleteCharAt",
    "discard",
    "emplace",
    "erase",
    "extend",
    "fill",
    "insert",
    "merge",
    "poll",
    "pop",
    "pop_back",
    "pop_front",
    "popleft",
    "push_front",
    "remove",
    "removeLast",
    "reverse",
    "setLength",
    "shift",
    "sort",
    "splice",
    "update",
];

/// What a method does to its object. `item` is its only argument, if that is a variable.
pub(in crate::program) fn effect_of_method(name: &str, item: Option<String>) -> AccessKind {
    match item {
        Some(item) if SAVING_METHODS.contains(&name) => AccessKind::Save { item },
        _ if STORING_METHODS.contains(&name) => AccessKind::Store,
        _ if SAVING_METHODS.contains(&name) || UPDATING_METHODS.contains(&name) => {
            AccessKind::Update
        }
        _ => AccessKind::Lend,
    }
}

/// What the calls do to a variable from outside them, as far as the source shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::program) enum Use {
    /// It needs recording only as a call begins.
    Read,
    /// It is recorded throughout, as `Unchanged`, and becomes shared if the run shows it changing.
    Lent,
    Changed,
}

impl Use {
    /// The letter of its scope for a runtime, where `c` is for a variable that only entry records.
    pub fn letter(self, is_field: bool) -> char {
        match self {
            Use::Read => 'c',
            Use::Lent => 'u',
            Use::Changed if is_field => 'f',
            Use::Changed => 's',
        }
    }
}

/// The uses of outer variables in a whole program.
pub(in crate::program) struct OuterUses {
    /// The indices of each function's accesses.
    by_function: FxHashMap<usize, Vec<usize>>,
    /// The most that any traced call does to a variable of each name.
    by_name: FxHashMap<String, Use>,
}

impl OuterUses {
    pub fn new(source: &SourceMap, choice: &Choice) -> OuterUses {
        let mut uses =
            OuterUses { by_function: FxHashMap::default(), by_name: FxHashMap::default() };
        let is_inside = choice.inside_traced();
        for (index, access) in source.accesses.iter().enumerate() {
            if is_inside[access.function] && !access.is_parameter {
                uses.by_function.entry(access.function).or_default().push(index);
                let known = uses.by_name.entry(access.variable.clone()).or_insert(Use::Read);
                *known = (*known).max(match access.kind {
                    AccessKind::Read => Use::Read,
                    AccessKind::Lend => Use::Lent,
                    _ => Use::Changed,
                });
            }
        }
        uses
    }

    /// The outer variables that a traced function, or any that it may call, uses. Those that change come
    /// first. `is_visible` tells whether the function itself sees the variable of the access with this index.
    pub fn of<'s>(
        &self,
        source: &'s SourceMap,
        choice: &Choice,
        function: usize,
        is_visible: impl Fn(usize, &Access) -> bool,
    ) -> Vec<(&'s str, Use)> {
        let reached = choice.nearest_reached(function, MOST_FUNCTIONS);
        let (mut found, mut names) = (Vec::new(), FxHashSet::default());
        for &index in reached.iter().filter_map(|it| self.by_function.get(it)).flatten() {
            let access = &source.accesses[index];
            let name = access.variable.as_str();
            if !names.contains(name) && is_visible(index, access) {
                names.insert(name);
                found.push((name, self.by_name[name]));
            }
        }
        sort_by_key(&mut found, |&(_, known)| std::cmp::Reverse(known));
        found.truncate(MOST_VARIABLES);
        found
    }
}
