## `yomisuji network`
