//! Making inputs by shape.

mod every;
mod layouts;

pub use every::every_file;

use super::grid::{Grid, KFC, LONGEST_SIDE, ROAD, WALKERS, WALL};
use super::solve::Search;
use crate::basics::random::Random;
use crate::problem::{Scale, Shape};

const Y: u8 = WALKERS[0];
const M: u8 = WALKERS[1];

macro_rules! shape {
    ($name:literal, $grids:expr) => {
        Shape {
            name: $name,
            make: |random, scale| {
                let grids: fn(&mut Random, usize) -> Vec<Grid> = $grids;
                grids(random, longest_side(scale)).iter().map(Grid::to_string).collect()
            },
        }
    };
}

/// A shape of one grid shows a mistake that needs no second grid, so most shapes are that.
pub const SHAPES: &[Shape] = &[
    shape!("random", |random, side| vec![scattered(random, side, side)]),
    shape!("thin-wide", |random, side| vec![corner_to_corner(random, 2, side)]),
    shape!("thin-tall", |random, side| vec![corner_to_corner(random, side, 2)]),
    shape!("wider-than-tall", |random, side| vec![scattered(random, side / 2, side)]),
    shape!("taller-than-wide", |random, side| vec![scattered(random, side, side / 2)]),
    shape!("open", |random, side| vec![corner_to_corner(random, side, side)]),
    shape!("maze", |random, side| vec![maze(random, side)]),
    shape!("round-the-rim", |random, side| vec![far_walk(layouts::rim(side), random)]),
    shape!("winding", |random, side| vec![far_walk(layouts::serpentine(side), random)]),
    shape!("longest-walks", |random, side| vec![far_walk(layouts::staircases(side), random)]),
    shape!("wide-front", |random, side| (0..3).map(|_| wide_front(random, side)).collect()),
    shape!("walled-off-kfcs", |random, side| vec![walled_off(random, side)]),
    shape!("through-a-kfc", |random, side| vec![through(random, side, [Y, KFC, KFC, M])]),
    shape!("y-through-m", |random, side| vec![through(random, side, [Y, M, ROAD, KFC])]),
    shape!("m-through-y", |random, side| vec![through(random, side, [M, Y, ROAD, KFC])]),
    shape!("all-kfc", |_, side| vec![all_kfc(side, [(0, 0), (side - 1, side - 1)])]),
    shape!("all-kfc-best-last", |_, side| vec![all_kfc(side, [(side - 1, side - 2), (side - 1, side - 1)])]),
    shape!("half-kfc", half_kfc),
    shape!("tiny-grids", |random, side| (0..side.clamp(8, 150)).map(|_| up_to(random, 4)).collect()),
    shape!("changing-sizes", changing_sizes),
    shape!("same-size-again", same_size_again),
];

fn longest_side(scale: Scale) -> usize {
    match scale {
        Scale::Tiny => 5,
        Scale::Small => 12,
        Scale::Medium => 48,
        Scale::Full => LONGEST_SIDE,
    }
}

/// Puts each symbol on a random road cell, while there is one.
fn sprinkle(grid: &mut Grid, random: &mut Random, symbols: impl IntoIterator<Item = u8>) {
    let mut roads: Vec<_> = grid.find(ROAD).collect();
    for symbol in symbols {
        if let Some(cell) = random.take(&mut roads) {
            grid.cells[cell] = symbol;
        }
    }
}

fn walkers_and_kfcs(kfcs: usize) -> impl Iterator<Item = u8> {
    WALKERS.into_iter().chain(std::iter::repeat_n(KFC, kfcs))
}

fn until_legal(mut attempt: impl FnMut() -> Grid) -> Grid {
    let mut search = Search::default();
    loop {
        let grid = attempt();
        if search.best_meeting(&grid).is_some() {
            return grid;
        }
    }
}

fn scattered(random: &mut Random, height: usize, width: usize) -> Grid {
    until_legal(|| {
        let mut grid = layouts::rubble(random, height, width);
        let kfcs = random.between(1, 6);
        sprinkle(&mut grid, random, walkers_and_kfcs(kfcs));
        grid
    })
}

fn up_to(random: &mut Random, side: usize) -> Grid {
    let (height, width) = (random.between(2, side), random.between(2, side));
    scattered(random, height, width)
}

