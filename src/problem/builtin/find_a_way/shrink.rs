//! Simpler inputs from a given one: fewer grids, then smaller grids, then plainer cells.

use super::grid::{Grid, KFC, ROAD, WALKERS, WALL};
use std::ops::Range;
use std::rc::Rc;

type Edit = fn(Grid) -> Box<dyn Iterator<Item = Grid>>;

pub fn simpler(grids: Vec<Grid>) -> impl Iterator<Item = String> {
    let grids = Rc::new(grids);
    let count = grids.len();
    let edits: [Edit; 3] = [
        |grid| Box::new(without_rows(grid)),
        |grid| Box::new(without_rows(grid.transposed()).map(|smaller| smaller.transposed())),
        |grid| Box::new(plainer(grid)),
    ];
    let source = Rc::clone(&grids);
    let edited = edits
        .into_iter()
        .flat_map(move |edit| (0..count).map(move |index| (edit, index)))
        .flat_map(move |(edit, index)| edit(source[index].clone()).map(move |grid| (index..index + 1, Some(grid))));
    let dropped = spans(count).filter(move |span| span.len() < count).map(|span| (span, None));
    dropped.chain(edited).map(move |(span, replacement)| {
        let kept = grids[..span.start].iter().chain(&replacement).chain(&grids[span.end..]);
        kept.map(Grid::to_string).collect()
    })
}

/// The whole of `0..length`, then its halves, its quarters and so on down to single items.
fn spans(length: usize) -> impl Iterator<Item = Range<usize>> {
    std::iter::successors((length > 0).then_some(length), |&size| (size > 1).then(|| size.div_ceil(2)))
        .flat_map(move |size| (0..length).step_by(size).map(move |start| start..length.min(start + size)))
}

/// The grid with some rows cut out. A walker or the last KFC moves to a row beside the cut.
fn without_rows(grid: Grid) -> impl Iterator<Item = Grid> {
    let height = grid.height;
    spans(height).filter(move |span| height - span.len() >= 2).map(move |span| {
        let mut smaller = Grid::from_fn(height - span.len(), grid.width, |row, column| {
            grid.get(if row < span.start { row } else { row + span.len() }, column)
        });
        let seam = span.start.min(smaller.height - 1);
        for symbol in [KFC, WALKERS[0], WALKERS[1]] {
            if let (None, Some(lost)) = (smaller.find(symbol).last(), grid.find(symbol).next()) {
                smaller.set(seam, lost % grid.stride(), symbol);
            }
        }
        smaller
    })
}

/// The grid with some of its KFCs, or some of its walls, turned into road.
fn plainer(grid: Grid) -> impl Iterator<Item = Grid> {
    [KFC, WALL].into_iter().flat_map(move |symbol| {
        let grid = grid.clone();
        let inside = (0..grid.height).flat_map(|row| (0..grid.width).map(move |column| (row, column)));
        let places: Vec<_> = inside.filter(|&(row, column)| grid.get(row, column) == symbol).collect();
        spans(places.len()).map(move |span| {
            let mut plainer = grid.clone();
            for &(row, column) in &places[span] {
                plainer.set(row, column, ROAD);
            }
            plainer
        })
    })
}
