//! `solve`.

use super::options::ProblemArgument;
use super::{Exit, Finished};
use crate::basics::files::{self, AtPath};
use crate::basics::limits::Bounds;
use crate::basics::text::{self, Lines};
use crate::cases::CaseError;
use std::cell::RefCell;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    problem: ProblemArgument,
    /// The input file, or - for stdin
    #[arg(default_value = "-")]
    input: PathBuf,
}

/// Sends the answers so far before each wait for more input.
struct FlushFirst<'a, R, W>(R, &'a RefCell<W>);

impl<R: Read, W: Write> Read for FlushFirst<'_, R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        _ = self.1.borrow_mut().flush();
        self.0.read(buffer)
    }
}

impl Solve {
    pub fn run(self) -> Finished {
        let tutor = self.problem.find()?.require_tutor()?;
        let out = RefCell::new(BufWriter::new(io::stdout().lock()));
        let input = text::decoded(FlushFirst(files::open(&self.input, u64::MAX)?, &out));
        let mut written = Ok(());
        let solved = tutor.solve_parts(
            &mut Lines::new(&mut BufReader::with_capacity(1 << 14, input)),
            Bounds::Solver,
            &mut |part| {
                written = out.borrow_mut().write_all(part.answer);
                if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        match written.and_then(|()| out.borrow_mut().flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(Exit::Done),
            written => written.at("stdout".as_ref())?,
        }
        solved.map_err(|error| CaseError::Illegal { path: self.input, error })?;
        Ok(Exit::Done)
    }
}
