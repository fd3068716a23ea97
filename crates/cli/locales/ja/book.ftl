## `yomisuji book`

book-size = { $count }局面、{ $moves }
book-moves = { $count }手
book-list-separator = 、
book-output-extension = { $path }: 定跡のファイル名は .db、.ybb、.sbk のどれかで終えてください。変化付きの棋譜なら .kif です
book-from-needs-kif = --from は KIF に変換するときだけ使えます
book-from-unknown = --from の局面には定跡手がありません
book-needs-kings = 定跡に入れられるのは、両方の玉がある局面だけです
book-expected-time = 8h、30m、90s のような時間を指定してください
book-expected-share = 3/8 のように、このコピーの番号とコピーの数を指定してください

## What is lost between formats

book-not-read = そのままでは読み込めなかったもの: { $what }
book-not-written = この形式には保存できないもの: { $what }
book-omission-invalid-positions = 正しくない局面（{ $count }）
book-omission-illegal-moves = 指せない手（{ $count }）
book-omission-garbled-fields = 指し手や数値を読み取れない行（{ $count }）
book-omission-move-comments = 指し手へのコメント（{ $count }、指した後の局面のコメントになります）
book-omission-large-numbers = 範囲を超える数値（{ $count }）
book-omission-unreachable = 開始局面からたどれないもの（{ $count }）
book-omission-replies = 予想応手（{ $count }）
book-omission-counts = 出現回数（{ $count }）
book-omission-results = 勝敗（{ $count }）
book-omission-comments = コメント（{ $count }）
book-omission-marks = 指し手の評価の印（{ $count }）
book-omission-analyses = ShogiGUI の解析のエンジン名・ノード数・読み筋（{ $count }）
book-omission-missing-scores = 評価値のない手（{ $count }、評価値は 0 になります）

## `build`

book-build-done = { $count }局のうち{ $taken }局を、{ $plies }手目まで取り込みました。
book-build-nothing = 読み込んだ{ $count }局から取り込める指し手がなかったので、定跡は作りませんでした
book-build-failures = { $count }局は読み込めなかったので、定跡に入っていません

## `grow`

book-grow-scoring = 評価値のない局面は残り{ $count }
book-grow-done = 局面を{ $count }回探索しました。定跡は{ $size }です。
book-grow-method = 評価関数 { $network } で、1回に{ $nodes }ノードずつ探索します。
book-grow-exhausted = この条件で探索する局面はもうありません
book-grow-format = { $path }: 育てられるのは .db、.ybb、.sbk の定跡です。`yomisuji book convert` で変換できます
book-grow-would-lose = 保存すると次のものが失われるので、{ $path } は変更しません: { $what }。`yomisuji book convert` でコピーを作り、そちらを育ててください
book-busy = { $path } は別の grow が育てています。コピーを育てて、後で merge してください
book-growing = 育てている途中なので、最後に保存された内容を読み込みます
book-left-over = 途中で止まった grow がジャーナルに残した探索結果も読み込みます
book-stray-journal = { $path } はこの定跡のジャーナルではありません。別の場所に移してください

## `show`

book-show-none = この局面の定跡手はありません。
book-column-move = 指し手
book-column-score = 評価値
book-column-depth = 深さ
book-column-count = 回数
book-column-results = 勝-敗-他
book-column-line = 続く手順
book-mark-forced = 絶対手
book-mark-good = 好手
book-mark-dubious = 疑問手
book-mark-blunder = 悪手
book-page-size = { $positions }局面
book-page-cut = 本筋に近い{ $positions }局面です。定跡にはこの先もあります。
book-page-help = 一覧か盤面で手を選んでください。← と → で手順をたどれます。評価値と勝敗は、その手を指す側から見たものです。

## `check`

