//! Reads lists of records, such as claims or the steps of a trace, from JSON, JSON lines or CSV.

use crate::Error;
use serde_json::{Map, Value};

/// How many lines may stand above the header of a CSV file.
const TITLE_LINES: usize = 20;

/// One record, with lower-case field names.
pub struct Record {
    /// Such as "line 4" or "entry 2".
    pub place: String,
    fields: Map<String, Value>,
}

fn field_name(name: &str) -> String {
    name.trim().trim_matches('"').to_lowercase().replace([' ', '-'], "_")
}

fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => {
            Some(text.replace('\u{a0}', " ").trim().to_owned()).filter(|text| !text.is_empty())
        }
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

impl Record {
    fn new(place: String, fields: impl IntoIterator<Item = (String, Value)>) -> Self {
        Self { place, fields: fields.into_iter().map(|(name, value)| (field_name(&name), value)).collect() }
    }

    /// The first of some fields that has a value.
    pub fn text(&self, names: &[&str]) -> Option<String> {
        names.iter().find_map(|name| text_of(self.fields.get(*name)?))
    }

    /// A field as it is written, whatever its type.
    pub fn raw(&self, name: &str) -> Option<String> {
        match self.fields.get(name)? {
            Value::Null => None,
            text @ Value::String(_) => text_of(text),
            other => Some(other.to_string()),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.fields.contains_key(name)
    }

    /// A list of strings, or one string whose items are parted by semicolons. `None` if it is neither.
    pub fn list(&self, names: &[&str]) -> Option<Vec<String>> {
        match names.iter().find_map(|name| self.fields.get(*name)) {
            Some(Value::Array(items)) => items.iter().filter(|item| *item != "").map(text_of).collect(),
            Some(Value::String(text)) => Some(
                text.split(';').map(str::trim).filter(|item| !item.is_empty()).map(str::to_owned).collect(),
            ),
            None | Some(Value::Null) => Some(Vec::new()),
            Some(_) => None,
        }
    }
}

fn from_json(text: &str) -> Result<Vec<Record>, String> {
    let mut values = serde_json::Deserializer::from_str(text)
        .into_iter()
        .collect::<Result<Vec<Value>, _>>()
        .map_err(|error| format!("it is not valid JSON ({error})"))?;
    let list = match &mut values[..] {
        [Value::Array(items)] => Some(items),
        [Value::Object(fields)] => fields
            .iter_mut()
            .find(|(name, _)| {
                ["claims", "transitions", "steps", "events", "trace"].contains(&field_name(name).as_str())
            })
            .and_then(|(_, list)| list.as_array_mut()),
        _ => None,
    };
    let record = |(number, value): (usize, Value)| match value {
        Value::Object(fields) => Ok(Record::new(format!("entry {number}"), fields)),
        _ => Err(format!("entry {number} is not an object")),
    };
    (1..).zip(list.map(std::mem::take).unwrap_or(values)).map(record).collect()
}

fn from_csv(text: &str, keys: &[&str]) -> Result<Vec<Record>, String> {
    let text = &text.replace("\r\n", "\n").replace('\r', "\n");
    let starts = text
        .split_inclusive('\n')
        .scan(0, |at, line| Some((std::mem::replace(at, *at + line.len()), line)))
        .enumerate()
        .take(TITLE_LINES);
    let headers = starts.flat_map(|line| b",;\t|".map(|separator| (line, separator))).filter(
        |((_, (_, line)), separator)| {
            line.split(char::from(*separator)).any(|name| keys.contains(&field_name(name).as_str()))
        },
    );
    let best = headers.max_by_key(|((number, (_, line)), separator)| {
        (
            line.matches(char::from(*separator)).count(),
            std::cmp::Reverse(*number),
            std::cmp::Reverse(*separator == b'|'),
            *separator == b',',
        )
    });
    let ((skipped, (start, _)), separator) =
        best.ok_or_else(|| format!("no header row has a column named {}", keys.join(" or ")))?;
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(&text.as_bytes()[start..]);
    let header = reader.headers().map_err(|error| error.to_string())?.clone();
    let mut records = Vec::new();
    for row in reader.records() {
        let row = row.map_err(|error| error.to_string())?;
        let place = format!("line {}", skipped as u64 + row.position().map_or(0, csv::Position::line));
        if row.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
            return Err(format!(
                "{place} has more cells than the header; put quotes around a cell that holds the separator"
            ));
        }
        if row.iter().any(|cell| !cell.is_empty()) && row != header {
            // A space before the opening quote keeps the CSV reader from taking the quotes off.
            let unquoted = |cell: &str| {
                cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell).into()
            };
            records.push(Record::new(
                place,
                header.iter().zip(&row).map(|(name, cell)| (name.to_owned(), unquoted(cell))),
            ));
        }
    }
    Ok(records)
}

/// Converts each record of a text. A CSV header has at least one of `keys`, and `shape` tells the user
/// what a record should hold.
pub fn parse<T>(
    name: &str,
    text: &str,
    keys: &[&str],
    shape: &str,
    convert: impl Fn(&Record) -> Result<T, String>,
) -> Result<Vec<T>, Error> {
    let records = match text.trim_start().chars().next() {
        None => Err("it is empty".into()),
        Some('[' | '{') => from_json(text),
        Some(_) => from_csv(text, keys),
    };
    let converted = records.and_then(|records| {
        records
            .iter()
            .map(|record| convert(record).map_err(|problem| format!("{}: {problem}", record.place)))
            .collect()
    });
    converted.map_err(|problem| Error::input(name, problem, shape))
}
