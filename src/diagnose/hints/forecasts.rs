//! The models' predictions, made once for a whole class.

use crate::basics::cache::Key;
use crate::basics::parallel::lock;
use crate::cases::{Case, Solved};
use crate::problem::{Mistake, Prediction, Tutor};
use std::collections::HashMap;
use std::sync::Mutex;

const MOST_KEPT: usize = 500_000;

/// Mistakes are known by their place in the tutor's list.
#[derive(PartialEq, Eq, Hash)]
struct Question {
    case: Key,
    mistake: usize,
    followed_by: Option<usize>,
}

pub struct Forecasts {
    pub tutor: &'static dyn Tutor,
    known: Mutex<HashMap<Question, Prediction>>,
}

impl Forecasts {
    pub fn new(tutor: &'static dyn Tutor) -> Self {
        Self { tutor, known: Mutex::default() }
    }

    pub fn mistakes(&self) -> &'static [Mistake] {
        self.tutor.facts().mistakes
    }

    pub fn of_one(&self, case: &Case, mistake: usize) -> Prediction {
        let question = Question { case: case.digest, mistake, followed_by: None };
        self.answer(question, case, |solved| self.mistakes()[mistake].predict(self.tutor, solved))
    }

    /// `None` unless the second mistake changes the output that the first gives.
    pub fn of_chain(&self, case: &Case, first: usize, second: usize) -> Option<Prediction> {
        let question = Question { case: case.digest, mistake: first, followed_by: Some(second) };
        let (first, second) = (&self.mistakes()[first], &self.mistakes()[second]);
        let predict = |solved: &Solved| first.predict_with(second, self.tutor, solved);
        first.chains_with(second).then(|| self.answer(question, case, predict))
    }

    fn answer(&self, question: Question, case: &Case, predict: impl FnOnce(&Solved) -> Prediction) -> Prediction {
        if let Some(known) = lock(&self.known).get(&question) {
            return *known;
        }
        let prediction = case.solved().map_or(Prediction::Anything, |solved| predict(&solved));
        let mut known = lock(&self.known);
        if known.len() < MOST_KEPT {
            known.insert(question, prediction);
        }
        prediction
    }
}
