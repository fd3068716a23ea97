### Errors that do not come from the engine's crates. The browser's own messages are English, so they go by their names.

malformed = 書式が正しくありません。指し手は 7g7f のように USI の表記で書きます
browser-file = ファイルを読み込めません。移動や変更がされていないか確かめて、選び直してください
browser-storage-full = ブラウザーの保存領域がいっぱいです
browser-denied = ブラウザーの設定で許可されていません
browser-network = 必要なファイルを取得できません。通信を確かめて、ページを再読み込みしてください
browser-memory = メモリが足りないようです。ほかのタブを閉じてから、やり直してください
browser-other = ブラウザーでエラーが起きました［{ $name }］
