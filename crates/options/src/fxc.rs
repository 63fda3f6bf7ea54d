//! FXC's command line. DXC took over most of its flags, so only those that differ are listed.

use base::Code;
use syntax::Version;

use crate::response_file::Expanded;
use crate::{CommandLine, Diagnostic, DiagnosticFormat, Options, Target};

enum Meaning {
    /// As this flag of DXC's.
    Flag(&'static str),
    /// It serves models 1 to 3, or asks for nothing that an output shows.
    Nothing,
    Unbuilt,
}

#[rustfmt::skip]
const FLAGS: &[(&[&str], Meaning)] = &[
    // Even at level 0, FXC optimises.
    (&["O0"], Meaning::Flag("-O1")),
    (&["?"], Meaning::Flag("-help")),
    // FXC signs what it has not validated.
    (&["Vd", "Gpp", "Gdp", "Gch", "Op"], Meaning::Nothing),
    (&["Fx", "Fl", "LD", "compress", "decompress", "matchUAVs", "mergeUAVs", "shtemplate"], Meaning::Unbuilt),
];

pub fn fxc_help() -> String {
    let names = |is_wanted: fn(&Meaning) -> bool| {
        let names = FLAGS.iter().filter(|row| is_wanted(&row.1)).flat_map(|row| row.0);
        names.map(|name| format!(" /{name}")).collect::<String>()
    };
    format!(
        "Usage: hlslc fxc /T <profile> [flags] <input>\n\n\
         Reads FXC's language and writes DXBC, for shader models 4.0 to 5.1. A flag starts with / or -.\n\n\
         FXC's flags that have no effect:{}\nFXC's flags that are not implemented:{}\n{}",
        names(|it| matches!(it, Meaning::Nothing)),
        names(|it| matches!(it, Meaning::Unbuilt)),
        CommandLine::help()
    )
}

impl Options {
    /// Writes DXBC from the language that FXC reads.
    pub fn follow_fxc(&mut self) {
        (self.target, self.legacy_pasting) = (Target::Dxbc, true);
        (self.dialect.fxc, self.dialect.version) = (true, Version::V2016);
    }
}

impl CommandLine {
    /// Reads FXC's arguments, without the program's name. The flags that only hlslc has are accepted too.
    pub fn parse_fxc<S: AsRef<str>>(arguments: impl IntoIterator<Item = S>) -> Result<CommandLine, Box<Diagnostic>> {
        let mut expanded = Expanded::new(arguments, &mut |path| std::fs::read(path))?;
        for word in &mut expanded.words {
            let name = word.strip_prefix(['-', '/']).unwrap_or_default();
            match FLAGS.iter().find(|row| row.0.contains(&name)).map(|row| &row.1) {
                Some(Meaning::Flag(flag)) => *word = (*flag).into(),
                Some(Meaning::Nothing) => word.clear(),
                Some(Meaning::Unbuilt) => {
                    return Err(Diagnostic::unplaced(Code::NotImplemented, format!("{word} is not implemented")).into());
                }
                None => {}
            }
        }
        let mut line = CommandLine { diagnostic_format: DiagnosticFormat::Fxc, ..CommandLine::default() };
        line.options.follow_fxc();
        line.with_expanded(expanded)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_script_s_flags_are_read() {
        let words = "/nologo /WX /Ges /Vd /O0 /Zpr /Tvs_4_0 /EMain /Fhout/a.inc /Vna_Main a.fx";
        let line = CommandLine::parse_fxc(words.split(' ')).unwrap();
        assert_eq!((line.options.target, line.options.profile.as_str()), (Target::Dxbc, "vs_4_0"));
        assert_eq!((line.header_file.as_deref(), line.input.as_deref()), (Some("out/a.inc"), Some("a.fx")));
        assert!(line.options.row_major && !line.options.unoptimised && !line.options.direct3d.skip_validation);
        assert_eq!(CommandLine::parse_fxc(["/compress"]).unwrap_err().message, "/compress is not implemented");
    }
}
