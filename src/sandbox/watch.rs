//! The helper's second thread, which stops a run that passes a limit.

use super::message::{Request, Role, Stop};
use super::spawn::kill_group;
use crate::basics::limits::MIB;
use crate::basics::parallel::lock;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Pid;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// The wall limit, as a multiple of the CPU time at which a run is stopped.
pub const WALL_FACTOR: u32 = 2;
pub const MAX_THREADS: u64 = 512;
pub const MAX_SCRATCH_BYTES: u64 = 64 * MIB;
pub const MAX_SCRATCH_FILES: usize = 1000;

const TICK: Duration = Duration::from_millis(8);
/// However busy the machine is, no run gets more wall time than this many wall limits.
const STARVATION_FACTOR: u32 = 20;

pub struct Watch {
    role: Role,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    run: Option<Watched>,
    is_dismissed: bool,
}

struct Watched {
    child: Pid,
    request: Request,
    stdout: File,
    started: Instant,
    last_look: Instant,
    asleep: Duration,
    stop: Option<Stop>,
}

impl Watch {
    pub fn new(role: Role) -> Self {
        Self { role, state: Mutex::default() }
    }

    pub fn begin(&self, child: Pid, request: Request, stdout: File) {
        let now = Instant::now();
        let mut state = lock(&self.state);
        if state.is_dismissed {
            kill_group(child);
        }
        state.run =
            Some(Watched { child, request, stdout, started: now, last_look: now, asleep: Duration::ZERO, stop: None });
    }

    pub fn end(&self) -> Option<Stop> {
        lock(&self.state).run.take()?.stop
    }

    /// Watches until stdin has a byte or ends, and says whether it had a byte.
    pub fn until_dismissed(&self) -> bool {
        let mut lifeline = io::stdin();
        let tick = Timespec::try_from(TICK).ok();
        while !matches!(poll(&mut [PollFd::new(&lifeline, PollFlags::IN)], tick.as_ref()), Ok(1)) {
            let mut state = lock(&self.state);
            if let Some(run) = state.run.as_mut().filter(|run| run.stop.is_none()) {
                run.stop = match self.role {
                    Role::Program => run.passed_limit(),
                    Role::Compiler => (run.started.elapsed() > run.wall_limit()).then_some(Stop::Starved),
                };
                if run.stop.is_some() {
                    kill_group(run.child);
                }
            }
        }
        let mut state = lock(&self.state);
        state.is_dismissed = true;
        if let Some(run) = &state.run {
            kill_group(run.child);
        }
        lifeline.read_exact(&mut [0]).is_ok()
    }
}

impl Watched {
    fn wall_limit(&self) -> Duration {
        self.request.time * WALL_FACTOR
    }

    fn passed_limit(&mut self) -> Option<Stop> {
        if self.started.elapsed() < TICK / 2 {
            return None;
        }
        let since_last_look = std::mem::replace(&mut self.last_look, Instant::now()).elapsed();
        // Without /proc nothing is known, and all wall time counts.
        let sample = Sample::of_process(self.child).unwrap_or_default();
        if !sample.wants_to_run {
            self.asleep += since_last_look.min(10 * TICK);
        }
        [
            (sample.memory > self.request.memory, Stop::Memory),
            (self.stdout.metadata().is_ok_and(|file| file.len() > self.request.output), Stop::Output),
            (scratch_is_full(), Stop::Scratch),
            (sample.threads > MAX_THREADS, Stop::Threads),
            (sample.cpu > self.request.time, Stop::Cpu),
            (sample.cpu + self.asleep > self.wall_limit(), Stop::Asleep),
            (self.started.elapsed() > self.wall_limit() * STARVATION_FACTOR, Stop::Starved),
        ]
        .into_iter()
        .find_map(|(is_passed, stop)| is_passed.then_some(stop))
    }
}

fn scratch_is_full() -> bool {
    let entries = fs::read_dir(".").into_iter().flatten().flatten().take(MAX_SCRATCH_FILES + 1);
    let sizes: Vec<_> = entries.map(|entry| entry.metadata().map_or(0, |file| file.blocks() * 512)).collect();
    sizes.len() > MAX_SCRATCH_FILES || sizes.iter().sum::<u64>() > MAX_SCRATCH_BYTES
}

#[derive(Default)]
struct Sample {
    wants_to_run: bool,
    cpu: Duration,
    threads: u64,
    memory: u64,
}

impl Sample {
    fn of_process(child: Pid) -> Option<Self> {
        let folder = Path::new("/proc").join(child.as_raw_pid().to_string());
        let mut sample = Self::read(&folder)?;
        if !sample.wants_to_run && sample.threads > 1 {
            // The first thread may be waiting for the others, or have exited and show no memory.
            let threads = fs::read_dir(folder.join("task")).ok()?.flatten();
            for thread in threads.filter_map(|thread| Self::read(&thread.path())) {
                sample.memory = sample.memory.max(thread.memory);
                if thread.wants_to_run {
                    sample.wants_to_run = true;
                    break;
                }
            }
        }
        Some(sample)
    }

    /// Fields are numbered as in proc_pid_stat(5). The second, the name, may hold anything.
    fn read(folder: &Path) -> Option<Self> {
        let stat = fs::read(folder.join("stat")).ok()?;
        let after_name = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
        let fields: Vec<_> = after_name.split_whitespace().collect();
        let number = |field: usize| fields.get(field - 3)?.parse::<u64>().ok();
        let ticks = number(14)? + number(15)?;
        Some(Self {
            wants_to_run: matches!(*fields.first()?, "R" | "D"),
            cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
            threads: number(20)?,
            memory: number(24)? * rustix::param::page_size() as u64,
        })
    }
}
