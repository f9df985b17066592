//! The input: grids until the end of the file.

use super::grid::{Grid, KFC, LONGEST_SIDE, ROAD, WALKERS, WALL};
use crate::basics::limits::Bounds;
use crate::basics::text::{InputError, Lines, count, quoted};
use crate::problem::builtin::Allowed;
use bstr::ByteSlice;

const SIDE: Allowed = Allowed { statement: 2..=LONGEST_SIDE as u64, solver: 1..=5_000 };

/// Reads the next grid into `grid` and returns the line of its header, or `None` at the end.
pub fn read(lines: &mut Lines, bounds: Bounds, grid: &mut Grid) -> Result<Option<usize>, InputError> {
    let Some(height) = SIDE.read(lines, "a grid's height n", bounds)? else {
        return Ok(None);
    };
    let header = lines.number();
    let width = (SIDE.read(lines, "a grid's width m", bounds)?)
        .ok_or_else(|| lines.error("the input ends before the grid's width; a grid starts with `n m`"))?;
    (grid.height, grid.width) = (height as usize, width as usize);

    // Memory grows with the rows that are really there, not with what the header claims.
    grid.cells.clear();
    grid.cells.resize(grid.stride(), WALL);
    let mut walker_lines = [None; 2];
    for row in 1..=grid.height {
        let start = grid.cells.len();
        let Some(text) = lines.next_line()? else {
            let found = count(row - 1, "row");
            return Err(
                lines.error(format!("the input ends after {found} of the {height} x {width} grid from line {header}"))
            );
        };
        let has_walker = append_row(text, grid).map_err(|cause| lines.error(format!("row {row} {cause}")))?;
        for (walker, seen) in WALKERS.into_iter().zip(&mut walker_lines).filter(|_| has_walker) {
            for _ in memchr::memchr_iter(walker, &grid.cells[start..]) {
                if let Some(first) = seen.replace(lines.number()) {
                    let name = char::from(walker);
                    return Err(lines.error(format!("the grid has a second `{name}`; the first is on line {first}")));
                }
            }
        }
    }
    grid.cells.resize(grid.cells.len() + grid.stride(), WALL);

    let present = [walker_lines[0].is_some(), walker_lines[1].is_some(), grid.find(KFC).next().is_some()];
    match present.into_iter().zip(["`Y`", "`M`", "KFC, `@`"]).find(|(is_present, _)| !is_present) {
        Some((_, name)) => Err(InputError { line: header, cause: format!("this grid has no {name}") }),
        None => Ok(Some(header)),
    }
}

fn is_scenery(cell: u8) -> bool {
    (cell == ROAD) | (cell == WALL) | (cell == KFC)
}

/// Adds a row, and says whether a walker may be in it.
fn append_row(text: &[u8], grid: &mut Grid) -> Result<bool, String> {
    let start = grid.cells.len();
    // Without an early exit this test is vectorised, and nearly every row passes it.
    let only_scenery = text.iter().fold(true, |all, &cell| all & is_scenery(cell));
    grid.cells.extend_from_slice(text);
    if !only_scenery {
        grid.cells.truncate(start);
        for (offset, &cell) in text.iter().enumerate().filter(|(_, cell)| !cell.is_ascii_whitespace()) {
            if !is_scenery(cell) && !WALKERS.contains(&cell) {
                let (_, length) = bstr::decode_utf8(&text[offset..]);
                let advice = match cell {
                    b'0'..=b'9' => "; if the next grid starts here, this one is short of rows",
                    b'y' | b'm' => "; the walkers are capital letters",
                    _ => "",
                };
                let (found, column) = (quoted(&text[offset..offset + length]), text[..offset].chars().count() + 1);
                return Err(format!("has {found} in column {column}, but a cell is one of `.#@YM`{advice}"));
            }
            grid.cells.push(cell);
        }
    }
    let length = grid.cells.len() - start;
    if length != grid.width {
        return Err(format!("has {}, but the grid's header gives a width of {}", count(length, "cell"), grid.width));
    }
    grid.cells.push(WALL);
    Ok(!only_scenery)
}

/// The grids of an input that was read and re-rendered before.
pub fn clean_grids(mut input: &[u8]) -> impl Iterator<Item = Grid> {
    std::iter::from_fn(move || {
        let mut grid = Grid::default();
        read(&mut Lines::new(&mut input), Bounds::Solver, &mut grid).ok()??;
        Some(grid)
    })
}
