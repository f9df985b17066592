//! Common mistakes, each as a small change to the reference.

use super::grid::{Grid, KFC, LONGEST_SIDE};
use super::input::clean_grids;
use super::solve::{MINUTES_PER_STEP, Search};
use super::traps::Edge::{self, Bottom, Left, Right, Top};
use super::traps::{self, Minutes, Trap};
use crate::basics::text::tokens;
use crate::cases::Solved;
use crate::problem::builtin::NEVER_MARKS;
use crate::problem::{Mistake, Prediction};

const START_IS_WALL: &str = "treats the other walker's start as a wall";
const NEAREST_TO_ONE: &str = "picks the KFC nearest to one walker, not the least sum";
const NO_RESET: &str = "keeps something from one grid for the next";
const OFF_THE_MAP: &str = "walks off the map, or stops short of its edge: a test of an edge is missing, or off by one";
const MIXED_UP: &str = "mixes up rows and columns, which shows only where a grid is not square";
const MARKS_LATE: &str = "marks a cell as visited only when it is taken from the queue, not when it is put in, \
    so that cells join the queue again and again (a larger array does not help)";

/// Neither walker can take a step.
const NOWHERE_TO_GO: &str = "3 7\n#######\n#Y#M#@#\n#######\n";
/// No "infinity" is as small as these minutes.
const SHORT_WALK: u64 = 165;
/// No memory holds a queue of so many cells.
const HOPELESS_QUEUE: f64 = 1e9;

pub const MISTAKES: &[Mistake] = &[
    Mistake::of_search(START_IS_WALL, |case| each_grid(case, |grid| traps::start_is_wall(grid, [true, true]))),
    Mistake::of_search(START_IS_WALL, |case| each_grid(case, |grid| traps::start_is_wall(grid, [true, false]))),
    Mistake::of_search(START_IS_WALL, |case| each_grid(case, |grid| traps::start_is_wall(grid, [false, true]))),
    Mistake::of_search("stops at a KFC, and never walks through one", |case| each_grid(case, traps::stopping_at_kfcs)),
    Mistake::of_search("counts a KFC that nobody can reach as 0 steps away", |case| {
        each_grid(case, traps::unreached_is_free)
    }),
    Mistake::of_search(NEAREST_TO_ONE, |case| each_grid(case, |grid| traps::nearest_to(grid, 0))),
    Mistake::of_search(NEAREST_TO_ONE, |case| each_grid(case, |grid| traps::nearest_to(grid, 1))),
    Mistake::of_search("walks through walls", |case| each_grid(case, traps::through_walls)),
    Mistake::of_search(OFF_THE_MAP, |case| past_edges(case, &[Top])),
    Mistake::of_search(OFF_THE_MAP, |case| past_edges(case, &[Left])),
    Mistake::of_search(OFF_THE_MAP, |case| past_edges(case, &[Bottom])),
    Mistake::of_search(OFF_THE_MAP, |case| past_edges(case, &[Right])),
    Mistake::of_search(OFF_THE_MAP, |case| past_edges(case, &[Top, Left])),
    Mistake::of_search(OFF_THE_MAP, |case| past_edges(case, &[Bottom, Right])),
    Mistake::of_search(OFF_THE_MAP, |case| past_edges(case, &Edge::ALL)),
    Mistake::of_behaviour(OFF_THE_MAP, |case| where_any(case, reaches_an_edge, Prediction::OftenFails))
        .with_faulty_line(),
    Mistake::of_behaviour("does not pass over a KFC that nobody can reach", |case| {
        where_any(case, |grid| Trap::UnreachedKfc.springs(grid, traps::right(grid)), Prediction::OftenFails)
    }),
    Mistake::of_behaviour(MIXED_UP, |case| not_square(case, |grid| grid.width > grid.height)),
    Mistake::of_behaviour(MIXED_UP, |case| not_square(case, |grid| grid.width < grid.height)),
    Mistake::of_behaviour(NO_RESET, |case| match case.part_lines.len() {
        1 => Prediction::Passes,
        _ => Prediction::OftenGoesWrongLater,
    })
    .with_faulty_line(),
    Mistake::of_behaviour(NEVER_MARKS, |_| Prediction::Exhausts).with_control(NOWHERE_TO_GO),
    Mistake::of_behaviour(MARKS_LATE, marks_late),
    Mistake::of_behaviour("has an \"infinity\" or a cut-off that is too small: an answer can pass 500,000", capped),
    Mistake::of_behaviour("reads in a loop that never sees the end of the file", |_| Prediction::RunsOn),
    Mistake::of_behaviour("searches once for each KFC, where once for each walker is enough", search_per_kfc),
    Mistake::of_output(NO_RESET, least_so_far),
    Mistake::of_output("prints steps, not minutes (a step takes 11)", |output| {
        lines(numbers(output).map(|minutes| minutes / MINUTES_PER_STEP))
    }),
    Mistake::of_output("answers the first grid only, and does not read on to the end of the file", |output| {
        lines(numbers(output).take(1))
    }),
    Mistake::of_output("prints no line break after an answer", |output| {
        output.iter().copied().filter(u8::is_ascii_digit).collect()
    }),
];

