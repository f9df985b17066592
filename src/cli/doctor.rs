//! `doctor`.

use super::console::Console;
use super::options::{RunOptions, start_judge};
use super::{Exit, Finished};
use crate::basics::cache::{self, MAX_CACHE_BYTES};
use crate::basics::files::label;
use crate::basics::interrupt::Interrupt;
use crate::basics::text::visible;
use crate::build::language::Language;
use crate::build::{BuildError, Builder, COMPILER_LIMITS};
use crate::judge::Settings;
use crate::report::style::{BAD, GOOD, NOTICE, painted};
use crate::sandbox::Sandbox;
use bytesize::ByteSize;
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Doctor {
    #[command(flatten)]
    running: RunOptions,
}

fn line(topic: &str, text: &str) {
    Console::Stdout.say(&format!("{topic:<9} {text}\n"));
}

impl Doctor {
    pub fn run(self, interrupt: &Interrupt) -> Finished {
        let sandbox = Sandbox::describe();
        let confined = sandbox.is_ok() && !self.running.setup.no_sandbox;
        match &sandbox {
            Ok(means) if confined => {
                line("sandbox", &format!("{} with {means}", painted(GOOD, "enforced")));
                line(
                    "",
                    "programs get no files but their runtime and a scratch folder, and no network, processes or signals",
                );
                let (time, memory) = (COMPILER_LIMITS.time, ByteSize(COMPILER_LIMITS.memory));
                line("", &format!("compilers get their toolchain and the source, {time:?} of CPU time and {memory}"));
            }
            Ok(_) => line("sandbox", &painted(NOTICE, "off, because of --no-sandbox")),
            Err(error) => line("sandbox", &format!("{}: {error}", painted(BAD, "not available"))),
        }
        let judge = start_judge(Settings { confined, ..self.running.settings(Vec::new(), interrupt)? })?;
        let mut is_healthy = sandbox.is_ok() || self.running.setup.no_sandbox;
        for language in &judge.languages().0 {
            let state = match examine(judge.builder(), language) {
                Ok(tools) => format!("{}: {}", painted(GOOD, "works"), visible(tools)),
                Err(BuildError::MissingTool { cause, .. }) => {
                    format!("{}: {}", painted(NOTICE, "not found"), visible(cause))
                }
                Err(error) => {
                    is_healthy = false;
                    format!("{}: {}", painted(BAD, "broken"), visible(error.to_string()))
                }
            };
            interrupt.check()?;
            line(&visible(&language.title), &state);
        }
        line("config", &self.running.setup.config_file().map_or("none".to_owned(), |path| label(&path)));
        let cache =
            cache::default_folder().map(|path| format!("{}, up to {}", label(&path), ByteSize(MAX_CACHE_BYTES)));
        line("cache", cache.as_deref().unwrap_or("none"));
        line("jobs", &judge.jobs().to_string());
        Ok(if is_healthy { Exit::Done } else { Exit::CouldNotJudge })
    }
}

/// Builds and runs the language's example, and names its tools.
fn examine(builder: &Builder, language: &Arc<Language>) -> Result<String, BuildError> {
    let tools = builder.tools(language)?;
    let tool = tools.compiler.or(tools.runtime);
    builder.try_example(language)?;
    Ok(tool.map(|tool| format!("{} ({})", tool.version, label(&tool.path))).unwrap_or_default())
}
