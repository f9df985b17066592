//! Working with other judges.

pub mod export;
pub mod protocols;
