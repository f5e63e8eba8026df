//! Runs a submission again with one thing changed, to see what its answer depends on.

use std::cell::OnceCell;

use super::signs;
use crate::analysis::{Analysis, Recursion};
use crate::check::marking::values::{is_scalar, numbers};
use crate::check::marking::{Doubt, Experiment, Reference, Rerun, SwitchOff};
use crate::tree::{CallTree, Cause, Count, End, Function, Invocation, Literal, ValueKind};

/// Each function of a mutual recursion costs a build.
const MOST_FUNCTIONS: usize = 4;
/// Enough to pass a table of the first few answers.
const GROWTH: u64 = 8;

pub(super) struct Experiments<'a> {
    reference: &'a Reference<'a>,
    expected: Recursion<'a>,
    pub actual: Recursion<'a>,
    rerun: Rerun<'a>,
    /// What the submission gave on the case itself, which is known to be right.
    answer: OnceCell<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    AnswerStays,
    /// The answer is lost, or stays only because the caller makes the calls that were switched off.
    CallsAreNeeded,
    /// The program does arithmetic on the function's result, which is the same number in every call.
    OnlyConstantIsMissed,
}

/// What another input does to the answer.
pub(super) enum InputEffect {
    Changes,
    /// It stays the same with the first number changed to either of these, though the work does not.
    None([u64; 2]),
    Unknown,
}

/// A program's stdin and its call.
type Input = (Vec<u8>, Option<Invocation>);

impl<'a> Experiments<'a> {
    pub fn new(
        reference: &'a Reference<'a>,
        expected: Recursion<'a>,
        actual: Recursion<'a>,
        rerun: Rerun<'a>,
    ) -> Self {
        Experiments { reference, expected, actual, rerun, answer: OnceCell::new() }
    }

    fn answer(&self) -> &str {
        self.answer.get_or_init(|| self.reference.answer_of(self.actual.tree))
    }

    pub fn has_answer(&self) -> bool {
        !self.answer().trim().is_empty()
    }

    pub fn answer_takes_work(&self) -> bool {
        signs::answer_takes_work(self.reference, self.expected, self.actual.tree)
    }

    /// Runs the submission with only the outermost call of its function doing anything.
    pub fn without_inner_calls(&self) -> Result<Outcome, Doubt> {
        for function in self.actual.functions().into_iter().take(MOST_FUNCTIONS) {
            let outcome = self.switch_off(function, true)?;
            if outcome != Outcome::AnswerStays {
                return Ok(outcome);
            }
        }
        Ok(Outcome::AnswerStays)
    }

    pub fn stays_without_function(&self) -> bool {
        self.switch_off(self.actual.root().function(), false) == Ok(Outcome::AnswerStays)
    }

