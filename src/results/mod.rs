//! What judging finds, as plain data.

pub mod diff;
pub mod exhibit;
pub mod json;
pub mod outcome;
mod rejection;
mod verdict;

pub use rejection::Rejection;
pub use verdict::Verdict;
