//! What the source holds that no run has put to the test.

use rustc_hash::FxHashSet;

use super::Family;
use super::rule::Doubt;
use crate::analysis::{Analysis, Size};
use crate::tree::detail::{AccessKind, Site, SiteKind, SourceMap};
use crate::tree::{Call, Constant, Function};

/// A smaller modulus shows in the runs themselves.
const SMALLEST_HIDDEN_MODULUS: i64 = 100;

/// The recursive calls and the `return`s that the runs have reached.
#[derive(Default)]
pub(super) struct Coverage {
    /// The family's functions, as the source numbers them.
    functions: FxHashSet<usize>,
    sites: FxHashSet<usize>,
    /// A runtime cannot always tell which of a line's calls it is making.
    lines: FxHashSet<u32>,
    /// Some call ran a loop.
    pub has_loops: bool,
    /// A list from outside the calls that they or their helpers use.
    pub outer_list: Option<String>,
}

impl Coverage {
    pub fn add(&mut self, analysis: &Analysis<'_>, family: &Family) {
        let source = &analysis.tree.detail().source;
        for call in analysis.detailed_calls() {
            let Some(frame) = call.frame() else { continue };
            self.has_loops |= frame.work() > Some(1);
            let entry = frame.entry().filter(|_| family.index(call).is_some());
            let Some((entry, function)) = entry.zip(call.source_function()) else {
                continue;
            };
            if self.functions.insert(function) {
                let read = source.accesses.iter().filter(|it| {
                    it.function == function && !it.is_parameter && it.kind == AccessKind::Read
                });
                let is_data = |name: &&String| {
                    entry.get(name).is_some_and(|it| it.value().is_container())
                        && !analysis.is_memo_table(call, name)
                };
                let list = read.map(|it| &it.variable).find(is_data);
                let list = list.or_else(|| list_of_helpers(source, call));
                self.outer_list = self.outer_list.take().or(list.cloned());
            }
            let calls = frame
                .detailed_steps()
                .filter(|&at| call.steps().get(at).is_some_and(|it| it.call().is_some()));
            for point in calls.filter_map(|at| frame.at_step(at)).chain(frame.exit()) {
                match point.site_id() {
                    Some(site) => self.sites.insert(usize::from(site.0.get()) - 1),
                    None => self.lines.insert(point.line()),
                };
            }
        }
    }

    /// A call comes before a `return`, since only a call can add to a count.
    pub fn unreached(&self, source: &SourceMap, family: &Family) -> Option<Doubt> {
        let is_recursive = |site: &Site| matches!(&site.kind, SiteKind::Call { callee, .. } if family.functions.iter().any(|it| it.name == *callee));
        let is_return = |site: &Site| matches!(site.kind, SiteKind::Return { .. });
        // A last `return` after branches that all return is there for the compiler alone.
        let is_last = |index: usize, site: &Site| {
            !source.sites[index + 1..]
                .iter()
                .any(|it| it.function == site.function && is_return(it))
        };
        let unreached = source.sites.iter().enumerate().filter(|&(index, site)| {
            self.functions.contains(&site.function)
                && !self.sites.contains(&index)
                && !self.lines.contains(&site.line)
                && (is_recursive(site) || is_return(site) && !is_last(index, site))
        });
        let (_, site) = unreached.min_by_key(|(_, site)| is_return(site))?;
        Some(Doubt::Unreached { line: site.line, is_call: !is_return(site) })
    }
}

/// An outer list that a call which is given none may reach through a helper. Its own detail holds only
/// the variables that it names itself.
fn list_of_helpers<'s>(source: &'s SourceMap, call: Call<'_>) -> Option<&'s String> {
    let function = call.source_function()?;
    let is_helper = |site: &Site| {
        site.function == function
            && matches!(&site.kind, SiteKind::Call { callee, .. } if *callee != call.function().name)
    };
    let is_own = |name: &String| {
        source.accesses.iter().any(|it| it.function == function && it.variable == *name)
    };
    let stores = source.accesses.iter().filter(|it| it.kind == AccessKind::Store);
    let mut lists = stores.filter(|it| !it.is_parameter).map(|it| &it.variable);
    let may_reach = source.sites.iter().any(is_helper) && !call.args().any(|it| it.is_container());
    lists.find(|name| may_reach && !is_own(name))
}

/// What the function compares its size with, as in `n > 12` or `len(a) <= LIMIT`.
fn bounds(function: &Function, size: Size) -> impl Iterator<Item = &Constant> {
    let comparisons = function.facts.comparisons.iter();
    comparisons
        .filter(move |comparison| comparison.params.iter().any(|&position| size.uses(position)))
        .map(|comparison| &comparison.bound)
}

/// The sizes beyond which a comparison may come out the other way. They show where to aim a run, and
/// they reveal a branch that has no call or `return` of its own.
pub(super) fn thresholds(function: &Function, size: Size) -> impl Iterator<Item = i64> {
    let values = bounds(function, size).filter_map(|bound| bound.value);
    // The size of a count up is the distance to its end, and no count starts below 0.
    values.filter_map(move |value| match size.plus {
        Some(_) => Some(value),
        None => (value > 0).then(|| size.offset.saturating_sub(value)),
    })
}

/// A constant that the size is compared with, and whose value the source does not give.
pub(super) fn unknown_bound(function: &Function, size: Size) -> Option<&str> {
    let mut unknown = bounds(function, size).filter(|bound| bound.value.is_none());
    // In `if i == N` the bound is the count's own end, which the run has shown.
    let lacks_end =
        size.plus.is_none() && thresholds(function, size).all(|it| it.unsigned_abs() > 1);
    let end = if lacks_end { unknown.next() } else { None };
    unknown.find(|&bound| Some(bound) != end).map(|bound| bound.text.as_str())
}

/// A large modulus, as in `% 1000000007` or `% MOD`, which small results pass unchanged.
pub(super) fn modulus(function: &Function) -> Option<String> {
    let is_large = |it: &&Constant| it.value.is_none_or(|value| value >= SMALLEST_HIDDEN_MODULUS);
    function.facts.moduli.iter().find(is_large).map(|modulus| format!("% {}", modulus.text))
}
