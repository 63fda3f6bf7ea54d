//! Decodes a library's types, constants, globals and resources into the linked module, sharing what libraries share.

use base::{Span, error, limits};
use ir::{FunctionId, Global, GlobalId, Module, Origin, Resource, ResourceId, Scalar, Struct, Ty, Value};

use crate::merge::Linker;
use crate::wire::{Input, Plain, Wire};
use crate::{Item, Writer};

/// The first byte of a type or a constant.
pub mod tag {
    pub const VOID: u8 = 0;
    pub const NUMERIC: u8 = 1;
    pub const ARRAY: u8 = 2;
    pub const POINTER: u8 = 3;
    pub const OBJECT: u8 = 4;
    pub const STRUCT: u8 = 5;
    pub const SCALAR: u8 = 6;
    pub const COMPOSITE: u8 = 7;
    pub const ZERO: u8 = 8;
    pub const UNDEF: u8 = 9;
    pub const GLOBAL: u8 = 10;
    pub const RESOURCES: u8 = 11;
}

/// What an item has become in the linked module.
#[derive(Clone, Copy)]
pub enum Made {
    Nothing,
    Type(Ty),
    Constant(Value),
    Global(GlobalId),
    Resource(ResourceId),
    Function(FunctionId),
}

/// Reads one item. `None` means that the library is damaged, unless the linker holds another error.
pub struct Reader<'l, 'a> {
    pub linker: &'l mut Linker<'a>,
    pub library: usize,
    pub input: Input<'a>,
    /// Items and regions inside one another.
    pub depth: u32,
}

macro_rules! references {
    ($($ty:ident $put:ident $variant:ident $make:ident;)*) => {$(
        impl Wire for $ty {
            #[inline]
            fn put(&self, writer: &mut Writer, module: &Module) {
                writer.$put(module, *self);
            }

            #[inline]
            fn take(reader: &mut Reader) -> Option<Self> {
                let item = Item::read(&mut reader.input)?;
                let made = reader.made(item, |it| it.$make().map(Made::$variant))?;
                if let Made::$variant(made) = made { Some(made) } else { None }
            }
        }
    )*};
}

references! {
    Ty put_type Type ty;
    GlobalId put_global Global global;
    ResourceId put_resource Resource resource;
}

impl Wire for FunctionId {
    fn put(&self, writer: &mut Writer, module: &Module) {
        writer.put_callee(module, *self);
    }

    fn take(reader: &mut Reader) -> Option<Self> {
        let item = Item::read(&mut reader.input)?;
        match item == reader.linker.libraries[reader.library].contents.initializer {
            true => Some(crate::INITIALIZER),
            false => reader.linker.function(reader.library, item),
        }
    }
}

impl Wire for Value {
    #[inline]
    fn put(&self, writer: &mut Writer, module: &Module) {
        writer.put_value(module, *self);
    }

    #[inline]
    fn take(reader: &mut Reader) -> Option<Self> {
        let number = reader.input.number()?;
        let (index, locals) = (Item::try_from(number >> 1).ok()?, &reader.linker.locals);
        match number {
            0 => Some(Value::NONE),
            _ if number & 1 == 0 => locals.get(locals.len().checked_sub(index as usize)?).copied(),
            _ => match reader.made(index, |it| it.constant().map(Made::Constant))? {
                Made::Constant(value) => Some(value),
                _ => None,
            },
        }
    }
}

impl<'a> Linker<'a> {
    pub fn reader(&mut self, library: usize, item: Item) -> Option<Reader<'_, 'a>> {
        let input = Input(self.libraries[library].items.get(item as usize)?);
        self.last_read = library;
        Some(Reader { linker: self, library, input, depth: 0 })
    }
}

impl Reader<'_, '_> {
    #[inline]
    pub fn take<T: Wire>(&mut self) -> Option<T> {
        T::take(self)
    }

    #[inline]
    pub fn made(&mut self, item: Item, make: fn(&mut Reader) -> Option<Made>) -> Option<Made> {
        match *self.linker.made[self.library].get(item as usize)? {
            Made::Nothing if self.depth < limits::INLINED_DEPTH => {
                let (library, depth) = (self.library, self.depth + 1);
                let made = make(&mut Reader { depth, ..self.linker.reader(library, item)? })?;
                self.linker.made[library][item as usize] = made;
                Some(made)
            }
            made => Some(made),
        }
    }

