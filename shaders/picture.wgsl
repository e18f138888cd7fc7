// What every display shader can use. A display shader defines
//
//     fn display(position: vec2f) -> vec3f
//
// which gives the sRGB colour, from 0 to 1, at a position measured in the console's pixels.

const SIZE = vec2f(320.0, 180.0);

struct Screen {
    // The picture's top left corner, in the window's pixels.
    origin: vec2f,
    // The window's pixels to one of the console's.
    scale: f32,
    // The cart's time in seconds.
    time: f32,
}

@group(0) @binding(0) var rgb565: texture_2d<u32>;
@group(0) @binding(1) var<uniform> screen: Screen;

// The pixel that holds a position. Bits are repeated, so white is 255.
fn pixel(position: vec2f) -> vec3f {
    let word = textureLoad(rgb565, vec2i(clamp(position, vec2f(0.0), SIZE - 1.0)), 0).r;
    let fields = (vec3u(word) >> vec3u(11u, 5u, 0u)) & vec3u(31u, 63u, 31u);
    return vec3f((fields << vec3u(3u, 2u, 3u)) | (fields >> vec3u(2u, 4u, 2u))) / 255.0;
}

// Sharp bilinear: pixels stay flat, and only a window pixel that straddles two of them is blended.
fn sharp(position: vec2f) -> vec3f {
    if fract(screen.scale) == 0.0 {
        return pixel(position);
    }
    let corner = round(position);
    let weight = saturate((position - corner) * screen.scale + 0.5);
    let above = mix(pixel(corner + vec2f(-0.5, -0.5)), pixel(corner + vec2f(0.5, -0.5)), weight.x);
    let below = mix(pixel(corner + vec2f(-0.5, 0.5)), pixel(corner + vec2f(0.5, 0.5)), weight.x);
    return mix(above, below, weight.y);
}

// One triangle that covers the viewport.
@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment_main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return vec4f(display((at.xy - screen.origin) / screen.scale), 1.0);
}

// For a window that encodes sRGB itself, and so must be given linear light.
@fragment
fn fragment_linear(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let color = saturate(display((at.xy - screen.origin) / screen.scale));
    return vec4f(select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045)), 1.0);
}
