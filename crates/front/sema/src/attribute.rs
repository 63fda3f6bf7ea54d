//! Attributes, and the annotations after a declarator.

use base::{List, Result, Span, bail, closest, warning};
use ir::{Hint, RootSignatureText};
use syntax::Leniency;
use syntax::ast::{self, Annotation};
use syntax::literal;

use crate::Rules;
use crate::glslang::Respelled;
use crate::{Annotations, Checker, Details, ExprKind, Qualifiers, Storage, Type, VariableId};

bitflags::bitflags! {
    /// What an attribute may stand before.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(crate) struct Subject: u16 {
        const FUNCTION = 1;
        const GLOBAL = 2;
        const LOCAL = 4;
        const PARAM = 8;
        const FIELD = 16;
        const BLOCK = 32;
        const RECORD = 64;
        const LOOP = 128;
        const IF = 256;
        const SWITCH = 512;
        const TYPEDEF = 1024;
        const IO = 1 | 8 | 16;
        const BOUND = 2 | 32;
        const BRANCH = 256 | 512;
        const ANY = !0;
    }
}

struct Row {
    kind: AttributeKind,
    name: &'static str,
    subjects: Subject,
    /// A letter for each argument: integer, float, string, name, or anything. Those after `?` may be left out, and `*`
    /// repeats the one before it.
    args: &'static str,
}

