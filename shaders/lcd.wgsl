// A backlit handheld screen: red, green and blue cells, a dark grid between pixels, and black that glows a little.

const TAU = 6.2831853;

fn display(position: vec2f) -> vec3f {
    let inside = fract(position);
    let cells = 1.0 + 0.1 * cos(TAU * (inside.x - vec3f(1.0, 3.0, 5.0) / 6.0));
    // The grid is one window pixel wide at every scale, and fades out where it would hide the picture.
    let to_edge = (1.0 - inside) * screen.scale;
    let on_grid = saturate(1.5 - min(to_edge.x, to_edge.y)) * saturate((screen.scale - 1.0) / 2.0);
    return (0.04 + sharp(position)) * cells * (1.0 - 0.3 * on_grid);
}
