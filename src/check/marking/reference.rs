//! What submissions are compared with, and what they are given.

use super::{Order, Rules, Strictness};
use crate::analysis::{Analysis, Game};
use crate::catalog;
use crate::error::{Error, Result};
use crate::text::{Lang, Message, clip, msg, printable, tr};
use crate::tree::{CallTree, Cause, Count, Invocation, Limits, Literal, Value};

const GIVEN_COLUMNS: usize = 68;

/// One input, and the run of the reference on it.
pub(crate) struct Case {
    pub name: String,
    pub tree: CallTree,
    pub stdin: Vec<u8>,
    /// The function to call in a submission, in place of its `main`.
    pub call: Option<Invocation>,
    pub points: f64,
    /// Feedback gives its verdict alone.
    pub is_hidden: bool,
    pub max_calls: Option<u64>,
    is_built_in: bool,
}

impl Case {
    /// A snapshot of a built-in is known by its tree, and is marked against as the built-in is.
    pub fn new(name: String, tree: CallTree) -> Result<Self> {
        if tree.info.end.is_failure() {
            let cause = tree.info.cause.as_ref().map(Cause::describe);
            let Message { english, korean } =
                cause.unwrap_or(msg!("it did not finish", "끝까지 실행되지 않았습니다"));
            return Err(Error::new(msg!(
                "the reference {name} itself fails: {english}",
                "기준({name}) 자체가 실패합니다: {korean}"
            ))
            .with_hint(msg!(
                "`recurtrace trace` shows where",
                "`recurtrace trace`로 어디서 실패하는지 볼 수 있습니다"
            )));
        }
        let built_in = built_in_call(&tree);
        let typed = built_in.as_ref().map(size_as_input);
        let stdin = tree.info.input.clone().or(typed).unwrap_or_default().into_bytes();
        let call = tree.info.call.as_deref().map(Invocation::parse).transpose()?;
        let is_built_in = built_in.is_some();
        Ok(Case {
            name,
            tree,
            stdin,
            call,
            points: 1.0,
            is_hidden: false,
            max_calls: None,
            is_built_in,
        })
    }

    pub fn is_built_in(&self) -> bool {
        self.is_built_in
    }

    /// A line each for its call and its input, so that a student can try it again.
    pub fn given(&self, lang: Lang) -> impl Iterator<Item = String> {
        let shown = |text: &str| clip(&printable(text.trim_end()), GIVEN_COLUMNS).into_owned();
        let call = self.call.as_ref().map(|call| shown(&call.to_string()));
        let start = String::from_utf8_lossy(&self.stdin[..self.stdin.len().min(8 * GIVEN_COLUMNS)]);
        let input =
            Some(shown(&start)).filter(|it| !(it.is_empty() || self.is_built_in && call.is_some()));
        let call = call.map(|call| tr!(lang, "call: {call}", "호출: {call}"));
        call.into_iter().chain(input.map(|input| tr!(lang, "input: {input}", "입력: {input}")))
    }
}

/// What counts as the right answer.
pub(super) enum Answer<'r> {
    /// The reference's stdout, and the result of its `--call`.
    Output,
    /// The moves of a built-in Hanoi, in any wording.
    Moves(&'r Game),
    /// The result of a built-in that prints nothing, printed or returned.
    Result(Value<'r>),
}

/// A case with the one analysis of its run, which all submissions share.
pub(crate) struct Reference<'c> {
    pub case: &'c Case,
    pub rules: Rules,
    pub(super) analysis: Analysis<'c>,
}

impl<'c> Reference<'c> {
    pub fn new(case: &'c Case, rules: Rules) -> Self {
        Reference { case, rules, analysis: Analysis::of(&case.tree) }
    }

    /// Whether a submission may recurse in another way than the reference does.
    pub(super) fn allows_any_recursion(&self) -> bool {
        matches!(self.rules.strictness, Strictness::AnyRecursion | Strictness::Output)
    }

