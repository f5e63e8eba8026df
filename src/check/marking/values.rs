//! Values and output, with what differs only between languages set aside.

use tiny_sort::stable::sort;

use crate::tree::{Call, Value, ValueKind, canonical};

/// The words and numbers of a text, without the signs between them.
pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let pieces = text.split(|character: char| !character.is_alphanumeric() && character != '-');
    pieces.filter(|piece| piece.contains(char::is_alphanumeric))
}

pub(super) fn sorted<'w>(words: impl Iterator<Item = &'w str>) -> Vec<&'w str> {
    let mut words = Vec::from_iter(words);
    sort(&mut words);
    words
}

/// The whole numbers in a text, even those joined to a word as in `13입니다`.
pub(super) fn numbers(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let pieces = text.split(|character: char| !character.is_ascii_digit() && character != '-');
    pieces.filter(|piece| piece.ends_with(|last: char| last.is_ascii_digit()))
}

/// Whether a value is one number or truth value, and so cannot hold lines of output.
pub(super) fn is_scalar(value: Value<'_>) -> bool {
    use ValueKind::{BigInteger, Boolean, Integer, Real};
    matches!(value.kind(), Integer(_) | BigInteger | Real | Boolean(_))
}

/// What a call returned, in the spelling that all languages share.
pub(super) fn result_of(call: Call<'_>) -> Option<String> {
    call.returns().map(|value| canonical(value.text))
}

/// The positions at which two lists of arguments differ.
pub(super) fn differing_positions<T: PartialEq>(expected: &[T], actual: &[T]) -> Vec<usize> {
    (0..expected.len().max(actual.len())).filter(|&at| expected.get(at) != actual.get(at)).collect()
}

/// The positions of two arguments that have changed places, if nothing else differs.
pub(super) fn swapped_positions<T: PartialEq>(expected: &[T], actual: &[T]) -> Option<[usize; 2]> {
    let [first, second] = differing_positions(expected, actual)[..] else { return None };
    let is_swap =
        expected.get(first) == actual.get(second) && expected.get(second) == actual.get(first);
    is_swap.then_some([first, second])
}

/// Whether the words of `part` stand in `text`, one after another.
pub(super) fn has_words(text: &str, part: &str) -> bool {
    let spaced = |text: &str| format!(" {} ", words(text).collect::<Vec<_>>().join(" "));
    spaced(text).contains(&spaced(part))
}

/// A value with the truth values or the quotes of `model`, which may be of another language.
pub(super) fn spelt_like(value: &str, model: &str) -> String {
    let has_only = |text: &str, quote: char| {
        text.contains(quote) && text.chars().all(|it| it == quote || !"\\'\"".contains(it))
    };
    let pairs: &[[&str; 2]] = if !value.contains(['\'', '"']) {
        match words(model).next() {
            Some("true" | "false" | "null" | "undefined") => {
                &[["True", "true"], ["False", "false"]]
            }
            Some("True" | "False" | "None") => &[["true", "True"], ["false", "False"]],
            _ => &[],
        }
    } else if has_only(value, '\'') && has_only(model, '"') {
        &[["'", "\""]]
    } else if has_only(value, '"') && has_only(model, '\'') {
        &[["\"", "'"]]
    } else {
        &[]
    };
    pairs.iter().fold(value.to_owned(), |text, [theirs, ours]| text.replace(theirs, ours))
}

/// Whether a value, or each item of it, is one of just two, so that it may agree with another by chance.
pub(super) fn is_yes_or_no(text: &str) -> bool {
    let is_either = |word: &str| {
        ["true", "false", "yes", "no", "0", "1"].iter().any(|it| word.eq_ignore_ascii_case(it))
    };
    words(text).next().is_some() && words(text).all(is_either)
}

#[cfg(test)]
mod tests {
    use super::spelt_like;

    #[test]
    fn a_value_takes_the_other_spelling_unless_that_would_change_it() {
        assert_eq!(spelt_like("[True,False]", "[false]"), "[true,false]");
        assert_eq!(spelt_like("false", "None"), "False");
        assert_eq!(spelt_like("['a','True']", "[\"b\"]"), "[\"a\",\"True\"]");
        assert_eq!(spelt_like("[\"it's\"]", "['b']"), "[\"it's\"]");
    }
}
