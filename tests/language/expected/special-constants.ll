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
; shader hash: 3c48a0f2ae1f29398387d8db6055f6ed
;
; Buffer Definitions:
;
; Resource bind info for In
; {
;
;   uint $Element;                                    ; Offset:    0 Size:     4
;
; }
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
; In                                texture  struct         r/o      T0             t0     1
; Out                                   UAV  struct         r/w      U0             u0     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%"class.StructuredBuffer<unsigned int>" = type { i32 }
%"class.RWStructuredBuffer<float>" = type { i32 }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)  ; CreateHandle
  %2 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 0, i32 0)  ; BufferLoad
  %3 = extractvalue %dx.types.ResRet.i32 %2, 0
  %4 = icmp ne i32 %3, 0
  %5 = select i1 %4, float 1.000000e+00, float 0x7FF0000000000000
  %6 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %6, i32 0, i32 0, float %5, float undef, float undef, float undef, i8 1)  ; BufferStore
  %7 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 1, i32 0)  ; BufferLoad
  %8 = extractvalue %dx.types.ResRet.i32 %7, 0
  %9 = icmp ne i32 %8, 0
  %10 = select i1 %9, float 0xFFF0000000000000, float 1.000000e+00
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %6, i32 1, i32 0, float %10, float undef, float undef, float undef, i8 1)  ; BufferStore
  %11 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 2, i32 0)  ; BufferLoad
  %12 = extractvalue %dx.types.ResRet.i32 %11, 0
  %13 = icmp ne i32 %12, 0
  %14 = select i1 %13, float 0x7FF8000000000000, float 1.000000e+00
  %15 = call i1 @dx.op.isSpecialFloat.f32(i32 8, float %14)  ; IsNaN
  %16 = uitofp i1 %15 to float
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %6, i32 2, i32 0, float %16, float undef, float undef, float undef, i8 1)  ; BufferStore
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #0

declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32) #0

declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8) #1

declare i1 @dx.op.isSpecialFloat.f32(i32, float) #2

attributes #0 = { nounwind readonly }
attributes #1 = { nounwind }
attributes #2 = { nounwind readnone }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!9}
!dx.entryPoints = !{!12}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 0}
!4 = !{i32 1, i32 4}
!5 = !{i32 0, %"class.StructuredBuffer<unsigned int>"* undef, !"In", i32 0, i32 0, i32 1, i32 12, i32 0, !4}
!6 = !{!5}
!7 = !{i32 0, %"class.RWStructuredBuffer<float>"* undef, !"Out", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !4}
!8 = !{!7}
!9 = !{!6, !8, null, null}
!10 = !{i32 1, i32 1, i32 1}
!11 = !{i32 0, i64 16, i32 4, !10}
!12 = !{void ()* @main, !"main", null, !9, !11}
