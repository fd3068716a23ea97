## The frame

tabs = Sections
tab-review = Review
tab-explore = Explore
tab-play = Play
tab-solve = Solve
site-title = Yomisuji: review, explore and play shogi
site-about = Yomisuji { $version } runs on this device. Nothing is sent anywhere, and after the first visit it works offline.
licences = Licences
loading = Loading the engine…
load-failed = The engine cannot be loaded. It needs a browser with WebAssembly SIMD, and the network on the first visit. ({ $cause })
failed = That did not work: { $cause }
bad-link = This link cannot be opened: { $cause }
store-failed = This browser did not let the site keep its data, so a reload will lose it. ({ $cause })
store-newer = A later version of this site stored this. It is kept; close the site's tabs and open it again.
dismiss = Dismiss
cancel = Cancel
copy-link = Copy the link
link-copied = The link is copied. It holds the moves and the names, and no comments.
save-kif = Save the KIF

## Opening a record

open-review = Review a game
open-explore = Explore a position
open-solve = Solve a mate problem
start-review = Review
start-explore = Explore
start-solve = Solve
open-field = Paste a record, or drop a file here: KIF, KI2, CSA, JKF, PSN, SFEN or USI
open-paste = Pasted text
open-file = Choose a file
open-reading = Reading…
open-choose = Choose a game
open-has-more = Only the first { $games } games are listed.
open-game = { $black } – { $white }, { $moves } moves
effort = Depth of the review
effort-quick = Quick
effort-standard = Standard
effort-deep = Deep
remove = Remove
remove-named = Remove { $name }
remove-ask = Remove { $name }?
library = Kept on this device
library-empty = Games, analyses and problems are kept here.
library-position = A position
library-playing = in progress
rename = Rename
rename-named = Rename { $name }
rename-ask = A name for it:
backup-save = Save all to a file
backup-restore = Restore from a file
backup-restored = Records restored: { $records }. Nothing was replaced.
backup-unsaved = the browser would not keep all of it, so keep the file
backup-foreign = that file was not saved by “Save all to a file”, or is damaged
file-too-large = that file is over the limit of { $megabytes } MB
store-newer-file = a later version of this site saved that file

## A review

review-progress = { $pass }: { $done } of { $total }
save-page = Save the page
explore-here = Explore from here
play-here = Play from here
review-another = Another game
drill-whose = Your side is the one that you played, the name in most of your games, or else the bottom of the review's board.
sent-verdict = The sender's review

## Exploring

to-move = { $side } to move
check = check
explore-help = Tap or drag a piece to move it. A move that the record lacks starts a variation. Scores are for ▲Black.
explore-pause = Pause
explore-paused = The engine is paused.
explore-resume = Think on
explore-open = Open
explore-reset = Starting position
explore-mate = Look for a mate
line-rank = Line { $rank }
review-this = Review this game
branch-choices = Next:
branch-promote = Make main line
branch-promote-ask = Make this variation the main line? The game's own moves stay, as a variation.
branch-remove = Delete from here
branch-remove-ask = Delete { $move } and all that follows it?
comment-edit = Write a comment
comment-on = Comment on { $move }
comment-done = Done
edit-title = Set up a position
edit-help = Tap or drag a piece. Tap one twice to promote it or turn it round.
edit-turn = { $mark }{ $side } to move
edit-box = Box
edit-left-over = The rest to △
edit-even = Even game
edit-lone-king = King only
edit-undo = Undo
edit-solve = Solve for mate
edit-play = Play

## Playing

