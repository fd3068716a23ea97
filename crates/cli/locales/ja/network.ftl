## `yomisuji network`

help-network = より強い評価関数を入手し、使う評価関数を選びます
