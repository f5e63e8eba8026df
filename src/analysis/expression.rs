//! A call's `return` expression with its values put in: `3 * 2` once it is done, `3 * ▢` while it waits.

use super::Analysis;
use crate::tree::detail::{Accessor, Place, Point, SiteId, SiteKind, Term};
use crate::tree::{Call, Value, ValueKind};

/// A piece of such an expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Operand<'t> {
    /// As the source has it: an operator, or something whose value is not known yet.
    Code(String),
    /// The value of a variable, or of a part of one.
    Value(String),
    /// What a traced call returned.
    Result(Value<'t>),
    /// The call that is running.
    Awaited,
}

impl<'t> Analysis<'t> {
    /// How a call made its result. `None` unless that says more than the result does, and is certain.
    pub fn returned_expression(&self, call: Call<'t>) -> Option<Vec<Operand<'t>>> {
        let (exit, result) = (call.frame()?.exit()?, call.returns().filter(|it| !it.is_null())?);
        let SiteKind::Return { branches } = &exit.site()?.kind else { return None };
        let filler = Filler { call, point: exit, awaited: None, analysis: self };
        let made_calls =
            |terms: &&Vec<Term>| sites_in(terms).iter().any(|&site| filler.callee(site).is_some());
        // Which branch ran is known only from the calls that it made.
        let terms =
            if let [only] = &branches[..] { only } else { branches.iter().find(made_calls)? };
        let operands = filler.fill(terms)?;
        // `false || false = false` says no more than `false` does.
        let is_boolean = matches!(result.kind(), ValueKind::Boolean(_));
        let is_news = |operand: &Operand<'_>| match operand {
            Operand::Value(text) => !is_boolean || text != result.text,
            Operand::Result(value) => !is_boolean || *value != result,
            Operand::Code(_) | Operand::Awaited => false,
        };
        (operands.len() > 1 && operands.iter().any(is_news)).then_some(operands)
    }

    /// What a call is waiting to work out while its step `index`, a call, is running.
    pub fn pending_expression(&self, call: Call<'t>, index: usize) -> Option<Vec<Operand<'t>>> {
        let point = call.frame()?.at_step(index)?;
        let (site, sites) = (point.site_id()?, &self.tree.detail().source.sites);
        // A `return` is listed after the calls in it.
        let SiteKind::Return { branches } = sites[usize::from(site.0.get())..]
            .iter()
            .map(|later| &later.kind)
            .find(|kind| !matches!(kind, SiteKind::Call { .. }))?
        else {
            return None;
        };
        let terms = branches.iter().find(|terms| sites_in(terms).contains(&site))?;
        let operands = Filler { call, point, awaited: Some(index), analysis: self }.fill(terms)?;
        (operands.len() > 1 && operands.contains(&Operand::Awaited)).then_some(operands)
    }
}

/// Terms nest only as deep as one short expression does, or as JSON may.
fn sites_in(terms: &[Term]) -> Vec<SiteId> {
    let of_term = |term: &Term| match term {
        Term::Call { site, terms, .. } => [vec![*site], sites_in(terms)].concat(),
        _ => Vec::new(),
    };
    terms.iter().flat_map(of_term).collect()
}

struct Filler<'a, 't> {
    analysis: &'a Analysis<'t>,
    call: Call<'t>,
    point: Point<'t>,
    /// The step that is running, if the call has not returned.
    awaited: Option<usize>,
}

impl<'t> Filler<'_, 't> {
    /// A call in a loop may have many steps, and one expression has few calls.
    const MOST_CALLS: usize = 16;

    /// The latest steps, last first, each with where it was taken.
    fn steps(&self) -> impl Iterator<Item = (usize, Point<'t>)> {
        let frame = self.call.frame();
        let end = self.awaited.map_or(self.call.steps().len(), |index| index + 1);
        let latest = (0..end).rev().take(Self::MOST_CALLS);
        latest.filter_map(move |index| Some((index, frame?.at_step(index)?)))
    }

