//! Copies what the program writes to stdout, at the moment that it writes it. The rewriter puts the
//! types here in place of the standard ones, which hold text back, and these still do.

use std::cell::Cell;
use std::fmt;
use std::fs::File;
use std::io::{self, Write};
use std::ops::Deref;

use super::calls::with_thread;

thread_local! {
    /// What the thread is writing has been copied already.
    static IS_MUTED: Cell<bool> = const { Cell::new(false) };
}

fn copy(bytes: &[u8]) {
    if !bytes.is_empty() && !IS_MUTED.with(Cell::get) {
        with_thread(|thread| thread.send_step(b'P', 0, bytes));
    }
}

pub fn print(text: fmt::Arguments, ending: &str) {
    let mut out = stdout().lock();
    if let Err(error) = out.write_fmt(text).and_then(|()| out.write_all(ending.as_bytes())) {
        panic!("failed printing to stdout: {error}");
    }
}

#[derive(Debug)]
pub struct Stdout(io::Stdout);

#[derive(Debug)]
pub struct StdoutLock<'a>(io::StdoutLock<'a>);

pub fn stdout() -> Stdout {
    Stdout(io::stdout())
}

impl Stdout {
    pub fn lock(&self) -> StdoutLock<'static> {
        StdoutLock(self.0.lock())
    }
}

impl Deref for Stdout {
    type Target = io::Stdout;

    fn deref(&self) -> &io::Stdout {
        &self.0
    }
}

impl Write for StdoutLock<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.0.write(bytes)?;
        copy(&bytes[..count]);
        Ok(count)
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        copy(bytes);
        self.0.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

macro_rules! write_through_lock {
    ($($handle:ty),*) => {$(
        impl Write for $handle {
            fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
                self.lock().write(bytes)
            }

            fn write_fmt(&mut self, text: fmt::Arguments) -> io::Result<()> {
                self.lock().write_fmt(text)
            }

            fn flush(&mut self) -> io::Result<()> {
                self.lock().flush()
            }
        }
    )*};
}
write_through_lock!(Stdout, &Stdout);

trait Destination {
    fn is_stdout(&self) -> bool;
}

impl<T: ?Sized> Destination for T {
    default fn is_stdout(&self) -> bool {
        false
    }
}

macro_rules! destinations {
    ($([$($generics:tt)*] $kind:ty: $it:pat => $answer:expr;)*) => {$(
        impl<$($generics)*> Destination for $kind {
            fn is_stdout(&self) -> bool {
                let $it = self;
                $answer
            }
        }
    )*};
}
destinations! {
    [] Stdout: _ => true;
    [] StdoutLock<'_>: _ => true;
    [] File: file => super::system::is_stdout(file);
    [W: Write] BufWriter<W>: writer => writer.0.get_ref().is_stdout;
    [T: ?Sized] &T: it => (**it).is_stdout();
    [T: ?Sized] &mut T: it => (**it).is_stdout();
    [T: ?Sized] Box<T>: it => (**it).is_stdout();
}

/// What a buffer passes on to stdout was copied when it went in.
#[derive(Debug)]
struct Muted<W> {
    inner: W,
    is_stdout: bool,
}

impl<W: Write> Write for Muted<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let was_muted = IS_MUTED.with(|it| it.replace(it.get() || self.is_stdout));
        let outcome = self.inner.write(bytes);
        IS_MUTED.with(|it| it.set(was_muted));
        outcome
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

#[derive(Debug)]
pub struct BufWriter<W: Write>(io::BufWriter<Muted<W>>);

impl<W: Write> BufWriter<W> {
    pub fn new(inner: W) -> Self {
        BufWriter(io::BufWriter::new(Muted { is_stdout: inner.is_stdout(), inner }))
    }

    pub fn with_capacity(capacity: usize, inner: W) -> Self {
        let muted = Muted { is_stdout: inner.is_stdout(), inner };
        BufWriter(io::BufWriter::with_capacity(capacity, muted))
    }

    pub fn get_ref(&self) -> &W {
        &self.0.get_ref().inner
    }

    pub fn get_mut(&mut self) -> &mut W {
        &mut self.0.get_mut().inner
    }

    pub fn buffer(&self) -> &[u8] {
        self.0.buffer()
    }

    pub fn capacity(&self) -> usize {
        self.0.capacity()
    }

    pub fn into_inner(self) -> io::Result<W> {
        Ok(self.0.into_inner()?.inner)
    }
}

impl<W: Write> Write for BufWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.0.write(bytes)?;
        if self.0.get_ref().is_stdout {
            copy(&bytes[..count]);
        }
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
