## Errors

mate-no-problem = there is no problem to solve
mate-take-earlier = { $cause }: --ply N takes an earlier position
mate-try-one = --try is for one problem, and these are { $problems }
mate-try-empty = --try needs a move

## A problem

mate-looking = Looking for a mate. { $effort }, table { $full }% full
mate-studying = There is a mate; studying it. { $effort }, table { $full }% full
mate-effort = { $count ->
    [one] 1 node in { $seconds } s
   *[other] { $nodes } nodes in { $seconds } s
}
mate-sentence = { $text }.
mate-already = Mated already
mate-in = Mate in { $plies }
mate-defender-in = Mated in { $plies }
mate-unknown = No answer
mate-none = No mate
mate-king-escapes = the king escapes
mate-checks-fail = every series of checks fails
mate-proved = { $text }, proved to be the shortest.
mate-unproved = { $text }, not proved to be the shortest.
mate-full-count = With futile interpositions counted it takes { $plies } plies
mate-futile = Futile as move { $number } (無駄合): interposing on { $squares }
mate-leftover = { $pieces } left in hand
mate-no-kif = there is no answer, so no KIF is written

mate-reason-time = the time ran out
mate-reason-nodes = the nodes ran out
mate-reason-stopped = the search was stopped
mate-reason-too_long = the checks go on past the longest line that the solver follows
mate-reason-collision = two positions had the same hash

## A solution that is given, or tried

mate-given = The given solution { $verdict }.
mate-given-same = is the same
mate-given-as_long = mates as soon, by other moves
mate-given-shorter = is shorter
mate-given-longer = is longer
mate-given-unfinished = stops before the mate
mate-given-wrong = is wrong
mate-given-unknown = was not settled
mate-try = The try:
mate-try-mates = It mates in { $plies }.
mate-try-keeps = It keeps the mate, in { $plies } plies in all:
mate-try-escapes = The king escapes by { $move } as move { $number }.
mate-try-escapes-further = { mate-try-escapes } Then each check has its answer:
mate-try-no-check = Move { $number } is no check.
mate-try-unsettled = Not settled: { $reason }.

## The check. A `$term` is the composers' word for a flaw.

mate-sound = sound
mate-unsound = unsound
mate-unsettled = not settled
mate-check-sound = Check: { $verdict } (完全).
mate-check-unsound = Check: { $verdict } (不完全).
mate-check-unsettled = Check: { $verdict } within the limit.
mate-flaw = { $name } ({ $term }): { $subject }
mate-minor-flaw = { $name } ({ $term }, minor): { $subject }
mate-open-flaw = Not settled. { $name }? { $subject }
mate-with-length = { $subject }, { $plies } plies in all
mate-move = { $move } as move { $number }
mate-piece = { $piece } on { $square }

## A collection

mate-separator = {"; "}
mate-brief-unproved = length not proved
mate-brief-given = the given solution { $verdict }
mate-summary = { $problems } problems: { $tallies }.
mate-tally-mate = { $count } with a mate
mate-tally-no-mate = { $count } with no mate
mate-tally-unknown = { $count } with no answer
mate-tally-failed = { $count } failed
mate-tally-other-length = { $count } whose given solution is wrong or has another length
mate-tally-sound = { $count } sound
mate-tally-unsound = { $count } unsound
mate-tally-unsettled = { $count } not settled by the check
mate-tally-not-started = { $count } not started
mate-failures = { $failures } of the { $problems } problems failed
