//! Reads the saved format, trusting none of it.

use super::{
    FORMAT, Header, SavedCall, SavedCut, SavedFunction, SavedStep, SavedTotals, SavedTrace, VERSION,
};
use crate::error::{Error, Result};
use crate::text::{Message, msg};
use crate::tree::{
    Builder, CallId, CallTree, Cause, Function, FunctionId, Limit, Limits, RunInfo, Value,
};

impl CallTree {
    /// Reads a tree that [`CallTree::write_json`] or `recurtrace trace --format json` wrote.
    ///
    /// # Errors
    ///
    /// If the text is not a saved trace, is damaged, or was written by a newer release.
    pub fn from_json(json: &str) -> Result<CallTree> {
        let json = json.trim_start_matches('\u{feff}');
        let unreadable = |error: serde_json::Error| damaged(Message::verbatim(error.to_string()));
        check_header(serde_json::from_str(json).map_err(unreadable)?)?;
        let mut saved: SavedTrace<'_> = serde_json::from_str(json).map_err(unreadable)?;
        let mut tree = Loader::load(&saved)?;
        tree.set_detail(super::detail::read(std::mem::take(&mut saved.detail)).map_err(damaged)?);
        saved.totals.iter().try_for_each(|totals| check_totals(&saved, totals, &tree))?;
        Ok(tree)
    }
}

fn damaged(reason: Message) -> Error {
    let Message { english, korean } = reason;
    Error::new(msg!(
        "the saved trace is damaged: {english}",
        "저장된 추적 파일이 손상되었습니다: {korean}"
    ))
    .with_hint(msg!(
        "save it again with `recurtrace trace SUBJECT --format json -o FILE`",
        "`recurtrace trace 대상 --format json -o 파일`로 다시 저장하세요"
    ))
}

fn check_header(header: Header) -> Result<()> {
    if header.format.is_none_or(|format| format != FORMAT) {
        return Err(damaged(msg!(
            "it lacks \"format\": \"{FORMAT}\", so it may be some other JSON file",
            "\"format\": \"{FORMAT}\" 항목이 없습니다. 다른 JSON 파일일 수 있습니다"
        )));
    }
    match header.version.and_then(|version| version.as_u64()) {
        Some(VERSION) => Ok(()),
        Some(version) if version > VERSION => Err(Error::new(msg!(
            "this trace has format version {version}, and this recurtrace reads up to version {VERSION}",
            "이 추적 파일의 형식 버전은 {version}인데, 이 recurtrace는 버전 {VERSION}까지만 읽습니다"
        ))
        .with_hint(msg!("install a newer recurtrace", "더 새로운 recurtrace를 설치하세요"))),
        _ => Err(damaged(msg!("\"version\" must be a number from 1", "\"version\"은 1 이상의 수여야 합니다"))),
    }
}

fn check_totals(saved: &SavedTrace<'_>, claimed: &SavedTotals, tree: &CallTree) -> Result<()> {
    // Another tool may split its text otherwise, and then counts other lines than we do.
    let is_plain = |step: &SavedStep<'_>| {
        step.collect.is_none()
            && step
                .print
                .as_ref()
                .is_none_or(|text| text.find('\n') == Some(text.len().wrapping_sub(1)))
    };
    let counts_as_we_do =
        saved.calls.iter().flat_map(|call| &call.steps).chain(&saved.run).all(is_plain);
    let totals = tree.totals();
    let mut pairs = vec![
        ("calls", claimed.calls.clone(), totals.calls.to_string()),
        ("depth", claimed.depth.to_string(), totals.depth.to_string()),
    ];
    // A file may count the blank lines that only space out a call's text.
    if counts_as_we_do && claimed.prints != tree.recorded_lines().1.to_string() {
        pairs.push(("prints", claimed.prints.clone(), totals.prints.to_string()));
    }
    match pairs.into_iter().find(|(_, claimed, actual)| claimed != actual) {
        Some((name, claimed, actual)) => Err(damaged(msg!(
            "totals.{name} says {claimed}, but its calls add up to {actual}",
            "totals.{name} 값은 {claimed}인데, 호출을 세어 보면 {actual}입니다"
        ))),
        None => Ok(()),
    }
}

struct Loader {
    builder: Builder,
    functions: Vec<FunctionId>,
    /// Our id for each saved call so far, if the run reaches it.
    ids: Vec<Option<CallId>>,
}

