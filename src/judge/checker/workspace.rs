//! Where a checker works: a folder with the case, which it only reads, and one for its feedback.
//! Both lie in the judge's private folder, of which a student's program sees only its own part.

use super::reply::{Feedback, Reply};
use crate::basics::files::AtPath;
use crate::basics::limits::SPARE_OUTPUT_BYTES;
use crate::build::Program;
use crate::cases::{Case, Text};
use crate::problem::own::{Convention, CustomChecker};
use crate::sandbox::{Job, Request, Role, Runner, Sandbox, SandboxError};
use std::ffi::OsString;
use std::fs::File;
use std::io::Seek;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

pub struct Workspace<'a> {
    /// One for each program. They end before their folders are removed.
    runners: Vec<Runner<'a>>,
    programs: Arc<[Program]>,
    convention: Convention,
    /// They are part of the runners' commands.
    arguments: Arc<[String]>,
    input: Sheet,
    answer: Sheet,
    output: Sheet,
    feedback: TempDir,
    _sheets: TempDir,
}

/// A file that is written again for each case.
struct Sheet {
    path: PathBuf,
    file: File,
}

impl Sheet {
    fn new(folder: &Path, name: &str) -> Result<Self, SandboxError> {
        let path = folder.join(name);
        Ok(Self { file: File::create_new(&path).at(&path)?, path })
    }

    /// It is cut to length afterwards, since ext4 flushes a file that is emptied and written again.
    fn fill(&mut self, text: Text) -> Result<(), SandboxError> {
        let filled = self.file.rewind().and_then(|()| text.copy_to(&mut self.file));
        Ok(filled.and_then(|()| self.file.set_len(text.length())).at(&self.path)?)
    }
}

impl<'a> Workspace<'a> {
    pub fn new(
        sandbox: &'a Sandbox,
        checker: &CustomChecker,
        programs: Arc<[Program]>,
        case: &Case,
    ) -> Result<Self, SandboxError> {
        let (sheets, feedback) = (sandbox.folder()?, sandbox.folder()?);
        let sheet = |name| Sheet::new(sheets.path(), name);
        let (input, answer, output) = (sheet("case.in")?, sheet("case.ans")?, sheet("case.out")?);
        // The feedback folder's name must end in a slash.
        let paths = match checker.convention {
            Convention::Icpc => [&input.path, &answer.path, &feedback.path().join("")].map(OsString::from),
            Convention::Testlib => [&input.path, &output.path, &answer.path].map(OsString::from),
        };
        let flags = checker.flags.iter().chain(case.checker_arguments.iter()).map(OsString::from);
        let arguments: Vec<_> = paths.into_iter().chain(flags).collect();
        let start = |program: &Program| {
            let mut job = Job { role: Role::Checker, ..program.job.clone() };
            job.command.extend_from_slice(&arguments);
            job.readable.push(sheets.path().to_owned());
            Runner::new(sandbox, &job, feedback.path())
        };
        Ok(Self {
            runners: programs.iter().map(start).collect::<Result<_, _>>()?,
            programs,
            convention: checker.convention,
            arguments: Arc::clone(&case.checker_arguments),
            input,
            answer,
            output,
            feedback,
            _sheets: sheets,
        })
    }

    pub fn suits(&self, case: &Case) -> bool {
        self.arguments == case.checker_arguments
    }

    /// The reply of the first program that does not accept the output.
    pub fn ask(&mut self, case: &Case, output: &[u8]) -> Result<Reply, SandboxError> {
        self.input.fill(case.input())?;
        self.answer.fill(case.answer())?;
        let stdin = match self.convention {
            Convention::Icpc => output,
            Convention::Testlib => self.output.fill(Text::Here(output)).map(|()| &[][..])?,
        };
        for (runner, program) in self.runners.iter_mut().zip(self.programs.iter()) {
            let run = runner.run(stdin, Request::new(program.limits, SPARE_OUTPUT_BYTES))?;
            let reply = Reply::read(self.convention, program, &run, &Feedback::take(self.feedback.path())?, output);
            if reply.checked.is_err() {
                return Ok(reply);
            }
        }
        Ok(Reply { checked: Ok(()), is_time_out: false })
    }
}
