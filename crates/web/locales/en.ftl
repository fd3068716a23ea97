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
earlier = Earlier reviews
remove = Remove
remove-named = Remove { $name }
remove-ask = Remove the review of { $name }?

## A review

review-progress = { $pass }: { $done } of { $total }
save-page = Save the page
explore-here = Explore from here
play-here = Play from here

## Exploring

to-move = { $side } to move
check = check
explore-help = Tap or drag a piece to move it. Scores are for ▲Black.
explore-pause = Pause
explore-paused = The engine is paused.
explore-resume = Think on
explore-open = Open a position
explore-reset = Starting position
explore-mate = Look for a mate
line-rank = Line { $rank }
review-this = Review this game

## Playing

play-new = New game
play-side = Your side
play-random = Either
play-level = Level
play-level-number = Level { $level }
play-level-weakest = Level { $level } (weakest)
play-level-strongest = Level { $level } (full strength)
play-handicap = Handicap (△White gives it, and starts)
play-from = The game goes on from the position before move { $number }.
play-replaces = This replaces the game in progress.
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
solve-nodes = { $nodes } nodes
solve-found = there is a mate in { $plies } or fewer
solve-mate = Mate in { $plies }
solve-mated = The side to move is mated in { $plies }
solve-already = Mated already
solve-no-mate = No mate
solve-time = No answer in { $seconds } seconds
solve-unknown = No answer
solve-cancelled = Stopped
solve-longer = Search for longer
solve-another = Another problem
solve-not-shortest = not proved to be the shortest
solve-leftover = a piece is left in hand
solve-defences = Other defences
solve-failures = How the king escapes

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
