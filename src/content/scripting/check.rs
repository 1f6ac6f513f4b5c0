//! Finds unknown variables, fields, functions and literal names at load. Rhai itself would find
//! them only when their line ran.

use std::collections::BTreeSet;
use std::ops::Range;

use rhai::{AST, ASTNode, Array, Dynamic, Expr, FnCallExpr, Map, Position, Stmt};

use super::api::{Action, FUNCTIONS, Field, Function, Kind, PURE_FUNCTIONS, Signature, VARIABLES};
use super::bindings::{Fields, Object};
use super::library::ScriptFile;
use super::{Expression, Library, NOBODY, Purpose};
use crate::content::context::LoadContext;
use crate::content::data::Name;
use crate::content::rulebook::{Mention, NameKind};
use crate::content::unknown_name;

/// The fields of a point, a list and a text.
const OTHER_FIELDS: [&str; 5] = ["x", "y", "z", "len", "is_empty"];

pub struct Checker<'a, 'files> {
    context: &'a mut LoadContext<'files>,
    library: &'a Library,
    fields: &'a Fields,
    /// The keys of every map that a script builds, which are fields too.
    map_keys: BTreeSet<String>,
    /// The source that is being checked.
    span: Range<usize>,
    purpose: Purpose,
}

impl<'a, 'files> Checker<'a, 'files> {
    pub fn new(
        context: &'a mut LoadContext<'files>,
        library: &'a Library,
        fields: &'a Fields,
    ) -> Self {
        let (map_keys, span) = Default::default();
        Self { context, library, fields, map_keys, span, purpose: Purpose::Action }
    }

    pub fn collect_map_keys(&mut self, ast: &AST) {
        fn collect(value: &Dynamic, keys: &mut BTreeSet<String>) {
            if let Some(map) = value.read_lock::<Map>() {
                keys.extend(map.keys().map(ToString::to_string));
                map.values().for_each(|inner| collect(inner, keys));
            } else if let Some(list) = value.read_lock::<Array>() {
                list.iter().for_each(|inner| collect(inner, keys));
            }
        }
        walk(ast, &mut |path| match path.last() {
            Some(ASTNode::Expr(Expr::DynamicConstant(value, _))) => {
                collect(value, &mut self.map_keys)
            }
            Some(ASTNode::Expr(Expr::Map(entries, _))) => {
                self.map_keys.extend(entries.1.keys().map(ToString::to_string));
                entries.1.values().for_each(|value| collect(value, &mut self.map_keys));
            }
            _ => {}
        });
    }

    pub fn check_file(&mut self, file: &ScriptFile) {
        (self.span, self.purpose) = (file.span.clone(), Purpose::Action);
        self.context.rulebook.mention = Mention::ANYWHERE;
        walk(&file.ast, &mut |path| self.visit(path));
    }

    pub fn check_expression(&mut self, expression: &Expression, mention: Mention) {
        (self.span, self.purpose) = (expression.0.span.clone(), expression.0.purpose);
        self.context.rulebook.mention = mention;
        walk(&expression.0.ast, &mut |path| self.visit(path));
    }

    fn name(&self, word: &str, position: Position) -> Name {
        let sources = &self.context.loader.sources;
        let line = sources.line_within(&self.span, position.line().unwrap_or(1));
        Name::new(sources.word_within(&line, word), word.into())
    }

    fn error(&mut self, word: &str, position: Position, message: String) {
        let span = self.name(word, position).span();
        self.context.loader.error(span, message);
    }

