//! `yomisuji network`, and the commands that use what it installs. Every download is from a server of the test's own.

mod server;

use std::io::{Cursor, Write};
use std::process::Command;

use sevenz_rust2::{ArchiveEntry, ArchiveWriter};
use sha2::{Digest, Sha256};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use self::server::Server;
use crate::Folder;
use crate::client::Client;
use crate::command::{self, Run};

/// A network with eight stacks that are chosen by progress, as micro's are. Every output is 2,400.
fn published() -> Vec<(&'static str, Vec<u8>)> {
    let word = |word: usize| (word as u32).to_le_bytes().to_vec();
    let zeros = |count: usize| [b"COMPRESSED_LEB128".to_vec(), word(count), vec![0; count]].concat();
    let stack =
        [word(0x6333_718A), vec![0; 8 * (4 + 32) + 64 * 4], vec![1; 64 * 32], word(2400), vec![0; 64]]
            .concat();
    let header = [0x7AF3_2F16, 0x3C20_3B32, 0, 0x5F13_4AB8].map(word).concat();
    vec![
        ("banner.png", b"not licensed".to_vec()),
        ("eval_options.txt", b"FV_SCALE 24\r\n".to_vec()),
        ("nn.bin", [header, zeros(32), zeros(32 * 1791), stack.repeat(8)].concat()),
        ("progress.bin", vec![0; 81 * 1548 * 8]),
    ]
}

/// The network's padding is not zeros, so only this name tells that it has no shortcut.
const ARCHIVE: &str = "Test-SFNN_ka2_32_8_64_progress8";
const LOADED: &str = "SFNN K-A2 32-8-64, 8 stacks by progress8";

