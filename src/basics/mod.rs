//! What every stage needs, and what knows nothing of judging.

pub mod cache;
pub mod files;
pub mod interrupt;
pub mod limits;
pub mod parallel;
pub mod random;
pub mod text;
