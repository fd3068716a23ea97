## `yomisuji review`

review-no-records = { $path } holds no game record
review-skipped = games reviewed already: { $skipped }; new: { $count }. To search a game again, name its file and give --output { $folder }
review-folder-needs-output = a folder's pages go into the folder of --output, so --html takes no path here
review-deck-needs-folder = --deck needs a folder of games, or --output with the pages
