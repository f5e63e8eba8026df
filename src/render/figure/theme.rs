//! What each meaning looks like. The hues are Okabe and Ito's, which colour-blind readers tell
//! apart, and every mark also has a border of its own, so that nothing rests on colour.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Theme {
    #[default]
    Light,
    Dark,
    /// Greys only.
    Print,
}

/// What a box stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Mark {
    Call,
    /// A call that makes no further call.
    Leaf,
    /// The two kinds of such a call in a search.
    Solution,
    DeadEnd,
    Repeat,
    RepeatedLeaf,
    Cached,
    /// The run ended while it waited for a call.
    Unfinished,
    Failed,
    Output,
    /// Something that is not drawn.
    Hidden,
    /// No call: the program itself, or one picture of the towers.
    Frame,
}

/// A colour, by what it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum ColourRole {
    Paper,
    /// The ground behind the derivation and every other level.
    Panel,
    Text,
    Faint,
    Edge,
    Result,
    /// What a call starts from, and what it leaves changed.
    Condition,
    Effect,
    Conclusion,
    Bad,
    Peg(u8),
    /// A disk that moves.
    Disk(u8),
    /// A disk that stays, in the strip and inside a call.
    RestingDisk(u8),
    IdleDisk,
    /// The grounds of cells: one just changed, one changed earlier, and a dark square or an idle cell.
    Changed,
    Written,
    Shaded,
    Fill(Mark),
    Border(Mark),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dash {
    Solid,
    Dashed,
    Dotted,
}

