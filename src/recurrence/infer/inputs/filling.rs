//! The orders in which a list is filled, and the shapes that a tree is given.

use tiny_sort::stable::sort;

/// Together these hold the worst and the best input of the usual sorts, searches and merges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::recurrence::infer) enum Filling {
    /// The same on every machine.
    Shuffled(usize),
    Ascending,
    Descending,
    Equal,
    /// A palindrome.
    Mirrored,
    /// The two halves take turns in sorted order, and so do the halves of each half.
    Interleaved {
        is_first_half_larger: bool,
    },
    /// Each item is the largest so far and stands in the middle, where many quicksorts pick a pivot.
    LargestInMiddle {
        rounds_up: bool,
        by_swapping: bool,
    },
    /// The median stands first or last, and so it does in each side after a partition.
    MedianFirst,
    MedianLast {
        by_swapping: bool,
    },
}

impl Filling {
    /// Those that matter only where the order of the items changes the work.
    pub fn special() -> Vec<Filling> {
        let mut all = vec![Filling::MedianFirst];
        for flag in [false, true] {
            all.extend([
                Filling::Interleaved { is_first_half_larger: flag },
                Filling::LargestInMiddle { rounds_up: flag, by_swapping: false },
                Filling::LargestInMiddle { rounds_up: flag, by_swapping: true },
                Filling::MedianLast { by_swapping: flag },
            ]);
        }
        all
    }

    /// Each item's rank, counted from 1.
    pub fn ranks(self, length: usize) -> Vec<usize> {
        let mut ranks: Vec<usize> = (1..=length).collect();
        match self {
            Filling::Shuffled(seed) => {
                let mut state = (seed * 64 + length) as u64;
                for last in (1..length).rev() {
                    state = state.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
                    ranks.swap(last, (state >> 33) as usize % (last + 1));
                }
            }
            Filling::Ascending => {}
            Filling::Descending => ranks.reverse(),
            Filling::Equal => ranks.fill(1),
            Filling::Mirrored => ranks.iter_mut().for_each(|it| *it = (*it).min(length + 1 - *it)),
            Filling::LargestInMiddle { rounds_up, by_swapping } => {
                for last in 1..length {
                    let middle = (last + usize::from(rounds_up)) / 2;
                    if by_swapping {
                        ranks.swap(middle, last);
                    } else {
                        ranks[middle..=last].rotate_right(1);
                    }
                }
            }
            _ => return self.by_halves(ranks),
        }
        ranks
    }

    /// It recurses only as deep as the length can be halved.
    fn by_halves(self, sorted: Vec<usize>) -> Vec<usize> {
        if sorted.len() < 2 {
            return sorted;
        } else if let Filling::Interleaved { is_first_half_larger } = self {
            let [evens, odds] = [0, 1]
                .map(|start| self.by_halves(sorted[start..].iter().copied().step_by(2).collect()));
            return if is_first_half_larger { [evens, odds] } else { [odds, evens] }.concat();
        }
        let middle = sorted.len() / 2;
        let [low, mut high] =
            [&sorted[..middle], &sorted[middle + 1..]].map(|side| self.by_halves(side.to_vec()));
        if self == Filling::MedianFirst {
            return [vec![sorted[middle]], low, high].concat();
        } else if self == (Filling::MedianLast { by_swapping: true }) && !high.is_empty() {
            high.rotate_right(1);
        }
        [low, high, vec![sorted[middle]]].concat()
    }
}

/// Every order of one more item that has `ranks` in it: the new one is put in, or swapped in.
pub(in crate::recurrence::infer) fn grown(ranks: &[usize]) -> Vec<Vec<usize>> {
    let (length, mut all) = (ranks.len(), Vec::new());
    for rank in 1..=length + 1 {
        let others: Vec<usize> = ranks.iter().map(|&it| it + usize::from(it >= rank)).collect();
        for at in 0..=length {
            let (mut put_in, mut swapped) = (others.clone(), [&others[..], &[rank]].concat());
            put_in.insert(at, rank);
            swapped.swap(at, length);
            all.push(put_in);
            all.extend((rank == 1 || rank > length).then_some(swapped));
        }
    }
    sort(&mut all);
    all.dedup();
    all
}

/// The search tree that these keys make when they are inserted in turn, level by level.
/// Sorted keys make a path.
pub(super) fn search_tree(keys: &[usize]) -> Vec<Option<usize>> {
    let (mut levels, mut next) = (Vec::new(), 0);
    let mut subtrees = vec![keys.to_vec()];
    while let Some(keys) = subtrees.get(next).cloned() {
        levels.push(keys.first().copied());
        if let Some((root, rest)) = keys.split_first() {
            // Equal keys are shared between the sides, so that they can make a symmetric tree.
            let is_left = |&(at, key): &(usize, &usize)| key < root || key == root && at % 2 == 0;
            let (left, right): (Vec<_>, Vec<_>) = rest.iter().enumerate().partition(is_left);
            subtrees.extend([left, right].map(|side| side.into_iter().map(|it| *it.1).collect()));
        }
        next += 1;
    }
    while levels.pop_if(|key| key.is_none()).is_some() {}
    levels
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn special_fillings_keep_the_items_distinct() {
        for filling in Filling::special().into_iter().chain([Filling::Shuffled(0)]) {
            for length in 0..20 {
                let mut ranks = filling.ranks(length);
                ranks.sort_unstable();
                assert_eq!(ranks, Filling::Ascending.ranks(length), "{filling:?}");
            }
        }
    }

    #[test]
    fn sorted_keys_make_a_path() {
        assert_eq!(search_tree(&[1, 2, 3]), [Some(1), None, Some(2), None, Some(3)]);
        assert_eq!(search_tree(&[2, 3, 1]), [Some(2), Some(1), Some(3)]);
    }
}
