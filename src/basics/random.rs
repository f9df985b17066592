//! Random choices that are the same for the same seed on every machine.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::hash::{BuildHasher, RandomState};

pub struct Random(ChaCha8Rng);

/// A seed that nobody can guess, or find by trying them all.
pub fn fresh_seed() -> u64 {
    // The standard library keys its hashers with the operating system's randomness.
    RandomState::new().hash_one(())
}

impl Random {
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(stream);
        Self(generator)
    }

    /// A number from `least` to `most`, both included.
    pub fn between(&mut self, least: usize, most: usize) -> usize {
        let choices = (most.saturating_sub(least) + 1) as u64;
        least + ((u64::from(self.0.next_u32()) * choices) >> 32) as usize
    }

    pub fn chance(&mut self, percent: usize) -> bool {
        self.between(0, 99) < percent
    }

    /// Takes a random item out of `items`.
    pub fn take<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        let last = items.len().checked_sub(1)?;
        Some(items.swap_remove(self.between(0, last)))
    }
}