macro_rules! attributes {
    ($($kind:ident $name:literal $subjects:ident $args:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum AttributeKind {
            $($kind,)*
        }

        impl AttributeKind {
            pub const ALL: &[AttributeKind] = &[$(AttributeKind::$kind,)*];
        }

        const ROWS: &[Row] =
            &[$(Row { kind: AttributeKind::$kind, name: $name, subjects: Subject::$subjects, args: $args },)*];
    };
}

attributes! {
    Unroll "unroll" LOOP "?i",
    Loop "loop" LOOP "",
    FastOpt "fastopt" LOOP "",
    AllowUavCondition "allow_uav_condition" LOOP "",
    Branch "branch" BRANCH "",
    Flatten "flatten" BRANCH "",
    ForceCase "forcecase" SWITCH "",
    Call "call" SWITCH "",
    NumThreads "numthreads" FUNCTION "iii",
    WaveSize "wavesize" FUNCTION "i?ii",
    GroupSharedLimit "groupsharedlimit" FUNCTION "i",
    EarlyDepthStencil "earlydepthstencil" FUNCTION "",
    RootSignature "rootsignature" FUNCTION "s",
    Shader "shader" FUNCTION "s",
    MaxVertexCount "maxvertexcount" FUNCTION "i",
    Instance "instance" FUNCTION "i",
    Domain "domain" FUNCTION "s",
    Partitioning "partitioning" FUNCTION "s",
    OutputTopology "outputtopology" FUNCTION "s",
    OutputControlPoints "outputcontrolpoints" FUNCTION "i",
    PatchConstantFunc "patchconstantfunc" FUNCTION "s",
    MaxTessFactor "maxtessfactor" FUNCTION "f",
    ClipPlanes "clipplanes" FUNCTION "?x*",
    NoInline "noinline" FUNCTION "",
    Test "test" FUNCTION "",
    Experimental "experimental" FUNCTION "ss",
    User "user::" ANY "",
    WaveOpsIncludeHelperLanes "waveopsincludehelperlanes" FUNCTION "",
    WaveSensitive "wavesensitive" ANY "",
    RayPayload "raypayload" RECORD "",
    NodeLaunch "nodelaunch" FUNCTION "s",
    NodeIsProgramEntry "nodeisprogramentry" FUNCTION "",
    NodeId "nodeid" IO "s?i",
    NodeTableIndex "nodelocalrootargumentstableindex" FUNCTION "i",
    NodeShareInputOf "nodeshareinputof" FUNCTION "s?i",
    NodeDispatchGrid "nodedispatchgrid" FUNCTION "iii",
    NodeMaxDispatchGrid "nodemaxdispatchgrid" FUNCTION "iii",
    NodeMaxRecursionDepth "nodemaxrecursiondepth" FUNCTION "i",
    NodeTrackSharing "nodetrackrwinputsharing" RECORD "",
    MaxRecords "maxrecords" PARAM "i",
    MaxRecordsSharedWith "maxrecordssharedwith" PARAM "n",
    NodeArraySize "nodearraysize" PARAM "i",
    AllowSparseNodes "allowsparsenodes" PARAM "",
    UnboundedSparseNodes "unboundedsparsenodes" PARAM "",
    NoDiscard "nodiscard" ANY "?s",
    MaybeUnused "maybe_unused" ANY "",
    Deprecated "deprecated" ANY "?s",
    Fallthrough "fallthrough" ANY "",
    Binding "vk::binding" BOUND "i?i",
    CounterBinding "vk::counter_binding" GLOBAL "i",
    Set "layout::set" BOUND "i",
    GlobalsBinding "vk::global_cbuffer_binding" ANY "i?i",
    Location "vk::location" IO "i",
    Index "vk::index" IO "i",
    Builtin "vk::builtin" IO "s",
    Offset "vk::offset" ANY "i",
    PushConstant "vk::push_constant" GLOBAL "",
    ConstantId "vk::constant_id" GLOBAL "i",
    ImageFormat "vk::image_format" ANY "s",
    InputAttachmentIndex "vk::input_attachment_index" GLOBAL "i",
    CombinedImageSampler "vk::combinedImageSampler" GLOBAL "",
    ShaderRecordExt "vk::shader_record_ext" BOUND "",
    ShaderRecordNv "vk::shader_record_nv" BOUND "",
    PostDepthCoverage "vk::post_depth_coverage" FUNCTION "",
    EarlyAndLateTests "vk::early_and_late_tests" FUNCTION "",
    DepthUnchanged "vk::depth_unchanged" FUNCTION "",
    StencilUnchangedFront "vk::stencil_ref_unchanged_front" FUNCTION "",
    StencilGreaterFront "vk::stencil_ref_greater_equal_front" FUNCTION "",
    StencilLessFront "vk::stencil_ref_less_equal_front" FUNCTION "",
    StencilUnchangedBack "vk::stencil_ref_unchanged_back" FUNCTION "",
    StencilGreaterBack "vk::stencil_ref_greater_equal_back" FUNCTION "",
    StencilLessBack "vk::stencil_ref_less_equal_back" FUNCTION "",
    Capability "vk::ext_capability" ANY "i",
    Extension "vk::ext_extension" ANY "s",
    Decorate "vk::ext_decorate" ANY "i?i*",
    DecorateString "vk::ext_decorate_string" ANY "is*",
    DecorateId "vk::ext_decorate_id" ANY "i?i*",
    StorageClass "vk::ext_storage_class" ANY "i",
    TypeDef "vk::ext_type_def" FUNCTION "ii",
    AliasedPointer "vk::aliased_pointer" ANY "",
    Instruction "vk::ext_instruction" FUNCTION "i?s",
    Literal "vk::ext_literal" PARAM "",
    Reference "vk::ext_reference" PARAM "",
    BuiltinInput "vk::ext_builtin_input" GLOBAL "i",
    BuiltinOutput "vk::ext_builtin_output" GLOBAL "i",
    ExecutionMode "vk::spvexecutionmode" FUNCTION "i",
}

impl AttributeKind {
    pub fn all() -> impl Iterator<Item = AttributeKind> {
        ROWS.iter().map(|row| row.kind)
    }

    pub fn name(self) -> &'static str {
        ROWS[self as usize].name
    }
}

