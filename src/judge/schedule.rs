//! The judging loop. Each worker takes a task of its own while there is one, and then helps
//! with the cases of the others, so building and running overlap and no core idles.
//! A program that has timed out is left until all others are done.

use super::work::{Stay, Work};
use super::{Backlog, Event, Judge, Observer, Runs, Task};
use crate::basics::interrupt::Interrupted;
use crate::basics::parallel::{self, lock};
use crate::build::precompiled;
use std::sync::{Arc, Mutex};

pub fn run_all(judge: &Judge, tasks: &[Task], observer: Observer) -> Result<Vec<Runs>, Interrupted> {
    let total = Mutex::new(Backlog::default());
    let watch_backlog = |before: Backlog, now: Backlog| {
        let mut total = lock(&total);
        *total = Backlog { runs: total.runs + now.runs - before.runs, time: total.time + now.time - before.time };
        let at_once = judge.jobs.min(parallel::core_count()).max(1) as u32;
        observer(Event::Backlog(Backlog { time: total.time / at_once, ..*total }));
    };
    let mut works = parallel::map(tasks, |task| Work::resume(judge, task, observer, &watch_backlog));
    let to_compile: Vec<_> = works.iter().map(Work::source_to_compile).collect();
    for (work, header) in works.iter_mut().zip(precompiled::plan(&to_compile, judge.jobs)) {
        work.header = header;
    }

    // The slowest header is started first and needed last, so that nobody waits for it.
    let mut queue: Vec<_> = works.iter().filter(|work| work.open_count() > 0).collect();
    queue.sort_by_key(|work| work.header.as_ref().map(|header| (header.weight(), Arc::as_ptr(header))));
    let mut headers: Vec<_> = queue.iter().filter_map(|work| work.header.as_ref()).collect();
    headers.dedup_by(|one, other| Arc::ptr_eq(one, other));
    let open_runs = queue.iter().map(|work| work.open_count()).sum();
    let headers = Mutex::new(headers);
    let rounds = [Stay::UntilTimeOut, Stay::ToTheEnd].map(|stay| (stay, Mutex::new(queue.iter())));
    parallel::on_threads(judge.jobs.min(open_runs), || {
        while let Some(header) = { lock(&headers).pop() } {
            header.file(&judge.builder);
        }
        for (stay, unclaimed) in &rounds {
            let own = std::iter::from_fn(|| lock(unclaimed).next());
            own.chain(&queue).for_each(|work| work.take_part(*stay));
        }
    });
    judge.interrupt().check()?;
    Ok(works.into_iter().map(Work::into_runs).collect())
}
