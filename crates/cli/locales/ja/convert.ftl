convert-needs-folder = --output にはフォルダーを指定します（{ $path } はファイルです）
convert-exists = 同じ名前のファイルがあるため、上書きしません。--output で別のフォルダーを指定してください
convert-failures = { $failures }件は変換できませんでした
convert-utf8 = Shift_JIS にない文字があるため、UTF-8 の .{ $extension } ファイルにしました
convert-omits = { $format } 形式には次の内容を書けません: { $parts }
convert-part = { $part ->
    [headers] 対局情報
    [moves] 指し手
    [branches] 変化
    [times] 消費時間
    [comments] コメント
    [bookmarks] しおり
   *[ending] 終局の理由
}
