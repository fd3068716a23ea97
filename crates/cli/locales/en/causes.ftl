### Errors that are raised in English. Each English wording here must be exactly that of the error.

cause-stdin = standard input

## Mate problems

cause-no-king-to-mate = { $side } is to move, but { $other } has no king to mate
cause-not-in-check = { $side } is not in check, so cannot start as the defender
cause-checkmated = { $side } is checkmated already: --ply N takes an earlier position
cause-past-end = --ply { $ply } is past the end: the last move is number { $last }
cause-try-one = --try is for one problem, and these are { $number }
cause-try-empty = --try needs a move

## Networks, memory and numbers

cause-not-a-network = not a network file
cause-unsupported-network = unsupported network: { $detail }
cause-damaged-network = damaged network file: { $detail }
cause-network-changed = it changed while it was being read
cause-memory = cannot allocate { $size } MB: not enough memory
cause-mate-memory = cannot allocate { $size } MB for the mate table
cause-mate-table = the mate table takes from 1 to { $most } MB, not { $size }
cause-threads = the system will not give { $number } threads
cause-not-a-number = invalid digit found in string
cause-huge-number = number too large to fit in target type
cause-range = { $number } is not in { $least }..={ $most }
cause-at-least-one = 0 is not in 1..18446744073709551615
cause-duration = expected from 0.001 to 1000000 seconds, such as 2, 0.5 or 500ms

## Warnings on loading a network

cause-assumed-rule = nothing says how its { $count } layer stacks are chosen, so { $rule } is assumed; if that is wrong, set LS_BUCKET_MODE in eval_options.txt
cause-header-stacks = the header says { $described } layer stacks, but the file has { $count }
cause-header-sizes = the header says { $described }, but the sizes say { $found }, which is used
cause-classic-hashes = the header's hashes are not those of { $shape }, which the file's size shows it to be
cause-sfnn-hashes = the header's hashes are not those of { $shape }, which the file's sizes show it to be
cause-named-shape = it is read as { $shape }, as it is named, but its weights look like those of { $evident }
cause-header-scale = the header sets a scale of its own, which is ignored, as YaneuraOu ignores it
cause-unknown-option = eval_options.txt: unknown option: { $name }
cause-option-range = eval_options.txt: { $name } must be a whole number from { $least } to { $most }, not `{ $value }`
cause-option-check = eval_options.txt: { $name } must be true or false, not `{ $value }`
cause-option-choice = eval_options.txt: { $name } must be one of { $choices }, not `{ $value }`
