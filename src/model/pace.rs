//! When a call is tried again, and the pause that all workers share.

use super::locked;
use backoff::backoff::Backoff;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// A server that asks for a longer pause than this is not waited for.
const LONGEST_PAUSE: Duration = Duration::from_secs(300);
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const USUAL_RETRIES: usize = 5;
/// So many pauses outlast a rate limit's window of one minute, however the jitter falls.
const RATE_LIMIT_RETRIES: usize = 9;

/// Why a call is worth another try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setback {
    RateLimit,
    ServerError,
    TimedOut,
    Dropped,
    Unreachable,
}

/// The tries of one call.
pub struct Retries {
    /// The user's own number, which holds for every setback.
    most: Option<usize>,
    pub made: usize,
    pauses: backoff::ExponentialBackoff,
}

impl Retries {
    pub fn new(most: Option<usize>) -> Self {
        let pauses = backoff::ExponentialBackoffBuilder::new()
            .with_initial_interval(FIRST_PAUSE)
            .with_multiplier(2.0)
            .with_max_elapsed_time(None)
            .build();
        Self { most, made: 0, pauses }
    }

    /// The pause before the next try, which is at least what the server asked for. `None` gives up.
    pub fn next(&mut self, setback: Setback, asked: Option<Duration>) -> Option<Duration> {
        let usual = if setback == Setback::RateLimit { RATE_LIMIT_RETRIES } else { USUAL_RETRIES };
        if self.made >= self.most.unwrap_or(usual) || asked > Some(LONGEST_PAUSE) {
            return None;
        }
        self.made += 1;
        self.pauses.next_backoff().max(asked)
    }
}

/// The time before which no worker sends anything.
#[derive(Default)]
pub struct Gate(Mutex<Option<Instant>>);

impl Gate {
    pub fn close_for(&self, pause: Duration) {
        let mut until = locked(&self.0);
        *until = (*until).max(Some(Instant::now() + pause));
    }

    fn remaining(&self) -> Option<Duration> {
        (*locked(&self.0))?.checked_duration_since(Instant::now())
    }

    pub fn wait(&self) {
        while let Some(pause) = self.remaining() {
            std::thread::sleep(pause);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn patience(setback: Setback) -> Duration {
        let mut retries = Retries::new(None);
        std::iter::from_fn(|| retries.next(setback, None)).sum()
    }

    #[test]
    fn retries_outlast_a_rate_window_of_one_minute_and_other_faults_end_sooner() {
        assert!((0..200).all(|_| patience(Setback::RateLimit) > Duration::from_secs(60)));
        assert!(patience(Setback::Unreachable) < Duration::from_secs(15));
    }

    #[test]
    fn a_shorter_wait_does_not_reopen_the_gate() {
        let gate = Gate::default();
        assert_eq!(gate.remaining(), None);
        gate.close_for(Duration::from_secs(3600));
        gate.close_for(Duration::ZERO);
        assert!(gate.remaining() > Some(Duration::from_secs(1800)));
    }
}
