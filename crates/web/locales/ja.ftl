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
remove = 削除
remove-named = { $name } を削除
remove-ask = { $name } を削除しますか？
library = この端末に保存したもの
library-empty = 棋譜、検討、詰将棋はここに残ります。
library-position = 局面
library-playing = 対局中
rename = 名前
rename-named = { $name } の名前を変える
rename-ask = 名前を付けてください
backup-save = すべてファイルに保存
backup-restore = ファイルから戻す
backup-restored = { $records }件を戻しました。もとからあるものはそのままです。
backup-unsaved = すべてをブラウザーに保存できませんでした。ファイルは残しておいてください
backup-foreign = 「すべてファイルに保存」で作ったファイルではないか、壊れています
file-too-large = ファイルが上限の { $megabytes } MB を超えています
store-newer-file = 新しい版のサイトが保存したファイルです

## A review

review-progress = { $pass }: { $done } / { $total }
save-page = ページを保存
explore-here = この局面を検討
play-here = この局面から対局
review-another = 別の棋譜
drill-whose = 自分が指した側、いちばん多く登場する対局者、または解析の盤の手前側から出題します。
sent-verdict = 送った人の解析

## Exploring

to-move = { $side }の手番
check = 王手
explore-help = 駒はタップかドラッグで動かせます。棋譜にない手は変化になります。評価値は▲側から見た値です。
explore-pause = 思考停止
explore-paused = 思考を止めています。
explore-resume = 思考再開
explore-open = 開く
explore-reset = 初期局面
explore-mate = 詰みを探す
line-rank = 候補{ $rank }
review-this = この対局を解析
branch-choices = 分岐
branch-promote = 本譜にする
branch-promote-ask = この変化を本譜にしますか？もとの手順は変化として残ります。
branch-remove = この手から削除
branch-remove-ask = { $move } から先を削除しますか？
comment-edit = コメントを書く
comment-on = { $move } のコメント
comment-done = 完了
edit-title = 盤面編集
edit-help = 駒はタップかドラッグで動かします。二度タップすると成りや向きが変わります。
edit-turn = { $mark }{ $side }番
edit-box = 駒箱
edit-left-over = 残り全部を△へ
edit-even = 平手
edit-lone-king = 玉だけ
edit-undo = 元に戻す
edit-solve = 詰将棋を解く
edit-play = 対局する

## Playing

play-new = 新しい対局
play-side = あなたの手番
play-random = 振り駒
play-level = 強さ
play-level-number = レベル{ $level }
play-level-weakest = レベル{ $level }（最弱）
play-level-strongest = レベル{ $level }（全力）
play-handicap = 手合割
play-from = { $number }手目から指し継ぎます。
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
play-side-black-handicap = 下手（落としてもらう）
play-side-white-handicap = 上手（自分が落とす）
play-strategy = 相手の戦法
play-clock = 持ち時間＋秒読み
play-clock-none = 無制限
play-clock-main = { $minutes }分＋{ $seconds }秒
play-clock-byoyomi = 一手{ $seconds }秒
play-byoyomi = { $seconds }秒
play-hint = ヒント
play-again = もう一局
play-retrying = エンジンが応答しないため、やり直しています。（{ $cause }）
play-outcome-won = あなたの勝ち！
play-outcome-lost = あなたの負け
play-outcome-drawn = 引き分け
strategy-any = おまかせ
strategy-static-rook = 居飛車
strategy-ranging-rook = 振り飛車
strategy-yagura = 矢倉
strategy-snowroof = 雁木
strategy-climbing-silver = 棒銀
strategy-bishop-exchange = 角換わり
strategy-left-mino = 左美濃
strategy-rapid-attack = 舟囲い急戦
strategy-anaguma = 居飛車穴熊
strategy-fourth-file = 四間飛車
strategy-third-file = 三間飛車
strategy-central = 中飛車
strategy-opposing = 向かい飛車
strategy-ishida = 石田流
strategy-fourth-file-anaguma = 四間飛車穴熊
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
solve-nodes = { $nodes } 局面を読みました
solve-found = { $plies }手以内で詰みます
solve-mate = { $side }が攻方、{ $plies }手詰め
solve-mated = { $side }が攻方、玉方の手番から{ $plies }手で詰み
solve-already = すでに詰んでいます
solve-no-mate = { $side }からの詰みはありません（不詰）
solve-time = { $seconds }秒では解けませんでした
solve-unknown = 解けませんでした
solve-cancelled = 中止しました
solve-longer = 続けて探す
solve-another = 別の問題
solve-not-shortest = 最短とは限りません
solve-leftover = 駒余り: { $pieces }
solve-defences = 変化
solve-failures = 逃れ方
solve-futile = { $number }手目の{ $squares }への合駒は無駄合
solve-given = 棋譜の解答
solve-given-same = 棋譜の解答と同じ手順です
solve-given-as-long = 棋譜の解答は同手数の別手順です
solve-given-shorter = 棋譜の解答はこれより短手数です
solve-given-longer = 棋譜の解答はこれより長手数です
solve-given-unfinished = 棋譜の解答は詰め上がりの前で終わっています
solve-given-wrong = 棋譜の解答は誤りです
solve-given-unknown = 棋譜の解答は確かめられませんでした
solve-your-move = 王手をかけてください
solve-defending = 考えています…
solve-solved = 正解です！
solve-solved-slowly = 詰みました。{ $shortest }手で詰む手順もあります
solve-escaped = これで逃れます。戻ってやり直しましょう
solve-no-check = 王手ではありません。戻ってやり直しましょう
solve-unsettled = この手は時間内に確かめられませんでした

## The network

network-name = 評価関数: { $name }
network-address = 評価関数のファイルか書庫の URL（7z、zip、nn.bin、.ynn）
network-fetch = ダウンロード
network-bundled = サイト付属のものを使う
network-use-built-in = 内蔵のものに戻す
network-unreachable = その URL に届かないか、ほかのサイトからの読み込みが許可されていません。ファイルをダウンロードしてから、ここで選んでください。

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
