;
; Input signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; CORNER                   0   xy          0   float
; TAG                      0   x           1    uint
; SV_InstanceID            0   x           2    uint
;
;
; Output signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; SV_Position              0   xyzw        0   float
; PLACE                    0   xy          1   float
; TAG                      0   x           2    uint
;
; shader hash: dd8646958df12ee2580bd5996a77975d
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


define void @vertex_main() {
  %1 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)  ; LoadInput
  %2 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 undef)  ; LoadInput
  %3 = call i32 @dx.op.loadInput.i32(i32 4, i32 1, i32 0, i8 0, i32 undef)  ; LoadInput
  %4 = call i32 @dx.op.loadInput.i32(i32 4, i32 2, i32 0, i8 0, i32 undef)  ; LoadInput
  %5 = mul i32 %4, 10
  %6 = add i32 %3, %5
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %1)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %2)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float 0.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float 1.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float %1)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 1, float %2)  ; StoreOutput
  call void @dx.op.storeOutput.i32(i32 5, i32 2, i32 0, i8 0, i32 %6)  ; StoreOutput
  ret void
}

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #0

declare i32 @dx.op.loadInput.i32(i32, i32, i32, i8, i32) #0

declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) #1

declare void @dx.op.storeOutput.i32(i32, i32, i32, i8, i32) #1

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.viewIdState = !{!4}
!dx.entryPoints = !{!18}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"vs", i32 6, i32 0}
!4 = !{[11 x i32] [i32 9, i32 9, i32 17, i32 34, i32 0, i32 0, i32 256, i32 0, i32 0, i32 0, i32 256]}
!5 = !{i32 0}
!6 = !{i32 3, i32 3}
!7 = !{i32 0, !"CORNER", i8 9, i8 0, !5, i8 0, i32 1, i8 2, i32 0, i8 0, !6}
!8 = !{i32 3, i32 1}
!9 = !{i32 1, !"TAG", i8 5, i8 0, !5, i8 0, i32 1, i8 1, i32 1, i8 0, !8}
!10 = !{i32 2, !"SV_InstanceID", i8 5, i8 2, !5, i8 0, i32 1, i8 1, i32 2, i8 0, !8}
!11 = !{!7, !9, !10}
!12 = !{i32 3, i32 15}
!13 = !{i32 0, !"SV_Position", i8 9, i8 3, !5, i8 4, i32 1, i8 4, i32 0, i8 0, !12}
!14 = !{i32 1, !"PLACE", i8 9, i8 0, !5, i8 2, i32 1, i8 2, i32 1, i8 0, !6}
!15 = !{i32 2, !"TAG", i8 5, i8 0, !5, i8 1, i32 1, i8 1, i32 2, i8 0, !8}
!16 = !{!13, !14, !15}
!17 = !{!11, !16, null}
!18 = !{void ()* @vertex_main, !"vertex_main", !17, null, null}
;
; Input signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; SV_Position              0   xyzw        0   float
; PLACE                    0   xy          1   float
; TAG                      0   x           2    uint
; SV_IsFrontFace           0    y          2    uint
;
;
; Output signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; SV_Target                0   xyzw        0   float
; SV_Target                1   xy          1    uint
;
; shader hash: 0260cb23daa6ad6edb87b1cab60ecce4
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


define void @pixel_main() {
  %1 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)  ; LoadInput
  %2 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 undef)  ; LoadInput
  %3 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 0, i32 undef)  ; LoadInput
  %4 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 1, i32 undef)  ; LoadInput
  %5 = call i32 @dx.op.loadInput.i32(i32 4, i32 2, i32 0, i8 0, i32 undef)  ; LoadInput
  %6 = call i32 @dx.op.loadInput.i32(i32 4, i32 3, i32 0, i8 0, i32 undef)  ; LoadInput
  %7 = icmp ne i32 %6, 0
  %8 = fcmp fast olt float %3, 0.000000e+00
  %9 = fcmp fast olt float %4, 0.000000e+00
  %10 = and i1 %8, %9
  call void @dx.op.discard(i32 82, i1 %10)  ; Discard
  %11 = zext i1 %7 to i32
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %3)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %4)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float %1)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float %2)  ; StoreOutput
  call void @dx.op.storeOutput.i32(i32 5, i32 1, i32 0, i8 0, i32 %5)  ; StoreOutput
  call void @dx.op.storeOutput.i32(i32 5, i32 1, i32 0, i8 1, i32 %11)  ; StoreOutput
  ret void
}

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #0

declare i32 @dx.op.loadInput.i32(i32, i32, i32, i8, i32) #0

declare void @dx.op.discard(i32, i1) #1

declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) #1

declare void @dx.op.storeOutput.i32(i32, i32, i32, i8, i32) #1

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.viewIdState = !{!4}
!dx.entryPoints = !{!19}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"ps", i32 6, i32 0}
!4 = !{[12 x i32] [i32 10, i32 6, i32 4, i32 8, i32 0, i32 0, i32 1, i32 2, i32 0, i32 0, i32 16, i32 32]}
!5 = !{i32 0}
!6 = !{i32 3, i32 3}
!7 = !{i32 0, !"SV_Position", i8 9, i8 3, !5, i8 4, i32 1, i8 4, i32 0, i8 0, !6}
!8 = !{i32 1, !"PLACE", i8 9, i8 0, !5, i8 2, i32 1, i8 2, i32 1, i8 0, !6}
!9 = !{i32 3, i32 1}
!10 = !{i32 2, !"TAG", i8 5, i8 0, !5, i8 1, i32 1, i8 1, i32 2, i8 0, !9}
!11 = !{i32 3, !"SV_IsFrontFace", i8 5, i8 13, !5, i8 1, i32 1, i8 1, i32 2, i8 1, !9}
!12 = !{!7, !8, !10, !11}
!13 = !{i32 3, i32 15}
!14 = !{i32 0, !"SV_Target", i8 9, i8 16, !5, i8 0, i32 1, i8 4, i32 0, i8 0, !13}
!15 = !{i32 1}
!16 = !{i32 1, !"SV_Target", i8 5, i8 16, !15, i8 0, i32 1, i8 2, i32 1, i8 0, !6}
!17 = !{!14, !16}
!18 = !{!12, !17, null}
!19 = !{void ()* @pixel_main, !"pixel_main", !18, null, null}