    fn ty(&mut self) -> Option<Ty> {
        Some(match self.take()? {
            tag::VOID => Ty::VOID,
            tag::NUMERIC => {
                let (scalar, (rows, columns)): (Scalar, (u32, u32)) = self.take()?;
                (rows <= 4 && (1..1 << 12).contains(&columns)).then(|| Ty::matrix(scalar, rows, columns))?
            }
            tag::ARRAY => self.take().map(|(element, len)| self.linker.module.types.array(element, len))?,
            tag::POINTER => self.take::<Ty>()?.pointer(),
            tag::OBJECT => self.take().map(|object| self.linker.module.types.object(object))?,
            tag::STRUCT => self.take().map(|(definition, symbol)| self.linker.structure(definition, symbol))?,
            _ => return None,
        })
    }

    fn constant(&mut self) -> Option<Value> {
        match self.take()? {
            tag::SCALAR => self.take().map(|(scalar, bits)| self.linker.module.constant(scalar, bits)),
            tag::COMPOSITE => self.take().map(|(ty, all): (Ty, Vec<Value>)| self.linker.module.composite(ty, &all)),
            tag::ZERO => self.take().map(|ty| self.linker.module.zero(ty)),
            tag::UNDEF => self.take().map(|ty| self.linker.module.undef(ty)),
            tag::GLOBAL => self.take().map(|id| self.linker.module.global_pointer(id)),
            tag::RESOURCES => self.used_resource().map(|id| self.linker.module.resource_pointer(id)),
            _ => None,
        }
    }

    /// Only group-shared variables that are not static have a symbol, and so are one in all libraries.
    fn global(&mut self) -> Option<GlobalId> {
        let (global, symbol): (Global, Option<String>) = self.take()?;
        let Linker { module, shared_globals, .. } = &mut *self.linker;
        let Some(symbol) = symbol else { return Some(module.globals.push(global)) };
        let id = *shared_globals
            .entry(qualified_name(&symbol).to_owned())
            .or_insert_with(|| module.globals.push(global.clone()));
        if module.globals[id].ty != global.ty {
            return self.linker.fail(error!(Link, Span::NONE, "the libraries give '{}' two types", global.name));
        }
        module.symbols.globals.insert(id, symbol);
        Some(id)
    }

    /// Namesakes that differ are kept apart, and are an error only if the code uses both.
    pub fn resource(&mut self) -> Option<ResourceId> {
        let (resource, symbol): (Resource, Option<String>) = self.take()?;
        let Linker { module, resources, .. } = &mut *self.linker;
        let namesakes =
            resources.entry(symbol.as_deref().map_or(&*resource.name, qualified_name).to_owned()).or_default();
        let agrees = |&&(id, library): &&(ResourceId, usize)| {
            let (a, b) = (&module.resources[id], &resource);
            let shape = |it: &Resource| (it.ty, it.origin, it.is_coherent, it.is_reorder_coherent);
            let is_placed_apart = a
                .register
                .zip(b.register)
                .is_some_and(|it| it.0 != it.1 || a.space.unwrap_or(0) != b.space.unwrap_or(0));
            library != self.library && shape(a) == shape(b) && !is_placed_apart
        };
        let Some(&(id, _)) = namesakes.iter().find(agrees) else {
            let id = module.resources.push(resource);
            namesakes.push((id, self.library));
            module.symbols.resources.extend(symbol.map(|symbol| (id, symbol)));
            return Some(id);
        };
        let known = &mut module.resources[id];
        if known.register.is_none() {
            (known.register, known.space) = (resource.register, resource.space.or(known.space));
        }
        Some(id)
    }

    pub fn used_resource(&mut self) -> Option<ResourceId> {
        let id: ResourceId = self.take()?;
        self.linker.is_used[id] = self.linker.module.resources[id].origin != Origin::Heap;
        Some(id)
    }
}

/// A variable's symbol without its type.
fn qualified_name(symbol: &str) -> &str {
    symbol.split_once("@@3").map_or(symbol, |it| it.0)
}

impl Linker<'_> {
    /// Equal structs are one type, whichever library declares them.
    pub fn structure(&mut self, definition: Struct, symbol: Option<String>) -> Ty {
        let (module, namesakes) = (&mut self.module, self.structs.entry(definition.name.clone()).or_default());
        namesakes.iter().copied().find(|&ty| module.types.as_struct(ty) == Some(&definition)).unwrap_or_else(|| {
            let ty = module.types.add_struct(definition);
            module.symbols.structs.extend(symbol.map(|symbol| (ty, symbol)));
            namesakes.push(ty);
            ty
        })
    }
}
