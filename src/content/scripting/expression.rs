//! Conditions, amounts and statements, as data files write them.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use rhai::{AST, ParseError};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserialize, Deserializer, Visitor};
use xxhash_rust::xxh3::xxh3_64;

use super::engine::PARSER;
use crate::content::context::LoadContext;
use crate::content::data::{Name, Spanned, syntax_hint};
use crate::content::{Problem, catch_panic};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Condition,
    /// A number, a fighter or a place.
    Value,
    /// Statements, which may change the fight.
    Action,
}

#[derive(Clone, Debug)]
pub struct Expression(pub(super) Arc<Parsed>);

#[derive(Debug)]
pub(super) struct Parsed {
    pub ast: AST,
    pub text: String,
    pub hash: u64,
    pub purpose: Purpose,
    pub span: Range<usize>,
    /// Its file and line, for a failure during play.
    pub site: Problem,
}

impl Expression {
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// A hash of its text.
    pub fn hash(&self) -> u64 {
        self.0.hash
    }

    pub fn purpose(&self) -> Purpose {
        self.0.purpose
    }

    /// A problem at its file and line.
    pub fn problem(&self, message: String) -> Problem {
        Problem { message, ..self.0.site.clone() }
    }
}

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

#[derive(Clone, Debug)]
pub enum Amount {
    Constant(f32),
    Expression(Expression),
}

/// A number, or an expression in quotes.
#[derive(Clone, Debug)]
pub enum AmountData {
    Number(f32),
    Expression(String),
}

impl LoadContext<'_> {
    pub fn condition(&mut self, text: &Name) -> Option<Expression> {
        self.expression(text, Purpose::Condition)
    }

    pub fn amount(&mut self, data: &Spanned<AmountData>) -> Amount {
        self.amount_at(data.span(), data.get_ref())
    }

    pub fn amount_at(&mut self, span: Range<usize>, data: &AmountData) -> Amount {
        match data {
            AmountData::Number(number) => Amount::Constant(*number),
            AmountData::Expression(text) => self
                .expression(&Name::new(span, text.clone()), Purpose::Value)
                .map_or(Amount::Constant(0.0), Amount::Expression),
        }
    }

    pub fn expression(&mut self, source: &Name, purpose: Purpose) -> Option<Expression> {
        let (span, text) = (source.span(), source.get_ref().clone());
        let parsed = parse(&text, |text| match purpose {
            // A bare name calls that function.
            Purpose::Action if rhai::is_valid_identifier(text) => {
                PARSER.compile(format!("{text}()"))
            }
            Purpose::Action => PARSER.compile(text),
            _ => PARSER.compile_expression(text),
        });
        let ast = match parsed {
            _ if text.trim().is_empty() => {
                Err((1, "this is empty; write it, or remove the key".into()))
            }
            parsed => parsed,
        };
        let ast = ast.map_err(|(line, message)| {
            self.loader.error(self.loader.sources.line_within(&span, line), message);
        });
        let site = self.loader.problem(span.clone(), "");
        let expression = Expression(Arc::new(Parsed {
            ast: ast.ok()?,
            hash: xxh3_64(text.as_bytes()),
            text,
            purpose,
            span,
            site,
        }));
        self.rulebook.add_expression(&expression);
        Some(expression)
    }
}

/// The error is a line, counted from 1, and a message.
pub(super) fn parse(
    source: &str,
    compile: impl FnOnce(&str) -> Result<AST, ParseError>,
) -> Result<AST, (usize, String)> {
    let parsed = catch_panic(|| compile(&super::engine::respell_empty_texts(source)))
        .ok_or((1, "this cannot be read as a script".to_owned()))?;
    parsed.map_err(|ParseError(error, position)| {
        let mut message = error.to_string().replace('\'', "`");
        if let Some(first) = message.get_mut(..1) {
            first.make_ascii_lowercase();
        }
        let line = source.lines().nth(position.line().unwrap_or(1) - 1).unwrap_or_default();
        let has_word = |word| line.split([' ', '(']).any(|other| other == word);
        let fix = match () {
            _ if message.contains("`=`") => "; compare with `==`",
            _ if ["and", "or", "not"].into_iter().any(has_word) => "; write `&&`, `||` and `!`",
            _ => syntax_hint(line).unwrap_or("; fix the syntax"),
        };
        (position.line().unwrap_or(1), format!("{message}{fix}"))
    })
}

impl<'de> Deserialize<'de> for AmountData {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct AmountVisitor;

        impl Visitor<'_> for AmountVisitor {
            type Value = AmountData;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a number, or an expression in quotes")
            }

            fn visit_i64<E: de::Error>(self, value: i64) -> Result<AmountData, E> {
                Ok(AmountData::Number(value as f32))
            }

            fn visit_f64<E: de::Error>(self, value: f64) -> Result<AmountData, E> {
                Ok(AmountData::Number(value as f32))
            }

            fn visit_str<E: de::Error>(self, value: &str) -> Result<AmountData, E> {
                Ok(AmountData::Expression(value.into()))
            }
        }

        deserializer.deserialize_any(AmountVisitor)
    }
}

impl JsonSchema for AmountData {
    fn schema_name() -> Cow<'static, str> {
        "Amount".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [{ "type": "number" }, { "type": "string" }] })
    }
}
