//! What a caller may ask of a build.

use std::path::PathBuf;

use super::system::Sandbox;
use crate::tree::Invocation;

#[derive(Clone, Default)]
pub(crate) struct Options {
    /// Call this function and not `main`.
    pub call: Option<Invocation>,
    /// A reference has taken the call, so an argument that does not fit is no slip in the call.
    pub is_call_sound: bool,
    /// Trace these and not the recursive ones.
    pub functions: Vec<String>,
    pub sandbox: Option<Sandbox>,
    /// An experiment: this definition (see `SourceFacts`) does nothing, and returns its type's zero.
    /// It is still traced. If the experiment cannot be made, the program is not `Built::Ready`.
    pub switched_off: Option<usize>,
    /// With `switched_off`, only a call that is made while another call of that function is open
    /// does nothing. So the outermost call still runs, on wrong results.
    pub spares_outermost: bool,
    /// With `switched_off`, in a language without declared types: the zero is 0, and not null.
    pub returns_number: bool,
    /// The folder that holds all of the program's own files. A sandboxed program sees nothing
    /// outside it. Without it, they are looked for near the entry, and a sandboxed file sees no neighbour.
    pub folder: Option<PathBuf>,
    /// Where the same program was built without `call`. What was compiled there may be used again.
    pub earlier_build: Option<PathBuf>,
}
