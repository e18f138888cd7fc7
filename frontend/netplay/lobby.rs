//! Finding the other player. The guest says hello, the host welcomes it with a token, and the guest joins with that
//! token. The host keeps nothing until then, so a replayed hello cannot take the place.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use prometeu_cart::Cart;

use super::link::Link;
use super::packet::{Identity, Packet, Tokens};
use super::port::{Port, resolve};
use super::{DEFAULT_PORT, Plan, Status};

const JOINING_TIME: Duration = Duration::from_secs(8);
const ASK_EVERY: Duration = Duration::from_millis(100);

/// This console's end.
pub(super) struct Side {
    pub port: Port,
    pub is_host: bool,
    token: u64,
    identity: Identity,
    seed: u64,
}

impl Side {
    pub fn welcome(&self, to: SocketAddr, guest: u64, is_taken: bool) {
        let (tokens, identity) = (Tokens { host: self.token, guest }, self.identity.clone());
        self.port.send(to, &Packet::Welcome { tokens, identity, seed: self.seed, is_taken });
    }
}

/// A console that waits for, or looks for, the other.
pub struct Lobby {
    side: Side,
    status: Status,
    /// The addresses that the host may have.
    hosts: Vec<SocketAddr>,
    /// For a guest, the one that welcomed it; for a host, the guest.
    peer: Option<(SocketAddr, Tokens)>,
    opened: Instant,
    next_asking: Instant,
    /// The last guest that was turned away, so that it is reported once.
    refused: Option<u64>,
}

/// What came of [`Lobby::poll`].
pub enum Meeting {
    /// Nothing yet.
    Waiting,
    /// The host turned someone away for this reason, and waits on.
    Refused(String),
    /// The other player is there, and the match has this seed.
    Met(u64),
}

impl Lobby {
    /// Opens the sockets. `seed` is that of the match if this side hosts.
    pub fn open(plan: &Plan, cart: &Cart, seed: u64) -> anyhow::Result<Self> {
        let hosts = plan.host.as_deref().map(resolve).transpose()?.unwrap_or_default();
        let local = match &plan.bind {
            Some(address) => resolve(address)?,
            None if plan.host.is_some() => hosts.iter().map(|host| (facing(host.ip()), 0).into()).collect(),
            None => vec![(Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into(), (Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into()],
        };
        let port = Port::bind(&local, plan.code.clone(), plan.bad_line)?;
        let status = match &plan.host {
            Some(host) => Status::Joining(host.clone()),
            None => Status::Hosting { address: describe(port.address()), code: plan.code.to_string() },
        };
        let (is_host, identity) = (plan.host.is_none(), Identity::of(cart));
        let side = Side { port, is_host, token: getrandom::u64()?, identity, seed };
        Ok(Self { side, status, hosts, peer: None, opened: Instant::now(), next_asking: Instant::now(), refused: None })
    }

    /// Whether it hosts or joins, and where.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// Reads and answers what has come. An error means that joining has failed.
    pub fn poll(&mut self) -> anyhow::Result<Meeting> {
        if self.side.is_host { Ok(self.listen()) } else { self.ask() }
    }

    fn listen(&mut self) -> Meeting {
        let mut meeting = Meeting::Waiting;
        for (from, packet) in self.side.port.receive() {
            match packet {
                Packet::Hello { guest } => self.side.welcome(from, guest, false),
                Packet::Join { tokens, identity } if tokens.host == self.side.token => {
                    let Some(mismatch) = self.side.identity.mismatch(&identity) else {
                        self.peer = Some((from, tokens));
                        return Meeting::Met(self.side.seed);
                    };
                    if self.refused.replace(tokens.guest) != Some(tokens.guest) {
                        meeting = Meeting::Refused(format!("A player was turned away for having {mismatch}."));
                    }
                }
                _ => {}
            }
        }
        meeting
    }

    /// The guest knows that it is in when the first packet of the match arrives.
    fn ask(&mut self) -> anyhow::Result<Meeting> {
        for (from, packet) in self.side.port.receive() {
            match packet {
                Packet::Welcome { tokens, identity, seed, is_taken } if tokens.guest == self.side.token => {
                    ensure!(!is_taken, "the host is playing with someone else");
                    self.side.port.send(from, &Packet::Join { tokens, identity: self.side.identity.clone() });
                    if let Some(mismatch) = self.side.identity.mismatch(&identity) {
                        bail!("the host has {mismatch}");
                    }
                    (self.peer, self.side.seed) = (Some((from, tokens)), seed);
                }
                Packet::Play { tokens, from_host: true, .. } if self.peer.is_some_and(|(_, own)| own == tokens) => {
                    return Ok(Meeting::Met(self.side.seed));
                }
                _ => {}
            }
        }
        if let (Status::Joining(host), true) = (&self.status, self.opened.elapsed() > JOINING_TIME) {
            bail!(
                "no answer from {host}: the code is wrong, nobody is hosting there, or its UDP port cannot be reached"
            );
        }
        if Instant::now() >= self.next_asking {
            self.next_asking = Instant::now() + ASK_EVERY;
            self.hosts.iter().for_each(|&host| self.side.port.send(host, &Packet::Hello { guest: self.side.token }));
        }
        Ok(Meeting::Waiting)
    }

    pub(super) fn into_link(self) -> Option<Link> {
        self.peer.map(|(peer, tokens)| Link::new(self.side, peer, tokens))
    }
}

/// The local address from which to reach `host`, no more open than it has to be.
fn facing(host: IpAddr) -> IpAddr {
    match (host, host.is_loopback()) {
        (IpAddr::V4(_), true) => Ipv4Addr::LOCALHOST.into(),
        (IpAddr::V4(_), false) => Ipv4Addr::UNSPECIFIED.into(),
        (IpAddr::V6(_), true) => Ipv6Addr::LOCALHOST.into(),
        (IpAddr::V6(_), false) => Ipv6Addr::UNSPECIFIED.into(),
    }
}

fn describe(address: SocketAddr) -> String {
    if address.ip().is_unspecified() { format!("UDP port {}", address.port()) } else { address.to_string() }
}
