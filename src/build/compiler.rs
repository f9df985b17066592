//! One confined run of a compiler.

use super::{BuildError, Builder};
use crate::basics::limits::{Limits, MIB};
use crate::basics::text::pattern;
use crate::build::language::Language;
use crate::sandbox::{End, Job, Request, Role, Runner, Shortage, check_disk};
use bstr::ByteSlice;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

/// For each process. The wall limit for all of them together is twice the time.
pub const COMPILER_LIMITS: Limits = Limits { time: Duration::from_secs(15), memory: 2048 * MIB };
const MAX_ARTIFACT_BYTES: u64 = 256 * MIB;

/// Compilers and linkers allocate much and briefly. This saves them page faults, and changes no output.
const ALLOCATOR_TUNING: &str = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=8388608:\
    glibc.malloc.trim_threshold=1073741824:glibc.malloc.mmap_threshold=33554432:glibc.malloc.tcache_count=1000";

pub struct Attempt {
    pub is_success: bool,
    /// It was stopped, so trying again with other flags is no use.
    pub is_stopped: bool,
    pub diagnostics: String,
}

impl Builder {
    /// `inputs` stand for `{sources}`, and the first of them for `{source}`.
    pub(super) fn compile(
        &self,
        language: &Language,
        inputs: &[&str],
        flags: &[String],
        header: Option<&Path>,
        folder: &Path,
    ) -> Result<Attempt, BuildError> {
        let Some(tool) = self.tools(language)?.compiler else {
            return Ok(Attempt { is_success: true, is_stopped: false, diagnostics: String::new() });
        };
        let mut command = tool.command();
        for word in language.compile.0.iter().skip(1).chain(flags) {
            match word.as_str() {
                "{sources}" => command.extend(inputs.iter().map(OsString::from)),
                _ => command.push(word.replace("{source}", inputs[0]).replace("{dir}", ".").into()),
            }
        }
        let mut readable = [&tool.runtime[..], &tool.build_files, &language.read].concat();
        if let Some(header) = header {
            command.extend(["-include".into(), header.into()]);
            readable.extend(header.parent().map(Path::to_owned));
        }
        let own_folder = tool.path.parent().unwrap_or(Path::new("/bin"));
        let search_path = ["PATH=".as_ref(), own_folder.as_os_str(), ":/usr/bin:/bin".as_ref()].into_iter().collect();
        let environment =
            language.environment.iter().map(OsString::from).chain([search_path, ALLOCATOR_TUNING.into()]).collect();
        let job = Job { role: Role::Compiler, command, environment, readable, sees_own_maps: false };

        let run =
            Runner::new(&self.sandbox, &job, folder)?.run(&[], Request::new(COMPILER_LIMITS, MAX_ARTIFACT_BYTES))?;
        let stdout = &run.stdout[..run.stdout.len().min(1 << 14)];
        let mut diagnostics = [&run.stderr, stdout].concat().to_str_lossy().into_owned();
        let is_success = run.usage.end == End::Exit(0);
        if !is_success && diagnostics.contains("No space left on device") {
            // The compiler has removed what it wrote, so the disk is no longer full.
            check_disk(folder, 2 * MAX_ARTIFACT_BYTES)?;
        }
        let is_stopped = !is_success && run.usage.cpu >= COMPILER_LIMITS.time;
        let lost_a_child = pattern!(r"(?m)^[\w+.-]+: (fatal error|error: unable to execute command): Killed");
        if !is_success
            && !is_stopped
            && (run.usage.end == End::Signal(libc::SIGKILL) || lost_a_child.is_match(&diagnostics))
        {
            return Err(Shortage::Memory.into());
        }
        if is_stopped {
            diagnostics = format!("error: the compiler passed its time limit of {:?}", COMPILER_LIMITS.time);
        }
        Ok(Attempt { is_success, is_stopped, diagnostics })
    }
}
