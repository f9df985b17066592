//! Limits on programs, and on what the judge itself reads.

use std::time::Duration;

pub const MIB: u64 = 1 << 20;

/// The largest input, output or answer file that is read whole.
pub const MAX_FILE_BYTES: u64 = 256 * MIB;

/// The longest line of an input.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// What a program may print beyond twice the length of the reference answer.
pub const SPARE_OUTPUT_BYTES: u64 = 8 * MIB;

pub const LONGEST_TIME_LIMIT: Duration = Duration::from_secs(3600);
pub const LARGEST_MEMORY_LIMIT: u64 = 1 << 40;

/// What one run of a program may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time, over all threads.
    pub time: Duration,
    /// Peak resident memory in bytes.
    pub memory: u64,
}

/// Which inputs count as legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bounds {
    /// Those that the statement allows.
    Statement,
    /// Also larger ones, as far as the reference solver goes.
    Solver,
}
