//! Pots (POJ 3414): measure C litres with two pots in the fewest moves.

mod check;
mod generate;
mod input;
mod mistakes;
mod moves;
mod solve;

use crate::basics::limits::{Bounds, Limits, MIB};
use crate::basics::text::{InputError, Lines};
use crate::cases::Solved;
use crate::problem::{Facts, Part, Tutor};
use crate::results::Rejection;
use input::Puzzle;
use std::ops::ControlFlow;
use std::time::Duration;

pub struct Pots;

static FACTS: Facts = Facts {
    id: "pots",
    alias: "poj3414",
    title: "Pots",
    source: "POJ 3414",
    nicknames: &["pots", "pot", "poj3414", "3414"],
    limits: Limits { time: Duration::from_secs(1), memory: 64 * MIB },
    statement: include_str!("statement.txt"),
    right_program: include_str!("../../../../submissions/pots/AC/bfs.cpp"),
    wrong_program: include_str!("../../../../submissions/pots/WA/first_pot_only.cpp"),
    cases: &include_dir::include_dir!("$CARGO_MANIFEST_DIR/cases/pots"),
    shapes: generate::SHAPES,
    mistakes: mistakes::MISTAKES,
    size_unit: "litres in the larger pot",
    usual_exhaustive_size: input::LARGEST_POT as usize,
    largest_exhaustive_size: input::LARGEST_POT as usize,
};

impl Tutor for Pots {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn solve_parts(
        &self,
        lines: &mut Lines,
        bounds: Bounds,
        each: &mut dyn FnMut(Part) -> ControlFlow<()>,
    ) -> Result<(), InputError> {
        let puzzle = Puzzle::read(lines, bounds)?;
        let answer = moves::render(solve::shortest(puzzle, moves::EMPTY).as_deref());
        _ = each(Part { line: lines.number(), input: &puzzle, answer: &answer });
        Ok(())
    }

    fn check_different(&self, case: &Solved, output: &[u8]) -> Result<(), Rejection> {
        check::check(case, output)
    }

    fn simpler(&self, input: &[u8]) -> Box<dyn Iterator<Item = String>> {
        let puzzles = Puzzle::from_clean(input).into_iter().flat_map(generate::simpler);
        Box::new(puzzles.map(|puzzle| puzzle.to_string()))
    }

    fn size(&self, input: &[u8]) -> usize {
        Puzzle::from_clean(input).map_or(0, |puzzle| puzzle.larger_pot() as usize)
    }

    fn every_input(&self, size: usize) -> (usize, Box<dyn Iterator<Item = String>>) {
        let puzzles = generate::with_larger_pot(size as u32);
        (puzzles.clone().count(), Box::new(puzzles.map(|puzzle| puzzle.to_string())))
    }
}
