//! UDP sockets that only ever yield authentic packets. Threads read them, so a flood costs the game nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Context;

use super::packet::Packet;
use super::{Code, DEFAULT_PORT};

/// Fits every link without being split.
const MAX_DATAGRAM_BYTES: usize = 1200;
const MAX_WAITING_PACKETS: usize = 1024;
/// How often a reading thread looks up to see whether the port has closed.
const WAKE: Duration = Duration::from_millis(50);

/// Trouble to add to the packets that this side sends.
#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub struct BadLine {
    /// Delay each packet sent by this much, give or take a quarter, which also reorders them
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = clap::value_parser!(u16).range(..=2000))]
    pub lag: u16,
    /// Lose this share of the packets sent
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=100))]
    pub loss: u8,
}

/// When a datagram is due, where it goes, and its bytes.
type Parcel = (Instant, SocketAddr, Vec<u8>);

pub(super) struct Port {
    shared: Arc<Shared>,
    bad_line: BadLine,
    inbox: Receiver<(SocketAddr, Packet)>,
    delayed: Option<Sender<Parcel>>,
    threads: Vec<JoinHandle<()>>,
}

struct Shared {
    /// Each with its local address.
    sockets: Vec<(UdpSocket, SocketAddr)>,
    code: Code,
    is_open: AtomicBool,
}

/// The addresses of a host name or IP address, with or without a port.
pub(super) fn resolve(address: &str) -> anyhow::Result<Vec<SocketAddr>> {
    let address = address.trim();
    let found = match address.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) => return Ok(vec![(ip, DEFAULT_PORT).into()]),
        Err(_) if address.contains(':') => address.to_socket_addrs(),
        Err(_) => (address, DEFAULT_PORT).to_socket_addrs(),
    };
    Ok(found.with_context(|| format!("cannot find the address \"{address}\""))?.collect())
}

impl Port {
    /// Binds as many of `addresses` as it can, since a system may lack IPv6 or cover IPv4 with it.
    pub fn bind(addresses: &[SocketAddr], code: Code, bad_line: BadLine) -> anyhow::Result<Self> {
        let (mut sockets, mut failure) = (Vec::new(), anyhow::anyhow!("there is no address to listen on"));
        for address in addresses {
            match UdpSocket::bind(address).and_then(|socket| Ok((socket.local_addr()?, socket))) {
                Ok((local, socket)) => socket.set_read_timeout(Some(WAKE)).map(|()| sockets.push((socket, local)))?,
                Err(error) => failure = anyhow::Error::new(error).context(format!("cannot listen on {address}")),
            }
        }
        anyhow::ensure!(!sockets.is_empty(), failure);
        let shared = Arc::new(Shared { sockets, code, is_open: true.into() });
        let (deliver, inbox) = mpsc::sync_channel(MAX_WAITING_PACKETS);
        let mut port = Self { shared, bad_line, inbox, delayed: None, threads: Vec::new() };
        for index in 0..port.shared.sockets.len() {
            let deliver = deliver.clone();
            port.spawn(move |shared| shared.read(index, &deliver))?;
        }
        if bad_line.lag > 0 {
            let (delayed, parcels) = mpsc::channel();
            port.delayed = Some(delayed);
            port.spawn(move |shared| shared.send_when_due(&parcels))?;
        }
        Ok(port)
    }

    fn spawn(&mut self, work: impl FnOnce(&Shared) + Send + 'static) -> std::io::Result<()> {
        let shared = self.shared.clone();
        thread::Builder::new()
            .name("netplay".into())
            .spawn(move || work(&shared))
            .map(|thread| self.threads.push(thread))
    }

    pub fn address(&self) -> SocketAddr {
        self.shared.sockets[0].1
    }

    pub fn send(&self, to: SocketAddr, packet: &Packet) {
        let Ok(body) = postcard::to_vec(packet) else { return };
        if fastrand::u8(..100) < self.bad_line.loss {
            return;
        }
        let datagram = self.shared.code.seal(body);
        let lag = Duration::from_millis(self.bad_line.lag.into()).mul_f32(0.75 + fastrand::f32() / 2.0);
        match &self.delayed {
            Some(delayed) => _ = delayed.send((Instant::now() + lag, to, datagram)),
            None => self.shared.send(to, &datagram),
        }
    }

    pub fn receive(&self) -> Vec<(SocketAddr, Packet)> {
        self.inbox.try_iter().take(MAX_WAITING_PACKETS).collect()
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        self.shared.is_open.store(false, Ordering::Relaxed);
        self.delayed = None;
        self.threads.drain(..).for_each(|thread| _ = thread.join());
    }
}

impl Shared {
    /// A datagram that cannot be sent is as good as lost, and the protocol lives with that.
    fn send(&self, to: SocketAddr, datagram: &[u8]) {
        let mut same_kind = self.sockets.iter().filter(|(_, local)| local.is_ipv4() == to.is_ipv4());
        same_kind.any(|(socket, _)| socket.send_to(datagram, to).is_ok());
    }

    /// A longer datagram is cut short by the system, and then fails its check like any other stranger.
    fn read(&self, index: usize, deliver: &SyncSender<(SocketAddr, Packet)>) {
        let mut datagram = [0; MAX_DATAGRAM_BYTES];
        while self.is_open.load(Ordering::Relaxed) {
            if let Ok((length, from)) = self.sockets[index].0.recv_from(&mut datagram)
                && let Some(body) = self.code.open(&datagram[..length])
                && let Ok(packet) = postcard::from_bytes(body)
            {
                _ = deliver.try_send((from, packet));
            }
        }
    }

    /// What is still waiting when the port closes goes at once, so that a goodbye gets out.
    fn send_when_due(&self, parcels: &Receiver<Parcel>) {
        let mut waiting = BinaryHeap::<Reverse<Parcel>>::new();
        loop {
            let wait = waiting.peek().map_or(WAKE, |Reverse((due, ..))| due.saturating_duration_since(Instant::now()));
            match parcels.recv_timeout(wait) {
                Ok(parcel) => waiting.push(Reverse(parcel)),
                Err(stop) => match waiting.pop() {
                    Some(Reverse((_, to, datagram))) => self.send(to, &datagram),
                    None if stop == RecvTimeoutError::Disconnected => return,
                    None => {}
                },
            }
        }
    }
}
