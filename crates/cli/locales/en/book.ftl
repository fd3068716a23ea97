## `yomisuji book`
