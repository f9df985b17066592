//! However the judge ends, it leaves no process and no scratch folder.

use crate::site::{RIGHT_C, Site};
use rustix::process::{Pid, Signal, kill_process};
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::time::{Duration, Instant};

#[track_caller]
pub fn wait_until(is_so: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// The names of the processes that work in the site's temporary folder.
fn processes(site: &Site) -> Vec<String> {
    let all = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    let inside = all
        .filter(|process| fs::read_link(process.join("cwd")).is_ok_and(|folder| folder.starts_with(site.path("tmp"))));
    inside.filter_map(|process| Some(fs::read_to_string(process.join("comm")).ok()?.trim().to_owned())).collect()
}

fn is_clean(site: &Site) -> bool {
    processes(site).is_empty() && fs::read_dir(site.path("tmp")).unwrap().count() == 0
}

#[test]
fn a_signal_leaves_nothing_behind() {
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        for command in ["test pots class/pots.c --cases cases", "grade class --cases cases", "stress pots class/pots.c"]
        {
            let site = Site::with_one_case();
            site.write(
                "class/pots.c",
                "#include <signal.h>\n#include <unistd.h>\nint main(void) { signal(SIGTERM, SIG_IGN); pause(); }",
            );
            let mut judge = site.judge(&format!("{command} --time-limit 100s")).stderr(Stdio::null()).spawn().unwrap();
            wait_until(|| processes(&site).contains(&"program".to_owned()));
            kill_process(Pid::from_child(&judge), signal).unwrap();
            assert_eq!(judge.wait().unwrap().signal(), Some(signal.as_raw()));
            if signal == Signal::KILL {
                wait_until(|| is_clean(&site));
            }
            assert!(is_clean(&site), "{command}");
        }
    }
}

#[test]
fn what_an_unconfined_program_started_ends_with_it() {
    let site = Site::with_one_case();
    site.write(
        "parent.c",
        format!("#include <unistd.h>\n{}", RIGHT_C.replace("puts(", "if (fork() == 0) sleep(100); puts(")),
    );
    site.run("test pots parent.c --cases cases --no-sandbox").exits(0);
    wait_until(|| is_clean(&site));
}