    fn visit(&mut self, path: &[ASTNode]) {
        match path.last() {
            Some(ASTNode::Expr(expr)) => match expr {
                Expr::Variable(..) => self.check_variable(expr),
                Expr::Property(parts, at) => self.check_field(&parts.2, owner(path), *at),
                Expr::FnCall(call, at) => self.check_call(call, false, *at),
                Expr::MethodCall(call, at) => self.check_call(call, true, *at),
                Expr::Dot(chain, ..) if global_name(&chain.lhs) == Some("self") => {
                    if let Expr::Property(parts, at) = &chain.rhs
                        && parts.2.as_str() == "hostile"
                    {
                        let message = "`hostile` means hostile to `self`, so this is never true; write `other.hostile`";
                        self.error("hostile", *at, message.into());
                    }
                }
                Expr::And(parts, _) | Expr::Or(parts, _) => {
                    parts.iter().for_each(|part| self.check_truth(part));
                }
                _ => {}
            },
            Some(ASTNode::Stmt(Stmt::FnCall(call, at))) => self.check_call(call, false, *at),
            Some(ASTNode::Stmt(Stmt::If(flow, _))) => self.check_truth(&flow.expr),
            Some(ASTNode::Stmt(Stmt::Assignment(parts))) => {
                let operator = parts.0.get_op_assignment_info().map(|info| info.3);
                self.check_assignment(&parts.1.lhs, operator);
            }
            _ => {}
        }
    }

    fn check_variable(&mut self, variable: &Expr) {
        let Some(name) = global_name(variable) else { return };
        let Library { constants, functions, .. } = self.library;
        if name == "hit" && !self.context.rulebook.mention.has_hit {
            let fix = "use it in a rule that is `on` a hit, such as `hit_dealt`";
            self.error(name, variable.position(), format!("there is no `hit` here; {fix}"));
        }
        let is_known = VARIABLES.contains(&name)
            || self.fields.get(name).is_some_and(|meanings| meanings.bare().is_some())
            || constants.contains_key(name)
            || functions.contains_key(name);
        if !is_known {
            let bare = self.fields.iter().filter(|(_, meanings)| meanings.bare().is_some());
            let constants: BTreeSet<_> = constants.keys().collect();
            let others = bare.map(|(name, _)| name).chain(constants).map(String::as_str);
            let known = VARIABLES.into_iter().chain(others);
            self.error(name, variable.position(), unknown_name("counter or variable", name, known));
        }
    }

    fn check_field(&mut self, name: &str, owner: Option<Object>, position: Position) {
        let has = |name: &str| {
            let meanings = self.fields.get(name);
            match owner {
                Some(object) => meanings.is_some_and(|meanings| meanings.of(object).is_some()),
                None => {
                    meanings.is_some()
                        || self.map_keys.contains(name)
                        || OTHER_FIELDS.contains(&name)
                }
            }
        };
        if !has(name) {
            let all = self.fields.keys().chain(&self.map_keys).map(String::as_str);
            let known = all.chain(OTHER_FIELDS).filter(|name| has(name));
            let message = unknown_name("field", name, known);
            self.error(name, position, message);
        }
    }

    /// The field that an expression ends by reading, if that is certain.
    fn field_read(&self, expr: &'a Expr) -> Option<(&'a str, Field, Kind)> {
        let (name, meaning) = match expr {
            Expr::Dot(chain, ..) => match (&chain.rhs, object(&chain.lhs)) {
                (Expr::Property(parts, _), Some(object)) => {
                    (parts.2.as_str(), self.fields.get(parts.2.as_str())?.of(object))
                }
                (rest, _) => return self.field_read(rest),
            },
            Expr::Property(parts, _) if !self.map_keys.contains(parts.2.as_str()) => {
                (parts.2.as_str(), self.fields.get(parts.2.as_str())?.fighter)
            }
            _ => {
                let name =
                    global_name(expr).filter(|name| !self.library.constants.contains_key(*name))?;
                (name, self.fields.get(name)?.bare())
            }
        };
        meaning.map(|(field, kind)| (name, field, kind))
    }

    fn check_truth(&mut self, expr: &Expr) {
        if let Some((name, Kind::Number)) = self.kind_read(expr) {
            let message = format!("`{name}` is a number; compare it, as in `{name} > 0`");
            self.error(&name, expr.position(), message);
        }
    }

    fn kind_read(&self, expr: &Expr) -> Option<(String, Kind)> {
        self.field_read(expr).map(|(name, _, kind)| (name.into(), kind))
    }

