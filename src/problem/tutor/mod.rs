//! What only a built-in problem has: a solver, shapes of inputs, shrinking, and models of mistakes.

mod mistake;

pub use mistake::{Mistake, Prediction};

use crate::basics::limits::{Bounds, Limits};
use crate::basics::random::Random;
use crate::basics::text::{self, InputError, Lines};
use crate::cases::Solved;
use crate::results::Rejection;
use std::fmt::Display;
use std::io::{BufRead, Write};
use std::ops::ControlFlow;

pub trait Tutor: Sync {
    fn facts(&self) -> &'static Facts;

    /// Reads and solves an input, and hands over each part as soon as it is solved.
    fn solve_parts(
        &self,
        lines: &mut Lines,
        bounds: Bounds,
        each: &mut dyn FnMut(Part) -> ControlFlow<()>,
    ) -> Result<(), InputError>;

    /// Judges an output whose tokens differ from the reference answer's.
    fn check_different(&self, case: &Solved, output: &[u8]) -> Result<(), Rejection>;

    /// Simpler inputs made from this one, boldest first. They need not be legal.
    fn simpler(&self, input: &[u8]) -> Box<dyn Iterator<Item = String>>;

    /// How large an input is, on the scale of `every_input`.
    fn size(&self, input: &[u8]) -> usize;

    /// Every legal input of exactly this size, and how many there are.
    fn every_input(&self, size: usize) -> (usize, Box<dyn Iterator<Item = String>>);
}

pub struct Facts {
    pub id: &'static str,
    pub alias: &'static str,
    pub title: &'static str,
    pub source: &'static str,
    /// What students call it in file names, in lower case and without punctuation.
    pub nicknames: &'static [&'static str],
    pub limits: Limits,
    /// The statement in plain text, with `code` in backticks and a blank line between paragraphs.
    pub statement: &'static str,
    /// Both in C++.
    pub right_program: &'static str,
    pub wrong_program: &'static str,
    pub cases: &'static include_dir::Dir<'static>,
    pub shapes: &'static [Shape],
    /// Those that only change the output come last, since they act on what the others print.
    pub mistakes: &'static [Mistake],
    /// What `Tutor::size` counts.
    pub size_unit: &'static str,
    /// The size that an exhaustive run goes up to by default.
    pub usual_exhaustive_size: usize,
    pub largest_exhaustive_size: usize,
}

/// One independently answered piece of an input.
pub struct Part<'a> {
    pub line: usize,
    /// The part in its clean form.
    pub input: &'a dyn Display,
    pub answer: &'a [u8],
}

/// How large generated inputs are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Tiny,
    Small,
    Medium,
    /// As large as the statement allows.
    Full,
}

impl Scale {
    pub const ALL: [Self; 4] = [Self::Tiny, Self::Small, Self::Medium, Self::Full];
}

/// A family of generated inputs.
pub struct Shape {
    pub name: &'static str,
    pub make: fn(&mut Random, Scale) -> String,
}

impl dyn Tutor + '_ {
    pub fn solve(&self, mut input: impl BufRead, bounds: Bounds) -> Result<Solved, InputError> {
        let mut solved = Solved::default();
        self.solve_parts(&mut Lines::new(&mut input), bounds, &mut |part| {
            _ = write!(solved.input, "{}", part.input);
            solved.answer.extend_from_slice(part.answer);
            solved.part_lines.push(part.line);
            ControlFlow::Continue(())
        })?;
        Ok(solved)
    }

    pub fn check(&self, case: &Solved, output: &[u8]) -> Result<(), Rejection> {
        if text::same_tokens(&case.answer, output) {
            return Ok(());
        }
        self.check_different(case, output)
    }

    /// Checks an expected output. It is a case file, so any kind of space separates its tokens.
    pub fn check_expected(&self, case: &Solved, expected: &[u8]) -> Result<(), Rejection> {
        if expected.is_ascii() {
            return self.check(case, expected);
        }
        self.check(case, &text::plain_spaces(expected))
    }
}
