;
; Input signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
;
;
; Output signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
;
; shader hash: 59182054509053280215df4389699f44
;
; Buffer Definitions:
;
; Resource bind info for In
; {
;
;   float6 $Element;                                  ; Offset:    0 Size:    24
;
; }
;
; Resource bind info for Floats
; {
;
;   float6 $Element;                                  ; Offset:    0 Size:    24
;
; }
;
; Resource bind info for Scalars
; {
;
;   float $Element;                                   ; Offset:    0 Size:     4
;
; }
;
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; In                                texture  struct         r/o      T0             t0     1
; Words                             texture    byte         r/o      T1             t1     1
; Floats                                UAV  struct         r/w      U0             u0     1
; Ints                                  UAV    byte         r/w      U1             u1     1
; Scalars                               UAV  struct         r/w      U2             u2     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResBind = type { i32, i32, i32, i8 }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.ResRet.v6f32 = type { <6 x float>, i32 }
%dx.types.ResRet.v6i32 = type { <6 x i32>, i32 }
%dx.types.ResRet.v3i32 = type { <3 x i32>, i32 }
%"class.StructuredBuffer<vector<float, 6> >" = type { i32 }
%struct.ByteAddressBuffer = type { i32 }
%"class.RWStructuredBuffer<vector<float, 6> >" = type { i32 }
%struct.RWByteAddressBuffer = type { i32 }
%"class.RWStructuredBuffer<float>" = type { i32 }

@table.0.0 = internal constant [2 x <6 x float>] [<6 x float> <float 1.000000e+00, float 2.000000e+00, float 3.000000e+00, float 4.000000e+00, float 5.000000e+00, float 6.000000e+00>, <6 x float> <float 7.000000e+00, float 8.000000e+00, float 9.000000e+00, float 1.000000e+01, float 1.100000e+01, float 1.200000e+01>], align 4

@Shared.1.0 = addrspace(3) global [2 x <6 x float>] undef, align 4

define void @main() {
  %1 = alloca <6 x float>, align 4
  %2 = alloca <6 x float>, align 4
  %3 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind zeroinitializer, i32 0, i1 false)  ; CreateHandleFromBinding
  %4 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %3, %dx.types.ResourceProperties { i32 12, i32 24 })  ; AnnotateHandle
  %5 = call %dx.types.ResRet.v6f32 @dx.op.rawBufferVectorLoad.v6f32(i32 303, %dx.types.Handle %4, i32 0, i32 0, i32 4)  ; RawBufferVectorLoad
  %6 = extractvalue %dx.types.ResRet.v6f32 %5, 0
  %7 = call %dx.types.ResRet.v6f32 @dx.op.rawBufferVectorLoad.v6f32(i32 303, %dx.types.Handle %4, i32 1, i32 0, i32 4)  ; RawBufferVectorLoad
  %8 = extractvalue %dx.types.ResRet.v6f32 %7, 0
  %9 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 1, i32 1, i32 0, i8 0 }, i32 1, i1 false)  ; CreateHandleFromBinding
  %10 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %9, %dx.types.ResourceProperties { i32 11, i32 0 })  ; AnnotateHandle
  %11 = call %dx.types.ResRet.v6i32 @dx.op.rawBufferVectorLoad.v6i32(i32 303, %dx.types.Handle %10, i32 0, i32 undef, i32 4)  ; RawBufferVectorLoad
  %12 = extractvalue %dx.types.ResRet.v6i32 %11, 0
  %13 = extractelement <6 x i32> %12, i32 0
  %14 = extractelement <6 x i32> %12, i32 1
  %15 = fmul fast <6 x float> %6, %8
  %16 = sitofp i32 %13 to float
  %17 = insertelement <6 x float> undef, float %16, i32 0
  %18 = shufflevector <6 x float> %17, <6 x float> undef, <6 x i32> zeroinitializer
  %19 = fmul fast <6 x float> %6, %18
  %20 = fadd fast <6 x float> %15, %19
  %21 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 0, i32 0, i32 0, i8 1 }, i32 0, i1 false)  ; CreateHandleFromBinding
  %22 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %21, %dx.types.ResourceProperties { i32 4108, i32 24 })  ; AnnotateHandle
  call void @dx.op.rawBufferVectorStore.v6f32(i32 304, %dx.types.Handle %22, i32 0, i32 0, <6 x float> %20, i32 4)  ; RawBufferVectorStore
  %23 = call <6 x float> @dx.op.binary.v6f32(i32 35, <6 x float> %6, <6 x float> %8)  ; FMax
  call void @dx.op.rawBufferVectorStore.v6f32(i32 304, %dx.types.Handle %22, i32 1, i32 0, <6 x float> %23, i32 4)  ; RawBufferVectorStore
  %24 = fcmp fast olt <6 x float> %6, <float 3.500000e+00, float 3.500000e+00, float 3.500000e+00, float 3.500000e+00, float 3.500000e+00, float 3.500000e+00>
  %25 = select <6 x i1> %24, <6 x float> %6, <6 x float> %8
  call void @dx.op.rawBufferVectorStore.v6f32(i32 304, %dx.types.Handle %22, i32 2, i32 0, <6 x float> %25, i32 4)  ; RawBufferVectorStore
  br label %26

