//! The error type of the public API.

use std::fmt;

/// What went wrong and how to fix it, in the words that the `quillon` program would print.
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The kinds of [`Error`], for a program to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The game's files are missing, or have errors.
    Load,
    /// The game has nothing of this kind with this name.
    UnknownName,
    /// A number is NaN, infinite or out of range, or a variable does not hold that kind of value.
    InvalidValue,
    /// The player cannot make this choice now.
    NotOffered,
    /// A saved system's name is taken, or its state cannot be written and read back.
    SavedSystem,
    /// A replay cannot be read, played or made.
    Replay,
    /// The window could not be opened, or the game could not go on in it.
    Play,
}

impl Error {
    /// What kind of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl ErrorKind {
    pub(super) fn because(self, message: impl Into<String>) -> Error {
        Error { kind: self, message: message.into() }
    }
}

pub(super) fn unknown(message: String) -> Error {
    ErrorKind::UnknownName.because(message)
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

// A `main` that returns an error prints it with `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
