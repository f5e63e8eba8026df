//! Fitting text into terminal columns, where Hangul takes two.

use std::borrow::Cow;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

#[inline]
pub(crate) fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}

/// `text` with spaces after it, up to `columns`.
pub(crate) fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}

/// `text` in at most `columns`, ending in `…` where it was cut.
pub(crate) fn clip(text: &str, columns: usize) -> Cow<'_, str> {
    if text.len() <= columns || width(text) <= columns {
        return Cow::Borrowed(text);
    }
    Cow::Owned(format!("{}…", &text[..fitting_bytes(text, columns.saturating_sub(1))]))
}

fn fitting_bytes(text: &str, columns: usize) -> usize {
    let mut used = 0;
    let overflow = text.char_indices().find(|(_, character)| {
        used += character.width().unwrap_or(0);
        used > columns
    });
    overflow.map_or(text.len(), |(index, _)| index)
}

/// Users' text with control characters spelt out, so that it cannot break a line or drive the terminal.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |character: char| {
        character.is_control()
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    let is_plain_ascii = text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    if is_plain_ascii || !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let mut result = String::new();
    for character in text.chars() {
        if is_unsafe(character) {
            result.extend(character.escape_default());
        } else {
            result.push(character);
        }
    }
    Cow::Owned(result)
}

/// Breaks a paragraph at spaces. A word longer than a line, such as a huge number, stays whole.
pub(crate) fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if width(line) + 1 + width(word) <= columns || line.trim().is_empty() => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hangul_takes_two_columns() {
        assert_eq!(pad("원판", 6), "원판  ");
        assert_eq!(clip("원판 세 개", 6), "원판 …");
        assert_eq!(wrap("원판 세 개를 옮긴다", 8), ["원판 세", "개를", "옮긴다"]);
    }

    #[test]
    fn control_characters_are_spelt_out() {
        assert_eq!(printable("a\n\x1b[31m\"\\"), "a\\n\\u{1b}[31m\"\\");
    }
}
