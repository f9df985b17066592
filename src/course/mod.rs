//! What the teacher decides: the assignment file, the roster, marks and the gradebook.

mod assignment;
mod columns;
pub mod gradebook;
mod identify;
pub mod init;
mod marking;
mod names;
mod roster;
pub mod syllabus;
mod table;

pub use assignment::{Assignment, AssignmentError, StudentRules, did_you_mean};
pub use marking::{Scope, mark, rescore};
pub use names::fold_name;
pub use roster::{Match, Person, Roster, Who};
