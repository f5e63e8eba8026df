//! Finds a function's memo table in the detail of its calls, and the calls that it answered.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::changes::{Change, effects, part_at};
use crate::tree::detail::{Binding, FrameId, SiteKind, SourceMap, Term};
use crate::tree::{Call, Value, ValueId, ValueKind};

/// The indexes or keys under which a result is kept.
type Path = Vec<String>;

pub(super) struct Table<'t> {
    pub name: &'t str,
    /// Where each call that stored its result put it.
    stores: FxHashMap<FrameId, Path>,
    /// The parameters that the table is keyed by, or else all but the table itself.
    pub key: Vec<usize>,
}

impl<'t> Table<'t> {
    /// `calls` are one function's, in the order in which they returned.
    ///
    /// A table gets a call's result after that call's own calls. A visited set is marked before them.
    pub fn find(calls: &[Call<'t>]) -> Option<Self> {
        let name = calls.iter().filter(|call| !call.is_leaf()).find_map(|&call| {
            let frame = call.frame()?;
            let mut changed = effects(frame.entry()?, frame.exit()?).map(Change::name);
            changed.find(|name| store_of(call, name).is_some())
        })?;
        let stores = calls.iter().filter_map(|&call| call.frame_id.zip(store_of(call, name)));
        let table = Table { name, stores: stores.collect(), key: Vec::new() };
        Some(Table { key: table.key_params(calls), ..table })
    }

    /// Whether a `return` gives an entry of the table before the function makes its first call.
    pub fn is_looked_up(&self, call: Call<'_>, source: &SourceMap) -> bool {
        let is_entry = |term: &Term| matches!(term, Term::Place(it) if it.variable == self.name);
        let sites = source.sites.iter().filter(|it| Some(it.function) == call.source_function());
        sites.take_while(|it| !matches!(it.kind, SiteKind::Call { .. })).any(|site| {
            matches!(&site.kind, SiteKind::Return { branches } if branches.iter().flatten().any(is_entry))
        })
    }

    /// Each hit, with the call that stored its result.
    pub fn hits(&self, calls: &[Call<'t>]) -> Vec<(Call<'t>, Call<'t>)> {
        let exit_line = |call: Call<'_>| Some(call.frame()?.exit()?.line());
        let working_exits: FxHashSet<_> =
            calls.iter().filter(|call| !call.is_leaf()).map(|&call| exit_line(call)).collect();
        let (mut stored, mut hits) = (FxHashMap::default(), Vec::new());
        for &call in calls {
            if let Some(path) = self.path_of(call) {
                stored.insert(key(call, &self.key), (call, path));
            } else if let Some(&(original, path)) = stored.get(&key(call, &self.key)) {
                // A base case that stands before the look-up stores its result again each time.
                let stores_again = exit_line(call) == exit_line(original)
                    && !working_exits.contains(&exit_line(call));
                let table = call.frame().and_then(|frame| frame.entry()?.get(self.name));
                if call.is_leaf()
                    && call.returns() == original.returns()
                    && table.is_some_and(|table| holds(table, path, call))
                    && !stores_again
                {
                    hits.push((call, original));
                }
            }
        }
        hits
    }

    fn path_of(&self, call: Call<'_>) -> Option<&Path> {
        self.stores.get(&call.frame_id?)
    }

    fn key_params(&self, calls: &[Call<'t>]) -> Vec<usize> {
        let stores = || calls.iter().filter_map(|&call| Some((call, self.path_of(call)?)));
        let names = &calls[0].function().params;
        let others = (0..calls[0].arg_ids().len())
            .filter(|&position| names.get(position).is_none_or(|name| name != self.name));
        let is_in_key = |&position: &usize| {
            stores().all(|(call, path)| call.arg(position).is_some_and(|arg| mentions(path, arg)))
        };
        let named: Vec<usize> = others.clone().filter(is_in_key).collect();
        let mut paths = FxHashMap::default();
        let is_whole_key =
            stores().all(|(call, path)| *paths.entry(key(call, &named)).or_insert(path) == path);
        if is_whole_key && !named.is_empty() { named } else { others.collect() }
    }
}

fn key(call: Call<'_>, params: &[usize]) -> Vec<ValueId> {
    params.iter().filter_map(|&position| call.arg_ids().get(position).copied()).collect()
}

/// A key may join several arguments, as `(2,3)` and `"2,3"` do.
fn mentions(path: &[String], arg: Value<'_>) -> bool {
    let is_separator = |character: char| !character.is_alphanumeric() && character != '-';
    path.iter()
        .any(|key| key == arg.text || key.split(is_separator).any(|word| word == arg.unquoted()))
}

/// Whether the caller keeps the table: it stores a callee's result under that callee's argument.
pub(super) fn stores_for_callee(call: Call<'_>) -> bool {
    let stores_at = |index: usize| {
        let (callee, after) = (call.callee(index)?, call.point_at(index + 1)?);
        let returned = callee.frame()?.exit()?;
        let is_store = |change: Change<'_>| {
            let name = change.name();
            change.parts().iter().any(|part| {
                callee.args().any(|arg| mentions(&part.path, arg))
                    && holds(change.after, &part.path, callee)
                    && returned.get(name).is_some_and(|it| !holds(it, &part.path, callee))
            })
        };
        let is_own = callee.function_id() == call.function_id() && !callee.is_leaf();
        Some(is_own && effects(call.point_at(index)?, after).any(is_store))
    };
    (0..call.steps().len()).any(|index| stores_at(index) == Some(true))
}

/// Where the call itself, and not one that it made, put its result in the variable.
fn store_of(call: Call<'_>, name: &str) -> Option<Path> {
    let frame = call.frame()?;
    let (first, after) = (frame.entry()?.get(name)?, frame.exit()?.get(name)?);
    let before = match call.steps().iter().rposition(|step| step.call().is_some()) {
        Some(index) => {
            let in_callee = frame.callee(index)?.exit()?.get(name);
            in_callee.or_else(|| frame.at_step(index)?.get(name))?
        }
        None => first,
    };
    if !after.value().is_container() || !after.differs_from(before) {
        return None;
    }
    let parts = Change { before: Some(before), after }.parts().into_iter();
    let mut paths =
        parts.map(|part| part.member.map_or(part.path, |member| vec![member.to_owned()]));
    paths.find(|path| holds(after, path, call) && !holds(first, path, call))
}

/// Whether the table has the call's result there. A set remembers the calls with a truth value.
fn holds(table: Binding<'_>, path: &[String], call: Call<'_>) -> bool {
    let Some((kept, result)) = part_at(table.value(), path).zip(call.returns()) else {
        return false;
    };
    match result.kind() {
        ValueKind::Boolean(_) if table.value().kind() == ValueKind::Set => true,
        ValueKind::Boolean(truth) if kept.integer() == Some(truth.into()) => true,
        _ => kept.text == result.text,
    }
}
