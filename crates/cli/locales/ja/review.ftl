## `yomisuji review`

help-analyze-tries = この手を指したらどうなるかを調べ、評価値、咎め方、理由を表示します（７六歩、7g7f など）
