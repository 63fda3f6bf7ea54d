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
; shader hash: e7d5081aa59b7fba51b610854b34b004
;
; Buffer Definitions:
;
; Resource bind info for ByPragma
; {
;
;   column_major float2x2 $Element;                   ; Offset:    0 Size:    16
;
; }
;
; Resource bind info for ByKeyword
; {
;
;   column_major float2x2 $Element;                   ; Offset:    0 Size:    16
;
; }
;
; Resource bind info for InStruct
; {
;
;   struct hostlayout.struct.Declared
;   {
;
;       row_major float2x2 it;                        ; Offset:    0
;
;   } $Element;                                       ; Offset:    0 Size:    16
;
; }
;
; Resource bind info for Wide
; {
;
;   column_major float2x3 $Element;                   ; Offset:    0 Size:    24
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
; ByPragma                          texture  struct         r/o      T0             t0     1
; ByKeyword                         texture  struct         r/o      T1             t1     1
; InStruct                          texture  struct         r/o      T2             t2     1
; Wide                              texture  struct         r/o      T3             t3     1
; Bytes                             texture    byte         r/o      T4             t4     1
; Out                                   UAV  struct         r/w      U0             u0     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%"class.StructuredBuffer<matrix<float, 2, 2> >" = type { i32 }
%"class.StructuredBuffer<Declared>" = type { i32 }
%"class.StructuredBuffer<matrix<float, 2, 3> >" = type { i32 }
%struct.ByteAddressBuffer = type { i32 }
%"class.RWStructuredBuffer<float>" = type { i32 }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)  ; CreateHandle
  %2 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %1, i32 0, i32 8)  ; BufferLoad
  %3 = extractvalue %dx.types.ResRet.f32 %2, 0
  %4 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %4, i32 0, i32 0, float %3, float undef, float undef, float undef, i8 1)  ; BufferStore
  %5 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 1, i32 1, i1 false)  ; CreateHandle
  %6 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %5, i32 0, i32 8)  ; BufferLoad
  %7 = extractvalue %dx.types.ResRet.f32 %6, 0
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %4, i32 1, i32 0, float %7, float undef, float undef, float undef, i8 1)  ; BufferStore
  %8 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 2, i32 2, i1 false)  ; CreateHandle
  %9 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %8, i32 0, i32 0)  ; BufferLoad
  %10 = extractvalue %dx.types.ResRet.f32 %9, 1
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %4, i32 2, i32 0, float %10, float undef, float undef, float undef, i8 1)  ; BufferStore
  %11 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 3, i32 3, i1 false)  ; CreateHandle
  %12 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %11, i32 0, i32 4)  ; BufferLoad
  %13 = extractvalue %dx.types.ResRet.f32 %12, 0
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %4, i32 3, i32 0, float %13, float undef, float undef, float undef, i8 1)  ; BufferStore
  %14 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %11, i32 0, i32 0)  ; BufferLoad
  %15 = extractvalue %dx.types.ResRet.f32 %14, 3
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %4, i32 4, i32 0, float %15, float undef, float undef, float undef, i8 1)  ; BufferStore
  %16 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 4, i32 4, i1 false)  ; CreateHandle
  %17 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %16, i32 8, i32 undef)  ; BufferLoad
  %18 = extractvalue %dx.types.ResRet.i32 %17, 1
  %19 = bitcast i32 %18 to float
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %4, i32 5, i32 0, float %19, float undef, float undef, float undef, i8 1)  ; BufferStore
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #0

declare %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32, %dx.types.Handle, i32, i32) #0

declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8) #1

declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32) #0

attributes #0 = { nounwind readonly }
attributes #1 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!15}
!dx.entryPoints = !{!18}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 0}
!4 = !{i32 1, i32 16}
!5 = !{i32 0, %"class.StructuredBuffer<matrix<float, 2, 2> >"* undef, !"ByPragma", i32 0, i32 0, i32 1, i32 12, i32 0, !4}
!6 = !{i32 1, %"class.StructuredBuffer<matrix<float, 2, 2> >"* undef, !"ByKeyword", i32 0, i32 1, i32 1, i32 12, i32 0, !4}
!7 = !{i32 2, %"class.StructuredBuffer<Declared>"* undef, !"InStruct", i32 0, i32 2, i32 1, i32 12, i32 0, !4}
!8 = !{i32 1, i32 24}
!9 = !{i32 3, %"class.StructuredBuffer<matrix<float, 2, 3> >"* undef, !"Wide", i32 0, i32 3, i32 1, i32 12, i32 0, !8}
!10 = !{i32 4, %struct.ByteAddressBuffer* undef, !"Bytes", i32 0, i32 4, i32 1, i32 11, i32 0, null}
!11 = !{!5, !6, !7, !9, !10}
!12 = !{i32 1, i32 4}
!13 = !{i32 0, %"class.RWStructuredBuffer<float>"* undef, !"Out", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !12}
!14 = !{!13}
!15 = !{!11, !14, null, null}
!16 = !{i32 1, i32 1, i32 1}
!17 = !{i32 0, i64 16, i32 4, !16}
!18 = !{void ()* @main, !"main", null, !15, !17}
