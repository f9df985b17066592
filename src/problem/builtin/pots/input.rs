//! The input: `A B C`.

use crate::basics::limits::Bounds;
use crate::basics::text::{InputError, Lines, quoted};
use crate::problem::builtin::Allowed;
use std::fmt;

pub const LARGEST_POT: u32 = 100;
const LITRES: Allowed = Allowed { statement: 1..=LARGEST_POT as u64, solver: 1..=1_000_000 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub capacities: [u32; 2],
    pub target: u32,
}

impl Puzzle {
    pub fn new(first: u32, second: u32, target: u32) -> Self {
        Self { capacities: [first, second], target }
    }

    pub fn read(lines: &mut Lines, bounds: Bounds) -> Result<Self, InputError> {
        let mut litres = |name| {
            LITRES
                .read(lines, name, bounds)?
                .ok_or_else(|| lines.error(format!("the input ends before {name}; it must be three numbers, `A B C`")))
        };
        let puzzle = Self::new(litres("A")?, litres("B")?, litres("C")?);
        if bounds == Bounds::Statement && puzzle.target > puzzle.larger_pot() {
            return Err(lines.error(format!(
                "C is {}, but the statement allows at most the larger pot, {}",
                puzzle.target,
                puzzle.larger_pot()
            )));
        }
        match lines.next_line()?.map(quoted) {
            Some(extra) => Err(lines.error(format!("{extra} follows `A B C`; a file holds one case"))),
            None => Ok(puzzle),
        }
    }

    /// Reads an input that was read and re-rendered before.
    pub fn from_clean(mut input: &[u8]) -> Option<Self> {
        Self::read(&mut Lines::new(&mut input), Bounds::Solver).ok()
    }

    pub fn larger_pot(self) -> u32 {
        self.capacities[0].max(self.capacities[1])
    }

    pub fn smaller_pot(self) -> u32 {
        self.capacities[0].min(self.capacities[1])
    }

    /// The most litres of which both pots are a multiple. Every level is a multiple of it too.
    pub fn common_measure(self) -> u32 {
        let [mut measure, mut rest] = self.capacities;
        while rest != 0 {
            (measure, rest) = (rest, measure % rest);
        }
        measure
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{} {} {}", self.capacities[0], self.capacities[1], self.target)
    }
}
