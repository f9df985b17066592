//! Fair grids. Each needs a search, and punishes no mistake but the one that it is made for, so that
//! a program with one small mistake loses few cases and a program with no search loses nearly all.

use crate::problem::builtin::find_a_way::grid::Grid;
use crate::problem::builtin::find_a_way::traps::{self, Trap};

/// A shape that is too small to be fair settles for a legal grid after so many attempts.
const ATTEMPTS: usize = 300;

/// The first attempt that needs a search and springs exactly the `meant` traps.
pub fn fair(meant: &[Trap], attempt: impl FnMut() -> Grid) -> Grid {
    first_that(attempt, |grid, right| {
        traps::through_walls(grid) != right
            && Trap::ALL.into_iter().all(|trap| trap.springs(grid, right) == meant.contains(&trap))
    })
}

/// For grids that may be too small for a wall to matter.
pub fn harmless(attempt: impl FnMut() -> Grid) -> Grid {
    first_that(attempt, |grid, right| !Trap::ALL.into_iter().any(|trap| trap.springs(grid, right)))
}

pub fn legal(attempt: impl FnMut() -> Grid) -> Grid {
    first_that(attempt, |_, _| true)
}

fn first_that(mut attempt: impl FnMut() -> Grid, is_wanted: impl Fn(&Grid, traps::Minutes) -> bool) -> Grid {
    let mut attempts = 0;
    loop {
        let grid = attempt();
        let right = traps::right(&grid);
        attempts += 1;
        if right.is_some() && (attempts > ATTEMPTS || is_wanted(&grid, right)) {
            return grid;
        }
    }
}
