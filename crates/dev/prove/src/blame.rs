//! Shows that a disagreement is another tool's fault, by getting the interpreter's result without that tool.

use crate::{Bench, Host, Runner};

pub(crate) const NO_OUTPUT: &str = "DXC gives no output";
/// How DXC fails when the fault is its own, and not the program's.
const BREAKDOWNS: [(&str, &str); 6] = [
    ("no answer in", "DXC hangs"),
    ("crashed", "DXC crashes"),
    ("Internal Compiler error", "DXC crashes"),
    ("cast<X>() argument of incompatible type", "DXC crashes"),
    ("validation errors", "DXC fails its own validator"),
    ("'__restrict ", "DXC takes an inout parameter for another type in a template"),
];

type Detour = fn(&str) -> String;

/// Other spellings of what DXC 1.8 gets wrong. `docs/testing.md` lists the faults.
const DETOURS: [(&str, Detour); 4] = [
    ("DXC agrees without row_major", |text| text.replace("row_major ", "")),
    ("DXC agrees without frac", |text| format!("#define frac(x) ((x) - floor(x))\n{text}")),
    ("DXC agrees when asuint is not constant", |text| {
        format!("template <typename T> T same(T x) {{ return x; }}\n#define asuint(x) asuint(same(x))\n{text}")
    }),
    ("DXC agrees with masked shift counts", |text| [" << ", " >> ", " <<= "].iter().fold(text.into(), mask_counts)),
];

impl Bench {
    /// Why a runner's failure, which `why` describes, is not ours, if that can be shown.
    pub fn excuse(&self, source: &str, seed: u64, runner: &Runner, why: &str) -> Option<&'static str> {
        let agrees =
            |text: &str, runner: &Runner, host| self.compare_on(text, seed, std::slice::from_ref(runner), host).is_ok();
        let has_code = !why.starts_with(NO_OUTPUT);
        let mut others = runner.clone().variants().into_iter().skip(1).filter(|it| has_code || it.0 != *runner);
        match others.find(|(other, host)| agrees(source, other, *host)) {
            Some((_, Host::SecondDriver)) => Some("the driver fails, and a second driver agrees"),
            Some((other, _)) if other == *runner => Some("the translator or driver fails, and the listing agrees"),
            Some(_) if has_code => Some("DXC's code is wrong, and it agrees with -Od or -spirv"),
            Some(_) => Some("DXC gives no code, and it agrees with -Od or -spirv"),
            None if !matches!(runner, Runner::Dxc(..)) => None,
            None if !has_code => BREAKDOWNS.iter().find(|it| why.contains(it.0)).map(|it| it.1),
            None => {
                let together = DETOURS.iter().fold(source.to_owned(), |text, it| it.1(&text));
                let each = DETOURS.iter().map(|it| (it.0, it.1(source)));
                let mut detours = each.chain([("DXC agrees with all the detours", together)]);
                let works = |text: &str| [Host::Driver, Host::Listing].iter().any(|&host| agrees(text, runner, host));
                detours.find(|it| works(&it.1)).map(|it| it.0)
            }
        }
    }
}

/// A generated count ends with its bracket or its statement.
fn mask_counts(mut text: String, operator: &&str) -> String {
    let starts: Vec<_> = text.rmatch_indices(operator).map(|it| it.0 + operator.len()).collect();
    for start in starts {
        let mut depth = 0;
        let len = text[start..].find(|letter| {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            depth < 0 || letter == ';'
        });
        text.insert_str(start + len.unwrap_or(0), ") & 31)");
        text.insert_str(start, "((");
    }
    text
}

#[test]
fn counts_are_masked() {
    assert_eq!(mask_counts("a = (b << (c << f(d)));".into(), &" << "), "a = (b << (((c << ((f(d)) & 31))) & 31));");
}
