## Why a move is bad. `why-missed-` tells what the better move would have done

why-mate = { $line }から{ $plies }手で詰まされます（頓死）。
why-mate-threatened = 詰めろが受かっていません。{ $line }から{ $plies }手で詰まされます。
why-mate-forced = { $line }から寄せられ、受けがありません。
why-missed-mate = { $line }から{ $plies }手の詰みがありました。
why-missed-mate-forced = { $line }から寄せ切る順がありました。
why-win-by-rule = 相手に入玉宣言をされるか、連続王手の千日手（反則）になって負けます。
why-missed-win-by-rule = 入玉宣言をするか、相手を連続王手の千日手（反則）に追い込んで勝つ順がありました。
why-material = { $how }{ $result }。
why-missed-material = 代わりに{ $how }{ $result }。
why-wrong-capture = 取り方が悪く、{ $how }{ $result }。
why-attack-fails = 攻めが続きません。{ $how }{ $result }。
why-free = { $taken }をタダで取られます
why-taken = { $taken }を取られます
why-traded = { $given }と引き換えに{ $taken }を取られ、駒損します
why-missed-free = { $taken }をタダで取れました
why-missed-taken = { $taken }を取れました
why-missed-traded = { $given }と引き換えに{ $taken }を取り、駒得できました
why-threat = { $line }で、自玉に詰めろがかかります。
why-missed-threat = 代わりに{ $line }なら、詰めろで迫れました。
why-castle = { $line }で守りの{ $piece }をはがされ、玉が薄くなります。
why-missed-castle = 代わりに{ $line }なら、守りの{ $piece }をはがして相手の玉を薄くできました。
why-hunt = { $line }から王手で玉を追われます。
why-missed-hunt = 代わりに{ $line }から、王手で相手の玉を追えました。
why-promotion = { $line }で{ $piece }を作られます。
why-missed-promotion = 代わりに{ $line }なら、{ $piece }を作れました。
why-drop = { $line }と、自陣に{ $piece }を打ち込まれます。
why-missed-drop = 代わりに{ $line }と、敵陣に{ $piece }を打ち込む手がありました。
why-tempo = { $line }で{ $piece }を追われ、先手を取られます。
why-missed-tempo = 代わりに{ $line }なら、{ $piece }を追って先手を取れました。
why-swap = { $line }から{ $piece }を交換されます。
why-missed-swap = { $line }から{ $piece }を交換する好機でした。
why-rook = { $line }で、相手に飛車を渡します。
why-missed-rook = 代わりに{ $line }なら、飛車が手に入りました。
why-edge = { $line }から端を攻められます。
why-missed-edge = { $line }から端を攻める好機でした。
why-break = { $line }と、{ $file }筋から仕掛けられます。
why-missed-break = { $line }と、{ $file }筋から仕掛ける好機でした。
why-positional = 最善手との違いは、すぐの駒損や詰みではなく、駒の働きや陣形の差です。
why-only-sacrifice = 見えにくい捨て駒です。ほかの手では形勢を大きく損ねるところでした。
why-only-defence = 詰めろをしのぐ一手です。ほかの手では形勢を大きく損ねるところでした。
only-move = 好手

## How a piece is won

how-moves = { $line }で、
how-start = { $line }以下、
how-check = { $line }の王手が厳しく、
how-king-and-rook = { $line }の王手飛車で、
how-checking-fork = { $line }の王手{ $second }取りで、
how-silver-fork = { $line }の割り打ちの銀で、
how-knight-fork = { $line }のふんどしの桂（両取り）で、
how-fork = { $line }が{ $first }と{ $second }の両取りで、
how-fork-alike = { $line }が{ $first }2枚の両取りで、
how-pin = { $line }で、後ろに{ $second }がいる{ $first }は逃げにくく、
how-skewer = { $line }が{ $first }と{ $second }の串刺しで、
how-trap = { $line }で{ $first }の逃げ場がなく、

## Pieces

pieces = { $count ->
    [1] { $piece }
   *[other] { $piece }{ $count }枚
}
# と would read as the start of と金.
pieces-and = ・
piece-p = 歩
piece-l = 香
piece-n = 桂
piece-s = 銀
piece-g = 金
piece-b = 角
piece-r = 飛車
piece-k = 玉
piece-promoted-p = と金
piece-promoted-l = 成香
piece-promoted-n = 成桂
piece-promoted-s = 成銀
piece-promoted-b = 馬
piece-promoted-r = 龍

## Kinds of mistake

