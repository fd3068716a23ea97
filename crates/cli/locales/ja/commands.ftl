## Any command

error = エラー: { $cause }
note = 注意: { $text }
standard-input = 標準入力
is-a-folder = フォルダーです。中の棋譜ファイルを指定してください
press-enter = Enter キーを押すと閉じます。
getting-started = 棋譜を解析してブラウザーで見るには、`yomisuji game.kif` を実行します。Windows では棋譜を実行ファイルにドロップするだけです。
waiting-for-usi = USI のコマンドを待っています（quit で終了）。対局するには、このファイルを ShogiHome や将棋所にエンジンとして登録してください。
record-foul = { $line }行目: 最終手 { $move } は反則なので、そこで終局とします
expected-range = { $least } から { $most } までで指定してください
expected-at-least = { $least } 以上で指定してください
expected-duration = 0.001 秒から 1000000 秒までで、2、0.5、500ms のように指定してください

## Files

wrote = { $path } に書き出しました
cannot-write = { $path } に書き出せません
cannot-make-folder = フォルダー { $path } を作れません
needs-folder = この場合、--{ $option } にはフォルダーを指定します（{ $path } はファイルです）
name-taken = { $reason }ため、上書きしません。{ $advice }
advice-other-name = 別の名前を指定するか、そのファイルを移動してください
advice-other-folder = --output で別のフォルダーを指定するか、そのファイルを移動してください
took-free-name = { $wanted } は{ $reason }ため、そのまま残します。出力先は { $path } です
obstacle-input = 入力のファイルそのものである
obstacle-not-a-file = 通常のファイルではない
obstacle-exists = すでに存在する
obstacle-edited = 書き出した後に編集されている
obstacle-other-subject = 別の対局または問題のものである
obstacle-just-written = このコマンドで書き出したばかりである
obstacle-protected = 読み取り専用か、ハードリンクがある
utf8-extension = Shift_JIS にない文字があるため、{ $path } は UTF-8（拡張子 .{ $extension }）にしました
utf8-named-kif = Shift_JIS にない文字があるため、{ $path } は UTF-8 にしました。拡張子を .{ $extension } にしないと開けないソフトがあります
interrupted = 途中で中断しました。書き出し済みのファイルはそのまま使えます。

## review

review-no-input = 解析する棋譜を指定してください（例: `yomisuji review game.kif`）
review-failures = { $count }局のうち{ $failures }局は解析できませんでした
review-needs-equals = { $option } の出力先は「=」でつなげて指定します。{ $path } に書き出すなら { $option }={ $path }、{ $path } を解析するなら { $option } より前に書いてください
review-cannot-open = { $path } をブラウザーで開けません

## A position

to-play = { $side }の手番（{ $number }手目）
ply-past-end = --ply { $ply } は最終手（{ $last }手目）を超えています
illegal-move = { $number }手目の { $move } は指せません
one-record = 棋譜（{ $path }）は一つだけ指定します。途中の局面は `--ply N` で選べます
split-games = { $cause }。`yomisuji convert FILE --to kif --output DIR` で一局ずつのファイルに分けられます

## analyze

analyze-one-king = 片方の玉がないため、NNUE の代わりに簡易な評価関数を使います
analyze-depth = 深さ
analyze-score = 評価値
analyze-nodes = 読んだ局面
analyze-time = 時間
analyze-line = 読み筋（評価値は先手から見た値）
analyze-result = { $score }（先手の勝率 { $chance }%）、深さ { $depth }、{ $ending }
analyze-last-whole = 末端まで読めた直近の手順: { $score }、深さ { $depth }
analyze-checkmated = { $side }の玉は詰んでいます。
analyze-declares = { $side }は入玉宣言で勝ちです。
analyze-over = 終局しています。
analyze-best = 最善手: { $move }（{ $changes }、{ $stable }）。{ $seconds }秒で{ $nodes }局面を読みました。
analyze-stable = 直近{ $count }回は深く読んでも同じ手
analyze-changes = 候補の入れ替わり{ $count }回
analyze-ends-open = 読みの途中
analyze-ends-quiet = 駒の取り合いが終わるまで
analyze-ends-mate = 詰みまで
analyze-ends-repetition = 千日手まで
analyze-ends-perpetual-check = 連続王手の千日手（反則）まで
analyze-ends-declaration = 入玉宣言まで
analyze-ends-try = トライまで
analyze-ends-move-limit = 最大手数まで
analyze-ends-ply-limit = 読める深さの上限まで
