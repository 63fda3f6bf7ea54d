//! The `dx.op` operations: each has a number, and shares a declaration with the rest of its class.

use ir::Stage;

use bitcode::{Access, Body, Inst, Module, Op, Value};

macro_rules! operations {
    ($($access:ident { $($class:literal: $($op:ident $code:literal)*;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u32)]
        pub enum Dx {
            $($($($op = $code,)*)*)*
        }

        impl Dx {
            /// The name of its class, the number of one of its members, and what calls to it may do.
            pub fn class(self) -> (&'static str, u32, Access) {
                match self {
                    $($($(Dx::$op)|* => ($class, [$($code),*][0], Access::$access),)*)*
                }
            }

            pub fn from_code(code: u64) -> Option<Dx> {
                match code {
                    $($($($code => Some(Dx::$op),)*)*)*
                    _ => None,
                }
            }
        }
    };
}

operations! {
    None {
        "loadInput": LoadInput 4;
        "unary": FAbs 6 Saturate 7 Cos 12 Sin 13 Tan 14 Acos 15 Asin 16 Atan 17 Hcos 18 Hsin 19 Htan 20 Exp 21 Frc 22
            Log 23 Sqrt 24 Rsqrt 25 RoundNearest 26 RoundDown 27 RoundUp 28 RoundToZero 29 Bfrev 30
            DerivCoarseX 83 DerivCoarseY 84 DerivFineX 85 DerivFineY 86;
        "isSpecialFloat": IsNaN 8 IsInf 9;
        "unaryBits": Countbits 31 FirstbitLo 32 FirstbitHi 33 FirstbitSHi 34;
        "binary": FMax 35 FMin 36 IMax 37 IMin 38 UMax 39 UMin 40;
        "tertiary": FMad 46 Fma 47 IMad 48 UMad 49 Msad 50;
        "dot2": Dot2 54;
        "dot3": Dot3 55;
        "dot4": Dot4 56;
        "dot": FDot 311;
        "vectorReduce": VectorReduceAnd 309 VectorReduceOr 310;
        "evalSnapped": EvalSnapped 87;
        "evalSampleIndex": EvalSampleIndex 88;
        "evalCentroid": EvalCentroid 89;
        "sampleIndex": SampleIndex 90;
        "coverage": Coverage 91;
        "innerCoverage": InnerCoverage 92;
        "threadId": ThreadId 93;
        "groupId": GroupId 94;
        "threadIdInGroup": ThreadIdInGroup 95;
        "flattenedThreadIdInGroup": FlattenedThreadIdInGroup 96;
        "gsInstanceID": GsInstanceId 100;
        "makeDouble": MakeDouble 101;
        "splitDouble": SplitDouble 102;
        "loadOutputControlPoint": LoadOutputControlPoint 103;
        "loadPatchConstant": LoadPatchConstant 104;
        "domainLocation": DomainLocation 105;
        "outputControlPointID": OutputControlPointId 107;
        "primitiveID": PrimitiveId 108;
        "waveGetLaneCount": WaveGetLaneCount 112;
        "legacyF32ToF16": LegacyF32ToF16 130;
        "legacyF16ToF32": LegacyF16ToF32 131;
        "attributeAtVertex": AttributeAtVertex 137;
        "viewID": ViewId 138;
        "instanceID": InstanceId 141;
        "instanceIndex": InstanceIndex 142;
        "hitKind": HitKind 143;
        "rayFlags": RayFlags 144;
        "dispatchRaysIndex": DispatchRaysIndex 145;
        "dispatchRaysDimensions": DispatchRaysDimensions 146;
        "worldRayOrigin": WorldRayOrigin 147;
        "worldRayDirection": WorldRayDirection 148;
        "objectRayOrigin": ObjectRayOrigin 149;
        "objectRayDirection": ObjectRayDirection 150;
        "objectToWorld": ObjectToWorld 151;
        "worldToObject": WorldToObject 152;
        "rayTMin": RayTMin 153;
        "primitiveIndex": PrimitiveIndex 161;
        "dot2AddHalf": Dot2AddHalf 162;
        "dot4AddPacked": Dot4AddI8Packed 163 Dot4AddU8Packed 164;
        "geometryIndex": GeometryIndex 213;
        "annotateHandle": AnnotateHandle 216;
        "createHandleFromBinding": CreateHandleFromBinding 217;
        "createHandleFromHeap": CreateHandleFromHeap 218;
        "unpack4x8": Unpack4x8 219;
        "pack4x8": Pack4x8 220;
        "getNodeRecordPtr": NodeRecordPointer 239;
        "createNodeOutputHandle": CreateNodeOutput 247;
        "indexNodeHandle": IndexNode 248;
        "annotateNodeHandle": AnnotateNode 249;
        "createNodeInputRecordHandle": CreateNodeInput 250;
        "annotateNodeRecordHandle": AnnotateNodeRecords 251;
        "hitObject_MakeMiss": HitMiss 265;
        "hitObject_MakeNop": HitNop 266;
        "hitObject_StateScalar": HitIsMiss 269 HitIsHit 270 HitIsNop 271 HitFlags 272 HitTMin 273 HitT 274
            HitGeometryIndex 281 HitInstanceIndex 282 HitInstanceId 283 HitPrimitiveIndex 284 HitHitKind 285
            HitTableIndex 286 HitClusterId 0x8000_0006;
        "hitObject_StateVector": HitWorldOrigin 275 HitWorldDirection 276 HitObjectOrigin 277 HitObjectDirection 278;
        "hitObject_StateMatrix": HitObjectToWorld 279 HitWorldToObject 280;
        "hitObject_SetShaderTableIndex": HitWithTableIndex 287;
        "startVertexLocation": StartVertexLocation 256;
        "startInstanceLocation": StartInstanceLocation 257;
        "getGroupWaveIndex": GroupWaveIndex 0x8000_0001;
        "getGroupWaveCount": GroupWaveCount 0x8000_0002;
        "clusterID": ClusterId 0x8000_0003;
        "triangleObjectPosition": Positions 0x8000_0007;
        "hitObject_TriangleObjectPosition": HitPositions 0x8000_000a;
    }
    Reads {
        "createHandle": CreateHandle 57;
        "cbufferLoadLegacy": CBufferLoadLegacy 59;
        "sample": Sample 60;
        "sampleBias": SampleBias 61;
        "sampleLevel": SampleLevel 62;
        "sampleGrad": SampleGrad 63;
        "sampleCmp": SampleCmp 64;
        "sampleCmpLevelZero": SampleCmpLevelZero 65;
        "textureLoad": TextureLoad 66;
        "bufferLoad": BufferLoad 68;
        "checkAccessFullyMapped": CheckAccessFullyMapped 71;
        "getDimensions": GetDimensions 72;
        "textureGather": TextureGather 73;
        "textureGatherCmp": TextureGatherCmp 74;
        "texture2DMSGetSamplePosition": TextureSamplePosition 75;
        "renderTargetGetSamplePosition": RenderTargetSamplePosition 76;
        "renderTargetGetSampleCount": RenderTargetSampleCount 77;
        "calculateLOD": CalculateLod 81;
        "waveGetLaneIndex": WaveGetLaneIndex 111;
        "rawBufferLoad": RawBufferLoad 139;
        "rawBufferVectorLoad": RawBufferVectorLoad 303;
        "rayTCurrent": RayTCurrent 154;
        "createHandleForLib": CreateHandleForLib 160;
        "getMeshPayload": GetMeshPayload 170;
        "rayQuery_StateScalar": CommittedStatus 184 CandidateType 185 CandidateNonOpaque 190 CandidateFrontFace 191
            CommittedFrontFace 192 QueryFlags 195 QueryTMin 198 CandidateT 199 CommittedT 200
            CandidateInstanceIndex 201 CandidateInstanceId 202 CandidateGeometryIndex 203 CandidatePrimitiveIndex 204
            CommittedInstanceIndex 207 CommittedInstanceId 208 CommittedGeometryIndex 209 CommittedPrimitiveIndex 210
            CandidateContribution 214 CommittedContribution 215 CandidateClusterId 0x8000_0004
            CommittedClusterId 0x8000_0005;
        "rayQuery_CandidateTriangleObjectPosition": CandidatePositions 0x8000_0008;
        "rayQuery_CommittedTriangleObjectPosition": CommittedPositions 0x8000_0009;
        "isDebuggerPresent": DebuggerPresent 0x8000_0022;
        "rayQuery_StateMatrix": CandidateObjectToWorld 186 CandidateWorldToObject 187 CommittedObjectToWorld 188
            CommittedWorldToObject 189;
        "rayQuery_StateVector": CandidateBarycentrics 193 CommittedBarycentrics 194 QueryOrigin 196 QueryDirection 197
            CandidateOrigin 205 CandidateDirection 206 CommittedOrigin 211 CommittedDirection 212;
        "isHelperLane": IsHelperLane 221;
        "textureGatherRaw": TextureGatherRaw 223;
        "sampleCmpLevel": SampleCmpLevel 224;
        "getInputRecordCount": InputRecordCount 242;
        "nodeOutputIsValid": NodeOutputIsValid 252;
        "getRemainingRecursionLevels": RemainingRecursionLevels 253;
        "hitObject_FromRayQuery": HitFromQuery 263;
        "hitObject_FromRayQueryWithAttrs": HitFromQueryWithAttributes 264;
        "hitObject_LoadLocalRootTableConstant": HitConstant 288;
        "sampleCmpGrad": SampleCmpGrad 254;
        "sampleCmpBias": SampleCmpBias 255;
    }
    Writes {
        "storeOutput": StoreOutput 5;
        "textureStore": TextureStore 67;
        "bufferStore": BufferStore 69;
        "bufferUpdateCounter": BufferUpdateCounter 70;
        "atomicBinOp": AtomicBinOp 78;
        "atomicCompareExchange": AtomicCompareExchange 79;
        "discard": Discard 82;
        "emitStream": EmitStream 97;
        "cutStream": CutStream 98;
        "storePatchConstant": StorePatchConstant 106;
        "waveIsFirstLane": WaveIsFirstLane 110;
        "waveAnyTrue": WaveAnyTrue 113;
        "waveAllTrue": WaveAllTrue 114;
        "waveActiveAllEqual": WaveActiveAllEqual 115;
        "waveActiveBallot": WaveActiveBallot 116;
        "waveReadLaneAt": WaveReadLaneAt 117;
        "waveReadLaneFirst": WaveReadLaneFirst 118;
        "waveActiveOp": WaveActiveOp 119;
        "waveActiveBit": WaveActiveBit 120;
        "wavePrefixOp": WavePrefixOp 121 WavePrefixBitCount 136;
        "quadReadLaneAt": QuadReadLaneAt 122;
        "quadOp": QuadOp 123;
        "waveAllOp": WaveAllBitCount 135;
        "rawBufferStore": RawBufferStore 140;
        "rawBufferVectorStore": RawBufferVectorStore 304;
        "traceRay": TraceRay 157;
        "reportHit": ReportHit 158;
        "callShader": CallShader 159;
        "waveMatch": WaveMatch 165;
        "waveMultiPrefixOp": WaveMultiPrefixOp 166;
        "waveMultiPrefixBitCount": WaveMultiPrefixBitCount 167;
        "setMeshOutputCounts": SetMeshOutputCounts 168;
        "emitIndices": EmitIndices 169;
        "storeVertexOutput": StoreVertexOutput 171;
        "storePrimitiveOutput": StorePrimitiveOutput 172;
        "dispatchMesh": DispatchMesh 173;
        "writeSamplerFeedback": WriteFeedback 174;
        "writeSamplerFeedbackBias": WriteFeedbackBias 175;
        "writeSamplerFeedbackLevel": WriteFeedbackLevel 176;
        "writeSamplerFeedbackGrad": WriteFeedbackGrad 177;
        "allocateRayQuery": AllocateRayQuery 178;
        "rayQuery_TraceRayInline": QueryTrace 179;
        "rayQuery_Proceed": QueryProceed 180;
        "rayQuery_Abort": QueryAbort 181;
        "rayQuery_CommitNonOpaqueTriangleHit": QueryCommitTriangle 182;
        "rayQuery_CommitProceduralPrimitiveHit": QueryCommitProcedural 183;
        "quadVote": QuadVote 222;
        "textureStoreSample": TextureStoreSample 225;
        "allocateNodeOutputRecords": AllocateNodeRecords 238;
        "incrementOutputCount": IncrementOutputCount 240;
        "outputComplete": OutputComplete 241;
        "finishedCrossGroupSharing": FinishedSharing 243;
        "allocateRayQuery2": AllocateRayQuery2 258;
        "hitObject_TraceRay": HitTrace 262;
        "hitObject_Invoke": HitInvoke 267;
        "maybeReorderThread": Reorder 268;
        "hitObject_Attributes": HitAttributes 289;
        "linAlgMatrixMultiplyAccumulate": MatrixMultiplyAccumulate 0x8000_000b;
        "linAlgFillMatrix": MatrixFill 0x8000_000c;
        "linAlgCopyConvertMatrix": MatrixCast 0x8000_000d;
        "linAlgMatrixLoadFromDescriptor": MatrixLoad 0x8000_000e;
        "linAlgMatrixLoadFromMemory": MatrixLoadShared 0x8000_000f;
        "linAlgMatrixLength": MatrixLength 0x8000_0010;
        "linAlgMatrixGetCoordinate": MatrixCoordinate 0x8000_0011;
        "linAlgMatrixGetElement": MatrixGet 0x8000_0012;
        "linAlgMatrixSetElement": MatrixSet 0x8000_0013;
        "linAlgMatrixStoreToDescriptor": MatrixStore 0x8000_0014;
        "linAlgMatrixStoreToMemory": MatrixStoreShared 0x8000_0015;
        "linAlgMatrixQueryAccumulatorLayout": AccumulatorLayout 0x8000_0016;
        "linAlgMatrixMultiply": MatrixMultiply 0x8000_0017;
        "linAlgMatrixAccumulate": MatrixAccumulate 0x8000_0018;
        "linAlgMatVecMul": MatrixTransform 0x8000_0019;
        "linAlgMatVecMulAdd": MatrixTransformAdd 0x8000_001a;
        "linAlgMatrixAccumulateToDescriptor": MatrixAddToBuffer 0x8000_001b;
        "linAlgMatrixAccumulateToMemory": MatrixAddToShared 0x8000_001c;
        "linAlgMatrixOuterProduct": OuterProduct 0x8000_001d;
        "linAlgConvert": VectorConvert 0x8000_001e;
        "linAlgVectorAccumulateToDescriptor": VectorAddToBuffer 0x8000_001f;
    }
    Unique {
        "barrier": Barrier 80;
        "barrierByMemoryType": BarrierByMemoryType 244;
        "barrierByMemoryHandle": BarrierByMemoryHandle 245;
        "barrierByNodeRecordHandle": BarrierByNodeRecords 246;
        "debugBreak": DebugBreak 0x8000_0021;
    }
    Ends {
        "ignoreHit": IgnoreHit 155;
        "acceptHitAndEndSearch": AcceptHit 156;
    }
}

/// The first number of the operations that shader model 6.10 previews.
pub const PREVIEW: u32 = 0x8000_0000;
pub const ALL_STAGES: u32 = 0xffff;

pub fn stages(list: &[Stage]) -> u32 {
    list.iter().map(|&stage| 1 << stage as u32).sum()
}

impl Dx {
    /// The operation that an instruction calls, and its operands.
    #[inline]
    pub fn called_by<'a>(module: &Module, body: &'a Body, inst: &Inst) -> Option<(Dx, &'a [Value])> {
        if inst.op != Op::Call {
            return None;
        }
        let [Value::Function(callee), code, args @ ..] = &body.operands[inst.args] else { return None };
        module.functions[*callee as usize].is_operation.then_some((Dx::from_code(module.bits_of(*code)?)?, args))
    }

    /// Whether equal operands give an equal result wherever the first call was.
    pub fn is_repeatable(self) -> bool {
        self.class().2 == Access::None
            || matches!(
                self,
                Dx::CreateHandle
                    | Dx::CreateHandleForLib
                    | Dx::CBufferLoadLegacy
                    | Dx::GetDimensions
                    | Dx::GetMeshPayload
            )
    }

    /// A bit for each stage that has it.
    pub fn stages(self) -> u32 {
        use Stage::*;
        stages(match self as u32 {
            0x8000_000b..=0x8000_000d | 0x8000_000f..=0x8000_0015 | 0x8000_0017 | 0x8000_0018 | 0x8000_001c => {
                &[Compute]
            }
            93..=96 | 0x8000_0001 | 0x8000_0002 => &[Compute, Mesh, Amplification, Node],
            105 => &[Domain],
            103 | 104 => &[Domain, Hull],
            97..=100 => &[Geometry],
            108 => &[Geometry, Domain, Hull],
            106 | 107 => &[Hull],
            60 | 61 | 64 | 81 | 83..=86 | 122 | 123 | 222 | 255 => {
                &[Library, Pixel, Compute, Mesh, Amplification, Node]
            }
            76 | 77 | 82 | 87..=92 | 137 => &[Pixel],
            138 => &[Vertex, Hull, Domain, Geometry, Pixel, Mesh],
            155 | 156 => &[AnyHit],
            159 => &[Library, RayGeneration, ClosestHit, Miss, Callable],
            158 => &[Library, Intersection],
            141..=143 | 149..=152 | 161 | 213 => &[Library, Intersection, AnyHit, ClosestHit],
            144 | 147 | 148 | 153 | 154 => &[Library, Intersection, AnyHit, ClosestHit, Miss],
            0x8000_0003 | 0x8000_0007 => &[Library, AnyHit, ClosestHit],
            157 | 262..=267 | 269..=289 | 0x8000_0006 | 0x8000_000a => &[Library, RayGeneration, ClosestHit, Miss],
            145 | 146 => &[Library, RayGeneration, Intersection, AnyHit, ClosestHit, Miss, Callable],
            168..=172 => &[Mesh],
            173 => &[Amplification],
            174 | 175 => &[Library, Pixel],
            238..=243 | 246..=253 => &[Node],
            268 => &[Library, RayGeneration],
            256 | 257 => &[Vertex],
            _ => return ALL_STAGES,
        })
    }

    pub fn is_wave(self) -> bool {
        matches!(self as u32, 110..=123 | 135 | 136 | 165..=167 | 222 | 0x8000_0001 | 0x8000_0002)
    }

    pub fn takes_derivatives(self) -> bool {
        matches!(self as u32, 60 | 61 | 64 | 81 | 83..=86 | 255)
    }

    /// The minor shader model that brought it.
    pub fn since(self) -> u8 {
        const FIRST_CODES: [u32; 10] = [137, 139, 141, 162, 165, 216, 222, 226, 258, PREVIEW];
        FIRST_CODES.iter().filter(|&&first| self as u32 >= first).count() as u8
    }
}
