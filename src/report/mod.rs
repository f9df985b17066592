//! Reports. Each is made from saved results alone.

pub mod changes;
pub mod csv;
mod draw;
pub mod explain;
pub mod feedback;
pub mod gradescope;
pub mod html;
pub mod junit;
mod recognise;
mod redact;
mod statistics;
pub mod style;
pub mod terminal;

pub use recognise::is_own_report;
