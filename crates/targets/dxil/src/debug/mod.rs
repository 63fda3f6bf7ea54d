//! LLVM's debug metadata: lines, blocks, inlined calls, variables and the source itself.

mod types;

use base::{HashMap, SourceMap, Span};
use ir::debug::Whereabouts;
use ir::{FunctionId, Op, Ty};

use crate::{DebugOptions, Program};
use bitcode::codes::code;
use bitcode::debug::{Debug, Lines, Location, Note, Record};
use bitcode::{Access, Mark, Metadata, Type, Value};

const C_PLUS_PLUS: u64 = 4;
const FULL_DEBUG: u64 = 1;
const PROTOTYPED: u64 = 1 << 8;
const AUTO_VARIABLE: u64 = 0x100;
const ARGUMENT: u64 = 0x101;
const BIT_PIECE: u64 = 0x9d;

struct Describer<'a> {
    ir: &'a ir::Module,
    facts: &'a ir::debug::Debug,
    sources: &'a SourceMap,
    code: &'a mut bitcode::Module,
    layouts: layout::Layouts,
    out: Debug,
    /// Stands for the file of every type. PIX's passes need one.
    main_file: u64,
    is_optimised: bool,
    /// The function being described, in the IR and in LLVM.
    root: (FunctionId, u32),
    /// By the span of a function, the LLVM function if it is not inlined, and a block.
    scopes: HashMap<(Span, Option<u32>, usize), u64>,
    subprograms: Vec<u64>,
    calls: HashMap<u32, u64>,
    types: HashMap<Ty, u64>,
    /// `llvm.dbg.value` and `llvm.dbg.declare`.
    intrinsics: [u32; 2],
}

pub fn describe(ir: &ir::Module, program: &mut Program, options: &DebugOptions, is_optimised: bool) {
    let (Some(facts), code) = (ir.debug.as_deref(), &mut program.code) else { return };
    let node = Type::METADATA;
    let intrinsics = [("value", &[node, Type::I64, node, node][..]), ("declare", &[node; 3])]
        .map(|(name, takes)| code.add_function(format!("llvm.dbg.{name}"), Type::VOID, takes, Some(Access::None)));
    let (out, scopes, subprograms, calls, types) = Default::default();
    let (sources, layouts, root) = (options.sources, layout::Layouts::default(), (FunctionId(0), 0));
    let mut it = Describer {
        ir,
        facts,
        sources,
        code,
        layouts,
        out,
        main_file: 0,
        is_optimised,
        root,
        scopes,
        subprograms,
        calls,
        types,
        intrinsics,
    };
    it.main_file = it.file(options.main_file);
    for defined in &program.functions {
        (it.root, it.calls) = ((defined.source, defined.function), HashMap::default());
        let lines = it.lines();
        it.out.functions.insert(defined.function, lines);
    }
    let (file, producer) = (it.main_file, it.text(crate::PRODUCER));
    let (none, subprograms) = (it.list(&[]), it.list(&it.subprograms.clone()));
    let fields = [C_PLUS_PLUS, file, producer, is_optimised.into(), 0, 0, 0, FULL_DEBUG, none, 0, subprograms, 0, 0, 0];
    it.out.unit = it.out.add_distinct(code::COMPILE_UNIT, &fields);
    it.code.debug = Some(it.out);
    add_sources(&mut program.code, options);
}

/// Of each instruction that the listing shows.
pub fn origins(module: &ir::Module, code: &bitcode::Module) -> Vec<Span> {
    let mut all = Vec::new();
    for body in code.functions.iter().filter_map(|it| it.body.as_ref()) {
        let marks = body.marks.iter().filter(|it| it.scalar.is_none() && !module[ir::Value(it.source)].span.is_none());
        let (mut marks, mut span) = (marks.peekable(), Span::NONE);
        for (at, inst) in body.insts.iter().enumerate() {
            while let Some(mark) = marks.next_if(|mark| mark.at as usize <= at) {
                span = module[ir::Value(mark.source)].span;
            }
            if !matches!(inst.op, bitcode::Op::Label | bitcode::Op::Parameter) {
                all.push(span);
            }
        }
    }
    all
}

fn add_sources(code: &mut bitcode::Module, options: &DebugOptions) {
    const WARN_IF_DIFFERENT: u64 = 2;
    let flags = [("Dwarf Version", 4), ("Debug Info Version", 3)].map(|(name, version)| {
        let [behaviour, version] = [WARN_IF_DIFFERENT, version].map(|it| Metadata::Value(code.bits(Type::I32, it)));
        Metadata::Node(vec![behaviour, Metadata::Text(name.into()), version])
    });
    let texts = |texts: &[&str]| Metadata::Node(texts.iter().map(|&text| Metadata::Text(text.into())).collect());
    let all = |strings: &[String]| vec![texts(&strings.iter().map(String::as_str).collect::<Vec<_>>())];
    let (sources, mut seen) = (options.sources, base::HashSet::default());
    let files = sources.files().filter(|&id| !sources.name(id).starts_with('<') && seen.insert(sources.name(id)));
    code.named.extend([
        ("llvm.module.flags", flags.into()),
        ("dx.source.contents", files.map(|id| texts(&[sources.name(id), sources.source(id).text()])).collect()),
        ("dx.source.defines", all(&options.defines)),
        ("dx.source.mainFileName", vec![texts(&[options.main_file])]),
        ("dx.source.args", all(options.arguments)),
    ]);
}

