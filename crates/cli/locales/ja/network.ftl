## `yomisuji network`

network-in-use = 使用する評価関数は { $name } です。
network-removed = { $name } を削除しました。
network-credit = { $title }、作者は{ $author }、{ $licence } ライセンス
network-built-in = Yomisuji 内蔵の評価関数
network-installed = 導入済み: { $about }
network-bundled = 同梱: { $about }
network-offered = yomisuji network get { $name } で入手できます: { $about }
network-variable = 環境変数 YOMISUJI_NETWORK（{ $value }）が、選んだ評価関数より優先されます
network-expected-hash = 64 桁の 16 進数で指定してください
network-not-offered = micro か mini を指定するか、アドレスと --sha256 を指定してください

help-network = より強い評価関数を入手し、使う評価関数を選びます
help-network-list = 導入済みの評価関数と、ダウンロードできる評価関数を一覧にします
help-network-get = 評価関数をダウンロードして検証し、以後それを使います
help-network-get-network = micro、mini、またはほかの評価関数のアドレス
help-network-get-mirror = 代わりにこのアドレス（書庫、またはそのフォルダー）からダウンロードします
help-network-get-sha256 = ほかの評価関数のアドレスにあるファイルの SHA-256
help-network-get-start-value = ほかの評価関数が初期局面に付けるはずの静的評価値
help-network-add = 手元の評価関数を導入し、以後それを使います
help-network-add-path = 7z か zip の書庫、フォルダー、または評価関数のファイル
help-network-use = 導入済みの評価関数を、以後使います
help-network-use-name = network list に表示される名前
help-network-remove = 導入済みの評価関数を削除します
help-network-remove-name = network list に表示される名前
help-any-new-name = この名前で導入します [既定: ファイルの名前]
