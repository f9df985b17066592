//! A program built with the compiler's run-time checks.

use super::report::{self, Fault};
use crate::basics::limits::{Limits, MIB, usual_output_limit};
use crate::build::{Program, Source, Variant};
use crate::cases::Case;
use crate::diagnose::Unfinished;
use crate::judge::Judge;
use crate::sandbox::{Request, Stop};
use std::time::Duration;

/// The checks need room of their own.
const EXTRA_MEMORY: u64 = 512 * MIB;
/// The sanitizer reads its environment from /proc, which is closed, so its options are linked in.
const SANITIZER_OPTIONS: &str = r#"
#ifdef __cplusplus
extern "C"
#endif
const char *__asan_default_options(void) {
    return "detect_leaks=0:halt_on_error=0:print_legend=0:handle_abort=1:handle_sigill=1:quarantine_size_mb=16";
}
"#;

pub struct Checked<'a> {
    judge: &'a Judge,
    paths: Vec<String>,
    program: Program,
}

pub struct CheckedRun {
    pub faults: Vec<Fault>,
    pub is_out_of_memory: bool,
}

impl<'a> Checked<'a> {
    /// `None` if it does not compile.
    pub fn build(judge: &'a Judge, source: &Source, limits: Limits) -> Result<Option<Self>, Unfinished> {
        let limits = Limits { memory: limits.memory + EXTRA_MEMORY, ..limits };
        let with_options = source.with_unit("sanitizer-options", SANITIZER_OPTIONS);
        let build = judge.builder().build(&with_options, Variant::Checked, limits).map_err(|_| Unfinished)?;
        let paths = source.files.iter().map(|file| file.path.clone()).collect();
        Ok(build.program.map(|program| Self { judge, paths, program }))
    }

    pub fn run(&self, case: &Case, time: Duration) -> Result<CheckedRun, Unfinished> {
        let mut launcher = self.judge.launcher(&self.program).map_err(|_| Unfinished)?;
        let limits = Limits { time, ..self.program.limits };
        let request = Request::new(limits, usual_output_limit(case.answer().length()));
        let run = launcher.runner.run(&case.input(), request).map_err(|_| Unfinished)?;
        let stderr = self.judge.builder().with_source_lines(&self.program, &run.stderr).map_err(|_| Unfinished)?;
        let paths: Vec<_> = self.paths.iter().map(String::as_str).collect();
        Ok(CheckedRun { faults: report::read(&stderr, &paths), is_out_of_memory: run.usage.stop == Some(Stop::Memory) })
    }
}
