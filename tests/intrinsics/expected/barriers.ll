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
; shader hash: ad31d87e3495d662636495fee843de6a
;
; Buffer Definitions:
;
; Resource bind info for Cells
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
; Cells                                 UAV  struct         r/w      U0             u1     1
; Out                                   UAV  struct         r/w      U1             u0     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%"class.RWStructuredBuffer<unsigned int>" = type { i32 }
%"class.RWStructuredBuffer<vector<unsigned int, 4> >" = type { i32 }

@cells.1.0 = addrspace(3) global [64 x i32] undef, align 4

define void @main() {
  %1 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)  ; FlattenedThreadIdInGroup
  %2 = getelementptr [64 x i32], [64 x i32] addrspace(3)* @cells.1.0, i32 0, i32 %1
  store i32 %1, i32 addrspace(3)* %2, align 4
  call void @dx.op.barrier(i32 80, i32 8)  ; Barrier
  call void @dx.op.barrier(i32 80, i32 9)  ; Barrier
  %3 = xor i32 %1, 63
  %4 = getelementptr [64 x i32], [64 x i32] addrspace(3)* @cells.1.0, i32 0, i32 %3
  %5 = load i32, i32 addrspace(3)* %4, align 4
  %6 = mul i32 %1, 2
  %7 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 1, i1 false)  ; CreateHandle
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %7, i32 %1, i32 0, i32 %6, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.barrier(i32 80, i32 2)  ; Barrier
  call void @dx.op.barrier(i32 80, i32 3)  ; Barrier
  %8 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %7, i32 %3, i32 0)  ; BufferLoad
  %9 = extractvalue %dx.types.ResRet.i32 %8, 0
  call void @dx.op.barrier(i32 80, i32 11)  ; Barrier
  %10 = mul i32 %1, 3
  store i32 %10, i32 addrspace(3)* %2, align 4
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %7, i32 %1, i32 0, i32 %10, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.barrier(i32 80, i32 10)  ; Barrier
  call void @dx.op.barrier(i32 80, i32 11)  ; Barrier
  %11 = load i32, i32 addrspace(3)* %4, align 4
  %12 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %7, i32 %3, i32 0)  ; BufferLoad
  %13 = extractvalue %dx.types.ResRet.i32 %12, 0
  %14 = icmp eq i32 %1, 0
  br i1 %14, label %15, label %17

; <label>:15
  %16 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 0, i1 false)  ; CreateHandle
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %16, i32 0, i32 0, i32 %5, i32 %9, i32 %11, i32 %13, i8 15)  ; BufferStore
  br label %17

; <label>:17
  ret void
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #0

declare void @dx.op.barrier(i32, i32) #1

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #2

declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #3

declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32) #2

attributes #0 = { nounwind readnone }
attributes #1 = { noduplicate nounwind }
attributes #2 = { nounwind readonly }
attributes #3 = { nounwind }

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
!5 = !{i32 0, %"class.RWStructuredBuffer<unsigned int>"* undef, !"Cells", i32 0, i32 1, i32 1, i32 12, i1 true, i1 false, i1 false, !4}
!6 = !{i32 1, i32 16}
!7 = !{i32 1, %"class.RWStructuredBuffer<vector<unsigned int, 4> >"* undef, !"Out", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !6}
!8 = !{!5, !7}
!9 = !{null, !8, null, null}
!10 = !{i32 64, i32 1, i32 1}
!11 = !{i32 0, i64 16, i32 4, !10}
!12 = !{void ()* @main, !"main", null, !9, !11}
