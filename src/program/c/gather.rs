//! Finds the headers that a C or C++ program includes, and the files that define what it declares.

use std::path::{Path, PathBuf};

use tiny_sort::stable::sort;

use super::scan::{always_has_main, code_only};
use super::simplify::simplified;
use super::symbols::{Symbol, Symbols};
use super::unit::{is_any_source, is_compiled, is_header, mend};
use super::variant::Variant;
use crate::program::build_error::BuildError;
use crate::program::rewrite::Syntax;
use crate::program::source::{Project, path_from, without_comments};

pub(in crate::program) fn gather(
    project: &mut Project,
    complaints: &str,
    variant: &Variant,
) -> Result<(), BuildError> {
    let unlinked: Vec<&str> = complaints.lines().filter_map(unlinked_name).collect();
    let (mut known, mut done) = (Symbols::default(), 0);
    let mut candidates: Option<Vec<(PathBuf, Symbols)>> = None;
    loop {
        let first_new = done;
        while done < project.files.len() {
            follow_includes(project, done, complaints)?;
            done += 1;
        }
        if project.files.len() == 1 && complaints.is_empty() {
            return Ok(());
        }
        for file in &project.files[first_new..] {
            known.extend(symbols_in(&file.text, file.is_library && is_header(&file.path), variant));
        }
        let is_wanted = |symbol: &Symbol| {
            known.lacks(symbol)
                || unlinked.iter().any(|name| symbol.is_named_by(name)) && !known.defines(symbol)
        };
        if !known.lacks_any() && unlinked.is_empty() {
            return Ok(());
        }
        let candidates =
            candidates.get_or_insert_with(|| definers(project, !unlinked.is_empty(), variant));
        let is_new = |path: &Path| project.index_of(path).is_none();
        let useful = candidates
            .iter()
            .filter(|(path, symbols)| is_new(path) && symbols.defined.iter().any(is_wanted));
        // Of two files that define the same things, that which is named after its header is the one in use.
        let has_header =
            |path: &Path| project.files.iter().any(|it| it.path.file_stem() == path.file_stem());
        let best =
            useful.min_by_key(|(path, symbols)| (known.clashes_with(symbols), !has_header(path)));
        match best {
            Some((path, symbols)) if !known.clashes_with(symbols) || !unlinked.is_empty() => {
                project.add(path)?
            }
            _ => return Ok(()),
        };
    }
}

/// The name that a line of the linker's says is not defined.
pub(super) fn unlinked_name(line: &str) -> Option<&str> {
    // Apple's linker quotes it, and C's names begin with an underscore there.
    if let Some(quoted) = line.strip_suffix("\", referenced from:") {
        return quoted
            .trim_start()
            .strip_prefix('"')
            .map(|name| name.strip_prefix('_').unwrap_or(name));
    }
    let signs = ["undefined reference to ", "undefined symbol: "];
    let (_, name) = signs.iter().find_map(|sign| line.split_once(sign))?;
    Some(name.trim_matches(['`', '\'']))
}

fn symbols_in(text: &str, is_skipped: bool, variant: &Variant) -> Symbols {
    if is_skipped {
        return Symbols::default();
    }
    let text = &mend(text, variant, true, None);
    let text = simplified(text, &code_only(text), std::iter::once(0..text.len()));
    Symbols::of(&Syntax::parse(&text, (variant.grammar)()))
}

/// The files that could be linked with the program: those near its own, or else all that there are.
fn definers(project: &Project, is_thorough: bool, variant: &Variant) -> Vec<(PathBuf, Symbols)> {
    let mut folders: Vec<&Path> = project.files.iter().map(|file| file.folder()).collect();
    sort(&mut folders);
    folders.dedup();
    let mut paths: Vec<PathBuf> =
        folders.iter().flat_map(|folder| project.files_in(folder)).collect();
    if is_thorough || folders.len() > 1 {
        let is_far = |path: &&PathBuf| path.parent().is_some_and(|it| !folders.contains(&it));
        paths.extend(project.everything().iter().filter(is_far).cloned());
    }
    paths.retain(|path| is_compiled(path, variant) && project.index_of(path).is_none());
    let read = |path: PathBuf| {
        let text = project.peek(&path)?;
        (!always_has_main(&code_only(&text))).then(|| (path, symbols_in(&text, false, variant)))
    };
    paths.into_iter().filter_map(read).collect()
}

fn follow_includes(project: &mut Project, file: usize, complaints: &str) -> Result<(), BuildError> {
    let text = without_comments(&project.files[file].text, project.notation);
    let mut includes = Vec::new();
    for (line, written) in
        text.lines().enumerate().filter_map(|(at, line)| Some((at, included_name(line)?)))
    {
        if let Some(path) = find_header(project, file, written, complaints) {
            let header = project.add(&path)?;
            // Such a file is a table or a list of macro calls, which no parser can read alone.
            let is_fragment = !is_header(&path) && !is_any_source(&path);
            project.files[header].is_library |= header > 0 && is_fragment;
            includes.push((line, header));
        }
    }
    project.files[file].includes = includes;
    Ok(())
}

/// The `"list.h"` or `<list.h>` of an `#include` line.
pub(super) fn included_name(line: &str) -> Option<&str> {
    let rest =
        line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
    let closing = match rest.chars().next()? {
        '"' => '"',
        '<' => '>',
        _ => return None,
    };
    Some(&rest[..rest[1..].find(closing)? + 2])
}

/// A header that is not where its name says is searched for once the compiler has missed one. The
/// author's build gave a folder for it, or ran on Windows, where capitals make no difference.
fn find_header(project: &Project, file: usize, written: &str, complaints: &str) -> Option<PathBuf> {
    let (name, is_quoted) = (&written[1..written.len() - 1], written.starts_with('"'));
    let is_missed = |name: &str| {
        complaints.lines().any(|line| line.contains("fatal error") && line.contains(name))
    };
    let is_searched = is_missed(if is_quoted { "" } else { name });
    let (name, folder) = (name.replace('\\', "/").replace("//", "/"), project.files[file].folder());
    let near = [folder, project.entry().folder(), &project.base]
        .into_iter()
        .filter(|_| is_quoted || is_searched);
    if let Some(path) = near.into_iter().find_map(|folder| project.find(&folder.join(&name))) {
        return Some(path);
    }
    let ending = name.trim_start_matches(['.', '/']).to_lowercase();
    let is_it =
        |path: &&PathBuf| Path::new(&path.to_string_lossy().to_lowercase()).ends_with(&ending);
    let all = if is_searched && !ending.is_empty() { project.everything() } else { &[] };
    all.iter().filter(is_it).min_by_key(|path| path_from(folder, path).iter().count()).cloned()
}
