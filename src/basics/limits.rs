//! Limits on programs, and on what the judge itself reads.

use std::time::Duration;

pub const MIB: u64 = 1 << 20;

/// The largest input, output or answer file that is read whole.
pub const MAX_FILE_BYTES: u64 = 256 * MIB;

/// The longest line of an input.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// What a program may print beyond twice the length of the reference answer.
pub const SPARE_OUTPUT_BYTES: u64 = 8 * MIB;

/// How much a program may print, unless its problem says.
pub fn usual_output_limit(answer_bytes: u64) -> u64 {
    SPARE_OUTPUT_BYTES + 2 * answer_bytes
}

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

/// Limits that the user gives in place of a problem's own.
#[derive(Clone, Copy, Debug, Default)]
pub struct LimitChanges {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
}

impl LimitChanges {
    /// As they would be typed.
    pub fn as_options(self) -> Vec<String> {
        let time = self.time.map(|time| format!("--time-limit={}ms", time.as_millis()));
        let memory = self.memory.map(|memory| format!("--memory-limit={}KiB", memory / 1024));
        time.into_iter().chain(memory).collect()
    }
}

impl Limits {
    pub fn changed(self, changes: LimitChanges) -> Self {
        Self {
            time: changes.time.unwrap_or(self.time).min(LONGEST_TIME_LIMIT),
            memory: changes.memory.unwrap_or(self.memory).min(LARGEST_MEMORY_LIMIT),
        }
    }
}

/// Which inputs count as legal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bounds {
    /// Those that the statement allows.
    #[default]
    Statement,
    /// Also larger ones, as far as the reference solver goes.
    Solver,
}

/// A bare number is seconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    (seconds.or_else(|| text.parse::<jiff::SignedDuration>().ok()?.try_into().ok()))
        .filter(|time| (Duration::from_millis(1)..=LONGEST_TIME_LIMIT).contains(time))
        .ok_or_else(|| "give a time from 1ms to 1h, such as 1.5s or 500ms".to_owned())
}

pub fn parse_memory(text: &str) -> Result<u64, String> {
    (text.parse::<bytesize::ByteSize>().ok().map(|size| size.0))
        .filter(|size| (MIB..=LARGEST_MEMORY_LIMIT).contains(size))
        .ok_or_else(|| "give a size with its unit, from 1MiB to 1TiB, such as 64MiB".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_are_read_with_their_units() {
        for (text, milliseconds) in
            [("2", Some(2000)), ("1.5s", Some(1500)), ("500ms", Some(500)), ("0", None), ("2h", None)]
        {
            assert_eq!(parse_time(text).ok(), milliseconds.map(Duration::from_millis), "{text}");
        }
        for (text, bytes) in [("64MiB", Some(64 * MIB)), ("1 GiB", Some(1024 * MIB)), ("64", None)] {
            assert_eq!(parse_memory(text).ok(), bytes, "{text}");
        }
    }
}
