//! Messages and progress. A closed pipe ends no work and makes no noise.

use crate::basics::text::visible;
use crate::judge::Event;
use crate::report::style::{BAD, NOTICE, painted};
use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering};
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
}

impl Progress {
    /// `total` is `None` where only the count so far is known.
    pub fn new(total: Option<usize>) -> Self {
        let template = match total {
            Some(_) => "{bar:40} {human_pos} of {human_len}, about {eta} left",
            None => "{spinner} {human_pos} inputs tried in {elapsed}",
        };
        let bar = ProgressBar::with_draw_target(total.map(|total| total as u64), ProgressDrawTarget::hidden());
        bar.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self { bar, is_terminal: std::io::stderr().is_terminal(), lines_printed: AtomicU64::new(0) }
    }

    /// Follows the judge. A first failure is left to the caller.
    pub fn observe(&self, event: &Event) {
        match *event {
            Event::Expected(runs) => self.bar.inc_length(runs as u64),
            Event::Advanced(runs) => self.advance(runs),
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
                Console::Stderr.say(&format!(
                    "{} of {total} done, about {} left\n",
                    bar.position(),
                    HumanDuration(bar.eta())
                ));
            }
        }
    }

    pub fn say(&self, console: Console, text: &str) {
        self.bar.suspend(|| console.say(text));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
