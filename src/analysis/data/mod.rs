//! Pictures of the data: which variable is pictured, as what, and what is marked in it at each moment.
//!
//! The recorded values decide, and never a function's name. Where the shape is in doubt there is no
//! picture. Figures and steppers only draw what they are given here.

mod array;
mod board;
mod choice;
mod grid;
mod history;
mod linked;
mod picture;
mod runs;
mod table;

use super::{Analysis, Usage};
use crate::tree::Call;
use crate::tree::detail::{Binding, Point};
use array::Array;
use board::Board;
pub(crate) use choice::Choice;
use choice::Choices;
use grid::Grid;
pub(crate) use history::History;
use linked::Nodes;
pub(crate) use picture::{Cell, Form, Picture, Tone};
use runs::Runs;
use table::Table;

/// A place in one call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Instant {
    Entry,
    /// As it takes its step of this index.
    Step(usize),
    Exit,
}

impl Instant {
    fn point<'t>(self, call: Call<'t>) -> Option<Point<'t>> {
        let frame = call.frame()?;
        match self {
            Instant::Entry => frame.entry(),
            Instant::Step(index) => frame.at_step(index),
            Instant::Exit => frame.exit(),
        }
    }

    fn get<'t>(self, call: Call<'t>, name: &str) -> Option<Binding<'t>> {
        call.variable_at(self.point(call)?, name)
    }

    /// Where the call first stops after its entry.
    fn first_stop(call: Call<'_>) -> Instant {
        call.steps().iter().position(|it| it.call().is_some()).map_or(Instant::Exit, Instant::Step)
    }
}

enum Subject {
    Table(Table),
    Board(Board),
    Grid(Grid),
    Nodes(Nodes),
    Array(Array),
}

/// What is pictured of one function's calls.
pub(super) struct Plan {
    runs: Runs,
    subject: Option<(String, Subject)>,
    choices: Choices,
}

/// What the search for a function's picture starts from.
struct Evidence<'a> {
    analysis: &'a Analysis<'a>,
    /// In the order in which they ended.
    calls: &'a [Call<'a>],
    usages: &'a [Usage],
    runs: &'a Runs,
}

impl<'a> Evidence<'a> {
    /// Reading values is slow, so a proposal is first tried on about this many calls.
    const SAMPLE: usize = 400;

    fn sample(&self) -> impl Iterator<Item = Call<'a>> + Clone {
        self.calls.iter().rev().copied().step_by((self.calls.len() / Self::SAMPLE) | 1)
    }

    /// The caller, if that is a call of the same function, and which of its steps the call is.
    fn caller(&self, call: Call<'_>) -> Option<(Call<'a>, usize)> {
        self.analysis.caller(call).filter(|(it, _)| it.function_id() == call.function_id())
    }

    /// The variables that the largest call begins with.
    fn variables(&self) -> impl Iterator<Item = Binding<'a>> {
        let largest = self.calls.iter().max_by_key(|call| &call.totals().calls);
        largest.and_then(|&call| Instant::Entry.point(call)).into_iter().flat_map(Point::bindings)
    }

    fn usage(&self, name: &str) -> Option<&'a Usage> {
        self.usages.iter().find(|usage| usage.name == name)
    }
}

impl Plan {
    fn of(analysis: &Analysis<'_>, calls: &[Call<'_>]) -> Option<Plan> {
        if calls.is_empty() || analysis.game().is_some() || analysis.is_hanoi(calls) {
            return None;
        }
        let (usages, runs) = (Usage::find(analysis, calls), Runs::of(analysis, calls));
        let evidence = Evidence { analysis, calls, usages: &usages, runs: &runs };
        let subject = Table::find(&evidence)
            .map(|(name, it)| (name, Subject::Table(it)))
            .or_else(|| Board::find(&evidence).map(|(name, it)| (name, Subject::Board(it))))
            .or_else(|| Grid::find(&evidence).map(|(name, it)| (name, Subject::Grid(it))))
            .or_else(|| Nodes::find(&evidence).map(|(name, it)| (name, Subject::Nodes(it))))
            .or_else(|| Array::find(&evidence).map(|(name, it)| (name, Subject::Array(it))));
        let choices = Choices::find(&evidence);
        Some(Plan { runs, subject, choices })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Data<'a> {
    analysis: &'a Analysis<'a>,
    plans: &'a [Option<Plan>],
}

