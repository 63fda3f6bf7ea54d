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
; UV                       0   xy          1   float
;
; shader hash: 773d9dcab56febe66aefc56a16880d0e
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
  %2 = and i32 %1, 1
  %3 = uitofp i32 %2 to float
  %4 = lshr i32 %1, 1
  %5 = uitofp i32 %4 to float
  %6 = fmul fast float %3, 2.000000e+00
  %7 = fmul fast float %5, 2.000000e+00
  %8 = fmul fast float %6, 2.000000e+00
  %9 = fsub fast float %8, 1.000000e+00
  %10 = fmul fast float %7, 2.000000e+00
  %11 = fsub fast float 1.000000e+00, %10
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %9)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %11)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float 0.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float 1.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float %6)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 1, float %7)  ; StoreOutput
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
!dx.entryPoints = !{!15}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"vs", i32 6, i32 0}
!4 = !{[3 x i32] [i32 1, i32 6, i32 51]}
!5 = !{i32 0}
!6 = !{i32 3, i32 1}
!7 = !{i32 0, !"SV_VertexID", i8 5, i8 1, !5, i8 0, i32 1, i8 1, i32 0, i8 0, !6}
!8 = !{!7}
!9 = !{i32 3, i32 15}
!10 = !{i32 0, !"SV_Position", i8 9, i8 3, !5, i8 4, i32 1, i8 4, i32 0, i8 0, !9}
!11 = !{i32 3, i32 3}
!12 = !{i32 1, !"UV", i8 9, i8 0, !5, i8 2, i32 1, i8 2, i32 1, i8 0, !11}
!13 = !{!10, !12}
!14 = !{!8, !13, null}
!15 = !{void ()* @vertex, !"vertex", !14, null, null}
;
; Input signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; SV_Position              0   xyzw        0   float
; UV                       0   xy          1   float
;
;
; Output signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; SV_Target                0   xy          0   float
;
; shader hash: b9e1feee198964a6a0e496b1d1a4e2c3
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


define void @pixel() {
  %1 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 0, i32 undef)  ; LoadInput
  %2 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 1, i32 undef)  ; LoadInput
  %3 = fsub fast float %1, 5.000000e-01
  %4 = fsub fast float %2, 5.000000e-01
  %5 = fcmp fast olt float %3, 0.000000e+00
  %6 = fcmp fast olt float %4, 0.000000e+00
  %7 = or i1 %5, %6
  call void @dx.op.discard(i32 82, i1 %7)  ; Discard
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 0.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float 1.000000e+00)  ; StoreOutput
  ret void
}

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #0

declare void @dx.op.discard(i32, i1) #1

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
!3 = !{!"ps", i32 6, i32 0}
!4 = !{[8 x i32] [i32 6, i32 2, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0]}
!5 = !{i32 0}
!6 = !{i32 0, !"SV_Position", i8 9, i8 3, !5, i8 4, i32 1, i8 4, i32 0, i8 0, null}
!7 = !{i32 3, i32 3}
!8 = !{i32 1, !"UV", i8 9, i8 0, !5, i8 2, i32 1, i8 2, i32 1, i8 0, !7}
!9 = !{!6, !8}
!10 = !{i32 0, !"SV_Target", i8 9, i8 16, !5, i8 0, i32 1, i8 2, i32 0, i8 0, !7}
!11 = !{!10}
!12 = !{!9, !11, null}
!13 = !{void ()* @pixel, !"pixel", !12, null, null}
