//! A document as it was loaded: decoded text, and the way back to the bytes of its file.

use serde::Deserialize;
use sha2::{Digest, Sha256};
use std::sync::OnceLock;

/// What the RFC Editor records about an RFC's successors.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Metadata {
    pub title: Option<String>,
    pub updated_by: Vec<String>,
    pub obsoleted_by: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    Utf8,
    Latin1,
    Utf16,
}

impl Encoding {
    fn width(self, text: &str) -> usize {
        match self {
            Self::Utf8 => text.len(),
            Self::Latin1 => text.chars().count(),
            Self::Utf16 => 2 * text.encode_utf16().count(),
        }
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
    encoding: Encoding,
    /// The file's bytes, where they differ from those of `text`.
    raw: Option<Vec<u8>>,
    /// For each line of a file that is not UTF-8: its offset in `text` and in the file.
    line_starts: Vec<(usize, usize)>,
    digest: OnceLock<String>,
}

impl Document {
    /// Decodes UTF-8, UTF-16 or, failing those, Latin-1. A byte-order mark stays in the text.
    pub fn decode(name: &str, bytes: Vec<u8>) -> Self {
        let (text, encoding, raw) = match utf16(&bytes) {
            Some(text) => (text, Encoding::Utf16, Some(bytes)),
            None => match String::from_utf8(bytes) {
                Ok(text) => (text, Encoding::Utf8, None),
                Err(error) => {
                    let bytes = error.into_bytes();
                    (bytes.iter().copied().map(char::from).collect(), Encoding::Latin1, Some(bytes))
                }
            },
        };
        let mut line_starts = Vec::new();
        if encoding != Encoding::Utf8 {
            let mut at = (0, 0);
            for line in text.split_inclusive('\n') {
                line_starts.push(at);
                at = (at.0 + line.len(), at.1 + encoding.width(line));
            }
        }
        Self {
            name: name.into(),
            number: None,
            locator: name.into(),
            metadata: None,
            text,
            encoding,
            raw,
            line_starts,
            digest: OnceLock::new(),
        }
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
            file += self.encoding.width(c.encode_utf8(&mut [0; 4]));
        }
        self.text.len()
    }

    /// The byte of the file at which an offset of `text` lies.
    pub fn file_offset(&self, offset: usize) -> usize {
        match self.line_starts.partition_point(|start| start.0 <= offset).checked_sub(1) {
            Some(line) => {
                let (decoded, file) = self.line_starts[line];
                file + self.encoding.width(&self.text[decoded..offset])
            }
            None => offset,
        }
    }
}

fn utf16(bytes: &[u8]) -> Option<String> {
    let head = &bytes[..bytes.len().min(200)];
    let zero_at = |parity: usize| {
        head.len() >= 8 && head.iter().enumerate().all(|(i, &byte)| (byte == 0) == (i % 2 == parity))
    };
    let unit: fn([u8; 2]) -> u16 = if head.starts_with(&[0xff, 0xfe]) || zero_at(1) {
        u16::from_le_bytes
    } else if head.starts_with(&[0xfe, 0xff]) || zero_at(0) {
        u16::from_be_bytes
    } else {
        return None;
    };
    let units: Vec<u16> = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
    Some(String::from_utf16_lossy(&units))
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
