//! Makes one module of several libraries.

use base::{Diagnostic, HashMap, Result, Span, Table, bail, error};
use ir::{
    ConstructId, Entry, Function, FunctionId, GlobalId, Module, Op, Profile, ResourceId, Stage, Struct, Ty, Value,
};

use crate::calls::Calls;
use crate::items::{Made, Reader, tag};
use crate::wire::Input;
use crate::{INITIALIZER, Item, Library, Settings, damaged};

pub struct Linked {
    /// As if it were lowered from one source.
    pub module: Module,
    pub settings: Settings,
}

/// A shader is the entry point called `entry`, with all that it calls. A library keeps every entry point and export.
pub fn link(libraries: &[Library], profile: Profile, entry: &str) -> Result<Linked> {
    let mut linker = Linker::new(libraries, profile.stage == Stage::Library);
    if linker.read(profile.stage, entry).is_none() {
        return Err(linker.error.unwrap_or_else(|| damaged(libraries[linker.last_read].name)));
    }
    linker.check_resources()?;
    linker.check_calls()?;
    let settings = linker.settings()?;
    linker.module.types.has_native_16_bit = settings.native_16_bit;
    linker.define_initializer();
    Ok(Linked { module: linker.module, settings })
}

#[derive(Default)]
pub struct Linker<'a> {
    pub libraries: &'a [Library<'a>],
    pub module: Module,
    /// For each item of each library.
    pub made: Vec<Vec<Made>>,
    pub last_read: usize,
    error: Option<Box<Diagnostic>>,
    is_library: bool,

    /// By name.
    pub structs: HashMap<String, Vec<Ty>>,
    pub shared_globals: HashMap<String, GlobalId>,
    /// Each with the first library that has it.
    pub resources: HashMap<String, Vec<(ResourceId, usize)>>,
    pub is_used: Table<ResourceId, bool>,
    /// The struct of `$Globals`, and where the fields of each library's own lie in it.
    pub loose_uniforms: Option<Ty>,
    pub loose_fields: Vec<Vec<usize>>,

    /// By symbol.
    definitions: HashMap<&'a str, Vec<(usize, Item)>>,
    imports: HashMap<String, FunctionId>,
    /// Functions, each with its library and the bytes of its body.
    pending: Vec<(FunctionId, usize, Input<'a>)>,
    owners: Table<FunctionId, usize>,
    /// That of each library whose code is used.
    initializers: Vec<Option<FunctionId>>,
    pub calls: Calls,

    /// The values of the function that is being read, and the instructions and constructs of its open regions.
    pub locals: Vec<Value>,
    pub placed: Vec<Value>,
    pub open: Vec<ConstructId>,
}

