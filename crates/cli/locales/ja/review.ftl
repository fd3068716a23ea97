## `yomisuji review`
