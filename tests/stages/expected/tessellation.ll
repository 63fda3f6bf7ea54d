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
; PLACE                    0   xy          0   float
; WEIGHT                   0     z         0   float
;
; shader hash: a78014ab028b95524c3a76b60bc1b754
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
  %1 = call i32 @dx.op.loadInput.i32(i32 4, i32 0, i32 0, i8 0, i32 undef)  ; LoadInput
  %2 = icmp eq i32 %1, 2
  %3 = uitofp i1 %2 to float
  %4 = icmp eq i32 %1, 1
  %5 = uitofp i1 %4 to float
  %6 = fmul fast float %3, 4.000000e+00
  %7 = fmul fast float %5, 4.000000e+00
  %8 = fsub fast float %6, 1.000000e+00
  %9 = fsub fast float %7, 1.000000e+00
  %10 = uitofp i32 %1 to float
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %8)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %9)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float %10)  ; StoreOutput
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
!dx.entryPoints = !{!14}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"vs", i32 6, i32 0}
!4 = !{[3 x i32] [i32 1, i32 3, i32 7]}
!5 = !{i32 0}
!6 = !{i32 3, i32 1}
!7 = !{i32 0, !"SV_VertexID", i8 5, i8 1, !5, i8 0, i32 1, i8 1, i32 0, i8 0, !6}
!8 = !{!7}
!9 = !{i32 3, i32 3}
!10 = !{i32 0, !"PLACE", i8 9, i8 0, !5, i8 2, i32 1, i8 2, i32 0, i8 0, !9}
!11 = !{i32 1, !"WEIGHT", i8 9, i8 0, !5, i8 2, i32 1, i8 1, i32 0, i8 2, !6}
!12 = !{!10, !11}
!13 = !{!8, !12, null}
!14 = !{void ()* @vertex_main, !"vertex_main", !13, null, null}
;
; Input signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; PLACE                    0   xy          0   float
; WEIGHT                   0     z         0   float
;
;
; Output signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; PLACE                    0   xy          0   float
; WEIGHT                   0     z         0   float
;
;
; Patch Constant signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; SV_TessFactor            0      w        0   float
; TOTAL                    0   x           0   float
; SV_TessFactor            1      w        1   float
; SV_TessFactor            2      w        2   float
; SV_InsideTessFactor      0   x           3   float
;
; shader hash: 3a3deefd1561c10488b15a2c76e8819b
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


define void @hull_main() {
  %1 = call i32 @dx.op.outputControlPointID.i32(i32 107)  ; OutputControlPointId
  %2 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 %1)  ; LoadInput
  %3 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 %1)  ; LoadInput
  %4 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 0, i32 %1)  ; LoadInput
  %5 = fmul fast float %4, 2.000000e+00
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %2)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %3)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float %5)  ; StoreOutput
  ret void
}

declare i32 @dx.op.outputControlPointID.i32(i32) #0

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #0

declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) #1

define void @hull_main.patch() {
  %1 = call float @dx.op.loadOutputControlPoint.f32(i32 103, i32 1, i32 0, i8 0, i32 0)  ; LoadOutputControlPoint
  %2 = call float @dx.op.loadOutputControlPoint.f32(i32 103, i32 1, i32 0, i8 0, i32 1)  ; LoadOutputControlPoint
  %3 = fadd fast float %1, %2
  %4 = call float @dx.op.loadOutputControlPoint.f32(i32 103, i32 1, i32 0, i8 0, i32 2)  ; LoadOutputControlPoint
  %5 = fadd fast float %3, %4
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 0, i8 0, float 2.000000e+00)  ; StorePatchConstant
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 1, i8 0, float 2.000000e+00)  ; StorePatchConstant
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 2, i8 0, float 2.000000e+00)  ; StorePatchConstant
  call void @dx.op.storePatchConstant.f32(i32 106, i32 1, i32 0, i8 0, float 3.000000e+00)  ; StorePatchConstant
  call void @dx.op.storePatchConstant.f32(i32 106, i32 2, i32 0, i8 0, float %5)  ; StorePatchConstant
  ret void
}

declare float @dx.op.loadOutputControlPoint.f32(i32, i32, i32, i8, i32) #0

declare void @dx.op.storePatchConstant.f32(i32, i32, i32, i8, float) #1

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
!3 = !{!"hs", i32 6, i32 0}
!4 = !{[9 x i32] [i32 3, i32 3, i32 1, i32 2, i32 4, i32 13, i32 0, i32 0, i32 1]}
!5 = !{i32 0}
!6 = !{i32 3, i32 3}
!7 = !{i32 0, !"PLACE", i8 9, i8 0, !5, i8 2, i32 1, i8 2, i32 0, i8 0, !6}
!8 = !{i32 3, i32 1}
!9 = !{i32 1, !"WEIGHT", i8 9, i8 0, !5, i8 2, i32 1, i8 1, i32 0, i8 2, !8}
!10 = !{!7, !9}
!11 = !{i32 0, i32 1, i32 2}
!12 = !{i32 0, !"SV_TessFactor", i8 9, i8 25, !11, i8 0, i32 3, i8 1, i32 0, i8 3, !8}
!13 = !{i32 1, !"SV_InsideTessFactor", i8 9, i8 26, !5, i8 0, i32 1, i8 1, i32 3, i8 0, !8}
!14 = !{i32 2, !"TOTAL", i8 9, i8 0, !5, i8 0, i32 1, i8 1, i32 0, i8 0, !8}
!15 = !{!12, !13, !14}
!16 = !{!10, !10, !15}
!17 = !{void ()* @hull_main.patch, i32 3, i32 3, i32 2, i32 1, i32 3, float 6.400000e+01}
!18 = !{i32 3, !17}
!19 = !{void ()* @hull_main, !"hull_main", !16, null, !18}
;
; Input signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; PLACE                    0   xy          0   float
; WEIGHT                   0     z         0   float
;
;
; Output signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; SV_Position              0   xyzw        0   float
; COLOR                    0   xyzw        1   float
;
;
; Patch Constant signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; SV_TessFactor            0      w        0   float
; TOTAL                    0   x           0   float
; SV_TessFactor            1      w        1   float
; SV_TessFactor            2      w        2   float
; SV_InsideTessFactor      0   x           3   float
;
; shader hash: 867378279afb00e158e303117092879a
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


