//! `yomisuji network`: getting networks, and choosing the one in use.

use std::num::NonZeroU8;
use std::path::PathBuf;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use yomisuji_eval::{BUILT_IN, LoadOptions, Network};
use yomisuji_networks::{Credit, Package, Release, Store};

use crate::options;
use crate::terminal::causes::{self, Refusal};
use crate::terminal::words::message;
use crate::terminal::{self, plain};

/// The arguments of `network`.
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Show the networks that are installed, and those that can be downloaded
    List,
    /// Download a network, check it, and use it from now on
    Get(Get),
    /// Install a network from your disk, and use it from now on
    Add {
        /// A 7z or zip archive, a folder, or a network's file
        path: PathBuf,
        #[command(flatten)]
        naming: Naming,
    },
    /// Use an installed network from now on
    Use {
        /// A name that `network list` shows
        name: String,
    },
    /// Delete an installed network
    Remove {
        /// A name that `network list` shows
        name: String,
    },
}

#[derive(clap::Args)]
struct Get {
    /// micro, mini, or the address of any other network
    network: String,
    /// Download it from this address instead: that of the archive, or of its folder
    #[arg(long, value_name = "URL")]
    mirror: Option<String>,
    /// The SHA-256 of the file at another network's address
    #[arg(long, value_name = "HEX", value_parser = sha256)]
    sha256: Option<String>,
    /// The static value that another network must give the start position
    #[arg(long, value_name = "N", requires = "sha256", allow_negative_numbers = true)]
    start_value: Option<i32>,
    #[command(flatten)]
    naming: Naming,
}

/// How a network is installed.
#[derive(clap::Args)]
struct Naming {
    /// Install it under this name [default: that of its file]
    #[arg(long = "name", value_name = "NAME")]
    new_name: Option<String>,
    /// What the output of a YaneuraOu network is divided by [default: as eval_options.txt says, or 16]
    #[arg(long, value_name = "N", value_parser = options::fv_scale())]
    fv_scale: Option<NonZeroU8>,
}

pub fn run(args: Args) -> Result<()> {
    let store = Store::of_user();
    match args.command.unwrap_or(Command::List) {
        Command::List => return list(&store),
        Command::Get(args) => get(&store, args)?,
        Command::Add { path, naming } => {
            let added = || install(&store, Package::read(&path)?, naming);
            added().with_context(|| path.display().to_string())?;
        }
        Command::Use { name } => {
            if let Some(entry) = store.find(&name) {
                let network = yomisuji_networks::load(&entry.folder, &LoadOptions::default());
                describe(&network.with_context(|| entry.folder.display().to_string())?)?;
            }
            store.choose(&name)?;
        }
        Command::Remove { name } => {
            store.remove(&name)?;
            terminal::print(message("network-removed", &[("name", &name)]))?;
        }
    }
    Ok(terminal::print(plain(&message("network-in-use", &[("name", &name_in_use(&store)?)])))?)
}

fn list(store: &Store) -> Result<()> {
    let in_use = name_in_use(store).inspect_err(|error| terminal::remark(causes::describe_all(error))).ok();
    let mut rows = vec![(BUILT_IN.to_owned(), message("network-built-in", &[]))];
    for entry in store.list() {
        let about = match entry.manifest() {
            Ok(manifest) => manifest.credit.as_ref().map_or(manifest.origin, credit),
            Err(error) => causes::describe(&error),
        };
        let id = if entry.is_bundled { "network-bundled" } else { "network-installed" };
        rows.push((entry.name, message(id, &[("about", &about)])));
    }
    for release in Release::all().into_iter().filter(|release| store.find(&release.name).is_none()) {
        let about = release.credit.as_ref().map(credit).unwrap_or_default();
        let offer = message("network-offered", &[("name", &release.name), ("about", &about)]);
        rows.push((release.name, offer));
    }
    let width = rows.iter().map(|(name, _)| console::measure_text_width(name)).max().unwrap_or(0);
    for (name, about) in rows {
        let mark = if in_use.as_ref() == Some(&name) { '*' } else { ' ' };
        let name = console::pad_str(&name, width, console::Alignment::Left, None);
        terminal::print(plain(&format!("{mark} {name}  {about}")))?;
    }
    Ok(())
}

fn get(store: &Store, args: Get) -> Result<()> {
    let mut release = match (Release::named(&args.network), args.sha256) {
        (Some(release), None) => release,
        (None, Some(sha256)) => Release::at(&args.network, &sha256),
        _ => return Err(Refusal::new("network-not-offered", &[]).into()),
    };
    release.start_value = release.start_value.or(args.start_value);
    Store::check_name(args.naming.new_name.as_ref().unwrap_or(&release.name))?;
    // The known value of micro or mini is that of its published scale, so another is set only after the check.
    release.fv_scale = args.naming.fv_scale.filter(|_| release.credit.is_none());
    if let Some(mirror) = &args.mirror {
        release = release.mirrored(mirror);
    }
    if let Some(whose) = &release.credit {
        terminal::print(format_args!("{}\n{}", credit(whose), whose.page))?;
    }
    let package = match release.installed_in(store) {
        Some(package) => package,
        None => download(&release).with_context(|| release.address.clone())?,
    };
    install(store, package, args.naming)
}

fn download(release: &Release) -> Result<Package> {
    let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes} {elapsed}")?;
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    Ok(release.fetch(|bytes, total| {
        bar.set_length(total.unwrap_or(bytes));
        bar.set_position(bytes);
    })?)
}

fn install(store: &Store, mut package: Package, naming: Naming) -> Result<()> {
    package.name = naming.new_name.unwrap_or(package.name);
    package.manifest.fv_scale = naming.fv_scale.or(package.manifest.fv_scale);
    let network = store.add(&package)?;
    store.choose(&package.name)?;
    describe(&network)
}

fn describe(network: &Network) -> Result<()> {
    options::note_warnings(network.name(), network);
    Ok(terminal::print(network.description())?)
}

fn credit(Credit { title, author, licence, .. }: &Credit) -> String {
    message("network-credit", &[("title", title), ("author", author), ("licence", licence)])
}

fn name_in_use(store: &Store) -> Result<String> {
    if let Some(value) = store.variable() {
        terminal::remark(message("network-variable", &[("value", &value.display())]));
    }
    match store.locate(None)? {
        Some(path) if path.exists() => Ok(Network::name_at(&path)),
        Some(path) => Err(yomisuji_networks::Error::NotInstalled(path.display().to_string()).into()),
        None => Ok(BUILT_IN.to_owned()),
    }
}

fn sha256(text: &str) -> Result<String, Refusal> {
    let is_hash = text.len() == 64 && text.bytes().all(|digit| digit.is_ascii_hexdigit());
    is_hash.then(|| text.to_owned()).ok_or_else(|| Refusal::new("network-expected-hash", &[]))
}
