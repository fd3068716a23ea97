language-name = English

## Sides and results

side-black = Black
side-white = White
side-black-handicap = Black
side-white-handicap = White
result-win = { $winner } wins
result-win-by = { $winner } wins ({ $reason })
handicap = Handicap: { $name }
illegal-move = move { $number } ({ $text }) is illegal
skipped-variations = Only the main line is reviewed (variations left out: { $count })

reason-resignation = resignation
reason-checkmate = checkmate
reason-mate = { reason-checkmate }
reason-time-up = time-up
reason-disconnection = disconnection
reason-illegal-move = foul
reason-perpetual-check = perpetual check
reason-declaration = declaration
reason-try = try rule
reason-forfeit = forfeit
reason-repetition = repetition
reason-impasse = impasse
reason-move-limit = move limit
reason-draw = draw
reason-no-mate = no mate
reason-sealed-move = adjourned
reason-interruption = interrupted

## Verdicts

blunder = blunder
mistake = mistake
inaccuracy = inaccuracy
grades = Blunders / mistakes / inaccuracies
missed-mate = missed mate
missed-mate-in = missed mate in { $plies }
threat = threatens mate
agrees = the engine's choice
chance-fell = winning chance { $before }% → { $after }%
unconfirmed = { $fall }, unconfirmed
turning-point = turning point
agreement = Agreement
mean-loss = Mean loss
time-used = Time
declare = declare a win
standing-even = even
standing-better = { $side } is better
standing-much-better = { $side } is much better
standing-winning = { $side } is winning
score-mate = mate { $plies }
score-won = wins
depth = depth { $depth }

## Reading a record, and the passes of its review

review-no-moves = it has no moves to review
review-survey = searching
review-compare = checking
review-confirm = confirming

## The summary, and the comments of a record

source-game = { $file }, game { $game }
summary-moves = { $count ->
    [one] 1 move
   *[other] { $count } moves
}
summary-separator = {", "}
summary-foul = Move { $number } ({ $text }, line { $line }) is illegal: the review ends before it.
summary-turning-point = Turning point: { $move }
summary-blunder = { $count ->
    [one] 1 blunder
   *[other] { $count } blunders
}
summary-mistake = { $count ->
    [one] 1 mistake
   *[other] { $count } mistakes
}
summary-inaccuracy = { $count ->
    [one] 1 inaccuracy
   *[other] { $count } inaccuracies
}
summary-missed-mate = { $count ->
    [one] 1 missed mate
   *[other] { $count } missed mates
}
summary-figures = agreement { $agreement }%, mean loss { $loss } points
summary-time = time { $time }
summary-better = better: { $line }
summary-refutation = refutation: { $line }
summary-continuation = then: { $line }
engine = Yomisuji { $version }, network: { $network }
engine-nodes = { $nodes } nodes a position
engine-time = { $seconds } s a position
summary-opening = Opening: { $names }
names-separator = {" / "}
variation-better = The better line
variation-end = End of the better line
trial-playable = playable
trial-score = {" "}(score for Black: { $score })
summary-threat = threatens mate in { $plies }: { $line }

## The page of a game

noscript = This page needs JavaScript to show the review.
page-help = Reviewed by Yomisuji. Scores are for ▲Black. At a mistake the red arrow is the move played, and the green one is better. Step with ← and →; ↑ and ↓ go to the mistakes. Press a reason or a move of any line to play it. The address keeps your place.
start = Start
board = The board
board-after = The board after { $move }
controls = Move through the game
first = First position (Home)
back = Back (←)
forward = Forward (→)
last = Last position (End)
previous-fault = Previous mistake (↑)
next-fault = Next mistake (↓)
leave = Back to the game
flip = Flip the board
copy = Copy the position
copied = Copied
sfen = The position as SFEN
analysis = Analysis
moves = Moves
faults = Mistakes
no-faults = No mistakes found
comment = Comment
graph = Winning chance of { $side }
graph-with-time = Winning chance of { $side }, over the time of each move
more = More
built-in = built-in
previous-fault-short = ‹ Error
next-fault-short = Error ›
points-lost = { $points } points lost
line-reason = Why
line-other-reason = Why
line-branch = Variation
line-trial = What follows
trial-thinking = Judging that move…
quiz-back = Back to the question
line-better = Better
line-mate = Mate
line-choice = Engine's choice
line-refutation = Refutation
line-best = Best from here
line-threat = Threat
line-answer = Your move

quiz-start = Find the better move: { $side } ({ $count })
quiz-title = Question { $index } of { $count }
quiz-question = Find a better move than { $move }
quiz-asked = Pick a piece, and then its square. The red arrow is the move that was played.
quiz-played = That is the move that was played. Look for a better one.
quiz-wrong = That is not among the engine's best moves. Try again.
quiz-near = A near miss: that is a good move, but there is a slightly better one.
quiz-slower = A near miss: that wins too, but there is a quicker way.
quiz-right = Right!
quiz-shown = This is the engine's move.
quiz-score = You found { $score } of { $count } at the first try.
quiz-show = Show the answer
quiz-next = Next question
quiz-end = Stop
promotion = Promotion
promote = Promote
not-promote = Do not promote

## The index of a batch

index-title = Reviewed games
index-record = Games: { $games } · won { $won } · lost { $lost } · agreement { $agreement } · mean loss { $loss }
index-help = Games run from left to right in the order of the list. A filled dot is a win, and a hollow one a loss.
player = Player
game = Game
outcome = Result
outcome-won = won
outcome-lost = lost
outcome-undecided = –
