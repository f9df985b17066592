//! The built-in problems.

mod find_a_way;
mod pots;

use crate::basics::limits::Bounds;
use crate::basics::text::{InputError, Lines};
use crate::problem::Tutor;
use std::ops::RangeInclusive;

pub static ALL: [&dyn Tutor; 2] = [&pots::Pots, &find_a_way::FindAWay];

/// The hint for a mistake that any search can have.
const NEVER_MARKS: &str = "never marks a state as visited, or never looks at the mark, \
    so that its search comes back to it without end (a larger array does not help)";

/// What the statement allows for a number, and what the reference solver can still do.
struct Allowed {
    statement: RangeInclusive<u64>,
    solver: RangeInclusive<u64>,
}

impl Allowed {
    /// Reads the number called `what`, or `None` at the end of the input.
    fn read(&self, lines: &mut Lines, what: &str, bounds: Bounds) -> Result<Option<u32>, InputError> {
        let (range, whose) = match bounds {
            Bounds::Statement => (&self.statement, "the statement allows"),
            Bounds::Solver => (&self.solver, "bfsjudge handles"),
        };
        match lines.next_number(what)? {
            Some(number) if !range.contains(&number) => {
                Err(lines.error(format!("{what} is {number}, but {whose} {} to {}", range.start(), range.end())))
            }
            number => Ok(number.map(|number| number as u32)),
        }
    }
}
