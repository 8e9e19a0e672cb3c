//! One shared library, as WebAssembly's dynamic linking convention lays it out.

use wasmtime::wasmparser::{
    ConstExpr, Data, Dylink0Subsection, Element, Export, FuncType, FunctionBody, Global, Import, KnownCustom, Operator,
    Parser, Payload, TypeRef,
};
use wasmtime::{Result, bail, ensure};

#[derive(Default)]
pub(super) struct Library<'a> {
    pub(super) memory_bytes: u32,
    pub(super) memory_alignment: u32,
    pub(super) table_slots: u32,
    pub(super) types: Vec<FuncType>,
    /// Each with the index of its type.
    pub(super) imported_functions: Vec<(Import<'a>, u32)>,
    pub(super) imported_globals: Vec<Import<'a>>,
    pub(super) function_types: Vec<u32>,
    pub(super) bodies: Vec<FunctionBody<'a>>,
    pub(super) globals: Vec<Global<'a>>,
    pub(super) exports: Vec<Export<'a>>,
    pub(super) start: Option<u32>,
    pub(super) elements: Vec<Element<'a>>,
    pub(super) data: Vec<Data<'a>>,
}

impl<'a> Library<'a> {
    pub(super) fn parse(file: &'a [u8]) -> Result<Self> {
        let mut library = Self::default();
        Parser::new(0).parse_all(file).try_for_each(|payload| library.read(payload?))?;
        Ok(library)
    }

    fn read(&mut self, payload: Payload<'a>) -> Result<()> {
        match payload {
            Payload::CustomSection(section) => {
                let KnownCustom::Dylink0(subsections) = section.as_known() else { return Ok(()) };
                for subsection in subsections {
                    if let Dylink0Subsection::MemInfo(needs) = subsection? {
                        (self.memory_bytes, self.table_slots) = (needs.memory_size, needs.table_size);
                        self.memory_alignment = needs.memory_alignment;
                    }
                }
            }
            Payload::TypeSection(types) => self.types = types.into_iter_err_on_gc_types().collect::<Result<_, _>>()?,
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    let import = import?;
                    match import.ty {
                        TypeRef::Func(ty) => self.imported_functions.push((import, ty)),
                        TypeRef::Global(_) => self.imported_globals.push(import),
                        _ => {}
                    }
                }
            }
            Payload::FunctionSection(types) => self.function_types = types.into_iter().collect::<Result<_, _>>()?,
            Payload::GlobalSection(globals) => self.globals = globals.into_iter().collect::<Result<_, _>>()?,
            Payload::ExportSection(exports) => self.exports = exports.into_iter().collect::<Result<_, _>>()?,
            Payload::StartSection { func, .. } => self.start = Some(func),
            Payload::ElementSection(elements) => self.elements = elements.into_iter().collect::<Result<_, _>>()?,
            Payload::CodeSectionEntry(body) => self.bodies.push(body),
            Payload::DataSection(data) => self.data = data.into_iter().collect::<Result<_, _>>()?,
            _ => {}
        }
        Ok(())
    }
}

/// A library's constant expressions are all sums of numbers and of globals whose values the linker has chosen.
pub(super) fn evaluate(expression: &ConstExpr, global: impl Fn(u32) -> Option<u32>) -> Result<u32> {
    let mut sum = 0_u32;
    for operator in expression.get_operators_reader() {
        let term = match operator? {
            Operator::I32Const { value } => Some(value as u32),
            Operator::GlobalGet { global_index } => global(global_index),
            Operator::I32Add | Operator::End => Some(0),
            other => bail!("a constant expression holds {other:?}"),
        };
        ensure!(term.is_some(), "a constant expression reads a global that is not constant");
        sum = sum.wrapping_add(term.unwrap_or_default());
    }
    Ok(sum)
}
