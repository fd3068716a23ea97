## `yomisuji review`

help-analyze-tries = この手を指したらどうなるかを調べ、評価値、咎め方、理由を表示します（７六歩、7g7f など）
help-review-files = 棋譜（KIF、KI2、CSA、JKF、PSN、USI）かフォルダー。- は標準入力。フォルダーなら新しい対局だけを解析し、FOLDER/review に一覧を作ります [既定: 標準入力]
help-review-output = ページと棋譜（--html か --kif があればその一方）と、そこにある全対局の一覧を、このフォルダーに書き出します
help-review-book = この定跡をどこで外れたかと、その局面の定跡手を表示します
help-review-variations = 棋譜の変化も解析します
help-review-deck = 対局数の最も多い人の復習問題を、ShogiHome 用の deck.json として一覧の隣に書き出します

review-no-records = { $path } に棋譜がありません
review-skipped = 解析済みの{ $skipped }局は飛ばします（新しい対局は{ $count }局）。解析し直すには、そのファイルと --output { $folder } を指定してください
review-folder-needs-output = フォルダーの解析結果の出力先は、--html ではなく --output で指定します
review-deck-needs-folder = --deck を使うには、棋譜のフォルダーか、ページの出力先（--output）を指定してください