fn numbers(output: &[u8]) -> impl Iterator<Item = u64> {
    tokens(output).filter_map(|token| str::from_utf8(token.text).ok()?.parse().ok())
}

fn lines(numbers: impl IntoIterator<Item = u64>) -> Vec<u8> {
    numbers.into_iter().flat_map(|number| format!("{number}\n").into_bytes()).collect()
}

fn each_grid(case: &Solved, minutes: impl Fn(&Grid) -> Minutes) -> Option<Vec<u8>> {
    let answers: Option<Vec<_>> = clean_grids(&case.input).map(|grid| minutes(&grid)).collect();
    answers.map(lines)
}

fn where_any(case: &Solved, is_exposed: fn(&Grid) -> bool, prediction: Prediction) -> Prediction {
    if clean_grids(&case.input).any(|grid| is_exposed(&grid)) { prediction } else { Prediction::Passes }
}

/// What lies past an edge is not known after another grid, nor where an array ends there.
fn past_edges(case: &Solved, edges: &[Edge]) -> Option<Vec<u8>> {
    let is_known = |grid: &Grid| case.part_lines.len() == 1 && grid.height.max(grid.width) < LONGEST_SIDE;
    each_grid(case, |grid| is_known(grid).then(|| traps::off_the_map(grid, edges))?)
}

fn reaches_an_edge(grid: &Grid) -> bool {
    let mut is_reached = false;
    Search::default().explore(grid, |visit| {
        let [row, column] = grid.place(visit.cell).map(|at| at as usize);
        is_reached |= row == 1 || column == 1 || row == grid.height || column == grid.width;
        !is_reached
    });
    is_reached
}

/// Where only one bound is wrong, grids that are longer the other way mostly pass.
fn not_square(case: &Solved, is_cut_short: fn(&Grid) -> bool) -> Prediction {
    match where_any(case, is_cut_short, Prediction::OftenFails) {
        Prediction::Passes => where_any(case, |grid| grid.height != grid.width, Prediction::MayFail),
        prediction => prediction,
    }
}

fn capped(case: &Solved) -> Prediction {
    match numbers(&case.answer).max().unwrap_or(0) {
        ..=SHORT_WALK => Prediction::Passes,
        minutes if case.part_lines.len() == 1 => Prediction::IsCappedAbove(minutes as usize),
        _ => Prediction::Anything,
    }
}

fn least_so_far(output: &[u8]) -> Vec<u8> {
    lines(numbers(output).scan(u64::MAX, |least, minutes| {
        *least = minutes.min(*least);
        Some(*least)
    }))
}

fn search_per_kfc(case: &Solved) -> Prediction {
    let work = |grid: Grid| (grid.find(KFC).count() * grid.height * grid.width) as u64;
    match clean_grids(&case.input).map(work).sum::<u64>() {
        0..2_000_000 => Prediction::Passes,
        _ => Prediction::MayTimeOut,
    }
}

fn marks_late(case: &Solved) -> Prediction {
    let queues: Vec<_> = clean_grids(&case.input).map(|grid| LateQueue::of(&grid)).collect();
    if queues.iter().any(|queue| queue.before_any_kfc > HOPELESS_QUEUE) {
        Prediction::Exhausts
    } else if queues.iter().all(|queue| queue.in_all <= (LONGEST_SIDE * LONGEST_SIDE) as f64) {
        Prediction::Passes
    } else {
        Prediction::Anything
    }
}

/// With late marks a cell joins the queue once for each shortest route to it. These are the totals
/// of the walker who needs more.
struct LateQueue {
    /// Which counts even if the search stops at the first KFC.
    before_any_kfc: f64,
    in_all: f64,
}

impl LateQueue {
    fn of(grid: &Grid) -> Self {
        let (mut search, mut visits) = (Search::default(), Vec::new());
        search.explore(grid, |visit| {
            visits.push(visit);
            true
        });
        let [first, second] = [0, 1].map(|walker| {
            let cells = visits.iter().filter(|visit| visit.walker == walker).map(|visit| visit.cell);
            Self::of_walk(grid, cells, |cell| search.steps(cell, walker))
        });
        Self {
            before_any_kfc: first.before_any_kfc.max(second.before_any_kfc),
            in_all: first.in_all.max(second.in_all),
        }
    }

    /// `cells` are in order of their `steps` from the start.
    fn of_walk(grid: &Grid, cells: impl Iterator<Item = usize>, steps: impl Fn(usize) -> Option<u32>) -> Self {
        let mut routes = vec![0.0; grid.cells.len()];
        let (mut in_all, mut before_any_kfc) = (0.0, None);
        for cell in cells {
            let nearer = grid.neighbours(cell).into_iter().filter(|&next| steps(next) < steps(cell));
            routes[cell] = nearer.map(|next| routes[next]).sum::<f64>().max(1.0);
            if grid.cells[cell] == KFC {
                before_any_kfc.get_or_insert(in_all);
            }
            in_all += routes[cell];
        }
        Self { before_any_kfc: before_any_kfc.unwrap_or(in_all), in_all }
    }
}
