//! Making inputs: by shape, all of them, and simpler ones from a given one.

use super::input::{LARGEST_POT, Puzzle};
use super::moves::{self, EMPTY};
use super::solve::shortest;
use crate::basics::random::Random;
use crate::problem::{Scale, Shape};

/// A program with no search can answer `impossible`, `equal-pots` and `one-fill`, and no others.
/// Every fourth shape is one that needs the full size, which it then gets in the first round of a mix.
pub const SHAPES: &[Shape] = &[
    Shape { name: "random", make: |random, scale| searched_where(random, scale, |_| true) },
    Shape {
        name: "impossible",
        make: |random, scale| first_where(|| any(random, scale), |puzzle| shortest(puzzle, EMPTY).is_none()),
    },
    Shape { name: "target-in-pot-1", make: |random, scale| searched_where(random, scale, ends_in::<0>) },
    Shape { name: "longest-list", make: longest_list },
    Shape { name: "two-shortest-lists", make: two_shortest_lists },
    Shape { name: "target-in-pot-2", make: |random, scale| searched_where(random, scale, ends_in::<1>) },
    Shape {
        name: "shared-factor",
        make: |random, scale| searched_where(random, scale, |puzzle| puzzle.common_measure() > 1),
    },
    Shape { name: "pot-1-at-the-bound", make: at_the_bound::<0> },
    Shape {
        name: "target-below-both",
        make: |random, scale| searched_where(random, scale, |puzzle| puzzle.target < puzzle.smaller_pot()),
    },
    Shape {
        name: "target-between",
        make: |random, scale| searched_where(random, scale, |puzzle| puzzle.target > puzzle.smaller_pot()),
    },
    Shape { name: "one-litre", make: |random, scale| searched_where(random, scale, |puzzle| puzzle.target == 1) },
    Shape { name: "pot-2-at-the-bound", make: at_the_bound::<1> },
    Shape {
        name: "nearly-equal-pots",
        make: |random, scale| searched_where(random, scale, |puzzle| puzzle.larger_pot() - puzzle.smaller_pot() <= 2),
    },
    Shape { name: "equal-pots", make: equal_pots },
    Shape {
        name: "large-and-small-pot",
        make: |random, scale| searched_where(random, scale, |puzzle| puzzle.larger_pot() >= 4 * puzzle.smaller_pot()),
    },
    Shape { name: "one-fill", make: one_fill },
];

fn largest(scale: Scale) -> u32 {
    match scale {
        Scale::Tiny => 8,
        Scale::Small => 20,
        Scale::Medium => 50,
        Scale::Full => LARGEST_POT,
    }
}

fn litres(random: &mut Random, least: u32, most: u32) -> u32 {
    random.between(least as usize, most as usize) as u32
}

fn any(random: &mut Random, scale: Scale) -> Puzzle {
    let [first, second] = [(); 2].map(|()| litres(random, 1, largest(scale)));
    Puzzle::new(first, second, litres(random, 1, first.max(second)))
}

fn first_where(mut attempt: impl FnMut() -> Puzzle, is_wanted: impl Fn(Puzzle) -> bool) -> String {
    loop {
        let puzzle = attempt();
        if is_wanted(puzzle) {
            return puzzle.to_string();
        }
    }
}

fn searched_where(random: &mut Random, scale: Scale, is_wanted: fn(Puzzle) -> bool) -> String {
    first_where(|| any(random, scale), |puzzle| is_wanted(puzzle) && needs_search(puzzle))
}

/// A list exists, and is more than a filling and a pouring.
fn needs_search(puzzle: Puzzle) -> bool {
    shortest(puzzle, EMPTY).is_some_and(|list| list.len() > 2)
}

fn ends_in<const POT: usize>(puzzle: Puzzle) -> bool {
    let list = shortest(puzzle, EMPTY).unwrap_or_default();
    moves::states(&list, puzzle.capacities).last().is_some_and(|state| state[POT] == puzzle.target)
}

fn in_either_order(random: &mut Random, mut puzzle: Puzzle) -> Puzzle {
    if random.chance(50) {
        puzzle.capacities.reverse();
    }
    puzzle
}

/// The target is half of the larger pot, and the smaller pot gets there as fast by adding as by removing.
fn two_shortest_lists(random: &mut Random, scale: Scale) -> String {
    loop {
        let half = litres(random, 2, largest(scale) / 2);
        let puzzle = Puzzle::new(litres(random, 1, half - 1), 2 * half, half);
        let length = |start| shortest(puzzle, start).map(|list| list.len());
        let [first, second] = puzzle.capacities;
        if length(EMPTY).is_some() && length([first, 0]) == length([0, second]) {
            return in_either_order(random, puzzle).to_string();
        }
    }
}

/// Pots one litre apart gain a litre in four moves, so half a pot is the farthest target.
fn longest_list(random: &mut Random, scale: Scale) -> String {
    let larger = litres(random, largest(scale) * 3 / 4, largest(scale));
    in_either_order(random, Puzzle::new(larger - 1, larger, larger / 2)).to_string()
}

fn equal_pots(random: &mut Random, scale: Scale) -> String {
    let pot = litres(random, 1, largest(scale));
    let target = if random.chance(50) { pot } else { litres(random, 1, pot) };
    Puzzle::new(pot, pot, target).to_string()
}

fn one_fill(random: &mut Random, scale: Scale) -> String {
    let puzzle = any(random, scale);
    Puzzle { target: puzzle.capacities[random.between(0, 1)], ..puzzle }.to_string()
}

/// One pot is as large as can be, and the list has it full at some point.
fn at_the_bound<const POT: usize>(random: &mut Random, scale: Scale) -> String {
    let most = largest(scale);
    let attempt = || {
        let mut puzzle = any(random, scale);
        puzzle.capacities[POT] = most;
        puzzle
    };
    first_where(attempt, |puzzle| {
        let list = shortest(puzzle, EMPTY).unwrap_or_default();
        needs_search(puzzle) && moves::states(&list, puzzle.capacities).any(|state| state[POT] == most)
    })
}

pub fn with_larger_pot(larger: u32) -> impl Iterator<Item = Puzzle> + Clone {
    let unequal = (1..larger).flat_map(move |smaller| [[smaller, larger], [larger, smaller]]);
    (unequal.chain([[larger, larger]]))
        .flat_map(move |capacities| (1..=larger).map(move |target| Puzzle { capacities, target }))
}

/// Each of the three numbers kept, lowered a little or halved, the least sum first.
pub fn simpler(puzzle: Puzzle) -> Vec<Puzzle> {
    let lower = |litres: u32| {
        let mut choices = vec![1, litres / 2, litres.saturating_sub(2), litres - 1, litres];
        choices.retain(|&choice| choice > 0);
        choices.sort_unstable();
        choices.dedup();
        choices
    };
    let mut puzzles = Vec::new();
    for first in lower(puzzle.capacities[0]) {
        for second in lower(puzzle.capacities[1]) {
            puzzles.extend(lower(puzzle.target).into_iter().map(|target| Puzzle::new(first, second, target)));
        }
    }
    puzzles.retain(|&other| other != puzzle);
    puzzles.sort_by_key(|other| other.capacities[0] + other.capacities[1] + other.target);
    puzzles
}
