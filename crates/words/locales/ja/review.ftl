language-name = 日本語

## Sides and results

side-black = 先手
side-white = 後手
side-black-handicap = 下手
side-white-handicap = 上手
result-win = { $winner }の勝ち
result-win-by = { $winner }の勝ち（{ $reason }）
handicap = { $name }
illegal-move = { $number }手目（{ $text }）は反則
skipped-variations = 本譜のみ解析（変化{ $count }件は対象外）

reason-resignation = 投了
reason-checkmate = 詰み
reason-mate = { reason-checkmate }
reason-time-up = 時間切れ
reason-disconnection = 接続切れ
reason-illegal-move = 反則
reason-perpetual-check = 連続王手の千日手
reason-declaration = 入玉宣言
reason-try = トライ
reason-forfeit = 不戦勝
reason-repetition = 千日手
reason-impasse = 持将棋
reason-move-limit = 最大手数
reason-draw = 引き分け
reason-no-mate = 不詰
reason-sealed-move = 封じ手
reason-interruption = 中断

## Verdicts

blunder = 大悪手
mistake = 悪手
inaccuracy = 疑問手
grades = 大悪手／悪手／疑問手
missed-mate = 詰み逃し
missed-mate-in = { $plies }手詰めを逃す
threat = 詰めろ
agrees = 最善手と一致
chance-fell = 勝率 { $before }% → { $after }%
unconfirmed = { $fall }（未確定）
turning-point = 勝負の分かれ目
agreement = 一致率
mean-loss = 平均損失
time-used = 消費時間
declare = 入玉宣言
standing-even = 互角
standing-better = { $side }有利
standing-much-better = { $side }優勢
standing-winning = { $side }勝勢
score-mate = 詰み{ $plies }手
score-won = 勝ち
depth = 深さ { $depth }

## Reading a record, and the passes of its review

review-no-moves = 解析する指し手がありません
review-survey = 解析中
review-compare = 比較中
review-confirm = 確認中

## The summary, and the comments of a record

source-game = { $file } 第{ $game }局
summary-moves = { $count }手
summary-separator = 、
summary-foul = { $number }手目（{ $text }、{ $line }行目）は反則のため、その直前までを解析しました。
summary-turning-point = 勝負の分かれ目: { $move }
summary-blunder = 大悪手 { $count }
summary-mistake = 悪手 { $count }
summary-inaccuracy = 疑問手 { $count }
summary-missed-mate = 詰み逃し { $count }
summary-figures = 一致率 { $agreement }%、平均損失 { $loss }ポイント
summary-time = 消費時間 { $time }
summary-better = 最善: { $line }
summary-refutation = 咎め方: { $line }
summary-continuation = その後: { $line }
engine = バージョン { $version }、評価関数: { $network ->
    [built-in] 内蔵
    [handwritten] 簡易
   *[other] { $network }
}
engine-nodes = 一手あたり{ $nodes }局面
engine-time = 一手あたり{ $seconds }秒
summary-opening = 戦型: { $names }
names-separator = ・
variation-better = 代わりの最善手順
variation-end = 最善手順はここまで
trial-playable = 有力な手
trial-score = （先手から見た評価値 { $score }）
summary-threat = 詰めろ（{ $plies }手詰め）: { $line }

## The page of a game

noscript = 解析結果を表示するには JavaScript が必要です。
page-help = Yomisuji による解析です。評価値は▲側から見た値です。悪手の局面では、赤い矢印が実戦の手、緑の矢印が最善手です。← → キーで手が進み、↑ ↓ キーで悪手へ移動します。理由や読み筋の手を押すと盤に並びます。表示中の局面はアドレスに残ります。
start = 開始局面
board = 盤面
board-after = { $move }までの盤面
controls = 棋譜の操作
first = 開始局面へ (Home)
back = 一手戻る (←)
forward = 一手進む (→)
last = 最後へ (End)
previous-fault = 前の悪手へ (↑)
next-fault = 次の悪手へ (↓)
leave = 本譜に戻る
flip = 盤面反転
copy = 局面をコピー
copied = コピーしました
sfen = 局面の SFEN
analysis = 解析
moves = 棋譜
faults = 悪手の一覧
no-faults = 悪手は見つかりませんでした
comment = コメント
graph = 形勢（{ $side }の勝率）
graph-with-time = 形勢（{ $side }の勝率）と一手ごとの消費時間
more = その他
built-in = 内蔵
previous-fault-short = ‹ 悪手
next-fault-short = 悪手 ›
points-lost = 勝率 { $points }ポイント減
line-reason = 理由
line-other-reason = 理由
line-branch = 変化
line-trial = その後の進行
trial-thinking = その手を調べています…
quiz-back = 問題に戻る
line-better = 代わりの最善手
line-mate = 詰み手順
line-choice = 推奨手
line-refutation = 咎め方
line-best = ここからの読み筋
line-threat = 詰めろの手順
line-answer = あなたの手

quiz-start = 次の一手: { $side }（{ $count }問）
quiz-title = 第{ $index }問（全{ $count }問）
quiz-question = { $move } より良い手は？
quiz-asked = 駒を選んでから、動かす先を選んでください。赤い矢印は実戦の手です。
quiz-played = それは実戦の手です。もっと良い手を探してください。
quiz-wrong = エンジンの有力候補にはない手です。もう一度どうぞ。
quiz-near = 次善手です。もう少し良い手があります。
quiz-slower = 次善手です。それでも勝ちですが、もっと早い手順があります。
quiz-right = 正解です！
quiz-shown = エンジンの最善手はこの手です。
quiz-score = { $count }問中{ $score }問に一度で正解しました。
quiz-show = 答えを見る
quiz-next = 次の問題
quiz-end = 終了
promotion = 成りの選択
promote = 成る
not-promote = 成らない

## The index of a batch

index-title = 解析した対局
index-record = { $games }局 { $won }勝{ $lost }敗 · 一致率 { $agreement } · 平均損失 { $loss }
index-help = グラフは左から一覧の順です。塗りつぶした点は勝ち、白抜きの点は負けです。
player = 対局者
game = 対局
outcome = 結果
outcome-won = 勝ち
outcome-lost = 負け
outcome-undecided = –
