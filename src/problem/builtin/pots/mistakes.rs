//! Common mistakes, each as a small change to the reference.

use super::input::{LARGEST_POT, Puzzle};
use super::moves::{self, EMPTY, Move};
use super::solve::search;
use crate::basics::text::tokens;
use crate::cases::Solved;
use crate::problem::builtin::NEVER_MARKS;
use crate::problem::{Mistake, Prediction};

const ONE_SHORT: &str = "counts right, but leaves one move out of the list";
const ONE_WAY: &str = "pours in one direction only";
const NO_IMPOSSIBLE: &str = "does not print `impossible` when no list exists";

/// A program that fails on lists as short as this has a mistake of logic, not of size.
const SHORT_LIST: usize = 15;
/// Without marks, a search this deep has more states in its queue than any memory holds.
const HOPELESS_DEPTH: usize = 40;

pub const MISTAKES: &[Mistake] = &[
    Mistake::of_search("looks for C in pot 1 only", |case| searched(case, &Move::ALL, &[0])),
    Mistake::of_search("looks for C in pot 2 only", |case| searched(case, &Move::ALL, &[1])),
    Mistake::of_search(ONE_WAY, |case| without(case, Move::Pour12)),
    Mistake::of_search(ONE_WAY, |case| without(case, Move::Pour21)),
    Mistake::of_behaviour(NO_IMPOSSIBLE, |case| match list_in(&case.answer) {
        Some(_) => Prediction::Passes,
        None => Prediction::Fails,
    })
    .with_faulty_line(),
    Mistake::of_behaviour(NEVER_MARKS, |case| match list_in(&case.answer).map(|list| list.len()) {
        Some(..=1) => Prediction::Passes,
        Some(..HOPELESS_DEPTH) => Prediction::Anything,
        _ => Prediction::Exhausts,
    }),
    Mistake::of_behaviour(
        "has an array or a cut-off that is too small for long lists, which reach 196 moves",
        too_short,
    )
    .with_faulty_line(),
    Mistake::of_behaviour(
        "has an array of 100 levels, where a pot has 101 (0 to 100)",
        |case| match Puzzle::from_clean(&case.input) {
            Some(puzzle) if puzzle.larger_pot() < LARGEST_POT => Prediction::Passes,
            _ => Prediction::MayFail,
        },
    )
    .with_faulty_line(),
    Mistake::of_output(NO_IMPOSSIBLE, |output| list_in(output).map_or(b"-1".to_vec(), |_| output.to_vec())),
    Mistake::of_output("prints the moves from last to first", |output| misprinted(output, <[Move]>::reverse)),
    Mistake::of_output("prints POUR(1,2) for POUR(2,1), and the other way round", |output| {
        misprinted(output, swap_pours)
    }),
    Mistake::of_output(ONE_SHORT, |output| without_line(output, |_| 1)),
    Mistake::of_output(ONE_SHORT, |output| without_line(output, |last| last)),
];

/// The moves of a model's output, or `None` if it is one word.
fn list_in(output: &[u8]) -> Option<Vec<Move>> {
    let list: Vec<_> = tokens(output).filter_map(|token| Move::named(token.text)).collect();
    (!list.is_empty()).then_some(list)
}

fn too_short(case: &Solved) -> Prediction {
    let has_many_states = |puzzle: Puzzle| puzzle.larger_pot() / puzzle.common_measure() > 10;
    match list_in(&case.answer) {
        Some(list) if list.len() > SHORT_LIST => Prediction::FailsAbove(list.len()),
        // A search that finds nothing still fills its arrays.
        None if Puzzle::from_clean(&case.input).is_some_and(has_many_states) => Prediction::Anything,
        _ => Prediction::Passes,
    }
}

fn searched(case: &Solved, moves: &[Move], pots: &[usize]) -> Option<Vec<u8>> {
    let puzzle = Puzzle::from_clean(&case.input)?;
    let list = search(puzzle.capacities, EMPTY, moves, |state| pots.iter().any(|&pot| state[pot] == puzzle.target));
    Some(moves::render(list.as_deref()))
}

fn without(case: &Solved, missing: Move) -> Option<Vec<u8>> {
    let moves: Vec<_> = Move::ALL.into_iter().filter(|&other| other != missing).collect();
    searched(case, &moves, &[0, 1])
}

fn misprinted(output: &[u8], change: fn(&mut [Move])) -> Vec<u8> {
    let Some(mut list) = list_in(output) else { return output.to_vec() };
    change(&mut list);
    moves::render(Some(&list))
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

/// The output without the move that `choose` picks, given the number of the last.
fn without_line(output: &[u8], choose: fn(usize) -> usize) -> Vec<u8> {
    let mut lines: Vec<_> = output.split_inclusive(|&byte| byte == b'\n').collect();
    if lines.len() > 1 {
        lines.remove(choose(lines.len() - 1));
    }
    lines.concat()
}
