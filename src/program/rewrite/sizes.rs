//! The parameters of a C function that only give the sizes of its arrays, as LeetCode's do.

use crate::tree::Literal;

const SIZE_WORDS: [&str; 3] = ["size", "len", "length"];

/// What a parameter holds. An array is named by its position among all the parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::program) enum Size {
    /// `int numsSize`
    Items(usize),
    /// `int gridColSize`
    Columns(usize),
    /// `int *gridColSize`
    RowLengths(usize),
    /// `int *returnSize`, which the function sets.
    ResultItems,
    /// `int **returnColumnSizes`, which the function sets.
    ResultRowLengths,
}

impl Size {
    /// `params` are each parameter's name and its number of `*` and `[]`. Only a name that says it is
    /// a size counts, since an `n` may as well be an index or a target.
    pub fn of(params: &[(&str, usize)], position: usize) -> Option<Size> {
        let plain = |name: &str| name.replace('_', "").to_lowercase();
        let (name, stars) = (plain(params[position].0), params[position].1);
        match (&*name, stars) {
            ("returnsize", 1) => return Some(Size::ResultItems),
            (_, 2)
                if name.strip_prefix("return").unwrap_or(&name).starts_with("col")
                    && name.contains("size") =>
            {
                return Some(Size::ResultRowLengths);
            }
            _ => {}
        }
        let mut arrays = (0..position).rev().filter(|&array| params[array].1 > 0);
        arrays.find_map(|array| {
            let follows_it = array + 1 == position && SIZE_WORDS.contains(&&*name);
            let rest =
                if follows_it { &*name } else { name.strip_prefix(&plain(params[array].0))? };
            match (rest, stars) {
                (_, 0) if SIZE_WORDS.contains(&rest) || rest == "rowsize" => {
                    Some(Size::Items(array))
                }
                ("colsize", 0) => Some(Size::Columns(array)),
                ("colsize" | "colsizes", 1) => Some(Size::RowLengths(array)),
                _ => None,
            }
        })
    }

    pub fn is_of_result(self) -> bool {
        matches!(self, Size::ResultItems | Size::ResultRowLengths)
    }

    /// Its argument, given those before it. `None` if its array is not written out, as a global is not.
    pub(super) fn argument(self, before: &[Literal]) -> Option<Literal> {
        let rows = |array: usize| match before.get(array)? {
            Literal::List(rows) => Some(rows.iter().map(length)),
            _ => None,
        };
        match self {
            Size::Items(array) => length(before.get(array)?),
            Size::Columns(array) => rows(array)?.next().unwrap_or(Some(Literal::integer(0))),
            Size::RowLengths(array) => rows(array)?.collect::<Option<_>>().map(Literal::List),
            Size::ResultItems | Size::ResultRowLengths => Some(Literal::integer(0)),
        }
    }
}

fn length(array: &Literal) -> Option<Literal> {
    match array {
        Literal::List(items) => Some(Literal::integer(items.len())),
        Literal::Map(entries) if entries.is_empty() => Some(Literal::integer(0)),
        Literal::Text(text) | Literal::SingleQuoted(text) => Some(Literal::integer(text.len())),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes(params: &[(&str, usize)]) -> Vec<Option<Size>> {
        (0..params.len()).map(|position| Size::of(params, position)).collect()
    }

    #[test]
    fn only_a_name_that_says_so_is_a_size() {
        assert_eq!(
            sizes(&[("grid", 2), ("gridSize", 0), ("gridColSize", 1), ("returnSize", 1)]),
            [None, Some(Size::Items(0)), Some(Size::RowLengths(0)), Some(Size::ResultItems)]
        );
        assert_eq!(
            sizes(&[("a", 1), ("b", 1), ("len", 0), ("a_size", 0)]),
            [None, None, Some(Size::Items(1)), Some(Size::Items(0))]
        );
        assert_eq!(
            sizes(&[("return_col_size", 2), ("colours", 2)]),
            [Some(Size::ResultRowLengths), None]
        );
        assert_eq!(sizes(&[("a", 1), ("n", 0), ("size", 0), ("boxSize", 0)]), [None; 4]);
    }
}
