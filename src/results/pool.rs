//! A class fails the same cases in the same ways, so each exhibit is kept once.

use super::CaseOutcome;
use super::exhibit::Exhibit;
use std::collections::HashSet;
use std::sync::Arc;

#[derive(Default)]
pub struct ExhibitPool(HashSet<Arc<Exhibit>>);

impl ExhibitPool {
    /// Swaps each of the case's exhibits for an equal one that is already known.
    pub fn share(&mut self, case: &mut CaseOutcome) {
        for exhibit in &mut case.exhibits {
            match self.0.get(exhibit) {
                Some(same) => *exhibit = Arc::clone(same),
                None => _ = self.0.insert(Arc::clone(exhibit)),
            }
        }
    }
}
