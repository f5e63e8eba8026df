//! Which three names are the pegs, and in what order they stand.

use tiny_sort::stable::sort_by_key;

use super::tokens::number;
use super::vocabulary::place_by_meaning;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PegNames {
    /// From left to right.
    pub names: [String; 3],
    /// The names themselves say which peg is the third. Otherwise only the moves can.
    pub is_ordered: bool,
}

const USUAL: [[&str; 3]; 9] = [
    ["1", "2", "3"],
    ["A", "B", "C"],
    ["a", "b", "c"],
    ["0", "1", "2"],
    ["X", "Y", "Z"],
    ["x", "y", "z"],
    ["L", "M", "R"],
    ["L", "C", "R"],
    ["left", "middle", "right"],
];

impl PegNames {
    /// The names that cover most of `used`, which is each move's source and then its target.
    /// With `trusted`, a name counts even if it is used only once.
    pub fn choose(used: &[&str], trusted: impl Fn(&str) -> bool) -> Option<PegNames> {
        let mut tally: Vec<(&str, usize)> = Vec::new();
        for &name in used {
            match tally.iter().position(|&(known, _)| known == name) {
                Some(index) => tally[index].1 += 1,
                None if tally.len() < 12 => tally.push((name, 1)),
                None => return None,
            }
        }
        let uses = |names: &[&str]| -> usize {
            tally.iter().filter(|(name, _)| names.contains(name)).map(|(_, count)| count).sum()
        };
        let usual = USUAL.iter().rev().max_by_key(|names| uses(&names[..]))?;
        let mut commonest = tally.clone();
        commonest.retain(|&(name, count)| {
            count > 1 || trusted(name) || place_by_meaning(name).is_some()
        });
        sort_by_key(&mut commonest, |&(_, count)| std::cmp::Reverse(count));
        let mut names: Vec<&str> = commonest.iter().take(3).map(|&(name, _)| name).collect();
        let covered = uses(usual).max(uses(&names));
        if covered * 4 < used.len() * 3 {
            return None;
        } else if uses(usual) == covered {
            return Some(PegNames { names: usual.map(str::to_owned), is_ordered: true });
        }
        // Unusual names need more evidence, or any list of pairs of numbers would pass for moves.
        if covered * 10 < used.len() * 9 {
            return None;
        }
        sort_by_key(&mut names, |name| tally.iter().position(|(known, _)| known == name));
        PegNames::arrange(names)
    }

    /// `names` are in the order of their first use.
    fn arrange(mut names: Vec<&str>) -> Option<PegNames> {
        let places: Option<Vec<usize>> = names.iter().map(|name| place_by_meaning(name)).collect();
        let by_meaning = places.is_some_and(|places| {
            (0..3).all(|place| places.iter().filter(|&&other| other == place).count() <= 1)
        });
        if by_meaning && names.len() > 1 {
            let at = |place| names.iter().find(|name| place_by_meaning(name) == Some(place));
            let names = [0, 1, 2].map(|place| at(place).map_or(String::new(), |&name| name.into()));
            return Some(PegNames { names, is_ordered: true });
        }
        let ranks: Option<Vec<i64>> = names.iter().map(|name| rank(name)).collect();
        let is_run = |ranks: &[i64]| {
            ranks.iter().all(|rank| ranks.iter().all(|other| rank.abs_diff(*other) <= 2))
        };
        let are_numbers = names.iter().all(|name| number(name).is_some());
        let is_ordered =
            names.len() == 3 && ranks.is_some_and(|ranks| are_numbers || is_run(&ranks));
        if is_ordered {
            sort_by_key(&mut names, |name| rank(name));
        } else if names.len() == 2 {
            names.insert(1, "");
        }
        let names: [&str; 3] = names.try_into().ok()?;
        Some(PegNames { names: names.map(str::to_owned), is_ordered })
    }

    #[inline]
    pub fn place_of(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }

    pub fn each(&self) -> [&str; 3] {
        self.names.each_ref().map(String::as_str)
    }
}

/// A number's value, or a letter's code.
fn rank(name: &str) -> Option<i64> {
    number(name).or_else(|| name.parse::<char>().ok().map(|letter| i64::from(u32::from(letter))))
}
