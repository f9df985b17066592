//! `init`.

use super::console::Console;
use super::{Exit, Finished, values};
use crate::basics::files::label;
use crate::course::init::{self, ASSIGNMENT_FILE, HANDOUT};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Init {
    /// The folder for the assignment
    dir: PathBuf,
    /// pots, find-a-way, or a folder or zip with a problem of your own
    #[arg(value_name = "PROBLEM", required = true, value_parser = values::ProblemName, hide_possible_values = true)]
    problems: Vec<String>,
}

impl Init {
    pub fn run(self) -> Finished {
        init::init(&self.dir, &self.problems)?;
        let [assignment, handout] = [ASSIGNMENT_FILE, HANDOUT].map(|name| label(&self.dir.join(name)));
        Console::Stdout.say(&format!(
            "wrote {assignment}: set the points there, and the roster if you have one\n\
             hand out {handout}, and keep the rest to yourself\n\
             then: bfsjudge grade DOWNLOAD --assignment {} --html report.html --feedback feedback\n",
            shlex::try_quote(&assignment).unwrap_or_default()
        ));
        Ok(Exit::Done)
    }
}