impl Dash {
    /// The lengths of a stroke and of the gap after it.
    pub fn pattern(self) -> Option<[f64; 2]> {
        match self {
            Dash::Solid => None,
            Dash::Dashed => Some([3.0, 2.0]),
            Dash::Dotted => Some([1.0, 1.8]),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pen {
    pub role: ColourRole,
    pub width: f64,
    pub dash: Dash,
}

impl Pen {
    pub const fn solid(role: ColourRole, width: f64) -> Pen {
        Pen { role, width, dash: Dash::Solid }
    }
}

impl Mark {
    pub fn border(self) -> Pen {
        let (width, dash) = match self {
            Mark::Call | Mark::Output | Mark::Frame => (0.7, Dash::Solid),
            Mark::Leaf => (1.1, Dash::Solid),
            Mark::Solution => (1.7, Dash::Solid),
            Mark::DeadEnd => (0.4, Dash::Solid),
            Mark::Repeat | Mark::RepeatedLeaf => (1.0, Dash::Dashed),
            Mark::Cached => (1.6, Dash::Dotted),
            Mark::Unfinished => (0.6, Dash::Dashed),
            Mark::Failed => (2.0, Dash::Solid),
            Mark::Hidden => (0.8, Dash::Dotted),
        };
        Pen { role: ColourRole::Border(self), width, dash }
    }

    /// The pen of an edge that leads to such a box.
    pub fn edge(self) -> Pen {
        match self {
            Mark::Output => Pen { role: ColourRole::Border(self), width: 0.9, dash: Dash::Dotted },
            Mark::Hidden => Pen { role: ColourRole::Edge, width: 0.8, dash: Dash::Dashed },
            _ => Pen::solid(ColourRole::Edge, 0.8),
        }
    }
}

/// A colour as `0xRRGGBB`. It prints as six hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Colour(u32);

impl Colour {
    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    pub fn push_digits(self, out: &mut String) {
        for shift in [20, 16, 12, 8, 4, 0] {
            out.push(char::from(b"0123456789ABCDEF"[(self.0 >> shift) as usize % 16]));
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:06X}", self.0)
    }
}

impl ColourRole {
    pub const DISKS: usize = 6;

    /// This role's colour in the light, dark and print themes.
    fn colours(self) -> [u32; 3] {
        const PEGS: [[u32; 3]; 3] =
            [[0x0068A8, 0x6CC0F2, 0], [0xAD4400, 0xFFA566, 0], [0x9C3D7A, 0xEBA0CB, 0]];
        const DISKS: [u32; ColourRole::DISKS] =
            [0xE69F00, 0x56B4E9, 0x009E73, 0xCC79A7, 0x0072B2, 0xD55E00];
        match self {
            ColourRole::Paper | ColourRole::Fill(Mark::Hidden | Mark::Frame) => {
                [0xFFFFFF, 0x14181F, 0xFFFFFF]
            }
            ColourRole::Panel => [0xF5F7FA, 0x1C222B, 0xF5F5F5],
            ColourRole::Text => [0x1B2430, 0xE8ECF2, 0x000000],
            ColourRole::Faint => [0x5A6573, 0xA3AEBD, 0x484848],
            ColourRole::Edge | ColourRole::Border(Mark::Hidden) => [0x8792A2, 0x76839A, 0x606060],
            ColourRole::Result => [0x4B3FA8, 0xBDB4FF, 0x000000],
            ColourRole::Conclusion => [0x00628F, 0x7CCBF7, 0x000000],
            ColourRole::Bad | ColourRole::Border(Mark::Failed) => [0xB3300B, 0xFF8F70, 0x000000],
            ColourRole::Condition => PEGS[0],
            ColourRole::Effect => PEGS[1],
            ColourRole::Peg(peg) => PEGS[usize::from(peg) % PEGS.len()],
            ColourRole::Disk(disk) | ColourRole::RestingDisk(disk) => {
                let colour = DISKS[usize::from(disk) % DISKS.len()];
                [colour, colour, if self == ColourRole::Disk(disk) { 0x303030 } else { 0xA8A8A8 }]
            }
            ColourRole::IdleDisk => [0xC3CAD4, 0x566174, 0xBDBDBD],
            ColourRole::Changed => [0xFFD98A, 0x6B4E0E, 0xB8B8B8],
            ColourRole::Written => [0xB9DDF5, 0x1D4A6E, 0xD6D6D6],
            ColourRole::Shaded => [0xDFE3E9, 0x323B49, 0xEAEAEA],
            ColourRole::Fill(Mark::Call) => [0xF3F6FB, 0x222A36, 0xFFFFFF],
            ColourRole::Fill(Mark::DeadEnd) => [0xECEDEF, 0x1A1D22, 0xFFFFFF],
            ColourRole::Fill(Mark::Leaf | Mark::RepeatedLeaf | Mark::Solution) => {
                [0xE0F4EC, 0x15362E, 0xE2E2E2]
            }
            ColourRole::Fill(Mark::Repeat) => [0xFFF3D6, 0x3A2F14, 0xFFFFFF],
            ColourRole::Fill(Mark::Cached) => [0xE1F1FC, 0x15324A, 0xF2F2F2],
            ColourRole::Fill(Mark::Unfinished) => [0xFFF8F5, 0x2B2224, 0xFFFFFF],
            ColourRole::Fill(Mark::Failed) => [0xFDE7DF, 0x47201A, 0xF2F2F2],
            ColourRole::Fill(Mark::Output) => [0xFFFDF3, 0x27261E, 0xFFFFFF],
            ColourRole::Border(Mark::Call) => [0x66758C, 0x8594AD, 0x000000],
            ColourRole::Border(Mark::Leaf | Mark::Solution) => [0x008A65, 0x3CC59E, 0x000000],
            ColourRole::Border(Mark::Repeat | Mark::RepeatedLeaf) => [0xB97C00, 0xF0B429, 0x000000],
            ColourRole::Border(Mark::Cached) => [0x0072B2, 0x56B4E9, 0x000000],
            ColourRole::Border(Mark::Unfinished) => [0xC2603A, 0xD98C70, 0x606060],
            ColourRole::Border(Mark::Output) => [0xA08A45, 0xB5A264, 0x484848],
            ColourRole::Border(Mark::DeadEnd) => [0x9AA1AB, 0x5C6675, 0x909090],
            ColourRole::Border(Mark::Frame) => [0xC3CAD4, 0x465062, 0xA0A0A0],
        }
    }
}

impl Theme {
    pub(super) fn colour(self, role: ColourRole) -> Colour {
        Colour(role.colours()[self as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn luminance(colour: Colour) -> f64 {
        let [red, green, blue] =
            colour.channels().map(|value| ((f64::from(value) / 255.0 + 0.055) / 1.055).powf(2.4));
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    #[test]
    fn all_text_has_the_contrast_that_wcag_asks_for() {
        use Mark::*;
        let fills = [Call, Leaf, DeadEnd, Repeat, Cached, Unfinished, Failed, Output, Hidden]
            .map(ColourRole::Fill);
        let pegs = [0, 1, 2].map(ColourRole::Peg);
        let roles = [
            ColourRole::Text,
            ColourRole::Faint,
            ColourRole::Result,
            ColourRole::Conclusion,
            ColourRole::Bad,
        ];
        for theme in [Theme::Light, Theme::Dark, Theme::Print] {
            for ground in fills.into_iter().chain([ColourRole::Panel]) {
                for role in roles.into_iter().chain(pegs) {
                    let [a, b] = [role, ground].map(|role| luminance(theme.colour(role)) + 0.05);
                    assert!(a.max(b) / a.min(b) >= 4.5, "{role:?} on {ground:?} in {theme:?}");
                }
            }
            for ground in [ColourRole::Changed, ColourRole::Written, ColourRole::Shaded] {
                let [a, b] =
                    [ColourRole::Text, ground].map(|it| luminance(theme.colour(it)) + 0.05);
                assert!(a.max(b) / a.min(b) >= 4.5, "text on {ground:?} in {theme:?}");
            }
        }
    }
}
