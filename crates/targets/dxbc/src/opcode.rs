//! The instructions of shader models 4 and 5, and the registers that they name.

use ir::Model;

/// How an instruction reads its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reads {
    /// As floats, which may be negated or absolute.
    Float,
    /// As integers, which may be negated.
    Signed,
    Bits,
    /// Without a type. A modifier makes the operand a float.
    Any,
    Double,
}

/// What an instruction does, in the classes that reflection counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Float,
    Int,
    Uint,
    Move,
    Choice,
    Conversion,
    Derivative,
    Double,
    Flow,
    Discard,
    Sample,
    SampleCompare,
    SampleBias,
    SampleGradient,
    Load,
    Query,
    Store,
    Atomic,
    Barrier,
    Emit,
    Cut,
    Declaration,
}

macro_rules! opcodes {
    ($($number:literal $opcode:ident $name:literal $kind:ident $reads:ident $since:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Opcode {
            $($opcode = $number,)*
        }

        impl Opcode {
            pub fn from_number(number: u32) -> Option<Opcode> {
                match number {
                    $($number => Some(Opcode::$opcode),)*
                    _ => None,
                }
            }

            pub fn name(self) -> &'static str {
                match self {
                    $(Opcode::$opcode => $name,)*
                }
            }

            pub fn kind(self) -> Kind {
                match self {
                    $(Opcode::$opcode => Kind::$kind,)*
                }
            }

            pub fn reads(self) -> Reads {
                match self {
                    $(Opcode::$opcode => Reads::$reads,)*
                }
            }

            pub fn since(self) -> Model {
                let number = match self {
                    $(Opcode::$opcode => $since,)*
                };
                Model(number / 10, number % 10)
            }
        }
    };
}

