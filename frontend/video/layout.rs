//! Where the picture goes, in the window's own pixels.

use egui::{Pos2, Rect, Vec2};
use serde::{Deserialize, Serialize};

use prometeu_machine::{HEIGHT, WIDTH};

const SIZE: Vec2 = Vec2::new(WIDTH as f32, HEIGHT as f32);

/// How the picture grows to fill its room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scaling {
    /// By a whole number, so that all pixels are the same size.
    #[default]
    Integer,
    /// As far as it fits, with sharp-bilinear filtering.
    Sharp,
}

/// The picture's place in a window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The top left corner, on a whole pixel.
    pub origin: Pos2,
    /// The window's pixels to one of the console's.
    pub scale: f32,
}

impl Placement {
    /// Centres the picture in `room`. There is no place in a room smaller than a few pixels.
    pub fn within(room: Rect, scaling: Scaling) -> Option<Self> {
        let room = Rect::from_min_max(room.min.round(), room.max.round());
        let fitting = (room.size() / SIZE).min_elem();
        let scale = if scaling == Scaling::Integer && fitting >= 1.0 { fitting.floor() } else { fitting };
        let margin = (room.size() - SIZE * scale).max(Vec2::ZERO) / 2.0;
        (scale * SIZE.y >= 2.0).then(|| Self { origin: room.min + margin.floor(), scale })
    }

    /// The pixels that the picture covers.
    pub fn rect(self) -> Rect {
        Rect::from_min_size(self.origin, (SIZE * self.scale).round())
    }

    /// The console's pixel under one of the window's. It may lie outside the picture.
    pub fn pixel_at(self, point: Pos2) -> (i16, i16) {
        let position = ((point - self.origin) / self.scale).floor();
        (position.x as i16, position.y as i16)
    }
}

#[cfg(test)]
mod tests {
    use egui::{pos2, vec2};

    use super::*;

    #[test]
    fn the_picture_stays_in_its_room_on_whole_pixels() {
        for (width, height) in (4..2600).step_by(37).flat_map(|w| (2..1500).step_by(41).map(move |h| (w, h))) {
            let room = Rect::from_min_size(pos2(3.0, 10.0), vec2(width as f32, height as f32));
            for scaling in [Scaling::Integer, Scaling::Sharp] {
                let placement = Placement::within(room, scaling).unwrap();
                assert!(room.contains_rect(placement.rect()), "{placement:?} in {room:?}");
                assert_eq!(placement.origin, placement.origin.round());
                if scaling == Scaling::Integer && width >= 320 && height >= 180 {
                    assert_eq!(placement.scale, (width / 320).min(height / 180) as f32);
                }
            }
        }
    }

    #[test]
    fn panels_that_take_all_the_room_leave_no_picture() {
        let room = Rect::from_min_max(pos2(0.0, 0.0), pos2(640.0, -20.0));
        assert_eq!(Placement::within(room, Scaling::Integer), None);
    }
}
