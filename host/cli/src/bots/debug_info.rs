//! Lines for backtraces, from a module's DWARF. Only the command line reads it, so no server parses a stranger's.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use addr2line::gimli::{self, Dwarf, EndianSlice, LittleEndian};
use addr2line::{Context, Location};
use fuelpit_sandbox::{Address, SourceFrame, SourceMap};
use wasm_encoder::{Module, RawSection};
use wasmparser::{BinaryReaderError, Parser, Payload};

const SECTION_PREFIX: &str = ".debug_";
/// Rust's standard library was built in these folders, which no author has.
const FOREIGN_FOLDERS: [&str; 2] = ["/rustc/", "/rust/deps/"];

type Reader<'a> = EndianSlice<'a, LittleEndian>;

#[derive(Default)]
pub(super) struct DebugInfo {
    sections: BTreeMap<String, Vec<u8>>,
    imported_functions: usize,
    /// Where each function's body starts in the code section, which is what DWARF's addresses count from.
    bodies: Vec<usize>,
    /// Paths are shown from here.
    working_folder: PathBuf,
}

impl DebugInfo {
    pub(super) fn of(module: &[u8]) -> Option<Self> {
        let mut info = Self { working_folder: std::env::current_dir().unwrap_or_default(), ..Self::default() };
        let mut code_start = 0;
        for payload in Parser::new(0).parse_all(module) {
            match payload.ok()? {
                // Admission lets a bot import nothing but functions.
                Payload::ImportSection(imports) => info.imported_functions = imports.into_imports().count(),
                Payload::CodeSectionStart { range, .. } => code_start = range.start,
                Payload::CodeSectionEntry(body) => info.bodies.push(body.range().start - code_start),
                Payload::CustomSection(section) if section.name().starts_with(SECTION_PREFIX) => {
                    info.sections.insert(section.name().to_owned(), section.data().to_vec());
                }
                _ => {}
            }
        }
        (!info.sections.is_empty()).then_some(info)
    }

    fn context(&self) -> gimli::Result<Context<Reader<'_>>> {
        let section = |name| self.sections.get(name).map_or(&[][..], Vec::as_slice);
        Context::from_dwarf(Dwarf::load(|id| gimli::Result::Ok(Reader::new(section(id.name()), LittleEndian)))?)
    }

    fn frames(&self, context: &Context<Reader>, Address { function, offset }: Address) -> Option<Vec<SourceFrame>> {
        let body = self.bodies.get((function as usize).checked_sub(self.imported_functions)?)?;
        let mut found = context.find_frames((body + offset) as u64).skip_all_loads().ok()?;
        let mut frames = Vec::new();
        while let Some(frame) = found.next().ok()? {
            let inlined = frame.function.and_then(|name| Some(name.raw_name().ok()?.into_owned()));
            frames.push(SourceFrame { inlined, place: frame.location.and_then(|location| self.place(&location)) });
        }
        // Inlined iterators and the like would bury the author's own calls.
        let outermost = SourceFrame { inlined: None, ..frames.pop()? };
        frames.retain(|frame| frame.inlined.is_some() && frame.place.is_some());
        frames.push(outermost);
        Some(frames)
    }

    fn place(&self, location: &Location) -> Option<String> {
        let file = location.file.filter(|file| !FOREIGN_FOLDERS.iter().any(|folder| file.starts_with(folder)))?;
        let file = Path::new(file);
        let file: PathBuf = file.strip_prefix(&self.working_folder).unwrap_or(file).components().collect();
        // An optimiser leaves no line where it has merged the code of several.
        let line = location.line.map(|line| format!(":{line}")).unwrap_or_default();
        Some(format!("{}{line}", file.display()))
    }
}

impl SourceMap for DebugInfo {
    fn locate(&self, addresses: &[Address]) -> Vec<Vec<SourceFrame>> {
        let Ok(context) = self.context() else { return Vec::new() };
        addresses.iter().map(|&address| self.frames(&context, address).unwrap_or_default()).collect()
    }
}

/// DWARF is most of a module, and names the author's folders. Without it the code, and so the fuel, is the same.
pub(crate) fn strip(module: &[u8]) -> Result<Vec<u8>, BinaryReaderError> {
    let mut stripped = Module::new();
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::CustomSection(section) if section.name().starts_with(SECTION_PREFIX) => {}
            other => {
                if let Some((id, data)) = other.as_section().and_then(|(id, range)| Some((id, module.get(range)?))) {
                    stripped.section(&RawSection { id, data });
                }
            }
        }
    }
    Ok(stripped.finish())
}
