## The frame of the help

help-usage = 使い方
help-subcommands = コマンド
help-positionals = 引数
help-options = オプション
help-choices = 選択肢
help-default = 既定

## `help-COMMAND`, and `help-COMMAND-ARGUMENT` or else `help-any-ARGUMENT`

help-yomisuji = 将棋エンジンです。コマンドなしで起動すると、ShogiHome や将棋所で使える USI エンジンになります。
help-help = コマンドの説明を表示します
help-any-help = この説明を表示します
help-any-version = バージョンを表示します
help-any-lang = 表示する言語 [既定: システムの言語]
help-any-verbose = 探索の経過を標準エラー出力に記録します
help-any-eval-file = 評価関数のファイル、フォルダー、書庫、または network list に表示される名前
help-any-fv-scale = やねうら王形式の評価関数の FV_SCALE [既定: eval_options.txt の値、なければ 16]
help-any-notation = 指し手と盤面の表記
help-any-threads = スレッド数
help-any-hash = ハッシュ（置換表）の大きさ

help-analyze = 局面を検討して、評価値と読み筋を表示します
help-analyze-position = SFEN、指し手の並び、USI の position 行、または棋譜のファイル（- は標準入力） [既定: 平手の初期局面]
help-analyze-ply = この手数まで進めた局面を検討します [既定: 最後の局面]
help-analyze-multipv = 候補手の数
help-analyze-depth = この深さで止めます
help-analyze-nodes = このノード数で止めます
help-analyze-time = この時間で止めます（10、0.5、500ms など） [既定: ほかに制限がなければ 3 秒]
help-analyze-infinite = Ctrl-C を押すまで読み続けます
help-analyze-json = 結果だけを JSON で出力します

help-review = 棋譜を解析して、悪手や詰み逃しを見つけます
help-review-nodes = 一局面あたりの平均ノード数の目安。疑わしい手はさらに深く読みます
help-review-time = ノード数の代わりに、一局面あたりの時間の目安（2、0.5、500ms など）
help-review-threads = スレッド数 [既定: コアの数]
help-review-worst = 表示する悪手の数の上限（先手、後手それぞれ）
help-review-notation = 指し手の表記
help-review-html = 盤面で見られるページを、ファイルかフォルダーに書き出します [既定: NAME.review.html]
help-review-kif = 解析をコメントにした棋譜を、ファイルかフォルダーに書き出します [既定: NAME.review.kif]
help-review-open = ページを書き出してブラウザーで開きます。複数局ならフォルダー NAME.review に書き出して、一覧を開きます
help-review-json = 要約の代わりに、一局を一行の JSON で出力します

help-mate = 詰将棋を解きます。余詰の検討もできます
help-mate-position = SFEN、指し手の並び、USI の position 行、または問題のファイル（- は標準入力）。手番側が攻方です。ただし手番側に王手がかかっていて相手に玉がなければ、玉方から始めます
help-mate-ply = この手数まで進めた局面を解きます [既定: 最後の局面。指し手が解答なら初形]
help-mate-defender = 双玉でも、王手をかけられている手番側を玉方とします
help-mate-check = 余詰、変長、駒余り、飾り駒を調べます
help-mate-attempt = この手順で詰むかどうかを調べます（"▲５二銀 △同銀"、S*5b など）
help-mate-kif = 解答と変化をこのファイルに書き出します。問題が複数ならフォルダーを指定します
help-mate-nodes = 一問あたりのノード数の上限
help-mate-time = 一問あたりの制限時間（10、0.5、500ms など） [既定: ほかに制限がなければ 60 秒]
help-mate-infinite = 結論が出るか Ctrl-C を押すまで読み続けます
help-mate-shortening = 詰みを見つけた後、最短手順を探すノード数の上限（無駄合を数える場合と数えない場合のそれぞれ）。0 なら探しません
help-mate-threads = スレッド数 [既定: 一問なら 1、複数ならコアの数]
help-mate-hash = 一問あたりのハッシュ（置換表）の大きさ
help-mate-json = 結果だけを、一問につき一行の JSON で出力します

help-convert = 棋譜の形式（KIF、KI2、BOD、CSA、JKF、USI）を変換します
help-convert-files = 棋譜。形式は自動で判別します。- は標準入力
help-convert-to = 変換後の形式。kifu と ki2u は常に UTF-8、bod は最後の局面の盤面図です
help-convert-output = 一局ごとに新しいファイルを、このフォルダーに書き出します。上書きはしません [既定: 標準出力に表示]

help-bench = 決まった局面を探索して、ノード数と速度を表示します
help-bench-depth = 各局面を読む深さ
help-bench-kernel = 使う命令セット（portable、neon、avx2、avx512、avx512vnni） [既定: この CPU で最速のもの]

## Usage errors

usage-unknown-argument = { $argument } というオプションや引数はありません
usage-unknown-command = { $argument } というコマンドはありません
usage-missing = { $argument } を指定してください
usage-no-value = { $argument } には値が必要です
usage-bad-value = { $argument } に「{ $value }」は指定できません
usage-repeated = { $argument } は一度しか指定できません
usage-conflict = { $argument } と { $prior } は同時に指定できません
usage-not-unicode = 引数に文字として読めない部分があります
usage-other = 引数の書き方が正しくありません
usage-choices = 選択肢: { $hint }
usage-similar = もしかして: { $hint }
usage-see-help = 使い方は --help で表示できます。
