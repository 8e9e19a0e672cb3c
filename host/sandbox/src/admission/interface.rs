//! Checks a valid module's imports, exports and `fuelpit` section against the ABI.

use wasmtime::wasmparser::{Export, ExternalKind, FuncType, Import, Payload, TypeRef, ValType};

use super::{Manifest, Rejection, Style, printable};
use crate::imports::Imports;

const ABI_VERSION: u32 = 1;

#[derive(Default)]
pub(super) struct Interface {
    types: Vec<FuncType>,
    /// An index in `types` for each function, imports first.
    functions: Vec<u32>,
    exports_memory: bool,
    style: Option<Style>,
    exports_start: bool,
    start: Option<u32>,
    rules: Option<String>,
}

impl Interface {
    pub(super) fn read(&mut self, payload: Payload, provided: &Imports) -> Result<(), Rejection> {
        match payload {
            Payload::TypeSection(types) => self.types = types.into_iter_err_on_gc_types().collect::<Result<_, _>>()?,
            Payload::ImportSection(imports) => {
                imports.into_imports().try_for_each(|import| self.read_import(&import?, provided))?
            }
            Payload::FunctionSection(functions) => {
                self.functions.extend(functions.into_iter().collect::<Result<Vec<_>, _>>()?)
            }
            Payload::ExportSection(exports) => exports.into_iter().try_for_each(|export| self.read_export(&export?))?,
            Payload::StartSection { func, .. } => self.start = Some(func),
            Payload::CustomSection(section) if section.name() == "fuelpit" => {
                self.rules = Some(read_section(section.data())?)
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn into_manifest(self) -> Result<Manifest, Rejection> {
        // Some toolchains export `_start` whether or not it does anything.
        match self.style.or(self.exports_start.then_some(Style::Program)) {
            None => Err(Rejection::NoEntry),
            Some(_) if !self.exports_memory => Err(Rejection::NoMemory),
            Some(Style::Packed) if self.rules.is_none() => Err(Rejection::NoSection),
            Some(style) => Ok(Manifest { style, start: self.start, rules: self.rules }),
        }
    }

    fn read_import(&mut self, import: &Import, provided: &Imports) -> Result<(), Rejection> {
        let item = printable(&format!("{}.{}", import.module, import.name));
        let expected = provided.signature(import.module, import.name).map(|ty| spell(ty.params(), ty.results()));
        match (import.ty, expected) {
            (TypeRef::Memory(_), _) => Err(Rejection::ImportedMemory),
            (TypeRef::Func(index), Some(expected)) => {
                self.functions.push(index);
                check_signature(item, Some(&self.types[index as usize]), &expected)
            }
            (_, Some(expected)) => check_signature(item, None, &expected),
            (_, None) => Err(Rejection::UnknownImport(item)),
        }
    }

    fn read_export(&mut self, export: &Export) -> Result<(), Rejection> {
        let signature =
            (export.kind == ExternalKind::Func).then(|| &self.types[self.functions[export.index as usize] as usize]);
        let item = || format!("`{}`", export.name);
        if let Some(style) = [Style::Json, Style::Packed].into_iter().find(|style| style.export() == export.name) {
            check_signature(item(), signature, &spell([ValType::I32], []))?;
            if self.style.replace(style).is_some() {
                return Err(Rejection::TwoEntries);
            }
        } else if export.name == "_initialize" || export.name == "_start" {
            check_signature(item(), signature, &spell::<ValType>([], []))?;
            self.exports_start |= export.name == "_start";
        } else if export.name == "memory" {
            self.exports_memory = export.kind == ExternalKind::Memory;
        }
        Ok(())
    }
}

fn spell<T: ToString>(parameters: impl IntoIterator<Item = T>, results: impl IntoIterator<Item = T>) -> String {
    let list = |types: Vec<T>| types.iter().map(T::to_string).collect::<Vec<_>>().join(", ");
    let (parameters, results) = (list(Vec::from_iter(parameters)), list(Vec::from_iter(results)));
    if results.is_empty() { format!("fn({parameters})") } else { format!("fn({parameters}) -> {results}") }
}

fn check_signature(item: String, found: Option<&FuncType>, expected: &str) -> Result<(), Rejection> {
    let found = found
        .map_or_else(|| "something other than a function".to_owned(), |found| spell(found.params(), found.results()));
    if found == expected { Ok(()) } else { Err(Rejection::Signature { item, found, expected: expected.to_owned() }) }
}

/// Returns the rules that the section names. Keys that we do not know are left for later releases.
fn read_section(data: &[u8]) -> Result<String, Rejection> {
    // A C string brings its terminator along.
    let text = str::from_utf8(data).map_err(|_| Rejection::BadSection)?.trim_end_matches('\0');
    let value =
        |key| text.split_ascii_whitespace().find_map(|pair| pair.strip_prefix(key)).ok_or(Rejection::BadSection);
    match value("abi=")?.parse() {
        Ok(ABI_VERSION) => value("rules=").map(str::to_owned),
        Ok(other) => Err(Rejection::OtherAbi(other)),
        Err(_) => Err(Rejection::BadSection),
    }
}