    /// Where every call returns one number, 0 in its place would hide that nothing else is missed.
    fn switched_off<'f>(&self, function: &'f Function, spares_outermost: bool) -> SwitchOff<'f> {
        let kind = self.actual.root().returns().map(|result| result.kind());
        let returns_number =
            matches!(kind, Some(ValueKind::Integer(_) | ValueKind::BigInteger | ValueKind::Real))
                && signs::has_more_results_than(self.actual, 1);
        SwitchOff { function, spares_outermost, returns_number }
    }

    fn switch_off(&self, function: &Function, spares_outermost: bool) -> Result<Outcome, Doubt> {
        let case = self.reference.case;
        let switched_off = Some(self.switched_off(function, spares_outermost));
        let run = (self.rerun)(Experiment {
            stdin: &case.stdin,
            call: case.call.as_ref(),
            switched_off,
        })?;
        let answer = self.reference.answer_of(&run);
        if answer == self.answer() || self.differs_only_in_count(&answer) {
            // A loop over a grid may start anew at each cell that a flood fill would have reached.
            let is_made_up_for = spares_outermost
                && run.roots().count() > self.actual.tree.roots().count()
                && !self.stays_without_function();
            return Ok(if is_made_up_for { Outcome::CallsAreNeeded } else { Outcome::AnswerStays });
        }
        // Arithmetic on the null that takes a constant's place gives a TypeError in Python, and NaN
        // in JavaScript.
        let is_constant = || {
            self.actual.root().returns().is_some_and(is_scalar)
                && !signs::returns_the_answer(self.expected, self.actual)
                && signs::hands_up_one_result(self.expected, self.actual)
        };
        match &run.info.cause {
            Some(Cause::Exception { text, .. })
                if text.starts_with("TypeError") && is_constant() =>
            {
                Ok(Outcome::OnlyConstantIsMissed)
            }
            _ if run.info.end == End::Timeout || answer.contains("NaN") && is_constant() => {
                Err(Doubt::ExperimentFailed)
            }
            _ => Ok(Outcome::CallsAreNeeded),
        }
    }

    /// A recursion that only counts the lines of a list changes the count, and leaves the list.
    fn differs_only_in_count(&self, other: &str) -> bool {
        let (listed, lines) = (&self.expected.totals().prints, self.answer().lines().count());
        let mut changed = self.answer().lines().zip(other.lines()).filter(|(old, new)| old != new);
        *listed > Count::from(3)
            && Count::from(lines as u64) > *listed
            && other.lines().count() == lines
            && changed
                .next()
                .is_some_and(|(old, _)| numbers(old).any(|number| number == listed.to_string()))
            && changed.next().is_none()
    }

    /// Whether some other input needs more than the outermost call, if the runs show either.
    pub fn needs_inner_calls_elsewhere(&self) -> Option<bool> {
        let inputs: Vec<Input> = match self.size_in_input() {
            Some(_) => self.nearby_inputs(),
            // The best of several results may well be the outermost call's in every order.
            None if self.actual.root().returns().is_some_and(is_scalar) => Vec::new(),
            None => {
                (1..=3).filter_map(|turns| self.rotated(turns)).chain(self.lengthened()).collect()
            }
        };
        let off = self.switched_off(self.actual.root().function(), true);
        let mut have_all_run = !inputs.is_empty();
        for input in &inputs {
            let [whole, alone] = [None, Some(off)]
                .map(|off| self.run(input, off).map(|run| self.reference.answer_of(&run)));
            match whole.zip(alone) {
                Some((whole, alone)) if whole != alone => return Some(true),
                answers => have_all_run &= answers.is_some(),
            }
        }
        have_all_run.then_some(false)
    }

    /// Whether a program that made no recursive call makes some on a larger input.
    pub fn recurses_on_more(&self) -> bool {
        let larger = self.size_in_input().and_then(|size| self.starting(size * GROWTH));
        let run = larger.or_else(|| self.lengthened()).and_then(|input| self.run(&input, None));
        run.is_some_and(|run| Analysis::of(&run).recursion().is_some())
    }

    /// Whether the recursion only carries the answer, where the reference's works it out.
    pub fn only_carries(&self) -> bool {
        let carries = |recursion| self.carries(recursion, &self.input());
        self.answer_takes_work() && carries(self.actual) && !carries(self.expected)
    }

    /// Whether it only carries the answer on larger inputs as well, and so not by chance.
    pub fn only_carries_elsewhere(&self) -> bool {
        let (inputs, name) = (self.nearby_inputs(), &self.actual.root().function().name);
        let carries = |input: &Input| {
            self.run(input, None).is_some_and(|run| {
                let analysis = Analysis::of(&run);
                let same = analysis.recursions().find(|it| it.root().function().name == *name);
                same.is_some_and(|recursion| self.carries(recursion, input))
            })
        };
        !inputs.is_empty() && inputs.iter().rev().take(2).all(carries)
    }

    fn carries(&self, recursion: Recursion<'_>, (stdin, call): &Input) -> bool {
        let answer = self.reference.answer_of(recursion.tree);
        signs::only_carries(recursion, &signs::input_text(stdin, call.as_ref()), &answer)
    }

    fn nearby_inputs(&self) -> Vec<Input> {
        let numbers = self.size_in_input().map(|first| [first - 1, first + 1, first + 2]);
        numbers.into_iter().flatten().filter_map(|number| self.starting(number)).collect()
    }

    /// Runs the submission with its size one lower, one higher and halved.
    pub fn vary_input(&self) -> InputEffect {
        let Some(first) = self.size_in_input() else { return InputEffect::Unknown };
        let (inputs, mut is_known) = ([first - 1, first + 1], true);
        // A list that is given nothing but its size must change with that size.
        let must_change = signs::prints_list(self.expected)
            && self.split_stdin().is_some_and(|(_, rest)| rest.trim().is_empty());
        for number in [first - 1, first + 1, first / 2] {
            match self.starting(number).and_then(|input| self.run(&input, None)) {
                Some(run) if self.reference.answer_of(&run) != self.answer() => {
                    return InputEffect::Changes;
                }
                Some(run) => {
                    is_known &= must_change || run.totals().calls != self.actual.tree.totals().calls
                }
                None => is_known = false,
            }
        }
        if is_known { InputEffect::None(inputs) } else { InputEffect::Unknown }
    }

    /// Which argument of a case's call gives the size. It is the first, unless the reference shows another.
    fn size_position(&self) -> usize {
        let is_called = |call: &Invocation| call.name == self.expected.root().function().name;
        let size = self.expected.sizes().first().and_then(|size| size.parameter());
        size.filter(|_| self.reference.case.call.as_ref().is_some_and(is_called)).unwrap_or(0)
    }

    fn size_in_input(&self) -> Option<u64> {
        let number = match &self.reference.case.call {
            Some(call) => match call.args.get(self.size_position())? {
                Literal::Integer { value, .. } => u32::try_from(value).ok()?,
                _ => return None,
            },
            None => self.split_stdin()?.0.parse().ok()?,
        };
        (number > 1).then_some(number.into())
    }

    /// The first word of stdin and the rest, unless the rest is a list, whose length cannot be changed alone.
    fn split_stdin(&self) -> Option<(&str, &str)> {
        let input = std::str::from_utf8(&self.reference.case.stdin).ok()?.trim_start();
        let (first, rest) = input.split_at(input.find(char::is_whitespace).unwrap_or(input.len()));
        (rest.split_whitespace().count() <= 2).then_some((first, rest))
    }

    /// The case's input with another size.
    fn starting(&self, number: u64) -> Option<Input> {
        let (mut stdin, mut call) = self.input();
        match &mut call {
            Some(call) => *call.args.get_mut(self.size_position())? = Literal::integer(number),
            None => stdin = format!("{number}{}", self.split_stdin()?.1).into_bytes(),
        }
        Some((stdin, call))
    }

    /// The case's input with the first items of its list moved to the end. On stdin, the list is
    /// the last line.
    fn rotated(&self, turns: usize) -> Option<Input> {
        let (stdin, mut call) = self.input();
        if let Some(given) = &mut call {
            let Literal::List(items) = given.args.first_mut()? else { return None };
            (items.len() > turns).then(|| items.rotate_left(turns))?;
            return Some((stdin, call));
        }
        let text = std::str::from_utf8(&stdin).ok()?.trim_end();
        let (above, last) = text.split_at(text.rfind('\n').map_or(0, |at| at + 1));
        let mut items: Vec<&str> = last.split_whitespace().collect();
        (!above.is_empty() && items.len() > turns).then(|| items.rotate_left(turns))?;
        Some((format!("{above}{}\n", items.join(" ")).into_bytes(), None))
    }

    /// The case's call with its list four times over, which as a tree is two levels deeper.
    fn lengthened(&self) -> Option<Input> {
        let (stdin, mut call) = self.input();
        let Literal::List(items) = call.as_mut()?.args.first_mut()? else { return None };
        *items = [&items[..]; 4].concat();
        Some((stdin, call))
    }

    fn input(&self) -> Input {
        (self.reference.case.stdin.clone(), self.reference.case.call.clone())
    }

    /// `None` unless the run finishes.
    fn run(&self, (stdin, call): &Input, switched_off: Option<SwitchOff<'_>>) -> Option<CallTree> {
        let run = (self.rerun)(Experiment { stdin, call: call.as_ref(), switched_off });
        run.ok().filter(CallTree::is_finished)
    }
}
