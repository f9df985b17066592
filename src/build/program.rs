//! A built program, and the job that runs it.

use super::{BuildError, Builder, Source, Tools, comments};
use crate::basics::limits::{Limits, MIB};
use crate::build::language::{Family, Language, Languages};
use crate::sandbox::{Job, Role};
use bstr::ByteSlice;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

/// The JVM refuses a larger stack.
const MAX_STACK_MIB: u64 = 1024;

pub struct Program {
    pub job: Job,
    /// With the language's allowances.
    pub limits: Limits,
    /// `None` for a ready-made executable.
    pub language: Option<Arc<Language>>,
    /// C accepts `void main()`, and its exit status is then whatever a register held.
    pub has_void_main: bool,
    folder: Option<TempDir>,
}

impl Program {
    pub fn of_executable(path: &Path, limits: Limits) -> Self {
        let job = Job {
            role: Role::Program,
            command: vec![path.into()],
            environment: Vec::new(),
            readable: vec![path.into()],
            sees_own_maps: false,
        };
        Self { job, limits, language: None, has_void_main: false, folder: None }
    }

    /// A program in no known language, whose files are in `folder`.
    pub(super) fn of_job(job: Job, folder: TempDir, limits: Limits) -> Self {
        Self { job, limits, language: None, has_void_main: false, folder: Some(folder) }
    }

    pub fn of_build(
        builder: &Builder,
        source: &Source,
        class: &str,
        folder: TempDir,
        base: Limits,
    ) -> Result<Self, BuildError> {
        let language = &source.language;
        let memory_mib = base.memory.div_ceil(MIB);
        let values = [
            ("{source}", source.main().path.clone()),
            ("{class}", class.to_owned()),
            ("{memory_mib}", (memory_mib + u64::from(language.extra_memory_mib)).to_string()),
            ("{stack_mib}", memory_mib.min(MAX_STACK_MIB).to_string()),
        ];
        let fill = |part: &str| values.iter().fold(part.to_owned(), |part, (name, value)| part.replace(name, value));
        let mut command: Vec<OsString> = (language.run.0.iter())
            .map(|word| {
                word.split("{dir}")
                    .map(|part| fill(part).into())
                    .collect::<Vec<OsString>>()
                    .join(folder.path().as_os_str())
            })
            .collect();
        let Tools { compiler, runtime } = builder.tools(language)?;
        if let Some(runtime) = &runtime {
            command.splice(..1, runtime.command());
        }
        let sees_own_maps = language.family == Family::Python;
        // A compiler that was installed by hand brings libraries that its programs load.
        let needed = runtime.or(compiler).map(|tool| tool.runtime.clone()).unwrap_or_default();
        let readable: Vec<PathBuf> = [vec![folder.path().to_owned()], needed, language.read.clone()].concat();
        let environment = language.environment.iter().map(OsString::from).collect();
        let job = Job { role: Role::Program, command, environment, readable, sees_own_maps };
        let has_void_main = language.family == Family::C && comments::has_void_main(&source.main().content);
        Ok(Self {
            job,
            limits: language.limits(base),
            language: Some(Arc::clone(language)),
            has_void_main,
            folder: Some(folder),
        })
    }

    /// Whether a crashed run's stderr says that memory was refused. An executable may be in any language.
    pub fn ran_out_of_memory(&self, stderr: &[u8], languages: &Languages) -> bool {
        let possible = self.language.as_ref().map_or(&languages.0[..], std::slice::from_ref);
        possible.iter().flat_map(|language| &language.out_of_memory).any(|sign| stderr.contains_str(sign))
    }

    /// Takes the judge's own folders out of something that the program printed.
    pub fn without_folder(&self, text: &[u8]) -> Vec<u8> {
        match &self.folder {
            Some(folder) => text.replace(folder.path().join("src/").as_os_str().as_encoded_bytes(), ""),
            None => text.to_vec(),
        }
    }
}
