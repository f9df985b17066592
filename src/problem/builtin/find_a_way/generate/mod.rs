//! Making inputs by shape.

mod every;
mod fair;
mod layouts;

pub use every::every_file;

use super::grid::{Grid, KFC, LONGEST_SIDE, ROAD, WALKERS, WALL};
use super::solve::Search;
use super::traps::Trap;
use crate::basics::random::Random;
use crate::problem::{Scale, Shape};
use fair::{fair, harmless, legal};

const Y: u8 = WALKERS[0];
const M: u8 = WALKERS[1];
/// A corridor inside walls needs this much room to turn back on itself.
const SIDE_FOR_TURNS: usize = 9;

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

/// A shape of one grid shows a mistake that needs no second grid, so most shapes are that. Shapes
/// that one mistake fails are under a third of any longer run of them.
pub const SHAPES: &[Shape] = &[
    shape!("random", |random, side| vec![fair(&[], || scattered(random, side, side))]),
    shape!("thin-wide", |random, side| vec![thin(random, side)]),
    shape!("thin-tall", |random, side| vec![thin(random, side).transposed()]),
    shape!("detour", |random, side| vec![detour(random, side)]),
    shape!("walled-in", |random, side| vec![walled_in(random, side)]),
    shape!("open", |random, side| vec![corner_to_corner(random, side)]),
    shape!("maze", |random, side| vec![maze(random, side)]),
    shape!("round-the-rim", |random, side| vec![round_the_rim(random, side)]),
    shape!("winding", |random, side| vec![far_walk(random, side, layouts::serpentine)]),
    shape!("longest-walks", |random, side| vec![far_walk(random, side, layouts::staircases)]),
    shape!("wide-front", |random, side| (0..3).map(|_| wide_front(random, side)).collect()),
    shape!("walled-off-kfcs", |random, side| vec![walled_off(random, side)]),
    shape!("through-a-kfc", |random, side| vec![through(random, side, [Y, KFC, KFC, M])]),
    shape!("y-through-m", |random, side| vec![through(random, side, [Y, M, ROAD, KFC])]),
    shape!("m-through-y", |random, side| vec![through(random, side, [M, Y, ROAD, KFC])]),
    shape!("all-kfc", |random, side| vec![all_kfc(random, side)]),
    shape!("all-kfc-best-last", |random, side| vec![best_last(random, side)]),
    shape!("half-kfc", |random, side| vec![half_kfc(random, side)]),
    shape!("tiny-grids", |random, side| (0..side.clamp(8, 150)).map(|_| legal(|| up_to(random, 4))).collect()),
    shape!("changing-sizes", changing_sizes),
    shape!("same-size-again", same_size_again),
    shape!("wider-than-tall", |random, side| vec![fair(&[], || scattered(random, side / 2, side))]),
    shape!("taller-than-wide", |random, side| vec![fair(&[], || scattered(random, side, side / 2))]),
    shape!("nearest-is-not-best", |random, side| vec![fair(&[Trap::NearestKfc], || scattered(random, side, side))]),
];

