//! Phase Wheels as SVG.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use egui::{Color32, Vec2, vec2};
use prometeu_pcam::{ActionId, Library, PHASES};

use crate::panels::pcam::wheel;
use crate::panels::theme;

const CARD: Vec2 = vec2(320.0, 330.0);
const CENTRE: Vec2 = vec2(160.0, 162.0);
const RADIUS: f32 = 104.0;
const COLUMNS: usize = 4;

/// Writes one picture if `path` ends in .svg, or else one for each action in that folder.
pub fn write(path: &Path, library: &Library, actions: &[ActionId]) -> std::io::Result<()> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
        return fs::write(path, picture(library, actions));
    }
    fs::create_dir_all(path)?;
    let mut taken = HashSet::new();
    for &id in actions {
        let mut stem: String =
            library[id].name.chars().take(50).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
        // Some file systems ignore letter case.
        if !taken.insert(stem.to_lowercase()) {
            stem = format!("{stem}-{}", id.index());
        }
        fs::write(path.join(format!("{stem}.svg")), picture(library, &[id]))?;
    }
    Ok(())
}

fn hex(colour: Color32) -> String {
    format!("#{:02x}{:02x}{:02x}", colour.r(), colour.g(), colour.b())
}

fn text(at: Vec2, size: u32, colour: Color32, words: &str) -> String {
    let words = words.replace(char::is_control, " ");
    let words = maud::html! { (words) }.into_string();
    format!("<text x=\"{:.1}\" y=\"{:.1}\" font-size=\"{size}\" fill=\"{}\">{words}</text>\n", at.x, at.y, hex(colour))
}

fn picture(library: &Library, actions: &[ActionId]) -> String {
    let (width, height) = (CARD.x * actions.len().min(COLUMNS) as f32, CARD.y * actions.len().div_ceil(COLUMNS) as f32);
    let cards = actions.iter().enumerate().map(|(index, &id)| {
        let (x, y) = (CARD.x * (index % COLUMNS) as f32, CARD.y * (index / COLUMNS) as f32);
        format!("<g transform=\"translate({x} {y})\">\n{}</g>\n", card(library, id))
    });
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\" text-anchor=\"middle\">\n<rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n{}</svg>\n",
        hex(theme::PANEL),
        cards.collect::<String>(),
    )
}

fn card(library: &Library, id: ActionId) -> String {
    let action = &library[id];
    let mut svg = text(vec2(CENTRE.x, 26.0), 16, theme::TEXT, &action.name);
    for segment in wheel::segments(Some(action)) {
        let points =
            segment.corners.map(|corner| CENTRE + corner * RADIUS).map(|at| format!("{:.1},{:.1}", at.x, at.y));
        svg += &format!("<polygon points=\"{}\" fill=\"{}\"/>\n", points.join(" "), hex(segment.colour));
    }
    for phase in 0..PHASES {
        let at = CENTRE + wheel::point(f32::from(phase) + 0.5, RADIUS + 11.0) + vec2(0.0, 3.5);
        svg += &text(at, 10, theme::DIM, &phase.to_string());
    }
    svg += &text(CENTRE - vec2(0.0, 2.0), 14, theme::TEXT, &format!("{} ticks", action.timing.ticks()));
    svg += &text(CENTRE + vec2(0.0, 14.0), 11, theme::DIM, action.wrap.name());

    let mut properties: Vec<_> = action.windows.iter().map(|window| window.property()).collect();
    properties.sort();
    properties.dedup();
    let mut key: Vec<_> = properties.into_iter().map(|property| (property.name(), wheel::colour(property))).collect();
    key.extend((!action.cancels.is_empty()).then_some(("CANCEL", wheel::CANCEL)));
    let spacing = (CARD.x / key.len() as f32).min(64.0);
    for (index, &(name, colour)) in key.iter().enumerate() {
        svg += &text(vec2(CENTRE.x + spacing * (index as f32 - (key.len() - 1) as f32 / 2.0), 299.0), 10, colour, name);
    }
    svg + &text(vec2(CENTRE.x, 316.0), 10, theme::DIM, &library.frame_data(id).to_string())
}
