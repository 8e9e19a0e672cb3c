//! Links shared libraries into one core module.
//!
//! Each library gets a fixed place in the memory and in the table, so all that it would have looked up at run time
//! becomes a constant. The stack pointer is the only global left.

mod layout;
mod library;
mod refused;

use std::convert::Infallible;

use wasm_encoder::reencode::{self, Reencode, RoundtripReencoder};
use wasm_encoder::{
    CodeSection, ConstExpr, DataSection, ElementSection, Elements, EntityType, ExportKind, ExportSection, Function,
    FunctionSection, GlobalSection, GlobalType, ImportSection, Instruction, MemArg, MemorySection, MemoryType, Module,
    RefType, TableSection, TableType, TypeSection, ValType,
};
use wasmtime::wasmparser::{DataKind, ElementItems, ElementKind, Operator};
use wasmtime::{Result, bail};

use self::layout::{Layout, Made, PAGE_BYTES, Placed, STACK_BYTES};
use self::library::{Library, evaluate};

const EXPORTS: [&str; 2] = ["turn", "backtrace"];

/// Where two libraries define a name, the earlier one wins. With a `snapshot` of the memory of an earlier result, the
/// module starts where that one had got to.
pub(crate) fn link(files: &[Vec<u8>], snapshot: Option<&[u8]>) -> Result<Vec<u8>> {
    let libraries = files.iter().map(|file| Library::parse(file)).collect::<Result<Vec<_>>>()?;
    let layout = Layout::of(&libraries)?;
    let memory = match snapshot {
        Some(memory) => memory,
        None => &first_memory(&layout)?,
    };

    let mut types = TypeSection::new();
    for ty in &layout.types {
        types.ty().func_type(&RoundtripReencoder.func_type(ty.clone())?);
    }
    let mut imports = ImportSection::new();
    for (import, ty) in &layout.host_imports {
        imports.import(import.module, import.name, EntityType::Function(*ty));
    }
    let (functions, code) = functions(&layout, snapshot.is_some())?;
    let slots = u64::from(layout.table_slots());
    let table = TableType {
        element_type: RefType::FUNCREF,
        table64: false,
        minimum: slots,
        maximum: Some(slots),
        shared: false,
    };
    let pages = (memory.len() / PAGE_BYTES as usize) as u64;
    let memory_type =
        MemoryType { minimum: pages, maximum: None, memory64: false, shared: false, page_size_log2: None };
    let stack_pointer = GlobalType { val_type: ValType::I32, mutable: true, shared: false };
    let mut exports = ExportSection::new();
    exports.export("memory", ExportKind::Memory, 0);
    for name in EXPORTS {
        exports.export(name, ExportKind::Func, layout.function(name)?);
    }

    let mut module = Module::new();
    module.section(&types).section(&imports).section(&functions);
    module.section(TableSection::new().table(table)).section(MemorySection::new().memory(memory_type));
    module.section(GlobalSection::new().global(stack_pointer, &address(STACK_BYTES)));
    module.section(&exports).section(&elements(&layout)?).section(&code).section(&data(memory));
    Ok(module.finish())
}

fn address(value: u32) -> ConstExpr {
    ConstExpr::i32_const(value as i32)
}

fn functions(layout: &Layout, is_constructed: bool) -> Result<(FunctionSection, CodeSection)> {
    let (mut functions, mut code) = (FunctionSection::new(), CodeSection::new());
    for placed in &layout.libraries {
        let indices = &placed.functions[placed.library.imported_functions.len()..];
        for ((body, &ty), index) in placed.library.bodies.iter().zip(&placed.library.function_types).zip(indices) {
            functions.function(placed.types[ty as usize]);
            // One of them has 400 kB of code, which is slow to compile.
            if is_constructed && layout.constructors.contains(index) {
                code.function(&make(layout, Made::Trap)?);
            } else {
                Renumbering(placed).parse_function_body(&mut code, body.clone())?;
            }
        }
    }
    for &(made, ty) in &layout.made {
        functions.function(ty);
        code.function(&make(layout, made)?);
    }
    Ok((functions, code))
}