impl<'a> Linker<'a> {
    fn new(libraries: &'a [Library<'a>], is_library: bool) -> Self {
        // Lowered code takes about five bytes an instruction, and the optimiser adds its copies.
        let bytes: usize = libraries.iter().flat_map(|it| &it.items).map(|item| item.len()).sum();
        let mut it = Self {
            libraries,
            module: Module::in_storage(ir::Storage::for_instructions((bytes / 2).next_power_of_two().min(1 << 14))),
            made: libraries.iter().map(|it| vec![Made::Nothing; it.items.len()]).collect(),
            is_library,
            loose_fields: vec![Vec::new(); libraries.len()],
            initializers: vec![None; libraries.len()],
            ..Self::default()
        };
        it.module.functions.push(Function::new("initialize_statics", Ty::VOID, Span::NONE));
        for (at, library) in libraries.iter().enumerate() {
            it.module.quirks |= library.contents.quirks;
            for (symbol, item) in &library.contents.exports {
                it.definitions.entry(symbol).or_default().push((at, *item));
            }
        }
        it
    }

    pub fn fail<T>(&mut self, error: Box<Diagnostic>) -> Option<T> {
        self.error = Some(error);
        None
    }

    fn read(&mut self, stage: Stage, entry: &str) -> Option<()> {
        self.merge_loose_uniforms()?;
        self.declare_resources()?;
        if self.is_library {
            self.keep_all()?
        } else {
            self.keep_shader(stage, entry)?
        };
        while let Some((id, library, input)) = self.pending.pop() {
            self.last_read = library;
            Reader { linker: self, library, input, depth: 0 }.body(id)?;
            let contents = &self.libraries[library].contents;
            if self.initializers[library].is_none() {
                self.initializers[library] = Some(self.function(library, contents.initializer)?);
                self.module.has_precise |= contents.has_precise;
                self.module.has_non_uniform |= contents.has_non_uniform;
            }
        }
        Some(())
    }

    /// There is one `$Globals`, with the members of each library's in turn.
    fn merge_loose_uniforms(&mut self) -> Option<()> {
        let (mut whole, mut positions) = (Struct::default(), HashMap::<(String, usize), usize>::default());
        let owners =
            || self.libraries.iter().enumerate().filter_map(|(at, it)| Some((at, it.contents.loose_uniforms?)));
        let owners: Vec<_> = owners().collect();
        for &(library, item) in &owners {
            let (tag::STRUCT, Struct { name, fields }) = self.reader(library, item)?.take()? else { return None };
            whole.name = name;
            // Namespaces let one library have several members of a name.
            let mut namesakes = HashMap::<String, usize>::default();
            for field in fields {
                let turn = *namesakes.entry(field.name.clone()).and_modify(|it| *it += 1).or_default();
                let at = *positions.entry((field.name.clone(), turn)).or_insert(whole.fields.len());
                match whole.fields.get(at) {
                    None => whole.fields.push(field),
                    Some(known) if *known == field => {}
                    Some(_) => return self.fail(declared_twice(&field.name)),
                }
                self.loose_fields[library].push(at);
            }
        }
        self.loose_uniforms = (!owners.is_empty()).then(|| self.module.types.add_struct(whole));
        for (library, item) in owners {
            self.made[library][item as usize] = Made::Type(self.loose_uniforms?);
        }
        Some(())
    }

    /// Registers are given out in order of declaration, so resources cannot wait until they are used.
    fn declare_resources(&mut self) -> Option<()> {
        let mut placed = Vec::new();
        for (at, library) in self.libraries.iter().enumerate() {
            for &(item, place) in &library.contents.resources {
                let made = self.reader(at, item)?.made(item, |it| it.resource().map(Made::Resource))?;
                let Made::Resource(id) = made else { return None };
                placed.extend(place.map(|place| (id, place)));
            }
        }
        for (id, (space, first)) in placed {
            let class =
                self.module.types.as_object(self.module.types.innermost(self.module.resources[id].ty).0)?.class();
            let resource = &mut self.module.resources[id];
            if resource.register.is_none() {
                (resource.register, resource.space) = (Some((class, first)), Some(space));
            }
        }
        Some(())
    }

    fn entries(&self) -> impl Iterator<Item = (&'a str, usize, Item)> + use<'a> {
        let all = self.libraries.iter().enumerate();
        all.flat_map(|(at, it)| it.contents.entries.iter().map(move |(name, item)| (&**name, at, *item)))
    }

    fn keep_shader(&mut self, stage: Stage, name: &str) -> Option<()> {
        let found: Vec<_> = self.entries().filter(|it| it.0 == name).map(|it| (it.1, it.2)).collect();
        if found.is_empty() {
            let hint = format!("it needs [shader(\"{}\")]", stage.name());
            return self.fail(error!(Link, Span::NONE, "no library has an entry point '{name}'; {hint}"));
        }
        let (library, item) = self.only(name, &found)?;
        let entry: Entry = self.reader(library, item)?.take()?;
        if entry.stage != stage {
            let (own, asked) = (entry.stage.name(), stage.name());
            return self.fail(error!(
                Link,
                Span::NONE,
                "'{name}' is a {own} shader, and the profile a {asked} shader's"
            ));
        }
        entry.patch_function.into_iter().for_each(|id| self.module.functions[id].mangled.clear());
        self.module.entries.push(Entry { mangled: String::new(), ..entry });
        Some(())
    }

    fn keep_all(&mut self) -> Option<()> {
        let mut owners = HashMap::default();
        for (name, library, item) in self.entries() {
            let entry: Entry = self.reader(library, item)?.take()?;
            let symbol = if entry.stage.is_ray_tracing() { &entry.mangled } else { &entry.name };
            if let Some(earlier) = owners.insert(symbol.clone(), library) {
                self.only(name, &[(earlier, item), (library, item)])?;
            }
            self.module.entries.push(entry);
        }
        for (at, library) in self.libraries.iter().enumerate() {
            for (symbol, _) in &library.contents.exports {
                let id = self.definition(symbol)??;
                self.module.functions[id].is_exported = true;
            }
            for subobject in &library.contents.subobjects {
                if let Some(earlier) = owners.insert(subobject.name.clone(), at) {
                    self.only(&subobject.name, &[(earlier, 0), (at, 0)])?;
                }
                self.module.subobjects.push(subobject.clone());
            }
        }
        Some(())
    }

    fn only(&mut self, name: &str, definitions: &[(usize, Item)]) -> Option<(usize, Item)> {
        let [first, second, ..] = *definitions else { return definitions.first().copied() };
        let (first, second) = (self.libraries[first.0].name, self.libraries[second.0].name);
        self.fail(error!(Link, Span::NONE, "'{name}' is defined twice, in '{first}' and in '{second}'"))
    }

    /// The inner `None` says that no library exports it.
    fn definition(&mut self, symbol: &str) -> Option<Option<FunctionId>> {
        let Some(all) = self.definitions.get(symbol).cloned() else { return Some(None) };
        let (library, item) = self.only(ir::plain_name(symbol), &all)?;
        let has_body = self.reader(library, item)?.take::<(Option<(String, String)>, bool)>()?.1;
        has_body.then(|| self.function(library, item))?.map(Some)
    }

    /// Declares a function, or finds the one that it is a prototype of. Its body is read later.
    pub fn function(&mut self, library: usize, item: Item) -> Option<FunctionId> {
        if let Made::Function(id) = *self.made[library].get(item as usize)? {
            return Some(id);
        }
        let mut reader = self.reader(library, item)?;
        let (name, mangled) = reader.take::<Option<(String, String)>>()?.unwrap_or_default();
        let (has_body, returns) = reader.take()?;
        let (passing, types): (_, Vec<Ty>) = reader.take()?;
        let body = reader.input;
        let params = (0..).zip(types).map(|(at, ty)| self.module.add(Op::Param, ty, &[], at)).collect();
        let function = Function { mangled, params, passing, ..Function::new(name, returns, Span::NONE) };
        let id = if has_body { self.module.functions.push(function) } else { self.import(library, function)? };
        if has_body {
            self.pending.push((id, library, body));
            self.owners[id] = library;
        }
        self.last_read = library;
        self.made[library][item as usize] = Made::Function(id);
        Some(id)
    }

    fn import(&mut self, library: usize, prototype: Function) -> Option<FunctionId> {
        let (name, user) = (&prototype.name, self.libraries[library].name);
        let id = match self.definition(&prototype.mangled)? {
            Some(id) => id,
            None if self.is_library => {
                let functions = &mut self.module.functions;
                *self.imports.entry(prototype.mangled.clone()).or_insert_with(|| functions.push(prototype.clone()))
            }
            None => {
                let problem =
                    error!(Undefined, Span::NONE, "'{user}' calls '{name}', which no library exports with those types");
                return self.fail(problem);
            }
        };
        // A symbol says neither what a struct holds nor whether one is an output.
        let shape = |it: &Function| {
            let params = it.params.iter().zip(&it.passing);
            let params = params.map(|(&param, way)| (self.module.ty(param).pointee(), way.is_read, way.is_written));
            (it.returns, params.collect::<Vec<_>>())
        };
        if shape(&prototype) != shape(&self.module.functions[id]) {
            let what = "parameters, or other members or matrix orders in their structs";
            return self.fail(error!(Link, Span::NONE, "'{user}' declares '{name}' with other {what}"));
        }
        Some(id)
    }

    fn check_resources(&self) -> Result<()> {
        let clashes = self.resources.values().filter_map(|namesakes| {
            let mut used = namesakes.iter().filter(|it| self.is_used[it.0]);
            let first = used.next()?;
            used.any(|other| other.1 != first.1).then_some(first.0)
        });
        clashes.min().map_or(Ok(()), |id| Err(declared_twice(&self.module.resources[id].name)))
    }

    fn check_calls(&self) -> Result<()> {
        let Some(cycle) = self.calls.cycle() else { return Ok(()) };
        let name = cycle.iter().map(|&id| &*self.module.functions[id].name).find(|name| !name.is_empty());
        bail!(Recursion, Span::NONE, "'{}' calls itself through another library", name.unwrap_or_default())
    }

    fn settings(&self) -> Result<Settings> {
        let mut used = self.libraries.iter().zip(&self.initializers).filter(|it| it.1.is_some()).map(|it| it.0);
        let Some(first) = used.next() else { return Ok(Settings::default()) };
        let mut all = first.contents.settings;
        for library in used {
            let own = library.contents.settings;
            let differs = [
                ("-enable-16bit-types", own.native_16_bit != all.native_16_bit),
                ("-denorm", own.denormals.zip(all.denormals).is_some_and(|it| it.0 != it.1)),
            ];
            if let Some((flag, _)) = differs.into_iter().find(|it| it.1) {
                bail!(
                    Link,
                    Span::NONE,
                    "'{}' and an earlier library were compiled with different {flag}",
                    library.name
                );
            }
            all.denormals = all.denormals.or(own.denormals);
            all.root_signature_version = all.root_signature_version.or(own.root_signature_version);
            all.packs_tightly |= own.packs_tightly;
            all.strict_ieee |= own.strict_ieee;
            all.resources_may_alias |= own.resources_may_alias;
            all.all_resources_bound &= own.all_resources_bound;
        }
        Ok(all)
    }

    /// Calls each library's, after those of the libraries whose functions that one calls.
    fn define_initializer(&mut self) {
        let mut order = Vec::new();
        let mut libraries = self.libraries.iter().zip(&self.initializers);
        if self.is_library && libraries.any(|it| it.0.contents.has_constructor && it.1.is_some()) {
            self.module.constructor = Some(INITIALIZER);
            self.module.functions[INITIALIZER].is_exported = true;
        }
        (0..self.libraries.len()).for_each(|library| self.order_initializers(library, &mut order));
        let mut b = ir::Builder::new(&mut self.module);
        let mark = b.open();
        order.iter().for_each(|id| _ = b.push(Op::Call, Ty::VOID, &[], id.0.into()));
        b.push(Op::Return, Ty::VOID, &[], 0);
        b.functions[INITIALIZER].body = b.close(mark);
    }

    fn order_initializers(&mut self, library: usize, order: &mut Vec<FunctionId>) {
        let Some(own) = self.initializers[library].take() else { return };
        for callee in self.calls.reached(own) {
            if !self.module.functions[callee].body.is_empty() {
                self.order_initializers(self.owners[callee], order);
            }
        }
        order.push(own);
    }
}

fn declared_twice(name: &str) -> Box<Diagnostic> {
    error!(Link, Span::NONE, "the libraries declare '{name}' with different types or registers")
}
