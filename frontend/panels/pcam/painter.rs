//! The window painter: edits an action's windows and boxes in the running game.

use egui::{Button, ComboBox, DragValue, Key, KeyboardShortcut, Label, Modifiers, RichText, Ui, UiBuilder};
use prometeu_machine::api::pcam::{ActorHandle, action_files};
use prometeu_pcam::yaml::Edit;
use prometeu_pcam::{Action, ActionId, Effect, Library, Window};

use super::boxes::Stage;
use super::draft::Draft;
use super::grid::Grid;
use super::watcher::{PcamWatcher, Seen, View};
use super::wheel;
use crate::panels::{Link, theme};

/// In points.
pub const HEIGHT: f32 = 180.0;
const DETAILS_WIDTH: f32 = 250.0;
const HINT: &str = "Drag in a lane to paint a window. Drag a bar or its ends; right-click removes it.";

#[derive(Default)]
pub struct Painter {
    draft: Option<Draft>,
    /// The id of the cart that the draft is of, and the hashes of its action files.
    source: (String, Vec<u128>),
    /// What the game was asked to run and does not yet. It is asked once, as an online match refuses.
    sent: Option<Library>,
    /// The name of the action being painted.
    action: String,
    grid: Grid,
    /// The actor on which boxes are adjusted: the last seen to perform the action.
    model: Option<ActorHandle>,
    /// What came of the last thing done, and whether that was a failure.
    status: Option<(String, bool)>,
}

impl Painter {
    /// Makes the game run the draft, also after a restart or a rewind. A draft with nothing to lose follows the cart.
    pub fn keep_applied(&mut self, link: &mut Link<PcamWatcher>) {
        let Some(draft) = &self.draft else { return };
        let source = source(link.view);
        if source.0 != self.source.0 || (source != self.source && !draft.is_unsaved() && !draft.is_of(&link.view.cart))
        {
            self.close();
        } else if *draft.library() == link.view.library && self.sent.as_ref().is_none_or(|sent| sent == draft.library())
        {
            self.sent = None;
        } else if self.sent.as_ref() != Some(draft.library()) {
            let library = self.sent.insert(draft.library().clone()).clone();
            link.send(move |_, session| session.swap_actions(library));
        }
        self.source = source;
    }

    fn close(&mut self) {
        for path in self.draft.take().iter().flat_map(Draft::rescue) {
            crate::cli::say(&format!("The painter's unsaved edits are in {}.", path.display()));
        }
        (self.status, self.sent) = (None, None);
    }

    fn open(&mut self, view: &View) {
        self.source = source(view);
        self.grid.selected = None;
        let draft = Draft::open(&view.cart, view.folder.as_deref());
        self.report(draft.as_ref().map(|_| None).map_err(|error| anyhow::anyhow!("{error:#}")));
        self.draft = draft.ok().or(self.draft.take());
    }

    fn report(&mut self, result: anyhow::Result<Option<String>>) {
        self.status = match result {
            Ok(message) => message.map(|message| (message, false)),
            Err(error) => Some((format!("{error:#}").replace("\n  help:", ";"), true)),
        };
    }

    fn edit(&mut self, edit: &Edit) {
        let Some(draft) = &mut self.draft else { return };
        let others = draft.edit(&self.action, edit);
        self.report(others.map(|others| {
            (!others.is_empty()).then(|| format!("Through an anchor, this also changes {}", others.join(", ")))
        }));
    }

    /// The draft's library and the chosen action. At first that is an attack; one being performed, if possible.
    fn chosen(&mut self, view: &View) -> Option<(Library, ActionId)> {
        let library = self.draft.as_ref()?.library().clone();
        let performed =
            view.actors.iter().filter_map(|seen| library.find(&view.library[seen.actor.pose()?.action].name));
        let candidates = performed.chain(library.iter().map(|(id, _)| id));
        let is_attack = |&id: &ActionId| library[id].windows.iter().any(|window| window.impact().is_some());
        let id = library.find(&self.action).or_else(|| candidates.min_by_key(|id| !is_attack(id)))?;
        self.action.clone_from(&library[id].name);
        Some((library, id))
    }

