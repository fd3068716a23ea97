## Why a move is bad. `why-missed-` tells what the better move would have done

why-mate = This walks into a mate in { $plies }, from { $line }.
why-mate-threatened = This does not meet the threat of mate: { $line } starts a mate in { $plies }.
why-mate-forced = After { $line } the king cannot be saved from mate.
why-missed-mate = There was a mate in { $plies }, from { $line }.
why-missed-mate-forced = { $line } would have led to mate by force.
why-win-by-rule = This loses by force, to a declaration or by the rule of perpetual check.
why-missed-win-by-rule = There was a forced win, by a declaration or by the rule of perpetual check.
why-material = { $how } { $result }.
why-missed-material = Instead, { $how } { $result }.
why-wrong-capture = This is the wrong way to take: { $how } { $result }.
why-attack-fails = The attack runs out: { $how } { $result }.
why-free = takes { $taken } for nothing
why-taken = wins { $taken }
why-traded = wins { $taken } for { $given }
why-missed-free = takes { $taken } for nothing
why-missed-taken = wins { $taken }
why-missed-traded = wins { $taken } for { $given }
why-threat = { $line } threatens mate.
why-missed-threat = Instead, { $line } threatens mate.
why-castle = { $line } takes a { $piece } that guards the king, and breaks up the defence.
why-missed-castle = Instead, { $line } takes a { $piece } that guards the other king.
why-hunt = { $line } starts checks that drive the king from its place.
why-missed-hunt = Instead, { $line } starts checks that drive the other king from its place.
why-promotion = This lets in { $line }, which makes a { $piece }.
why-missed-promotion = Instead, { $line } makes a { $piece }.
why-drop = This lets in { $line }, a { $piece } dropped in the camp.
why-missed-drop = Instead, { $line } drops a { $piece } in the other camp.
why-tempo = { $line } drives the { $piece } away, and gains a move.
why-missed-tempo = Instead, { $line } drives the { $piece } away, and gains a move.
why-swap = This allows { $line }, which exchanges { $piece }s.
why-missed-swap = This was the moment for { $line }, which exchanges { $piece }s.
why-rook = { $line } puts a rook in the opponent's hand.
why-missed-rook = Instead, { $line } gets a rook in hand.
why-edge = This allows { $line }, an attack on the edge.
why-missed-edge = This was the moment for { $line }, an attack on the edge.
why-break = This allows { $line }, which opens the fight on file { $file }.
why-missed-break = This was the moment for { $line }, which opens the fight on file { $file }.
why-positional = No quick gain of material or mate tells it from the better move: it is a matter of position.
why-only-sacrifice = A sacrifice that is hard to see, and every other move is much worse.
why-only-defence = This meets the threat of mate, and every other move is much worse.
only-move = only move

## How a piece is won

how-moves = { $line }
how-start = the line from { $line }
how-check = the check { $line }
how-king-and-rook = { $line } forks the king and the rook, and
how-checking-fork = { $line } forks the king and the { $second }, and
how-silver-fork = { $line }, a silver's fork from behind,
how-knight-fork = { $line }, a knight's fork,
how-fork = { $line } forks a { $first } and a { $second }, and
how-fork-alike = { $line } forks two { $first }s, and
how-pin = { $line } pins the { $first } to the { $second }, and
how-skewer = { $line } skewers the { $first } and the { $second }, and
how-trap = { $line } leaves the { $first } no safe square, and

## Pieces

pieces = { $count ->
    [one] a { $piece }
   *[other] { $count } { $piece }s
}
pieces-and = {" and "}
piece-p = pawn
piece-l = lance
piece-n = knight
piece-s = silver
piece-g = gold
piece-b = bishop
piece-r = rook
piece-k = king
piece-promoted-p = tokin
piece-promoted-l = promoted lance
piece-promoted-n = promoted knight
piece-promoted-s = promoted silver
piece-promoted-b = horse
piece-promoted-r = dragon

## Kinds of mistake