/// No walls. The walkers are at one end and the KFC is in the very last cell.
fn corner_to_corner(random: &mut Random, height: usize, width: usize) -> Grid {
    let mut grid = Grid::from_fn(height, width, |_, _| ROAD);
    let (first, second) = if random.chance(50) { (Y, M) } else { (M, Y) };
    grid.set(0, 0, first);
    grid.set(0, 1, second);
    grid.set(height - 1, width - 1, KFC);
    grid
}

fn maze(random: &mut Random, side: usize) -> Grid {
    let mut grid = layouts::maze(random, side);
    sprinkle(&mut grid, random, walkers_and_kfcs(3));
    grid
}

/// Both walkers at the first road of a layout, and the KFC as far from them as can be.
fn far_walk(mut grid: Grid, random: &mut Random) -> Grid {
    let start = grid.find(ROAD).next().unwrap_or_default();
    grid.cells[start] = Y;
    let mut by_distance = Vec::new();
    Search::default().explore(&grid, |visit| {
        by_distance.push(visit.cell);
        true
    });
    if let [first, second, .., last] = by_distance[..] {
        let swap = random.between(0, 1);
        grid.cells[first] = WALKERS[swap];
        grid.cells[second] = WALKERS[1 - swap];
        grid.cells[last] = KFC;
    }
    if random.chance(50) { grid.transposed() } else { grid }
}

/// The walkers start at the root of a tree whose leaves all join the queue at once.
fn wide_front(random: &mut Random, side: usize) -> Grid {
    let (mut grid, leaves) = layouts::branching(side);
    let middle = (side - 1) / 2;
    grid.set(middle, middle, Y);
    grid.set(middle, middle + 1, M);
    let (row, column) = leaves[random.between(0, leaves.len() - 1)];
    grid.set(row, column, KFC);
    grid
}

/// KFCs that nobody reaches come first and last in reading order.
fn walled_off(random: &mut Random, side: usize) -> Grid {
    until_legal(|| {
        let mut grid = layouts::rubble(random, side, side);
        for corner in [grid.index(0, 0), grid.index(side - 1, side - 1)] {
            grid.cells[corner] = KFC;
            grid.neighbours(corner).into_iter().for_each(|cell| grid.cells[cell] = WALL);
        }
        sprinkle(&mut grid, random, walkers_and_kfcs(2));
        grid
    })
}

/// The landmarks in this order along a path, with only a longer way round them.
fn through(random: &mut Random, side: usize, landmarks: [u8; 4]) -> Grid {
    let mut grid = layouts::rim(side);
    grid.set(1, 0, ROAD);
    let start = random.between(0, side - landmarks.len());
    for (offset, symbol) in landmarks.into_iter().enumerate() {
        grid.set(0, start + offset, symbol);
    }
    if random.chance(50) { grid.transposed() } else { grid }
}

fn all_kfc(side: usize, starts: [(usize, usize); 2]) -> Grid {
    let mut grid = Grid::from_fn(side, side, |_, _| KFC);
    for ((row, column), walker) in starts.into_iter().zip(WALKERS) {
        grid.set(row, column, walker);
    }
    grid
}

/// Very many KFCs, all far from both walkers.
fn half_kfc(random: &mut Random, side: usize) -> Vec<Grid> {
    let mut grid = corner_to_corner(random, side, side);
    let lower_half = grid.index(side / 2, 0);
    grid.cells[lower_half..].iter_mut().filter(|cell| **cell == ROAD).for_each(|cell| *cell = KFC);
    vec![grid]
}

/// Large grids between small ones, so that leftovers in either direction show.
fn changing_sizes(random: &mut Random, side: usize) -> Vec<Grid> {
    let mut grids = vec![up_to(random, 4), corner_to_corner(random, side, side)];
    for limit in [4, side, 6, side / 2, 3, side, 12, 5] {
        grids.push(up_to(random, limit.min(side)));
    }
    grids.push(far_walk(layouts::serpentine(side), random));
    grids
}

/// Near meetings before far ones, and KFCs cut off where there was a way before.
fn same_size_again(random: &mut Random, side: usize) -> Vec<Grid> {
    vec![
        all_kfc(side, [(0, 0), (0, 1)]),
        walled_off(random, side),
        corner_to_corner(random, side, side),
        maze(random, side),
        walled_off(random, side),
    ]
}