opcodes! {
    0 Add "add" Float Float 40,
    1 And "and" Uint Bits 40,
    2 Break "break" Flow Bits 40,
    3 BreakIf "breakc" Flow Bits 40,
    4 Call "call" Flow Bits 40,
    5 CallIf "callc" Flow Bits 40,
    6 Case "case" Flow Bits 40,
    7 Continue "continue" Flow Bits 40,
    8 ContinueIf "continuec" Flow Bits 40,
    9 Cut "cut" Cut Bits 40,
    10 Default "default" Flow Bits 40,
    11 Ddx "deriv_rtx" Derivative Float 40,
    12 Ddy "deriv_rty" Derivative Float 40,
    13 Discard "discard" Discard Bits 40,
    14 Div "div" Float Float 40,
    15 Dot2 "dp2" Float Float 40,
    16 Dot3 "dp3" Float Float 40,
    17 Dot4 "dp4" Float Float 40,
    18 Else "else" Flow Bits 40,
    19 Emit "emit" Emit Bits 40,
    20 EmitThenCut "emit_then_cut" Emit Bits 40,
    21 EndIf "endif" Flow Bits 40,
    22 EndLoop "endloop" Flow Bits 40,
    23 EndSwitch "endswitch" Flow Bits 40,
    24 Eq "eq" Float Float 40,
    25 Exp "exp" Float Float 40,
    26 Frac "frc" Float Float 40,
    27 FloatToInt "ftoi" Conversion Float 40,
    28 FloatToUint "ftou" Conversion Float 40,
    29 Ge "ge" Float Float 40,
    30 IAdd "iadd" Int Signed 40,
    31 If "if" Flow Bits 40,
    32 IEq "ieq" Int Signed 40,
    33 IGe "ige" Int Signed 40,
    34 ILt "ilt" Int Signed 40,
    35 IMad "imad" Int Signed 40,
    36 IMax "imax" Int Signed 40,
    37 IMin "imin" Int Signed 40,
    38 IMul "imul" Int Signed 40,
    39 INe "ine" Int Signed 40,
    40 INeg "ineg" Int Bits 40,
    41 Shl "ishl" Int Bits 40,
    42 IShr "ishr" Int Bits 40,
    43 IntToFloat "itof" Conversion Bits 40,
    44 Label "label" Flow Bits 40,
    45 Load "ld" Load Bits 40,
    46 LoadSample "ldms" Load Bits 40,
    47 Log "log" Float Float 40,
    48 Loop "loop" Flow Bits 40,
    49 Lt "lt" Float Float 40,
    50 Mad "mad" Float Float 40,
    51 Min "min" Float Float 40,
    52 Max "max" Float Float 40,
    53 CustomData "dcl_immediateConstantBuffer" Declaration Any 40,
    54 Move "mov" Move Any 40,
    55 Choose "movc" Choice Any 40,
    56 Mul "mul" Float Float 40,
    57 Ne "ne" Float Float 40,
    58 Nop "nop" Query Bits 40,
    59 Not "not" Uint Bits 40,
    60 Or "or" Uint Bits 40,
    61 TextureSize "resinfo" Query Bits 40,
    62 Return "ret" Flow Bits 40,
    63 ReturnIf "retc" Flow Bits 40,
    64 Round "round_ne" Float Float 40,
    65 Floor "round_ni" Float Float 40,
    66 Ceil "round_pi" Float Float 40,
    67 Trunc "round_z" Float Float 40,
    68 Rsqrt "rsq" Float Float 40,
    69 Sample "sample" Sample Float 40,
    70 SampleCompare "sample_c" SampleCompare Float 40,
    71 SampleCompareZero "sample_c_lz" SampleCompare Float 40,
    72 SampleLevel "sample_l" Sample Float 40,
    73 SampleGradient "sample_d" SampleGradient Float 40,
    74 SampleBias "sample_b" SampleBias Float 40,
    75 Sqrt "sqrt" Float Float 40,
    76 Switch "switch" Flow Bits 40,
    77 SinCos "sincos" Float Float 40,
    78 UDiv "udiv" Uint Bits 40,
    79 ULt "ult" Uint Bits 40,
    80 UGe "uge" Uint Bits 40,
    81 UMul "umul" Uint Bits 40,
    82 UMad "umad" Uint Bits 40,
    83 UMax "umax" Uint Bits 40,
    84 UMin "umin" Uint Bits 40,
    85 UShr "ushr" Uint Bits 40,
    86 UintToFloat "utof" Conversion Bits 40,
    87 Xor "xor" Uint Bits 40,
    88 DclResource "dcl_resource" Declaration Bits 40,
    89 DclConstantBuffer "dcl_constantbuffer" Declaration Bits 40,
    90 DclSampler "dcl_sampler" Declaration Bits 40,
    91 DclIndexRange "dcl_indexrange" Declaration Bits 40,
    92 DclTopology "dcl_outputtopology" Declaration Bits 40,
    93 DclPrimitive "dcl_inputprimitive" Declaration Bits 40,
    94 DclMaxVertices "dcl_maxout" Declaration Bits 40,
    95 DclInput "dcl_input" Declaration Bits 40,
    96 DclInputGenerated "dcl_input_sgv" Declaration Bits 40,
    97 DclInputSystem "dcl_input_siv" Declaration Bits 40,
    98 DclPixelInput "dcl_input_ps" Declaration Bits 40,
    99 DclPixelInputGenerated "dcl_input_ps_sgv" Declaration Bits 40,
    100 DclPixelInputSystem "dcl_input_ps_siv" Declaration Bits 40,
    101 DclOutput "dcl_output" Declaration Bits 40,
    102 DclOutputGenerated "dcl_output_sgv" Declaration Bits 40,
    103 DclOutputSystem "dcl_output_siv" Declaration Bits 40,
    104 DclTemps "dcl_temps" Declaration Bits 40,
    105 DclArray "dcl_indexableTemp" Declaration Bits 40,
    106 DclFlags "dcl_globalFlags" Declaration Bits 40,
    108 LevelOfDetail "lod" Sample Float 41,
    109 Gather "gather4" Sample Float 41,
    110 SamplePosition "samplepos" Query Bits 41,
    111 SampleCount "sampleinfo" Query Bits 41,
    113 HullDeclarations "hs_decls" Declaration Bits 50,
    114 ControlPointPhase "hs_control_point_phase" Declaration Bits 50,
    115 ForkPhase "hs_fork_phase" Declaration Bits 50,
    116 JoinPhase "hs_join_phase" Declaration Bits 50,
    117 EmitStream "emit_stream" Emit Bits 50,
    118 CutStream "cut_stream" Cut Bits 50,
    119 EmitThenCutStream "emit_then_cut_stream" Emit Bits 50,
    121 BufferSize "bufinfo" Query Bits 50,
    122 DdxCoarse "deriv_rtx_coarse" Derivative Float 50,
    123 DdxFine "deriv_rtx_fine" Derivative Float 50,
    124 DdyCoarse "deriv_rty_coarse" Derivative Float 50,
    125 DdyFine "deriv_rty_fine" Derivative Float 50,
    126 GatherCompare "gather4_c" SampleCompare Float 50,
    127 GatherMoved "gather4_po" Sample Float 50,
    128 GatherMovedCompare "gather4_po_c" SampleCompare Float 50,
    129 Reciprocal "rcp" Float Float 50,
    130 FloatToHalf "f32tof16" Conversion Float 50,
    131 HalfToFloat "f16tof32" Conversion Bits 50,
    132 AddWithCarry "uaddc" Uint Bits 50,
    133 SubWithBorrow "usubb" Uint Bits 50,
    134 CountBits "countbits" Uint Bits 50,
    135 FirstBitHigh "firstbit_hi" Uint Bits 50,
    136 FirstBitLow "firstbit_lo" Uint Bits 50,
    137 FirstBitSigned "firstbit_shi" Int Bits 50,
    138 UExtract "ubfe" Uint Bits 50,
    139 IExtract "ibfe" Int Bits 50,
    140 InsertBits "bfi" Uint Bits 50,
    141 ReverseBits "bfrev" Uint Bits 50,
    142 Swap "swapc" Choice Any 50,
    143 DclStream "dcl_stream" Declaration Bits 50,
    147 DclInputPoints "dcl_input_control_point_count" Declaration Bits 50,
    148 DclOutputPoints "dcl_output_control_point_count" Declaration Bits 50,
    149 DclDomain "dcl_tessellator_domain" Declaration Bits 50,
    150 DclPartitioning "dcl_tessellator_partitioning" Declaration Bits 50,
    151 DclTessellated "dcl_tessellator_output_primitive" Declaration Bits 50,
    152 DclMaxFactor "dcl_hs_max_tessfactor" Declaration Float 50,
    153 DclForkInstances "dcl_hs_fork_phase_instance_count" Declaration Bits 50,
    154 DclJoinInstances "dcl_hs_join_phase_instance_count" Declaration Bits 50,
    155 DclThreads "dcl_thread_group" Declaration Bits 40,
    156 DclTypedView "dcl_uav_typed" Declaration Bits 50,
    157 DclRawView "dcl_uav_raw" Declaration Bits 40,
    158 DclStructuredView "dcl_uav_structured" Declaration Bits 40,
    159 DclRawShared "dcl_tgsm_raw" Declaration Bits 50,
    160 DclStructuredShared "dcl_tgsm_structured" Declaration Bits 40,
    161 DclRawResource "dcl_resource_raw" Declaration Bits 40,
    162 DclStructuredResource "dcl_resource_structured" Declaration Bits 40,
    163 LoadTyped "ld_uav_typed" Load Bits 50,
    164 StoreTyped "store_uav_typed" Store Any 50,
    165 LoadRaw "ld_raw" Load Bits 40,
    166 StoreRaw "store_raw" Store Any 40,
    167 LoadStructured "ld_structured" Load Bits 40,
    168 StoreStructured "store_structured" Store Any 40,
    169 AtomicAnd "atomic_and" Atomic Bits 50,
    170 AtomicOr "atomic_or" Atomic Bits 50,
    171 AtomicXor "atomic_xor" Atomic Bits 50,
    172 AtomicCompareStore "atomic_cmp_store" Atomic Bits 50,
    173 AtomicAdd "atomic_iadd" Atomic Bits 50,
    174 AtomicIMax "atomic_imax" Atomic Bits 50,
    175 AtomicIMin "atomic_imin" Atomic Bits 50,
    176 AtomicUMax "atomic_umax" Atomic Bits 50,
    177 AtomicUMin "atomic_umin" Atomic Bits 50,
    178 Increment "imm_atomic_alloc" Atomic Bits 50,
    179 Decrement "imm_atomic_consume" Atomic Bits 50,
    180 FetchAdd "imm_atomic_iadd" Atomic Bits 50,
    181 FetchAnd "imm_atomic_and" Atomic Bits 50,
    182 FetchOr "imm_atomic_or" Atomic Bits 50,
    183 FetchXor "imm_atomic_xor" Atomic Bits 50,
    184 Exchange "imm_atomic_exch" Atomic Bits 50,
    185 CompareExchange "imm_atomic_cmp_exch" Atomic Bits 50,
    186 FetchIMax "imm_atomic_imax" Atomic Bits 50,
    187 FetchIMin "imm_atomic_imin" Atomic Bits 50,
    188 FetchUMax "imm_atomic_umax" Atomic Bits 50,
    189 FetchUMin "imm_atomic_umin" Atomic Bits 50,
    190 Sync "sync" Barrier Bits 40,
    191 DAdd "dadd" Double Double 50,
    192 DMax "dmax" Double Double 50,
    193 DMin "dmin" Double Double 50,
    194 DMul "dmul" Double Double 50,
    195 DEq "deq" Double Double 50,
    196 DGe "dge" Double Double 50,
    197 DLt "dlt" Double Double 50,
    198 DNe "dne" Double Double 50,
    199 DMove "dmov" Double Double 50,
    200 DChoose "dmovc" Double Double 50,
    201 DoubleToFloat "dtof" Double Double 50,
    202 FloatToDouble "ftod" Double Float 50,
    203 EvaluateSnapped "eval_snapped" Query Bits 50,
    204 EvaluateAtSample "eval_sample_index" Query Bits 50,
    205 EvaluateCentroid "eval_centroid" Query Bits 50,
    206 DclInstances "dcl_gsinstances" Declaration Bits 50,
    207 Abort "abort" Flow Bits 50,
    208 DebugBreak "debug_break" Barrier Bits 50,
    210 DDiv "ddiv" Double Double 50,
    211 DFma "dfma" Double Double 50,
    212 DReciprocal "drcp" Double Double 50,
    213 Msad "msad" Uint Bits 50,
    214 DoubleToInt "dtoi" Double Double 50,
    215 DoubleToUint "dtou" Double Double 50,
    216 IntToDouble "itod" Double Bits 50,
    217 UintToDouble "utod" Double Bits 50,
    219 GatherStatus "gather4_s" Sample Float 50,
    220 GatherCompareStatus "gather4_c_s" SampleCompare Float 50,
    221 GatherMovedStatus "gather4_po_s" Sample Float 50,
    222 GatherMovedCompareStatus "gather4_po_c_s" SampleCompare Float 50,
    223 LoadStatus "ld_s" Load Bits 50,
    224 LoadSampleStatus "ldms_s" Load Bits 50,
    225 LoadTypedStatus "ld_uav_typed_s" Load Bits 50,
    226 LoadRawStatus "ld_raw_s" Load Bits 50,
    227 LoadStructuredStatus "ld_structured_s" Load Bits 50,
    228 SampleLevelStatus "sample_l_s" Sample Float 50,
    229 SampleCompareZeroStatus "sample_c_lz_s" SampleCompare Float 50,
    230 SampleClamped "sample_cl_s" Sample Float 50,
    231 SampleBiasClamped "sample_b_cl_s" SampleBias Float 50,
    232 SampleGradientClamped "sample_d_cl_s" SampleGradient Float 50,
    233 SampleCompareClamped "sample_c_cl_s" SampleCompare Float 50,
    234 IsMapped "check_access_fully_mapped" Query Bits 50,
}