    fn callee(&self, site: SiteId) -> Option<(usize, Call<'t>)> {
        let mut steps = self.steps().filter(|(_, point)| point.site_id() == Some(site));
        steps.find_map(|(index, _)| Some((index, self.call.callee(index)?)))
    }

    fn fill(&self, terms: &[Term]) -> Option<Vec<Operand<'t>>> {
        let mut operands = Vec::new();
        self.fill_into(terms, &sites_in(terms), &mut operands)?;
        Some(operands)
    }

    fn fill_into(
        &self,
        terms: &[Term],
        sites: &[SiteId],
        operands: &mut Vec<Operand<'t>>,
    ) -> Option<()> {
        let is_done = self.awaited.is_none();
        for term in terms {
            match term {
                Term::Text(text) => operands.push(Operand::Code(text.clone())),
                Term::Place(place) => operands.push(match self.steady_value(place, sites) {
                    Some(value) => Operand::Value(value),
                    None if is_done => return None,
                    None => Operand::Code(place.text.clone()),
                }),
                Term::Call { site, name, terms } => {
                    let is_traced =
                        self.analysis.tree.functions().iter().any(|it| it.name == *name);
                    match self.callee(*site).filter(|(_, callee)| callee.function().name == *name) {
                        Some((index, _)) if Some(index) == self.awaited => {
                            operands.push(Operand::Awaited)
                        }
                        Some((_, callee)) => operands.push(Operand::Result(callee.returns()?)),
                        // The call was skipped by `and` or `or`, or is past the budget of detail.
                        None if is_traced && is_done => return None,
                        None => self.fill_into(terms, sites, operands)?,
                    }
                }
            }
        }
        Some(())
    }

    /// A value that a call in the expression changed may have been read before that or after it.
    fn steady_value(&self, place: &Place, sites: &[SiteId]) -> Option<String> {
        let value = self.value_at(self.point, place)?;
        let is_in_expression =
            |point: &Point<'_>| point.site_id().is_some_and(|site| sites.contains(&site));
        let mut earlier = self.steps().map(|(_, point)| point).filter(is_in_expression);
        earlier.all(|point| self.value_at(point, place).as_ref() == Some(&value)).then_some(value)
    }

    fn value_at(&self, point: Point<'t>, place: &Place) -> Option<String> {
        let binding = self.call.variable_at(point, &place.variable)?;
        let mut value = binding.value();
        for (position, accessor) in place.path.iter().enumerate() {
            let is_last = position + 1 == place.path.len();
            value = match accessor {
                Accessor::Field(name) if position == 0 => binding.field(name)?,
                Accessor::Length if is_last => return Some(value.item_count()?.to_string()),
                Accessor::Index { variable, offset } => {
                    let base = match variable {
                        Some(name) => self.call.variable_at(point, name)?.value().integer()?,
                        None => 0,
                    };
                    let index = base.checked_add(*offset)?;
                    if value.kind() == ValueKind::Text && is_last {
                        return character(value, index);
                    }
                    item(value, index)?
                }
                _ => return None,
            };
        }
        Some(value.text.to_owned())
    }
}

/// A negative index counts from the end, as in Python.
fn position_in(whole: Value<'_>, index: i64) -> Option<usize> {
    let from_end = || whole.length().checked_sub(index.unsigned_abs())?.try_into().ok();
    usize::try_from(index).ok().or_else(from_end)
}

fn item(container: Value<'_>, index: i64) -> Option<Value<'_>> {
    match container.kind() {
        ValueKind::List => container.items().nth(position_in(container, index)?),
        ValueKind::Map => {
            Some(container.entries().find(|(key, _)| key.integer() == Some(index))?.1)
        }
        _ => None,
    }
}

fn character(text: Value<'_>, index: i64) -> Option<String> {
    let plain = text.plain_text().filter(|plain| !plain.contains('\''))?;
    Some(format!("'{}'", plain.chars().nth(position_in(text, index)?)?))
}
