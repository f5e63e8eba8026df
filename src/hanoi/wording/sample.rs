//! The first lines of a list, cut into tokens, and the ways to divide them into moves.

use tiny_sort::stable::{sort, sort_by_key};

use super::is_lone_number;
use super::tokens::{Lexicon, Token, plain_form};
use super::vocabulary::place_by_meaning;

/// The most tokens in one move.
pub(in crate::hanoi) const LONGEST_FORM: usize = 32;

/// Tokens that may be one move: a line, or a stretch of one.
#[derive(Clone, Copy)]
pub(super) struct Record<'s> {
    /// The index of the line in the sample.
    pub line: usize,
    pub text: &'s str,
    pub tokens: &'s [Token],
    pub starts_line: bool,
    pub ends_line: bool,
}

impl<'s> Record<'s> {
    pub fn word(self, index: usize) -> &'s str {
        self.tokens.get(index).map_or("", |token| token.text(self.text))
    }

    /// The word at `index`, or `None` for a slot.
    pub fn fixed_word(self, index: usize) -> Option<&'s str> {
        (!self.tokens[index].is_slot).then(|| plain_form(self.word(index)))
    }

    pub fn form(self) -> impl Iterator<Item = Option<&'s str>> {
        (0..self.tokens.len()).map(move |index| self.fixed_word(index))
    }

    pub fn has_form_of(self, other: Record<'_>) -> bool {
        self.tokens.len() == other.tokens.len() && self.form().eq(other.form())
    }

    pub fn slots(self) -> Vec<usize> {
        (0..self.tokens.len()).filter(|&index| self.tokens[index].is_slot).collect()
    }

    /// The text between two tokens.
    pub fn between(self, first: usize, second: usize) -> &'s str {
        &self.text[self.tokens[first.min(second)].end..self.tokens[first.max(second)].start]
    }

    fn part(self, start: usize, end: usize) -> Record<'s> {
        let (starts_line, ends_line) =
            (self.starts_line && start == 0, self.ends_line && end == self.tokens.len());
        Record { tokens: &self.tokens[start..end], starts_line, ends_line, ..self }
    }

    /// What follows a question of a few words and no numbers, if that could be a move.
    fn after_prompt(self) -> Option<Record<'s>> {
        let length = self.tokens.len();
        let start = (2..length.min(LONGEST_FORM))
            .find(|&index| self.between(index - 1, index).contains([':', '?', '：']))?;
        let is_words = (0..start)
            .all(|index| !self.tokens[index].is_slot || self.word(index).eq_ignore_ascii_case("n"));
        (is_words && length - start > 1).then(|| self.part(start, length))
    }

    /// The record's last `count` tokens, if it has more.
    pub fn tail(self, count: usize) -> Option<Record<'s>> {
        let length = self.tokens.len();
        (length > count).then(|| self.part(length - count, length))
    }
}

pub(super) struct TokenisedLines<'s> {
    lines: &'s [&'s str],
    tokens: Vec<Vec<Token>>,
    pub lexicon: Lexicon,
}