/// Each read, and its form with a residency status. The last four of those also take a least level.
const WITH_STATUS: [(Opcode, Opcode); 15] = {
    use Opcode::*;
    [
        (Gather, GatherStatus),
        (GatherCompare, GatherCompareStatus),
        (GatherMoved, GatherMovedStatus),
        (GatherMovedCompare, GatherMovedCompareStatus),
        (Load, LoadStatus),
        (LoadSample, LoadSampleStatus),
        (LoadTyped, LoadTypedStatus),
        (LoadRaw, LoadRawStatus),
        (LoadStructured, LoadStructuredStatus),
        (SampleLevel, SampleLevelStatus),
        (SampleCompareZero, SampleCompareZeroStatus),
        (Sample, SampleClamped),
        (SampleBias, SampleBiasClamped),
        (SampleGradient, SampleGradientClamped),
        (SampleCompare, SampleCompareClamped),
    ]
};

impl Opcode {
    pub fn with_status(self) -> Option<Opcode> {
        WITH_STATUS.iter().find(|pair| pair.0 == self).map(|pair| pair.1)
    }

    pub fn without_status(self) -> Opcode {
        WITH_STATUS.iter().find(|pair| pair.1 == self).map_or(self, |pair| pair.0)
    }

    pub fn has_status(self) -> bool {
        (Opcode::GatherStatus as u32..=Opcode::SampleCompareClamped as u32).contains(&(self as u32))
    }