theme-walks-into-mate = 頓死
theme-ignores-threat = 詰めろの見落とし
theme-allows-mate = 寄せの見落とし
theme-missed-mate = 詰み・寄せを逃す
theme-allows-win = 入玉宣言や連続王手での負け
theme-missed-win = 入玉宣言や連続王手での勝ちを逃す
theme-hanging = 駒をタダで取られる
theme-fork = 両取りをかけられる
theme-pin = 串刺し・ピンで駒損
theme-trapped = 駒の逃げ場をなくす
theme-bad-exchange = 損な駒の交換
theme-loses-material = 数手先の駒損
theme-wrong-capture = 取り方の間違い
theme-missed-material = 駒得を逃す
theme-attack-fails = 無理攻め
theme-king-exposed = 自玉に迫られる
theme-castle-broken = 囲いを崩される
theme-missed-attack = 攻めを逃す
theme-allows-promotion = 成り込まれる
theme-missed-promotion = 成り込みを逃す
theme-allows-drop = 自陣への打ち込みを許す
theme-missed-drop = 敵陣への打ち込みを逃す
theme-loses-tempo = 駒を追われる
theme-missed-tempo = 駒を追う手を逃す
theme-allows-exchange = 大駒の交換を許す
theme-missed-exchange = 大駒の交換を逃す
theme-allows-break = 仕掛けを許す
theme-missed-break = 仕掛けを逃す
theme-positional = 駒の働きや陣形の損
theme-only-move = 好手

## Strategies

strategy-static-rook = 居飛車
strategy-double-static-rook = 相居飛車
strategy-double-ranging-rook = 相振り飛車
strategy-central-rook = 中飛車
strategy-fourth-file-rook = 四間飛車
strategy-third-file-rook = 三間飛車
strategy-opposing-rook = 向かい飛車
strategy-side-pawn = 横歩取り
strategy-bishop-exchange = 角換わり
strategy-double-wing = 相掛かり
strategy-yagura = 矢倉
strategy-gangi = 雁木
strategy-left-anaguma-central-rook = 中飛車左穴熊
strategy-gokigen-central-rook = ゴキゲン中飛車
strategy-windmill = 風車
strategy-primitive-central-rook = 原始中飛車
strategy-tateishi = 立石流
strategy-bishop-exchange-fourth-file-rook = 角交換四間飛車
strategy-fujii-system = 藤井システム
strategy-fourth-file-anaguma = 四間飛車穴熊
strategy-demon-slayer = 鬼殺し
strategy-quick-ishida = 早石田
strategy-ishida = 石田流
strategy-third-file-anaguma = 三間飛車穴熊
strategy-sakata-opposing-rook = 阪田流向かい飛車
strategy-direct-opposing-rook = 角交換向かい飛車
strategy-double-side-pawn = 相横歩取り
strategy-side-pawn-bishop-45 = 横歩取り△４五角
strategy-aono = 青野流
strategy-side-pawn-rook-85 = 横歩取り△８五飛
strategy-side-pawn-bishop-33 = 横歩取り△３三角
strategy-wrong-diagonal-bishop = 筋違い角
strategy-right-king = 右玉
strategy-bishop-exchange-climbing-silver = 角換わり棒銀
strategy-bishop-exchange-rushing-silver = 角換わり早繰り銀
strategy-bishop-exchange-reclining-silver = 角換わり腰掛け銀
strategy-tempo-loss-bishop-exchange = 一手損角換わり
strategy-twisting-rook = ひねり飛車
strategy-double-wing-climbing-silver = 相掛かり棒銀
strategy-spearing-the-sparrow = 雀刺し
strategy-yagura-central-rook = 矢倉中飛車
strategy-waki-system = 脇システム
strategy-morishita-system = 森下システム
strategy-yagura-silver-37 = 矢倉３七銀
strategy-rapid-yagura = 急戦矢倉
strategy-static-rook-anaguma = 居飛車穴熊
strategy-super-speed-silver = 超速３七銀
strategy-millennium = ミレニアム
strategy-left-mino = 左美濃
strategy-kings-head-vanguard = 玉頭位取り
strategy-central-vanguard = ５筋位取り
strategy-diagonal-climbing-silver = 斜め棒銀
strategy-quick-attack-45 = ４五歩早仕掛け
strategy-ureshino = 嬉野流
strategy-right-fourth-file-rook = 右四間飛車
strategy-subway-rook = 地下鉄飛車
strategy-climbing-silver = 棒銀
strategy-sleeve-rook = 袖飛車

## Castles

