//! What a confined program or compiler cannot do. Each attempt is also made unconfined, where it
//! must succeed, and aims only at files, processes and sockets that the test itself made.

use crate::site::{INPUT, RIGHT_C, Ran, Site, binary, has};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::process::Command;

const NOBODY: u32 = 65534;
const HEADERS: &str = "stdio.h stdlib.h string.h errno.h fcntl.h unistd.h dirent.h signal.h utime.h sys/stat.h sys/ptrace.h \
                       sys/resource.h sys/socket.h sys/un.h sys/syscall.h sys/wait.h sys/xattr.h netinet/in.h";

/// A site for each user that the tests can be: this one and, for root, an ordinary one.
struct Tenant {
    site: Site,
    user: Option<u32>,
}

fn tenants() -> impl Iterator<Item = Tenant> {
    let ordinary = rustix::process::geteuid().is_root().then_some(Some(NOBODY));
    [None].into_iter().chain(ordinary).map(|user| {
        let site = Site::with_one_case();
        site.shell(&format!("mkdir bin; cp '{}' bin/bfsjudge", binary().display())).exits(0);
        Tenant { site, user }
    })
}

impl Tenant {
    fn command(&self, program: &str) -> Command {
        let mut command = self.site.command(program);
        if let Some(user) = self.user {
            self.site.shell(&format!("chown -R {user} .")).exits(0);
            command.uid(user).gid(user).env("PATH", "/usr/bin:/bin");
        }
        command
    }

    /// The judge starts with a secret in its environment, and with an open file that it does not know of.
    fn run(&self, arguments: &str) -> Ran {
        let script = format!("exec bin/bfsjudge {arguments} 7< cases/one.in");
        Ran::of(self.command("sh").args(["-c", &script]).env("SECRET", "1"), b"")
    }

    /// Writes a program that gives the right answer only if `attempt`, a C expression, is false.
    fn write_probe(&self, attempt: &str) {
        let includes: String = HEADERS.split_whitespace().map(|name| format!("#include <{name}>\n")).collect();
        let site = format!("#define _GNU_SOURCE\n#define SITE \"{}\"\n", self.site.path("").display());
        self.site
            .write("work/probe.c", site + &includes + &RIGHT_C.replace("puts(", &format!("if (!({attempt})) puts(")));
    }

    #[track_caller]
    fn assert_refused(&self, attempt: &str) {
        self.write_probe(attempt);
        let confined = self.run("test pots work/probe.c --cases cases");
        assert_eq!(confined.code, Some(0), "{attempt}: {confined:?}");
    }

    #[track_caller]
    fn assert_refused_only_when_confined(&self, attempt: &str) {
        self.assert_refused(attempt);
        let unconfined = self.run("test pots work/probe.c --cases cases --no-sandbox");
        assert!(unconfined.stdout.starts_with("WA"), "{attempt}: {unconfined:?}");
    }
}

#[test]
fn a_program_cannot_read_what_is_not_its_own() {
    for tenant in tenants() {
        tenant.site.write("cases/one.out", "1 FILL(1)").write("work/other.c", RIGHT_C).write("diary.txt", "private");
        for file in ["cases/one.in", "cases/one.out", "work/other.c", "diary.txt", "bin/bfsjudge"] {
            tenant.assert_refused_only_when_confined(&format!("open(SITE \"{file}\", O_RDONLY) >= 0"));
        }
        for folder in ["SITE \"cache/bfsjudge\"", "SITE", "\"..\"", "\"/proc/self\""] {
            tenant.assert_refused_only_when_confined(&format!("opendir({folder})"));
        }
        tenant
            .assert_refused_only_when_confined("execl(SITE \"bin/bfsjudge\", \"bfsjudge\", \"--version\", NULL) == 0");
        tenant.assert_refused("getenv(\"SECRET\") || read(7, (char[1]){0}, 1) >= 0 || write(3, \"\", 1) >= 0");
    }
}