; <label>:26
  %27 = phi <6 x float> [ %6, %0 ], [ %33, %31 ]
  %28 = phi i32 [ 0, %0 ], [ %34, %31 ]
  %29 = icmp slt i32 %28, %13
  br i1 %29, label %31, label %30

; <label>:30
  br label %35

; <label>:31
  %32 = fmul fast <6 x float> %27, <float 2.000000e+00, float 2.000000e+00, float 2.000000e+00, float 2.000000e+00, float 2.000000e+00, float 2.000000e+00>
  %33 = fadd fast <6 x float> %32, <float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00>
  %34 = add i32 %28, 1
  br label %26

; <label>:35
  call void @dx.op.rawBufferVectorStore.v6f32(i32 304, %dx.types.Handle %22, i32 3, i32 0, <6 x float> %27, i32 4)  ; RawBufferVectorStore
  store <6 x float> %6, <6 x float>* %1, align 4
  %36 = getelementptr inbounds <6 x float>, <6 x float>* %1, i32 0, i32 %13
  store float 9.000000e+00, float* %36, align 4
  %37 = load <6 x float>, <6 x float>* %1, align 4
  call void @dx.op.rawBufferVectorStore.v6f32(i32 304, %dx.types.Handle %22, i32 4, i32 0, <6 x float> %37, i32 4)  ; RawBufferVectorStore
  %38 = icmp sgt i32 %14, 0
  br i1 %38, label %39, label %41, !dx.controlflow.hints !0

; <label>:39
  %40 = fadd fast <6 x float> %6, %6
  br label %41

