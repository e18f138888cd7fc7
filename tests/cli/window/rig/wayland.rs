//! A Wayland desktop inside the X server, and a window on it from which a file can be dragged.

use std::fs::File;
use std::io::Write;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::process::Stdio;
use std::thread;

use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_data_device_manager::{DndAction, WlDataDeviceManager};
use wayland_client::protocol::{
    wl_buffer::WlBuffer, wl_compositor::WlCompositor, wl_data_device::WlDataDevice, wl_data_offer::WlDataOffer,
    wl_data_source, wl_pointer, wl_registry::WlRegistry, wl_seat::WlSeat, wl_shm, wl_shm_pool::WlShmPool,
    wl_surface::WlSurface,
};
use wayland_client::{Connection, Dispatch, Proxy, QueueHandle, WEnum, delegate_noop, event_created_child};
use wayland_protocols::xdg::shell::client::{xdg_surface, xdg_toplevel::XdgToplevel, xdg_wm_base::XdgWmBase};

use super::{Process, Rig, bounds};

pub const ENVIRONMENT: [(&str, &str); 2] = [("WAYLAND_DISPLAY", "wayland"), ("DISPLAY", "")];
const ICON: u32 = 0x123456;
const ICON_SIDE: i32 = 16;

impl Rig {
    /// Starts the compositor that [`ENVIRONMENT`] names.
    pub fn start_wayland(&self) -> Process {
        self.sandbox.write("weston.ini", "[shell]\npanel-position=none\nstartup-animation=none\nclose-animation=none");
        let arguments = "--backend=x11-backend.so --width=1024 --height=768 --socket=wayland";
        let mut weston = self.command("weston");
        weston.args(arguments.split(' ')).arg("--config").arg(self.sandbox.path("weston.ini")).stderr(Stdio::null());
        let weston = Process::spawn(&mut weston);
        // It covers the screen, so the keys go to it without a window manager.
        self.wait_for_screen("desktop", |screen| (screen.at(0, 0) != 0).then_some(()));
        weston
    }

    /// Drags a file with the mouse, to a pixel of the colour `onto`.
    pub fn drag_on_wayland(&self, path: &str, onto: u32) {
        let connection = Connection::from_socket(UnixStream::connect(self.sandbox.path("wayland")).unwrap()).unwrap();
        let (globals, mut queue) = registry_queue_init(&connection).unwrap();
        let on = &queue.handle();
        let mut pixels = tempfile::tempfile().unwrap();
        pixels.write_all(&ICON.to_le_bytes().repeat(ICON_SIDE.pow(2) as usize)).unwrap();
        let shm: wl_shm::WlShm = globals.bind(on, 1..=1, ()).unwrap();
        let pool = shm.create_pool(pixels.as_fd(), 4 * ICON_SIDE.pow(2), on, ());
        let surface = globals.bind::<WlCompositor, _, _>(on, 1..=1, ()).unwrap().create_surface(on, ());
        let shell: XdgWmBase = globals.bind(on, 1..=1, ()).unwrap();
        shell.get_xdg_surface(&surface, on, ()).get_toplevel(on, ());
        surface.commit();
        let seat: WlSeat = globals.bind(on, 1..=1, ()).unwrap();
        seat.get_pointer(on, ());
        let manager: WlDataDeviceManager = globals.bind(on, 3..=3, ()).unwrap();
        let mut icon = Icon {
            list: format!("file://{}\r\n", self.sandbox.path(path).display()).replace(' ', "%20"),
            buffer: pool.create_buffer(0, ICON_SIDE, ICON_SIDE, 4 * ICON_SIDE, wl_shm::Format::Xrgb8888, on, ()),
            source: manager.create_data_source(on, ()),
            device: manager.get_data_device(&seat, on, ()),
            surface,
        };
        thread::spawn(move || while queue.blocking_dispatch(&mut icon).is_ok() {});

        let [left, top, ..] = self.wait_for_screen("icon", |screen| bounds(screen, ICON));
        let [x, y, ..] = bounds(&self.screen(), onto).unwrap();
        let x = x + if left.abs_diff(x + 50) < 40 { 200 } else { 50 };
        let steps = [
            format!("mousemove {} {}", left + 8, top + 8),
            "mousedown 1".into(),
            format!("mousemove {x} {}", y + 50),
            format!("mousemove {x} {}", y + 51),
            "mouseup 1".into(),
        ];
        self.xdotool(&steps.join(" sleep 0.5 "));
    }
}

struct Icon {
    list: String,
    surface: WlSurface,
    buffer: WlBuffer,
    source: wl_data_source::WlDataSource,
    device: WlDataDevice,
}

macro_rules! answer {
    ($object:ty, $data:ty, |$icon:pat_param, $own:pat_param, $event:pat_param| $body:expr $(, $children:item)?) => {
        impl Dispatch<$object, $data> for Icon {
            fn event($icon: &mut Self, $own: &$object, $event: <$object as Proxy>::Event, _: &$data, _: &Connection, _: &QueueHandle<Self>) {
                $body
            }
            $($children)?
        }
    };
}

answer!(xdg_surface::XdgSurface, (), |icon, window, event| if let xdg_surface::Event::Configure { serial } = event {
    window.ack_configure(serial);
    icon.surface.attach(Some(&icon.buffer), 0, 0);
    icon.surface.commit();
});
answer!(wl_pointer::WlPointer, (), |icon, _, event| {
    if let wl_pointer::Event::Button { serial, state: WEnum::Value(wl_pointer::ButtonState::Pressed), .. } = event {
        icon.source.offer("text/uri-list".into());
        icon.source.set_actions(DndAction::Copy);
        icon.device.start_drag(Some(&icon.source), &icon.surface, None, serial);
    }
});
answer!(wl_data_source::WlDataSource, (), |icon, _, event| if let wl_data_source::Event::Send { fd, .. } = event {
    File::from(fd).write_all(icon.list.as_bytes()).unwrap();
});
answer!(WlDataDevice, (), |_, _, _| (), event_created_child!(Icon, WlDataDevice, [0 => (WlDataOffer, ())]););
answer!(WlRegistry, GlobalListContents, |_, _, _| ());
delegate_noop!(Icon: ignore wl_shm::WlShm);
delegate_noop!(Icon: ignore WlBuffer);
delegate_noop!(Icon: ignore WlDataOffer);
delegate_noop!(Icon: ignore WlSeat);
delegate_noop!(Icon: ignore WlSurface);
delegate_noop!(Icon: ignore XdgToplevel);
delegate_noop!(Icon: ignore XdgWmBase);
delegate_noop!(Icon: WlCompositor);
delegate_noop!(Icon: WlDataDeviceManager);
delegate_noop!(Icon: WlShmPool);