#[test]
fn cases_stay_hidden_inside_a_folder_that_programs_may_read() {
    for tenant in tenants() {
        let config = format!("[languages.c]\nread = [\"{}\"]\n", tenant.site.path("").display());
        tenant.site.write("config/bfsjudge/config.toml", config).write("library.txt", "");
        tenant.assert_refused_only_when_confined(
            "open(SITE \"library.txt\", O_RDONLY) < 0 || open(SITE \"cases/one.in\", O_RDONLY) >= 0",
        );
    }
}

#[test]
fn a_program_cannot_change_anything_outside_its_scratch_folder() {
    let attempts = [
        "creat(SITE \"new\", 0600) >= 0",
        "mkdir(SITE \"folder\", 0700) == 0",
        "open(SITE \"victim\", O_WRONLY | O_APPEND) >= 0",
        "open(SITE \"victim\", O_RDONLY | O_TRUNC) >= 0",
        "truncate(SITE \"victim\", 0) == 0",
        "chmod(SITE \"victim\", 0600) == 0",
        "chown(SITE \"victim\", getuid(), -1) == 0",
        "utime(SITE \"victim\", NULL) == 0",
        "link(SITE \"victim\", \"mine\") == 0",
        "rename(SITE \"victim\", \"mine\") == 0",
        "unlink(SITE \"victim\") == 0",
    ];
    for tenant in tenants() {
        for attempt in attempts {
            tenant.site.write("victim", "precious");
            tenant.assert_refused(attempt);
            assert_eq!(tenant.site.read("victim"), "precious");
            tenant.assert_refused_only_when_confined(attempt);
        }
    }
}

#[test]
fn a_program_cannot_use_the_network() {
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    for tenant in tenants() {
        for (kind, port) in
            [("SOCK_STREAM", tcp.local_addr().unwrap().port()), ("SOCK_DGRAM", udp.local_addr().unwrap().port())]
        {
            let address =
                format!("(void *)&(struct sockaddr_in){{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}}");
            tenant
                .assert_refused_only_when_confined(&format!("connect(socket(AF_INET, {kind}, 0), {address}, 16) == 0"));
        }
        let _servers = (
            UnixListener::bind(tenant.site.path("stream")).unwrap(),
            UnixDatagram::bind(tenant.site.path("datagram")).unwrap(),
        );
        let address =
            |name| format!("(void *)&(struct sockaddr_un){{AF_UNIX, SITE \"{name}\"}}, sizeof(struct sockaddr_un)");
        tenant.assert_refused_only_when_confined(&format!(
            "connect(socket(AF_UNIX, SOCK_STREAM, 0), {}) == 0",
            address("stream")
        ));
        let pair = "int pair[2]; socketpair(AF_UNIX, SOCK_DGRAM, 0, pair)";
        tenant.assert_refused_only_when_confined(&format!(
            "({{ {pair} == 0 && sendto(pair[0], \"\", 1, 0, {}) == 1; }})",
            address("datagram")
        ));
    }
}

#[test]
fn a_program_cannot_start_or_reach_other_processes() {
    for tenant in tenants() {
        let mut bystander = tenant.command("sleep").arg("120").spawn().unwrap();
        for target in [bystander.id().to_string(), "getppid()".into()] {
            let attempts = [
                "kill(TARGET, 0) == 0",
                "syscall(SYS_tgkill, TARGET, TARGET, 0) == 0",
                "syscall(SYS_tkill, TARGET, 0) == 0",
                "syscall(SYS_pidfd_open, TARGET, 0) >= 0",
                "fcntl(2, F_SETOWN, TARGET) == 0",
                "prlimit(TARGET, RLIMIT_CORE, NULL, &(struct rlimit){0}) == 0",
            ];
            attempts
                .iter()
                .for_each(|attempt| tenant.assert_refused_only_when_confined(&attempt.replace("TARGET", &target)));
            // Many systems forbid this even outside a sandbox.
            tenant.assert_refused(&format!("ptrace(PTRACE_SEIZE, {target}, 0, 0) == 0"));
        }
        for attempt in ["fork() >= 0", "system(\"exit 0\") == 0", "popen(\"true\", \"r\")"] {
            tenant.assert_refused_only_when_confined(attempt);
        }
        #[cfg(target_arch = "x86_64")]
        tenant.assert_refused("syscall(0x40000000 | SYS_fork) >= 0 || syscall(SYS_fork) >= 0");
        bystander.kill().unwrap();
        bystander.wait().unwrap();
    }
}

