use serde_json::{Value, json};
use weald_render::paint::{Atlas, LAYER_SIZE};

fn manifest(rects: &[[u32; 7]]) -> Value {
    let idle = json!({"frames": rects.len(), "rects": rects});
    json!({"pages": ["a.webp"], "directions": 1, "pixels_per_tile": 90, "length": 1, "clips": {"idle": idle}})
}

#[test]
fn frames_are_stored_once_each_apart_and_inside_their_layers() {
    let distinct: Vec<[u32; 7]> =
        (0..600).map(|n| [0, n, 0, 20 + n * 37 % 300, 20 + n * 91 % 250, 0, 0]).collect();
    let atlas = Atlas::new([("doe", manifest(&distinct.repeat(2)).to_string().as_str())]).unwrap();
    assert_eq!(atlas.blits.len(), distinct.len());
    assert!(atlas.layers > 1);
    for (index, a) in atlas.blits.iter().enumerate() {
        assert!(
            a.layer < atlas.layers
                && a.to[0] + a.size[0] < LAYER_SIZE
                && a.to[1] + a.size[1] < atlas.layer_height
        );
        for b in atlas.blits[..index].iter().filter(|b| b.layer == a.layer) {
            let apart = |axis: usize| {
                a.to[axis] + a.size[axis] + 2 <= b.to[axis] || b.to[axis] + b.size[axis] + 2 <= a.to[axis]
            };
            assert!(apart(0) || apart(1), "{a:?} touches {b:?}");
        }
    }
}

#[test]
fn a_bad_manifest_is_refused_with_its_model_and_its_fault() {
    for (pointer, value, fault) in [
        ("/directions", json!(16), "1 rects for 16"),
        ("/clips", json!({}), "at least one clip"),
        ("/length", json!(0), "length"),
        ("/pages", json!([]), "page 0"),
        ("/clips/idle/rects/0/3", json!(4000), "4000×10"),
        ("/clips/idle/frames", json!("many"), "many"),
    ] {
        let mut bad = manifest(&[[0, 0, 0, 10, 10, 5, 5]]);
        *bad.pointer_mut(pointer).unwrap() = value;
        let error = Atlas::new([("doe", bad.to_string().as_str())]).err().unwrap().to_string();
        assert!(error.contains("`doe`") && error.contains(fault), "{error}");
    }
}
