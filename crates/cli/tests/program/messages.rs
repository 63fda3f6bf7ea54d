use crate::Folder;

#[test]
fn each_format_names_the_place_and_the_code() {
    let folder = Folder::with(&[("a.hlsl", "float colour;\nfloat main() : SV_Target { return colur; }")]);
    let message = |format| folder.run(&format!("-Tps_6_0 a.hlsl -fdiagnostics-format={format}")).2;
    let text = "use of undeclared identifier 'colur'; did you mean 'colour'?";
    assert_eq!(message("clang"), format!("a.hlsl:2:35: error: {text} [H0300]\n"));
    assert_eq!(message("msvc"), format!("a.hlsl(2,35): error H0300: {text}\n"));
    let json: serde_json::Value = serde_json::from_str(&message("json")).unwrap();
    assert_eq!((&json["location"]["column"], &json["fix"]), (&35.into(), &"colour".into()));
    assert!(folder.run("explain H0300").1.starts_with("## H0300"));
}

#[test]
fn portability_is_warned_of_only_on_request() {
    let head = "Texture2D all[8]; SamplerState s; uint fixed; cbuffer C { float a[2]; float b; };\nfloat4 main(float2 at : A) : SV_Target {\n";
    for (body, words) in [
        ("return all[at.x].Sample(s, at);", "NonUniformResourceIndex"),
        ("if (at.x > 0) return ddx(at.y * at.x); return 0;", "derivative"),
        ("return a[1] + b;", "'b'"),
    ] {
        let folder = Folder::with(&[("a.hlsl", &format!("{head}{body}}}"))]);
        assert_eq!(folder.run("-Tps_6_0 a.hlsl -Fo a").2, "");
        let message = folder.run("-Tps_6_0 a.hlsl -Fo a -Wportability").2;
        assert!(message.contains("[-Wportability]") && message.contains(words), "{message}");
    }
    let uniform = format!("{}if (fixed) return all[fixed].Sample(s, at); return 0; }}", head.replace("float b;", ""));
    assert!(!Folder::with(&[("a.hlsl", &uniform)]).run("-Tps_6_0 a.hlsl -Fo a -Wportability").2.contains("a.hlsl:3"));
}

#[test]
fn a_wrong_call_of_a_method_lists_its_signatures() {
    let source = "Texture2D t; float4 main(float2 at : A) : SV_Target { return t.Sample(at); }";
    let (_, _, messages) = Folder::with(&[("a.hlsl", source)]).run("-Tps_6_0 a.hlsl");
    assert!(messages.contains("note: it is declared as 'float4 Sample(SamplerState sampler, float2 "), "{messages}");
}

#[test]
fn an_error_in_nested_templates_leads_back_to_the_first_call() {
    let source = "template<class T> float inner(T x) { return x.missing; }\n\
                  template<class T> float outer(T x) { return inner(x); }\n\
                  float main() : SV_Target { return outer(1.0f); }";
    let (_, _, messages) = Folder::with(&[("a.hlsl", source)]).run("-Tps_6_0 a.hlsl -fdiagnostics-format=clang");
    let lines = Vec::from_iter(messages.lines().filter_map(|line| line.split(':').nth(1)));
    assert_eq!(lines, ["1", "2", "3"], "{messages}");
}
