//! Files, functions, blocks, inlined calls and variables, in `NonSemantic.Shader.DebugInfo.100`.
//!
//! Every operand of that set is an id, so numbers are constants.

use base::{HashMap, Span};
use ir::debug::{InlinedCall, Whereabouts};
use ir::{FunctionId, GlobalId, Op, Ty, Value};
use spirv::{Op as Spv, SourceLanguage};

use super::PRODUCER;
use crate::instruction::NOTHING;
use crate::types::is_single_row;
use crate::{Id, Ids, Writer};

#[derive(Clone, Copy)]
pub(super) enum Note {
    None = 0,
    CompilationUnit = 1,
    TypeBasic = 2,
    TypeArray = 5,
    TypeVector = 6,
    TypeFunction = 8,
    TypeComposite = 10,
    TypeMember = 11,
    GlobalVariable = 18,
    Function = 20,
    LexicalBlock = 21,
    Scope = 23,
    InlinedAt = 25,
    LocalVariable = 26,
    Declare = 28,
    Value = 29,
    Expression = 31,
    Source = 35,
    FunctionDefinition = 101,
    SourceContinued = 102,
    Line = 103,
    EntryPoint = 107,
    TypeMatrix = 108,
}

pub(super) const PUBLIC: u32 = 3;
const LOCAL: u32 = 4;
const DEFINITION: u32 = 8;

#[derive(Default)]
pub struct Scopes {
    unit: Id,
    /// The first file, which stands for places that are in none.
    main_file: Id,
    files: HashMap<String, Id>,
    /// The function being written.
    root: Option<FunctionId>,
    blocks: HashMap<(FunctionId, usize), Id>,
    calls: HashMap<u32, Id>,
    /// By name and scope.
    variables: HashMap<(u32, Id), Id>,
    pub(super) types: HashMap<Ty, Id>,
}

