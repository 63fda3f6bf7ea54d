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
; shader hash: 939d93d3ba1a3d98ded887f6ff04d55a
;
; Buffer Definitions:
;
; Resource bind info for Signed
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
; Signed                                UAV  struct     r/w+cnt      U0             u0     1
; Raw                                   UAV    byte         r/w      U1             u1     1
; Typed                                 UAV     u32         buf      U2             u2     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%"class.RWStructuredBuffer<int>" = type { i32 }
%struct.RWByteAddressBuffer = type { i32 }
%"class.RWBuffer<unsigned int>" = type { i32 }

@arrived.1.0 = addrspace(3) global i32 undef, align 4

define void @main() {
  %1 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)  ; FlattenedThreadIdInGroup
  store i32 0, i32 addrspace(3)* @arrived.1.0, align 4
  call void @dx.op.barrier(i32 80, i32 9)  ; Barrier
  %2 = sub i32 0, %1
  %3 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle
  %4 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %3, i32 4, i32 0, i32 0, i32 undef, i32 %2)  ; AtomicBinOp
  %5 = call i32 @dx.op.atomicCompareExchange.i32(i32 79, %dx.types.Handle %3, i32 1, i32 0, i32 undef, i32 5, i32 9)  ; AtomicCompareExchange
  %6 = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %3, i8 1)  ; BufferUpdateCounter
  %7 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 1, i1 false)  ; CreateHandle
  %8 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %7, i32 0, i32 0, i32 undef, i32 undef, i32 %1)  ; AtomicBinOp
  %9 = and i32 %1, 31
  %10 = shl i32 1, %9
  %11 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %7, i32 2, i32 4, i32 undef, i32 undef, i32 %10)  ; AtomicBinOp
  %12 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 2, i32 2, i1 false)  ; CreateHandle
  %13 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %12, i32 7, i32 0, i32 undef, i32 undef, i32 %1)  ; AtomicBinOp
  %14 = atomicrmw add i32 addrspace(3)* @arrived.1.0, i32 1 seq_cst
  call void @dx.op.barrier(i32 80, i32 9)  ; Barrier
  %15 = load i32, i32 addrspace(3)* @arrived.1.0, align 4
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %12, i32 1, i32 undef, i32 %15, i32 %15, i32 %15, i32 %15, i8 15)  ; BufferStore
  ret void
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #0

declare void @dx.op.barrier(i32, i32) #1

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #2

declare i32 @dx.op.atomicBinOp.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32) #3

declare i32 @dx.op.atomicCompareExchange.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32) #3

declare i32 @dx.op.bufferUpdateCounter(i32, %dx.types.Handle, i8) #3

declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #3

attributes #0 = { nounwind readnone }
attributes #1 = { noduplicate nounwind }
attributes #2 = { nounwind readonly }
attributes #3 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!10}
!dx.entryPoints = !{!13}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 0}
!4 = !{i32 1, i32 4}
!5 = !{i32 0, %"class.RWStructuredBuffer<int>"* undef, !"Signed", i32 0, i32 0, i32 1, i32 12, i1 false, i1 true, i1 false, !4}
!6 = !{i32 1, %struct.RWByteAddressBuffer* undef, !"Raw", i32 0, i32 1, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!7 = !{i32 0, i32 5}
!8 = !{i32 2, %"class.RWBuffer<unsigned int>"* undef, !"Typed", i32 0, i32 2, i32 1, i32 10, i1 false, i1 false, i1 false, !7}
!9 = !{!5, !6, !8}
!10 = !{null, !9, null, null}
!11 = !{i32 4, i32 1, i32 1}
!12 = !{i32 0, i64 16, i32 4, !11}
!13 = !{void ()* @main, !"main", null, !10, !12}
