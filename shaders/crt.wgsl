// A flat aperture-grille monitor. The glass is not curved, so the pointer and the overlays stay in place.

// The light that one scan line throws at a position. A brighter beam is wider.
fn beam(position: vec2f, line: f32) -> vec3f {
    let edge = round(position.x);
    let left = pixel(vec2f(edge - 0.5, line));
    let right = pixel(vec2f(edge + 0.5, line));
    let light = mix(left * left, right * right, smoothstep(-0.4, 0.4, position.x - edge));
    let away = (position.y - line) / mix(vec3f(0.3), vec3f(0.46), sqrt(light));
    return light * exp(-away * away);
}

fn display(position: vec2f) -> vec3f {
    let gap = round(position.y);
    let light = beam(position, gap - 0.5) + beam(position, gap + 0.5);
    let stripe = u32(position.x * screen.scale) % 3u;
    let grille = select(vec3f(0.85), vec3f(1.3), vec3u(stripe) == vec3u(0u, 1u, 2u));
    let from_centre = position / SIZE - 0.5;
    let vignette = 1.0 - 0.6 * dot(from_centre, from_centre);
    return sqrt(light * grille * vignette * 1.35);
}
