//! The size of the problem that a call is given: an integer, a length, nodes, digits, or a sum or a
//! difference of them.

use tiny_sort::stable::{sort, sort_by_key};

use super::Recursion;
use crate::text::printable;
use crate::tree::{Call, Function};

/// Sizes are judged on this many callers from the top of the tree, and as many from its bottom.
const SAMPLED_CALLERS: usize = 128;
const SAMPLED_CALLEES: usize = 8;
const MOST_ARGUMENTS: usize = 8;
/// A parameter with such a name is the last index of a range, even in a run where it never moves.
const UPPER_ENDS: [&str; 8] = ["hi", "high", "right", "r", "end", "e", "last", "j"];
const LOWER_ENDS: [&str; 8] = ["lo", "low", "left", "l", "start", "s", "first", "begin"];

/// A number that can be read off a call's arguments, by their positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    Integer(usize),
    Length(usize),
    /// The smaller of two integers, which is what shrinks in Euclid's algorithm.
    Smaller(usize, usize),
    /// Those of a tree or a linked list.
    Nodes(usize),
    Digits(usize),
    /// The sum of two integers, of two lengths, or of two counts of nodes.
    IntegerSum(usize, usize),
    LengthSum(usize, usize),
    NodeSum(usize, usize),
}

/// `plus` − `minus` + `offset`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub plus: Option<Feature>,
    pub minus: Option<Feature>,
    pub offset: i64,
}

/// How a size must fall from a function's call to its next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Descent {
    Always,
    /// It falls somewhere and never rises, as in a program with a slip.
    Sometimes,
}

impl Feature {
    pub fn positions(self) -> [usize; 2] {
        match self {
            Feature::Integer(position)
            | Feature::Length(position)
            | Feature::Nodes(position)
            | Feature::Digits(position) => [position; 2],
            Feature::Smaller(first, second)
            | Feature::IntegerSum(first, second)
            | Feature::LengthSum(first, second)
            | Feature::NodeSum(first, second) => [first, second],
        }
    }

    /// The two features that a sum adds up.
    pub fn summands(self) -> Option<[Feature; 2]> {
        Some(self.positions().map(match self {
            Feature::IntegerSum(..) => Feature::Integer,
            Feature::LengthSum(..) => Feature::Length,
            Feature::NodeSum(..) => Feature::Nodes,
            _ => return None,
        }))
    }

    pub fn of(self, call: Call<'_>) -> Option<i64> {
        match self {
            Feature::Nodes(position) => call.arg(position)?.node_count()?.try_into().ok(),
            Feature::Digits(position) => {
                let number = call.arg(position).filter(|it| it.big_integer().is_some())?;
                Some(number.text.bytes().filter(u8::is_ascii_digit).count() as i64)
            }
            Feature::IntegerSum(..) | Feature::LengthSum(..) | Feature::NodeSum(..) => {
                let [first, second] = self.summands()?;
                first.of(call)?.checked_add(second.of(call)?)
            }
            Feature::Integer(position) => match call.arg(position)? {
                arg if arg.is_null() => filled_in(call, position),
                arg => arg.integer(),
            },
            Feature::Length(position) => call.arg(position)?.item_count()?.try_into().ok(),
            Feature::Smaller(first, second) => {
                Some(call.arg(first)?.integer()?.min(call.arg(second)?.integer()?))
            }
        }
    }

    fn name(self, function: &Function) -> String {
        let [first, second] =
            self.positions().map(|position| match function.params.get(position) {
                Some(name) => printable(name).into_owned(),
                None => format!("#{}", position + 1),
            });
        match self {
            Feature::Integer(_) => first,
            Feature::Length(_) => format!("len({first})"),
            Feature::Smaller(..) => format!("min({first},{second})"),
            Feature::Nodes(_) => format!("nodes({first})"),
            Feature::Digits(_) => format!("digits({first})"),
            Feature::IntegerSum(..) => format!("{first}+{second}"),
            Feature::LengthSum(..) => format!("len({first})+len({second})"),
            Feature::NodeSum(..) => format!("nodes({first})+nodes({second})"),
        }
    }
}

