### Errors that are raised in English. Each English wording here must be exactly that of the error.
cause-no-king-to-mate = { $side }の手番ですが、{ $other }の玉がありません
cause-not-in-check = { $side }に王手がかかっていないため、玉方の手番からは始められません
cause-checkmated = { $side }の玉はすでに詰んでいます。--ply N で前の局面を指定してください
cause-past-end = --ply { $ply } は最終手（{ $last }手目）を超えています
cause-try-one = --try は一問ずつ使います（{ $number }問あります）
cause-try-empty = --try には指し手を指定します
cause-mate-memory = メモリが足りず、{ $size } MB を確保できません
cause-mate-table = ハッシュの大きさは 1 から { $most } MB までです（指定は { $size }）
