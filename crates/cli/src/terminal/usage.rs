//! The help and the usage errors in the terminal's language. clap itself has only English.

use std::error::Error as _;
use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, Parser};
use yomisuji_review::Words;

use super::causes;
use super::words::{message, words};

/// Reads the command line, or prints the help or an error and exits.
pub fn parse<P: Parser>(arguments: Vec<OsString>) -> P {
    if !words().has("help-usage") {
        return P::parse_from(arguments);
    }
    let mut command = P::command();
    // This adds `--help` and the global options, so that they are translated too.
    command.build();
    let matches = translate(command, None, words()).try_get_matches_from(arguments);
    matches.and_then(|matches| P::from_arg_matches(&matches)).unwrap_or_else(|error| exit(&error))
}

/// Gives a command the help of the message `help-COMMAND`. One inside another, as `book grow` is, has `help-book-grow`.
fn translate(command: Command, parent: Option<&str>, words: &Words) -> Command {
    let name = match (parent, command.get_name()) {
        (Some(parent), own) if parent != "yomisuji" && parent != "help" && own != "help" => {
            format!("{parent}-{own}")
        }
        (_, own) => own.to_owned(),
    };
    let sections = [
        ("subcommands", command.has_subcommands()),
        ("positionals", command.get_positionals().next().is_some()),
        ("options", true),
    ];
    let mut template = format!("{{about}}\n\n{}: {{usage}}", words.get("help-usage"));
    for (tag, _) in sections.into_iter().filter(|&(_, is_there)| is_there) {
        template += &format!("\n\n{}:\n{{{tag}}}", words.get(&format!("help-{tag}")));
    }
    command
        .about(words.get(&format!("help-{name}")))
        .long_about(None)
        .help_template(template + "{after-help}")
        .mut_args(|arg| translate_arg(arg, &name, words))
        .mut_subcommands(|command| translate(command, Some(&name), words))
}

/// Gives an argument the help of the message `help-COMMAND-ARGUMENT`, or else of `help-any-ARGUMENT`.
fn translate_arg(arg: Arg, command: &str, words: &Words) -> Arg {
    let ids =
        [command, "any"].map(|owner| format!("help-{owner}-{}", arg.get_id().as_str().replace('_', "-")));
    let Some(mut help) = ids.iter().find(|id| words.has(id)).map(|id| words.get(id)) else { return arg };
    if !arg.get_action().takes_values() {
        return arg.help(help).long_help(None);
    }
    let choices = Vec::from_iter(arg.get_possible_values().iter().map(|value| value.get_name().to_owned()));
    let defaults = Vec::from_iter(arg.get_default_values().iter().map(|value| value.display().to_string()));
    for (id, values) in [("help-choices", choices), ("help-default", defaults)] {
        if !values.is_empty() {
            help += &format!(" [{}: {}]", words.get(id), values.join(", "));
        }
    }
    arg.help(help).long_help(None).hide_possible_values(true).hide_default_value(true)
}

fn exit(error: &clap::Error) -> ! {
    let context = |kind| error.get(kind).map(ToString::to_string).filter(|text| !text.is_empty());
    let argument = context(ContextKind::InvalidSubcommand).or(context(ContextKind::InvalidArg));
    let (value, prior) = (context(ContextKind::InvalidValue), context(ContextKind::PriorArg));
    let id = match error.kind() {
        ErrorKind::UnknownArgument => "usage-unknown-argument",
        ErrorKind::InvalidSubcommand => "usage-unknown-command",
        ErrorKind::MissingRequiredArgument => "usage-missing",
        ErrorKind::InvalidValue if value.is_none() => "usage-no-value",
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => "usage-bad-value",
        ErrorKind::ArgumentConflict if prior == argument => "usage-repeated",
        ErrorKind::ArgumentConflict => "usage-conflict",
        ErrorKind::InvalidUtf8 => "usage-not-unicode",
        _ if error.use_stderr() => "usage-other",
        _ => error.exit(),
    };
    let [argument, value, prior] = [argument, value, prior].map(Option::unwrap_or_default);
    let mut cause = message(id, &[("argument", &argument), ("value", &value), ("prior", &prior)]);
    // A source of no known type has only English to give.
    cause.extend(error.source().and_then(causes::describe_typed).map(|source| format!(": {source}")));
    super::note(super::plain(&message("error", &[("cause", &cause)])));
    let hints = [
        ("usage-choices", ContextKind::ValidValue),
        ("usage-similar", ContextKind::SuggestedArg),
        ("usage-similar", ContextKind::SuggestedSubcommand),
    ];
    for (id, hint) in hints.into_iter().filter_map(|(id, kind)| Some((id, context(kind)?))) {
        super::note(message(id, &[("hint", &hint)]));
    }
    super::note(message("usage-see-help", &[]));
    std::process::exit(error.exit_code())
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;
    use yomisuji_review::Language;

    use super::*;
    use crate::terminal::words::words_in;

    #[test]
    fn every_command_and_argument_has_japanese_help() {
        let mut command = crate::Cli::command();
        command.build();
        let top = translate(command, None, &words_in(Language::Japanese));
        let commands = top.get_subcommands().filter(|command| command.get_name() != "help");
        for command in commands.flat_map(Command::get_subcommands).chain(top.get_subcommands()).chain([&top])
        {
            assert!(!command.get_about().unwrap().to_string().is_ascii(), "{command}");
            for arg in command.get_arguments() {
                assert!(!arg.get_help().unwrap().to_string().is_ascii(), "{command} {arg}");
            }
        }
    }
}