; <label>:41
  %42 = phi <6 x float> [ %40, %39 ], [ %6, %35 ]
  call void @dx.op.rawBufferVectorStore.v6f32(i32 304, %dx.types.Handle %22, i32 5, i32 0, <6 x float> %42, i32 4)  ; RawBufferVectorStore
  %43 = getelementptr inbounds [2 x <6 x float>], [2 x <6 x float>]* @table.0.0, i32 0, i32 %14
  %44 = load <6 x float>, <6 x float>* %43, align 4
  call void @dx.op.rawBufferVectorStore.v6f32(i32 304, %dx.types.Handle %22, i32 6, i32 0, <6 x float> %44, i32 4)  ; RawBufferVectorStore
  %45 = getelementptr [2 x <6 x float>], [2 x <6 x float>] addrspace(3)* @Shared.1.0, i32 0, i32 %14
  store <6 x float> %8, <6 x float> addrspace(3)* %45, align 4
  %46 = load <6 x float>, <6 x float> addrspace(3)* %45, align 4
  call void @dx.op.rawBufferVectorStore.v6f32(i32 304, %dx.types.Handle %22, i32 7, i32 0, <6 x float> %46, i32 4)  ; RawBufferVectorStore
  %47 = getelementptr [2 x <6 x float>], [2 x <6 x float>] addrspace(3)* @Shared.1.0, i32 0, i32 1, i32 %13
  store float 8.000000e+00, float addrspace(3)* %47, align 4
  %48 = load <6 x float>, <6 x float> addrspace(3)* %45, align 4
  call void @dx.op.rawBufferVectorStore.v6f32(i32 304, %dx.types.Handle %22, i32 8, i32 0, <6 x float> %48, i32 4)  ; RawBufferVectorStore
  %49 = call <6 x i32> @dx.op.unaryBits.v6i32(i32 34, <6 x i32> %12)  ; FirstbitSHi
  %50 = sub <6 x i32> <i32 31, i32 31, i32 31, i32 31, i32 31, i32 31>, %49
  %51 = icmp eq <6 x i32> %49, <i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1>
  %52 = select <6 x i1> %51, <6 x i32> <i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1>, <6 x i32> %50
  %53 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 1, i32 1, i32 0, i8 1 }, i32 1, i1 false)  ; CreateHandleFromBinding
  %54 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %53, %dx.types.ResourceProperties { i32 4107, i32 0 })  ; AnnotateHandle
  call void @dx.op.rawBufferVectorStore.v6i32(i32 304, %dx.types.Handle %54, i32 0, i32 undef, <6 x i32> %52, i32 4)  ; RawBufferVectorStore
  %55 = fcmp fast olt <6 x float> %8, zeroinitializer
  %56 = zext <6 x i1> %55 to <6 x i32>
  call void @dx.op.rawBufferVectorStore.v6i32(i32 304, %dx.types.Handle %54, i32 24, i32 undef, <6 x i32> %56, i32 4)  ; RawBufferVectorStore
  %57 = xor <6 x i32> %12, <i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1>
  call void @dx.op.rawBufferVectorStore.v6i32(i32 304, %dx.types.Handle %54, i32 48, i32 undef, <6 x i32> %57, i32 4)  ; RawBufferVectorStore
  %58 = call %dx.types.ResRet.v3i32 @dx.op.rawBufferVectorLoad.v3i32(i32 303, %dx.types.Handle %10, i32 0, i32 undef, i32 4)  ; RawBufferVectorLoad
  %59 = extractvalue %dx.types.ResRet.v3i32 %58, 0
  %60 = extractelement <3 x i32> %59, i32 0
  %61 = extractelement <3 x i32> %59, i32 1
  %62 = call %dx.types.ResRet.v3i32 @dx.op.rawBufferVectorLoad.v3i32(i32 303, %dx.types.Handle %10, i32 12, i32 undef, i32 4)  ; RawBufferVectorLoad
  %63 = extractvalue %dx.types.ResRet.v3i32 %62, 0
  %64 = extractelement <3 x i32> %63, i32 0
  %65 = add <3 x i32> %59, %63
  call void @dx.op.rawBufferVectorStore.v3i32(i32 304, %dx.types.Handle %54, i32 72, i32 undef, <3 x i32> %65, i32 4)  ; RawBufferVectorStore
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %54, i32 84, i32 undef, i32 %64, i32 %60, i32 %61, i32 undef, i8 7, i32 4)  ; RawBufferStore
  %66 = call float @dx.op.dot.v6f32(i32 311, <6 x float> %6, <6 x float> %8)  ; FDot
  %67 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 2, i32 2, i32 0, i8 1 }, i32 2, i1 false)  ; CreateHandleFromBinding
  %68 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %67, %dx.types.ResourceProperties { i32 4108, i32 4 })  ; AnnotateHandle
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %68, i32 0, i32 0, float %66, float undef, float undef, float undef, i8 1, i32 4)  ; RawBufferStore
  %69 = fcmp fast olt <6 x float> %8, <float -4.000000e+00, float -4.000000e+00, float -4.000000e+00, float -4.000000e+00, float -4.000000e+00, float -4.000000e+00>
  %70 = call i1 @dx.op.vectorReduce.v6i1(i32 310, <6 x i1> %69)  ; VectorReduceOr
  %71 = uitofp i1 %70 to float
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %68, i32 1, i32 0, float %71, float undef, float undef, float undef, i8 1, i32 4)  ; RawBufferStore
  %72 = icmp ne <6 x i32> %12, zeroinitializer
  %73 = call i1 @dx.op.vectorReduce.v6i1(i32 309, <6 x i1> %72)  ; VectorReduceAnd
  %74 = uitofp i1 %73 to float
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %68, i32 2, i32 0, float %74, float undef, float undef, float undef, i8 1, i32 4)  ; RawBufferStore
  store <6 x float> %8, <6 x float>* %2, align 4
  %75 = getelementptr inbounds <6 x float>, <6 x float>* %2, i32 0, i32 %13
  %76 = load float, float* %75, align 4
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %68, i32 3, i32 0, float %76, float undef, float undef, float undef, i8 1, i32 4)  ; RawBufferStore
  ret void
}