    fn check_assignment(&mut self, target: &Expr, operator: Option<&str>) {
        let (position, field) = (target.position(), self.field_read(target));
        let field = field.map(|(name, field, _)| (name.to_owned(), field));
        let (word, message) = match (operator, field) {
            // Rhai would round the one, and use the system's maths for the other.
            (Some(operator @ ("/=" | "**=")), _) => {
                let plain = operator.trim_end_matches('=');
                (operator.into(), format!("`{operator}` is not available; write `x = x {plain} y`"))
            }
            (_, Some((name, Field::Resource(_)))) if global_name(target).is_some() => {
                let message = format!("say whose `{name}` changes, as in `self.{name}`");
                (name, message)
            }
            (_, Some((name, Field::Variable(_)))) if global_name(target).is_some() => {
                let message = format!("to set a variable, write `game.{name}` or `self.{name}`");
                (name, message)
            }
            (_, None | Some((_, Field::Resource(_) | Field::Variable(_)))) => return,
            (_, Some((name, _))) => {
                let fix = "only counters, items, variables and `health` can be set";
                (name.clone(), format!("`{name}` can only be read; {fix}"))
            }
        };
        self.error(&word, position, message);
    }

    fn check_call(&mut self, call: &FnCallExpr, is_method: bool, position: Position) {
        let (name, count) = (call.name.as_str(), call.args.len() + usize::from(is_method));
        if !rhai::is_valid_identifier(name) {
            return self.check_operator(name, &call.args);
        }
        let signature = FUNCTIONS.iter().find(|signature| signature.name == name);
        let pure = PURE_FUNCTIONS.iter().find(|(known, ..)| *known == name);
        let (arities, count): (Vec<usize>, _) =
            match (signature, pure, self.library.functions.get(name)) {
                (Some(signature), ..) => (signature.arity().collect(), count),
                (_, Some(&(_, fewest, most)), _) => ((fewest..=most).collect(), count),
                // A script's own method gets its receiver as `this`.
                (.., Some(definition)) => (definition.arities.clone(), call.args.len()),
                _ => {
                    let own: BTreeSet<&str> =
                        self.library.functions.keys().map(String::as_str).collect();
                    let known = own.into_iter().filter(|name| !name.contains('$'));
                    let known = known.chain(FUNCTIONS.iter().map(|signature| signature.name));
                    let known = known.chain(PURE_FUNCTIONS.iter().map(|(name, ..)| *name));
                    return self.error(name, position, unknown_name("function", name, known));
                }
            };
        if !arities.contains(&count) {
            let counts: Vec<String> = arities.iter().map(ToString::to_string).collect();
            let message = format!("`{name}` takes {} values, not {count}", counts.join(" or "));
            self.error(name, position, message);
        } else if let Some(signature) = signature {
            self.check_arguments(signature, &call.args, is_method, position);
        }
    }

    fn check_operator(&mut self, operator: &str, operands: &[Expr]) {
        match (operator, operands) {
            ("!", [operand]) => self.check_truth(operand),
            ("==" | "!=", [field, Expr::StringConstant(text, at)])
            | ("==" | "!=", [Expr::StringConstant(text, at), field]) => {
                if let Some((_, Kind::Name(kind))) =
                    self.kind_read(field).filter(|_| !text.is_empty())
                {
                    let name = self.name(text, *at);
                    self.context.refer::<()>(kind, &name);
                }
            }
            _ => {}
        }
    }

