//! How often an address or an account may do the things that can be guessed at, or that cost much.
//!
//! Nothing is counted against an account unless its own holder did it, so nobody can lock another out from afar.

use std::num::{NonZeroU32, NonZeroUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::http::StatusCode;
use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use lru::LruCache;

use crate::client::{Address, Client};
use crate::name::Name;
use crate::problem::{Problem, Result};
use crate::store::User;

/// Past this many, the bucket that has been idle for longest is forgotten.
const BUCKETS: NonZeroUsize = NonZeroUsize::new(100_000).unwrap();

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    LogIn,
    SignUp,
    /// Trying a join code or a personal code.
    Code,
    NewPassword,
    Upload,
    Match,
    Run,
}

/// So many at once, and then so many an hour.
#[derive(Clone, Copy)]
struct Allowance {
    burst: u32,
    hourly: u32,
}

const WRONG_PASSWORDS: Allowance = Allowance { burst: 20, hourly: 120 };
/// An account may do this many times what the average person at its address may.
const KEENNESS: u32 = 3;

impl Action {
    fn for_one_person(self) -> (&'static str, Allowance) {
        let (what, burst, hourly) = match self {
            Self::LogIn => ("attempts to log in", 12, 120),
            Self::SignUp => ("sign-ups", 8, 4),
            Self::Code => ("codes tried", 12, 120),
            Self::NewPassword => ("changes of password", 6, 60),
            Self::Upload => ("uploads", 20, 400),
            Self::Match => ("matches", 40, 1200),
            Self::Run => ("runs", 20, 1800),
        };
        (what, Allowance { burst, hourly })
    }
}

impl Allowance {
    fn times(self, factor: u32) -> Self {
        Self { burst: self.burst * factor, hourly: self.hourly * factor }
    }

    fn quota(self) -> Quota {
        let positive = |number| NonZeroU32::new(number).unwrap_or(NonZeroU32::MIN);
        Quota::per_hour(positive(self.hourly)).allow_burst(positive(self.burst))
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Bucket {
    Address(Action, Address),
    Account(Action, i64),
    Passwords(Address, String),
}

pub(crate) struct Rates {
    people_per_address: u32,
    buckets: Mutex<LruCache<Bucket, DefaultDirectRateLimiter>>,
}

impl Rates {
    pub(crate) fn new(people_per_address: u16) -> Self {
        Self { people_per_address: people_per_address.into(), buckets: Mutex::new(LruCache::sparse(BUCKETS)) }
    }

    pub(crate) fn charge_address(&self, action: Action, client: &Client) -> Result<()> {
        let (what, allowance) = action.for_one_person();
        let charged = self.charge(Bucket::Address(action, client.address), allowance.times(self.people_per_address));
        charged.map_err(|wait| refusal(format_args!("{what} from your network's address"), wait))
    }

    /// Also charges the address, but only for what the account is allowed. Admins are exempt.
    pub(crate) fn charge_account(&self, action: Action, user: &User, client: &Client) -> Result<()> {
        if user.admin {
            return Ok(());
        }
        let (what, allowance) = action.for_one_person();
        let charged = self.charge(Bucket::Account(action, user.id), allowance.times(KEENNESS));
        charged.map_err(|wait| refusal(format_args!("{what} from this account"), wait))?;
        self.charge_address(action, client)
    }

    /// Charged before the password is checked, since many may be tried at once.
    pub(crate) fn charge_password(&self, name: &Name, client: &Client) -> Result<()> {
        self.charge_address(Action::LogIn, client)?;
        let charged = self.charge(Bucket::Passwords(client.address, name.key()), WRONG_PASSWORDS);
        charged.map_err(|wait| refusal(format_args!("wrong passwords for {name} from your network's address"), wait))
    }

    pub(crate) fn forgive_passwords(&self, name: &Name, client: &Client) {
        self.buckets().pop(&Bucket::Passwords(client.address, name.key()));
    }

    /// The error is how long to wait.
    fn charge(&self, bucket: Bucket, allowance: Allowance) -> Result<(), Duration> {
        let mut buckets = self.buckets();
        let limiter = buckets.get_or_insert(bucket, || RateLimiter::direct(allowance.quota()));
        limiter.check().map_err(|denied| denied.wait_time_from(limiter.clock().now()))
    }

    fn buckets(&self) -> MutexGuard<'_, LruCache<Bucket, DefaultDirectRateLimiter>> {
        self.buckets.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn refusal(what: std::fmt::Arguments, wait: Duration) -> Problem {
    let seconds = wait.as_secs() + 1;
    let plural = if seconds == 1 { "" } else { "s" };
    let detail = format!("there have been too many {what}; try again in {seconds} second{plural}");
    Problem::new(StatusCode::TOO_MANY_REQUESTS, detail).retry_after(Duration::from_secs(seconds))
}

#[cfg(test)]
mod tests {
    use std::net::{IpAddr, Ipv4Addr};

    use super::*;

    #[test]
    fn a_flood_of_addresses_takes_bounded_memory() {
        let rates = Rates::new(1);
        for number in 0..110_000 {
            let address = IpAddr::from(Ipv4Addr::from_bits(number)).into();
            rates.charge_address(Action::Code, &Client { address, uses_https: false, is_local: false }).unwrap();
        }
        assert_eq!(rates.buckets().len(), 100_000);
    }
}
