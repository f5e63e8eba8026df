//! The same events in 64-bit words, for an interpreter in which each store is costly.
//!
//! A runtime announces this form with a `W` event. A word is little-endian, and its upper half is a
//! signed tag:
//!
//! | Tag | Lower half | Event |
//! |---|---|---|
//! | −1 or more | the whole word is an integer above −2²⁹ | the current call returns that value |
//! | −1 | the whole word is −2²⁹ − (function × 2²⁰ + count × 2¹⁶ + site) | a call, followed by a value word for each argument |
//! | −512 or less | a text's number, in 16 bits | the same, with a value that a `D` event gave |
//! | −2 | | it returns no value |
//! | −3 | | none: nothing has been written here yet |
//! | minus a letter | the payload's length | that event, followed by its number and its padded payload |
//!
//! A runtime writes an event's first word last, so an event that a kill cuts short is not there at all.

use super::events::{EventKind, RuntimeEvent};
use super::values::INTEGER;

const WORD: usize = 8;
const NO_VALUE: i32 = -2;
const UNWRITTEN: i32 = -3;
/// The highest lower half of a call's word.
const ENTER: u32 = (-1_i32 << 29).cast_unsigned();
const TEXT: i32 = -512;

fn halves(word: &[u8; WORD]) -> (i32, u32) {
    let word = i64::from_le_bytes(*word);
    ((word >> 32) as i32, word as u32)
}

/// Takes an event's first word and its other bytes from the front, if a whole event is there.
#[inline]
fn split_off<'a>(bytes: &mut &'a [u8]) -> Option<(&'a [u8; WORD], &'a [u8])> {
    let (first, rest) = bytes.split_first_chunk()?;
    let words = match halves(first) {
        (UNWRITTEN, _) => return None,
        (-1, lower @ ..=ENTER) => (ENTER - lower) as usize >> 16 & 0xf,
        (NO_VALUE.. | ..=TEXT, _) => 0,
        (_, length) => 1 + (length as usize).div_ceil(WORD),
    };
    let (others, rest) = rest.split_at_checked(words * WORD)?;
    *bytes = rest;
    Some((first, others))
}

/// How many of the first bytes are whole events.
pub(in crate::program) fn written_length(bytes: &[u8]) -> usize {
    let mut rest = bytes;
    while split_off(&mut rest).is_some() {}
    bytes.len() - rest.len()
}

#[derive(Default)]
pub(super) struct WordReader {
    /// The values that `D` events gave, in order.
    texts: Vec<Vec<u8>>,
    payload: Vec<u8>,
}

impl WordReader {
    /// Takes an event from the front, if a whole one is there.
    #[inline]
    pub fn split_off<'a, 'b: 'a>(&'a mut self, bytes: &mut &'b [u8]) -> Option<RuntimeEvent<'a>> {
        let (first, others) = split_off(bytes)?;
        self.payload.clear();
        let (kind, number) = match halves(first) {
            (NO_VALUE, _) => (EventKind::Return, 0),
            (-1, lower @ ..=ENTER) => {
                others.as_chunks().0.iter().for_each(|word| self.add_value(word));
                let parts = ENTER - lower;
                (EventKind::Enter, parts << 16 | parts >> 20)
            }
            (-1.. | ..=TEXT, _) => {
                self.add_value(first);
                (EventKind::Return, 0)
            }
            (tag, length) => {
                let (number, padded) = others.split_first_chunk()?;
                let (letter, payload) = (-tag as u8, &padded[..length as usize]);
                if letter == b'D' && self.texts.len() <= usize::from(u16::MAX) {
                    self.texts.push(payload.to_vec());
                }
                let (kind, number) = (EventKind::of(letter), halves(number).1);
                return Some(RuntimeEvent { kind, number, payload });
            }
        };
        Some(RuntimeEvent { kind, number, payload: &self.payload })
    }

    #[inline]
    fn add_value(&mut self, word: &[u8; WORD]) {
        match halves(word) {
            (-1.., _) => {
                self.payload.push(INTEGER);
                self.payload.extend_from_slice(word);
            }
            (_, number) => {
                let text = self.texts.get(usize::from(number as u16));
                self.payload.extend_from_slice(text.map_or(b"?\0", Vec::as_slice));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn word(tag: i32, lower: u32) -> [u8; WORD] {
        (i64::from(tag) << 32 | i64::from(lower)).to_le_bytes()
    }

    fn call_word(function: i64, count: i64, site: i64) -> [u8; WORD] {
        (-(1 << 29) - (function << 20 | count << 16 | site)).to_le_bytes()
    }

    #[test]
    fn the_calls_end_where_the_integers_begin() {
        let lowest_integer = (1 - (1_i64 << 29)).to_le_bytes();
        let bytes = [call_word(0, 0, 0), lowest_integer, call_word(3583, 0, 0xffff)].concat();
        let (mut reader, mut rest) = (WordReader::default(), &bytes[..]);
        let mut next = || reader.split_off(&mut rest).map(|it| (it.kind, it.number));
        assert_eq!(next(), Some((EventKind::Enter, 0)));
        assert_eq!(next(), Some((EventKind::Return, 0)));
        assert_eq!(next(), Some((EventKind::Enter, 0xffff << 16 | 3583)));
    }

    #[test]
    fn words_stand_for_the_usual_events() {
        let definition = [word(-i32::from(b'D'), 4), word(0, 0), *b"'A'\0????"];
        let call = [call_word(3, 2, 7), (-5_i64).to_le_bytes(), word(TEXT, 0)];
        let bytes = [&definition[..], &call, &[word(TEXT, 0), word(NO_VALUE, 0)]].concat().concat();
        let (mut reader, mut rest, mut events) = (WordReader::default(), &bytes[..], Vec::new());
        while let Some(event) = reader.split_off(&mut rest) {
            events.push((event.kind, event.number, event.payload.to_vec()));
        }
        let args = [&[INTEGER][..], &(-5_i64).to_le_bytes(), b"'A'\0"].concat();
        let expected = [
            (EventKind::Enter, 7 << 16 | 3, args),
            (EventKind::Return, 0, b"'A'\0".to_vec()),
            (EventKind::Return, 0, Vec::new()),
        ];
        assert_eq!(events[1..], expected);
    }

    #[test]
    fn arguments_without_their_first_word_are_no_event() {
        let bytes = [call_word(0, 1, 0), word(0, 9), word(UNWRITTEN, 0), word(0, 8)].concat();
        assert_eq!(written_length(&bytes), 2 * WORD);
        assert_eq!(written_length(&bytes[..WORD + 3]), 0);
    }
}
