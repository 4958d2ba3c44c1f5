//! A document as it was loaded: decoded text, and the way back to the bytes of its file.

use super::Traced;
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use serde::Deserialize;
use sha2::{Digest, Sha256};
use std::sync::OnceLock;

/// What the RFC Editor records about an RFC: its length and its successors.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Metadata {
    pub title: Option<String>,
    /// The RFC Editor writes it as a string.
    pub page_count: serde_json::Value,
    pub updated_by: Vec<String>,
    pub obsoleted_by: Vec<String>,
}

impl Metadata {
    pub fn pages(&self) -> Option<usize> {
        self.page_count.as_str()?.parse().ok()
    }
}

/// The encoding of a file that starts with some bytes. Some published RFCs are in Latin-1.
pub fn encoding(start: &[u8]) -> &'static Encoding {
    let is_latin = || std::str::from_utf8(start).is_err_and(|error| error.error_len().is_some());
    Encoding::for_bom(start)
        .map_or_else(|| if is_latin() { WINDOWS_1252 } else { UTF_8 }, |(marked, _)| marked)
}

/// The bytes that some text takes in a file.
fn width(encoding: &'static Encoding, text: &str) -> usize {
    if encoding == UTF_8 {
        text.len()
    } else if encoding.is_single_byte() {
        text.chars().count()
    } else {
        2 * text.encode_utf16().count()
    }
}

#[derive(Debug)]
pub struct Document {
    /// `rfc793`, `example`, or a file's stem.
    pub name: String,
    pub number: Option<u32>,
    /// What to give on a command line to load this document again.
    pub locator: String,
    pub metadata: Option<Metadata>,
    pub text: String,
    /// What is read of a file that is written in XML or Markdown.
    pub typeset: Option<Traced>,
    encoding: &'static Encoding,
    /// The file's bytes, where they differ from those of `text`.
    raw: Option<Vec<u8>>,
    /// For each line of a file that is not UTF-8: its offset in `text` and in the file.
    line_starts: Vec<(usize, usize)>,
    digest: OnceLock<String>,
}

impl Document {
    /// A byte-order mark stays in the text.
    pub fn decode(name: &str, bytes: Vec<u8>) -> Self {
        let (text, encoding, raw) = match String::from_utf8(bytes) {
            Ok(text) => (text, UTF_8, None),
            Err(error) => {
                let (encoding, bytes) = (encoding(error.as_bytes()), error.into_bytes());
                (encoding.decode_without_bom_handling(&bytes).0.into_owned(), encoding, Some(bytes))
            }
        };
        let mut line_starts = Vec::new();
        if encoding != UTF_8 {
            let mut at = (0, 0);
            for line in text.split_inclusive('\n') {
                line_starts.push(at);
                at = (at.0 + line.len(), at.1 + width(encoding, line));
            }
        }
        Self {
            name: name.into(),
            number: None,
            locator: name.into(),
            metadata: None,
            text,
            typeset: None,
            encoding,
            raw,
            line_starts,
            digest: OnceLock::new(),
        }
    }

    /// The text in the layout of an RFC.
    pub fn laid_out(&self) -> &str {
        self.typeset.as_ref().map_or(&self.text, Traced::text)
    }

    /// The SHA-256 of the file's bytes.
    pub fn sha256(&self) -> &str {
        self.digest.get_or_init(|| sha256(self.raw.as_deref().unwrap_or(self.text.as_bytes())))
    }

    /// The offset of `text` at which a byte of the file lies.
    pub fn text_offset(&self, byte: usize) -> usize {
        let Some(line) = self.line_starts.partition_point(|start| start.1 <= byte).checked_sub(1) else {
            return byte;
        };
        let (decoded, mut file) = self.line_starts[line];
        for (at, c) in self.text[decoded..].char_indices() {
            if file >= byte {
                return decoded + at;
            }
            file += width(self.encoding, c.encode_utf8(&mut [0; 4]));
        }
        self.text.len()
    }

    /// The byte of the file at which an offset of `text` lies.
    pub fn file_offset(&self, offset: usize) -> usize {
        match self.line_starts.partition_point(|start| start.0 <= offset).checked_sub(1) {
            Some(line) => {
                let (decoded, file) = self.line_starts[line];
                file + width(self.encoding, &self.text[decoded..offset])
            }
            None => offset,
        }
    }
}

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_point_into_the_file_in_every_encoding() {
        let latin = Document::decode("d", b"caf\xe9\nna\xefve go".to_vec());
        assert_eq!(latin.file_offset(latin.text.find("go").unwrap()), 11);
        let wide: Vec<u8> = "\u{feff}a\nb go".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let wide = Document::decode("d", wide);
        assert_eq!(wide.file_offset(wide.text.find("go").unwrap()), 10);
    }
}
