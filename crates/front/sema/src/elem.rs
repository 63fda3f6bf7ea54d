//! The scalar types, and the type in which two of them meet.

use ir::Scalar;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Bool,
    Signed,
    Unsigned,
    Float,
}

macro_rules! elems {
    ($($(#[$doc:meta])* $elem:ident $name:literal $family:ident $rank:literal $scalar:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Elem {
            $($(#[$doc])* $elem,)*
        }

        impl Elem {
            pub(crate) const ALL: &[Elem] = &[$(Elem::$elem,)*];

            pub fn name(self) -> &'static str {
                (const { &[$($name,)*] })[self as usize]
            }

            #[inline]
            pub fn scalar(self) -> Scalar {
                [$(Scalar::$scalar,)*][self as usize]
            }

            #[inline]
            fn family(self) -> Family {
                [$(Family::$family,)*][self as usize]
            }

            /// Its precision, roughly in bits.
            #[inline]
            pub(crate) fn rank(self) -> u8 {
                [$($rank,)*][self as usize]
            }
        }
    };
}

elems! {
    Bool "bool" Bool 1 Bool,
    LiteralInt "literal int" Signed 0 I64,
    LiteralFloat "literal float" Float 0 F64,
    Min12Int "min12int" Signed 12 MinI16,
    Min16Int "min16int" Signed 15 MinI16,
    Min16Uint "min16uint" Unsigned 15 MinU16,
    Min10Float "min10float" Float 10 MinF16,
    Min16Float "min16float" Float 15 MinF16,
    I16 "int16_t" Signed 16 I16,
    I32 "int" Signed 32 I32,
    I64 "int64_t" Signed 64 I64,
    U16 "uint16_t" Unsigned 16 U16,
    U32 "uint" Unsigned 32 U32,
    U64 "uint64_t" Unsigned 64 U64,
    F16 "half" Float 16 F16,
    /// `half` without 16-bit types: a float that overloads apart.
    Half "half" Float 31 F32,
    /// The same, where the target may compute with less precision.
    MediumHalf "half" Float 31 MinF16,
    F32 "float" Float 32 F32,
    F64 "double" Float 64 F64,
    PackedI8 "int8_t4_packed" Unsigned 32 U32,
    PackedU8 "uint8_t4_packed" Unsigned 32 U32,
}

impl Elem {
    #[inline]
    pub fn is_float(self) -> bool {
        self.family() == Family::Float
    }

    #[inline]
    pub fn is_integer(self) -> bool {
        matches!(self.family(), Family::Signed | Family::Unsigned)
    }

    #[inline]
    pub fn is_literal(self) -> bool {
        matches!(self, Elem::LiteralInt | Elem::LiteralFloat)
    }

    fn is_min_precision(self) -> bool {
        self.scalar().is_min_precision() && !self.is_wide_half()
    }

    pub fn is_wide_half(self) -> bool {
        matches!(self, Elem::Half | Elem::MediumHalf)
    }

    pub(crate) fn unsigned(self) -> Elem {
        match self {
            Elem::Min12Int | Elem::Min16Int => Elem::Min16Uint,
            Elem::I16 => Elem::U16,
            Elem::I32 | Elem::PackedI8 | Elem::PackedU8 => Elem::U32,
            Elem::I64 => Elem::U64,
            other => other,
        }
    }

    /// The type in which an operator computes.
    pub(crate) fn combine(self, other: Elem) -> Elem {
        if self == other {
            return self;
        }
        let (low, high) = if self.rank() <= other.rank() { (self, other) } else { (other, self) };
        match (low, high) {
            (_, Elem::LiteralInt | Elem::LiteralFloat) => Elem::LiteralFloat,
            (Elem::LiteralInt, Elem::Bool) => Elem::I32,
            (Elem::LiteralFloat, _) if !high.is_float() => Elem::F32,
            (Elem::LiteralInt | Elem::LiteralFloat | Elem::Bool, _) => high,
            // A 32-bit `half` is kept only beside a literal or a bool.
            _ if (low.is_wide_half() || high.is_wide_half()) && high != Elem::F64 => Elem::F32,
            _ if low.is_float() && !high.is_float() => low,
            _ if high.is_float() => high,
            _ if low.family() == Family::Unsigned || high.family() == Family::Unsigned => high.unsigned(),
            _ => high,
        }
    }

    /// How far a conversion goes: 0 for none, then a promotion, a change of sign, and anything else.
    pub(crate) fn distance(self, to: Elem) -> u8 {
        let is_same_kind = self.is_float() && to.is_float() || self.is_integer() && to.is_integer();
        let is_exact = |elem: Elem| !elem.is_min_precision() && !matches!(elem, Elem::PackedI8 | Elem::PackedU8);
        match () {
            _ if self == to => 0,
            _ if !is_same_kind => 3,
            _ if self.is_literal() || to.is_literal() => 3 * u8::from(!is_exact(self) || !is_exact(to)),
            _ if self.rank() < to.rank() && (is_exact(self) || self.family() == to.family()) => 1,
            _ if self.rank() == to.rank() && is_exact(self) && is_exact(to) => 2,
            _ => 3,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Elem::*;

    #[test]
    fn literals_take_the_other_type_and_floats_win() {
        assert_eq!(LiteralFloat.combine(F16), F16);
        assert_eq!(U32.combine(LiteralFloat), F32);
        assert_eq!(I64.combine(F16), F16);
        assert_eq!(Min16Float.combine(I32), Min16Float);
        assert_eq!(Half.combine(I32), F32);
        assert_eq!(I64.combine(U32), U64);
        assert_eq!(Bool.combine(LiteralInt), I32);
    }
}
