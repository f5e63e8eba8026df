//! Which functions to trace: those on a cycle of the call graph.
//!
//! Calls are matched by name, so `items.size()` inside a method `size` only may be recursion. Such
//! a function is traced on trial, and is kept if the run shows it calling itself.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use tiny_sort::stable::{sort, sort_by_key};

use super::BoundCall;
use super::call_graph::{call_graph, nearest_loops, on_cycles};
use super::constants::{Constants, Scope};
use super::definition::Definition;
use crate::error::Error;
use crate::program::options::Options;
use crate::text::{Message, msg, printable};
use crate::tree::{Function, Invocation, SourceFacts};

/// What a language's folder finds in a program.
#[derive(Deserialize)]
pub(in crate::program) struct Survey {
    pub definitions: Vec<Definition>,
    pub top_level: Scope,
}

#[derive(Clone)]
pub(in crate::program) struct Traced {
    pub function: Function,
    pub is_tentative: bool,
    /// `--call` cannot reach it.
    pub is_local: bool,
    /// The later definition that takes its name.
    pub replaced_by: Option<usize>,
}

pub(in crate::program) struct Choice {
    pub functions: Vec<Option<Traced>>,
    /// The definition that `--call` names.
    pub target: Option<usize>,
    pub bound: Option<BoundCall>,
    /// What each definition may call.
    callees: Vec<Vec<usize>>,
    /// The name of each traced function, and whether any of that name is known to recurse.
    names: FxHashMap<String, bool>,
}

impl Choice {
    pub fn make(survey: &Survey, options: &Options) -> Result<Choice, Error> {
        let Survey { definitions, top_level } = survey;
        let constants =
            Constants::resolve(top_level, definitions.iter().map(|it| &it.scope).collect());
        let (sure, calls) = call_graph(definitions);
        let is_sure = on_cycles(definitions.len(), &sure);
        let mut is_possible = on_cycles(definitions.len(), &calls);
        // Where `Sum.eval` calls `left.eval()`, the base case is `Number.eval`, which is on no cycle.
        for &(caller, callee) in &calls {
            let (from, to) = (&definitions[caller], &definitions[callee]);
            is_possible[callee] |=
                is_possible[caller] && from.name == to.name && from.owner != to.owner;
        }
        let is_missing = |name: &&String| !definitions.iter().any(|known| known.is_named(name));
        if let Some(name) = options.functions.iter().find(is_missing) {
            return Err(no_such_function(name, definitions));
        }
        if let Some(index) = options.switched_off.filter(|&index| index >= definitions.len()) {
            return Err(no_such_function(&format!("#{index}"), definitions));
        }
        let replacements = replacements(definitions);
        let helper_loops = nearest_loops(definitions, &calls);
        let traced = |(index, definition): (usize, &Definition)| {
            let is_asked_for = options.functions.iter().any(|name| definition.is_named(name));
            let function = Function {
                name: definition.name.clone(),
                params: definition.params.clone(),
                facts: SourceFacts {
                    helper_loop: helper_loops[index],
                    ..constants.facts(index, &definition.params)
                },
            };
            (is_asked_for || options.functions.is_empty() && is_possible[index]).then_some(Traced {
                function,
                is_tentative: !is_asked_for && !is_sure[index],
                is_local: definition.is_local,
                replaced_by: replacements[index],
            })
        };
        let target = options
            .call
            .as_ref()
            .map(|call| target_of(call, definitions, &replacements))
            .transpose()?;
        let (target, bound) = target.unzip();
        let functions: Vec<_> = definitions.iter().enumerate().map(traced).collect();
        let mut names: FxHashMap<String, bool> = FxHashMap::default();
        for Traced { function, is_tentative, .. } in functions.iter().flatten() {
            *names.entry(function.name.clone()).or_default() |= !is_tentative;
        }
        let mut callees = vec![Vec::new(); definitions.len()];
        calls.into_iter().for_each(|(caller, callee)| callees[caller].push(callee));
        let mut choice = Choice { functions, target, bound, callees, names };
        choice.add_facts_of_helpers(survey);
        Ok(choice)
    }

    fn add_facts_of_helpers(&mut self, survey: &Survey) {
        // Only a generated file has more functions than these.
        for index in Vec::from_iter(self.traced().take(64)) {
            let reached =
                self.nearest_reached(index, 32).into_iter().map(|it| &survey.definitions[it]);
            if let Some(Traced { function: Function { facts, .. }, .. }) =
                &mut self.functions[index]
            {
                facts.divides = Some(reached.clone().any(|it| it.scope.divides));
                facts.uncounted = super::hidden_work::uncounted(survey, reached);
            }
        }
    }

    pub fn is_traced(&self, index: usize) -> bool {
        self.functions[index].is_some()
    }

    /// Whether a function of this name is known to recurse, so that calling it adds no text of its own.
    pub fn is_recursive(&self, name: &str) -> bool {
        self.names.get(name) == Some(&true)
    }

    pub fn traces_any(&self, name: &str) -> bool {
        self.names.contains_key(name)
    }

    /// Which definitions may run a traced one or the target, or are one.
    pub fn leading_to_traced(&self) -> Vec<bool> {
        let callers = self.calls().map(|(caller, callee)| (callee, caller));
        self.spread(callers, self.traced().chain(self.target).collect())
    }