fn seven_z(folder: &str) -> Vec<u8> {
    let mut archive = ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    for (name, bytes) in published() {
        archive
            .push_archive_entry(ArchiveEntry::new_file(&format!("{folder}{name}")), Some(&bytes[..]))
            .unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn zip(folders: &[&str]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (folder, (name, bytes)) in
        folders.iter().flat_map(|folder| published().into_iter().map(move |file| (folder, file)))
    {
        archive.start_file(format!("{folder}{name}"), SimpleFileOptions::default()).unwrap();
        archive.write_all(&bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// An empty home with a game in it, and a server of one archive.
struct Home {
    folder: Folder,
    server: Server,
    sha256: String,
}

impl Home {
    fn serving(archive: Vec<u8>) -> Home {
        let folder = Folder::with([("game.usi", "position startpos moves 7g7f 3c3d")]);
        Home { folder, sha256: hex::encode(Sha256::digest(&archive)), server: Server::of(archive) }
    }

    /// The server is also the proxy for every other host, so no request can leave it.
    fn adopt(&self, mut command: Command) -> Command {
        command.current_dir(self.folder.path()).env("YOMISUJI_DATA", self.folder.path().join("data"));
        command.env("ALL_PROXY", &self.server.address).env("NO_PROXY", "127.0.0.1");
        command
    }

    /// `SERVER` and `HASH` in the line stand for the server's address and the archive's hash.
    fn command(&self, line: &str) -> Command {
        let line = line.replace("SERVER", &self.server.address).replace("HASH", &self.sha256);
        self.adopt(command::command(&Vec::from_iter(line.split_whitespace())))
    }

    fn run(&self, line: &str) -> Run {
        Run(self.command(line).output().unwrap())
    }

    fn usi(&self, options: &str) -> String {
        Client::of(self.command("")).ask(format!("{options}\nisready"), "readyok")
    }

    /// Whether a command evaluates with the test's network, whose 100 units are 111 centipawns.
    fn is_used_by(&self, line: &str) -> bool {
        self.run(&format!("analyze --depth 1 --hash 1 --json {line}")).text().contains(r#"{"cp":-111}"#)
    }

    fn files(&self) -> Vec<String> {
        let names = self.folder.files().into_keys().map(|path| path.to_string_lossy().replace('\\', "/"));
        names.filter(|name| name != "game.usi").collect()
    }
}

#[test]
fn one_command_installs_a_network_that_analyze_review_and_usi_then_use() {
    let home = Home::serving(seven_z(""));
    let (bench, review) = ("bench --depth 2", "review game.usi --nodes 1000 --json");
    let nodes = || home.run(bench).text().lines().nth(1).unwrap().to_owned();
    let before = nodes();
    assert!(!home.is_used_by("") && home.files().is_empty());

    let run =
        home.run(&format!("network get SERVER/{ARCHIVE}.7z --sha256 HASH --start-value 100 --name test"));
    assert!(
        run.text().contains(LOADED) && run.text().ends_with("in use is test.\n") && run.notes().is_empty()
    );
    let kept = ["eval_options.txt", "nn.bin", "progress.bin", "yomisuji-network.json"];
    let kept = kept.map(|name| format!("data/networks/test/{name}"));
    assert_eq!(home.files(), [&["data/network-in-use.json".to_owned()], &kept[..]].concat());

    assert!(home.is_used_by("") && home.usi("").contains(LOADED));
    let reviewed = home.run(review).json();
    assert_eq!(reviewed["engine"]["network"], "test");
    assert!(
        reviewed["moves"][0]["best"]["score"]["cp"].as_i64().unwrap().abs() > 200,
        "it is not calibrated"
    );
    assert_eq!(nodes(), before);
    assert!(home.run("network list").text().contains(&format!("* test      Installed: {ARCHIVE}\n")));

    assert!(!home.is_used_by("--eval-file built-in"));
    assert!(home.usi("setoption name EvalFile value built-in").contains("using the built-in network"));
    home.run("network use built-in").text();
    assert!(!home.is_used_by("") && home.is_used_by("--eval-file test"));
    home.run("network use TEST").text();
    assert!(home.run("network remove test --lang ja").text().ends_with("評価関数は built-in です。\n"));
    assert!(home.files().is_empty() && !home.is_used_by(""));
}

#[test]
fn a_download_that_fails_changes_nothing() {
    let home = Home::serving(seven_z(""));
    let named = format!("{ARCHIVE}.7z --sha256 HASH");
    for (arguments, english, japanese) in [
        ("micro --mirror SERVER/files/", "not d1326e9a", "d1326e9a620c"),
        ("SERVER/cut/net.7z --sha256 HASH", "broke after 100 bytes", "接続が切れました"),
        ("SERVER/loop/net.7z --sha256 HASH", "redirects", "リダイレクト"),
        ("SERVER/missing/net.7z --sha256 HASH", "status 404", "ステータス 404"),
        ("SERVER/huge/net.7z --sha256 HASH", "limit of 1 GiB", "上限の 1 GiB"),
        (&format!("SERVER/{named} --start-value 52"), "value 100, not 52", "52 のはず"),
        (&format!("SERVER/{named} --name ../up"), "cannot be the name", "名前に使えません"),
        ("SERVER/net.7z --sha256 abc", "64 hexadecimal", "64 桁"),
        ("SERVER/net.7z", "with --sha256", "--sha256 を指定"),
    ] {
        home.run(&format!("network get {arguments}")).failed_with(english);
        home.run(&format!("network get {arguments} --lang ja")).failed_with(japanese);
        assert_eq!(home.files(), [""; 0], "{arguments}");
    }
    let first = home.server.requests.recv().unwrap();
    assert!(first.starts_with("/files/TuyouraOu11micro-SFNN_") && first.ends_with(".7z"), "{first}");
}

#[test]
fn a_download_follows_a_redirect_and_goes_through_the_proxy() {
    let home = Home::serving(seven_z(""));
    home.run(&format!("network get SERVER/moved/{ARCHIVE}.7z --sha256 HASH")).text();
    assert_eq!(home.server.requests.try_iter().last().unwrap(), "/net.7z");

    let origin = Server::of(Vec::new());
    let address = format!("{}/{ARCHIVE}.7z", origin.address);
    let mut command = home.command(&format!("network get {address} --sha256 HASH"));
    Run(command.env("NO_PROXY", "").output().unwrap()).text();
    assert_eq!((home.server.requests.try_recv(), origin.requests.try_recv().ok()), (Ok(address), None));
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_up_leaves_no_half_of_a_network() {
    let home = Home::serving(seven_z(""));
    let line = format!("network get {}/{ARCHIVE}.7z --sha256 {}", home.server.address, home.sha256);
    let mut shell = home.adopt(Command::new("sh"));
    // There is room for the weights, but not for the progress table.
    shell.args(["-c", &format!(r#"trap "" XFSZ; ulimit -f 500; exec "$0" {line} --lang en"#)]);
    Run(shell.arg(env!("CARGO_BIN_EXE_yomisuji")).output().unwrap()).failed_with("cannot write");
    assert_eq!(home.files(), [""; 0]);
}

#[test]
fn an_archive_or_a_folder_serves_as_it_was_published() {
    let home = Home::serving(Vec::new());
    home.folder.write(&format!("{ARCHIVE}.7z"), seven_z("release\\eval\\"));
    home.folder.write("second.zip", zip(&[&format!("{ARCHIVE}/")]));
    for (name, bytes) in published() {
        home.folder.write(&format!("third/{ARCHIVE}/{name}"), bytes);
    }
    for path in [&format!("{ARCHIVE}.7z"), "second.zip", "third"] {
        assert!(home.is_used_by(&format!("--eval-file {path}")), "{path}");
        assert!(home.usi(&format!("setoption name EvalFile value {path}")).contains(LOADED), "{path}");
    }
    // With no command, it is a drop. The second one finds the network installed already.
    for line in ["second.zip", "second.zip"] {
        assert!(home.run(line).text().ends_with("in use is second.\n") && home.is_used_by(""));
    }
    assert!(home.run("network add third").text().ends_with("in use is third.\n"));
    // A scale may be mended later, and is kept. A folder with no network hides none.
    home.run("network add third --fv-scale 48").text();
    assert!(home.run("network add third").text().contains("FV_SCALE 48"));
    std::fs::remove_dir_all(home.folder.path().join("third").join(ARCHIVE)).unwrap();
    assert!(home.usi("setoption name EvalFile value third").contains("FV_SCALE 48"));
}

#[test]
fn settings_are_found_in_capitals_and_above_the_weights() {
    let home = Home::serving(Vec::new());
    let places = ["banner.png", "Eval_Options.txt", "eval/NN.BIN", "eval/Progress.bin"];
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (place, (_, bytes)) in places.into_iter().zip(published()) {
        archive.start_file(place, SimpleFileOptions::default()).unwrap();
        archive.write_all(&bytes).unwrap();
        home.folder.write(&format!("{ARCHIVE}/{}", place.replace("NN.BIN", "nn.bin")), bytes);
    }
    home.folder.write(&format!("{ARCHIVE}.zip"), archive.finish().unwrap().into_inner());
    assert!(
        home.is_used_by(&format!("--eval-file {ARCHIVE}"))
            && home.is_used_by(&format!("--eval-file {ARCHIVE}.zip"))
    );
}

#[test]
fn a_name_that_is_taken_is_left_alone_and_the_error_says_by_what() {
    let home = Home::serving(zip(&[&format!("{ARCHIVE}/")]));
    let get = "network get SERVER/%E6%B0%B4%E5%8C%A0.zip?from=here --sha256 HASH";
    assert!(home.run(get).text().ends_with("in use is 水匠.\n"));
    let run = Run(home.command("network list").env("YOMISUJI_NETWORK", "nope").output().unwrap());
    assert!(run.notes().contains("outranks your choice") && run.notes().contains("installed as `nope`"));

    home.folder.write("data/networks/水匠/eval_options.txt", "FV_SCALE 20");
    home.run(get).failed_with("another network is installed as `水匠`");
    home.folder.write("data/networks/水匠/nn.bin", "cut");
    home.run(get).failed_with("is in the way");
    assert!(home.usi("setoption name SkillLevel value 3").contains("using the built-in network"));
    std::fs::remove_file(home.folder.path().join("data/networks/水匠/yomisuji-network.json")).unwrap();
    home.run(get).failed_with("is in the way");
}

#[test]
fn a_bad_archive_is_refused_and_nothing_is_written() {
    let home = Home::serving(Vec::new());
    let mut bomb = zip(&[""]);
    let directory = bomb.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    bomb[directory + 24..][..4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    for (archive, cause) in [
        (zip(&["../"]), "`../banner.png` leads out"),
        (seven_z("a\\..\\..\\"), "leads out"),
        (zip(&["a/", "b/"]), "several networks, so unpack it and name one of them: a/nn.bin, b/nn.bin"),
        (zip(&[]), "no network"),
        (seven_z("")[..300].to_vec(), "cannot unpack"),
        (bomb, "limit of 1 GiB"),
    ] {
        home.folder.write("in/net.zip", archive);
        home.run("network add in/net.zip").failed_with(cause);
        assert_eq!(home.files(), ["in/net.zip"]);
    }
}

#[test]
fn a_store_of_version_1_opens_and_a_lost_network_is_never_replaced_in_silence() {
    let home = Home::serving(Vec::new());
    home.folder.write("data/network-in-use.json", include_str!("network/v1/network-in-use.json"));
    home.run("analyze").failed_with("the network in use, `kept`, is gone");
    assert!(home.usi("").contains("is gone"));

    for (name, bytes) in published() {
        home.folder.write(&format!("data/networks/kept/{name}"), bytes);
    }
    home.folder
        .write("data/networks/kept/yomisuji-network.json", include_str!("network/v1/yomisuji-network.json"));
    assert!(home.usi("").contains("FV_SCALE 12"));
    assert!(
        home.run("network")
            .text()
            .contains("* kept      Installed: A test, by Yomisuji, under the MIT licence")
    );
}