    pub(super) fn ignores_prints(&self) -> bool {
        self.rules.allows_stray_prints
            && self.case.call.is_some()
            && self.case.tree.totals().prints.is_zero()
    }

    /// All that counts of a run's answer: what it printed, and then what its `--call` returned.
    pub(super) fn answer_of(&self, run: &CallTree) -> String {
        let printed: String = run.stdout().take_while(|_| !self.ignores_prints()).collect();
        let result = run
            .info
            .result_with_trees
            .as_ref()
            .or(run.info.result.as_ref())
            .map(String::as_str)
            .filter(|text| !Value::new(text).is_null());
        printed + result.unwrap_or_default()
    }

    /// Moves have only one right order.
    pub(super) fn order(&self) -> Order {
        if matches!(self.answer(), Answer::Moves(_)) { Order::Same } else { self.rules.order }
    }

    pub(super) fn answer(&self) -> Answer<'_> {
        match self.case.tree.roots().next().and_then(|root| root.returns()) {
            _ if !self.case.is_built_in => Answer::Output,
            Some(result) => Answer::Result(result),
            None => self.analysis.game().map_or(Answer::Output, Answer::Moves),
        }
    }

    /// The reference's game and the submission's, where only their moves have to agree.
    pub(super) fn games<'a>(&'a self, actual: &'a Analysis<'_>) -> Option<(&'a Game, &'a Game)> {
        let Answer::Moves(expected) = self.answer() else { return None };
        Some((expected, actual.game()?))
    }

    /// Why this reference cannot tell right from wrong as well as a marker may think.
    pub fn weakness(&self) -> Option<Message> {
        let Case { name, tree, .. } = self.case;
        let has_answer = !tree.totals().prints.is_zero()
            || tree.info.result.is_some()
            || !matches!(self.answer(), Answer::Output);
        if tree.totals().depth < 2 {
            Some(msg!(
                "{name} makes no recursive call, so only the answer is compared",
                "기준({name})에 재귀 호출이 없어 답만 비교합니다"
            ))
        } else if !has_answer {
            Some(msg!(
                "{name} prints and returns nothing, so only the calls are compared",
                "기준({name})에 출력도 반환값도 없어 호출만 비교합니다"
            ))
        } else {
            None
        }
    }
}

/// The built-in call that gives exactly this tree, if one does.
fn built_in_call(tree: &CallTree) -> Option<Invocation> {
    let root = tree.roots().next().filter(|_| {
        tree.run().len() == 1 && tree.info.input.is_none() && tree.info.call.is_none()
    })?;
    catalog::find(&root.function().name)
        .filter(|built_in| built_in.params == root.function().params)?;
    let args: Vec<&str> = root.args().map(|arg| arg.text).collect();
    let call = Invocation::parse(&format!("{}({})", root.function().name, args.join(","))).ok()?;
    let calls = tree.totals().calls.clone().min(Count::from(Limits::default().calls)).to_u64()?;
    let gives_it = |lang| {
        let again = catalog::run(&call, lang, Limits { calls, ..Limits::default() });
        again.is_ok_and(|again| {
            again.totals() == tree.totals() && again.to_snapshot() == tree.to_snapshot()
        })
    };
    (gives_it(Lang::English) || gives_it(Lang::Korean)).then_some(call)
}

/// The arguments that say what to solve, as a judge would give them: a list comes after its length.
fn size_as_input(call: &Invocation) -> String {
    let required = catalog::find(&call.name).map_or(0, |built_in| built_in.required);
    let mut input = String::new();
    for arg in call.args.iter().take(required) {
        input += &match arg {
            Literal::List(items) => {
                let words: Vec<String> = items.iter().map(Literal::to_string).collect();
                format!("{}\n{}\n", items.len(), words.join(" "))
            }
            other => format!("{other} "),
        };
    }
    format!("{}\n", input.trim_end())
}
