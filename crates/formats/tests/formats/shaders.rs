use formats::shader::{Chain, Shader, Value};

const GLOW: &str = "// 发光
#use post
#tag src

#prop
float u_Strength = 0.5 [0 2]  // how much
uniform int u_Steps = 3;
color3 u_Tint = vec3(1, 0.5, 0)
sampler2D u_Noise = gfx/noise.tga
#end

#type fragment
#version 130
uniform sampler2D u_ColorTex;
void main() { oops }
";

#[test]
fn properties_are_read_and_only_what_a_stage_lacks_is_declared() {
    let shader = Shader::parse(GLOW.as_bytes()).unwrap();
    let values = Vec::from_iter(shader.properties.iter().map(|it| it.value.clone()));
    assert_eq!(
        values,
        [
            Value::Float(0.5),
            Value::Int(3),
            Value::Color([1.0, 0.5, 0.0]),
            Value::Picture("gfx/noise.tga".into())
        ]
    );
    assert_eq!(shader.properties[0].range, [0.0, 2.0]);
    let source = &shader.fragment.source;
    assert!(shader.reads_source && source.starts_with("#version 130\n") && source.is_ascii());
    let declarations = ["sampler2D u_ColorTex;", "sampler2D u_SrcColorTex;", "vec3 u_Tint;", "#version"];
    assert_eq!(declarations.map(|text| source.matches(text).count()), [1; 4]);
}

#[test]
fn it_reads_the_same_however_it_is_saved() {
    let plain = Shader::parse(GLOW.as_bytes()).unwrap();
    let windows = format!("\u{feff}{}", GLOW.replace('\n', "\r\n"));
    let wide = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    for file in [
        windows.into_bytes(),
        wide,
        GLOW.replace('\n', "\r").into(),
        GLOW.replace("#type fragment", " #TYPE  Fragment").into(),
    ] {
        assert_eq!(Shader::parse(&file).unwrap(), plain);
    }
}

#[test]
fn each_makers_log_leads_to_the_files_own_line() {
    let stage = Shader::parse(GLOW.as_bytes()).unwrap().fragment;
    let at = 1 + stage.source.lines().position(|line| line.contains("oops")).unwrap();
    let logs = [
        format!("0:{at}(15): error: what"),
        format!("0({at}) : what error"),
        format!("WARNING: 0:1: meh\nERROR: 0:{at}: what\n"),
    ];
    for log in logs {
        let (line, cause) = stage.first_fault(&log);
        assert!(line == 15 && cause.starts_with("what"), "{log}: {line} {cause}");
    }
    assert_eq!(stage.first_fault("Link failed"), (13, "Link failed".into()));
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let cases = [
        ("#use post", "", 1, "start with `#use post`"),
        ("#use post", "#format 2", 2, "reads `#format 1`"),
        ("#tag src", "#tag source", 3, "`#tag src`"),
        ("0.5 [0 2]", "0,5", 6, "with `.` for fractions"),
        ("[0 2]", "[2 0]", 6, "the least first"),
        ("color3", "vec4", 8, "no type of property"),
        ("u_Noise", "U_TINT", 9, "is taken"),
        ("#end", "", 5, "has no #end"),
        ("#type fragment", "#type pixel", 12, "`#type fragment`"),
        ("#type fragment", "#type vertex", 15, "there is no `#type fragment`"),
        ("#type fragment", "", 13, "outside any stage"),
    ];
    for (good, bad, line, cause) in cases {
        let fault = Shader::parse(GLOW.replace(good, bad).as_bytes()).unwrap_err();
        assert!(fault.0 == line && fault.1.contains(cause), "{bad}: {fault:?}");
    }
}

#[test]
fn a_chain_reads_back_with_each_name_once_and_nothing_that_could_end_a_command() {
    let mut chain = Chain::parse(" Fog depth=1 glow fog depth=2").unwrap();
    chain.set("glow", "tint", "1 0.5 0").unwrap();
    assert_eq!(chain.to_string(), "fog depth=2 glow tint=1,0.5,0");
    assert_eq!(Chain::parse(&chain.to_string()), Ok(chain));
    for text in ["a b=\"", "a b=1;quit", "../a", "a b=", "a b=c//d"] {
        assert!(Chain::parse(text).is_err(), "{text}");
    }
}
