//! Turning a source into a program, through the build cache.

mod artifacts;
mod comments;
mod compiler;
mod dialect;
mod example;
mod gather;
mod java;
pub mod language;
mod neighbours;
pub mod precompiled;
mod program;
mod scripts;
mod solution;
mod source;
mod surroundings;
mod symbols;
mod tries;

pub use comments::{has_void_main, without_comments};
pub use compiler::COMPILER_LIMITS;
pub use neighbours::Neighbours;
pub use program::Program;
pub use scripts::{BUILD_SCRIPT, RUN_SCRIPT};
pub use solution::Solution;
pub use source::{MAX_SOURCE_BYTES, Source, is_program};

use crate::basics::cache::{self, Cache, Key};
use crate::basics::files::FileError;
use crate::basics::limits::Limits;
use crate::build::language::{Family, Language, Tool, Toolchains, Words};
use crate::sandbox::{Sandbox, SandboxError, Shortage};
use artifacts::{Artifact, collect_artifacts, write_file};
use example::Trial;
use precompiled::Header;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex};
use surroundings::Surroundings;

/// Why a program could not be built or run, through no fault of its own.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    #[error("{language} cannot be judged: {cause}. Install it, or name another command with --config")]
    MissingTool { language: String, cause: String },
    #[error("{language} cannot be judged: its toolchain fails on a program that is known to be right ({cause})")]
    BrokenTool { language: String, cause: String },
    #[error(
        "it is not clear which of {0} are part of this program, and together they clash; give each program a folder of its own"
    )]
    UnclearUnits(String),
    #[error(transparent)]
    Shortage(#[from] Shortage),
    #[error(transparent)]
    Sandbox(#[from] SandboxError),
    #[error(transparent)]
    File(#[from] FileError),
}

/// What there is to say about a build.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Remarks {
    pub is_compile_error: bool,
    /// What had to be added, if the source did not compile as written.
    pub retry_flags: Option<String>,
    /// The compiler's errors, or else its warnings.
    pub diagnostics: String,
}

impl Remarks {
    fn of_error(diagnostics: String) -> Self {
        Self { is_compile_error: true, retry_flags: None, diagnostics }
    }
}

pub struct Build {
    pub remarks: Remarks,
    /// `None` after a compile error.
    pub program: Option<Program>,
}

#[derive(Serialize, Deserialize)]
struct Compiled {
    remarks: Remarks,
    /// The class to start, in Java.
    class: String,
    /// `None` if they are too large to keep.
    artifacts: Option<Vec<Artifact>>,
}

#[derive(Clone, Copy)]
pub enum Variant<'a> {
    /// The build that decides verdicts. A header only makes it come sooner.
    Ordinary(Option<&'a Header>),
    /// The same build, of a program that is no student's own. It stays out of the cache.
    Passing(Option<&'a Header>),
    /// With the compiler's run-time checks.
    Checked,
}

impl<'a> Variant<'a> {
    fn header(self) -> Option<&'a Header> {
        match self {
            Self::Ordinary(header) | Self::Passing(header) => header,
            Self::Checked => None,
        }
    }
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
    trials: Mutex<HashMap<String, Trial>>,
    surroundings: Surroundings,
}

impl Builder {
    pub fn new(sandbox: Arc<Sandbox>, cache: Arc<Cache>) -> Self {
        Self {
            sandbox,
            cache,
            toolchains: Toolchains::default(),
            trials: Mutex::default(),
            surroundings: Surroundings::default(),
        }
    }

    pub fn tools(&self, language: &Language) -> Result<Tools, BuildError> {
        let find = |command: &Words| {
            let name = command.0.first().filter(|name| !name.contains("{dir}"));
            (name.map(|name| self.toolchains.find(name)).transpose())
                .map_err(|cause| BuildError::MissingTool { language: language.title.clone(), cause })
        };
        Ok(Tools { compiler: find(&language.compile)?, runtime: find(&language.run)? })
    }

    /// A hash of everything that building and running the source depend on, but for limits and input.
    /// Every cache key starts from this one.
    pub fn key(&self, source: &Source) -> Result<Key, BuildError> {
        let tools = self.tools(&source.language)?;
        let installed = self.surroundings.stamp(source, &tools);
        let tools = [tools.compiler, tools.runtime].map(|tool| tool.map(|tool| tool.identity.clone()));
        let program = (&source.language, &source.files, &source.header_folders);
        Ok(cache::key(&(program, tools, installed.as_bytes(), self.sandbox.is_confined())))
    }

    /// Whether building it would run a compiler.
    pub fn needs_compiling(&self, source: &Source) -> bool {
        self.key(source).is_ok_and(|key| !self.cache.has(&key))
    }

    pub fn build(&self, source: &Source, variant: Variant, limits: Limits) -> Result<Build, BuildError> {
        let folder = self.sandbox.folder()?;
        for file in &source.files {
            write_file(folder.path(), &file.path, dialect::standard(source.language.family, &file.content).as_bytes())?;
        }
        let Compiled { remarks, class, .. } = match variant {
            Variant::Passing(_) => self.compile_in(folder.path(), source, variant)?,
            Variant::Ordinary(_) => self.compile_or_recall(&self.key(source)?, folder.path(), source, variant)?,
            Variant::Checked => {
                let key = cache::key(&("checked", self.key(source)?.as_bytes()));
                self.compile_or_recall(&key, folder.path(), source, variant)?
            }
        };
        let program = (!remarks.is_compile_error).then(|| Program::of_build(self, source, &class, folder, limits));
        let mut program = program.transpose()?;
        if let (Some(program), Variant::Checked) = (&mut program, variant) {
            program.job.sees_own_maps = true;
        }
        Ok(Build { remarks, program })
    }

    fn compile_or_recall(
        &self,
        key: &Key,
        folder: &Path,
        source: &Source,
        variant: Variant,
    ) -> Result<Compiled, BuildError> {
        let mut is_recalled = true;
        let compiled = self.cache.remember(key, || {
            is_recalled = false;
            let compiled = self.compile_in(folder, source, variant)?;
            if compiled.remarks.is_compile_error {
                self.try_example(&source.language)?;
            }
            Ok::<_, BuildError>(compiled)
        })?;
        if is_recalled {
            let Some(artifacts) = &compiled.artifacts else { return self.compile_in(folder, source, variant) };
            artifacts.iter().try_for_each(|artifact| write_file(folder, artifact.path.as_str(), &artifact.content))?;
        }
        Ok(compiled)
    }

    fn compile_in(&self, folder: &Path, source: &Source, variant: Variant) -> Result<Compiled, BuildError> {
        let mut remarks = self.compile_source(source, variant, folder)?;
        let artifacts = collect_artifacts(folder)?;
        let mut class = String::new();
        if source.language.family == Family::Java && !remarks.is_compile_error {
            let release = self.tools(&source.language)?.runtime.and_then(|runtime| runtime.java_release);
            let path = source.main().path.as_ref();
            match artifacts
                .as_ref()
                .map_or_else(|| Ok(java::own_class(path)), |all| java::main_class(path, all, release))
            {
                Ok(found) => class = found,
                Err(cause) => remarks = Remarks::of_error(format!("error: {cause}")),
            }
        }
        Ok(Compiled { remarks, class, artifacts })
    }
}
