//! `overwritten-variable`: a call sets a shared variable for its own use, an inner call sets it
//! again, and the outer call goes on with the inner one's value.
//!
//! Inner calls are often meant to update a variable, such as a `best` or a `prev`. But a function
//! reads those before it sets them, or sets them only in its base case.

use super::Hint;
use super::evidence::{DetailedCall, Evidence, as_object, shown};
use crate::text::msg;
use crate::tree::ValueKind;
use crate::tree::detail::{Access, AccessKind, Binding, Point, Site, SiteKind, Term};

/// A shared variable that had one value when a call was made, and another when that call returned.
struct Overwrite<'e, 't> {
    evidence: &'e Evidence<'t>,
    caller: &'e DetailedCall<'t>,
    callee: &'e DetailedCall<'t>,
    /// Where the call was made.
    site: &'t Site,
    before: Binding<'t>,
    after: Binding<'t>,
}

pub(super) fn find(evidence: &Evidence<'_>) -> Option<Hint> {
    // A function without parameters, such as a parser's, has only shared variables to work with.
    let mut recursive = evidence.inner_calls().filter(|(caller, _, callee)| {
        caller.function == callee.function && !caller.call.arg_ids().is_empty()
    });
    recursive.find_map(|(caller, point, callee)| {
        let (site, exit) = (point.site()?, callee.frame.exit()?);
        let mut shared = point.bindings().filter(|binding| binding.variable.scope.is_shared());
        shared.find_map(|before| {
            let after =
                exit.get(&before.variable.name).filter(|after| after.differs_from(before))?;
            Overwrite { evidence, caller, callee, site, before, after }.hint()
        })
    })
}

impl<'t> Overwrite<'_, 't> {
    fn name(&self) -> &'t str {
        &self.before.variable.name
    }

    fn accesses(&self) -> impl Iterator<Item = (usize, &'t Access)> {
        let all = self.evidence.accesses(self.site.function);
        all.filter(|(_, access)| access.variable == self.name())
    }

    /// Whether the value that was lost is one that the caller itself had set.
    fn is_callers_own(&self) -> bool {
        let earlier = || self.accesses().filter(|(index, _)| *index < self.site.accesses_before);
        let Some((set_at, first)) = earlier().next() else { return false };
        // Each object has fields of its own, and a flag is how an inner call reports back.
        if first.kind != AccessKind::Assign
            || !self.is_one_variable()
            || matches!(self.before.value().kind(), ValueKind::Boolean(_) | ValueKind::Null)
        {
            return false;
        }
        let mut between = self
            .evidence
            .sites(self.site.function)
            .filter(|site| site.accesses_before > set_at && site.line < self.site.line);
        let is_set_and_used = between.next().is_none() && earlier().count() > 1;
        let previous = (0..self.callee.step).rev().find_map(|step| self.caller.frame.callee(step));
        let previous = previous.map_or(Some(self.caller.entry), |frame| frame.exit());
        let was_changed = previous
            .and_then(|point| point.get(self.name()))
            .is_none_or(|previous| previous.differs_from(self.before));
        let is_updated = earlier().any(|(_, access)| {
            access.kind.is_change()
                && access.kind != AccessKind::Assign
                && access.line != first.line
        });
        (is_set_and_used || was_changed) && !is_updated && !self.is_running_total(first)
    }

    /// A total that only the outermost call resets is meant to be added to by the others.
    fn is_running_total(&self, reset: &Access) -> bool {
        let starts_loop = self.accesses().any(|(index, access)| {
            index < self.site.accesses_before
                && access.kind == AccessKind::Read
                && access.line <= reset.line.saturating_add(1)
        });
        let number = |point: Point<'t>| point.get(self.name())?.value().integer();
        let in_callee =
            number(self.callee.entry).zip(self.callee.point_before_calls().and_then(number));
        !starts_loop
            && in_callee.is_none_or(|(given, then)| then >= given)
            && self.accesses().any(|(_, access)| access.kind == AccessKind::Update)
    }

    fn is_one_variable(&self) -> bool {
        let [outer, inner] = [self.caller, self.callee].map(|call| call.entry.get("self"));
        self.callee.entry.get(self.name()).is_some_and(|seen| !seen.differs_from(self.before))
            && outer.zip(inner).is_none_or(|(outer, inner)| !outer.differs_from(inner))
    }

    /// The line on which the caller certainly used the inner call's value.
    fn line_of_use(&self, next: Point<'t>) -> Option<u32> {
        let now = next.get(self.name())?;
        let mut later = self.accesses().filter(|(index, _)| *index >= self.site.accesses_before);
        if now.differs_from(self.after) {
            // Only the step of a loop is certain to have started from the inner call's value.
            let step = now.value().integer()?.checked_sub(self.after.value().integer()?)?;
            let is_set_again = later.any(|(_, access)| access.kind == AccessKind::Assign);
            let (_, update) =
                self.accesses().find(|(_, access)| access.kind == AccessKind::Update)?;
            return (matches!(step, 1 | -1) && !is_set_again).then_some(update.line);
        }
        let (_, read) = later
            .take_while(|(_, access)| access.kind != AccessKind::Assign)
            .find(|(_, access)| access.line == next.line())?;
        // The read may be in a branch of its line that did not run.
        let is_certain = |site: &Site| match &site.kind {
            SiteKind::Call { .. } => {
                std::ptr::eq(site, self.site)
                    || next.site().is_some_and(|at| std::ptr::eq(at, site))
            }
            // Returning the variable alone hands on what the inner calls made of it.
            SiteKind::Return { branches } => {
                matches!(&branches[..], [terms] if !matches!(terms[..], [Term::Place(_)]))
            }
            SiteKind::Entry | SiteKind::End => true,
        };
        let mut on_line = self.evidence.sites(read.function).filter(|site| site.line == read.line);
        let ran_off = next.site().is_some_and(|site| matches!(site.kind, SiteKind::End));
        (!ran_off && on_line.all(is_certain)).then_some(read.line)
    }

    fn hint(&self) -> Option<Hint> {
        let next =
            self.caller.call.point_at(self.callee.step + 1).filter(|_| self.is_callers_own())?;
        let (line, name) = (self.line_of_use(next)?, self.name());
        let (outer, inner) = (self.caller.label(), self.callee.label());
        let (before, object) = (shown(self.before.value()), as_object(self.before.value()));
        let after = shown(self.after.value());
        let message = msg!(
            "{outer} set `{name}` to {before}, but its call of {inner} changed it to {after}, and this line goes on with {after}",
            "{outer} 호출이 `{name}`에 {object} 넣었지만 안쪽의 {inner} 호출이 덮어써서, 이 줄은 바뀐 값({after})을 씁니다"
        );
        let advice = msg!(
            "all the calls share one `{name}`; make it a local variable, so that each call has its own",
            "모든 호출이 `{name}` 하나를 함께 씁니다. 호출마다 따로 갖도록 지역 변수로 만드세요"
        );
        Some(Hint { code: "overwritten-variable", line, message, advice })
    }
}
