//! The pages of competitions. `www/static/live.js` keeps their `data-live` parts up to date.

mod chart;
mod entrant;
mod form;
mod joining;
mod list;
mod manage;
mod overview;
mod tournament;
mod words;

pub(crate) use self::entrant::entrant;
pub(crate) use self::form::{edit, new};
pub(crate) use self::joining::{invite, join};
pub(crate) use self::list::{competitions, matches};
pub(crate) use self::manage::manage;
pub(crate) use self::overview::{overview, setting_file};
pub(crate) use self::tournament::{projector, tournament};
use crate::store::Window;

/// As many tournaments, flags or versions as a page shows. The API has the rest.
const LISTED: Window = Window::newest(50);
