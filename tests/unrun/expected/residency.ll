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
; shader hash: 08d89bf5a84c008fcca48d89be20220a
;
; Buffer Definitions:
;
; Resource bind info for Out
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
; Nearest                           sampler      NA          NA      S0             s0     1
; Levels                            texture     f32          2d      T0             t0     1
; Out                                   UAV  struct         r/w      U0             u0     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%"class.Texture2D<float>" = type { float }
%"class.RWStructuredBuffer<float>" = type { i32 }
%struct.SamplerState = type { i32 }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)  ; CreateHandle
  %2 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 0, i32 0, i1 false)  ; CreateHandle
  %3 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %1, %dx.types.Handle %2, float 5.000000e-01, float 5.000000e-01, float undef, float undef, i32 0, i32 0, i32 undef, float 2.000000e+00)  ; SampleLevel
  %4 = extractvalue %dx.types.ResRet.f32 %3, 0
  %5 = extractvalue %dx.types.ResRet.f32 %3, 4
  %6 = call i1 @dx.op.checkAccessFullyMapped.i32(i32 71, i32 %5)  ; CheckAccessFullyMapped
  %7 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %7, i32 0, i32 0, float %4, float undef, float undef, float undef, i8 1)  ; BufferStore
  %8 = uitofp i1 %6 to float
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %7, i32 1, i32 0, float %8, float undef, float undef, float undef, i8 1)  ; BufferStore
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #0

declare %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float) #0

declare i1 @dx.op.checkAccessFullyMapped.i32(i32, i32) #0

declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8) #1

attributes #0 = { nounwind readonly }
attributes #1 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!12}
!dx.entryPoints = !{!15}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 0}
!4 = !{i32 0, i32 9}
!5 = !{i32 0, %"class.Texture2D<float>"* undef, !"Levels", i32 0, i32 0, i32 1, i32 2, i32 0, !4}
!6 = !{!5}
!7 = !{i32 1, i32 4}
!8 = !{i32 0, %"class.RWStructuredBuffer<float>"* undef, !"Out", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !7}
!9 = !{!8}
!10 = !{i32 0, %struct.SamplerState* undef, !"Nearest", i32 0, i32 0, i32 1, i32 0, null}
!11 = !{!10}
!12 = !{!6, !9, null, !11}
!13 = !{i32 1, i32 1, i32 1}
!14 = !{i32 0, i64 4112, i32 4, !13}
!15 = !{void ()* @main, !"main", null, !12, !14}
