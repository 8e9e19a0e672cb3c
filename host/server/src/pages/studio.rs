//! The page where a game is written and played. The browser does all of it.

use askama::Template;

use super::docs::Doc;
use super::{Rendered, render};
use crate::store::User;

#[derive(Template)]
#[template(path = "studio.html")]
struct StudioPage {
    user: Option<User>,
    language: Doc,
}

pub(crate) async fn studio(user: Option<User>) -> Rendered {
    render(&StudioPage { user, language: Doc::open("vgdl-language.md")? })
}
