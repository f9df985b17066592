//! Spreading independent work over threads.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

pub fn core_count() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Runs `work` on `count` threads at once, this one included.
pub fn on_threads<R: Send>(count: usize, work: impl Fn() -> R + Sync) -> Vec<R> {
    thread::scope(|scope| {
        // If the system refuses a thread, the others take its share.
        let others: Vec<_> = (1..count).map_while(|_| thread::Builder::new().spawn_scoped(scope, &work).ok()).collect();
        let mut results = vec![work()];
        for other in others {
            results.push(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}

/// Maps `items` on every core, and keeps their order.
pub fn map<'a, T: Sync, R: Send>(items: &'a [T], work: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    const BATCH: usize = 8;
    let threads = if items.len() > BATCH { core_count() } else { 1 };
    map_on(threads, BATCH, items, work)
}

/// Each thread takes `batch` items at a time.
pub fn map_on<'a, T: Sync, R: Send>(
    threads: usize,
    batch: usize,
    items: &'a [T],
    work: impl Fn(&'a T) -> R + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let shares = on_threads(threads.min(items.len().div_ceil(batch)), || {
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(batch) = items.chunks(batch).nth(index) else {
                return done;
            };
            done.push((index, batch.iter().map(&work).collect::<Vec<_>>()));
        }
    });
    let mut batches: Vec<_> = shares.into_iter().flatten().collect();
    batches.sort_unstable_by_key(|&(index, _)| index);
    batches.into_iter().flat_map(|(_, results)| results).collect()
}

/// Like `map_on`, for long jobs that use up their item.
pub fn map_owned<T: Send, R: Send>(threads: usize, items: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let slots: Vec<_> = items.into_iter().map(|item| std::sync::Mutex::new(Some(item))).collect();
    map_on(threads, 1, &slots, |slot| lock(slot).take().map(&work)).into_iter().flatten().collect()
}

/// Locks a mutex whose data stays usable even if a holder panicked.
pub fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
