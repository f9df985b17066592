//! Source lines for a sanitizer's stack traces.
//!
//! gcc's sanitizers find them by themselves. clang's would start another program for that, which a
//! confined run cannot, so they print bare addresses.

use super::{BuildError, Builder, COMPILER_LIMITS, Program};
use crate::basics::limits::MIB;
use crate::basics::text::pattern;
use crate::sandbox::{Job, Request, Role, Runner};
use bstr::ByteSlice;
use regex_lite::Captures;
use std::collections::{BTreeSet, HashMap};

impl Builder {
    /// What a checked `program` printed to stderr, with `FILE:LINE` in place of each address in it.
    pub fn with_source_lines(&self, program: &Program, stderr: &[u8]) -> Result<String, BuildError> {
        let report = stderr.to_str_lossy();
        let executable = &program.job.command[0];
        let frame = pattern!(r"\((/[^\n]+)\+(0x[0-9a-f]+)\)");
        let own_frames = frame.captures_iter(&report).filter(|frame| *executable == frame[1]);
        let addresses: BTreeSet<_> = own_frames.map(|frame| frame[2].to_owned()).collect();
        // gcc leaves only the start-up code bare, after the frames that it has named.
        if addresses.is_empty() || pattern!(r"(?m)^\s*#\d+ .*src/\S+:\d+").is_match(&report) {
            return Ok(report.into_owned());
        }
        let tool = (self.toolchains.find("addr2line"))
            .map_err(|cause| BuildError::MissingTool { language: "the faulty line".into(), cause })?;
        let job = Job {
            role: Role::Compiler,
            command: [tool.command(), vec!["-e".into(), executable.clone()]].concat(),
            environment: Vec::new(),
            readable: [tool.runtime.clone(), vec![executable.into()]].concat(),
            sees_own_maps: false,
        };
        let questions: String = addresses.iter().flat_map(|address| [address, "\n"]).collect();
        let scratch = self.sandbox.folder()?;
        let mut runner = Runner::new(&self.sandbox, &job, scratch.path())?;
        let answers = runner.run(questions.as_bytes(), Request::new(COMPILER_LIMITS, MIB))?.stdout;
        let answers = answers.to_str_lossy();
        let places: HashMap<_, _> = addresses.iter().map(String::as_str).zip(answers.lines()).collect();
        let place_of = |frame: &Captures| {
            let place = places.get(&frame[2]).filter(|_| *executable == frame[1]);
            place.map_or(&frame[0], |place| place).to_owned()
        };
        Ok(frame.replace_all(&report, place_of).into_owned())
    }
}
