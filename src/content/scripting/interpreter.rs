//! Runs expressions and scripts, and says where one failed.

use std::sync::Arc;

use rhai::{AST, Engine, EvalAltResult};

use super::bindings::{self, HOST, TOO_DEEP, TOO_LARGE, TOO_LONG};
use super::check::Checker;
use super::engine;
use super::library::ScriptFile;
use super::{Expression, Host, Library, Value};
use crate::content::context::LoadContext;
use crate::content::rulebook::{Mention, Vocabulary};
use crate::content::{Problem, catch_panic};

pub struct Interpreter {
    engine: Engine,
    library: Library,
}

pub struct Failure {
    pub problem: Problem,
    /// It used up the operations that its host allowed.
    pub has_run_away: bool,
}

impl Library {
    /// Reports unknown fields and functions, and adds each literal name to the rulebook's mentions.
    pub(in crate::content) fn check(
        &self,
        context: &mut LoadContext,
        expressions: &[(Expression, Mention)],
    ) {
        if !self.is_empty() || !expressions.is_empty() {
            self.check_with(context, &self.files, expressions);
        }
    }

    /// As [`Self::check`], for further expressions alone.
    pub(in crate::content) fn check_expressions(
        &self,
        context: &mut LoadContext,
        expressions: &[(Expression, Mention)],
    ) {
        self.check_with(context, &[], expressions);
    }

    fn check_with(
        &self,
        context: &mut LoadContext,
        files: &[ScriptFile],
        expressions: &[(Expression, Mention)],
    ) {
        let fields = bindings::fields(&context.rulebook.vocabulary);
        let asts = self.files.iter().map(|file| &file.ast);
        let mut checker = Checker::new(context, self, &fields);
        asts.chain(expressions.iter().map(|(expression, _)| &expression.0.ast))
            .for_each(|ast| checker.collect_map_keys(ast));
        files.iter().for_each(|file| checker.check_file(file));
        expressions
            .iter()
            .for_each(|(expression, place)| checker.check_expression(expression, *place));
    }
}

impl Interpreter {
    pub(in crate::content) fn new(mut library: Library, vocabulary: &Arc<Vocabulary>) -> Self {
        let (mut engine, fields) = (engine::with_pure_functions(), bindings::fields(vocabulary));
        let constants = std::mem::take(&mut library.constants);
        bindings::register(&mut engine, vocabulary, &fields, constants);
        let mut functions = AST::empty();
        for file in &library.files {
            functions.combine(file.ast.clone_functions_only());
        }
        engine.register_global_module(functions.shared_lib().clone());
        Self { engine, library }
    }

    pub fn evaluate(
        &self,
        expression: &Expression,
        host: &dyn Host,
    ) -> Result<Value, Box<Failure>> {
        let run = || bindings::value(&self.engine.eval_ast(&expression.0.ast)?);
        let result = catch_panic(|| HOST.set(host, run));
        let result = result.unwrap_or_else(|| Err("the script engine could not run this".into()));
        result.map_err(|error| self.failure(expression, &error, host.spend(0) < 0).into())
    }

    fn failure(
        &self,
        expression: &Expression,
        error: &EvalAltResult,
        has_run_away: bool,
    ) -> Failure {
        // The innermost position is the one to show. It is in the file of the function around it.
        let (mut cause, mut file, mut place) = (error, None, None);
        loop {
            place = file.zip(Some(cause.position()).filter(|at| !at.is_none())).or(place);
            let EvalAltResult::ErrorInFunctionCall(name, _, inner, _) = cause else { break };
            file = self.library.functions.get(name).map(|definition| definition.file).or(file);
            cause = inner;
        }
        let message = match cause {
            _ if has_run_away => TOO_LONG.into(),
            // Rhai would write a point or a fighter as the name of its Rust type.
            EvalAltResult::ErrorRuntime(thrown, _) if thrown.is_variant() => {
                format!("this threw {}; throw text instead", super::engine::describe(thrown))
            }
            EvalAltResult::ErrorRuntime(message, _) => message.to_string(),
            EvalAltResult::ErrorStackOverflow(_) => TOO_DEEP.into(),
            EvalAltResult::ErrorDataTooLarge(..) => TOO_LARGE.into(),
            EvalAltResult::ErrorMismatchDataType(wanted, found, _)
                if wanted == "i64" && found == "f64" =>
            {
                "a whole number is needed here; use `floor` or `round`".into()
            }
            EvalAltResult::ErrorFunctionNotFound(call, _) => {
                let call = call.replace("i64", "number").replace("f64", "number");
                format!("`{call}` cannot work with values of these kinds")
            }
            other => {
                let text = other.to_string();
                text.rsplit_once(" (line ").map_or(&*text, |(text, _)| text).into()
            }
        };
        // With no position, the best guess is the start of the function that the expression calls.
        let called = || {
            let mut functions =
                self.library.functions.iter().filter(|(name, _)| expression.calls(&[name]));
            functions
                .next()
                .filter(|_| error.is_system_exception())
                .map(|(_, found)| (found.file, found.start))
        };
        let problem = match place.or_else(called) {
            Some((file, position)) => self.library.files[file].problem(position, message),
            None => expression.problem(message),
        };
        Failure { problem, has_run_away }
    }
}
