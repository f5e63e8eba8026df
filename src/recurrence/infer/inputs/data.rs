//! What a further call is given, apart from its size.

use super::Filling;

/// What an argument that is no size is set to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::recurrence::infer) enum Setting {
    Number(i64),
    /// That much more than the subject's own. A boolean is turned round.
    More(i64),
    /// The item of this rank, or a number just above it.
    Item(usize),
    Between(usize),
    /// This many times more than all the items together.
    Huge(i64),
    /// For a list that the size does not set.
    OtherItems,
}

/// How a second sequence stands to the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::recurrence::infer) enum Second {
    Alike,
    Disjoint,
    Reversed,
}

/// The data of a call, apart from its size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::recurrence::infer) struct Data {
    pub filling: Filling,
    /// In place of the filling's own.
    pub ranks: Option<Vec<usize>>,
    pub setting: Option<(usize, Setting)>,
    pub second: Second,
    pub item_scale: i64,
}

impl Data {
    pub fn of(filling: Filling) -> Data {
        Data { filling, ranks: None, setting: None, second: Second::Alike, item_scale: 1 }
    }

    /// Of data that did equally well at two sizes, that which means the same at every size comes first.
    pub fn rank(&self) -> (bool, bool) {
        let is_lucky =
            |setting| !matches!(setting, Setting::Huge(_) | Setting::Number(_) | Setting::Item(1));
        (
            matches!(self.filling, Filling::Shuffled(_)),
            self.setting.is_none_or(|(_, it)| is_lucky(it)),
        )
    }
}
