## Any command

error = error: { $cause }
note = note: { $text }
no-such-file = there is no such file
permission-denied = permission is denied
# The record crate's own message has the line and the cause.
record-fault = { $detail }
record-foul = line { $line }: the last move, { $move }, is illegal and ends the game

## Files

wrote = wrote { $path }
cannot-write = cannot write { $path }
cannot-make-folder = cannot make the folder { $path }
not-a-file = it is not an ordinary file
output-is-input = it is one of the records to review
outputs-collide = two outputs have that name

## convert

convert-needs-folder = { $path }: --output takes a folder, and this is a file
convert-exists = it exists already, and is left as it is: give --output another folder
convert-failures = records not converted: { $failures }
convert-omits = { $format } has no place for its { $parts }
convert-part = { $part }

## review

review-no-input = name a record to review, as in `yomisuji review game.kif`
review-no-moves = it has no moves to review
review-failures = { $failures } of the { $count } records failed
review-not-ours = it is not an earlier review, so it is kept; move it, or write into another folder with `--output DIR`
review-taken-for-output = it is not an earlier review, so it is kept. { review-advice }
review-needs-folder = with several records --{ $option } takes a folder, not { $path }. { review-advice }
review-advice = To review it, put the records first: `yomisuji review FILE... --{ $option }`, or add `--output DIR`
review-survey = searching
review-compare = checking
review-confirm = confirming
