//! Serves the embedded manual, so that a classroom needs no internet.

use std::iter;

use askama::Template;
use axum::extract::Path;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use pulldown_cmark::{Alignment, Event, HeadingLevel, Options, Parser, Tag};

use super::render;
use crate::problem::{Problem, Result};
use crate::store::User;

const FRONT_PAGE: &str = "README.md";

pub(super) struct Doc {
    pub(super) title: &'static str,
    /// Without the title. It is our own text, so the templates do not escape it.
    pub(super) html: String,
    sections: Vec<Section>,
}

/// A heading of the second level.
struct Section {
    anchor: String,
    title: String,
}

impl Doc {
    /// `path` is relative to `docs`.
    pub(super) fn open(path: &str) -> Result<Self> {
        let (title, body) = title_and_body(path).ok_or_else(|| Problem::not_found("the manual has no such page"))?;
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];

        let mut sections = Vec::new();
        let events = Parser::new_ext(body, Options::ENABLE_TABLES).into_offset_iter().map(|(mut event, source)| {
            match &mut event {
                Event::Start(Tag::Heading { level, id, .. }) => {
                    let title = body[source].trim_start_matches('#').trim().replace('`', "");
                    *id = Some(anchor(&title).into());
                    if *level == HeadingLevel::H2 {
                        sections.push(Section { anchor: anchor(&title), title });
                    }
                }
                // Alignment is written as inline styles, which the Content-Security-Policy forbids.
                Event::Start(Tag::Table(columns)) => columns.fill(Alignment::None),
                // A game's page shows its rules at another address, where relative links would break.
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. })
                    if !dest_url.starts_with('#') && !dest_url.contains("://") =>
                {
                    let from_docs =
                        dest_url.strip_prefix("../").map_or_else(|| format!("{folder}{dest_url}"), str::to_owned);
                    *dest_url = format!("/docs/{from_docs}").into();
                }
                _ => {}
            }
            event
        });
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, events);
        // What may scroll sideways has to be within a keyboard's reach, and a blank heading would name nothing.
        let html = html
            .replace("<pre>", "<pre tabindex=\"0\">")
            .replace("<table>", "<table tabindex=\"0\">")
            .replace("<th></th>", "<td></td>");
        Ok(Self { title, html, sections })
    }
}

fn title_and_body(path: &str) -> Option<(&'static str, &'static str)> {
    str::from_utf8(fuelpit_assets::file(&format!("docs/{path}"))?).ok()?.strip_prefix("# ")?.split_once('\n')
}

/// Its path and title. The manual reads in the order of the front page's links.
fn page_after(path: &str) -> Option<(String, &'static str)> {
    let links = Parser::new(title_and_body(FRONT_PAGE)?.1).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => Some(dest_url.into_string()),
        _ => None,
    });
    let next = iter::once(FRONT_PAGE.to_owned()).chain(links).skip_while(|page| page != path).nth(1)?;
    title_and_body(&next).map(|(title, _)| (next, title))
}

/// `The fuel clock` becomes `the-fuel-clock`, as on the sites that host git repositories.
fn anchor(heading: &str) -> String {
    let words = heading.to_lowercase().replace(' ', "-");
    words.chars().filter(|&character| character.is_alphanumeric() || character == '-').collect()
}

#[derive(Template)]
#[template(path = "doc.html")]
struct DocPage {
    user: Option<User>,
    doc: Doc,
    is_front_page: bool,
    next: Option<(String, &'static str)>,
}

pub(crate) async fn doc(user: Option<User>, Path(path): Path<String>, headers: HeaderMap) -> Result<Response> {
    if !path.ends_with(".md") {
        return Ok(crate::statics::embedded(&format!("docs/{path}"), &headers));
    }
    let page = DocPage { user, doc: Doc::open(&path)?, is_front_page: path == FRONT_PAGE, next: page_after(&path) };
    Ok(render(&page)?.into_response())
}
