// The picture as it is.

fn display(position: vec2f) -> vec3f {
    return sharp(position);
}
