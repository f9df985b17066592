//! Exhibits as text.

use super::style::{BAD, FAINT, GOOD, NOTICE, ROUTES, STRONG, painted};
use crate::basics::text::{count, visible};
use crate::results::exhibit::{Diff, Exhibit, Levels, Listing, Map, StepOrGap};

const BAR_WIDTH: u64 = 10;

/// Lines without indentation. None starts with a program's own text.
pub fn lines(exhibit: &Exhibit) -> Vec<String> {
    match exhibit {
        Exhibit::Listing(listing) => draw_listing(listing),
        Exhibit::Diff(diff) => draw_diff(diff),
        Exhibit::Levels(levels) => draw_levels(levels),
        Exhibit::Map(map) => draw_map(map),
    }
}

fn aside(text: String) -> String {
    painted(FAINT, format!("  … {text}"))
}

fn draw_listing(listing: &Listing) -> Vec<String> {
    let title = painted(FAINT, format!("{}:", visible(&listing.title)));
    if listing.is_one_line() {
        return vec![format!("{title} {}", visible(&listing.text))];
    }
    let mut lines = vec![title];
    for (number, text) in listing.lines() {
        let text = visible(text);
        lines.push(match listing.marked == Some(number) {
            true => painted(BAD, format!("> {number:>3} | {text}")),
            false => format!("{} {text}", painted(FAINT, format!("  {number:>3} |"))),
        });
    }
    lines.extend(listing.remainder().map(aside));
    lines
}

fn draw_diff(diff: &Diff) -> Vec<String> {
    let mut lines = vec![format!("{} {}", painted(GOOD, "- expected"), painted(BAD, "+ actual"))];
    lines.extend(diff.skipped().map(aside));
    for line in &diff.lines {
        let (sign, style) = match line.sign {
            '-' => ('-', GOOD),
            '+' => ('+', BAD),
            _ => (' ', FAINT),
        };
        lines.push(painted(style, format!("{sign} {:>3} | {}", line.number, visible(&line.text))));
    }
    lines.extend(diff.remainder().map(aside));
    lines
}

fn draw_levels(levels: &Levels) -> Vec<String> {
    let label_width = levels.steps.iter().map(|step| step.label.len()).max().unwrap_or(0).clamp(4, 40);
    let digits = levels.gauges.iter().map(|gauge| gauge.capacity.to_string().len()).max().unwrap_or(1);
    let column = digits + 1 + BAR_WIDTH as usize;
    let [first, second] =
        levels.gauges.each_ref().map(|gauge| format!("{} of {}", visible(gauge.label.clone() + ","), gauge.capacity));
    let title = (!levels.title.is_empty()).then(|| painted(FAINT, format!("{}:", visible(&levels.title))));
    let heading = painted(FAINT, format!("      {:label_width$}  {first:column$}    {second}", "move"));
    let mut lines: Vec<_> = title.into_iter().chain([heading]).collect();
    for line in levels.with_gaps() {
        let step = match line {
            StepOrGap::Step(step) => step,
            StepOrGap::Gap(skipped) => {
                lines.push(aside(format!("{} left out", count(skipped, "move"))));
                continue;
            }
        };
        let [first, second] = [0, 1].map(|index| {
            let (level, capacity) = (step.levels[index], levels.gauges[index].capacity.max(1));
            let filled = (u64::from(level.min(capacity)) * BAR_WIDTH).div_ceil(capacity.into()) as usize;
            let bar = format!("{level:>digits$} {}{}", "█".repeat(filled), "·".repeat(BAR_WIDTH as usize - filled));
            if level == levels.target { painted(GOOD, bar) } else { bar }
        });
        let label = format!("{:>3} {:label_width$}", step.number, visible(&step.label));
        let label =
            if step.number == levels.marked { painted(STRONG, format!("> {label}")) } else { format!("  {label}") };
        lines.push(format!("{label}  {first}    {second}"));
    }
    lines
}

fn draw_map(map: &Map) -> Vec<String> {
    let mut lines = vec![painted(FAINT, format!("{}:", visible(&map.title)))];
    let mut is_shared = false;
    for (row, cells) in map.cells() {
        let drawn = cells.map(|(place, cell)| {
            let mut routes = map.routes.iter().zip(ROUTES).filter(|(route, _)| route.places.contains(&place));
            match (cell, routes.next(), routes.next()) {
                _ if place == map.goal => painted(NOTICE.bold(), '*'),
                ('.', Some(_), Some(_)) => {
                    is_shared = true;
                    painted(NOTICE, '+')
                }
                ('.', Some((route, style)), None) => painted(style, visible(route.symbol.to_string())),
                ('.' | '#', ..) => painted(FAINT, cell),
                _ => painted(STRONG, visible(cell.to_string())),
            }
        });
        lines.push(format!("{} {}", painted(FAINT, format!("  {row:>3} |")), drawn.collect::<Vec<_>>().join(" ")));
    }
    lines.push(format!("  {}  {}", painted(NOTICE.bold(), '*'), visible(&map.goal_label)));
    for (route, style) in map.routes.iter().zip(ROUTES) {
        lines.push(format!("  {}  {}", painted(style, visible(route.symbol.to_string())), visible(&route.label)));
    }
    lines.extend(is_shared.then(|| format!("  {}  on both routes", painted(NOTICE, '+'))));
    lines
}
