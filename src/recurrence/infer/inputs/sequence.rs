//! A list, a string, a square or a tree among a call's arguments, made again at another length.

use super::filling::search_tree;
use crate::tree::Literal;

/// Items are this far apart where a target is looked for, so that it can fall between them.
pub(super) const SPACING: i64 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Flat,
    Square,
    Tree,
}

/// A single letter in quotes is a name, such as a peg's, and no sequence.
pub(super) fn length(arg: &Literal) -> Option<usize> {
    match arg {
        Literal::List(items) => Some(items.len()),
        Literal::Text(text) | Literal::SingleQuoted(text) => {
            Some(text.chars().count()).filter(|&it| it != 1)
        }
        _ => None,
    }
}

pub(super) fn items(arg: &Literal) -> Vec<Literal> {
    match arg {
        Literal::List(items) => items.clone(),
        Literal::Text(text) | Literal::SingleQuoted(text) => {
            text.chars().map(|letter| Literal::SingleQuoted(letter.into())).collect()
        }
        _ => Vec::new(),
    }
}

/// `None` for a graph or a table, which cannot be made up at another size.
pub(super) fn shape(arg: &Literal) -> Option<Shape> {
    matches!(arg, Literal::List(_) | Literal::Text(_) | Literal::SingleQuoted(_)).then_some(())?;
    let items = items(arg);
    let is_row = |item: &Literal| matches!(item, Literal::List(row) if row.len() == items.len());
    if items.iter().all(|item| !matches!(item, Literal::List(_) | Literal::Map(_))) {
        let has_gap = items.iter().any(|item| matches!(item, Literal::Null { .. }));
        let has_root = !matches!(items.first(), Some(Literal::Null { .. }));
        Some(if has_gap && has_root { Shape::Tree } else { Shape::Flat })
    } else {
        items.iter().all(is_row).then_some(Shape::Square)
    }
}

/// Whether it is a table that has yet to be filled in.
pub(super) fn is_blank(arg: &Literal) -> bool {
    let items = items(arg);
    items.len() > 1 && items.iter().all(|it| matches!(&*it.to_string(), "0" | "-1"))
}

pub(super) fn has_repeats(arg: &Literal) -> bool {
    let items = items(arg);
    let is_item = |item: &Literal| !matches!(item, Literal::Null { .. });
    (1..items.len().min(64)).any(|at| is_item(&items[at]) && items[..at].contains(&items[at]))
}

pub(super) fn is_sorted(arg: &Literal) -> bool {
    let key = |item: &Literal| match item {
        Literal::Integer { value, .. } => (value.clone(), String::new()),
        _ => (0.into(), item.to_string()),
    };
    items(arg).is_sorted_by_key(key)
}

/// The item of this rank, of the same type as the items of `arg`.
pub(super) fn item(arg: &Literal, rank: usize, scale: i64) -> Literal {
    let old = items(arg);
    let is_digit =
        |item: &Literal| matches!(item, Literal::SingleQuoted(it) if it.parse::<u8>().is_ok());
    let letter = || {
        let alphabet =
            if old.iter().all(is_digit) { "123456789" } else { "abcdefghijklmnopqrstuvwxyz" };
        alphabet[(rank - 1) % alphabet.len()..][..1].to_owned()
    };
    match old.first() {
        Some(Literal::Text(_)) => Literal::Text(letter()),
        Some(Literal::SingleQuoted(_)) => Literal::SingleQuoted(letter()),
        None if !matches!(arg, Literal::List(_)) => Literal::SingleQuoted(letter()),
        _ => Literal::integer(rank as i64 * scale),
    }
}

/// A sequence like `arg` whose items have these ranks. Flags, blanks and the cells of a square have
/// no order, so they are the subject's own, over and over.
pub(super) fn refilled(
    arg: &Literal,
    shape: Shape,
    ranks: &[usize],
    item: impl Fn(usize) -> Literal,
) -> Literal {
    let old = items(arg);
    let is_flag = |it: &Literal| matches!(it, Literal::Boolean { .. } | Literal::Null { .. });
    let cycled = |items: &[Literal]| items.iter().cycle().take(ranks.len()).cloned().collect();
    let new: Vec<Literal> = match shape {
        Shape::Square => {
            let rows: Vec<_> = old.iter().map(|row| Literal::List(cycled(&items(row)))).collect();
            cycled(&rows)
        }
        Shape::Tree => {
            let null = || Literal::Null { spelling: "null".to_owned() };
            search_tree(ranks).into_iter().map(|key| key.map_or_else(null, &item)).collect()
        }
        Shape::Flat if is_blank(arg) || old.first().is_some_and(is_flag) => cycled(&old),
        Shape::Flat => ranks.iter().map(|&rank| item(rank)).collect(),
    };
    let letter =
        |item: Literal| if let Literal::SingleQuoted(it) = item { it } else { String::new() };
    match arg {
        Literal::List(_) => Literal::List(new),
        _ => Literal::Text(new.into_iter().map(letter).collect()),
    }
}
