;
; Input signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; INDEX                    0   x           0    uint
; LEVEL                    0   x           1   float
;
;
; Output signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; SV_Target                0   x           0   float
; SV_Target                1   x           1   float
;
; shader hash: c97a7c1b1c2cb3f6a84139c3fb0e5f11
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


define void @main() {
  %1 = alloca [2 x float], align 4
  %2 = call i32 @dx.op.loadInput.i32(i32 4, i32 0, i32 0, i8 0, i32 undef)  ; LoadInput
  %3 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 0, i32 undef)  ; LoadInput
  %4 = getelementptr inbounds [2 x float], [2 x float]* %1, i32 0, i32 0
  store float 0.000000e+00, float* %4, align 4
  %5 = getelementptr inbounds [2 x float], [2 x float]* %1, i32 0, i32 1
  store float 0.000000e+00, float* %5, align 4
  %6 = getelementptr inbounds [2 x float], [2 x float]* %1, i32 0, i32 %2
  store float %3, float* %6, align 4
  %7 = load float, float* %4, align 4
  %8 = load float, float* %5, align 4
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %7)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float %8)  ; StoreOutput
  ret void
}

declare i32 @dx.op.loadInput.i32(i32, i32, i32, i8, i32) #0

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #0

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
!3 = !{!"ps", i32 6, i32 0}
!4 = !{[7 x i32] [i32 5, i32 5, i32 17, i32 0, i32 0, i32 0, i32 17]}
!5 = !{i32 0}
!6 = !{i32 3, i32 1}
!7 = !{i32 0, !"INDEX", i8 5, i8 0, !5, i8 1, i32 1, i8 1, i32 0, i8 0, !6}
!8 = !{i32 1, !"LEVEL", i8 9, i8 0, !5, i8 2, i32 1, i8 1, i32 1, i8 0, !6}
!9 = !{!7, !8}
!10 = !{i32 0, !"SV_Target", i8 9, i8 16, !5, i8 0, i32 1, i8 1, i32 0, i8 0, !6}
!11 = !{i32 1}
!12 = !{i32 1, !"SV_Target", i8 9, i8 16, !11, i8 0, i32 1, i8 1, i32 1, i8 0, !6}
!13 = !{!10, !12}
!14 = !{!9, !13, null}
!15 = !{void ()* @main, !"main", !14, null, null}
