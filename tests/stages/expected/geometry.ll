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
; VALUE                    0   x           0   float
;
; shader hash: e18289c91d84ea7fb02a8d6dbcbb62a9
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
  %2 = uitofp i32 %1 to float
  %3 = fadd fast float %2, 1.000000e+01
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %3)  ; StoreOutput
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
!dx.entryPoints = !{!12}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"vs", i32 6, i32 0}
!4 = !{[3 x i32] [i32 1, i32 1, i32 1]}
!5 = !{i32 0}
!6 = !{i32 3, i32 1}
!7 = !{i32 0, !"SV_VertexID", i8 5, i8 1, !5, i8 0, i32 1, i8 1, i32 0, i8 0, !6}
!8 = !{!7}
!9 = !{i32 0, !"VALUE", i8 9, i8 0, !5, i8 2, i32 1, i8 1, i32 0, i8 0, !6}
!10 = !{!9}
!11 = !{!8, !10, null}
!12 = !{void ()* @vertex_main, !"vertex_main", !11, null, null}
;
; Input signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; VALUE                    0   x           0   float
;
;
; Output signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; SV_Position              0   xyzw        0   float
; VALUE                    0   x           1   float
;
; shader hash: 58bcaca103658e37a2d43ec8f0a1599c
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


define void @geometry_main() {
  %1 = call i32 @dx.op.gsInstanceID.i32(i32 100)  ; GsInstanceId
  %2 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 %1)  ; LoadInput
  %3 = uitofp i32 %1 to float
  %4 = fmul fast float %3, 5.000000e-01
  %5 = fsub fast float %4, 1.000000e+00
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %5)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float -1.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float 0.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float 1.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float %2)  ; StoreOutput
  call void @dx.op.emitStream(i32 97, i8 0)  ; EmitStream
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %5)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float 1.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float 0.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float 1.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float %2)  ; StoreOutput
  call void @dx.op.emitStream(i32 97, i8 0)  ; EmitStream
  %6 = add i32 %1, 1
  %7 = uitofp i32 %6 to float
  %8 = fmul fast float %7, 5.000000e-01
  %9 = fsub fast float %8, 1.000000e+00
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %9)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float -1.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float 0.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float 1.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float %2)  ; StoreOutput
  call void @dx.op.emitStream(i32 97, i8 0)  ; EmitStream
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %9)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float 1.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float 0.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float 1.000000e+00)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float %2)  ; StoreOutput
  call void @dx.op.emitStream(i32 97, i8 0)  ; EmitStream
  call void @dx.op.cutStream(i32 98, i8 0)  ; CutStream
  ret void
}

declare i32 @dx.op.gsInstanceID.i32(i32) #0

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #0

declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) #1

declare void @dx.op.emitStream(i32, i8) #1

declare void @dx.op.cutStream(i32, i8) #1

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.viewIdState = !{!4}
!dx.entryPoints = !{!16}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"gs", i32 6, i32 0}
!4 = !{[6 x i32] [i32 1, i32 5, i32 16, i32 0, i32 0, i32 0]}
!5 = !{i32 0}
!6 = !{i32 3, i32 1}
!7 = !{i32 0, !"VALUE", i8 9, i8 0, !5, i8 2, i32 1, i8 1, i32 0, i8 0, !6}
!8 = !{!7}
!9 = !{i32 3, i32 15}
!10 = !{i32 0, !"SV_Position", i8 9, i8 3, !5, i8 4, i32 1, i8 4, i32 0, i8 0, !9}
!11 = !{i32 1, !"VALUE", i8 9, i8 0, !5, i8 1, i32 1, i8 1, i32 1, i8 0, !6}
!12 = !{!10, !11}
!13 = !{!8, !12, null}
!14 = !{i32 3, i32 4, i32 1, i32 5, i32 3}
!15 = !{i32 1, !14}
!16 = !{void ()* @geometry_main, !"geometry_main", !13, null, !15}
;
; Input signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; SV_Position              0   xyzw        0   float
; VALUE                    0   x           1   float
;
;
; Output signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; SV_Target                0   x           0   float
;
; shader hash: 4c370aa5711af1216d74c4b3e961c81a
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
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %1)  ; StoreOutput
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
!4 = !{[7 x i32] [i32 5, i32 1, i32 0, i32 0, i32 0, i32 0, i32 1]}
!5 = !{i32 0}
!6 = !{i32 0, !"SV_Position", i8 9, i8 3, !5, i8 4, i32 1, i8 4, i32 0, i8 0, null}
!7 = !{i32 3, i32 1}
!8 = !{i32 1, !"VALUE", i8 9, i8 0, !5, i8 1, i32 1, i8 1, i32 1, i8 0, !7}
!9 = !{!6, !8}
!10 = !{i32 0, !"SV_Target", i8 9, i8 16, !5, i8 0, i32 1, i8 1, i32 0, i8 0, !7}
!11 = !{!10}
!12 = !{!9, !11, null}
!13 = !{void ()* @pixel_main, !"pixel_main", !12, null, null}
