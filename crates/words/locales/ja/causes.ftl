### Errors that are raised in English. Each English wording here must be exactly that of the error.

## Moves and positions

cause-black = { side-black }
cause-white = { side-white }
cause-illegal = { $number }手目の { $move } は指せません
cause-illegal-because = { cause-illegal }: { $cause }
cause-not-usi = USI の表記（7g7f、8h2b+、P*5e など）ではありません
cause-no-piece = その升に手番側の駒がありません
cause-unreachable = その駒はそこへ動けません
cause-occupied = 行き先の升がふさがっています
cause-not-in-hand = その駒は持駒にありません
cause-cannot-promote = この手では成れません
cause-dead-move = 行き所のない駒になります
cause-second-pawn = 二歩です
cause-pawn-drop-mate = 打ち歩詰めです
cause-king-in-check = 自玉に王手がかかります
cause-bad-sfen = SFEN として読めません（{ $detail }）
cause-square-taken = { $square } に駒が二枚あります
cause-too-many-pieces = 駒が多すぎます（{ $piece } は全部で{ $number }枚です）
cause-two-kings = { $side }の玉が二枚あります
cause-no-king = 盤上に玉がありません
cause-two-pawns = { $side }の歩が{ $file }筋に二枚あります（二歩）
cause-dead-piece = { $square } の { $piece } は行き所のない駒です
cause-waiting-in-check = 手番でない{ $side }に王手がかかっています
cause-too-many-checkers = 三枚以上の駒で王手がかかっています
cause-too-many-moves = 手数が上限（{ $limit }手）を超えています

## Records

cause-line = { $line }行目: { $cause }
cause-empty = 中身が空です
cause-not-a-record = 棋譜ではないようです（KIF、KI2、CSA、JKF、PSN、USI の指し手も局面もありません）
cause-not-jkf = JKF として読めません（{ $detail }）
cause-no-moves = 指し手も局面もありません
cause-too-large = ファイルが上限（{ $limit } MiB）を超えています
cause-bad-bytes = 文字として読めない部分があるため、置き換えました
cause-not-a-move = 「{ $text }」は指し手として読めません
cause-not-a-comment = { cause-not-a-move }（コメントなら行頭に * が要ります）
cause-not-csa = 「{ $text }」は指し手、消費時間、終局のどれでもありません
cause-not-csa-start = 「{ $text }」は局面としても指し手としても読めません
cause-not-usi-line = { cause-not-csa-start }
cause-not-a-position = 「{ $text }」は局面として読めません
cause-not-a-time = 「{ $text }」は消費時間として読めません
cause-not-a-hand = 「{ $text }」は持駒として読めません（例: 金　歩二）
cause-whose-hand = 「{ $text }」がどちらの持駒か分かりません。「先手の持駒：」のように書いてください
cause-hand-without-board = 持駒「{ $text }」がありますが、盤面がありません
cause-not-a-diagram = 「{ $text }」は盤面図としても手合割としても読めません
cause-ranks = 盤面図が九段ではなく{ $ranks }段です
cause-rank = 盤面図の各段には「・」か駒を九つ並べます
cause-handicap = 手合割「{ $text }」には対応しておらず、盤面図もありません
cause-same-square = 「{ $text }」の「同」が直前の手と合いません
cause-ambiguous = 「{ $text }」では、どの駒を動かすのか決まりません
cause-after-foul = { $number }手目の { $move } は反則ですが、指し手が続いています
cause-after-end = 終局の後に指し手があります
cause-stray-branch = { $number }手目からの変化がありますが、元の手順はそこまで進んでいません
cause-branch-kept = { $cause }。この変化の残りはコメントとして残します
cause-second-game = ここから二局目が始まります
cause-game-too-large = 一局の大きさが上限（{ $limit } MiB）を超えています
cause-game-too-long = 一局の行数が上限（{ $limit }行）を超えています
cause-too-many-nodes = 変化を含めた手数が上限（{ $limit }手）を超えています
cause-too-deep = 変化の入れ子が上限（{ $limit }段）を超えています
cause-time-passed-over = 「{ $text }」は消費時間として読めないため、読み飛ばしました
cause-second-ending = 終局の後にもう一つ終局があるため、読み飛ばしました
cause-misnumbered = { $expected }手目があるはずの場所に{ $number }手目があります
cause-branch-number = 「{ $text }」には何手目からの変化かが書かれていません
cause-contradiction = 「{ $text }」は前の行と矛盾しています
cause-second-handicap = 「{ $text }」の前に別の手合割があります
cause-open-comment = ここから始まるコメントに閉じ括弧がありません
cause-lone-bracket = 「{ $text }」に対応する括弧がありません
cause-no-position = 局面がありません
cause-bare-link = URL「{ $text }」には局面が含まれていません。サイトへの接続は行わないため、対局の KIF か、lishogi の検討盤や局面編集の URL を指定してください
cause-variant = 「{ $text }」は変則将棋です。読めるのは本将棋だけです
