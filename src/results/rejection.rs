//! Why an output was not accepted.

use super::Verdict;
use super::exhibit::Exhibit;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Rejection {
    pub verdict: Verdict,
    /// The sort of failure, in words that give nothing of the case away.
    pub kind: &'static str,
    pub message: String,
    pub exhibits: Vec<Arc<Exhibit>>,
}

impl Rejection {
    pub fn wrong(kind: &'static str, message: String) -> Self {
        Self { verdict: Verdict::WrongAnswer, kind, message, exhibits: Vec::new() }
    }

    pub fn judge_error(message: String) -> Self {
        Self { verdict: Verdict::JudgeError, ..Self::wrong("a fault of the judge", message) }
    }

    pub fn showing(mut self, exhibits: impl IntoIterator<Item = Exhibit>) -> Self {
        self.exhibits.extend(exhibits.into_iter().map(Arc::new));
        self
    }
}
