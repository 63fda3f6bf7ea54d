// The runners draw in one pass.
//@ targets spirv
//@ ps_6_0
//@ has OpDecorate %Samples InputAttachmentIndex 1
//@ has OpImageRead ... Sample %int_2
//@ has OpTypeImage %float SubpassData 2 0 0

[[vk::input_attachment_index(0)]] SubpassInput Colour;
[[vk::input_attachment_index(1)]] SubpassInputMS Samples;

float4 main() : SV_Target { return Colour.SubpassLoad() + Samples.SubpassLoad(2); }
