//! Options that several commands share.

use super::{console, values};
use crate::basics::files;
use crate::basics::interrupt::Interrupt;
use crate::basics::limits::{self, Bounds, LimitChanges};
use crate::basics::text::count;
use crate::build::language::{ConfigError, Languages};
use crate::judge::{Judge, Settings};
use crate::problem::{Changes, Problem, ProblemError};
use crate::sandbox::SandboxError;
use clap::Args;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

#[derive(Args)]
pub struct ProblemArgument {
    /// pots, find-a-way, or a folder or zip with your own problem
    #[arg(value_parser = values::ProblemName, hide_possible_values = true)]
    problem: String,
}

impl ProblemArgument {
    pub fn find(&self) -> Result<Problem, ProblemError> {
        Problem::find(&self.problem)
    }
}

#[derive(Args)]
pub struct BoundsOption {
    /// Allow cases that are larger than the statement does
    #[arg(long)]
    beyond_statement: bool,
}

impl BoundsOption {
    pub fn bounds(&self) -> Bounds {
        if self.beyond_statement { Bounds::Solver } else { Bounds::Statement }
    }
}

#[derive(Args)]
pub struct CaseOptions {
    /// A folder or zip of cases, or one input, in place of the problem's own
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    #[command(flatten)]
    bounds: BoundsOption,
}

impl CaseOptions {
    pub fn changes(&self, limits: LimitChanges) -> Changes<'_> {
        Changes { cases: self.cases.as_deref(), bounds: self.bounds.bounds(), limits }
    }
}

/// Says what was assumed or left out when the problem was loaded.
pub fn mention_loading(problem: &Problem) {
    problem.notices.iter().for_each(|notice| console::notice(notice));
    mention_strays(&problem.cases.strays);
}

pub fn mention_strays(strays: &[PathBuf]) {
    if let Some(first) = strays.first() {
        let (number, first) = (count(strays.len(), "file"), files::label(first));
        console::notice(&format!("left out {number}, such as {first}; an input is called NAME.in"));
    }
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct RunOptions {
    /// How many programs run at once [default: the number of cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// CPU time for each case, such as 1.5s [default: the problem's]
    #[arg(long, value_name = "TIME", value_parser = limits::parse_time)]
    time_limit: Option<Duration>,
    /// Peak resident memory, such as 64MiB [default: the problem's]
    #[arg(long, value_name = "SIZE", value_parser = limits::parse_memory)]
    memory_limit: Option<u64>,
    #[command(flatten)]
    pub setup: SetupOptions,
}

#[derive(Args)]
pub struct SetupOptions {
    /// A TOML file that changes or adds languages [default: ~/.config/bfsjudge/config.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Run programs with all your rights. Only for code that you trust
    #[arg(long)]
    pub no_sandbox: bool,
}

impl SetupOptions {
    pub fn config_file(&self) -> Option<PathBuf> {
        self.config.clone().or_else(|| Languages::default_file().filter(|path| path.exists()))
    }

    pub fn settings(&self, mut secrets: Vec<PathBuf>, interrupt: &Interrupt) -> Result<Settings, ConfigError> {
        secrets.extend(self.config_file());
        Ok(Settings {
            jobs: None,
            languages: Languages::load(self.config_file().as_deref())?,
            confined: !self.no_sandbox,
            fresh: false,
            secrets,
            interrupt: interrupt.clone(),
        })
    }
}

impl RunOptions {
    pub fn limits(&self) -> LimitChanges {
        LimitChanges { time: self.time_limit, memory: self.memory_limit }
    }

    pub fn settings(&self, secrets: Vec<PathBuf>, interrupt: &Interrupt) -> Result<Settings, ConfigError> {
        Ok(Settings { jobs: self.jobs.map(usize::from), ..self.setup.settings(secrets, interrupt)? })
    }

    /// The options that decide a verdict, as they would be typed.
    pub fn as_typed(&self) -> Vec<String> {
        let mut options = self.limits().as_options();
        options.extend(self.setup.config.as_ref().map(|path| format!("--config={}", path.display())));
        options.extend(self.setup.no_sandbox.then(|| "--no-sandbox".to_owned()));
        options
    }
}

/// From here on, a signal asks the work to stop and clean up. SIGHUP is left alone for `nohup`.
fn catch_signals(interrupt: &Interrupt) -> std::io::Result<()> {
    [SIGINT, SIGTERM].into_iter().try_for_each(|signal| {
        signal_hook::flag::register_usize(signal, Arc::clone(&interrupt.0), signal as usize).map(drop)
    })
}

pub fn start_judge(settings: Settings) -> Result<Judge, SandboxError> {
    catch_signals(&settings.interrupt)?;
    Judge::new(settings)
}