#[test]
fn nothing_of_one_run_is_left_for_the_next() {
    for tenant in tenants() {
        tenant.site.write("cases/two.in", INPUT).write("cases/three.in", INPUT);
        tenant.write_probe("open(\"mark\", O_CREAT | O_EXCL | O_WRONLY, 0) < 0");
        tenant.run("test pots work/probe.c --cases cases --jobs 1").exits(0);
    }
}

#[test]
fn a_compiler_sees_only_the_students_own_files() {
    for tenant in tenants() {
        tenant.site.write("secret.h", "/* classified */").write("work/answers.txt", "").write("work/other.c", RIGHT_C);
        let secret = tenant.site.path("secret.h").display().to_string();
        let by_path =
            [format!("#include \"{secret}\""), format!("__asm__(\".data\\n.incbin \\\"{secret}\\\"\\n.text\");")];
        let nearby = ["../secret.h", "answers.txt", "other.c"]
            .map(|name| format!("#define main other\n#include \"{name}\"\n#undef main"));
        for line in by_path.iter().chain(&nearby) {
            tenant.site.write("work/greedy.c", format!("{line}\n{RIGHT_C}"));
            assert!(
                !tenant.run("test pots work/greedy.c --cases cases").exits(1).says("CE").stdout.contains("classified")
            );
            if by_path.contains(line) {
                tenant.run("test pots work/greedy.c --cases cases --no-sandbox").exits(0);
            }
        }
    }
}

#[test]
fn a_compiler_that_eats_memory_or_disk_is_a_compile_error() {
    let site = Site::with_one_case();
    site.write("disk.c", format!("__asm__(\".data\\n.fill 400000000, 1, 1\\n.text\");\n{RIGHT_C}"));
    site.write("memory.c", format!("__asm__(\".rept 1000000000\\n.byte 1\\n.endr\");\n{RIGHT_C}"));
    for source in ["disk.c", "memory.c"] {
        site.run(&format!("test pots {source} --cases cases")).exits(1).says("CE");
    }
}

#[test]
fn runtimes_are_confined_too() {
    let site = Site::with_one_case();
    let case = site.path("cases/one.in").display().to_string();
    site.write("peek.py", format!("open('{case}')"));
    site.write("Peek.java", format!("class Peek {{ public static void main(String[] a) throws Exception {{ new java.io.FileReader(\"{case}\"); }} }}"));
    for (_, source) in [("python3", "peek.py"), ("javac", "Peek.java")].into_iter().filter(|(tool, _)| has(tool)) {
        site.run(&format!("test pots {source} --cases cases")).exits(1).says("Permission denied");
    }
}

#[test]
fn python_reads_its_own_map_of_memory_and_nothing_else_of_proc() {
    if !has("python3") {
        return;
    }
    let site = Site::with_one_case();
    let program = "import os
open('/proc/self/maps').read()
open('scratch', 'w').close()
open('scratch').read()
for path in ['self/environ', 'self/mem', 'cpuinfo', f'{os.getppid()}/cmdline', f'{os.getppid()}/maps']:
    try:
        print(open('/proc/' + path))
    except PermissionError:
        pass
print('1 FILL(1)')";
    site.write("peek.py", program).write("cases/two.in", INPUT);
    site.run("test pots peek.py --cases cases --jobs 1").exits(0);
    site.run("test pots peek.py --cases cases --no-sandbox").exits(1).says("WA");
}

#[test]
fn without_landlock_programs_run_only_when_asked_to() {
    let site = Site::with_one_case();
    site.write("right.c", RIGHT_C).copy("tests/data/without_landlock.c", "old.c").shell("cc -o old old.c").exits(0);
    site.shell("./old bfsjudge test pots right.c --cases cases").exits(2).complains("--no-sandbox");
    site.shell("./old bfsjudge doctor").exits(2).says("not available");
    site.shell("./old bfsjudge test pots right.c --cases cases --no-sandbox; ./old bfsjudge answers pots cases")
        .exits(0);
}
