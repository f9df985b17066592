//! Problems.

pub mod answers;
pub mod builtin;
pub mod generate;
mod slips;
mod tutor;

pub use tutor::*;
