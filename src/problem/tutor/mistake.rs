//! Models of common mistakes, and what each predicts for a case.

use super::Tutor;
use crate::cases::Solved;
use crate::results::printed::digest;

/// Variants of one mistake share their `hint`.
pub struct Mistake {
    /// Completes "a program that ...".
    pub hint: &'static str,
    /// Whether the compiler's run-time checks can point at it. After a mistake of logic they only
    /// find its consequences.
    pub has_faulty_line: bool,
    /// An input outside the statement on which such a program ends normally. It tells the mistake
    /// from others where it fails on every legal input.
    pub control: Option<&'static str>,
    model: Model,
}

enum Model {
    /// The output of a wrong search, or `None` where that depends on what else the program does.
    Search(fn(&Solved) -> Option<Vec<u8>>),
    /// What is printed in place of an output.
    Output(fn(&[u8]) -> Vec<u8>),
    Behaviour(fn(&Solved) -> Prediction),
}

/// What a program with some mistake does on one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prediction {
    Passes,
    /// The wrong output with this digest.
    Prints(u64),
    /// A wrong output or a crash, but no telling which.
    Fails,
    /// The right answer, or no answer in time.
    MayTimeOut,
    /// The right answer, and then it never stops.
    RunsOn,
    /// It fails, mostly by using up its time, its memory or an array.
    Exhausts,
    /// A failure here speaks for the mistake, but a pass does not speak against it.
    MayFail,
    /// It fails on at least half of such cases.
    OftenFails,
    /// On at least half of such cases it crashes, or starts right and then gives a wrong value.
    OftenGoesWrongLater,
    /// It fails exactly on the cases where this number is above some threshold.
    FailsAbove(usize),
    /// Like `FailsAbove`, and every failure prints the same.
    IsCappedAbove(usize),
    /// This case says nothing either way.
    Anything,
}

impl Mistake {
    pub const fn of_search(hint: &'static str, output: fn(&Solved) -> Option<Vec<u8>>) -> Self {
        Self::new(hint, Model::Search(output))
    }

    pub const fn of_output(hint: &'static str, change: fn(&[u8]) -> Vec<u8>) -> Self {
        Self::new(hint, Model::Output(change))
    }

    pub const fn of_behaviour(hint: &'static str, predict: fn(&Solved) -> Prediction) -> Self {
        Self::new(hint, Model::Behaviour(predict))
    }

    const fn new(hint: &'static str, model: Model) -> Self {
        Self { hint, has_faulty_line: false, control: None, model }
    }

    pub const fn with_faulty_line(self) -> Self {
        Self { has_faulty_line: true, ..self }
    }

    pub const fn with_control(self, input: &'static str) -> Self {
        Self { control: Some(input), ..self }
    }

    pub fn predict(&self, tutor: &dyn Tutor, case: &Solved) -> Prediction {
        match self.model {
            Model::Behaviour(predict) => predict(case),
            _ => of_output(tutor, case, self.output(case)),
        }
    }

    /// Whether `later` changes an output that this model gives, so that the two make one model.
    pub fn chains_with(&self, later: &Self) -> bool {
        !matches!(self.model, Model::Behaviour(_)) && matches!(later.model, Model::Output(_))
    }

    /// For a program with both mistakes, where this one [chains with](Self::chains_with) `later`.
    pub fn predict_with(&self, later: &Self, tutor: &dyn Tutor, case: &Solved) -> Prediction {
        let Model::Output(change) = later.model else { return Prediction::Anything };
        of_output(tutor, case, self.output(case).map(|output| change(&output)))
    }

    fn output(&self, case: &Solved) -> Option<Vec<u8>> {
        match self.model {
            Model::Search(output) => output(case),
            Model::Output(change) => Some(change(&case.answer)),
            Model::Behaviour(_) => None,
        }
    }
}

fn of_output(tutor: &dyn Tutor, case: &Solved, output: Option<Vec<u8>>) -> Prediction {
    match output {
        Some(output) if tutor.check(case, &output).is_ok() => Prediction::Passes,
        Some(output) => Prediction::Prints(digest(&output)),
        None => Prediction::Anything,
    }
}
