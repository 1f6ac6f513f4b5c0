//! Tests of the built program. They share one binary, so that it links once.

mod corpus;
mod fx;
