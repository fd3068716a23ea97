### Errors that are raised in English. Each English wording here must be exactly that of the error.
cause-no-king-to-mate = { $side } is to move, but { $other } has no king to mate
cause-not-in-check = { $side } is not in check, so cannot start as the defender
cause-checkmated = { $side } is checkmated already: --ply N takes an earlier position
cause-past-end = --ply { $ply } is past the end: the last move is number { $last }
cause-try-one = --try is for one problem, and these are { $number }
cause-try-empty = --try needs a move
cause-mate-memory = cannot allocate { $size } MB for the mate table
cause-mate-table = the mate table takes from 1 to { $most } MB, not { $size }