impl Analysis<'_> {
    pub fn data(&self) -> Data<'_> {
        let plans = self.data_plans.get_or_init(|| {
            self.detailed_calls_by_function().iter().map(|calls| Plan::of(self, calls)).collect()
        });
        Data { analysis: self, plans }
    }
}

impl<'a> Data<'a> {
    fn plan(self, call: Call<'_>) -> Option<&'a Plan> {
        self.plans[call.function_id().index()].as_ref()
    }

    /// The variable that the call's pictures show.
    pub fn variable(self, call: Call<'_>) -> Option<&'a str> {
        Some(&self.plan(call)?.subject.as_ref()?.0)
    }

    /// The data at an instant, with no change marked.
    pub fn picture(self, call: Call<'a>, instant: Instant) -> Option<Picture> {
        let (analysis, plan) = (self.analysis, self.plan(call)?);
        let (name, subject) = plan.subject.as_ref()?;
        let (outermost, depth) = plan.runs.place(analysis, call)?;
        let picture = match subject {
            Subject::Table(table) => table.picture(name, call, instant, outermost),
            Subject::Board(board) => board.picture(name, analysis, call, outermost, depth),
            Subject::Grid(grid) => grid.picture(name, call, instant, outermost),
            Subject::Nodes(nodes) => nodes.picture(name, analysis, call, instant),
            Subject::Array(array) => array.picture(name, call, instant, outermost),
        };
        Some(Picture { name: name.clone(), ..picture? })
    }

    /// The data at an instant, with what has changed since the step before it marked.
    pub fn at_step(self, call: Call<'a>, instant: Instant) -> Option<Picture> {
        let before = |call: Call<'a>, index: usize| match index.checked_sub(1) {
            None => (call, Instant::Entry),
            Some(last) => {
                call.callee(last).map_or((call, Instant::Step(last)), |it| (it, Instant::Exit))
            }
        };
        let earlier = match instant {
            Instant::Entry => self.analysis.caller(call).map(|(it, index)| before(it, index)),
            Instant::Step(index) => Some(before(call, index)),
            Instant::Exit => Some(before(call, call.steps().len())),
        };
        let earlier = earlier.and_then(|(earlier, instant)| {
            self.picture(earlier, instant).or_else(|| self.picture(call, Instant::Entry))
        });
        Some(self.picture(call, instant)?.since(earlier.as_ref()))
    }

    /// What sums a call up in a small space: the data as it begins, and for an array also after
    /// the call's own work on it. It is empty where the call's label says as much.
    pub fn summary(self, call: Call<'a>) -> Vec<Picture> {
        let subject = self.plan(call).and_then(|plan| Some(&plan.subject.as_ref()?.1));
        let since_caller = || {
            let earlier = self.analysis.caller(call);
            let earlier = earlier.and_then(|(caller, _)| self.picture(caller, Instant::Entry));
            Some(self.picture(call, Instant::Entry)?.since(earlier.as_ref()))
        };
        match subject {
            None | Some(Subject::Table(_)) => Vec::new(),
            Some(Subject::Board(_) | Subject::Nodes(_) | Subject::Grid(_)) => {
                Vec::from_iter(self.picture(call, Instant::Entry))
            }
            Some(Subject::Array(array)) if array.has_range() => {
                let last = (array.is_changed_last && !call.is_leaf()).then_some(Instant::Exit);
                let first =
                    self.at_step(call, Instant::first_stop(call)).filter(Picture::has_change);
                let Some(entry) = self.picture(call, Instant::Entry) else { return Vec::new() };
                let mut rows = Vec::from_iter([entry].into_iter().chain(first));
                // A reader compares each row with the one above it.
                let last = last.and_then(|it| Some(self.picture(call, it)?.since(rows.last())));
                rows.extend(last);
                rows
            }
            Some(Subject::Array(array)) => {
                Vec::from_iter(array.is_rearranged.then(since_caller).flatten())
            }
        }
    }

    /// The choice that led to the call, and the variable that shows it.
    pub fn choice(self, call: Call<'_>) -> Option<(&'a str, &'a Choice)> {
        self.plan(call)?.choices.of(call)
    }

    /// Whether the call's function sets this variable anew for each call that it makes.
    pub fn holds_choices(self, call: Call<'_>, variable: &str) -> bool {
        self.plan(call).is_some_and(|plan| plan.choices.is_held_in(variable))
    }
}
