## `yomisuji book`

book-size = { $count ->
    [one] 1 position
   *[other] { $count } positions
}, { $moves }
book-moves = { $count ->
    [one] 1 move
   *[other] { $count } moves
}
book-list-separator = {", "}
book-output-extension = { $path }: a book's name must end in .db, .ybb or .sbk, or in .kif for a record with branches
book-from-needs-kif = --from works only for a KIF
book-from-unknown = the book has no move in the position of --from
book-needs-kings = a book holds only positions with both kings
book-expected-time = expected a time such as 8h, 30m or 90s
book-expected-share = expected the number of this copy and the number of copies, such as 3/8

## What is lost between formats

book-not-read = not read as they stand: { $what }
book-not-written = this format cannot hold: { $what }
book-omission-invalid-positions = invalid positions ({ $count })
book-omission-illegal-moves = illegal moves ({ $count })
book-omission-garbled-fields = lines with a move or a number that cannot be read ({ $count })
book-omission-move-comments = comments on moves, which go to the position after the move ({ $count })
book-omission-large-numbers = numbers out of range ({ $count })
book-omission-unreachable = what no line from the start leads to ({ $count })
book-omission-replies = expected replies ({ $count })
book-omission-counts = counts of moves ({ $count })
book-omission-results = results of games ({ $count })
book-omission-comments = comments ({ $count })
book-omission-marks = marks of moves ({ $count })
book-omission-analyses = the engines, nodes and lines of ShogiGUI's analyses ({ $count })
book-omission-missing-scores = moves with no score, which get 0 ({ $count })

## `build`

book-build-done = Took { $taken } of { $count } records, up to { $plies } plies of each line.
book-build-nothing = no move was taken from the { $count } records that were read, so no book was written
book-build-failures = { $count ->
    [one] 1 record could not be read, and is not in the book
   *[other] { $count } records could not be read, and are not in the book
}

## `grow`

book-grow-scoring = Still to score: { $count }
book-grow-done = Searches of positions: { $count }. The book has { $size }.
book-grow-method = Searching { $nodes } nodes at a time, with the network { $network }.
book-grow-exhausted = nothing is left to search within these limits
book-grow-format = { $path }: only a .db, .ybb or .sbk book can be grown. `yomisuji book convert` makes one
book-grow-would-lose = { $path } is left alone, since saving it would lose: { $what }. Make a copy with `yomisuji book convert`, and grow that
book-busy = { $path } is already being grown. Grow a copy, and merge the two
book-growing = it is being grown, and this is its last save
book-left-over = the searches in its journal, from a `grow` that was cut short, are included
book-stray-journal = { $path } is in the way, and is not this book's journal: move it away

## `show`

book-show-none = The book has no move here.
book-column-move = Move
book-column-score = Score
book-column-depth = Depth
book-column-count = Count
book-column-results = Won-lost-other
book-column-line = Line
book-mark-forced = □
book-mark-good = !
book-mark-dubious = ?!
book-mark-blunder = ??
book-page-size = Positions: { $positions }
book-page-cut = The { $positions } positions nearest to the main line. The book has more.
book-page-help = Choose a move in the list or on the board. ← and → step along the line. Scores and results are for the side that makes the move.

## `check`

book-check-misplaced = Positions out of order or repeated: { $count }. `yomisuji book convert` sorts them.
book-check-illegal-moves = Illegal moves: { $count }
book-check-illegal-replies = Illegal replies: { $count }
book-check-unreachable = Positions that no line from the start leads to: { $count }
book-check-unscored = Positions with a move that has no score: { $count }. `yomisuji book grow` scores them.
book-check-stale = Scores that are not minus the best score after them: { $count }. `yomisuji book merge` backs them up.
book-check-holes = Lines after which the side has no move, likeliest first: { $count }
book-check-sound = No faults.
book-check-faults = { $path } has faults
