## Any command

error = エラー: { $cause }
note = 注意: { $text }
no-such-file = ファイルが見つかりません
permission-denied = アクセスが許可されていません
record-fault = { $place ->
    [line] { $line }行目: {""}
   *[file] {""}
}{ $kind ->
    [position] ありえない局面です
    [illegal] 指せない手があります
    [ambiguous] どの駒を動かすのか決まらない手があります
    [limit] 大きさの上限を超えています
   *[syntax] 棋譜として読めません
}（{ $cause }）
record-foul = { $line }行目: 最終手 { $move } は反則なので、そこで終局とします
any-help-template =
    { $about }

    使い方: {"{usage}"}

    引数:
    {"{positionals}"}

    オプション:
    {"{options}"}

## Files

wrote = { $path } に書き出しました
cannot-write = { $path } に書き出せません
cannot-make-folder = フォルダー { $path } を作れません
not-a-file = 通常のファイルではありません
output-is-input = 解析する棋譜そのものです
outputs-collide = 同じ名前の出力が二つあります

## convert

convert-needs-folder = --output にはフォルダーを指定します（{ $path } はファイルです）
convert-exists = 同じ名前のファイルがあるため、上書きしません。--output で別のフォルダーを指定してください
convert-failures = { $failures }件は変換できませんでした
convert-omits = { $format } 形式には次の内容を書けません: { $parts }
convert-part = { $part ->
    [headers] 対局情報
    [moves] 指し手
    [branches] 変化
    [times] 消費時間
    [comments] コメント
    [bookmarks] しおり
   *[ending] 終局の理由
}

convert-help-files = 棋譜。形式は自動で判別します。- は標準入力
convert-help-to = 変換後の形式
convert-help-output = 一局ごとに新しいファイルを、このフォルダーに書き出します。上書きはしません [既定: 標準出力に表示]
convert-help-lang = 表示する言語 [既定: システムの言語]

## review

review-no-input = 解析する棋譜を指定してください（例: `yomisuji review game.kif`）
review-no-moves = 解析する指し手がありません
review-failures = { $count }局のうち{ $failures }局は解析できませんでした
review-not-ours = 以前の解析結果ではないため、上書きしません。ファイルを移すか、`--output DIR` で別のフォルダーを指定してください
review-taken-for-output = 以前の解析結果ではないため、上書きしません。{ review-advice }
review-needs-folder = 棋譜が複数あるとき、--{ $option } にはフォルダーを指定します（{ $path } はファイルです）。{ review-advice }
review-advice = この棋譜を解析するには、`yomisuji review FILE... --{ $option }` のように棋譜を先に書くか、`--output DIR` を付けてください
review-survey = 解析中
review-compare = 比較中
review-confirm = 確認中

review-help-about = 棋譜を解析して、悪手や詰み逃しを見つけます
review-help-files = 棋譜（KIF、KI2、CSA、JKF、USI）。- は標準入力 [既定: 標準入力]
review-help-nodes = 一局面あたりの平均ノード数の目安。疑わしい手はさらに深く読みます
review-help-time = ノード数の代わりに、一局面あたりの時間の目安（2、0.5、500ms など）
review-help-threads = スレッド数 [既定: コアの数]
review-help-eval-file = 評価関数のファイル、または nn.bin のあるフォルダー
review-help-fv-scale = やねうら王形式の評価関数の FV_SCALE
review-help-worst = 表示する悪手の数の上限（先手、後手それぞれ）
review-help-notation = 指し手の表記
review-help-html = 盤面で見られるページを、ファイルかフォルダーに書き出します [既定: NAME.review.html]
review-help-kif = 解析をコメントにした棋譜を、ファイルかフォルダーに書き出します [既定: NAME.review.kif]
review-help-output = ページと棋譜（--html か --kif があればその一方）と、複数局なら一覧を、このフォルダーに書き出します
review-help-json = 要約の代わりに、一局を一行の JSON で出力します
review-help-lang = 表示する言語 [既定: システムの言語]