/// What a call made of a default such as `hi=None` before it did anything else.
fn filled_in(call: Call<'_>, position: usize) -> Option<i64> {
    let frame = call.frame()?;
    let first = frame.at_step(0).or(frame.exit())?;
    first.get(call.function().params.get(position)?)?.value().integer()
}

impl Size {
    pub fn of(self, call: Call<'_>) -> Option<i64> {
        let value = |feature: Option<Feature>| feature.map_or(Some(0), |feature| feature.of(call));
        let size = value(self.plus)?.checked_sub(value(self.minus)?)?.checked_add(self.offset)?;
        // Arithmetic on the neighbouring sizes must not overflow either.
        (size.unsigned_abs() < 1 << 62).then_some(size)
    }

    /// The position of the parameter that is the size itself, if one is.
    pub fn parameter(self) -> Option<usize> {
        match self {
            Size { plus: Some(Feature::Integer(position)), minus: None, .. } => Some(position),
            _ => None,
        }
    }

    /// Whether it depends on the parameter at `position`.
    pub fn uses(self, position: usize) -> bool {
        let features = [self.plus, self.minus].into_iter().flatten();
        features.flat_map(Feature::positions).any(|used| used == position)
    }

    /// Up to this size a callee may be as large as its caller: the digits of 99 add up to 18.
    pub fn stalls_up_to(self) -> i64 {
        if matches!(self.plus, Some(Feature::Digits(_))) { 3 } else { i64::MIN }
    }

    pub fn is_nodes(self) -> bool {
        matches!(self.plus, Some(Feature::Nodes(_) | Feature::NodeSum(..)))
    }

    /// Whether it counts the items of a list or a range, and is not simply a number.
    pub fn is_extent(self) -> bool {
        self.minus.is_some() || matches!(self.plus, Some(Feature::Length(_)))
    }

    /// `n`, `len(items)` or `hi-lo+1`
    pub fn name(self, function: &Function) -> String {
        let plus = self.plus.map_or(self.offset.to_string(), |plus| plus.name(function));
        let minus = self
            .minus
            .map_or(String::new(), |minus| format!("-{}", minus.name(function).replace('+', "-")));
        format!("{plus}{minus}{}", if self.plus.is_some() && self.offset == 1 { "+1" } else { "" })
    }
}

/// Whether a call only hands its own arguments on in another order, as gcd(18,48) does.
pub(crate) fn is_reordering(caller: Call<'_>, callee: Call<'_>) -> bool {
    let [mut given, mut passed] = [caller, callee].map(|call| call.arg_ids().to_vec());
    let is_changed = given != passed;
    sort(&mut given);
    sort(&mut passed);
    is_changed && given == passed
}

/// The order in which a reader would think of sizes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likelihood {
    /// Two indexes that start as the ends of a list, and meet.
    WholeRange,
    OneArgument,
    /// A difference that ends near 0.
    Difference {
        starts_from_integer: bool,
    },
    /// A depth that counts up to a constant.
    CountingUp,
    DistantDifference {
        distance: u64,
        starts_from_integer: bool,
    },
    /// A count up that the source compares with no constant, such as an index into a list.
    CountingUpWithoutEnd,
    /// It shrinks, but a likelier size says the same or more.
    Unlikely,
}

pub(super) fn likely_sizes(recursion: Recursion<'_>) -> Vec<Size> {
    let sample = Sample::of(recursion, Descent::Always);
    let ranked = sample.ranked_sizes().into_iter();
    let likely = ranked.filter(|(rank, _)| *rank < Likelihood::Unlikely).map(|(_, size)| size);
    // A depth or a sum that shrinks on the way down a tree says less than its nodes do.
    let (nodes, others): (Vec<_>, Vec<_>) =
        sample.further_sizes().into_iter().partition(|size| size.is_nodes());
    nodes.into_iter().chain(likely).chain(others).collect()
}

pub(super) fn find_sizes(recursion: Recursion<'_>, descent: Descent) -> Vec<Size> {
    Sample::of(recursion, descent).ranked_sizes().into_iter().map(|(_, size)| size).collect()
}

/// A feature, and its value for each call of a sample.
type Column = (Feature, Vec<i64>);

