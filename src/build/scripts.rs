//! A program that brings its own `build` and `run` scripts, as an ICPC validator may.

use super::artifacts::{collect_artifacts, write_file};
use super::{Build, BuildError, Builder, Program, Remarks};
use crate::basics::limits::{Limits, MAX_FILE_BYTES, MIB};
use crate::sandbox::{End, Job, Request, Role, Runner};
use bstr::ByteSlice;
use std::path::Path;
use std::time::Duration;

pub const BUILD_SCRIPT: &str = "build";
pub const RUN_SCRIPT: &str = "run";
const BUILD_LIMITS: Limits = Limits { time: Duration::from_secs(60), memory: 2048 * MIB };

impl Builder {
    /// `files` gives each file's path inside the program, and its content.
    pub fn build_by_scripts(
        &self,
        files: impl Iterator<Item = Result<(String, Vec<u8>), BuildError>>,
        limits: Limits,
    ) -> Result<Build, BuildError> {
        let folder = self.sandbox.folder()?;
        for file in files {
            let (path, content) = file?;
            // The kernel would take a CR for part of the interpreter's name.
            let content = if content.starts_with(b"#!") { content.replace("\r\n", "\n") } else { content };
            write_file(folder.path(), &path, &content)?;
        }
        let failed = |diagnostics| Ok(Build { remarks: Remarks::of_error(diagnostics), program: None });
        if folder.path().join(BUILD_SCRIPT).is_file() {
            let job = script_job(Role::Compiler, folder.path(), BUILD_SCRIPT);
            let request = Request::new(BUILD_LIMITS, MAX_FILE_BYTES);
            let run = Runner::new(&self.sandbox, &job, folder.path())?.run(b"", request)?;
            if run.usage.end != End::Exit(0) {
                return failed(format!("error: the `build` script failed: {}", run.stderr.to_str_lossy()));
            }
            collect_artifacts(folder.path())?;
        }
        if !folder.path().join(RUN_SCRIPT).is_file() {
            return failed("error: the `build` script made no file called `run`".into());
        }
        let job = script_job(Role::Checker, folder.path(), RUN_SCRIPT);
        Ok(Build { remarks: Remarks::default(), program: Some(Program::of_job(job, folder, limits)) })
    }
}

fn script_job(role: Role, folder: &Path, script: &str) -> Job {
    Job {
        role,
        command: vec![folder.join(script).into()],
        environment: vec!["PATH=/usr/bin:/bin".into()],
        readable: vec![folder.to_owned()],
        sees_own_maps: false,
    }
}
