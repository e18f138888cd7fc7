//! Drops a file on the window as a file manager does, by the XDND protocol.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt, EventMask, PropMode, SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::Rig;

const XDND_VERSION: u32 = 5;

impl Rig {
    pub fn drop_file(&self, path: &str) {
        let target: u32 = self.window("PROMETEU").parse().unwrap();
        let (x, screen) = x11rb::connect(Some(&self.display)).unwrap();
        let atom = |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let (source, root) = (x.generate_id().unwrap(), x.setup().roots[screen].root);
        x.create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default()).unwrap();
        x.set_selection_owner(source, atom("XdndSelection"), x11rb::CURRENT_TIME).unwrap();
        let send = |kind: &str, [a, b, c, d]: [u32; 4]| {
            let message = ClientMessageEvent::new(32, target, atom(kind), [source, a, b, c, d]);
            x.send_event(false, target, EventMask::NO_EVENT, message).unwrap().check().unwrap();
        };

        send("XdndEnter", [XDND_VERSION << 24, atom("text/uri-list"), 0, 0]);
        send("XdndPosition", [0, 0, x11rb::CURRENT_TIME, atom("XdndActionCopy")]);
        let request = self.wait_for("request for the file's name", || match x.poll_for_event().unwrap()? {
            Event::SelectionRequest(request) => Some(request),
            _ => None,
        });
        let uri = format!("file://{}\r\n", self.sandbox.path(path).display()).replace(' ', "%20");
        x.change_property8(PropMode::REPLACE, target, request.property, request.target, uri.as_bytes()).unwrap();
        let answer = SelectionNotifyEvent {
            response_type: x11rb::protocol::xproto::SELECTION_NOTIFY_EVENT,
            requestor: target,
            selection: request.selection,
            target: request.target,
            property: request.property,
            ..Default::default()
        };
        x.send_event(false, target, EventMask::NO_EVENT, answer).unwrap();
        send("XdndDrop", [0; 4]);
        let finished = atom("XdndFinished");
        self.wait_for("end of the drop", || match x.poll_for_event().unwrap()? {
            Event::ClientMessage(message) if message.type_ == finished => Some(()),
            _ => None,
        });
    }
}
