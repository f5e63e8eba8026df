//! Other calls of the same function: at other sizes, and with other data of the same kind.

mod data;
mod filling;
mod sequence;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use tiny_sort::stable::sort_by_key;

pub(super) use data::{Data, Second, Setting};
pub(super) use filling::{Filling, grown};
use sequence::{SPACING, Shape};

use crate::analysis::{Feature, Size};
use crate::tree::{Call, Invocation, Literal};

/// An integer with such a name is no index, even if it happens to fit a list.
const AMOUNTS: [&str; 6] = ["amount", "target", "sum", "total", "money", "cap"];

const MOST_ITEMS: usize = 400;
/// A longer path would not be recorded to its end, and so would have no size.
const MOST_NODES: usize = 16;

/// How an argument follows from a size.
#[derive(Clone)]
enum Follows {
    /// `zero` + `direction`·size
    Number {
        zero: BigInt,
        direction: i64,
    },
    /// A sequence of `zero` + size items.
    Sequence {
        zero: i64,
        shape: Shape,
    },
    Digits,
}

/// The arguments that one size sets, by their positions.
type Dial = Vec<(usize, Follows)>;

#[derive(Clone)]
pub(super) struct Inputs {
    pub call: Invocation,
    dials: Vec<Dial>,
    /// The one size is the sum of the dials.
    is_sum: bool,
}

fn integer(arg: &Literal) -> Option<&BigInt> {
    if let Literal::Integer { value, .. } = arg { Some(value) } else { None }
}

impl Inputs {
    /// For a call of the very function whose `sizes` are measured, which made `top`.
    pub fn by_sizes(call: &Invocation, sizes: &[Size], top: Call<'_>) -> Option<Inputs> {
        let mut inputs = Inputs { call: call.clone(), dials: Vec::new(), is_sum: false };
        if let [Size { plus: Some(sum), .. }] = sizes
            && let Some(parts) = sum.summands()
        {
            let dial = |part: Feature| inputs.dial(part, part.of(top)?, top);
            let dials = parts.into_iter().map(dial).collect::<Option<_>>()?;
            return Some(Inputs { dials, is_sum: true, ..inputs });
        }
        let dial = |size: &Size| match (size.plus, size.minus) {
            (Some(plus), _) => inputs.dial(plus, size.of(top)?, top),
            (None, Some(Feature::Integer(at))) => {
                let zero = integer(call.args.get(at)?)? + size.of(top)?;
                Some(vec![(at, Follows::Number { zero, direction: -1 })])
            }
            _ => None,
        };
        inputs.dials = sizes.iter().map(dial).collect::<Option<_>>()?;
        inputs.share_out_sequences();
        Some(inputs)
    }

    /// For a call of a wrapper, whose sizes are taken to be its sequences, or else its first integers.
    pub fn by_guess(call: &Invocation, count: usize) -> Option<Inputs> {
        let mut inputs = Inputs { call: call.clone(), dials: Vec::new(), is_sum: false };
        let mut sequences: Vec<(usize, usize)> = Vec::from_iter(
            call.args.iter().enumerate().filter_map(|(at, arg)| Some((at, sequence::length(arg)?))),
        );
        sort_by_key(&mut sequences, |&(_, length)| std::cmp::Reverse(length));
        sequences.retain(|&(at, length)| length > 0 && sequence::shape(&call.args[at]).is_some());
        let numbers = (0..call.args.len()).filter(|&at| integer(&call.args[at]).is_some());
        let numbers =
            numbers.map(|at| vec![(at, Follows::Number { zero: 0.into(), direction: 1 })]);
        let lists = sequences.iter().map(|&(_, length)| inputs.around(length, length as i64, None));
        inputs.dials = lists.chain(numbers).take(count).collect();
        inputs.share_out_sequences();
        (inputs.dials.len() == count).then_some(inputs)
    }

    /// The same inputs, with every list of the first dial read as a binary tree.
    pub fn of_trees(mut self) -> Inputs {
        for (_, follows) in self.dials.iter_mut().flatten() {
            if let Follows::Sequence { shape, .. } = follows {
                *shape = Shape::Tree;
            }
        }
        self
    }

