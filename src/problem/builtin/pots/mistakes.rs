//! Common mistakes, each as a small change to the reference.

use super::input::{LARGEST_POT, Puzzle};
use super::moves::{self, EMPTY, Move};
use super::solve::{search, shortest};
use crate::cases::Solved;
use crate::problem::{Mistake, Prediction};

const BACKWARDS: &str = "prints the moves from last to first";
const POURS_SWAPPED: &str = "prints POUR(1,2) for POUR(2,1), and the other way round";
const ONE_SHORT: &str = "counts right, but leaves one move out of the list";
const ONE_WAY: &str = "pours in one direction only";

pub const MISTAKES: &[Mistake] = &[
    Mistake { hint: "looks for C in pot 1 only", predict: only_pot::<0> },
    Mistake { hint: "looks for C in pot 2 only", predict: only_pot::<1> },
    Mistake { hint: ONE_WAY, predict: |case| without(case, Move::Pour12) },
    Mistake { hint: ONE_WAY, predict: |case| without(case, Move::Pour21) },
    Mistake { hint: BACKWARDS, predict: |case| misprinted(case, |list| list.reverse()) },
    Mistake { hint: POURS_SWAPPED, predict: |case| misprinted(case, swap_pours) },
    Mistake { hint: ONE_SHORT, predict: |case| without_line(case, |_| 1) },
    Mistake { hint: ONE_SHORT, predict: |case| without_line(case, |last| last) },
    Mistake {
        hint: "is right whenever a list exists, but does not print `impossible` when none does",
        predict: |case| match reference(case) {
            Some(_) => Prediction::Passes,
            None => Prediction::Fails,
        },
    },
    Mistake {
        hint: "has an array or a cut-off that is too small for long lists, which reach 196 moves",
        predict: |case| match reference(case) {
            Some(list) => Prediction::FailsAbove(list.len()),
            // A search that finds nothing still fills its arrays.
            None if Puzzle::from_clean(&case.input).is_some_and(has_many_states) => Prediction::Anything,
            None => Prediction::Passes,
        },
    },
    Mistake {
        hint: "has an array of 100 levels, where a pot has 101 (0 to 100)",
        predict: |case| match Puzzle::from_clean(&case.input) {
            Some(puzzle) if puzzle.larger_pot() < LARGEST_POT => Prediction::Passes,
            _ => Prediction::MayFail,
        },
    },
];

fn has_many_states(puzzle: Puzzle) -> bool {
    puzzle.larger_pot() / puzzle.common_measure() > 10
}

fn reference(case: &Solved) -> Option<Vec<Move>> {
    shortest(Puzzle::from_clean(&case.input)?, EMPTY)
}

fn searched(case: &Solved, moves: &[Move], pots: &[usize]) -> Prediction {
    let list = Puzzle::from_clean(&case.input).and_then(|puzzle| {
        search(puzzle.capacities, EMPTY, moves, |state| pots.iter().any(|&pot| state[pot] == puzzle.target))
    });
    Prediction::Prints(moves::render(list.as_deref()))
}

fn only_pot<const POT: usize>(case: &Solved) -> Prediction {
    searched(case, &Move::ALL, &[POT])
}

fn without(case: &Solved, missing: Move) -> Prediction {
    let moves: Vec<_> = Move::ALL.into_iter().filter(|&other| other != missing).collect();
    searched(case, &moves, &[0, 1])
}

fn misprinted(case: &Solved, change: fn(&mut [Move])) -> Prediction {
    reference(case).map_or(Prediction::Passes, |mut list| {
        change(&mut list);
        Prediction::Prints(moves::render(Some(&list)))
    })
}

fn swap_pours(list: &mut [Move]) {
    for made in list {
        *made = match *made {
            Move::Pour12 => Move::Pour21,
            Move::Pour21 => Move::Pour12,
            other => other,
        };
    }
}

/// The reference answer without the move that `choose` picks, given the number of the last.
fn without_line(case: &Solved, choose: fn(usize) -> usize) -> Prediction {
    let mut lines: Vec<_> = case.answer.split_inclusive(|&byte| byte == b'\n').collect();
    if lines.len() > 1 {
        lines.remove(choose(lines.len() - 1));
    }
    Prediction::Prints(lines.concat())
}
