convert-needs-folder = { $path }: --output takes a folder, and this is a file
convert-exists = it exists already, and is left as it is: give --output another folder
convert-failures = records not converted: { $failures }
convert-omits = { $format } has no place for its { $parts }
convert-part = { $part }