    fn check_arguments(
        &mut self,
        signature: &Signature,
        given: &[Expr],
        is_method: bool,
        at: Position,
    ) {
        let (name, is_action) = (signature.name, matches!(signature.function, Function::Action(_)));
        if is_action && self.purpose != Purpose::Action {
            self.error(name, at, format!("`{name}` changes the fight; call it from `run`"));
        }
        let changes_hit =
            [Action::Multiply, Action::Bonus, Action::Absorb, Action::Cancel].map(Function::Action);
        if changes_hit.contains(&signature.function) {
            let span = self.name(name, at).span();
            self.context.require_unsettled_hit(span, name);
        }
        let names_fighter =
            !is_method && matches!(given.first().and_then(object), Some(Object::Fighter(_)));
        if let Some(message) = signature.missing_argument(given.len()).filter(|_| names_fighter) {
            return self.error(name, at, message);
        }
        let saves = [Action::Checkpoint, Action::GoTo].map(Function::Action);
        self.context.rulebook.needs.checkpoints |= saves.contains(&signature.function);
        self.context.rulebook.needs.detours |= signature.function == Function::Action(Action::GoTo);
        let required = signature.parameters.len() - signature.optional;
        let has_text_for_number = given
            .iter()
            .zip(signature.parameters.iter())
            .any(|pair| matches!(pair, (Expr::StringConstant(..), Kind::Number)));
        let omits_fighter = signature.takes_fighter()
            && given.len() < signature.parameters.len()
            && (given.len() < required
                || given.first().is_some_and(Expr::is_constant)
                || has_text_for_number);
        if signature.function == Function::Action(Action::Heal)
            && matches!(given.last(), Some(Expr::IntegerConstant(2.., _)))
        {
            let message = "`heal` takes a fraction from 0 to 1; for points, add to `health`";
            self.error(name, at, message.into());
        }
        let parameters = &signature.parameters[usize::from(is_method || omits_fighter)..];
        for (argument, kind) in given.iter().zip(parameters) {
            let Expr::StringConstant(text, at) = argument else { continue };
            let literal = self.name(text, *at);
            match *kind {
                Kind::Name(kind) if is_action => drop(self.context.act_on::<()>(kind, &literal)),
                Kind::Name(kind) => drop(self.context.refer::<()>(kind, &literal)),
                Kind::Place => drop(self.context.refer::<()>(NameKind::Marker, &literal)),
                Kind::Text => drop(self.context.text(&literal)),
                _ => {}
            }
        }
    }
}

impl Expression {
    /// Whether its own text calls any of these functions.
    pub fn calls(&self, names: &[&str]) -> bool {
        let mut is_found = false;
        walk(&self.0.ast, &mut |path| {
            if let Some(
                ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _)),
            ) = path.last()
            {
                is_found |= names.contains(&call.name.as_str());
            }
        });
        is_found
    }
}

/// Visits every node, with the path to it.
fn walk(ast: &AST, visit: &mut dyn FnMut(&[ASTNode])) {
    // Rhai's own walk leaves out the value of a `break`.
    fn step(path: &[ASTNode], visit: &mut dyn FnMut(&[ASTNode])) -> bool {
        visit(path);
        if let Some(ASTNode::Stmt(Stmt::BreakLoop(Some(value), ..))) = path.last() {
            let on_node: &mut dyn FnMut(&[ASTNode]) -> bool = &mut |path| step(path, visit);
            value.walk(&mut Vec::new(), on_node);
        }
        true
    }
    ast.walk(&mut |path| step(path, visit));
}

/// The name of a variable that is neither a parameter nor declared with `let`.
fn global_name(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Variable(parts, None, _) if parts.0.is_none() => Some(&parts.1),
        _ => None,
    }
}

fn object(expr: &Expr) -> Option<Object> {
    match global_name(expr)? {
        "self" | "other" | "it" => Some(Object::Fighter(NOBODY)),
        "hit" => Some(Object::Hit),
        "event" => Some(Object::Event),
        "game" => Some(Object::Game),
        _ => None,
    }
}

/// The object whose field is at the end of `path`, if that is certain. Rhai parses `a.b.c` as
/// `a.(b.c)`.
fn owner(path: &[ASTNode]) -> Option<Object> {
    match path {
        [.., ASTNode::Expr(Expr::Dot(chain, ..)), ASTNode::Expr(field)]
            if std::ptr::eq(&chain.rhs, *field) =>
        {
            object(&chain.lhs)
        }
        [.., ASTNode::Expr(Expr::Dot(chain, ..)), _, _] => object(&chain.lhs),
        _ => None,
    }
}
