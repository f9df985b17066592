//! A judge for your own problems, and for two built-in ones: Pots (POJ 3414) and Find a way (HDU 2612).
//!
//! [`solve`] gives the reference answer, [`check`] judges an output, and [`judge`] builds a
//! program and runs it on cases in a sandbox. A problem is `pots`, `find-a-way`, or the path of
//! a folder or zip.
//!
//! ```
//! use bfsjudge::Verdict;
//!
//! let answer = bfsjudge::solve("pots", "3 5 4")?;
//! assert_eq!(bfsjudge::check("pots", "3 5 4", answer)?.verdict, Verdict::Accepted);
//! # Ok::<(), bfsjudge::Error>(())
//! ```

#![deny(unsafe_code)]
#![warn(missing_docs, clippy::undocumented_unsafe_blocks)]

mod api;
mod basics;
mod build;
mod cases;
mod cli;
mod course;
mod diagnose;
mod grading;
mod intake;
mod interop;
mod judge;
mod problem;
mod report;
mod results;
mod sandbox;
mod stress;

pub use api::{Error, Options, check, judge, solve};
pub use basics::text::InputError;
#[doc(hidden)]
pub use cli::run_command_line;
pub use results::Verdict;
pub use results::{CaseOutcome, Outcome};
pub use sandbox::serve_if_helper;