theme-walks-into-mate = Walking into mate
theme-ignores-threat = Ignoring a threat of mate
theme-allows-mate = Allowing a winning attack
theme-missed-mate = Missing a mate
theme-allows-win = Allowing a win by the rules
theme-missed-win = Missing a win by the rules
theme-hanging = Leaving a piece to be taken for nothing
theme-fork = Allowing a fork
theme-pin = Allowing a pin or a skewer
theme-trapped = Letting a piece be trapped
theme-bad-exchange = Making a bad exchange
theme-loses-material = Losing a piece some moves later
theme-wrong-capture = Taking the wrong way
theme-missed-material = Missing a gain of material
theme-attack-fails = Attacking with too little
theme-king-exposed = Letting the king be attacked
theme-castle-broken = Letting the castle be broken
theme-missed-attack = Missing an attack on the king
theme-allows-promotion = Letting a piece promote
theme-missed-promotion = Missing a promotion
theme-allows-drop = Allowing a drop in the camp
theme-missed-drop = Missing a drop in the other camp
theme-loses-tempo = Letting a piece be driven away
theme-missed-tempo = Missing a chance to drive a piece away
theme-allows-exchange = Allowing an exchange of major pieces
theme-missed-exchange = Missing an exchange of major pieces
theme-allows-break = Allowing a pawn break
theme-missed-break = Missing the moment for a pawn break
theme-positional = Matters of position
theme-only-move = Finding the only move

## Strategies

strategy-static-rook = Static Rook
strategy-double-static-rook = Double Static Rook
strategy-double-ranging-rook = Double Ranging Rook
strategy-central-rook = Central Rook
strategy-fourth-file-rook = Fourth File Rook
strategy-third-file-rook = Third File Rook
strategy-opposing-rook = Opposing Rook
strategy-side-pawn = Side Pawn Capture
strategy-bishop-exchange = Bishop Exchange
strategy-double-wing = Double Wing Attack
strategy-yagura = Yagura
strategy-gangi = Gangi
strategy-left-anaguma-central-rook = Central Rook with Left Anaguma
strategy-gokigen-central-rook = Gokigen Central Rook
strategy-windmill = Windmill
strategy-primitive-central-rook = Primitive Central Rook
strategy-tateishi = Tateishi Style
strategy-bishop-exchange-fourth-file-rook = Bishop Exchange Fourth File Rook
strategy-fujii-system = Fujii System
strategy-fourth-file-anaguma = Fourth File Rook Anaguma
strategy-demon-slayer = Demon Slayer
strategy-quick-ishida = Quick Ishida
strategy-ishida = Ishida Style
strategy-third-file-anaguma = Third File Rook Anaguma
strategy-sakata-opposing-rook = Sakata Opposing Rook
strategy-direct-opposing-rook = Bishop Exchange Opposing Rook
strategy-double-side-pawn = Double Side Pawn Capture
strategy-side-pawn-bishop-45 = Side Pawn Capture, Bishop 45
strategy-aono = Aono Style
strategy-side-pawn-rook-85 = Side Pawn Capture, Rook 85
strategy-side-pawn-bishop-33 = Side Pawn Capture, Bishop 33
strategy-wrong-diagonal-bishop = Wrong Diagonal Bishop
strategy-right-king = Right King
strategy-bishop-exchange-climbing-silver = Bishop Exchange Climbing Silver
strategy-bishop-exchange-rushing-silver = Bishop Exchange Rushing Silver
strategy-bishop-exchange-reclining-silver = Bishop Exchange Reclining Silver
strategy-tempo-loss-bishop-exchange = Tempo Loss Bishop Exchange
strategy-twisting-rook = Twisting Rook
strategy-double-wing-climbing-silver = Double Wing Climbing Silver
strategy-spearing-the-sparrow = Spearing the Sparrow
strategy-yagura-central-rook = Yagura Central Rook
strategy-waki-system = Waki System
strategy-morishita-system = Morishita System
strategy-yagura-silver-37 = Yagura, Silver 37
strategy-rapid-yagura = Rapid Yagura
strategy-static-rook-anaguma = Static Rook Anaguma
strategy-super-speed-silver = Super Speed Silver
strategy-millennium = Millennium
strategy-left-mino = Left Mino
strategy-kings-head-vanguard = King's Head Vanguard Pawn
strategy-central-vanguard = Central Vanguard Pawn
strategy-diagonal-climbing-silver = Diagonal Climbing Silver
strategy-quick-attack-45 = Pawn 45 Quick Attack
strategy-ureshino = Ureshino Style
strategy-right-fourth-file-rook = Right Fourth File Rook
strategy-subway-rook = Subway Rook
strategy-climbing-silver = Climbing Silver
strategy-sleeve-rook = Sleeve Rook

## Castles

