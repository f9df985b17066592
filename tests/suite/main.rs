//! Tests through the real binary and real compilers, and property tests through the library.

mod case_files;
mod checkers;
mod classes;
mod diagnoses;
mod docs;
mod gradebooks;
mod html;
mod interop;
mod interrupts;
mod languages;
mod layers;
mod marks;
mod messages;
mod own_problems;
mod plain_search;
mod properties;
mod protocols;
mod reports;
mod resume;
mod safe_writing;
mod sandbox;
mod site;
mod strength;
mod stress;
mod usage;
mod verdicts;
