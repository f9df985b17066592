//! Reports. Each is made from saved results, except that `plan` and `sources` need the plan.

pub mod changes;
mod csv;
mod draw;
pub mod explain;
mod feedback;
mod file_names;
mod gradescope;
mod guard;
mod html;
mod junit;
pub mod plan;
pub mod publish;
mod recognise;
mod redact;
mod sources;
mod statistics;
pub mod style;
pub mod terminal;

pub use recognise::is_own_report;