    /// Two sizes that start out equal each claim both sequences, and must take one each.
    fn share_out_sequences(&mut self) {
        let [first, second] = &mut self.dials[..] else { return };
        let in_both: Vec<usize> = Vec::from_iter(
            first.iter().map(|it| it.0).filter(|at| second.iter().any(|it| it.0 == *at)),
        );
        let is_list = |at: &&usize| sequence::length(&self.call.args[**at]).is_some();
        let (lists, numbers): (Vec<&usize>, Vec<&usize>) = in_both.iter().partition(is_list);
        for shared in [lists, numbers] {
            let (ours, theirs) = shared.split_at(shared.len().div_ceil(2));
            first.retain(|it| !theirs.contains(&&it.0));
            second.retain(|it| !ours.contains(&&it.0));
        }
    }

    fn dial(&self, feature: Feature, size: i64, top: Call<'_>) -> Option<Dial> {
        let (args, at) = (&self.call.args, feature.positions()[0]);
        match (feature, args.get(at)) {
            (Feature::Digits(_), Some(Literal::Integer { value, .. })) => {
                let is_as_long =
                    |other: &BigInt| other.to_string().len() == value.to_string().len();
                let all = (0..args.len()).filter(|&it| integer(&args[it]).is_some_and(is_as_long));
                Some(all.map(|it| (it, Follows::Digits)).collect())
            }
            (Feature::Nodes(_), Some(Literal::List(items))) => {
                let is_list = top.arg(at)?.kind() == crate::tree::ValueKind::LinkedList;
                let shape = if is_list { Shape::Flat } else { Shape::Tree };
                let is_alike = |&other: &usize| {
                    other == at
                        || sequence::length(&args[other]) == Some(items.len())
                            && top.arg(other).is_some_and(|it| it.node_count() > Some(0))
                };
                let all = (0..args.len()).filter(is_alike);
                Some(all.map(|it| (it, Follows::Sequence { zero: 0, shape })).collect())
            }
            (Feature::Length(_), Some(arg)) => {
                let length = sequence::items(arg).len();
                sequence::shape(arg).map(|_| self.around(length, size, Some(at)))
            }
            (Feature::Integer(_), arg) => {
                let value = match arg
                    .filter(|arg| !matches!(arg, Literal::Omitted | Literal::Null { .. }))
                {
                    Some(arg) => integer(arg)?.clone(),
                    // A default such as `hi = len(items) - 1` follows its list.
                    None => feature.of(top)?.into(),
                };
                let name = top.function().params.get(at)?.to_lowercase();
                let reaches = |length: &usize| {
                    let spare = value.to_i64().map(|value| *length as i64 - value);
                    spare.is_some_and(|it| (0..=1).contains(&it) && *length > 0)
                        && !AMOUNTS.iter().any(|word| name.contains(word))
                };
                match args.iter().filter_map(sequence::length).filter(reaches).min() {
                    Some(length) => Some(self.around(length, size, Some(at))),
                    None => arg
                        .map(|_| vec![(at, Follows::Number { zero: value - size, direction: 1 })]),
                }
            }
            _ => None,
        }
    }

    /// The sequences of this length, and the integers that are their length or their last index.
    fn around(&self, length: usize, size: i64, measured: Option<usize>) -> Dial {
        let args = &self.call.args;
        let has_end = measured.is_some_and(|at| args.get(at).and_then(integer).is_some());
        let follows = |(at, arg): (usize, &Literal)| {
            let is_measured = measured == Some(at);
            if let Some(value) = integer(arg) {
                let short = length as i64 - value.to_i64()?;
                let is_length = short == 0 && length > 1 || short == 1 && length > 2 && !has_end;
                let number = Follows::Number { zero: value - size, direction: 1 };
                return (is_measured || is_length).then_some((at, number));
            }
            let shape = sequence::shape(arg)?;
            // A table often has one place more than there are items.
            let is_table = sequence::is_blank(arg) && sequence::length(arg) == Some(length + 1);
            let zero = length as i64 + i64::from(is_table && !is_measured) - size;
            let is_alike = is_measured || is_table || sequence::length(arg) == Some(length);
            is_alike.then_some((at, Follows::Sequence { zero, shape }))
        };
        args.iter().enumerate().filter_map(follows).collect()
    }