book-check-misplaced = 並び順の違う局面、重複した局面: { $count }。`yomisuji book convert` で並べ直せます。
book-check-illegal-moves = 指せない手: { $count }
book-check-illegal-replies = 指せない予想応手: { $count }
book-check-unreachable = 開始局面からたどれない局面: { $count }
book-check-unscored = 評価値のない手がある局面: { $count }。`yomisuji book grow` で評価値が付きます。
book-check-stale = 次の局面の最善の評価値と合わない評価値: { $count }。`yomisuji book merge` で計算し直せます。
book-check-holes = 次の手が用意されていない手順（現れやすい順）: { $count }
book-check-sound = 誤りはありません。
book-check-faults = { $path } には誤りがあります

## Help

help-book = 定跡を作り、育て、表示します
-book-output = 新しい定跡（.db、.ybb、.sbk）、または変化付きの棋譜（.kif）
-book-input = 定跡（.db、.ybb、.sbk、Apery の .bin）
help-book-build = 棋譜や変化手順から定跡を作ります
help-book-build-records = 棋譜のファイル、または棋譜のあるフォルダー。- は標準入力です
help-book-build-output = { -book-output }
help-book-build-player = 名前にこの文字列を含む対局者の棋譜だけを取り込みます
help-book-build-side = --player があれば、その人がこの手番の対局だけを取り込みます。なければ、この手番の指し手だけを取り込みます（先手、後手とも書けます）
help-book-build-depth = 各手順をこの手数まで取り込みます
help-book-grow = 定跡の手に探索で評価値を付け、重要な手順から先へ延ばします
help-book-grow-book = 定跡（.db、.ybb、.sbk）。なければ新しく作ります
help-book-grow-positions = 探索する局面の数 [既定: 1000。--time があれば無制限]
help-book-grow-time = この時間で終えます（8h、30m、90s など）
help-book-grow-nodes = 1回の探索のノード数
help-book-grow-side = この手番の定跡だけを育てます。自分は最善手か棋譜の手を指し、相手の指しそうな手すべてに備えます（先手、後手とも書けます）
help-book-grow-from = この局面（指し手、SFEN、棋譜のファイル）から先だけを育てます
help-book-grow-width = 新しい局面で評価値を付ける手の数
help-book-grow-depth = この手数より先へは延ばしません
help-book-grow-share = 同時に育てて後で merge する N 個のコピーの I 番目として、自分の分担だけを探索します
help-book-grow-threads = 同時に探索する局面の数 [既定: コアの数]
help-book-show = 局面の定跡手を表示します。盤面で定跡をたどれるページも作れます
help-book-show-book = { -book-input }
help-book-show-position = 指し手、SFEN、棋譜のファイル [既定: 定跡の開始局面]
help-book-show-json = 定跡手を JSON で出力します
help-book-show-html = 一覧の代わりに、この局面から定跡をたどれるページを書き出します [既定: 定跡の名前.html]
help-book-show-open = ページを書き出して、ブラウザーで開きます
help-book-merge = 複数の定跡をひとつにまとめ、評価値をミニマックス法で計算し直します
help-book-merge-books = 定跡。探索の深さが同じなら、先に書いた定跡の評価値を使います
help-book-merge-output = { -book-output }
help-book-merge-add-counts = 別々の棋譜から作った定跡として、出現回数と勝敗を足します [既定: 同じ定跡のコピーとして、大きいほうを残します]
help-book-convert = 定跡を別の形式や、変化付きの KIF に変換します
help-book-convert-book = { -book-input }
help-book-convert-output = { -book-output }
help-book-convert-from = KIF をこの局面（指し手、SFEN、棋譜のファイル）から始めます
help-book-check = 指せない手、たどれない局面、並び順の誤り、準備の穴を探します
help-book-check-book = { -book-input }
help-book-check-side = この手番の次の手が用意されていない手順も、現れやすい順に表示します（先手、後手とも書けます）
help-book-check-from = この局面（指し手、SFEN、棋譜のファイル）を開始局面とします
help-book-check-examples = それぞれの例をこの数まで表示します
help-book-check-json = 結果を JSON で出力します
