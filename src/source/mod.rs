//! Finds, downloads and caches documents, their metadata and the errata registry.

pub mod annotations;
mod cache;
pub mod claims;
mod download;
pub mod files;
pub mod identity;
mod metadata;
pub mod records;
mod registry;
pub mod specification;
pub mod stream;
pub mod times;
pub mod tree;
mod whole;

pub use cache::Remote;
pub use identity::rfc_number;
pub use registry::Registry;

use crate::Error;
use crate::rule::{Document, Metadata};
use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const EXAMPLE: &str = "example";
const DEBIAN: &str = "/usr/share/doc/RFC/links";
const TIMEOUT_SECONDS: u16 = 20;

/// Where documents come from: data directories, then the cache, then the RFC Editor.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sources {
    /// Read-only directories, searched in order.
    pub data: Vec<PathBuf>,
    /// Where downloads are kept.
    pub cache: PathBuf,
    /// Never download.
    pub offline: bool,
    /// The RFC Editor's site, or a mirror of it.
    pub editor: String,
    /// The address under which Internet-Drafts lie.
    pub drafts: String,
    /// How long a download may be silent.
    pub timeout: Duration,
    /// Download again what the cache holds.
    pub(crate) renews: bool,
}

fn timeout(setting: Option<String>) -> Duration {
    let seconds = setting.map_or(TIMEOUT_SECONDS, |text| {
        text.parse().ok().filter(|&seconds| seconds > 0).unwrap_or_else(|| {
            tracing::warn!(
                "LASER_TIMEOUT is {text:?}, and no whole number of seconds; using {TIMEOUT_SECONDS}"
            );
            TIMEOUT_SECONDS
        })
    });
    Duration::from_secs(seconds.into())
}

impl Sources {
    /// Reads `LASER_DATA`, `LASER_CACHE`, `LASER_OFFLINE`, `LASER_RFC_EDITOR`, `LASER_DRAFTS` and `LASER_TIMEOUT`.
    pub fn from_env() -> Self {
        let set = |name: &str| std::env::var_os(name).filter(|value| !value.is_empty());
        let text =
            |name: &str| set(name).map(|value| value.to_string_lossy().trim_end_matches('/').to_owned());
        let listed = set("LASER_DATA").map_or(Vec::new(), |list| std::env::split_paths(&list).collect());
        Self {
            data: listed.into_iter().chain([DEBIAN.into()]).collect(),
            cache: set("LASER_CACHE").map_or_else(
                || dirs::cache_dir().unwrap_or_else(std::env::temp_dir).join("laser"),
                PathBuf::from,
            ),
            offline: set("LASER_OFFLINE").is_some_and(|value| value != "0"),
            editor: text("LASER_RFC_EDITOR").unwrap_or("https://www.rfc-editor.org".into()),
            drafts: text("LASER_DRAFTS").unwrap_or("https://www.ietf.org/archive/id".into()),
            timeout: timeout(text("LASER_TIMEOUT")),
            renews: false,
        }
    }

    /// The text of an RFC or a draft, which lies under some address.
    fn published(
        &self,
        name: &str,
        number: Option<u32>,
        address: &str,
        recorded_pages: &dyn Fn() -> Option<usize>,
    ) -> Result<Document, Error> {
        let file = format!("{name}.txt");
        let (url, check) =
            (format!("{address}/{file}"), |bytes: &[u8]| whole::check(bytes, number, recorded_pages));
        let bytes = self.fetch(&Remote { name: &file, url: &url, check: &check, lifetime: None })?;
        let mut document = specification::decode(&file, bytes)?;
        (document.locator, document.name, document.number) = (name.into(), name.into(), number);
        Ok(document)
    }

    pub(crate) fn rfc(&self, number: u32) -> Result<Document, Error> {
        // It is asked for once, and not before there is a text that it could be the record of.
        let record = OnceCell::new();
        let recorded_pages = || record.get_or_init(|| self.metadata(number)).as_ref().ok()?.as_ref()?.pages();
        let address = format!("{}/rfc", self.editor);
        let mut document =
            self.published(&format!("rfc{number}"), Some(number), &address, &recorded_pages)?;
        document.metadata = record.into_inner().unwrap_or_else(|| self.metadata(number))?;
        if let Some(recorded) = document.metadata.as_ref().and_then(Metadata::pages)
            && let Some(pages) = whole::short_of(&document.text, recorded)
        {
            tracing::warn!(
                "RFC {number} has {pages} pages here, and {recorded} in the RFC Editor's record; if it is cut off, run `laser fetch {number}`"
            );
        }
        Ok(document)
    }

    /// Takes a document for a copy of an RFC.
    pub(crate) fn identify(&self, document: &mut Document, number: u32) -> Result<(), Error> {
        (document.name, document.number) = (format!("rfc{number}"), Some(number));
        document.metadata = self.metadata(number)?;
        Ok(())
    }

    pub(crate) fn file(&self, path: &Path) -> Result<Document, Error> {
        let mut document = specification::decode(&path.display().to_string(), files::read(path)?)?;
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let stem = file.trim_end_matches(".gz").trim_end_matches(".txt");
        let named = rfc_number(stem).filter(|_| !stem.starts_with(|c: char| c.is_ascii_digit()));
        document.number = named.or_else(|| identity::number_in_header(document.laid_out()));
        document.name = document.number.map_or(stem.into(), |number| format!("rfc{number}"));
        document.metadata = document.number.map_or(Ok(None), |number| self.metadata_beside(number, path))?;
        Ok(document)
    }

    /// An RFC number, a path, a draft's name, or the embedded example.
    pub(crate) fn load(&self, spec: &str) -> Result<Document, Error> {
        match rfc_number(spec) {
            _ if spec == EXAMPLE => {
                Ok(Document::decode(EXAMPLE, include_bytes!("../../assets/example.txt").to_vec()))
            }
            Some(number) => self.rfc(number),
            None if Path::new(spec).exists() => self.file(Path::new(spec)),
            None => match identity::draft_name(spec) {
                Some(name) => self.published(name, None, &self.drafts, &|| None),
                None => Err(Error::input(
                    spec,
                    "no such file",
                    "give an RFC number, a draft with its revision (draft-name-07), the path of a file, or `example`",
                )),
            },
        }
    }
}
