use std::path::Path;

/// What a bot's file is. An upload has no name, so its content decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Or anything that is no bot at all, which the sandbox then names.
    Module,
    Python,
    Zip,
}

/// How source in other languages begins, and Python never does.
const OTHER_SOURCE: [&str; 12] =
    ["#![", "#include", "(module", "//", "/*", ";;", "<", "{", "export ", "fn ", "package ", "use "];

impl Kind {
    pub fn of(file: &[u8]) -> Self {
        let text = file.strip_prefix(b"\xef\xbb\xbf").unwrap_or(file).trim_ascii_start();
        match file {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            // UTF-16, as PowerShell writes it.
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Self::Python,
            _ if text.is_empty() || text[..text.len().min(512)].contains(&0) => Self::Module,
            _ if OTHER_SOURCE.iter().any(|start| text.starts_with(start.as_bytes())) => Self::Module,
            _ => Self::Python,
        }
    }

    /// A name tells Python from other text better than the content can.
    pub(crate) fn of_named(file: &[u8], path: &Path) -> Self {
        let is_named_python = path.extension().map(|extension| extension.eq_ignore_ascii_case("py"));
        match (Self::of(file), is_named_python) {
            (Self::Python, Some(false)) => Self::Module,
            (Self::Module, Some(true)) if !file.is_empty() && !file.starts_with(b"\0asm") => Self::Python,
            (kind, _) => kind,
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Module => "wasm",
            Self::Python => "py",
            Self::Zip => "zip",
        }
    }
}
