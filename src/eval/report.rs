//! What a suite gives: headline figures and tables, as text, JSON, CSV or a plot.

use crate::export::table::{columns, wrapped};
use crate::export::{markup, printable};
use crate::model::run::Item;
use serde_json::{Map, Value, json};

/// Named figures. A table is rows that have the same names.
pub type Row = Map<String, Value>;

/// The fields of a JSON object, with fractions rounded to four places.
pub fn row(object: Value) -> Row {
    let rounded = |value: Value| {
        value
            .as_f64()
            .filter(|_| value.is_f64())
            .map_or(value.clone(), |number| json!((number * 1e4).round() / 1e4))
    };
    object
        .as_object()
        .cloned()
        .unwrap_or_default()
        .into_iter()
        .map(|(name, value)| (name, rounded(value)))
        .collect()
}

#[derive(Default)]
pub struct Report {
    pub suite: String,
    pub headline: Row,
    pub tables: Vec<(&'static str, Vec<Row>)>,
    pub notes: Vec<String>,
    /// One for each family, route or decision, for `compare` to pair.
    pub items: Vec<Item>,
    /// The columns of the first table that a plot shows.
    pub plotted: &'static [&'static str],
}

fn cell(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => format!("{:.3}", number.as_f64().unwrap_or_default()),
        other => other.to_string(),
    }
}

fn grid(rows: &[Row]) -> Vec<Vec<String>> {
    let names = rows.first().map(|first| first.keys().cloned().collect());
    names.into_iter().chain(rows.iter().map(|row| row.values().map(cell).collect())).collect()
}

impl Report {
    pub fn json(&self) -> Value {
        let tables = self.tables.iter().map(|(name, rows)| (name.to_string(), json!(rows)));
        let fields =
            [("suite".into(), json!(self.suite))].into_iter().chain(self.headline.clone()).chain(tables);
        Value::Object(fields.chain([("notes".into(), json!(self.notes))]).collect())
    }

    pub fn text(&self) -> String {
        let figures: Vec<Vec<String>> = self
            .headline
            .iter()
            .filter(|(_, value)| !value.is_object())
            .map(|(name, value)| vec![name.clone(), cell(value)])
            .collect();
        let tables = self
            .tables
            .iter()
            .filter(|(_, rows)| !rows.is_empty())
            .map(|(name, rows)| format!("{name}\n{}", columns(&grid(rows)).concat()));
        let parts = [format!("{}\n{}", self.suite, columns(&figures).concat())].into_iter().chain(tables);
        parts.chain(self.notes.iter().map(|note| wrapped("", note))).collect::<Vec<_>>().join("\n")
    }

    /// One figure to a line, so that tables of different shapes share one header.
    pub fn csv(&self) -> Result<String, csv::Error> {
        // A spreadsheet would run a cell that starts as a formula does.
        let inert =
            |value: &Value| match printable(&value.as_str().map_or_else(|| value.to_string(), str::to_owned))
            {
                text if value.is_string() && text.trim_start().starts_with(['=', '+', '-', '@']) => {
                    format!("'{text}")
                }
                text => text,
            };
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(["table", "row", "column", "value"])?;
        for (table, rows) in [("headline", std::slice::from_ref(&self.headline))]
            .into_iter()
            .chain(self.tables.iter().map(|(name, rows)| (*name, &rows[..])))
        {
            for (number, row) in (1..).zip(rows) {
                row.iter().try_for_each(|(name, value)| {
                    writer.write_record([table, &number.to_string(), name, &inert(value)])
                })?;
            }
        }
        Ok(String::from_utf8_lossy(&writer.into_inner().map_err(|error| error.into_error())?).into())
    }

    /// A dot plot of the first table. Columns named `low` and `high` are drawn as an interval.
    pub fn svg(&self) -> Option<String> {
        const COLOURS: [&str; 4] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7"];
        const LEFT: f64 = 330.0;
        const WIDTH: f64 = 420.0;
        let rows = &self.tables.first().filter(|_| !self.plotted.is_empty())?.1;
        let number = |row: &Row, name: &str| row.get(name).and_then(Value::as_f64);
        let values = rows
            .iter()
            .flat_map(|row| self.plotted.iter().chain(&["low", "high"]).filter_map(|name| number(row, name)));
        let (least, most) =
            values.fold((0.0f64, 0.1f64), |(least, most), value| (least.min(value), most.max(value)));
        let (least, most) = ((least * 10.0).floor() / 10.0, (most * 10.0).ceil() / 10.0);
        let x = |value: f64| (LEFT + WIDTH * (value - least) / (most - least)).round();
        let bottom = 60 + 30 * rows.len();
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 780 {}" font-family="sans-serif" font-size="13"><rect width="100%" height="100%" fill="white"/>"#,
            bottom + 30
        );
        svg += &format!(r#"<text x="10" y="24" font-weight="bold">{}</text>"#, markup(&self.suite));
        for tick in (0..=5).map(|step| least + (most - least) * f64::from(step) / 5.0) {
            svg += &format!(
                r##"<path d="M{0} 45V{bottom}" stroke="#ddd"/><text x="{0}" y="{1}" text-anchor="middle">{tick:.2}</text>"##,
                x(tick),
                bottom + 18
            );
        }
        svg += &format!(r##"<path d="M{} 45V{bottom}" stroke="#555"/>"##, x(0.0));
        for (at, (name, colour)) in self.plotted.iter().zip(COLOURS).enumerate() {
            svg += &format!(
                r#"<text x="{}" y="24" fill="{colour}">&#9679; {name}</text>"#,
                LEFT + 110.0 * at as f64
            );
        }
        for (y, row) in (65..).step_by(30).zip(rows) {
            let label =
                row.values().take_while(|value| value.is_string()).map(cell).collect::<Vec<_>>().join(", ");
            svg += &format!(
                r#"<text x="{}" y="{}" text-anchor="end">{}</text>"#,
                LEFT - 15.0,
                y + 4,
                markup(&crate::export::clipped(&label, 48))
            );
            if let Some((low, high)) = number(row, "low").zip(number(row, "high")) {
                svg += &format!(
                    r#"<path d="M{} {y}H{}" stroke="{}" stroke-width="2"/>"#,
                    x(low),
                    x(high),
                    COLOURS[0]
                );
            }
            for (at, (value, colour)) in (0..).zip(
                self.plotted
                    .iter()
                    .zip(COLOURS)
                    .filter_map(|(name, colour)| Some((number(row, name)?, colour))),
            ) {
                svg += &format!(
                    r#"<circle cx="{}" cy="{}" r="4.5" fill="{colour}"/>"#,
                    x(value),
                    y + 6 * at - 3 * (self.plotted.len() as i32 - 1)
                );
            }
        }
        Some(svg + "</svg>\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_in_a_spreadsheet_and_in_a_plot() {
        let report = Report {
            tables: vec![("t", vec![row(json!({"name": "=1+<b>", "delta": -0.5}))])],
            plotted: &["delta"],
            ..Report::default()
        };
        assert!(report.csv().unwrap().ends_with("t,1,name,'=1+<b>\nt,1,delta,-0.5\n"));
        assert!(report.svg().unwrap().contains("=1+&lt;b&gt;"));
    }
}