    pub fn show(&mut self, ui: &mut Ui, link: &mut Link<PcamWatcher>) {
        if self.draft.is_none() && self.status.as_ref().is_none_or(|(_, failed)| !failed) {
            self.open(link.view);
        }
        // A drag's last edit comes with the release, and a click's only one too.
        let dragging = |pointer: &egui::PointerState| {
            !pointer.any_pressed() && (pointer.any_down() || (pointer.any_released() && !pointer.any_click()))
        };
        if let Some(draft) = self.draft.as_mut().filter(|_| !ui.input(|input| dragging(&input.pointer))) {
            draft.end_gesture();
        }
        ui.horizontal(|ui| self.toolbar(ui, link));
        let Some((library, id)) = self.chosen(link.view) else {
            ui.weak("There are no actions to paint. They are defined in the cart's actions/*.yaml.");
            return;
        };
        let performers = link.view.actors.iter().filter_map(|seen| {
            let level = seen
                .actor
                .levels(&link.view.library)
                .find(|level| link.view.library[level.action].name == self.action)?;
            Some((seen.handle, level.phase))
        });
        let (handles, playing): (Vec<_>, Vec<_>) = performers.take(8).unzip();
        if !ui.input(|input| input.pointer.any_down()) && self.model.is_none_or(|model| !handles.contains(&model)) {
            self.model = handles.first().copied().or(self.model);
        }

        let area = ui.available_rect_before_wrap();
        let (grid, details) = area.split_left_right_at_x(area.right() - DETAILS_WIDTH);
        let painted = self.grid.show(ui, grid.with_max_x(grid.right() - 14.0), &library[id], &playing);
        let typed = ui.scope_builder(UiBuilder::new().max_rect(details), |ui| self.details(ui, &library, id)).inner;
        if let Some(edit) = painted.or(typed) {
            self.edit(&edit);
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, link: &mut Link<PcamWatcher>) {
        let names = self.draft.iter().flat_map(|draft| draft.library().iter()).map(|(_, action)| &action.name);
        ComboBox::from_id_salt("action").width(200.0).height(420.0).truncate().selected_text(&self.action).show_ui(
            ui,
            |ui| {
                for name in names {
                    if ui.selectable_label(*name == self.action, name).clicked() {
                        (self.action, self.grid.selected) = (name.clone(), None);
                    }
                }
            },
        );
        if let Some(draft) = &mut self.draft {
            let shortcut =
                |modifiers, key| ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(modifiers, key)));
            let redo = shortcut(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || shortcut(Modifiers::COMMAND, Key::Y);
            let (undo, save) = (shortcut(Modifiers::COMMAND, Key::Z), shortcut(Modifiers::COMMAND, Key::S));
            let mut button = |text: &str, enabled: bool, tip: &str| {
                ui.add_enabled(enabled, Button::new(text)).on_hover_text(tip).clicked()
            };
            let undo = button("Undo", draft.can_undo(), "Ctrl+Z") || undo;
            let redo = button("Redo", draft.can_redo(), "Ctrl+Shift+Z") || redo;
            let save = button("Save", draft.is_unsaved() && draft.can_save(), "Ctrl+S") || save;
            let copy = button("Copy YAML", true, "Copies this action's whole file, with your edits");
            if undo || redo {
                if undo {
                    draft.undo()
                } else {
                    draft.redo()
                }
                self.status = None;
            } else if let Some((path, text)) = copy.then(|| draft.file_of(&self.action)).flatten() {
                ui.ctx().copy_text(text.into());
                self.status = Some((format!("Copied {path}"), false));
            } else if save && draft.is_unsaved() {
                let saved = draft.save().map(|paths| Some(format!("Saved {}", paths.join(", "))));
                self.report(saved);
                link.notice(self.status.as_ref().map_or("", |(message, _)| message));
            }
        }
        if ui.button("Reload").on_hover_text("Reads the files again, and drops unsaved edits").clicked() {
            self.open(link.view);
        }
        if self.draft.as_ref().is_some_and(Draft::is_unsaved) {
            ui.colored_label(theme::ACCENT, "unsaved");
        }
        let (message, colour) = match &self.status {
            Some((message, failed)) => (message.as_str(), if *failed { theme::BAD } else { theme::TEXT }),
            None => (HINT, theme::DIM),
        };
        ui.add(Label::new(RichText::new(message).size(12.5).color(colour)).truncate());
    }