impl Writer<'_> {
    fn note_words(&mut self, note: Note, operands: &[Id]) -> (Id, Ids) {
        let mut words = Ids::from_slice(&[self.out.import("NonSemantic.Shader.DebugInfo.100"), note as u32]);
        words.extend_from_slice(operands);
        (self.ty(Ty::VOID), words)
    }

    /// Declares something, unless its equal exists.
    pub(super) fn note(&mut self, note: Note, operands: &[Id]) -> Id {
        let (void, words) = self.note_words(note, operands);
        self.out.constant(Spv::ExtInst, void, &words)
    }

    fn note_in_code(&mut self, note: Note, operands: &[Id]) {
        let ((void, words), id) = (self.note_words(note, operands), self.out.id());
        self.out.code.push_parts(Spv::ExtInst as u32, &[void, id], &words);
    }

    pub(super) fn declare_file(&mut self, name: &str, text: &[&str]) -> Id {
        let mut operands = Ids::from_slice(&[self.string(name)]);
        operands.extend(text.first().map(|piece| self.out.string(piece)));
        let file = self.note(Note::Source, &operands);
        for piece in text.iter().skip(1) {
            let piece = self.out.string(piece);
            self.note(Note::SourceContinued, &[piece]);
        }
        self.scopes.files.insert(name.to_owned(), file);
        if self.scopes.unit == 0 {
            // The flag that asks for this is permission enough.
            if self.version() < 6 {
                self.out.extension("SPV_KHR_non_semantic_info");
            }
            let [version, dwarf, language] = [1, 4, SourceLanguage::HLSL as u32].map(|it| self.uint(it));
            self.scopes.main_file = file;
            self.scopes.unit = self.note(Note::CompilationUnit, &[version, dwarf, file, language]);
        }
        file
    }

    /// A file, a line and a column.
    pub(super) fn position(&mut self, span: Span) -> [Id; 3] {
        let Some(position) = self.sources.position(span.start) else {
            return [self.scopes.main_file, self.uint(1), self.uint(1)];
        };
        let known = self.scopes.files.get(position.name).copied();
        let file = known.unwrap_or_else(|| self.declare_file(position.name, &[]));
        [file, self.uint(position.line), self.uint(position.column)]
    }

    pub(super) fn unit(&self) -> Id {
        self.scopes.unit
    }

    fn whereabouts(&self, span: Span, call: Option<u32>) -> Option<Whereabouts> {
        Some(self.module.debug.as_ref()?.locate(self.module, self.sources, self.scopes.root?, span, call))
    }

    fn scope(&mut self, id: FunctionId, block: usize) -> Id {
        if let Some(&known) = self.scopes.blocks.get(&(id, block)) {
            return known;
        }
        let module = self.module;
        let function = &module.functions[id];
        let made = match module.debug.as_ref().filter(|_| block > 0) {
            Some(debug) => {
                let (span, outer) = debug.nesting(function.span, block);
                let outer = self.scope(id, outer);
                let [file, line, column] = self.position(span);
                self.note(Note::LexicalBlock, &[file, line, column, outer])
            }
            None => {
                let flags = self.uint(PUBLIC);
                let returns =
                    if function.returns == Ty::VOID { self.ty(Ty::VOID) } else { self.described(function.returns) };
                let mut signature = Ids::from_slice(&[flags, returns]);
                signature.extend(function.params.iter().map(|&param| self.described(module.ty(param).pointee())));
                let (ty, name) = (self.note(Note::TypeFunction, &signature), self.string(&function.name));
                let [file, line, column] = self.position(function.span);
                // Not shared with an equal one, since each function that is written needs its own.
                let (void, words) = self
                    .note_words(Note::Function, &[name, ty, file, line, column, self.scopes.unit, name, flags, line]);
                self.out.declare(Spv::ExtInst, Some(void), &words)
            }
        };
        *self.scopes.blocks.entry((id, block)).or_insert(made)
    }

    fn inlined_at(&mut self, call: u32) -> Option<Id> {
        if let Some(&known) = self.scopes.calls.get(&call) {
            return Some(known);
        }
        let InlinedCall { span, caller, .. } = self.module.debug.as_ref()?.calls[call as usize];
        let at = self.whereabouts(span, caller)?;
        let mut operands = Ids::from_slice(&[self.position(at.span)[1], self.scope(at.function, at.block)]);
        operands.extend(at.call.and_then(|outer| self.inlined_at(outer)));
        // Two calls on one line are two frames.
        let (void, words) = self.note_words(Note::InlinedAt, &operands);
        let made = self.out.declare(Spv::ExtInst, Some(void), &words);
        Some(*self.scopes.calls.entry(call).or_insert(made))
    }

    fn enter_scope(&mut self, at: Whereabouts) -> Id {
        let scope = [self.scope(at.function, at.block), at.call.and_then(|call| self.inlined_at(call)).unwrap_or(0)];
        if std::mem::replace(&mut self.lines.scope, scope) != scope {
            self.note_in_code(Note::Scope, &scope[..if scope[1] == 0 { 1 } else { 2 }]);
        }
        scope[0]
    }

    /// Comes first in the code of the function `id`.
    pub(crate) fn describe_function(&mut self, function: FunctionId, id: Id) {
        if self.options.debug.variables {
            self.scopes.root = Some(function);
            let described = self.scope(function, 0);
            self.enter_scope(Whereabouts { span: Span::NONE, function, block: 0, call: None });
            self.note_in_code(Note::FunctionDefinition, &[described, id]);
        }
    }

    pub(crate) fn describe_entry(&mut self, function: FunctionId) {
        if self.options.debug.variables {
            let (producer, arguments) = (self.string(PRODUCER), self.string(&self.options.arguments));
            let operands = [self.scope(function, 0), self.scopes.unit, producer, arguments];
            self.note(Note::EntryPoint, &operands);
        }
    }

    pub(crate) fn describe_global(&mut self, id: GlobalId, variable: Id) {
        let global = &self.module.globals[id];
        if self.options.debug.variables && !global.span.is_none() {
            let (name, ty, flags) = (self.string(&global.name), self.described(global.ty), self.uint(DEFINITION));
            let [file, line, column] = self.position(global.span);
            self.note(Note::GlobalVariable, &[name, ty, file, line, column, self.scopes.unit, name, variable, flags]);
        }
    }

    pub(super) fn write_scoped_line(&mut self, value: Value) {
        let (inst, debug) = (&self.module[value], self.module.debug.as_ref());
        let at = self.whereabouts(inst.span, debug.and_then(|it| it.call_of(value)));
        // What only names a value or a place is no step for a debugger.
        let is_silent =
            matches!(inst.op, Op::DebugValue | Op::Var | Op::Field | Op::Element | Op::Contents | Op::Handle);
        let Some(at) = at.filter(|_| !is_silent) else { return };
        self.enter_scope(at);
        let place @ [file, line, column] = self.position(at.span);
        if std::mem::replace(&mut self.lines.current, place) != place {
            self.note_in_code(Note::Line, &[file, line, line, column, column]);
        }
    }

    /// Enters the scope of the variable that a `Var` or a `DebugValue` names, and returns it with its type.
    fn variable_of(&mut self, value: Value) -> Option<(Id, Ty)> {
        let module = self.module;
        let (debug, name) = (module.debug.as_ref().filter(|_| self.options.debug.variables)?, module[value].imm as u32);
        let (variable, at) = debug.variable_of(module, self.sources, self.scopes.root?, value)?;
        let scope = self.enter_scope(at);
        if !self.scopes.variables.contains_key(&(name, scope)) {
            let (text, ty) = (self.string(&module.names[name as usize]), self.described(variable.ty));
            let [file, line, column] = self.position(variable.span);
            let mut operands = Ids::from_slice(&[text, ty, file, line, column, scope, self.uint(LOCAL)]);
            operands.extend((variable.position > 0).then(|| self.uint(variable.position)));
            let made = self.note(Note::LocalVariable, &operands);
            self.scopes.variables.insert((name, scope), made);
        }
        Some((self.scopes.variables[&(name, scope)], variable.ty))
    }

    /// Says that a variable of the source lives in the local `id`.
    pub(crate) fn describe_local(&mut self, value: Value, id: Id) {
        if let Some((variable, _)) = self.variable_of(value).filter(|it| it.1 == self.module.ty(value).pointee()) {
            let expression = self.note(Note::Expression, &[]);
            self.note_in_code(Note::Declare, &[variable, id, expression]);
        }
    }

    pub(crate) fn describe_value(&mut self, value: Value) -> Id {
        let module = self.module;
        let given = module.args(value)[0];
        let Some((variable, ty)) = self.variable_of(value) else { return NOTHING };
        let mut operands = Ids::from_slice(&[variable, self.value(given), self.note(Note::Expression, &[])]);
        let Some(path) = module.described_part(value, ty) else { return NOTHING };
        operands.extend(path.into_iter().filter(|step| !is_single_row(step.0)).map(|step| self.uint(step.1)));
        self.note_in_code(Note::Value, &operands);
        NOTHING
    }
}
