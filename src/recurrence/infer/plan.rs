//! Which further calls to make. Each list goes to one process, so there are few of them.

use tiny_sort::stable::sort_by_key;

use super::inputs::{Data, Filling, Inputs, Second, Setting, grown};
use super::runs::{Probe, Purpose};
use super::worst::SMALL_SIZES;
use crate::tree::Literal;

const LARGER_SIZES: [i64; 7] = [11, 12, 16, 21, 32, 50, 64];
/// These tell ⌊n/10⌋ and ⌊9n/10⌋ from their neighbours.
const LARGEST_SIZES: [i64; 4] = [99, 100, 128, 333];

pub(super) struct Plan {
    pub inputs: Inputs,
    /// The positions of the arguments that are no part of a size.
    pub others: Vec<usize>,
    /// The largest size of a base case.
    pub lowest: i64,
    /// Searching a sorted list needs it sorted.
    pub keeps_order: bool,
    pub allows_repeats: bool,
    pub has_loops: bool,
}

impl Plan {
    pub fn probe(&self, sizes: &[i64], data: Data, purpose: Purpose) -> Option<Probe> {
        let (call, size) = (self.inputs.at(sizes, &data)?, sizes.iter().copied().max()?);
        Some(Probe { call, purpose, size, data })
    }

    fn with(&self, size: i64, data: Data) -> Option<Probe> {
        let purpose = if data.setting.is_some() { Purpose::Varied } else { Purpose::Plain };
        self.probe(&[size], data, purpose)
    }

    fn usual(&self) -> Data {
        Data::of(match (self.keeps_order, self.allows_repeats) {
            (true, _) => Filling::Ascending,
            (false, true) => Filling::Mirrored,
            (false, false) => Filling::Shuffled(0),
        })
    }

    pub fn at_sizes(&self, sizes: impl IntoIterator<Item = i64>) -> Vec<Probe> {
        sizes.into_iter().filter_map(|size| self.with(size, self.usual())).collect()
    }

    /// Sorted items come first, so that they are the example wherever the order does not matter.
    fn orders(&self) -> Vec<Data> {
        let mut fillings = vec![Filling::Ascending];
        if self.inputs.can_reorder() && !self.keeps_order {
            fillings.extend([Filling::Descending, Filling::Shuffled(0), Filling::Shuffled(1)]);
            fillings.extend(
                self.allows_repeats
                    .then_some([Filling::Mirrored, Filling::Equal])
                    .into_iter()
                    .flatten(),
            );
        }
        let with = |second| {
            (self.inputs.sequence_count() > 1)
                .then(|| Data { second, ..Data::of(Filling::Ascending) })
        };
        let reversed = with(Second::Reversed).filter(|_| self.has_loops);
        let alike = fillings.into_iter().map(Data::of);
        let disjoint = with(Second::Disjoint).filter(|_| !self.inputs.has_same_items());
        disjoint.into_iter().chain(alike).chain(reversed).collect()
    }

    /// Each setting of each other argument. A target is made too large, too small and present.
    fn settings(&self, size: i64) -> Vec<(usize, Setting)> {
        let middle = size.unsigned_abs() as usize;
        let of = |&at: &usize| {
            let settings = match &self.inputs.call.args[at] {
                _ if self.inputs.is_like_an_item(at) => {
                    let items = [1, middle.div_ceil(2), middle / 2 + 1, middle].map(Setting::Item);
                    [
                        &[Setting::Huge(1), Setting::Number(0), Setting::Between(middle / 2)],
                        &items[..],
                    ]
                    .concat()
                }
                Literal::Boolean { .. } => vec![Setting::More(1)],
                _ => vec![Setting::Number(0)],
            };
            settings.into_iter().map(move |setting| (at, setting))
        };
        self.others.iter().flat_map(of).collect()
    }

    fn extremes(&self) -> Vec<Data> {
        let of = |&at: &usize| match &self.inputs.call.args[at] {
            _ if self.inputs.is_like_an_item(at) => (at, Setting::Huge(2)),
            Literal::Integer { .. } => (at, Setting::More(7)),
            _ => (at, Setting::OtherItems),
        };
        let settings = self.others.iter().map(|at| Data { setting: Some(of(at)), ..self.usual() });
        settings.chain([Data { item_scale: 3, ..self.usual() }]).collect()
    }

    /// A few sizes, and at one of them every kind of other data.
    pub fn first_look(&self, is_costly: bool) -> Vec<Probe> {
        let middling = (self.lowest + 3).max(4);
        let mut probes = self.at_sizes([middling]);
        if is_costly {
            let other = self.orders().pop().filter(|_| self.inputs.can_reorder());
            probes.extend(other.and_then(|data| self.with(middling, data)));
            probes.extend(self.at_sizes([2, 4, 8].map(|more| middling + more)));
            return probes;
        }
        let settings = self
            .settings(middling)
            .into_iter()
            .map(|it| Data { setting: Some(it), ..self.usual() });
        probes.extend(
            self.orders().into_iter().chain(settings).filter_map(|data| self.with(middling, data)),
        );
        probes.extend(
            self.extremes()
                .into_iter()
                .filter_map(|it| self.probe(&[middling], it, Purpose::Extreme)),
        );
        // A base case may fail when it is called by itself, so the smallest come last.
        probes.extend(self.at_sizes((middling + 1..=middling + 4).chain((1..middling).rev())));
        probes
    }

