//! The helper's second thread, which stops a run that passes a limit.

use super::message::{Request, Role, Stop};
use super::spawn::kill_group;
use super::{scratch, system};
use crate::basics::parallel::lock;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Pid;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

pub const MAX_THREADS: u64 = 512;

const TICK: Duration = Duration::from_millis(8);
/// The watcher looks this often when a run is about to pass its CPU time.
const SHORTEST_TICK: Duration = Duration::from_millis(1);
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
    cpu: Duration,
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
        state.run = Some(Watched {
            child,
            request,
            stdout,
            started: now,
            last_look: now,
            cpu: Duration::ZERO,
            asleep: Duration::ZERO,
            stop: None,
        });
    }

    pub fn end(&self) -> Option<Stop> {
        lock(&self.state).run.take()?.stop
    }

    /// Watches until stdin has a byte or ends, and says whether it had a byte.
    pub fn until_dismissed(&self) -> bool {
        let mut lifeline = io::stdin();
        let mut tick = TICK;
        while poll(&mut [PollFd::new(&lifeline, PollFlags::IN)], Timespec::try_from(tick).ok().as_ref()) != Ok(1) {
            tick = TICK;
            let mut state = lock(&self.state);
            if let Some(run) = state.run.as_mut().filter(|run| run.stop.is_none()) {
                run.stop = match self.role {
                    Role::Program | Role::Checker => run.passed_limit(),
                    Role::Compiler => (run.started.elapsed() > run.request.wall).then_some(Stop::Starved),
                };
                if run.stop.is_some() {
                    kill_group(run.child);
                }
                tick = run.request.time.saturating_sub(run.cpu).clamp(SHORTEST_TICK, TICK);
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
    fn passed_limit(&mut self) -> Option<Stop> {
        if self.started.elapsed() < TICK / 2 {
            return None;
        }
        let since_last_look = std::mem::replace(&mut self.last_look, Instant::now()).elapsed();
        // Without /proc nothing is known, and all wall time counts.
        let sample = Sample::of_process(self.child).unwrap_or_default();
        self.cpu = system::cpu_time(self.child).unwrap_or_default();
        if !sample.wants_to_run {
            self.asleep += since_last_look.min(10 * TICK);
        }
        [
            (sample.memory > self.request.memory, Stop::Memory),
            (self.stdout.metadata().is_ok_and(|file| file.len() > self.request.output), Stop::Output),
            (scratch::is_full(self.child), Stop::Scratch),
            (sample.threads > MAX_THREADS, Stop::Threads),
            (self.cpu > self.request.time, Stop::Cpu),
            (self.cpu + self.asleep > self.request.wall, Stop::Asleep),
            (self.started.elapsed() > self.request.wall * STARVATION_FACTOR, Stop::Starved),
        ]
        .into_iter()
        .find_map(|(is_passed, stop)| is_passed.then_some(stop))
    }
}

#[derive(Default)]
struct Sample {
    wants_to_run: bool,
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
        Some(Self {
            wants_to_run: matches!(*fields.first()?, "R" | "D"),
            threads: number(20)?,
            memory: number(24)? * rustix::param::page_size() as u64,
        })
    }
}