struct Sample<'t> {
    function: &'t Function,
    descent: Descent,
    calls: Vec<Call<'t>>,
    /// A caller and a callee, as indexes into `calls`. The outermost come first.
    edges: Vec<(usize, usize)>,
}

impl<'t> Sample<'t> {
    fn of(recursion: Recursion<'t>, descent: Descent) -> Self {
        let (root, function) = (recursion.root(), recursion.root().function());
        let mut sample = Sample { function, descent, calls: Vec::new(), edges: Vec::new() };
        let mut callers = recursion.calls().filter(|call| !call.is_leaf());
        let outer: Vec<_> = callers.by_ref().take(SAMPLED_CALLERS).collect();
        for caller in outer.into_iter().chain(callers.rev().take(SAMPLED_CALLERS)) {
            let caller = if caller.id == root.id { root } else { caller };
            let callees = recursion.children(caller).take(SAMPLED_CALLEES);
            let callees: Vec<_> =
                callees.filter(|&callee| !is_reordering(caller, callee)).collect();
            let index = sample.calls.len();
            sample.edges.extend((1..=callees.len()).map(|offset| (index, index + offset)));
            sample.calls.push(caller);
            sample.calls.extend(callees);
        }
        sample
    }

    fn column(&self, feature: Feature) -> Option<Column> {
        Some((feature, self.calls.iter().map(|&call| feature.of(call)).collect::<Option<_>>()?))
    }

    /// The sizes that shrink, the likeliest first.
    fn ranked_sizes(&self) -> Vec<(Likelihood, Size)> {
        let count = self.function.params.len().min(MOST_ARGUMENTS);
        let features = (0..count).map(Feature::Integer).chain((0..count).map(Feature::Length));
        let columns: Vec<Column> = features.filter_map(|feature| self.column(feature)).collect();
        let alone = |feature| Size { plus: Some(feature), minus: None, offset: 0 };
        let mut sizes = Vec::new();
        for column @ (feature, values) in &columns {
            if self.shrinks(|call| Some(values[call])) {
                sizes.push((Likelihood::OneArgument, alone(*feature)));
            } else if self.shrinks(|call| values[call].checked_neg()) {
                let offset = values.iter().copied().max().unwrap_or(0);
                let size = Size { plus: None, minus: Some(*feature), offset };
                let facts = &self.function.facts;
                let mut compared = facts.comparisons.iter().flat_map(|it| &it.params);
                let rank = match facts.divides.is_none() || compared.any(|&it| size.uses(it)) {
                    true => Likelihood::CountingUp,
                    false => Likelihood::CountingUpWithoutEnd,
                };
                sizes.push((rank, size));
            }
            sizes.extend(columns.iter().flat_map(|low| self.differences(column, low)));
        }
        let pairs = (0..count).flat_map(|last| (0..last).map(move |first| (first, last)));
        let smaller = pairs.filter_map(|(first, last)| self.column(Feature::Smaller(first, last)));
        let smaller = smaller.filter(|(_, values)| self.shrinks(|call| Some(values[call])));
        sizes.extend(smaller.map(|(feature, _)| (Likelihood::Unlikely, alone(feature))));
        sort_by_key(&mut sizes, |(rank, _)| *rank);
        sizes
    }

    /// Nodes and digits, and the sum of two things that shrink by turns.
    fn further_sizes(&self) -> Vec<Size> {
        let count = self.function.params.len().min(MOST_ARGUMENTS);
        let pairs = || (0..count).flat_map(|last| (0..last).map(move |first| (first, last)));
        let falls = |feature: Feature| self.shrinks(|call| feature.of(self.calls[call]));
        let varies = |feature: Feature| {
            self.calls.iter().any(|&call| feature.of(call) != feature.of(self.calls[0]))
        };
        let is_by_turns = |sum: &Feature| {
            sum.summands().is_some_and(|parts| parts.iter().all(|&it| varies(it) && !falls(it)))
        };
        let sums = [Feature::IntegerSum, Feature::LengthSum, Feature::NodeSum].into_iter();
        let sums: Vec<_> = sums
            .flat_map(|sum| pairs().map(move |(first, last)| sum(first, last)))
            .filter(is_by_turns)
            .collect();
        let alone = (0..count).map(Feature::Nodes).chain(sums.iter().copied());
        let alone = alone.chain((0..count).map(Feature::Digits)).map(|it| (it, None));
        // Two indexes that each run along a list of their own leave this much to do.
        let indexes = sums.iter().filter(|sum| matches!(sum, Feature::IntegerSum(..)));
        let left = indexes.flat_map(|&indexes| {
            pairs().map(move |(first, last)| (Feature::LengthSum(first, last), Some(indexes)))
        });
        let sizes =
            alone.chain(left).map(|(plus, minus)| Size { plus: Some(plus), minus, offset: 0 });
        let shrinks = |size: &Size| {
            let of = |call: usize| size.of(self.calls[call]);
            let mut edges = self
                .edges
                .iter()
                .filter(|it| of(it.0).is_some_and(|it| it > size.stalls_up_to()))
                .peekable();
            edges.peek().is_some()
                && edges.all(|&(caller, callee)| of(callee).is_some() && of(callee) < of(caller))
        };
        sizes.filter(shrinks).collect()
    }

