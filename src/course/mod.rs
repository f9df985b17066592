//! What the teacher decides: the assignment file, the roster, marks and the gradebook.

mod assignment;
mod columns;
pub mod gradebook;
mod identify;
pub mod init;
mod marking;
mod names;
mod roster;
mod saved;
pub mod syllabus;
mod table;
mod toml_text;

pub use assignment::{Assignment, AssignmentError, StudentRules};
pub use marking::{Scope, mark};
pub use names::fold_name;
pub use roster::{Match, Person, Roster, Who};
pub use saved::{bring_up_to_date, judging_keys};
pub use toml_text::{toml_key, toml_string};