    fn sequences(&self) -> impl Iterator<Item = (&Literal, Shape)> {
        self.dials.iter().flatten().filter_map(|(at, follows)| match follows {
            Follows::Sequence { shape, .. } => Some((&self.call.args[*at], *shape)),
            _ => None,
        })
    }

    pub fn sequence_count(&self) -> usize {
        self.sequences().count()
    }

    /// Whether other orders of the items can be tried, as a search for a worst case must.
    pub fn can_reorder(&self) -> bool {
        self.sequence_count() > 0 && !self.has_square()
    }

    pub fn has_square(&self) -> bool {
        self.sequences().any(|(_, shape)| shape == Shape::Square)
    }

    pub fn has_repeats(&self) -> bool {
        self.sequences().any(|(arg, _)| sequence::has_repeats(arg))
    }

    /// Whether two lists hold the same items in different orders, as two traversals of a tree do.
    pub fn has_same_items(&self) -> bool {
        let lists = self.sequences().filter(|(arg, _)| matches!(arg, Literal::List(_)));
        let [first, second] = &Vec::from_iter(lists.map(|(arg, _)| sequence::items(arg)))[..]
        else {
            return false;
        };
        first != second && first.iter().all(|item| second.contains(item))
    }

    pub fn is_sorted(&self) -> bool {
        self.sequences().all(|(arg, shape)| shape == Shape::Flat && sequence::is_sorted(arg))
    }

    /// The arguments that no size sets, apart from those at the `measured` positions.
    pub fn others(&self, measured: impl Fn(usize) -> bool) -> Vec<usize> {
        let is_free =
            |&at: &usize| !measured(at) && self.dials.iter().flatten().all(|it| it.0 != at);
        (0..self.call.args.len()).filter(is_free).collect()
    }

    /// Whether the argument could be an item of the sequences, as a target is.
    pub fn is_like_an_item(&self, at: usize) -> bool {
        let kind = |arg: &Literal| match arg {
            Literal::Integer { .. } => Some(0),
            Literal::Text(_) | Literal::SingleQuoted(_) if sequence::length(arg).is_none() => {
                Some(1)
            }
            _ => None,
        };
        let item = self.sequences().next().map(|(arg, _)| sequence::item(arg, 1, 1));
        item.is_some_and(|item| kind(&item) == kind(&self.call.args[at]))
    }

    /// `None` if the size is too small or too large to be made.
    pub fn at(&self, sizes: &[i64], data: &Data) -> Option<Invocation> {
        let halves = [(sizes[0] + 1) / 2, sizes[0] / 2];
        let sizes = if self.is_sum { &halves } else { sizes };
        let has_target = data.setting.is_some_and(|(at, _)| self.is_like_an_item(at));
        let scale = data.item_scale * if has_target { SPACING } else { 1 };
        let (mut call, mut sequences_made, mut longest) = (self.call.clone(), 0, 0);
        for (dial, &size) in self.dials.iter().zip(sizes) {
            for (at, follows) in dial {
                let old = &self.call.args[*at];
                call.args[*at] = match follows {
                    Follows::Number { zero, direction } => {
                        let value = zero + size * direction;
                        Literal::integer(
                            Some(value).filter(|it| *direction > 0 || *it >= 0.into())?,
                        )
                    }
                    Follows::Digits => {
                        let digits = "98765".chars().cycle().skip(*at).take(size.try_into().ok()?);
                        Literal::integer(digits.collect::<String>().parse::<BigInt>().ok()?)
                    }
                    Follows::Sequence { zero, shape } => {
                        let most = if *shape == Shape::Tree { MOST_NODES } else { MOST_ITEMS };
                        let length = usize::try_from(zero + size).ok().filter(|&it| it <= most)?;
                        let ranks = data.ranks.clone().filter(|ranks| ranks.len() == length);
                        let mut ranks = ranks.unwrap_or_else(|| data.filling.ranks(length));
                        if data.second == Second::Reversed && sequences_made % 2 == 1 {
                            ranks.reverse();
                        }
                        let rank = |it: usize| match data.second {
                            Second::Disjoint => 2 * it - 1 + sequences_made % 2,
                            Second::Alike | Second::Reversed => it,
                        };
                        let item = |it| sequence::item(old, rank(it), scale);
                        let new = sequence::refilled(old, *shape, &ranks, item);
                        (sequences_made, longest) =
                            (sequences_made + 1, longest.max(length as i64));
                        new
                    }
                };
            }
        }
        if let Some((at, setting)) = data.setting {
            call.args[at] = self.set(&self.call.args[at], setting, scale, longest)?;
        }
        Some(call)
    }