impl<'s> TokenisedLines<'s> {
    /// `phrases` are names that the pegs are known to be among.
    pub fn new(lines: &'s [&'s str], mut phrases: Vec<String>) -> Self {
        sort_by_key(&mut phrases, |phrase| std::cmp::Reverse(phrase.len()));
        let lexicon = Lexicon { phrases, words: Vec::new() };
        let mut sample = TokenisedLines { lines, tokens: vec![Vec::new(); lines.len()], lexicon };
        sample.cut();
        sample.lexicon.words = sample.changing_words();
        if !sample.lexicon.words.is_empty() {
            sample.cut();
        }
        sample
    }

    fn cut(&mut self) {
        for (line, tokens) in self.lines.iter().zip(&mut self.tokens) {
            let is_setting = line
                .trim_start()
                .strip_prefix(['n', 'N'])
                .is_some_and(|rest| rest.trim_start().starts_with('='));
            if !is_lone_number(line) && !is_setting {
                self.lexicon.cut(line, tokens);
            }
        }
    }

    /// Each line that has any tokens. With input from a pipe, the first follows its prompt.
    pub fn whole_lines(&self) -> Vec<Record<'_>> {
        let records = self.lines.iter().zip(&self.tokens).enumerate();
        let mut lines: Vec<Record<'_>> = records
            .filter(|(_, (_, tokens))| !tokens.is_empty())
            .map(|(line, (text, tokens))| Record {
                line,
                text,
                tokens,
                starts_line: true,
                ends_line: true,
            })
            .collect();
        let prompted = lines
            .iter()
            .take(8)
            .enumerate()
            .find_map(|(index, line)| Some((index, line.after_prompt()?)));
        if let Some((index, rest)) = prompted {
            let prompt = &rest.text[..rest.tokens[0].start];
            if lines.iter().filter(|line| line.text.starts_with(prompt)).count() == 1 {
                lines[index] = rest;
            }
        }
        lines
    }

    /// The words that may be pegs: those that change between lines that are otherwise alike.
    fn changing_words(&self) -> Vec<String> {
        let lines = self.whole_lines();
        let middle = lines.len() / 2;
        let pivots = &lines[middle.saturating_sub(1)..lines.len().min(middle + 2)];
        let changing = pivots.iter().map(|&pivot| words_changing_around(pivot, &lines));
        let mut words = changing.max_by_key(Vec::len).unwrap_or_default();
        sort(&mut words);
        let repeated = words.chunk_by(PartialEq::eq).filter(|same| same.len() > 1);
        let mut words: Vec<&str> = repeated.map(|same| same[0]).collect();
        if words.len() < 3 {
            // A single move, or a list on one line, has no other line to be compared with.
            let longest = lines.iter().max_by_key(|line| line.tokens.len());
            let few = lines.iter().filter(|_| lines.len() <= 4).chain(longest);
            let mut all: Vec<&str> = few.flat_map(|line| line.form().flatten()).collect();
            sort(&mut all);
            all.dedup();
            let is_only_names = all.len() == 3 && lines.len() == 1 && lines[0].slots().is_empty();
            words.extend(
                all.iter().filter(|word| is_only_names || place_by_meaning(word).is_some()),
            );
        }
        words.into_iter().map(str::to_owned).collect()
    }

    /// The ways to cut lines that hold several moves each.
    pub fn lists(&self) -> Vec<Vec<Record<'_>>> {
        let lines = self.whole_lines();
        let Some(&longest) = lines.iter().max_by_key(|line| line.tokens.len()) else {
            return Vec::new();
        };
        let length = longest.tokens.len();
        let repeats_after = |&period: &usize| {
            let start = (length - 2 * period) / 2;
            let (first, second) = (start + period, start + 2 * period);
            longest.part(start, first).has_form_of(longest.part(first, second))
        };
        let periods = (2..=LONGEST_FORM.min(length / 2)).filter(repeats_after).take(3);
        let phases = periods.flat_map(|period| (0..period).map(move |phase| (period, phase)));
        phases
            .filter_map(|(period, phase)| {
                let start = (length - 2 * period) / 2 + phase;
                let model = longest.part(start, start + period);
                let records = cut_like(model, &lines, longest.line, start % period);
                (records.len() > 1 && model.slots().len() > 1).then_some(records)
            })
            .collect()
    }
}

/// Every stretch of `lines` with the form of `model`. In line `anchor` they start at `phase`.
fn cut_like<'s>(
    model: Record<'s>,
    lines: &[Record<'s>],
    anchor: usize,
    phase: usize,
) -> Vec<Record<'s>> {
    let period = model.tokens.len();
    let mut records = Vec::new();
    for line in lines {
        let first = if line.line == anchor { phase } else { line.tokens.len() % period };
        let starts =
            (first..).step_by(period).take_while(|start| start + period <= line.tokens.len());
        let stretches = starts.map(|start| line.part(start, start + period));
        let fitting: Vec<_> = stretches.filter(|stretch| stretch.has_form_of(model)).collect();
        if line.line == anchor || fitting.len() * period == line.tokens.len() || fitting.len() > 1 {
            records.extend(fitting);
        }
    }
    records
}

/// Every use of a word in a place where lines like `pivot` differ from it.
fn words_changing_around<'s>(pivot: Record<'s>, lines: &[Record<'s>]) -> Vec<&'s str> {
    let length = pivot.tokens.len();
    let differences = |line: Record<'s>| {
        (0..length).filter(move |&index| line.fixed_word(index) != pivot.fixed_word(index))
    };
    let is_alike =
        |line: &Record<'s>| line.tokens.len() == length && differences(*line).count() <= 3;
    let alike: Vec<Record<'s>> = lines.iter().copied().filter(is_alike).collect();
    let mut positions: Vec<usize> = alike.iter().flat_map(|&line| differences(line)).collect();
    sort(&mut positions);
    positions.dedup();
    let words_at = |position: usize| alike.iter().filter_map(move |line| line.fixed_word(position));
    // A peg is a source in one move and a target in another, which a word like "large" is not.
    let shares_a_word = |&position: &usize| {
        let mut others = positions.iter().filter(|&&other| other != position);
        others.any(|&other| {
            words_at(position)
                .take(16)
                .any(|word| words_at(other).take(16).any(|same| same == word))
        })
    };
    positions.iter().copied().filter(shares_a_word).flat_map(words_at).collect()
}
