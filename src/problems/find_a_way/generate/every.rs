//! Every legal grid with a given number of cells, many to a file.

use crate::problems::find_a_way::grid::{Grid, KFC, ROAD, WALKERS, WALL};
use crate::problems::find_a_way::solve::Search;
use std::ops::Range;

const SCENERY: [u8; 3] = [ROAD, KFC, WALL];
const SCENES_PER_FILE: usize = 243;

/// The grids with one shape and one pair of starts, for a range of the scenes around them.
pub struct File {
    height: usize,
    width: usize,
    starts: [usize; 2],
    /// Numbers whose digits in base 3 are the other cells.
    scenes: Range<usize>,
}

pub fn every_file(cells: usize) -> Vec<File> {
    let mut files = Vec::new();
    for height in (2..=cells / 2).filter(|&height| cells.is_multiple_of(height)) {
        let scene_count = SCENERY.len().pow(cells as u32 - 2);
        let pairs = (0..cells).flat_map(|first| (0..cells).map(move |second| [first, second]));
        for starts in pairs.filter(|[first, second]| first != second) {
            files.extend((0..scene_count).step_by(SCENES_PER_FILE).map(|first| File {
                height,
                width: cells / height,
                starts,
                scenes: first..scene_count.min(first + SCENES_PER_FILE),
            }));
        }
    }
    files
}

impl File {
    /// Empty if none of the grids is legal.
    pub fn render(&self) -> String {
        let mut search = Search::default();
        let grids = self.scenes.clone().map(|mut scene| {
            Grid::from_fn(self.height, self.width, |row, column| {
                if let Some(walker) =
                    self.starts.iter().position(|&start| start == row * self.width + column)
                {
                    return WALKERS[walker];
                }
                let cell = SCENERY[scene % SCENERY.len()];
                scene /= SCENERY.len();
                cell
            })
        });
        grids
            .filter(|grid| search.best_meeting(grid).is_some())
            .map(|grid| grid.to_string())
            .collect()
    }
}