castle-big-four = Big Four
castle-silver-crown-anaguma = Silver Crown Anaguma
castle-matsuo-anaguma = Matsuo Anaguma
castle-static-rook-anaguma = Static Rook Anaguma
castle-ranging-rook-anaguma = Ranging Rook Anaguma
castle-millennium = Millennium
castle-silver-crown = Silver Crown
castle-diamond-mino = Diamond Mino
castle-high-mino = High Mino
castle-silver-mino = Silver Mino
castle-kimura-mino = Kimura Mino
castle-mino = Mino
castle-topknot-mino = Topknot Mino
castle-half-mino = Half Mino
castle-gold-mino = Gold Mino
castle-tower-mino = Tower Mino
castle-left-mino = Left Mino
castle-peerless-golds = Peerless Golds
castle-right-yagura = Right Yagura
castle-complete-yagura = Complete Yagura
castle-diamond-yagura = Diamond Yagura
castle-silver-yagura = Silver Yagura
castle-gold-yagura = Gold Yagura
castle-half-yagura = Half Yagura
castle-doi-yagura = Doi Yagura
castle-dented-yagura = Dented Yagura
castle-kikusui-yagura = Kikusui Yagura
castle-helmet-yagura = Helmet Yagura
castle-gangi = Gangi
castle-elmo = Elmo
castle-bonanza = Bonanza
castle-right-king = Right King
castle-crab = Crab
castle-nakahara = Nakahara
castle-central-house = Central House
castle-boxed-daughter = Boxed Daughter
castle-strawberry = Strawberry
castle-boat = Boat

## What a player's games show

habits-of = { $name }, in { $count ->
    [one] 1 game
   *[other] { $count } games
}
habits-of-side = { habits-of }
habit-kinds = Commonest mistakes
habit-trend = Trend
habit-phases = Loss by phase
habit-paces = Loss by time spent
habit-sides = Results by side
habit-strategies = Results by your strategy
habit-opponents = Results by the opponent's strategy
habit-thrown = Won games thrown away
habit-repeated = The same mistake again
habits-help = A loss is the points of winning chance that a move gives away. A pale bar rests on too few games to be believed. Each move opens its game.
too-few = The games are too few to tell: it takes { $games }.
too-few-moves = The moves are too few to compare: it takes two bands with { $moves } moves each.
too-few-alike = The games are too few to tell: it takes two kinds with { $games } games each.
no-times = The records give no times.
commonest = { $kinds }.
kinds-separator = {"; "}
times = { $count ->
    [one] once
   *[other] { $count } times
}
label-figure = { $label } ({ $figure })
won-lost = won { $won }, lost { $lost }
results-differ = Best: { $first }. Worst: { $second }.
results-alike = From { $first } to { $second }, which may still be chance.
phase-opening = opening
phase-middlegame = middlegame
phase-endgame = endgame
pace = { $from } to { $to } s
pace-longest = { $from } s or more
loss-a-move = { $loss } points a move
loss-of-moves = { loss-a-move }, { $moves } moves
losses-most = Most: { $first }. Least: { $second }.
trend-earlier = the earlier { $games } games
trend-later = the later { $games } games
trend-better = The loss has fallen from { $first } to { $second }.
trend-worse = The loss has risen from { $first } to { $second }.
trend-level = No clear change from { $first } to { $second }.
thrown = { $thrown } of { $lost } losses came after a bad move in a position with a winning chance of { $chance }% or more.
thrown-none = None in these games.
repeated = Bad moves that were played in the same position in several games: { $moves }.
repeated-none = None in these games.

## The drill

drill-title = Drill
drill-start = Drill your mistakes
drill-count = Problems: { $all } · to review: { $due } · new: { $fresh }
drill-empty = These games give no problem with a clear answer yet.
drill-done = That is all for now. The next problem comes back on { $date }.
drill-ahead = Go on anyway
drill-question = { $side } to play. Find the best move.
drill-answer = Answer: { $line }
drill-played = In the game: { $move }.
drill-source = { $game }, move { $number }
drill-export = Save for ShogiHome
drill-print = Print a sheet
drill-unsaved = This browser does not let the page remember your answers.
sheet-problem = Problem { $index }
sheet-answers = Answers

## Books and variations

left-book = leaves the book, which has { $moves }
last-in-book = the last move in the book
summary-variation = Variation { $move } ({ summary-moves })
