//! Names that Rust, or C and C++, can take.

use std::collections::HashSet;

use super::Language;

/// Keywords, and the names that the structs and their checks use. C keeps off the keywords too, so that both have the same names.
const RUST: &str = "_ Self abstract as async await become box break const continue crate do dyn else enum extern false
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super
    trait true try type typeof unsafe unsized use virtual where while yield alignas alignof and not or restrict xor";
const RUST_TYPES: &str = "core u8 u16 u32 u64 i16 i32 i64 f32 f64";

/// Keywords of C23 and C++26, what the included headers define, and the macros of compilers and of `windows.h`.
const C: &str = "_Alignas _Alignof _Atomic _BitInt _Bool _Complex _Decimal32 _Decimal64 _Decimal128 _Float16 _Float32
    _Float64 _Float128 _Generic _Imaginary _Noreturn _Pragma _Static_assert _Thread_local and_eq asm auto bitand bitor
    bool case catch char char8_t char16_t char32_t class co_await co_return co_yield compl concept const_cast consteval
    constexpr constinit contract_assert decltype default delete double dynamic_cast explicit export float friend goto
    inline int long mutable namespace new noexcept not_eq nullptr operator or_eq private protected public register
    reinterpret_cast requires short signed sizeof static_assert static_cast switch template this thread_local throw
    typedef typeid typename typeof_unqual union unsigned using void volatile wchar_t xor_eq
    NDEBUG NULL max_align_t nullptr_t ptrdiff_t size_t std
    _DEBUG _GNU_SOURCE _LP64 _MSC_VER _WIN32 _WIN64 WIN32 WIN64 WINNT errno i386 linux unix
    CALLBACK CONST DELETE ERROR FALSE FAR IN INFINITE NEAR OPAQUE OPTIONAL OUT TRANSPARENT TRUE VOID cdecl far interface
    near pascal small";

/// What `stdint.h` defines, or may come to: each a start and its ends.
const INTEGER_NAMES: [(&[&str], &[&str]); 2] = [
    (&["int", "uint"], &["_t"]),
    (&["INT", "UINT", "PTRDIFF", "RSIZE", "SIG_ATOMIC", "SIZE", "WCHAR", "WINT"], &["_MAX", "_MIN", "_WIDTH"]),
];

/// The names of a file's structs, of one struct's fields, or of its methods.
pub struct Scope {
    language: Language,
    holds_types: bool,
    taken: HashSet<String>,
}

impl Scope {
    pub fn of_types(language: Language) -> Scope {
        Scope { language, holds_types: true, taken: HashSet::new() }
    }

    pub fn of_members(language: Language) -> Scope {
        Scope { holds_types: false, ..Scope::of_types(language) }
    }

    /// The wish, or the nearest name that is allowed and not taken.
    pub fn take(&mut self, wish: &str) -> String {
        let mut name = wish.trim_start_matches('$').replace(|it: char| !it.is_ascii_alphanumeric(), "_");
        if !name.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_') {
            name.insert_str(0, "base");
        }
        // Compilers have more keywords and macros of this form than can be listed.
        if self.language == Language::C && name.starts_with("__") {
            name.insert_str(0, "hlsl");
        }
        while self.is_reserved(&name) || !self.taken.insert(name.clone()) {
            name.push('_');
        }
        name
    }

    fn is_reserved(&self, name: &str) -> bool {
        let is_in = |list: &str| list.split_whitespace().any(|word| word == name);
        is_in(RUST)
            || match self.language {
                Language::Rust => self.holds_types && is_in(RUST_TYPES),
                Language::C => {
                    is_in(C) || INTEGER_NAMES.iter().any(|(starts, ends)| is_integer_name(name, starts, ends))
                }
            }
    }
}

fn is_integer_name(name: &str, starts: &[&str], ends: &[&str]) -> bool {
    let is_size = |middle: &str| {
        let kind = middle.trim_end_matches(|it: char| it.is_ascii_digit()).to_ascii_lowercase();
        ["", "_least", "_fast", "ptr", "max"].contains(&kind.as_str())
    };
    let rests = starts.iter().filter_map(|start| name.strip_prefix(start));
    rests.flat_map(|rest| ends.iter().filter_map(|end| rest.strip_suffix(end))).any(is_size)
}