castle-big-four = ビッグ４
castle-silver-crown-anaguma = 銀冠穴熊
castle-matsuo-anaguma = 松尾流穴熊
castle-static-rook-anaguma = 居飛車穴熊
castle-ranging-rook-anaguma = 振り飛車穴熊
castle-millennium = ミレニアム囲い
castle-silver-crown = 銀冠
castle-diamond-mino = ダイヤモンド美濃
castle-high-mino = 高美濃囲い
castle-silver-mino = 銀美濃
castle-kimura-mino = 木村美濃
castle-mino = 美濃囲い
castle-topknot-mino = ちょんまげ美濃
castle-half-mino = 片美濃囲い
castle-gold-mino = 金美濃
castle-tower-mino = 天守閣美濃
castle-left-mino = 左美濃
castle-peerless-golds = 金無双
castle-right-yagura = 右矢倉
castle-complete-yagura = 総矢倉
castle-diamond-yagura = 菱矢倉
castle-silver-yagura = 銀矢倉
castle-gold-yagura = 金矢倉
castle-half-yagura = 片矢倉
castle-doi-yagura = 土居矢倉
castle-dented-yagura = へこみ矢倉
castle-kikusui-yagura = 菊水矢倉
castle-helmet-yagura = カブト矢倉
castle-gangi = 雁木囲い
castle-elmo = エルモ囲い
castle-bonanza = ボナンザ囲い
castle-right-king = 右玉
castle-crab = カニ囲い
castle-nakahara = 中原囲い
castle-central-house = 中住まい
castle-boxed-daughter = 箱入り娘
castle-strawberry = いちご囲い
castle-boat = 舟囲い

## What a player's games show

habits-of = { $name }さんの{ $count }局から
habits-of-side = { $name }の{ $count }局から
habit-kinds = 多いミス
habit-trend = 最近の調子
habit-phases = 序盤・中盤・終盤の損失
habit-paces = 考慮時間と損失
habit-sides = 先後別の成績
habit-strategies = 自分の戦法別の成績
habit-opponents = 相手の戦法別の成績
habit-thrown = 逆転負け
habit-repeated = 同じ局面での同じミス
habits-help = 損失は、一手で下がった勝率（ポイント）です。薄い色の棒は、局数が少なく参考程度です。指し手を押すと、その局面が開きます。
too-few = 局数が少なく、まだ判断できません（{ $games }局から）。
too-few-moves = 手数が少なく、まだ比べられません（{ $moves }手以上の区分が二つ必要です）。
too-few-alike = 局数が少なく、まだ比べられません（{ $games }局以上のものが二つ必要です）。
no-times = 棋譜に消費時間がありません。
commonest = { $count ->
    [1] 「{ $kinds }」が最も多いです。
   *[other] 「{ $kinds }」の順に多いです。
}
kinds-separator = 」「
times = { $count }回
label-figure = { $label }（{ $figure }）
won-lost = { $won }勝{ $lost }敗
results-differ = 得意は{ $first }、苦手は{ $second }です。
results-alike = { $first }から{ $second }までで、まだ偶然の範囲です。
phase-opening = 序盤
phase-middlegame = 中盤
phase-endgame = 終盤
pace = { $from }〜{ $to }秒
pace-longest = { $from }秒以上
loss-a-move = 一手あたり{ $loss }ポイント
loss-of-moves = { loss-a-move }、{ $moves }手
losses-most = 最も損をしているのは{ $first }、最も少ないのは{ $second }です。
trend-earlier = 前半の{ $games }局
trend-later = 後半の{ $games }局
trend-better = 損失が{ $first }から{ $second }へ減り、上達しています。
trend-worse = 損失が{ $first }から{ $second }へ増えています。
trend-level = { $first }と{ $second }で、はっきりした変化はありません。
thrown = { $lost }敗のうち{ $thrown }局は、勝率{ $chance }%以上の局面で間違えての逆転負けです。
thrown-none = ここまでの対局には、勝勢からの逆転負けはありません。
repeated = 同じ局面で繰り返している悪い手が{ $moves }種類あります。
repeated-none = ここまでの対局では、見つかっていません。

## The drill

drill-title = 復習問題
drill-start = 自分のミスを解き直す
drill-count = 全{ $all }問 · 復習 { $due }問 · 未挑戦 { $fresh }問
drill-empty = 答えのはっきりした問題は、まだありません。
drill-done = 今の分は終わりました。次の復習は { $date } です。
drill-ahead = 続けて解く
drill-question = { $side }の手番です。最善手は？
drill-answer = 正解: { $line }
drill-played = 実戦は{ $move }。
drill-source = { $game }、{ $number }手目
drill-export = ShogiHome 用に保存
drill-print = 問題を印刷
drill-unsaved = このブラウザーでは、解答の記録を保存できません。
sheet-problem = 第{ $index }問
sheet-answers = 解答

## Books and variations

left-book = 定跡を外れる（定跡手は{ $moves }）
last-in-book = ここまで定跡
summary-variation = 変化 { $move }（{ summary-moves }）