    pub fn has_clamp(self) -> bool {
        self.has_status() && self as u32 >= Opcode::SampleClamped as u32
    }

    /// The atomic operation that does not give the old value.
    pub fn without_result(self) -> Option<Opcode> {
        use Opcode::*;
        Some(match self {
            FetchAdd => AtomicAdd,
            FetchAnd => AtomicAnd,
            FetchOr => AtomicOr,
            FetchXor => AtomicXor,
            FetchIMax => AtomicIMax,
            FetchIMin => AtomicIMin,
            FetchUMax => AtomicUMax,
            FetchUMin => AtomicUMin,
            CompareExchange => AtomicCompareStore,
            _ => return None,
        })
    }

    pub fn is_dot(self) -> bool {
        matches!(self, Opcode::Dot2 | Opcode::Dot3 | Opcode::Dot4)
    }

    /// Whether each component of its result comes from the same one of each operand, and from nothing else.
    pub fn is_componentwise(self) -> bool {
        use Kind::*;
        matches!(self.kind(), Float | Int | Uint | Move | Choice | Conversion | Derivative) && !self.is_dot()
    }

    pub fn has_effect(self) -> bool {
        use Kind::*;
        matches!(self.kind(), Flow | Discard | Store | Atomic | Barrier | Emit | Cut)
    }

