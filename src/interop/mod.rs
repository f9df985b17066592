//! Working with other judges.

pub mod export;
