//! Files dropped on the window under Wayland, where winit does not report them.

use std::ffi::OsString;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use wayland_client::backend::Backend;
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_data_device::{self, WlDataDevice};
use wayland_client::protocol::wl_data_device_manager::{DndAction, WlDataDeviceManager};
use wayland_client::protocol::wl_data_offer::{self, WlDataOffer};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_client::{Connection, Dispatch, Proxy, QueueHandle, delegate_noop, event_created_child};
use winit::event_loop::OwnedDisplayHandle;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

use super::emulation::{Event, Mailbox};

const FILE_LIST: &str = "text/uri-list";
const MAX_LIST_BYTES: u64 = 64 << 10;

/// If the display is Wayland's, reports each drop from a thread of its own.
pub fn report_drops(display: OwnedDisplayHandle, mailbox: Mailbox) {
    // Without drops the console still works, so a compositor that has none is no error.
    _ = thread::Builder::new().name("drops".into()).spawn(move || listen(&display, mailbox));
}

fn listen(display: &OwnedDisplayHandle, mailbox: Mailbox) -> anyhow::Result<()> {
    let RawDisplayHandle::Wayland(raw) = display.display_handle()?.as_raw() else { return Ok(()) };
    // SAFETY: `display` keeps winit's connection open, and outlives all that is made here.
    let connection = Connection::from_backend(unsafe { Backend::from_foreign_display(raw.display.as_ptr().cast()) });
    let (globals, mut queue) = registry_queue_init(&connection)?;
    let manager: WlDataDeviceManager = globals.bind(&queue.handle(), 3..=3, ())?;
    manager.get_data_device(&globals.bind(&queue.handle(), 1..=1, ())?, &queue.handle(), ());
    let mut target = Target { hovering: None, mailbox };
    loop {
        queue.blocking_dispatch(&mut target)?;
    }
}

struct Target {
    hovering: Option<WlDataOffer>,
    mailbox: Mailbox,
}

/// Whether an offer is of files.
#[derive(Default)]
struct HasFiles(AtomicBool);

impl Dispatch<WlDataDevice, ()> for Target {
    event_created_child!(Target, WlDataDevice, [wl_data_device::EVT_DATA_OFFER_OPCODE => (WlDataOffer, HasFiles::default())]);

    fn event(
        target: &mut Self,
        _: &WlDataDevice,
        event: wl_data_device::Event,
        (): &(),
        connection: &Connection,
        _: &QueueHandle<Self>,
    ) {
        use wl_data_device::Event::{Drop, Enter, Leave, Selection};
        let has_files = |offer: &WlDataOffer| offer.data().is_some_and(|HasFiles(has)| has.load(Ordering::Relaxed));
        let finished = match event {
            Enter { serial, id: Some(offer), .. } if has_files(&offer) => {
                offer.accept(serial, Some(FILE_LIST.into()));
                offer.set_actions(DndAction::Copy, DndAction::Copy);
                target.hovering.replace(offer)
            }
            Enter { id, .. } | Selection { id } => id,
            Drop => target.hovering.take().inspect(|offer| {
                if let Some(path) = receive(offer, connection).ok().and_then(|list| first_file(&list)) {
                    target.mailbox.send(Event::Dropped(path));
                }
                offer.finish();
            }),
            Leave => target.hovering.take(),
            _ => None,
        };
        finished.inspect(|offer| offer.destroy());
    }
}

fn receive(offer: &WlDataOffer, connection: &Connection) -> anyhow::Result<String> {
    let (reader, writer) = io::pipe()?;
    offer.receive(FILE_LIST.into(), writer.as_fd());
    connection.flush()?;
    drop(writer);
    Ok(io::read_to_string(reader.take(MAX_LIST_BYTES))?)
}

fn first_file(list: &str) -> Option<PathBuf> {
    let host_and_path = list.lines().find_map(|line| line.strip_prefix("file://"))?;
    let path = percent_encoding::percent_decode_str(&host_and_path[host_and_path.find('/')?..]);
    Some(OsString::from_vec(path.collect()).into())
}

impl Dispatch<WlDataOffer, HasFiles> for Target {
    fn event(
        _: &mut Self,
        _: &WlDataOffer,
        event: wl_data_offer::Event,
        has_files: &HasFiles,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if matches!(event, wl_data_offer::Event::Offer { mime_type } if mime_type == FILE_LIST) {
            has_files.0.store(true, Ordering::Relaxed);
        }
    }
}

impl Dispatch<WlRegistry, GlobalListContents> for Target {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

delegate_noop!(Target: WlDataDeviceManager);
delegate_noop!(Target: ignore WlSeat);