    /// The action's frame data, and the selected window's numbers.
    fn details(&mut self, ui: &mut Ui, library: &Library, id: ActionId) -> Option<Edit> {
        ui.label(library.frame_data(id).to_string().replacen(", on ", "\non ", 1));
        ui.separator();
        let Some((index, window)) = self.selected(&library[id]) else {
            ui.weak("Select a window to change its numbers, and to drag its boxes over the game.");
            return None;
        };
        let mut edit = None;
        ui.horizontal(|ui| {
            ui.colored_label(
                wheel::colour(window.property()),
                format!("{} {}", window.property().name(), window.phases),
            );
            if ui.small_button("Remove").clicked() {
                (self.grid.selected, edit) = (None, Some(Edit::Remove(index)));
            }
        });
        for pair in numbers(window).chunks(2) {
            ui.horizontal(|ui| {
                for &(key, mut value, least, most) in pair {
                    ui.label(RichText::new(key).small().color(theme::DIM));
                    if ui
                        .add(DragValue::new(&mut value).range(least..=most).speed(0.2).update_while_editing(false))
                        .changed()
                    {
                        edit = Some(Edit::Number(index, key, value));
                    }
                }
            });
        }
        edit
    }

    fn selected<'a>(&self, action: &'a Action) -> Option<(usize, &'a Window)> {
        self.grid.selected.and_then(|index| Some((index, action.windows.get(index)?)))
    }

    /// Shows the selected window's boxes on an actor, to be dragged.
    pub fn adjust_boxes(&mut self, ui: &Ui, stage: Stage, link: &mut Link<PcamWatcher>) {
        let Some((library, id)) = self.chosen(link.view) else { return };
        let actors = &link.view.actors;
        let model = actors.iter().find(|seen| Some(seen.handle) == self.model).or(actors.first());
        let (Some((index, window)), Some(Seen { actor, .. })) = (self.selected(&library[id]), model) else { return };
        for (nth, &rect) in window.boxes().iter().enumerate() {
            let colour = wheel::colour(window.property());
            let dragged = stage.adjustable(
                ui,
                egui::Id::unique(("pcam box", nth)),
                actor.place(rect),
                (actor.x, actor.y),
                colour,
            );
            if let Some(moved) = dragged
                .and_then(|bounds| bounds.relative_to(actor.x, actor.y, actor.facing))
                .filter(|&moved| moved != rect)
            {
                self.edit(&Edit::Box(index, nth, moved));
                self.keep_applied(link);
            }
        }
    }
}

impl Drop for Painter {
    fn drop(&mut self) {
        self.close();
    }
}

fn source(view: &View) -> (String, Vec<u128>) {
    (view.cart.id().to_string(), action_files(&view.cart).map(|file| file.hash()).collect())
}

/// The numbers that can be tuned here: key, value, least and most.
fn numbers(window: &Window) -> Vec<(&'static str, i64, i64, i64)> {
    let damage = ("damage", window.damage().into(), 0, 1_000_000_000);
    let stun = |key, ticks: Option<u16>| ticks.map(|ticks| (key, ticks.into(), 1, 36_000));
    let all = match &window.effect {
        Effect::Impact(impact) => vec![
            Some(damage),
            Some(("chip", impact.chip.into(), 0, 1_000_000_000)),
            stun("hit_stun", impact.hit_stun),
            stun("block_stun", impact.block_stun),
        ],
        Effect::Counter(_) => vec![Some(damage)],
        Effect::Mitigate(armour) => {
            vec![Some(("reduce", armour.reduce.into(), 0, 100)), armour.hits.map(|hits| ("hits", hits.into(), 1, 255))]
        }
        Effect::Void(_) | Effect::Marker | Effect::Hurtbox { .. } => Vec::new(),
    };
    all.into_iter().flatten().collect()
}