    /// Which definitions may run inside a traced call, or are traced.
    pub fn inside_traced(&self) -> Vec<bool> {
        self.spread(self.calls(), self.traced().collect())
    }

    /// The `most` definitions that are fewest calls away from `function`, itself included, in their order.
    pub fn nearest_reached(&self, function: usize, most: usize) -> Vec<usize> {
        let (mut reached, mut seen, mut done) =
            (vec![function], FxHashSet::from_iter([function]), 0);
        while done < reached.len() {
            let new = self.callees[reached[done]].iter().filter(|&&callee| seen.insert(callee));
            reached.extend(new.take(most - reached.len()));
            done += 1;
        }
        sort(&mut reached);
        reached
    }

    fn calls(&self) -> impl Iterator<Item = (usize, usize)> {
        let callers = self.callees.iter().enumerate();
        callers.flat_map(|(caller, callees)| callees.iter().map(move |&callee| (caller, callee)))
    }

    pub fn traced(&self) -> impl Iterator<Item = usize> {
        (0..self.functions.len()).filter(|&index| self.is_traced(index))
    }

    fn spread(
        &self,
        edges: impl Iterator<Item = (usize, usize)>,
        mut waiting: Vec<usize>,
    ) -> Vec<bool> {
        let mut next = vec![Vec::new(); self.functions.len()];
        edges.for_each(|(from, to)| next[from].push(to));
        let mut reached = vec![false; next.len()];
        while let Some(index) = waiting.pop() {
            reached[index] = true;
            waiting.append(&mut next[index]);
        }
        reached
    }
}

pub(in crate::program) fn flagged<T>(items: &[T], flags: Vec<bool>) -> impl Iterator<Item = &T> {
    items.iter().zip(flags).filter_map(|(item, is_flagged)| is_flagged.then_some(item))
}

/// For each definition, the last one that takes its name.
fn replacements(definitions: &[Definition]) -> Vec<Option<usize>> {
    let (mut last, mut found) = (FxHashMap::default(), vec![None; definitions.len()]);
    for (index, it) in definitions.iter().enumerate().rev().filter(|(_, it)| it.replaces_namesake) {
        found[index] = Some(*last.entry((it.file, &it.owner, &it.name)).or_insert(index))
            .filter(|&later| later > index);
    }
    found
}

fn target_of(
    call: &Invocation,
    definitions: &[Definition],
    replacements: &[Option<usize>],
) -> Result<(usize, BoundCall), Error> {
    let mut named: Vec<_> =
        definitions.iter().enumerate().filter(|(_, known)| known.is_named(&call.name)).collect();
    sort_by_key(&mut named, |&(index, known)| {
        (known.is_local, BoundCall::new(call, known).is_err(), replacements[index].is_some())
    });
    let &(index, found) = named.first().ok_or_else(|| no_such_function(&call.name, definitions))?;
    let (name, owner) = (&found.name, &found.owner);
    if found.is_local {
        return Err(Error::new(msg!(
            "`{name}` is defined inside `{owner}`, where --call cannot reach it",
            "`{name}` 함수는 `{owner}` 안에 정의되어 있어서 --call로 부를 수 없습니다"
        ))
        .with_hint(msg!("call `{owner}` instead", "대신 `{owner}` 함수를 호출하세요")));
    }
    Ok((index, BoundCall::new(call, found)?))
}

fn no_such_function(name: &str, definitions: &[Definition]) -> Error {
    let mut names: Vec<&str> = definitions.iter().map(|known| known.name.as_str()).collect();
    sort_by_key(&mut names, |known| (strsim::levenshtein(known, name), *known));
    names.dedup();
    names.truncate(8);
    let letters = |name: &str| name.replace('_', "").to_lowercase();
    let twin = names.iter().find(|&&known| known != name && letters(known) == letters(name));
    let (name, known) = (printable(name), names.join(", "));
    if let Some(twin) = twin {
        return Error::new(msg!(
            "there is no function `{name}`, only one that is spelt `{twin}`",
            "`{name}` 함수가 없고, 철자가 다른 `{twin}` 함수만 있습니다"
        ));
    }
    let error = Error::new(msg!("there is no function `{name}`", "`{name}` 함수가 없습니다"));
    if names.is_empty() {
        return error;
    }
    if definitions.iter().any(|known| known.file > 0) {
        return error
            .with_hint(msg!("the program defines {known}", "이 프로그램에 정의된 함수: {known}"));
    }
    error.with_hint(msg!("the file defines {known}", "이 파일에 정의된 함수: {known}"))
}

/// For a file that cannot run as it is.
pub(in crate::program) fn no_main(definitions: &[Definition]) -> Error {
    let is_called = |name: &str| {
        let others = definitions.iter().filter(|other| other.name != name);
        others.flat_map(|other| &other.mentions).any(|mention| mention.name == name)
    };
    let callable = definitions.iter().filter(|known| !known.is_local && known.name != known.owner);
    let entry = callable.take(100).min_by_key(|known| is_called(&known.name));
    let call = entry.map_or("f(3)".to_owned(), |f| format!("{}({})", f.name, f.params.join(",")));
    let hint: Message = msg!(
        "name a function and its arguments: --call '{call}'",
        "호출할 함수와 인수를 지정하세요: --call '{call}'"
    );
    Error::new(msg!("there is no `main` to run", "실행할 `main` 함수가 없습니다")).with_hint(hint)
}
