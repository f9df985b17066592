//! The statement, as DOMjudge and problemtools want it.

use crate::problem::Facts;

const HEADINGS: [&str; 2] = ["Input", "Output"];

pub fn latex(facts: &Facts) -> String {
    let mut latex = format!("\\problemname{{{}}}\n", facts.title);
    for paragraph in facts.statement.trim_end().split("\n\n") {
        let text: String = if HEADINGS.contains(&paragraph) {
            format!("\\section*{{{paragraph}}}")
        } else {
            let parts = paragraph.split('`').map(|part| part.replace('#', "\\#")).enumerate();
            parts.map(|(index, part)| if index % 2 == 1 { format!("\\texttt{{{part}}}") } else { part }).collect()
        };
        latex += &format!("\n{text}\n");
    }
    latex
}
