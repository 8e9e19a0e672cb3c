use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::problem::{Problem, Result};
use crate::store::Window;

const USUAL_LIMIT: u32 = 50;
const LARGEST_LIMIT: u32 = 200;

#[derive(Clone, Copy, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Paging {
    /// The `next` of the page before.
    before: Option<i64>,
    /// From 1 to 200; 50 if absent.
    limit: Option<u32>,
}

/// Part of a list, which is newest first unless it is ranked.
#[derive(Serialize, ToSchema)]
pub(crate) struct Page<T> {
    pub(crate) items: Vec<T>,
    /// Pass it as `before` to get the next page. Null on the last one.
    pub(crate) next: Option<i64>,
}

impl Paging {
    /// One row more than the page holds, to learn whether another follows.
    pub(crate) fn window(self) -> Result<Window> {
        match self.limit.unwrap_or(USUAL_LIMIT) {
            limit @ 1..=LARGEST_LIMIT => Ok(Window { before: self.before.unwrap_or(i64::MAX), limit: limit + 1 }),
            other => Err(Problem::invalid(format!("limit must be from 1 to {LARGEST_LIMIT}, not {other}"))),
        }
    }

    /// In a ranked list, `before` counts the rows that earlier pages have shown.
    pub(crate) fn skip(self) -> i64 {
        self.before.unwrap_or(0).max(0)
    }

    pub(crate) fn ranked_page<T>(self, items: Vec<T>) -> Page<T> {
        self.page(items, |_| self.skip() + i64::from(self.limit.unwrap_or(USUAL_LIMIT)))
    }

    pub(crate) fn page<T>(self, mut items: Vec<T>, id: impl Fn(&T) -> i64) -> Page<T> {
        let limit = self.limit.unwrap_or(USUAL_LIMIT) as usize;
        let has_more = items.len() > limit;
        items.truncate(limit);
        Page { next: items.last().filter(|_| has_more).map(id), items }
    }
}