#[derive(Clone, Debug)]
pub struct Attribute {
    pub kind: AttributeKind,
    /// The integer arguments, the bits of the float ones, and the `ExprId` of any others.
    pub numbers: Vec<u32>,
    pub strings: Vec<RootSignatureText>,
    /// The numbers that are only the default of a specialization constant, by their positions.
    pub spec_constants: Vec<(usize, VariableId)>,
    pub span: Span,
}

impl Attribute {
    pub fn text(&self) -> &str {
        self.strings.first().map_or("", |string| &string.text)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Attributes(pub Vec<Attribute>);

impl Attributes {
    pub fn get(&self, kind: AttributeKind) -> Option<&Attribute> {
        self.0.iter().find(|attribute| attribute.kind == kind)
    }

    pub fn has(&self, kind: AttributeKind) -> bool {
        self.get(kind).is_some()
    }

    pub fn number(&self, kind: AttributeKind) -> Option<u32> {
        self.get(kind)?.numbers.first().copied()
    }

    pub fn text(&self, kind: AttributeKind) -> Option<&str> {
        self.get(kind).map(Attribute::text)
    }

    pub(crate) fn hint(&self) -> Hint {
        let hint = self.0.iter().find_map(|attribute| match attribute.kind {
            AttributeKind::Unroll => Some(Hint::Unroll(attribute.numbers.first().copied().unwrap_or(0))),
            AttributeKind::Loop | AttributeKind::FastOpt => Some(Hint::Loop),
            AttributeKind::Branch => Some(Hint::Branch),
            AttributeKind::Flatten => Some(Hint::Flatten),
            _ => None,
        });
        hint.unwrap_or_default()
    }
}

impl Row {
    fn takes(&self, count: usize) -> bool {
        let most = self.args.bytes().filter(u8::is_ascii_lowercase).count();
        count >= self.args.find('?').unwrap_or(most) && (count <= most || self.args.ends_with('*'))
    }
}

impl Checker<'_> {
    pub(crate) fn attributes(&mut self, list: List<ast::Attribute>, subject: Subject) -> Attributes {
        let mut attributes = Vec::new();
        for &attribute in &self.ast.attributes[list] {
            let checked = self.attribute(attribute, subject);
            attributes.extend(self.attempt(checked).flatten());
        }
        self.check_attributes_for_fxc(list);
        let attributes = Attributes(attributes);
        if attributes.0.len() > 1 && !self.allows(Leniency::MisplacedAttributes) {
            let checked = self.check_together(&attributes);
            self.attempt(checked);
        }
        attributes
    }

    fn check_together(&self, attributes: &Attributes) -> Result<()> {
        use AttributeKind::*;
        const EXCLUSIVE: &[&[AttributeKind]] = &[
            &[Binding, PushConstant, ShaderRecordExt, ShaderRecordNv],
            &[Location, Builtin],
            &[Loop, Unroll],
            &[FastOpt, Unroll],
            &[NodeDispatchGrid, NodeMaxDispatchGrid],
            &[MaxRecords, MaxRecordsSharedWith],
            &[StencilUnchangedFront, StencilGreaterFront, StencilLessFront],
            &[StencilUnchangedBack, StencilGreaterBack, StencilLessBack],
        ];
        for (index, later) in attributes.0.iter().enumerate() {
            let conflicts = |earlier: &&Attribute| match earlier.kind == later.kind {
                true => {
                    matches!(later.kind, Shader | WaveSize)
                        && (&earlier.numbers, earlier.text()) != (&later.numbers, later.text())
                }
                false if [earlier.kind, later.kind].iter().all(|it| matches!(it, Branch | Flatten)) => {
                    self.follows(Rules::DIRECT3D_LIMITS)
                }
                false => EXCLUSIVE.iter().any(|set| set.contains(&earlier.kind) && set.contains(&later.kind)),
            };
            if let Some(earlier) = attributes.0[..index].iter().find(conflicts) {
                let problem = base::error!(
                    Attribute,
                    earlier.span,
                    "'{}' conflicts with '{}'",
                    earlier.kind.name(),
                    later.kind.name()
                );
                return Err(problem.label(later.span, "the other attribute"));
            }
        }
        Ok(())
    }

    fn attribute(&mut self, attribute: ast::Attribute, subject: Subject) -> Result<Option<Attribute>> {
        let (word, span) = (self.text(attribute.name.symbol), attribute.name.span);
        let name = match attribute.scope.map(|scope| self.text(scope)) {
            Some(scope) => format!("{scope}::{word}"),
            None => word.to_ascii_lowercase(),
        };
        let name = match self.allows(Leniency::GlslAttributes).then(|| crate::glslang::respell(&name, span)) {
            Some(Respelled::Name(name)) => name,
            Some(Respelled::Whole(attribute)) => {
                return Ok(attribute.filter(|_| self.follows(Rules::VULKAN_ATTRIBUTES)));
            }
            None => name,
        };
        let is_vulkan = name.starts_with("vk::");
        if is_vulkan && !self.follows(Rules::VULKAN_ATTRIBUTES) {
            self.report(warning!(IgnoredAttribute, span, "'{name}' is ignored for {}", self.destination().name));
            return Ok(None);
        }
        let is_known = name != "wavesize" || !self.allows(Leniency::NoWaveSize);
        let Some(row) = ROWS.iter().filter(|_| is_known).find(|row| {
            row.name == name || self.allows(Leniency::GlslAttributes) && row.name.eq_ignore_ascii_case(&name)
        }) else {
            let problem = warning!(UnknownAttribute, span, "unknown attribute '{name}' ignored");
            if !name.starts_with(crate::user_attribute::USER_SCOPE) {
                let known = ROWS.iter().filter(|row| row.kind != AttributeKind::User);
                self.report(problem.suggest(closest(&name, known.map(|row| row.name))));
            }
            let is_reflected = subject.intersects(Subject::BOUND | Subject::FIELD) && !is_vulkan;
            return Ok(is_reflected.then(|| self.user_attribute(attribute)));
        };
        let is_pushed_block = row.kind == AttributeKind::PushConstant
            && subject == Subject::BLOCK
            && self.allows(Leniency::MisplacedAttributes);
        if !row.subjects.intersects(subject) && !is_pushed_block {
            if row.subjects.intersects(Subject::LOOP | Subject::BRANCH) || self.allows(Leniency::MisplacedAttributes) {
                self.report(warning!(IgnoredAttribute, span, "'{name}' does not apply here, and is ignored"));
                return Ok(None);
            }
            bail!(Attribute, span, "the attribute '{name}' does not apply here");
        }
        if !row.takes(attribute.args.len()) && self.allows(Leniency::MiscountedAttributes) {
            self.report(warning!(IgnoredAttribute, span, "'{name}' is ignored, as it cannot take these arguments"));
            return Ok(None);
        }
        let checked = match self.attribute_args(row, attribute.args, span) {
            Err(problem) if problem.code == base::Code::NotConstant && self.allows(Leniency::VariablesInAttributes) => {
                self.report(warning!(IgnoredAttribute, span, "'{name}' is ignored, as its argument is not known"));
                return Ok(None);
            }
            checked => checked?,
        };
        if self.drops(row.kind) {
            self.report(warning!(DroppedAttribute, span, "'{name}' has no effect for {}", self.destination().name));
        }
        // The count limits the trips, and DXC takes none from a float or an enumerator.
        if let (AttributeKind::Unroll, &[count]) = (row.kind, &self.ast.expr_lists[attribute.args])
            && self.expr(count).map(|it| self.ty(it)).map(|it| !it.is_numeric() || it.elem().is_float())?
        {
            self.report(warning!(IgnoredAttribute, span, "'unroll' is ignored, as its count has no integer type"));
            return Ok(None);
        }
        Ok(Some(checked))
    }

    fn attribute_args(&mut self, row: &Row, args: List<ast::ExprId>, span: Span) -> Result<Attribute> {
        let letters: Vec<u8> = row.args.bytes().filter(u8::is_ascii_lowercase).collect();
        let is_short =
            row.kind == AttributeKind::NumThreads && (1..3).contains(&args.len()) && self.allows(Leniency::PaddedLists);
        if !row.takes(args.len()) && !is_short {
            bail!(Attribute, span, "the attribute '{}' cannot take {} arguments", row.name, args.len());
        }
        let mut attribute =
            Attribute { kind: row.kind, numbers: Vec::new(), strings: Vec::new(), spec_constants: Vec::new(), span };
        for (index, &arg) in self.ast.expr_lists[args].iter().enumerate() {
            let ast::Expr { kind, span } = self.ast.exprs[arg];
            match (letters[index.min(letters.len() - 1)], kind) {
                (b's', ast::ExprKind::String(tokens)) => attribute.strings.push(self.joined_string(tokens)),
                (b's', _) => bail!(Attribute, span, "the attribute '{}' takes a string here", row.name),
                (b'f', _) => attribute.numbers.push(self.constant_as(arg, Type::FLOAT)? as u32),
                (b'i', _)
                    if row.kind == AttributeKind::NumThreads
                        && let Some(id) = self.spec_constant_named(arg) =>
                {
                    let default = self.variables[id].init.map(|init| self.integer_value(init)).transpose()?;
                    attribute.numbers.push(default.unwrap_or(0) as u32);
                    attribute.spec_constants.push((index, id));
                }
                (b'i', ast::ExprKind::Name(_)) if let Some(number) = self.first_value(arg) => {
                    attribute.numbers.push(number)
                }
                (b'i', _) => match self.whole_number(arg)? {
                    ..0 if !matches!(row.kind, AttributeKind::Decorate | AttributeKind::NodeArraySize) => {
                        bail!(Attribute, span, "the argument of '{}' cannot be negative", row.name)
                    }
                    number => attribute.numbers.push(number as u32),
                },
                (b'n', ast::ExprKind::Name(name)) => {
                    attribute.strings.push(RootSignatureText { text: self.text(name).into(), pieces: Vec::new() })
                }
                (b'n', _) => bail!(Attribute, span, "the attribute '{}' takes a name here", row.name),
                _ => attribute.numbers.push(self.expr(arg)?.0),
            }
        }
        if is_short {
            attribute.numbers.resize(3, 1);
        }
        Ok(attribute)
    }

    /// The integer that a `static` variable starts with, if an attribute may name one.
    fn first_value(&mut self, arg: ast::ExprId) -> Option<u32> {
        let value = self.allows(Leniency::VariablesInAttributes).then(|| self.expr(arg).ok())??;
        let ExprKind::Variable(id) = self.exprs[value].kind else { return None };
        let init = self.variables[id].init.filter(|_| self.variables[id].storage == Storage::Static)?;
        self.integer_value(init).ok()?.try_into().ok()
    }

    fn spec_constant_named(&mut self, arg: ast::ExprId) -> Option<VariableId> {
        let mut value = self.expr(arg).ok()?;
        loop {
            value = match self.exprs[value].kind {
                ExprKind::Convert(inner) => inner,
                ExprKind::Variable(id) if self.variables[id].storage == Storage::SpecConstant => return Some(id),
                ExprKind::Variable(id) if self.variables[id].storage == Storage::Static => {
                    self.variables[id].init.filter(|&init| init < value && self.ty(value).has(Qualifiers::CONST))?
                }
                _ => return None,
            };
        }
    }

    /// The text of adjacent literals, with the place of each piece.
    pub(crate) fn joined_string(&self, tokens: List<syntax::Token>) -> RootSignatureText {
        let mut joined = RootSignatureText::default();
        for token in &self.ast.strings[tokens] {
            let mut expected = 0;
            for (character, bytes) in literal::characters(self.text(token.symbol)) {
                if bytes.start != expected {
                    // A literal that `#` has made is longer than its place.
                    let start = token.loc.plus(bytes.start.min(token.len.into()) as u32);
                    let span = Span { start, end: token.span().end };
                    joined.pieces.push((joined.text.len(), span));
                }
                expected = bytes.start + character.len_utf8();
                joined.text.push(character);
            }
        }
        joined
    }

    #[inline]
    pub(crate) fn details(
        &mut self,
        attributes: &Attributes,
        annotations: List<Annotation>,
        subject: Subject,
    ) -> Details {
        if attributes.0.is_empty() && annotations.is_empty() {
            return Details(None);
        }
        let mut details = Annotations { attributes: attributes.clone(), ..Annotations::default() };
        let annotations = &self.ast.annotations[annotations];
        for (index, &annotation) in annotations.iter().enumerate() {
            let added = self.annotate(&mut details, annotation, &annotations[..index], subject);
            self.attempt(added);
        }
        Details(Some(Box::new(details)))
    }

    fn annotate(
        &mut self,
        details: &mut Annotations,
        annotation: Annotation,
        earlier: &[Annotation],
        subject: Subject,
    ) -> Result<()> {
        let is_lenient = self.allows(Leniency::LooseRegisters);
        match annotation {
            Annotation::Semantic(name) if subject.intersects(Subject::LOCAL | Subject::TYPEDEF) && !is_lenient => {
                bail!(Semantic, name.span, "a semantic does not apply here")
            }
            Annotation::Semantic(name) => {
                let (semantic, index) = crate::signature::split_index(self.text(name.symbol));
                if index > 7 && semantic.eq_ignore_ascii_case("SV_Target") {
                    bail!(Semantic, name.span, "the index of 'SV_Target' can be at most 7");
                }
                // Of several, DXC takes the first, except for a field in a Direct3D signature.
                let last_wins =
                    subject == Subject::FIELD && details.semantic.is_some() && self.follows(Rules::DIRECT3D_SIGNATURES)
                        || is_lenient
                        || self.allows(Leniency::LastSemantic);
                details.semantic = details.semantic.filter(|_| !last_wins).or(Some(name));
            }
            Annotation::Register(register) if subject.intersects(Subject::LOCAL | Subject::TYPEDEF) && !is_lenient => {
                bail!(Register, register.span, "'register' applies only to global variables and buffers")
            }
            Annotation::Register(register) => {
                self.check_new_register(earlier, register, subject)?;
                let register = self.with_offset(register)?;

                // Which of them counts is settled by the stage.
                _ = register.profile.map(|_| self.stage());
                if let Some(at) = self.register_rank(register, &details.registers) {
                    details.registers.insert(at, register);
                }
            }
            Annotation::PackOffset { span, .. } if self.block.is_none() && !is_lenient => {
                bail!(Register, span, "'packoffset' applies only to the members of a cbuffer")
            }
            Annotation::PackOffset { bytes, .. } => details.pack_offset = Some(bytes),
            Annotation::Layout(items) => details.attributes.0.extend(self.attributes(items, subject).0),
            Annotation::Access { write, stages } => {
                let access = details.payload_access.get_or_insert_default();
                if let (Some(first), 1..) = (self.ast.names[stages].first(), if write { access.1 } else { access.0 }) {
                    bail!(Payload, first.span, "this field already has such a list of stages");
                }
                for stage in &self.ast.names[stages] {
                    let known = ["caller", "closesthit", "miss", "anyhit"];
                    let Some(bit) = known.iter().position(|&it| it == self.text(stage.symbol)) else {
                        bail!(Payload, stage.span, "expected one of: {}", known.join(", "));
                    };
                    *(if write { &mut access.1 } else { &mut access.0 }) |= 1 << bit;
                }
            }
        }
        Ok(())
    }
}
