//! `answers`.

use super::console::{self, Console, Progress};
use super::options::{BoundsOption, ProblemArgument, RunOptions, mention_strays, start_judge};
use super::{Exit, Finished};
use crate::basics::files::label;
use crate::basics::interrupt::Interrupt;
use crate::cases::CaseError;
use crate::judge::answers::OwnAnswers;
use crate::problem::answers::{self, Answered};
use crate::problem::own::Own;
use crate::problem::{Problem, Tutor, reference};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Answers {
    #[command(flatten)]
    problem: ProblemArgument,
    /// The folder of inputs [default: your own problem's cases]
    dir: Option<PathBuf>,
    /// Also replace the expected outputs that the checker rejects
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    bounds: BoundsOption,
    #[command(flatten)]
    running: RunOptions,
}

impl Answers {
    pub fn run(self, interrupt: &Interrupt) -> Finished {
        let mut problem = self.problem.find()?;
        problem.limits = problem.limits.changed(self.running.limits());
        match &problem.own {
            Some(own) => self.by_own_solution(&problem, own, interrupt),
            None => self.by_reference(problem.require_tutor()?),
        }
    }

    fn by_reference(&self, tutor: &dyn Tutor) -> Finished {
        let id = tutor.facts().id;
        let folder = self.dir.as_ref().ok_or_else(|| {
            format!("name the folder of inputs: `bfsjudge answers {id} DIR`. A problem of your own is written `./{id}`")
        })?;
        let found = reference::discover(tutor, folder)?.require_folder()?;
        mention_strays(&found.strays);
        let job = answers::Answers { tutor, found: &found, bounds: self.bounds.bounds(), force: self.force };
        let progress = Progress::new(Some(found.cases.len()));
        let done = job.write(&|cases| progress.advance(cases));
        drop(progress);
        Ok(list(&done))
    }

    fn by_own_solution(&self, problem: &Problem, own: &Own, interrupt: &Interrupt) -> Finished {
        let found = own.find_cases(problem, self.dir.as_deref())?.require_folder()?;
        mention_strays(&found.strays);
        let secrets = [own.locations()?, found.locations.clone()].concat();
        let judge = start_judge(self.running.settings(secrets, interrupt)?)?;
        let job = OwnAnswers { judge: &judge, problem, own, found: &found, force: self.force };
        let progress = Progress::new(Some(found.cases.len()));
        let done = job.write(&|cases| progress.advance(cases))?;
        drop(progress);
        interrupt.check()?;
        Ok(list(&done))
    }
}

fn list(done: &[Result<Answered, CaseError>]) -> Exit {
    let (mut listing, mut errors, mut written) = (String::new(), Vec::new(), 0);
    for answered in done {
        written += usize::from(matches!(answered, Ok(Answered::Wrote(_) | Answered::Replaced(_))));
        match answered {
            Ok(Answered::Wrote(path)) => listing += &format!("wrote {}\n", label(path)),
            Ok(Answered::Replaced(path)) => listing += &format!("replaced {}\n", label(path)),
            Ok(Answered::Kept(path)) => listing += &format!("left {}, which is right\n", label(path)),
            Ok(Answered::Untried(path)) => listing += &format!("left {}\n", label(path)),
            Ok(Answered::Stale(path, cause)) => {
                listing += &format!("left {}, which is wrong\n", label(path));
                errors.push(format!("{}: {cause}. Pass --force to replace the file", label(path)));
            }
            Err(error) => errors.push(error.to_string()),
        }
    }
    Console::Stdout.say(&format!("{listing}{written} written, {} left\n", done.len() - written));
    errors.iter().for_each(|error| console::error(error));
    if errors.is_empty() { Exit::Done } else { Exit::CouldNotJudge }
}
