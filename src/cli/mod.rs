//! The command line: arguments, progress and exit codes. No judging happens here.

mod answers;
mod case_files;
mod check;
mod console;
mod doctor;
mod grade;
mod init;
mod options;
mod reports;
mod solve;
mod stress;
mod test;
mod values;

use crate::basics::interrupt::Interrupt;
use crate::interop::protocols::Reply;
use clap::{CommandFactory, Parser, Subcommand};
use std::process::ExitCode;

/// The exit codes, apart from those of other judges' protocols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Done,
    Rejected,
    CouldNotJudge,
    /// As another judge's protocol demands.
    Protocol(u8),
}

type Finished = Result<Exit, Box<dyn std::error::Error>>;

impl Exit {
    fn of_reply(reply: Reply) -> Self {
        console::Console::Stderr.say(&reply.stderr);
        Self::Protocol(reply.exit_code)
    }

    fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Rejected => 1,
            Self::CouldNotJudge => 2,
            Self::Protocol(code) => code,
        }
    }
}

/// A judge for Pots (POJ 3414), Find a way (HDU 2612), and your own problems
#[derive(Parser)]
#[command(
    name = "bfsjudge",
    version,
    after_help = "Examples:\n  bfsjudge test pots solution.cpp\n  bfsjudge grade downloads.zip --csv marks.csv --html report.html\n\n\
                  Exit status: 0 accepted or done, 1 rejected, 2 could not judge"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

// Deferred, so that only the chosen command's arguments are built.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Judge one program, or a folder of outputs, on every case
    #[command(
        after_help = "Examples:\n  bfsjudge test pots solution.cpp\n  bfsjudge test ./my-problem solution.cpp\n  bfsjudge test find-a-way --outputs out --cases my-cases"
    )]
    Test(test::Test),
    /// Start an assignment: its settings, secret cases, and a handout
    #[command(after_help = "Example:\n  bfsjudge init lab3 pots find-a-way")]
    Init(init::Init),
    /// Judge a whole class
    #[command(
        after_help = "Example:\n  bfsjudge grade downloads.zip --csv marks.csv --html report.html --feedback feedback"
    )]
    Grade(grade::Grade),
    /// Find an input that a program fails on, and shrink it
    #[command(after_help = "Example:\n  bfsjudge stress find-a-way solution.cpp --save my-cases")]
    Stress(stress::Stress),
    /// Print the reference answer
    #[command(after_help = "Example:\n  echo 3 5 4 | bfsjudge solve pots")]
    Solve(solve::Solve),
    /// Judge one output
    #[command(
        after_help = "Examples:\n  bfsjudge check pots case.in mine.out\n  bfsjudge check --protocol testlib pots case.in mine.out case.ans"
    )]
    Check(check::Check),
    /// Say whether inputs are legal under the statement
    #[command(after_help = "Example:\n  bfsjudge validate find-a-way my-cases")]
    Validate(case_files::Validate),
    /// Write the expected outputs that a folder lacks
    #[command(after_help = "Examples:\n  bfsjudge answers pots my-cases\n  bfsjudge answers ./my-problem")]
    Answers(answers::Answers),
    /// Write inputs with their expected outputs
    #[command(after_help = "Example:\n  bfsjudge generate find-a-way my-cases --seed 7 --count 100")]
    Generate(case_files::Generate),
    /// Merge saved results, and render them in any format
    #[command(after_help = "Example:\n  bfsjudge report part1.json part2.json --csv marks.csv")]
    Report(reports::Report),
    /// Write an ICPC problem package
    #[command(after_help = "Example:\n  bfsjudge export pots pots.zip")]
    Export(case_files::Export),
    /// Say what works on this machine
    #[command(after_help = "Example:\n  bfsjudge doctor")]
    Doctor(doctor::Doctor),
    /// Print shell completions
    #[command(
        after_help = "Example:\n  bfsjudge completions bash > ~/.local/share/bash-completion/completions/bfsjudge"
    )]
    Completions { shell: clap_complete::Shell },
}

/// The whole of the `bfsjudge` binary.
pub fn run_command_line() -> ExitCode {
    let interrupt = Interrupt::default();
    let finished = match Arguments::parse().command {
        Command::Test(command) => command.run(&interrupt),
        Command::Init(command) => command.run(),
        Command::Grade(command) => command.run(&interrupt),
        Command::Stress(command) => command.run(&interrupt),
        Command::Solve(command) => command.run(),
        Command::Check(command) => command.run(&interrupt),
        Command::Validate(command) => command.run(),
        Command::Answers(command) => command.run(&interrupt),
        Command::Generate(command) => command.run(),
        Command::Report(command) => command.run(),
        Command::Export(command) => command.run(),
        Command::Doctor(command) => command.run(&interrupt),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "bfsjudge", &mut script);
            console::Console::Stdout.say(&String::from_utf8_lossy(&script));
            Ok(Exit::Done)
        }
    };
    // Everything is cleaned up by now. Ending by the signal lets a shell loop stop too.
    if let Some(signal) = interrupt.signal() {
        console::error(&"interrupted");
        _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
    let exit = finished.unwrap_or_else(|error| {
        console::error(&error);
        Exit::CouldNotJudge
    });
    ExitCode::from(exit.code())
}
