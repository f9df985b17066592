//! The reference: a breadth-first search over the levels of the two pots.

use super::input::Puzzle;
use super::moves::{Move, State};
use std::collections::VecDeque;

/// The reference's list of moves from `start`.
pub fn shortest(puzzle: Puzzle, start: State) -> Option<Vec<Move>> {
    search(puzzle.capacities, start, &Move::ALL, |state| state.contains(&puzzle.target))
}

pub fn search(
    capacities: [u32; 2],
    start: State,
    moves: &[Move],
    is_goal: impl Fn(State) -> bool,
) -> Option<Vec<Move>> {
    // Every move leaves a pot empty or full, so all states lie on the rim of an A x B rectangle.
    let [width, height] = capacities.map(|litres| litres + 1);
    let slot = |[first, second]: State| match (first, second) {
        (_, 0) => first,
        _ if second == capacities[1] => width + first,
        (0, _) => 2 * width + second,
        _ => 2 * width + height + second,
    };
    let mut came_from: Vec<Option<(u32, Move)>> = vec![None; 2 * (width + height) as usize];
    let mut queue = VecDeque::from([start]);
    while let Some(state) = queue.pop_front() {
        if is_goal(state) {
            let last = came_from[slot(state) as usize];
            let trail = std::iter::successors(last, |&(before, _)| came_from[before as usize]);
            let mut list: Vec<_> = trail.map(|(_, made)| made).collect();
            list.reverse();
            return Some(list);
        }
        for &made in moves {
            let next = made.apply(state, capacities);
            let entry = &mut came_from[slot(next) as usize];
            if entry.is_none() && next != start {
                *entry = Some((slot(state), made));
                queue.push_back(next);
            }
        }
    }
    None
}
