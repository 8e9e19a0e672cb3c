//! Reads XML into a tree of tags that know their lines.

use std::fmt::Display;

use fuelpit_core::SettingsError;
use fuelpit_core::text::{quoted, suggestion};
use quick_xml::errors::IllFormedError;
use quick_xml::escape::unescape;
use quick_xml::events::attributes::AttrError;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Error, Reader, XmlVersion};

use super::KEY;

/// A book is five tags deep. The limit keeps the tree shallow enough to drop.
const MAX_DEPTH: usize = 32;
const MAX_ATTRIBUTES: usize = 32;

pub(super) type Result<T> = std::result::Result<T, SettingsError>;

#[derive(Default)]
pub(super) struct Tag {
    name: String,
    pub(super) line: usize,
    attributes: Vec<Attribute>,
    children: Vec<Tag>,
    text: String,
    /// Where the text begins, unless it is all white space.
    text_line: Option<usize>,
}

struct Attribute {
    key: String,
    value: String,
    line: usize,
}

/// Returns a nameless tag that holds the whole document.
pub(super) fn parse(text: &str) -> Result<Tag> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let line_starts: Vec<u64> = text.match_indices('\n').map(|(offset, _)| offset as u64 + 1).collect();
    let line_at = |offset: u64| 1 + line_starts.partition_point(|&start| start <= offset);

    let mut parents = Vec::new();
    let mut tag = Tag { line: 1, ..Tag::default() };
    loop {
        let line = line_at(reader.buffer_position());
        match reader.read_event().map_err(|error| tag.malformed(line_at(reader.error_position()), &error))? {
            Event::Start(_) if parents.len() == MAX_DEPTH => return Err(mistake(line, "tags are nested too deeply")),
            Event::Start(start) => parents.push(std::mem::replace(&mut tag, Tag::open(&start, line)?)),
            Event::End(_) => {
                let parent = parents.pop().expect("the reader refuses an end tag that has no start");
                let child = std::mem::replace(&mut tag, parent);
                tag.children.push(child);
            }
            Event::Text(text) => tag.add_text(&text, line),
            Event::CData(text) => tag.add_text(&text, line),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", &*name);
                tag.add_text(&unescape(&reference).map_err(|error| tag.malformed(line, &error.into()))?, line);
            }
            // It would silently swallow every spell up to the end of the next comment.
            Event::Comment(comment) if comment.contains("<!--") => {
                return Err(mistake(line, "this comment needs its --> before the next one starts"));
            }
            Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_) | Event::Empty(_) => {}
            Event::Eof if parents.is_empty() => return Ok(tag),
            Event::Eof => return Err(tag.mistake(format_args!("the tag {} is never closed", quoted(&tag.name)))),
        }
    }
}

fn mistake(line: usize, problem: impl Display) -> SettingsError {
    SettingsError::InFile { key: KEY, line, problem: problem.to_string() }
}

