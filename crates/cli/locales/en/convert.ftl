convert-needs-folder = { $path }: --output takes a folder, and this is a file
convert-exists = it exists already, and is left as it is: give --output another folder
convert-failures = records not converted: { $failures }
convert-utf8 = Shift_JIS lacks some of its characters, so it is written in UTF-8, as .{ $extension }
convert-omits = { $format } has no place for its { $parts }
convert-part = { $part }
