//! The rows of a build do what they would do one after another.

use crate::Folder;

/// Slow enough that other threads get ahead of it.
const SLOW: &str = "#include \"value\"\nRWBuffer<int> b;
[numthreads(1, 1, 1)] void main() { [unroll] for (int i = 0; i < 1000; i++) b[i] = b[i + 1] * VALUE; }";

fn build(folder: &Folder) -> (i32, String) {
    let (status, _, messages) = folder.run("build -j 4 --jobs-file rows");
    (status, messages)
}

#[test]
fn a_row_reads_what_an_earlier_one_has_written() {
    let rows = "-Tcs_6_0 -Fo out/a.dxil slow.hlsl
        -dumpbin -Fo before inc/../out/a.dxil
        -dumpbin -Qstrip_reflect -Fo out/a.dxil out/a.dxil
        -dumpbin -Fo after out/a.dxil
        -P -Fi made.hlsli slow.hlsl
        -Tcs_6_0 -Fo included user.hlsl";
    let folder = Folder::with(&[("slow.hlsl", SLOW), ("user.hlsl", "#include \"made.hlsli\""), ("rows", rows)]);
    for value in [3, 5, 5, 3] {
        folder.write("value", format!("#define VALUE {value}"));
        let (status, messages) = build(&folder);
        assert!(status == 0 && !messages.contains("warning"), "{messages}");
        assert_eq!(folder.run("-Tcs_6_0 -Fo whole slow.hlsl").0, 0);
        assert_eq!(folder.run("-dumpbin -Qstrip_reflect -Fo stripped whole").0, 0);
        for (built, alone) in
            [("before", "whole"), ("included", "whole"), ("after", "stripped"), ("out/a.dxil", "stripped")]
        {
            assert!(folder.read(built) == folder.read(alone), "{built} with {value}");
        }
    }
    folder.write("value", "#error");
    let (status, messages) = build(&folder);
    assert!(status == 1 && messages.contains("the compile that writes it has failed") && messages.contains("6 failed"));
}

#[test]
fn a_later_row_does_not_replace_what_an_earlier_one_reads() {
    let rows = "-Tcs_6_0 slow.hlsl\n-Tps_6_0 -Fh value a.hlsl";
    let folder = Folder::with(&[("slow.hlsl", SLOW), ("value", "#define VALUE 3"), ("rows", rows)]);
    let (status, messages) = build(&folder);
    assert!(status == 1 && messages.contains("would replace the input 'value'") && messages.contains("1 compiled"));
    assert_eq!(folder.text("value"), "#define VALUE 3");
}

#[test]
fn the_last_of_two_rows_with_one_output_wins_with_a_warning() {
    let rows = "-Tcs_6_0 -Fo same slow.hlsl\n-Tps_6_0 -Fo other a.hlsl\n-Tps_6_0 -Fo ./same a.hlsl";
    let folder = Folder::with(&[("slow.hlsl", SLOW), ("rows", rows)]);
    for value in [3, 5] {
        folder.write("value", format!("#define VALUE {value}"));
        let (status, messages) = build(&folder);
        assert!(status == 0 && messages.contains("more than one row writes './same'") && !messages.contains("other"));
        assert!(folder.read("same") == folder.read("other"));
    }
}
