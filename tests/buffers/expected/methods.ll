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
; shader hash: 15e1d229478638c10db3e5e75b49d443
;
; Buffer Definitions:
;
; Resource bind info for Pairs
; {
;
;   uint2 $Element;                                   ; Offset:    0 Size:     8
;
; }
;
; Resource bind info for Stack
; {
;
;   uint $Element;                                    ; Offset:    0 Size:     4
;
; }
;
; Resource bind info for Out
; {
;
;   uint4 $Element;                                   ; Offset:    0 Size:    16
;
; }
;
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; Raw                               texture    byte         r/o      T0             t0     1
; Pairs                             texture  struct         r/o      T1             t1     1
; Words                                 UAV    byte         r/w      U0             u1     1
; Stack                                 UAV  struct     r/w+cnt      U1             u2     1
; Out                                   UAV  struct         r/w      U2             u0     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%dx.types.Dimensions = type { i32, i32, i32, i32 }
%struct.ByteAddressBuffer = type { i32 }
%"class.StructuredBuffer<vector<unsigned int, 2> >" = type { i32 }
%struct.RWByteAddressBuffer = type { i32 }
%"class.RWStructuredBuffer<unsigned int>" = type { i32 }
%"class.RWStructuredBuffer<vector<unsigned int, 4> >" = type { i32 }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 1, i32 1, i1 false)  ; CreateHandle
  %2 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 1, i32 0)  ; BufferLoad
  %3 = extractvalue %dx.types.ResRet.i32 %2, 1
  %4 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)  ; CreateHandle
  %5 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %4, i32 %3, i32 undef)  ; BufferLoad
  %6 = extractvalue %dx.types.ResRet.i32 %5, 0
  %7 = mul i32 %3, 2
  %8 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %4, i32 %7, i32 undef)  ; BufferLoad
  %9 = extractvalue %dx.types.ResRet.i32 %8, 0
  %10 = extractvalue %dx.types.ResRet.i32 %8, 1
  %11 = extractvalue %dx.types.ResRet.i32 %8, 2
  %12 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 2, i32 0, i1 false)  ; CreateHandle
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %12, i32 0, i32 0, i32 %6, i32 %9, i32 %10, i32 %11, i8 15)  ; BufferStore
  %13 = mul i32 %3, 3
  %14 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %4, i32 %13, i32 undef)  ; BufferLoad
  %15 = extractvalue %dx.types.ResRet.i32 %14, 0
  %16 = extractvalue %dx.types.ResRet.i32 %14, 1
  %17 = lshr i32 %3, 1
  %18 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 %17, i32 0)  ; BufferLoad
  %19 = extractvalue %dx.types.ResRet.i32 %18, 0
  %20 = extractvalue %dx.types.ResRet.i32 %18, 1
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %12, i32 1, i32 0, i32 %15, i32 %16, i32 %19, i32 %20, i8 15)  ; BufferStore
  %21 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %4, i32 %3, i32 undef)  ; BufferLoad
  %22 = extractvalue %dx.types.ResRet.i32 %21, 0
  %23 = extractvalue %dx.types.ResRet.i32 %21, 1
  %24 = extractvalue %dx.types.ResRet.i32 %21, 2
  %25 = extractvalue %dx.types.ResRet.i32 %21, 3
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %12, i32 2, i32 0, i32 %22, i32 %23, i32 %24, i32 %25, i8 15)  ; BufferStore
  %26 = add i32 %3, 3
  %27 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 1, i1 false)  ; CreateHandle
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %27, i32 0, i32 undef, i32 %26, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  %28 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 0, i32 0)  ; BufferLoad
  %29 = extractvalue %dx.types.ResRet.i32 %28, 0
  %30 = extractvalue %dx.types.ResRet.i32 %28, 1
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %27, i32 %3, i32 undef, i32 %29, i32 %30, i32 undef, i32 undef, i8 3)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %27, i32 12, i32 undef, i32 3, i32 %3, i32 5, i32 undef, i8 7)  ; BufferStore
  %31 = add i32 %3, 2
  %32 = add i32 %3, 4
  %33 = add i32 %3, 5
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %27, i32 24, i32 undef, i32 %31, i32 %26, i32 %32, i32 %33, i8 15)  ; BufferStore
  %34 = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle %4, i32 undef)  ; GetDimensions
  %35 = extractvalue %dx.types.Dimensions %34, 0
  %36 = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle %1, i32 undef)  ; GetDimensions
  %37 = extractvalue %dx.types.Dimensions %36, 0
  %38 = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle %27, i32 undef)  ; GetDimensions
  %39 = extractvalue %dx.types.Dimensions %38, 0
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %12, i32 3, i32 0, i32 %35, i32 %37, i32 8, i32 %39, i8 15)  ; BufferStore
  %40 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 2, i1 false)  ; CreateHandle
  %41 = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %40, i8 1)  ; BufferUpdateCounter
  %42 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %40, i32 %41, i32 0)  ; BufferLoad
  %43 = extractvalue %dx.types.ResRet.i32 %42, 0
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %12, i32 4, i32 0, i32 %43, i32 %43, i32 %43, i32 %43, i8 15)  ; BufferStore
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #0

declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32) #0

declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #1

declare %dx.types.Dimensions @dx.op.getDimensions(i32, %dx.types.Handle, i32) #0

declare i32 @dx.op.bufferUpdateCounter(i32, %dx.types.Handle, i8) #1

attributes #0 = { nounwind readonly }
attributes #1 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!13}
!dx.entryPoints = !{!16}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 0}
!4 = !{i32 0, %struct.ByteAddressBuffer* undef, !"Raw", i32 0, i32 0, i32 1, i32 11, i32 0, null}
!5 = !{i32 1, %"class.StructuredBuffer<vector<unsigned int, 2> >"* undef, !"Pairs", i32 0, i32 1, i32 1, i32 12, i32 0, !2}
!6 = !{!4, !5}
!7 = !{i32 0, %struct.RWByteAddressBuffer* undef, !"Words", i32 0, i32 1, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!8 = !{i32 1, i32 4}
!9 = !{i32 1, %"class.RWStructuredBuffer<unsigned int>"* undef, !"Stack", i32 0, i32 2, i32 1, i32 12, i1 false, i1 true, i1 false, !8}
!10 = !{i32 1, i32 16}
!11 = !{i32 2, %"class.RWStructuredBuffer<vector<unsigned int, 4> >"* undef, !"Out", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !10}
!12 = !{!7, !9, !11}
!13 = !{!6, !12, null, null}
!14 = !{i32 1, i32 1, i32 1}
!15 = !{i32 0, i64 16, i32 4, !14}
!16 = !{void ()* @main, !"main", null, !13, !15}
