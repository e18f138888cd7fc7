//! The Hub's shelves of carts, and which cart is selected.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;

use super::Navigation;
use crate::window::emulation::{Event, MACHINE_STACK, Mailbox};
use crate::window::library::{self, Label, Shelf};

pub struct Hub {
    pub shelves: Vec<Shelf>,
    /// The shelf, and the cart on it.
    pub selected: (usize, usize),
    /// How many carts are drawn side by side.
    pub columns: usize,
    /// Whether the selection has moved, and must be scrolled to.
    pub moved: bool,
    pub labels: Labels,
}

impl Hub {
    pub fn new(shelves: Vec<Shelf>, mailbox: Mailbox) -> Self {
        Self { shelves, selected: (0, 0), columns: 1, moved: false, labels: Labels::new(mailbox) }
    }

    /// Moves the selection, or gives the cart to play.
    pub(super) fn navigate(&mut self, navigation: Navigation) -> Option<PathBuf> {
        let (shelf, index) = self.selected;
        let last = |shelf: usize| self.shelves[shelf].carts.len() - 1;
        let (column, row_start) = (index % self.columns, index - index % self.columns);
        let (has_above, has_below) = (shelf > 0, shelf + 1 < self.shelves.len());
        self.selected = match navigation {
            Navigation::Accept => return Some(self.shelves[shelf].carts[index].clone()),
            Navigation::Left if index > 0 => (shelf, index - 1),
            Navigation::Left if has_above => (shelf - 1, last(shelf - 1)),
            Navigation::Right if index < last(shelf) => (shelf, index + 1),
            Navigation::Right if has_below => (shelf + 1, 0),
            Navigation::Up if row_start > 0 => (shelf, index - self.columns),
            Navigation::Up if has_above => {
                let last = last(shelf - 1);
                (shelf - 1, last.min(last - last % self.columns + column))
            }
            Navigation::Down if row_start + self.columns <= last(shelf) => {
                (shelf, last(shelf).min(index + self.columns))
            }
            Navigation::Down if has_below => (shelf + 1, last(shelf + 1).min(column)),
            _ => self.selected,
        };
        self.moved = true;
        None
    }
}

/// Titles and covers, made on another thread as their carts come into sight.
pub struct Labels {
    known: HashMap<PathBuf, Option<Label>>,
    wanted: mpsc::Sender<PathBuf>,
    made: mpsc::Receiver<(PathBuf, Label)>,
}

impl Labels {
    fn new(mailbox: Mailbox) -> Self {
        let (wanted, orders) = mpsc::channel::<PathBuf>();
        let (deliveries, made) = mpsc::channel();
        // Without this thread the Hub still works, with file names for titles.
        _ = thread::Builder::new().name("covers".into()).stack_size(MACHINE_STACK).spawn(move || {
            for cart in orders {
                let label = library::label(&cart);
                if deliveries.send((cart, label)).is_err() {
                    return;
                }
                mailbox.send(Event::Redraw);
            }
        });
        Self { known: HashMap::new(), wanted, made }
    }

    /// A cart's label, once it is ready.
    pub fn get(&mut self, cart: &Path) -> Option<&Label> {
        self.known.extend(self.made.try_iter().map(|(cart, label)| (cart, Some(label))));
        let order = || {
            _ = self.wanted.send(cart.into());
            None
        };
        self.known.entry(cart.into()).or_insert_with(order).as_ref()
    }
}