impl Describer<'_> {
    fn text(&mut self, text: &str) -> u64 {
        self.out.add(Record::Text(text.into()))
    }

    fn list(&mut self, items: &[u64]) -> u64 {
        self.out.add(Record::Fields(code::NODE, items.into()))
    }

    fn node(&mut self, code: u32, fields: &[u64]) -> u64 {
        self.out.add(Record::Fields(code, [&[0], fields].concat()))
    }

    fn file(&mut self, name: &str) -> u64 {
        let fields = [self.text(name), self.text("")];
        self.node(code::FILE, &fields)
    }

    /// A file, a line and a column.
    fn position(&mut self, span: Span) -> [u64; 3] {
        let position = self.sources.position(span.start);
        position.map_or([0; 3], |it| [self.file(it.name), it.line.into(), it.column.into()])
    }

    fn lines(&mut self) -> Lines {
        let Some(body) = &mut self.code.functions[self.root.1 as usize].body else { return Lines::default() };
        let (count, marks) = (body.insts.len(), std::mem::take(&mut body.marks));
        let mut location = self.location(self.locate(Span::NONE, None));
        let mut lines = Lines::default();
        for mark in marks.iter().filter(|mark| (mark.at as usize) < count) {
            lines.locations.resize(mark.at as usize, location);
            let (span, call) = (self.ir[ir::Value(mark.source)].span, self.facts.call_of(ir::Value(mark.source)));
            if mark.scalar.is_some() {
                lines.notes.extend(self.note(mark));
            } else if !span.is_none() {
                location = self.location(self.locate(span, call));
            }
        }
        lines.locations.resize(count, location);
        lines
    }

    fn locate(&self, span: Span, call: Option<u32>) -> Whereabouts {
        self.facts.locate(self.ir, self.sources, self.root.0, span, call)
    }

    fn location(&mut self, at: Whereabouts) -> Location {
        let position = self.sources.position(at.span.start).map_or([0; 2], |it| [it.line, it.column]);
        let scope = self.scope(at.function, at.call.is_none().then_some(self.root.1), at.block);
        [position[0].into(), position[1].into(), scope, at.call.map_or(0, |call| self.inlined_at(call))]
    }

    fn inlined_at(&mut self, call: u32) -> u64 {
        if let Some(&known) = self.calls.get(&call) {
            return known;
        }
        let ir::debug::InlinedCall { span, caller, .. } = self.facts.calls[call as usize];
        let [line, column, scope, outer] = self.location(self.locate(span, caller));
        let made = self.out.add_distinct(code::DEBUG_LOCATION, &[line, column, scope - 1, outer]);
        *self.calls.entry(call).or_insert(made)
    }

    fn scope(&mut self, id: FunctionId, own: Option<u32>, block: usize) -> u64 {
        let function = &self.ir.functions[id];
        if let Some(&known) = self.scopes.get(&(function.span, own, block)) {
            return known;
        }
        let made = if block > 0 {
            let (span, outer) = self.facts.nesting(function.span, block);
            let outer = self.scope(id, own, outer);
            let [file, line, column] = self.position(span);
            self.out.add_distinct(code::LEXICAL_BLOCK, &[outer, file, line, column])
        } else {
            let types =
                [function.returns].into_iter().chain(function.params.iter().map(|&it| self.ir.ty(it).pointee()));
            let types: Vec<u64> = types.collect::<Vec<_>>().into_iter().map(|ty| self.ty(ty)).collect();
            let (types, name, [file, line, _]) =
                (self.list(&types), self.text(&function.name), self.position(function.span));
            let ty = self.node(code::SUBROUTINE_TYPE, &[0, types]);
            let own = own.map_or(0, |function| self.out.add(Record::Value(Value::Function(function))));
            let (place, flags) = ([file, name, 0, file, line, ty, 0, 1, line], [PROTOTYPED, self.is_optimised.into()]);
            let made =
                self.out.add_distinct(code::SUBPROGRAM, &[&place[..], &[0; 3], &flags, &[own, 0, 0, 0]].concat());
            self.subprograms.push(made);
            made
        };
        *self.scopes.entry((function.span, own, block)).or_insert(made)
    }

    fn note(&mut self, mark: &Mark) -> Option<Note> {
        let (source, (scalar, value)) = (self.ir[ir::Value(mark.source)], mark.scalar?);
        let (variable, at) = self.facts.variable_of(self.ir, self.sources, self.root.0, ir::Value(mark.source))?;
        let is_memory = source.op == Op::Var;
        let (location, [file, line, _]) = (self.location(at), self.position(variable.span));
        let (name, ty) = (self.text(&self.ir.names[source.imm as u32 as usize]), self.ty(variable.ty));
        let tag = if variable.position == 0 { AUTO_VARIABLE } else { ARGUMENT };
        let (offset, bits) = self.piece(variable.ty, scalar.into());
        let is_whole = is_memory || bits == self.bits(variable.ty);
        Some(Note {
            before: mark.at,
            callee: self.intrinsics[usize::from(is_memory)],
            value: if let Value::Inst(id) = value { Err(id) } else { Ok(self.out.add(Record::Value(value))) },
            offset: (!is_memory).then(|| self.code.bits(Type::I64, 0)),
            variable: self
                .node(code::LOCAL_VARIABLE, &[tag, location[2], name, file, line, ty, variable.position.into(), 0]),
            piece: self.node(code::EXPRESSION, &[BIT_PIECE, offset, bits][..if is_whole { 0 } else { 3 }]),
            location,
        })
    }
}
