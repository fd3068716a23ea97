//! A web server on 127.0.0.1, which misbehaves on request.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread;

pub struct Server {
    /// `http://127.0.0.1:PORT`.
    pub address: String,
    /// The target of each request so far.
    pub requests: Receiver<String>,
}

impl Server {
    /// Serves `file` at any path, except that these folders do as they are named: `moved`, `loop`, `missing`, `cut`
    /// and `huge`. It answers as a proxy in the same way, and never connects to anything.
    pub fn of(file: Vec<u8>) -> Server {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, (log, requests)) =
            (format!("http://{}", listener.local_addr().unwrap()), mpsc::channel());
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
                let target = head.first().and_then(|line| line.split(' ').nth(1)).unwrap_or_default();
                let _ = log.send(target.to_owned());
                answer(stream, target, &file);
            }
        });
        Server { address, requests }
    }
}

fn answer(mut stream: TcpStream, target: &str, file: &[u8]) {
    let (status, length, body) = match target.split('/').nth(1).unwrap_or_default() {
        "moved" => ("302 Found\r\nLocation: /net.7z", 0, &[][..]),
        "loop" => ("302 Found\r\nLocation: /loop/net.7z", 0, &[][..]),
        "missing" => ("404 Not Found", 0, &[][..]),
        "cut" => ("200 OK", file.len(), &file[..100]),
        "huge" => ("200 OK", (1 << 30) + 1, &[][..]),
        _ => ("200 OK", file.len(), file),
    };
    let head = format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n");
    // The client may have hung up.
    let _ = stream.write_all(&[head.as_bytes(), body].concat());
}
