//! What the machine lacks is never held against a program, and never cached.

use crate::site::{RIGHT_C, Ran, Site, WRONG_C, binary, columns, has};
use std::os::unix::process::CommandExt;

const GRADE: &str = "grade class --problem pots --cases cases";

/// A right program that first does `work`.
fn class_that_needs(work: &str) -> Site {
    let site = Site::with_one_case();
    let start = "#include <pthread.h>\n#include <stdlib.h>\n#include <unistd.h>\n\
        void *idle(void *nothing) { pause(); return nothing; }\n\
        int down(int n) { volatile char a[200]; a[0] = 1; return n ? down(n - 1) + a[0] : 0; }\n";
    site.write("class/s1.c", start.to_owned() + &RIGHT_C.replace("puts(", &format!("{work} puts(")));
    site
}

fn verdict(site: &Site) -> String {
    columns(&site.rows(GRADE, 0), &["verdict"]).remove(0)
}

const NEEDS: [(&str, &str); 5] = [
    ("s 8192", "down(100000);"),
    ("v 1500000", "char *volatile room = malloc(2000000000); if (!room) return 0;"),
    ("d 1500000", "char *volatile room = malloc(2000000000); if (!room) abort();"),
    ("n 64", "for (int i = 0; i < 100; i++) if (dup(0) < 0) return 1;"),
    ("f 2000", "FILE *f = fopen(\"f\", \"w\"); for (int i = 0; i < 4000000; i++) fputc(1, f);"),
];

#[test]
fn a_hard_limit_is_named_and_leaves_no_trace() {
    for (limit, work) in NEEDS {
        let site = class_that_needs(work);
        let remedy = format!("ulimit -H{}", &limit[..1]);
        site.shell(&format!("ulimit -{limit}; bfsjudge {GRADE}")).exits(2).says("JE").complains(&remedy);
        assert_eq!(verdict(&site), "AC", "{limit}");
    }
}

#[test]
fn a_soft_limit_reaches_no_program() {
    for (limit, work) in NEEDS {
        class_that_needs(work).shell(&format!("ulimit -S{limit}; bfsjudge {GRADE}")).exits(0).says("1 AC");
    }
}

#[test]
fn a_limit_on_threads_is_named() {
    let threads = "pthread_attr_t small; pthread_attr_init(&small); pthread_attr_setstacksize(&small, 1 << 17); \
        for (int i = 0; i < 400; i++) if (pthread_create(&(pthread_t){0}, &small, idle, 0)) return 1;";
    let site = class_that_needs(threads);
    site.shell(&format!("cp '{}' judge; chmod -R a+rwX .", binary().display())).exits(0);
    let run = |limit: &str| {
        let mut command = site.command("bash");
        command.args(["-c", &format!("{limit} ./judge {GRADE}")]).env("PATH", "/usr/bin:/bin");
        // The limit does not bind root.
        if rustix::process::geteuid().is_root() {
            command.uid(65533).gid(65533);
        }
        Ran::of(&mut command, b"")
    };
    if rustix::process::geteuid().is_root() {
        run("ulimit -u 200;").exits(2).complains("ulimit -Hu");
    }
    run("").exits(0).says("1 AC");
}

#[test]
fn a_full_temporary_folder_is_named() {
    let site = class_that_needs(
        "FILE *f = fopen(\"f\", \"w\"); for (int i = 0; i < 4000000; i++) if (fputc(1, f) < 0) return 1;",
    );
    let on_small_disk = |size, command: &str| {
        site.shell(&format!("unshare -rm sh -ec 'mount -t tmpfs -o size={size} tmpfs tmp; {command}'"))
    };
    if !has("unshare") || on_small_disk("1m", "true").code != Some(0) {
        return eprintln!("skipped: a small disk cannot be mounted here");
    }
    for size in ["12k", "2m"] {
        on_small_disk(size, &format!("bfsjudge {GRADE}")).exits(2).says("JE").complains("TMPDIR");
    }
    assert_eq!(verdict(&site), "AC");
}

#[test]
fn a_compiler_that_fails_for_a_while_leaves_no_compile_error() {
    let site = Site::with_one_case();
    let script = format!("#!/bin/sh\ntest ! -e '{}' && exec cc \"$@\"\n", site.path("outage").display());
    site.write("flaky", script).shell("chmod +x flaky").exits(0);
    let compile = format!("{} -o program {{sources}}", site.path("flaky").display());
    site.write("config/bfsjudge/config.toml", format!("[languages.c]\ncompile = '{compile}'\n"));
    assert_eq!(verdict(site.write("class/s1.c", "int main( {")), "CE");
    site.write("class/s1.c", RIGHT_C).write("outage", "").run(GRADE).exits(2).complains("known to be right");
    site.shell("rm outage").exits(0);
    assert_eq!(verdict(&site), "AC");
}

#[test]
fn a_run_that_is_killed_is_repeated() {
    let site = Site::with_one_case();
    let killed = |condition: &str| {
        let start = format!("if ({condition}) raise(SIGKILL); puts(");
        site.write("a.c", format!("#include <signal.h>\n#include <sys/stat.h>\n{}", WRONG_C.replace("puts(", &start)));
        site.run("test pots a.c --cases cases --no-sandbox").exits(1)
    };
    killed(&format!("mkdir(\"{}\", 0700) == 0", site.path("ran").display())).says("WA");
    killed("1").says("SIGKILL");
}
