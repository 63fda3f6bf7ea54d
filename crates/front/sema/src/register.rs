//! Checks on `register` and `packoffset`.

use base::{OrderBy, Result, bail, error, warning};
use syntax::Leniency;
use syntax::ast::{Annotation, Register};

use crate::attribute::Subject;
use crate::{BlockId, Checker, Details, Qualifiers, Type, VariableId};

/// The bytes in one constant register.
const ROW: u64 = 16;

impl Checker<'_> {
    /// Only glslang and FXC add the offset in `register(t0[2])`.
    pub fn with_offset(&mut self, mut register: Register) -> Result<Register> {
        let Some((slot, offset)) = register.slot.as_mut().zip(register.offset) else { return Ok(register) };
        let span = self.ast.exprs[offset].span;
        let number = self.whole_number(offset)?;
        if number < 0
            && self.allows(Leniency::RegisterOffsets)
            && let Ok(sum) = u32::try_from(i64::from(slot.1) + number)
        {
            slot.1 = sum;
            return Ok(register);
        }
        let Ok(number) = u32::try_from(number) else {
            bail!(Register, span, "a register's offset must be an unsigned 32-bit integer");
        };
        if self.allows(Leniency::RegisterOffsets) {
            slot.1 = slot.1.saturating_add(number);
        } else if number != 0 {
            self.report(warning!(DroppedAttribute, span, "as in DXC, this offset is ignored; add it to the register"));
        }
        Ok(register)
    }

    /// Where a register goes among a declaration's, of which the first counts. `None` if it is for another profile.
    pub fn register_rank(&self, register: Register, earlier: &[Register]) -> Option<usize> {
        let (profile, is_exact) = (self.options.profile, self.allows(Leniency::ExactRegisterProfiles));
        let own = ir::Profile { model: self.options.older_model.unwrap_or(profile.model), ..profile };
        match register.profile.map(|it| self.text(it)) {
            None => Some(earlier.len()),
            // DXC's SPIR-V and glslang take the first register, whatever its profile.
            Some(_) if self.follows(crate::Rules::VULKAN_INTERFACE) => Some(earlier.len()),
            Some(_) if is_exact && own.model >= ir::Model(5, 1) => Some(earlier.len()),
            Some(named) if is_exact && named == own.stage.prefix() => {
                Some(earlier.iter().take_while(|it| it.profile.is_some()).count())
            }
            Some(named) if is_exact => (named == own.to_string()).then_some(0),
            Some(named) => named.starts_with(own.stage.prefix()).then_some(0),
        }
    }

    pub fn check_new_register(&self, earlier: &[Annotation], register: Register, subject: Subject) -> Result<()> {
        if self.allows(Leniency::LooseRegisters) {
            return Ok(());
        }
        if subject == Subject::BLOCK && register.profile.is_some() {
            bail!(Register, register.span, "a buffer's register cannot be for one profile");
        }
        let class = |it: &Register| it.slot.map(|slot| slot.0);
        let differs = |it: &Register| {
            (it.profile, class(it)) == (register.profile, class(&register))
                && (it.slot, it.space) != (register.slot, register.space)
        };
        let mut earlier =
            earlier.iter().filter_map(|it| if let Annotation::Register(it) = *it { Some(it) } else { None });
        match earlier.find(differs) {
            Some(earlier) => Err(error!(Register, register.span, "this register conflicts with an earlier one")
                .label(earlier.span, "the earlier one")),
            None => Ok(()),
        }
    }

    pub fn check_register_class(&mut self, details: &Details, class: u8) {
        let slots = || details.registers.iter().filter_map(|register| Some((register.slot?.0, register.span)));
        if let Some((letter, span)) = slots().next()
            && slots().all(|slot| slot.0 != class && !(b"st".contains(&slot.0) && b"st".contains(&class)))
            && !self.allows(Leniency::LooseRegisters)
        {
            let (letter, class) = (char::from(letter), char::from(class));
            self.report(error!(Register, span, "this resource takes a '{class}' register, not '{letter}'"));
        }
    }

    /// For a uniform that is not a resource.
    pub fn check_data_register(&mut self, id: VariableId) -> Result<()> {
        let variable = &self.variables[id];
        let is_number = self.types.innermost(variable.ty).is_numeric() && !self.allows(Leniency::LooseRegisters);
        let Some(&register) = variable.details.registers.first().filter(|_| is_number) else { return Ok(()) };
        if register.slot.is_some_and(|slot| !b"bci".contains(&slot.0)) {
            bail!(Register, register.span, "a number takes a 'b', 'c' or 'i' register");
        }
        if register.space.is_some() {
            self.direct3d_refuses(error!(Register, register.span, "a number's register has no space"));
        }
        Ok(())
    }

    /// The members of a buffer must lie where their `packoffset`s can put them, and apart.
    pub fn check_packing(&mut self, block: BlockId) {
        let members = || {
            self.blocks[block].members.iter().map(|&id| &self.variables[id]).filter(|it| self.types.summary(it.ty).data)
        };
        let mut placed: Vec<_> = members().filter_map(|it| Some((u64::from(it.details.pack_offset?), it))).collect();
        if placed.is_empty() || self.allows(Leniency::LooseRegisters) {
            return;
        }
        let mut problems = Vec::new();
        if let Some(loose) = members().find(|it| it.details.pack_offset.is_none()) {
            problems.push(warning!(
                MixedPacking,
                loose.span,
                "other members of this buffer have a packoffset, and this one has none"
            ));
        }
        placed.order_by(|it| it.0);
        for (index, &(start, member)) in placed.iter().enumerate() {
            let size = self.least_packed_size(member.ty);
            let needs_row =
                !member.ty.is_numeric() && self.types.underlying(member.ty) == member.ty || start % ROW + size > ROW;
            if start % ROW != 0 && needs_row {
                problems.push(error!(
                    Register,
                    member.span,
                    "a '{}' cannot start at this component of a register",
                    self.show(member.ty)
                ));
            } else if let Some(&(_, next)) = placed.get(index + 1).filter(|next| next.0 < start + size) {
                let problem =
                    error!(Overlap, next.span, "'{}' overlaps '{}'", self.text(next.name), self.text(member.name));
                problems.push(problem.label(member.span, "declared here"));
            }
        }
        problems.into_iter().for_each(|problem| self.report(problem));
    }

    /// Exact for numbers and their arrays. A struct's padding is left to the targets.
    fn least_packed_size(&self, ty: Type) -> u64 {
        let rows = |size: u64, count: u32| size.next_multiple_of(ROW) * u64::from(count.max(1) - 1) + size;
        let bytes = u64::from(ty.elem().scalar().bytes());
        let row_major = ty.has(Qualifiers::ROW_MAJOR) || self.options.row_major && !ty.has(Qualifiers::COLUMN_MAJOR);
        match self.types.as_array(ty) {
            Some((element, len)) => rows(self.least_packed_size(element), len),
            None if ty.is_matrix() && row_major => rows(bytes * u64::from(ty.columns()), ty.rows()),
            None if ty.is_matrix() => rows(bytes * u64::from(ty.rows()), ty.columns()),
            None => self.types.size_and_alignment(ty).0,
        }
    }
}
