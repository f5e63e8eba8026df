//! Writes a result so that a file is never left half-written.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use crate::error::{Error, Result};
use crate::interrupt::on_interrupt;

/// Stdout or a file. Writes of a whole buffer or more pass straight through.
pub(super) struct Output(BufWriter<Box<dyn Write>>);

impl Output {
    const BUFFER_BYTES: usize = 1 << 16;

    pub fn write_whole(
        path: Option<&Path>,
        write: impl FnOnce(&mut Output) -> io::Result<()>,
    ) -> Result<()> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Ok(Output::fill(unbuffered_stdout()?, write)?);
        };
        replace(path, write).map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => error.into(),
            _ => Error::writing(path, &error),
        })
    }

    fn fill(
        file: Box<dyn Write>,
        write: impl FnOnce(&mut Output) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut output = Output(BufWriter::with_capacity(Self::BUFFER_BYTES, file));
        write(&mut output)?;
        output.flush()
    }
}

fn replace(path: &Path, write: impl FnOnce(&mut Output) -> io::Result<()>) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if let Some(existing) = &existing {
        // Opening it first refuses a folder or a read-only file, which a rename would not.
        let file = File::options().append(true).open(path)?;
        // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        if !existing.is_file() || path.starts_with("/dev") || path.starts_with("/proc") {
            return Output::fill(Box::new(file), write);
        }
    }
    // Follows a symbolic link, so that the link stays one.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(&target);
    let create = |path: &Path| File::create_new(path);
    let (file, temporary) =
        tempfile::Builder::new().prefix(".recurtrace-").make_in(folder, create)?.into_parts();
    let unfinished = temporary.to_path_buf();
    let _guard = on_interrupt(move || drop(fs::remove_file(unfinished)));
    if let Some(existing) = existing {
        file.set_permissions(existing.permissions())?;
    }
    Output::fill(Box::new(file), write)?;
    temporary.persist(&target).map_err(|failure| failure.error)
}

/// The standard handle looks for newlines in all that it is given, and splits large writes at the last.
/// A Windows console needs it, since it turns UTF-8 into what the console reads.
fn unbuffered_stdout() -> io::Result<Box<dyn Write>> {
    if cfg!(windows) && io::stdout().is_terminal() {
        return Ok(Box::new(io::stdout()));
    }
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    Ok(Box::new(File::from(handle?)))
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
