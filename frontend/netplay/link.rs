//! The line to the other player, which takes each of that player's packets once and nobody else's.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::lobby::Side;
use super::packet::{Message, Packet, Tokens};

pub(super) struct Link {
    side: Side,
    peer: SocketAddr,
    tokens: Tokens,
    sent: u64,
    /// The highest number received, and a bit for it and for each of those just before it.
    newest: u64,
    seen: u128,
    last_heard: Instant,
}

impl Link {
    pub fn new(side: Side, peer: SocketAddr, tokens: Tokens) -> Self {
        Self { side, peer, tokens, sent: 0, newest: 0, seen: 0, last_heard: Instant::now() }
    }

    pub fn is_host(&self) -> bool {
        self.side.is_host
    }

    pub fn silence(&self) -> Duration {
        self.last_heard.elapsed()
    }

    pub fn send(&mut self, message: Message) {
        self.sent += 1;
        let packet = Packet::Play { tokens: self.tokens, from_host: self.is_host(), number: self.sent, message };
        self.side.port.send(self.peer, &packet);
    }

    pub fn receive(&mut self) -> Vec<Message> {
        let mut messages = Vec::new();
        for (from, packet) in self.side.port.receive() {
            match packet {
                Packet::Play { tokens, from_host, number, message }
                    if tokens == self.tokens && from_host != self.is_host() && self.is_new(number) =>
                {
                    self.last_heard = Instant::now();
                    messages.push(message);
                }
                Packet::Hello { guest } if self.is_host() && guest != self.tokens.guest => {
                    self.side.welcome(from, guest, true);
                }
                _ => {}
            }
        }
        messages
    }

    fn is_new(&mut self, number: u64) -> bool {
        let distance = |from: u64, to: u64| u32::try_from(to - from).unwrap_or(u32::MAX);
        if number > self.newest {
            self.seen = self.seen.unbounded_shl(distance(self.newest, number));
            self.newest = number;
        }
        let bit = 1_u128.unbounded_shl(distance(number, self.newest)) & !self.seen;
        self.seen |= bit;
        bit != 0
    }
}
