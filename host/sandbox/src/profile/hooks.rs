//! Rewrites a module so that each function reports its start and its end.

use std::collections::BTreeMap;
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode, utils};
use wasm_encoder::{BlockType, CodeSection, EntityType, ImportSection, Module, SectionId, TypeSection, ValType};
use wasmtime::wasmparser::{
    BinaryReaderError, CustomSectionReader, FunctionBody, ImportSectionReader, KnownCustom, Name, Operator, Parser,
    TypeSectionReader, Validator, types::Types,
};

use crate::{HostFault, engine};

pub(super) const MODULE: &str = "fuelpit:profile";
pub(super) const ENTER: &str = "enter";
pub(super) const LEAVE: &str = "leave";
const HOOKS: u32 = 2;

/// A constant and a call. The block and its end are free.
pub(super) const ENTER_FUEL: u64 = 2;
pub(super) const LEAVE_FUEL: u64 = 1;

/// Returns the new module, and the symbols of the old one's functions, which are what the hooks' numbers refer to.
pub(super) fn insert(wasm: &[u8]) -> Result<(Vec<u8>, BTreeMap<u32, String>), HostFault> {
    let rewrite = || -> Result<_, Error> {
        let types = Validator::new_with_features(engine::FEATURES).validate_all(wasm)?;
        let (mut rewriter, mut module) = (Rewriter::new(types), Module::new());
        rewriter.parse_core_module(&mut module, Parser::new(0), wasm)?;
        Ok((module.finish(), rewriter.symbols))
    };
    rewrite().map_err(|error| HostFault::Engine(format!("the module cannot be profiled: {error}")))
}

/// The hooks become the first two functions. Their types, and one for each function's block, follow the module's own.
struct Rewriter {
    types: Types,
    has_imported_hooks: bool,
    /// The old index of the function whose body comes next.
    next_function: u32,
    symbols: BTreeMap<u32, String>,
}

impl Rewriter {
    fn new(types: Types) -> Self {
        Self { types, has_imported_hooks: false, next_function: 0, symbols: BTreeMap::new() }
    }

    fn first_new_type(&self) -> u32 {
        self.types.as_ref().core_type_count_in_module()
    }

    fn import_hooks(&mut self, imports: &mut ImportSection) {
        imports.import(MODULE, ENTER, EntityType::Function(self.first_new_type()));
        imports.import(MODULE, LEAVE, EntityType::Function(self.first_new_type() + 1));
        self.has_imported_hooks = true;
    }

    fn read_symbols(&mut self, section: &CustomSectionReader) -> Result<(), BinaryReaderError> {
        let KnownCustom::Name(names) = section.as_known() else { return Ok(()) };
        for name in names {
            let Name::Function(functions) = name? else { continue };
            for function in functions {
                let function = function?;
                self.symbols.insert(function.index, function.name.to_owned());
            }
        }
        Ok(())
    }
}

impl Reencode for Rewriter {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, Error> {
        Ok(function + HOOKS)
    }

    fn parse_type_section(&mut self, types: &mut TypeSection, section: TypeSectionReader) -> Result<(), Error> {
        utils::parse_type_section(self, types, section)?;
        types.ty().function([ValType::I32], []);
        types.ty().function([], []);
        for function in 0..self.types.as_ref().function_count() {
            let results = self.types[self.types.as_ref().core_function_at(function)].unwrap_func().results().to_vec();
            types.ty().function([], self.val_types(results)?);
        }
        Ok(())
    }

    fn parse_import_section(&mut self, imports: &mut ImportSection, section: ImportSectionReader) -> Result<(), Error> {
        self.import_hooks(imports);
        utils::parse_import_section(self, imports, section)?;
        // Admission lets a bot import nothing but functions.
        self.next_function = imports.len() - HOOKS;
        Ok(())
    }

    fn intersperse_section_hook(
        &mut self,
        module: &mut Module,
        after: Option<SectionId>,
        before: Option<SectionId>,
    ) -> Result<(), Error> {
        if after == Some(SectionId::Type) && before != Some(SectionId::Import) && !self.has_imported_hooks {
            let mut imports = ImportSection::new();
            self.import_hooks(&mut imports);
            module.section(&imports);
        }
        Ok(())
    }

    fn parse_function_body(&mut self, code: &mut CodeSection, body: FunctionBody) -> Result<(), Error> {
        const ENTER_INDEX: u32 = 0;
        const LEAVE_INDEX: u32 = 1;

        let index = self.next_function;
        self.next_function += 1;
        let mut function = self.new_function_with_parsed_locals(&body)?;
        // The block takes the place of the function's own label, so a branch out of the function passes the hook too.
        let block = BlockType::FunctionType(self.first_new_type() + HOOKS + index);
        function.instructions().i32_const(index.cast_signed()).call(ENTER_INDEX).block(block);
        for operator in body.get_operators_reader()? {
            let operator = operator?;
            if matches!(operator, Operator::Return) {
                function.instructions().call(LEAVE_INDEX);
            }
            function.instruction(&self.instruction(operator)?);
        }
        function.instructions().call(LEAVE_INDEX).end();
        code.function(&function);
        Ok(())
    }

    /// None is copied, as their indices and offsets no longer hold.
    fn parse_custom_section(&mut self, _: &mut Module, section: CustomSectionReader) -> Result<(), Error> {
        // Damaged names do not make a module invalid.
        let _ = self.read_symbols(&section);
        Ok(())
    }
}
