//! Downloads with retries and a progress bar.

use crate::Error;
use crate::rule::limits;
use backoff::Error::{Permanent, Transient};
use indicatif::{ProgressBar, ProgressStyle};
use reqwest::StatusCode;
use std::io::Read;
use std::time::{Duration, SystemTime};

const ATTEMPTS: usize = 4;

fn cause(error: &dyn std::error::Error) -> String {
    std::iter::successors(Some(error), |error| error.source())
        .last()
        .map_or(String::new(), ToString::to_string)
}

/// The body at a URL, or `None` if it has not changed since a time.
pub fn get(url: &str, since: Option<SystemTime>) -> Result<Option<Vec<u8>>, Error> {
    let failed = |cause: String| Error::Download { url: url.into(), cause };
    let builder =
        reqwest::blocking::Client::builder().user_agent(concat!("laser/", env!("CARGO_PKG_VERSION")));
    let client = builder
        .connect_timeout(Duration::from_secs(10))
        .timeout(Duration::from_secs(60))
        .build()
        .map_err(|error| failed(cause(&error)))?;
    let mut attempts = 0;
    let attempt = || {
        attempts += 1;
        let again = |cause: String| {
            if attempts < ATTEMPTS {
                backoff::Error::transient(failed(cause))
            } else {
                Permanent(failed(cause))
            }
        };
        let request = since.into_iter().fold(client.get(url), |request, time| {
            request.header("If-Modified-Since", httpdate::fmt_http_date(time))
        });
        let response = request.send().map_err(|error| again(cause(&error)))?;
        match response.status() {
            StatusCode::NOT_MODIFIED => return Ok(None),
            StatusCode::NOT_FOUND | StatusCode::GONE => {
                return Err(Permanent(Error::NotPublished { url: url.into() }));
            }
            status if status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS => {
                return Err(again(status.to_string()));
            }
            status if !status.is_success() => return Err(Permanent(failed(status.to_string()))),
            _ => {}
        }
        let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(response.content_length().unwrap_or(0))
            .with_style(style)
            .with_message(url.to_owned());
        let mut body = Vec::new();
        let read = bar.wrap_read(response).take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut body);
        bar.finish_and_clear();
        match read.map_err(|error| again(cause(&error)))? {
            length if length > limits::FILE_BYTES => {
                Err(Permanent(failed("it is past the size limit".into())))
            }
            _ => Ok(Some(body)),
        }
    };
    let pauses =
        backoff::ExponentialBackoffBuilder::new().with_initial_interval(Duration::from_millis(200)).build();
    backoff::retry(pauses, attempt).map_err(|(Permanent(error) | Transient { err: error, .. })| error)
}
