//! How long a run may go on, and when it is repeated. Load must change no verdict, and a program
//! that never ends should cost little more than its limit.

use crate::basics::limits::Limits;
use crate::basics::parallel::lock;
use crate::sandbox::{Request, Run, Runner, SandboxError, Stdin, Stop};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

/// A run that goes on to this multiple of the time limit is no near miss.
pub const GRACE: f64 = 1.5;

/// What is known of one program's speed.
#[derive(Default)]
pub struct Pace {
    has_finished_a_case: AtomicBool,
    /// It was stopped at the end of the grace, with the machine to itself. Locked during such a run.
    is_surely_slow: Mutex<bool>,
}

pub struct Timed {
    pub run: Run,
    /// It was stopped at the limit and not repeated, since the program has never finished a case.
    pub is_cut_short: bool,
}

pub fn with_grace(limits: Limits, output_limit: u64) -> Request {
    Request::new(Limits { time: limits.time.mul_f64(GRACE), ..limits }, output_limit)
}

impl Pace {
    pub fn has_finished_a_case(&self) -> bool {
        self.has_finished_a_case.load(Ordering::Relaxed)
    }

    /// Takes in how a run ended that counts.
    pub fn learn(&self, was_stopped_for_cpu: bool) {
        if was_stopped_for_cpu {
            *lock(&self.is_surely_slow) = true;
        } else {
            self.has_finished_a_case.store(true, Ordering::Relaxed);
        }
    }

    pub fn run(
        &self,
        runner: &mut Runner,
        input: &(impl Stdin + ?Sized),
        limits: Limits,
        output_limit: u64,
    ) -> Result<Timed, SandboxError> {
        let graced = with_grace(limits, output_limit);
        // Otherwise a run that passes the limit is repeated or cut short anyway.
        let gets_grace = *lock(&self.is_surely_slow) && self.has_finished_a_case();
        let mut run = runner.run(input, if gets_grace { graced } else { Request { time: limits.time, ..graced } })?;
        let is_stopped = |run: &Run| run.usage.stop == Some(Stop::Cpu);

        if is_stopped(&run) || (run.usage.stop.is_none() && run.usage.cpu > limits.time) {
            let mut is_surely_slow = lock(&self.is_surely_slow);
            if is_stopped(&run) && *is_surely_slow && (gets_grace || !self.has_finished_a_case()) {
                return Ok(Timed { run, is_cut_short: !gets_grace });
            }
            run = runner.run_alone(input, graced)?;
            *is_surely_slow |= is_stopped(&run);
        }
        self.learn(is_stopped(&run));
        Ok(Timed { run, is_cut_short: false })
    }
}
