//! The reference: both walkers' breadth-first searches, run as one.

use super::grid::{Grid, KFC, WALKERS, WALL};

pub const MINUTES_PER_STEP: u64 = 11;

/// Labels count a walker's start as 1, which leaves 0 for cells that can never be entered.
const BLOCKED: u32 = 0;
const START: u32 = 1;
const UNSEEN: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub kfc: usize,
    pub steps: [u32; 2],
}

impl Meeting {
    pub fn minutes(self) -> u64 {
        MINUTES_PER_STEP * u64::from(self.steps[0] + self.steps[1])
    }
}

/// A walker standing on a cell.
#[derive(Clone, Copy)]
pub struct Visit {
    pub cell: usize,
    pub walker: usize,
    label: u32,
    other_label: u32,
}

/// Buffers that are reused from grid to grid.
#[derive(Default)]
pub struct Search {
    /// For each cell, each walker's label.
    labels: Vec<[u32; 2]>,
    /// Indexes into the flattened labels.
    queue: Vec<u32>,
}

impl Search {
    pub fn best_meeting(&mut self, grid: &Grid) -> Option<Meeting> {
        let (mut best_sum, mut best_kfc) = (UNSEEN, None);
        self.explore(grid, |visit| {
            // By the triangle inequality, no KFC by way of this cell costs less than meeting
            // here. A walker who has not come yet needs at least one step more than this one.
            let least_sum = visit.label + visit.other_label.min(visit.label + 1);
            let is_promising = least_sum < best_sum;
            if is_promising & (visit.other_label != UNSEEN) & (grid.cells[visit.cell] == KFC) {
                (best_sum, best_kfc) = (least_sum, Some(visit.cell));
            }
            is_promising
        });
        self.meeting_at(best_kfc?)
    }

    /// Visits cells in order of distance, and goes on from those where `goes_on` says so.
    pub fn explore(&mut self, grid: &Grid, mut goes_on: impl FnMut(Visit) -> bool) {
        let Self { labels, queue } = self;
        labels.clear();
        labels.extend(grid.cells.iter().map(|&cell| [if cell == WALL { BLOCKED } else { UNSEEN }; 2]));
        let labels = labels.as_flattened_mut();
        queue.resize(queue.len().max(64), 0);
        let (mut head, mut tail) = (0, 0);
        for (walker, symbol) in WALKERS.into_iter().enumerate() {
            if let Some(cell) = grid.find(symbol).next() {
                labels[2 * cell + walker] = START;
                queue[tail] = (2 * cell + walker) as u32;
                tail += 1;
            }
        }
        let down = 2 * grid.stride();
        while head < tail {
            let slots = queue.as_mut_slice();
            while head < tail && tail + 4 <= slots.len() {
                let at = slots[head] as usize;
                head += 1;
                let label = labels[at];
                if !goes_on(Visit { cell: at / 2, walker: at % 2, label, other_label: labels[at ^ 1] }) {
                    continue;
                }
                // Whether a neighbour is new cannot be predicted, so nothing branches on it.
                for next in [at - down, at - 2, at + 2, at + down] {
                    let old = labels[next];
                    labels[next] = old.min(label + 1);
                    slots[tail] = next as u32;
                    tail += usize::from(old == UNSEEN);
                }
            }
            queue.copy_within(head..tail, 0);
            (head, tail) = (0, tail - head);
            queue.resize(queue.len().max(16 * tail).max(4096.min(labels.len())), 0);
        }
    }

    /// How far a walker is from a cell, if the last search got there.
    pub fn steps(&self, cell: usize, walker: usize) -> Option<u32> {
        let label = self.labels[cell][walker];
        (label != BLOCKED && label != UNSEEN).then(|| label - START)
    }

    pub fn meeting_at(&self, kfc: usize) -> Option<Meeting> {
        Some(Meeting { kfc, steps: [self.steps(kfc, 0)?, self.steps(kfc, 1)?] })
    }

    /// The cells from a walker's start to `goal`, which the last search reached.
    pub fn route(&self, grid: &Grid, walker: usize, goal: usize) -> Vec<usize> {
        let backwards = std::iter::successors(Some(goal), |&cell| {
            let nearer = self.steps(cell, walker)?.checked_sub(1)?;
            grid.neighbours(cell).into_iter().find(|&next| self.steps(next, walker) == Some(nearer))
        });
        let mut route: Vec<_> = backwards.collect();
        route.reverse();
        route
    }
}
