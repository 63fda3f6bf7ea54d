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
; shader hash: e59933e2d50940550ea7d84e4f9003f3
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
;   uint2 $Element;                                   ; Offset:    0 Size:     8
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
%dx.types.ResBind = type { i32, i32, i32, i8 }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%"class.RWStructuredBuffer<unsigned int>" = type { i32 }
%"class.RWStructuredBuffer<vector<unsigned int, 2> >" = type { i32 }

@cells.1.0 = addrspace(3) global [64 x i32] undef, align 4

define void @main() {
  %1 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)  ; FlattenedThreadIdInGroup
  %2 = getelementptr [64 x i32], [64 x i32] addrspace(3)* @cells.1.0, i32 0, i32 %1
  store i32 %1, i32 addrspace(3)* %2, align 4
  %3 = mul i32 %1, 2
  %4 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 1, i32 1, i32 0, i8 1 }, i32 1, i1 false)  ; CreateHandleFromBinding
  %5 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %4, %dx.types.ResourceProperties { i32 20492, i32 4 })  ; AnnotateHandle
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %5, i32 %1, i32 0, i32 %3, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore
  call void @dx.op.barrier(i32 80, i32 11)  ; Barrier
  %6 = icmp eq i32 %1, 0
  br i1 %6, label %7, label %13

; <label>:7
  %8 = load i32, i32 addrspace(3)* getelementptr inbounds ([64 x i32], [64 x i32] addrspace(3)* @cells.1.0, i32 0, i32 63), align 4
  %9 = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %5, i32 63, i32 0, i8 1, i32 4)  ; RawBufferLoad
  %10 = extractvalue %dx.types.ResRet.i32 %9, 0
  %11 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 0, i32 0, i32 0, i8 1 }, i32 0, i1 false)  ; CreateHandleFromBinding
  %12 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %11, %dx.types.ResourceProperties { i32 4108, i32 8 })  ; AnnotateHandle
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %12, i32 0, i32 0, i32 %8, i32 %10, i32 undef, i32 undef, i8 3, i32 4)  ; RawBufferStore
  br label %13

; <label>:13
  ret void
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #0

declare %dx.types.Handle @dx.op.createHandleFromBinding(i32, %dx.types.ResBind, i32, i1) #0

declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties) #0

declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32) #1

declare void @dx.op.barrier(i32, i32) #2

declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32) #3

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }
attributes #2 = { noduplicate nounwind }
attributes #3 = { nounwind readonly }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!7}
!dx.entryPoints = !{!10}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 8}
!2 = !{!"cs", i32 6, i32 8}
!3 = !{i32 1, i32 4}
!4 = !{i32 0, %"class.RWStructuredBuffer<unsigned int>"* undef, !"Cells", i32 0, i32 1, i32 1, i32 12, i1 true, i1 false, i1 false, !3}
!5 = !{i32 1, %"class.RWStructuredBuffer<vector<unsigned int, 2> >"* undef, !"Out", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !1}
!6 = !{!4, !5}
!7 = !{null, !6, null, null}
!8 = !{i32 64, i32 1, i32 1}
!9 = !{i32 0, i64 8589934608, i32 4, !8}
!10 = !{void ()* @main, !"main", null, !7, !9}
