//! Every legal grid with a given number of cells, many to a file.

use crate::problem::builtin::find_a_way::grid::{Grid, KFC, ROAD, WALKERS, WALL};
use crate::problem::builtin::find_a_way::solve::Search;
use std::ops::Range;

const SCENERY: [u8; 3] = [ROAD, KFC, WALL];
const LAYOUTS_PER_FILE: usize = 400;

/// The legal ones of some grids of one shape.
pub struct File {
    height: usize,
    width: usize,
    /// Each is a number whose digits give the two starts, and then the other cells.
    layouts: Range<usize>,
}

pub fn every_file(cells: usize) -> Vec<File> {
    let heights = (2..=cells / 2).filter(|&height| cells.is_multiple_of(height));
    let files = heights.flat_map(|height| {
        let layout_count = cells * (cells - 1) * SCENERY.len().pow(cells as u32 - 2);
        (0..layout_count).step_by(LAYOUTS_PER_FILE).map(move |first| File {
            height,
            width: cells / height,
            layouts: first..layout_count.min(first + LAYOUTS_PER_FILE),
        })
    });
    files.collect()
}

impl File {
    /// Empty if none of the grids is legal.
    pub fn render(&self) -> String {
        let mut search = Search::default();
        let grids = self.layouts.clone().map(|layout| self.grid(layout));
        grids.filter(|grid| search.best_meeting(grid).is_some()).map(|grid| grid.to_string()).collect()
    }

    fn grid(&self, mut layout: usize) -> Grid {
        let mut digit = |base: usize| {
            let digit = layout % base;
            layout /= base;
            digit
        };
        let cells = self.height * self.width;
        let first = digit(cells);
        let starts = [first, (first + 1 + digit(cells - 1)) % cells];
        Grid::from_fn(self.height, self.width, |row, column| {
            let walker = starts.iter().position(|&start| start == row * self.width + column);
            walker.map_or_else(|| SCENERY[digit(SCENERY.len())], |walker| WALKERS[walker])
        })
    }
}
