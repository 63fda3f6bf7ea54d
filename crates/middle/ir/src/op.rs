//! The operations, with their operands and effects.

/// What an operation does beside making its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// In no region: a constant, a parameter or a result.
    Free,
    Pure,
    /// Reads memory or other state. It may go when unused.
    Read,
    /// Needs the other lanes of its quad. It may go when unused, and never moves.
    Derivative,
    /// Needs the other lanes of its wave. It may go when unused, and never moves.
    Convergent,
    Write,
    /// Writes, and needs the other lanes.
    Barrier,
    /// A construct or a call, which has the effects of its body.
    Nested,
    Terminator,
}

macro_rules! ops {
    ($($effect:ident $componentwise:literal { $($(#[$doc:meta])* $op:ident,)* })*) => {
        /// An operand in brackets is [`Value::NONE`](crate::Value::NONE) when absent.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Op {
            $($($(#[$doc])* $op,)*)*
        }

        impl Op {
            pub const ALL: &[Op] = &[$($(Op::$op,)*)*];

            #[inline]
            pub fn effect(self) -> Effect {
                match self {
                    $($(Op::$op)|* => Effect::$effect,)*
                }
            }

            /// Whether it works on each component alone. Its operands are then scalars or vectors, never
            /// matrices, as long as its result.
            #[inline]
            pub fn is_componentwise(self) -> bool {
                match self {
                    $($(Op::$op)|* => $componentwise,)*
                }
            }
        }
    };
}

ops! {
    Free false {
        None,
        /// A scalar; `imm` holds its bits, zero-extended.
        Const,
        /// A constant, from one constant for each member. Not all of them are zero.
        Composite,
        /// A vector, matrix, array or struct of zeros.
        Zero,
        Undef,
        /// A pointer to the global `imm`.
        Global,
        /// A pointer to the resource, or array of resources, `imm`. Loads through it become `Handle`s.
        Resources,
        /// The specialisation constant `imm`.
        SpecConstant,
        /// Parameter `imm` of a function or loop.
        Param,
        /// Result `imm` of a construct.
        Result,
    }
    // Operands have the result's type unless stated. Integers wrap, and their type gives the signedness.
    Pure true {
        Add, Sub, Mul, Div,
        /// Takes the sign of the dividend, for floats too.
        Rem,
        Neg,
        /// Bitwise, or logical on bools; so are `Or`, `Xor` and `Not`.
        And, Or, Xor, Not,
        /// The count is already masked.
        Shl, Shr,
        /// Comparisons give bools. `Ne` alone is true for a NaN. Only `Eq` and `Ne` take bools.
        Eq, Ne, Lt, Le, Gt, Ge,
        /// Bools, then the values for true and for false.
        Select,
        /// By value, between any two scalar types.
        Convert,
        /// Between scalar types of one width.
        Bitcast,
        Abs, Min, Max,
        /// Value, low, high.
        Clamp,
        Saturate,
        /// -1, 0 or 1 in the operand's own type, which is signed or a float.
        Sign,
        Floor, Ceil, Trunc,
        /// To even.
        Round,
        Frac, Sqrt, Rsqrt, Exp, Exp2, Log, Log2, Pow,
        Sin, Cos, Tan, Asin, Acos, Atan,
        /// y, x.
        Atan2,
        Sinh, Cosh, Tanh,
        /// a * b + c, fused or not, on any numbers.
        Mad,
        /// Fused, on doubles.
        Fma,
        Lerp,
        /// Edge, x.
        Step,
        Smoothstep, IsNan, IsInf,
        /// Of any integer, giving a uint; so are the two `FirstBit`s, which count from bit 0 and give ~0 for none.
        CountBits, FirstBitHigh, FirstBitLow,
        ReverseBits,
        /// From the low half of a uint.
        F16ToF32,
        /// Towards zero.
        F32ToF16,
        /// From low and high uints.
        MakeDouble,
        DoubleLow, DoubleHigh,
    }
    Pure false {
        /// From one value for each member. A vector is made of scalars.
        Construct,
        /// Member `imm` of a value.
        Extract,
        /// A value, and its new member `imm`.
        Insert,
        /// Up to four components of a vector: byte `i` of `imm` picks component `i` of the result.
        Shuffle,
        /// Vector, index.
        Index,
        /// Vector, index, new component.
        InsertAt,
        /// A copy that marks the index of a resource as differing between lanes.
        NonUniform,
        /// A copy. Whatever it is computed from is to be flagged `PRECISE`.
        Precise,
        /// The same members in another type: to or from the type that a buffer stores.
        Recast,
        /// On vectors: of bools for `Any` and `All`, of any numbers for `Dot`, of floats for the rest.
        Any, All, Dot, Cross, Length, Distance, Normalize, Reflect,
        /// Incident, normal, scalar ratio.
        Refract,
        /// HLSL's `mul` of two matrices, or of a matrix and a vector. As for `Transpose` and `Determinant`,
        /// matrices are of floats, with two or more rows and columns.
        MatMul, Transpose, Determinant,
        /// Two uints of four bytes, and an accumulator whose type gives the signedness.
        Dot4Add,
        /// Two half2s, and a float accumulator.
        Dot2Add,
        /// Four integers to a uint. `imm`: 0 truncates, 1 clamps to unsigned bytes, 2 to signed bytes.
        Pack,
        /// A uint to four integers, whose type gives the signedness.
        Unpack,
        /// Reference, source and accumulator, all uints: one step of `msad4`.
        Msad,

        /// A pointer to field `imm` of the struct at a pointer.
        Field,
        /// Pointer, index: a pointer to an element, a matrix's row or a vector's component.
        Element,
        /// A pointer to an aggregate that lies in pieces. With `imm` 0 the operands point to its members. With 1
        /// it is an array of structs, and each operand points to an array of one field. The builder sees through it.
        Bundle,
        /// Resource `imm`, at a uint [index] that counts through all of its dimensions.
        Handle,
        /// A pointer to the block of a constant or texture buffer, or to a structured buffer's unbounded array.
        Contents,
        /// A pointer to what lies at a uint64 address. `imm` is the alignment, or 0 for that of its scalars.
        Pointee,
        /// Raw buffer, byte offset: a pointer for atomics alone. For Metal it may also start from a pointer.
        RawAddress,
        /// Texture or typed buffer, coordinates: a pointer for atomics alone.
        TexelAddress,
        /// Stage variable, [vertex], [uint rows to add]: a pointer to components of one row of a Direct3D signature.
        /// `imm` is a [`Cell`].
        StageAddress,
        /// The uint residency status of its operand, a read that is flagged `SPARSE`.
        Status,
        /// Whether a status says that all was mapped.
        IsMapped,
        /// Object, [level]: uints, as many as `Dim::sizes`. Of a buffer, its elements; of a raw or constant one, its
        /// bytes. `imm` is 1 if it serves a bounds check, and the source did not ask for it.
        Size,
        /// `imm` is as for `Size`, and so it is for `Samples`.
        Levels, Samples,
        /// Of a structured buffer.
        Stride,
        /// [Texture], sample index: a float2. Without a texture, of the render target.
        SamplePosition,
        RenderTargetSamples,
        DebuggerPresent,
        /// A value or a pointer; the builder traces a value back to a pointer to an input. For `AttributeAtSample` a
        /// uint follows, for `AttributeSnapped` an int2 in sixteenths of a pixel, for `AttributeAtVertex` a uint.
        AttributeCentroid, AttributeAtSample, AttributeSnapped, AttributeAtVertex,
        WaveLaneCount, GroupWaveIndex, GroupWaveCount,

        /// Port `imm` of the entry point's [`Node`](crate::Node).
        NodePort,
        /// Array of outputs, uint index: an output.
        NodeAt,
        /// Of an input: how many records it has.
        NodeCount,
        /// Of an output.
        NodeIsValid,
        NodeRecursionLevels,

        HitNop,
        /// Flags, miss index, origin, t min, direction, t max.
        HitMiss,
        /// The [`RayValue`] `imm` of a hit object.
        HitValue,
        /// Hit object, uint: the object with that shader table index.
        HitWithTableIndex,
    }
    Read false {
        /// A pointer to a new variable, alive until its region ends. `imm` indexes `Module::names`. Its numbers start as
        /// zeros, which the optimiser stores wherever they could be read.
        Var,
        /// Says that part of a variable now has a value, which after optimisation is a number. The low half of `imm` keys
        /// `Debug::variables`, and the high half counts the variable's earlier scalars. It keeps nothing alive.
        DebugValue,
        /// With `imm` 1 the group waits before and after it, and all of its threads get one value.
        Load,
        /// Raw buffer, byte offset: a scalar or vector, not of bools.
        RawLoad,
        /// uint64 address: any plain value. `imm` is its alignment.
        AddressLoad,
        /// Texture, typed buffer or subpass input, [integer coordinates], [level or sample], [offset]. The result
        /// has the object's element type.
        TexelLoad,
        /// As `Sample`, with a level or with gradients.
        SampleAt,
        /// Texture, [sampler], coordinates, [compare], [offset], [three more offsets]. `imm` is the channel, or
        /// [`RAW_GATHER`]. The result has four components.
        Gather,
        IsHelperLane, WaveLaneIndex,
        /// True, in a way that a driver cannot see through.
        OpaqueTrue,
        /// A uint64, from a uint scope.
        ReadClock,
        /// The [`RayValue`] `imm` of the current ray.
        RayValue,
        /// Makes a ray query; each such instruction is a distinct one.
        RayQuery,
        /// The [`RayValue`] `imm` of a query's candidate hit, or of the query itself.
        RayCandidate,
        RayCommitted,
        /// Query, [kind], [pointer to a `HitAttribute` global]: a hit object.
        HitFromQuery,
        /// Hit object, byte offset: a uint of its local root table.
        HitConstant,
    }
    Derivative true {
        Ddx, Ddy, DdxCoarse, DdyCoarse, DdxFine, DdyFine, Fwidth,
    }
    Derivative false {
        /// Operands as in [`view::Sample`](crate::view::Sample). The result has the texture's element type, or is a float when it compares.
        Sample,
        /// Texture, [sampler], coordinates: a float, clamped if `imm` is 1.
        LevelOfDetail,
    }
    // Values are scalars or vectors.
    Convergent false {
        WaveIsFirstLane, WaveAny, WaveAll,
        /// A bool for each component.
        WaveAllEqual,
        WaveBallot, WaveCountBits, WavePrefixCountBits,
        /// Value, uint lane.
        WaveReadAt,
        WaveReadFirst,
        /// `imm` is a [`Reduce`].
        WaveReduce,
        /// Exclusive. `imm` is a [`Reduce`].
        WavePrefix,
        /// Value, uint4 mask. `imm` is a [`Reduce`].
        WaveMultiPrefix,
        /// Bool, uint4 mask.
        WaveMultiPrefixCountBits,
        WaveMatch,
        /// Value, uint lane.
        QuadReadAt,
        /// `imm`: 0 across x, 1 across y, 2 diagonal.
        QuadSwap,
        QuadAny, QuadAll,
    }
    Write false {
        /// Pointer, value.
        Store,
        /// Pointer, new value, old value. In memory that other threads see, only the scalars that differ are stored.
        StoreBack,
        /// Raw buffer, byte offset, value.
        RawStore,
        /// Address, value. `imm` is the alignment.
        AddressStore,
        /// Texture or typed buffer, coordinates, value, [sample].
        TexelStore,
        /// Pointer, value, [compare]: gives the old value. `imm` is an [`Atomic`]. The result's type, which is the
        /// values', gives the signedness, and may differ in that from the pointer's.
        Atomic,
        /// Gives the old count of a structured buffer.
        Increment,
        /// Gives the new count.
        Decrement,
        /// As `Sample`, and then the feedback texture.
        WriteFeedback,
        /// Makes the lane a helper. It goes on running.
        Discard,
        /// For stream `imm`.
        EmitVertex, CutStrip,
        /// Vertices, primitives.
        SetMeshCounts,
        /// Structure, flags, mask, contribution, multiplier, miss index, origin, t min, direction, t max, pointer to a
        /// `RayPayload` global.
        TraceRay,
        /// t, kind, pointer to a `HitAttribute` global: gives a bool.
        ReportHit,
        /// Index, pointer to a `CallableData` global.
        CallShader,
        /// Query, structure, flags, mask, origin, t min, direction, t max.
        RayQueryTrace,
        /// Gives a bool.
        RayQueryProceed,
        RayQueryAbort, RayQueryCommitTriangle,
        /// Query, t.
        RayQueryCommitProcedural,
        /// As `TraceRay`, giving a hit object.
        HitTrace,
        /// Hit object, pointer to a `RayPayload` global.
        HitInvoke,
        /// Hit object, pointer to a `HitAttribute` global, which it fills.
        HitAttributes,
        /// Output, uint count: records, whose type says whether they are the thread's or the group's.
        NodeAllocate,
        /// Of records.
        NodeComplete,
        /// Empty output, uint count. `imm` is 1 for a thread's count and 0 for the group's.
        NodeIncrement,
        /// Of an input: a bool.
        NodeFinishSharing,
        /// `imm` indexes `Module::names` for the format.
        Printf,
        /// Unless `imm` is 0, an `assert` has failed. Any operands are those of its comparison, whose operator `imm`
        /// names as for `Printf`.
        DebugBreak,
        /// `imm` indexes `Module::spirv.instructions`.
        InlineSpirv,
        /// `imm` is the operation's number among those that DXIL previews, and the operands are its own.
        LinearAlgebra,
    }
    Barrier false {
        /// [Object]. `imm` holds [`Fence`] bits. Until the optimiser has folded it, a uint of more bits may follow.
        Barrier,
        /// Hit object, uint hint, uint count of the hint's bits.
        Reorder,
        /// Three group counts, and a pointer to the payload.
        DispatchMesh,
    }
    // For constructs, `imm` is the `ConstructId` and the type is void.
    Nested false {
        /// Of a bool. It has two regions.
        If,
        /// Of an integer. Its last region is the default. Nothing falls through.
        Switch,
        /// The operands are the first values of its parameters. Only an `Exit` ends it.
        Loop,
        /// Runs once.
        Scope,
        /// Of function `imm`.
        Call,
    }
    Terminator false {
        /// Gives the results of the innermost construct, or if that is a loop, the next values of its parameters.
        Yield,
        /// Leaves the enclosing `Switch`, `Loop` or `Scope` whose id is `imm`, with its results.
        Exit,
        /// With one operand or none.
        Return,
        Unreachable,
        IgnoreHit, AcceptHit,
    }
}

impl Op {
    /// Whether it is a read of a resource that may be partly mapped.
    pub fn has_status(self) -> bool {
        matches!(self, Op::RawLoad | Op::TexelLoad | Op::Sample | Op::SampleAt | Op::Gather)
    }

    /// Whether it reads an input somewhere else than at the pixel.
    pub fn is_evaluation(self) -> bool {
        matches!(self, Op::AttributeCentroid | Op::AttributeAtSample | Op::AttributeSnapped | Op::AttributeAtVertex)
    }

    /// Whether it reads the other lanes of its quad, helpers too.
    pub fn needs_quad(self) -> bool {
        self.effect() == Effect::Derivative || matches!(self, Op::QuadReadAt | Op::QuadSwap | Op::QuadAny | Op::QuadAll)
    }
}

macro_rules! immediates {
    ($($(#[$doc:meta])* $name:ident { $($(#[$item_doc:meta])* $item:ident,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[$item_doc])* $item,)*
        }

        impl $name {
            pub fn from_imm(imm: u64) -> Self {
                [$(Self::$item,)*][imm as usize]
            }
        }
    )*};
}

immediates! {
    Reduce { Sum, Product, Min, Max, And, Or, Xor, }
    Atomic { Add, And, Or, Xor, Min, Max, Exchange, CompareExchange, }
    RayValue {
        LaunchIndex, LaunchSize, Flags, TMin, T, WorldOrigin, WorldDirection, ObjectOrigin, ObjectDirection,
        /// A float3x4.
        ObjectToWorld,
        WorldToObject, InstanceId, InstanceIndex, GeometryIndex, PrimitiveIndex, HitKind,
        /// The candidate's type, or the committed status.
        Status,
        NonOpaque, FrontFace, Barycentrics, Contribution,
        IsMiss, IsHit, IsNop, TableIndex, ClusterId,
        /// A struct of the triangle's three corners.
        Positions,
    }
}

/// The channel that stands for `GatherRaw`.
pub const RAW_GATHER: u64 = 4;

/// A place in a signature, counted from the start of a variable.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    pub row: u32,
    pub column: u32,
}

impl Cell {
    pub fn from_imm(imm: u64) -> Self {
        Cell { row: (imm >> 32) as u32, column: imm as u32 }
    }

    pub fn imm(self) -> u64 {
        u64::from(self.row) << 32 | u64::from(self.column)
    }
}

impl Reduce {
    /// The operation that combines two numbers.
    pub fn op(self) -> Op {
        [Op::Add, Op::Mul, Op::Min, Op::Max, Op::And, Op::Or, Op::Xor][self as usize]
    }
}

bitflags::bitflags! {
    /// What a barrier orders. The low byte holds HLSL's memory types and the next its semantic flags.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Fence: u64 {
        const UAV = 1;
        const GROUP_SHARED = 2;
        const NODE_INPUT = 4;
        const NODE_OUTPUT = 8;
        const GROUP_SYNC = 1 << 8;
        const GROUP_SCOPE = 2 << 8;
        const DEVICE_SCOPE = 4 << 8;
        const REORDER_SCOPE = 8 << 8;
        /// Lets a thread read what it wrote to a texture. The source cannot ask for it.
        const THREAD_SCOPE = 1 << 16;
    }
}

impl Fence {
    pub const NODE_MEMORY: Fence = Fence::NODE_INPUT.union(Fence::NODE_OUTPUT);
    pub const ALL_MEMORY: Fence = Fence::NODE_MEMORY.union(Fence::UAV).union(Fence::GROUP_SHARED);
}
