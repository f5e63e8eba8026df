//! Copies one submission into a scratch folder, with the course's own files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use tiny_sort::stable::sort_by_key;

use super::Student;
use super::files::{self, Content, File, MOST_BYTES, MOST_FILES, PACKAGES, too_large};
use crate::error::Result;
use crate::program::{self, Options, Scratch};

/// A submission that is ready to be built. Its folder is removed when this is dropped.
pub(crate) struct Staged {
    scratch: Scratch,
    /// The student's own files, by their paths inside the folder.
    own: Vec<PathBuf>,
    supplied: Vec<PathBuf>,
    entry: Option<PathBuf>,
    bytes_left: u64,
}

impl Student {
    /// `foreign` are files that must not be taken along, such as the reference.
    pub fn stage(&self, supply: &[PathBuf], foreign: &[PathBuf]) -> Result<Staged> {
        let mut files = files::list(&self.parts, foreign, false)?;
        // Data and build output are taken only as far as there is room for them.
        sort_by_key(&mut files, |file| !program::is_source(&file.name));
        let (own, supplied, entry) = (Vec::new(), Vec::new(), self.entry.clone());
        let mut staged =
            Staged { scratch: Scratch::new()?, own, supplied, entry, bytes_left: MOST_BYTES };
        for file in &files {
            let is_needed = matches!(file.content, Content::Packed { .. })
                || self
                    .entry
                    .as_ref()
                    .map_or(program::is_source(&file.name), |it| *it == file.name);
            if staged.own.len() < MOST_FILES && file.content.size() <= staged.bytes_left {
                match staged.add(&file.name, &file.content) {
                    Ok(()) => staged.own.push(file.name.clone()),
                    Err(error) if is_needed => return Err(error),
                    Err(_) => {}
                }
            } else if is_needed {
                return Err(too_large());
            }
        }
        let mut wanted = BTreeSet::new();
        files.iter().for_each(|file| wanted.extend(dependencies(file)));
        if !wanted.is_empty() {
            staged.add_packages(&files::list(&self.parts, foreign, true)?, wanted);
        }
        staged.bytes_left = MOST_BYTES;
        supply.iter().try_for_each(|path| staged.add_supply(path))?;
        Ok(staged)
    }
}

impl Staged {
    pub fn folder(&self) -> &Path {
        self.scratch.path()
    }

    /// The files that the program may start from, likeliest first. A driver that the course
    /// supplies comes before the student's own. There is none if no program was handed in.
    pub fn entries(&self, options: &Options) -> Result<Vec<PathBuf>> {
        let is_supplied =
            |path: &PathBuf| self.supplied.iter().any(|it| self.folder().join(it) == *path);
        let own = self.own.iter().map(|name| self.folder().join(name));
        let Some(first) = own.filter(|it| program::is_source(it)).find(|it| !is_supplied(it))
        else {
            return Ok(Vec::new());
        };
        let mut entries = program::entries(self.folder(), options)?;
        if let Some(named) = self.entry.as_ref().map(|name| self.folder().join(name)) {
            entries.retain(|path| is_supplied(path) && options.call.is_none());
            entries.extend(program::is_source(&named).then_some(named));
            return Ok(entries);
        } else if options.call.is_none() {
            sort_by_key(&mut entries, |path| !is_supplied(path));
        }
        // Building a file with nothing to run says what it lacks.
        Ok(if entries.is_empty() { vec![first] } else { entries })
    }

    /// The student's own files with this ending.
    pub fn files_ending_in(&self, ending: &str) -> impl Iterator<Item = PathBuf> {
        let names = self.own.iter().filter(move |name| {
            name.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending))
                && self.entry.as_ref().is_none_or(|entry| entry == *name)
        });
        names.map(|name| self.folder().join(name))
    }

    fn add(&mut self, name: &Path, content: &Content) -> Result<()> {
        let bytes = content.read(self.bytes_left)?;
        self.bytes_left -= bytes.len() as u64;
        Ok(self.scratch.write(name, bytes).map(drop)?)
    }

    /// Only the packages that the program depends on are copied, and not those of its tests and tools.
    fn add_packages(&mut self, files: &[File], mut wanted: BTreeSet<String>) {
        let mut done = BTreeSet::new();
        while let Some(package) = wanted.pop_first() {
            let folder = Path::new(PACKAGES).join(&package);
            let is_inside = |file: &&File| file.name.ancestors().any(|it| it.ends_with(&folder));
            for file in files.iter().filter(is_inside) {
                // A package that is cut short fails when it is loaded, and says so.
                let _ = self.add(&file.name, &file.content);
                wanted.extend(dependencies(file));
            }
            done.insert(package);
            wanted.retain(|package| !done.contains(package));
        }
    }

    /// It replaces each copy that the student has. If there is none, it goes beside their program.
    fn add_supply(&mut self, path: &Path) -> Result<()> {
        let name = Path::new(path.file_name().unwrap_or_default());
        let copies = self.own.iter().flat_map(|own| own.ancestors().find(|it| it.ends_with(name)));
        let mut places: BTreeSet<PathBuf> = copies.map(Path::to_owned).collect();
        if places.is_empty() || self.entry.is_some() {
            places.insert(self.program_folder()?.join(name));
        }
        let place = |name| File { name, content: Content::OnDisk(path.to_owned()) };
        let places: Vec<File> = places.into_iter().map(place).collect();
        for File { name, content } in files::search(places, &[], true)? {
            self.add(&name, &content)?;
            self.supplied.push(name);
        }
        Ok(())
    }

    fn program_folder(&self) -> Result<PathBuf> {
        let likeliest = program::entries(self.folder(), &Options::default())?.into_iter().next();
        let likeliest = likeliest.as_deref().and_then(|path| path.strip_prefix(self.folder()).ok());
        let nearest =
            || self.own.iter().find(|name| program::is_source(name)).map(PathBuf::as_path);
        let file = self.entry.as_deref().or(likeliest).or_else(nearest);
        Ok(file.and_then(Path::parent).unwrap_or(Path::new("")).to_owned())
    }
}

/// The packages that a `package.json` needs in order to run.
fn dependencies(file: &File) -> Vec<String> {
    let bytes = file.name.ends_with("package.json").then(|| file.content.read(1 << 20).ok());
    let manifest =
        bytes.flatten().and_then(|it| serde_json::from_slice::<serde_json::Value>(&it).ok());
    let listed = manifest.as_ref().and_then(|manifest| manifest["dependencies"].as_object());
    listed.into_iter().flat_map(|listed| listed.keys().cloned()).collect()
}
