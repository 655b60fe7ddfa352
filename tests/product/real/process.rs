//! A child process with its console, and the private folder that an engine runs in.

use std::io::{self, BufRead, BufReader, Write};
use std::net::UdpSocket;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use tempfile::TempDir;

/// How long anything may take. Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// A copy of the engine that `variable` names, without its folders, so that no other game's file is there.
pub fn bare_engine(variable: &str) -> TempDir {
    let source = env::var_os(variable).unwrap_or_else(|| panic!("set {variable} to the engine's folder"));
    let copy = TempDir::new().unwrap();
    for entry in fs::read_dir(source).expect(variable).map(Result::unwrap).filter(|it| it.path().is_file()) {
        fs::copy(entry.path(), copy.path().join(entry.file_name())).unwrap();
    }
    copy
}

pub fn free_port() -> u16 {
    UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// Is ended when dropped, and then shows its output if the test is failing.
pub struct Process {
    child: Child,
    output: Receiver<String>,
    /// Every line read so far.
    pub lines: Vec<String>,
}

impl Process {
    pub fn start(mut command: Command) -> Self {
        let (reader, writer) = io::pipe().unwrap();
        command.stdin(Stdio::piped()).stdout(writer.try_clone().unwrap()).stderr(writer);
        let child = command.spawn().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut lines = BufReader::new(reader).split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(plain(&String::from_utf8_lossy(&line))))
        });
        Self { child, output, lines: Vec::new() }
    }

    pub fn type_line(&mut self, line: &str) {
        self.child.stdin.as_mut().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    /// Reads up to the next line that holds `text`, and returns the lines read.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &[String] {
        let (first, deadline) = (self.lines.len(), Instant::now() + PATIENCE);
        while let Some(line) = self.read_line(deadline) {
            if line.contains(text) {
                return &self.lines[first..];
            }
        }
        panic!("no line with {text:?} came");
    }

    /// Whether a line that holds `text` comes before the process ends, or prints one that `is_ending`.
    pub fn lives_to_say(&mut self, text: &str, is_ending: impl Fn(&String) -> bool) -> bool {
        let lines = std::iter::from_fn(|| self.output.recv_timeout(PATIENCE).ok());
        lines.take_while(|line| !is_ending(line)).any(|line| line.contains(text))
    }

    /// Reads all that it has still to say, and waits for it to end.
    pub fn ends(&mut self) -> ExitStatus {
        self.lines.extend(std::iter::from_fn(|| self.output.recv_timeout(PATIENCE).ok()));
        self.child.wait().unwrap()
    }

    /// Lets it run, and returns the lines printed meanwhile.
    pub fn run_for(&mut self, time: Duration) -> &[String] {
        let (first, deadline) = (self.lines.len(), Instant::now() + time);
        while self.read_line(deadline).is_some() {}
        &self.lines[first..]
    }

    pub fn processor_time(&self) -> Duration {
        let figures = fs::read_to_string(format!("/proc/{}/schedstat", self.child.id())).unwrap();
        Duration::from_nanos(figures.split(' ').next().unwrap().parse().unwrap())
    }

    pub fn resident_kilobytes(&self) -> u32 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        status.split_once("VmRSS:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
    }

    /// Xash carries on, and even exits with status 0, after most faults: only its output tells.
    #[track_caller]
    pub fn assert_no_errors(&mut self) {
        self.run_for(Duration::from_millis(100));
        let signs =
            ["error", "overflow", "not precached", "late precache", "got a nan", "too high", "too low"];
        let is_error = |line: &&String| signs.iter().any(|sign| line.to_lowercase().contains(sign));
        let errors: Vec<_> = self.lines.iter().filter(is_error).collect();
        assert!(errors.is_empty(), "{errors:#?}");
    }

    fn read_line(&mut self, deadline: Instant) -> Option<&str> {
        match self.output.recv_timeout(deadline.checked_duration_since(Instant::now())?) {
            Ok(line) => self.lines.push(line),
            Err(RecvTimeoutError::Timeout) => return None,
            Err(RecvTimeoutError::Disconnected) => panic!("the process ended: {:?}", self.child.wait()),
        }
        self.lines.last().map(String::as_str)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Either fails only if the process has gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
        if thread::panicking() {
            self.lines.extend(self.output.try_iter());
            eprintln!(
                "--- the end of its output:\n{}",
                self.lines[self.lines.len().saturating_sub(60)..].join("\n")
            );
        }
    }
}

/// Removes a terminal's colour codes.
fn plain(line: &str) -> String {
    let mut parts = line.split('\x1b');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |text, part| text + part.split_once('m').map_or(part, |(_, rest)| rest))
}
