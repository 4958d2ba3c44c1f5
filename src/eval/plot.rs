//! A report as SVG: dots with their intervals, or curves.

use super::report::{Report, Row, cell, row};
use crate::export::{clipped, markup};
use serde_json::{Value, json};

const COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#555555"];
const PAGE_WIDTH: usize = 780;

pub struct Curve {
    pub name: String,
    pub points: Vec<(f64, f64)>,
}

/// Shares from 0 to 1, against a cost on a logarithmic axis. All its curves have the same costs.
pub struct Chart {
    pub across: &'static str,
    pub up: &'static str,
    pub curves: Vec<Curve>,
}

fn page(title: &str, height: usize, drawing: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {PAGE_WIDTH} {height}" font-family="sans-serif" font-size="13"><rect width="100%" height="100%" fill="white"/><text x="10" y="24" font-weight="bold">{}</text>{drawing}</svg>
"#,
        markup(title)
    )
}

fn legend<'n>(left: f64, names: impl Iterator<Item = &'n str>) -> String {
    let entry = |(at, (name, colour)): (usize, (&str, &str))| {
        format!(
            r#"<text x="{}" y="24" fill="{colour}">&#9679; {}</text>"#,
            left + 110.0 * at as f64,
            markup(name)
        )
    };
    names.zip(COLOURS).enumerate().map(entry).collect()
}

impl Chart {
    const WIDTH: f64 = 310.0;
    const TOP: f64 = 70.0;
    const BOTTOM: f64 = 330.0;

    /// Its points as a table, with a row for each curve.
    pub fn rows(&self) -> Vec<Row> {
        let figures = |curve: &Curve| {
            let shares = curve.points.iter().map(|(cost, share)| (cost.to_string(), json!(share)));
            row(Value::Object([("policy".to_owned(), json!(curve.name))].into_iter().chain(shares).collect()))
        };
        self.curves.iter().map(figures).collect()
    }

    fn drawing(&self, left: f64) -> String {
        let costs: Vec<f64> =
            self.curves.iter().take(1).flat_map(|curve| &curve.points).map(|point| point.0).collect();
        let (least, most) = (costs.first().unwrap_or(&1.0).ln(), costs.last().unwrap_or(&2.0).ln());
        let x = |cost: f64| (left + Self::WIDTH * (cost.ln() - least) / (most - least)).round();
        let y = |share: f64| (Self::BOTTOM - (Self::BOTTOM - Self::TOP) * share).round();
        let mut svg = format!(
            r#"<text x="{left}" y="{}">{}, within so many {}</text>"#,
            Self::TOP - 14.0,
            self.up,
            self.across
        );
        for share in (0..=5).map(|step| f64::from(step) / 5.0) {
            let (y, end) = (y(share), left + Self::WIDTH);
            svg += &format!(
                r##"<path d="M{left} {y}H{end}" stroke="#ddd"/><text x="{}" y="{}" text-anchor="end">{share:.1}</text>"##,
                left - 8.0,
                y + 4.0
            );
        }
        for &cost in &costs {
            svg += &format!(
                r#"<text x="{}" y="{}" text-anchor="middle">{cost}</text>"#,
                x(cost),
                Self::BOTTOM + 20.0
            );
        }
        for (curve, colour) in self.curves.iter().zip(COLOURS) {
            let points: Vec<(f64, f64)> =
                curve.points.iter().map(|&(cost, share)| (x(cost), y(share))).collect();
            let line: Vec<String> = points.iter().map(|(x, y)| format!("{x},{y}")).collect();
            svg += &format!(
                r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="2"/>"#,
                line.join(" ")
            );
            svg.extend(
                points.iter().map(|(x, y)| format!(r#"<circle cx="{x}" cy="{y}" r="3" fill="{colour}"/>"#)),
            );
        }
        svg
    }
}

fn number(row: &Row, name: &str) -> Option<f64> {
    row.get(name).and_then(Value::as_f64)
}

/// A line for each row. Columns named `low` and `high` are drawn as an interval.
fn dots(title: &str, rows: &[Row], plotted: &[&str]) -> String {
    const LEFT: f64 = 330.0;
    const WIDTH: f64 = 420.0;
    let values = rows
        .iter()
        .flat_map(|row| plotted.iter().chain(&["low", "high"]).filter_map(|name| number(row, name)));
    let (least, most) =
        values.fold((0.0f64, 0.1f64), |(least, most), value| (least.min(value), most.max(value)));
    let (least, most) = ((least * 10.0).floor() / 10.0, (most * 10.0).ceil() / 10.0);
    let x = |value: f64| (LEFT + WIDTH * (value - least) / (most - least)).round();
    let (bottom, mut svg) = (60 + 30 * rows.len(), legend(LEFT, plotted.iter().copied()));
    for tick in (0..=5).map(|step| least + (most - least) * f64::from(step) / 5.0) {
        svg += &format!(
            r##"<path d="M{0} 45V{bottom}" stroke="#ddd"/><text x="{0}" y="{1}" text-anchor="middle">{tick:.2}</text>"##,
            x(tick),
            bottom + 18
        );
    }
    svg += &format!(r##"<path d="M{} 45V{bottom}" stroke="#555"/>"##, x(0.0));
    for (y, row) in (65..).step_by(30).zip(rows) {
        let label =
            row.values().take_while(|value| value.is_string()).map(cell).collect::<Vec<_>>().join(", ");
        svg += &format!(
            r#"<text x="{}" y="{}" text-anchor="end">{}</text>"#,
            LEFT - 15.0,
            y + 4,
            markup(&clipped(&label, 48))
        );
        if let Some((low, high)) = number(row, "low").zip(number(row, "high")) {
            svg += &format!(
                r#"<path d="M{} {y}H{}" stroke="{}" stroke-width="2"/>"#,
                x(low),
                x(high),
                COLOURS[0]
            );
        }
        let shown =
            plotted.iter().zip(COLOURS).filter_map(|(name, colour)| Some((number(row, name)?, colour)));
        for (at, (value, colour)) in (0..).zip(shown) {
            let y = y + 6 * at - 3 * (plotted.len() as i32 - 1);
            svg += &format!(r#"<circle cx="{}" cy="{y}" r="4.5" fill="{colour}"/>"#, x(value));
        }
    }
    page(title, bottom + 30, &svg)
}

impl Report {
    pub fn svg(&self) -> Option<String> {
        if let Some(first) = self.charts.first() {
            let names = legend(150.0, first.curves.iter().map(|curve| curve.name.as_str()));
            let charts = self.charts.iter().zip([50.0, 440.0]).map(|(chart, left)| chart.drawing(left));
            return Some(page(&self.suite, 370, &(names + &charts.collect::<String>())));
        }
        let has_columns = |rows: &&Vec<Row>| {
            rows.first().zip(self.plotted.first()).is_some_and(|(row, name)| row.contains_key(*name))
        };
        Some(dots(&self.suite, self.tables.iter().map(|(_, rows)| rows).find(has_columns)?, self.plotted))
    }
}