define void @domain_main() {
  %1 = call float @dx.op.domainLocation.f32(i32 105, i8 0)  ; DomainLocation
  %2 = call float @dx.op.domainLocation.f32(i32 105, i8 1)  ; DomainLocation
  %3 = call float @dx.op.domainLocation.f32(i32 105, i8 2)  ; DomainLocation
  %4 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 0)  ; LoadInput
  %5 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 0)  ; LoadInput
  %6 = fmul fast float %4, %1
  %7 = fmul fast float %5, %1
  %8 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 1)  ; LoadInput
  %9 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 1)  ; LoadInput
  %10 = fmul fast float %8, %2
  %11 = fmul fast float %9, %2
  %12 = fadd fast float %6, %10
  %13 = fadd fast float %7, %11
  %14 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 2)  ; LoadInput
  %15 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 2)  ; LoadInput
  %16 = fmul fast float %14, %3
  %17 = fmul fast float %15, %3
  %18 = fadd fast float %12, %16
  %19 = fadd fast float %13, %17
  %20 = call float @dx.op.loadPatchConstant.f32(i32 104, i32 2, i32 0, i8 0)  ; LoadPatchConstant
  %21 = call float @dx.op.loadPatchConstant.f32(i32 104, i32 1, i32 0, i8 0)  ; LoadPatchConstant
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %18)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %19)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float 0.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float 1.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float %18)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 1, float %19)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 2, float %20)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 3, float %21)  ; StoreOutput
  ret void
}

declare float @dx.op.domainLocation.f32(i32, i8) #0

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #0

declare float @dx.op.loadPatchConstant.f32(i32, i32, i32, i8) #0

declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) #1

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.viewIdState = !{!4}
!dx.entryPoints = !{!23}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"ds", i32 6, i32 0}
!4 = !{[19 x i32] [i32 3, i32 8, i32 17, i32 34, i32 0, i32 13, i32 64, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 128]}
!5 = !{i32 0}
!6 = !{i32 3, i32 3}
!7 = !{i32 0, !"PLACE", i8 9, i8 0, !5, i8 2, i32 1, i8 2, i32 0, i8 0, !6}
!8 = !{i32 1, !"WEIGHT", i8 9, i8 0, !5, i8 2, i32 1, i8 1, i32 0, i8 2, null}
!9 = !{!7, !8}
!10 = !{i32 3, i32 15}
!11 = !{i32 0, !"SV_Position", i8 9, i8 3, !5, i8 4, i32 1, i8 4, i32 0, i8 0, !10}
!12 = !{i32 1, !"COLOR", i8 9, i8 0, !5, i8 2, i32 1, i8 4, i32 1, i8 0, !10}
!13 = !{!11, !12}
!14 = !{i32 0, i32 1, i32 2}
!15 = !{i32 0, !"SV_TessFactor", i8 9, i8 25, !14, i8 0, i32 3, i8 1, i32 0, i8 3, null}
!16 = !{i32 3, i32 1}
!17 = !{i32 1, !"SV_InsideTessFactor", i8 9, i8 26, !5, i8 0, i32 1, i8 1, i32 3, i8 0, !16}
!18 = !{i32 2, !"TOTAL", i8 9, i8 0, !5, i8 0, i32 1, i8 1, i32 0, i8 0, !16}
!19 = !{!15, !17, !18}
!20 = !{!9, !13, !19}
!21 = !{i32 2, i32 3}
!22 = !{i32 2, !21}
!23 = !{void ()* @domain_main, !"domain_main", !20, null, !22}
;
; Input signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; SV_Position              0   xyzw        0   float
; COLOR                    0   xyzw        1   float
;
;
; Output signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; SV_Target                0   xyzw        0   float
;
; shader hash: b7a54c40e28080f803963d057158e886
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
  %1 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 0, i32 undef)  ; LoadInput
  %2 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 1, i32 undef)  ; LoadInput
  %3 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 2, i32 undef)  ; LoadInput
  %4 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 3, i32 undef)  ; LoadInput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %1)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %2)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float %3)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float %4)  ; StoreOutput
  ret void
}

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #0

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
!4 = !{[10 x i32] [i32 8, i32 4, i32 0, i32 0, i32 0, i32 0, i32 1, i32 2, i32 4, i32 8]}
!5 = !{i32 0}
!6 = !{i32 0, !"SV_Position", i8 9, i8 3, !5, i8 4, i32 1, i8 4, i32 0, i8 0, null}
!7 = !{i32 3, i32 15}
!8 = !{i32 1, !"COLOR", i8 9, i8 0, !5, i8 2, i32 1, i8 4, i32 1, i8 0, !7}
!9 = !{!6, !8}
!10 = !{i32 0, !"SV_Target", i8 9, i8 16, !5, i8 0, i32 1, i8 4, i32 0, i8 0, !7}
!11 = !{!10}
!12 = !{!9, !11, null}
!13 = !{void ()* @pixel_main, !"pixel_main", !12, null, null}
