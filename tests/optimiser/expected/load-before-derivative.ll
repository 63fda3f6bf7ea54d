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
; shader hash: b6a1b1ed4d323aff4dbf4748619519c6
;
; Buffer Definitions:
;
; Resource bind info for In
; {
;
;   struct hostlayout.struct.Vertex
;   {
;
;       float2 uv;                                    ; Offset:    0
;       uint isOn;                                    ; Offset:    8
;
;   } $Element;                                       ; Offset:    0 Size:    12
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
%dx.types.ResBind = type { i32, i32, i32, i8 }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%"class.StructuredBuffer<Vertex>" = type { i32 }
%"class.RWStructuredBuffer<float>" = type { i32 }

define void @main() {
  %1 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)  ; FlattenedThreadIdInGroup
  %2 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind zeroinitializer, i32 0, i1 false)  ; CreateHandleFromBinding
  %3 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %2, %dx.types.ResourceProperties { i32 524, i32 12 })  ; AnnotateHandle
  %4 = call %dx.types.ResRet.f32 @dx.op.rawBufferLoad.f32(i32 139, %dx.types.Handle %3, i32 %1, i32 0, i8 3, i32 4)  ; RawBufferLoad
  %5 = extractvalue %dx.types.ResRet.f32 %4, 0
  %6 = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %3, i32 %1, i32 8, i8 1, i32 4)  ; RawBufferLoad
  %7 = extractvalue %dx.types.ResRet.i32 %6, 0
  %8 = icmp ne i32 %7, 0
  br i1 %8, label %9, label %11, !dx.controlflow.hints !0

; <label>:9
  %10 = call float @dx.op.unary.f32(i32 85, float %5)  ; DerivFineX
  br label %11

; <label>:11
  %12 = phi float [ %10, %9 ], [ 0.000000e+00, %0 ]
  %13 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 0, i32 0, i32 0, i8 1 }, i32 0, i1 false)  ; CreateHandleFromBinding
  %14 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %13, %dx.types.ResourceProperties { i32 4108, i32 4 })  ; AnnotateHandle
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %14, i32 %1, i32 0, float %12, float undef, float undef, float undef, i8 1, i32 4)  ; RawBufferStore
  ret void
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #0

declare %dx.types.Handle @dx.op.createHandleFromBinding(i32, %dx.types.ResBind, i32, i1) #0

declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties) #0

declare %dx.types.ResRet.f32 @dx.op.rawBufferLoad.f32(i32, %dx.types.Handle, i32, i32, i8, i32) #1

declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32) #1

declare float @dx.op.unary.f32(i32, float) #0

declare void @dx.op.rawBufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8, i32) #2

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind readonly }
attributes #2 = { nounwind }

!llvm.ident = !{!1}
!dx.version = !{!2}
!dx.valver = !{!3}
!dx.shaderModel = !{!4}
!dx.resources = !{!11}
!dx.entryPoints = !{!14}

!0 = distinct !{!0, !"dx.controlflow.hints", i32 1}
!1 = !{!"hlslc 0.1.0"}
!2 = !{i32 1, i32 6}
!3 = !{i32 1, i32 8}
!4 = !{!"cs", i32 6, i32 6}
!5 = !{i32 1, i32 12}
!6 = !{i32 0, %"class.StructuredBuffer<Vertex>"* undef, !"In", i32 0, i32 0, i32 1, i32 12, i32 0, !5}
!7 = !{!6}
!8 = !{i32 1, i32 4}
!9 = !{i32 0, %"class.RWStructuredBuffer<float>"* undef, !"Out", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !8}
!10 = !{!9}
!11 = !{!7, !10, null, null}
!12 = !{i32 4, i32 1, i32 1}
!13 = !{i32 0, i64 16, i32 4, !12}
!14 = !{void ()* @main, !"main", null, !11, !13}
