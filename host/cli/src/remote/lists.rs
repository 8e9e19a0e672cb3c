//! Follows one of the API's lists from page to page.

use anyhow::Result;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Client;

/// The most that the API gives at once.
const PAGE: usize = 200;

/// A key of the query, and its value.
pub(crate) type Filter = (&'static str, String);

#[derive(Deserialize)]
struct Page<T> {
    items: Vec<T>,
    next: Option<i64>,
}

impl Client {
    /// The newest items that are wanted: at least `limit`, if there are that many.
    pub(crate) fn list<T: DeserializeOwned>(
        &self,
        path: &str,
        mut query: Vec<Filter>,
        limit: usize,
        is_wanted: impl Fn(&T) -> bool,
    ) -> Result<Vec<T>> {
        query.push(("limit", PAGE.to_string()));
        let (mut items, mut before) = (Vec::new(), i64::MAX);
        while items.len() < limit {
            let page: Page<T> = self.get(path, &[&query[..], &[("before", before.to_string())]].concat())?;
            items.extend(page.items.into_iter().filter(&is_wanted));
            match page.next {
                Some(next) if next < before => before = next,
                Some(_) => return Err(self.not_an_arena()),
                None => break,
            }
        }
        Ok(items)
    }
}
