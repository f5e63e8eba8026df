//! Words and characters: the two languages, encodings, widths, numbers and colours.

mod characters;
mod decode;
mod lang;
mod numbers;
mod particle;
mod rich;
mod style;
mod width;

pub(crate) use characters::{escape_xml, from_full_width, is_hangul, push_xml_content};
pub(crate) use decode::{decode_file, decode_output, signalled_encoding};
pub use lang::Lang;
pub(crate) use lang::{Message, msg, tr};
pub(crate) use numbers::{Number, counted, grouped, parse_natural};
pub(crate) use particle::with_particle;
pub(crate) use rich::{Fragment, FragmentKind, RichText, Script};
pub(crate) use style::{Role, Styled, Stylesheet};
pub(crate) use width::{clip, pad, printable, width, wrap};

/// A path as it is written on every system, so that traces and reports are the same on each.
pub(crate) fn with_slashes(path: &std::path::Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
