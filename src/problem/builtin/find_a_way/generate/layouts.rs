//! Patterns of walls and road, before anyone is put on them.

use crate::basics::random::Random;
use crate::problem::builtin::find_a_way::grid::{Grid, ROAD, WALL};

fn pattern(side: usize, is_road: impl Fn(usize, usize) -> bool) -> Grid {
    Grid::from_fn(side, side, |row, column| if is_road(row, column) { ROAD } else { WALL })
}

pub fn rubble(random: &mut Random, height: usize, width: usize) -> Grid {
    let percent = random.between(15, 36);
    Grid::from_fn(height, width, |_, _| if random.chance(percent) { WALL } else { ROAD })
}

pub fn open(height: usize, width: usize) -> Grid {
    Grid::from_fn(height, width, |_, _| ROAD)
}

/// A layout inside walls, so that leaving the map cannot shorten a walk through it.
pub fn walled_in(side: usize, layout: impl FnOnce(usize) -> Grid) -> Grid {
    let mut grid = pattern(side, |_, _| false);
    grid.paste(&layout(side - 2), 1, 1);
    grid
}

/// One lap along all four edges.
pub fn rim(side: usize) -> Grid {
    pattern(side, |row, column| [row, column].iter().any(|&at| at == 0 || at == side - 1))
}

/// Every second row, joined at alternate ends.
pub fn serpentine(side: usize) -> Grid {
    pattern(side, |row, column| row % 2 == 0 || column == if row % 4 == 1 { side - 1 } else { 0 })
}

/// Diagonal staircases joined at alternate ends. The path fills two thirds of the grid,
/// which no path without shortcuts can beat by more than its edges.
pub fn staircases(side: usize) -> Grid {
    pattern(side, |row, column| {
        let diagonal = row + column;
        let at_gate = match diagonal / 3 % 2 {
            0 => row == 0 || column == side - 1,
            _ => column == 0 || row == side - 1,
        };
        diagonal % 3 != 2 || at_gate
    })
}

/// A maze with one way between any two cells, dug depth first.
pub fn maze(random: &mut Random, side: usize) -> Grid {
    let mut grid = pattern(side, |row, column| (row, column) == (0, 0));
    let mut trail = vec![(0_usize, 0_usize)];
    while let Some(&(row, column)) = trail.last() {
        let mut rooms =
            vec![(row.wrapping_sub(2), column), (row + 2, column), (row, column.wrapping_sub(2)), (row, column + 2)];
        rooms.retain(|&(row, column)| row < side && column < side && grid.get(row, column) == WALL);
        match random.take(&mut rooms) {
            Some(room) => {
                grid.set(row.midpoint(room.0), column.midpoint(room.1), ROAD);
                grid.set(room.0, room.1, ROAD);
                trail.push(room);
            }
            None => _ = trail.pop(),
        }
    }
    grid
}

/// An H-tree around the middle, and thousands of tips that are about equally far from there.
pub fn branching(side: usize) -> (Grid, Vec<(usize, usize)>) {
    let mut grid = pattern(side, |_, _| false);
    let middle = (side - 1) / 2;
    let mut leaves = vec![(middle, middle)];
    // Shorter arms would touch each other, and open shortcuts.
    let mut arm = (middle - 1) / 2;
    while arm > 1 {
        for (row, column) in std::mem::take(&mut leaves) {
            for offset in 0..=2 * arm {
                grid.set(row, column - arm + offset, ROAD);
                grid.set(row - arm + offset, column - arm, ROAD);
                grid.set(row - arm + offset, column + arm, ROAD);
            }
            for leaf_row in [row - arm, row + arm] {
                leaves.extend([(leaf_row, column - arm), (leaf_row, column + arm)]);
            }
        }
        arm /= 2;
    }
    let mut tips = Vec::new();
    for (row, column) in leaves {
        grid.set(row, column + 1, ROAD);
        tips.extend([(row - 1, column), (row + 1, column), (row, column - 1)]);
    }
    tips.iter().for_each(|&(row, column)| grid.set(row, column, ROAD));
    (grid, tips)
}
