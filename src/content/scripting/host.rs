//! What a running expression or script can ask of the fight, and the values that pass between them.

use glam::Vec3;
use smallvec::SmallVec;

use super::api::{Field, Function, Role};
use crate::content::Id;
use crate::content::rulebook::Variable;

/// The serial of a fighter that is not there. Its fields read as zero, false or empty.
pub const NOBODY: u32 = u32::MAX;

/// Fighters are named by their serials.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Nothing,
    Bool(bool),
    Number(f64),
    Text(String),
    /// Only as an argument: a name that is known to be of the parameter's kind.
    Name(Id<()>),
    Fighter(u32),
    Fighters(Vec<u32>),
    Point(Vec3),
    /// Only as a result.
    Points(Vec<Vec3>),
}

pub trait Host {
    fn fighter(&self, role: Role) -> u32;

    /// `fighter` matters only for a fighter's own fields.
    fn get(&self, fighter: u32, field: Field) -> Value;

    fn call(&self, function: Function, arguments: &Arguments) -> Result<Value, String>;

    fn assign(&self, fighter: u32, variable: Id<Variable>, value: Value) -> Result<(), String>;

    /// A seeded number from 0 up to 1.
    fn random(&self) -> f64;

    /// Counts some operations, and returns how many are left. A script with fewer than none is stopped.
    fn spend(&self, operations: u32) -> i64;

    /// Hears of each value that is read, so that the debugger can say why a condition was false.
    fn note(&self, reading: &dyn Fn() -> String);
}

/// One for each parameter that was given, and of its kind. Numbers are finite.
#[derive(Default)]
pub struct Arguments(pub SmallVec<[Value; 4]>);

impl Arguments {
    pub fn get(&self, index: usize) -> &Value {
        self.0.get(index).unwrap_or(&Value::Nothing)
    }

    /// The first argument, of a function that takes a fighter.
    pub fn fighter(&self) -> u32 {
        if let Value::Fighter(serial) = self.get(0) { *serial } else { NOBODY }
    }

    pub fn number(&self, index: usize) -> Option<f32> {
        if let Value::Number(number) = self.get(index) { Some(*number as f32) } else { None }
    }

    pub fn name<T>(&self, index: usize) -> Option<Id<T>> {
        if let Value::Name(id) = self.get(index) { Some(id.cast()) } else { None }
    }

    pub fn text(&self, index: usize) -> &str {
        if let Value::Text(text) = self.get(index) { text } else { "" }
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<u32> for Value {
    fn from(value: u32) -> Self {
        Self::Number(value.into())
    }
}

impl From<f32> for Value {
    /// Goes by the shortest decimal form, so that a counter which was set to 0.1 equals 0.1.
    fn from(value: f32) -> Self {
        Self::Number(match value.fract() == 0.0 {
            true => value.into(),
            false => value.to_string().parse().unwrap_or(0.0),
        })
    }
}

impl From<&str> for Value {
    fn from(value: &str) -> Self {
        Self::Text(value.into())
    }
}
