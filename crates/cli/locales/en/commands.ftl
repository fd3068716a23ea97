## Any command

error = error: { $cause }
note = note: { $text }
standard-input = standard input
is-a-folder = it is a folder: name the records in it
press-enter = Press Enter to close.
getting-started = To review a game and open its page, run `yomisuji game.kif`, or on Windows drop the record on the executable.
waiting-for-usi = Waiting for USI commands; `quit` ends. To play, register this file as an engine in a GUI such as ShogiHome.
record-foul = line { $line }: the last move, { $move }, is illegal and ends the game
expected-range = expected a whole number from { $least } to { $most }
expected-at-least = expected a whole number of at least { $least }
expected-duration = expected from 0.001 to 1000000 seconds, such as 2, 0.5 or 500ms

## Files

wrote = wrote { $path }
cannot-write = cannot write { $path }
cannot-make-folder = cannot make the folder { $path }
needs-folder = --{ $option } takes a folder here, not the file { $path }
name-taken = { $reason }, so it is left alone. { $advice }
advice-other-name = Give the output another name, or move that file away
advice-other-folder = Give --output another folder, or move that file away
took-free-name = { $wanted } is left alone, because { $reason }. The output is { $path }
obstacle-input = it is an input
obstacle-not-a-file = it is not an ordinary file
obstacle-exists = it exists already
obstacle-edited = it has been edited
obstacle-other-subject = it is of another game or problem
obstacle-just-written = this command has just written it
obstacle-protected = it is read-only or has a hard link
utf8-extension = { $path } is in UTF-8, and so is named .{ $extension }, because Shift_JIS lacks one of its characters
utf8-named-kif = { $path } is in UTF-8, because Shift_JIS lacks one of its characters. Some programs open it only if it is named .{ $extension }
interrupted = Interrupted before the end. The files written so far are whole.

## review

review-no-input = name a record to review, as in `yomisuji review game.kif`
review-failures = { $failures } of the { $count } records failed
review-needs-equals = { $option } takes a path only after `=`. To write to { $path }, type { $option }={ $path }; to review it, put it before { $option }
review-cannot-open = cannot open { $path } in a browser

## A position

to-play = { $side } to play move { $number }
ply-past-end = --ply { $ply } is past the end: the last move is number { $last }
illegal-move = move { $number } ({ $move }) is illegal
one-record = { $path } is a record, so nothing may follow it; `--ply N` takes the position after N of its moves
split-games = { $cause }; `yomisuji convert FILE --to kif --output DIR` writes a file for each

## analyze

analyze-one-king = a network needs both kings, so the hand-written evaluation judges this position
analyze-depth = depth
analyze-score = for Black
analyze-nodes = nodes
analyze-time = time
analyze-line = line
analyze-result = { $score }  (Black wins { $chance }%), depth { $depth }, { $ending }
analyze-last-whole = The last whole line: { $score }, depth { $depth }
analyze-checkmated = { $side } is checkmated.
analyze-declares = { $side } wins by declaring.
analyze-over = The game is over.
analyze-best = Best move: { $move }, stable for { $stable } after { $changes }. { $nodes } nodes in { $seconds } s.
analyze-stable = { $count ->
    [one] 1 depth
   *[other] { $count } depths
}
analyze-changes = { $count ->
    [one] 1 change
   *[other] { $count } changes
}
analyze-ends-open = not searched to its end
analyze-ends-quiet = ends with no capture pending
analyze-ends-mate = ends in checkmate
analyze-ends-repetition = ends in a repetition
analyze-ends-perpetual-check = ends in a loss by perpetual check
analyze-ends-declaration = ends in a win by declaration
analyze-ends-try = ends in a win by the try rule
analyze-ends-move-limit = ends at the move limit
analyze-ends-ply-limit = ends at the search's greatest depth
