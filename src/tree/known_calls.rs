//! Finds the stored call that equals a finished one.
//!
//! A table of a million calls misses the processor's cache at each step. So the first call to hold a
//! part is filed under that part, which is recent, and only the others go into a table.

use hashbrown::HashTable;

use super::interner::widen;
use super::{CallId, ValueId};

/// The latest of a call's callees or, if it has none, of its values. Equal calls have the same.
#[derive(Clone, Copy)]
pub(super) enum NewestPart {
    Callee(CallId),
    Value(ValueId),
}

/// One more than the number of the call that is filed there, or 0.
type Place = u32;

#[derive(Default)]
pub(super) struct KnownCalls {
    by_callee: Vec<Place>,
    by_value: Vec<Place>,
    others: HashTable<(CallId, u32)>,
}

impl KnownCalls {
    /// The stored call that `is_same` accepts. If there is none, the call is filed as `next`.
    #[inline]
    pub fn find_or_file(
        &mut self,
        part: Option<NewestPart>,
        hash: u32,
        is_same: impl Fn(CallId) -> bool,
        next: CallId,
    ) -> Option<CallId> {
        if let Some(place) = part.and_then(|part| self.place_of(part)) {
            let Some(first) = place.checked_sub(1).map(CallId) else {
                *place = next.0 + 1;
                return None;
            };
            if is_same(first) {
                return Some(first);
            }
        }
        let found = self.others.find(widen(hash), |&(id, other)| other == hash && is_same(id));
        let found = found.map(|&(id, _)| id);
        if found.is_none() {
            self.others.insert_unique(widen(hash), (next, hash), |&(_, hash)| widen(hash));
        }
        found
    }

    #[inline]
    fn place_of(&mut self, part: NewestPart) -> Option<&mut Place> {
        let (places, index) = match part {
            NewestPart::Callee(id) => (&mut self.by_callee, id.index()),
            NewestPart::Value(id) => (&mut self.by_value, id.index_if_whole()?),
        };
        if places.len() <= index {
            places.resize(index + 1024, 0);
        }
        places.get_mut(index)
    }
}
