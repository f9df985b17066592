//! seccomp: which system calls work. The rest return an error, and never kill.

use crate::sandbox::Role;
use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{BpfProgram, Error, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule};
use std::collections::BTreeMap;
use std::io;

/// Calls that reach nothing but the caller, its open files, and paths that Landlock guards.
/// The x32 numbers are in no list, so they are refused like any other.
#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_lseek, SYS_close,
    SYS_dup, SYS_dup3, SYS_pipe2, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_ppoll, SYS_pselect6,
    SYS_eventfd2, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask,
    SYS_unlinkat, SYS_mkdirat, SYS_renameat, SYS_renameat2,
    SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore, SYS_brk,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigpending,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall, SYS_setitimer, SYS_getitimer,
    SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity,
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_times,
    SYS_getpid, SYS_gettid, SYS_getppid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getcpu,
    SYS_getrusage, SYS_getrandom, SYS_uname, SYS_sysinfo, SYS_exit, SYS_exit_group,
    // The helper needs these. `RunFilter` narrows the signals, and a program's sockets lead only to itself.
    SYS_execve, SYS_wait4, SYS_waitid, SYS_kill, SYS_tkill, SYS_tgkill, SYS_seccomp,
    SYS_landlock_create_ruleset, SYS_landlock_add_rule, SYS_landlock_restrict_self,
    SYS_sendmsg, SYS_recvmsg, SYS_sendto, SYS_recvfrom,
];

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
mod older {
    use libc::*;
    pub const HARMLESS: &[c_long] = &[
        SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_creat, SYS_unlink, SYS_mkdir,
        SYS_rmdir, SYS_rename, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_wait, SYS_pause,
        SYS_alarm, SYS_time, SYS_getpgrp, SYS_getrlimit, SYS_setrlimit, SYS_arch_prctl,
    ];
    pub const FORKS: &[c_long] = &[SYS_fork, SYS_vfork];
    pub const CHMOD: &[c_long] = &[SYS_chmod];
    pub const OPEN: &[c_long] = &[SYS_open];
}

#[cfg(not(target_arch = "x86_64"))]
mod older {
    pub const HARMLESS: &[libc::c_long] = &[];
    pub const FORKS: &[libc::c_long] = &[];
    pub const CHMOD: &[libc::c_long] = &[];
    pub const OPEN: &[libc::c_long] = &[];
}

/// A test on one argument: its position, the comparison and the value.
type Test = (u8, SeccompCmpOp, c_int);

#[derive(Default)]
struct Rules(BTreeMap<i64, Vec<SeccompRule>>);

impl Rules {
    fn always(&mut self, calls: &[c_long]) {
        self.0.extend(calls.iter().map(|&call| (call, Vec::new())));
    }

    /// Matches `call` when all tests hold. Further rules for one call are alternatives.
    fn when(&mut self, call: c_long, tests: &[Test]) -> Result<(), Error> {
        let conditions = tests.iter().map(|(position, comparison, value)| {
            SeccompCondition::new(*position, SeccompCmpArgLen::Dword, comparison.clone(), u64::from(*value as u32))
        });
        let rule = SeccompRule::new(conditions.collect::<Result<_, _>>()?)?;
        self.0.entry(call).or_default().push(rule);
        Ok(())
    }

    fn compile(self, matched: SeccompAction, unmatched: SeccompAction) -> Result<BpfProgram, Error> {
        let filter = SeccompFilter::new(self.0, unmatched, matched, std::env::consts::ARCH.try_into()?)?;
        let mut program = BpfProgram::try_from(filter)?;
        // seccompiler kills on a call of another architecture, such as `int 0x80`.
        for instruction in &mut program {
            if u32::from(instruction.code) == BPF_RET | BPF_K && instruction.k == SECCOMP_RET_KILL_PROCESS {
                instruction.k = SECCOMP_RET_ERRNO | ENOSYS as u32;
            }
        }
        Ok(program)
    }
}

fn masked(mask: c_int) -> SeccompCmpOp {
    MaskedEq(u64::from(mask as u32))
}

