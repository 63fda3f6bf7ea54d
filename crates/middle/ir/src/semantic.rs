//! System values, and what each means at each point of the pipeline.

use crate::Model;

/// A signature of a stage. The order is DXIL's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Point {
    VertexIn,
    VertexOut,
    /// A patch-constant function's parameters other than patches.
    PatchIn,
    HullIn,
    HullControlPointIn,
    HullControlPointOut,
    PatchOut,
    DomainIn,
    DomainControlPointIn,
    DomainOut,
    GeometryVertexIn,
    GeometryIn,
    GeometryOut,
    PixelIn,
    PixelOut,
    ComputeIn,
    MeshIn,
    MeshOut,
    MeshPrimitiveOut,
    AmplificationIn,
}

/// How Direct3D treats a semantic at a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Interpretation {
    Forbidden,
    /// Like any name of the user's.
    Arbitrary,
    System,
    /// Made by the hardware, and packed last.
    Generated,
    /// Read by an operation of its own.
    NotInSignature,
    /// In the signature, without a register.
    NotPacked,
    /// Both in the signature and read by an operation.
    Shadow,
    Target,
    TessFactor,
    ClipCull,
}

macro_rules! system_values {
    ($($value:ident $name:literal $points:literal $minor:literal,)*) => {
        /// The numbers are DXIL's.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum SystemValue {
            $($value,)*
        }

        impl SystemValue {
            pub const ALL: &[SystemValue] = &[$(SystemValue::$value,)*];

            pub fn name(self) -> &'static str {
                (const { &[$($name,)*] })[self as usize]
            }

            pub fn since(self) -> Model {
                Model(6, [$($minor,)*][self as usize])
            }

            fn points(self) -> &'static [u8; 20] {
                (const { &[$($points,)*] })[self as usize]
            }
        }
    };
}

// One letter for each `Point`, as `SystemValue::at` reads them.
system_values! {
    Arbitrary              ""                          b"aa..aaaaaaa.aa...aa." 0,
    VertexId               "SV_VertexID"               b"s..................." 0,
    InstanceId             "SV_InstanceID"             b"sa..aa..aaa.aa......" 0,
    Position               "SV_Position"               b"as..ssaasss.ss...s.." 0,
    RenderTargetArrayIndex "SV_RenderTargetArrayIndex" b"as..ssaasss.ss....s." 0,
    ViewportArrayIndex     "SV_ViewportArrayIndex"     b"as..ssaasss.ss....s." 0,
    ClipDistance           "SV_ClipDistance"           b"ac..ccaaccc.cc...c.." 0,
    CullDistance           "SV_CullDistance"           b"ac..ccaaccc.cc...c.." 0,
    OutputControlPointId   "SV_OutputControlPointID"   b"...n................" 0,
    DomainLocation         "SV_DomainLocation"         b".......n............" 0,
    PrimitiveId            "SV_PrimitiveID"            b"..nn...n...hgg....s." 0,
    GsInstanceId           "SV_GSInstanceID"           b"...........n........" 0,
    SampleIndex            "SV_SampleIndex"            b".............h......" 0,
    IsFrontFace            "SV_IsFrontFace"            b"............gg......" 0,
    Coverage               "SV_Coverage"               b".............np....." 0,
    InnerCoverage          "SV_InnerCoverage"          b".............n......" 0,
    Target                 "SV_Target"                 b"..............t....." 0,
    Depth                  "SV_Depth"                  b"..............p....." 0,
    DepthLessEqual         "SV_DepthLessEqual"         b"..............p....." 0,
    DepthGreaterEqual      "SV_DepthGreaterEqual"      b"..............p....." 0,
    StencilRef             "SV_StencilRef"             b"..............p....." 0,
    DispatchThreadId       "SV_DispatchThreadID"       b"...............nn..n" 0,
    GroupId                "SV_GroupID"                b"...............nn..n" 0,
    GroupIndex             "SV_GroupIndex"             b"...............nn..n" 0,
    GroupThreadId          "SV_GroupThreadID"          b"...............nn..n" 0,
    TessFactor             "SV_TessFactor"             b"......ff............" 0,
    InsideTessFactor       "SV_InsideTessFactor"       b"......ff............" 0,
    ViewId                 "SV_ViewID"                 b"n.nn...n...n.n..n..." 1,
    Barycentrics           "SV_Barycentrics"           b".............p......" 1,
    ShadingRate            "SV_ShadingRate"            b".s..ss..sss.ss....s." 4,
    CullPrimitive          "SV_CullPrimitive"          b".............n....p." 0,
    StartVertexLocation    "SV_StartVertexLocation"    b"n..................." 8,
    StartInstanceLocation  "SV_StartInstanceLocation"  b"n..................." 8,
}

impl SystemValue {
    /// The value that a name without its index stands for. `None` for an unknown `SV_` name.
    pub fn named(name: &str) -> Option<SystemValue> {
        if !name.get(..3).is_some_and(|prefix| prefix.eq_ignore_ascii_case("SV_")) {
            return Some(SystemValue::Arbitrary);
        }
        Self::ALL.iter().copied().find(|value| value.name().eq_ignore_ascii_case(name))
    }

    pub fn at(self, point: Point) -> Interpretation {
        match self.points()[point as usize] {
            b'a' => Interpretation::Arbitrary,
            b's' => Interpretation::System,
            b'g' => Interpretation::Generated,
            b'n' => Interpretation::NotInSignature,
            b'p' => Interpretation::NotPacked,
            b'h' => Interpretation::Shadow,
            b't' => Interpretation::Target,
            b'f' => Interpretation::TessFactor,
            b'c' => Interpretation::ClipCull,
            _ => Interpretation::Forbidden,
        }
    }
}
