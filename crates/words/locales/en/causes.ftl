### Errors that are raised in English. Each English wording here must be exactly that of the error.

## Moves and positions

cause-black = Black
cause-white = White
cause-illegal = move { $number } ({ $move }) is illegal
cause-illegal-because = move { $number } ({ $move }) is illegal: { $cause }
cause-not-usi = it is not a move in USI notation, such as 7g7f, 8h2b+ or P*5e
cause-no-piece = the side to move has no piece on that square
cause-unreachable = the piece cannot reach that square
cause-occupied = the destination is occupied
cause-not-in-hand = that piece is not in hand
cause-cannot-promote = the piece cannot promote on this move
cause-dead-move = the piece could never move again
cause-second-pawn = it puts two pawns on one file
cause-pawn-drop-mate = it is a pawn-drop mate
cause-king-in-check = it leaves the king in check
cause-bad-sfen = bad SFEN: { $detail }
cause-square-taken = two pieces stand on { $square }
cause-too-many-pieces = too many pieces: a set has { $number } of { $piece }
cause-two-kings = { $side } has two kings
cause-no-king = there is no king on the board
cause-two-pawns = { $side } has two pawns on file { $file }
cause-dead-piece = dead piece: { $piece } on { $square } could never move
cause-waiting-in-check = { $side } is in check, but it is not that side's turn
cause-too-many-checkers = more than two pieces give check
cause-too-many-moves = more moves than the limit of { $limit }

## Records

cause-line = line { $line }: { $cause }
cause-empty = it is empty
cause-not-a-record = this is not KIF, KI2, CSA, JKF, PSN or a USI position: it has no moves and no position
cause-not-jkf = this is not JKF: { $detail }
cause-no-moves = the game has no moves and no position
cause-too-large = it is larger than the limit of { $limit } MiB for a file
cause-bad-bytes = some bytes are not text in the file's encoding, and are replaced
cause-not-a-move = `{ $text }` is not a move
cause-not-a-comment = `{ $text }` is not a move or a comment; a comment starts with `*`
cause-not-csa = `{ $text }` is not a move, a time or an ending
cause-not-csa-start = `{ $text }` is not a part of a position or a move
cause-not-usi-line = `{ $text }` is not a position or a list of moves
cause-not-a-position = `{ $text }` is not a part of a position
cause-not-a-time = `{ $text }` is not a time
cause-not-a-hand = `{ $text }` is not a hand such as `金　歩二`
cause-whose-hand = `{ $text }` does not say whose hand it is: write `先手の持駒：`
cause-hand-without-board = `{ $text }` is a hand with no board
cause-not-a-diagram = `{ $text }` looks like a position, but is not a diagram or a handicap
cause-ranks = the diagram has { $ranks } ranks, not 9
cause-rank = a rank of the diagram must have nine squares, each `・` or a piece
cause-handicap = the handicap `{ $text }` is unknown and has no diagram
cause-same-square = `{ $text }` says 同, but does not follow a move to that square
cause-ambiguous = `{ $text }` does not say which of the pieces moves
cause-after-foul = move { $number } ({ $move }) is illegal, and more moves follow it
cause-after-end = a move follows the end of the game
cause-stray-branch = a branch starts at move { $number }, which the line before it does not reach
cause-branch-kept = { $cause }; the rest of that branch is kept as a comment
cause-second-game = a second game begins here
cause-game-too-large = the game is larger than the limit of { $limit } MiB
cause-game-too-long = the game has more lines than the limit of { $limit }
cause-too-many-nodes = more moves in all branches than the limit of { $limit }
cause-too-deep = more branches within branches than the limit of { $limit }
cause-time-passed-over = `{ $text }` is not a time, and is passed over
cause-second-ending = a second ending follows the end of the game, and is passed over
cause-misnumbered = move { $number } stands where move { $expected } should
cause-branch-number = `{ $text }` does not give the number of a move
cause-contradiction = `{ $text }` contradicts an earlier line
cause-second-handicap = `{ $text }` follows another handicap
cause-open-comment = the comment that begins here has no closing brace
cause-lone-bracket = `{ $text }` has no partner
cause-no-position = it has no position
cause-bare-link = `{ $text }` holds no position, and nothing is fetched: give the game's KIF, or a link of lishogi's analysis board or editor
cause-variant = `{ $text }` is a variant, and only standard shogi is read
