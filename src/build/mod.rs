//! Turning a source into a program, through the build cache.

mod artifacts;
mod comments;
mod compiler;
mod java;
pub mod language;
mod neighbours;
pub mod precompiled;
mod program;
mod solution;
mod source;

pub use comments::{has_void_main, without_comments};
pub use compiler::COMPILER_LIMITS;
pub use neighbours::Neighbours;
pub use program::Program;
pub use solution::Solution;
pub use source::{MAX_SOURCE_BYTES, Source, SourceFile, is_program};

use crate::basics::cache::{self, Cache, Key};
use crate::basics::files::FileError;
use crate::basics::limits::{Limits, MIB};
use crate::basics::parallel::lock;
use crate::basics::text;
use crate::build::language::{Family, Language, Tool, Toolchains, Words};
use crate::sandbox::{End, Runner, Sandbox, SandboxError};
use artifacts::{Artifact, collect_artifacts, write_file};
use compiler::Attempt;
use precompiled::Header;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// Why a program could not be built or run, through no fault of its own.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    #[error("{language} cannot be judged: {cause}. Install it, or name another command with --config")]
    MissingTool { language: String, cause: String },
    #[error("{language} cannot be judged: its toolchain fails on a program that is known to be right ({cause})")]
    BrokenTool { language: String, cause: String },
    #[error("the disk that holds the temporary folder is full; free some space, or set TMPDIR")]
    DiskFull,
    #[error("the system killed the compiler, probably for lack of memory; try fewer --jobs")]
    CompilerKilled,
    #[error(transparent)]
    Sandbox(#[from] SandboxError),
    #[error(transparent)]
    File(#[from] FileError),
}

/// What there is to say about a build.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Remarks {
    pub is_compile_error: bool,
    pub needed_retry: bool,
    /// The compiler's errors, or else its warnings.
    pub diagnostics: String,
}

pub struct Build {
    pub remarks: Remarks,
    /// `None` after a compile error.
    pub program: Option<Program>,
}

#[derive(Serialize, Deserialize)]
struct StoredBuild {
    remarks: Remarks,
    artifacts: Vec<Artifact>,
}

#[derive(Clone, Copy)]
pub enum Variant<'a> {
    /// The build that decides verdicts. A header only makes it come sooner.
    Ordinary(Option<&'a Header>),
    /// With the compiler's run-time checks.
    Checked,
}

/// Each is there if the language has one.
pub struct Tools {
    pub compiler: Option<Arc<Tool>>,
    pub runtime: Option<Arc<Tool>>,
}

pub struct Builder {
    sandbox: Arc<Sandbox>,
    cache: Arc<Cache>,
    toolchains: Toolchains,
    /// By language, what came of its example program.
    trials: Mutex<HashMap<String, Result<(), String>>>,
}

impl Builder {
    pub fn new(sandbox: Arc<Sandbox>, cache: Arc<Cache>) -> Self {
        Self { sandbox, cache, toolchains: Toolchains::default(), trials: Mutex::default() }
    }

    pub fn tools(&self, language: &Language) -> Result<Tools, BuildError> {
        let find = |command: &Words| {
            let name = command.0.first().filter(|name| !name.contains("{dir}"));
            (name.map(|name| self.toolchains.find(name)).transpose())
                .map_err(|cause| BuildError::MissingTool { language: language.title.clone(), cause })
        };
        Ok(Tools { compiler: find(&language.compile)?, runtime: find(&language.run)? })
    }

    /// A hash of everything that the ordinary build depends on.
    pub fn key(&self, source: &Source) -> Result<Key, BuildError> {
        let Tools { compiler, runtime } = self.tools(&source.language)?;
        let tools = [compiler, runtime].map(|tool| tool.map(|tool| tool.identity.clone()));
        Ok(cache::key(&(&source.language, tools, &source.files, self.sandbox.is_confined())))
    }

    /// Whether building it would run a compiler.
    pub fn needs_compiling(&self, source: &Source) -> bool {
        self.key(source).is_ok_and(|key| !self.cache.has(&key))
    }

