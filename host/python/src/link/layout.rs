//! Gives every type, function, table slot and piece of data its number in the linked module.

use std::collections::HashMap;

use wasmtime::wasmparser::{ExternalKind, FuncType, Import, ValType};
use wasmtime::{Result, ensure, format_err};

use super::library::{Library, evaluate};
use super::refused;

pub(super) const PAGE_BYTES: u32 = 64 << 10;
/// The stack comes first in memory and grows down, so an overflow traps instead of overwriting data.
pub(super) const STACK_BYTES: u32 = 1 << 20;

/// The modules that the sandbox provides. Any other import is looked for among the libraries' exports.
const HOST_MODULES: [&str; 2] = ["arena", "wasi_snapshot_preview1"];

#[derive(Default)]
pub(super) struct Layout<'a> {
    pub(super) types: Vec<FuncType>,
    /// Functions are numbered in this order: these, the libraries', and those in `made`. Each has its type's index.
    pub(super) host_imports: Vec<(Import<'a>, u32)>,
    pub(super) libraries: Vec<Placed<'a>>,
    pub(super) made: Vec<(Made, u32)>,
    /// What must run once before anything else.
    pub(super) constructors: Vec<u32>,
    /// The functions whose address one library takes from another. They fill the table from `first_pointer` on.
    pub(super) pointers: Vec<u32>,
    pub(super) first_pointer: u32,
    first_made: u32,
    functions: HashMap<&'a str, u32>,
    addresses: HashMap<&'a str, u32>,
}

/// A library, and what each of its own indices stands for.
pub(super) struct Placed<'a> {
    pub(super) library: &'a Library<'a>,
    pub(super) types: Vec<u32>,
    pub(super) functions: Vec<u32>,
    /// `None` is the stack pointer.
    globals: Vec<Option<u32>>,
}

/// A function that the linker writes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Made {
    /// For an import that nothing provides. The C library was built for WASI 0.2, and has over a hundred.
    Trap,
    Refusal {
        errno: i32,
    },
    Constructors,
    /// Calls `_Py_Dealloc` with some stack in use. CPython watches the stack pointer to know when to put off freeing a
    /// long chain of objects, but its deallocators never move it, and would overflow the native stack instead.
    Deallocator {
        original: u32,
    },
}

impl Placed<'_> {
    pub(super) fn constant(&self, global: u32) -> Option<u32> {
        *self.globals.get(global as usize)?
    }
}

