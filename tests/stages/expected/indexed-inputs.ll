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
; PAIRS                    0   xy          1   float
; TURN                     0     zw        1   float
; PAIRS                    1   xy          2   float
; TURN                     1     zw        2   float
;
; shader hash: 8f2b15443b76bada42193085d96d2071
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
  %3 = select i1 %2, float 3.000000e+00, float -1.000000e+00
  %4 = icmp eq i32 %1, 1
  %5 = select i1 %4, float 3.000000e+00, float -1.000000e+00
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %3)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %5)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float 0.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float 1.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float 1.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 1, float 2.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 1, i8 0, float 3.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 1, i8 1, float 4.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 2, i32 0, i8 0, float 5.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 2, i32 0, i8 1, float 6.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 2, i32 1, i8 0, float 7.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 2, i32 1, i8 1, float 8.000000e+00)  ; StoreOutput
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
!dx.entryPoints = !{!17}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"vs", i32 6, i32 0}
!4 = !{[3 x i32] [i32 1, i32 12, i32 3]}
!5 = !{i32 0}
!6 = !{i32 3, i32 1}
!7 = !{i32 0, !"SV_VertexID", i8 5, i8 1, !5, i8 0, i32 1, i8 1, i32 0, i8 0, !6}
!8 = !{!7}
!9 = !{i32 3, i32 15}
!10 = !{i32 0, !"SV_Position", i8 9, i8 3, !5, i8 4, i32 1, i8 4, i32 0, i8 0, !9}
!11 = !{i32 0, i32 1}
!12 = !{i32 3, i32 3}
!13 = !{i32 1, !"PAIRS", i8 9, i8 0, !11, i8 2, i32 2, i8 2, i32 1, i8 0, !12}
!14 = !{i32 2, !"TURN", i8 9, i8 0, !11, i8 2, i32 2, i8 2, i32 1, i8 2, !12}
!15 = !{!10, !13, !14}
!16 = !{!8, !15, null}
!17 = !{void ()* @vertex_main, !"vertex_main", !16, null, null}
;
; Input signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; SV_Position              0   xyzw        0   float
; PAIRS                    0   xy          1   float
; TURN                     0     zw        1   float
; PAIRS                    1   xy          2   float
; TURN                     1     zw        2   float
;
;
; Output signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; SV_Target                0   xyzw        0   float
;
; shader hash: 5b2fee18b5d2ed31c9cde40863d7c938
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
  %2 = fptoui float %1 to i32
  %3 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 %2, i8 0, i32 undef)  ; LoadInput
  %4 = icmp eq i32 %2, 1
  %5 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 %2, i8 1, i32 undef)  ; LoadInput
  %6 = select i1 %4, float %5, float %3
  %7 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 1, i8 0, i32 undef)  ; LoadInput
  %8 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 1, i8 1, i32 undef)  ; LoadInput
  %9 = select i1 %4, float %8, float %7
  %10 = call float @dx.op.loadInput.f32(i32 4, i32 2, i32 %2, i8 0, i32 undef)  ; LoadInput
  %11 = call float @dx.op.loadInput.f32(i32 4, i32 2, i32 %2, i8 1, i32 undef)  ; LoadInput
  %12 = select i1 %4, float %11, float %10
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %6)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %9)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float %12)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float 1.000000e+00)  ; StoreOutput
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
!dx.entryPoints = !{!17}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"ps", i32 6, i32 0}
!4 = !{[14 x i32] [i32 12, i32 4, i32 7, i32 0, i32 0, i32 0, i32 1, i32 1, i32 4, i32 4, i32 3, i32 3, i32 4, i32 4]}
!5 = !{i32 0}
!6 = !{i32 3, i32 1}
!7 = !{i32 0, !"SV_Position", i8 9, i8 3, !5, i8 4, i32 1, i8 4, i32 0, i8 0, !6}
!8 = !{i32 0, i32 1}
!9 = !{i32 2, i32 3, i32 3, i32 3}
!10 = !{i32 1, !"PAIRS", i8 9, i8 0, !8, i8 2, i32 2, i8 2, i32 1, i8 0, !9}
!11 = !{i32 2, !"TURN", i8 9, i8 0, !8, i8 2, i32 2, i8 2, i32 1, i8 2, !9}
!12 = !{!7, !10, !11}
!13 = !{i32 3, i32 15}
!14 = !{i32 0, !"SV_Target", i8 9, i8 16, !5, i8 0, i32 1, i8 4, i32 0, i8 0, !13}
!15 = !{!14}
!16 = !{!12, !15, null}
!17 = !{void ()* @pixel_main, !"pixel_main", !16, null, null}