    pub fn has_two_results(self) -> bool {
        matches!(self, Opcode::SinCos | Opcode::UDiv | Opcode::IMul)
    }

    pub fn can_saturate(self) -> bool {
        let is_comparison = matches!(self, Opcode::Eq | Opcode::Ne | Opcode::Lt | Opcode::Ge);
        matches!(self.kind(), Kind::Float | Kind::Move | Kind::Choice | Kind::Derivative) && !is_comparison
    }

    pub fn has_test(self) -> bool {
        use Opcode::*;
        matches!(self, If | BreakIf | ContinueIf | ReturnIf | CallIf | Discard)
    }

    pub fn needs_pixel_stage(self) -> bool {
        use Opcode::*;
        matches!(self.without_status(), Sample | SampleBias | SampleCompare | LevelOfDetail | Discard)
            || self.kind() == Kind::Derivative
    }

    /// Whether, in model 5.0, its token repeats the shape and type of its resource.
    pub fn describes_resource(self) -> bool {
        use Kind::*;
        matches!(self.kind(), Sample | SampleCompare | SampleBias | SampleGradient | Load)
            && self != Opcode::LevelOfDetail
            || matches!(self, Opcode::TextureSize | Opcode::BufferSize)
    }
}

macro_rules! files {
    ($($number:literal $file:ident $name:literal,)*) => {
        /// A kind of register.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum File {
            $($file = $number,)*
        }

        impl File {
            pub fn from_number(number: u32) -> Option<File> {
                match number {
                    $($number => Some(File::$file),)*
                    _ => None,
                }
            }

            pub fn name(self) -> &'static str {
                match self {
                    $(File::$file => $name,)*
                }
            }
        }
    };
}