    /// `calls` is what a call of about the size 8 makes.
    pub fn larger_sizes(&self, calls: u64) -> Vec<i64> {
        let is_light = self.inputs.sequence_count() == 0 && calls < 20 && !self.has_loops;
        let most = match calls {
            0..20 => LARGER_SIZES.len(),
            20..60 => 5,
            60..400 => 3,
            _ => 0,
        };
        [&LARGER_SIZES[..most], if is_light { &LARGEST_SIZES } else { &[] }].concat()
    }

    /// Calls that may reach a guard against a bad argument, or a branch for equal items.
    pub fn for_coverage(&self) -> Vec<Probe> {
        let middling = (self.lowest + 3).max(4);
        let equal = [Filling::Equal, Filling::Mirrored].map(|it| self.with(middling, Data::of(it)));
        let numbers =
            self.others.iter().flat_map(|&at| [1, -1].map(|it| Some((at, Setting::Number(it)))));
        let odd = numbers.map(|setting| (middling, Data { setting, ..self.usual() }));
        let odd = [0, -1].map(|size| (size, self.usual())).into_iter().chain(odd);
        let odd = odd.map(|(size, data)| self.probe(&[size], data, Purpose::Coverage));
        equal.into_iter().chain(odd).flatten().collect()
    }

    /// Every kind of data that may be the worst or the best, at sizes small enough to try them all.
    /// `calls` is what a call of about the size 8 makes.
    pub fn contest(&self, calls: u64) -> Vec<Probe> {
        let is_light = calls < if self.others.is_empty() { 60 } else { 20 };
        let sizes: &[i64] = if is_light { &[SMALL_SIZES - 1, SMALL_SIZES] } else { &[4, 5] };
        let special = Filling::special()
            .into_iter()
            .filter(|_| self.inputs.can_reorder() && !self.keeps_order && is_light);
        let mut probes = Vec::new();
        for &size in sizes {
            let settings = self.settings(size).into_iter().map(Some).chain([None]);
            let orders = self.orders().into_iter().take(if is_light { 8 } else { 2 });
            let all = settings
                .flat_map(|setting| orders.clone().map(move |data| Data { setting, ..data }));
            probes.extend(
                all.chain(special.clone().map(Data::of)).filter_map(|data| self.with(size, data)),
            );
        }
        probes
    }

    /// The winners of the contest at every size. Each order that is one item more than a short one of the
    /// worst is tried too, in case a worse one was missed.
    pub fn finals(&self, winners: &[Data], calls: u64) -> Vec<Probe> {
        let small = 1..=SMALL_SIZES.max(self.lowest + 7);
        let larger =
            [12, 16, 32].into_iter().filter(|size| self.larger_sizes(calls).contains(size));
        let mut probes = Vec::new();
        for size in small.chain(larger) {
            probes.extend(winners.iter().filter_map(|data| self.with(size, data.clone())));
            // Sorted items may lose narrowly in a short list, and still be the worst in a long one.
            if size > SMALL_SIZES
                && self.has_loops
                && self.inputs.can_reorder()
                && !self.keeps_order
            {
                let sorted = [Filling::Ascending, Filling::Descending].map(Data::of);
                probes.extend(sorted.into_iter().filter_map(|data| self.with(size, data)));
            }
            let worst = winners.first().filter(|_| (3..=5).contains(&size) && calls < 20);
            if let Some(worst) = worst.filter(|_| self.inputs.can_reorder() && !self.keeps_order) {
                let orders = grown(&worst.filling.ranks(size as usize - 1)).into_iter();
                probes.extend(
                    orders.filter_map(|it| {
                        self.with(size, Data { ranks: Some(it), ..worst.clone() })
                    }),
                );
            }
        }
        // A position in the list may not fit the smallest sizes, and a failure ends the process.
        sort_by_key(&mut probes, |probe| probe.size < 3 && calls < 20);
        probes
    }

    /// `own` is the subject's pair of sizes, whose order is kept since k may not pass n in a binomial.
    pub fn pairs(&self, own: [i64; 2]) -> Vec<Probe> {
        let pairs = [
            [4, 3],
            [3, 4],
            [3, 3],
            [5, 2],
            [2, 5],
            [4, 4],
            [5, 3],
            [3, 5],
            [6, 2],
            [2, 6],
            [6, 3],
        ];
        let is_alike =
            |pair: &[i64; 2]| own[0] == own[1] || (pair[0] < pair[1]) == (own[0] < own[1]);
        let orders: Vec<_> = self.orders().into_iter().take(2).collect();
        let of = |pair: [i64; 2]| {
            orders.iter().filter_map(move |data| self.probe(&pair, data.clone(), Purpose::Plain))
        };
        pairs.into_iter().filter(is_alike).flat_map(of).collect()
    }

    /// The data that leaves a memoised function the most subproblems, with every size the same.
    pub fn for_table(&self, size: i64) -> Option<Probe> {
        let data = self.orders().into_iter().next()?;
        self.probe(&[size, size], data, Purpose::Plain)
    }
}