fn make(layout: &Layout, made: Made) -> Result<Function> {
    let mut function = Function::new([]);
    let body = &mut function.instructions();
    match made {
        Made::Trap => body.unreachable(),
        Made::Constructors => layout.constructors.iter().fold(&mut *body, |body, &index| body.call(index)),
        Made::Deallocator { original } => {
            const FRAME_BYTES: i32 = 128;
            body.global_get(0).i32_const(FRAME_BYTES).i32_sub().global_set(0).local_get(0).call(original);
            body.global_get(0).i32_const(FRAME_BYTES).i32_add().global_set(0)
        }
        Made::Refusal { errno } => {
            let word = MemArg { offset: 0, align: 2, memory_index: 0 };
            body.i32_const(layout.address("errno")? as i32).i32_const(errno).i32_store(word).i32_const(-1)
        }
    }
    .end();
    Ok(function)
}

fn elements(layout: &Layout) -> Result<ElementSection> {
    let mut elements = ElementSection::new();
    for placed in &layout.libraries {
        for element in &placed.library.elements {
            let (ElementKind::Active { offset_expr, .. }, ElementItems::Functions(items)) =
                (&element.kind, &element.items)
            else {
                bail!("an element segment is not a list of functions with a place in the table");
            };
            let items = items.clone().into_iter().map(|item| Ok(placed.functions[item? as usize]));
            let offset = address(evaluate(offset_expr, |index| placed.constant(index))?);
            elements.active(None, &offset, Elements::Functions(items.collect::<Result<_>>()?));
        }
    }
    elements.active(None, &address(layout.first_pointer), Elements::Functions((&layout.pointers).into()));
    Ok(elements)
}

fn first_memory(layout: &Layout) -> Result<Vec<u8>> {
    let mut memory = vec![0; layout.address("__heap_end")? as usize];
    for placed in &layout.libraries {
        for segment in &placed.library.data {
            let DataKind::Active { offset_expr, .. } = &segment.kind else { bail!("a data segment is passive") };
            let offset = evaluate(offset_expr, |index| placed.constant(index))? as usize;
            memory[offset..][..segment.data.len()].copy_from_slice(segment.data);
        }
    }
    Ok(memory)
}

/// Every block that is not all zeros, except those of the stack, which is empty between calls.
fn data(memory: &[u8]) -> DataSection {
    let blocks: Vec<&[u8]> = memory[STACK_BYTES as usize..].chunks(4096).collect();
    let is_empty = |block: &[u8]| block == [0; 4096];
    let (mut data, mut offset) = (DataSection::new(), STACK_BYTES);
    for run in blocks.chunk_by(|a, b| is_empty(a) == is_empty(b)) {
        if !is_empty(run[0]) {
            data.active(0, &address(offset), run.concat());
        }
        offset += 4096 * run.len() as u32;
    }
    data
}

/// Rewrites a library's code to use the numbers of the whole module.
struct Renumbering<'a>(&'a Placed<'a>);

impl Reencode for Renumbering<'_> {
    type Error = Infallible;

    fn function_index(&mut self, index: u32) -> Result<u32, reencode::Error> {
        Ok(self.0.functions[index as usize])
    }

    fn type_index(&mut self, index: u32) -> Result<u32, reencode::Error> {
        Ok(self.0.types[index as usize])
    }

    /// Only the stack pointer gets here.
    fn global_index(&mut self, _: u32) -> Result<u32, reencode::Error> {
        Ok(0)
    }

    fn instruction<'a>(&mut self, operator: Operator<'a>) -> Result<Instruction<'a>, reencode::Error> {
        if let Operator::GlobalGet { global_index } = operator
            && let Some(value) = self.0.constant(global_index)
        {
            return Ok(Instruction::I32Const(value as i32));
        }
        reencode::utils::instruction(self, operator)
    }
}
