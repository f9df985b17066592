//! Exhibits as markup.

use crate::basics::text::{count, visible};
use crate::results::exhibit::{Diff, Exhibit, Levels, Listing, Map, Place, StepOrGap};
use maud::{Markup, html};

/// The side of a map's cell, in pixels.
const CELL: i64 = 20;
/// The two routes run a little apart, so that both show where they share cells.
const ROUTE_OFFSETS: [i64; 2] = [-3, 3];

/// The content of a `figure`.
pub fn draw(exhibit: &Exhibit) -> Markup {
    match exhibit {
        Exhibit::Listing(listing) => draw_listing(listing),
        Exhibit::Diff(diff) => draw_diff(diff),
        Exhibit::Levels(levels) => draw_levels(levels),
        Exhibit::Map(map) => draw_map(map),
    }
}

fn aside(text: Option<String>) -> Markup {
    html! { @if let Some(text) = text { span.faint { "… " (text) } } }
}

fn draw_listing(listing: &Listing) -> Markup {
    html! {
        figcaption { (visible(&listing.title)) }
        pre.lines {
            @for (number, text) in listing.lines() {
                span.marked[listing.marked == Some(number)] data-n=[(!listing.is_one_line()).then_some(number)] { (visible(text)) }
            }
            (aside(listing.remainder()))
        }
    }
}

fn draw_diff(diff: &Diff) -> Markup {
    html! {
        figcaption { "− expected, + actual" }
        pre.lines {
            (aside(diff.skipped()))
            @for line in &diff.lines {
                span.expected[line.sign == '-'].actual[line.sign == '+'] data-n=(line.number) { (line.sign) " " (visible(&line.text)) }
            }
            (aside(diff.remainder()))
        }
    }
}

fn draw_levels(levels: &Levels) -> Markup {
    html! {
        figcaption {
            @if !levels.title.is_empty() { b { (visible(&levels.title)) } ", " }
            "move by move, aiming for " (levels.target)
        }
        table.levels {
            tr { th {} th { "move" } @for gauge in &levels.gauges { th { (visible(&gauge.label)) ", of " (gauge.capacity) } } }
            @for line in levels.with_gaps() {
                @if let StepOrGap::Gap(skipped) = line { tr { td {} td.faint colspan="3" { "… " (count(skipped, "move")) " left out" } } }
                @if let StepOrGap::Step(step) = line {
                    tr.marked[step.number == levels.marked] {
                        td { (step.number) }
                        td { (visible(&step.label)) }
                        @for (&level, gauge) in step.levels.iter().zip(&levels.gauges) {
                            td.level.target[level == levels.target] style={ "--share:" (100 * u64::from(level) / u64::from(gauge.capacity.max(1))) "%" } { (level) }
                        }
                    }
                }
            }
        }
    }
}

fn draw_map(map: &Map) -> Markup {
    let centre =
        |place: Place| [1, 0].map(|axis| (i64::from(place[axis]) - i64::from(map.corner[axis])) * CELL + CELL / 2);
    let cells = || map.cells().flat_map(|(_, cells)| cells).map(|(place, cell)| (centre(place), cell));
    let walls: String =
        (cells().filter(|&(_, cell)| cell == '#')).map(|([x, y], _)| format!("M{} {y}h{CELL}", x - CELL / 2)).collect();
    let route_path = |places: &[Place], offset: i64| -> String {
        let is_adjacent = |one: &Place, next: &Place| one[0].abs_diff(next[0]) <= 1 && one[1].abs_diff(next[1]) <= 1;
        let pieces = places.chunk_by(is_adjacent).map(|piece| {
            let points =
                piece.iter().map(|&place| centre(place)).map(|[x, y]| format!("{} {}", x + offset, y + offset));
            format!("M{}", points.collect::<Vec<_>>().join(" "))
        });
        pieces.collect()
    };
    let width = map.rows.first().map_or(0, |row| row.chars().count()) as i64 * CELL;
    let (height, [goal_x, goal_y]) = (map.rows.len() as i64 * CELL, centre(map.goal));
    // A small grid is drawn larger.
    let zoom = if width.max(height) <= 8 * CELL { 2 } else { 1 };
    html! {
        figcaption { (visible(&map.title)) }
        svg.grid width=(zoom * width) viewBox={ "0 0 " (width) " " (height) } style={ "--across:" (width / CELL) ";--down:" (height / CELL) } role="img" aria-label=(visible(&map.title)) {
            path.walls d=(walls) {}
            @for (index, (route, offset)) in map.routes.iter().zip(ROUTE_OFFSETS).enumerate() {
                path class={ "route route" (index) } d=(route_path(&route.places, offset)) {}
            }
            circle.goal cx=(goal_x) cy=(goal_y) r=(CELL / 2 - 1) {}
            @for ([x, y], cell) in cells().filter(|(_, cell)| !".#".contains(*cell)) { text x=(x) y=(y) { (visible(cell.to_string())) } }
        }
        p.key { svg width="28" height="14" { circle.goal cx="14" cy="7" r="6" {} } (visible(&map.goal_label)) }
        @for (index, route) in map.routes.iter().enumerate() {
            p.key { svg width="28" height="14" { path class={ "route route" (index) } d="M2 7h24" {} } (visible(&route.label)) }
        }
    }
}
