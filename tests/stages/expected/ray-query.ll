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
; shader hash: accb34e68630077e66b5e62fad772864
;
; Buffer Definitions:
;
; Resource bind info for Out
; {
;
;   float4 $Element;                                  ; Offset:    0 Size:    16
;
; }
;
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; Scene                             texture     i32         ras      T0             t0     1
; Out                                   UAV  struct         r/w      U0             u0     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%struct.RaytracingAccelerationStructure = type { i32 }
%"class.RWStructuredBuffer<vector<float, 4> >" = type { i32 }

define void @main() {
  %1 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)  ; FlattenedThreadIdInGroup
  %2 = uitofp i32 %1 to float
  %3 = fadd fast float %2, 2.500000e-01
  %4 = call i32 @dx.op.allocateRayQuery(i32 178, i32 0)  ; AllocateRayQuery
  %5 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)  ; CreateHandle
  call void @dx.op.rayQuery_TraceRayInline(i32 179, i32 %4, %dx.types.Handle %5, i32 0, i32 255, float %3, float 5.000000e-01, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 1.000000e+00, float 1.000000e+02)  ; QueryTrace
  br label %6

; <label>:6
  %7 = call i1 @dx.op.rayQuery_Proceed.i1(i32 180, i32 %4)  ; QueryProceed
  br i1 %7, label %9, label %8

; <label>:8
  br label %19

; <label>:9
  %10 = call i32 @dx.op.rayQuery_StateScalar.i32(i32 185, i32 %4)  ; CandidateType
  %11 = icmp eq i32 %10, 1
  br i1 %11, label %12, label %13

; <label>:12
  call void @dx.op.rayQuery_CommitProceduralPrimitiveHit(i32 183, i32 %4, float 4.500000e+00)  ; QueryCommitProcedural
  br label %18

; <label>:13
  %14 = call i32 @dx.op.rayQuery_StateScalar.i32(i32 204, i32 %4)  ; CandidatePrimitiveIndex
  %15 = icmp eq i32 %14, 0
  br i1 %15, label %16, label %17

; <label>:16
  call void @dx.op.rayQuery_CommitNonOpaqueTriangleHit(i32 182, i32 %4)  ; QueryCommitTriangle
  br label %17

; <label>:17
  br label %18

; <label>:18
  br label %6

; <label>:19
  %20 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %20, i32 %1, i32 0, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, i8 15, i32 4)  ; RawBufferStore
  %21 = call i32 @dx.op.rayQuery_StateScalar.i32(i32 184, i32 %4)  ; CommittedStatus
  %22 = icmp ne i32 %21, 0
  br i1 %22, label %23, label %30

; <label>:23
  %24 = call i32 @dx.op.rayQuery_StateScalar.i32(i32 184, i32 %4)  ; CommittedStatus
  %25 = uitofp i32 %24 to float
  %26 = call float @dx.op.rayQuery_StateScalar.f32(i32 200, i32 %4)  ; CommittedT
  %27 = call i32 @dx.op.rayQuery_StateScalar.i32(i32 208, i32 %4)  ; CommittedInstanceId
  %28 = uitofp i32 %27 to float
  %29 = call float @dx.op.rayQuery_StateMatrix.f32(i32 188, i32 %4, i32 2, i8 2)  ; CommittedObjectToWorld
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %20, i32 %1, i32 0, float %25, float %26, float %28, float %29, i8 15, i32 4)  ; RawBufferStore
  br label %30

; <label>:30
  ret void
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #0

declare i32 @dx.op.allocateRayQuery(i32, i32) #1

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #2

declare void @dx.op.rayQuery_TraceRayInline(i32, i32, %dx.types.Handle, i32, i32, float, float, float, float, float, float, float, float) #1

declare i1 @dx.op.rayQuery_Proceed.i1(i32, i32) #1

declare i32 @dx.op.rayQuery_StateScalar.i32(i32, i32) #2

declare void @dx.op.rayQuery_CommitProceduralPrimitiveHit(i32, i32, float) #1

declare void @dx.op.rayQuery_CommitNonOpaqueTriangleHit(i32, i32) #1

declare void @dx.op.rawBufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8, i32) #1

declare float @dx.op.rayQuery_StateScalar.f32(i32, i32) #2

declare float @dx.op.rayQuery_StateMatrix.f32(i32, i32, i32, i8) #2

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }
attributes #2 = { nounwind readonly }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!10}
!dx.entryPoints = !{!13}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 5}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 5}
!4 = !{i32 0, i32 4}
!5 = !{i32 0, %struct.RaytracingAccelerationStructure* undef, !"Scene", i32 0, i32 0, i32 1, i32 16, i32 0, !4}
!6 = !{!5}
!7 = !{i32 1, i32 16}
!8 = !{i32 0, %"class.RWStructuredBuffer<vector<float, 4> >"* undef, !"Out", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !7}
!9 = !{!8}
!10 = !{!6, !9, null, null}
!11 = !{i32 4, i32 1, i32 1}
!12 = !{i32 0, i64 33554448, i32 4, !11}
!13 = !{void ()* @main, !"main", null, !10, !12}
