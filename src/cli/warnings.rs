//! Prints the library's warnings.

use super::output;
use tracing::field::{Field, Visit};
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};

struct Warnings;

impl Visit for Warnings {
    fn record_debug(&mut self, _: &Field, message: &dyn std::fmt::Debug) {
        output::remark("warning", &format!("{message:?}"));
    }
}

impl<S: tracing::Subscriber> Layer<S> for Warnings {
    fn enabled(&self, metadata: &tracing::Metadata, _: Context<S>) -> bool {
        *metadata.level() <= tracing::Level::WARN && metadata.target().starts_with(env!("CARGO_CRATE_NAME"))
    }

    fn on_event(&self, event: &tracing::Event, _: Context<S>) {
        event.record(&mut Self);
    }
}

pub fn start() {
    // A program that calls the command line may have a subscriber of its own.
    let _ = tracing::subscriber::set_global_default(tracing_subscriber::registry().with(Warnings));
}
