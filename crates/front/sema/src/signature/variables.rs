//! Taking a parameter or result apart into stage variables, and checking their semantics.

use super::*;
use crate::Rules;
use syntax::Leniency;

impl Checker<'_> {
    pub(super) fn stage_io(
        &mut self,
        part: Part,
        point: Point,
        stream: u32,
        is_arrayed: bool,
        seen: &mut Seen,
    ) -> Result<Io> {
        self.require_complete(part.ty, part.span)?;
        self.refuse_long_vectors(part.ty, part.span)?;
        if self.types.summary(part.ty).leaves > MOST_LEAVES {
            bail!(Limit, part.span, "a stage input or output has more than {MOST_LEAVES} scalars");
        }
        let is_plain_input = direction(point) == "input" && !is_arrayed && !part.modifiers.contains(Modifiers::OUT);
        let skips_resources = is_plain_input && self.allows(Leniency::ResourcesInInputs);
        let (semantic, location) = (None, None);
        self.take_apart(
            part,
            &mut Walk {
                point,
                stream,
                is_arrayed,
                semantic,
                location,
                element: 0,
                skips_resources,
                is_first: false,
                piece: None,
                seen,
            },
        )
    }

    fn take_apart(&self, part: Part, walk: &mut Walk) -> Result<Io> {
        let Some(record) = self.types.as_record(self.types.innermost(part.ty)) else { return self.split(part, walk) };
        walk.is_first = true;
        let outer = (walk.semantic.is_some(), walk.location.is_some(), walk.element);
        let is_primitive = part.is_parameter && walk.point == Point::GeometryVertexIn;
        let is_described = || self.types.records[record].fields.iter().all(|it| it.details.semantic.is_some());
        let own = part
            .details
            .semantic
            .filter(|_| !(is_primitive && self.allows(Leniency::PrimitiveSemantics) && is_described()));
        let own = own.map(|name| (name, split_index(self.text(name.symbol)).1));
        walk.location = walk.location.or(part.details.attributes.number(AttributeKind::Location));
        if self.allows(Leniency::FlattenedVaryings) && self.follows(Rules::VULKAN_INTERFACE) {
            let is_target =
                |name: Name| SystemValue::named(split_index(self.text(name.symbol)).0) == Some(SystemValue::Target);
            walk.location =
                walk.location.or(own.filter(|it| walk.point == Point::PixelOut && is_target(it.0)).map(|it| it.1));
        } else {
            walk.semantic = walk.semantic.or(own);
        }
        let parts = if let Some((ty, len)) = self.types.as_array(part.ty) {
            let element = |index| {
                walk.element = outer.2 * len + index;
                self.take_apart(Part { ty, ..part }, walk)
            };
            (0..len).map(element).collect::<Result<_>>()?
        } else {
            let field = |field: &crate::Field| {
                if field.bits.is_some() {
                    bail!(Semantic, field.span, "a stage input or output cannot be a bit-field");
                }
                // A field's interpolation wins over that of its struct.
                let has_own = field.modifiers.intersects(Modifiers::INTERPOLATION);
                let inherited = if has_own { part.modifiers - Modifiers::INTERPOLATION } else { part.modifiers };
                let inherited = if self.allows(Leniency::MergedInterpolation) { part.modifiers } else { inherited };
                let (name, modifiers) = (self.text(field.name), field.modifiers | inherited);
                self.take_apart(
                    Part {
                        name,
                        is_parameter: false,
                        ty: field.ty,
                        modifiers,
                        details: &field.details,
                        span: field.span,
                    },
                    walk,
                )
            };
            self.types.records[record].fields.iter().map(field).collect::<Result<_>>()?
        };
        (walk.semantic, walk.location) = (walk.semantic.filter(|_| outer.0), walk.location.filter(|_| outer.1));
        walk.element = outer.2;
        Ok(Io::Parts(part.ty, parts))
    }

    /// A number or an array of them, which some targets take apart too.
    fn split(&self, part: Part, walk: &mut Walk) -> Result<Io> {
        let inner = self.types.innermost(part.ty);
        let packs = self.follows(Rules::SPLIT_VARYINGS);
        let flattens =
            self.allows(Leniency::FlattenedVaryings) && self.follows(Rules::VULKAN_INTERFACE) && !part.is_parameter;
        let rows = if packs && inner.is_matrix() && inner.columns() > 1 { inner.rows() } else { 1 };
        let row = (rows > 1).then(|| (Type::vector(inner.elem(), inner.columns()), rows));
        let Some((ty, len)) =
            self.types.as_array(part.ty).or(row).filter(|_| (packs || flattens) && inner.is_numeric())
        else {
            return self.leaf(part, walk);
        };
        let semantic = walk.semantic.map(|it| it.0).or(part.details.semantic);
        let system = semantic.and_then(|it| SystemValue::named(split_index(self.text(it.symbol)).0));
        let attributes = &part.details.attributes;
        if !matches!(system, None | Some(SystemValue::Arbitrary | SystemValue::Target))
            || attributes.has(AttributeKind::Builtin)
            || part.modifiers.contains(Modifiers::INDICES)
        {
            return self.leaf(part, walk);
        }
        let outer = (walk.location.is_some(), walk.element, walk.piece.is_some());
        let count = (self.types.summary(part.ty).leaves / u64::from(inner.count())) as u32 * rows;
        (walk.location, walk.piece) =
            (walk.location.or(attributes.number(AttributeKind::Location)), walk.piece.or(Some((0, count))));
        let piece = |index| {
            walk.element = outer.1 * len + index;
            self.split(Part { ty, ..part }, walk)
        };
        let pieces = (0..len).map(piece).collect::<Result<_>>()?;
        (walk.location, walk.element, walk.piece) =
            (walk.location.filter(|_| outer.0), outer.1, walk.piece.filter(|_| outer.2));
        Ok(Io::Parts(part.ty, pieces))
    }

    fn leaf(&self, part: Part, walk: &mut Walk) -> Result<Io> {
        let (inner, attributes) = (self.types.underlying(self.types.innermost(part.ty)), &part.details.attributes);
        let is_resource = self.types.as_object(inner).is_some_and(|it| it.kind().is_some());
        if is_resource && walk.skips_resources {
            return Ok(Io::Parts(part.ty, Vec::new()));
        }
        if !inner.is_numeric() {
            bail!(Intangible, part.span, "a '{}' cannot be a stage input or output", self.show(part.ty));
        }
        let row_major =
            inner.has(Qualifiers::ROW_MAJOR) || self.options.row_major && !inner.has(Qualifiers::COLUMN_MAJOR);
        let elements = (self.types.summary(part.ty).leaves / u64::from(inner.count())) as u32;
        let rows = elements
            * if !inner.is_matrix() {
                1
            } else if row_major {
                inner.rows()
            } else {
                inner.columns()
            };
        let (builtin, is_indices) =
            (attributes.text(AttributeKind::Builtin), part.modifiers.contains(Modifiers::INDICES));
        let (written, index, span) = match (&mut walk.semantic, part.details.semantic) {
            (Some((name, next)), _) => {
                (self.text(name.symbol), std::mem::replace(next, next.saturating_add(rows)), name.span)
            }
            (None, Some(name)) => {
                let text = self.text(name.symbol);
                let earlier = if self.allows(Leniency::SharedSemantics) { 0 } else { walk.element * rows };
                (text, split_index(text).1.saturating_add(earlier), name.span)
            }
            (None, None) if builtin.is_some() || is_indices || self.allows(Leniency::UncheckedSemantics) => {
                ("", 0, part.span)
            }
            (None, None) => bail!(MissingSemantic, part.span, "'{}' needs a semantic", part.name),
        };
        let semantic = split_index(written).0;
        let system = self.system_value(semantic, walk.point, span)?;
        let is_hlslparsers = |name: &str| self.options.dialect.hlslparser && written.eq_ignore_ascii_case(name);
        if is_hlslparsers("DST_COLOR") && walk.point == Point::PixelIn {
            bail!(NotImplemented, span, "reading the render target through 'DST_COLOR' is not implemented");
        }
        let is_second_source =
            is_hlslparsers("COLOR0_1") && system == SystemValue::Target && !self.follows(Rules::DIRECT3D_SIGNATURES);
        let semantic =
            if SystemValue::named(semantic).is_none_or(|it| it == system) { semantic } else { system.name() };
        let is_point_size = semantic.eq_ignore_ascii_case("PSIZE") || is_hlslparsers("POINT_SIZE");
        let sizes_points =
            is_point_size && direction(walk.point) == "output" && !self.follows(Rules::DIRECT3D_SIGNATURES);
        let is_older =
            self.allows(Leniency::PointSize) || self.options.dialect.glslang && self.options.dialect.direct3d9;
        let builtin = builtin.or((sizes_points && is_older).then_some("PointSize"));
        let interpretation = if semantic.is_empty() || builtin.is_some() {
            Interpretation::NotInSignature
        } else {
            system.at(walk.point)
        };
        if interpretation == Interpretation::Forbidden && !self.allows(Leniency::UncheckedSemantics) {
            bail!(Semantic, span, "the semantic '{written}' is not valid for this stage's {}", direction(walk.point));
        }
        // To Vulkan a whole array has one index, so its later pieces claim none.
        let is_later_piece = walk.piece.is_some_and(|it| it.0 > 0);
        if !semantic.is_empty() && builtin.is_none() && !is_later_piece && !self.allows(Leniency::UncheckedSemantics) {
            let is_one = matches!(system, SystemValue::ClipDistance | SystemValue::CullDistance)
                && !self.follows(Rules::DIRECT3D_SIGNATURES);
            let indices =
                index..index.saturating_add(if self.follows(Rules::DIRECT3D_SIGNATURES) && !is_one { rows } else { 1 });
            self.claim(walk, semantic, indices, part.ty, interpretation, span)?;
            self.check_system_value(system, walk.point, part.ty, index, span)?;
            if system == SystemValue::Target
                && inner.is_matrix()
                && rows > elements
                && self.follows(Rules::DIRECT3D_SIGNATURES)
                && !self.allows(Leniency::MatricesAsSystemValues)
            {
                bail!(Semantic, span, "a matrix cannot span render targets; use an array of vectors");
            }
        }
        let modes = INTERPOLATIONS.iter().filter(|it| part.modifiers.contains(it.0));
        let interpolation = match modes.fold(Interpolation::empty(), |all, it| all | it.1) {
            all if !self.allows(Leniency::MergedInterpolation) => all,
            all if all.contains(Interpolation::FLAT) => Interpolation::FLAT,
            all if all.contains(Interpolation::SAMPLE) => all - Interpolation::CENTROID,
            all => all,
        };
        // DXC does not count a normalised float as one that can be interpolated.
        let is_normalised = self.follows(Rules::DIRECT3D_SIGNATURES)
            && inner.has(Qualifiers::SNORM | Qualifiers::UNORM)
            && !self.allows(Leniency::InterpolatedNorms);
        let interpolation = if is_normalised && interpolation.is_empty() { Interpolation::FLAT } else { interpolation };
        let location = attributes
            .number(AttributeKind::Location)
            .filter(|_| walk.piece.is_none())
            .or(walk.location)
            .or(is_second_source.then_some(0));
        let is_interpolated = (walk.point == Point::PixelIn || walk.point == Point::VertexOut && !part.is_parameter)
            && !inner.elem().is_float()
            && self.follows(Rules::VULKAN_INTERFACE);
        if is_interpolated
            && interpretation == Interpretation::Arbitrary
            && !(interpolation - Interpolation::FLAT).is_empty()
            && !self.allows(Leniency::UncheckedSemantics)
        {
            bail!(Interpolation, part.span, "an integer can only be 'nointerpolation'");
        }
        if let Some(blend) = attributes.get(AttributeKind::Index)
            && (walk.point != Point::PixelOut || location != Some(0) || blend.numbers[0] > 1)
        {
            bail!(Attribute, blend.span, "'vk::index' is 0 or 1, on a pixel shader's output at 'vk::location(0)'");
        }
        if let Some(builtin) = attributes.get(AttributeKind::Builtin) {
            let is_input_only = builtin.text() != "PointSize" && builtin.text() != "ViewportMaskNV";
            let is_float = inner.elem().is_float();
            let is_mistyped = is_float != (builtin.text() == "PointSize") && !self.allows(Leniency::UncheckedSemantics);
            if is_input_only && direction(walk.point) == "output" || is_mistyped {
                bail!(Attribute, builtin.span, "the built-in '{}' cannot have this direction or type", builtin.text());
            }
        }
        let is_built_in =
            !matches!(interpretation, Interpretation::Arbitrary | Interpretation::Forbidden | Interpretation::Target)
                && !written.is_empty();
        if !(is_built_in && self.allows(Leniency::FlattenedVaryings)) {
            walk.location = walk.location.map(|location| location.saturating_add(elements * inner.rows()));
        }
        let piece = walk.piece;
        walk.piece = piece.map(|(next, count)| (next + 1, count));
        let variable = Box::new(StageVariable {
            semantic: semantic.into(),
            index,
            spelling: if index == split_index(written).1 { written.into() } else { format!("{semantic}{index}") },
            system,
            point: walk.point,
            interpretation,
            interpolation,
            is_arrayed: walk.is_arrayed,
            is_indices,
            is_parameter: part.is_parameter,
            is_first_field: std::mem::take(&mut walk.is_first),
            is_coarse: inner.elem() == crate::Elem::Min10Float,
            inherits: walk.semantic.is_some(),
            row_major,
            is_precise: part.modifiers.contains(Modifiers::PRECISE),
            norm: match (inner.has(Qualifiers::SNORM), inner.has(Qualifiers::UNORM)) {
                (true, _) => ir::Norm::Signed,
                (_, true) => ir::Norm::Unsigned,
                _ => ir::Norm::None,
            },
            stream: walk.stream,
            piece,
            location,
            blend_index: attributes.number(AttributeKind::Index).or(is_second_source.then_some(1)),
            builtin: builtin.map(str::to_owned),
        });
        Ok(Io::Leaf { name: part.name.into(), ty: part.ty, span: part.span, variable, attributes: attributes.clone() })
    }

    fn system_value(&self, semantic: &str, point: Point, span: Span) -> Result<SystemValue> {
        let dialect = self.options.dialect;
        let older = [(dialect.direct3d9, DIRECT3D_9), (dialect.hlslparser, HLSLPARSER)];
        let mut older = older.into_iter().filter(|it| it.0).flat_map(|it| it.1);
        let older = older.find(|it| it.1 == point && it.0.eq_ignore_ascii_case(semantic));
        let unknown = self.allows(Leniency::UncheckedSemantics).then_some(SystemValue::Arbitrary);
        older.map(|it| it.2).or(SystemValue::named(semantic)).or(unknown).ok_or_else(|| {
            let known = SystemValue::ALL.iter().map(|value| value.name());
            error!(Semantic, span, "'{semantic}' is not a system value").suggest(closest(semantic, known))
        })
    }

    fn claim(
        &self,
        walk: &mut Walk,
        semantic: &str,
        indices: std::ops::Range<u32>,
        ty: Type,
        how: Interpretation,
        span: Span,
    ) -> Result<()> {
        // A pixel shader reads one kind of coverage.
        let name = semantic.to_ascii_uppercase().replace(
            "SV_INNERCOVERAGE",
            if self.follows(Rules::DIRECT3D_SIGNATURES) { "SV_COVERAGE" } else { "SV_INNERCOVERAGE" },
        );
        let shape = (self.types.summary(ty).leaves, self.types.innermost(ty).elem().is_float());
        let new = Claim { point: walk.point, stream: walk.stream, name, indices, shape };
        let may_share = direction(walk.point) == "input" && self.allows(Leniency::SharedSemantics);
        let clashes = |it: &Claim| {
            let overlaps = it.indices.start < new.indices.end && new.indices.start < it.indices.end;
            (it.point, it.stream, &it.name) == (new.point, new.stream, &new.name)
                && overlaps
                && !(may_share && *it == new)
        };
        if walk.seen.iter().any(clashes)
            && !(how == Interpretation::NotInSignature
                && self.follows(Rules::DIRECT3D_SIGNATURES)
                && walk.point != Point::PixelIn)
        {
            bail!(DuplicateSemantic, span, "the semantic '{semantic}{}' is used more than once", new.indices.start);
        }
        walk.seen.push(new);
        Ok(())
    }

    fn check_system_value(&self, system: SystemValue, point: Point, ty: Type, index: u32, span: Span) -> Result<()> {
        use SystemValue::*;
        let how = system.at(point);
        let (inner, name) = (self.types.underlying(self.types.innermost(ty)), system.name());
        let (is_float, leaves) = (inner.elem().is_float(), self.types.summary(ty).leaves);
        let (fits, wanted) = match system {
            _ if how == Interpretation::Arbitrary => return Ok(()),
            Position if self.options.dialect.direct3d9 && is_float && leaves == 2 && point == Point::PixelIn => {
                (true, "")
            }
            Position => (
                is_float
                    && leaves == 4
                    && (self.follows(Rules::DIRECT3D_SIGNATURES)
                        || inner.is_vector() && inner.count() == 4 && inner.elem() != crate::Elem::F64),
                "a float4",
            ),
            InnerCoverage => (leaves == 1 && !is_float, "a uint"),
            DispatchThreadId | GroupId | GroupThreadId => {
                (inner.elem().is_integer() && leaves <= 3, "one to three integers")
            }
            Depth | DepthLessEqual | DepthGreaterEqual => (is_float && leaves == 1, "a float"),
            ClipDistance | CullDistance | TessFactor | InsideTessFactor | DomainLocation => {
                (is_float, "made of floats")
            }
            Barycentrics => (is_float && leaves == 3, "a float3"),
            Target | Arbitrary => (true, ""),
            _ => (
                leaves == 1
                    && (!is_float || !self.follows(Rules::DIRECT3D_SIGNATURES) || self.options.dialect.direct3d9),
                "one integer or bool",
            ),
        };
        if !fits {
            bail!(Semantic, span, "'{name}' must be {wanted}, not '{}'", self.show(ty));
        }
        let most = match system {
            Target => 7,
            Barycentrics => 1,
            Arbitrary | ClipDistance | CullDistance | TessFactor | InsideTessFactor => u32::MAX,
            _ if self.follows(Rules::DIRECT3D_SIGNATURES) && how != Interpretation::NotInSignature => 0,
            _ => u32::MAX,
        };
        if index > most {
            bail!(Semantic, span, "the index of '{name}' can be at most {most}");
        }
        if self.follows(Rules::SHADER_MODELS) && self.options.profile.model < system.since() {
            bail!(Availability, span, "'{name}' needs shader model 6.{}", system.since().1);
        }
        Ok(())
    }
}