    fn set(&self, old: &Literal, setting: Setting, scale: i64, length: i64) -> Option<Literal> {
        let item = |rank: usize| Some(sequence::item(self.sequences().next()?.0, rank, scale));
        Some(match (setting, old) {
            (Setting::Number(number), Literal::Integer { .. }) => Literal::integer(number),
            (Setting::More(more), Literal::Integer { value, .. }) => Literal::integer(value + more),
            (Setting::More(_), Literal::Boolean { value, .. }) => Literal::boolean(!value),
            (Setting::Item(rank), _) => item(rank)?,
            (Setting::Between(rank), Literal::Integer { .. }) => {
                Literal::integer(rank as i64 * scale + scale / 2)
            }
            (Setting::Huge(times), Literal::Integer { .. }) => {
                Literal::integer(times * scale * length * (length + 1) + 1)
            }
            (Setting::Huge(_), _) => Literal::SingleQuoted("~".to_owned()),
            (Setting::OtherItems, _) if sequence::shape(old) == Some(Shape::Flat) => {
                let length = sequence::length(old).filter(|&it| it > 1)?;
                let ranks = Filling::Descending.ranks(length + 1);
                sequence::refilled(old, Shape::Flat, &ranks, |rank| sequence::item(old, rank, 1))
            }
            _ => return None,
        })
    }
}

/// For a run too small to show its size: the sequences made longer, and then each small or
/// empty argument larger.
pub(super) fn larger_calls(call: &Invocation) -> Vec<Invocation> {
    let lists = Inputs::by_guess(call, 1).filter(Inputs::can_reorder);
    let longer = lists.iter().flat_map(|list| {
        let sorted = [15, 12].map(|size| (size, Filling::Ascending));
        let others = [(6, Filling::Shuffled(0)), (6, Filling::Mirrored)];
        sorted
            .into_iter()
            .filter(|_| list.is_sorted())
            .chain(others)
            .map(|(size, filling)| list.at(&[size], &Data::of(filling)))
    });
    let grown = call.args.iter().enumerate().map(|(at, arg)| {
        let mut call = call.clone();
        call.args[at] = match arg {
            Literal::Integer { value, .. } if *value < 5.into() => Literal::integer(5),
            Literal::List(items) if items.is_empty() => {
                Literal::List([4, 6, 2, 5, 1, 3].map(Literal::integer).into())
            }
            _ => return None,
        };
        Some(call)
    });
    longer.chain(grown).flatten().collect()
}

/// The call that a whole program made, as `--call` would be given it.
pub(super) fn call_like(call: Call<'_>, size: Option<Size>) -> Option<Invocation> {
    let end = size.and_then(|size| usize::try_from(size.plus?.of(call)?).ok());
    let text = |(arg, param): (crate::tree::Value<'_>, &String)| {
        if arg.node_count() > Some(0) {
            let keys = call.frame()?.entry()?.get(param)?.linked()?.by_levels();
            let keys: Vec<_> = keys.into_iter().map(|key| key.unwrap_or("null")).collect();
            return Some(format!("[{}]", keys.join(",")));
        } else if arg.kind() != crate::tree::ValueKind::List {
            return Some(arg.text.to_owned());
        }
        // An array often has room to spare, beyond the end that the size gives.
        let mut items: Vec<_> = arg.items().map(|item| item.text).collect();
        let used = end.map(|end| end + size.map_or(0, |it| it.offset as usize));
        if let Some(used) =
            used.filter(|&it| it > 0 && it < items.len() && items[it..].iter().all(|it| *it == "0"))
        {
            items.truncate(used);
        }
        Some(format!("[{}]", items.join(",")))
    };
    let args: Vec<String> =
        call.args().zip(&call.function().params).map(text).collect::<Option<_>>()?;
    Invocation::parse(&format!("{}({})", call.function().name, args.join(","))).ok()
}
