//! Tries every reading of a sample, and takes the one that makes most sense.

use tiny_sort::stable::{sort, sort_by, sort_by_key};

use super::Wording;
use super::reading::{Reading, Roles};
use super::sample::{LONGEST_FORM, Record, TokenisedLines};

use super::vocabulary::is_peg;
use crate::hanoi::Move;
use crate::text::Message;

const MOST_SLOTS: usize = 8;

pub(crate) struct Learnt {
    pub wording: Wording,
    /// Where the first move starts: the index of its line, and its first byte there.
    pub first_line: usize,
    pub first_byte: usize,
    /// A line may hold several moves.
    pub is_list: bool,
    /// Each form as it is written, with its slots named.
    pub templates: Vec<Message>,
}

pub(crate) enum Unreadable {
    NoMoves,
    /// This line, and those like it, can be read as either of two pairs of pegs.
    Ambiguous {
        line: usize,
        readings: [[String; 2]; 2],
    },
}

/// Learns the wording from the first lines of a list. `names` may hold the names of the pegs.
pub(crate) fn learn(lines: &[&str], names: Vec<String>) -> Result<Learnt, Unreadable> {
    let sample = TokenisedLines::new(lines, names);
    let whole_lines = sample.whole_lines();
    let tokens = whole_lines.iter().map(|line| line.tokens.len()).sum();
    let search = |records, penalty| {
        WordingSearch::new(records, tokens, penalty, &sample.lexicon.phrases).best()
    };
    let mut best = search(whole_lines, 0.0);
    if !best.as_ref().is_some_and(|found| {
        found.reading.is_shortest && found.coverage > 0.5 && found.reading.moves.len() > 2
    }) {
        let lists = sample.lists().into_iter().filter_map(|records| search(records, 2.0));
        best = best.into_iter().chain(lists).reduce(better);
    }
    let Candidate { reading, rival, .. } = best.ok_or(Unreadable::NoMoves)?;
    if let Some(ambiguous) = rival {
        return Err(ambiguous);
    }
    let templates = reading.templates();
    let Reading { forms, pegs, numbering, first, is_list, .. } = reading;
    let wording = Wording { lexicon: sample.lexicon.clone(), forms, pegs, numbering };
    let first_byte = if first.starts_line { 0 } else { first.tokens[0].start };
    Ok(Learnt { wording, first_line: first.line, first_byte, is_list, templates })
}

struct Candidate<'s> {
    reading: Reading<'s>,
    /// The share of the sample's tokens that are part of a move.
    coverage: f64,
    rival: Option<Unreadable>,
}

fn better<'s>(first: Candidate<'s>, second: Candidate<'s>) -> Candidate<'s> {
    if second.reading.score > first.reading.score { second } else { first }
}

struct WordingSearch<'s> {
    records: Vec<Record<'s>>,
    /// The indexes in `records` of each form, commonest first.
    groups: Vec<Vec<usize>>,
    tokens: usize,
    penalty: f64,
    known_names: &'s [String],
}

impl<'s> WordingSearch<'s> {
    fn new(
        records: Vec<Record<'s>>,
        tokens: usize,
        penalty: f64,
        known_names: &'s [String],
    ) -> Self {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for (index, &record) in records.iter().enumerate() {
            match groups.iter().position(|group| records[group[0]].has_form_of(record)) {
                Some(group) => groups[group].push(index),
                None if record.tokens.len() <= LONGEST_FORM
                    && (2..=MOST_SLOTS).contains(&record.slots().len()) =>
                {
                    groups.push(vec![index])
                }
                None => {}
            }
        }
        sort_by_key(&mut groups, |group| std::cmp::Reverse((group.len(), group[0])));
        groups.truncate(8);
        WordingSearch { records, groups, tokens, penalty, known_names }
    }

