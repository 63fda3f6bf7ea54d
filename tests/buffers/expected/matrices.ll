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
; shader hash: e47ac0242bf5ea4304ac2ff7c1cdbeb6
;
; Buffer Definitions:
;
; cbuffer Constants
; {
;
;   struct hostlayout.Constants
;   {
;
;       column_major int2x3 byColumn;                 ; Offset:    0
;       row_major int2x3 byRow;                       ; Offset:   48
;       column_major float1x3 spread;                 ; Offset:   80
;       bool yes;                                     ; Offset:  116
;       uint zero;                                    ; Offset:  120
;
;   } Constants;                                      ; Offset:    0 Size:   124
;
; }
;
; Resource bind info for Out
; {
;
;   int $Element;                                     ; Offset:    0 Size:     4
;
; }
;
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; Constants                         cbuffer      NA          NA     CB0            cb0     1
; Out                                   UAV  struct         r/w      U0             u0     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }
%dx.types.CBufRet.f32 = type { float, float, float, float }
%"class.RWStructuredBuffer<int>" = type { i32 }
%Constants = type { i32 }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)  ; CreateHandle
  %2 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %1, i32 0)  ; CBufferLoadLegacy
  %3 = extractvalue %dx.types.CBufRet.i32 %2, 0
  %4 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %1, i32 1)  ; CBufferLoadLegacy
  %5 = extractvalue %dx.types.CBufRet.i32 %4, 0
  %6 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %1, i32 2)  ; CBufferLoadLegacy
  %7 = extractvalue %dx.types.CBufRet.i32 %6, 0
  %8 = extractvalue %dx.types.CBufRet.i32 %2, 1
  %9 = extractvalue %dx.types.CBufRet.i32 %4, 1
  %10 = extractvalue %dx.types.CBufRet.i32 %6, 1
  %11 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %1, i32 3)  ; CBufferLoadLegacy
  %12 = extractvalue %dx.types.CBufRet.i32 %11, 0
  %13 = extractvalue %dx.types.CBufRet.i32 %11, 1
  %14 = extractvalue %dx.types.CBufRet.i32 %11, 2
  %15 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %1, i32 4)  ; CBufferLoadLegacy
  %16 = extractvalue %dx.types.CBufRet.i32 %15, 0
  %17 = extractvalue %dx.types.CBufRet.i32 %15, 1
  %18 = extractvalue %dx.types.CBufRet.i32 %15, 2
  %19 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %1, i32 5)  ; CBufferLoadLegacy
  %20 = extractvalue %dx.types.CBufRet.f32 %19, 0
  %21 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %1, i32 6)  ; CBufferLoadLegacy
  %22 = extractvalue %dx.types.CBufRet.f32 %21, 0
  %23 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %1, i32 7)  ; CBufferLoadLegacy
  %24 = extractvalue %dx.types.CBufRet.f32 %23, 0
  %25 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %25, i32 0, i32 0, i32 %3, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %25, i32 6, i32 0, i32 %12, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %25, i32 1, i32 0, i32 %5, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %25, i32 7, i32 0, i32 %13, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %25, i32 2, i32 0, i32 %7, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %25, i32 8, i32 0, i32 %14, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %25, i32 3, i32 0, i32 %8, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %25, i32 9, i32 0, i32 %16, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %25, i32 4, i32 0, i32 %9, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %25, i32 10, i32 0, i32 %17, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %25, i32 5, i32 0, i32 %10, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %25, i32 11, i32 0, i32 %18, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  %26 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %1, i32 7)  ; CBufferLoadLegacy
  %27 = extractvalue %dx.types.CBufRet.i32 %26, 2
  %28 = add i32 %27, 1
  %29 = icmp eq i32 %28, 1
  %30 = select i1 %29, i32 %8, i32 %3
  %31 = select i1 %29, i32 %9, i32 %5
  %32 = select i1 %29, i32 %10, i32 %7
  %33 = fptosi float %20 to i32
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %25, i32 12, i32 0, i32 %33, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %25, i32 15, i32 0, i32 %30, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  %34 = fptosi float %22 to i32
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %25, i32 13, i32 0, i32 %34, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %25, i32 16, i32 0, i32 %31, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  %35 = fptosi float %24 to i32
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %25, i32 14, i32 0, i32 %35, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %25, i32 17, i32 0, i32 %32, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  %36 = add i32 %27, 2
  %37 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %1, i32 %36)  ; CBufferLoadLegacy
  %38 = extractvalue %dx.types.CBufRet.i32 %37, 0
  %39 = extractvalue %dx.types.CBufRet.i32 %37, 1
  %40 = select i1 %29, i32 %39, i32 %38
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %25, i32 18, i32 0, i32 %40, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  %41 = add i32 %27, 7
  %42 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %1, i32 %41)  ; CBufferLoadLegacy
  %43 = extractvalue %dx.types.CBufRet.f32 %42, 0
  %44 = fptosi float %43 to i32
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %25, i32 19, i32 0, i32 %44, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  %45 = extractvalue %dx.types.CBufRet.i32 %26, 1
  %46 = icmp ne i32 %45, 0
  %47 = zext i1 %46 to i32
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %25, i32 20, i32 0, i32 %47, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #0

declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32) #0

declare %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32, %dx.types.Handle, i32) #0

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
!4 = !{i32 1, i32 4}
!5 = !{i32 0, %"class.RWStructuredBuffer<int>"* undef, !"Out", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !4}
!6 = !{!5}
!7 = !{i32 0, %Constants* undef, !"Constants", i32 0, i32 0, i32 1, i32 124, null}
!8 = !{!7}
!9 = !{null, !6, !8, null}
!10 = !{i32 1, i32 1, i32 1}
!11 = !{i32 0, i64 16, i32 4, !10}
!12 = !{void ()* @main, !"main", null, !9, !11}
