//! Online play: the form that starts it, and the state of the match over the picture.

use egui::{Align2, Area, Grid, Id, Key, Margin, RichText, TextEdit, Ui, vec2};

use super::{Hotkey, Link, Panel, PictureRect, Watcher, theme};
use crate::netplay::{
    BadLine, Code, DEFAULT_DELAY, DEFAULT_PORT, Ending, Figures, MAX_DELAY, MAX_ROLLBACK, Plan, Status,
};
use crate::session::Session;

const CARD_WIDTH: f32 = 400.0;

/// Passes on the session's status, or why it could not go online.
#[derive(Default)]
pub struct OnlineWatcher {
    failure: Option<String>,
}

impl Watcher for OnlineWatcher {
    type View = Option<Status>;

    fn view(&mut self, session: &mut Session) -> Self::View {
        self.failure.clone().map(|cause| Status::Ended(Ending::Failed(cause))).or_else(|| session.online())
    }
}

/// The form and the status.
pub struct OnlinePanel {
    is_open: bool,
    address: String,
    code: String,
    bind: String,
    delay: u8,
}

impl Default for OnlinePanel {
    fn default() -> Self {
        Self { is_open: false, address: String::new(), code: String::new(), bind: String::new(), delay: DEFAULT_DELAY }
    }
}

impl OnlinePanel {
    /// The key that opens the form.
    pub const KEY: Key = Key::Num9;
}

impl Panel for OnlinePanel {
    type Watcher = OnlineWatcher;

    const HOTKEYS: &'static [Hotkey] = &[Hotkey { key: Self::KEY, help: "Play online" }];

    fn hotkey(&mut self, _: Key, link: &mut Link<OnlineWatcher>) {
        self.is_open = !self.is_open && matches!(link.view, None | Some(Status::Ended(_)));
    }

    fn dock(&mut self, _: &mut Ui, _: &mut Link<OnlineWatcher>) {}

    fn overlay(&mut self, ui: &mut Ui, picture: PictureRect, link: &mut Link<OnlineWatcher>) {
        let centre = |ui: &mut Ui, title: &str, contents: &mut dyn FnMut(&mut Ui)| {
            card(ui, title, picture, Align2::CENTER_CENTER, 12, |ui| {
                ui.set_width(CARD_WIDTH);
                ui.spacing_mut().item_spacing.y = 8.0;
                ui.heading(title);
                contents(ui);
            });
        };
        match link.view {
            _ if self.is_open => centre(ui, "Play online", &mut |ui| self.form(ui, link)),
            None => {}
            Some(Status::Hosting { address, code }) => centre(ui, "Waiting for the other player", &mut |ui| {
                ui.weak(format!("Listening on {address}.\nGive them your address and this code."));
                ui.label(RichText::new(code).monospace().size(30.0).color(theme::ACCENT));
                ui.horizontal(|ui| leave_button(ui, "Cancel", link));
            }),
            Some(Status::Joining(host)) => centre(ui, "Joining", &mut |ui| {
                ui.weak(format!("Asking {host}…"));
                leave_button(ui, "Cancel", link);
            }),
            Some(Status::Playing(figures)) => {
                card(ui, "line", picture, Align2::CENTER_BOTTOM, 0, |ui| _ = ui.horizontal(|ui| line(ui, figures)));
                if let Some(seconds) = figures.countdown {
                    centre(ui, "The other player is not answering", &mut |ui| {
                        ui.label(RichText::new(format!("The match ends in {seconds} s")).color(theme::WARNING));
                    });
                }
            }
            Some(Status::Ended(Ending::Finished)) => {}
            Some(Status::Ended(ending)) => centre(ui, "The match is over", &mut |ui| {
                ui.label(match ending {
                    Ending::Desync(frame, how) => format!("Desync at frame {frame}: {how}."),
                    Ending::Failed(cause) => sentence(cause),
                    _ => "The other player left.".into(),
                });
                ui.horizontal(|ui| {
                    self.is_open |= ui.button("Play online again").clicked();
                    leave_button(ui, "Play alone", link);
                });
            }),
        }
    }
}

impl OnlinePanel {
    fn form(&mut self, ui: &mut Ui, link: &mut Link<OnlineWatcher>) {
        ui.weak("Both players need the same cart. The game starts again, and saves are not kept.");
        Grid::new("online form").num_columns(2).spacing(vec2(12.0, 8.0)).show(ui, |ui| {
            let every_address = format!("port {DEFAULT_PORT} of every address");
            for (label, text, hint) in [
                ("Host's address", &mut self.address, "to join: a name or an IP address"),
                ("Code", &mut self.code, "a host may leave this empty"),
                ("Listen on", &mut self.bind, &*every_address),
            ] {
                ui.label(label);
                ui.add(TextEdit::singleline(text).hint_text(hint).char_limit(256).desired_width(f32::INFINITY));
                ui.end_row();
            }
            ui.label("Input delay");
            ui.add(egui::Slider::new(&mut self.delay, 0..=MAX_DELAY).suffix(" ticks"));
            ui.end_row();
        });
        let given = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let (address, code, bind, delay) = (given(&self.address), given(&self.code), given(&self.bind), self.delay);
        ui.horizontal(|ui| {
            let hosts = ui.button("Host").clicked();
            let joins = ui.add_enabled(address.is_some() && code.is_some(), egui::Button::new("Join")).clicked();
            self.is_open = !(ui.button("Cancel").clicked() || hosts || joins);
            if hosts || joins {
                link.set_paused(false);
                link.send(move |watcher, session| {
                    let (host, bind) = if joins { (address, None) } else { (None, bind) };
                    let code = code.map_or_else(Code::invent, |code| code.parse());
                    let plan = code.map(|code| Plan { host, bind, code, delay, bad_line: BadLine::default() });
                    watcher.failure =
                        plan.and_then(|plan| session.go_online(Some(plan))).err().map(|error| format!("{error:#}"));
                });
            }
        });
    }
}

fn leave_button(ui: &mut Ui, label: &str, link: &mut Link<OnlineWatcher>) {
    if ui.button(label).clicked() {
        link.send(|watcher, session| watcher.failure = session.go_online(None).err().map(|error| format!("{error:#}")));
    }
}

fn line(ui: &mut Ui, figures: &Figures) {
    let ping = figures.ping.map_or("…".into(), |ping| format!("{ping} ms"));
    let is_deep = figures.rollback as usize + 1 >= MAX_ROLLBACK;
    for (name, value, color) in [
        ("pad", figures.pad.to_string(), theme::ACCENT),
        ("ping", format!("{ping:>6}"), theme::TEXT),
        ("rollback", figures.rollback.to_string(), if is_deep { theme::WARNING } else { theme::TEXT }),
        ("advantage", format!("{:+}", figures.advantage), theme::TEXT),
        ("delay", figures.delay.to_string(), theme::TEXT),
    ] {
        ui.label(theme::caption(name));
        ui.label(RichText::new(value).monospace().color(color));
        ui.add_space(6.0);
    }
}

fn card(ui: &Ui, name: &str, picture: PictureRect, place: Align2, margin: i8, contents: impl FnOnce(&mut Ui)) {
    let position = place.pos_in_rect(&picture.rect);
    let area = Area::new(Id::unique(("online", name))).pivot(place).fixed_pos(position).fade_in(false);
    area.show(ui.ctx(), |ui| theme::card_frame().inner_margin(Margin::symmetric(12, margin)).show(ui, contents));
}

fn sentence(cause: &str) -> String {
    let mut letters = cause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