impl Loader {
    fn load(saved: &SavedTrace<'_>) -> Result<CallTree> {
        let mut builder = Builder::new(Limits::for_saved_runs());
        let functions = saved
            .functions
            .iter()
            .map(|SavedFunction { name, params }| builder.function(Function::new(name, params)));
        let mut loader = Loader { functions: functions.collect(), builder, ids: Vec::new() };
        for (call, is_reached) in saved.calls.iter().zip(reached_calls(saved)?) {
            let id = if is_reached { loader.add_call(call)? } else { None };
            loader.ids.push(id);
        }
        loader.add_steps(&saved.run)?;
        let cause = saved.cause.as_ref().map(|cause| {
            Cause::Saved(Message { english: cause.en.clone(), korean: cause.ko.clone() })
        });
        let (input, call, result) = (saved.input.clone(), saved.call.clone(), saved.result.clone());
        Ok(loader.builder.finish(RunInfo {
            input,
            call,
            result,
            end: saved.end,
            cause,
            ..RunInfo::default()
        }))
    }

    fn add_call(&mut self, call: &SavedCall<'_>) -> Result<Option<CallId>> {
        let (index, number) = (self.ids.len(), call.function);
        let function = *self.functions.get(number).ok_or_else(|| {
            damaged(msg!(
                "call {index} names function {number}, which is not listed",
                "{index}번 호출이 목록에 없는 {number}번 함수를 가리킵니다"
            ))
        })?;
        let mut value = |text: &str, whole: Option<&SavedCut>| {
            let bad_digest = || {
                damaged(msg!(
                    "call {index} has a digest that is not 16 hexadecimal digits",
                    "{index}번 호출의 digest가 16자리 16진수가 아닙니다"
                ))
            };
            let whole = whole.map(|whole| whole.read().ok_or_else(bad_digest));
            Ok(self.builder.value(Value::with_cut(text, whole.transpose()?)))
        };
        let whole_arg = |position| call.args_whole.get(position).and_then(Option::as_ref);
        let args =
            call.args.iter().enumerate().map(|(position, text)| value(text, whole_arg(position)));
        let args = args.collect::<Result<Vec<_>>>()?;
        let returns = call
            .returns
            .as_ref()
            .map(|text| value(text, call.returns_whole.as_ref()))
            .transpose()?;
        self.builder.enter(function, &args).map_err(too_large)?;
        self.add_steps(&call.steps)?;
        Ok(self.builder.define(call.state, returns))
    }

    fn add_steps(&mut self, steps: &[SavedStep<'_>]) -> Result<()> {
        steps.iter().try_for_each(|step| match (step.call, &step.print, &step.collect) {
            (Some(index), None, None) => {
                self.ids[index].into_iter().for_each(|id| self.builder.repeat(id, None));
                Ok(())
            }
            (None, Some(text), None) => self.builder.print(text).map_err(too_large),
            (None, None, Some(text)) => self.builder.collect(text).map_err(too_large),
            _ => Err(damaged(msg!(
                "a step must have exactly one of \"call\", \"print\" and \"collect\"",
                "각 단계에는 \"call\", \"print\", \"collect\" 가운데 하나만 있어야 합니다"
            ))),
        })
    }
}

fn too_large(limit: Limit) -> Error {
    Error::new(limit.describe(&Limits::for_saved_runs()))
}

/// Which saved calls the run reaches. Each may only refer to earlier ones, which rules out cycles.
fn reached_calls(saved: &SavedTrace<'_>) -> Result<Vec<bool>> {
    let count = saved.calls.len();
    let mut reached = vec![false; count + 1];
    reached[count] = true;
    for caller in (0..=count).rev() {
        let steps = saved.calls.get(caller).map_or(&saved.run, |call| &call.steps);
        for callee in steps.iter().filter_map(|step| step.call) {
            if callee >= count {
                return Err(damaged(msg!(
                    "a step refers to call {callee}, but only {count} are listed",
                    "어떤 단계가 {callee}번 호출을 가리키지만 호출은 {count}개뿐입니다"
                )));
            } else if callee >= caller {
                return Err(damaged(msg!(
                    "call {caller} refers to call {callee}, but a call must be listed before its caller",
                    "{caller}번 호출이 {callee}번 호출을 가리키지만, 불리는 호출이 먼저 나와야 합니다"
                )));
            }
            reached[callee] |= reached[caller];
        }
    }
    Ok(reached)
}
