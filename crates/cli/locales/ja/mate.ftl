## Errors

mate-no-problem = 解く問題がありません
mate-take-earlier = { $cause }。--ply N で前の局面を指定してください
mate-try-one = --try は一問ずつ使います（{ $problems }問あります）
mate-try-empty = --try には指し手を指定します

## A problem

mate-looking = 詰みを探しています。{ $effort }、ハッシュ使用率 { $full }%
mate-studying = 詰みを見つけ、手順を調べています。{ $effort }、ハッシュ使用率 { $full }%
mate-effort = { $nodes }ノード、{ $seconds }秒
mate-sentence = { $text }。
mate-already = すでに詰んでいます
mate-in = { $plies }手詰
mate-defender-in = 玉方の手番から{ $plies }手で詰み
mate-unknown = 不明
mate-none = 不詰
mate-king-escapes = 玉が逃れます
mate-checks-fail = どう王手を続けても詰みません
mate-proved = { $text }（最短と確認済み）。
mate-unproved = { $text }（最短かどうかは未確認）。
mate-full-count = 無駄合も数えると{ $plies }手
mate-futile = { $number }手目の合駒は無駄合: { $squares }
mate-leftover = 駒余り: { $pieces }
mate-no-kif = 結論が出なかったため、KIF は書き出しません

mate-reason-time = 制限時間に達しました
mate-reason-nodes = ノード数の上限に達しました
mate-reason-stopped = 中断しました
mate-reason-too_long = 読める手数の上限を超えて王手が続きます
mate-reason-collision = ハッシュ値が衝突しました

## A solution that is given, or tried

mate-given = 棋譜の解答は{ $verdict }。
mate-given-same = 同じ手順です
mate-given-as_long = 同手数の別手順です
mate-given-shorter = これより短手数です
mate-given-longer = これより長手数です
mate-given-unfinished = 詰め上がりの前で終わっています
mate-given-wrong = 誤りです
mate-given-unknown = 確かめられませんでした
mate-try = 指定の手順:
mate-try-mates = { $plies }手で詰んでいます。
mate-try-keeps = この手順でも詰みます（全{ $plies }手）:
mate-try-escapes = { $number }手目の{ $move }で逃れます。
mate-try-escapes-further = { mate-try-escapes }以下、どの王手にも受けがあります:
mate-try-no-check = { $number }手目が王手ではありません。
mate-try-unsettled = 不明: { $reason }。

## The check. A `$term` is the composers' word for a flaw.

mate-sound = 完全作
mate-unsound = 不完全作
mate-unsettled = 未確定
mate-check-sound = 検討結果: { $verdict }。
mate-check-unsound = 検討結果: { $verdict }。
mate-check-unsettled = 検討結果: 制限内では{ $verdict }。
mate-flaw = { $term }: { $subject }
mate-minor-flaw = { $term }（軽微）: { $subject }
mate-open-flaw = { $term }の疑い（未確認）: { $subject }
mate-with-length = { $subject }（全{ $plies }手）
mate-move = { $number }手目の{ $move }
mate-piece = { $square }の{ $piece }

## A collection

mate-separator = 。
mate-brief-unproved = 最短かどうかは未確認
mate-brief-given = 棋譜の解答は{ $verdict }
mate-summary = 全{ $problems }問: { $tallies }。
mate-tally-mate = 詰み { $count }
mate-tally-no-mate = 不詰 { $count }
mate-tally-unknown = 不明 { $count }
mate-tally-failed = エラー { $count }
mate-tally-other-length = 棋譜の解答が誤りか手数違い { $count }
mate-tally-sound = 完全作 { $count }
mate-tally-unsound = 不完全作 { $count }
mate-tally-unsettled = 検討が未確定 { $count }
mate-tally-not-started = 未着手 { $count }
mate-failures = { $problems }問のうち{ $failures }問がエラーになりました
