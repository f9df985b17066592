//! The evidence shown with a failure, as plain data that every report can draw.

use crate::basics::text::{clipped, count, split_lines};
use serde::{Deserialize, Serialize};

/// Lines of an exhibit are cut after this many characters.
pub const LINE_WIDTH: usize = 160;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Exhibit {
    Listing(Listing),
    Diff(Diff),
    Levels(Levels),
    Map(Map),
}

/// Some lines of a text.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Listing {
    pub title: String,
    pub first_line: usize,
    /// The lines shown, joined by LF.
    pub text: String,
    /// The number of the line to point at.
    pub marked: Option<usize>,
    /// How many lines follow those shown.
    pub left_out: usize,
}

/// Expected against actual lines, from just before their first difference.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Diff {
    pub lines: Vec<DiffLine>,
    pub equal_before: usize,
    pub expected_after: usize,
    pub actual_after: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DiffLine {
    /// `-` for expected only, `+` for actual only, a space for both.
    pub sign: char,
    pub number: usize,
    pub text: String,
}

/// The levels of some containers after each step.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Levels {
    /// Whose steps they are. Older results do not say.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    pub gauges: [Gauge; 2],
    pub target: u32,
    /// A gap in the numbers stands for steps left out.
    pub steps: Vec<Step>,
    pub step_count: usize,
    /// The number of the step to point at.
    pub marked: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Gauge {
    pub label: String,
    pub capacity: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Step {
    pub number: usize,
    pub label: String,
    pub levels: [u32; 2],
}

pub enum StepOrGap<'a> {
    Step(&'a Step),
    /// So many steps are left out.
    Gap(usize),
}

/// A row and a column, counted from 1.
pub type Place = [u32; 2];

/// A window on a map, with routes to a goal.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Map {
    pub title: String,
    /// The place of the window's top left cell.
    pub corner: Place,
    /// `#` is a wall, `.` is free, and anything else is a landmark.
    pub rows: Vec<String>,
    pub goal: Place,
    pub goal_label: String,
    pub routes: Vec<Route>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Route {
    pub symbol: char,
    pub label: String,
    /// The part of the route that is inside the window, in walking order.
    pub places: Vec<Place>,
}

impl Exhibit {
    /// The first `most` lines of a text.
    pub fn head(title: &str, text: &[u8], most: usize) -> Self {
        Self::listing(title, text, 1, most, None)
    }

    /// The line `marked` of a text, with two lines on each side.
    pub fn around(title: &str, text: &[u8], marked: usize) -> Self {
        let first = marked.saturating_sub(2).max(1);
        Self::listing(title, text, first, marked + 3 - first, Some(marked))
    }

    /// `most` lines from the line `first` on.
    pub fn listing(title: &str, text: &[u8], first: usize, most: usize, marked: Option<usize>) -> Self {
        let mut lines = split_lines(text).skip(first - 1);
        let shown: Vec<_> =
            (lines.by_ref().take(most)).map(|line| clipped(line, LINE_WIDTH).replace('␉', "    ")).collect();
        Self::Listing(Listing {
            title: title.to_owned(),
            first_line: first,
            text: shown.join("\n"),
            marked,
            left_out: lines.count(),
        })
    }
}

impl Listing {
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        self.text.split('\n').enumerate().map(|(index, line)| (self.first_line.saturating_add(index), line))
    }

    /// Whether the whole text is one line, with nothing to point at.
    pub fn is_one_line(&self) -> bool {
        self.first_line == 1 && self.left_out == 0 && self.marked.is_none() && !self.text.contains('\n')
    }

    pub fn remainder(&self) -> Option<String> {
        (self.left_out > 0).then(|| count(self.left_out, "more line"))
    }
}

impl Diff {
    pub fn skipped(&self) -> Option<String> {
        (self.equal_before > 0).then(|| format!("{} left out", count(self.equal_before, "equal line")))
    }

    pub fn remainder(&self) -> Option<String> {
        let (expected, actual) = (self.expected_after, self.actual_after);
        (expected > 0 || actual > 0)
            .then(|| format!("{expected} more expected and {actual} more actual lines left out"))
    }
}

impl Levels {
    /// The steps in order, with a gap wherever some are left out.
    pub fn with_gaps(&self) -> Vec<StepOrGap<'_>> {
        let mut lines = Vec::new();
        let mut last_shown = 0;
        for step in &self.steps {
            lines.push(StepOrGap::Gap(step.number.saturating_sub(1).saturating_sub(last_shown)));
            lines.push(StepOrGap::Step(step));
            last_shown = step.number;
        }
        lines.push(StepOrGap::Gap(self.step_count.saturating_sub(last_shown)));
        lines.retain(|line| !matches!(line, StepOrGap::Gap(0)));
        lines
    }
}

impl Map {
    /// Each row's number, and its cells with their places.
    pub fn cells(&self) -> impl Iterator<Item = (u32, impl Iterator<Item = (Place, char)>)> {
        let [top, left] = self.corner;
        (top..=u32::MAX)
            .zip(&self.rows)
            .map(move |(row, text)| (row, (left..=u32::MAX).map(move |column| [row, column]).zip(text.chars())))
    }
}
