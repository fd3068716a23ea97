## `yomisuji book`

help-book = 定跡を作り、育て、表示します
