//! How numbers, text and lists are stored.

use base::Span;

use crate::Writer;
use crate::items::Reader;

/// Bytes that are being read. Each method gives `None` if they are damaged.
#[derive(Clone, Copy)]
pub struct Input<'a>(pub &'a [u8]);

impl<'a> Input<'a> {
    #[inline]
    pub fn number(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = *self.0.split_off_first()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    /// A number of things that follow, each of which takes a byte or more.
    #[inline]
    pub fn count(&mut self) -> Option<usize> {
        usize::try_from(self.number()?).ok().filter(|&count| count <= self.0.len())
    }

    pub fn slice(&mut self) -> Option<&'a [u8]> {
        let len = self.count()?;
        self.0.split_off(..len)
    }
}

#[inline]
pub fn put_number(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

pub fn put_slice(out: &mut Vec<u8>, bytes: &[u8]) {
    put_number(out, bytes.len() as u64);
    out.extend_from_slice(bytes);
}

/// What means the same in every module.
pub trait Plain: Sized {
    fn write(&self, out: &mut Vec<u8>);
    fn read(input: &mut Input) -> Option<Self>;
}

/// What may name a module's types, constants, globals, resources or functions.
pub trait Wire: Sized {
    fn put(&self, writer: &mut Writer, module: &ir::Module);
    fn take(reader: &mut Reader) -> Option<Self>;
}

/// Lets plain values stand in any record.
macro_rules! plain_wires {
    ($($ty:ty),*) => {$(
        impl $crate::wire::Wire for $ty {
            #[inline]
            fn put(&self, writer: &mut $crate::Writer, _: &ir::Module) {
                $crate::wire::Plain::write(self, &mut writer.out);
            }

            #[inline]
            fn take(reader: &mut $crate::items::Reader) -> Option<Self> {
                $crate::wire::Plain::read(&mut reader.input)
            }
        }
    )*};
}
pub(crate) use plain_wires;

macro_rules! numbers {
    ($($ty:ty),*) => {$(
        impl Plain for $ty {
            #[inline]
            fn write(&self, out: &mut Vec<u8>) {
                put_number(out, (*self).into());
            }

            #[inline]
            fn read(input: &mut Input) -> Option<Self> {
                input.number()?.try_into().ok()
            }
        }
    )*};
}

numbers!(u8, u16, u32, u64);
plain_wires!(u8, u32, u64, bool, String, Span);

impl Plain for bool {
    fn write(&self, out: &mut Vec<u8>) {
        out.push((*self).into());
    }

    fn read(input: &mut Input) -> Option<Self> {
        Some(input.number()? != 0)
    }
}

impl Plain for String {
    fn write(&self, out: &mut Vec<u8>) {
        put_slice(out, self.as_bytes());
    }

    fn read(input: &mut Input) -> Option<Self> {
        str::from_utf8(input.slice()?).ok().map(str::to_owned)
    }
}

/// A link has no sources.
impl Plain for Span {
    fn write(&self, _: &mut Vec<u8>) {}

    fn read(_: &mut Input) -> Option<Self> {
        Some(Span::NONE)
    }
}

/// The containers, once for each trait.
macro_rules! containers {
    ($trait:ident, $put:ident($($sink:ident: $sink_ty:ty),*), $take:ident($source:ident: $source_ty:ty), $input:expr) => {
        impl<T: $trait> $trait for Option<T> {
            fn $put(&self, $($sink: $sink_ty),*) {
                self.is_some().$put($($sink),*);
                self.iter().for_each(|it| it.$put($($sink),*));
            }

            fn $take($source: $source_ty) -> Option<Self> {
                if bool::$take($source)? { T::$take($source).map(Some) } else { Some(None) }
            }
        }

        impl<T: $trait> $trait for Box<T> {
            fn $put(&self, $($sink: $sink_ty),*) {
                (**self).$put($($sink),*);
            }

            fn $take($source: $source_ty) -> Option<Self> {
                T::$take($source).map(Box::new)
            }
        }

        impl<T: $trait> $trait for Vec<T> {
            fn $put(&self, $($sink: $sink_ty),*) {
                (self.len() as u64).$put($($sink),*);
                self.iter().for_each(|it| it.$put($($sink),*));
            }

            fn $take($source: $source_ty) -> Option<Self> {
                (0..$input.count()?).map(|_| T::$take($source)).collect()
            }
        }

        impl<T: $trait> $trait for [T; 3] {
            fn $put(&self, $($sink: $sink_ty),*) {
                self.iter().for_each(|it| it.$put($($sink),*));
            }

            fn $take($source: $source_ty) -> Option<Self> {
                Some([T::$take($source)?, T::$take($source)?, T::$take($source)?])
            }
        }

        impl<A: $trait, B: $trait> $trait for (A, B) {
            fn $put(&self, $($sink: $sink_ty),*) {
                self.0.$put($($sink),*);
                self.1.$put($($sink),*);
            }

            fn $take($source: $source_ty) -> Option<Self> {
                Some((A::$take($source)?, B::$take($source)?))
            }
        }
    };
}

containers!(Plain, write(out: &mut Vec<u8>), read(input: &mut Input), input);
containers!(Wire, put(writer: &mut Writer, module: &ir::Module), take(reader: &mut Reader), reader.input);