impl Tag {
    fn open(start: &BytesStart, line: usize) -> Result<Self> {
        let mut tag = Self { name: start.name().into_inner().to_owned(), line, ..Self::default() };
        for attribute in start.attributes() {
            let attribute = attribute.map_err(|error| tag.malformed(line, &error.into()))?;
            let value =
                attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| tag.malformed(line, &error))?;
            if tag.attributes.len() == MAX_ATTRIBUTES {
                return Err(tag.mistake(format_args!("a tag can have at most {MAX_ATTRIBUTES} attributes")));
            }
            // The key is a slice of the tag's text.
            let key = attribute.key.into_inner();
            let line = line + start[..key.as_ptr().addr() - start.as_ptr().addr()].matches('\n').count();
            tag.attributes.push(Attribute { key: key.to_owned(), value: value.trim().to_owned(), line });
        }
        Ok(tag)
    }

    fn add_text(&mut self, text: &str, line: usize) {
        if let Some(start) = text.find(|character: char| !character.is_whitespace()) {
            self.text_line.get_or_insert(line + text[..start].matches('\n').count());
        }
        self.text.push_str(text);
    }

    /// Puts an error that was met inside this tag into plain words.
    fn malformed(&self, line: usize, error: &Error) -> SettingsError {
        let name = quoted(&self.name);
        let problem = match error {
            Error::IllFormed(IllFormedError::MismatchedEndTag { found, .. }) => {
                format!("this closes {}, but the tag {name} from line {} is still open", quoted(found), self.line)
            }
            Error::IllFormed(IllFormedError::UnmatchedEndTag(found)) => {
                format!("this closes {}, which is not open", quoted(found))
            }
            Error::InvalidAttr(AttrError::Duplicated(..)) => format!("the tag {name} has the same attribute twice"),
            Error::InvalidAttr(_) => {
                format!(r#"the attributes of the tag {name} must be written name="value", in straight quotes"#)
            }
            Error::Escape(_) | Error::IllFormed(IllFormedError::UnclosedReference) => {
                "an & must be written as &amp;".to_owned()
            }
            Error::Syntax(error) => error.to_string(),
            other => format!("this is not valid XML: {}", quoted(&other.to_string())),
        };
        mistake(line, problem)
    }

    pub(super) fn mistake(&self, problem: impl Display) -> SettingsError {
        mistake(self.line, problem)
    }

    /// Checks that it holds nothing but tags of these names.
    pub(super) fn allow(&self, allowed: &[&str]) -> Result<()> {
        let expected = || match allowed {
            [] => format!("the end of <{}>", self.name),
            _ => allowed.iter().map(|name| format!("<{name}>")).collect::<Vec<_>>().join(" or "),
        };
        if let Some(line) = self.text_line {
            let text = self.text.trim().lines().next().unwrap_or_default().trim_end();
            return Err(mistake(line, format_args!("expected {}, not the text {}", expected(), quoted(text))));
        }
        match self.children.iter().find(|child| !allowed.contains(&child.name.as_str())) {
            Some(child) => {
                let hint = suggestion(&child.name, allowed.iter().copied());
                Err(child.mistake(format_args!("expected {}, not the tag {}{hint}", expected(), quoted(&child.name))))
            }
            None => Ok(()),
        }
    }

    pub(super) fn children(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The `item` tags in all of its `list` tags, which may hold nothing else.
    pub(super) fn items<'a>(&'a self, list: &'a str, item: &'a str) -> Result<Vec<&'a Self>> {
        self.children(list).try_for_each(|list| list.allow(&[item]))?;
        Ok(self.children(list).flat_map(|list| list.children(item)).collect())
    }

    /// The text of a tag that holds no other tags.
    pub(super) fn text(&self) -> Result<&str> {
        match self.children.first() {
            Some(child) => Err(child.mistake(format_args!("expected a name, not the tag {}", quoted(&child.name)))),
            None => Ok(self.text.trim()),
        }
    }

    pub(super) fn attribute(&self, key: &str) -> Result<&str> {
        self.find(key).map(|attribute| attribute.value.as_str()).ok_or_else(|| {
            let misspelt = self.attributes.iter().find(|other| !suggestion(&other.key, [key]).is_empty());
            let instead = misspelt.map_or_else(String::new, |other| format!(", not {}", quoted(&other.key)));
            self.mistake(format_args!("<{}> needs the attribute {key}{instead}", self.name))
        })
    }

    /// For an attribute that would be ignored, though its writer surely meant something by it.
    pub(super) fn forbid(&self, key: &str, advice: impl Display) -> Result<()> {
        self.find(key).map_or(Ok(()), |attribute| Err(mistake(attribute.line, advice)))
    }

    /// A tag may spread its attributes over several lines.
    pub(super) fn mistake_in(&self, key: &str, problem: impl Display) -> SettingsError {
        mistake(self.find(key).map_or(self.line, |attribute| attribute.line), problem)
    }

    fn find(&self, key: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.key == key)
    }
}
