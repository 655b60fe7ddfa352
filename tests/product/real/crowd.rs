//! Players with no screen, who speak just enough of Xash3D's protocol to run, shoot and be sent the game.

use std::net::UdpSocket;
use std::time::Duration;

use delta::{BitWriter, Field};
use engine_abi::usercmd_t;

use super::plan::{self, FRAMES_A_DECISION, UPDATES_A_SECOND};

const OUT_OF_BAND: [u8; 4] = [0xff; 4];
/// A part of a packet that was too large. Its number is in the tenth byte, and the packet begins after that.
const SPLIT: [u8; 4] = [0xfe, 0xff, 0xff, 0xff];
const MOVE: u8 = 2;
const TEXT: u8 = 3;
const DELTA_FROM: u8 = 4;
const SERVER_TIME: u8 = 7;
const RELIABLE: u32 = 1 << 31;
const SEQUENCE: u32 = (1 << 30) - 1;

pub struct Puppet {
    socket: UdpSocket,
    number: u16,
    random: fastrand::Rng,
    outgoing: u32,
    incoming: u32,
    /// Flips with each reliable message that arrives.
    reliable: u32,
    server_time: f32,
    command: usercmd_t,
    pub packets: u64,
    pub bytes: u64,
}

impl Puppet {
    /// Enters the first map that the server on this computer's `port` has started.
    pub fn connect(port: u16, number: u16) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.connect(("127.0.0.1", port)).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(5))).unwrap();
        let ask = |text: &str| {
            socket.send(&[&OUT_OF_BAND, text.as_bytes()].concat()).unwrap();
            let mut answer = [0; 1024];
            let length = socket.recv(&mut answer).expect(text);
            String::from_utf8_lossy(&answer[4..length]).into_owned()
        };
        let challenge = ask("getchallenge\n");
        let challenge = challenge.split_whitespace().nth(1).unwrap();
        let protocol = format!(r"\d\2\uuid\{number:032x}\qport\{number}\ext\0");
        let user =
            format!(r"\name\Player {number}\cl_lw\1\cl_lc\1\cl_updaterate\{UPDATES_A_SECOND}\rate\100000");
        let answer = ask(&format!("connect 49 {challenge} \"{protocol}\" \"{user}\"\n"));
        assert!(answer.starts_with("client_connect"), "{answer}");
        socket.set_nonblocking(true).unwrap();
        let mut random = fastrand::Rng::with_seed(number.into());
        let mut puppet = Self {
            socket,
            number,
            command: plan::next_command(&mut random, usercmd_t::default()),
            random,
            outgoing: 0,
            incoming: 0,
            reliable: 0,
            server_time: 0.0,
            packets: 0,
            bytes: 0,
        };
        ["new", "spawn 1", "begin"].into_iter().for_each(|line| puppet.say(line));
        puppet
    }

    pub fn say(&mut self, line: &str) {
        self.send(&[&[TEXT], line.as_bytes(), &[0]].concat());
    }

    /// Reads what has come, and sends one command. `fields` are those of the game's `usercmd_t`.
    pub fn play(&mut self, fields: &[Field]) {
        self.receive();
        if self.outgoing.is_multiple_of(FRAMES_A_DECISION as u32) {
            self.command = plan::next_command(&mut self.random, self.command);
        }
        let mut command = BitWriter::default();
        // No loss, no repeated commands, and one new one.
        [0, 0, 1].into_iter().for_each(|byte| command.write(byte, 8));
        for field in fields {
            let value = match field.name.as_str() {
                "msec" => Some(self.command.msec.into()),
                "viewangles[1]" => Some((self.command.viewangles[1] / 360.0 * 65536.0) as u32),
                "buttons" => Some(self.command.buttons.into()),
                "forwardmove" => Some(self.command.forwardmove as u32),
                "lerp_msec" => Some(self.command.lerp_msec as u32),
                "impact_index" => Some(plan::moment_shown(self.server_time) as u32),
                _ => None,
            };
            command.write_flag(value.is_some());
            value.inspect(|&value| command.write(value, field.bits));
        }
        let (whole_bytes, command) = (command.bit_len() / 8, command.into_bytes());
        let check = checksum(&command[..whole_bytes], self.outgoing + 1);
        self.send(&[&[DELTA_FROM, self.incoming as u8, MOVE, check], &command[..]].concat());
    }

    fn receive(&mut self) {
        let mut buffer = [0; 1 << 16];
        while let Ok(length) = self.socket.recv(&mut buffer) {
            self.bytes += length as u64;
            let packet = match &buffer[..length] {
                packet if packet.starts_with(&SPLIT) && packet[9] == 0 => &packet[10..],
                packet if packet.starts_with(&SPLIT) || packet.starts_with(&OUT_OF_BAND) => continue,
                packet => packet,
            };
            let header = u32::from_le_bytes(packet[..4].try_into().unwrap());
            (self.incoming, self.reliable) = (header & SEQUENCE, self.reliable ^ header & RELIABLE);
            self.packets += 1;
            // A snapshot begins with its time, and comes first unless there is a reliable message.
            if let (0, [SERVER_TIME, time @ ..]) = (header & !SEQUENCE, &packet[8..]) {
                self.server_time = f32::from_le_bytes(time[..4].try_into().unwrap());
            }
        }
    }

    fn send(&mut self, payload: &[u8]) {
        self.outgoing += 1;
        let [sequence, heard] = [self.outgoing, self.incoming | self.reliable].map(u32::to_le_bytes);
        self.socket.send(&[&sequence[..], &heard, &self.number.to_le_bytes(), payload].concat()).unwrap();
    }
}

/// The low byte of the CRC-32 of a command and of four bytes of that CRC's own table, chosen by the packet's number.
fn checksum(command: &[u8], sequence: u32) -> u8 {
    let entry = |index: u32| (0..8).fold(index, |crc, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320));
    let salt =
        (0..4).map(|step| sequence % 1020 + step).map(|at| entry(at / 4).to_le_bytes()[at as usize % 4]);
    crc32fast::hash(&Vec::from_iter(command.iter().copied().chain(salt))) as u8
}
