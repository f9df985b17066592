//! What the teacher decides.

pub mod syllabus;
