//! Each distinct value of a run once, with its kind.

use rustc_hash::FxHashMap;

use super::{Cut, Value, ValueKind};
use crate::tree::Interner;

/// Equal ids mean equal whole values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ValueId(u32);

impl ValueId {
    /// Values that are not cut are numbered from 0, in the order in which they came.
    pub(in crate::tree) fn index_if_whole(self) -> Option<usize> {
        (self.0 & ValueStore::CUT == 0).then_some(self.0 as usize)
    }
}

/// FNV-1a, because saved digests must be the same on every machine and in every release.
pub(crate) fn digest(text: &str) -> u64 {
    let step = |digest: u64, byte| (digest ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}

#[derive(Default)]
pub(in crate::tree) struct ValueStore {
    texts: Interner,
    /// The kind of each text.
    kinds: Vec<ValueKind>,
    /// For each of the [`ValueStore::INDEXED`] integers, 1 more than its text's number, or 0.
    integers: Vec<u32>,
    /// The texts of those past the end of `integers`, while they are too few to be worth its full size.
    scattered: FxHashMap<usize, u32>,
    cuts: Vec<(u32, Cut)>,
    cut_ids: FxHashMap<(u32, Cut), ValueId>,
}

impl ValueStore {
    /// Marks an id that counts in `cuts`, so that whole values need no second table.
    const CUT: u32 = 1 << 31;

    /// Most values are sizes and indexes, which are found faster by number than by text.
    const INDEXED: std::ops::Range<i64> = -64..1 << 21;
    const FIRST_INDEXED: usize = 1024;
    const MOST_SCATTERED: usize = 1 << 14;

    pub fn intern(&mut self, value: Value<'_>) -> ValueId {
        let is_usual = |&number: &i64| itoa::Buffer::new().format(number) == value.text;
        let text = match value.integer().filter(is_usual) {
            Some(number) => self.intern_integer(number).0,
            None => self.intern_text(value.text, value.kind),
        };
        let Some(cut) = value.cut else { return ValueId(text) };
        *self.cut_ids.entry((text, cut)).or_insert_with(|| {
            self.cuts.push((text, cut));
            ValueId((self.cuts.len() - 1) as u32 | Self::CUT)
        })
    }

    #[inline]
    pub fn intern_integer(&mut self, number: i64) -> ValueId {
        let index = number.wrapping_sub(Self::INDEXED.start) as usize;
        match self.integers.get(index) {
            Some(&known @ 1..) => ValueId(known - 1),
            _ => ValueId(self.intern_unindexed(number, index)),
        }
    }

    fn intern_unindexed(&mut self, number: i64, index: usize) -> u32 {
        let (mut digits, kind) = (itoa::Buffer::new(), ValueKind::Integer(number));
        if !Self::INDEXED.contains(&number) {
            return self.intern_text(digits.format(number), kind);
        } else if let Some(&text) = self.scattered.get(&index) {
            return text;
        }
        let text = self.texts.add(digits.format(number));
        self.kinds.push(kind);
        if self.integers.is_empty() {
            self.integers = vec![0; Self::FIRST_INDEXED];
        }
        if let Some(place) = self.integers.get_mut(index) {
            *place = text + 1;
        } else {
            self.scattered.insert(index, text);
            if self.scattered.len() == Self::MOST_SCATTERED {
                self.index_all();
            }
        }
        text
    }

    fn index_all(&mut self) {
        // A block that is allocated as zeros takes no memory until it is written to.
        let mut all = vec![0; (Self::INDEXED.end - Self::INDEXED.start) as usize];
        all[..self.integers.len()].copy_from_slice(&self.integers);
        for (index, text) in std::mem::take(&mut self.scattered) {
            all[index] = text + 1;
        }
        self.integers = all;
    }

    fn intern_text(&mut self, text: &str, kind: ValueKind) -> u32 {
        let number = self.texts.intern(text);
        if number as usize == self.kinds.len() {
            self.kinds.push(kind);
        }
        number
    }

    /// Interns a whole value, cutting it if it is long.
    pub fn intern_cutting(&mut self, text: &str) -> ValueId {
        let value = Value::new(text);
        if text.len() <= Value::KEPT_COLUMNS || text.chars().count() <= Value::KEPT_COLUMNS {
            return self.intern(value);
        }
        let cut = Cut { length: value.length(), digest: digest(text) };
        self.intern(Value::with_cut(&value.shown(Value::KEPT_COLUMNS), Some(cut)))
    }

    #[inline(always)]
    pub fn get(&self, ValueId(id): ValueId) -> Value<'_> {
        let (text, cut) = if id & Self::CUT == 0 {
            (id, None)
        } else {
            let (text, cut) = self.cuts[(id & !Self::CUT) as usize];
            (text, Some(cut))
        };
        Value { text: self.texts.get(text), cut, kind: self.kinds[text as usize] }
    }

    pub fn bytes(&self) -> usize {
        self.texts.bytes() + self.cuts.len() * 96
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_integer_is_one_value_with_its_digits() {
        let mut values = ValueStore::default();
        for number in [0, -64, -65, 7, 1 << 20, 1 << 21, i64::MIN, i64::MAX] {
            let id = values.intern_integer(number);
            assert_eq!(values.intern_cutting(&number.to_string()), id);
            assert_eq!(values.get(id), Value::new(&number.to_string()));
        }
        for text in ["7n", "007", "-0"] {
            let id = values.intern_cutting(text);
            assert_eq!(values.get(id).text, text);
        }
    }

    #[test]
    fn an_integer_keeps_its_id_when_the_table_grows() {
        let mut values = ValueStore::default();
        let mut ids =
            || Vec::from_iter((0..40_000).map(|number| values.intern_integer(number * 7)));
        let first = ids();
        assert_eq!(ids(), first);
        assert_eq!(values.get(first[39_999]).text, "279993");
    }

    #[test]
    fn cut_values_that_begin_alike_stay_distinct() {
        let mut values = ValueStore::default();
        let [first, second] =
            [1, 2].map(|last| values.intern_cutting(&format!("[{}{last}]", "7,".repeat(500))));
        assert_ne!(first, second);
        assert_eq!(values.get(first).text, values.get(second).text);
        assert_eq!(values.get(first).length(), 501);
        assert_eq!(values.get(first).shown(9), "[7,7,7,…]");
    }
}
