//! Takes Competitive Companion's requests, on loopback only.

use super::companion::Request;
use anyhow::{Context, Result};
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

/// Companion sends to each of these. Other tools may hold some.
const PORTS: [u16; 7] = [1327, 4244, 6174, 10042, 10043, 10045, 27121];
const LARGEST_HEAD: usize = 1 << 14;
const LARGEST_BODY: usize = 16 << 20;
/// For a whole request. Companion itself gives up after half a second.
const PATIENCE: Duration = Duration::from_secs(2);
const MOST_WAITING: usize = 256;

/// An HTTP status, and why.
pub struct Refusal(&'static str, pub String);

/// Gives the port, and the requests as they come. Each has been answered already.
pub fn start(port: Option<u16>) -> Result<(u16, Receiver<Result<Request, Refusal>>)> {
    let ports = port.as_ref().map_or(&PORTS[..], std::slice::from_ref);
    let addresses: Vec<_> = ports.iter().map(|&port| (Ipv4Addr::LOCALHOST, port).into()).collect();
    let listener = TcpListener::bind(&addresses[..] as &[std::net::SocketAddr]);
    let listener = listener.with_context(|| format!("cannot listen on any port of {ports:?}"))?;
    let (port, (sender, requests)) = (listener.local_addr()?.port(), sync_channel(MOST_WAITING));
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let sender = sender.clone();
            // With a thread each, a sender that stalls holds up no other.
            let _ = thread::Builder::new().spawn(move || {
                let mut connection = Connection { stream, deadline: Instant::now() + PATIENCE };
                let request = connection.request();
                connection.answer(request.as_ref().err());
                let _ = sender.send(request);
            });
        }
    });
    Ok((port, requests))
}

struct Connection {
    stream: TcpStream,
    deadline: Instant,
}

impl Connection {
    fn request(&mut self) -> Result<Request, Refusal> {
        let mut received = Vec::new();
        let (start, length) = loop {
            self.receive(&mut received)?;
            let mut headers = [httparse::EMPTY_HEADER; 64];
            let mut head = httparse::Request::new(&mut headers);
            match head.parse(&received) {
                Ok(httparse::Status::Complete(start)) => break (start, body_length(&head)?),
                Ok(httparse::Status::Partial) if received.len() < LARGEST_HEAD => {}
                _ => return Err(Refusal("400 Bad Request", "it is not HTTP".into())),
            }
        };
        while received.len() < start + length {
            self.receive(&mut received)?;
        }
        let request = serde_json::from_slice(&received[start..start + length]);
        request
            .map_err(|error| Refusal("400 Bad Request", format!("its JSON is no problem: {error}")))
    }

    fn receive(&mut self, received: &mut Vec<u8>) -> Result<(), Refusal> {
        let mut buffer = [0; 1 << 14];
        match self.read(&mut buffer) {
            Ok(count @ 1..) => received.extend_from_slice(&buffer[..count]),
            _ => return Err(Refusal("408 Request Timeout", "it stopped short".into())),
        }
        Ok(())
    }

    fn answer(&mut self, refusal: Option<&Refusal>) {
        let status = refusal.map_or("200 OK", |refusal| refusal.0);
        let answer = format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
        let _ = self
            .stream
            .write_all(answer.as_bytes())
            .and_then(|()| self.stream.shutdown(Shutdown::Write));
        if refusal.is_some() {
            // To close with bytes unread would reset the connection, and lose the answer.
            let _ = io::copy(self, &mut io::sink());
        }
    }
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.checked_duration_since(Instant::now());
        self.stream.set_read_timeout(Some(left.ok_or(ErrorKind::TimedOut)?))?;
        self.stream.read(buffer)
    }
}

/// Refuses what a web page could have sent, even one whose name was pointed at this machine.
fn body_length(head: &httparse::Request) -> Result<usize, Refusal> {
    let values = |name: &'static str| {
        let headers =
            head.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
        headers.map(|header| String::from_utf8_lossy(header.value).trim().to_lowercase())
    };
    let only = |name| itertools::Itertools::exactly_one(values(name)).unwrap_or_default();
    let host = only("host");
    let host = host
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok())
        .map_or(&*host, |it| it.0);
    let is_extension =
        |origin: String| origin.split_once("://").is_some_and(|it| it.0.ends_with("-extension"));
    let (status, why) = match only("content-length").parse() {
        _ if head.method != Some("POST") => ("405 Method Not Allowed", "it is no POST"),
        _ if !["localhost", "127.0.0.1", "[::1]"].contains(&host) => {
            ("403 Forbidden", "its Host is not local")
        }
        _ if !values("origin").all(is_extension) => ("403 Forbidden", "it is from a web page"),
        _ if only("content-type").split(';').next().map(str::trim) != Some("application/json") => {
            ("415 Unsupported Media Type", "it is not application/json")
        }
        Ok(length @ ..=LARGEST_BODY) => return Ok(length),
        Ok(_) => ("413 Content Too Large", "it is over 16 MB"),
        Err(_) => ("411 Length Required", "it gives no length"),
    };
    Err(Refusal(status, why.into()))
}