fn longest_side(scale: Scale) -> usize {
    match scale {
        Scale::Tiny => 7,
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

fn in_either_order(random: &mut Random) -> [u8; 2] {
    if random.chance(50) { [Y, M] } else { [M, Y] }
}

fn either_way_round(random: &mut Random, grid: Grid) -> Grid {
    if random.chance(50) { grid.transposed() } else { grid }
}

/// Draws `rows` from `top` and `left` on. The walkers are `1` and `2`, and a space leaves a cell as it is.
fn draw(grid: &mut Grid, random: &mut Random, top: usize, left: usize, rows: &[&str]) {
    let [first, second] = in_either_order(random);
    for (row, text) in (top..).zip(rows) {
        for (column, symbol) in (left..).zip(text.bytes()) {
            match symbol {
                b' ' => {}
                b'1' => grid.set(row, column, first),
                b'2' => grid.set(row, column, second),
                _ => grid.set(row, column, symbol),
            }
        }
    }
}

/// It may not be legal.
fn scattered(random: &mut Random, height: usize, width: usize) -> Grid {
    let mut grid = layouts::rubble(random, height, width);
    let kfcs = random.between(1, 6);
    sprinkle(&mut grid, random, walkers_and_kfcs(kfcs));
    grid
}

fn up_to(random: &mut Random, side: usize) -> Grid {
    let (height, width) = (random.between(2, side), random.between(2, side));
    scattered(random, height, width)
}

/// Two rows. The walkers are at one end, the KFC is in the very last cell, and one wall is in its row.
fn thin(random: &mut Random, width: usize) -> Grid {
    let mut grid = layouts::open(2, width);
    draw(&mut grid, random, 0, 0, &["1", "2"]);
    grid.set(1, random.between(2, width - 2), WALL);
    grid.set(1, width - 1, KFC);
    grid
}

/// One long wall between the walkers and the KFC.
fn detour(random: &mut Random, side: usize) -> Grid {
    fair(&[], || {
        let mut grid = layouts::open(side, side);
        let row = random.between(2, side - 3);
        (1..side - 1).for_each(|column| grid.set(row, column, WALL));
        sprinkle(&mut grid, random, walkers_and_kfcs(1));
        either_way_round(random, grid)
    })
}

fn walled_in(random: &mut Random, side: usize) -> Grid {
    fair(&[], || layouts::walled_in(side, |inner| scattered(random, inner, inner)))
}

/// The only walls are around one walker, and the KFC is in the very last cell.
fn corner_to_corner(random: &mut Random, side: usize) -> Grid {
    let mut grid = layouts::open(side, side);
    draw(&mut grid, random, 0, 0, &["1", " 2#", " ##"]);
    grid.set(side - 1, side - 1, KFC);
    grid
}

fn maze(random: &mut Random, side: usize) -> Grid {
    fair(&[], || {
        let mut grid = layouts::walled_in(side, |inner| layouts::maze(random, inner));
        sprinkle(&mut grid, random, walkers_and_kfcs(2));
        grid
    })
}

/// The rim is cut between the walkers and the KFC, and has a notch in each other edge, so that a
/// step off any edge is a shortcut.
fn round_the_rim(random: &mut Random, side: usize) -> Grid {
    // On a smaller rim the notches would touch.
    let side = side.max(longest_side(Scale::Small));
    let mut grid = layouts::rim(side);
    let before_middle = side / 2 - 1;
    draw(&mut grid, random, 0, before_middle, &[".#.", ".#.", "..."]);
    draw(&mut grid, random, before_middle, side - 3, &["...", ".##", "..."]);
    draw(&mut grid, random, side - 3, before_middle, &["...", ".#.", ".#."]);
    draw(&mut grid, random, 0, 0, &["1.", ".2", "#", "@"]);
    either_way_round(random, grid)
}

/// Both walkers in the first corner of a layout, and the KFC as far from them as can be.
fn far_walk(random: &mut Random, side: usize, layout: fn(usize) -> Grid) -> Grid {
    let mut grid = layouts::walled_in(side.max(SIDE_FOR_TURNS), layout);
    draw(&mut grid, random, 1, 1, &[".1", "2."]);
    let mut farthest = 0;
    Search::default().explore(&grid, |visit| {
        farthest = visit.cell;
        true
    });
    grid.cells[farthest] = KFC;
    either_way_round(random, grid)
}

/// The walkers start at the root of a tree whose leaves all join the queue at once.
fn wide_front(random: &mut Random, side: usize) -> Grid {
    // A smaller tree has no branches.
    let side = side.max(longest_side(Scale::Small));
    let (tree, leaves) = layouts::branching(side);
    let middle = (side - 1) / 2;
    fair(&[], || {
        let mut grid = tree.clone();
        draw(&mut grid, random, middle - 1, middle, &["1", " ", "2"]);
        let (row, column) = leaves[random.between(0, leaves.len() - 1)];
        grid.set(row, column, KFC);
        grid
    })
}

/// KFCs that nobody reaches come first and last in reading order.
fn walled_off(random: &mut Random, side: usize) -> Grid {
    fair(&[Trap::UnreachedKfc], || {
        let mut grid = layouts::rubble(random, side, side);
        for corner in [grid.index(0, 0), grid.index(side - 1, side - 1)] {
            grid.cells[corner] = KFC;
            grid.neighbours(corner).into_iter().for_each(|cell| grid.cells[cell] = WALL);
        }
        sprinkle(&mut grid, random, walkers_and_kfcs(1));
        grid
    })
}

/// The landmarks in this order along the rim, the last behind a wall, with only a long way round them.
fn through(random: &mut Random, side: usize, [first, second, third, last]: [u8; 4]) -> Grid {
    let grid = layouts::walled_in(side.max(SIDE_FOR_TURNS), |inner| {
        let mut rim = layouts::rim(inner);
        let start = random.between(0, inner - 5);
        for (column, symbol) in (start..).zip([first, second, third, WALL, last]) {
            rim.set(0, column, symbol);
        }
        (start + 2..start + 5).for_each(|column| rim.set(1, column, ROAD));
        rim
    });
    either_way_round(random, grid)
}

/// The walkers are in opposite corners.
fn all_kfc(random: &mut Random, side: usize) -> Grid {
    let mut grid = Grid::from_fn(side, side, |_, _| KFC);
    let [first, second] = in_either_order(random);
    draw(&mut grid, random, 1, 1, &[" #", "##"]);
    grid.set(1, 1, first);
    grid.set(side - 1, side - 1, second);
    grid
}

/// Nearly all KFCs, and the best is the last in reading order.
fn best_last(random: &mut Random, side: usize) -> Grid {
    let mut grid = Grid::from_fn(side, side, |row, _| if row < side - 1 { KFC } else { ROAD });
    draw(&mut grid, random, side - 4, side - 6, &["######", "##1#2.", "##.#@."]);
    grid
}

/// Very many KFCs, all far from both walkers.
fn half_kfc(random: &mut Random, side: usize) -> Grid {
    let mut grid = Grid::from_fn(side, side, |row, _| if row > side / 2 { KFC } else { ROAD });
    draw(&mut grid, random, 0, 0, &["..1..", "..2..", ".###."]);
    grid
}

/// Large grids between small ones, so that leftovers in either direction show.
fn changing_sizes(random: &mut Random, side: usize) -> Vec<Grid> {
    let mut grids = vec![harmless(|| up_to(random, 4)), corner_to_corner(random, side)];
    for limit in [4, side, 6, side / 2, 3, side, 12, 5] {
        grids.push(harmless(|| up_to(random, limit.min(side))));
    }
    grids.push(far_walk(random, side, layouts::serpentine));
    grids
}

/// Near meetings before far ones, and KFCs cut off where there was a way before.
fn same_size_again(random: &mut Random, side: usize) -> Vec<Grid> {
    let mut near = layouts::open(side, side);
    draw(&mut near, random, 0, 0, &["@1", "2"]);
    vec![near, walled_off(random, side), corner_to_corner(random, side), maze(random, side), walled_off(random, side)]
}
