//! PCAM-24, the Phase-Centric Action Model by Greyforge Labs, for any engine.
//!
//! An action's stage is a *phase* from 0 to 23, and every combat question is "is this phase in that window?".
//! A [`Library`] holds the [`Action`]s. A [`World`] holds the [`Actor`]s that perform them, and each
//! [`World::step`] returns what happened as [`Event`]s. Everything is integers, so a world behaves the same on
//! every host, and cloning it is a complete snapshot.
//!
//! ```
//! use prometeu_pcam::*;
//!
//! let punch = Impact { damage: 30, boxes: vec![Rect::new(8, -32, 28, 14)], ..Impact::default() };
//! let mut jab = Action::new("JAB", Wrap::Terminate);
//! jab.windows.push(Window::new(Phases::new(2, 4).unwrap(), Effect::Impact(punch)));
//! let library = Library::new(vec![jab]).unwrap();
//! let jab = library.find("JAB").unwrap();
//!
//! let mut world = World::new(library);
//! let hero = world.spawn(Actor::at(0, 0)).unwrap();
//! world.spawn(Actor::at(30, 0).with_hurtbox(Rect::new(-8, -40, 16, 40))).unwrap();
//! world.perform(hero, jab);
//! world.step();
//! world.step();
//! let hit = world.step().iter().find_map(Event::contact).unwrap();
//! assert_eq!((hit.outcome, hit.damage, hit.attack.phase), (Outcome::Impact, 30, 2));
//! ```
//!
//! The `yaml` feature, on by default, loads and edits action files. Without it the crate needs only `alloc`.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod define;
mod geometry;
mod world;
#[cfg(feature = "yaml")]
pub mod yaml;

pub use define::*;
pub use geometry::{Bounds, Facing, Rect};
pub use world::*;
