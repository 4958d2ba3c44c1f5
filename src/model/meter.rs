//! The cap on a run's tokens. A call reserves the most that it can cost before it starts.

use super::locked;
use crate::rule::Tokens;
use std::ops::RangeInclusive;
use std::sync::{Condvar, Mutex, PoisonError};

/// A host's tokenizer and chat template may make this many times the tokens that `cl100k_base` does.
const TOKENIZER_MARGIN: usize = 2;

struct Account {
    spent: usize,
    reserved: usize,
}

pub struct Meter {
    cap: Option<Tokens>,
    account: Mutex<Account>,
    settled: Condvar,
}

pub struct Reservation<'m> {
    meter: &'m Meter,
    amount: usize,
    /// The completion limit that there is room for.
    pub completion: Tokens,
}

impl Meter {
    pub fn new(cap: Option<Tokens>, spent: Tokens) -> Self {
        Self { cap, account: Mutex::new(Account { spent: spent.0, reserved: 0 }), settled: Condvar::new() }
    }

    /// Waits until the calls in flight leave room for the highest of some completion limits. With none in
    /// flight, it takes the highest that fits, and fails if none does.
    pub fn reserve(&self, prompt: Tokens, limits: RangeInclusive<Tokens>) -> Result<Reservation<'_>, String> {
        let (prompt, cap) = (TOKENIZER_MARGIN * prompt.0, self.cap.map_or(usize::MAX, |cap| cap.0));
        let room = |account: &Account| {
            Tokens(cap.saturating_sub(account.spent).saturating_sub(account.reserved + prompt))
        };
        let mut account = self
            .settled
            .wait_while(locked(&self.account), |account| {
                account.reserved > 0 && room(account) < *limits.end()
            })
            .unwrap_or_else(PoisonError::into_inner);
        let completion = room(&account).min(*limits.end());
        if completion < *limits.start() {
            return Err(format!(
                "it may take {} tokens, and {} of the cap of {cap} are spent; raise --max-tokens and pass --resume",
                prompt + limits.start().0,
                account.spent
            ));
        }
        account.reserved += prompt + completion.0;
        Ok(Reservation { meter: self, amount: prompt + completion.0, completion })
    }
}

impl Reservation<'_> {
    pub fn settle(self, cost: Tokens) {
        let mut account = locked(&self.meter.account);
        account.spent = account.spent.saturating_add(cost.0);
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        locked(&self.meter.account).reserved -= self.amount;
        self.meter.settled.notify_all();
    }
}