declare %dx.types.Handle @dx.op.createHandleFromBinding(i32, %dx.types.ResBind, i32, i1) #0

declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties) #0

declare %dx.types.ResRet.v6f32 @dx.op.rawBufferVectorLoad.v6f32(i32, %dx.types.Handle, i32, i32, i32) #1

declare %dx.types.ResRet.v6i32 @dx.op.rawBufferVectorLoad.v6i32(i32, %dx.types.Handle, i32, i32, i32) #1

declare void @dx.op.rawBufferVectorStore.v6f32(i32, %dx.types.Handle, i32, i32, <6 x float>, i32) #2

declare <6 x float> @dx.op.binary.v6f32(i32, <6 x float>, <6 x float>) #0

declare <6 x i32> @dx.op.unaryBits.v6i32(i32, <6 x i32>) #0

declare void @dx.op.rawBufferVectorStore.v6i32(i32, %dx.types.Handle, i32, i32, <6 x i32>, i32) #2

declare %dx.types.ResRet.v3i32 @dx.op.rawBufferVectorLoad.v3i32(i32, %dx.types.Handle, i32, i32, i32) #1

declare void @dx.op.rawBufferVectorStore.v3i32(i32, %dx.types.Handle, i32, i32, <3 x i32>, i32) #2

declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32) #2

declare float @dx.op.dot.v6f32(i32, <6 x float>, <6 x float>) #0

declare void @dx.op.rawBufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8, i32) #2

declare i1 @dx.op.vectorReduce.v6i1(i32, <6 x i1>) #0

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind readonly }
attributes #2 = { nounwind }

!llvm.ident = !{!1}
!dx.version = !{!2}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!13}
!dx.entryPoints = !{!16}

!0 = distinct !{!0, !"dx.controlflow.hints", i32 1}
!1 = !{!"hlslc 0.1.0"}
!2 = !{i32 1, i32 9}
!3 = !{!"cs", i32 6, i32 9}
!4 = !{i32 1, i32 24}
!5 = !{i32 0, %"class.StructuredBuffer<vector<float, 6> >"* undef, !"In", i32 0, i32 0, i32 1, i32 12, i32 0, !4}
!6 = !{i32 1, %struct.ByteAddressBuffer* undef, !"Words", i32 0, i32 1, i32 1, i32 11, i32 0, null}
!7 = !{!5, !6}
!8 = !{i32 0, %"class.RWStructuredBuffer<vector<float, 6> >"* undef, !"Floats", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !4}
!9 = !{i32 1, %struct.RWByteAddressBuffer* undef, !"Ints", i32 0, i32 1, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!10 = !{i32 1, i32 4}
!11 = !{i32 2, %"class.RWStructuredBuffer<float>"* undef, !"Scalars", i32 0, i32 2, i32 1, i32 12, i1 false, i1 false, i1 false, !10}
!12 = !{!8, !9, !11}
!13 = !{!7, !12, null, null}
!14 = !{i32 1, i32 1, i32 1}
!15 = !{i32 0, i64 8589934608, i32 4, !14}
!16 = !{void ()* @main, !"main", null, !13, !15}
