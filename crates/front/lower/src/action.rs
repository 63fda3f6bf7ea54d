//! The intrinsics that act on buffers, streams and rays in several operations.

use ir::{Global, Hint, ObjectKind, Op, Scalar, Space, Ty, Value, Values};
use sema::intrinsic::Action;
use sema::{ExprKind, Type, TypeKind};

use crate::Lowerer;
use crate::intrinsic::Call;

/// Bytes in a raw buffer.
#[derive(Clone, Copy)]
struct Address {
    buffer: Value,
    base: Value,
    offset: u64,
}

impl Lowerer<'_> {
    pub fn action(&mut self, action: Action, call: &Call) -> Value {
        let (args, ty) = (&call.inputs[..], self.ty(call.returns));
        let number = |l: &Self, index: usize| args.get(index).and_then(|&arg| l.b.bits(arg));
        match action {
            Action::Nothing | Action::Assert => {}
            Action::Clip => {
                let is_clipped = self.reduce_rows(args[0], Op::Or, |l, row| {
                    let row_ty = l.b.ty(row);
                    let zero = l.b.zero(row_ty);
                    let is_negative = l.b.compare(Op::Lt, row, zero);
                    l.truth(Op::Any, is_negative)
                });
                self.branch(is_clipped, Hint::None, |l, truth| {
                    if truth {
                        l.b.push(Op::Discard, Ty::VOID, &[], 0);
                    }
                });
            }
            Action::Barrier => {
                let object = self.b.types.as_object(self.b.ty(args[0])).map_or(Value::NONE, |_| args[0]);
                let memory = if object.is_some() { self.b.uint(1) } else { args[0] };
                let semantics = self.with_constant(Op::Shl, args[1], Scalar::U32, 8);
                let fence = self.b.same(Op::Or, &[memory, semantics]);
                self.b.push(Op::Barrier, ty, &[object, fence], 0);
            }
            Action::Hit(op) => return self.hit_operation(op, call),
            Action::TessFactors(inside) => self.tess_factors(inside, call),
            Action::Dimensions => self.dimensions(call),
            Action::Length => return self.b.emit(Op::Size, ty, &[args[0], Value::NONE], 0),
            Action::LoadElement | Action::Append | Action::Consume => return self.structured(action, call),
            Action::RawLoad => {
                let mut first = Value::NONE;
                let value =
                    self.raw_load(Address { buffer: args[0], base: args[1], offset: 0 }, call.returns, &mut first);
                self.report_status(call, first);
                return self.as_loaded_by_method(value, self.lies_by_rows(call.returns));
            }
            Action::RawStore => self.raw_store(
                Address { buffer: args[0], base: args[1], offset: 0 },
                self.program.ty(call.args[2]),
                args[2],
            ),
            Action::AddressLoad => {
                let alignment = number(self, 1).unwrap_or(4);
                return self.b.push(Op::AddressLoad, ty, &args[..1], alignment);
            }
            Action::AddressStore => {
                let alignment = number(self, 2).unwrap_or(4);
                self.b.push(Op::AddressStore, ty, &args[..2], alignment);
            }
            Action::ExecutionMode | Action::ExecutionModeId => {
                let words = (0..args.len()).map(|index| number(self, index).unwrap_or(0) as u32).collect();
                self.b.spirv.execution_modes.push((words, action == Action::ExecutionModeId));
            }
            Action::LinearAlgebra => return self.linear_algebra(number(self, 0).unwrap_or(0), call),
            Action::Printf => {
                let mut format = call.args[0];
                while let ExprKind::Variable(id) = self.program.exprs[format].kind
                    && let Some(init) = self.program.variables[id].init.filter(|&init| init < format)
                {
                    format = init;
                }
                let ExprKind::String(index) = self.program.exprs[format].kind else {
                    self.not_implemented("a format that is not a constant string");
                    return Value::NONE;
                };
                self.b.names.push(self.program.strings[index as usize].clone());
                let name = self.b.names.len() as u64 - 1;
                self.b.push(Op::Printf, ty, &args[1..], name);
            }
            Action::RenderTargetSamplePosition => {
                return self.b.emit(Op::SamplePosition, ty, &[Value::NONE, args[0]], 0);
            }
            Action::StreamAppend | Action::RestartStrip => {
                self.stream(self.program.ty(call.args[0]), args[0], args.get(1).copied())
            }
            Action::DispatchMesh => {
                let place = &call.outputs[0].1;
                let payload = self.pointer_to(place).unwrap_or_else(|| {
                    let value = self.load(place);
                    self.temporary(value)
                });
                self.b.push(Op::DispatchMesh, ty, &[args[0], args[1], args[2], payload], 0);
            }
            Action::TraceRayInline => {
                let operands = self.with_ray(args);
                self.b.push(Op::RayQueryTrace, ty, &operands, 0);
            }
            Action::TraceRay => {
                let operands = self.with_ray(args);
                self.with_payload(Op::TraceRay, Space::RayPayload, operands, call);
            }
            Action::CallShader => return self.with_payload(Op::CallShader, Space::CallableData, args.into(), call),
            Action::ReportHit => {
                let attributes = self.shared_global(Space::HitAttribute, args[2]);
                return self.b.push(Op::ReportHit, ty, &[args[0], args[1], attributes], 0);
            }
        }
        Value::NONE
    }

    fn dimensions(&mut self, call: &Call) {
        let (handle, level) = (call.inputs[0], call.inputs.get(1).copied().unwrap_or(Value::NONE));
        let Some(object) = self.b.types.as_object(self.b.ty(handle)) else { return };
        let count = object.dim().map_or(1, ir::Dim::sizes);
        let size = self.b.emit(Op::Size, Ty::vector(Scalar::U32, count), &[handle, level], 0);
        let last = match (object.kind, object.dim()) {
            (_, Some(dim)) if dim.is_multisampled() => Op::Samples,
            (ObjectKind::StructuredBuffer | ObjectKind::AppendBuffer | ObjectKind::ConsumeBuffer, _) => Op::Stride,
            _ => Op::Levels,
        };
        for index in 0..call.outputs.len() {
            let value = if index < count as usize {
                self.b.extract(size, index as u32)
            } else {
                self.b.emit(last, Ty::UINT, &[handle], 0)
            };
            self.output(call, index, value);
        }
    }

    fn structured(&mut self, action: Action, call: &Call) -> Value {
        let handle = call.inputs[0];
        let index = match action {
            Action::Append => self.b.push(Op::Increment, Ty::UINT, &[handle], 0),
            Action::Consume => self.b.push(Op::Decrement, Ty::UINT, &[handle], 0),
            _ => call.inputs[1],
        };
        let elements = self.contents(handle);
        let element = self.b.element(elements, index);
        if action == Action::Append {
            self.b.store(element, call.inputs[1]);
            return Value::NONE;
        }
        let value = self.b.load(element);
        self.report_status(call, value);
        let is_by_rows = self.b.types.as_object(self.b.ty(handle)).is_some_and(|it| it.row_major);
        if action == Action::LoadElement { self.as_loaded_by_method(value, is_by_rows) } else { value }
    }

    /// For DXIL, DXC's `Load` fills a lone matrix row by row, even where everything else has it lie by columns.
    /// Programs lay their data out for that, and give Metal the same bytes.
    fn as_loaded_by_method(&mut self, value: Value, is_by_rows: bool) -> Value {
        let ty = self.b.ty(value);
        if !ty.is_matrix() || is_by_rows || self.options.rules.contains(sema::Rules::ORIENTED_ELEMENTS) {
            return value;
        }
        self.b.build(ty, |b, row| {
            b.build(Ty::vector(ty.component(), ty.columns()), |b, column| {
                let position = row * ty.columns() + column;
                let stored = b.extract(value, position % ty.rows());
                b.extract(stored, position / ty.rows())
            })
        })
    }

    /// The pieces of an aggregate in a raw buffer, each with its offset. A column-major matrix lies by columns.
    fn pieces(&self, ty: Type) -> Option<Vec<(Type, u64)>> {
        let types = &self.program.types;
        let (piece, count) = match types.kind(ty) {
            TypeKind::Record(record) => {
                let mut offsets = Vec::new();
                types.place_fields(record, |offset| offsets.push(offset));
                let stored = |field: &sema::Field| {
                    if field.bits.is_some() && field.ty.bare() == Type::BOOL { Type::UINT } else { field.ty }
                };
                return Some(types.records[record].slots().map(stored).zip(offsets).collect());
            }
            TypeKind::Array(..) => types.as_array(ty)?,
            _ if !ty.is_matrix() => return None,
            _ if self.lies_by_rows(ty) => (Type::vector(ty.elem(), ty.columns()), ty.rows()),
            _ => (Type::vector(ty.elem(), ty.rows()), ty.columns()),
        };
        let stride = types.size_and_alignment(piece).0;
        Some((0..u64::from(count)).map(|index| (piece, index * stride)).collect())
    }

    fn lies_by_rows(&self, matrix: Type) -> bool {
        self.options.raw_row_major || self.is_row_major(matrix)
    }

    fn raw_operands(&mut self, at: Address) -> [Value; 2] {
        [at.buffer, if at.offset == 0 { at.base } else { self.with_constant(Op::Add, at.base, Scalar::U32, at.offset) }]
    }

    fn raw_load(&mut self, at: Address, ty: Type, first: &mut Value) -> Value {
        let lowered = self.ty(ty);
        let Some(pieces) = self.pieces(ty) else {
            let stored =
                if lowered.component() == Scalar::Bool { lowered.with_component(Scalar::U32) } else { lowered };
            let operands = self.raw_operands(at);
            let value = self.b.push(Op::RawLoad, stored, &operands, 0);
            *first = if first.is_some() { *first } else { value };
            return self.b.convert(value, lowered.component());
        };
        let values: Values = pieces
            .into_iter()
            .map(|(ty, offset)| self.raw_load(Address { offset: at.offset + offset, ..at }, ty, first))
            .collect();
        if !ty.is_matrix() || self.lies_by_rows(ty) {
            return self.b.construct(lowered, &values);
        }
        let row = Ty::vector(lowered.component(), lowered.columns());
        self.b.build(lowered, |b, index| b.build(row, |b, column| b.extract(values[column as usize], index)))
    }

    fn raw_store(&mut self, at: Address, ty: Type, value: Value) {
        let Some(pieces) = self.pieces(ty) else {
            let is_bool = self.b.ty(value).component() == Scalar::Bool;
            let ([buffer, offset], value) =
                (self.raw_operands(at), if is_bool { self.b.convert(value, Scalar::U32) } else { value });
            self.b.push(Op::RawStore, Ty::VOID, &[buffer, offset, value], 0);
            return;
        };
        for (index, (piece, offset)) in (0..).zip(pieces) {
            let part = if ty.is_matrix() && !self.lies_by_rows(ty) {
                self.b.build(crate::types::numeric(piece), |b, row| {
                    let row = b.extract(value, row);
                    b.extract(row, index)
                })
            } else {
                self.b.extract(value, index)
            };
            self.raw_store(Address { offset: at.offset + offset, ..at }, piece, part);
        }
    }

    /// The arguments, with the last, a `RayDesc`, as its four fields.
    pub fn with_ray(&mut self, args: &[Value]) -> Values {
        let (rest, ray) = args.split_at(args.len() - 1);
        rest.iter().copied().chain((0..4).map(|field| self.b.extract(ray[0], field))).collect()
    }

    /// Puts a value in the global that passes its type between shaders.
    pub fn shared_global(&mut self, space: Space, value: Value) -> Value {
        let ty = self.b.ty(value);
        let global = *self.shared_globals.entry((space, ty)).or_insert_with(|| {
            let global = Global::new(
                if space == Space::HitAttribute { "attributes" } else { "payload" },
                ty,
                space,
                self.b.span,
            );
            self.b.globals.push(global)
        });
        let pointer = self.b.global_pointer(global);
        self.b.store(pointer, value);
        pointer
    }

    pub fn with_payload(&mut self, op: Op, space: Space, mut operands: Values, call: &Call) -> Value {
        let value = self.load(&call.outputs[0].1);
        let payload = self.shared_global(space, value);
        operands.push(payload);
        let ty = self.ty(call.returns);
        let (result, value) = (self.b.push(op, ty, &operands, 0), self.b.load(payload));
        self.output(call, 0, value);
        result
    }
}
