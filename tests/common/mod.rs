//! A scratch directory in which the binary runs, offline and with its own cache.
#![allow(dead_code)] // Each test file uses its own part of this.

pub mod mock;

use serde_json::{Value, json};
use std::path::PathBuf;
use std::process::Command;

pub const EXAMPLE: &str = include_str!("../../assets/example.txt");

pub struct Sandbox(tempfile::TempDir);

pub struct Output {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("no JSON: {}{}", self.stdout, self.stderr))
    }

    #[track_caller]
    pub fn expect(&self, code: i32, words: &str) {
        let said =
            format!("{} {}", self.stdout, self.stderr).split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(
            self.code == code && said.contains(words),
            "expected exit {code} and {words:?}, got exit {}:\n{}{}",
            self.code,
            self.stdout,
            self.stderr
        );
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(spec: &str) -> Self {
        let sandbox = Self::new();
        sandbox.write("spec.txt", spec);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn lines(&self, name: &str) -> Vec<Value> {
        self.read(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn write_lines(&self, name: &str, lines: impl IntoIterator<Item = Value>) {
        self.write(name, lines.into_iter().map(|line| format!("{line}\n")).collect::<String>());
    }

    /// All that the files of a directory hold.
    pub fn contents(&self, directory: &str) -> String {
        let files = std::fs::read_dir(self.path(directory)).unwrap();
        files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_laser"));
        command.args(arguments).current_dir(self.0.path()).env_clear();
        command
            .env("LASER_CACHE", self.path("cache"))
            .env("LASER_DATA", self.path("data"))
            .env("LASER_OFFLINE", "1");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        Output::of(&mut self.command(arguments))
    }

    /// Runs a command line whose arguments hold no spaces.
    pub fn laser(&self, line: &str) -> Output {
        self.run(&line.split(' ').collect::<Vec<_>>())
    }

    /// Each edge as "from > event [guards] > to", with its verdict unless that is warranted.
    pub fn edges(&self, arguments: &str) -> Vec<String> {
        let extraction = self.laser(&format!("extract {arguments} --format json")).json();
        let mut edges: Vec<String> = all_edges(&extraction).map(shown).collect();
        edges.sort();
        edges
    }

    pub fn check(&self, arguments: &str, claim: Value) -> Value {
        self.write("claim.json", json!([claim]).to_string());
        self.laser(&format!("check {arguments} --claims claim.json --format json")).json()["claims"][0]
            .clone()
    }
}

pub fn all_edges(extraction: &Value) -> impl Iterator<Item = &Value> {
    extraction["machines"].as_array().unwrap().iter().flat_map(|machine| machine["edges"].as_array().unwrap())
}

fn shown(edge: &Value) -> String {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let guards: String =
        edge["guard"].as_array().unwrap().iter().map(|guard| format!(" [{}]", text(guard))).collect();
    let verdict =
        if edge["verdict"] == "warranted" { String::new() } else { format!(" ({})", text(&edge["verdict"])) };
    format!("{} > {}{guards} > {}{verdict}", text(&edge["from"]), text(&edge["event"]), text(&edge["to"]))
}

pub fn claim(from: &str, event: &str, to: &str) -> Value {
    json!({"from": from, "event": event, "to": to})
}

/// A record of the registry, for `spec.txt`.
pub fn erratum(id: u32, status: &str, section: &str, old: &str, new: &str) -> Value {
    json!({"errata_id": id.to_string(), "doc-id": "spec", "errata_status_code": status, "errata_type_code": "Technical", "section": section, "orig_text": old, "correct_text": new})
}

/// The example as the RFC Editor would publish it, with the address that shows it to be whole.
pub fn published() -> String {
    EXAMPLE.replace("the lamp off.\n\n\n", "the lamp off.\n\nAuthor's Address\n\n")
}