    pub fn build(&self, source: &Source, variant: Variant, limits: Limits) -> Result<Build, BuildError> {
        let key = match variant {
            Variant::Ordinary(_) => self.key(source)?,
            Variant::Checked => cache::key(&("checked", self.key(source)?.as_bytes())),
        };
        let folder = self.sandbox.folder()?;
        for file in &source.files {
            write_file(folder.path(), &file.path, &file.content)?;
        }
        let stored = match self.cache.get(&key).and_then(|bytes| postcard::from_bytes::<StoredBuild>(&bytes).ok()) {
            Some(stored) => {
                stored.artifacts.iter().try_for_each(|(path, content)| write_file(folder.path(), path, content))?;
                stored
            }
            None => {
                let remarks = self.compile_with_retry(source, variant, folder.path())?;
                let artifacts = collect_artifacts(folder.path())?;
                // A failure may come from the state of the machine, so only success is kept.
                let is_kept = artifacts.is_some() && !remarks.is_compile_error;
                let stored = StoredBuild { remarks, artifacts: artifacts.unwrap_or_default() };
                if is_kept && let Ok(bytes) = postcard::to_stdvec(&stored) {
                    self.cache.put(&key, &bytes);
                }
                stored
            }
        };
        let class = match source.language.family {
            Family::Java => java::main_class(&source.main().path, &stored.artifacts),
            _ => String::new(),
        };
        let program = (!stored.remarks.is_compile_error)
            .then(|| Program::of_build(self, source, &class, folder, limits))
            .transpose()?;
        Ok(Build { remarks: stored.remarks, program })
    }

    fn compile_with_retry(&self, source: &Source, variant: Variant, folder: &Path) -> Result<Remarks, BuildError> {
        let language = &source.language;
        let units: Vec<_> = source.units().collect();
        let (flags, header) = match variant {
            Variant::Ordinary(header) => (&[][..], header.and_then(|header| header.file(self))),
            Variant::Checked => (&language.checked_flags.0[..], None),
        };
        let mut attempt = self.compile(language, &units, flags, header.as_deref(), folder)?;
        let may_try_again = |attempt: &Attempt| !attempt.is_success && !attempt.is_stopped;
        if header.is_some() && may_try_again(&attempt) {
            attempt = self.compile(language, &units, flags, None, folder)?;
        }
        let mut needed_retry = false;
        if may_try_again(&attempt) && !language.retry_flags.0.is_empty() {
            let second = self.compile(language, &units, &[flags, &language.retry_flags.0].concat(), None, folder)?;
            needed_retry = second.is_success;
            // The try with fewer errors shows the student's real one, not the old habits.
            let errors = |attempt: &Attempt| attempt.diagnostics.matches("error").count();
            if second.is_success || errors(&second) < errors(&attempt) {
                attempt = second;
            }
        }
        Ok(Remarks { is_compile_error: !attempt.is_success, needed_retry, diagnostics: attempt.diagnostics })
    }

    /// Builds and runs the language's example, once. If that fails, no failure is a student's.
    pub fn try_example(&self, language: &Arc<Language>) -> Result<(), BuildError> {
        let mut trials = lock(&self.trials);
        let trial = match trials.get(&language.title) {
            Some(trial) => trial.clone(),
            None => self.run_example(language)?,
        };
        trials.insert(language.title.clone(), trial.clone());
        trial.map_err(|cause| BuildError::BrokenTool { language: language.title.clone(), cause })
    }

    fn run_example(&self, language: &Arc<Language>) -> Result<Result<(), String>, BuildError> {
        if language.example.is_empty() {
            return Ok(Ok(()));
        }
        let source = Source::of_text(language, "example", language.example.clone().into_bytes());
        let limits = Limits { time: Duration::from_secs(10), memory: 64 * MIB };
        let summary = |words: &[u8]| {
            text::clipped(&words.trim_ascii().split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b' '), 300)
        };
        let Build { remarks, program } = self.build(&source, Variant::Ordinary(None), limits)?;
        let Some(program) = program else {
            return Ok(Err(summary(remarks.diagnostics.as_bytes())));
        };
        let scratch = self.sandbox.folder()?;
        let run =
            Runner::new(&self.sandbox, &program.job, scratch.path())?
                .run_fairly(&[], program.limits, MIB, |_| false)?;
        let is_right = run.usage.end == End::Exit(0) && text::same_tokens(&run.stdout, b"ok");
        Ok(if is_right { Ok(()) } else { Err(summary(&[run.stderr, run.stdout].concat())) })
    }
}
