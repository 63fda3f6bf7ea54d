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
; shader hash: 079d36eaf2b4443872e0171fd779182a
;
; Buffer Definitions:
;
; Resource bind info for In
; {
;
;   struct hostlayout.struct.Outer
;   {
;
;       struct hostlayout.struct.Inner
;       {
;
;           bool flag;                                ; Offset:    0
;           int values[2];                            ; Offset:    4
;
;       } inner[2];                                   ; Offset:    0
;       uint2 pair;                                   ; Offset:   24
;
;   } $Element;                                       ; Offset:    0 Size:    32
;
; }
;
; Resource bind info for Out
; {
;
;   struct hostlayout.struct.Outer
;   {
;
;       struct hostlayout.struct.Inner
;       {
;
;           bool flag;                                ; Offset:    0
;           int values[2];                            ; Offset:    4
;
;       } inner[2];                                   ; Offset:    0
;       uint2 pair;                                   ; Offset:   24
;
;   } $Element;                                       ; Offset:    0 Size:    32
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
%"class.StructuredBuffer<Outer>" = type { i32 }
%"class.RWStructuredBuffer<Outer>" = type { i32 }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)  ; CreateHandle
  %2 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 0, i32 0)  ; BufferLoad
  %3 = extractvalue %dx.types.ResRet.i32 %2, 0
  %4 = icmp ne i32 %3, 0
  %5 = xor i1 %4, true
  %6 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle
  %7 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 0, i32 4)  ; BufferLoad
  %8 = extractvalue %dx.types.ResRet.i32 %7, 0
  %9 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 0, i32 8)  ; BufferLoad
  %10 = extractvalue %dx.types.ResRet.i32 %9, 0
  %11 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 0, i32 12)  ; BufferLoad
  %12 = extractvalue %dx.types.ResRet.i32 %11, 0
  %13 = icmp ne i32 %12, 0
  %14 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 0, i32 16)  ; BufferLoad
  %15 = extractvalue %dx.types.ResRet.i32 %14, 0
  %16 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 0, i32 20)  ; BufferLoad
  %17 = extractvalue %dx.types.ResRet.i32 %16, 0
  %18 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 0, i32 24)  ; BufferLoad
  %19 = extractvalue %dx.types.ResRet.i32 %18, 0
  %20 = extractvalue %dx.types.ResRet.i32 %18, 1
  %21 = zext i1 %5 to i32
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %6, i32 0, i32 0, i32 %21, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %6, i32 0, i32 4, i32 %8, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %6, i32 0, i32 8, i32 %10, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  %22 = zext i1 %13 to i32
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %6, i32 0, i32 12, i32 %22, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %6, i32 0, i32 16, i32 %15, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %6, i32 0, i32 20, i32 %17, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %6, i32 0, i32 24, i32 %20, i32 %19, i32 undef, i32 undef, i8 3)  ; BufferStore
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #0

declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32) #0

declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #1

attributes #0 = { nounwind readonly }
attributes #1 = { nounwind }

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
!4 = !{i32 1, i32 32}
!5 = !{i32 0, %"class.StructuredBuffer<Outer>"* undef, !"In", i32 0, i32 0, i32 1, i32 12, i32 0, !4}
!6 = !{!5}
!7 = !{i32 0, %"class.RWStructuredBuffer<Outer>"* undef, !"Out", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !4}
!8 = !{!7}
!9 = !{!6, !8, null, null}
!10 = !{i32 1, i32 1, i32 1}
!11 = !{i32 0, i64 16, i32 4, !10}
!12 = !{void ()* @main, !"main", null, !9, !11}