    /// `high` − `low` if that shrinks. A range of integers is given with and without its last item.
    fn differences(&self, (plus, high): &Column, (minus, low): &Column) -> Vec<(Likelihood, Size)> {
        let difference = |call: usize| high[call].checked_sub(low[call]);
        if !self.shrinks(difference) {
            return Vec::new();
        }
        let varies = |values: &[i64]| values.iter().any(|value| *value != values[0]);
        let least = (0..low.len()).filter_map(difference).min().unwrap_or(0);
        let starts_from_integer = matches!(plus, Feature::Integer(_));
        let is_range = starts_from_integer && matches!(minus, Feature::Integer(_));
        let is_last_index = |length: u64| high[0].checked_add(1) == length.try_into().ok();
        let starts_as_whole_list = is_range
            && low[0] == 0
            && self.calls[0].args().filter_map(|it| it.item_count()).any(is_last_index);
        let is_inclusive = is_range
            && (varies(high) || UPPER_ENDS.contains(&&*plus.name(self.function)))
            && (least == -1 || self.splits_inclusively(difference) || starts_as_whole_list);
        let adds_nothing = !varies(low) || !is_inclusive && self.shrinks(|call| Some(high[call]));
        // A search that only ever turns left never moves its lower end.
        let is_named_range = LOWER_ENDS.contains(&&*minus.name(self.function));
        let rank = match least.unsigned_abs().saturating_sub(1) {
            _ if starts_as_whole_list && is_named_range => Likelihood::WholeRange,
            _ if adds_nothing => Likelihood::Unlikely,
            0 if starts_as_whole_list => Likelihood::WholeRange,
            0 => Likelihood::Difference { starts_from_integer },
            distance => Likelihood::DistantDifference { distance, starts_from_integer },
        };
        let size = |is_inclusive| Size {
            plus: Some(*plus),
            minus: Some(*minus),
            offset: i64::from(is_inclusive),
        };
        let mut sizes = vec![(rank, size(is_inclusive))];
        if is_range {
            sizes.push((Likelihood::Unlikely, size(!is_inclusive)));
        }
        sizes
    }

    fn shrinks(&self, size: impl Fn(usize) -> Option<i64>) -> bool {
        let drop = |&(caller, callee): &(usize, usize)| size(caller)?.checked_sub(size(callee)?);
        let is_fine = |edge: &(usize, usize)| {
            // In a mutual recursion, one function may hand the same size to the other.
            let is_own = self.calls[edge.0].function_id() == self.calls[edge.1].function_id();
            let least = i64::from(is_own && self.descent == Descent::Always);
            drop(edge).is_some_and(|drop| drop >= least)
        };
        self.edges.iter().all(is_fine) && self.edges.iter().any(|edge| drop(edge) > Some(0))
    }

    /// Two halves of a range that holds both its ends come to one less than hi − lo.
    fn splits_inclusively(&self, size: impl Fn(usize) -> Option<i64>) -> bool {
        let halves = self.edges.iter().filter(|edge| edge.0 == 0).filter_map(|edge| size(edge.1));
        let [left, right] = halves.collect::<Vec<_>>()[..] else { return false };
        left.checked_add(right).and_then(|sum| sum.checked_add(1)) == size(0)
    }
}
