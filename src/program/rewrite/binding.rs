//! Matches the arguments of `--call` with a definition's parameters.

use super::definition::Definition;
use super::nodes::{NodeType, Nodes};
use super::sizes::Size;
use crate::error::Error;
use crate::text::{Message, counted, msg};
use crate::tree::{Invocation, Literal, Parameter, Signature};

/// The call of `--call`, bound to the function that it names.
pub(in crate::program) struct BoundCall {
    pub call: Invocation,
    /// Without the parameters of `sizes`.
    signature: Signature,
    /// The sizes that the call leaves out, each with its position among all the parameters.
    pub sizes: Vec<(usize, Size)>,
    /// The program's `Node`, which `Program` fills in, and the parameters that may be of it.
    pub node_type: Option<NodeType>,
    node_params: Vec<String>,
    /// `Options::is_call_sound`, which `Program` fills in.
    pub is_sound: bool,
}

impl BoundCall {
    pub fn new(call: &Invocation, definition: &Definition) -> Result<BoundCall, Error> {
        let signature = definition.signature.clone().unwrap_or_else(|| typed_signature(definition));
        let bind_without = |sizes: Vec<(usize, Size)>| {
            let mut signature = signature.clone();
            for &(position, _) in sizes.iter().rev() {
                signature.params.remove(position);
            }
            let (call, node_params) = (signature.bind(call)?, definition.node_params.clone());
            Ok(BoundCall { call, signature, sizes, node_type: None, node_params, is_sound: false })
        };
        let cause = match bind_without(Vec::new()) {
            Ok(bound) => return Ok(bound),
            Err(cause) => cause,
        };
        let all = definition.size_params.clone();
        let of_result = all.iter().copied().filter(|(_, size)| size.is_of_result()).collect();
        let mut shorter = [of_result, all].into_iter().flat_map(bind_without);
        if let Some(bound) = shorter.find(|bound| bound.with_sizes(&bound.call).is_some()) {
            return Ok(bound);
        }
        let function = format!("{}({})", definition.name, definition.params.join(", "));
        let (given, Message { english, korean }) = (call.args.len(), cause);
        let arguments = counted(given, "argument");
        Err(Error::new(if call.keywords.is_empty() && !definition.takes(given) {
            msg!(
                "--call gives {arguments}, but the function is {function}",
                "--call에는 인수가 {given}개 있지만 함수는 {function}입니다"
            )
        } else {
            msg!(
                "--call does not fit {function}: {english}",
                "--call의 인수가 {function} 함수에 맞지 않습니다: {korean}"
            )
        }))
    }

    /// What a run is given: this call, or another that needs no new build.
    pub fn for_run(&self, other: Option<&Invocation>) -> Result<Invocation, Error> {
        let call = other.unwrap_or(&self.call);
        match self.signature.bind(call) {
            Ok(call) if call.has_shape_of(&self.call) && self.with_sizes(&call).is_some() => {
                Ok(self.signature.settle_braces(call))
            }
            _ => Err(Error::new(msg!(
                "the program was not built to call {call}",
                "이 프로그램은 {call} 호출에 맞게 빌드되지 않았습니다"
            ))),
        }
    }

    /// What the function is passed for this call, or for one that [`BoundCall::for_run`] gave.
    pub fn arguments(&self, call: &Invocation) -> Vec<Literal> {
        self.with_sizes(call).unwrap_or_default()
    }

    fn with_sizes(&self, call: &Invocation) -> Option<Vec<Literal>> {
        let mut args = call.args.clone();
        for &(position, size) in &self.sizes {
            let argument = size.argument(args.get(..position)?)?;
            args.insert(position, argument);
        }
        Some(args)
    }

    /// The nodes that one of a call's [`BoundCall::arguments`] stands for, if it is of LeetCode's `Node`.
    pub fn nodes(&self, call: &Invocation, args: &[Literal], position: usize) -> Option<Nodes> {
        let name = match (position + call.keywords.len()).checked_sub(args.len()) {
            Some(keyword) => &call.keywords[keyword],
            None => {
                let sizes_before = self.sizes.iter().filter(|(at, _)| *at < position).count();
                &self.signature.params.get(position - sizes_before)?.name
            }
        };
        let Literal::List(items) = &args[position] else { return None };
        self.node_type.filter(|_| self.node_params.contains(name))?.nodes(items)
    }
}

/// In a language with declared types, an empty list becomes whatever container its parameter is.
fn typed_signature(definition: &Definition) -> Signature {
    let names = &definition.params;
    let count = definition.most_args.unwrap_or(names.len().max(definition.fewest_args));
    let param = |position: usize| Parameter {
        // Where one parameter has no name, the places of the others are not known.
        name: if names.len() == count { names[position].clone() } else { String::new() },
        is_required: position < definition.fewest_args,
        is_keyword_only: false,
        list_depth: usize::MAX,
    };
    Signature {
        params: (0..count).map(param).collect(),
        is_variadic: definition.most_args.is_none(),
        takes_any_keyword: false,
    }
}
