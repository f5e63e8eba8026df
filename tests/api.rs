//! All of the first release's API, with its exact types. It must compile and pass unchanged.

use std::fmt::{Debug, Display};
use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};

use recurtrace::{
    CallTree, Error, Lang, Options, Recording, cache_hit, record, traced, traced_println,
};

fn count_down(n: u8) -> u8 {
    traced!(count_down(n,), {
        if n == 0 {
            cache_hit();
            traced_println!();
            return 0;
        }
        traced_println!("{n} to go");
        1 + count_down(n - 1)
    },)
}

#[test]
fn every_function_has_its_type() {
    let Recording { tree, result, .. }: Recording<u8> = record(|| count_down(2));
    let facts: (Option<u64>, usize, bool) = (tree.call_count(), tree.depth(), tree.is_finished());
    assert_eq!((result, facts), (Some(2), (Some(3), 3, true)));

    let switches: [fn(Options, bool) -> Options; 4] =
        [Options::fold, Options::derivation, Options::color, Options::ascii];
    let sizes: [fn(Options, usize) -> Options; 2] = [Options::depth, Options::width];
    let options = switches.iter().fold(Options::new(), |options, set| set(options, false));
    let options = sizes.iter().fold(options, |options, set| set(options, 80));
    let writers: [fn(&CallTree, &Options) -> String; 2] = [CallTree::to_text, CallTree::to_dot];
    for (write, lang) in writers.into_iter().zip([Lang::English, Lang::Korean]) {
        assert!(write(&tree, &options.lang(lang)).contains("2 to go"));
    }
    assert_eq!(tree.to_string(), tree.to_text(&Options::default()));

    let mut json = Vec::new();
    let written: io::Result<()> = tree.write_json(&mut json);
    let read: fn(&str) -> Result<CallTree, Error> = CallTree::from_json;
    let snapshot: fn(&CallTree) -> String = CallTree::to_snapshot;
    assert!(written.is_ok() && read("{}").is_err());
    assert_eq!(snapshot(&read(std::str::from_utf8(&json).unwrap()).unwrap()), snapshot(&tree));
}

#[test]
fn every_type_has_its_traits() {
    fn plain<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>(_: &T) {}
    fn setting<T: Copy + Default>(_: T) {}
    fn equatable<T: Eq>(_: T) {}
    fn shown<T: Display>(_: &T) {}
    fn failure<T: std::error::Error + From<io::Error>>(_: &T) {}

    let (recording, error) = (record(|| ()), Error::from(io::Error::other("no room")));
    plain(&recording);
    plain(&recording.tree);
    shown(&recording.tree);
    plain(&error);
    failure(&error);
    plain(&(Options::new(), Lang::Korean));
    setting((Options::new(), Lang::Korean));
    equatable(Lang::Korean);
    assert!(Lang::default() == Lang::English && error.to_string().contains("no room"));
}
