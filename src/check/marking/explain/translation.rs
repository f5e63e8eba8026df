//! Puts the reference's calls and lines in the submission's own terms.

use rustc_hash::FxHashSet;

use super::hanoi::SparePeg;
use crate::analysis::{Game, Recursion};
use crate::check::marking::frames::{is_helper, left_changed};
use crate::check::marking::reference::Reference;
use crate::check::marking::values::{is_scalar, result_of};
use crate::text::printable;
use crate::tree::{Call, TextId, Value, ValueKind, canonical};

const MOST_TRIED: usize = 24;
const SAMPLED_CALLS: usize = 2000;

/// A call's values for the submission's parameters, in one spelling. `None` where there is no counterpart.
pub(super) type Key = Vec<Option<String>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Expected,
    Actual,
}

#[derive(Clone)]
pub(super) struct Translation<'a> {
    pub expected: Recursion<'a>,
    pub actual: Recursion<'a>,
    /// The outermost calls that are compared, with their frames.
    roots: [Call<'a>; 2],
    /// The reference's and the submission's, where only the moves have to agree.
    games: Option<(&'a Game, &'a Game)>,
    spare: Option<SparePeg<'a>>,
    /// For each of the submission's parameters, the reference's that means the same.
    pub counterparts: Vec<Option<usize>>,
    /// The positions of the reference's parameters that change from call to call, and of the submission's.
    changing: [Vec<usize>; 2],
}

impl<'a> Translation<'a> {
    /// Each way to pair parameters that start with equal values, if it covers one side's changing ones.
    pub fn all(
        [(expected, root), (actual, actual_root)]: [(Recursion<'a>, Call<'a>); 2],
        games: Option<(&'a Game, &'a Game)>,
        spare: Option<SparePeg<'a>>,
    ) -> Vec<Self> {
        let (roots, changing) =
            ([root, actual_root], [expected, actual].map(Recursion::changing_params));
        let counterparts = Vec::new();
        let blank = Translation { expected, actual, roots, games, spare, counterparts, changing };
        let mut pairings: Vec<Vec<Option<usize>>> = vec![Vec::new()];
        for arg in actual_root.args().map(|arg| canonical(arg.text)) {
            let equal: Vec<usize> = (0..blank.args(Side::Expected, root).len())
                .filter(|&position| {
                    blank
                        .expected_value(root, position)
                        .is_some_and(|value| canonical(&value) == arg)
                })
                .collect();
            let extend = |counterparts: &Vec<Option<usize>>| -> Vec<Vec<Option<usize>>> {
                let free = equal
                    .iter()
                    .map(|&position| Some(position))
                    .filter(|position| !counterparts.contains(position));
                free.chain([None])
                    .map(|position| [&counterparts[..], &[position]].concat())
                    .collect()
            };
            pairings = pairings.iter().flat_map(extend).take(16 * MOST_TRIED).collect();
        }
        let paired = |counterparts: &Vec<Option<usize>>| counterparts.iter().flatten().count();
        let most = pairings.iter().map(paired).max().unwrap_or(0);
        let [expected_changing, actual_changing] = &blank.changing;
        let covers = |counterparts: &Vec<Option<usize>>| {
            let is_paired = |&position: &usize| matches!(counterparts.get(position), Some(Some(_)));
            if actual_changing.is_empty() {
                // One call does not show which numbers are its task, so none may be left over.
                let mut args = actual_root.args().enumerate();
                return args.all(|(position, arg)| is_paired(&position) || !is_scalar(arg))
                    && expected_changing.iter().all(|&it| counterparts.contains(&Some(it)));
            }
            let covers_actual = actual_changing.iter().all(is_paired);
            covers_actual
                || expected_changing.iter().all(|&expected| {
                    actual_changing
                        .iter()
                        .any(|&actual| counterparts.get(actual) == Some(&Some(expected)))
                })
        };
        pairings.retain(|counterparts| {
            paired(counterparts) == most && most > 0 && covers(counterparts)
        });
        pairings
            .into_iter()
            .take(MOST_TRIED)
            .map(|counterparts| Translation { counterparts, ..blank.clone() })
            .filter(|translation| translation.has_same_nodes(root, actual_root))
            .collect()
    }