/// Filters this thread, and returns what each run adds.
pub fn apply(role: Role) -> Result<RunFilter, Error> {
    let mut allowed = Rules::default();
    allowed.always(HARMLESS);
    allowed.always(older::HARMLESS);
    for (call, flags) in older::OPEN.iter().map(|&call| (call, 1)).chain([(SYS_openat, 2)]) {
        // Before ABI 3, Landlock lets O_TRUNC empty a file that is not opened for writing.
        allowed.when(call, &[(flags, masked(O_TRUNC), 0)])?;
        allowed.when(call, &[(flags, masked(O_ACCMODE), O_WRONLY)])?;
        allowed.when(call, &[(flags, masked(O_ACCMODE), O_RDWR)])?;
    }
    // Not F_SETOWN, which sends signals, nor locks and leases, which hold up other processes.
    for command in [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL] {
        allowed.when(SYS_fcntl, &[(1, Eq, command)])?;
    }
    for request in [TCGETS, TCGETS2, TIOCGWINSZ, FIOCLEX, FIONCLEX, FIONREAD, FIONBIO] {
        allowed.when(SYS_ioctl, &[(1, Eq, request as c_int)])?;
    }
    for option in [PR_SET_NAME, PR_GET_NAME] {
        allowed.when(SYS_prctl, &[(0, Eq, option)])?;
    }
    allowed.when(SYS_prctl, &[(0, Eq, PR_SET_PDEATHSIG), (1, Eq, SIGKILL)])?;
    allowed.when(SYS_prlimit64, &[(0, Eq, 0)])?;
    allowed.when(SYS_setpgid, &[(0, Eq, 0), (1, Eq, 0)])?;
    let namespaces =
        CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWPID | CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP;
    allowed.when(SYS_clone, &[(0, masked(namespaces), 0)])?;
    if role != Role::Program {
        allowed.always(older::FORKS);
    }
    if role == Role::Compiler {
        // Landlock does not guard modes. A build script's `chmod +x` does nothing but succeed,
        // and the judge makes all that was built executable afterwards.
        let mut pretended = Rules::default();
        for rules in [&mut pretended, &mut allowed] {
            rules.always(&[SYS_fchmod, SYS_fchmodat]);
            rules.always(older::CHMOD);
        }
        seccompiler::apply_filter(&pretended.compile(SeccompAction::Errno(0), SeccompAction::Allow)?)?;
    }
    // Java's file channels and rustc need connected pairs. A datagram pair could send to other sockets.
    for kind in [SOCK_STREAM, SOCK_SEQPACKET] {
        allowed.when(SYS_socketpair, &[(0, Eq, AF_UNIX), (1, masked(0xf), kind)])?;
    }
    // ENOSYS makes libc fall back from calls whose arguments seccomp cannot read, such as clone3.
    seccompiler::apply_filter(&allowed.compile(SeccompAction::Allow, SeccompAction::Errno(ENOSYS as u32))?)?;
    RunFilter::new(role)
}

/// Takes from a run what only the helper may do: signalling others, and starting processes.
pub struct RunFilter {
    program: BpfProgram,
    /// The instructions that compare with the run's own process id.
    id_slots: Vec<usize>,
}

impl RunFilter {
    fn new(role: Role) -> Result<Self, Error> {
        const OWN_ID: c_int = 0x7e57_1d1d;
        let mut refused = Rules::default();
        for call in [SYS_kill, SYS_tkill, SYS_tgkill] {
            refused.when(call, &[(0, Ne, OWN_ID)])?;
        }
        if role == Role::Program {
            refused.when(SYS_clone, &[(0, masked(CLONE_THREAD), 0)])?;
        }
        let program = refused.compile(SeccompAction::Errno(EPERM as u32), SeccompAction::Allow)?;
        let id_slots = (0..program.len()).filter(|&slot| program[slot].k == OWN_ID as u32).collect();
        Ok(Self { program, id_slots })
    }

    /// Runs between vfork and exec, so it does not allocate.
    pub fn apply(&mut self) -> io::Result<()> {
        let own_id = rustix::process::getpid().as_raw_pid() as u32;
        for &slot in &self.id_slots {
            self.program[slot].k = own_id;
        }
        let program = sock_fprog { len: self.program.len() as u16, filter: self.program.as_mut_ptr().cast() };
        // SAFETY: seccompiler's instructions have the kernel's layout, and the kernel copies them.
        match unsafe { syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &raw const program) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }
}
