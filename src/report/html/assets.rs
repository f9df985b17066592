//! The page's style and script, each joined from its files.

use maud::{Markup, PreEscaped, html};

const STYLES: [&str; 5] = [
    include_str!("style/base.css"),
    include_str!("style/class.css"),
    include_str!("style/review.css"),
    include_str!("style/exhibits.css"),
    include_str!("style/media.css"),
];

/// Each comes after those that it imports.
const MODULES: [&str; 8] = [
    include_str!("script/elements.js"),
    include_str!("script/address.js"),
    include_str!("script/search.js"),
    include_str!("script/arrows.js"),
    include_str!("script/parts.js"),
    include_str!("script/class.js"),
    include_str!("script/review.js"),
    include_str!("script/main.js"),
];

pub fn style() -> Markup {
    html! { style { @for sheet in STYLES { (PreEscaped(sheet)) } } }
}

/// The modules become one, which has no use for their imports.
pub fn script() -> Markup {
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    html! { script type="module" { @for line in lines { (PreEscaped(line)) "\n" } } }
}
