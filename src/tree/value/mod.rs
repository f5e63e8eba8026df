//! Arguments and results: the text that shows each one, and what kind of value it is.
//!
//! Saved traces and snapshots hold only the text, so the kind is read from it, here and nowhere else.

mod canonical;
mod kind;
mod scan;
mod store;

use std::borrow::Cow;

use num_bigint::BigInt;

use crate::text::{clip, printable};
pub(crate) use canonical::canonical;
pub(crate) use kind::{ValueKind, is_null_word};
pub(super) use scan::compact;
pub(crate) use scan::length_before;
pub(super) use store::ValueStore;
pub(crate) use store::{ValueId, digest};

/// What is known of a value whose text was cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cut {
    /// Its items if it is a container, its nodes if it is a linked list or a tree, else its characters.
    pub length: u64,
    /// Tells apart values that begin alike. Digests from different languages are not comparable.
    pub digest: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Value<'t> {
    pub text: &'t str,
    /// Present when `text` is not all of it.
    pub cut: Option<Cut>,
    kind: ValueKind,
}

impl<'t> Value<'t> {
    /// Longer text is cut when it is stored. This is enough for the 302 digits of 2¹⁰⁰⁰.
    pub const KEPT_COLUMNS: usize = 400;

    pub fn new(text: &'t str) -> Self {
        Value::with_cut(text, None)
    }

    pub fn with_cut(text: &'t str, cut: Option<Cut>) -> Self {
        Value { text, cut, kind: ValueKind::of(text) }
    }

    pub fn kind(self) -> ValueKind {
        self.kind
    }

    /// An integer that fits 64 bits.
    pub fn integer(self) -> Option<i64> {
        if let ValueKind::Integer(number) = self.kind { Some(number) } else { None }
    }

    /// An integer of any size, unless its digits were cut short.
    pub fn big_integer(self) -> Option<BigInt> {
        match self.kind {
            ValueKind::Integer(number) => Some(number.into()),
            ValueKind::BigInteger => kind::integer_digits(self.text)?.parse().ok(),
            _ => None,
        }
    }

    pub fn is_null(self) -> bool {
        self.kind == ValueKind::Null
    }

    pub fn is_container(self) -> bool {
        matches!(self.kind, ValueKind::List | ValueKind::Set | ValueKind::Map)
    }

    /// The text, safe to print, in at most `columns`. A shortened list keeps its closing bracket.
    pub fn shown(self, columns: usize) -> Cow<'t, str> {
        let text = printable(self.text);
        let Cow::Owned(start) = clip(&text, columns) else { return text };
        let bracket = text.chars().next_back().filter(|_| self.is_container());
        match bracket.zip(start.rfind(',')) {
            Some((bracket, comma)) => {
                let kept = clip(&start[..=comma], columns.saturating_sub(2));
                Cow::Owned(format!("{}…{bracket}", kept.trim_end_matches('…')))
            }
            None => Cow::Owned(start),
        }
    }

    /// A string's characters, if all languages count them alike: plain ASCII, with no escape.
    pub fn plain_text(self) -> Option<&'t str> {
        Some(self.unquoted()).filter(|text| text.is_ascii() && !text.contains('\\'))
    }

    /// The number of items of a container such as `[1,[2,3]]`, or of characters of anything else.
    pub fn length(self) -> u64 {
        match self.cut {
            Some(cut) => cut.length,
            None if self.is_container() => scan::split(self.inside()).count() as u64,
            None if self.kind == ValueKind::Text => scan::unescaped_length(self.inside()),
            None => self.text.chars().count() as u64,
        }
    }

    /// The length of a container or a string. Other values have none that could be a problem's size.
    pub fn item_count(self) -> Option<u64> {
        (self.is_container() || self.kind == ValueKind::Text).then(|| self.length())
    }

    /// The nodes of a tree or a linked list. Null is an empty one. One that was not seen to its end
    /// has the length 0, and no count.
    pub fn node_count(self) -> Option<u64> {
        match self.kind {
            ValueKind::Null => Some(0),
            ValueKind::Record | ValueKind::LinkedList => {
                Some(self.cut?.length).filter(|&it| it > 0)
            }
            _ => None,
        }
    }

    /// The items of a container, as far as its text shows them. Other values have none.
    pub fn items(self) -> impl Iterator<Item = Value<'t>> {
        let inside = if self.is_container() { self.inside() } else { "" };
        scan::split(inside).filter(|item| *item != "…").map(Value::new)
    }

    /// The fields of a record, if its text shows all of them.
    pub fn fields(self) -> Option<Vec<&'t str>> {
        let text = Some(self.text).filter(|_| self.kind == ValueKind::Record)?;
        let fields: Vec<&str> =
            scan::split(&text[text.find(['(', '{'])? + 1..text.len() - 1]).collect();
        (!fields.contains(&"…")).then_some(fields)
    }

    /// The keys and the values of a map, as far as its text shows them.
    pub fn entries(self) -> impl Iterator<Item = (Value<'t>, Value<'t>)> {
        self.items().filter_map(|entry| {
            let (key, rest) = entry.text.split_at(length_before(entry.text, &[':'])?);
            Some((Value::new(key), Value::new(rest.strip_prefix(':')?.trim_start())))
        })
    }

    /// The text of a string or a character without its quotes, and any other text as it is.
    pub fn unquoted(self) -> &'t str {
        if self.kind == ValueKind::Text { self.inside() } else { self.text }
    }

    /// What stands between the brackets or the quotes. A string that was cut has no closing quote.
    fn inside(self) -> &'t str {
        let (opening, rest) = self.text.split_at(1);
        if self.is_container() {
            &rest[..rest.len() - 1]
        } else {
            rest.strip_suffix(opening).unwrap_or(rest)
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn lengths_count_items_or_characters() {
        let texts = ["[]", "[1,[2,3],\"a,b\"]", "(1,)", "\"a\\\"b\"", "원판"];
        assert_eq!(texts.map(|text| Value::new(text).length()), [0, 3, 1, 3, 2]);
    }

    #[test]
    fn items_are_typed_values_too() {
        let kinds: Vec<_> = Value::new("[1,'a,b',[2],None,…]").items().map(Value::kind).collect();
        let expected = [ValueKind::Integer(1), ValueKind::Text, ValueKind::List, ValueKind::Null];
        assert_eq!(kinds, expected);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2048))]

        #[test]
        fn any_text_is_some_value(text in r#"[-0-9na가…→,:"'\\\[\](){} ]{0,8}"#) {
            let value = Value::new(&text);
            prop_assert!(value.items().count() as u64 <= value.length());
            prop_assert!(text.contains(value.unquoted()));
            prop_assert!(value.integer().is_none() || value.big_integer().is_some());
        }
    }
}