impl<'a> Layout<'a> {
    pub(super) fn of(libraries: &'a [Library<'a>]) -> Result<Self> {
        // Slot 0 stays empty, so that calling a null pointer traps.
        let mut layout = Self { first_pointer: 1, ..Self::default() };
        for library in libraries {
            for &(import, ty) in &library.imported_functions {
                if HOST_MODULES.contains(&import.module) {
                    let ty = index_of(&mut layout.types, &library.types[ty as usize]);
                    index_of(&mut layout.host_imports, &(import, ty));
                }
            }
        }
        layout.first_made = layout.host_imports.len() as u32;

        let mut end = STACK_BYTES;
        for library in libraries {
            let base = end.next_multiple_of(1 << library.memory_alignment);
            layout.place(library, base)?;
            end = base + library.memory_bytes;
        }
        let heap = end.next_multiple_of(16);
        layout.addresses.extend([("__stack_low", 0), ("__stack_high", STACK_BYTES), ("__heap_base", heap)]);
        layout.addresses.insert("__heap_end", (heap + PAGE_BYTES).next_multiple_of(PAGE_BYTES));

        let mut placed = std::mem::take(&mut layout.libraries);
        placed.iter_mut().try_for_each(|placed| layout.resolve_imports(placed))?;
        layout.wrap_deallocator(&mut placed)?;
        layout.constructors.extend(placed.iter().filter_map(|it| Some(it.functions[it.library.start? as usize])));
        for name in ["__wasm_apply_data_relocs", "_initialize"] {
            for Placed { library, functions, .. } in &placed {
                let export = library.exports.iter().find(|export| export.name == name);
                layout.constructors.extend(export.map(|export| functions[export.index as usize]));
            }
        }
        Ok(Self { libraries: placed, ..layout })
    }

    pub(super) fn function(&self, name: &str) -> Result<u32> {
        self.functions.get(name).copied().ok_or_else(|| format_err!("no library defines the function {name}"))
    }

    pub(super) fn address(&self, name: &str) -> Result<u32> {
        self.addresses.get(name).copied().ok_or_else(|| format_err!("no library defines the variable {name}"))
    }

    pub(super) fn table_slots(&self) -> u32 {
        self.first_pointer + self.pointers.len() as u32
    }

    /// Numbers what a library defines. What it imports from others is left at 0.
    fn place(&mut self, library: &'a Library<'a>, memory_base: u32) -> Result<()> {
        let types = library.types.iter().map(|ty| index_of(&mut self.types, ty)).collect();
        let own = self.first_made..self.first_made + library.bodies.len() as u32;
        self.first_made = own.end;
        let functions = library.imported_functions.iter().map(|_| 0).chain(own).collect();
        let globals = library.imported_globals.iter().map(|import| match import.name {
            "__stack_pointer" => None,
            "__memory_base" => Some(memory_base),
            "__table_base" => Some(self.first_pointer),
            _ => Some(0),
        });
        let mut placed = Placed { library, types, functions, globals: globals.collect() };
        self.first_pointer += library.table_slots;
        for global in &library.globals {
            ensure!(!global.ty.mutable, "a library has a mutable global, which a snapshot would lose");
            placed.globals.push(Some(evaluate(&global.init_expr, |index| placed.constant(index))?));
        }

        for export in &library.exports {
            match (export.kind, placed.constant(export.index)) {
                (ExternalKind::Func, _) => {
                    self.functions.entry(export.name).or_insert(placed.functions[export.index as usize])
                }
                (ExternalKind::Global, Some(offset)) => {
                    self.addresses.entry(export.name).or_insert(memory_base + offset)
                }
                _ => continue,
            };
        }
        self.libraries.push(placed);
        Ok(())
    }

    fn resolve_imports(&mut self, placed: &mut Placed<'a>) -> Result<()> {
        for (index, &(import, ty)) in placed.functions.iter_mut().zip(&placed.library.imported_functions) {
            *index = self.resolve_function(import, placed.types[ty as usize]);
        }
        for (value, import) in placed.globals.iter_mut().zip(&placed.library.imported_globals) {
            match import.module {
                "GOT.mem" => *value = Some(self.address(import.name)?),
                "GOT.func" => {
                    let function = self.function(import.name)?;
                    *value = Some(self.first_pointer + index_of(&mut self.pointers, &function));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn wrap_deallocator(&mut self, placed: &mut [Placed]) -> Result<()> {
        let original = self.function("_Py_Dealloc")?;
        let ty = index_of(&mut self.types, &FuncType::new([ValType::I32], []));
        let wrapper = self.first_made + index_of(&mut self.made, &(Made::Deallocator { original }, ty));
        let uses = placed.iter_mut().flat_map(|placed| &mut placed.functions).filter(|index| **index == original);
        uses.for_each(|index| *index = wrapper);
        Ok(())
    }

    /// A library stands in for an import from a module other than `env` by exporting `MODULE#NAME`.
    fn resolve_function(&mut self, import: Import, ty: u32) -> u32 {
        if let Some(index) = self.host_imports.iter().position(|known| *known == (import, ty)) {
            return index as u32;
        }
        let name = if import.module == "env" { import.name } else { &format!("{}#{}", import.module, import.name) };
        let made = match (refused::errno_of(name), self.functions.get(name)) {
            (Some(errno), _) => Made::Refusal { errno },
            (None, Some(&index)) => return index,
            (None, None) if name == "run_constructors" => Made::Constructors,
            (None, None) => Made::Trap,
        };
        self.first_made + index_of(&mut self.made, &(made, ty))
    }
}

/// Adds the item if it is new.
fn index_of<T: Clone + PartialEq>(list: &mut Vec<T>, item: &T) -> u32 {
    let index = list.iter().position(|known| known == item).unwrap_or_else(|| {
        list.push(item.clone());
        list.len() - 1
    });
    index as u32
}
