//! The script language, Rhai, in which conditions, amounts and `data/scripts/*.rhai` are written.
//!
//! Source is parsed as it is loaded, and its names are checked once the whole game is known. It
//! reaches a fight only through a [`Host`], which the simulation implements.

pub mod api;
mod bindings;
mod check;
mod engine;
mod expression;
mod host;
mod interpreter;
mod library;
mod sorting;

pub use engine::MAX_LIST_LENGTH;
pub use expression::{Amount, AmountData, Expression, Purpose};
pub use host::{Arguments, Host, NOBODY, Value};
pub use interpreter::{Failure, Interpreter};
pub(in crate::content) use library::Library;
