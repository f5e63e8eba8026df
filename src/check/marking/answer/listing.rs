//! Puts into words how one list of lines or items differs from another.

use super::items::{Surplus, Unpaired};
use crate::check::marking::Mistake;
use crate::check::marking::wording::{around_difference, quoted};
use crate::text::{Lang, counted, grouped, tr};

const NAMED_ITEMS: usize = 3;

impl Surplus {
    fn named(&self, lang: Lang) -> String {
        let name = |(_, item): &(u64, String)| match item.as_str() {
            "" => tr!(lang, "a blank line", "빈 줄"),
            _ => quoted(item),
        };
        let names: Vec<String> = self.examples.iter().take(NAMED_ITEMS).map(name).collect();
        let (more, names) = (self.count - names.len(), names.join(", "));
        match (more, grouped(more)) {
            (0, _) => names,
            (_, more) => tr!(lang, "{names} and {more} more", "{names} 외 {more}개"),
        }
    }
}

impl Unpaired {
    pub fn describe(&self, lang: Lang) -> (Mistake, String) {
        let whole = match self.are_lines {
            true => lang.pick("The output", "출력"),
            false => lang.pick("The result", "결과"),
        };
        let (missing, extra) = (self.missing.named(lang), self.extra.named(lang));
        let lacks =
            tr!(lang, "{whole} lacks {missing}.", "{whole}에 빠진 것이 있습니다: {missing}.");
        let whole = if self.missing.count > 0 { lang.pick("It", whole) } else { whole };
        let has = if self.extra.is_repeat {
            tr!(
                lang,
                "{whole} has too many: {extra}.",
                "{whole}에 더 들어간 것이 있습니다: {extra}."
            )
        } else {
            tr!(
                lang,
                "{whole} should not have {extra}.",
                "{whole}에 없어야 할 것이 있습니다: {extra}."
            )
        };
        let (mistake, sentence) = match (self.missing.count, self.extra.count) {
            (_, 0) => (Mistake::MissingOutput, lacks),
            (0, _) => (Mistake::ExtraOutput, has),
            _ => (Mistake::WrongOutput, format!("{lacks} {has}")),
        };
        (if self.are_lines { mistake } else { Mistake::WrongResult }, sentence)
    }
}

/// The first item at which a long result differs. `place` is counted from 1.
pub(super) fn describe_item(place: usize, items: [Option<&str>; 2], lang: Lang) -> String {
    let (before, count, place) = (counted(place - 1, "item"), grouped(place - 1), grouped(place));
    match items {
        [Some(expected), Some(actual)] => {
            let [expected, actual] = around_difference(expected, actual, lang);
            tr!(
                lang,
                "Item {place} of the result is {actual}, and should be {expected}.",
                "결과의 {place}번째 항목이 {actual}인데, 맞는 값은 {expected}입니다."
            )
        }
        [Some(expected), None] => {
            let expected = quoted(expected);
            tr!(
                lang,
                "The result ends after {before}, and should go on with {expected}.",
                "결과가 항목 {count}개에서 끝납니다. 그다음에 올 값은 {expected}입니다."
            )
        }
        [None, actual] => {
            let actual = quoted(actual.unwrap_or_default());
            tr!(
                lang,
                "The result should end after {before}, but goes on with {actual}.",
                "결과는 항목 {count}개에서 끝나야 하는데, 그 뒤에 {actual} 값이 더 있습니다."
            )
        }
    }
}