    /// A key holds only a tree's root, so the rest is compared here, as far as the detail shows it.
    pub fn has_same_nodes(&self, expected: Call<'a>, actual: Call<'a>) -> bool {
        let nodes = |call: Call<'a>, position: usize| {
            let param = call.function().params.get(position)?;
            Some(&call.frame()?.entry()?.get(param)?.linked()?.nodes)
        };
        self.counterparts.iter().enumerate().all(|(position, counterpart)| {
            let trees = counterpart.and_then(|it| nodes(expected, it)).zip(nodes(actual, position));
            trees.is_none_or(|(one, other)| one == other)
        })
    }

    /// How well the pairing is borne out: by parameters of one name, and then by calls that both make.
    pub fn support(&self) -> (usize, usize) {
        let [expected, actual] = self.roots.map(|root| &root.function().params);
        let pairs = self.counterparts.iter().zip(actual);
        let namesakes = pairs.filter(|(at, name)| at.and_then(|at| expected.get(at)) == Some(name));
        let keys = |side| {
            self.recursion(side).calls().take(SAMPLED_CALLS).map(move |it| self.key(side, it))
        };
        let made: FxHashSet<Key> = keys(Side::Actual).collect();
        (namesakes.count(), keys(Side::Expected).filter(|key| made.contains(key)).count())
    }

    /// Whether two calls' results differ in what they mean. A helper may mark "there is none" as it
    /// likes, with null, −1 or a number that is too large to be an answer.
    pub fn results_differ(&self, expected: Call<'a>, actual: Call<'a>) -> bool {
        let is_mark = |text: &str| {
            Value::new(text).is_null()
                || text.parse::<f64>().is_ok_and(|it| it == -1.0 || it.abs() >= 1e9)
        };
        let (wanted, given) = (result_of(expected), result_of(actual));
        let is_own_mark = |result: &Option<String>, other: Recursion<'a>| {
            result.as_deref().is_some_and(is_mark)
                && (self.is_helper(Side::Expected) || self.is_helper(Side::Actual))
                && !other.calls().take(SAMPLED_CALLS).any(|it| result_of(it) == *result)
        };
        wanted != given && !is_own_mark(&wanted, self.actual) && !is_own_mark(&given, self.expected)
    }

    pub fn is_helper(&self, side: Side) -> bool {
        is_helper(self.recursion(side).tree, self.root(side))
    }

    /// A search that loops over its choices makes other calls than one that takes an item or leaves it.
    pub fn loops_alike(&self, reference: &Reference<'_>) -> bool {
        let [expected, actual] = self.roots.map(|it| it.function().facts.own_loop.is_some());
        let is_known = !reference.case.is_built_in() && !reference.case.tree.detail().is_empty();
        expected == actual || !is_known || !reference.allows_any_recursion()
    }

    /// Whether results depend on the same parameters on both sides, and so must be the same.
    pub fn has_same_results(&self) -> bool {
        self.unpaired().all(|(side, position)| self.is_memo(side, position))
    }

    /// The same for calls that gather their finds, which one side alone may hand down as an argument.
    pub fn has_same_tasks(&self) -> bool {
        self.unpaired().all(|(side, at)| self.is_memo(side, at) || self.is_left_changed(side, at))
    }

    /// Each side's changing parameters that have no counterpart.
    fn unpaired(&self) -> impl Iterator<Item = (Side, usize)> {
        let expected =
            self.changing[0].iter().filter(|&&it| !self.counterparts.contains(&Some(it)));
        let actual = self.unpaired_params().map(|position| (Side::Actual, position));
        expected.map(|&position| (Side::Expected, position)).chain(actual)
    }

    pub fn is_memo(&self, side: Side, position: usize) -> bool {
        let (analysis, root) = (self.recursion(side).analysis, self.root(side));
        root.function().params.get(position).is_some_and(|it| analysis.is_memo_table(root, it))
    }

    fn is_left_changed(&self, side: Side, position: usize) -> bool {
        let root = self.root(side);
        let param = root.function().params.get(position);
        param.is_some_and(|param| left_changed(root).any(|it| it.name() == param))
    }

    /// The positions of the submission's changing parameters that have no counterpart.
    pub fn unpaired_params(&self) -> impl Iterator<Item = usize> {
        let changing = self.changing[1].iter().copied();
        changing.filter(|&position| !matches!(self.counterparts.get(position), Some(Some(_))))
    }

    /// Whether the submission's parameter stands for a variable that either side's calls leave
    /// changed, such as a list of finds. Its value comes from the calls before, and not from the caller.
    pub fn is_worked_on(&self, position: usize) -> bool {
        let is_worked_on =
            |side, at| self.is_left_changed(side, at) || self.is_running_total(side, at);
        self.counterparts[position].is_some_and(|at| {
            is_worked_on(Side::Expected, at) || is_worked_on(Side::Actual, position)
        })
    }

    /// Whether a call changes a parameter, and its caller goes on with that same new value. So it
    /// is passed by reference, as `int& total` is.
    fn is_running_total(&self, side: Side, position: usize) -> bool {
        let function = self.root(side).function_id();
        let is_handed_back = |call: Call<'a>, step: usize| {
            let name = call.function().params.get(position)?;
            let callee = call.callee(step).filter(|it| it.function_id() == function)?.frame()?;
            let [given, left, taken] = [callee.entry()?, callee.exit()?, call.point_at(step + 1)?]
                .map(|point| point.get(name).map(|it| it.value()));
            (given != left).then_some(left == taken)
        };
        let calls = self.recursion(side).analysis.detailed_calls().take(SAMPLED_CALLS);
        let calls = calls.filter(|call| call.function_id() == function);
        let seen = calls.flat_map(|call| {
            (0..call.steps().len()).filter_map(move |at| is_handed_back(call, at))
        });
        // A caller that moves its own index on may arrive at its callee's value by chance.
        let (handed_back, kept): (Vec<bool>, Vec<bool>) = seen.partition(|&it| it);
        handed_back.len() > kept.len().max(1)
    }

    pub fn root(&self, side: Side) -> Call<'a> {
        self.roots[usize::from(side == Side::Actual)]
    }

    pub fn recursion(&self, side: Side) -> Recursion<'a> {
        if side == Side::Expected { self.expected } else { self.actual }
    }

    /// A call's arguments, and after the reference's the spare peg that it computes.
    pub fn args(&self, side: Side, call: Call<'a>) -> Vec<Value<'a>> {
        let spare = self.spare.as_ref().filter(|_| side == Side::Expected);
        call.args().chain(spare.and_then(|spare| spare.in_call(call))).collect()
    }

    /// The reference's argument at `position`. A built-in's pegs, which come after its number of
    /// disks, are given the submission's names.
    fn expected_value(&self, call: Call<'a>, position: usize) -> Option<String> {
        let text = self.args(Side::Expected, call).get(position)?.text;
        let renamed = self.games.filter(|_| position > 0).and_then(|(expected, actual)| {
            Some(actual.peg_names()[expected.peg_names().iter().position(|&name| name == text)?])
        });
        Some(renamed.unwrap_or(text).to_owned())
    }

    pub fn key(&self, side: Side, call: Call<'a>) -> Key {
        let value = |(actual, expected): (usize, &Option<usize>)| match side {
            Side::Expected => Some(canonical(&self.expected_value(call, (*expected)?)?)),
            Side::Actual => Some(canonical(call.arg(actual).filter(|_| expected.is_some())?.text)),
        };
        self.counterparts.iter().enumerate().map(value).collect()
    }

    /// What a call is asked to do: its key, without the containers that are worked on.
    pub fn task(&self) -> impl Fn(Side, Call<'a>) -> Key + '_ {
        let mut positions = Vec::from_iter(0..self.counterparts.len());
        positions.retain(|&position| !self.is_worked_on(position));
        move |side, call| {
            let mut key = self.key(side, call);
            positions.iter().map(|&position| key[position].take()).collect()
        }
    }

    /// A call of the reference, as the submission would write it.
    pub fn label(&self, call: Call<'a>) -> String {
        let root = self.root(Side::Actual);
        let arg = |(position, (expected, model)): (usize, (&Option<usize>, Value<'_>))| {
            let Some(text) = expected.and_then(|expected| self.expected_value(call, expected))
            else {
                let is_fixed =
                    !self.changing[1].is_empty() && !self.changing[1].contains(&position);
                return if is_fixed { model.shown(Call::VALUE_COLUMNS).into() } else { "_".into() };
            };
            let value = Value::new(&text);
            let text = match model.text.get(..1).filter(|_| model.kind() == ValueKind::Text) {
                Some(quote) => format!("{quote}{}{quote}", value.unquoted()),
                None if model.integer().is_some() => value.unquoted().to_owned(),
                None => value.text.to_owned(),
            };
            Value::new(&text).shown(Call::VALUE_COLUMNS).into_owned()
        };
        let args: Vec<String> =
            self.counterparts.iter().zip(root.args()).enumerate().map(arg).collect();
        format!("{}({})", printable(&root.function().name), args.join(","))
    }

    /// What counts of a printed text: its move, or its characters but for spaces.
    pub fn comparable_text(&self, side: Side, text: TextId) -> String {
        match self.games {
            Some(_) => self.move_text(side, text).map_or(String::new(), |step| step + ";"),
            None => self.recursion(side).tree.text(text).split_whitespace().collect(),
        }
    }

    /// A line as a move between the submission's pegs, where the wording is free.
    pub fn move_text(&self, side: Side, text: TextId) -> Option<String> {
        let (expected, actual) = self.games?;
        let printed = if side == Side::Expected { expected } else { actual }.move_of(text)?;
        let names = actual.peg_names();
        Some(format!("{} → {}", printable(names[printed.from]), printable(names[printed.to])))
    }
}

/// How many recursive calls each call makes, if all that make any make as many.
pub(super) fn fixed_call_count(recursion: Recursion<'_>) -> Option<usize> {
    let counts = recursion.calls().take(SAMPLED_CALLS).map(|it| recursion.children(it).count());
    let mut counts = counts.filter(|&count| count > 0);
    let first = counts.next().unwrap_or(0);
    counts.all(|count| count == first).then_some(first)
}
