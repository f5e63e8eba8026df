//! Arguments and results, as a runtime writes them.
//!
//! A value is the byte 3 and a 64-bit integer, or text that ends in a zero byte. Text that the
//! runtime cut short is followed by the byte 4 and its true length in digits, if it has one.
//! Control characters in the user's strings are always escaped, so they cannot be taken for these.

use std::borrow::Cow;

use super::objects;
use crate::text::decode_output;
use crate::tree::detail::{Binding, DetailBuilder};
use crate::tree::{Builder, Cut, Value, ValueId, digest};

pub(super) const INTEGER: u8 = 3;
const CUT: char = '\u{4}';

pub(super) enum Raw<'a> {
    Integer(i64),
    Text(Cow<'a, str>),
}

#[inline]
pub(super) fn split_off<'a>(payload: &mut &'a [u8]) -> Option<Raw<'a>> {
    let (&first, rest) = payload.split_first()?;
    if first == INTEGER {
        let (number, rest) = rest.split_first_chunk()?;
        *payload = rest;
        return Some(Raw::Integer(i64::from_le_bytes(*number)));
    }
    let end = payload.iter().position(|&byte| byte == 0)?;
    let text = decode_output(&payload[..end]);
    *payload = &payload[end + 1..];
    Some(Raw::Text(text))
}

/// The first value of a payload, as shown.
pub(super) fn whole_text(mut payload: &[u8]) -> Option<String> {
    Some(match split_off(&mut payload)? {
        Raw::Integer(number) => number.to_string(),
        Raw::Text(text) => objects::show(text.split(CUT).next()?).text,
    })
}

/// The first value of a payload with all the nodes of its binary trees, if it has any.
pub(super) fn with_whole_trees(mut payload: &[u8]) -> Option<String> {
    let Raw::Text(text) = split_off(&mut payload)? else { return None };
    let raw = text.split(CUT).next()?;
    Some(objects::with_whole_trees(raw)).filter(|whole| *whole != objects::show(raw).text)
}

/// A variable's value. Runtimes keep it short, so it is not cut again here.
pub(super) fn intern_variable(detail: &mut DetailBuilder, raw: Raw) -> ValueId {
    let raw = match raw {
        Raw::Integer(number) => number.to_string().into(),
        Raw::Text(text) => text,
    };
    if raw.bytes().all(|byte| byte >= b' ') {
        return detail.value(Value::new(&raw), &[]);
    }
    let (raw, length) =
        raw.split_once(CUT).map_or((&*raw, None), |(raw, length)| (raw, Some(length)));
    let shown = objects::show(raw);
    let cut = (length.is_some() || shown.hides_something).then(|| Cut {
        length: length
            .and_then(|digits| digits.parse().ok())
            .or(shown.nodes)
            .unwrap_or_else(|| Value::new(&shown.text).length()),
        digest: if length.is_some() { Binding::UNSEEN_REST } else { digest(raw) },
    });
    let id = detail.value(Value::with_cut(&shown.text, cut), &objects::data_fields(raw));
    if length.is_none() && shown.hides_something {
        detail.add_linked(id, || objects::linked(raw));
    }
    id
}

#[derive(Default)]
pub(super) struct Values {
    cut_so_far: u64,
}

impl Values {
    #[inline(always)]
    pub fn intern(&mut self, builder: &mut Builder, raw: Raw) -> ValueId {
        match raw {
            Raw::Integer(number) => builder.integer(number),
            Raw::Text(text) => self.intern_text(builder, &text),
        }
    }

    fn intern_text(&mut self, builder: &mut Builder, raw: &str) -> ValueId {
        if raw.bytes().all(|byte| byte >= b' ') {
            return builder.whole_value(raw);
        }
        let (raw, cut) = raw.split_once(CUT).map_or((raw, None), |(raw, cut)| (raw, Some(cut)));
        let shown = objects::show(raw);
        let digest = match cut {
            // We have not seen all of it, so it must not be taken for any other value.
            Some(_) => {
                self.cut_so_far += 1;
                self.cut_so_far
            }
            None if shown.hides_something => digest(raw),
            None => return builder.whole_value(&shown.text),
        };
        let value = Value::new(&shown.text);
        let nodes = shown.nodes.map(|nodes| if cut.is_some() { 0 } else { nodes });
        let length = cut.and_then(|digits| digits.parse().ok()).or(nodes);
        let cut = Cut { length: length.unwrap_or_else(|| value.length()), digest };
        builder.value(Value::with_cut(&value.shown(Value::KEPT_COLUMNS), Some(cut)))
    }
}
