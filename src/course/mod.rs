//! What the teacher decides: the assignment file, the roster, marks and the gradebook.

mod assignment;
mod columns;
mod names;
mod roster;
pub mod syllabus;
mod table;

pub use assignment::{Assignment, AssignmentError, StudentRules, did_you_mean};
pub use names::fold_name;
pub use roster::{Match, Person, Roster, Who};
