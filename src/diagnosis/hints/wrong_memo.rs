//! `wrong-memo`: a memo table answers one question with the answer to another.
//!
//! A key may rightly leave out a depth, a counter or a path. So what it leaves out must be either
//! the problem's data, which differs from one outermost call to the next, or a number that the
//! calls spend or that decides what they return.

use rustc_hash::FxHashMap;

use super::Hint;
use super::evidence::{DetailedCall, Evidence, as_object, shown};
use super::lookup::Lookup;
use crate::text::msg;
use crate::tree::detail::{Access, AccessKind, Binding, Scope, SiteKind};

pub(super) fn find(evidence: &Evidence<'_>) -> Option<Hint> {
    Lookup::all(evidence).find_map(|lookup| lookup.wrong_answer(evidence))
}

impl<'t> Lookup<'t> {
    fn wrong_answer(&self, evidence: &Evidence<'t>) -> Option<Hint> {
        let mut stored_by = FxHashMap::default();
        let mut matters = FxHashMap::default();
        for call in evidence.calls_of(self.site.function) {
            let (Some(key), Some(site)) = (self.key_of(call), call.exit_site()) else { continue };
            if !std::ptr::eq(site, self.site) {
                // A store into a large table may be out of sight, so any call that worked counts.
                let is_whole = call.entry.get(self.table).is_some_and(Binding::is_whole);
                if self.has_stored(call) || !is_whole && !call.call.is_leaf() {
                    stored_by.insert(key, call);
                } else if !is_whole {
                    stored_by.remove(&key);
                }
                continue;
            }
            let Some(&original) = stored_by.get(&key) else { continue };
            if !call.call.is_leaf() || original.result() != call.result() {
                continue;
            }
            for now in call.entry.bindings() {
                let name = now.variable.name.as_str();
                let Some(then) = original.entry.get(name) else { continue };
                if then.differs_from(now)
                    && name != self.table
                    && !self.key.contains(&name)
                    && *matters.entry(name).or_insert_with(|| self.matters(evidence, now))
                {
                    return self.hint(call, original, now, then);
                }
            }
        }
        None
    }

    /// Whether the answers that the table holds depend on a variable.
    fn matters(&self, evidence: &Evidence<'t>, binding: Binding<'t>) -> bool {
        let (name, function) = (&binding.variable.name, self.site.function);
        let prints = evidence.calls_of(function).flat_map(|call| {
            let prints =
                call.frame.detailed_steps().filter(|&step| call.call.callee(step).is_none());
            prints.filter_map(|step| Some(call.frame.at_step(step)?.line()))
        });
        let mut printing_lines: Vec<u32> = prints.collect();
        printing_lines.dedup();
        let is_read = |(_, access): &(usize, &Access)| {
            access.variable == *name
                && access.kind == AccessKind::Read
                && !printing_lines.contains(&access.line)
        };
        let reads: Vec<_> = evidence.accesses(function).filter(is_read).collect();
        if !matches!(binding.variable.scope, Scope::Parameter | Scope::Unchanged)
            || reads.iter().all(|(index, _)| *index < self.site.accesses_before)
        {
            return false;
        }
        let pairs = evidence.inner_calls().map(|(caller, _, callee)| (caller, callee));
        let pairs =
            Vec::from_iter(pairs.filter(|(caller, callee)| {
                caller.function == function && callee.function == function
            }));
        let handed_down: Vec<_> = pairs
            .iter()
            .filter_map(|(caller, callee)| caller.entry.get(name).zip(callee.entry.get(name)))
            .collect();
        if handed_down.iter().all(|(outer, inner)| !outer.differs_from(*inner)) {
            return !handed_down.is_empty();
        }
        // An index that only catches up with the key is seen to leave the answer as it is.
        let with_one_key = Vec::from_iter(
            pairs.iter().filter(|(caller, callee)| self.key_of(caller) == self.key_of(callee)),
        );
        if !with_one_key.is_empty()
            && with_one_key.iter().all(|(caller, callee)| caller.result() == callee.result())
        {
            return false;
        }
        // A key that is worked out may hold the number in another form, such as a sorted pair.
        let is_parameter = |key: &&str| {
            let mut seen = evidence.calls_of(function).filter_map(|call| call.entry.get(key));
            seen.next().is_some_and(|binding| binding.variable.scope == Scope::Parameter)
        };
        let step = |(outer, inner): &(Binding<'_>, Binding<'_>)| {
            inner.value().integer()?.checked_sub(outer.value().integer()?)
        };
        let steps: Option<Vec<i64>> = handed_down.iter().map(step).collect();
        let Some(steps) = steps.filter(|_| self.key.iter().all(is_parameter)) else { return false };
        // A budget, such as the room in a knapsack, is spent by different amounts.
        let is_budget =
            steps.iter().all(|&step| step <= 0) && steps.iter().any(|&step| step != steps[0]);
        let is_depth = steps.iter().all(|&step| step == 1);
        is_budget
            || !is_depth
                && reads.iter().any(|&(index, read)| self.decides_return(evidence, index, read))
    }

    /// Whether a read is in, or in the test just above, another `return` that the run took.
    fn decides_return(&self, evidence: &Evidence<'t>, index: usize, read: &Access) -> bool {
        let next = evidence.sites(read.function).find(|site| site.accesses_before > index);
        let Some(next) = next.filter(|site| matches!(site.kind, SiteKind::Return { .. })) else {
            return false;
        };
        let mut taken = evidence.calls_of(read.function).filter_map(DetailedCall::exit_site);
        let mut beside =
            evidence.accesses(read.function).filter(|(_, other)| other.line == read.line);
        next.line <= read.line.saturating_add(1)
            && !std::ptr::eq(next, self.site)
            && !beside.any(|(_, other)| other.kind.is_change())
            && taken.any(|site| std::ptr::eq(site, next))
    }

    fn hint(
        &self,
        hit: &DetailedCall<'t>,
        original: &DetailedCall<'t>,
        now: Binding<'t>,
        then: Binding<'t>,
    ) -> Option<Hint> {
        let (table, name, result) = (self.table, &now.variable.name, hit.result()?);
        let (function, key) = (&hit.call.function().name, self.key.join("`, `"));
        let (value, object) = (shown(result), as_object(result));
        let (now, then) = (shown(now.value()), shown(then.value()));
        let message = msg!(
            "`{function}` took {value} from `{table}` when `{name}` was {now}, but that answer was worked out when `{name}` was {then}",
            "`{function}` 함수가 `{name}` 값이 {now}일 때 `{table}`에서 {object} 꺼냈지만, 이는 `{name}` 값이 {then}일 때 구한 답입니다"
        );
        let advice = if hit.root == original.root {
            msg!(
                "the key holds only `{key}`, and the answer depends on `{name}` too; put it in the key",
                "키에는 `{key}`만 들어 있는데 답은 `{name}`에 따라서도 달라집니다. 이 값도 키에 넣으세요"
            )
        } else {
            msg!(
                "`{table}` still holds the answers to an earlier problem; start each problem with an empty one, or put `{name}` in the key",
                "`{table}`에 앞 문제의 답이 남아 있습니다. 문제마다 빈 표로 시작하거나 `{name}` 값도 키에 넣으세요"
            )
        };
        Some(Hint { code: "wrong-memo", line: self.site.line, message, advice })
    }
}
