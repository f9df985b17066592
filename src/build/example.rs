//! Trying a language's example program. If that fails, no failure is a student's.

use super::{Build, BuildError, Builder, Source, Variant};
use crate::basics::limits::{Limits, MIB};
use crate::basics::parallel::lock;
use crate::basics::text;
use crate::build::language::Language;
use crate::sandbox::{End, Request, Runner};
use bstr::ByteSlice;
use std::sync::Arc;
use std::time::Duration;

const LIMITS: Limits = Limits { time: Duration::from_secs(10), memory: 64 * MIB };

#[derive(Clone)]
pub enum Trial {
    Passed,
    /// With what the toolchain said.
    Failed(String),
}

impl Builder {
    /// Builds and runs the example, once for each command. It never comes from the cache,
    /// since the question is whether the toolchain works now.
    pub fn try_example(&self, language: &Arc<Language>) -> Result<(), BuildError> {
        let mut trials = lock(&self.trials);
        let trial = match trials.get(&language.title) {
            Some(trial) => trial.clone(),
            None => self.run_example(language)?,
        };
        trials.insert(language.title.clone(), trial.clone());
        match trial {
            Trial::Passed => Ok(()),
            Trial::Failed(cause) => Err(BuildError::BrokenTool { language: language.title.clone(), cause }),
        }
    }

    fn run_example(&self, language: &Arc<Language>) -> Result<Trial, BuildError> {
        if language.example.is_empty() {
            return Ok(Trial::Passed);
        }
        let failed = |words: &[u8]| Trial::Failed(text::clipped(&words.trim_ascii().replace("\n", " "), 300));
        let source = Source::of_text(language, "example", language.example.clone().into_bytes());
        let Build { remarks, program } = self.build(&source, Variant::Passing(None), LIMITS)?;
        let Some(program) = program else {
            return Ok(failed(remarks.diagnostics.as_bytes()));
        };
        let scratch = self.sandbox.folder()?;
        let run =
            Runner::new(&self.sandbox, &program.job, scratch.path())?.run(&[], Request::new(program.limits, MIB))?;
        let is_right = run.usage.end == End::Exit(0) && text::same_tokens(&run.stdout, b"ok");
        Ok(if is_right { Trial::Passed } else { failed(&[run.stderr, run.stdout].concat()) })
    }
}
