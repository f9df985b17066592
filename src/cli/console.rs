//! Messages and progress. A closed pipe ends no work and makes no noise.

use crate::basics::parallel::lock;
use crate::basics::text::visible;
use crate::judge::{Backlog, Event};
use crate::report::style::{BAD, NOTICE, painted};
use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// Quick work shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(300);
/// Without a terminal, progress is a line this often.
const LINE_SECONDS: u64 = 15;

#[derive(Clone, Copy)]
pub enum Console {
    Stdout,
    Stderr,
}

impl Console {
    pub fn say(self, text: &str) {
        _ = match self {
            Self::Stdout => write_whole(anstream::stdout().current_choice(), text, &mut std::io::stdout()),
            Self::Stderr => write_whole(anstream::stderr().current_choice(), text, &mut std::io::stderr()),
        };
    }
}

fn write_whole(colour: anstream::ColorChoice, text: &str, out: &mut dyn Write) -> std::io::Result<()> {
    match colour {
        anstream::ColorChoice::Never => out.write_all(crate::report::style::plain(text).as_bytes()),
        _ => out.write_all(text.as_bytes()),
    }
}

pub fn error(cause: &dyn Display) {
    Console::Stderr.say(&format!("{} {}\n", painted(BAD.bold(), "error:"), visible(cause.to_string())));
}

pub fn notice(text: &str) {
    Console::Stderr.say(&format!("{} {}\n", painted(NOTICE.bold(), "note:"), visible(text)));
}

/// A progress bar on stderr, which is gone when dropped.
pub struct Progress {
    bar: ProgressBar,
    is_terminal: bool,
    lines_printed: AtomicU64,
    backlog: Arc<Mutex<Backlog>>,
}

impl Progress {
    /// `total` is `None` where only the count so far is known.
    pub fn new(total: Option<usize>) -> Self {
        let template = match total {
            Some(_) => "{bar:40} {human_pos} of {human_len}, about {time_left} left",
            None => "{spinner} {human_pos} inputs tried in {elapsed}",
        };
        let bar = ProgressBar::with_draw_target(total.map(|total| total as u64), ProgressDrawTarget::hidden());
        let backlog = Arc::<Mutex<Backlog>>::default();
        let known = Arc::clone(&backlog);
        let show_time_left = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let left = time_left(state.pos(), state.len().unwrap_or(0), state.elapsed(), *lock(&known));
            _ = write!(out, "{:#}", HumanDuration(left));
        };
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        bar.set_style(style.with_key("time_left", show_time_left));
        Self { bar, is_terminal: std::io::stderr().is_terminal(), lines_printed: AtomicU64::new(0), backlog }
    }

    /// Follows the judge. A first failure is left to the caller.
    pub fn observe(&self, event: &Event) {
        match *event {
            Event::Expected(runs) => self.bar.inc_length(runs as u64),
            Event::Advanced(runs) => self.advance(runs),
            Event::Backlog(backlog) => *lock(&self.backlog) = backlog,
            Event::FirstFailure(_) => {}
        }
    }

    pub fn advance(&self, steps: usize) {
        let bar = &self.bar;
        bar.inc(steps as u64);
        if self.is_terminal {
            if bar.is_hidden() && bar.elapsed() > BAR_DELAY {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
        } else if let Some(total) = bar.length() {
            let due = bar.elapsed().as_secs() / LINE_SECONDS;
            if self.lines_printed.fetch_max(due, Ordering::Relaxed) < due {
                let backlog = *lock(&self.backlog);
                let left = HumanDuration(time_left(bar.position(), total, bar.elapsed(), backlog));
                Console::Stderr.say(&format!("{} of {total} done, about {left} left\n", bar.position()));
            }
        }
    }

    pub fn say(&self, console: Console, text: &str) {
        self.bar.suspend(|| console.say(text));
    }
}

/// The runs of programs that time out take far longer than the others, so they are counted apart.
fn time_left(done: u64, total: u64, elapsed: Duration, backlog: Backlog) -> Duration {
    let quick_runs = total.saturating_sub(done + backlog.runs as u64);
    elapsed.mul_f64(quick_runs as f64 / done.max(1) as f64) + backlog.time
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_includes_the_time_outs_to_come() {
        let seconds = Duration::from_secs;
        assert_eq!(time_left(100, 200, seconds(2), Backlog::default()), seconds(2));
        assert_eq!(time_left(100, 200, seconds(2), Backlog { runs: 50, time: seconds(25) }), seconds(26));
    }
}
