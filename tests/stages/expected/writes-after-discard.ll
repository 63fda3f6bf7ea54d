;
; Input signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; SV_VertexID              0   x           0    uint
;
;
; Output signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; SV_Position              0   xyzw        0   float
;
; shader hash: 93c1ddd92b35f291b8cdfd365e523321
;
; Buffer Definitions:
;
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"


define void @vertex() {
  %1 = call i32 @dx.op.loadInput.i32(i32 4, i32 0, i32 0, i8 0, i32 undef)  ; LoadInput
  %2 = icmp eq i32 %1, 1
  %3 = select i1 %2, float 7.000000e+00, float -2.000000e+00
  %4 = icmp eq i32 %1, 2
  %5 = select i1 %4, float 7.000000e+00, float -2.000000e+00
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %3)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %5)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float 0.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float 1.000000e+00)  ; StoreOutput
  ret void
}

declare i32 @dx.op.loadInput.i32(i32, i32, i32, i8, i32) #0

declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) #1

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.viewIdState = !{!4}
!dx.entryPoints = !{!13}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"vs", i32 6, i32 0}
!4 = !{[3 x i32] [i32 1, i32 4, i32 3]}
!5 = !{i32 0}
!6 = !{i32 3, i32 1}
!7 = !{i32 0, !"SV_VertexID", i8 5, i8 1, !5, i8 0, i32 1, i8 1, i32 0, i8 0, !6}
!8 = !{!7}
!9 = !{i32 3, i32 15}
!10 = !{i32 0, !"SV_Position", i8 9, i8 3, !5, i8 4, i32 1, i8 4, i32 0, i8 0, !9}
!11 = !{!10}
!12 = !{!8, !11, null}
!13 = !{void ()* @vertex, !"vertex", !12, null, null}
;
; Input signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; SV_Position              0   xyzw        0   float
;
;
; Output signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; SV_Target                0   xyzw        0   float
;
; shader hash: 3925eeb8555b87daa68f278634e4493f
;
; Buffer Definitions:
;
; Resource bind info for Marks
; {
;
;   uint $Element;                                    ; Offset:    0 Size:     4
;
; }
;
; Resource bind info for Count
; {
;
;   uint $Element;                                    ; Offset:    0 Size:     4
;
; }
;
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; Marks                                 UAV  struct         r/w      U0             u1     1
; Count                                 UAV  struct         r/w      U1             u2     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%"class.RWStructuredBuffer<unsigned int>" = type { i32 }

define void @pixel() {
  %1 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)  ; LoadInput
  %2 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 undef)  ; LoadInput
  %3 = fptoui float %2 to i32
  %4 = mul i32 %3, 2
  %5 = fptoui float %1 to i32
  %6 = add i32 %4, %5
  %7 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 1, i1 false)  ; CreateHandle
  %8 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %7, i32 %6, i32 0)  ; BufferLoad
  %9 = extractvalue %dx.types.ResRet.i32 %8, 0
  %10 = or i32 %9, 1
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %7, i32 %6, i32 0, i32 %10, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  %11 = fsub fast float %1, 1.000000e+00
  %12 = fcmp fast olt float %11, 0.000000e+00
  call void @dx.op.discard(i32 82, i1 %12)  ; Discard
  %13 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %7, i32 %6, i32 0)  ; BufferLoad
  %14 = extractvalue %dx.types.ResRet.i32 %13, 0
  %15 = or i32 %14, 2
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %7, i32 %6, i32 0, i32 %15, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  %16 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 2, i1 false)  ; CreateHandle
  %17 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %16, i32 0, i32 0, i32 0, i32 undef, i32 1)  ; AtomicBinOp
  %18 = fmul fast float %1, %1
  %19 = call float @dx.op.unary.f32(i32 85, float %18)  ; DerivFineX
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %19)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float 0.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float 0.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float 1.000000e+00)  ; StoreOutput
  ret void
}

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #0

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #1

declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32) #1

declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #2

declare void @dx.op.discard(i32, i1) #2

declare i32 @dx.op.atomicBinOp.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32) #2

declare float @dx.op.unary.f32(i32, float) #0

declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) #2

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind readonly }
attributes #2 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!8}
!dx.viewIdState = !{!9}
!dx.entryPoints = !{!19}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"ps", i32 6, i32 0}
!4 = !{i32 1, i32 4}
!5 = !{i32 0, %"class.RWStructuredBuffer<unsigned int>"* undef, !"Marks", i32 0, i32 1, i32 1, i32 12, i1 false, i1 false, i1 false, !4}
!6 = !{i32 1, %"class.RWStructuredBuffer<unsigned int>"* undef, !"Count", i32 0, i32 2, i32 1, i32 12, i1 false, i1 false, i1 false, !4}
!7 = !{!5, !6}
!8 = !{null, !7, null, null}
!9 = !{[6 x i32] [i32 4, i32 4, i32 1, i32 0, i32 0, i32 0]}
!10 = !{i32 0}
!11 = !{i32 3, i32 3}
!12 = !{i32 0, !"SV_Position", i8 9, i8 3, !10, i8 4, i32 1, i8 4, i32 0, i8 0, !11}
!13 = !{!12}
!14 = !{i32 3, i32 15}
!15 = !{i32 0, !"SV_Target", i8 9, i8 16, !10, i8 0, i32 1, i8 4, i32 0, i8 0, !14}
!16 = !{!15}
!17 = !{!13, !16, null}
!18 = !{i32 0, i64 16}
!19 = !{void ()* @pixel, !"pixel", !17, !8, !18}