    fn best(&self) -> Option<Candidate<'s>> {
        (0..self.groups.len().min(3)).filter_map(|main| self.best_around(main)).reduce(better)
    }

    /// The best reading in which group `main` is moves.
    fn best_around(&self, main: usize) -> Option<Candidate<'s>> {
        let model = self.records[self.groups[main][self.groups[main].len() / 2]];
        let mut found: Vec<Candidate<'s>> =
            pairs(model).filter_map(|roles| self.best_with(main, roles)).collect();
        sort_by(&mut found, |first, second| second.reading.score.total_cmp(&first.reading.score));
        let mut found = found.into_iter();
        let mut best = found.next()?;
        let is_rival = |other: &Candidate<'s>| {
            other.reading.score + 1.0 > best.reading.score
                && other.reading.moves != best.reading.moves
        };
        best.rival = found.find(is_rival).map(|other| {
            let ends = |record: Record<'_>| {
                [&best, &other].map(|found| {
                    let form = &found.reading.forms[0];
                    [form.from, form.to].map(|slot| record.word(slot).to_owned())
                })
            };
            let mut records = self.groups[main].iter().map(|&index| self.records[index]);
            let telling =
                records.find(|&record| ends(record)[0] != ends(record)[1]).unwrap_or(model);
            Unreadable::Ambiguous { line: telling.line, readings: ends(telling) }
        });
        Some(best)
    }

    /// With these roles for the main form, tries the other forms and the line above as moves too.
    fn best_with(&self, main: usize, roles: Roles<'s>) -> Option<Candidate<'s>> {
        let cues = roles.cues();
        let is_bare = roles.model.form().all(|word| word.is_none());
        let is_alone = self.groups[main].len() == 1;
        if roles.from > roles.to && !cues.is_reversed {
            return None;
        }
        let others =
            |choose: fn(Roles<'s>, Record<'s>) -> Option<Roles<'s>>| -> Vec<(usize, Roles<'s>)> {
                let groups = (0..self.groups.len()).filter(|&group| self.lies_within(group, main));
                groups
                    .filter_map(|group| {
                        Some((group, choose(roles, self.records[self.groups[group][0]])?))
                    })
                    .collect()
            };
        let (alike, loose) = (others(roles_alike), others(roles_at_end));
        let mistyped = [alike.clone(), self.mistyped_ends(main, roles)].concat();
        let mut choices = vec![(&alike[..], false)];
        if mistyped.len() > alike.len() {
            choices.push((&mistyped[..], true));
        }
        // Lines that do not look like the rest are taken or left only if that gives a solution.
        if !alike.is_empty() {
            choices.push((&[][..], true));
        }
        if loose.len() > alike.len() {
            choices.push((&loose[..], true));
        }
        let readings = choices.into_iter().flat_map(|(others, must_be_shortest)| {
            let groups: Vec<_> =
                [(main, roles)].into_iter().chain(others.iter().copied()).collect();
            self.read(&groups)
                .into_iter()
                .filter(move |found| found.reading.is_shortest || !must_be_shortest)
        });
        let mut best = readings.reduce(better)?;
        best.reading.score += cues.support - self.penalty;
        // Any sentence may hold two numbers or letters, so a list of one move needs more evidence.
        let is_one_disk = || {
            let mut others =
                (0..roles.model.tokens.len()).filter(|slot| ![roles.from, roles.to].contains(slot));
            best.reading.moves == [Some(Move { from: 0, to: 2 })]
                && others
                    .any(|slot| roles.model.word(slot) == "1" || is_peg(roles.model.word(slot)))
        };
        (!is_alone || is_bare || cues.support > 0.0 || is_one_disk()).then_some(best)
    }

    /// The lines just above and below the main form's that have their slots in the same places.
    fn mistyped_ends(&self, main: usize, roles: Roles<'s>) -> Vec<(usize, Roles<'s>)> {
        let (first, last) = (self.groups[main][0], self.groups[main][self.groups[main].len() - 1]);
        let is_next =
            |group: &[usize]| matches!(*group, [only] if only + 1 == first || only == last + 1);
        let groups = self.groups.iter().enumerate().filter(|(_, group)| is_next(group));
        groups
            .map(|(index, group)| (index, Roles { model: self.records[group[0]], ..roles }))
            .filter(|(_, other)| other.model.slots() == roles.model.slots())
            .collect()
    }

    /// Whether a group's lines stand among those of `main`, and not only above or below them.
    fn lies_within(&self, group: usize, main: usize) -> bool {
        let span = self.groups[main][0]..self.groups[main][self.groups[main].len() - 1];
        group != main && self.groups[group].iter().any(|index| span.contains(index))
    }

    /// Reads these groups as moves, with and without a first move that ends the line of a prompt.
    fn read(&self, groups: &[(usize, Roles<'s>)]) -> Vec<Candidate<'s>> {
        let roles: Vec<Roles<'s>> = groups.iter().map(|&(_, roles)| roles).collect();
        let members = |(form, &(group, _)): (usize, &(usize, Roles<'s>))| {
            self.groups[group].iter().map(move |&index| (index, form))
        };
        let mut order: Vec<(usize, usize)> = groups.iter().enumerate().flat_map(members).collect();
        sort(&mut order);
        let mut records: Vec<_> =
            order.iter().map(|&(index, form)| (form, self.records[index])).collect();
        let covered: usize = records.iter().map(|(_, record)| record.tokens.len()).sum();
        let coverage = covered as f64 / self.tokens as f64;
        let read = |records: &[(usize, Record<'s>)], bonus: f64| {
            let mut reading = Reading::of(&roles, records, self.known_names)?;
            reading.score += 24.0 * coverage + bonus;
            Some(Candidate { reading, coverage, rival: None })
        };
        let mut found = Vec::from_iter(read(&records, 0.0));
        // A title such as `3 7` or `The goal is: A -> C` can have the form of a move.
        let has_title = !records[0].1.starts_line && records[0].1.ends_line
            || found.first().is_some_and(|found| found.reading.moves[0].is_none());
        if has_title && records.len() > 1 {
            found.extend(read(&records[1..], 0.0).filter(|found| found.reading.is_shortest));
        }
        let above = order[0].0.checked_sub(1).map(|index| self.records[index]);
        let ends_in_move = |(form, roles): (usize, &Roles<'s>)| {
            let tail = above?.tail(roles.model.tokens.len())?;
            tail.has_form_of(roles.model).then_some((form, tail))
        };
        if let Some((form, tail)) = roles.iter().enumerate().find_map(ends_in_move) {
            let prompt = tail.text[..tail.tokens[0].start].trim_end();
            records.insert(0, (form, tail));
            found.extend(read(
                &records,
                if prompt.ends_with([':', '?', '>', '=', '：']) { 0.5 } else { -0.5 },
            ));
        }
        found
    }
}

fn pairs(model: Record<'_>) -> impl Iterator<Item = Roles<'_>> {
    let slots = model.slots();
    let pairs: Vec<_> = slots
        .iter()
        .flat_map(|&from| slots.iter().map(move |&to| Roles { model, from, to }))
        .collect();
    pairs.into_iter().filter(|roles| roles.from != roles.to)
}

/// The slots of `model` that are joined by the same words as the pegs of the main form.
fn roles_alike<'s>(main: Roles<'s>, model: Record<'s>) -> Option<Roles<'s>> {
    let joint = |roles: Roles<'s>| roles.model.between(roles.from, roles.to).trim();
    let is_alike = |&roles: &Roles<'s>| {
        (roles.from < roles.to) == (main.from < main.to) && joint(roles) == joint(main)
    };
    let is_cut_short = model.tokens.len() < main.model.tokens.len()
        && model.form().zip(main.model.form()).all(|(own, main)| own == main);
    pairs(model).filter(is_alike).last().filter(|_| !joint(main).is_empty() && !is_cut_short)
}

fn roles_at_end<'s>(main: Roles<'s>, model: Record<'s>) -> Option<Roles<'s>> {
    let &[.., from, to] = &model.slots()[..] else { return None };
    roles_alike(main, model).or(Some(Roles { model, from, to }))
}
