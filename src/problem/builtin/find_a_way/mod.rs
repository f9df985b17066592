//! Find a way (HDU 2612): two walkers meet at the KFC that costs them least together.

mod check;
mod generate;
mod grid;
mod input;
mod mistakes;
mod shrink;
mod solve;
mod traps;

use crate::basics::limits::{Bounds, Limits, MIB};
use crate::basics::text::{InputError, Lines};
use crate::cases::Solved;
use crate::problem::{Facts, Part, Tutor};
use crate::results::Rejection;
use grid::Grid;
use solve::Search;
use std::io::Write;
use std::ops::ControlFlow;
use std::time::Duration;

pub struct FindAWay;

static FACTS: Facts = Facts {
    id: "find-a-way",
    alias: "hdu2612",
    title: "Find a way",
    source: "HDU 2612",
    nicknames: &["findaway", "findway", "hdu2612", "hdoj2612", "2612"],
    limits: Limits { time: Duration::from_secs(1), memory: 32 * MIB },
    statement: include_str!("statement.txt"),
    right_program: include_str!("../../../../submissions/find-a-way/AC/bfs.cpp"),
    wrong_program: include_str!("../../../../submissions/find-a-way/WA/start_is_wall.cpp"),
    cases: &include_dir::include_dir!("$CARGO_MANIFEST_DIR/cases/find-a-way"),
    shapes: generate::SHAPES,
    mistakes: mistakes::MISTAKES,
    size_unit: "cells",
    usual_exhaustive_size: 9,
    largest_exhaustive_size: 12,
};

impl Tutor for FindAWay {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn solve_parts(
        &self,
        lines: &mut Lines,
        bounds: Bounds,
        each: &mut dyn FnMut(Part) -> ControlFlow<()>,
    ) -> Result<(), InputError> {
        let (mut grid, mut search, mut answer) = (Grid::default(), Search::default(), Vec::new());
        while let Some(line) = input::read(lines, bounds, &mut grid)? {
            let meeting = search.best_meeting(&grid).ok_or_else(|| InputError {
                line,
                cause: "this grid has no KFC that both Y and M can reach, so it has no answer".into(),
            })?;
            answer.clear();
            _ = writeln!(answer, "{}", meeting.minutes());
            if each(Part { line, input: &grid, answer: &answer }).is_break() {
                break;
            }
        }
        if answer.is_empty() {
            return Err(lines.error("the input is empty; it must hold at least one grid"));
        }
        Ok(())
    }

    fn check_different(&self, case: &Solved, output: &[u8]) -> Result<(), Rejection> {
        Err(check::explain(case, output))
    }

    fn simpler(&self, input: &[u8]) -> Box<dyn Iterator<Item = String>> {
        Box::new(shrink::simpler(input::clean_grids(input).collect()))
    }

    fn size(&self, input: &[u8]) -> usize {
        input::clean_grids(input).map(|grid| grid.height * grid.width).max().unwrap_or(0)
    }

    fn every_input(&self, size: usize) -> (usize, Box<dyn Iterator<Item = String>>) {
        let files = generate::every_file(size);
        (files.len(), Box::new(files.into_iter().map(|file| file.render())))
    }
}
