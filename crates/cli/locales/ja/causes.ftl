### Errors that are raised in English. Each English wording here must be exactly that of the error.

cause-stdin = 標準入力

## Mate problems

cause-no-king-to-mate = { $side }の手番ですが、{ $other }の玉がありません
cause-not-in-check = { $side }に王手がかかっていないため、玉方の手番からは始められません
cause-checkmated = { $side }の玉はすでに詰んでいます。--ply N で前の局面を指定してください
cause-past-end = --ply { $ply } は最終手（{ $last }手目）を超えています
cause-try-one = --try は一問ずつ使います（{ $number }問あります）
cause-try-empty = --try には指し手を指定します

## Networks, memory and numbers

cause-not-a-network = 評価関数のファイルではありません
cause-unsupported-network = 対応していない評価関数です（{ $detail }）
cause-damaged-network = 評価関数のファイルが壊れています（{ $detail }）
cause-network-changed = 読み込んでいる間にファイルが書き換えられました
cause-memory = メモリが足りず、{ $size } MB を確保できません
cause-mate-memory = { cause-memory }
cause-mate-table = ハッシュの大きさは 1 から { $most } MB までです（指定は { $size }）
cause-threads = { $number } 個のスレッドを作れません
cause-not-a-number = 半角の整数で指定してください
cause-huge-number = 数が大きすぎます
cause-range = { $least } から { $most } までで指定してください
cause-at-least-one = 1 以上で指定してください
cause-duration = 0.001 秒から 1000000 秒までで、2、0.5、500ms のように指定してください

## Warnings on loading a network

cause-assumed-rule = { $count } 個のレイヤースタックの選び方が指定されていないため、{ $rule } とみなします。違う場合は eval_options.txt で LS_BUCKET_MODE を指定してください
cause-header-stacks = ヘッダーではレイヤースタックは { $described } 個ですが、ファイルには { $count } 個あります
cause-header-sizes = ヘッダーには { $described } とありますが、サイズから求めた { $found } として読み込みます
cause-classic-hashes = ファイルのサイズから { $shape } と判断しましたが、ヘッダーのハッシュ値が一致しません
cause-sfnn-hashes = { cause-classic-hashes }
cause-named-shape = 名前のとおり { $shape } として読み込みますが、重みは { $evident } のもののようです
cause-header-scale = ヘッダーに独自のスケールの指定がありますが、やねうら王と同じく無視します
cause-unknown-option = eval_options.txt: { $name } というオプションはありません
cause-option-range = eval_options.txt: { $name } は { $least } から { $most } までの整数で指定してください（指定は `{ $value }`）
cause-option-check = eval_options.txt: { $name } は true か false で指定してください（指定は `{ $value }`）
cause-option-choice = eval_options.txt: { $name } は { $choices } のいずれかで指定してください（指定は `{ $value }`）
