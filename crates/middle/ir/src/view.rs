//! The operands of an instruction by name.

use crate::{Module, Op, Value, Values};

pub trait View {
    const OPS: &[Op];
    fn read(operands: &[Value]) -> Self;
    /// In the order that the instruction takes them.
    fn operands(self) -> Values;
}

impl Module {
    pub fn view<V: View>(&self, value: Value) -> V {
        debug_assert!(V::OPS.contains(&self[value].op), "{:?} has other operands", self[value].op);
        V::read(self.args(value))
    }
}

trait Operand {
    fn of(value: Value) -> Self;
    fn value(self) -> Value;
}

impl Operand for Value {
    fn of(value: Value) -> Self {
        value
    }

    fn value(self) -> Value {
        self
    }
}

impl Operand for Option<Value> {
    fn of(value: Value) -> Self {
        value.is_some().then_some(value)
    }

    fn value(self) -> Value {
        self.unwrap_or(Value::NONE)
    }
}

macro_rules! views {
    ($($view:ident: $($op:ident)|* { $($(#[$doc:meta])* $field:ident: $ty:ty,)* })*) => {$(
        #[derive(Clone, Copy, Debug)]
        pub struct $view {
            $($(#[$doc])* pub $field: $ty,)*
        }

        impl View for $view {
            const OPS: &[Op] = &[$(Op::$op),*];

            fn read(operands: &[Value]) -> Self {
                let mut operands = operands.iter().copied();
                Self { $($field: Operand::of(operands.next().unwrap_or(Value::NONE)),)* }
            }

            fn operands(self) -> Values {
                [$(self.$field.value()),*].into_iter().collect()
            }
        }
    )*};
}

views! {
    Sample: Sample | SampleAt | WriteFeedback {
        texture: Value,
        /// Absent for a texture that comes with its sampler.
        sampler: Option<Value>,
        /// Floats, the array layer last.
        coordinates: Value,
        compare: Option<Value>,
        bias: Option<Value>,
        level: Option<Value>,
        ddx: Option<Value>,
        ddy: Option<Value>,
        offset: Option<Value>,
        clamp: Option<Value>,
        /// The texture that `WriteFeedback` writes.
        feedback: Option<Value>,
    }
    Gather: Gather {
        texture: Value,
        sampler: Option<Value>,
        coordinates: Value,
        compare: Option<Value>,
        offset: Option<Value>,
        /// With these, each texel has an offset of its own.
        offset2: Option<Value>,
        offset3: Option<Value>,
        offset4: Option<Value>,
    }
    LevelOfDetail: LevelOfDetail {
        texture: Value,
        sampler: Option<Value>,
        coordinates: Value,
    }
    TexelLoad: TexelLoad {
        texture: Value,
        /// Integers. Absent for a subpass input.
        coordinates: Option<Value>,
        /// Or the sample of a multisampled texture.
        level: Option<Value>,
        offset: Option<Value>,
    }
    TexelStore: TexelStore {
        texture: Value,
        coordinates: Value,
        texel: Value,
        sample: Option<Value>,
    }
    Size: Size {
        object: Value,
        level: Option<Value>,
    }
    RawAccess: RawLoad | RawStore | RawAddress {
        buffer: Value,
        /// In bytes.
        offset: Value,
        stored: Option<Value>,
        /// Only for Direct3D, where the buffer may be of any kind: the element or register that the offset lies in.
        element: Option<Value>,
    }
    StageAddress: StageAddress {
        variable: Value,
        vertex: Option<Value>,
        rows: Option<Value>,
    }
    Atomic: Atomic {
        pointer: Value,
        value: Value,
        compare: Option<Value>,
    }
    RayQueryTrace: RayQueryTrace {
        query: Value,
        structure: Value,
        flags: Value,
        mask: Value,
        origin: Value,
        t_min: Value,
        direction: Value,
        t_max: Value,
    }
}
