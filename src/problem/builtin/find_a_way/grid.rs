//! A grid, stored flat inside a frame of walls so that a search needs no edge tests.

use crate::results::exhibit::Place;
use std::fmt;

pub const WALL: u8 = b'#';
pub const ROAD: u8 = b'.';
pub const KFC: u8 = b'@';
pub const WALKERS: [u8; 2] = *b"YM";
pub const LONGEST_SIDE: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub height: usize,
    pub width: usize,
    /// A row of walls, then each row followed by one wall, then a row of walls.
    pub cells: Vec<u8>,
}

impl Grid {
    /// `cell` is asked for each row and column, counted from 0, in reading order.
    pub fn from_fn(height: usize, width: usize, mut cell: impl FnMut(usize, usize) -> u8) -> Self {
        let mut grid = Self { height, width, cells: vec![WALL; (height + 2) * (width + 1)] };
        for row in 0..height {
            for column in 0..width {
                grid.set(row, column, cell(row, column));
            }
        }
        grid
    }

    pub fn stride(&self) -> usize {
        self.width + 1
    }

    pub fn index(&self, row: usize, column: usize) -> usize {
        (row + 1) * self.stride() + column
    }

    pub fn get(&self, row: usize, column: usize) -> u8 {
        self.cells[self.index(row, column)]
    }

    pub fn set(&mut self, row: usize, column: usize, cell: u8) {
        let index = self.index(row, column);
        self.cells[index] = cell;
    }

    /// Copies `other` over this grid, with its first cell at `top` and `left`.
    pub fn paste(&mut self, other: &Self, top: usize, left: usize) {
        for (row, cells) in (top..).zip(other.rows()) {
            let start = self.index(row, left);
            self.cells[start..start + cells.len()].copy_from_slice(cells);
        }
    }

    pub fn place(&self, index: usize) -> Place {
        [index / self.stride(), index % self.stride() + 1].map(|coordinate| coordinate as u32)
    }

    pub fn neighbours(&self, index: usize) -> [usize; 4] {
        [index - self.stride(), index - 1, index + 1, index + self.stride()]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.cells.chunks(self.stride()).skip(1).take(self.height).map(|row| &row[..self.width])
    }

    /// The indexes of the cells that hold `symbol`.
    pub fn find(&self, symbol: u8) -> impl Iterator<Item = usize> {
        memchr::memchr_iter(symbol, &self.cells)
    }

    pub fn transposed(&self) -> Self {
        Self::from_fn(self.width, self.height, |row, column| self.get(column, row))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{} {}", self.height, self.width)?;
        self.rows().try_for_each(|row| writeln!(out, "{}", str::from_utf8(row).unwrap_or_default()))
    }
}
