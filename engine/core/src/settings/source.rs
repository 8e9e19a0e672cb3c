use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::SettingsError;
use crate::text::quoted;

/// A setting that holds the name of something built in, or else a whole file's text. It never holds a path: the
/// command line reads the file, so that the replay carries it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Source(pub String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content<'a> {
    BuiltIn(&'static str),
    /// Without a byte-order mark, and with `\n` for every line end.
    Text(&'a str),
}

impl Source {
    /// The `format` of its JSON schema, by which the command line knows to look for a file.
    pub const FORMAT: &str = "name-or-file";
    pub const MAX_BYTES: usize = 512 << 10;

    /// Passes the content to `read`. `key` is the setting's own.
    pub fn read<T>(
        &self,
        key: &str,
        built_in: &[&'static str],
        read: impl FnOnce(Content) -> Result<T, SettingsError>,
    ) -> Result<T, SettingsError> {
        let Self(value) = self;
        if let Some(name) = built_in.iter().find(|name| name.eq_ignore_ascii_case(value)) {
            return read(Content::BuiltIn(name));
        }
        if value.len() > Self::MAX_BYTES {
            return Err(SettingsError::invalid(
                key,
                format!("is larger than the limit of {} KiB", Self::MAX_BYTES >> 10),
            ));
        }
        if !value.contains(|character: char| character.is_whitespace() || character == '<') {
            return Err(SettingsError::invalid(
                key,
                format!("must be {} or a file, not {}", built_in.join(", "), quoted(value)),
            ));
        }
        read(Content::Text(&value.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")))
    }
}

impl JsonSchema for Source {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Source".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": Self::FORMAT })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(value: &str) -> Result<String, String> {
        Source(value.into())
            .read("map", &["world", "small"], |content| Ok(format!("{content:?}")))
            .map_err(|error| error.to_string())
    }

    #[test]
    fn a_value_is_a_built_in_name_or_tidied_text() {
        assert_eq!(read("World").unwrap(), r#"BuiltIn("world")"#);
        assert_eq!(read("\u{feff}A B\r\nB A\r").unwrap(), r#"Text("A B\nB A\n")"#);
        assert_eq!(read("wrold").unwrap_err(), "the setting map must be world, small or a file, not 'wrold'");
        assert_eq!(read(&" ".repeat(524_289)).unwrap_err(), "the setting map is larger than the limit of 512 KiB");
    }
}
