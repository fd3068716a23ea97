## The frame

tabs = メニュー
tab-review = 解析
tab-explore = 検討
tab-play = 対局
tab-solve = 詰将棋
site-title = Yomisuji：将棋の棋譜解析・検討・対局
site-about = Yomisuji { $version } はこの端末の中だけで動きます。どこにも送信せず、一度開けばオフラインでも使えます。
licences = ライセンス
loading = エンジンを読み込んでいます…
load-failed = エンジンを読み込めません。WebAssembly SIMD に対応したブラウザーと、初回は通信が必要です。（{ $cause }）
failed = うまくいきませんでした: { $cause }
bad-link = このリンクは開けません: { $cause }
store-failed = ブラウザーにデータを保存できないため、再読み込みすると失われます。（{ $cause }）
store-newer = 新しい版のサイトが保存したデータです。そのまま残してあります。タブをすべて閉じて開き直してください。
dismiss = 閉じる
cancel = 中止
copy-link = リンクをコピー
link-copied = リンクをコピーしました。指し手と対局者名が入っています。コメントは入りません。
save-kif = KIF を保存

## Opening a record

open-review = 棋譜を解析する
open-explore = 局面を検討する
open-solve = 詰将棋を解く
start-review = 解析する
start-explore = 検討する
start-solve = 解く
open-field = 棋譜を貼り付けるか、ファイルをここにドロップ（KIF、KI2、CSA、JKF、PSN、SFEN、USI）
open-paste = 貼り付けた棋譜
open-file = ファイルを選ぶ
open-reading = 読み込んでいます…
open-choose = 対局を選んでください
open-has-more = 最初の{ $games }局だけを表示しています。
open-game = { $black } – { $white }、{ $moves }手
effort = 解析の深さ
effort-quick = 速い
effort-standard = 標準
effort-deep = 深い
earlier = これまでの解析
remove = 削除
remove-named = { $name } を削除
remove-ask = { $name } の解析を削除しますか？

## A review

review-progress = { $pass }: { $done } / { $total }
save-page = ページを保存
explore-here = この局面を検討
play-here = この局面から対局

## Exploring

to-move = { $side }の手番
check = 王手
explore-help = 駒はタップかドラッグで動かせます。評価値は▲側から見た値です。
explore-pause = 思考を止める
explore-paused = 思考を止めています。
explore-resume = 思考を続ける
explore-open = 局面を開く
explore-reset = 初期局面
explore-mate = 詰みを探す
line-rank = 候補{ $rank }
review-this = この対局を解析

## Playing

play-new = 新しい対局
play-side = あなたの手番
play-random = 振り駒
play-level = 強さ
play-level-number = レベル{ $level }
play-level-weakest = レベル{ $level }（最弱）
play-level-strongest = レベル{ $level }（全力）
play-handicap = 手合割（駒落ちは△上手から指します）
play-from = { $number }手目から指し継ぎます。
play-replaces = 進行中の対局は消えます。
play-start = 対局開始
play-continue = 対局に戻る
play-you = あなた
play-engine = Yomisuji レベル{ $level }
play-your-move = あなたの手番です
play-thinking = 考えています…
play-take-back = 待った
play-resign = 投了
play-resign-ask = 投了しますか？
play-declare = 入玉宣言
play-drawn = 引き分け（{ $reason }）
handicap-none = 平手
handicap-lance = 香落ち
handicap-bishop = 角落ち
handicap-rook = 飛車落ち
handicap-rook-lance = 飛香落ち
handicap-2 = 二枚落ち
handicap-4 = 四枚落ち
handicap-6 = 六枚落ち
handicap-8 = 八枚落ち
handicap-10 = 十枚落ち

## Solving

solve-searching = 詰みを探しています…
solve-nodes = { $nodes } ノード
solve-found = { $plies }手以内で詰みます
solve-mate = { $plies }手詰め
solve-mated = 手番側の玉が{ $plies }手で詰みます
solve-already = すでに詰んでいます
solve-no-mate = 不詰
solve-time = { $seconds }秒では解けませんでした
solve-unknown = 解けませんでした
solve-cancelled = 中止しました
solve-longer = もっと長く探す
solve-another = 別の問題
solve-not-shortest = 最短とは限りません
solve-leftover = 駒余り
solve-defences = 変化
solve-failures = 逃れ方

## The bench

bench-title = この端末の速さを測る
bench-running = ベンチマークの局面を読んでいます…
bench-result = { $nodes } ノード、毎秒 { $nps } ノード（{ $kernel } カーネル）

## Errors that do not come from the engine's crates. The browser's own messages are English, so they go by their names.

malformed = 書式が正しくありません。指し手は 7g7f のように USI の表記で書きます
browser-file = ファイルを読み込めません。移動や変更がされていないか確かめて、選び直してください
browser-storage-full = ブラウザーの保存領域がいっぱいです
browser-denied = ブラウザーの設定で許可されていません
browser-network = 必要なファイルを取得できません。通信を確かめて、ページを再読み込みしてください
browser-memory = メモリが足りないようです。ほかのタブを閉じてから、やり直してください
browser-other = ブラウザーでエラーが起きました［{ $name }］
