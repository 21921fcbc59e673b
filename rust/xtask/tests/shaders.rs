//! GLSL leaves `smoothstep` undefined unless its edges rise, and `pow` unless its base is positive, or 0
//! with a positive exponent. Each GPU then does as it likes, so no picture drawn here would show it.

use xtask::{files, paths};

/// The calls in a shader that cannot be seen to be defined.
fn doubtful_calls(shader: &str) -> Vec<String> {
    let code: String = shader.lines().flat_map(|line| line.split("//").next()).collect();
    let code: String = code.split_whitespace().collect();
    let mut doubtful = Vec::new();
    for name in ["smoothstep", "pow"] {
        for (at, opening) in code.match_indices(&format!("{name}(")) {
            let arguments = arguments(&code[at + opening.len()..]);
            let is_defined = match arguments[..] {
                [low, high, _] => number(low).zip(number(high)).is_some_and(|(low, high)| low < high),
                [base, exponent] => is_never_negative(base) && number(exponent).is_some_and(|it| it > 0.0),
                _ => false,
            };
            if !is_defined {
                doubtful.push(format!("{name}({})", arguments.join(", ")));
            }
        }
    }
    doubtful
}

/// Splits what follows a call's opening bracket, as far as its closing one.
fn arguments(code: &str) -> Vec<&str> {
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, letter) in code.char_indices() {
        match letter {
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            ',' | ')' if depth == 0 => {
                found.push(&code[start..at]);
                start = at + 1;
                if letter == ')' {
                    break;
                }
            }
            _ => {}
        }
    }
    found
}

fn number(code: &str) -> Option<f32> {
    code.parse().ok()
}

fn is_never_negative(code: &str) -> bool {
    let Some((name, rest)) = code.split_once('(') else { return false };
    let arguments = arguments(rest);
    let is_one_call = format!("{})", arguments.join(",")) == rest;
    let has_floor = arguments.get(1).and_then(|floor| number(floor)).is_some_and(|floor| floor >= 0.0);
    is_one_call && (name == "abs" || (name == "max" && has_floor))
}

#[test]
fn no_shader_makes_an_undefined_call() {
    let mut shaders = files::under(&paths::project(), &[".godot"]).unwrap();
    shaders.retain(|file| file.extension().is_some_and(|kind| kind == "gdshader" || kind == "gdshaderinc"));
    assert!(shaders.len() > 10, "the shaders were not found");
    for shader in shaders {
        assert_eq!(
            doubtful_calls(&files::read(&shader).unwrap()),
            [""; 0],
            "{}: give smoothstep two rising numbers or use ease_between, and give pow a base of max(…, 0.0)",
            shader.display()
        );
    }
}

#[test]
fn undefined_calls_are_told_from_defined_ones() {
    for call in [
        "smoothstep(0.5, 0.42, max(a, b))",
        "smoothstep(1.0, 1.0, a)",
        "smoothstep(width, 0.0, a)",
        "smoothstep(0.0, 1.0, smoothstep (2.0,\n1.0, a))",
        "pow(1.0 - a, 2.6)",
        "pow(max(a, 0.0) - abs(b), 2.0)",
        "pow(max(a, -1.0), 2.0)",
        "pow(abs(a), 0.0)",
    ] {
        assert_eq!(doubtful_calls(call).len(), 1, "{call}");
    }
    let defined = "smoothstep(-0.1, 0.2, f(a, b)) * pow(max(dot(a, b), 0.0), 40.0); // pow(a, b)";
    assert_eq!(doubtful_calls(defined), [""; 0]);
}
