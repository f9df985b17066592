//! The minutes that wrong searches give for a grid. Hints are made of them, and cases are kept clear of them.

use super::grid::{Grid, KFC, ROAD, WALKERS};
use super::solve::{MINUTES_PER_STEP, Meeting, Search, Visit};

/// `None` where the result depends on what else the program does.
pub type Minutes = Option<u64>;

/// What a grid can punish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trap {
    MBlocksY,
    YBlocksM,
    KfcBlocks,
    UnreachedKfc,
    NearestKfc,
    OffTheMap,
}

impl Trap {
    pub const ALL: [Self; 6] =
        [Self::MBlocksY, Self::YBlocksM, Self::KfcBlocks, Self::UnreachedKfc, Self::NearestKfc, Self::OffTheMap];

    /// Whether a program with this mistake may miss the `right` answer.
    pub fn springs(self, grid: &Grid, right: Minutes) -> bool {
        match self {
            Self::MBlocksY => start_is_wall(grid, [true, false]) != right,
            Self::YBlocksM => start_is_wall(grid, [false, true]) != right,
            Self::KfcBlocks => stopping_at_kfcs(grid) != right,
            Self::UnreachedKfc => unreached_is_free(grid) != right,
            Self::NearestKfc => [0, 1].into_iter().any(|walker| nearest_to(grid, walker) != right),
            Self::OffTheMap => off_the_map(grid, &Edge::ALL) != right,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Top,
    Left,
    Bottom,
    Right,
}

impl Edge {
    pub const ALL: [Self; 4] = [Self::Top, Self::Left, Self::Bottom, Self::Right];
}

pub fn right(grid: &Grid) -> Minutes {
    Search::default().best_meeting(grid).map(Meeting::minutes)
}

/// With no search: rows and columns are counted as if there were no walls.
pub fn through_walls(grid: &Grid) -> Minutes {
    let [y, m] = WALKERS.map(|walker| grid.find(walker).next().map(|cell| grid.place(cell)));
    let starts = [y?, m?];
    let steps = |kfc: usize| {
        let [row, column] = grid.place(kfc);
        starts.iter().map(|start| start[0].abs_diff(row) + start[1].abs_diff(column)).sum::<u32>()
    };
    grid.find(KFC).map(steps).min().map(|steps| MINUTES_PER_STEP * u64::from(steps))
}

pub fn start_is_wall(grid: &Grid, is_stopped: [bool; 2]) -> Minutes {
    least(grid, |visit| !is_stopped[visit.walker] || grid.cells[visit.cell] != WALKERS[1 - visit.walker])
}

pub fn stopping_at_kfcs(grid: &Grid) -> Minutes {
    least(grid, |visit| grid.cells[visit.cell] != KFC)
}

pub fn unreached_is_free(grid: &Grid) -> Minutes {
    meetings(grid).iter().map(|meeting| meeting.map_or(0, Meeting::minutes)).min()
}

pub fn nearest_to(grid: &Grid, walker: usize) -> Minutes {
    let reachable = meetings(grid).into_iter().flatten();
    reachable.min_by_key(|meeting| meeting.steps[walker]).map(Meeting::minutes)
}

/// As if a road ran outside each of these edges.
pub fn off_the_map(grid: &Grid, edges: &[Edge]) -> Minutes {
    let [top, left, bottom, right_side] = Edge::ALL.map(|edge| usize::from(edges.contains(&edge)));
    let mut wider = Grid::from_fn(top + grid.height + bottom, left + grid.width + right_side, |_, _| ROAD);
    wider.paste(grid, top, left);
    right(&wider)
}

/// A meeting for each KFC in reading order, where the walkers get there.
fn meetings(grid: &Grid) -> Vec<Option<Meeting>> {
    let mut search = Search::default();
    search.explore(grid, |_| true);
    grid.find(KFC).map(|kfc| search.meeting_at(kfc)).collect()
}

/// A right search never leaves a KFC to one walker alone, so right programs differ on what they do then.
fn least(grid: &Grid, goes_on: impl Fn(Visit) -> bool) -> Minutes {
    let mut search = Search::default();
    search.explore(grid, goes_on);
    let reached = grid.find(KFC).filter(|&kfc| search.steps(kfc, 0).or(search.steps(kfc, 1)).is_some());
    reached.map(|kfc| search.meeting_at(kfc).map(Meeting::minutes)).min()?
}

#[cfg(test)]
mod tests {
    use super::Trap::*;
    use super::*;
    use crate::problem::builtin::find_a_way::{FindAWay, input::clean_grids};
    use crate::problem::reference::bundled_cases;

    #[test]
    fn a_bundled_case_springs_only_the_trap_in_its_name() {
        let named: [(&str, &[Trap]); 15] = [
            ("y-walks-through-m", &[MBlocksY]),
            ("y-through-m", &[MBlocksY]),
            ("start-on-the-way", &[MBlocksY]),
            ("m-walks-through-y", &[YBlocksM]),
            ("m-through-y", &[YBlocksM]),
            ("kfc-on-the-way", &[KfcBlocks]),
            ("through-a-kfc", &[KfcBlocks]),
            ("016-all-kfc", &[KfcBlocks]),
            ("kfc-nobody-reaches", &[UnreachedKfc]),
            ("walled-off", &[UnreachedKfc]),
            ("nearest", &[NearestKfc]),
            ("beyond-the-edge", &[OffTheMap]),
            ("off-the-map", &[OffTheMap]),
            ("round-the-rim", &[OffTheMap]),
            ("same-size-again", &[UnreachedKfc]),
        ];
        let is_mixed = |name: &str| name.starts_with("sample") || name.ends_with("tiny-grids");
        for case in bundled_cases(&FindAWay).unwrap().all.iter().filter(|case| !is_mixed(case.name())) {
            let grids: Vec<_> = clean_grids(&case.solved().unwrap().input).collect();
            let springs = |trap: &Trap| grids.iter().any(|grid| trap.springs(grid, right(grid)));
            let sprung: Vec<_> = Trap::ALL.into_iter().filter(springs).collect();
            let meant = named.iter().find(|(part, _)| case.name().contains(part)).map_or(&[][..], |(_, traps)| traps);
            assert_eq!(sprung, meant, "{}", case.name());
        }
    }
}
