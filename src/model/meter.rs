//! The cap on a run's tokens. A call reserves the most that it can cost before it starts.

use super::locked;
use crate::rule::Tokens;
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
}

impl Meter {
    pub fn new(cap: Option<Tokens>, spent: Tokens) -> Self {
        Self { cap, account: Mutex::new(Account { spent: spent.0, reserved: 0 }), settled: Condvar::new() }
    }

    /// Waits until the calls in flight leave room. Fails if there would be none even without them.
    pub fn reserve(&self, prompt: Tokens, completion: Tokens) -> Result<Reservation<'_>, String> {
        let (amount, cap) =
            (TOKENIZER_MARGIN * prompt.0 + completion.0, self.cap.map_or(usize::MAX, |cap| cap.0));
        let is_full = |account: &mut Account| account.spent.saturating_add(account.reserved + amount) > cap;
        let mut account = self
            .settled
            .wait_while(locked(&self.account), |account| account.reserved > 0 && is_full(account))
            .unwrap_or_else(PoisonError::into_inner);
        if is_full(&mut account) {
            return Err(format!(
                "it may take {amount} tokens, and {} of the cap of {cap} are spent; raise --max-tokens and pass --resume",
                account.spent
            ));
        }
        account.reserved += amount;
        Ok(Reservation { meter: self, amount })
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
