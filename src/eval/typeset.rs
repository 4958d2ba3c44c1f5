//! A report for a README or a paper: Markdown, and LaTeX with the booktabs package.

use super::report::{Report, Row, grid};
use crate::export::printable;

fn markdown_text(text: &str) -> String {
    let escaped = |c: char| if "\\`*_[]<>|&~$!#".contains(c) { format!("\\{c}") } else { c.into() };
    printable(text).chars().map(escaped).collect()
}

fn latex_text(text: &str) -> String {
    let escaped = |c: char| match c {
        '\\' => r"\textbackslash{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '<' => r"\textless{}".into(),
        '>' => r"\textgreater{}".into(),
        '|' => r"\textbar{}".into(),
        // After the end of a row, these would be taken for its options.
        '[' | '*' => format!("{{{c}}}"),
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        c => c.into(),
    };
    printable(text).chars().map(escaped).collect()
}

fn joined(cells: &[String], escape: fn(&str) -> String, separator: &str) -> String {
    cells.iter().map(|cell| escape(cell)).collect::<Vec<_>>().join(separator)
}

/// Text stands at the left of its column, and figures at the right.
fn alignments(rows: &[Row], [left, right]: [&'static str; 2]) -> Vec<&'static str> {
    rows[0].values().map(|value| if value.is_string() { left } else { right }).collect()
}

impl Report {
    /// The headline as a table of its own, and then the others.
    fn typeset(&self, table: fn(&str, &[Row]) -> String, note: fn(&str) -> String) -> String {
        let figure = |figure: &Vec<String>| {
            Row::from_iter([
                ("figure".into(), figure[0].clone().into()),
                ("value".into(), figure[1].clone().into()),
            ])
        };
        let headline: Vec<Row> = self.figures().iter().map(figure).collect();
        let headline = (!headline.is_empty()).then(|| table(&self.suite, &headline));
        let parts = headline.into_iter().chain(self.titled().map(|(title, rows)| table(&title, rows)));
        parts.chain(self.notes.iter().map(|text| note(text) + "\n")).collect::<Vec<_>>().join("\n")
    }

    pub fn markdown(&self) -> String {
        let table = |title: &str, rows: &[Row]| {
            let mut lines: Vec<String> =
                grid(rows).iter().map(|cells| joined(cells, markdown_text, " | ")).collect();
            lines.insert(1, alignments(rows, ["---", "---:"]).join(" | "));
            format!(
                "**{}**\n\n{}",
                markdown_text(title),
                lines.iter().map(|line| format!("| {line} |\n")).collect::<String>()
            )
        };
        self.typeset(table, markdown_text)
    }

    pub fn latex(&self) -> String {
        let table = |title: &str, rows: &[Row]| {
            let lines: Vec<String> =
                grid(rows).iter().map(|cells| joined(cells, latex_text, " & ") + " \\\\\n").collect();
            format!(
                "\\begin{{table}}\n\\centering\\small\n\\caption{{{}}}\n\\begin{{tabular}}{{{}}}\n\\toprule\n{}\\midrule\n{}\\bottomrule\n\\end{{tabular}}\n\\end{{table}}\n",
                latex_text(title),
                alignments(rows, ["l", "r"]).concat(),
                lines[0],
                lines[1..].concat()
            )
        };
        self.typeset(table, latex_text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::report::row;

    #[test]
    fn a_name_stays_text_in_both() {
        let rows = vec![row(serde_json::json!({"model": "a|<b>_\\input{x}%", "f1": 0.5}))];
        let report = Report { tables: vec![("t", rows)], ..Report::default() };
        assert!(report.markdown().ends_with("| --- | ---: |\n| a\\|\\<b\\>\\_\\\\input{x}% | 0.500 |\n"));
        assert!(
            report
                .latex()
                .contains(r"a\textbar{}\textless{}b\textgreater{}\_\textbackslash{}input\{x\}\% & 0.500 \\")
        );
    }
}