play-new = New game
play-side = Your side
play-random = Either
play-level = Level
play-level-number = Level { $level }
play-level-weakest = Level { $level } (weakest)
play-level-strongest = Level { $level } (full strength)
play-handicap = Handicap
play-from = The game goes on from the position before move { $number }.
play-start = Start
play-continue = Continue the game
play-you = You
play-engine = Yomisuji level { $level }
play-your-move = Your move
play-thinking = Thinking…
play-take-back = Take back
play-resign = Resign
play-resign-ask = Resign the game?
play-declare = Declare a win
play-drawn = Drawn ({ $reason })
play-side-black-handicap = Receive the handicap
play-side-white-handicap = Give the handicap
play-strategy = Its strategy
play-clock = Time + byoyomi
play-clock-none = No limit
play-clock-main = { $minutes } min + { $seconds } s
play-clock-byoyomi = { $seconds } s a move
play-byoyomi = { $seconds } s
play-hint = Hint
play-again = New game
play-retrying = The engine did not answer, so it is being asked again. ({ $cause })
play-outcome-won = You won!
play-outcome-lost = You lost
play-outcome-drawn = A draw
strategy-any = Any
strategy-static-rook = Static rook
strategy-ranging-rook = Ranging rook
strategy-yagura = Yagura
strategy-snowroof = Snowroof
strategy-climbing-silver = Climbing silver
strategy-bishop-exchange = Bishop exchange
strategy-left-mino = Left Mino
strategy-rapid-attack = Rapid attack
strategy-anaguma = Static rook Anaguma
strategy-fourth-file = Fourth file rook
strategy-third-file = Third file rook
strategy-central = Central rook
strategy-opposing = Opposing rook
strategy-ishida = Ishida
strategy-fourth-file-anaguma = Fourth file Anaguma
handicap-none = None
handicap-lance = Lance
handicap-bishop = Bishop
handicap-rook = Rook
handicap-rook-lance = Rook and lance
handicap-2 = Two pieces
handicap-4 = Four pieces
handicap-6 = Six pieces
handicap-8 = Eight pieces
handicap-10 = Ten pieces

## Solving

solve-searching = Looking for a mate…
solve-nodes = { $nodes } positions
solve-found = there is a mate in { $plies } or fewer
solve-mate = { $side } mates in { $plies }
solve-mated = { $side } attacks, and the side to move is mated in { $plies }
solve-already = Mated already
solve-no-mate = { $side } has no mate
solve-time = No answer in { $seconds } seconds
solve-unknown = No answer
solve-cancelled = Stopped
solve-longer = Search on
solve-another = Another problem
solve-not-shortest = not proved to be the shortest
solve-leftover = left in hand: { $pieces }
solve-defences = Other defences
solve-failures = How the king escapes
solve-futile = as move { $number }, interposing on { $squares } is futile
solve-given = The record's solution
solve-given-same = the record's solution is the same
solve-given-as-long = the record's solution mates as soon, by other moves
solve-given-shorter = the record's solution is shorter
solve-given-longer = the record's solution is longer
solve-given-unfinished = the record's solution stops before the mate
solve-given-wrong = the record's solution is wrong
solve-given-unknown = the record's solution was not settled
solve-your-move = Give check
solve-defending = Thinking…
solve-solved = Solved!
solve-solved-slowly = Mate, but { $shortest } moves are enough
solve-escaped = The king escapes. Step back and try again
solve-no-check = That is no check. Step back and try again
solve-unsettled = That move was not settled in time

## The network

network-name = Network: { $name }
network-address = The address of a network's file or archive (7z, zip, nn.bin or .ynn)
network-fetch = Download
network-bundled = Use the site's own
network-use-built-in = Use the built-in one
network-unreachable = That address cannot be reached, or its host does not let other sites read it. Download the file, and choose it here.

## The bench

bench-title = Measure this device's speed
bench-running = Searching the bench's positions…
bench-result = { $nodes } nodes, { $nps } a second, on the { $kernel } kernel

## Errors that do not come from the engine's crates. The browser's own messages are English, and serve as they are.

malformed = { $message }
browser-file = { $message }
browser-storage-full = { $message }
browser-denied = { $message }
browser-network = { $message }
browser-memory = { $message }
browser-other = { $message }