files! {
    0 Temp "r", 1 Input "v", 2 Output "o", 3 Array "x", 4 Literal "l", 5 DoubleLiteral "d",
    6 Sampler "s", 7 Resource "t", 8 ConstantBuffer "cb", 9 Table "icb", 10 Label "label",
    11 Primitive "vPrim", 12 Depth "oDepth", 13 Null "null", 14 Rasterizer "rasterizer", 15 Mask "oMask", 16 Stream "m",
    22 ControlPointId "vOutputControlPointID", 23 ForkInstance "vForkInstanceID", 24 JoinInstance "vJoinInstanceID",
    25 InputPoint "vicp", 26 OutputPoint "vocp", 27 PatchConstant "vpc", 28 DomainLocation "vDomain",
    30 View "u", 31 Shared "g",
    32 ThreadId "vThreadID", 33 GroupId "vThreadGroupID", 34 GroupThreadId "vThreadIDInGroup", 35 Coverage "vCoverage",
    36 GroupIndex "vThreadIDInGroupFlattened", 37 GeometryInstance "vGSInstanceID",
    38 DepthGreaterEqual "oDepthGE", 39 DepthLessEqual "oDepthLE", 41 StencilRef "oStencilRef",
    42 InnerCoverage "vInnerCoverage",
}

impl File {
    /// Whether the register is one number, and so takes neither a mask nor a swizzle.
    pub fn is_scalar(self) -> bool {
        use File::*;
        matches!(self, Primitive | ControlPointId | Depth | DepthGreaterEqual | DepthLessEqual | Mask | StencilRef)
    }

    pub fn is_output(self) -> bool {
        use File::*;
        matches!(self, Output | Depth | DepthGreaterEqual | DepthLessEqual | Mask | StencilRef)
    }

    pub fn is_bound(self) -> bool {
        matches!(self, File::Sampler | File::Resource | File::ConstantBuffer | File::View)
    }
}

/// Bits of an instruction's first token.
pub mod controls {
    pub const SHIFT: u32 = 11;
    pub const SATURATE: u32 = 1 << 13;
    pub const IF_NOT_ZERO: u32 = 1 << 18;
    pub const PRECISE_SHIFT: u32 = 19;
    pub const SIZE_AS_UINT: u32 = 2 << SHIFT;
    pub const COUNT_AS_UINT: u32 = 1 << SHIFT;
    pub const SYNC_THREADS: u32 = 1 << 11;
    pub const SYNC_SHARED: u32 = 1 << 12;
    pub const SYNC_GROUP_VIEWS: u32 = 1 << 13;
    pub const SYNC_ALL_VIEWS: u32 = 1 << 14;
    pub const COHERENT: u32 = 1 << 16;
    pub const ORDERED: u32 = 1 << 17;
    pub const HAS_COUNTER: u32 = 1 << 23;
    /// On any token: another one follows that says more.
    pub const EXTENDED: u32 = 1 << 31;
}
