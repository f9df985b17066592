//! Common mistakes, each as a small change to the reference.

use super::grid::{Grid, KFC, WALKERS};
use super::input::clean_grids;
use super::solve::{MINUTES_PER_STEP, Meeting, Search, Visit};
use crate::cases::Solved;
use crate::problem::{Mistake, Prediction};
use std::io::Write;

const START_IS_WALL: &str = "treats the other walker's start as a wall";
const NEAREST_TO_ONE: &str = "picks the KFC nearest to one walker, not the least sum";
const NO_RESET: &str = "is right on one grid, but keeps something from it for the next";

pub const MISTAKES: &[Mistake] = &[
    Mistake { hint: START_IS_WALL, predict: |case| each_grid(case, |grid| start_is_wall(grid, [true, true])) },
    Mistake { hint: START_IS_WALL, predict: |case| each_grid(case, |grid| start_is_wall(grid, [true, false])) },
    Mistake { hint: START_IS_WALL, predict: |case| each_grid(case, |grid| start_is_wall(grid, [false, true])) },
    Mistake {
        hint: "stops at a KFC, and never walks through one",
        predict: |case| each_grid(case, |grid| least(grid, |visit| grid.cells[visit.cell] != KFC)),
    },
    Mistake {
        hint: "counts a KFC that nobody can reach as 0 steps away",
        predict: |case| each_grid(case, |grid| meetings(grid).iter().map(|at| at.map_or(0, Meeting::minutes)).min()),
    },
    Mistake { hint: NEAREST_TO_ONE, predict: |case| each_grid(case, nearest_to::<0>) },
    Mistake { hint: NEAREST_TO_ONE, predict: |case| each_grid(case, nearest_to::<1>) },
    Mistake {
        hint: "prints steps, not minutes (a step takes 11)",
        predict: |case| {
            each_grid(case, |grid| Some(Search::default().best_meeting(grid)?.minutes() / MINUTES_PER_STEP))
        },
    },
    Mistake {
        hint: "answers the first grid only, and does not read on to the end of the file",
        predict: |case| Prediction::Prints(case.answer.iter().copied().take_while(u8::is_ascii_digit).collect()),
    },
    Mistake {
        hint: NO_RESET,
        predict: |case| {
            if case.part_lines.len() > 1 { Prediction::OftenGoesWrongLater } else { Prediction::Passes }
        },
    },
    Mistake { hint: NO_RESET, predict: least_so_far },
    Mistake {
        hint: "prints no line break after an answer",
        predict: |case| Prediction::Prints(case.answer.iter().copied().filter(u8::is_ascii_digit).collect()),
    },
    Mistake { hint: "reads in a loop that never sees the end of the file", predict: |_| Prediction::RunsOn },
    Mistake { hint: "searches once for each KFC, where once for each walker is enough", predict: search_per_kfc },
];

/// `minutes` gives `None` where the output depends on what else the program does.
fn each_grid(case: &Solved, mut minutes: impl FnMut(&Grid) -> Option<u64>) -> Prediction {
    let mut output = Vec::new();
    for grid in clean_grids(&case.input) {
        let Some(minutes) = minutes(&grid) else {
            return Prediction::MayFail;
        };
        _ = writeln!(output, "{minutes}");
    }
    Prediction::Prints(output)
}

/// A meeting for each KFC in reading order, where the walkers get there.
fn meetings(grid: &Grid) -> Vec<Option<Meeting>> {
    let mut search = Search::default();
    search.explore(grid, |_| true);
    grid.find(KFC).map(|kfc| search.meeting_at(kfc)).collect()
}

/// A right search never leaves a KFC to one walker alone, so right programs differ on what they do then.
fn least(grid: &Grid, goes_on: impl Fn(Visit) -> bool) -> Option<u64> {
    let mut search = Search::default();
    search.explore(grid, goes_on);
    let reached = grid.find(KFC).filter(|&kfc| search.steps(kfc, 0).or(search.steps(kfc, 1)).is_some());
    reached.map(|kfc| search.meeting_at(kfc).map(Meeting::minutes)).min()?
}

fn start_is_wall(grid: &Grid, is_stopped: [bool; 2]) -> Option<u64> {
    least(grid, |visit| !is_stopped[visit.walker] || grid.cells[visit.cell] != WALKERS[1 - visit.walker])
}

fn nearest_to<const WALKER: usize>(grid: &Grid) -> Option<u64> {
    let reachable = meetings(grid).into_iter().flatten();
    reachable.min_by_key(|meeting| meeting.steps[WALKER]).map(Meeting::minutes)
}

fn least_so_far(case: &Solved) -> Prediction {
    let mut least = u64::MAX;
    each_grid(case, |grid| {
        least = least.min(Search::default().best_meeting(grid)?.minutes());
        Some(least)
    })
}

fn search_per_kfc(case: &Solved) -> Prediction {
    let work = |grid: Grid| (grid.find(KFC).count() * grid.height * grid.width) as u64;
    match clean_grids(&case.input).map(work).sum::<u64>() {
        0..2_000_000 => Prediction::Passes,
        _ => Prediction::MayTimeOut,
    }
}
